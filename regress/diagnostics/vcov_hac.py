"""Covariances of the coefficients that hold when the errors are correlated in time."""

import math
from typing import Any

import numpy as np
from scipy.linalg import matmul_toeplitz
from scipy.special import spherical_jn

from regress.arguments import checked_count, finite_numbers, flag
from regress.base.values import Floats
from regress.diagnostics.sandwiches import Estimating
from regress.dispatch import verb
from regress.errors import ArgumentError, DataError, warn
from regress.fitting.least_squares import LeastSquaresFit
from regress.fitting.side_frames import row_order
from regress.results.labelled import NamedMatrix

_SMALLEST_WEIGHT = 1e-7


@verb
def vcovHAC(
    x: LeastSquaresFit,
    order_by: Any = None,
    prewhite: int = False,
    weights: Any = None,
    adjust: bool = True,
    *,
    sandwich: bool = True,
    data: Any = None,
) -> NamedMatrix:
    """The covariance under unequal variances and autocorrelation (sandwich's ``vcovHAC``).

    Parameters
    ----------
    x : model
    order_by : str or array-like, optional
        The time of each row, such as ``"~ year"``; by default the rows are in order.
    prewhite : bool or int
        The order of a vector autoregression that is taken out first (Andrews and Monahan 1992).
    weights : array-like, optional
        The weights of the lags 0, 1, ...; by default the quadratic spectral kernel, at the
        bandwidth of Andrews (1991).
    adjust : bool
        Whether to multiply by n / (n - k).
    sandwich : bool
        False gives only the middle of the sandwich.
    data : data frame, optional
        Where the variable of `order_by` is; by default the model's data.

    Returns
    -------
    NamedMatrix

    Examples
    --------
    >>> vcovHAC(lm("dist ~ speed", data("cars")))
                (Intercept)      speed
    (Intercept)   45.874946 -3.3661582
    speed         -3.366158  0.2668263
    """
    series = _Series(x, "vcovHAC", order_by, data, prewhite)
    lags = series.spectral_weights() if weights is None else finite_numbers("weights", weights)
    if not len(lags):
        raise ArgumentError("weights must have one for lag 0 at least.")
    return series.covariance(lags, adjust, sandwich)


@verb
def NeweyWest(
    x: LeastSquaresFit,
    lag: int | None = None,
    order_by: Any = None,
    prewhite: int = True,
    adjust: bool = False,
    *,
    sandwich: bool = True,
    data: Any = None,
) -> NamedMatrix:
    """The same with weights that fall in a line (sandwich's ``NeweyWest``).

    Parameters
    ----------
    x, order_by, prewhite, adjust, sandwich, data
        As in `vcovHAC`. The estimator of Newey and West (1987) has ``prewhite=False``.
    lag : int, optional
        The last lag that has weight; by default chosen as in Newey and West (1994).

    Returns
    -------
    NamedMatrix

    Examples
    --------
    >>> NeweyWest(lm("dist ~ speed", data("cars")), lag=2, prewhite=False)
                (Intercept)      speed
    (Intercept)   41.283690 -2.9843983
    speed         -2.984398  0.2350757
    """
    series = _Series(x, "NeweyWest", order_by, data, prewhite)
    last = series.bartlett_lag() if lag is None else checked_count("lag", lag)
    weights = 1 - np.arange(min(last, len(series.scores)) + 1) / (last + 1)
    return series.covariance(weights, adjust, sandwich)


class _Series:
    """The scores in the order of time, less their autoregression, and what puts that back."""

    def __init__(
        self, model: LeastSquaresFit, verb: str, order_by: Any, data: Any, prewhite: int
    ) -> None:
        self.parts, self.order = Estimating(model, verb), checked_count("prewhite", prewhite)
        self.scores, self.recolour = self.parts.scores, np.eye(model.rank)
        if order_by is not None:
            self.scores = self.scores[row_order(model, order_by, data, verb)]
        elif data is not None:
            raise ArgumentError("data is for the variable of order_by, which is not given.")
        if self.order:
            self._prewhiten()
        # The intercept is left out of the choice of a bandwidth.
        self.slopes = self.scores[:, int(model.terms.intercept and model.rank > 1) :]

    def _prewhiten(self) -> None:
        (n, k), order = self.scores.shape, self.order
        rank, units = 0, np.linalg.norm(self.scores, axis=0)
        # A row with a coefficient to itself leaves that coefficient a score of rounding noise.
        size = np.linalg.norm(self.parts.x, axis=0) * np.abs(self.parts.residuals).mean()
        if n - order > k * order and np.all(units > 1e-10 * size):
            scaled = self.scores / units
            past = np.hstack([scaled[order - lag : n - lag] for lag in range(1, order + 1)])
            slopes, _, rank, _ = np.linalg.lstsq(past, scaled[order:], rcond=1e-10)
        if rank < k * order:
            raise DataError(
                "the scores cannot be prewhitened: there are too few rows, or a coefficient rests "
                "on one row. Pass prewhite=False."
            )
        self.scores = (scaled[order:] - past @ slopes) * units
        lasting = np.linalg.inv(np.eye(k) - slopes.reshape(order, k, k).sum(axis=0))
        self.recolour = lasting / units[:, None] * units

    def spectral_weights(self) -> Floats:
        """The quadratic spectral kernel, as wide as an AR(1) of each score suggests."""
        past, now = (part - part.mean(axis=0) for part in (self.slopes[:-1], self.slopes[1:]))
        with np.errstate(divide="ignore", invalid="ignore"):
            rho = np.sum(past * now, axis=0) / np.sum(past**2, axis=0)
            shares = np.sum((now - rho * past) ** 2, axis=0) ** 2 / (1 - rho) ** 4
            alpha = np.nansum(shares * 4 * rho**2 / (1 - rho) ** 4) / np.nansum(shares)
        if not alpha > 0:
            return np.ones(1)
        n = len(self.scores)
        angles = 1.2 * math.pi * np.arange(1, n) / (1.3221 * (n * alpha) ** 0.2)
        weights = np.append(1, 3 * spherical_jn(1, angles) / angles)
        return weights[: np.flatnonzero(np.abs(weights) > _SMALLEST_WEIGHT)[-1] + 1]

    def bartlett_lag(self) -> int:
        """The lag that the first autocovariances of the sum of the scores suggest."""
        total, n = self.slopes.sum(axis=1), len(self.parts.x)
        lags = np.arange(1, min(int((3 if self.order else 4) * (n / 100) ** (2 / 9)) + 1, n))
        products = np.array([total[lag:] @ total[:-lag] for lag in lags])
        ratio = 2 * lags @ products / (total @ total + 2 * products.sum() or math.inf)
        return int(1.1447 * (ratio**2 * n) ** (1 / 3))

    def covariance(self, weights: Floats, adjust: bool, sandwich: bool) -> NamedMatrix:
        """The weighted sum of the autocovariances, by the FFT, as a sandwich."""
        n = len(self.scores)
        if len(weights) > n:
            warn(f"there are more lags than rows; only the first {n} are used.")
        padded = np.pad(weights[:n], (0, max(0, n - len(weights))))
        products = self.scores.T @ matmul_toeplitz(padded, self.scores)
        if flag("adjust", adjust):
            products *= self.parts.count / self.parts.model.residual_df
        return self.parts.covariance(self.recolour.T @ products @ self.recolour, sandwich)
