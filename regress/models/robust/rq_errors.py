"""The uncertainty of regression quantiles (Koenker 2005, chapter 3)."""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

from regress.base.values import Floats
from regress.errors import DataError, warn
from regress.inference.confint import t_multiplier
from regress.models.robust.simplex import Vertex, best_vertex, rank_limit
from regress.numerics.descriptive import quantiles
from regress.numerics.triangle import Solution, absorb, empty_triangle, solve
from regress.progress import with_progress
from regress.rng.indices import with_replacement
from regress.rng.stream import drawing, live_stream


class Sandwich(NamedTuple):
    """The inverse of X'FX, where F holds the density of each row at its quantile; and X'X."""

    inverse: Floats
    products: Floats

    def covariance(self, tau: float) -> Floats:
        """The covariance of the coefficients."""
        return np.asarray(tau * (1 - tau) * self.inverse @ self.products @ self.inverse)


def _factored(x: Floats) -> Solution:
    triangle = absorb(empty_triangle(x.shape[1]), np.array(x, order="F"))
    return solve(np.pad(triangle, (0, 1)), x.shape[1], len(x))


def _normal_density(z: Floats | float) -> Floats:
    return np.asarray(np.exp(-np.square(z) / 2) / math.sqrt(2 * math.pi))


def rank_intervals(best: Vertex, alpha: float) -> Floats:
    """For each coefficient, the values that a rank test at level `alpha` does not reject."""
    (n, p), tau = best.x.shape, best.tau
    variances = tau * (1 - tau) / _factored(best.x).unscaled_covariance.diagonal()
    cutoffs = t_multiplier(1 - alpha, n - p) * np.sqrt(variances)
    return np.array([[rank_limit(best, j, way, cutoffs[j]) for way in (-1, 1)] for j in range(p)])


def _bandwidth(tau: float, n: int, hs: bool) -> float:
    """Hall and Sheather's or else Bofinger's, halved until it stays between 0 and 1."""
    z = float(ndtri(tau))
    density, curve = float(_normal_density(z)), 2 * z**2 + 1
    if hs:
        width = (1.5 * ndtri(0.975) ** 2 * density**2 / curve / n) ** (1 / 3)
    else:
        width = (4.5 * density**4 / curve**2 / n) ** (1 / 5)
    while width >= min(tau, 1 - tau):
        width /= 2
    return float(width)


def sandwich_of(best: Vertex, se: str, hs: bool = True) -> Sandwich:
    """The densities come from neighbouring quantiles for "nid", and from a kernel for "ker"."""
    x, tau = best.x, best.tau
    width = _bandwidth(tau, len(x), hs)
    if se == "nid":  # Hendricks and Koenker (1992).
        upper, lower = (best_vertex(x, best.y, tau + way * width).coefficients for way in (1, -1))
        gaps = x @ (upper - lower)
        is_apart = gaps > 1e4 * best.noise
        if not is_apart.all():
            warn(f"{np.sum(~is_apart)} non-positive densities: neighbouring quantiles meet there.")
        densities = 2 * width / np.where(is_apart, gaps, np.inf)
    else:  # Powell (1991).
        low, high = quantiles(best.residuals, [0.25, 0.75])
        spread = min(best.residuals.std(ddof=1), (high - low) / 1.34)
        width = (ndtri(tau + width) - ndtri(tau - width)) * spread or math.inf
        densities = _normal_density(best.residuals / width) / width
    weighted = _factored(x * np.sqrt(densities)[:, None])
    if weighted.rank < x.shape[1]:
        raise DataError(
            f'se="{se}" cannot estimate the density of the errors at tau = {tau:g}: there are too '
            'few rows or too many ties. Try se="boot".'
        )
    return Sandwich(weighted.unscaled_covariance, x.T @ x)


def bootstrap_estimates(best: Vertex, count: int) -> Floats:
    """The coefficients of `count` resamples of the rows, drawn from R's stream."""
    estimates = np.empty((count, best.x.shape[1]))
    for each in with_progress(estimates, "Resamples", count):
        with drawing:
            drawn = with_replacement(live_stream(), len(best.y), len(best.y))
        if _factored(best.x[drawn]).rank < len(each):
            raise DataError('a resample lacks the rows that a coefficient needs; try se="nid".')
        each[:] = best_vertex(best.x[drawn], best.y[drawn], best.tau).coefficients
    return estimates
