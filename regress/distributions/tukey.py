"""The studentized range distribution, by the methods that R's manual cites.

The Gauss-Legendre rules are those of Copenhaver and Holland (1988), and the quantile is their
secant iteration from a start of the form that Lund and Lund (1983, AS 190) give. A finer rule
would be nearer the truth, but Tukey's intervals would then differ from R's in the last digits.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.polynomial.polynomial import polyval
from numpy.typing import ArrayLike
from scipy import special

from regress.arguments import flag
from regress.distributions.elementwise import Values, constant, elementwise, split
from regress.distributions.family import first_float

_RULE = "nmeans and df must be at least 2 and nranges at least 1"
_NORMAL_LIMIT = 8
_BLOCK = 256
# See `starting_value`.
_START = (
    *(-0.198534, 0.472873, -0.139159, 0.035012, -0.005745, 0.000418),
    *(0.8832, -0.236799, -1.214109, 1.208091),
)


def ptukey(
    q: ArrayLike,
    nmeans: ArrayLike,
    df: ArrayLike,
    nranges: ArrayLike = 1,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Any:
    """The distribution function of the studentized range (R's ``ptukey``).

    As in R, the error is absolute, so tail probabilities below about 1e-8 only mean "tiny".

    Parameters
    ----------
    q : float or array_like
        Values of the range, in standard errors of one mean.
    nmeans, df : float or array_like
        The number of means, and the degrees of freedom of their standard error.
    nranges : float or array_like
        The number of groups of means whose largest range is taken.
    lower_tail, log_p : bool
        Whether probabilities are P(X <= x) rather than P(X > x), and whether they are logs.

    Returns
    -------
    float, ndarray, Series or DataFrame

    Examples
    --------
    >>> round(ptukey(3.5, 4, 20), 4)
    0.905
    """
    lower, log = flag("lower_tail", lower_tail), flag("log_p", log_p)

    def kernel(*point: Values) -> Values:
        below = split(_valid(*point[1:]), _probability, constant(np.nan), *point)
        if log:
            return np.log(below) if lower else np.log1p(0 - below)
        return below if lower else 1 - below

    return elementwise(kernel, _RULE, q=q, nmeans=nmeans, df=df, nranges=nranges)


def qtukey(
    p: ArrayLike,
    nmeans: ArrayLike,
    df: ArrayLike,
    nranges: ArrayLike = 1,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Any:
    """The quantile function of the studentized range (R's ``qtukey``).

    Parameters
    ----------
    p : float or array_like
        Probabilities.
    nmeans, df : float or array_like
        The number of means, and the degrees of freedom of their standard error.
    nranges : float or array_like
        The number of groups of means whose largest range is taken.
    lower_tail, log_p : bool
        Whether probabilities are P(X <= x) rather than P(X > x), and whether they are logs.

    Returns
    -------
    float, ndarray, Series or DataFrame

    Examples
    --------
    >>> round(qtukey(0.95, 4, 20), 4)
    3.9583
    """
    lower, log = flag("lower_tail", lower_tail), flag("log_p", log_p)

    def kernel(p: Values, *parameters: Values) -> Values:
        if log:
            p = np.exp(p) if lower else -np.expm1(p)
        elif not lower:
            p = 1 - p
        possible = (p >= 0) & (p <= 1) & _valid(*parameters)
        return split(possible, _quantile, constant(np.nan), p, *parameters)

    rule = f"p must be a probability, not within about 1e-8 of 1; {_RULE}"
    return elementwise(kernel, rule, p=p, nmeans=nmeans, df=df, nranges=nranges)


def _valid(nmeans: Values, df: Values, nranges: Values) -> Values:
    return (nmeans >= 2) & (df >= 2) & (nranges >= 1) & np.isfinite(nmeans + nranges)


def _probability(*point: Values) -> Values:
    """P(Q <= q): the range of normal values, averaged over the scale that studentizes it."""
    q, nmeans, df, nranges = np.atleast_1d(*point)
    result = np.empty(len(q))
    for each in np.unique(df):
        scales, weights = _scale_rule(each)
        rows = np.flatnonzero(df == each)
        for block in np.array_split(rows, -(-len(rows) // _BLOCK)):
            widths = np.maximum(q[block, None], 0) * scales
            given = _normal_range(widths, nmeans[block, None]) ** nranges[block, None]
            result[block] = given @ weights
    return np.where(q == np.inf, 1, np.minimum(result, 1)).reshape(np.shape(point[0]))


def _scale_rule(df: float) -> tuple[Values, Values]:
    """Nodes and weights for S, from 16-point panels on the variance S**2."""
    if df > 25_000:
        return np.ones(1), np.ones(1)
    width = 0.5 ** np.searchsorted([100, 800, 5000], df)
    last = special.chdtri(df, 1e-16) / df
    variances, weights = _panels(16, int(last / width) + 1)
    variances, half = variances * width, df / 2
    log_density = half * np.log(half * variances) - half * variances - special.gammaln(half)
    weights = weights * width * np.exp(log_density) / variances
    matters = weights > 1e-18
    return np.sqrt(variances[matters]), weights[matters]


def _normal_range(width: Values, nmeans: Values) -> Values:
    """P(the range of `nmeans` standard normal values <= width), in Hartley's form."""

    def integral(count: int) -> Any:
        def over_panels(half: Values, nmeans: Values) -> Values:
            nodes, weights = _panels(12, count)
            step = (_NORMAL_LIMIT - half) / count
            largest = half[..., None] + step[..., None] * nodes
            within = special.ndtr(largest) - special.ndtr(largest - 2 * half[..., None])
            terms = np.exp(-(largest**2) / 2) * within ** (nmeans[..., None] - 1)
            return 2 * nmeans * step * (terms @ weights) / np.sqrt(2 * np.pi)

        return over_panels

    half, nmeans = np.broadcast_arrays(np.minimum(width / 2, _NORMAL_LIMIT), nmeans)
    off_centre = split(half > 1.5, integral(2), integral(3), half, nmeans)
    return np.minimum(special.erf(half / np.sqrt(2)) ** nmeans + off_centre, 1)


@cache
def _panels(points: int, count: int) -> tuple[Values, Values]:
    """A Gauss-Legendre rule on each of `count` unit intervals from 0."""
    nodes, weights = np.polynomial.legendre.leggauss(points)
    return np.add.outer(np.arange(count), (nodes + 1) / 2).ravel(), np.tile(weights / 2, count)


def _quantile(*point: Values) -> Values:
    # A table of intervals asks for one quantile many times.
    distinct, position = np.unique(np.column_stack(point), axis=0, return_inverse=True)
    found = np.array([_single_quantile(*row) for row in distinct])
    return found[position].reshape(np.shape(point[0]))


def _single_quantile(p: float, nmeans: float, df: float, nranges: float) -> float:
    def excess(q: float) -> float:
        return float(_probability(q, nmeans, df, nranges)) - p

    if p in (0, 1):
        return np.inf if p else 0.0
    old = starting_value(p, nmeans, df)
    old_excess = excess(old)
    new = old - 1 if old_excess > 0 and old > 1 else old + 1
    new_excess = excess(new)
    for _ in range(50):
        if new_excess == old_excess:
            break
        step = new_excess * (new - old) / (new_excess - old_excess)
        old, old_excess, new = new, new_excess, max(new - step, 0)
        new_excess = excess(new)
        if abs(new - old) < 1e-4:
            if abs(new_excess) < 1e-3 * min(p, 1 - p):
                return new
            break
    # The secant strays in the lower tail, where R gives NaN or a wrong value.
    return (
        float(first_float(lambda q: excess(q) >= 0, np.float64(0))) if excess(1e9) > 0 else np.nan
    )


def starting_value(
    p: float, nmeans: float, df: float, constants: tuple[float, ...] = _START
) -> float:
    """A first guess at the quantile, on which the last digits of R's answer depend.

    The range of two means is sqrt(2) times a t, and that of more grows with ``log(nmeans - 1)``
    at a rate that is linear in the t. That form, the one-term step from a normal quantile to the
    t, and the limit of 120 degrees of freedom are AS 190's. The constants are fitted to the
    starts that R's answers imply, by tools/fit_tukey_start.py: six for a quintic that R's
    normal quantile falls short by, and four for the rate.
    """
    *shortfall, level, per_t, per_df, per_both = constants
    small_df = 1 / df if df < 120 else 0
    z = -special.ndtri((1 - p) / 2)
    # The quintic is not carried beyond the range that it was fitted on.
    t = z - polyval(min(z, 3.5), shortfall)
    t += small_df * (t**3 + t) / 4
    rate = level + per_t * t + small_df * (per_df + per_both * t)
    return float(t * (np.sqrt(2) + rate * np.log(nmeans - 1)))
