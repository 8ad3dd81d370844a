"""The state of a translation, and the step from an R expression to the rule for it."""

import ast
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from regress.language.constructs import Assign, Function, Invoke, Qualified
from regress.language.deparser import deparse
from regress.language.scripts import Script
from regress.language.syntax import (
    Call,
    Chain,
    Constant,
    Group,
    Index,
    Member,
    Node,
    Span,
    Symbol,
    Unary,
    walk,
)
from regress.porting import (
    calls,
    functions,
    indexing,
    lookup,
    operators,
    parameters,
    python,
    search_path,
    statements,
    tibbles,
)
from regress.porting.kinds import NULL, UNKNOWN, Element, Kind, Shape, scalar
from regress.porting.python import Code, UnportableError
from regress.porting.variables import Mask, Scope, Snapshot, root_of


@dataclass(frozen=True)
class Problem:
    """Something that is left to do by hand."""

    line: int
    source: str
    reason: str


class Translator:
    """Translates the statements of one script, in order."""

    def __init__(self, script: Script, known: "parameters.Parameters | None" = None) -> None:
        self.script = script
        self.line_starts = [0, *(i + 1 for i, each in enumerate(script.source) if each == "\n")]
        nodes = [node for each in script.statements for node in walk(each)]
        self.mentioned = {each.name for each in nodes if isinstance(each, Symbol | Member)}
        self.strings = {each.value for each in nodes if isinstance(each, Constant)}
        self.wholes = {each.name for node in nodes for each in _frames_in(node)}
        self.writes_maths = any(isinstance(n, Constant) and n.text.count("$") > 1 for n in nodes)
        self.abbreviations = _abbreviations(self.mentioned)
        # A function may assign these at any time, so nothing is known of them.
        self.volatile = {
            str(root_of(each.target))
            for each in nodes
            if isinstance(each, Assign) and each.is_outer
        }
        self.scopes = [Scope.of(*script.statements)]
        self.parameters = known or parameters.Parameters.of(nodes, self.scopes[0])
        self.masks: list[Mask] = []
        self.search_path = search_path.SearchPath()
        self.versions = Counter[str]()
        self.sound: set[str] = set()  # Names known to need nothing that was not ported.
        self.removed: set[str] = set()
        # The marks that R text or printed text refers to, with their R names.
        self.quoted: dict[str, str] = {}
        self.quotes_all = False
        self.imports: set[str] = set()  # Functions that only formulas call.
        self.ready: dict[str, Code] = {}
        self.draws = False
        self.keeps_groups = False  # Whether any variable has held a grouped frame.
        self.addends: tuple[Node, ...] = ()  # What is added to the operand in hand.
        self.plot = UNKNOWN  # What the operand in hand is added to.
        self.fits_attached = False
        self.fits_columns = False  # Whether a model with no data may be given a frame's columns.
        # Where statements go: those for now, and those that a later line may add to this one.
        self.block: list[ast.stmt] = []
        self.later: list[ast.stmt] = []
        # Of the top-level statement in hand.
        self.line = 1
        self.steps_left = 0
        self.assigned_now: set[str] = set()
        self.spoiled: list[str] = []
        self.problems: dict[int, Problem] = {}
        # Of the expression in hand: how it is nested, and whether its value or its text matters.
        self.depth = 0
        self.loops = 0
        self.loop_names: list[str] = []
        self.jumps: list[Snapshot] = []
        self.results: list[Code] = []
        self.unused: Node | None = None
        self.is_literal = False

    def value(self, node: Node) -> Code:
        """The Python expression for `node`. Statements that must come first go to `block`."""
        code = self.operand(node)
        if code.kind.shape is Shape.SERIES:
            kind = code.kind.but(shape=Shape.ARRAY, rows=None)
            return Code(python.method(code.tree, "to_numpy"), kind)
        return code

    def operand(self, node: Node) -> Code:
        """As `value`, for a place where row labels cannot be taken for names."""
        self.steps_left -= 1
        if self.steps_left < 0:  # Some rules try a part twice, which nesting multiplies.
            raise UnportableError("it is nested too deeply to translate")
        match node:
            case Constant():
                return _constant(node)
            case Symbol(name) if name in self.ready:
                return self.ready[name]
            case Symbol(name):
                code = lookup.look_up(self, name)
                if self.is_literal and isinstance(code.tree, ast.Name):
                    self.quoted[code.tree.id] = name
                return code
            case Group(inner):
                code = self.operand(inner)
                return Code(code.tree, code.kind)
            case Unary() | Chain():
                return operators.operation(self, node)
            case Member() | Index():
                return tibbles.recounted(self, node, indexing.part(self, node))
            case Call():
                return tibbles.recounted(self, node, calls.call(self, node))
            case Invoke():
                return calls.invoke(self, node)
            case Function():
                return functions.anonymous(self, node)
            case Qualified(package, name):
                found = search_path.qualified(package, name)
                if found := found or calls.library_value(self, name, package):
                    return found
                raise UnportableError(f"regress has no {package}::{name}")
        return statements.as_value(self, node)

    def emit(self, *made: ast.stmt) -> None:
        """Add statements ahead of the one being built."""
        self.block.extend(made)

    @contextmanager
    def setting(self, **state: Any) -> Iterator[None]:
        """Change some of the state for a while."""
        saved = {name: getattr(self, name) for name in state}
        vars(self).update(state)
        try:
            yield
        finally:
            vars(self).update(saved)

    @contextmanager
    def nested(self) -> Iterator[list[ast.stmt]]:
        """Collect the statements of a body, which may run at another time or not at all."""
        block: list[ast.stmt] = []
        with self.setting(block=block, depth=self.depth + 1):
            yield block

    @contextmanager
    def masked(self, data: Code) -> Iterator[None]:
        """Look names up first among the parts of `data`, whose expression may be repeated."""
        with self.setting(masks=[*self.masks, Mask(data, len(self.scopes))]):
            yield

    def define(
        self, name: str, code: Code, scope: Scope | None = None, is_fresh: bool = True
    ) -> Code:
        """Assign to a variable of the script."""
        scope = scope or self.scopes[-1]
        if scope is not self.scopes[-1]:
            self.scopes[-1].declared[name] = ast.Global if scope is self.scopes[0] else ast.Nonlocal
        self.emit(python.assign(python.variable(name), code.tree))
        scope.kinds[name] = code.kind
        self.keeps_groups |= bool(code.kind.groups)
        self.versions[name] += 1
        (scope.owned.add if is_fresh else scope.owned.discard)(name)
        return Code(python.variable(name), code.kind, is_visible=False)

    def temporary(self, stem: str, node: Node) -> ast.Name:
        """A new variable, which is the same each time that `node` is translated."""
        return python.variable(f"{stem}\0{node.span.start if node.span else id(node)}")

    def stored(self, code: Code, stem: str, node: Node) -> Code:
        """`code` as a name, so that it can be used twice and worked out once."""
        if isinstance(code.tree, ast.Name | ast.Constant):
            return code
        name = self.temporary(stem, node)
        self.emit(python.assign(name, code.tree))
        return Code(name, code.kind, code.is_visible)

    def under_text(self, code: Code, node: Node) -> Code:
        """`code` as a variable that prints as `node` does, where Python's text would not."""
        name = self.temporary("rows", node)
        self.emit(python.assign(name, code.tree))
        self.quoted[name.id] = deparse(node)
        return Code(name, code.kind)

    def kind_of(self, name: str) -> Kind | None:
        """What the script's variable of this name holds, or None if there is none by now."""
        here = self.scopes[-1]
        if name in here.kinds:
            return here.kinds[name]
        home = next((scope for scope in self.scopes[-2::-1] if scope.has(name)), None)
        return home.seen_from_function(name) if home else self.search_path.found.get(name)

    def is_builtin(self, name: str) -> bool:
        """Whether R itself has something of this name that is unlikely to be a column too."""
        return name in ("T", "F", "pi", "letters", "LETTERS", "mean", "median", "sum", "sd", "var")

    def refuse(self, span: Span, reason: str) -> list[ast.stmt]:
        """Note that a statement is left to do by hand, and give the comment that stands for it."""
        source = span.source[span.start : span.end]
        self.problems[span.start] = Problem(self.line_of(span.start), source, reason)
        return [
            python.comment(f"# {line}") for line in (f"NOT PORTED: {reason}.", *source.split("\n"))
        ]

    def line_of(self, position: int) -> int:
        """The number of the line that holds this character."""
        return bisect_right(self.line_starts, position)

    def text_of(self, node: Node) -> str:
        """The expression as R writes it in a label."""
        return deparse(node)


def _frames_in(node: Node) -> list[Symbol]:
    """The names that `node` plainly uses as data frames."""
    found: list[Node | None] = []
    if isinstance(node, Member) or (isinstance(node, Index) and len(node.arguments) == 2):
        found = [node.target]
    elif isinstance(node, Call):
        is_first = node.function in ("attach", "with", "subset", "head", "nrow", "dim", "str")
        found = [
            each.value
            for i, each in enumerate(node.arguments)
            if each.name == "data" or (is_first and i == 0)
        ]
    return [each for each in found if isinstance(each, Symbol)]


def _abbreviations(names: set[str]) -> set[str]:
    """The names that begin another."""
    return {name for name, after in pairwise(sorted(names)) if after.startswith(name)}


def _constant(node: Constant) -> Code:
    value = node.value
    if value is None:
        return Code(python.constant(None), NULL)
    if isinstance(value, str | bool):
        element = Element.TEXT if isinstance(value, str) else Element.LOGICAL
        return Code(python.constant(value), scalar(element, True))
    if value != value:
        return Code(
            python.constant(value),
            UNKNOWN.but(shape=Shape.SCALAR, element=Element.DOUBLE, length=1),
        )
    # A number that R prints with an exponent stays a float, and so prints alike.
    is_whole = node.text.removesuffix("L").isdigit() and value < 2**31
    kind = scalar(Element.INTEGER if is_whole else Element.DOUBLE, True, value)
    return Code(python.constant(int(value) if is_whole else value), kind.but(may_be_zero=not value))
