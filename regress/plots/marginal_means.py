"""The plot of marginal means or contrasts with their confidence intervals."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.errors import ArgumentError
from regress.marginal.report import groups_of
from regress.marginal.table import MarginalTable
from regress.plots.canvas import (
    BLUE,
    axes_grid,
    check_panel_count,
    draw_points,
    drawn,
    padded_range,
    set_labels,
    set_ticks,
)
from regress.printing.containers import format_column

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from regress.marginal.estimates import MarginalEstimates


def plot_intervals(
    x: MarginalEstimates | MarginalTable,
    *,
    horizontal: bool = True,
    xlab: str | None = None,
    ylab: str | None = None,
    main: str | None = None,
    ax: Any = None,
    **options: Any,
) -> Axes | Figure:
    """Draw each estimate on its interval, a panel for each `by` group (R's ``plot.emmGrid``).

    Parameters
    ----------
    x : result of `emmeans` or `contrast`, or its summary
    horizontal : bool
        Whether the intervals run across the page.
    xlab, ylab : str, optional
        The labels of the estimates' axis and of the levels' axis, whichever way they run.
    main : str, optional
    ax : Axes or a sequence of them, optional
    **options
        Those of the summary, such as ``level``, ``adjust``, ``type`` and ``by``.

    Returns
    -------
    Axes or Figure
        The Figure if there are several panels.
    """
    table = _intervals(x, options)
    (heading, estimates), _, _, (_, lower), (_, upper) = list(table.numbers.items())[:5]
    groups = groups_of(table.labels, table.by)
    check_panel_count(len(groups), "Choose fewer levels with at=.")
    words = {name: _words(column) for name, column in table.labels.items()}
    varied = [str(name) for name in words if name not in table.by]
    longest = max(map(len, groups))
    if horizontal:
        panels = axes_grid(ax, len(groups), 1, (6.4, min(0.9 + 0.3 * longest, 6)))
    else:
        panels = axes_grid(ax, len(groups))
    along, across = ("x", "y") if horizontal else ("y", "x")
    titles = {
        f"{along}lab": heading if xlab is None else xlab,
        f"{across}lab": ":".join(varied) if ylab is None else ylab,
    }
    limits = padded_range(np.concatenate([estimates, lower, upper]))
    # The open end of a one-sided interval runs to the edge.
    lower, upper = np.clip(lower, *limits), np.clip(upper, *limits)
    for axes, rows in zip(panels, groups, strict=True):
        places = np.arange(len(rows))
        bars = axes.hlines if horizontal else axes.vlines
        bars(places, lower[rows], upper[rows], colors=BLUE, alpha=0.35, linewidth=7, zorder=0.5)
        first, second = (estimates[rows], places) if horizontal else (places, estimates[rows])
        draw_points(axes, first, second, face="black")
        set_ticks(axes, across, places, (" ".join(words[n][i] for n in varied) for i in rows))
        axes.set(**{f"{along}lim": limits, f"{across}lim": (-0.6, len(rows) - 0.4)})
        group = ", ".join(f"{name}: {words[name][rows[0]]}" for name in table.by)
        title = "\n".join(filter(None, [main if axes is panels[0] else None, group]))
        set_labels(axes, title or None, **titles)
        if horizontal and axes is not panels[-1] and ax is None:
            set_labels(axes, xlab="")
    return drawn(panels)


def _intervals(x: MarginalEstimates | MarginalTable, options: dict[str, Any]) -> MarginalTable:
    if not isinstance(x, MarginalTable):
        x = x.summary(**{"infer": (True, False), **options})
    elif options:
        raise ArgumentError(
            f"a summary is already computed, so its plot takes no {next(iter(options))}=; "
            "plot the result of emmeans() instead."
        )
    if "lower.CL" not in x.numbers:
        raise ArgumentError(
            "there are no intervals to plot: nothing is estimable, or the summary has tests "
            "alone. Check with confint()."
        )
    return x


def _words(column: pd.Series) -> list[str]:
    return [text.strip() for text in format_column(column)]
