"""R that stays R: formulas, and arguments such as ``subset=`` that regress reads as R."""

import ast
from typing import TYPE_CHECKING

from regress.errors import FormulaError
from regress.language.deparser import deparse
from regress.language.parser import parse
from regress.language.syntax import (
    Call,
    Chain,
    Constant,
    Construct,
    Index,
    Member,
    Node,
    Symbol,
    Unary,
    symbols,
    walk,
)
from regress.language.vocabulary import find_function
from regress.porting import calls, library, lookup, python, search_path
from regress.porting.kinds import FORMULA, UNKNOWN, Element, Kind, Shape
from regress.porting.python import Code, UnportableError
from regress.porting.variables import usable

if TYPE_CHECKING:
    from regress.porting.translator import Translator

# What formulas take though it is not in the table of functions.
_SPECIAL = frozenset({"C", "Error", "list"})


def is_formula(node: Node) -> bool:
    """Whether `node` is written with ``~``."""
    is_two_sided = isinstance(node, Chain) and node.operators[0] == "~"
    return is_two_sided or (isinstance(node, Unary) and node.operator == "~")


def formula(t: "Translator", node: Node, data: Kind | None = UNKNOWN) -> Code:
    """A formula, as text.

    Its kind has a `length` of 1 if it has one response, and numbers for elements if each of its
    terms is one numeric column.
    """
    tree, columns = r_text(t, node, data), (data and data.parts) or {}
    if not isinstance(node, Chain):
        return Code(tree, FORMULA)
    response = node.operands[0]
    kinds = [t.kind_of(name) for name in symbols(response) if name not in columns]
    is_single = all(kind is None or kind.is_vector for kind in kinds)
    is_single = is_single and "cbind" not in _functions_in(response)
    used = {*columns, *symbols(node)} - {"."} if "." in symbols(node) else set(symbols(node))
    is_numeric = all(columns.get(name, UNKNOWN).is_number for name in used)
    is_numeric = is_numeric and _functions_in(node) <= {"I", "log", "sqrt", "exp"}
    element = Element.NUMBER if is_numeric else Element.UNKNOWN
    return Code(tree, FORMULA.but(length=1 if is_single else None, element=element))


def _functions_in(node: Node) -> set[str]:
    return {each.function for each in walk(node) if isinstance(each, Call)}


def r_text(t: "Translator", node: Node, data: Kind | None) -> ast.expr:
    """The expression as a string, with all that it names made ready.

    `data` is the frame whose columns come first, or None if there is certainly none.
    """
    nodes = list(walk(node))
    if any(isinstance(each, Construct) for each in nodes):
        raise UnportableError("a formula cannot hold braces, assignments or function definitions")
    text = deparse(node)
    try:
        parse(text)
    except FormulaError as error:
        raise UnportableError(str(error).partition("\n")[0].rstrip(".")) from None
    wholes = {
        e.target for e in nodes if isinstance(e, Member | Index) and isinstance(e.target, Symbol)
    }
    for each in nodes:
        if isinstance(each, Symbol) and each.name not in ((data and data.parts) or ()):
            _provide(
                t,
                each.name,
                is_certain=data is None or (each in wholes and data.parts is not None),
                is_whole=each in wholes,
            )
        elif isinstance(each, Call) and each.function == "get":
            if t.search_path.attachments and data in (None, UNKNOWN):
                raise UnportableError("get() does not find attached columns; give data =")
            t.quotes_all = True
        elif isinstance(each, Call):
            _provide_function(t, each)
        elif isinstance(each, Chain) and "%>%" in each.operators:
            raise UnportableError("a formula cannot hold %>%")
    return python.constant(text)


def _provide(t: "Translator", name: str, is_certain: bool, is_whole: bool) -> None:
    """See to it that a formula finds a variable under its R name."""
    if name == ".":
        return
    mask = next(
        (m for m in reversed(t.masks) if m.data.kind.parts is None or name in m.data.kind.parts),
        None,
    )
    if mask and not any(scope.has(name) for scope in t.scopes[mask.depth :]):
        if is_certain or mask.data.kind.parts is not None:
            lookup.expose(t, name)
        return
    kind = t.kind_of(name)
    if kind is None and (is_whole and search_path.is_data_set(t, name)):
        is_certain = True
    if kind is None and search_path.find(t, name, is_certain) is None:
        return
    usable(name, lookup.look_up(t, name, []).kind)
    _reach(t, name)


def _reach(t: "Translator", name: str) -> None:
    t.quoted[python.variable(name).id] = name
    # Python hands an inner function only the variables that its code names.
    if not t.scopes[-1].has(name) and any(scope.has(name) for scope in t.scopes[1:-1]):
        t.scopes[-1].declared[name] = ast.Nonlocal


def _provide_function(t: "Translator", node: Call) -> None:
    name = node.function
    if name in ("lm", "glm", "aov"):
        raise UnportableError(f"a formula cannot hold {name}(); fit that model on a line before")
    kind = t.kind_of(name)
    is_own = kind is not None and not node.package and calls.is_own_function(t, name)
    if is_own and find_function(name):
        raise UnportableError(f"in a formula, {name}() would be R's and not the script's own")
    if is_own:
        calls.check_needs(t, name)
        if kind and kind.function:
            t.parameters.observe(kind.function.definition, None)
        _reach(t, name)
    elif shared := find_function(name):
        try:
            shared.match(name, node.arguments)
        except FormulaError as error:
            raise UnportableError(f"in a formula, {str(error).rstrip('.')}") from None
    elif name not in _SPECIAL:
        function = library.find(name)
        if function is None:
            raise UnportableError(f"regress has no {name}() for formulas")
        mark = python.imported(function.name).id
        t.quoted[mark] = name
        t.imports.add(mark)


def is_quotable(t: "Translator", node: Node) -> bool:
    """Whether an argument that may be R text is better given so than as a Python value."""
    if isinstance(node, Constant):
        return not isinstance(node.value, str | None)
    if isinstance(node, Symbol):
        return (t.kind_of(node.name) or UNKNOWN).shape is not Shape.RESULT
    # Such as nlme's weights = varPower(), which describes a model.
    if isinstance(node, Call) and not (find_function(node.function) or t.kind_of(node.function)):
        return False
    return not any(isinstance(each, Construct) or is_formula(each) for each in walk(node))
