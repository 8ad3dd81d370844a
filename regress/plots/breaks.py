"""Round numbers that cover a range: R's ``pretty``, and the breaks of a histogram."""

import math
from typing import Any

import numpy as np

from regress.arguments import checked_amount, checked_count, numbers
from regress.base.values import Floats
from regress.errors import ArgumentError, DataError, choose
from regress.numerics.descriptive import quantiles
from regress.printing.numbers import signif

MAX_CELLS = 1_000_000
# A step gives way to the next once the wanted width is this far along the gap between them: the
# manual's biases towards larger steps, 1.5 and (for the step 5) 2.75, as odds.
_STEPS = ((1, 2, 1.5), (2, 5, 2.75), (5, 10, 1.5))


def pretty(x: Any, n: int = 5, min_n: int | None = None) -> Floats:
    """About `n` + 1 evenly spaced round numbers that cover `x` (R's ``pretty``).

    Parameters
    ----------
    x : vector
        Missing and infinite values are left out.
    n : int
        The wanted number of intervals.
    min_n : int, optional
        The least number of them; by default a third of `n`.

    Returns
    -------
    ndarray
        Multiples of 1, 2 or 5 times a power of ten.

    Examples
    --------
    >>> show(pretty([3, 87]))
    [1]   0  20  40  60  80 100
    """
    count = checked_count("n", int(checked_amount("n", n)), 0, MAX_CELLS)
    fewest = count // 3 if min_n is None else checked_count("min_n", min_n, 0, max(count, 1))
    values = numbers("x", x)
    values = values[np.isfinite(values)]
    if not len(values):
        return values
    low, high = float(values.min()), float(values.max())
    step = _round_step(_wanted_width(low, high, count, fewest))
    first, last = math.floor(low / step + 1e-7), math.ceil(high / step - 1e-7)
    # An end may fall short of the data by rounding error, and no more.
    first -= first * step > low + 1e-10 * step
    last += last * step < high - 1e-10 * step
    if (lacking := fewest - (last - first)) > 0:
        # Both ends grow, and an odd interval goes towards zero.
        below = (lacking + (first >= 0)) // 2
        first, last = first - below, last + lacking - below
    ticks = np.linspace(first * step, last * step, last - first + 1)
    return np.where(np.abs(ticks) < 1e-14 * step, 0.0, ticks)


def _wanted_width(low: float, high: float, count: int, fewest: int) -> float:
    size = max(abs(low), abs(high))
    if not math.isfinite(high - low):
        raise DataError("the range of x is too wide to divide.")
    if high - low > 4 * max(count, 1) * np.finfo(float).eps * size:
        return (high - low) / max(count, 1)
    # With no range, R's output shows a width of 3/4 of the value, or past 10 of a tenth of it.
    size = 9 + size / 10 if size > 10 else size or 1
    return 0.75 * size / max(fewest, 1)


def _round_step(width: float) -> float:
    power = 10.0 ** math.floor(math.log10(max(width, 1e-300)))
    for step, larger, bias in _STEPS:
        if larger * power - width >= bias * (width - step * power):
            return step * power
    return 10 * power


def histogram_breaks(x: Floats, breaks: Any) -> Floats:
    """The edges of the cells, from edges, a count, the name of a rule or a function of `x`."""
    if isinstance(breaks, str):
        rules = {"sturges": _sturges, "scott": _scott, "fd": _fd, "freedman-diaconis": _fd}
        breaks = rules[choose("breaks", breaks.lower(), list(rules))]
    edges = numbers("breaks", breaks(x) if callable(breaks) else breaks)
    if not len(edges) or np.isnan(edges).any() or (len(edges) == 1 and edges[0] < 1):
        raise ArgumentError("breaks must be a number of cells, their edges, or a rule's name.")
    if len(edges) > 1:
        return np.sort(edges)
    if not len(x):
        raise DataError("x has no finite values to make a histogram of.")
    if edges[0] > MAX_CELLS:
        raise ArgumentError(f"{edges[0]:.0f} cells are past the limit of {MAX_CELLS:,}.")
    return pretty([x.min(), x.max()], int(edges[0]), 1)


def _sturges(x: Floats) -> int:
    return math.ceil(math.log2(len(x) or 1) + 1)


def _scott(x: Floats) -> int:
    return _cells_of_width(x, 3.5 * float(np.std(x, ddof=1)) if len(x) > 1 else 0)


def _fd(x: Floats) -> int:
    """Freedman and Diaconis' rule. If the quartiles tie, quantiles further out stand in."""
    for tail in 0.5 ** np.arange(2, 10) if len(x) else ():
        low, high = (signif(each, 5) for each in quantiles(x, np.array([tail, 1 - tail])))
        if high > low:
            return _cells_of_width(x, (high - low) / (1 - 2 * tail))
    return _scott(x)


def _cells_of_width(x: Floats, spread: float) -> int:
    return max(math.ceil(np.ptp(x) / (spread * len(x) ** (-1 / 3))), 1) if spread else 1
