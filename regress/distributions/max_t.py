"""The largest of several correlated t statistics: Dunnett's distribution and its relatives.

Where the correlation has one factor, as for treatments against a control, the statistics are
independent given that factor and the scale, which leaves a double integral (Dunnett, 1955).
Any other correlation of full rank is left to `max_normal_tail`. A singular one is sampled by
direction, with a fixed seed.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from regress.distributions.max_normal import max_normal_tail
from regress.distributions.t import pt, qt
from regress.numerics.triangle import Floats
from regress.progress import with_progress

_DIRECTIONS = 2**20
_BLOCK = 2**14
# The quadrature's step shrinks as a loading nears 1; past this, sampling is quicker.
_LARGEST_LOADING = 0.9995


def max_t_probability(
    q: ArrayLike, correlation: ArrayLike, df: float, two_sided: bool = True
) -> Floats:
    """P(max |T| <= q), or P(max T <= q) if not `two_sided`, for each element of `q`."""
    q = np.asarray(q, float)
    distribution = _distribution(np.atleast_2d(np.asarray(correlation, float)), df, two_sided)
    return np.reshape([distribution(each) for each in q.flat], q.shape)


def max_t_quantile(p: float, correlation: ArrayLike, df: float, two_sided: bool = True) -> float:
    """The critical value at which `max_t_probability` is `p`."""
    from scipy.optimize import brentq

    correlation = np.atleast_2d(np.asarray(correlation, float))
    distribution = cache(_distribution(correlation, df, two_sided))
    # It lies between the unadjusted value and Bonferroni's.
    tail = (1 - p) / (2 if two_sided else 1)
    low, high = qt([tail, tail / len(correlation)], df, lower_tail=False)
    if not distribution(low) < p:
        return float(low)
    if not distribution(high) > p:
        return float(high)
    return float(brentq(lambda q: distribution(q) - p, low, high, xtol=1e-7))


def _distribution(correlation: Floats, df: float, two_sided: bool) -> Callable[[float], float]:
    integral = _integral(correlation, df, two_sided)

    def probability(q: float) -> float:
        # The same bounds settle the far tails better than any integral would.
        tail = min(pt(q, df, lower_tail=False) * (2 if two_sided else 1), 1)
        low, high = max(1 - len(correlation) * tail, 0), 1 - tail
        if not high - low > 1e-10:
            return float(low)
        return float(np.clip(integral(q), low, high))

    return probability


def _one_factor(correlation: Floats) -> Floats | None:
    """Loadings whose products are the correlations, if there are such."""
    between = correlation - np.diag(np.diag(correlation))
    i, j = np.unravel_index(np.abs(between).argmax(), between.shape)
    if abs(between[i, j]) < 1e-12:
        return np.zeros(len(between))
    shared = between[i] * between[j]
    third = np.abs(shared).argmax()
    ratio = between[i, third] / between[j, third] if abs(shared[third]) > 1e-20 else 1
    leading = np.sqrt(abs(between[i, j] * ratio))
    loadings: Floats = between[i] / leading
    loadings[i] = leading
    implied = np.outer(loadings, loadings) - np.diag(loadings**2)
    fits = np.abs(implied - between).max() < 1e-9 and np.abs(loadings).max() < _LARGEST_LOADING
    return loadings if fits else None


def _by_quadrature(q: float, loadings: Floats, df: float, two_sided: bool) -> float:
    """Trapezoid rules, which converge geometrically for these smooth, bell-shaped integrands."""
    scales, scale_weights = _scale_rule(df)
    step = 0.5 / np.sqrt(1 + np.log1p(len(loadings)) / (1 - (loadings**2).max()))
    factor = np.arange(-7, 7, step)
    bound = q * scales[:, None]
    given = np.ones((len(scales), len(factor)))
    for loading, count in zip(*np.unique(loadings.round(12), return_counts=True), strict=True):
        mean, sd = loading * factor, np.sqrt(1 - loading**2)
        below = special.ndtr((-bound - mean) / sd) if two_sided else 0
        given *= (special.ndtr((bound - mean) / sd) - below) ** count
    factor_weights = np.exp(-(factor**2) / 2)
    return float(scale_weights @ given @ factor_weights / factor_weights.sum())


def _scale_rule(df: float) -> tuple[Floats, Floats]:
    """Nodes, even on the log scale, and weights for S, where df * S**2 is chi-squared."""
    if df > 1e10:
        return np.ones(1), np.ones(1)
    low, high = np.log(special.chdtri(df, [1 - 1e-12, 1e-12]) / df) / 2
    logs = np.linspace(low, high, max(int((high - low) * 12), 40))
    weights = np.exp(df * (logs - np.expm1(2 * logs) / 2))
    return np.exp(logs), weights / weights.sum()


def _integral(correlation: Floats, df: float, two_sided: bool) -> Callable[[float], float]:
    """The quickest accurate way to the probability, with the work that all bounds share done."""
    loadings = _one_factor(correlation)
    if loadings is not None:
        return lambda q: _by_quadrature(q, loadings, df, two_sided)
    variances, axes = np.linalg.eigh(correlation)
    if (kept := variances > 1e-8).all():
        return _by_scaling(correlation, df, two_sided)
    # Some statistics are sums of others, as all pairs are.
    largest = _largest_by_direction(axes[:, kept] * np.sqrt(variances[kept]), two_sided)
    return lambda q: _by_directions(q, largest, int(kept.sum()), min(df, 1e9))


def _by_scaling(correlation: Floats, df: float, two_sided: bool) -> Callable[[float], float]:
    """The t statistics are normal ones over a common scale, so one tail serves all bounds."""
    tail, (scales, weights) = max_normal_tail(correlation, two_sided), _scale_rule(df)
    return lambda q: float(1 - weights @ tail(q * scales))


def _largest_by_direction(root: Floats, two_sided: bool) -> Floats:
    """Evenly spaced quantiles of the largest statistic, over t vectors of unit length."""
    from scipy.stats import qmc

    sampler = qmc.MultivariateNormalQMC(np.zeros(root.shape[1]), seed=1)
    largest = []
    blocks = _DIRECTIONS // _BLOCK
    for _ in with_progress(range(blocks), "directions", blocks):
        normals = sampler.random(_BLOCK)
        statistics = root @ normals.T / np.linalg.norm(normals, axis=1)
        largest.append((np.abs(statistics) if two_sided else statistics).max(axis=0))
    return np.asarray(np.sort(largest, axis=None).reshape(_BLOCK, -1).mean(axis=1))


def _by_directions(q: float, largest: Floats, rank: int, df: float) -> float:
    """Whatever its direction, the squared length of the t vector is its rank times an F."""
    short = np.where(q * largest > 0, special.fdtr(rank, df, (q / largest) ** 2 / rank), 0)
    return float(np.where(largest > 0, short, 1 - short).mean())
