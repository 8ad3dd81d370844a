"""The statistics of ``calculate``, on arrays that have a row for each replicate.

Sums are taken in extended precision, as R takes them. Which replicates tie with the observed
statistic, and so the p-value, turns on the last bit.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regress.base.values import Floats
from regress.numerics.triangle import DEFAULT_TOLERANCE

Flags = NDArray[np.bool_]
Codes = NDArray[np.signedinteger[Any]]


def total(y: NDArray[Any]) -> Floats:
    """The sum."""
    return np.asarray(y.sum(axis=1, dtype=np.longdouble), dtype=float)


def average(y: NDArray[Any], group: Flags | None = None) -> Floats:
    """The mean, of one group if given."""
    values, size = (y, y.shape[1]) if group is None else (y * group, group.sum(axis=1))
    return np.asarray(values.sum(axis=1, dtype=np.longdouble) / size, dtype=float)


def squares(y: Floats, group: Flags | None = None) -> Floats:
    """The sum of squares about the mean, of one group if given."""
    deviations = (y - average(y, group)[:, None]) ** 2
    return total(deviations if group is None else np.where(group, deviations, 0))


def middle(y: Floats, group: Flags | None = None) -> Floats:
    """The median, of one group if given."""
    if group is None:
        return np.asarray(np.median(y, axis=1))
    ordered, size = np.sort(np.where(group, y, np.nan), axis=1), group.sum(axis=1, keepdims=True)
    return average(np.take_along_axis(ordered, np.hstack([(size - 1) // 2, size // 2]), axis=1))


def trimmed(y: Floats, trim: float = 0) -> Floats:
    """The mean without this share of the values at each end."""
    if trim >= 0.5:
        return middle(y)
    cut = math.floor(y.shape[1] * trim)
    return average(np.sort(y, axis=1)[:, cut:-cut] if cut > 0 else y)


def deviation(y: Floats) -> Floats:
    """The standard deviation."""
    return np.asarray(np.sqrt(squares(y) / (y.shape[1] - 1)))


def one_sample_t(y: Floats, mu: float) -> Floats:
    """Student's t for a mean."""
    return (average(y) - mu) / (deviation(y) / math.sqrt(y.shape[1]))


def one_sample_z(success: Flags, p: float) -> Floats:
    """The score statistic for a proportion."""
    return np.asarray((average(success) - p) / np.sqrt(p * (1 - p) / success.shape[1]))


def mean_difference(y: NDArray[Any], first: Flags) -> Floats:
    """The mean or proportion of the first group less that of the second."""
    return average(y, first) - average(y, ~first)


def median_difference(y: Floats, first: Flags) -> Floats:
    """The median of the first group less that of the second."""
    return middle(y, first) - middle(y, ~first)


def mean_ratio(y: NDArray[Any], first: Flags) -> Floats:
    """The mean or proportion of the first group over that of the second."""
    return average(y, first) / average(y, ~first)


def odds_ratio(success: Flags, first: Flags) -> Floats:
    """The odds of success in the first group over those in the second."""
    agree = total(success & first) * total(~success & ~first)
    return agree / (total(~success & first) * total(success & ~first))


def variance_of_mean(y: Floats, group: Flags) -> Floats:
    """The squared standard error of a group's mean."""
    size = total(group)
    return squares(y, group) / (size - 1) / size


def two_sample_t(y: Floats, first: Flags, mu: float = 0, var_equal: bool = False) -> Floats:
    """Welch's t, or Student's with the variance pooled."""
    if var_equal:
        pooled = (squares(y, first) + squares(y, ~first)) / (y.shape[1] - 2)
        variance = pooled * (1 / total(first) + 1 / total(~first))
    else:
        variance = variance_of_mean(y, first) + variance_of_mean(y, ~first)
    return np.asarray((mean_difference(y, first) - mu) / np.sqrt(variance))


def two_sample_z(success: Flags, first: Flags) -> Floats:
    """The difference in proportions over its pooled standard error."""
    p = average(success)
    variance = p * (1 - p) / total(first) + p * (1 - p) / total(~first)
    return np.asarray(mean_difference(success, first) / np.sqrt(variance))


def _products(y: Floats, x: Floats) -> Floats:
    return total((x - average(x)[:, None]) * (y - average(y)[:, None]))


def slope(y: Floats, x: Floats) -> Floats:
    """The least-squares slope; NaN where x is constant by the tolerance of ``lm``."""
    spread = squares(x)
    return np.where(spread > DEFAULT_TOLERANCE**2 * total(x**2), _products(y, x) / spread, np.nan)


def correlation(y: Floats, x: Floats) -> Floats:
    """Pearson's correlation."""
    return np.clip(_products(y, x) / np.sqrt(squares(x)) / np.sqrt(squares(y)), -1, 1)


def _tally(codes: Codes, levels: int, weights: Floats | None = None) -> NDArray[Any]:
    """The count, or the sum of the weights, at each level."""
    cells = (codes + levels * np.arange(len(codes))[:, None]).ravel()
    sums = np.bincount(cells, None if weights is None else weights.ravel(), len(codes) * levels)
    return sums.reshape(len(codes), levels)


def one_way_f(y: Floats, groups: Codes) -> Floats:
    """The F of a one-way analysis of variance, on the groups that are present."""
    y, levels = y - average(y)[:, None], int(groups.max()) + 1
    sizes = _tally(groups, levels)
    means, present = _tally(groups, levels, y) / np.maximum(sizes, 1), total(sizes > 0)
    within = total((y - np.take_along_axis(means, groups, axis=1)) ** 2) / (y.shape[1] - present)
    return np.where(present > 1, total(sizes * means**2) / (present - 1) / within, np.nan)


def goodness_of_fit(codes: Codes, p: Floats) -> Floats:
    """Pearson's chi-squared against these probabilities."""
    expected = codes.shape[1] * p
    return total((_tally(codes, len(p)) - expected) ** 2 / expected)


def association(y: Codes, x: Codes, correct: bool = True) -> Floats:
    """Pearson's chi-squared on the levels that are present, with Yates's correction if 2 by 2."""
    height, width = int(y.max()) + 1, int(x.max()) + 1
    counts = _tally(y.astype(np.int64) * width + x, height * width).reshape(-1, height, width)
    across, down = counts.sum(axis=2), counts.sum(axis=1)
    expected = (across[:, :, None] * down[:, None] / y.shape[1]).reshape(len(y), -1)
    gaps = np.abs(counts.reshape(len(y), -1) - expected)
    df = (total(across > 0) - 1) * (total(down > 0) - 1)
    if correct:
        smallest = gaps.min(axis=1, where=expected > 0, initial=0.5)
        gaps -= np.where(df == 1, smallest, 0)[:, None]
    return np.where(df > 0, total(np.where(expected > 0, gaps**2 / expected, 0)), np.nan)
