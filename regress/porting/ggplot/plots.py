"""Whole plots: ``ggplot``, ``qplot``, several on a page, and infer's ``visualize``."""

import ast
import math
from dataclasses import replace
from functools import reduce
from typing import TYPE_CHECKING

from regress.language.syntax import Argument, Call, Chain, Constant, Node
from regress.plots.shading import Shading
from regress.porting import arguments, python
from regress.porting.evaluation import of_library
from regress.porting.ggplot import aesthetics, layers
from regress.porting.ggplot.canvas import Canvas, plotnine_call
from regress.porting.kinds import Kind, Shape, frame
from regress.porting.python import Code, UnportableError
from regress.porting.registry import DISPLAYS, formals, required, translates
from regress.porting.search_path import word

if TYPE_CHECKING:
    from regress.porting.translator import Translator

_WHOLE = Kind(Shape.PLOT, length=1)
_QPLOT_LABELS = {"main": "ggtitle", "xlab": "xlab", "ylab": "ylab", "xlim": "xlim", "ylim": "ylim"}
# The plot of visualize() is drawn as it is made.
DISPLAYS[Shading] = lambda code: code.tree


@translates("ggplot")
def _ggplot(t: "Translator", call: Call) -> Code:
    added = [
        each for each in t.addends if isinstance(each, Call) and each.function in layers.LAYERS
    ]
    own, source, others = layers.split_arguments(call, "data", "mapping")
    mapping = aesthetics.mapping_of(own)
    if others:
        raise UnportableError(f"ggplot() is not ported with the argument {min(others)!r}")
    data = layers.data_to_plot(t, source) if source else None
    is_of_vectors = data is None and layers.names_variables(t, mapping)
    kind = data.kind if data else frame({}) if is_of_vectors else frame()
    is_turned = any(
        layers.is_sideways(t, each, mapping, frame() if _has_data(each) else kind) for each in added
    )
    canvas = Canvas(None, mapping, is_turned=is_turned)
    tree, computed = aesthetics.translated(t, mapping, kind, canvas)
    if data or (is_of_vectors and computed):
        data = aesthetics.with_columns(t, data, computed, call)
    given = [data.tree] if data else []
    named = {"mapping": tree} if mapping and not data else {}
    plot: ast.expr = plotnine_call("ggplot", *given, *[tree] * bool(mapping and data), **named)
    if is_turned:
        plot = ast.BinOp(plot, ast.Add(), plotnine_call("coord_flip"))
    held = data.kind.but(length=kind.length) if data else None
    return Code(plot, _WHOLE.but(canvas=replace(canvas, data=held, computed=computed)))


def _has_data(layer: Call) -> bool:
    return layers.split_arguments(layer, "mapping", "data")[1] is not None


@translates("fortify")
def _fortify(t: "Translator", call: Call) -> Code:
    return layers.data_to_plot(t, required(call, formals(call, "model")[0], "model"))


@translates("qplot")
def _qplot(t: "Translator", call: Call) -> Code:
    """It is written out as the ggplot that it stands for."""
    found, dots = formals(call, "x", "y", "...", "data", "facets", "geom", *_QPLOT_LABELS)

    def called(name: str, *given: Argument) -> Call:
        return Call(name, given, "ggplot2", span=call.span)

    mapped, fixed = [Argument(found[axis], axis) for axis in "xy" if axis in found], []
    for each in dots:
        if isinstance(each.value, Call) and each.value.function == "I":
            fixed.append(replace(each.value.arguments[0], name=each.name))
        elif each.name in ("bins", "binwidth", "method", "formula", "se"):
            fixed.append(each)
        else:
            mapped.append(each)
    usual = "qq" if "x" not in found else "point" if "y" in found else "histogram"
    geom = found.get("geom", Constant(usual, ""))
    geoms = [e.value for e in geom.arguments if e.value] if isinstance(geom, Call) else [geom]
    data = [Argument(found["data"], "data")] if "data" in found else []
    terms: list[Node] = [called("ggplot", *data, Argument(called("aes", *mapped), "mapping"))]
    for name in map(word, geoms):
        own = (e for e in fixed if name == "smooth" or e.name not in ("method", "formula", "se"))
        terms.append(called(f"geom_{name}", *own))
    if "facets" in found:
        name = "facet_grid" if isinstance(found["facets"], Chain) else "facet_wrap"
        terms.append(called(name, Argument(found["facets"])))
    terms += [
        called(name, Argument(found[key])) for key, name in _QPLOT_LABELS.items() if key in found
    ]
    return t.value(Chain(tuple(terms), ("+",) * (len(terms) - 1)))


@translates("grid.arrange", "plot_grid", "ggarrange")
def _arranged(t: "Translator", call: Call) -> Code:
    found, dots = formals(call, "...", "nrow", "ncol")
    if not dots or any(each.name for each in dots):
        raise UnportableError(f"{call.function}() is ported only with plots, nrow and ncol")
    plots = [t.value(each.value).tree for each in dots if each.value]
    sizes = {name: python.literal(t.value(node).tree) for name, node in found.items()}
    if not all(type(each) is int and each > 0 for each in sizes.values()):
        raise UnportableError("nrow and ncol are ported only where they are written out")
    is_tall = call.function == "grid.arrange" and len(plots) < 4
    usual = 1 if is_tall else math.ceil(math.sqrt(len(plots)))
    width = sizes.get("ncol") or (math.ceil(len(plots) / sizes["nrow"]) if sizes else usual)
    rows = [
        reduce(lambda a, b: ast.BinOp(a, ast.BitOr(), b), plots[i : i + width])
        for i in range(0, len(plots), width)
    ]
    page = reduce(lambda a, b: ast.BinOp(a, ast.Div(), b), rows)
    if call.function == "grid.arrange":
        return Code(python.call("show", page), is_visible=False)
    return Code(page, _WHOLE)


@translates("ggsave")
def _ggsave(t: "Translator", call: Call) -> Code:
    found, _ = formals(call, "filename", "plot", "width", "height", "units", "dpi")
    if "plot" not in found:
        raise UnportableError("ggsave() is ported only with its plot named")
    named = {name: t.value(node).tree for name, node in found.items()}
    plot = named.pop("plot")
    return Code(python.method(plot, "save", **named), is_visible=False)


@translates("visualize", "visualise")
def _visualize(t: "Translator", call: Call) -> Code:
    code = arguments.library_call(t, of_library(call.function), call)
    return Code(code.tree, Kind(Shape.PLOT, cls=Shading))
