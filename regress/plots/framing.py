"""What surrounds a plot: its scales, limits, ticks, box, labels and margins."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from regress.arguments import finite_numbers
from regress.errors import ArgumentError
from regress.plots.canvas import PLAIN, lettering, set_labels
from regress.plots.colours import one_colour

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# R numbers the sides from the bottom, clockwise.
SIDES = ("bottom", "left", "top", "right")
# The sides that each ``bty`` draws, as its letter suggests.
BOXES = {"o": "bltr", "l": "bl", "7": "tr", "c": "blt", "[": "blt", "]": "btr", "u": "blr", "n": ""}
LINE_POINTS = 14.4


def limits(name: str, given: Any) -> tuple[float, float]:
    """The two ends of an axis."""
    ends = finite_numbers(name, given)
    if len(ends) != 2 or ends[0] == ends[1]:
        raise ArgumentError(f"{name} must be two different numbers, not {given!r}.")
    return ends[0], ends[1]


def font_look(cex: float | None = None, col: Any = None, font: Any = None) -> dict[str, Any]:
    """Matplotlib's arguments for text of R's size, colour and face, where those are given."""
    from matplotlib import rcParams

    look: dict[str, Any] = {}
    if cex is not None:
        look["fontsize"] = rcParams["font.size"] * float(cex)
    if col is not None:
        look["color"] = one_colour(col, "col")
    if font is not None:
        look["fontweight"] = "bold" if font in (2, 4) else "normal"
        look["fontstyle"] = "italic" if font in (3, 4) else "normal"
    return look


def part_look(part: str, given: Mapping[str, Any], scale: float) -> dict[str, Any]:
    """The look of the "main", "lab" or "axis" text; `scale` is ``par(cex=)``."""
    cex = given.get(f"cex_{part}", None if scale == 1 else 1.2 if part == "main" else 1)
    return font_look(cex and cex * scale, given.get(f"col_{part}"), given.get(f"font_{part}"))


def frame_plot(axes: Axes, given: Mapping[str, Any], scale: float) -> None:
    """Finish a plot as the graphical parameters say."""
    for side in "xy":
        _scale(axes, side, given)
    if "asp" in given:
        axes.set_aspect(given["asp"], "box" if {"xlim", "ylim"} & set(given) else "datalim")
    if given.get("pty") == "s":
        axes.set_box_aspect(1)
    _ticks(axes, given, scale)
    _box(axes, given)
    if given.get("ann", True):
        annotate(axes, given, scale)
    if "mar" in given:
        # Two blanks, which the layout makes room for.
        bottom, left, top, right = given["mar"] * LINE_POINTS * scale
        for corner, offset in (((0, 0), (-left, -bottom)), ((1, 1), (right, top))):
            axes.annotate(" ", corner, offset, "axes fraction", "offset points", size=1, **PLAIN)


def annotate(axes: Axes, given: Mapping[str, Any], scale: float) -> None:
    """Set ``main``, ``sub``, ``xlab`` and ``ylab``."""
    set_labels(axes, given.get("main"), None, None, **part_look("main", given, scale))
    look = part_look("lab", given, scale)
    if "mgp" in given:
        look["labelpad"] = max(given["mgp"][0] - given["mgp"][1] - 1, 0) * 4 * scale
    set_labels(axes, None, given.get("xlab"), given.get("ylab"), **look)
    if given.get("sub") is not None:
        words, kind = lettering(given["sub"])
        place: dict[str, Any] = {"xycoords": axes.xaxis.label, "textcoords": "offset points"}
        axes.annotate(
            words,
            (0.5, 0),
            (0, -4),
            ha="center",
            va="top",
            **place,
            **kind,
            **part_look("sub", given, scale),
        )


def _scale(axes: Axes, side: str, given: Mapping[str, Any]) -> None:
    is_log, is_tight = side in given.get("log", ""), given.get(f"{side}axs") == "i"
    if is_log:
        axes.set(**{f"{side}scale": "log"})
    if is_tight:
        axes.set(**{f"{side}margin": 0})
    if (name := f"{side}lim") in given:
        ends = np.array(limits(name, given[name]))
        if is_log and ends.min() <= 0:
            raise ArgumentError(f"{name} must be positive on a logarithmic axis.")
        # As in R, a point at a limit is drawn whole.
        ends = np.log(ends) if is_log else ends
        ends = ends + np.diff(ends) * [-0.04, 0.04] * (not is_tight)
        axes.set(**{name: np.exp(ends) if is_log else ends})
    if is_log:
        _mark_logarithms(axes, side)


def _mark_logarithms(axes: Axes, side: str) -> None:
    """With ordinary numbers, as in R."""
    from matplotlib.ticker import LogLocator, NullFormatter

    axis = axes.xaxis if side == "x" else axes.yaxis
    decades = np.ptp(np.log10(axis.get_view_interval()))
    steps = (1,) if decades > 3 else (1, 2, 5) if decades > 1 else range(1, 10)
    if decades > 0.5:
        axis.set_major_locator(LogLocator(subs=steps))
        axis.set_minor_formatter(NullFormatter())
    else:
        axis.set_minor_formatter("{x:g}")
    axis.set_major_formatter("{x:g}")


def tick_look(axes: Axes, side: str, given: Mapping[str, Any], scale: float) -> dict[str, Any]:
    """The arguments of ``tick_params`` for the "x" or "y" axis."""
    font = part_look("axis", given, scale)
    names = {"fontsize": "labelsize", "color": "labelcolor"}
    look = {name: font[key] for key, name in names.items() if key in font}
    if "las" in given:
        look["labelrotation"] = 90 * (given["las"] in ((2, 3) if side == "x" else (0, 3)))
    if "mgp" in given:
        look["pad"] = 3.5 * given["mgp"][1] * scale
    if "tck" in given or "tcl" in given:
        shorter_side = min(axes.bbox.size) * 72 / axes.figure.dpi
        length = given["tck"] * shorter_side if "tck" in given else given["tcl"] * 7 * scale
        look.update(length=abs(length), direction="in" if length > 0 else "out")
    return look


def _ticks(axes: Axes, given: Mapping[str, Any], scale: float) -> None:
    for side, axis in (("x", axes.xaxis), ("y", axes.yaxis)):
        if not given.get("axes", True) or given.get(f"{side}axt") == "n":
            axis.set_tick_params("both", tick1On=False, label1On=False)
        elif look := tick_look(axes, side, given, scale):
            axis.set_tick_params(**look)
        if "font_axis" in given:
            for label in axis.get_ticklabels():
                label.set(**font_look(font=given["font_axis"]))


def _box(axes: Axes, given: Mapping[str, Any]) -> None:
    has_axes = given.get("axes", True)
    shown = BOXES[given.get("bty", "o").lower()] if given.get("frame_plot", has_axes) else ""
    for side, name in zip("xy", "bl", strict=True):
        shown += name * (has_axes and given.get(f"{side}axt") != "n")
    for name in SIDES:
        if name[0] not in shown:
            axes.spines[name].set_visible(False)
