"""``geom_*``, ``stat_*`` and ``annotate``."""

import ast
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from regress.language.syntax import Call, Constant, Node, Symbol, walk
from regress.plots.ggplots import MAX_LOESS
from regress.porting import calls, python, quoting, search_path
from regress.porting.ggplot import aesthetics
from regress.porting.ggplot.canvas import (
    COMPONENT,
    Canvas,
    canvas_of,
    helper,
    of_plotnine,
    plotnine_call,
)
from regress.porting.ggplot.looks import look, spelt
from regress.porting.kinds import Kind, Shape, frame
from regress.porting.python import Code, UnportableError
from regress.porting.registry import formals, required, translates
from regress.porting.signatures import python_name
from regress.porting.tidyverse.masking import function_of_one

if TYPE_CHECKING:
    from regress.porting.translator import Translator

_GEOMS = """abline area bar bin2d bin_2d blank boxplot col count crossbar density density2d
    density_2d dotplot errorbar errorbarh freqpoly function histogram hline jitter label line
    linerange path point pointrange polygon qq qq_line quantile raster rect ribbon rug segment
    smooth step text tile violin vline""".split()  # noqa: SIM905
_STATS = "bin count density ecdf ellipse function qq qq_line smooth summary".split()  # noqa: SIM905
LAYERS = (*(f"geom_{each}" for each in _GEOMS), *(f"stat_{each}" for each in _STATS))
_SPELT = {"geom_function": "stat_function", "geom_density2d": "geom_density_2d"}
_OF_EVERY_LAYER = ("inherit_aes", "show_legend")
_ONE_VARIABLE = ("geom_bar", "geom_histogram", "geom_density", "geom_freqpoly")
_BY_CATEGORY = ("geom_boxplot", "geom_violin", "geom_col", "geom_bar")
_RANGES = ("geom_pointrange", "geom_linerange", "geom_errorbar", "geom_crossbar")
# ggplot2 measures the text of a layer in millimetres.
_POINTS_A_MILLIMETRE = 72.27 / 25.4


def split_arguments(call: Call, *order: str) -> tuple[Node | None, Node | None, dict[str, Node]]:
    """The mapping, the data, and the others by R's names. The first two may come in any order."""
    found, dots = formals(call, *order, "...")
    if any(each.name is None and each.value for each in dots):
        raise UnportableError(f"{call.function}() needs a name for each further argument")
    mapping, data = found.get("mapping"), found.get("data")
    if aesthetics.is_aes(data) or (mapping and not data and not aesthetics.is_aes(mapping)):
        mapping, data = data, mapping
    mapping, data = (None if getattr(e, "text", "") == "NULL" else e for e in (mapping, data))
    return mapping, data, {str(each.name): each.value for each in dots if each.value}


def is_sideways(t: "Translator", call: Call, inherited: Mapping[str, Node], data: Kind) -> bool:
    """Whether ggplot2 would draw the layer along the y axis."""
    own, _, options = split_arguments(call, "mapping", "data")
    mapping, name = {**inherited, **aesthetics.mapping_of(own)}, call.function
    if name in _RANGES:
        return "xmin" in mapping and "ymin" not in mapping
    if name in _ONE_VARIABLE and "stat" not in options:
        return "y" in mapping and "x" not in mapping
    if name not in _BY_CATEGORY or "x" not in mapping:
        return False
    x, y = (aesthetics.is_discrete(t, mapping.get(axis), data) for axis in "xy")
    return "y" not in mapping or (y is True and not x)


def data_to_plot(t: "Translator", node: Node) -> Code:
    """A frame, which for a model is that of ``fortify``."""
    with t.setting(is_literal=False, unused=None):
        code = t.value(node)
    if code.kind.shape is Shape.FUNCTION:
        return Code(code.tree, Kind(Shape.FUNCTION))
    if code.kind.shape is Shape.RESULT:
        rows = python.call("augment", code.tree)
        return Code(python.method(rows, "rename", columns={".std.resid": ".stdresid"}), frame())
    return code if code.kind.shape is Shape.FRAME else Code(code.tree, frame(groups=("", "")))


def names_variables(t: "Translator", mapping: Mapping[str, Node]) -> bool:
    """Whether a mapping with no data can be about the script's own vectors."""
    names = [
        each.name for node in mapping.values() for each in walk(node) if isinstance(each, Symbol)
    ]
    return bool(mapping) and all(
        t.kind_of(name) or search_path.find(t, name, False) or search_path.is_data_set(t, name)
        for name in names
    )


@translates(*LAYERS)
def _layer(t: "Translator", call: Call) -> Code:
    canvas = canvas_of(t)
    name = canvas.named(_SPELT.get(call.function, call.function))
    of_plotnine(name)
    own, source, options = split_arguments(call, "mapping", "data")
    mapping, data = aesthetics.mapping_of(own), data_to_plot(t, source) if source else None
    kind = data.kind if data else canvas.data or frame({})
    if canvas.is_known and not canvas.is_turned and is_sideways(t, call, canvas.mapping, kind):
        raise UnportableError("a sideways layer is ported only in the statement that has ggplot()")
    if name == "geom_boxplot" and len({"x", "y"} & {*canvas.mapping, *mapping}) == 1:
        mapping["x" if "y" in {*canvas.mapping, *mapping} else "y"] = Constant("", '""')
    tree, computed = aesthetics.translated(t, mapping, kind, canvas)
    named = {}
    if data is not None:
        if not name.endswith("line") or name in ("geom_line", "geom_qq_line"):
            is_inherited = getattr(options.get("inherit.aes"), "text", "TRUE") == "TRUE"
            kept = [n for key, n in canvas.mapping.items() if is_inherited and key not in mapping]
            computed |= {text: node for text, node in canvas.computed.items() if node in kept}
        named["data"] = aesthetics.with_columns(t, data, computed, call).tree
    elif computed and canvas.data is None:
        named["data"] = aesthetics.with_columns(t, None, computed, call).tree
    elif computed:
        rows = python.variable("plotted\0")
        body = aesthetics.with_columns(t, Code(rows, kind), computed, call).tree
        named["data"] = ast.Lambda(python.parameters([rows.id[1:]]), body)
    named |= _options(t, name, options, canvas, kind)
    return Code(plotnine_call(name, *[tree] * bool(mapping), **named), COMPONENT)


def _options(
    t: "Translator", name: str, options: dict[str, Node], canvas: Canvas, data: Kind
) -> dict[str, ast.expr]:
    named: dict[str, ast.expr] = {}
    allowed = _parameters(name, options)
    if "method" in allowed and "span" in allowed:
        named |= _smoothing(t, options, data)
    for key, node in options.items():
        own = "fun" if key == "fun" and "fun" in allowed else canvas.named(spelt(key))
        if own not in allowed:
            raise UnportableError(f"plotnine's {name}() has no argument like {key!r}")
        named[own] = _option(t, own, node)
    if name in ("geom_text", "geom_label") and "size" in named:
        size = python.literal(named["size"])
        scaled = ast.BinOp(
            named["size"], ast.Mult(), python.constant(round(_POINTS_A_MILLIMETRE, 2))
        )
        named["size"] = python.constant(round(size * _POINTS_A_MILLIMETRE, 1)) if size else scaled
    if getattr(options.get("shape", options.get("pch")), "value", None) in (0, 1, 2, 5, 6):
        named.setdefault("fill", python.constant("none"))
    # ggplot2 has 30 bins, and plotnine a rule of its own.
    if "bins" in allowed and "pad" in allowed and not {"bins", "binwidth", "breaks"} & set(named):
        named["bins"] = python.constant(30)
    return named


def _parameters(name: str, options: Mapping[str, Node]) -> set[str]:
    """The arguments of a layer: those of its geom and of its stat."""
    own = of_plotnine(name)
    other = "stat" if name.startswith("geom") else "geom"
    partner = search_path.word(options[other]) if other in options else own.DEFAULT_PARAMS[other]
    both: tuple[Any, ...] = own, of_plotnine(f"{other}_{partner}")
    return {
        *_OF_EVERY_LAYER,
        *(n for each in both for n in (*each.DEFAULT_PARAMS, *each.aesthetics())),
    }


def _option(t: "Translator", name: str, node: Node) -> ast.expr:
    if name == "fun_data":
        return python.constant(search_path.word(node))
    if name.startswith("fun") and name != "fun_args":
        if isinstance(node, Constant):
            node = Symbol(search_path.word(node))
        return function_of_one(t, node).tree
    if name in ("args", "fun_args", "dparams"):
        return python.constant(_listed(t, node))
    return look(t, name, node)


def _listed(t: "Translator", node: Node) -> dict[str, ast.expr]:
    """``list(a = 1)`` as keyword arguments."""
    if not isinstance(node, Call) or not all(each.name for each in node.arguments):
        raise UnportableError("further arguments are ported only as list(name = value)")
    return {
        python_name(str(each.name)): (
            calls.function_value(t, each.value)
            if each.name == "family" and isinstance(each.value, Symbol)
            else t.value(each.value)
        ).tree
        for each in node.arguments
        if each.value
    }


def _smoothing(t: "Translator", options: dict[str, Node], data: Kind) -> dict[str, ast.expr]:
    """Take the arguments that say what is fitted. plotnine's own fits serve where they are R's."""
    method, formula, further = (options.pop(n, None) for n in ("method", "formula", "method.args"))
    name = "auto" if method is None else search_path.word(method)
    text = "y ~ x" if formula is None else getattr(formula, "value", None) or t.text_of(formula)
    is_plain = text.replace(" ", "") == "y~x" and further is None
    if is_plain and name in ("lm", "loess"):
        return {"method": python.constant(name)}
    if is_plain and name == "auto":
        is_small = data.length is not None and data.length < MAX_LOESS
        return {} if is_small else {"method": python.call(helper("smoother"))}
    if name not in ("lm", "glm"):
        raise UnportableError(f"a smooth by {name} is not ported in this form")
    given = [python.imported(name)]
    if formula is not None:
        points = frame(dict.fromkeys("xy", Kind()))
        is_written = quoting.is_formula(formula)
        if is_written and any(isinstance(e, Symbol) and e.name not in "xy" for e in walk(formula)):
            raise UnportableError("the formula of a smooth is ported only if it names just x and y")
        given.append(quoting.r_text(t, formula, points) if is_written else t.value(formula).tree)  # type: ignore[arg-type]
    return {
        "method": python.call(
            helper("smoother"), *given, **(_listed(t, further) if further else {})
        )
    }


@translates("annotate")
def _annotate(t: "Translator", call: Call) -> Code:
    found, dots = formals(call, "geom", "x", "y", "...")
    geom = search_path.word(required(call, found, "geom"))
    if any(each.name is None for each in dots):
        raise UnportableError("annotate() needs a name for each further argument")
    options = {n: found[n] for n in "xy" if n in found} | {
        str(e.name): e.value for e in dots if e.value
    }
    canvas = canvas_of(t)
    name = canvas.named(f"geom_{geom}")
    named = _options(t, name, options, canvas, frame())
    return Code(plotnine_call("annotate", name.removeprefix("geom_"), **named), COMPONENT)
