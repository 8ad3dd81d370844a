"""Means, spreads, quantiles and correlations by R's definitions."""

import math
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import flag, one_number
from regress.base.conversion import as_value
from regress.base.values import Coded, Floats, Matrix, as_numbers, kind_of
from regress.errors import ArgumentError, DataError, choose, warn
from regress.numerics.descriptive import accurate_mean, quantiles, trimmed_mean, variance
from regress.printing.layout import column_positions, row_positions
from regress.results.labelled import NamedMatrix, NamedVector
from regress.results.matching import check_order

_USES = ("everything", "all.obs", "complete.obs", "pairwise.complete.obs")


def _numeric(x: Any, name: str) -> Matrix | Floats:
    value = as_value(x, name)
    if isinstance(value, Coded):
        raise DataError(f"{name} must be numeric, but it is {kind_of(value)}.")
    return value if isinstance(value, Matrix) else as_numbers(value)


def _sample(x: Any, na_rm: bool) -> Floats:
    if type(x) is pd.DataFrame:
        raise ArgumentError('x is a data frame; pick a column, as in x["name"].')
    numbers = as_numbers(_numeric(x, "x")).ravel()
    return numbers[~np.isnan(numbers)] if flag("na_rm", na_rm) else numbers


def mean(x: Any, trim: float = 0, na_rm: bool = False) -> float:
    """The arithmetic mean (R's ``mean``). Unlike in pandas, a missing value makes it NA.

    Parameters
    ----------
    x : array-like
    trim : float
        The share of values to leave out at each end.
    na_rm : bool
        Whether to leave out missing values.

    Returns
    -------
    float

    Examples
    --------
    >>> mean([1, 2, None], na_rm=True)
    1.5
    """
    numbers = _sample(x, na_rm)
    return math.nan if np.isnan(numbers).any() else trimmed_mean(numbers, one_number("trim", trim))


def median(x: Any, na_rm: bool = False) -> float:
    """The middle value (R's ``median``).

    Parameters
    ----------
    x : array-like
    na_rm : bool
        Whether to leave out missing values.

    Returns
    -------
    float

    Examples
    --------
    >>> median([1, 2, 10, 20])
    6.0
    """
    numbers = _sample(x, na_rm)
    return float(np.median(numbers)) if len(numbers) else math.nan


def sd(x: Any, na_rm: bool = False) -> float:
    """The standard deviation with divisor n - 1 (R's ``sd``); ``np.std`` divides by n.

    Parameters
    ----------
    x : array-like
    na_rm : bool
        Whether to leave out missing values.

    Returns
    -------
    float

    Examples
    --------
    >>> sd([1, 2, 3])
    1.0
    """
    return math.sqrt(variance(_sample(x, na_rm)))


def quantile(
    x: Any,
    probs: Any = (0, 0.25, 0.5, 0.75, 1),
    na_rm: bool = False,
    names: bool = True,
    type: int = 7,
) -> Any:
    """Sample quantiles (R's ``quantile``).

    Parameters
    ----------
    x : array-like
    probs : float or array-like
    na_rm : bool
        Whether to leave out missing values, which are otherwise refused.
    names : bool
        Whether to label the result with percentages.
    type : int
        One of Hyndman and Fan's nine definitions.

    Returns
    -------
    NamedVector or ndarray

    Examples
    --------
    >>> quantile(data("cars")["dist"], [0.025, 0.975])
      2.5%  97.5%
     5.350 92.775
    """
    numbers, shares = _sample(x, na_rm), as_numbers(_numeric(probs, "probs")).ravel()
    if np.isnan(numbers).any():
        raise DataError("x has missing values; pass na_rm=True to leave them out.")
    values = quantiles(numbers, shares, type)
    return NamedVector(values, [f"{100 * share:.7g}%" for share in shares]) if names else values


def var(x: Any, y: Any = None, na_rm: bool = False, use: str | None = None) -> Any:
    """The variance with divisor n - 1, or a covariance matrix (R's ``var``).

    Parameters
    ----------
    x, y : array-like, matrix or data frame
    na_rm : bool
        Whether to leave out rows with missing values.
    use : str, optional
        As in `cor`.

    Returns
    -------
    float or NamedMatrix

    Examples
    --------
    >>> var([1, 2, 3, 4])
    1.666666666666666...
    """
    y = x if y is None else y
    return _pairwise(x, y, use or ("complete.obs" if na_rm else "everything"), _covariances)


def cov(x: Any, y: Any = None, use: str = "everything") -> Any:
    """The covariance of two variables, or of all pairs of columns (R's ``cov``).

    Parameters
    ----------
    x, y : array-like, matrix or data frame
    use : str
        As in `cor`.

    Returns
    -------
    float or NamedMatrix

    Examples
    --------
    >>> cov(data("cars"))
              speed     dist
    speed  27.95918 109.9469
    dist  109.94694 664.0608
    """
    return _pairwise(x, y, use, _covariances)


def cor(x: Any, y: Any = None, use: str = "everything", method: str = "pearson") -> Any:
    """The correlation of two variables, or of all pairs of columns (R's ``cor``).

    Parameters
    ----------
    x, y : array-like, matrix or data frame
    use : {"everything", "all.obs", "complete.obs", "pairwise.complete.obs"}
        Missing values give NA, are refused, drop their row, or drop it for that pair only.
    method : {"pearson", "kendall", "spearman"}

    Returns
    -------
    float or NamedMatrix

    Examples
    --------
    >>> cor(data("cars"))
              speed      dist
    speed 1.0000000 0.8068949
    dist  0.8068949 1.0000000
    """
    measure = {"pearson": _pearson, "kendall": _kendall, "spearman": _spearman}
    result = _pairwise(x, y, use, measure[choose("method", method, list(measure))])
    if y is None:
        result = result.mask(np.eye(len(result), dtype=bool), 1.0)
    return result


def _centred(columns: Floats) -> Floats:
    return columns - [accurate_mean(column) for column in columns.T]


def _covariances(x: Floats, y: Floats) -> Floats:
    return _centred(x).T @ _centred(y) / (len(x) - 1)


def _pearson(x: Floats, y: Floats) -> Floats:
    x, y = _centred(x), _centred(y)
    lengths = np.outer(np.linalg.norm(x, axis=0), np.linalg.norm(y, axis=0))
    if (lengths == 0).any():
        warn("the standard deviation is zero, so a correlation is NA.")
    return np.clip(x.T @ y / lengths, -1, 1)  # type: ignore[no-any-return]


def _spearman(x: Floats, y: Floats) -> Floats:
    return _pearson(*(pd.DataFrame(each).rank().to_numpy() for each in (x, y)))


def _kendall(x: Floats, y: Floats) -> Floats:
    from scipy.stats import kendalltau

    return np.array([[kendalltau(a, b).statistic for b in y.T] for a in x.T])


def _pairwise(x: Any, y: Any, use: str, measure: Any) -> Any:
    """`measure` of each column of `x` with each of `y`, with missing values treated as asked."""
    use = choose("use", use, _USES)
    left, right = _numeric(x, "x"), _numeric(x if y is None else y, "y")
    if y is None and not isinstance(left, Matrix):
        raise ArgumentError("give both x and y, or a matrix or data frame as x.")
    a, b = (np.column_stack([as_numbers(each)]) for each in (left, right))
    if len(a) != len(b):
        raise DataError(f"x has {len(a)} rows, but y has {len(b)}.")
    if hasattr(x, "iloc") and hasattr(y, "iloc"):
        check_order(y.index, x.index, "y")

    def complete(u: Floats, v: Floats) -> Any:
        keep = ~(np.isnan(u).any(axis=1) | np.isnan(v).any(axis=1))
        if use == "all.obs" and not keep.all():
            raise DataError('there are missing values, and use is "all.obs".')
        u, v = (u, v) if use == "everything" else (u[keep], v[keep])
        with np.errstate(invalid="ignore", divide="ignore"):
            return measure(u, v) if len(u) > 1 else np.full((u.shape[1], v.shape[1]), np.nan)

    if use == "pairwise.complete.obs":
        values = np.block([[complete(u[:, None], v[:, None]) for v in b.T] for u in a.T])
    else:
        values = complete(a, b)
    if not isinstance(left, Matrix) and not isinstance(right, Matrix):
        return float(values[0, 0])
    rows = getattr(left, "names", None) or row_positions(a.shape[1])
    columns = getattr(right, "names", None) or column_positions(b.shape[1])
    return NamedMatrix(values, list(rows), list(columns))
