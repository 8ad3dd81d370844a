"""The non-central t, chi-squared and F distributions, as mixtures of central ones.

Every term is positive and summed on the log scale, so both tails keep their digits.
"""

from abc import abstractmethod
from functools import partial
from typing import Any

import numpy as np
from scipy import special

from regress.distributions.central import CHI_SQUARED, FISHER_F, NORMAL
from regress.distributions.elementwise import Kernel, Values, one_by_one
from regress.distributions.family import Family
from regress.distributions.tails import LOG_ROOT_2PI, log_poisson

# Terms this far below the largest, on the log scale, do not reach its last digit.
_NEGLIGIBLE = 42
_POINTS = 128


class _Mixture(Family):
    @abstractmethod
    def log_tail(self, lower: bool, /, *point: Any, **_: Any) -> float:
        """The log of either tail at a single point."""

    def log_far_tail(self, lower: bool, *point: Values) -> Values:
        return np.minimum(one_by_one(partial(self.log_tail, lower), *point), 0)

    def tail(self, lower: bool, *point: Values) -> Values:
        return np.exp(self.log_far_tail(lower, *point))


class _NoncentralChiSquared(_Mixture):
    rule = "df and ncp must be finite and not negative"
    least = 0.0

    def valid(self, df: Values, ncp: Values) -> Values:
        return (df >= 0) & (ncp >= 0) & np.isfinite(df + ncp)

    def log_density(self, *point: Values) -> Values:
        return one_by_one(partial(self._mix, CHI_SQUARED.log_density), *point)

    def log_tail(self, lower: bool, x: float, df: float, ncp: float) -> float:
        if x == df == 0 and ncp > 0:
            return float(-ncp / 2 if lower else np.log(-np.expm1(-ncp / 2)))
        return self._mix(partial(CHI_SQUARED.log_probability, lower), x, df, ncp)

    @staticmethod
    def _mix(central: Kernel, x: float, df: float, ncp: float) -> float:
        return _log_poisson_mixture(lambda j: central(np.full_like(j, x), df + 2 * j), ncp / 2)


class _NoncentralF(_Mixture):
    rule = "df1 and df2 must be positive, and df1 and ncp finite, with ncp not negative"
    least = 0.0

    def valid(self, df1: Values, df2: Values, ncp: Values) -> Values:
        return (df1 > 0) & (df2 > 0) & (ncp >= 0) & np.isfinite(df1 + ncp)

    def log_density(self, *point: Values) -> Values:
        def single(x: float, df1: float, df2: float, ncp: float) -> float:
            def term(j: Values) -> Values:
                shrink = df1 / (df1 + 2 * j)
                return FISHER_F.log_density(x * shrink, df1 + 2 * j, df2 + j * 0) + np.log(shrink)

            return _log_poisson_mixture(term, ncp / 2)

        return one_by_one(single, *point)

    def log_tail(self, lower: bool, x: float, df1: float, df2: float, ncp: float) -> float:
        def term(j: Values) -> Values:
            shrink = df1 / (df1 + 2 * j)
            return FISHER_F.log_probability(lower, x * shrink, df1 + 2 * j, df2 + j * 0)

        return _log_poisson_mixture(term, ncp / 2)


class _NoncentralT(_Mixture):
    """(Z + ncp) / S is normal once the scale S is given."""

    rule = "df must be positive"

    def valid(self, df: Values, _ncp: Values) -> Values:
        return df > 0

    def log_density(self, *point: Values) -> Values:
        def single(x: float, df: float, ncp: float) -> float:
            def given(scale: Values) -> Values:
                return np.log(scale) - (x * scale - ncp) ** 2 / 2 - LOG_ROOT_2PI

            return _log_scale_mixture(given, df, ncp) if np.isfinite(x - ncp) else -np.inf

        return one_by_one(single, *point)

    def log_tail(self, lower: bool, x: float, df: float, ncp: float) -> float:
        if x == 0 or not np.isfinite(x - ncp):
            return float(NORMAL.log_probability(lower, x, ncp, np.float64(1)))
        sign = 1 if lower else -1
        return _log_scale_mixture(lambda s: special.log_ndtr(sign * (x * s - ncp)), df, ncp)


def _log_poisson_mixture(log_term: Kernel, mean: float) -> float:
    """The log of the mean of ``exp(log_term(J))`` for a Poisson count J."""
    if mean == 0:
        return float(log_term(np.zeros(1))[0])

    def weighted(j: Values) -> Values:
        return log_poisson(j, mean) + log_term(j)

    # A bell many counts wide is summed as exactly from every so-many-th count.
    low, stride = 0.0, np.ceil((mean + 10 * np.sqrt(mean)) / _POINTS)
    for _ in range(200):
        counts = low + stride * np.arange(_POINTS + 1)
        terms = weighted(counts)
        if not np.isfinite(terms.max()):
            return float(terms.max())
        if low == 0 and terms[-1] > terms.max() - _NEGLIGIBLE:
            stride *= _POINTS
            continue
        start, stop = _bulk(counts, terms)
        finer = np.ceil((stop - start) / _POINTS)
        if not 0 < finer <= stride / 2:
            break
        low, stride = start, finer
    return _log_sum(terms, stride)


def _log_scale_mixture(log_given: Kernel, df: float, ncp: float) -> float:
    """The log of the mean of ``exp(log_given(S))``, where df * S**2 is chi-squared."""
    if df > 1e18:
        return float(log_given(1.0))
    at_one = np.log(df) + log_poisson(df / 2, df / 2)

    def weighted(log_scale: Values) -> Values:
        fall = df * (log_scale - np.expm1(2 * log_scale) / 2)
        return at_one + fall + log_given(np.exp(log_scale))

    low, high = -750 - _NEGLIGIBLE / df, 300.0
    for _ in range(20):
        grid = np.linspace(low, high, _POINTS)
        start, stop = _bulk(grid, weighted(grid))
        narrowed = 0 < stop - start < (high - low) / 2
        low, high = start, stop
        if not narrowed:
            break
    # The trapezoid rule is exact once it resolves the normal's step, which is 1 / ncp wide.
    points = int(np.clip((high - low) * (10 + 2 * abs(ncp)), 2 * _POINTS, 200_000))
    grid, step = np.linspace(low, high, points, retstep=True)
    return _log_sum(weighted(grid), step)


def _bulk(grid: Values, terms: Values) -> tuple[float, float]:
    """The grid points on either side of the terms that matter."""
    kept = np.flatnonzero(terms >= terms.max() - _NEGLIGIBLE)
    return grid[max(kept[0] - 1, 0)], grid[min(kept[-1] + 1, len(grid) - 1)]


def _log_sum(terms: Values, step: Values) -> float:
    largest = terms.max()
    if largest < -1e18:
        return float(largest)
    return float(largest + np.log(step * np.exp(terms - largest).sum()))


NONCENTRAL_T = _NoncentralT()
NONCENTRAL_CHI_SQUARED = _NoncentralChiSquared()
NONCENTRAL_F = _NoncentralF()
