"""The F distribution."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from regress.distributions.chisq import CHI_SQUARED
from regress.distributions.elementwise import Kernel, Values, split
from regress.distributions.family import LIMIT_DF, NEVER, Family, is_positive, log_density_at_edge
from regress.distributions.noncentral import Noncentral
from regress.distributions.tails import (
    beta_tail,
    log_beta_kernel,
    log_far_beta_tail,
    log_poisson,
    shares,
)


class _FisherF(Family):
    """With infinite df2, df1 * F is chi-squared; with infinite df1, df2 / F is."""

    rule = "df1 and df2 must be positive"
    least = 0.0

    def valid(self, df1: Values, df2: Values) -> Values:
        return (df1 > 0) & (df2 > 0)

    def log_density(self, x: Values, df1: Values, df2: Values) -> Values:
        def beta(x: Values, df1: Values, df2: Values) -> Values:
            return log_beta_kernel(*shares(x, df2 / df1), df1 / 2, df2 / 2) - np.log(x)

        def limit(x: Values, df1: Values, df2: Values) -> Values:
            df, scaled = np.minimum(df1, df2), np.where(df1 < df2, x * df1, df2 / x)
            density = np.log(df / 2) + log_poisson(df / 2, scaled / 2) - np.log(x)
            return np.where(df < np.inf, density, np.where(x == 1, np.inf, -np.inf))

        def inside(x: Values, df1: Values, df2: Values) -> Values:
            return split(df1 + df2 < LIMIT_DF, beta, limit, x, df1, df2)

        def edge(x: Values, df1: Values, _: Values) -> Values:
            return log_density_at_edge(x, df1 / 2, 0.0)

        return split(is_positive(x), inside, edge, x, df1, df2)

    def tail(self, lower: bool, x: Values, df1: Values, df2: Values) -> Values:
        def step(x: Values, *_: Values) -> Values:
            return (1 + np.sign(x - 1 if lower else 1 - x)) / 2

        return self._by_form(beta_tail, CHI_SQUARED.tail, step, lower, x, df1, df2)

    def quick_tail(self, lower: bool, x: Values, df1: float, df2: float) -> Values:
        # scipy before 1.17 loses digits here in proportion to df2.
        return (special.fdtr if lower else special.fdtrc)(df1, df2, x) if df2 < 1e4 else np.nan

    def log_far_tail(self, lower: bool, *point: Values) -> Values:
        return self._by_form(log_far_beta_tail, CHI_SQUARED.log_far_tail, NEVER, lower, *point)

    def inverse(self, lower: bool, p: Values, df1: Values, df2: Values) -> Values:
        a, b = (df1, df2) if lower else (df2, df1)
        ratio = special.betaincinv(a / 2, b / 2, p) / special.betainccinv(b / 2, a / 2, p) * b / a
        return ratio if lower else 1 / ratio

    @staticmethod
    def _by_form(
        beta: Kernel, chi_squared: Kernel, certain: Kernel, lower: bool, *point: Values
    ) -> Values:
        """A tail from whichever distribution the F amounts to at each point."""

        def finite(x: Values, df1: Values, df2: Values) -> Values:
            share, rest = shares(x, df2 / df1)
            if lower:
                return beta(share, rest, df1 / 2, df2 / 2)
            return beta(rest, share, df2 / 2, df1 / 2)

        def limit(x: Values, df1: Values, df2: Values) -> Values:
            above, below = partial(chi_squared, lower), partial(chi_squared, not lower)
            scaled = np.where(df1 < df2, x * df1, df2 / x)[()]
            return split(df1 < df2, above, below, scaled, np.minimum(df1, df2))

        def inside(x: Values, df1: Values, df2: Values) -> Values:
            return split(df1 + df2 < LIMIT_DF, finite, limit, x, df1, df2)

        x, df1, df2 = point
        return split(is_positive(x) & ((df1 < np.inf) | (df2 < np.inf)), inside, certain, *point)


class _NoncentralF(Noncentral):
    rule = "df1 and df2 must be positive, and df1 and ncp finite, with ncp not negative"
    least = 0.0

    def valid(self, df1: Values, df2: Values, ncp: Values) -> Values:
        return (df1 > 0) & (df2 > 0) & (ncp >= 0) & np.isfinite(df1 + ncp)

    def from_scipy(self, method: str, x: Values, df1: Values, df2: Values, ncp: Values) -> Values:
        from scipy.stats import ncf, ncx2

        def limit(x: Values, df1: Values, _: Values, ncp: Values) -> Values:
            return getattr(ncx2, method)(x, df1, ncp, scale=1 / df1)

        return split(df2 < 1e12, getattr(ncf, method), limit, x, df1, df2, ncp)


_FISHER_F = _FisherF()
NONCENTRAL_F = _NoncentralF(_FISHER_F)


def df(
    x: ArrayLike, df1: ArrayLike, df2: ArrayLike, ncp: ArrayLike | None = None, log: bool = False
) -> Any:
    """The F density (R's ``df``).

    Parameters
    ----------
    x : float or array_like
    df1, df2 : float or array_like
        Degrees of freedom of the numerator and denominator, which may be infinite.
    ncp : float or array_like, optional
        The non-centrality.
    log : bool

    Examples
    --------
    >>> round(df(3, 5, 24), 4)
    0.0393
    """
    if ncp is None:
        return _FISHER_F.d(log, x=x, df1=df1, df2=df2)
    return NONCENTRAL_F.d(log, x=x, df1=df1, df2=df2, ncp=ncp)


def pf(
    q: ArrayLike,
    df1: ArrayLike,
    df2: ArrayLike,
    ncp: ArrayLike | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Any:
    """The F distribution function (R's ``pf``).

    The parameters are those of `df`, and the tails those of `pnorm`.

    Examples
    --------
    >>> round(pf(3, 5, 24), 4)
    0.9695
    """
    if ncp is None:
        return _FISHER_F.p(lower_tail, log_p, q=q, df1=df1, df2=df2)
    return NONCENTRAL_F.p(lower_tail, log_p, q=q, df1=df1, df2=df2, ncp=ncp)


def qf(
    p: ArrayLike,
    df1: ArrayLike,
    df2: ArrayLike,
    ncp: ArrayLike | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Any:
    """The F quantile function (R's ``qf``).

    The parameters are those of `df`, and the tails those of `pnorm`.

    Examples
    --------
    >>> round(qf(0.95, 5, 24), 4)
    2.6207
    """
    if ncp is None:
        return _FISHER_F.q(lower_tail, log_p, p=p, df1=df1, df2=df2)
    return NONCENTRAL_F.q(lower_tail, log_p, p=p, df1=df1, df2=df2, ncp=ncp)
