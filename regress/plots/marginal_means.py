"""The plot of marginal means or contrasts with their confidence intervals."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.arguments import checked_level, flag
from regress.base.values import Floats
from regress.errors import ArgumentError, warn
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

_ARROW = {"arrowstyle": "-|>", "color": "red", "shrinkA": 0, "shrinkB": 0}


def plot_intervals(
    x: MarginalEstimates | MarginalTable,
    *,
    horizontal: bool = True,
    CIs: bool = True,
    comparisons: bool = False,
    alpha: float = 0.05,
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
    CIs : bool
        Whether to draw the intervals.
    comparisons : bool
    alpha : float
        Whether to add arrows, which overlap unless two means differ at the level `alpha`. Then
        ``adjust`` is for these comparisons, and by default Tukey's.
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
    adjust = options.pop("adjust", "tukey") if flag("comparisons", comparisons) else None
    table = _intervals(x, options)
    (heading, estimates), _, _, (_, lower), (_, upper) = list(table.numbers.items())[:5]
    groups = groups_of(table.labels, table.by)
    check_panel_count(len(groups), "Choose fewer levels with at=.")
    tips = _arrow_tips(x, groups, adjust, alpha, options) if comparisons else np.zeros((0, 2))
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
    limits = padded_range(np.concatenate([estimates, lower, upper, tips.ravel()]))
    # The open end of a one-sided interval runs to the edge.
    lower, upper = np.clip(lower, *limits), np.clip(upper, *limits)
    for axes, rows in zip(panels, groups, strict=True):
        places = np.arange(len(rows))
        bars = axes.hlines if horizontal else axes.vlines
        if flag("CIs", CIs):
            bars(places, lower[rows], upper[rows], colors=BLUE, alpha=0.35, linewidth=7, zorder=0.5)
        for place, side in np.argwhere(np.isfinite(tips[rows])) if comparisons else ():
            ends = np.array([[tips[rows[place], side], place], [estimates[rows[place]], place]])
            tip, start = map(tuple, ends if horizontal else ends[:, ::-1])
            axes.annotate("", tip, start, arrowprops=_ARROW)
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


def _arrow_tips(
    x: MarginalEstimates | MarginalTable,
    groups: Any,
    adjust: str | None,
    alpha: float,
    options: dict[str, Any],
) -> Floats:
    """Where each mean's two arrows end; NaN for one that faces no other mean."""
    if isinstance(x, MarginalTable):
        raise ArgumentError("a summary has no comparisons; plot the result of emmeans() instead.")
    x = x.updated(**{name: options[name] for name in ("by", "type") if name in options})
    on_link, level = x.updated(type="link"), 1 - checked_level("alpha", alpha)
    means = next(iter(on_link.summary().numbers.values()))
    pairs = on_link.pairs().confint(level, adjust=adjust)
    margins = (pairs.numbers["upper.CL"] - pairs.numbers["lower.CL"]) / 2
    tips = np.full((len(means), 2), np.nan)
    for rows, among in zip(groups, groups_of(pairs.labels, pairs.by), strict=True):
        tips[rows] = means[rows, None] + _arrow_lengths(means[rows], margins[among]) * [-1, 1]
    # As in emmeans, an arrow stops just past the furthest mean.
    slack = 0.02 * (np.nanmax(means) - np.nanmin(means))
    tips = np.clip(tips, np.nanmin(means) - slack, np.nanmax(means) + slack)
    return x.scale.back(tips) if x.scale and x.report.type == "response" else tips


def _arrow_lengths(means: Floats, margins: Floats) -> Floats:
    """Left and right lengths such that two facing arrows add up to their pair's margin of error.

    As emmeans' manual describes, this is by least squares, favouring pairs near significance.
    """
    first, second = (each[np.isfinite(margins)] for each in np.triu_indices(len(means), 1))
    margins, gaps = margins[np.isfinite(margins)], means[second] - means[first]
    facing = np.zeros((len(margins), len(means), 2))
    facing[np.arange(len(margins)), first, (gaps >= 0) * 1] = 1
    facing[np.arange(len(margins)), second, (gaps < 0) * 1] = 1
    design, lengths = facing.reshape(len(margins), 2 * len(means)), np.full((len(means), 2), np.nan)
    if not margins.any():
        return lengths
    # Of the many solutions, that nearest to equal lengths.
    half, roots = margins.mean() / 2, 1 / (0.1 + np.abs(np.abs(gaps) / margins - 1))
    found = half + np.linalg.lstsq(design * roots[:, None], (margins - 2 * half) * roots, None)[0]
    if np.any((design @ found < np.abs(gaps)) != (margins < np.abs(gaps))) or found.min() < 0:
        warn("the arrows cannot show every comparison rightly; read them from pairs().")
    return np.where(facing.any(axis=0), found.reshape(-1, 2), lengths)


def _words(column: pd.Series) -> list[str]:
    return [text.strip() for text in format_column(column)]
