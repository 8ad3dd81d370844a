"""What one pass over the rows finds at a point of the scoring. Each takes a stripe of rows.

Sums are not written as inner products, for which BLAS would start threads beside ours.
"""

import math
from dataclasses import dataclass
from operator import add
from typing import NamedTuple

import numpy as np

from regress.base.values import Floats, Positions
from regress.fitting.links import Link
from regress.fitting.observations import Observations
from regress.models.generalized.distributions import Distribution
from regress.models.generalized.response import trials_of
from regress.numerics.triangle import merge


@dataclass(frozen=True, eq=False)
class Point:
    """A linear predictor: that of `coefficients`, or the given `values`, or the family's start."""

    coefficients: Floats | None = None
    values: Floats | float | None = None
    # Whether the coefficients obey the fit's constraints, so that a step can fall back to them.
    is_feasible: bool = True


class State(NamedTuple):
    """The deviance at a point, NaN if a mean is out of range, and the next step's triangle."""

    deviance: float
    triangle: Floats | None

    def joined(self, other: "State") -> "State":
        """Of both sets of rows."""
        if self.triangle is None or other.triangle is None:
            return State(self.deviance + other.deviance, None)
        return State(self.deviance + other.deviance, merge(self.triangle, other.triangle))


@dataclass(frozen=True, eq=False)
class Passes:
    """A distribution and a link. `free` columns of X are fitted, and the others `held`."""

    distribution: Distribution
    link: Link
    free: Positions | None = None
    held: Floats | None = None

    def eta(self, point: Point, rows: Observations, stripe: slice) -> Floats:
        """The linear predictor."""
        if point.coefficients is not None:
            eta = rows.product(point.coefficients, stripe)
            return eta if rows.frame.offset is None else eta + rows.offset(stripe)
        if isinstance(point.values, np.ndarray):
            return point.values[stripe]
        y = rows.column(stripe)
        if point.values is not None:
            return np.full(len(y), point.values)
        trials = trials_of(rows, stripe)
        return self.link.linkfun(self.distribution.first_means(y, 1 if trials is None else trials))

    def scales(self, mu: Floats, rows: Observations, stripe: slice) -> Floats:
        """One over the standard deviation of each response, at a dispersion of 1."""
        weights = 1 if rows.weights is None else rows.weights[stripe]
        return np.sqrt(weights / self.distribution.variance(mu))

    def root_weights(self, point: Point, rows: Observations, stripe: slice) -> Floats:
        """The roots of the working weights, with the sign of the link's slope."""
        eta = self.eta(point, rows, stripe)
        return self.link.mu_eta(eta) * self.scales(self.link.linkinv(eta), rows, stripe)

    def working_residuals(self, point: Point, rows: Observations, stripe: slice) -> Floats:
        """The residuals on the scale of the linear predictor."""
        eta = self.eta(point, rows, stripe)
        return (rows.column(stripe) - self.link.linkinv(eta)) / self.link.mu_eta(eta)

    def deviance(self, mu: Floats, rows: Observations, stripe: slice) -> float:
        """The deviance of these means."""
        shares = self.distribution.unit_deviance(rows.column(stripe), mu)
        return float((shares if rows.weights is None else shares * rows.weights[stripe]).sum())

    @np.errstate(all="ignore")
    def deviance_at(self, point: Point, rows: Observations, stripe: slice) -> float:
        """The deviance at a point, whether or not its means are in range."""
        return self.deviance(self.link.linkinv(self.eta(point, rows, stripe)), rows, stripe)

    @np.errstate(all="ignore")
    def deviance_of_mean(self, mean: float, rows: Observations, stripe: slice) -> float:
        """The deviance when every row has this mean."""
        return self.deviance(np.array([mean]), rows, stripe)

    @np.errstate(all="ignore")
    def state(self, point: Point, goes_on: bool, rows: Observations, stripe: slice) -> State:
        """The deviance, and if the scoring `goes_on` the triangle of its next step."""
        eta, distribution = self.eta(point, rows, stripe), self.distribution
        mu, (lowest, highest) = self.link.linkinv(eta), distribution.limits
        is_canonical = self.link.name == distribution.canonical_link
        if not (is_canonical or not len(mu) or (lowest < mu.min() and mu.max() < highest)):
            return State(np.nan, None)
        deviance = self.deviance(mu, rows, stripe)
        if not goes_on or not math.isfinite(deviance):
            return State(deviance, None)
        variances = distribution.variance(mu)
        scales = np.sqrt((1 if rows.weights is None else rows.weights[stripe]) / variances)
        roots = (variances if is_canonical else self.link.mu_eta(eta)) * scales
        target = roots * self._explained(eta, rows, stripe)
        target += scales * (rows.column(stripe) - mu)
        if not math.isfinite(target.sum()):  # As when the start is the log of a response of 0.
            return State(np.nan, None)
        return State(deviance, rows.scaled_triangle(roots, target, stripe, self.free))

    def _explained(self, eta: Floats, rows: Observations, stripe: slice) -> Floats:
        rest = eta if rows.frame.offset is None else eta - rows.offset(stripe)
        return rest if self.held is None else rest - rows.product(self.held, stripe)

    def level_triangle(self, level: float, rows: Observations, stripe: slice) -> Floats:
        """The triangle of the fit that comes closest to a constant linear predictor."""
        eta = self.eta(Point(values=level), rows, stripe)
        return rows.scaled_triangle(
            np.ones(len(eta)), self._explained(eta, rows, stripe), stripe, self.free
        )

    def score_triangle(
        self, before: Point, point: Point, rows: Observations, stripe: slice
    ) -> Floats:
        """The triangle of the working residuals on the free columns, for Rao's test."""
        roots = self.root_weights(before, rows, stripe)
        target = roots * self.working_residuals(point, rows, stripe)
        return rows.scaled_triangle(roots, target, stripe, self.free)

    def pearson(self, before: Point, point: Point, rows: Observations, stripe: slice) -> float:
        """The sum of the squared working residuals, under the weights of the last step."""
        scaled = self.root_weights(before, rows, stripe) * self.working_residuals(
            point, rows, stripe
        )
        return float((scaled**2).sum())

    def log_likelihood(
        self, point: Point, dispersion: float, rows: Observations, stripe: slice
    ) -> float:
        """The log-likelihood, at this dispersion if the distribution has one."""
        y, mu = rows.column(stripe), self.link.linkinv(self.eta(point, rows, stripe))
        weights = np.ones(len(y)) if rows.weights is None else rows.weights[stripe]
        trials, counts = trials_of(rows, stripe), weights > 0
        trials = weights if trials is None else trials
        with np.errstate(all="ignore"):
            shares = self.distribution.log_likelihood(y, mu, weights, trials, dispersion)
        return float(shares[counts].sum())


class Totals(NamedTuple):
    """Sums over the responses. `broken` are not whole counts, and `between` are not 0 or 1."""

    weight: float
    weighted_response: float
    broken: int
    between: int

    def joined(self, other: "Totals") -> "Totals":
        """Of both sets of rows."""
        return Totals(*map(add, self, other))


def response_totals(rows: Observations, stripe: slice) -> Totals:
    """The totals of a stripe."""
    y, trials = rows.column(stripe), trials_of(rows, stripe)
    weights = None if rows.weights is None else rows.weights[stripe]
    weight, total = (len(y), y.sum()) if weights is None else (weights.sum(), (y * weights).sum())
    between, counts = int(np.count_nonzero(y * (1 - y))), y if trials is None else y * trials
    is_whole = trials is None and not between
    broken = 0 if is_whole else int(np.count_nonzero(np.abs(counts - np.round(counts)) > 1e-3))
    return Totals(float(weight), float(total), broken, between)
