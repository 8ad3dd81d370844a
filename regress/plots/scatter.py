"""One variable against another: points, lines, boxes or bars, as their kinds call for."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from regress.base.values import Floats
from regress.errors import DataError, warn
from regress.plots.boxes import draw_bars, draw_boxes
from regress.plots.canvas import (
    axes_grid,
    check_panel_count,
    drawn,
)
from regress.plots.marks import draw_spikes
from regress.plots.style import FRAME, LINES, POINTS, Style
from regress.plots.variables import Variable, index_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MARKS = (*POINTS, *LINES, "type")
_MAX_LEVELS = 500


def plot_against(
    y: Variable, xs: list[Variable], rows: Any, ax: Any, options: Mapping[str, Any]
) -> Axes | Figure:
    """A panel for `y` against each of `xs`; with none, against its index."""
    kinds = {"type" if x.levels is None else "varwidth" for x in xs or [index_of(y)]}
    marks = ("col",) if y.levels is not None else (*POINTS, *LINES, "log", *sorted(kinds))
    style = Style(options, (*FRAME, *marks))
    check_panel_count(len(xs), "Name fewer variables.")
    if y.levels is not None and xs:
        raise DataError(
            f"{y.label} is a factor, and the vertical axis needs numbers. For boxes put it on "
            f'the horizontal axis: plot("{xs[0].label} ~ {y.label}", data).'
        )
    for variable in (y, *xs):
        variable.check_finite(rows)
        if len(variable.levels or ()) > _MAX_LEVELS:
            raise DataError(f"{variable.label} has more than {_MAX_LEVELS} levels to draw.")
    panels = axes_grid(ax, len(xs) or 1)
    for axes, x in zip(panels, xs or [index_of(y)], strict=True):
        if y.levels is not None:
            draw_bars(axes, y, rows, style)
            continue
        across, up = _loggable(x, "x", rows, style), _loggable(y, "y", rows, style)
        if x.levels is None:
            draw_marks(axes, across, up, rows, style)
        else:
            draw_boxes(axes, across[rows], up[rows], x.levels, style)
        style.frame(axes, xlab=x.label, ylab=y.label)
        x.mark_dates(axes, "x")
        y.mark_dates(axes, "y")
    return drawn(panels)


def draw_marks(axes: Axes, x: Floats, y: Floats, rows: Any, style: Style) -> None:
    """Draw points, lines, both, spikes, steps or nothing, as ``type`` says."""
    kind = style.given.get("type", "p")
    if kind in "pbo":
        style.points(axes, x, y, rows)
    x, y = x[rows], y[rows]
    if kind in "lbos":
        axes.plot(x, y, drawstyle="steps-post" if kind == "s" else "default", **style.line())
    elif kind == "h":
        draw_spikes(axes, x, y, style.line())
    elif kind == "n":
        axes.update_datalim(np.column_stack([x, y]))
        axes.autoscale_view()


def _loggable(variable: Variable, side: str, rows: Any, style: Style) -> Floats:
    numbers = variable.numbers
    if side not in str(style.given.get("log", "")):
        return numbers
    if not np.any(numbers[rows] > 0):
        raise DataError(f"{variable.label} has no positive values for a logarithmic axis.")
    if count := int(np.count_nonzero(numbers[rows] <= 0)):
        warn(f"{count} {side} value{'s' * (count != 1)} <= 0 omitted from logarithmic plot.")
    return np.where(numbers > 0, numbers, np.nan)
