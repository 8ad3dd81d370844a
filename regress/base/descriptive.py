"""Means, spreads and quantiles by R's definitions."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from regress.arguments import checked_count, flag, one_number
from regress.base.elements import elements, is_frame, numbers_of
from regress.base.labels import check_pairing, names_of, with_names
from regress.base.limits import in_formula
from regress.base.registry import Reach
from regress.base.sharing import shared
from regress.base.summaries import accurate_sum
from regress.base.values import Coded, Dates, Floats, Vector, kind_of, with_array
from regress.errors import ArgumentError, DataError, warn
from regress.numerics.descriptive import quantiles, trimmed_mean, variance
from regress.printing.numbers import NOT_A_NUMBER
from regress.results.labelled import NamedVector


def _sample(x: Any, na_rm: bool) -> Floats:
    if is_frame(x):
        raise ArgumentError('x is a data frame; pick a column, as in x["name"].')
    numbers = numbers_of(x)
    return numbers[~np.isnan(numbers)] if flag("na_rm", na_rm) else numbers


def _may_be_text(x: Any) -> bool:
    return getattr(getattr(x, "dtype", None), "kind", "O") not in "fiub" and not is_frame(x)


def _dated_like(x: Any, numbers: Floats) -> Any:
    value = elements(x) if _may_be_text(x) else None
    return with_array(value, numbers) if isinstance(value, Dates) else numbers


def _centre(x: Any, na_rm: bool, statistic: Callable[[Floats], Any], of_none: float) -> Any:
    numbers = _sample(x, na_rm)
    is_unknown = np.isnan(numbers).any()
    centre = math.nan if is_unknown else statistic(numbers) if len(numbers) else of_none
    result = _dated_like(x, np.array([centre], float))
    return result if isinstance(result, Dates) else float(centre)


@shared("mean", reach=Reach.SUMMARY)
def mean(x: Vector, trim: float = 0, na_rm: bool = False) -> float:
    """The arithmetic mean (R's ``mean``). Unlike in pandas, a missing value makes it NA.

    Parameters
    ----------
    x : array-like
    trim : float
        The share of values to leave out at each end.
    na_rm : bool
        Whether to leave out missing values.

    Returns
    -------
    float

    Examples
    --------
    >>> mean([1, 2, None], na_rm=True)
    1.5
    """
    share = one_number("trim", trim)
    if _may_be_text(x) and not in_formula() and isinstance(value := elements(x), Coded):
        warn(f"mean() gives NA, as x is {kind_of(value)} and not numeric or logical.")
        return math.nan
    return _centre(x, na_rm, lambda numbers: trimmed_mean(numbers, share), NOT_A_NUMBER)  # type: ignore[no-any-return]


@shared("median", reach=Reach.SUMMARY)
def median(x: Vector, na_rm: bool = False) -> float:
    """The middle value (R's ``median``).

    Parameters
    ----------
    x : array-like
    na_rm : bool
        Whether to leave out missing values.

    Returns
    -------
    float

    Examples
    --------
    >>> median([1, 2, 10, 20])
    6.0
    """
    return _centre(x, na_rm, np.median, math.nan)  # type: ignore[no-any-return]


@shared("sd", reach=Reach.SUMMARY)
def sd(x: Vector, na_rm: bool = False) -> float:
    """The standard deviation with divisor n - 1 (R's ``sd``); ``np.std`` divides by n.

    Parameters
    ----------
    x : array-like
    na_rm : bool
        Whether to leave out missing values.

    Returns
    -------
    float

    Examples
    --------
    >>> sd([1, 2, 3])
    1.0
    """
    return math.sqrt(variance(_sample(x, na_rm)))


@shared("quantile", reach=Reach.SUMMARY)
def quantile(
    x: Vector,
    probs: Vector = (0, 0.25, 0.5, 0.75, 1),
    na_rm: bool = False,
    names: bool = True,
    type: int = 7,
) -> NamedVector | np.ndarray:
    """Sample quantiles (R's ``quantile``).

    Parameters
    ----------
    x : array-like
    probs : float or array-like
    na_rm : bool
        Whether to leave out missing values, which are otherwise refused.
    names : bool
        Whether to label the result with percentages.
    type : int
        One of Hyndman and Fan's nine definitions.

    Returns
    -------
    NamedVector or ndarray

    Examples
    --------
    >>> quantile(data("cars")["dist"], [0.025, 0.975])
      2.5%  97.5%
     5.350 92.775
    """
    numbers, shares = _known(x, na_rm), numbers_of(probs, "probs")
    values = _dated_like(x, quantiles(numbers, shares, checked_count("type", type, 1, 9)))
    is_named = flag("names", names) and not in_formula()
    return with_names(values, [f"{100 * share:.7g}%" for share in shares] if is_named else None)  # type: ignore[no-any-return]


def _known(x: Any, na_rm: bool) -> Floats:
    numbers = _sample(x, na_rm)
    if np.isnan(numbers).any():
        remedy = "na.rm = TRUE" if in_formula() else "na_rm=True"
        raise DataError(f"x has missing values; pass {remedy} to leave them out.")
    return numbers


@shared("IQR", reach=Reach.SUMMARY)
def IQR(x: Vector, na_rm: bool = False, type: int = 7) -> float:
    """The distance between the quartiles, which are those of `quantile` (R's ``IQR``).

    Examples
    --------
    >>> IQR(data("cars")["dist"])
    30.0
    """
    lower, upper = quantiles(_known(x, na_rm), [0.25, 0.75], checked_count("type", type, 1, 9))
    return float(upper - lower)


@shared("mad", reach=Reach.SUMMARY)
def mad(
    x: Vector,
    center: float | None = None,
    constant: float = 1.4826,
    na_rm: bool = False,
    low: bool = False,
    high: bool = False,
) -> float:
    """The median absolute deviation, scaled to estimate a normal spread (R's ``mad``).

    Parameters
    ----------
    x : array-like
    center : float, optional
        By default the median.
    constant : float
    na_rm : bool
    low, high : bool
        Whether to take the smaller, or the larger, of two middle deviations.

    Examples
    --------
    >>> mad([1, 2, 4, 8], constant=1)
    1.5
    """
    numbers = _sample(x, na_rm)
    if flag("low", low) & flag("high", high):
        raise ArgumentError("low and high cannot both be true.")
    if not len(numbers) or np.isnan(numbers).any():
        return math.nan
    middle = np.median(numbers) if center is None else one_number("center", center)
    deviations = np.sort(np.abs(numbers - middle))
    picks = [(len(numbers) - 1) // 2] * (not high) + [len(numbers) // 2] * (not low)
    return float(one_number("constant", constant) * deviations[picks].mean())


@shared("fivenum", reach=Reach.SUMMARY)
def fivenum(x: Vector, na_rm: bool = True) -> NamedVector | np.ndarray:
    """Tukey's five numbers: the ends, the hinges and the median (R's ``fivenum``).

    Examples
    --------
    >>> show(fivenum(data("faithful")["waiting"]))
    [1] 43 58 76 82 96
    """
    numbers, names = _sample(x, False), names_of(x)
    count = int(np.sum(~np.isnan(numbers)))
    if not count or (count < len(numbers) and not flag("na_rm", na_rm)):
        return np.full(5, np.nan)
    # A hinge is the median of a half, and the halves share the middle value if there is one.
    hinge = ((count + 1) // 2 - 1) / 2
    depths = np.array([0, hinge, (count - 1) / 2, count - 1 - hinge, count - 1])
    order = np.argsort(numbers, kind="stable")
    below, above = order[np.floor(depths).astype(int)], order[np.ceil(depths).astype(int)]
    five = 0.5 * (numbers[below] + numbers[above])
    return with_names(five, None if names is None else names[below])  # type: ignore[no-any-return]


@shared("weighted.mean", reach=Reach.SUMMARY)
def weighted_mean(x: Vector, w: Vector = None, *, na_rm: bool = False) -> float:
    """The mean with weights `w`; a value whose weight is zero is ignored (R's ``weighted.mean``).

    Examples
    --------
    >>> weighted_mean([1, 3], [3, 1])
    1.5
    """
    numbers = _sample(x, False)
    weights = np.ones(len(numbers)) if w is None else numbers_of(w, "w")
    if len(weights) != len(numbers):
        raise DataError(f"x has {len(numbers)} values, but w has {len(weights)}.")
    check_pairing(x, w, "w")
    kept = (weights != 0) & ~(np.isnan(numbers) & flag("na_rm", na_rm))
    total = accurate_sum(weights[kept])
    return accurate_sum(numbers[kept] * weights[kept]) / total if total else NOT_A_NUMBER
