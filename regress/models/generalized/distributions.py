"""What each distribution of the response brings to a fit (McCullagh and Nelder 1989, chapter 2)."""

# The methods share the signatures and the descriptions of the first class.
# ruff: noqa: ARG002, D102

import math
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy.special import gammaln, rel_entr, xlog1py, xlogy

from regress import rng
from regress.base.values import Floats
from regress.errors import ArgumentError


@dataclass(frozen=True)
class Distribution:
    """The normal distribution, from which the others say how they differ."""

    variance_name: ClassVar[str] = "constant"
    # The open interval of the mean, and whether a response may lie at its ends.
    limits: ClassVar[tuple[float, float]] = (-math.inf, math.inf)
    reaches_limits: ClassVar[bool] = True
    has_known_dispersion: ClassVar[bool] = False
    mean_name: ClassVar[str] = "response"
    # The link whose slope is the variance, if its means cannot leave the limits.
    canonical_link: ClassVar[str] = ""

    def variance(self, mu: Floats) -> Floats:
        """The variance of a response of weight 1, over the dispersion."""
        return np.ones_like(mu)

    def unit_deviance(self, y: Floats, mu: Floats) -> Floats:
        """Each row's share of the deviance, before its weight."""
        return (y - mu) ** 2

    def first_means(self, y: Floats, trials: Floats | float) -> Floats:
        """Where the scoring starts: near the responses, but inside the limits."""
        return y

    def log_likelihood(
        self, y: Floats, mu: Floats, weights: Floats, trials: Floats, dispersion: float
    ) -> Floats:
        """Of each row of positive weight. `dispersion` is the mean deviance."""
        return (
            -(np.log(2 * np.pi * dispersion / weights) + weights * (y - mu) ** 2 / dispersion) / 2
        )

    def dispersion_divisor(self, count: float, total_weight: float) -> float:
        """What the deviance is averaged over, for the likelihood."""
        return count

    def draw(self, mu: Floats, weights: Floats, count: int, dispersion: float) -> Floats:
        """`count` responses for each mean, one set after another."""
        return np.tile(mu, count) + rng.rnorm(len(mu) * count, 0, np.sqrt(dispersion / weights))


class Binomial(Distribution):
    """The share of successes; the weight is the number of trials."""

    variance_name, limits, has_known_dispersion, mean_name = "mu(1-mu)", (0, 1), True, "prob"
    canonical_link = "logit"

    def variance(self, mu: Floats) -> Floats:
        return mu * (1 - mu)

    def unit_deviance(self, y: Floats, mu: Floats) -> Floats:
        return np.asarray(2 * (rel_entr(y, mu) + rel_entr(1 - y, 1 - mu)))

    def first_means(self, y: Floats, trials: Floats | float) -> Floats:
        return (trials * y + 0.5) / (trials + 1)

    def log_likelihood(
        self, y: Floats, mu: Floats, weights: Floats, trials: Floats, dispersion: float
    ) -> Floats:
        n, k = np.round(trials), np.round(trials * y)
        ways = gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)
        return np.asarray(weights / trials * (ways + xlogy(k, mu) + xlog1py(n - k, -mu)))

    def draw(self, mu: Floats, weights: Floats, count: int, dispersion: float) -> Floats:
        if np.any(weights % 1):
            raise ArgumentError("simulate() needs whole numbers of trials as the weights.")
        return np.asarray(rng.rbinom(len(mu) * count, weights, mu) / np.tile(weights, count))


class Bernoulli(Binomial):
    """Responses that are all 0 or 1, whose deviance needs one logarithm in place of two."""

    def unit_deviance(self, y: Floats, mu: Floats) -> Floats:
        return -2 * np.log(np.abs((1 - y) - mu))


class Poisson(Distribution):
    """Counts whose variance is their mean."""

    variance_name, limits, has_known_dispersion, mean_name = "mu", (0, math.inf), True, "rate"
    canonical_link = "log"

    def variance(self, mu: Floats) -> Floats:
        return mu

    def unit_deviance(self, y: Floats, mu: Floats) -> Floats:
        return np.asarray(2 * (rel_entr(y, mu) - (y - mu)))

    def first_means(self, y: Floats, trials: Floats | float) -> Floats:
        return y + 0.1

    def log_likelihood(
        self, y: Floats, mu: Floats, weights: Floats, trials: Floats, dispersion: float
    ) -> Floats:
        is_count = np.abs(y - np.round(y)) <= 1e-7 * np.maximum(1, y)
        return weights * np.where(is_count, xlogy(y, mu) - mu - gammaln(y + 1), -np.inf)

    def draw(self, mu: Floats, weights: Floats, count: int, dispersion: float) -> Floats:
        return np.asarray(rng.rpois(len(mu) * count, mu))


@dataclass(frozen=True)
class NegativeBinomial(Distribution):
    """Counts whose variance is ``mu + mu^2 / theta``."""

    theta: float
    limits = (0, math.inf)

    def variance(self, mu: Floats) -> Floats:
        return mu + mu**2 / self.theta

    def unit_deviance(self, y: Floats, mu: Floats) -> Floats:
        shift = (y + self.theta) * np.log1p((y - mu) / (mu + self.theta))
        return np.asarray(2 * (rel_entr(y, mu) - shift))

    def first_means(self, y: Floats, trials: Floats | float) -> Floats:
        return np.asarray(y + (y == 0) / 6)

    def log_likelihood(
        self, y: Floats, mu: Floats, weights: Floats, trials: Floats, dispersion: float
    ) -> Floats:
        theta = self.theta
        ways = gammaln(y + theta) - gammaln(theta) - gammaln(y + 1)
        return np.asarray(
            weights * (ways + xlogy(y, mu / (mu + theta)) - theta * np.log1p(mu / theta))
        )

    def draw(self, mu: Floats, weights: Floats, count: int, dispersion: float) -> Floats:
        size = len(mu) * count
        return np.asarray(
            rng.rpois(size, np.tile(mu, count) * rng.rgamma(size, self.theta) / self.theta)
        )


class GammaDistribution(Distribution):
    """Positive amounts with a constant coefficient of variation."""

    variance_name, limits, reaches_limits = "mu^2", (0, math.inf), False

    def variance(self, mu: Floats) -> Floats:
        return mu**2

    def unit_deviance(self, y: Floats, mu: Floats) -> Floats:
        # A zero, which only quasi() admits, has no finite deviance; R counts it as nothing.
        return np.maximum(2 * ((y - mu) / mu - np.log(np.where(y == 0, 1, y / mu))), 0)

    def first_means(self, y: Floats, trials: Floats | float) -> Floats:
        return np.asarray(y + 0.1 * (y == 0))

    def dispersion_divisor(self, count: float, total_weight: float) -> float:
        return total_weight

    def log_likelihood(
        self, y: Floats, mu: Floats, weights: Floats, trials: Floats, dispersion: float
    ) -> Floats:
        shape, scaled = 1 / dispersion, y / (mu * dispersion)
        return np.asarray(weights * (shape * np.log(scaled) - scaled - np.log(y) - gammaln(shape)))

    def draw(self, mu: Floats, weights: Floats, count: int, dispersion: float) -> Floats:
        shapes = weights / dispersion
        return np.asarray(rng.rgamma(len(mu) * count, shapes, shapes / mu))


class InverseGaussian(GammaDistribution):
    """Positive amounts whose variance grows as the cube of the mean."""

    variance_name = "mu^3"

    def variance(self, mu: Floats) -> Floats:
        return mu**3

    def unit_deviance(self, y: Floats, mu: Floats) -> Floats:
        return (y - mu) ** 2 / (y * mu**2)

    def log_likelihood(
        self, y: Floats, mu: Floats, weights: Floats, trials: Floats, dispersion: float
    ) -> Floats:
        misfit = self.unit_deviance(y, mu) / dispersion
        return -weights * (np.log(2 * np.pi * dispersion * y**3) + misfit) / 2

    def draw(self, mu: Floats, weights: Floats, count: int, dispersion: float) -> Floats:
        """By the transformation of Michael, Schucany and Haas (1976)."""
        means, size = np.tile(mu, count), len(mu) * count
        half = means * np.tile(dispersion / weights, count) * rng.rnorm(size) ** 2 / 2
        smaller = 1 / (1 + half + np.sqrt(half * (half + 2)))
        return np.asarray(
            means * np.where(rng.runif(size) * (1 + smaller) <= 1, smaller, 1 / smaller)
        )
