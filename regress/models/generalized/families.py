"""R's family objects: a distribution of the response, and a link."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np

from regress.arguments import number_array, one_number
from regress.dispatch import verb
from regress.errors import ArgumentError, choose, did_you_mean, listing
from regress.fitting.links import Link
from regress.models.generalized.distributions import (
    Binomial,
    Distribution,
    GammaDistribution,
    InverseGaussian,
    NegativeBinomial,
    Poisson,
)
from regress.models.generalized.links import link_from
from regress.models.linear.lm import LinearModel
from regress.printing.numbers import format_number
from regress.results.records import Record


@dataclass(frozen=True, repr=False)
class Family(Record):
    """R's class ``family``, with parts such as `link`, `linkinv` and `variance`."""

    family: str
    _link: Link
    distribution: Distribution
    # Whether only the mean and the variance are assumed, so that there is no likelihood.
    is_quasi: bool = False

    @cached_property
    def link_function(self) -> Link:
        """The link, which knows what this family calls a mean."""
        link = self._link
        return Link(link.name, link.linkfun, link.linkinv, link.mu_eta, self.distribution.mean_name)

    @property
    def link(self) -> str:
        """The name of the link."""
        return self._link.name

    @property
    def has_known_dispersion(self) -> bool:
        """Whether the dispersion is 1 by assumption."""
        return self.distribution.has_known_dispersion and not self.is_quasi

    def linkfun(self, mu: Any) -> Any:
        """The linear predictors of these means."""
        return _applied(self._link.linkfun, mu)

    def linkinv(self, eta: Any) -> Any:
        """The means of these linear predictors."""
        return _applied(self._link.linkinv, eta)

    def mu_eta(self, eta: Any) -> Any:
        """The slope of `linkinv`."""
        return _applied(self._link.mu_eta, eta)

    def variance(self, mu: Any) -> Any:
        """The variance function."""
        return _applied(self.distribution.variance, mu)

    def dev_resids(self, y: Any, mu: Any, wt: Any = 1) -> Any:
        """Each row's share of the deviance."""
        return (
            _applied(lambda each: self.distribution.unit_deviance(each, number_array("mu", mu)), y)
            * wt
        )

    def as_written(self) -> str:
        """The call that makes it, for a Call line that has no source text to show."""
        settings = [f'link = "{self.link}"']
        if isinstance(self.distribution, NegativeBinomial):
            return f"negative.binomial({self.distribution.theta!r}, {settings[0]})"
        settings += [f'variance = "{self.distribution.variance_name}"'] * (self.family == "quasi")
        return f"{self.family}({', '.join(settings)})"

    def _parts(self) -> dict[str, str]:
        names = ("family", "link", "linkfun", "linkinv", "variance", "dev_resids", "mu_eta")
        return {name.replace("_", "."): name for name in names}

    def __repr__(self) -> str:
        return f"\nFamily: {self.family} \nLink function: {self.link} \n"


def _applied(function: Any, x: Any) -> Any:
    values = np.asarray(function(number_array("x", x)))
    return x * 0.0 + values if hasattr(x, "iloc") else values if values.ndim else float(values)


def gaussian(link: Any = "identity") -> Family:
    """Normal errors of constant variance (R's ``gaussian``).

    Parameters
    ----------
    link : str or link
        Usually "identity", "log" or "inverse".

    Returns
    -------
    Family

    Examples
    --------
    >>> gaussian()["link"]
    'identity'
    """
    return Family("gaussian", link_from(link), Distribution())


def binomial(link: Any = "logit") -> Family:
    """Successes in a number of trials (R's ``binomial``).

    Parameters
    ----------
    link : str or link
        Usually "logit", "probit", "cloglog", "cauchit" or "log".

    Returns
    -------
    Family

    Examples
    --------
    >>> binomial()["link"]
    'logit'
    """
    return Family("binomial", link_from(link), Binomial())


def poisson(link: Any = "log") -> Family:
    """Counts whose variance is their mean (R's ``poisson``).

    Parameters
    ----------
    link : str or link
        Usually "log", "identity" or "sqrt".

    Returns
    -------
    Family

    Examples
    --------
    >>> poisson()["link"]
    'log'
    """
    return Family("poisson", link_from(link), Poisson())


def Gamma(link: Any = "inverse") -> Family:
    """Positive amounts with a constant coefficient of variation (R's ``Gamma``).

    Parameters
    ----------
    link : str or link
        Usually "inverse", "log" or "identity".

    Returns
    -------
    Family

    Examples
    --------
    >>> Gamma()["link"]
    'inverse'
    """
    return Family("Gamma", link_from(link), GammaDistribution())


def inverse_gaussian(link: Any = "1/mu^2") -> Family:
    """Positive amounts whose variance is as the mean cubed (R's ``inverse.gaussian``).

    Parameters
    ----------
    link : str or link
        Usually "1/mu^2", "inverse", "log" or "identity".

    Returns
    -------
    Family

    Examples
    --------
    >>> inverse_gaussian()["link"]
    '1/mu^2'
    """
    return Family("inverse.gaussian", link_from(link), InverseGaussian())


def quasibinomial(link: Any = "logit") -> Family:
    """Proportions, with a dispersion that is estimated (R's ``quasibinomial``).

    Parameters
    ----------
    link : str or link
        As for `binomial`.

    Returns
    -------
    Family

    Examples
    --------
    >>> quasibinomial()["link"]
    'logit'
    """
    return Family("quasibinomial", link_from(link), Binomial(), is_quasi=True)


def quasipoisson(link: Any = "log") -> Family:
    """Counts, with a dispersion that is estimated (R's ``quasipoisson``).

    Parameters
    ----------
    link : str or link
        As for `poisson`.

    Returns
    -------
    Family

    Examples
    --------
    >>> quasipoisson()["link"]
    'log'
    """
    return Family("quasipoisson", link_from(link), Poisson(), is_quasi=True)


class _QuasiGamma(GammaDistribution):
    reaches_limits = True


def quasi(link: Any = "identity", variance: str = "constant") -> Family:
    """Any link with any of the variance functions (R's ``quasi``).

    Parameters
    ----------
    link : str or link
    variance : {"constant", "mu(1-mu)", "mu", "mu^2", "mu^3"}

    Returns
    -------
    Family

    Examples
    --------
    >>> show(quasi("log", "mu^2").variance([1, 3]))
    [1] 1 9
    """
    kinds = (Distribution, _QuasiBinomial, _QuasiPoisson, _QuasiGamma, InverseGaussian)
    known = {kind.variance_name: kind for kind in kinds}
    name = choose("variance", str(variance).replace(" ", ""), list(known))
    return Family("quasi", link_from(link), known[name](), is_quasi=True)


class _QuasiPoisson(Poisson):
    mean_name = "response"

    def first_means(self, y: Any, trials: Any) -> Any:  # noqa: ARG002
        return y + 0.1 * (y == 0)


class _QuasiBinomial(Binomial):
    mean_name = "response"

    def first_means(self, y: Any, trials: Any) -> Any:  # noqa: ARG002
        return np.clip(y, 0.001, 0.999)


def negative_binomial(theta: float, link: Any = "log") -> Family:
    """Counts whose variance is ``mu + mu^2 / theta`` (MASS's ``negative.binomial``).

    Parameters
    ----------
    theta : float
        A known value. `glm_nb` estimates it.
    link : str or link

    Returns
    -------
    Family

    Examples
    --------
    >>> negative_binomial(2)["family"]
    'Negative Binomial(2)'
    """
    theta = one_number("theta", theta, 0)
    name = f"Negative Binomial({format_number(round(theta, 4))})"
    return Family(name, link_from(link), NegativeBinomial(theta))


_FAMILIES = {
    each.__name__: each
    for each in (
        gaussian,
        binomial,
        poisson,
        Gamma,
        inverse_gaussian,
        quasibinomial,
        quasipoisson,
        quasi,
    )
}


@cache
def _with_usual_link(name: str) -> Family:
    return _FAMILIES[name]()


def family_from(given: Any) -> Family:
    """A family from its function, from its name, or as it is."""
    if isinstance(given, Family):
        return given
    name = given.replace(".", "_") if isinstance(given, str) else getattr(given, "__name__", None)
    is_ours = isinstance(given, str) or str(getattr(given, "__module__", "")).startswith("regress")
    if is_ours and name in _FAMILIES:
        return _with_usual_link(name)
    if hasattr(type(given), "columns") or isinstance(given, dict):
        raise ArgumentError("the second argument of glm() is the family; write data= for the data.")
    raise ArgumentError(
        f"family must be one of {listing(_FAMILIES, 8)}, or negative_binomial(theta), "
        f"not {given!r:.80}.{did_you_mean(str(name or type(given).__name__), _FAMILIES)}"
    )


@verb
def family(object: LinearModel) -> Family:  # noqa: ARG001
    """The family of a model (R's ``family``).

    Parameters
    ----------
    object : model

    Returns
    -------
    Family

    Examples
    --------
    >>> family(glm("am ~ wt", binomial, data("mtcars")))["link"]
    'logit'
    """
    return gaussian()
