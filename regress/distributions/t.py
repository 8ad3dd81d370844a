"""Student's t distribution."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from regress.distributions.elementwise import Values, split
from regress.distributions.family import LIMIT_DF, NEVER, Family
from regress.distributions.noncentral import Noncentral
from regress.distributions.tails import LOG_ROOT_2PI, log_binomial, log_far_beta_tail, shares


class _StudentT(Family):
    rule = "df must be positive"

    def valid(self, df: Values) -> Values:
        return df > 0

    def log_density(self, x: Values, df: Values) -> Values:
        # The duplication formula turns the ratio of gamma functions into a binomial term.
        at_zero = log_binomial(df / 2, df / 2, 0.5, 0.5) + np.log(df / 4) / 2
        scaled = abs(x) / np.sqrt(df)
        spread = np.where(scaled < 1e100, np.log1p(scaled**2), 2 * np.log(abs(x)) - np.log(df))
        return np.where(df < np.inf, at_zero - (df + 1) / 2 * spread, -LOG_ROOT_2PI - x * x / 2)

    def tail(self, lower: bool, x: Values, df: Values) -> Values:
        return self.quick_tail(lower, x, np.minimum(df, LIMIT_DF))

    def quick_tail(self, lower: bool, x: Values, df: Values) -> Values:
        return special.stdtr(df, x if lower else -x)

    def quick_quantile(self, lower: bool, p: float, df: float) -> Values:
        # stdtrit has only about 8 digits in scipy before 1.17.
        share = special.betainccinv(0.5, df / 2, 2 * min(p, 1 - p))
        size = (df * share / (1 - share)) ** 0.5 if share < 0.99 else np.nan
        return 0 - size if lower == (p < 0.5) else size

    def log_far_tail(self, _lower: bool, x: Values, df: Values) -> Values:
        return split(df < LIMIT_DF, self._log_beyond, lambda x, _: special.log_ndtr(-abs(x)), x, df)

    def inverse(self, lower: bool, p: Values, df: Values) -> Values:
        def finite_df(p: Values, df: Values) -> Values:
            share = special.betainccinv(0.5, df / 2, 2 * p)
            return np.sqrt(df * share / special.betaincinv(df / 2, 0.5, 2 * p))

        size = split(df < LIMIT_DF, finite_df, lambda p, _: abs(special.ndtri(p)), p, df)
        return 0 - size if lower else size

    def _log_beyond(self, x: Values, df: Values) -> Values:
        def far(x: Values, df: Values) -> Values:
            return log_far_beta_tail(*shares(df, x * x), df / 2, 0.5) - np.log(2)

        def power_law(x: Values, df: Values) -> Values:
            return self.log_density(x, df) + np.log(abs(x)) - np.log(df)

        return split(
            abs(x) < 1e100, far, lambda *at: split(np.isinf(at[0]), NEVER, power_law, *at), x, df
        )


class _NoncentralT(Noncentral):
    rule = "df must be positive"

    def valid(self, df: Values, _ncp: Values) -> Values:
        return df > 0

    def from_scipy(self, method: str, x: Values, df: Values, ncp: Values) -> Values:
        from scipy.stats import nct, norm

        def finite_df(x: Values, df: Values, ncp: Values) -> Values:
            found = getattr(nct, method)(x, df, ncp)
            if method != "pdf" or np.isfinite(found).all():
                return found
            # With a large ncp, scipy 1.12's density overflows. It is also a gap between two tails.
            gap = nct.cdf(x * np.sqrt(1 + 2 / df), df + 2, ncp) - nct.cdf(x, df, ncp)
            return np.where(np.isfinite(found), found, df / x * gap)

        return split(
            df < 1e12,
            finite_df,
            lambda x, _, ncp: getattr(norm, method)(x, ncp),
            x,
            df,
            ncp,
        )


_STUDENT_T = _StudentT()
_NONCENTRAL_T = _NoncentralT(_STUDENT_T)


def dt(x: ArrayLike, df: ArrayLike, ncp: ArrayLike | None = None, log: bool = False) -> Any:
    """The t density (R's ``dt``).

    Parameters
    ----------
    x : float or array_like
    df : float or array_like
        Degrees of freedom, which may be fractional or infinite.
    ncp : float or array_like, optional
        The non-centrality.
    log : bool

    Examples
    --------
    >>> round(dt(2, 24), 4)
    0.0575
    """
    if ncp is None:
        return _STUDENT_T.d(log, x=x, df=df)
    return _NONCENTRAL_T.d(log, x=x, df=df, ncp=ncp)


def pt(
    q: ArrayLike,
    df: ArrayLike,
    ncp: ArrayLike | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Any:
    """The t distribution function (R's ``pt``).

    The parameters are those of `dt`, and the tails those of `pnorm`.

    Examples
    --------
    >>> round(pt(2, 24), 4)
    0.9715
    """
    if ncp is None:
        return _STUDENT_T.p(lower_tail, log_p, q=q, df=df)
    return _NONCENTRAL_T.p(lower_tail, log_p, q=q, df=df, ncp=ncp)


def qt(
    p: ArrayLike,
    df: ArrayLike,
    ncp: ArrayLike | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Any:
    """The t quantile function (R's ``qt``).

    The parameters are those of `dt`, and the tails those of `pnorm`.

    Examples
    --------
    >>> round(qt(0.975, 24), 4)
    2.0639
    """
    if ncp is None:
        return _STUDENT_T.q(lower_tail, log_p, p=p, df=df)
    return _NONCENTRAL_T.q(lower_tail, log_p, p=p, df=df, ncp=ncp)
