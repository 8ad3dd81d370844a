"""The tidyverse's functions other than verbs: of vectors, and those that make frames."""

import ast
from dataclasses import replace
from typing import TYPE_CHECKING

from regress.language.syntax import (
    Argument,
    Call,
    Chain,
    Constant,
    Index,
    Node,
    Symbol,
    Unary,
    walk,
)
from regress.porting import arguments, operators, python
from regress.porting.evaluation import held, of_library
from regress.porting.kinds import UNKNOWN, Element, Kind, Shape, frame, scalar
from regress.porting.python import NOTHING, Code, UnportableError
from regress.porting.registry import formals, required, translates
from regress.porting.tidyverse import masking
from regress.porting.tidyverse.masking import of_rows, rows_in_hand, runtime
from regress.porting.tidyverse.signatures import matched
from regress.porting.tidyverse.verbs import is_dplyr

if TYPE_CHECKING:
    from regress.porting.translator import Translator

_NUMBERS = Kind(Shape.ARRAY, Element.NUMBER)
_KINDS = {
    **dict.fromkeys(
        ("row_number", "min_rank", "dense_rank", "percent_rank", "ntile", "cummean", "desc"),
        _NUMBERS,
    ),
    **dict.fromkeys(("if_else", "coalesce", "na_if", "recode", "lag", "lead"), Kind(Shape.ARRAY)),
    **dict.fromkeys(("first", "last", "nth", "replace_na"), UNKNOWN),
    **{
        f"fct_{name}": Kind(Shape.ARRAY, Element.FACTOR)
        for name in ("relevel", "rev", "infreq", "inorder", "reorder", "drop", "recode")
    },
    "fct_as_factor": Kind(Shape.ARRAY, Element.FACTOR),
    "str_detect": Kind(Shape.VECTOR, Element.LOGICAL),
    **dict.fromkeys(("str_replace", "str_replace_all", "str_c"), Kind(Shape.VECTOR, Element.TEXT)),
    "between": Kind(Shape.ARRAY, Element.LOGICAL),
    "n_distinct": scalar(Element.INTEGER, True),
}
_TIBBLES = ("as_tibble", "enframe", "expand_grid", "crossing")
_SPELT = {
    "str_remove": "str_replace",
    "str_remove_all": "str_replace_all",
    "as_factor": "fct_as_factor",
    "fct_collapse": "fct_recode",
    "as.tibble": "as_tibble",
    "tbl_df": "as_tibble",
}
# The packages that have another function of the same name.
_RIVALS = {"lag": (), "recode": ("car",)}
_MAPS = ("map_dbl", "map_int", "map_chr", "map_lgl")


def _call(t: "Translator", call: Call, name: str) -> tuple[ast.expr, list[Kind]]:
    """The call of a function of regress.tidyverse, and the kinds of its arguments."""
    given, kinds = matched(call, name), []

    def value(parameter: str | None, node: Node) -> ast.expr:
        code = masking.function_of_one(t, node) if parameter == "fun" else t.operand(node)
        kinds.append(code.kind)
        return operators.as_list(code.tree)

    with t.setting(is_literal=False, unused=None):
        found = {parameter: value(parameter, node) for parameter, node in given.found.items()}
        dots = [(label, value(None, node)) for label, node in given.dots]
    return ast.Call(runtime(name), *given.call_parts(found, dots)), kinds


@translates(*_KINDS, *_TIBBLES, *_SPELT)
def _function(t: "Translator", call: Call) -> Code | None:
    name = _SPELT.get(call.function, call.function)
    if name in _RIVALS and not is_dplyr(t, call, *_RIVALS[name]):
        return None
    if name == "row_number" and not call.arguments:
        return Code(python.call(runtime(name), rows_in_hand(t, name).tree), _NUMBERS)
    if name in ("expand_grid", "crossing"):
        named = (replace(e, name=e.name or getattr(e.value, "name", None)) for e in call.arguments)
        call = replace(call, arguments=tuple(named))
    tree, kinds = _call(t, call, name)
    if name in _TIBBLES:
        is_same = name == "as_tibble" and len(kinds) == 1 and kinds[0].shape is Shape.FRAME
        return Code(
            tree, frame(kinds[0].parts if is_same else None, True, is_tibble=True, groups=())
        )
    kind = _KINDS[name]
    values = (
        kinds[1:] if name == "if_else" else kinds if name in ("lag", "lead", "coalesce") else []
    )
    return Code(tree, kind.but(element=_shared(values)) if values else kind)


def _shared(kinds: list[Kind]) -> Element:
    return Element.NUMBER if all(each.is_number for each in kinds) else Element.UNKNOWN


@translates("n")
def _n(t: "Translator", call: Call) -> Code:
    formals(call)
    return Code(python.builtin("len", rows_in_hand(t, "n").tree), scalar(Element.INTEGER, True, 0))


@translates("case_when", "case_match")
def _case_when(t: "Translator", call: Call) -> Code:
    found, dots = formals(call, *[".x"] * (call.function == "case_match"), "...", ".default")
    cases, kinds, named = [], [], {}
    with t.setting(is_literal=False, unused=None):
        for argument in dots:
            if not isinstance(case := argument.value, Chain) or case.operators != ("~",):
                raise UnportableError(f"each case of {call.function}() must be a formula")
            test, value = case.operands
            if ".x" in found:
                test = Chain((found[".x"], test), ("%in%",))
            code = t.operand(value)
            cases.append(ast.Tuple([masking.condition(t, test).tree, code.tree]))
            kinds.append(code.kind)
        if ".default" in found:
            code = t.operand(found[".default"])
            named["default"] = code.tree
            kinds.append(code.kind)
    # A bare NA is a double to the translator, whatever type the other cases have.
    element = _shared(kinds) if any(each.is_complete for each in kinds) else Element.UNKNOWN
    return Code(python.call(runtime("case_when"), *cases, **named), Kind(Shape.ARRAY, element))


@translates("tibble", "data_frame")
def _tibble(t: "Translator", call: Call) -> Code:
    given, dots = matched(call, "tibble"), list[tuple[str | None, ast.expr]]()
    parts: dict[str, Kind] = {}
    is_known = True
    for label, node in given.dots:
        code = of_rows(t, node, frame(dict(parts), True))
        is_spliced = label is None and code.kind.shape is Shape.FRAME
        name = label or t.text_of(node)
        if is_spliced and code.kind.parts is None and len(given.dots) > 1:
            raise UnportableError("the columns of a frame inside tibble() cannot be told")
        if is_spliced:
            parts.update(code.kind.parts or {})
        elif code.kind.shape is not Shape.NULL:
            element = Element.NUMBER if code.kind.is_number else code.kind.element
            parts[name] = Kind(element=element, is_complete=code.kind.is_complete)
        is_known &= bool(label or code.kind.is_vector or code.kind.parts)
        dots.append((None if is_spliced else name, operators.as_list(code.tree)))
    kind = frame(parts if is_known else None, True, is_tibble=True, groups=())
    return Code(ast.Call(runtime("tibble"), *given.call_parts({}, dots)), kind)


@translates("tribble")
def _tribble(t: "Translator", call: Call) -> Code | None:
    cells = [each.value for each in call.arguments if each.value]
    heads = [
        e.operand.name
        for e in cells
        if isinstance(e, Unary) and e.operator == "~" and isinstance(e.operand, Symbol)
    ]
    cells = cells[len(heads) :]
    if not heads or not cells or len(cells) % len(heads):
        raise UnportableError("tribble() needs headings, and then whole rows")
    columns = tuple(
        Argument(Call("c", tuple(map(Argument, cells[i :: len(heads)])), "base"), name)
        for i, name in enumerate(heads)
    )
    return _tibble(t, replace(call, arguments=columns))


@translates("bind_rows", "bind_cols")
def _bind(t: "Translator", call: Call) -> Code:
    tree, kinds = _call(t, call, call.function)
    first = kinds[0] if kinds else UNKNOWN
    return Code(tree, frame(None, first.is_tibble, is_tibble=first.is_tibble, groups=first.groups))


@translates("as.data.frame", "data.frame")
def _as_data_frame(t: "Translator", call: Call) -> Code | None:
    """R's own frames have no groups."""
    match call.arguments:
        case (Argument(Node() as only, None),) if t.search_path.latest("dplyr"):
            if t.keeps_groups or any(getattr(e, "function", "") == "group_by" for e in walk(only)):
                code = t.value(only)
                if code.kind.shape is Shape.FRAME and code.kind.groups != ():
                    code = Code(
                        python.method(code.tree, "pipe", runtime("ungroup")),
                        code.kind.but(groups=()),
                    )
                return _of_library(t, call, code)
    return None


def _of_library(t: "Translator", call: Call, only: Code) -> Code:
    given = (Argument(held(t, only, call)),)
    return arguments.library_call(t, of_library(call.function), replace(call, arguments=given))


@translates("map", "map_df", "map_dfr", *_MAPS)
def _map(t: "Translator", call: Call) -> Code | None:
    if call.package is None and not t.search_path.latest("purrr"):
        return None
    found, dots = formals(call, ".x", ".f", "...", ".id")
    x, f = t.value(required(call, found, ".x")), required(call, found, ".f")
    if isinstance(f, Constant):
        f = Unary("~", Index(Symbol(".x"), (Argument(f),), True), span=f.span)
    function = masking.function_of_one(t, f, *dots).tree
    if call.function in _MAPS:
        return Code(python.call(runtime("map_vec"), x.tree, function), Kind(Shape.VECTOR))
    results = python.call(runtime("map_"), x.tree, function)
    if call.function == "map":
        return Code(results, Kind(Shape.LIST))
    named = {"_id": t.value(found[".id"]).tree} if ".id" in found else {}
    return Code(python.call(runtime("bind_rows"), results, **named), frame(None, True))


@translates("tidymodels_prefer", "conflict_prefer", "conflicts_prefer")
def _prefer(t: "Translator", call: Call) -> Code:
    """These settle which package's function a name means."""
    words = {getattr(e, "value", None) or getattr(e, "name", None) for e in walk(call)}
    if "MASS" not in words | {getattr(each, "package", None) for each in walk(call)}:
        t.search_path.preferred |= {"select", "filter", "lag", "recode"} & (
            words if call.arguments else {"select", "filter", "lag", "recode"}
        )
    return NOTHING
