"""The solutions of the elastic net along a sequence of lambdas, for standardised columns.

The objective is that of Friedman, Hastie and Tibshirani (2010): half the mean deviance, plus
``lambda * sum(factors * (alpha * |b| + (1 - alpha) * b**2 / 2))``.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, xlogy

from regress.base.values import Floats, Positions
from regress.errors import warn
from regress.models.penalized.quadratic import SLACK, Minimiser, lasso_path

# The coefficients at one lambda, and the mean deviance that they leave.
Solution = tuple[Floats, float]

_NEWTON_STEPS = 200
# So many multiplications take no longer than the Python of one step.
_CHEAP = 1e6


@dataclass(frozen=True)
class Penalty:
    """Each column's share of the penalty, and the limits of its coefficient."""

    alpha: float
    factors: Floats
    lower: Floats
    upper: Floats

    @property
    def is_plain(self) -> bool:
        """Whether all columns are treated alike, without limits."""
        return bool(np.all((self.factors == 1) & np.isinf(self.lower) & np.isinf(self.upper)))

    def on(self, columns: Positions) -> "Penalty":
        """For these columns alone."""
        return Penalty(self.alpha, self.factors[columns], self.lower[columns], self.upper[columns])

    def with_intercept(self) -> "Penalty":
        """With a free column at the end."""
        ends = ((self.factors, 0), (self.lower, -np.inf), (self.upper, np.inf))
        return Penalty(self.alpha, *(np.append(*each) for each in ends))

    def at(self, b: Floats) -> float:
        """Its value for a lambda of 1."""
        return float(self.factors @ (self.alpha * np.abs(b) + (1 - self.alpha) / 2 * b * b))

    def minimum(self, by: Minimiser, gram: Floats, c: Floats, lambda_: float, b: Floats) -> Floats:
        """Of the penalty plus a quadratic, starting from `b`."""
        shares = lambda_ * self.factors
        ridged = gram + np.diag((1 - self.alpha) * shares) if self.alpha < 1 else gram
        return by(ridged, c, self.alpha * shares, self.lower, self.upper, b)


def mean_of(family: str, eta: Floats) -> Floats:
    """The mean response at a linear predictor."""
    if family == "gaussian":
        return eta
    return np.asarray(expit(eta) if family == "binomial" else np.exp(np.minimum(eta, 700)))


def deviances(family: str, y: Floats, eta: Floats) -> Floats:
    """Each row's deviance."""
    if family == "gaussian":
        return np.asarray((y - eta) ** 2)
    if family == "binomial":
        return np.asarray(2 * (np.logaddexp(0, eta) - y * eta + xlogy(y, y) + xlogy(1 - y, 1 - y)))
    return np.asarray(2 * (xlogy(y, y) - y * eta - y + mean_of(family, eta)))


class Squares:
    """Least squares with no more columns than rows, from the cross-products alone."""

    def __init__(self, x: Floats, y: Floats, weights: Floats, penalty: Penalty, by: Minimiser):
        scaled = x * np.sqrt(weights)[:, None] if np.ptp(weights) else x
        self.gram = scaled.T @ scaled * (1 if scaled is not x else weights[0])
        self.c, self.total = (weights * y) @ x, float(weights @ y**2)
        self.penalty, self.by = penalty, by

    def slope(self, b: Floats) -> Floats:
        """How fast the fit gains from each coefficient."""
        return self.c - b @ self.gram

    def solutions(self, lambdas: Floats, b: Floats) -> Iterator[Solution]:
        """One for each lambda in turn."""
        path, is_exact = self._at_once(lambdas)
        left = self._left(path).tolist()
        for k, lambda_ in enumerate(lambdas):
            if is_exact[k]:
                self.by.passes += 1
                yield (b := path[k]), left[k]
            else:
                b = self.penalty.minimum(self.by, self.gram, self.c, lambda_, b)
                yield b, float(self._left(b))

    def _left(self, path: Floats) -> Floats:
        return np.asarray(self.total - np.sum(path * (self.c + self.slope(path)), axis=-1))

    def _at_once(self, lambdas: Floats) -> tuple[Floats, Floats]:
        """The whole path of plain ridge or lasso, and which of its rows can be trusted."""
        path, column = np.zeros((len(lambdas), len(self.c))), lambdas[:, None]
        if len(lambdas) == 1 or not self.penalty.is_plain or 0 < self.penalty.alpha < 1:
            return path, np.zeros(len(lambdas))
        if self.penalty.alpha == 0:
            values, vectors = np.linalg.eigh(self.gram)
            floor = 1e-9 * values[-1]
            path = (self.c @ vectors / np.maximum(values + column, floor)) @ vectors.T
            return path, values[0] + lambdas > floor
        path = lasso_path(self.gram, self.c, lambdas)
        slopes = self.slope(path)
        misses = np.where(path, np.abs(slopes - column * np.sign(path)), np.abs(slopes) - column)
        return path, misses.max(axis=1) < SLACK


class Likelihood:
    """Any family and shape, by Newton's method on the columns that have come into play."""

    def __init__(
        self,
        family: str,
        x: Floats,
        y: Floats,
        weights: Floats,
        offset: Floats,
        penalty: Penalty,
        by: Minimiser,
    ):
        self.family, self.x, self.y = family, np.asfortranarray(x), y
        self.weights, self.offset, self.penalty, self.by = weights, offset, penalty, by
        self._use(np.flatnonzero(penalty.factors * penalty.alpha == 0))

    def _use(self, columns: Positions) -> None:
        self.columns, self.part = columns, self.x[:, columns]
        self.hessian: Floats | None = None

    def _residuals(self, eta: Floats) -> Floats:
        return self.weights * (self.y - mean_of(self.family, eta))

    def _eta(self, b: Floats) -> Floats:
        return self.offset + self.part @ b

    def _deviance(self, eta: Floats) -> float:
        return float(self.weights @ deviances(self.family, self.y, eta))

    def slope(self, b: Floats) -> Floats:
        """How fast the fit gains from each coefficient."""
        return self._residuals(self._eta(b[self.columns])) @ self.x

    def solutions(self, lambdas: Floats, b: Floats) -> Iterator[Solution]:
        """One for each lambda in turn."""
        slope, before, penalty = self.slope(b), b, self.penalty
        for k, lambda_ in enumerate(lambdas):
            l1, gaps = lambda_ * penalty.alpha * penalty.factors, -np.diff(lambdas[k - 2 : k + 1])
            # Start where the path was heading, short of zero and of the limits.
            share = min(gaps[1] / gaps[0], 1) if k > 1 and gaps[0] else 0
            guess = np.clip(b + share * (b - before), penalty.lower, penalty.upper)
            before, b = b, np.where(guess * b > 0, guess, b)
            while True:
                # Those that are nearly due come too, so that the columns seldom change.
                wanted = np.union1d(self.columns, np.flatnonzero(np.abs(slope) > 0.9 * l1))
                if len(wanted) > len(self.columns):
                    self._use(wanted)
                b[self.columns], deviance = self._newton(lambda_, b[self.columns])
                slope = self.slope(b)
                if not np.delete(np.abs(slope) > l1, self.columns).any():
                    break
            yield b, deviance

    def _newton(self, lambda_: float, b: Floats) -> Solution:
        penalty, eta, last = self.penalty.on(self.columns), self._eta(b), np.inf
        deviance = self._deviance(eta)
        for _ in range(_NEWTON_STEPS):
            hessian = self._curvature(eta) if self.hessian is None else self.hessian
            c = self._residuals(eta) @ self.part + hessian @ b
            new = penalty.minimum(self.by, hessian, c, lambda_, b)
            size, cost = np.abs(new - b).max(initial=0), deviance / 2 + lambda_ * penalty.at(b)
            for _ in range(60):
                deviance = self._deviance(eta := self._eta(new))
                if deviance / 2 + lambda_ * penalty.at(new) <= cost + 1e-12 * (1 + abs(cost)):
                    break
                new = (b + new) / 2
            b = new
            # The error that is left is about the size of the next step.
            left = size * min(size / last, 1) if last < np.inf else size
            if left <= 1e-10 * max(1, np.abs(b).max(initial=0)) or self.family == "gaussian":
                self.hessian = hessian
                return b, deviance
            # A large curvature costs far more than a step, so is kept while steps shrink quickly.
            is_kept = size < 0.05 * last and self.part.size * len(b) > _CHEAP
            self.hessian, last = hessian if is_kept else None, size
        warn(f"glmnet did not converge at lambda {lambda_:g}; the fit may be perfect there.")
        return b, deviance

    def _curvature(self, eta: Floats) -> Floats:
        mean = mean_of(self.family, eta)
        variances = {"gaussian": np.ones(1), "binomial": mean * (1 - mean), "poisson": mean}
        variance = variances[self.family]
        scaled = self.part * np.sqrt(self.weights * np.maximum(variance, 1e-12))[:, None]
        return np.asarray(scaled.T @ scaled)
