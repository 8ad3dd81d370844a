"""The likelihood of `gls`, with the coefficients and sigma profiled out, and its maximum."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from regress.base.values import Floats
from regress.errors import DataError, warn
from regress.fitting.observations import Observations
from regress.models.correlated.correlations import Correlation
from regress.models.correlated.variances import Variance
from regress.numerics.triangle import Solution, absorb, empty_triangle, solve

_STEP = 1e-3
_ROUNDS = 100


class Whitened(NamedTuple):
    """The triangle of the independent rows, and the log determinant of what they were times."""

    triangle: Floats
    log_determinant: float


@dataclass(frozen=True, eq=False)
class Estimate:
    """The fit at the best parameters, and the covariate that the variance function ended with."""

    correlation: Correlation | None
    variance: Variance | None
    covariate: Floats
    solution: Solution
    log_likelihood: float


class Likelihood:
    """It holds ``[X | y]``, sorted by group and time."""

    def __init__(
        self,
        rows: Observations,
        correlation: Correlation | None,
        variance: Variance | None,
        is_reml: bool,
    ) -> None:
        n, self.width = rows.row_count, rows.design.width
        self.rows, self.is_reml, self.df = rows, is_reml, n - self.width * is_reml
        self.order, self.layout, met = np.arange(n), None, np.arange(n)
        if correlation is not None:
            correlation, self.order, self.layout = correlation.laid_out(rows)
            met = self.order[np.lexsort((self.order, self.layout.codes))]
        self.codes, self.covariate = np.zeros(n, np.intp), np.ones(n)
        if variance is not None:
            groups, given = (
                variance.form.groups(rows).by_appearance(met),
                variance.form.values(rows),
            )
            variance, self.codes = variance.for_groups(groups.labels), groups.codes
            self.covariate = self.covariate if given is None else given
        self.correlation, self.variance = correlation, variance
        self.data = np.column_stack([rows.design_rows.matrix(), rows.target()])[self.order]

    def structures(self, free: Floats) -> tuple[Correlation | None, Variance | None]:
        """The two structures at these free parameters."""
        first = 0 if self.correlation is None else len(self.correlation.free)
        return (
            self.correlation and self.correlation.at(free[:first]),
            self.variance and self.variance.at(free[first:]),
        )

    @property
    def free(self) -> Floats:
        """The free parameters at which the structures stand."""
        return np.concatenate(
            [[], *(each.free for each in (self.correlation, self.variance) if each)]
        )

    @property
    def units(self) -> Floats:
        """For each free parameter, a change that makes a moderate difference."""
        units = np.ones(len(self.free))
        if self.variance is not None:
            units[len(units) - len(self.variance.free) :] = self.variance.units(self.covariate)
        return units

    def whitened(self, free: Floats) -> Whitened:
        """The rows under these parameters."""
        (correlation, variance), data, total = self.structures(free), self.data, 0.0
        if variance is not None:
            logs = variance.log_spreads(self.covariate, self.codes)[self.order]
            data, total = data * np.exp(-logs)[:, None], float(logs.sum())
        if correlation is not None and self.layout is not None:
            data, more = correlation.whiten(data, self.layout)
            total += more
        return Whitened(absorb(empty_triangle(self.width + 1), np.array(data, order="F")), total)

    def log_sigma(self, free: Floats) -> float:
        """The log of the best sigma under these parameters."""
        return math.log(abs(self.whitened(free).triangle[-1, -1]) / math.sqrt(self.df))

    def value(self, free: Floats) -> float:
        """Minus the log-likelihood."""
        with np.errstate(all="ignore"):
            try:
                triangle, total = self.whitened(free)
            except ValueError:  # So near the limits that a covariance is singular.
                return math.inf
            logs = np.log(np.abs(triangle.diagonal()))
            total += self.df * (logs[-1] + (math.log(2 * math.pi / self.df) + 1) / 2)
            total += logs[:-1].sum() * self.is_reml
        return total if math.isfinite(total) else math.inf

    def maximised(self, start: Solution) -> Estimate:
        """The best fit. Where the variance follows the fitted values, they are iterated too."""
        follows_fit = self.variance is not None and self.variance.form.follows_fit
        free, solution = self.free, start
        for turn in range(_ROUNDS):
            if follows_fit:
                self.covariate = self._fitted(solution)
            if self.variance is not None:
                self.variance.check(self.covariate)
            starts = [free] if turn else self._starts()
            free = min((_minimum(self.value, each, self.units) for each in starts), key=self.value)
            if not math.isfinite(value := self.value(free)):
                raise DataError("the likelihood is not finite; try other starting values.")
            solution = solve(self.whitened(free).triangle, self.width, len(self.data), 0)
            if not follows_fit or np.allclose(self._fitted(solution), self.covariate, 1e-9, 0):
                break
        else:
            warn("gls() did not converge: the fitted values and their variances keep changing.")
        return Estimate(*self.structures(free), self.covariate, solution, -value)

    def _starts(self) -> list[Floats]:
        """With two structures the likelihood can have two peaks, so either side is tried too."""
        free, first = self.free, len(self.correlation.free) if self.correlation else 0
        if not 0 < first < len(free):
            return [free]

        def best_beside(variance: Floats) -> Floats:
            def criterion(correlation: Floats) -> float:
                return self.value(np.append(correlation, variance))

            return np.append(_minimum(criterion, free[:first], self.units[:first]), variance)

        return [free, *(best_beside((free + way * self.units)[first:]) for way in (-1, 1))]

    def _fitted(self, solution: Solution) -> Floats:
        return self.rows.product(solution.coefficients[:, 0]) + self.rows.offset()


def gradient(function: Callable[[Floats], Any], at: Floats, step: float = _STEP) -> Floats:
    """By central differences, with an error of the fourth order."""

    def rise(move: Floats) -> Any:
        return function(at + move) - function(at - move)

    rises = [8 * rise(move) - rise(2 * move) for move in step * np.eye(len(at))]
    return np.asarray(np.array(rises) / (12 * step))


def hessian(function: Callable[[Floats], float], at: Floats, step: float = _STEP) -> Floats:
    """By central differences."""
    moves, centre = step * np.eye(len(at)), function(at)

    def bend(move: Floats) -> float:
        return (function(at + move) + function(at - move) - 2 * centre) / step**2

    own, matrix = [bend(move) for move in moves], np.zeros((len(at), len(at)))
    for i, j in zip(*np.tril_indices(len(at), -1), strict=True):
        matrix[i, j] = (bend(moves[i] + moves[j]) - own[i] - own[j]) / 2
    return matrix + matrix.T + np.diag(own)


def _minimum(criterion: Callable[[Floats], float], start: Floats, units: Floats) -> Floats:
    """A quasi-Newton search, then Newton's steps, which settle the last digits."""
    if not len(start) or not math.isfinite(ceiling := criterion(start)):
        return start
    from scipy.optimize import minimize

    def scaled(point: Floats) -> float:
        # The search needs a finite value, even where the likelihood has none.
        return min(criterion(point * units), ceiling + 1e3 * (1 + abs(ceiling)))

    options = {"ftol": 1e-13, "gtol": 1e-6, "maxfun": 10**6, "maxiter": 500}
    found = minimize(scaled, start / units, jac="3-point", method="L-BFGS-B", options=options)
    if found.status == 1:
        warn("gls() did not converge in 500 steps; try other starting values or fewer parameters.")
    point, curvature = found.x, hessian(scaled, found.x)
    for _ in range(2 * bool(np.linalg.eigvalsh(curvature)[0] > 1e-5)):
        moved = point - np.linalg.solve(curvature, gradient(scaled, point))
        if scaled(moved) <= found.fun + 1e-12 * (1 + abs(found.fun)):
            point = moved
    return np.asarray(point * units)
