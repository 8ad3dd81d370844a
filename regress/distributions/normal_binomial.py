"""R's d, p and q functions for the normal and binomial distributions.

Arguments are recycled as in R, and the result has the shape and labels of the longest.
"""

from typing import Any

from numpy.typing import ArrayLike

from regress.distributions.central import BINOMIAL, NORMAL


def dnorm(x: ArrayLike, mean: ArrayLike = 0, sd: ArrayLike = 1, log: bool = False) -> Any:
    """The normal density (R's ``dnorm``).

    Parameters
    ----------
    x : float or array_like
        Values of the variable.
    mean, sd : float or array_like
        The mean and standard deviation.
    log : bool
        Return the logarithm.

    Returns
    -------
    float, ndarray, Series or DataFrame

    Examples
    --------
    >>> round(dnorm(1, mean=2, sd=3), 4)
    0.1258
    """
    return NORMAL.d(log, x=x, mean=mean, sd=sd)


def pnorm(
    q: ArrayLike,
    mean: ArrayLike = 0,
    sd: ArrayLike = 1,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Any:
    """The normal distribution function (R's ``pnorm``).

    Parameters
    ----------
    q : float or array_like
        Values of the variable.
    mean, sd : float or array_like
        The mean and standard deviation.
    lower_tail, log_p : bool
        Whether probabilities are P(X <= x) rather than P(X > x), and whether they are logs.

    Returns
    -------
    float, ndarray, Series or DataFrame

    Examples
    --------
    >>> round(pnorm(1.96), 4)
    0.975
    """
    return NORMAL.p(lower_tail, log_p, q=q, mean=mean, sd=sd)


def qnorm(
    p: ArrayLike,
    mean: ArrayLike = 0,
    sd: ArrayLike = 1,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Any:
    """The normal quantile function (R's ``qnorm``).

    Parameters
    ----------
    p : float or array_like
        Probabilities.
    mean, sd : float or array_like
        The mean and standard deviation.
    lower_tail, log_p : bool
        Whether probabilities are P(X <= x) rather than P(X > x), and whether they are logs.

    Returns
    -------
    float, ndarray, Series or DataFrame

    Examples
    --------
    >>> round(qnorm(0.975), 4)
    1.96
    """
    return NORMAL.q(lower_tail, log_p, p=p, mean=mean, sd=sd)


def dbinom(x: ArrayLike, size: ArrayLike, prob: ArrayLike, log: bool = False) -> Any:
    """The binomial probability of each count (R's ``dbinom``).

    Parameters
    ----------
    x : float or array_like
        Values of the variable.
    size, prob : float or array_like
        The number of trials, and the chance of success in each.
    log : bool
        Return the logarithm.

    Returns
    -------
    float, ndarray, Series or DataFrame

    Examples
    --------
    >>> round(dbinom(3, 10, 0.5), 4)
    0.1172
    """
    return BINOMIAL.d(log, x=x, size=size, prob=prob)


def pbinom(
    q: ArrayLike, size: ArrayLike, prob: ArrayLike, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """The binomial distribution function (R's ``pbinom``).

    Parameters
    ----------
    q : float or array_like
        Values of the variable.
    size, prob : float or array_like
        The number of trials, and the chance of success in each.
    lower_tail, log_p : bool
        Whether probabilities are P(X <= x) rather than P(X > x), and whether they are logs.

    Returns
    -------
    float, ndarray, Series or DataFrame

    Examples
    --------
    >>> round(pbinom(3, 10, 0.5), 4)
    0.1719
    """
    return BINOMIAL.p(lower_tail, log_p, q=q, size=size, prob=prob)


def qbinom(
    p: ArrayLike, size: ArrayLike, prob: ArrayLike, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """The binomial quantile function (R's ``qbinom``).

    Parameters
    ----------
    p : float or array_like
        Probabilities.
    size, prob : float or array_like
        The number of trials, and the chance of success in each.
    lower_tail, log_p : bool
        Whether probabilities are P(X <= x) rather than P(X > x), and whether they are logs.

    Returns
    -------
    float, ndarray, Series or DataFrame

    Examples
    --------
    >>> round(qbinom(0.9, 10, 0.5), 4)
    7.0
    """
    return BINOMIAL.q(lower_tail, log_p, p=p, size=size, prob=prob)
