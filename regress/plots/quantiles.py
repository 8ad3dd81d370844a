"""Normal and half-normal quantile plots."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.arguments import (
    checked_count,
    finite_numbers,
    one_number,
)
from regress.base.conversion import as_value
from regress.base.descriptive import quantile
from regress.base.limits import MAX_CELLS
from regress.base.values import Coded, Floats, as_vector, kind_of
from regress.distributions import qnorm
from regress.errors import ArgumentError, DataError
from regress.fitting.model import Model
from regress.language.scope import ArgumentText
from regress.plots.canvas import (
    PLAIN,
    current_axes,
    one_axes,
)
from regress.plots.marks import MARKS, draw_line, draw_marks
from regress.plots.style import FRAME, LINES, POINTS, Style
from regress.printing.containers import label_texts
from regress.results.display import NamedList

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def ppoints(n: Any, a: float | None = None) -> Floats:
    """The probability that goes with each of `n` ranks, or of a vector's (R's ``ppoints``).

    Examples
    --------
    >>> show(ppoints(4, 0.5))
    [1] 0.125 0.375 0.625 0.875
    """
    count = checked_count("n", n, 0, MAX_CELLS) if np.size(n) == 1 else np.size(n)
    shift = (3 / 8 if count <= 10 else 1 / 2) if a is None else one_number("a", a)
    return (np.arange(1, count + 1) - shift) / (count + 1 - 2 * shift)


def normal_scores(values: Floats, distribution: Callable[..., Any] = qnorm) -> Floats:
    """The quantile that goes with the rank of each value; NaN stays NaN."""
    count, scores = int(np.count_nonzero(~np.isnan(values))), np.full(len(values), np.nan)
    scores[np.argsort(values, kind="stable")[:count]] = distribution(ppoints(count))
    return scores


def quantile_line(
    values: Floats,
    distribution: Callable[..., Any] = qnorm,
    probs: Any = (0.25, 0.75),
    qtype: int = 7,
) -> tuple[float, float]:
    """The intercept and slope of the line through two quantiles of the sample."""
    probs = finite_numbers("probs", probs)
    if len(probs) != 2 or probs[0] == probs[1] or not np.all((probs > 0) & (probs < 1)):
        raise ArgumentError("probs must be two different probabilities, such as [0.25, 0.75].")
    if not callable(distribution):
        raise ArgumentError("distribution must be a quantile function, such as qnorm.")
    low, high = (float(distribution(p)) for p in probs)
    bottom, top = quantile(values, probs, na_rm=True, names=False, type=qtype)
    slope = (top - bottom) / (high - low)
    return bottom - slope * low, slope


def _sample(given: Any, verb: str) -> Floats:
    if isinstance(given, Model):
        raise ArgumentError(f"{verb}() takes numbers, not a model: {verb}(residuals(model)).")
    value = as_value(given, "the sample")
    if isinstance(value, Coded):
        raise DataError(f"{verb}() needs numbers, but the sample is {kind_of(value)}.")
    numbers = as_vector(value)
    if not np.isfinite(numbers).any():
        raise DataError(f"{verb}() needs numbers, but the sample is empty or all missing.")
    return numbers


def qqnorm(
    y: Any, *, plot_it: bool = True, datax: bool = False, ax: Axes | None = None, **options: Any
) -> Any:
    """Plot a sample against the quantiles of the normal distribution (R's ``qqnorm``).

    Parameters
    ----------
    y : vector
        Missing values are left out.
    plot_it : bool
        If false, return the coordinates and draw nothing.
    datax : bool
        Whether the sample goes on the horizontal axis. The labels and limits go with it.
    ax : Axes, optional
    **options
        R's ``main``, ``sub``, ``xlab``, ``ylab``, ``xlim``, ``ylim``, ``col``, ``pch``, ``cex``.

    Returns
    -------
    Axes or NamedList
        The list has ``x`` and ``y``, in the order of the sample.

    Examples
    --------
    >>> show(qqnorm([3, 1, 2], plot_it=False)["x"])
    [1]  0.8694238 -0.8694238  0.0000000
    """
    sample = _sample(y, "qqnorm")
    names = {"xlab": "Theoretical Quantiles", "ylab": "Sample Quantiles"}
    style = Style(options, (*FRAME, *MARKS, "legend"), qqnorm, main="Normal Q-Q Plot", **names)
    across, up = normal_scores(sample), sample.copy()
    if datax:
        across, up = up, across
        swapped = {"xlab": "ylab", "ylab": "xlab", "xlim": "ylim", "ylim": "xlim"}
        style.given = {swapped.get(name, name): value for name, value in style.given.items()}
    if not plot_it:
        return NamedList({"x": across, "y": up})
    axes = one_axes(ax)
    style.key(axes, draw_marks(axes, across, up, slice(None), style))
    style.frame(axes)
    return axes


def qqplot(x: Any, y: Any, plot_it: bool = True, *, ax: Axes | None = None, **options: Any) -> Any:
    """Plot the quantiles of one sample against another's (R's ``qqplot``); see `qqnorm`.

    Examples
    --------
    >>> show(qqplot([3, 1], [10, 30, 20], plot_it=False)["y"])
    [1] 10 30
    """
    style = Style(options, (*FRAME, *MARKS), qqplot)
    samples = [
        np.sort(each[~np.isnan(each)]) for each in (_sample(x, "qqplot"), _sample(y, "qqplot"))
    ]
    count = min(map(len, samples))
    across, up = (np.interp(np.linspace(0, len(s) - 1, count), range(len(s)), s) for s in samples)
    if not plot_it:
        return NamedList({"x": across, "y": up})
    draw_marks(axes := one_axes(ax), across, up, slice(None), style)
    style.frame(axes, None, str(ArgumentText(qqplot, "x", x)), str(ArgumentText(qqplot, "y", y)))
    return axes


def qqline(
    y: Any,
    datax: bool = False,
    distribution: Callable[..., Any] = qnorm,
    probs: Any = (0.25, 0.75),
    qtype: int = 7,
    *,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Add the line through the quartiles to a quantile plot (R's ``qqline``).

    Parameters
    ----------
    y : vector
    datax : bool
        Whether the sample is on the horizontal axis.
    distribution : function
        The quantile function of the reference distribution.
    probs : pair of floats
        The quantiles that the line passes through.
    qtype : int
        As `type` in `quantile`.
    ax : Axes, optional
    **options
        R's ``col``, ``lty`` and ``lwd``.

    Returns
    -------
    Axes

    Examples
    --------
    >>> e = residuals(lm("dist ~ speed", data("cars")))
    >>> qqnorm(e) is qqline(e, col="red")
    True
    """
    look = Style(options, LINES, qqline).line()
    intercept, slope = quantile_line(_sample(y, "qqline"), distribution, probs, qtype)
    if datax:
        if not slope:
            raise DataError("the two quantiles of the sample are equal, so the line is vertical.")
        intercept, slope = -intercept / slope, 1 / slope
    axes = current_axes(ax, "qqline")
    draw_line(axes, intercept, slope, look)
    return axes


def halfnorm(
    x: Any,
    nlab: int = 2,
    labs: Any = None,
    ylab: str = "Sorted Data",
    *,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Plot absolute values against half-normal quantiles (``halfnorm`` of R's faraway).

    Parameters
    ----------
    x : vector
        Such as leverages or Cook's distances. Missing values are left out.
    nlab : int
        How many of the largest are drawn as their labels.
    labs : list, optional
        A label for each value. By default its position from 1, or its row label if that is a
        whole number.
    ylab : str
    ax : Axes, optional
    **options
        R's ``main``, ``sub``, ``xlab``, ``xlim``, ``ylim``, ``col``, ``pch`` and ``cex``.

    Returns
    -------
    Axes

    Examples
    --------
    >>> [label.get_text() for label in halfnorm([0.1, -3, 0.4, 2, 0.2]).texts]
    ['4', '2']
    """
    sizes, style = np.abs(_sample(x, "halfnorm")), Style(options, (*FRAME, *POINTS), halfnorm)
    if labs is None:
        is_numbered = isinstance(x, pd.Series) and x.index.inferred_type == "integer"
        labs = x.index if is_numbered else range(1, len(sizes) + 1)
    labs = np.ravel(np.asarray(labs, dtype=object))
    if len(labs) != len(sizes):
        raise ArgumentError(f"labs has {len(labs)} labels, but there are {len(sizes)} values.")
    count = np.count_nonzero(np.isfinite(sizes))
    order = np.argsort(sizes, kind="stable")[:count]
    scores = np.full(len(sizes), np.nan)
    scores[order] = qnorm((count + np.arange(1, count + 1)) / (2 * count + 1))
    plain, named = np.split(order, [max(len(order) - checked_count("nlab", nlab), 0)])
    axes = one_axes(ax)
    style.points(axes, scores, sizes, plain)
    for row, label in zip(named, label_texts(labs[named]), strict=True):
        axes.text(scores[row], sizes[row], label, ha="center", va="center", **PLAIN)
    # The limits take no account of text.
    axes.update_datalim([(0, 0), (1.08 * scores[order[-1]], sizes[order[-1]])])
    axes.autoscale_view()
    style.frame(axes, xlab="Half-normal quantiles", ylab=ylab)
    return axes
