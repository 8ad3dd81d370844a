"""The values of arguments, where ggplot2 and plotnine write one look in two ways."""

import ast
import re
import unicodedata
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from regress.errors import RegressError
from regress.language.constructs import Qualified
from regress.language.deparser import deparse
from regress.language.syntax import Call, Chain, Constant, Node, Symbol, walk
from regress.plots.colours import is_matplotlibs, one_colour
from regress.plots.symbols import dashes
from regress.porting import python, subscripts
from regress.porting.ggplot.canvas import helper
from regress.porting.kinds import Shape
from regress.porting.python import UnportableError

if TYPE_CHECKING:
    from regress.porting.translator import Translator

_SPELT = {
    **dict.fromkeys(("colour", "col"), "color"),
    **dict.fromkeys(("linewidth", "lwd", "cex"), "size"),
    "lty": "linetype",
    "pch": "shape",
    "hjust": "ha",
    "vjust": "va",
    "fontface": "fontweight",
    "fun": "fun_y",
    "fun_min": "fun_ymin",
    "fun_max": "fun_ymax",
    "transform": "trans",
    "outlier_colour": "outlier_color",
    "colours": "colors",
}
_COLOURS = ("color", "fill", "outlier_color", "low", "mid", "high", "colors", "na_value")
_PAIRS = ("limits", "xlim", "ylim", "range", "expand", "legend_position", "legend_justification")
_SHAPES = "so^+xDvX*DP*PXsso^DooosD^v"
_SHAPE_NAMES = {
    "circle": "o",
    "square": "s",
    "triangle": "^",
    "diamond": "D",
    "plus": "+",
    "cross": "x",
}
_LINE_TYPES = ("solid", "dashed", "dotted")
_FORMATS = {"percent": "label_percent", "comma": "label_comma", "dollar": "label_dollar"}
_GREEK = re.compile(
    r"\b(alpha|beta|gamma|delta|epsilon|eta|theta|lambda|mu|nu|pi|rho|sigma|tau|phi|chi)\b"
)


def spelt(name: str) -> str:
    """Plotnine's name for an argument."""
    name = name.replace(".", "_")
    return _SPELT.get(name, name)


def look(t: "Translator", name: str, node: Node, role: str | None = None) -> ast.expr:
    """The value of the argument `name`, which gives looks of the aesthetic `role`."""
    role = role or name
    if isinstance(node, Call) and node.function == "c" and node.arguments:
        return _several(t, name, node, role)
    if isinstance(node, Call) and node.function in ("expression", "bquote", "quote"):
        return python.constant(_in_plain_text(node))
    if name == "labels" and (made := _number_format(node)):
        return made
    if isinstance(node, Constant) and node.text.startswith("NA"):
        return python.constant("none" if role in _COLOURS else "" if "shape" in role else None)
    with t.setting(is_literal=False, unused=None):
        code = subscripts.as_number(t.value(node))
    convert = _colour if role in _COLOURS else _CONVERTERS.get(role.removeprefix("outlier_"))
    value = python.literal(code.tree)
    if convert and value is not None:
        try:
            return ast.parse(repr(convert(value)), mode="eval").body
        except RegressError as error:
            raise UnportableError(str(error).rstrip(".?")) from None
    if role in _COLOURS and code.kind.shape is not Shape.NULL:
        return python.call(helper("colours"), code.tree)
    if convert and code.kind.shape is not Shape.NULL:
        match node:
            case Chain((Constant(float(first)), Constant(float(last))), (":",)):
                steps = (
                    Constant(float(i), str(i)) for i in range(int(first), min(int(last), 25) + 1)
                )
                return ast.List([look(t, name, each, role) for each in steps])
        raise UnportableError(f"{name} is ported only where its value is written out")
    if code.kind.is_vector and code.kind.shape is not Shape.SCALAR and name != "data":
        return python.builtin("tuple" if name in _PAIRS else "list", code.tree)
    return code.tree


def _several(t: "Translator", name: str, node: Call, role: str) -> ast.expr:
    given = [each for each in node.arguments if each.value]
    with t.nested():
        is_flat = all(
            isinstance(each.value, Constant) or t.value(each.value).kind.shape is Shape.SCALAR
            for each in given
            if each.value
        )
    if not is_flat:
        whole = t.value(node).tree
        return (
            python.call(helper("colours"), whole)
            if role in _COLOURS
            else python.builtin("list", whole)
        )
    items = [look(t, name, each.value, role) for each in given if each.value]
    if all(each.name for each in given):
        return python.constant({each.name: item for each, item in zip(given, items, strict=True)})
    return ast.Tuple(items) if name in _PAIRS else ast.List(items)


def _in_plain_text(node: Call) -> str:
    """A label in R's notation for mathematics, as far as letters can show it."""
    inner = node.arguments[0].value if node.arguments else None
    if inner is None or any(getattr(each, "function", "") == "." for each in walk(inner)):
        raise UnportableError("a label that bquote() computes is not ported for ggplot2")
    pasted = isinstance(inner, Call) and inner.function == "paste"
    parts = [each.value for each in inner.arguments if each.value] if pasted else [inner]  # type: ignore[attr-defined]

    def letter(match: re.Match[str]) -> str:
        return unicodedata.lookup("GREEK SMALL LETTER " + match[1].upper().replace("MBD", "MD"))

    def words(part: Node) -> str:
        if isinstance(part, Constant) and isinstance(part.value, str):
            return part.value
        text = re.sub(r"hat\((\w)\)", "\\1\u0302", _GREEK.sub(letter, deparse(part)))
        return text.replace("^2", "²").replace(" ~ ", " ").replace('"', "")

    return "".join(map(words, parts))


def _number_format(node: Node) -> ast.expr | None:
    """The scales package's formats, as mizani has them."""
    match node:
        case Symbol(name) | Qualified("scales", name) | Call(name, ()):
            format_name = _FORMATS.get(name.removeprefix("label_").removesuffix("_format"))
            return (
                format_name and python.call(python.imported(format_name, "mizani.labels"))
            ) or None
    return None


def _colour(value: Any) -> str:
    return value if is_matplotlibs(value) else one_colour(value, "colour").removesuffix("ff")


def _shape(value: Any) -> str:
    if isinstance(value, int) and 0 <= value < len(_SHAPES):
        return _SHAPES[value]
    if value == ".":
        return "."
    if str(value).split(" ")[0] in _SHAPE_NAMES:
        return _SHAPE_NAMES[value.split(" ")[0]]
    raise UnportableError(f"plotnine has no shape {value!r}")


def _line_type(value: Any) -> Any:
    style = dashes(value)
    return dict(zip(("-", "--", ":", "-."), (*_LINE_TYPES, "dashdot"), strict=True)).get(
        style, style
    )


def _justified(*names: str) -> Callable[[Any], str]:
    return lambda value: (
        {"middle": "center", "inward": "center", "outward": "center"}.get(value, value)
        if isinstance(value, str)
        else names[(value > 0.25) + (value >= 0.75)]
    )


_CONVERTERS: dict[str, Callable[[Any], Any]] = {
    "shape": _shape,
    "linetype": _line_type,
    "ha": _justified("left", "center", "right"),
    "va": _justified("bottom", "center", "top"),
}
