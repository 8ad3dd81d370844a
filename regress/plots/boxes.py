"""Tukey's box plots: R's ``boxplot`` and ``boxplot.stats``."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from regress.arguments import checked_amount, finite_numbers, flag
from regress.base.values import Floats
from regress.errors import ArgumentError, DataError, warn
from regress.plots.canvas import FILL, INK, current_axes, mark_levels, one_axes
from regress.plots.drawn import Drawn
from regress.plots.samples import Samples, samples_of
from regress.plots.style import FRAME, LINES, POINTS, Style
from regress.results.display import NamedList
from regress.results.labelled import NamedVector

if TYPE_CHECKING:
    from matplotlib.axes import Axes

BOXES = (*FRAME, *POINTS, *LINES, "log", "border", "outcol", "outpch", "outcex")


def boxplot(
    x: Any,
    *more: Any,
    range: float = 1.5,
    varwidth: bool = False,
    notch: bool = False,
    outline: bool = True,
    names: Any = None,
    plot: bool = True,
    boxwex: float = 0.8,
    horizontal: bool = False,
    add: bool = False,
    at: Any = None,
    ax: Axes | None = None,
    **options: Any,
) -> Drawn:
    """Draw a box for each sample, and return its numbers (R's ``boxplot``).

    Parameters
    ----------
    x, *more
        A formula such as ``"y ~ a * b"`` and its data; vectors; or a frame, matrix or dict.
    range : float
        How many box lengths a whisker may reach. With 0 it reaches the extreme.
    varwidth, notch, outline : bool
        Whether widths follow the root of the count, medians get notches, and outliers are drawn.
    names : list, optional
    plot : bool
    boxwex : float
        The width of a box.
    horizontal, add : bool
    at : list, optional
        The places of the boxes; by default 1, 2, ...
    ax : Axes, optional
    **options
        R's ``col``, ``border``, ``log``, ``outcol``, ``outpch``, ``outcex``, ``main`` and so on.
        With a formula also ``data``, ``subset`` and ``env``.

    Returns
    -------
    Drawn
        R's ``stats``, ``n``, ``conf``, ``out``, ``group`` and ``names``, with the ``axes`` and
        ``figure`` as attributes.

    Examples
    --------
    >>> show(boxplot("len ~ supp", data("ToothGrowth"))["stats"][2])
    [1] 22.7 16.5
    """
    samples = samples_of(x, more, options)
    style = Style(options, BOXES, boxplot)
    shape = {"varwidth": varwidth, "notch": notch, "outline": outline, "horizontal": horizontal}
    return plot_samples(samples, style, ax, range, names, plot, boxwex, add, at, **shape)


def plot_samples(
    samples: Samples,
    style: Style,
    ax: Axes | None,
    range: float = 1.5,
    names: Any = None,
    plot: bool = True,
    boxwex: float = 0.8,
    add: bool = False,
    at: Any = None,
    varwidth: bool = False,
    notch: bool = False,
    outline: bool = True,
    horizontal: bool = False,
) -> Drawn:
    """The work of `boxplot`, once the samples are found."""
    count = len(samples.values)
    labels = samples.renamed("names", names)
    result = Drawn({**_summary(samples, range), "names": np.array([str(each) for each in labels])})
    places = np.arange(1.0, count + 1) if at is None else finite_numbers("at", at)
    if len(places) != count:
        raise ArgumentError(f"at has {len(places)} places for {count} boxes.")
    if not flag("plot", plot):
        return result
    if not result["n"].any():
        raise DataError("there are no values to draw boxes of.")
    widths = np.full(count, checked_amount("boxwex", boxwex, zero_ok=False) / (1 + (count == 1)))
    if flag("varwidth", varwidth):
        widths *= np.sqrt(result["n"] / result["n"].max())
    axes = current_axes(ax, "boxplot") if flag("add", add) else one_axes(ax)
    _draw_boxes(axes, result, places, widths, style, flag("notch", notch), horizontal)
    if flag("outline", outline):
        _draw_outliers(axes, result, places, style, horizontal)
    if not add:
        side = "y" if flag("horizontal", horizontal) else "x"
        is_unnamed = count == 1 and names is None and samples.by is None
        axes.set(**{f"{side}lim": (places.min() - 0.5, places.max() + 0.5)})
        mark_levels(axes, [] if is_unnamed else labels, side, [] if is_unnamed else places)
        _frame(axes, style, samples, horizontal)
    return result.on(axes)


def _frame(axes: Axes, style: Style, samples: Samples, is_horizontal: bool) -> None:
    """As in R, ``ylim`` belongs to the values, whichever way the boxes lie."""
    if not is_horizontal:
        style.frame(axes, None, samples.by, samples.of)
        return
    swapped = {"xlim": "ylim", "ylim": "xlim"}
    given = {swapped.get(name, name): value for name, value in style.given.items()}
    Style({}, (), **given).frame(axes, None, samples.of, samples.by)


def boxplot_stats(x: Any, coef: float = 1.5) -> NamedList:
    """The ``stats``, ``n``, ``conf`` and ``out`` of one box (R's ``boxplot.stats``).

    Examples
    --------
    >>> show(boxplot_stats([1, 2, 3, 4, 5, 40])["out"])
    [1] 40
    """
    found = _summary(samples_of([x], (), {}), coef)
    one = {"stats": found["stats"][:, 0], "n": int(found["n"][0]), "conf": found["conf"][:, 0]}
    return NamedList({**one, "out": found["out"]})


def _summary(samples: Samples, reach: float) -> dict[str, Any]:
    reach = checked_amount("range", reach) or np.inf
    boxes = [_box(values, reach) for values in samples.values]
    stats = np.column_stack([five for five, _ in boxes])
    counts = np.array([np.count_nonzero(~np.isnan(values)) for values in samples.values])
    # McGill, Tukey and Larsen's (1978) notch.
    notch = 1.58 * (stats[3] - stats[1]) / np.sqrt(np.maximum(counts, 1))
    outliers = [is_out for _, is_out in boxes]
    out: Any = np.concatenate([v[o] for v, o in zip(samples.values, outliers, strict=True)])
    if len(out) and samples.elements and all(each is not None for each in samples.elements):
        named = zip(samples.elements, outliers, strict=True)
        out = NamedVector(
            out, [name for index, o in named if index is not None for name in index[o]]
        )
    groups = np.repeat(np.arange(1.0, len(boxes) + 1), [each.sum() for each in outliers])
    conf = stats[2] + np.outer([-1, 1], notch)
    return {"stats": stats, "n": counts, "conf": conf, "out": out, "group": groups}


def _box(values: Floats, reach: float) -> tuple[Floats, Any]:
    """Tukey's five numbers, whose hinges are the medians of the halves, and which lie outside."""
    known = np.sort(values[~np.isnan(values)])
    if not len(known):
        return np.full(5, np.nan), np.zeros(len(values), bool)
    half = (len(known) + 1) // 2
    lower, upper = np.median(known[:half]), np.median(known[-half:])
    with np.errstate(invalid="ignore"):
        fence = reach * (upper - lower)
        is_out = (values < lower - fence) | (values > upper + fence)
    inside = values[~is_out]
    return np.array([np.nanmin(inside), lower, np.median(known), upper, np.nanmax(inside)]), is_out


def _draw_boxes(
    axes: Axes,
    result: Drawn,
    places: Floats,
    widths: Floats,
    style: Style,
    is_notched: bool,
    is_horizontal: bool,
) -> None:
    stats, notches = result["stats"], result["conf"]
    if is_notched and np.any((notches[0] < stats[1]) | (notches[1] > stats[3])):
        warn("some notches went outside the hinges; consider notch=False.")
    fills = style.but(col=style.given.get("col", FILL))
    edges = style.but(col=style.given.get("border", INK))
    turn = slice(None, None, -1 if is_horizontal else 1)
    for j in np.flatnonzero(result["n"]).tolist():
        (low, lower, middle, upper, high), at, half = stats[:, j], places[j], widths[j] / 2
        waist, look = half / 2 if is_notched else half, edges.line(j)
        side = np.array([half, half, waist, half, half])
        heights = np.array([lower, notches[0, j], middle, notches[1, j], upper])
        if not is_notched:
            side, heights = side[[0, -1]], heights[[0, -1]]
        outline = np.r_[at + side, at - side[::-1]], np.r_[heights, heights[::-1]]
        edge = {"linewidth": look["linewidth"], "linestyle": look["linestyle"]}
        axes.fill(*outline[turn], fc=fills.line(j)["color"], ec=look["color"], **edge)
        thick = {**look, "linewidth": 3 * look["linewidth"], "solid_capstyle": "butt"}
        axes.plot(*([at - waist, at + waist], [middle] * 2)[turn], **thick)
        whisker = look if "lty" in style.given else {**look, "linestyle": "--"}
        for end, hinge in ((low, lower), (high, upper)):
            axes.plot(*([at, at], [end, hinge])[turn], **whisker)
            axes.plot(*([at - half / 2, at + half / 2], [end] * 2)[turn], **look)


def _draw_outliers(
    axes: Axes, result: Drawn, places: Floats, style: Style, is_horizontal: bool
) -> None:
    get, groups = style.given.get, result["group"].astype(int) - 1
    if not len(groups):
        return
    looks = {"col": get("outcol", get("border", INK))}
    looks |= {
        name: get(f"out{name}", get(name))
        for name in ("pch", "cex")
        if {name, f"out{name}"} & set(style.given)
    }
    # Each parameter has a value for each box.
    each = {
        k: v if np.ndim(v) == 0 else np.resize(v, len(places))[groups] for k, v in looks.items()
    }
    x, y = places[groups], np.asarray(result["out"])
    style.but(**each).points(axes, *((y, x) if is_horizontal else (x, y)))
