"""Empirical influence values, for BCa intervals (Davison and Hinkley 1997, section 2.7)."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regress.base.values import Floats
from regress.errors import ArgumentError, DataError
from regress.numerics.triangle import DEFAULT_TOLERANCE
from regress.progress import with_progress
from regress.resampling.bootstrap.boot_replicates import Bootstrap, statistic_values
from regress.resampling.bootstrap.schemes import Scheme

_STEP = 0.001


def influence_values(b: Bootstrap, index: int, t: Floats | None) -> Floats:
    """How much each row moves a statistic, or the one whose replicates are `t`, as boot finds it.

    That is by differentiation for a statistic of weights, by regression on the resamples if they
    are as many as the rows, and otherwise by the jackknife.
    """
    if b.sim == "parametric":
        raise ArgumentError(
            "a parametric bootstrap has no influence values, which a BCa interval needs. "
            'Give them as L, or ask for type=["norm", "basic", "perc"].'
        )
    scheme, n = b._scheme, len(b._scheme.strata)

    def statistic(argument: NDArray[Any]) -> float:
        return float(statistic_values(b._bound(b.data, argument))[index - 1])

    if t is None and scheme.stype == "w":
        return _differentiated(scheme, statistic)
    if n <= b.R:
        return _regressed(b, b.column(index)[1] if t is None else t)
    if t is not None:
        raise DataError(f"a BCa interval of t needs L, or a replicate for each of the {n} rows.")
    rows = np.arange(n)
    each = with_progress(rows, "jackknife", n)
    without = np.array([statistic(scheme.argument(np.delete(rows, i))) for i in each])
    return np.asarray((scheme.sizes - 1) * (statistic(scheme.argument(rows)) - without))


def _differentiated(scheme: Scheme, statistic: Callable[[Floats], float]) -> Floats:
    weights, n = 1 / scheme.sizes, len(scheme.strata)
    step, observed, moved = _STEP / n, statistic(weights), np.empty(n)
    for i in with_progress(range(n), "influence", n):
        tilted = weights * np.where(scheme.strata == scheme.strata[i], 1 - step, 1)
        tilted[i] += step
        moved[i] = statistic(tilted)
    return (moved - observed) / step


def _regressed(b: Bootstrap, t: Floats) -> Floats:
    scheme, is_finite = b._scheme, np.isfinite(t)
    shares = np.array([scheme.counts(rows) for rows in scheme.samples(b._start.copy(), b.R)])
    # A stratum's shares add up to 1, so its first row is the baseline.
    free = np.delete(np.arange(len(scheme.strata)), [rows[0] for rows in scheme.groups])
    x = shares[np.ix_(is_finite, free)] / scheme.sizes[free]
    slopes, _, rank, _ = np.linalg.lstsq(x - x.mean(axis=0), t[is_finite], DEFAULT_TOLERANCE)
    if rank < len(free):
        raise DataError(
            "these resamples do not tell the influence of every row, which a BCa interval needs. "
            'Raise R in an ordinary bootstrap, or ask for type=["norm", "basic", "perc"].'
        )
    values = np.zeros(len(scheme.strata))
    values[free] = slopes
    return scheme.centred(values)
