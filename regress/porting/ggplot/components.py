"""What is added to a plot other than layers: labels, facets, scales, coordinates and themes."""

import ast
import inspect
import warnings
from contextlib import suppress
from itertools import product
from typing import TYPE_CHECKING, Any

from regress.language.parser import parse
from regress.language.syntax import DOT, Call, Chain, Constant, Node, Symbol, Unary
from regress.plots.shading import Shading
from regress.porting import python
from regress.porting.ggplot.aesthetics import plain_text
from regress.porting.ggplot.canvas import COMPONENT, canvas_of, helper, of_plotnine, plotnine_call
from regress.porting.ggplot.looks import look, spelt
from regress.porting.kinds import Kind, Shape, frame
from regress.porting.python import Code, UnportableError
from regress.porting.registry import formals, required, translates
from regress.porting.search_path import word

if TYPE_CHECKING:
    from regress.porting.translator import Translator

_PALETTES = """manual discrete continuous brewer distiller grey gradient gradient2 gradientn hue
    identity viridis_c viridis_d""".split()  # noqa: SIM905
_SCALES = [
    f"scale_{aesthetic}_{kind}"
    for aesthetics, kinds in (
        ("x y", ["continuous", "discrete", "log10", "sqrt", "reverse", "date"]),
        ("color colour fill", _PALETTES),
        ("shape linetype size alpha", ["manual", "discrete", "continuous", "identity"]),
    )
    for aesthetic, kind in product(aesthetics.split(), kinds)
] + ["scale_size", "scale_size_area", "scale_shape", "scale_linetype", "scale_alpha"]
_THEMES = """theme_bw theme_classic theme_dark theme_gray theme_grey theme_light theme_linedraw
    theme_minimal theme_void""".split()  # noqa: SIM905
_OTHERS = """theme coord_cartesian coord_equal coord_fixed coord_flip expand_limits guides
    lims""".split()  # noqa: SIM905
# These are the values of arguments.
_PIECES = """element_blank element_line element_rect element_text guide_legend guide_colorbar
    position_dodge position_dodge2 position_fill position_identity position_jitter
    position_jitterdodge position_nudge position_stack""".split()  # noqa: SIM905
_BREWER = {
    **dict.fromkeys("Accent Dark2 Paired Pastel1 Pastel2 Set1 Set2 Set3".split(), "qual"),  # noqa: SIM905
    **dict.fromkeys("BrBG PiYG PRGn PuOr RdBu RdGy RdYlBu RdYlGn Spectral".split(), "div"),  # noqa: SIM905
}
_VIRIDIS = dict(zip("ABCDE", ("magma", "inferno", "plasma", "viridis", "cividis"), strict=True))


def _checked(name: str, given: list[ast.expr], named: dict[str, ast.expr]) -> ast.expr:
    """The call, once plotnine has accepted the names, and the values that are written out."""
    own = of_plotnine(name)
    parameters = inspect.signature(own).parameters
    is_open = name in ("lims", "expand_limits")
    for key in named:
        if key not in parameters and not is_open:
            raise UnportableError(f"plotnine's {name}() has no argument like {key!r}")
    values: Any = None
    with suppress(ValueError):
        values = (
            list(map(ast.literal_eval, given)),
            {k: ast.literal_eval(v) for k, v in named.items()},
        )
    try:
        with warnings.catch_warnings(action="ignore"):
            own(*values[0], **values[1]) if values else inspect.signature(own).bind(*given, **named)
    except Exception as error:
        raise UnportableError(f"plotnine's {name}() refuses this: {error}".rstrip(".")) from None
    return plotnine_call(name, *given, **named)


def _in_hand(t: "Translator", name: str) -> str:
    """Plotnine's name for a function that is added to the plot in hand."""
    if t.plot.cls is Shading:
        raise UnportableError(f"{name}() cannot be added to the plot of visualize()")
    return canvas_of(t).named(name.replace("colour", "color"))


@translates(*_THEMES, *_OTHERS, *_PIECES)
def _component(t: "Translator", call: Call) -> Code:
    name, canvas = _in_hand(t, call.function), canvas_of(t)
    if name == "coord_flip" and canvas.is_turned:
        raise UnportableError("coord_flip() of a sideways layer is not ported")
    if canvas.is_turned and name.startswith("coord_"):
        name = "coord_flip"
    given, named = [], {}
    for argument in (each for each in call.arguments if each.value is not None):
        assert argument.value is not None
        key = spelt(argument.name or "")
        key = key if name == "theme" else {"angle": "rotation"}.get(key, key)
        if name.startswith("position_") and key == "va":
            named["vjust"] = t.value(argument.value).tree
        elif key == "face":
            face = str(getattr(argument.value, "value", ""))
            named["weight"] = python.constant("bold" if "bold" in face else "normal")
            named |= {"style": python.constant("italic")} if "italic" in face else {}
        elif key == "seed":
            named["random_state"] = t.value(argument.value).tree
        elif name == "guides":
            tree = t.value(argument.value).tree
            named[key] = python.constant("none") if python.literal(tree) is False else tree
        elif key:
            is_pair = name == "lims"
            named[key if name == "theme" else canvas.named(key)] = look(
                t, "limits" if is_pair else key, argument.value
            )
        else:
            given.append(look(t, "", argument.value))
    return Code(_checked(name, given, named), Kind() if name in _PIECES else COMPONENT)


@translates(*_SCALES)
def _scale(t: "Translator", call: Call) -> Code:
    name = _in_hand(t, call.function)
    aesthetic = name.split("_")[1]
    found, dots = formals(call, "name", "...")
    named = {"name": _label(t, found["name"])} if found else {}
    for argument in dots:
        if argument.name is None or argument.value is None:
            raise UnportableError(f"{call.function}() needs a name for each further argument")
        key = spelt(argument.name)
        key = {"label": "labels", "limit": "limits", "value": "values"}.get(key, key)
        named[key] = look(t, key, argument.value, aesthetic if key == "values" else None)
    if "values" in named and isinstance(named["values"], ast.Constant):
        named["values"] = ast.List([named["values"]])
    if "guide" in named and python.literal(named["guide"]) in ("none", False):
        named["guide"] = python.constant(None)
    if "breaks" in named and ast.dump(named["breaks"]) == ast.dump(python.constant(None)):
        named["breaks"] = ast.List([])
    if "palette" in named and (kind := _BREWER.get(python.literal(named["palette"]))):
        named["type"] = python.constant(kind)
    if "viridis" in name:
        name = name.replace("viridis_c", "cmap").replace("viridis_d", "cmap_d")
        if option := python.literal(named.pop("option", python.constant(None))):
            named["cmap_name"] = python.constant(_VIRIDIS.get(option, option))
    return Code(_checked(name, [], named), COMPONENT)


def _label(t: "Translator", node: Node) -> ast.expr:
    is_blank = (
        getattr(node, "text", "") == "NULL" or getattr(node, "function", "") == "element_blank"
    )
    return python.constant("") if is_blank else look(t, "label", node)


@translates("labs", "xlab", "ylab", "ggtitle")
def _labels(t: "Translator", call: Call) -> Code:
    leading = {"labs": (), "ggtitle": ("label", "subtitle")}.get(call.function, ("label",))
    found, dots = formals(call, *leading, *["..."] * (not leading))
    if any(each.name is None for each in dots):
        raise UnportableError("labs() needs a name for each label")
    first = "title" if call.function == "ggtitle" else call.function[0]
    given = {first if key == "label" else key: node for key, node in found.items()}
    given |= {spelt(str(each.name)): each.value for each in dots if each.value}
    named = {canvas_of(t).named(key): _label(t, node) for key, node in given.items()}
    if t.plot.cls is Shading and set(named) <= {"title", "x", "y"}:
        return Code(python.call(helper("relabel"), **named), COMPONENT)
    name = _in_hand(t, call.function)
    if name != "labs" and len(named) == 1:
        return Code(plotnine_call(name, *named.values()), COMPONENT)
    return Code(_checked("labs", [], named), COMPONENT)


@translates("xlim", "ylim")
def _limits(t: "Translator", call: Call) -> Code:
    ends = [look(t, "limits", each.value) for each in call.arguments if each.value]
    if len(ends) == 1 and isinstance(ends[0], ast.Tuple):
        ends = ends[0].elts
    return Code(_checked(_in_hand(t, call.function), ends, {}), COMPONENT)


@translates("facet_wrap", "facet_grid")
def _facets(t: "Translator", call: Call) -> Code:
    name, is_wrap = _in_hand(t, call.function), call.function == "facet_wrap"
    found, dots = formals(call, *(("facets",) if is_wrap else ("rows", "cols")), "...")
    first = found.get("facets", found.get("rows"))
    if isinstance(first, Constant) and "~" in str(first.value):
        first = parse(str(first.value))
    match first:
        case Chain((left, right), ("~",)):
            sides: list[Node | None] = [left, right]
        case Unary("~", right):
            sides = [None, right]
        case _:
            sides = [first, found.get("cols")]
    rows, columns = ([] if side is None else _variables(t, side) for side in sides)
    named = {}
    for argument in dots:
        if argument.name is None or argument.value is None:
            raise UnportableError(f"{name}() needs a name for each further argument")
        key = "scales" if argument.name == "scale" else spelt(argument.name)
        is_word = key == "labeller" and isinstance(argument.value, Symbol)
        named[key] = (
            python.constant(word(argument.value)) if is_word else look(t, key, argument.value)
        )
    if is_wrap:
        return Code(_checked(name, [_one_or_all(rows + columns)], named), COMPONENT)
    places = {key: _one_or_all(own) for key, own in (("rows", rows), ("cols", columns)) if own}
    return Code(_checked(name, [], places | named), COMPONENT)


def _one_or_all(names: list[str]) -> ast.expr:
    # In a single string, plotnine would look for a formula.
    return python.constant(names[0] if len(names) == 1 and names[0].isidentifier() else names)


def _variables(t: "Translator", node: Node) -> list[str]:
    match node:
        case Chain(terms, symbols) if set(symbols) <= {"+", "*"}:
            return [name for each in terms for name in _variables(t, each)]
        case Call("vars" | "c", given):
            return [name for each in given if each.value for name in _variables(t, each.value)]
        case Constant(str(name)):
            node = Symbol(name)
    if node == DOT:
        return []
    data = frame({node.name: Kind()}) if isinstance(node, Symbol) else canvas_of(t).data or frame()
    text = plain_text(t, node, data)
    if text is None:
        raise UnportableError("facets are ported for columns; make one with mutate() first")
    return [text]


@translates("theme_set")
def _theme_set(t: "Translator", call: Call) -> Code:
    theme = t.value(required(call, formals(call, "new")[0], "new"))
    return Code(plotnine_call("theme_set", theme.tree), Kind(Shape.PLOT), is_visible=False)
