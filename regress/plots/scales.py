"""Additions round and behind a plot: R's ``axis``, ``box``, ``grid`` and ``rug``."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from regress.arguments import checked_count, flag, one_number
from regress.errors import ArgumentError, choose
from regress.plots.canvas import current_axes, labels_of, one_axes, set_ticks
from regress.plots.framing import BOXES, LINE_POINTS, SIDES, font_look, tick_look
from regress.plots.marks import draw_rug, draw_rule
from regress.plots.style import LINES, TICKS, Style
from regress.plots.variables import recycled_positions

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def axis(
    side: int,
    at: Any = None,
    labels: Any = True,
    tick: bool = True,
    line: float | None = None,
    pos: float | None = None,
    *,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Draw an axis on the current plot, in place of any on that side (R's ``axis``).

    Parameters
    ----------
    side : {1, 2, 3, 4}
        The bottom, left, top or right.
    at : vector, optional
        The places of the ticks.
    labels : bool or list
    tick : bool
        Whether to draw the line and its ticks.
    line, pos : float, optional
        How many lines of text from the plot it lies, or where it crosses the other axis.
    ax : Axes, optional
    **options
        R's ``las``, ``cex_axis``, ``col_axis``, ``font``, ``tck``, ``col``, ``lty`` and ``lwd``.

    Returns
    -------
    Axes

    Examples
    --------
    >>> axes = plot([5, 7], xaxt="n")
    >>> [label.get_text() for label in axis(1, [1, 2], ["before", "after"]).get_xticklabels()]
    ['before', 'after']
    """
    style = Style(options, (*TICKS, *LINES, "font"), axis, lwd=0.8)
    side, axes = checked_count("side", side, 1, 4), current_axes(ax, "axis")
    way, name = "xy"[1 - side % 2], SIDES[side - 1]
    places = None if at is None else recycled_positions(at=at)[0]
    words = None if isinstance(labels, bool) or labels is None else labels_of(labels)
    if words is not None and (places is None or len(words) != len(places)):
        raise ArgumentError(f"there are {len(words)} labels, so at needs as many places.")
    host: Any = axes
    if side > 2:
        host = getattr(axes, f"secondary_{way}axis")(name)
    scale, limits = getattr(host, f"{way}axis"), axes.axis()
    if places is not None:
        is_known = np.isfinite(places)
        scale.set_ticks(places[is_known])
        scale.set_ticks([], minor=True)
        if words is not None:
            set_ticks(host, way, places[is_known], [words[i] for i in np.flatnonzero(is_known)])
        else:
            scale.set_major_formatter("{x:.7g}")
        # matplotlib widens the limits to hold every tick.
        axes.axis(limits)
    look = style.line()
    shown = {name: flag("tick", tick), f"label{name}": labels is not False}
    scale.set_tick_params(
        color=look["color"], **shown, **tick_look(axes, way, style.settings, style.scale)
    )
    for label in scale.get_ticklabels():
        label.set(**font_look(font=style.given.get("font_axis", style.given.get("font"))))
    if tick:
        host.spines[name].set(visible=True, **look)
    if pos is not None:
        host.spines[name].set_position(("data", one_number("pos", pos)))
    elif line is not None:
        host.spines[name].set_position(("outward", one_number("line", line) * LINE_POINTS))
    return axes


def box(*, bty: str = "o", ax: Axes | None = None, **options: Any) -> Axes:
    """Draw a box round the current plot, with R's ``col``, ``lty`` and ``lwd`` (R's ``box``).

    Examples
    --------
    >>> histogram = hist([1, 2, 2, 3])
    >>> box().spines["top"].get_visible()
    True
    """
    look, axes = Style(options, LINES, box, lwd=0.8).line(), current_axes(ax, "box")
    sides = BOXES[choose("bty", str(bty).lower(), list(BOXES))]
    for name in SIDES:
        if name[0] in sides:
            axes.spines[name].set(visible=True, **look)
    return axes


def grid(nx: float | None = None, ny: Any = ..., *, ax: Axes | None = None, **options: Any) -> Axes:
    """Rule the current plot (R's ``grid``).

    Parameters
    ----------
    nx, ny : int, optional
        The numbers of cells across and up; `ny` is by default `nx`. With None the lines are at
        the ticks, and with NaN there are none.
    ax : Axes, optional
    **options
        R's ``col``, ``lty`` and ``lwd``.

    Returns
    -------
    Axes

    Examples
    --------
    >>> axes = plot([1, 2])
    >>> len(grid(4).lines)
    6
    """
    look = Style(options, LINES, grid, col="lightgray", lty="dotted").line()
    axes = current_axes(ax, "grid")
    for rule, scale, count in (("v", axes.xaxis, nx), ("h", axes.yaxis, nx if ny is ... else ny)):
        if count is None:
            scale.grid(True, **look)
        elif count == count:
            spaced = np.geomspace if scale.get_scale() == "log" else np.linspace
            ends = scale.get_view_interval()
            for place in spaced(ends[0], ends[1], checked_count("nx", count, 0, 1000) + 1)[1:-1]:
                draw_rule(axes, rule, place, {**look, "zorder": 0.5})
    axes.set_axisbelow(True)
    return axes


def rug(
    x: Any, ticksize: float = 0.03, side: int = 1, *, ax: Axes | None = None, **options: Any
) -> Axes:
    """Mark each value along a `side` of the current plot, 1 to 4 from the bottom (R's ``rug``).

    `ticksize` is a share of the plot, and the options are R's ``col`` and ``lwd``.

    Examples
    --------
    >>> axes = plot([1, 2, 4], [3, 1, 2])
    >>> axes = rug([1, 2, 4], col="red")
    """
    look = Style(options, LINES, rug, lwd=0.5).line()
    size, side = one_number("ticksize", ticksize), checked_count("side", side, 1, 4)
    draw_rug(axes := current_axes(ax, "rug"), recycled_positions(x=x)[0], side, look, size)
    return axes


def plot_new(*, ax: Axes | None = None) -> Axes:
    """Take the next panel and leave it blank, with both scales from 0 to 1 (R's ``plot.new``).

    Examples
    --------
    >>> axes = plot_new()
    """
    axes = one_axes(ax)
    axes.update_datalim([(0, 0), (1, 1)])
    Style({}, (), axes=False, xlim=(0, 1), ylim=(0, 1)).frame(axes)
    return axes
