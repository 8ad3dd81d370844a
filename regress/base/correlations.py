"""Variances, covariances and correlations, of two variables or of all pairs of columns."""

from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import flag
from regress.base.conversion import as_value
from regress.base.elements import numbers_of, shape_of
from regress.base.labels import check_pairing, dimnames_of, with_dimnames
from regress.base.registry import Reach
from regress.base.sharing import shared
from regress.base.values import Floats, Matrix, Vector, as_numbers
from regress.errors import ArgumentError, DataError, choose, warn
from regress.numerics.descriptive import accurate_mean
from regress.results.labelled import NamedMatrix

# Products of matrices in extended precision have no BLAS, so larger ones are in doubles.
_MOST_EXTENDED = 20_000_000
_USES = ("everything", "all.obs", "complete.obs", "na.or.complete", "pairwise.complete.obs")


def _numeric(x: Any, name: str) -> Matrix | Floats:
    value = as_value(x, name) if shape_of(x) else x
    return value if isinstance(value, Matrix) else numbers_of(value, name)


@shared("var", reach=Reach.SUMMARY)
def var(
    x: Vector, y: Vector = None, na_rm: bool = False, use: str | None = None
) -> float | NamedMatrix:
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
    default = "na.or.complete" if flag("na_rm", na_rm) else "everything"
    return _pairwise(x, y, default if use is None else use, _covariances)


@shared("cov", reach=Reach.SUMMARY)
def cov(
    x: Vector, y: Vector = None, use: str = "everything", method: str = "pearson"
) -> float | NamedMatrix:
    """The covariance of two variables, or of all pairs of columns (R's ``cov``).

    Parameters
    ----------
    x, y : array-like, matrix or data frame
    use, method : str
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
    measure = {"pearson": _covariances, "kendall": _concordances, "spearman": _rank_covariances}
    return _pairwise(x, y, use, measure[choose("method", method, list(measure))])


@shared("cor", reach=Reach.SUMMARY)
def cor(
    x: Vector, y: Vector = None, use: str = "everything", method: str = "pearson"
) -> float | NamedMatrix:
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
    if y is None and isinstance(result, NamedMatrix):
        cells = result.to_numpy(copy=True)
        np.fill_diagonal(cells, 1)
        result = NamedMatrix(cells, result.index, result.columns)
    return result


def _covariances(x: Floats, y: Floats) -> Floats:
    # Summed in extended precision the last bit is R's, and it decides the signs of eigenvectors.
    kind = np.longdouble if x.size * y.shape[1] <= _MOST_EXTENDED else np.float64
    a, b = (each.astype(kind) - [*map(accurate_mean, each.T)] for each in (x, y))
    return np.asarray(a.T @ b / (len(x) - 1), float)


def _pearson(x: Floats, y: Floats) -> Floats:
    spreads = ([_covariances(*[column[:, None]] * 2).item() for column in e.T] for e in (x, y))
    products = np.outer(*map(np.sqrt, spreads))
    if (products == 0).any():
        warn("the standard deviation is zero, so a correlation is NA.")
    return np.clip(_covariances(x, y) / products, -1, 1)


def _spearman(x: Floats, y: Floats) -> Floats:
    return _pearson(*(pd.DataFrame(each).rank().to_numpy() for each in (x, y)))


def _rank_covariances(x: Floats, y: Floats) -> Floats:
    return _covariances(*(pd.DataFrame(each).rank().to_numpy() for each in (x, y)))


def _concordances(x: Floats, y: Floats) -> Floats:
    """Kendall's tau, before it is divided by the numbers of ordered pairs that are not tied."""

    def untied(columns: Floats) -> list[float]:
        ties = (np.unique(column, return_counts=True)[1] for column in columns.T)
        return [float(len(columns) ** 2 - counts @ counts) for counts in ties]

    pairs = np.sqrt(np.outer(untied(x), untied(y)))
    return np.where(pairs == 0, 0, np.round(_kendall(x, y) * pairs))


def _kendall(x: Floats, y: Floats) -> Floats:
    from scipy.stats import kendalltau

    return np.array([[kendalltau(a, b).statistic for b in y.T] for a in x.T])


def _pairwise(x: Any, y: Any, use: str, measure: Any) -> float | NamedMatrix:
    """`measure` of each column of `x` with each of `y`, with missing values treated as asked."""
    use = choose("use", use, _USES)
    left, right = _numeric(x, "x"), _numeric(x if y is None else y, "y")
    if y is None and not isinstance(left, Matrix):
        raise ArgumentError("give both x and y, or a matrix or data frame as x.")
    a, b = (np.column_stack([as_numbers(each)]) for each in (left, right))
    if len(a) != len(b):
        raise DataError(f"x has {len(a)} rows, but y has {len(b)}.")
    check_pairing(x, y, "y")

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
    return with_dimnames(values, dimnames_of(left)[1], dimnames_of(right)[1])
