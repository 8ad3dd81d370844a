"""Rows made independent, in time and memory that grow as the rows do.

Each function takes rows that are sorted by group and time. It returns ``L^-1`` times them, where
``L L'`` is their correlation matrix, and the log of the determinant of `L`.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg import cholesky_banded, lapack

from regress.base.values import Floats, Positions


@dataclass(frozen=True, eq=False)
class Layout:
    """For each sorted row, its group, its place in that from 0, and the time since the last."""

    codes: Positions
    places: Positions
    gaps: Floats

    @cached_property
    def sizes(self) -> Positions:
        """The rows of each group."""
        return np.bincount(self.codes)

    @cached_property
    def is_regular(self) -> bool:
        """Whether every row follows the last by one step."""
        return bool(np.all(self.gaps[self.places > 0] == 1))


def first_order(rows: Floats, layout: Layout, phi: float) -> tuple[Floats, float]:
    """The correlation is `phi` to the power of the time between, so one earlier row says all."""
    links = np.where(layout.places > 0, phi**layout.gaps, 0)
    spreads = np.sqrt((1 - links) * (1 + links))
    innovations = rows - links[:, None] * np.roll(rows, 1, axis=0)
    return innovations / spreads[:, None], float(np.log(spreads).sum())


def exchangeable(rows: Floats, layout: Layout, rho: float) -> tuple[Floats, float]:
    """All correlations are `rho`: a group's mean and its Helmert contrasts are independent."""
    sizes, places = layout.sizes, layout.places
    starts = np.cumsum(sizes) - sizes
    means = np.add.reduceat(rows, starts) / sizes[:, None]
    centred = rows - means[layout.codes]
    # The earlier groups add up to zero, so the running sum starts afresh in each.
    earlier = np.cumsum(centred, axis=0) - centred
    lengths = np.sqrt(np.maximum(places * (places + 1.0), 1) * (1 - rho))
    white = (places[:, None] * centred - earlier) / lengths[:, None]
    variances = 1 + (sizes - 1) * rho
    white[starts] = means * np.sqrt(sizes / variances)[:, None]
    return white, float(np.log(variances).sum() + (len(rows) - len(sizes)) * np.log1p(-rho)) / 2


def arma(rows: Floats, layout: Layout, phi: Floats, theta: Floats) -> tuple[Floats, float]:
    """An autoregression `phi` with a moving average `theta`."""
    size = max(len(phi), len(theta) + 1)
    step, shock = np.eye(size, k=1), np.zeros(size)
    step[: len(phi), 0], shock[: len(theta) + 1] = phi, [1, *theta]
    # The covariance of a state whose first element is the error.
    lyapunov = np.eye(size**2) - np.kron(step, step)
    state = np.linalg.solve(lyapunov, np.kron(shock, shock)).reshape(size, size)
    state /= state[0, 0]
    if not layout.is_regular:
        return _filtered(rows, layout, step, state)
    lags = range(len(phi) + size + 1)
    correlations = np.array([np.linalg.matrix_power(step, k)[0] @ state[:, 0] for k in lags])
    return _banded(rows, layout.places, phi, correlations, size)


def _banded(
    rows: Floats, places: Positions, phi: Floats, correlations: Floats, size: int
) -> tuple[Floats, float]:
    """Ansley (1979): without the autoregression, the covariance is a band."""
    n, order = len(rows), len(phi)
    is_late, filtered = (places >= order).astype(np.intp), rows.copy()
    for lag, slope in enumerate(phi, 1):
        filtered[lag:] -= slope * is_late[lag:, None] * rows[:-lag]
    filters, back = np.array([np.eye(order + 1)[0], [1, *-phi]]), np.arange(order + 1)
    band = np.zeros((min(size, n), n))
    for lag in range(len(band)):
        table = filters @ correlations[np.abs(lag + back - back[:, None])] @ filters.T
        band[lag, : n - lag] = table[is_late[lag:], is_late[: n - lag]] * (places[lag:] >= lag)
    factor = cholesky_banded(band, lower=True)
    return lapack.dtbtrs(factor, filtered, uplo="L")[0], float(np.log(factor[0]).sum())


def _filtered(rows: Floats, layout: Layout, step: Floats, state: Floats) -> tuple[Floats, float]:
    """Kalman's filter, which steps over missing times (Jones 1980), for all groups at once."""
    gaps, kinds = np.unique(layout.gaps, return_inverse=True)
    leaps = np.array([np.linalg.matrix_power(step, int(gap)) for gap in gaps])
    # With the longest groups first, those that have a k-th row are the first few.
    sizes = layout.sizes
    starts = (np.cumsum(sizes) - sizes)[np.argsort(-sizes)]
    means = np.zeros((len(starts), len(step), rows.shape[1]))
    known = np.zeros((len(starts), *state.shape))
    white, variances = np.empty_like(rows), np.empty(len(rows))
    for place, count in enumerate(np.bincount(layout.places)):
        here = starts[:count] + place
        leap = leaps[kinds[here]]
        means, known = leap @ means[:count], leap @ known[:count] @ leap.transpose(0, 2, 1)
        shared = (state - known)[:, :, :1]
        gains, white[here], variances[here] = (
            shared / shared[:, :1],
            rows[here] - means[:, 0],
            shared[:, 0, 0],
        )
        means += gains * white[here, None]
        known += gains * shared.transpose(0, 2, 1)
    return white / np.sqrt(variances)[:, None], float(np.log(variances).sum() / 2)
