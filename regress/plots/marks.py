"""What several plots draw: lines from edge to edge, spikes, and the names of points."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from regress.base.values import Floats
from regress.plots.canvas import PLAIN

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def draw_line(
    axes: Axes, intercept: float, slope: float, look: Mapping[str, Any], untf: bool = False
) -> None:
    """A line from edge to edge, which follows later changes of the limits."""
    from matplotlib.lines import Line2D

    line = Line2D([], [], **look)

    def stretch(axes: Axes) -> None:
        is_log_x, is_log_y = axes.get_xscale() == "log", axes.get_yscale() == "log"
        x = (np.geomspace if is_log_x else np.linspace)(*axes.get_xlim(), 101 if untf else 2)
        y = intercept + slope * (np.log10(x) if is_log_x and not untf else x)
        line.set_data(x, 10 ** np.clip(y, -300, 300) if is_log_y and not untf else y)

    stretch(axes)
    # Unlike plot and axline, add_artist leaves the limits as they are.
    axes.add_artist(line)
    axes.callbacks.connect("xlim_changed", stretch)


def draw_rule(axes: Axes, side: str, position: float, look: Mapping[str, Any]) -> None:
    """A horizontal ("h") or vertical ("v") line from edge to edge."""
    from matplotlib.lines import Line2D

    if side == "h":
        line = Line2D([0, 1], [position] * 2, transform=axes.get_yaxis_transform(), **look)
    else:
        line = Line2D([position] * 2, [0, 1], transform=axes.get_xaxis_transform(), **look)
    axes.add_artist(line)


def draw_spikes(axes: Axes, x: Floats, y: Floats, look: Mapping[str, Any]) -> None:
    """Upright lines from zero. One broken line is many times quicker than a line for each."""
    heights = np.column_stack([np.zeros(len(y)), y, np.full(len(y), np.nan)])
    axes.plot(np.repeat(x, 3), heights.ravel(), solid_capstyle="butt", **look)


def label_points(
    axes: Axes, x: Floats, y: Floats, labels: Iterable[str], cex: float = 0.75
) -> None:
    """Name points, each on the side that faces the middle of the plot."""
    middle = np.mean(axes.get_xlim())
    width, height = np.ptp(axes.get_xlim()), np.ptp(axes.get_ylim())
    placed = np.empty((0, 2))
    for across, up, label in zip(x, y, labels, strict=True):
        offset, side = (4, "left") if across <= middle else (-4, "right")
        # A label steps towards the middle for each earlier one that it would cover.
        clashes = np.all(np.abs(placed - (across, up)) < (0.12 * width, 0.03 * height), 1).sum()
        step = 10 * cex * min(clashes, 3) * np.sign(np.mean(axes.get_ylim()) - up)
        placed = np.vstack([placed, (across, up)])
        axes.annotate(
            label,
            (across, up),
            (offset, step),
            textcoords="offset points",
            ha=side,
            va="center",
            fontsize=10 * cex,
            in_layout=False,
            **PLAIN,
        )


def most_extreme(sizes: Floats, count: int) -> NDArray[np.intp]:
    """The positions of the `count` largest sizes, largest first, without any NaN."""
    order = np.argsort(-sizes, kind="stable")[:count]
    return order[~np.isnan(sizes[order])]
