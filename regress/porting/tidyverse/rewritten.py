"""Functions of the tidyverse that are short for other R."""

from dataclasses import replace
from typing import TYPE_CHECKING

from regress.language.constructs import Function
from regress.language.syntax import DOT, Argument, Call, Chain, Constant, Index, Node
from regress.porting import python
from regress.porting.evaluation import held
from regress.porting.functions import anonymous
from regress.porting.kinds import frame
from regress.porting.python import Code, UnportableError
from regress.porting.registry import formals, required, translates
from regress.porting.search_path import word
from regress.porting.tidyverse.masking import runtime

if TYPE_CHECKING:
    from regress.porting.translator import Translator

_TRUE = Constant(True, "TRUE")
_OF_BASE = {"str_to_lower": "tolower", "str_to_upper": "toupper", "str_trim": "trimws"}


def _called(at: Call, name: str, /, *given: Node, **named: Node) -> Call:
    labelled = (Argument(node, key.replace("_", ".")) for key, node in named.items())
    return Call(name, (*map(Argument, given), *labelled), "base", span=at.span)


def _number(value: int) -> Constant:
    return Constant(float(value), str(value))


@translates(*_OF_BASE)
def _of_base(t: "Translator", call: Call) -> Code:
    text = required(call, formals(call, "string")[0], "string")
    return t.value(_called(call, _OF_BASE[call.function], text))


@translates("pluck", "extract2")
def _pluck(t: "Translator", call: Call) -> Code:
    found, dots = formals(call, ".x", "...")
    node = required(call, found, ".x")
    for each in dots:
        if each.name or each.value is None:
            raise UnportableError(f"{call.function}() is ported only with names and positions")
        node = Index(node, (each,), True, span=call.span)
    return t.value(node)


@translates("cut_number", "cut_interval")
def _cut(t: "Translator", call: Call) -> Code:
    found, dots = formals(call, "x", "n", "...")
    if any(each.name not in ("labels", "right") for each in dots):
        raise UnportableError(f"{call.function}() is ported only with n, labels and right")
    x, n = required(call, found, "x"), required(call, found, "n")
    count = Chain((n, _number(1)), ("+",))
    if call.function == "cut_number":
        shares = _called(call, "seq", _number(0), _number(1), length_out=count)
        breaks = _called(call, "quantile", x, shares, na_rm=_TRUE)
    else:
        ends = (_called(call, each, x, na_rm=_TRUE) for each in ("min", "max"))
        breaks = _called(call, "seq", *ends, length_out=count)
    cut = _called(call, "cut", x, breaks, include_lowest=_TRUE)
    return t.value(replace(cut, arguments=(*cut.arguments, *dots)))


@translates("add_row")
def _add_row(t: "Translator", call: Call) -> Code:
    found, dots = formals(call, ".data", "...")
    if any(each.name in (".before", ".after") for each in dots):
        raise UnportableError("add_row() is ported only for rows at the end")
    row = Call("tibble", tuple(dots), "tibble", span=call.span)
    return t.value(_called(call, "bind_rows", required(call, found, ".data"), row))


@translates("do")
def _do(t: "Translator", call: Call) -> Code:
    """A frame for each group, which the dot stands for."""
    found, _ = formals(call, ".data", "expr")
    body, data = required(call, found, "expr"), t.value(required(call, found, ".data"))
    function = anonymous(t, Function((Argument(None, DOT.name),), body, span=call.span), frame())
    kind = frame(None, True, is_tibble=True, groups=data.kind.groups)
    if not data.kind.groups or not all(data.kind.groups):
        raise UnportableError("do() is ported only straight after group_by()")
    rows = python.call(runtime("reframe"), data.tree, function.tree)
    return Code(python.method(rows, "pipe", runtime("group_by"), *data.kind.groups), kind)


@translates("add_predictions")
def _of_modelr(t: "Translator", call: Call) -> Code:
    found, _ = formals(call, "data", "model", "var", "type")
    data, model = (
        t.stored(t.value(required(call, found, name)), name, call) for name in ("data", "model")
    )
    rows, fit = held(t, data, call), held(t, model, call)
    options = {"type": found["type"]} if "type" in found else {}
    value = t.value(_called(call, "predict", fit, rows, **options)).tree
    label = word(found["var"]) if "var" in found else "pred"
    tree = python.method(python.ruled(data.tree), "with_item", label, value)
    return Code(tree, frame(is_tibble=data.kind.is_tibble, groups=data.kind.groups))
