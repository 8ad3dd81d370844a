"""The scatterplot matrix."""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np

from regress.errors import ArgumentError, DataError
from regress.language.values import Floats
from regress.plots.canvas import PLAIN, axes_grid, figure_of
from regress.plots.style import POINTS, Style
from regress.plots.variables import Variable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MAX_VARIABLES = 20


def plot_matrix(
    variables: list[Variable],
    rows: Any,
    labels: Any = None,
    main: str | None = None,
    ax: Any = None,
    **options: Any,
) -> Figure:
    """Each variable against every other, with the names down the diagonal."""
    count = len(variables)
    if not 2 <= count <= MAX_VARIABLES:
        raise DataError(
            f"a scatterplot matrix takes from 2 to {MAX_VARIABLES} variables, not {count}. "
            'Choose them with a formula: pairs("~ a + b + c", data).'
        )
    names = [each.label for each in variables] if labels is None else np.ravel(labels).tolist()
    if len(names) != count:
        raise ArgumentError(f"labels needs {count} names, one for each variable.")
    style = Style("pairs", options, POINTS, cex=min(1, 1.5 / count**0.5))
    columns = [each.numbers for each in variables]
    ranges = [_range(c[rows], each.label) for c, each in zip(columns, variables, strict=True)]
    side = min(2.5, max(7 / count, 0.8))
    panels = axes_grid(ax, count**2, count, (side, side))
    figure = figure_of(panels[0])
    for axes, (i, j) in zip(panels, product(range(count), repeat=2), strict=True):
        axes.set(xlim=ranges[j], ylim=ranges[i])
        _mark_edges(axes, i, j, count)
        if i != j:
            style.points(axes, columns[j], columns[i], rows)
            continue
        size = min(14, 90 * side / max(len(str(name)) for name in [*names, "x"]))
        centre = {"ha": "center", "va": "center", **PLAIN}
        axes.text(0.5, 0.5, str(names[i]), size=size, transform=axes.transAxes, **centre)
    if main is not None:
        figure.suptitle(str(main), **PLAIN)
    if ax is None:
        # Fixed margins: a layout engine takes seconds over so many panels.
        margin = 0.5 / (side * count)
        figure.set_layout_engine(None)
        top = 1 - margin * (1 if main is None else 1.6)
        figure.subplots_adjust(margin, margin, 1 - margin, top, 0.1, 0.1)
    return figure


def _range(values: Floats, label: str) -> tuple[float, float]:
    finite = values[np.isfinite(values)]
    if not finite.size:
        raise DataError(f"{label} has no finite values to plot.")
    margin = 0.06 * (np.ptp(finite) or abs(finite[0]) or 1)
    return finite.min() - margin, finite.max() + margin


def _mark_edges(axes: Axes, row: int, column: int, count: int) -> None:
    """As in R, the scales go round the outside, on alternate sides."""
    axes.tick_params(labelsize=7)
    axes.locator_params(nbins=4)
    if row == 0 and column % 2:
        axes.xaxis.tick_top()
    elif row < count - 1 or column % 2:
        axes.xaxis.set_visible(False)
    if column == count - 1 and not row % 2:
        axes.yaxis.tick_right()
    elif column > 0 or not row % 2:
        axes.yaxis.set_visible(False)
