"""The plot of Tukey's intervals for the differences between levels."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from regress.plots.canvas import (
    FILL,
    INK,
    axes_grid,
    drawn,
    one_axes,
    set_ticks,
)
from regress.plots.style import FRAME, LINES, Style
from regress.printing.numbers import format_number

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from regress.models.linear.tukey_hsd import TukeyComparisons


def plot_differences(x: TukeyComparisons, *, ax: Any = None, **graphics: Any) -> Axes | Figure:
    """Draw Tukey's intervals, in a panel for each term (R's ``plot`` of a ``TukeyHSD``).

    Parameters
    ----------
    x : result of `TukeyHSD`
    ax : Axes or array of Axes, optional
    **graphics
        R's ``col``, ``lty`` and ``lwd`` for the intervals; ``xlim``, ``main``, ``xlab``, ``ylab``
        and ``las``.

    Returns
    -------
    Axes or Figure
        A Figure if there are several terms.

    Examples
    --------
    >>> TukeyHSD(aov("weight ~ group", data("PlantGrowth"))).plot().get_xlabel()
    'Differences in mean levels of group'
    """
    style = Style(graphics, (*LINES, *FRAME), plot_differences)
    line = style.line()
    # Tall enough for a label on every row, up to a size that can still be drawn.
    height = float(np.clip(1.2 + 0.2 * max(map(len, x.tables.values())), 3.6, 30))
    if ax is None and len(x.tables) == 1:
        ax = one_axes(None, (6.4, height))
    panels = axes_grid(ax, len(x.tables), panel=(4.8, height))
    for axes, (term, table) in zip(panels, x.tables.items(), strict=True):
        rows = np.arange(len(table), 0, -1)
        axes.hlines(rows, table["lwr"], table["upr"], **line)
        marks = table[["lwr", "diff", "upr"]].to_numpy().ravel()
        axes.plot(marks, rows.repeat(3), "|", color=line["color"], markersize=7)
        axes.axvline(0, color=INK, linestyle="--", linewidth=0.6)
        set_ticks(axes, "y", rows, table.index)
        axes.set_ylim(0.5, len(rows) + 0.5)
        axes.grid(axis="y", color=FILL, linewidth=0.5)
        axes.set_axisbelow(True)
        title = f"{format_number(100 * x.conf_level, 2)}% family-wise confidence level"
        style.frame(axes, title, f"Differences in mean levels of {term}")
    return drawn(panels)
