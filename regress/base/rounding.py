"""``round``, ``signif`` and ``jitter``."""

from collections.abc import Callable
from typing import Any

import numpy as np

from regress import rng
from regress.arguments import checked_amount, checked_count, one_number
from regress.base.elements import as_whole, elements, is_frame, is_whole, numbers_of
from regress.base.labels import like
from regress.base.limits import in_formula
from regress.base.operators import recycle
from regress.base.registry import Reach
from regress.base.sharing import for_python, shared
from regress.base.values import Floats, Vector
from regress.errors import ArgumentError
from regress.printing import numbers as printing
from regress.results.htest import ConfidenceInterval
from regress.results.labelled import AnnotatedMatrix, AnovaTable
from regress.settings import settings


def _rounded(x: Any, digits: Any, rule: Callable[[Floats, int], Floats], name: str = "x") -> Any:
    if is_frame(x):
        digits = one_number("digits", digits)
        frame = x.copy()
        for j, (label, column) in enumerate(x.items()):
            frame.isetitem(j, _rounded(column.to_numpy(), digits, rule, f"column {label!r}"))
        if isinstance(x, AnovaTable):
            frame = type(x)(frame)
            frame.heading = x.heading
        return frame
    value, counts = elements(x, name), np.floor(numbers_of(digits, "digits") + 0.5)
    if not len(counts) or np.isnan(counts).any():
        raise ArgumentError("digits must be a number.")
    numbers = numbers_of(value, name)
    if len(counts) == 1:
        result = rule(numbers, int(counts.clip(-308, 400)[0]))
    else:
        pairs = zip(*recycle(numbers, counts.clip(-308, 400)), strict=True)
        result = np.array([rule(np.array([each]), int(count))[0] for each, count in pairs])
    typed = as_whole(result) if is_whole(value) else result
    if len(result) != len(numbers):
        return typed
    if isinstance(x, ConfidenceInterval):
        return ConfidenceInterval(result).__finalize__(x)
    if isinstance(x, AnnotatedMatrix) and not in_formula():
        kept = AnnotatedMatrix(like(x, typed))
        kept.attributes = x.attributes
        return kept
    return like(x, typed)


@shared("round", reach=Reach.FIRST)
def round_(x: Vector, digits: Vector = 0) -> Any:
    """Round a number, vector, matrix or data frame to decimal places (R's ``round``).

    Examples
    --------
    >>> round_(coef(lm("dist ~ speed", data("cars"))), 2)
    (Intercept)       speed
         -17.58        3.93
    """
    return _rounded(x, digits, printing.round_decimals)


def _significant(numbers: Floats, digits: int) -> Floats:
    return np.array([printing.signif(each, digits) for each in numbers.tolist()], float)


@shared("signif", reach=Reach.FIRST)
def signif(x: Vector, digits: Vector = 6) -> Any:
    """Round to significant digits (R's ``signif``).

    Examples
    --------
    >>> show(signif([123456, 0.012345], 2))
    [1] 1.2e+05 1.2e-02
    """
    return _rounded(x, digits, _significant)


@for_python
def zapsmall(x: Vector, digits: int | None = None) -> Any:
    """Round so that values tiny beside the largest become zero (R's ``zapsmall``).

    Examples
    --------
    >>> show(zapsmall([1, 1e-20]))
    [1] 1 0
    """
    count = settings.digits if digits is None else checked_count("digits", digits, 1)
    numbers = numbers_of(x).copy()
    numbers[np.isfinite(numbers)] = printing.zap_small(numbers[np.isfinite(numbers)], count)
    return like(x, numbers)


@shared("jitter", reach=Reach.COLUMN, is_random=True)
def jitter(x: Vector, factor: float = 1, amount: float | None = None) -> Any:
    """Add a little uniform noise from R's random stream, to part ties (R's ``jitter``).

    Parameters
    ----------
    x : array-like
    factor : float
        Scales the noise, which by default reaches a fifth of the smallest gap between values.
    amount : float, optional
        The most noise to add; 0 stands for a fiftieth of the range, times `factor`.

    Examples
    --------
    >>> set_seed(1)
    >>> show(jitter([1, 2, 3]))
    [1] 0.9062035 1.9488496 3.0291413
    """
    numbers, size = numbers_of(x), one_number("factor", factor)
    finite = numbers[np.isfinite(numbers)]
    if not len(finite):
        return like(x, numbers)
    span = float(np.ptp(finite)) or abs(finite[0]) or 1.0
    if amount is None:
        # Values that agree to about a thousandth of the range count as one.
        distinct = np.unique(printing.round_decimals(finite, 3 - int(np.floor(np.log10(span)))))
        gap = np.diff(distinct).min() if len(distinct) > 1 else (distinct[0] or span) / 10
        reach = size / 5 * abs(gap)
    else:
        reach = checked_amount("amount", amount) or size * (span / 50)
    return like(x, numbers + rng.runif(len(numbers), -abs(reach), abs(reach)))
