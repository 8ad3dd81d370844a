"""The beta distribution."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from regress.distributions.elementwise import Values, split
from regress.distributions.f import NONCENTRAL_F
from regress.distributions.family import NEVER, Family, is_positive, log_density_at_edge
from regress.distributions.noncentral import Noncentral
from regress.distributions.tails import log_beta_kernel, log_far_beta_tail


class _Beta(Family):
    rule = "shape1 and shape2 must be positive and finite"
    least, most = 0.0, 1.0

    def valid(self, a: Values, b: Values) -> Values:
        return is_positive(a) & is_positive(b)

    def log_density(self, x: Values, a: Values, b: Values) -> Values:
        inside = log_beta_kernel(x, 1 - x, a, b) - np.log(x) - np.log1p(-x)
        ends = log_density_at_edge(x, a, np.log(b)), log_density_at_edge(1 - x, b, np.log(a))
        return np.select([x <= 0, x >= 1], ends, inside)

    def tail(self, lower: bool, x: Values, a: Values, b: Values) -> Values:
        return (special.betainc if lower else special.betaincc)(a, b, np.clip(x, 0, 1))

    def log_far_tail(self, lower: bool, x: Values, a: Values, b: Values) -> Values:
        point = (x, 1 - x, a, b) if lower else (1 - x, x, b, a)
        return split((x > 0) & (x < 1), log_far_beta_tail, NEVER, *point)

    def inverse(self, lower: bool, p: Values, a: Values, b: Values) -> Values:
        return (special.betaincinv if lower else special.betainccinv)(a, b, p)


class _NoncentralBeta(Noncentral):
    """Its odds, times shape2 / shape1, are a non-central F."""

    rule = "shape1 and shape2 must be positive, ncp not negative, and all finite"
    least, most = 0.0, 1.0

    def valid(self, a: Values, b: Values, ncp: Values) -> Values:
        return _BETA.valid(a, b) & (ncp >= 0) & (ncp < np.inf)

    def from_scipy(self, method: str, x: Values, a: Values, b: Values, ncp: Values) -> Values:
        if method in ("ppf", "isf"):
            return 1 / (1 + b / a / NONCENTRAL_F.from_scipy(method, x, 2 * a, 2 * b, ncp))
        ratio = b / a * np.maximum(x, -1) / np.maximum(1 - x, 0)
        found = NONCENTRAL_F.from_scipy(method, ratio, 2 * a, 2 * b, ncp)
        return found * b / a / (1 - x) ** 2 if method == "pdf" else found

    def density(self, x: Values, a: Values, b: Values, ncp: Values) -> Values:
        at_one = _BETA.density(x, a + ncp / 2, b)
        return np.where(x == 1, at_one, super().density(x, a, b, ncp))


_BETA = _Beta()
_NONCENTRAL_BETA = _NoncentralBeta(_BETA)


def dbeta(
    x: ArrayLike,
    shape1: ArrayLike,
    shape2: ArrayLike,
    ncp: ArrayLike | None = None,
    log: bool = False,
) -> Any:
    """The beta density (R's ``dbeta``).

    Parameters
    ----------
    x : float or array_like
    shape1, shape2 : float or array_like
    ncp : float or array_like, optional
        The non-centrality.
    log : bool

    Examples
    --------
    >>> round(dbeta(0.3, 2, 5), 4)
    2.1609
    """
    if ncp is None:
        return _BETA.d(log, x=x, shape1=shape1, shape2=shape2)
    return _NONCENTRAL_BETA.d(log, x=x, shape1=shape1, shape2=shape2, ncp=ncp)


def pbeta(
    q: ArrayLike,
    shape1: ArrayLike,
    shape2: ArrayLike,
    ncp: ArrayLike | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Any:
    """The beta distribution function (R's ``pbeta``).

    The parameters are those of `dbeta`, and the tails those of `pnorm`.

    Examples
    --------
    >>> round(pbeta(0.3, 2, 5), 4)
    0.5798
    """
    if ncp is None:
        return _BETA.p(lower_tail, log_p, q=q, shape1=shape1, shape2=shape2)
    return _NONCENTRAL_BETA.p(lower_tail, log_p, q=q, shape1=shape1, shape2=shape2, ncp=ncp)


def qbeta(
    p: ArrayLike,
    shape1: ArrayLike,
    shape2: ArrayLike,
    ncp: ArrayLike | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Any:
    """The beta quantile function (R's ``qbeta``).

    The parameters are those of `dbeta`, and the tails those of `pnorm`.

    Examples
    --------
    >>> round(qbeta(0.9, 2, 5), 4)
    0.5103
    """
    if ncp is None:
        return _BETA.q(lower_tail, log_p, p=p, shape1=shape1, shape2=shape2)
    return _NONCENTRAL_BETA.q(lower_tail, log_p, p=p, shape1=shape1, shape2=shape2, ncp=ncp)
