"""The link functions of generalised linear models.

As R's output shows, a mean never comes closer to 0 or 1 than machine epsilon, and a slope never
falls below it. That keeps the weights positive when the groups are separated.
"""

import sys
from functools import partial
from typing import Any

import numpy as np
from scipy import special

from regress.arguments import one_number
from regress.base.values import Floats
from regress.errors import ArgumentError, did_you_mean, listing
from regress.fitting.links import Link

_EPSILON = sys.float_info.epsilon
# Beyond this R's logistic function jumps to its limit.
_LOGIT_LIMIT = 30


def _odds(eta: Floats) -> Floats:
    if np.abs(eta).max(initial=0) <= _LOGIT_LIMIT:
        return np.exp(eta)
    beyond = np.where(eta < 0, _EPSILON, 1 / _EPSILON)
    return np.where(np.abs(eta) > _LOGIT_LIMIT, beyond, np.exp(np.minimum(eta, _LOGIT_LIMIT)))


def _logistic(eta: Floats) -> Floats:
    odds = _odds(eta)
    return odds / (1 + odds)


def _logistic_slope(eta: Floats) -> Floats:
    odds = _odds(eta)
    return odds / (1 + odds) ** 2


def _inside(probabilities: Floats) -> Floats:
    return np.clip(probabilities, _EPSILON, 1 - _EPSILON)


def _normal(eta: Floats) -> Floats:
    return _inside(special.ndtr(eta))


def _normal_slope(eta: Floats) -> Floats:
    return np.maximum(np.exp(-(eta**2) / 2) / np.sqrt(2 * np.pi), _EPSILON)  # type: ignore[no-any-return]


def _cauchy_quantile(mu: Floats) -> Floats:
    return np.tan(np.pi * (mu - 0.5))


def _cauchy(eta: Floats) -> Floats:
    return _inside(np.arctan2(1, -eta) / np.pi)


def _cauchy_slope(eta: Floats) -> Floats:
    return np.maximum(1 / (np.pi * (1 + eta**2)), _EPSILON)


def _cloglog(mu: Floats) -> Floats:
    return np.log(-np.log1p(-mu))


def _extreme_value(eta: Floats) -> Floats:
    return _inside(-np.expm1(-np.exp(np.minimum(eta, 700))))


def _extreme_value_slope(eta: Floats) -> Floats:
    return np.maximum(np.exp(eta - np.exp(np.minimum(eta, 700))), _EPSILON)


def _exponential(eta: Floats) -> Floats:
    return np.maximum(np.exp(eta), _EPSILON)


def _raised(power: float, x: Floats) -> Floats:
    return x**power


def _root(power: float, eta: Floats) -> Floats:
    """A negative linear predictor is no power of a mean, unless that is 1 or -1."""
    return (eta if abs(power) == 1 else np.where(eta >= 0, eta, np.nan)) ** (1 / power)


def _root_slope(power: float, eta: Floats) -> Floats:
    return eta ** (1 / power - 1) / power


def _power_link(name: str, power: float) -> Link:
    return Link(name, partial(_raised, power), partial(_root, power), partial(_root_slope, power))


_LINKS = {
    link.name: link
    for link in (
        Link("logit", special.logit, _logistic, _logistic_slope),
        Link("probit", special.ndtri, _normal, _normal_slope),
        Link("cauchit", _cauchy_quantile, _cauchy, _cauchy_slope),
        Link("cloglog", _cloglog, _extreme_value, _extreme_value_slope),
        Link("log", np.log, _exponential, _exponential),
        *map(_power_link, ("identity", "sqrt", "inverse", "1/mu^2"), (1.0, 0.5, -1.0, -2.0)),
    )
}


def link_from(given: Any) -> Link:
    """A link from its name, from a function of that name such as ``np.log``, or as it is."""
    if isinstance(given, Link):
        return given
    name = getattr(given, "__name__", given)
    if not isinstance(name, str) or name not in _LINKS:
        raise ArgumentError(
            f"link must be one of {listing(_LINKS, 9)}, or power(), not {name!r:.80}."
            + did_you_mean(str(name), _LINKS)
        )
    return _LINKS[name]


def power(lambda_: float = 1) -> Link:
    """The link that raises the mean to a power (R's ``power``).

    Parameters
    ----------
    lambda_ : float
        0 gives the log link. For negative powers there are "inverse" and "1/mu^2".

    Returns
    -------
    Link

    Examples
    --------
    >>> poisson(power(1 / 3))["link"]
    'mu^0.333'
    """
    exponent = one_number("lambda_", lambda_)
    if exponent < 0:
        raise ArgumentError('lambda_ must be 0 or more; or use link="inverse" or "1/mu^2".')
    if exponent in (0, 1):
        return _LINKS["identity" if exponent else "log"]
    return _power_link(f"mu^{round(exponent, 3):g}", exponent)
