"""A call of the library: R's matching of arguments, against the function's real signature."""

import ast
import keyword
from dataclasses import dataclass
from inspect import Parameter
from typing import TYPE_CHECKING

from regress.language.syntax import Argument, Call, Constant, Node, Symbol
from regress.porting import (
    calls,
    functions,
    indexing,
    library,
    operators,
    outcomes,
    python,
    quoting,
)
from regress.porting.kinds import UNKNOWN, Element, Kind, Shape
from regress.porting.library import Function
from regress.porting.python import Code, UnportableError
from regress.porting.registry import match_names

if TYPE_CHECKING:
    from regress.porting.translator import Translator

DOTS = Symbol("...")
# These take the names of their arguments as labels, in R's spelling.
_LABELLING = frozenset({"c", "cbind", "rbind", "data_frame", "expand_grid", "table", "transform"})
_READ_AS_R = frozenset({"subset", "weights", "offset"})
_FUNCTIONS = frozenset({"FUN", "fun", "statistic", "cost", "family"})


@dataclass(frozen=True)
class Placed:
    """A translated argument, or the caller's own ``...`` if it has no tree."""

    tree: ast.expr | None
    keyword: str | None
    position: int | None
    is_named: bool


def arranged(placed: list[Placed], leading: int) -> tuple[list[ast.expr], list[ast.keyword]]:
    """Positional and keyword arguments, in the script's order as far as Python allows.

    `leading` is the number of parameters before ``*args``.
    """
    rest = [each for each in placed if each.keyword is None]
    front = [each for each in placed if each.position is not None and each.position < leading]
    if rest and all(each.tree for each in rest):
        front.sort(key=lambda each: each.position or 0)
    else:
        front = [each for each in front if not each.is_named]
        front = [
            each
            for i, each in enumerate(front)
            if all(f.position == j for j, f in enumerate(front[: i + 1]))
        ]
    positional = [each.tree or ast.Starred(ast.Name(functions.DOTS.id)) for each in (*front, *rest)]
    named: list[ast.keyword] = []
    for each in placed:
        if each.tree is None:
            named.append(ast.keyword(None, ast.Name(functions.NAMED_DOTS.id)))
        elif each.keyword is not None and not any(each is other for other in front):
            is_mark = each.keyword[0] == "$"
            named += (
                [ast.keyword(each.keyword, each.tree)]
                if is_mark
                else python.keywords({each.keyword: each.tree})
            )
    return positional, named


def python_name(name: str) -> str:
    """R's name of an argument in Python: ``na.rm`` is ``na_rm``, and ``lambda`` is ``lambda_``."""
    spelt = name.replace(".", "_").strip("_") or name
    return spelt + "_" * keyword.iskeyword(spelt)


class _Signature:
    """A function's parameters, as R's matching sees them."""

    def __init__(self, function: Function) -> None:
        self.function = function
        parameters = function.parameters
        self.takes_any = any(each.kind is Parameter.VAR_KEYWORD for each in parameters)
        self.names = [
            "..." if each.kind is Parameter.VAR_POSITIONAL else each.name
            for each in parameters
            if each.kind is not Parameter.VAR_KEYWORD
        ]
        self.positional = [p.name for p in parameters if p.kind is Parameter.POSITIONAL_OR_KEYWORD]
        self.required = [
            p.name for p in parameters if p.default is p.empty and p.name in self.names
        ]

    def places(self, call: Call) -> list[str | None]:
        """Each argument's parameter, or None for one that goes to ``*args`` or ``**options``."""
        given = [each.name and python_name(each.name) for each in call.arguments]
        names = self.names
        if self.function.name in _LABELLING:
            given = [name if name is None or name in names else "..." for name in given]
        if "data" in given and self.takes_formula_first(call):
            names = [name for name in names if name != self.positional[1] or name in given]
        places = match_names(names, given)
        what = f"{call.function}()"
        for argument, place in zip(call.arguments, places, strict=True):
            if argument.name and place is None and not self.takes_any:
                raise UnportableError(f"{what} has no argument {argument.name!r} in regress")
            is_surplus = place not in self.positional and "..." not in names
            if not argument.name and argument.value not in (None, DOTS) and is_surplus:
                raise UnportableError(f"{what} takes fewer unnamed arguments in regress")
        absent = [name for name in self.required if name not in places]
        if absent and all(each.value != DOTS for each in call.arguments):
            raise UnportableError(f"{what} needs its argument {absent[0]!r}")
        return places

    def takes_formula_first(self, call: Call) -> bool:
        """Whether R would use a formula method, whose second argument is the data."""
        first = next((each.value for each in call.arguments if each.name is None), None)
        is_generic = len(self.positional) > 1 and self.positional[0] != "formula"
        return (
            is_generic
            and self.positional[1] in ("y", "by", "g", "group")
            and first is not None
            and quoting.is_formula(first)
        )


def library_call(t: "Translator", function: Function, node: Call) -> Code:
    """Translate a call of a function of regress."""
    done: dict[int, Code] = {}
    is_literal = t.is_literal or outcomes.prints_arguments(function)
    with t.setting(is_literal=is_literal):
        signature, places = _method(t, function, node, done)
        codes = _values(t, signature, node, places, done)
    if t.is_literal:
        t.quoted[python.imported(function.name).id] = node.function
    by_name = {
        place or a.name or "": code
        for a, place, code in zip(node.arguments, places, codes, strict=True)
        if code
    }
    placed = _placed(t, signature, node, places, codes, by_name.get("FUN"))
    tree = ast.Call(python.imported(function.name), *arranged(placed, len(signature.positional)))
    given = [code for code in codes if code]
    t.draws = t.draws or outcomes.draws(function, given)
    return outcomes.of_call(signature.function, tree, given, by_name)


def _method(
    t: "Translator", function: Function, node: Call, done: dict[int, Code]
) -> tuple[_Signature, list[str | None]]:
    """The method that the call will reach or, if that is unknown, the first that takes it."""
    candidates = [function]
    first = next(
        (i for i, each in enumerate(node.arguments) if each.name in (None, "object", "x")), None
    )
    value = None if first is None else node.arguments[first].value
    if (
        function.is_generic
        and first is not None
        and value
        and value != DOTS
        and not quoting.is_formula(value)
    ):
        done[first] = t.value(value)
        kind = done[first].kind
        candidates = (
            function.methods()
            if kind.shape is Shape.UNKNOWN and not kind.cls
            else [function.for_class(kind.cls)]
        )
    errors, fitting = [], []
    for signature in map(_Signature, candidates):
        try:
            fitting.append((signature, signature.places(node)))
        except UnportableError as error:
            errors.append(error)
    if not fitting:
        raise errors[0]
    signature, places = min(fitting, key=lambda each: each[1].count(None))
    if len(candidates) > 1:
        signature.function = function
        # Methods order their parameters differently, so what had no name gets none.
        if not any(each.name for each in node.arguments[:-1]) or len(fitting) > 1:
            signature.positional = [
                p for a, p in zip(node.arguments, places, strict=True) if p and not a.name
            ]
    return signature, places


def _values(
    t: "Translator",
    signature: _Signature,
    node: Call,
    places: list[str | None],
    done: dict[int, Code],
) -> list[Code | None]:
    """Translate each argument as its parameter needs, the data first for formulas to consult."""
    function = signature.function
    names = [
        place or (each.name and python_name(each.name))
        for each, place in zip(node.arguments, places, strict=True)
    ]
    values = [each.value for each in node.arguments]
    has_formula = any(each and _is_formula(t, each) for each in values)
    at = names.index("data") if "data" in names else None
    if at is None and signature.takes_formula_first(node) and signature.positional[1] in names:
        at = names.index(signature.positional[1])
    data: Kind | None = UNKNOWN
    if at is not None and (value := values[at]) is not None and value != DOTS:
        done[at] = done.get(at) or t.value(value)
        data = done[at].kind
    elif (
        values
        and values[0]
        and (
            quoting.is_formula(values[0])
            or (function.name == "update" and t.search_path.attachments and t.fits_attached)
        )
    ):
        data = None
        t.fits_attached = bool(t.search_path.attachments)
    codes: list[Code | None] = []
    for i, (name, value) in enumerate(zip(names, values, strict=True)):
        if value is None or value == DOTS or i in done:
            codes.append(done.get(i))
        elif quoting.is_formula(value):
            codes.append(quoting.formula(t, value, data))
        elif name in _READ_AS_R and (has_formula or function.name == "update") and _is_r(t, value):
            codes.append(Code(quoting.r_text(t, value, data)))
        elif name == "na_action" and isinstance(value, Symbol) and t.kind_of(value.name) is None:
            codes.append(Code(python.constant(value.name)))
        elif (name in _FUNCTIONS and not isinstance(value, Constant)) or name == "FUN":
            with t.setting(is_literal=False):
                codes.append(calls.function_value(t, value))
        elif function.area == "plots" and has_formula and at is not None and at in done:
            # R looks for col= and the like among the data too.
            with t.masked(done[at]), t.setting(is_literal=False):
                codes.append(t.value(value))
        else:
            is_printed = t.is_literal and (
                function.area != "plots" or (i < 3 and node.arguments[i].name in (None, "x", "y"))
            )
            with t.setting(is_literal=is_printed):
                codes.append(
                    t.operand(value) if outcomes.ignores_names(function) else t.value(value)
                )
    return codes


def _is_formula(t: "Translator", node: Node) -> bool:
    if isinstance(node, Symbol):
        return (t.kind_of(node.name) or UNKNOWN).shape in (Shape.FORMULA, Shape.UNKNOWN)
    return quoting.is_formula(node) or (isinstance(node, Call) and "formula" in node.function)


def _is_r(t: "Translator", node: Node) -> bool:
    is_word = isinstance(node, Constant) and (node.value is None or isinstance(node.value, str))
    return not is_word and quoting.is_quotable(t, node)


def _placed(
    t: "Translator",
    signature: _Signature,
    node: Call,
    places: list[str | None],
    codes: list[Code | None],
    applied: Code | None,
) -> list[Placed]:
    function = signature.function
    last_unnamed = max((i for i, each in enumerate(node.arguments) if not each.name), default=-1)
    placed = []
    for i, (argument, place, code) in enumerate(zip(node.arguments, places, codes, strict=True)):
        if argument.value == DOTS:
            placed.append(Placed(None, None, None, False))
        if code is None:
            continue
        tree, name = _plainer(function, code, place, i), place
        if place is None and argument.name and function.name in _LABELLING:
            name = argument.name
            if i < last_unnamed or not python.is_keyword(name) or name in signature.names:
                tree, name = python.constant({name: tree}), None
        elif place is None and argument.name:
            name = _passed_on(applied, argument)
        if name and argument.name and t.is_literal and name != argument.name and name[0] != "$":
            t.quoted[name] = argument.name
        position = signature.positional.index(place) if place in signature.positional else None
        placed.append(Placed(tree, name, position, argument.name is not None))
    return _merged_labels(placed) if function.name in _LABELLING else placed


def _merged_labels(placed: list[Placed]) -> list[Placed]:
    """Keywords that come before a dict must go in it, to keep their order."""
    last = max((i for i, each in enumerate(placed) if each.keyword is None), default=-1)
    merged: list[Placed] = []
    for i, each in enumerate(placed):
        if i < last and each.keyword and each.is_named and each.keyword not in _OPTIONS:
            each = Placed(python.constant({each.keyword: each.tree}), None, None, True)
        before = merged[-1] if merged else None
        if before and before.is_named and each.is_named and not (before.keyword or each.keyword):
            assert isinstance(before.tree, ast.Dict)
            assert isinstance(each.tree, ast.Dict)
            if python.literal(each.tree.keys[0] or each.tree) not in [
                python.literal(k) for k in before.tree.keys if k
            ]:
                before.tree.keys += each.tree.keys
                before.tree.values += each.tree.values
                continue
        merged.append(each)
    return merged


_OPTIONS = (
    "row_names",
    "check_names",
    "stringsAsFactors",
    "useNA",
    "dnn",
    "exclude",
    "deparse_level",
)


def _plainer(function: Function, code: Code, place: str | None, position: int) -> ast.expr:
    """A list for ``c()``, and a number for one named element, where they will do."""
    if function.name == "abline":
        code = indexing.as_number(code)
    is_data = function.area in ("base", "language") and (position == 0 or place is None)
    return (
        code.tree
        if is_data and code.kind.element is not Element.TEXT
        else operators.as_list(code.tree)
    )


def _passed_on(applied: Code | None, argument: Argument) -> str:
    """The keyword of an argument that goes through ``...``, perhaps to the function `applied`."""
    name = python_name(str(argument.name))
    if applied and applied.kind.function:
        place = calls.own_places(applied.kind.function, [argument])[0]
        return python.variable(place).id if place else name
    if applied and isinstance(applied.tree, ast.Name) and applied.tree.id.startswith("@regress:"):
        target = library.find(applied.tree.id.removeprefix("@regress:").rstrip("_"))
        return (target and match_names(_Signature(target).names, [name])[0]) or name
    return name
