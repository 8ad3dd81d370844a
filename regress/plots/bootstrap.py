"""The replicates of a bootstrap."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from regress.arguments import checked_count
from regress.errors import DataError
from regress.plots.canvas import axes_grid, figure_of
from regress.plots.histograms import hist
from regress.plots.quantiles import qqnorm
from regress.resampling.bootstrap.boot_replicates import Bootstrap

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def plot_boot(x: Bootstrap, index: int = 1, *, nclass: int | None = None, ax: Any = None) -> Figure:
    """A histogram and a normal quantile plot of the replicates (boot's ``plot``).

    Parameters
    ----------
    x : result of `boot`
    index : int
        Which statistic, from 1. Its observed value is dashed, and is an edge of the cells.
    nclass : int, optional
        About how many cells; by default one for 25 replicates, from 10 to 100.
    ax : two Axes, optional

    Returns
    -------
    Figure

    Examples
    --------
    >>> b = boot(data("cars")["dist"], lambda x, rows: x.iloc[rows - 1].mean(), R=99)
    >>> plot(b).axes[0].get_title()
    'Histogram of t'
    """
    observed, t = x.column(index)
    t = t[np.isfinite(t)]
    if len(np.unique(t)) < 2 or not math.isfinite(observed):
        raise DataError("there is nothing to plot: the statistic is missing, or never varies.")
    usual = min(max(math.ceil(len(t) / 25), 10), 100)
    width = np.ptp(t) / (usual if nclass is None else checked_count("nclass", nclass, 1, 10_000))
    first, last = math.floor((t.min() - observed) / width), math.ceil((t.max() - observed) / width)
    left, right = axes_grid(ax, 2, 2)
    edges = observed + width * np.arange(first, last + 1)
    hist(t, edges, freq=False, main="Histogram of t", xlab="t*", ax=left)
    left.axvline(observed, color="black", linestyle="--")
    qqnorm(t, main="", xlab="Quantiles of Standard Normal", ylab="t*", ax=right)
    right.axline((0, t.mean()), slope=t.std(ddof=1), color="black", linestyle="--")
    return figure_of(left)
