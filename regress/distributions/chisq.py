"""The chi-squared distribution, which is a gamma of scale 2."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from regress.distributions.elementwise import Values, split
from regress.distributions.gamma import Gamma
from regress.distributions.noncentral import Noncentral


class _ChiSquared(Gamma):
    rule = "df must not be negative"

    def shape_and_scale(self, df: Values) -> tuple[Values, float]:
        return df / 2, 2.0

    def quick_tail(self, lower: bool, x: Values, df: float) -> Values:
        return (special.chdtr if lower else special.chdtrc)(df, x) if df > 0 else np.nan


class _NoncentralChiSquared(Noncentral):
    rule = "df and ncp must be finite and not negative"
    least = 0.0

    def valid(self, df: Values, ncp: Values) -> Values:
        return (df >= 0) & (ncp >= 0) & np.isfinite(df + ncp)

    def from_scipy(self, method: str, x: Values, df: Values, ncp: Values) -> Values:
        from scipy.stats import chi2, ncx2

        def by_two_moments(x: Values, df: Values, ncp: Values) -> Values:
            """Patnaik's central match, for a df at which scipy's series gives up."""
            scale = 1 + ncp / (df + ncp)
            return getattr(chi2, method)(x, (df + ncp) / scale, scale=scale)

        # scipy has no df of 0, which puts some of the probability at 0 itself.
        if method in ("cdf", "sf"):
            x = np.where((x == 0) & (df == 0), 1e-100, x)
        df = np.maximum(df, 1e-100)
        return split(df < 1e10, getattr(ncx2, method), by_two_moments, x, df, ncp)


CHI_SQUARED = _ChiSquared()
NONCENTRAL_CHI_SQUARED = _NoncentralChiSquared(CHI_SQUARED)


def dchisq(x: ArrayLike, df: ArrayLike, ncp: ArrayLike | None = None, log: bool = False) -> Any:
    """The chi-squared density (R's ``dchisq``).

    Parameters
    ----------
    x : float or array_like
    df : float or array_like
    ncp : float or array_like, optional
        The non-centrality.
    log : bool

    Examples
    --------
    >>> round(dchisq(3.84, df=1), 4)
    0.0298
    """
    if ncp is None:
        return CHI_SQUARED.d(log, x=x, df=df)
    return NONCENTRAL_CHI_SQUARED.d(log, x=x, df=df, ncp=ncp)


def pchisq(
    q: ArrayLike,
    df: ArrayLike,
    ncp: ArrayLike | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Any:
    """The chi-squared distribution function (R's ``pchisq``).

    The parameters are those of `dchisq`, and the tails those of `pnorm`.

    Examples
    --------
    >>> round(pchisq(3.84, df=1), 4)
    0.95
    """
    if ncp is None:
        return CHI_SQUARED.p(lower_tail, log_p, q=q, df=df)
    return NONCENTRAL_CHI_SQUARED.p(lower_tail, log_p, q=q, df=df, ncp=ncp)


def qchisq(
    p: ArrayLike,
    df: ArrayLike,
    ncp: ArrayLike | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Any:
    """The chi-squared quantile function (R's ``qchisq``).

    The parameters are those of `dchisq`, and the tails those of `pnorm`.

    Examples
    --------
    >>> round(qchisq(0.95, df=1), 4)
    3.8415
    """
    if ncp is None:
        return CHI_SQUARED.q(lower_tail, log_p, p=p, df=df)
    return NONCENTRAL_CHI_SQUARED.q(lower_tail, log_p, p=p, df=df, ncp=ncp)
