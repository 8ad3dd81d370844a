"""R's d, p and q functions for the t, F and chi-squared distributions.

Arguments are recycled as in R, and the result has the shape and labels of the longest.
"""

from typing import Any

from numpy.typing import ArrayLike

from regress.distributions.central import CHI_SQUARED, FISHER_F, STUDENT_T
from regress.distributions.noncentral import NONCENTRAL_CHI_SQUARED, NONCENTRAL_F, NONCENTRAL_T


def dt(x: ArrayLike, df: ArrayLike, ncp: ArrayLike | None = None, log: bool = False) -> Any:
    """The t density (R's ``dt``).

    Parameters
    ----------
    x : float or array_like
        Values of the variable.
    df : float or array_like
        Degrees of freedom, which may be fractional or infinite.
    ncp : float or array_like, optional
        The non-centrality parameter.
    log : bool
        Return the logarithm.

    Returns
    -------
    float, ndarray, Series or DataFrame

    Examples
    --------
    >>> round(dt(0, 5), 4)
    0.3796
    """
    if ncp is None:
        return STUDENT_T.d(log, x=x, df=df)
    return NONCENTRAL_T.d(log, x=x, df=df, ncp=ncp)


def pt(
    q: ArrayLike,
    df: ArrayLike,
    ncp: ArrayLike | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Any:
    """The t distribution function (R's ``pt``).

    Parameters
    ----------
    q : float or array_like
        Values of the variable.
    df : float or array_like
        Degrees of freedom, which may be fractional or infinite.
    ncp : float or array_like, optional
        The non-centrality parameter.
    lower_tail, log_p : bool
        Whether probabilities are P(X <= x) rather than P(X > x), and whether they are logs.

    Returns
    -------
    float, ndarray, Series or DataFrame

    Examples
    --------
    >>> round(pt(-40, 327, log_p=True), 4)
    -293.732
    """
    if ncp is None:
        return STUDENT_T.p(lower_tail, log_p, q=q, df=df)
    return NONCENTRAL_T.p(lower_tail, log_p, q=q, df=df, ncp=ncp)


def qt(
    p: ArrayLike,
    df: ArrayLike,
    ncp: ArrayLike | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Any:
    """The t quantile function (R's ``qt``).

    Parameters
    ----------
    p : float or array_like
        Probabilities.
    df : float or array_like
        Degrees of freedom, which may be fractional or infinite.
    ncp : float or array_like, optional
        The non-centrality parameter.
    lower_tail, log_p : bool
        Whether probabilities are P(X <= x) rather than P(X > x), and whether they are logs.

    Returns
    -------
    float, ndarray, Series or DataFrame

    Examples
    --------
    >>> round(qt(0.975, 24), 4)
    2.0639
    """
    if ncp is None:
        return STUDENT_T.q(lower_tail, log_p, p=p, df=df)
    return NONCENTRAL_T.q(lower_tail, log_p, p=p, df=df, ncp=ncp)


def df(
    x: ArrayLike, df1: ArrayLike, df2: ArrayLike, ncp: ArrayLike | None = None, log: bool = False
) -> Any:
    """The F density (R's ``df``).

    Parameters
    ----------
    x : float or array_like
        Values of the variable.
    df1, df2 : float or array_like
        Degrees of freedom of the numerator and denominator, which may be infinite.
    ncp : float or array_like, optional
        The non-centrality parameter.
    log : bool
        Return the logarithm.

    Returns
    -------
    float, ndarray, Series or DataFrame

    Examples
    --------
    >>> round(df(1, 5, 24), 4)
    0.5545
    """
    if ncp is None:
        return FISHER_F.d(log, x=x, df1=df1, df2=df2)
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

    Parameters
    ----------
    q : float or array_like
        Values of the variable.
    df1, df2 : float or array_like
        Degrees of freedom of the numerator and denominator, which may be infinite.
    ncp : float or array_like, optional
        The non-centrality parameter.
    lower_tail, log_p : bool
        Whether probabilities are P(X <= x) rather than P(X > x), and whether they are logs.

    Returns
    -------
    float, ndarray, Series or DataFrame

    Examples
    --------
    >>> round(pf(3, 5, 24, lower_tail=False), 4)
    0.0305
    """
    if ncp is None:
        return FISHER_F.p(lower_tail, log_p, q=q, df1=df1, df2=df2)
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

    Parameters
    ----------
    p : float or array_like
        Probabilities.
    df1, df2 : float or array_like
        Degrees of freedom of the numerator and denominator, which may be infinite.
    ncp : float or array_like, optional
        The non-centrality parameter.
    lower_tail, log_p : bool
        Whether probabilities are P(X <= x) rather than P(X > x), and whether they are logs.

    Returns
    -------
    float, ndarray, Series or DataFrame

    Examples
    --------
    >>> round(qf(0.95, 5, 24), 4)
    2.6207
    """
    if ncp is None:
        return FISHER_F.q(lower_tail, log_p, p=p, df1=df1, df2=df2)
    return NONCENTRAL_F.q(lower_tail, log_p, p=p, df1=df1, df2=df2, ncp=ncp)


def dchisq(x: ArrayLike, df: ArrayLike, ncp: ArrayLike | None = None, log: bool = False) -> Any:
    """The chi-squared density (R's ``dchisq``).

    Parameters
    ----------
    x : float or array_like
        Values of the variable.
    df : float or array_like
        Degrees of freedom.
    ncp : float or array_like, optional
        The non-centrality parameter.
    log : bool
        Return the logarithm.

    Returns
    -------
    float, ndarray, Series or DataFrame

    Examples
    --------
    >>> round(dchisq(2, 3), 4)
    0.2076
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

    Parameters
    ----------
    q : float or array_like
        Values of the variable.
    df : float or array_like
        Degrees of freedom.
    ncp : float or array_like, optional
        The non-centrality parameter.
    lower_tail, log_p : bool
        Whether probabilities are P(X <= x) rather than P(X > x), and whether they are logs.

    Returns
    -------
    float, ndarray, Series or DataFrame

    Examples
    --------
    >>> round(pchisq(3.84, 1), 4)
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

    Parameters
    ----------
    p : float or array_like
        Probabilities.
    df : float or array_like
        Degrees of freedom.
    ncp : float or array_like, optional
        The non-centrality parameter.
    lower_tail, log_p : bool
        Whether probabilities are P(X <= x) rather than P(X > x), and whether they are logs.

    Returns
    -------
    float, ndarray, Series or DataFrame

    Examples
    --------
    >>> round(qchisq(0.95, df=10), 4)
    18.307
    """
    if ncp is None:
        return CHI_SQUARED.q(lower_tail, log_p, p=p, df=df)
    return NONCENTRAL_CHI_SQUARED.q(lower_tail, log_p, p=p, df=df, ncp=ncp)
