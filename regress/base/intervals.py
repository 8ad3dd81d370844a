"""Dividing numbers into intervals."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd

from regress.arguments import checked_count, flag
from regress.base.categories import beside
from regress.base.elements import as_whole, elements, numbers_of
from regress.base.factors import Levels, relabelled
from regress.base.precision import as_typed
from regress.base.registry import Reach
from regress.base.sharing import shared
from regress.base.values import (
    Dates,
    Factor,
    Floats,
    Value,
    Vector,
    as_vector,
    length,
    one_count,
    strings_of,
)
from regress.errors import FormulaError, listing
from regress.results.labelled import NamedVector, PlainVector

MAX_INTERVALS = 10_000


@shared("cut", reach=Reach.LEARNED)
def cut(
    x: Vector,
    breaks: Vector,
    labels: Vector = None,
    include_lowest: bool = False,
    right: bool = True,
    dig_lab: int = 3,
    ordered_result: bool = False,
    *,
    _state: Floats | None = None,
) -> tuple[pd.Series | pd.Categorical, Floats]:
    """Divide numbers into intervals (R's ``cut``).

    Parameters
    ----------
    x : array-like
    breaks : int or array-like
        The number of intervals of equal length, or their ends.
    labels : array-like or False, optional
        Names for the intervals; False gives their numbers instead of a factor.
    include_lowest : bool
        Whether the outermost open end is closed.
    right : bool
        Whether intervals are closed on the right, or else on the left.
    dig_lab : int
        Significant digits in the default labels.
    ordered_result : bool
        Whether the factor is ordered.

    Returns
    -------
    Series or Categorical

    Examples
    --------
    >>> show(cut([1, 5, 9], [0, 5, 10]))
    [1] (0,5]  (0,5]  (5,10]
    Levels: (0,5] (5,10]
    """
    value, ends = as_typed([elements(x), elements(breaks, "breaks")])
    names = None if labels is None else elements(labels, "labels")
    column = PlainVector(x) if isinstance(x, NamedVector) else x  # R's result has no names.
    if isinstance(value, Dates):
        raise FormulaError('cut() takes numbers; to group dates write format(x, "%Y-%m").')
    numbers = numbers_of(value)
    points = _break_points(numbers, ends) if _state is None else _state
    is_right, has_end = flag("right", right), flag("include_lowest", include_lowest)
    codes = np.searchsorted(points, numbers, "left" if is_right else "right") - 1
    if has_end:
        codes[numbers == points[0 if is_right else -1]] = 0 if is_right else len(points) - 2
    codes[codes == len(points) - 1] = -1
    if names is not None and tuple(strings_of(names)) == ("FALSE",):
        return beside(column, as_whole(np.where(codes < 0, np.nan, codes + 1)), points)
    digits = min(checked_count("dig_lab", dig_lab, 1), 22)
    factor = Factor(codes, _interval_labels(points, digits, is_right, has_end))
    if names is not None:
        factor = relabelled(factor, names)
    return beside(column, replace(factor, ordered=flag("ordered_result", ordered_result)), points)


def _break_points(numbers: Floats, breaks: Value) -> Floats:
    count = one_count(breaks, "breaks", 2) if length(breaks) == 1 else length(breaks) - 1
    if count > MAX_INTERVALS:
        raise FormulaError(f"cut() makes at most {MAX_INTERVALS:,} intervals.")
    if length(breaks) != 1:
        points = np.sort(as_vector(breaks))
        if len(points) < 2 or not np.all(points[1:] > points[:-1]):
            raise FormulaError(f"breaks must be distinct numbers, not {listing(points)}.")
        return points
    present = numbers[~np.isnan(numbers)]
    if not len(present) or np.isinf(present).any():
        raise FormulaError("cut() needs finite values to choose its own breaks.")
    low, high = present.min(), present.max()
    margin = ((high - low) or abs(low) or 1) / 1000
    if low == high:
        return np.linspace(low - margin, high + margin, count + 1)
    points = np.linspace(low, high, count + 1)
    points[[0, -1]] = low - margin, high + margin
    return points


def _interval_labels(points: Floats, digits: int, is_right: bool, has_end: bool) -> Levels:
    for precision in range(digits, max(digits, 12) + 1):
        ends = [f"{point + 0:.{precision}g}".replace("inf", "Inf") for point in points]
        if len(set(ends)) == len(ends):
            break
    else:
        return tuple(f"Range_{i}" for i in range(1, len(points)))
    if ends[0] == "-Inf" and ends[-1] == "Inf":
        ends[-1] = " Inf"  # R pads the two to one width.
    opening, closing = "(]" if is_right else "[)"
    labels = [f"{opening}{a},{b}{closing}" for a, b in pairwise(ends)]
    if has_end:
        end = 0 if is_right else -1
        labels[end] = f"[{labels[end][1:-1]}]"
    return tuple(labels)


@shared("findInterval", reach=Reach.FIRST)
def findInterval(x: Vector, vec: Vector) -> np.ndarray | int:
    """How many of the sorted points `vec` lie at or below each value (R's ``findInterval``).

    Examples
    --------
    >>> show(findInterval([0, 5, 9], [1, 5, 10]))
    [1] 0 2 2
    """
    numbers, points = map(numbers_of, as_typed([elements(x), elements(vec, "vec")]), ("x", "vec"))
    if np.isnan(points).any() or np.any(points[1:] < points[:-1]):
        raise FormulaError("vec must be sorted, with no missing values.")
    counts = np.where(np.isnan(numbers), np.nan, np.searchsorted(points, numbers, "right"))
    return np.asarray(as_whole(counts))
