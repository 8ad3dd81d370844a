"""Dividing numbers into intervals."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from regress.base.factors import Levels, relabelled
from regress.base.registry import Reach, r_function
from regress.base.values import (
    Dates,
    Factor,
    Floats,
    Value,
    as_vector,
    flag,
    length,
    one_count,
    strings_of,
)
from regress.errors import FormulaError, listing

MAX_INTERVALS = 10_000


@r_function("cut", reach=Reach.LEARNED)
def make_intervals(
    x: Value,
    breaks: Value,
    labels: Value | None = None,
    include_lowest: Value | None = None,
    right: Value | None = None,
    dig_lab: Value | None = None,
    ordered_result: Value | None = None,
    *,
    _state: Floats | None = None,
) -> tuple[Value, Floats]:
    """R's ``cut``, and the break points that it used."""
    if isinstance(x, Dates):
        raise FormulaError('cut() takes numbers; to group dates write format(x, "%Y-%m").')
    numbers = as_vector(x)
    points = _break_points(numbers, breaks) if _state is None else _state
    is_right, has_end = flag(right, "right", True), flag(include_lowest, "include.lowest")
    codes = np.searchsorted(points, numbers, "left" if is_right else "right") - 1
    if has_end:
        codes[numbers == points[0 if is_right else -1]] = 0 if is_right else len(points) - 2
    codes[codes == len(points) - 1] = -1
    if labels is not None and tuple(strings_of(labels)) == ("FALSE",):
        return np.where(codes < 0, np.nan, codes + 1), points
    digits = 3 if dig_lab is None else min(one_count(dig_lab, "dig.lab", 1), 22)
    factor = Factor(codes, _interval_labels(points, digits, is_right, has_end))
    if labels is not None:
        factor = relabelled(factor, labels)
    return replace(factor, ordered=flag(ordered_result, "ordered_result")), points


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


@r_function("findInterval", reach=Reach.FIRST)
def _find_interval(x: Value, vec: Value) -> Value:
    numbers, points = as_vector(x), as_vector(vec)
    if np.isnan(points).any() or np.any(points[1:] < points[:-1]):
        raise FormulaError("vec must be sorted, with no missing values.")
    return np.where(np.isnan(numbers), np.nan, np.searchsorted(points, numbers, "right"))
