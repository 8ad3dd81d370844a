"""Gamma and beta probabilities on the log scale, where scipy's underflow.

Densities use the saddle-point form of Loader (2000), "Fast and accurate computation of binomial
probabilities", which does not cancel when the parameters are large.
"""

from functools import cache

import numpy as np
from scipy import special

from regress.distributions.elementwise import Kernel, Values, constant, split

LOG_ROOT_2PI = 0.9189385332046728


def log_poisson(count: Values, mean: Values) -> Values:
    """``log(mean**count * exp(-mean) / count!)`` for any real count from 0 up."""
    saddle = -_stirling_error(count) - _deviance(count, mean) - np.log(count) / 2 - LOG_ROOT_2PI
    return np.where(count == 0, -mean, saddle)[()]


def log_binomial(successes: Values, failures: Values, p: Values, q: Values) -> Values:
    """The log of a binomial probability for real counts above 0, with ``q = 1 - p``."""
    n = successes + failures
    stirling = _stirling_error(n) - _stirling_error(successes) - _stirling_error(failures)
    deviance = _deviance(successes, n * p) + _deviance(failures, n * q)
    return stirling - deviance - np.log(successes * (failures / n)) / 2 - LOG_ROOT_2PI


def log_beta_kernel(x: Values, y: Values, a: Values, b: Values) -> Values:
    """``log(x**a * y**b / B(a, b))`` with ``y = 1 - x``: the density of a beta's logit."""
    return np.log(a * (b / (a + b))) + log_binomial(a, b, x, y)


def beta_tail(x: Values, y: Values, a: Values, b: Values) -> Values:
    """P(Beta(a, b) <= x), taken from ``y = 1 - x`` where x has lost its digits."""
    return split(x < 0.99, _beta_from_x, _beta_from_y, x, y, a, b)


def beta_tail_or_log(far: bool, x: Values, *rest: Values) -> Values:
    """`beta_tail`, or if it is `far` its log."""
    if not far:
        return beta_tail(x, *rest)
    return split(x > 0, log_far_beta_tail, constant(-np.inf), x, *rest)


def shares(part: Values, rest: Values) -> tuple[Values, Values]:
    """The x and y of the beta functions here, each with all its digits."""
    return part / (part + rest), rest / (part + rest)


def _beta_from_x(x: Values, _: Values, a: Values, b: Values) -> Values:
    return special.betainc(a, b, x)


def _beta_from_y(_: Values, y: Values, a: Values, b: Values) -> Values:
    # betaincc is slower, and inexact near 1 for some shapes, so it serves small tails only.
    tail = 1 - special.betainc(b, a, y)
    return split(tail > 0.1, lambda p, *_: p, lambda _, *at: special.betaincc(*at), tail, b, a, y)


def log_far_beta_tail(x: Values, y: Values, a: Values, b: Values) -> Values:
    """The log of `beta_tail`, for x far below the mean."""

    def fall(step: Values) -> Values:
        from_x = -a * step - (a + b) * np.log1p(x * np.expm1(-step))
        from_y = b * step - (a + b) * np.log1p(y * np.expm1(step))
        return np.where(x < y, from_x, from_y)

    return log_beta_kernel(x, y, a, b) + _log_tail_width(fall, a * y - b * x)


def log_far_gamma_tail(x: Values, shape: Values) -> Values:
    """The log of the gamma probability beyond x, for x far from the mean on either side."""
    outward = np.sign(x - shape)

    def fall(step: Values) -> Values:
        return shape * outward * step - x * np.expm1(outward * step)

    return np.log(shape) + log_poisson(shape, x) + _log_tail_width(fall, abs(x - shape))


def _log_tail_width(fall: Kernel, rate: Values) -> Values:
    """The log of the integral of ``exp(fall(step))`` from 0 up, where its slope is ``-rate``.

    A far tail is so nearly exponential that a short Gauss-Laguerre rule is exact.
    """
    nodes, weights = _laguerre_rule()
    steps = np.divide.outer(nodes, rate)
    return np.log(weights @ np.exp(fall(steps) + steps * rate)) - np.log(rate)


@cache
def _laguerre_rule() -> tuple[Values, Values]:
    return np.polynomial.laguerre.laggauss(8)


def _stirling_error(n: Values) -> Values:
    """``log(n!)`` less Stirling's approximation to it."""
    s = 1 / (n * n)
    series = (1 / 12 - s * (1 / 360 - s * (1 / 1260 - s * (1 / 1680 - s / 1188)))) / n
    direct = special.gammaln(n + 1) - (n + 0.5) * np.log(n) + n - LOG_ROOT_2PI
    return np.where(n > 15, series, direct)


def _deviance(count: Values, mean: Values) -> Values:
    """``count * log(count / mean) + mean - count``, by a series where the two are close."""
    v = (count - mean) / (count + mean)
    odd_terms = 0.0
    for power in range(19, 1, -2):
        odd_terms = (odd_terms + 1 / power) * v * v
    series = v * (count - mean + 2 * count * odd_terms)
    log_ratio = np.log(count / mean)
    log_ratio = np.where(np.isinf(log_ratio), np.log(count) - np.log(mean), log_ratio)
    return np.where(abs(v) < 0.1, series, count * log_ratio + mean - count)
