"""Pictures of counts: a table's spikes or mosaic, and the spine plot of a factor."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from regress.arguments import number_array
from regress.base.values import Floats
from regress.errors import DataError
from regress.language.scope import ArgumentText
from regress.plots.breaks import histogram_breaks
from regress.plots.canvas import mark_levels, one_axes, set_ticks
from regress.plots.colours import gray_colors
from regress.plots.marks import MARKS, draw_marks
from regress.plots.shapes import draw_areas, rectangles
from regress.plots.style import FRAME, TITLES, Style
from regress.plots.variables import Variable
from regress.printing.numbers import format_general
from regress.results.arrays import NamedArray

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MAX_CELLS = 10_000


def plot_table(table: NamedArray, name: str, ax: Axes | None = None, **options: Any) -> Axes:
    """A spike for each count, at its number if the names are numbers; or else a mosaic."""
    if table.ndim > 1:
        return mosaicplot(table, **{"main": name, **options}, ax=ax)
    style = Style(options, (*FRAME, *MARKS), type="h", lwd=2)
    names, counts = [str(each) for each in table.dimnames[0] or ()], _counts(table)
    try:
        places = np.array(names, float)
    except ValueError:
        places = np.arange(1.0, len(names) + 1)
    draw_marks(axes := one_axes(ax), places, counts, slice(None), style)
    mark_levels(axes, names, "x", places)
    style.frame(axes, None, (table.titles or [""])[0], name)
    return axes


def _counts(table: NamedArray) -> Floats:
    counts = number_array("x", table.values)
    if not 0 < counts.size <= _MAX_CELLS:
        raise DataError(f"a table to plot has from 1 to {_MAX_CELLS:,} cells, not {counts.size:,}.")
    return counts


def mosaicplot(
    x: Any, main: Any = None, *, color: Any = None, ax: Axes | None = None, **options: Any
) -> Axes:
    """Draw a table as tiles whose areas are its counts (R's ``mosaicplot``).

    Parameters
    ----------
    x : table or matrix
        Its dimensions split the picture across and down by turns.
    main : str, optional
    color : bool or list, optional
        Colours for the levels of the last dimension; True gives greys.
    ax : Axes, optional
    **options
        R's ``xlab``, ``ylab``, ``sub``, ``border``, ``las`` and ``cex_axis``.

    Returns
    -------
    Axes

    Examples
    --------
    >>> mosaicplot(data("HairEyeColor"), color=True).get_xlabel()
    'Hair'
    """
    allowed = ("sub", "xlab", "ylab", "las", "cex_axis", "border", "col", *TITLES)
    style, table = Style(options, allowed, mosaicplot, lwd=0.8, cex_axis=0.8), NamedArray.of(x)
    counts = _counts(table)
    if not np.all(counts >= 0):
        raise DataError("the counts of a mosaic must be neither negative nor missing.")
    color = style.given.get("col") if color is None else color
    if color is None or isinstance(color, bool):
        color = gray_colors(counts.shape[-1]) if color else "grey"
    # Each row holds a tile's left, top, width and height.
    tiles, marks = np.array([[0.0, 0.0, 1.0, 1.0]]), []
    for depth, count in enumerate(counts.shape):
        totals = counts.sum(axis=tuple(range(depth + 1, counts.ndim))).reshape(-1, count)
        tiles = _split(tiles, totals, depth % 2, 0.1 / 2 ** (depth // 2))
        marks.append(tiles[:count, depth % 2] + tiles[:count, depth % 2 + 2] / 2)
    left, top, width, height = tiles.T
    fills = np.resize(np.asarray(color), counts.shape[-1])
    draw_areas(
        axes := one_axes(ax),
        rectangles(left, top, left + width, top + height),
        style.but(col=fills),
    )
    axes.set(xlim=(-0.01, 1.01), ylim=(1.01, -0.01), yticks=[], frame_on=False)
    for depth, (places, names) in enumerate(zip(marks[:4], table.dimnames, strict=False)):
        host: Any = axes
        if depth > 1:
            host = axes.secondary_yaxis("right") if depth == 3 else axes.secondary_xaxis("bottom")
            host.spines[:].set_visible(False)
        set_ticks(host, "xy"[depth % 2], places, names or range(1, len(places) + 1))
        host.tick_params(length=0, labelsize=8)
    axes.tick_params(labeltop=True, labelbottom=False)
    titles = [*(table.titles or ()), None, None]
    style.frame(axes, str(ArgumentText(mosaicplot, "x", x)) if main is None else main, *titles[:2])
    axes.xaxis.labelpad += 14 * (counts.ndim > 2)
    return axes


def _split(tiles: Floats, totals: Floats, way: int, gaps: float) -> Floats:
    """Each tile cut across (`way` 0) or down (1) in proportion to its row of `totals`."""
    count, sums = totals.shape[1], totals.sum(axis=1, keepdims=True)
    gap = min(gaps / 5, gaps / max(count - 1, 1))
    room = np.maximum(tiles[:, way + 2, None] - gap * (count - 1), 0)
    sizes = room * totals / np.where(sums > 0, sums, 1)
    parts = np.repeat(tiles, count, axis=0)
    parts[:, way] += (np.cumsum(sizes + gap, axis=1) - sizes - gap).ravel()
    parts[:, way + 2] = sizes.ravel()
    return parts


def draw_spines(axes: Axes, x: Variable, y: Variable, rows: Any, style: Style) -> None:
    """The shares of a factor's levels in each group or interval of `x` (R's ``spineplot``)."""
    across, up, levels = x.numbers[rows], y.numbers[rows], y.levels or ()
    is_known = np.isfinite(across) & np.isfinite(up)
    across, up = across[is_known], up[is_known].astype(int)
    edges = histogram_breaks(across, "Sturges") if x.levels is None else None
    groups = across.astype(int) if edges is None else np.searchsorted(edges, across).clip(1)
    # As in R, the first level is on top.
    counts = np.zeros((len(x.levels or ()) if edges is None else len(edges) - 1, len(levels)))
    np.add.at(counts, (groups - 1, len(levels) - up), 1)
    totals, gap = counts.sum(axis=1, keepdims=True), 0.02 * (edges is None)
    widths, shares = totals / totals.sum(), counts / np.maximum(totals, 1)
    rights, tops = np.cumsum(widths + gap, axis=0) - gap, shares.cumsum(axis=1)
    fills = np.resize(np.asarray(style.given.get("col", gray_colors(len(levels)))), len(levels))
    draw_areas(axes, rectangles(rights - widths, tops - shares, rights, tops), style.but(col=fills))
    if edges is None:
        mark_levels(axes, x.levels or (), "x", (rights - widths / 2).ravel())
    else:
        places = np.append(0, rights)
        apart = np.unique(np.floor(places / 0.12), return_index=True)[1]
        apart = apart[np.diff(places[apart], prepend=-1) > 0.06]
        set_ticks(axes, "x", places[apart], [format_general(each, 7) for each in edges[apart]])
    set_ticks(axes, "y", (np.arange(len(levels)) + 0.5) / len(levels), levels[::-1])
    axes.tick_params("y", length=0)
    axes.secondary_yaxis("right")
    style.but(xaxs="i", yaxs="i").frame(axes, None, x.label, y.label)
