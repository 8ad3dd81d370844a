"""The gamma distribution."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from regress.arguments import number_array
from regress.distributions.elementwise import Values, shaped_like, split
from regress.distributions.family import NEVER, Family, is_positive, log_density_at_edge
from regress.distributions.tails import log_far_gamma_tail, log_poisson
from regress.errors import ArgumentError


class Gamma(Family):
    """The gamma distribution by shape and scale, and its special cases by their own parameters."""

    rule = "shape must not be negative, and rate or scale must be positive"
    least = 0.0

    def shape_and_scale(self, *parameters: Any, **_: Any) -> tuple[Values, ...]:
        """The gamma's own parameters, from those that the user gives."""
        return parameters

    def valid(self, *parameters: Values) -> Values:
        """Whether the parameters are possible."""
        shape, scale = self.shape_and_scale(*parameters)
        return (shape >= 0) & (scale > 0)

    def log_density(self, x: Values, *parameters: Values) -> Values:
        """The log of the density, as a Poisson probability of the shape."""
        shape, scale = self.shape_and_scale(*parameters)
        inside = np.log(shape) - np.log(x) + log_poisson(shape, x / scale)
        edge = log_density_at_edge(x, shape, -np.log(scale))
        return np.where(is_positive(x / scale) & is_positive(shape), inside, edge)

    def tail(self, lower: bool, x: Values, *parameters: Values) -> Values:
        """The incomplete gamma function."""
        shape, scale = self.shape_and_scale(*parameters)
        return split(
            is_positive(x / scale) & is_positive(shape),
            special.gammainc if lower else special.gammaincc,
            lambda shape, x: 1.0 * (((x > 0) & (x >= shape)) == lower),
            shape,
            x / scale,
        )

    def log_far_tail(self, _lower: bool, x: Values, *parameters: Values) -> Values:
        """The log of a tail that underflows."""
        shape, scale = self.shape_and_scale(*parameters)
        inside = is_positive(x / scale) & is_positive(shape)
        return split(inside, log_far_gamma_tail, NEVER, x / scale, shape)

    def inverse(self, lower: bool, p: Values, *parameters: Values) -> Values:
        """The inverse of the incomplete gamma function."""
        shape, scale = self.shape_and_scale(*parameters)
        return scale * (special.gammaincinv if lower else special.gammainccinv)(shape, p)


_GAMMA = Gamma()


def gamma_scale(rate: ArrayLike | None, scale: ArrayLike | None) -> ArrayLike:
    """The scale, from whichever of it and its reciprocal was given."""
    if rate is None:
        return 1 if scale is None else scale
    if scale is not None:
        raise ArgumentError("give rate or scale, not both: scale is 1 / rate.")
    with np.errstate(divide="ignore"):
        return shaped_like(rate, 1 / number_array("rate", rate))  # type: ignore[no-any-return]


def dgamma(
    x: ArrayLike,
    shape: ArrayLike,
    rate: ArrayLike | None = None,
    scale: ArrayLike | None = None,
    log: bool = False,
) -> Any:
    """The gamma density (R's ``dgamma``).

    Parameters
    ----------
    x : float or array_like
    shape : float or array_like
    rate, scale : float or array_like, optional
        One of the two, which are reciprocals; 1 by default.
    log : bool

    Examples
    --------
    >>> round(dgamma(2, 3, rate=2), 4)
    0.2931
    """
    return _GAMMA.d(log, x=x, shape=shape, scale=gamma_scale(rate, scale))


def pgamma(
    q: ArrayLike,
    shape: ArrayLike,
    rate: ArrayLike | None = None,
    scale: ArrayLike | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Any:
    """The gamma distribution function (R's ``pgamma``).

    The parameters are those of `dgamma`, and the tails those of `pnorm`.

    Examples
    --------
    >>> round(pgamma(2, 3, rate=2), 4)
    0.7619
    """
    return _GAMMA.p(lower_tail, log_p, q=q, shape=shape, scale=gamma_scale(rate, scale))


def qgamma(
    p: ArrayLike,
    shape: ArrayLike,
    rate: ArrayLike | None = None,
    scale: ArrayLike | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Any:
    """The gamma quantile function (R's ``qgamma``).

    The parameters are those of `dgamma`, and the tails those of `pnorm`.

    Examples
    --------
    >>> round(qgamma(0.9, 3, rate=2), 4)
    2.6612
    """
    return _GAMMA.q(lower_tail, log_p, p=p, shape=shape, scale=gamma_scale(rate, scale))
