"""Diagonals, triangles, and the row and column of each cell."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regress.arguments import checked_count, flag
from regress.base.algebra.operands import as_matrix, square
from regress.base.arrays.shapes import read_array, read_matrix, read_numbers
from regress.base.limits import MAX_COLUMNS
from regress.errors import ArgumentError, DataError
from regress.results.array_labels import index_of
from regress.results.labelled import NamedMatrix, NamedVector


def diag(
    x: Any = None, nrow: int | None = None, ncol: int | None = None, names: bool = True
) -> NamedVector | NDArray[Any]:
    """The diagonal of a matrix, with the names that ``np.diag`` would lose (R's ``diag``).

    Parameters
    ----------
    x : matrix, vector or int
        A vector gives the matrix with that diagonal, and one number the identity of that size.
    nrow, ncol : int, optional
        The size of the matrix to make, at most 10,000; `x` is repeated along its diagonal.
    names : bool
        Whether a diagonal keeps the names that the rows and columns share.

    Returns
    -------
    NamedVector or ndarray

    Examples
    --------
    >>> np.sqrt(diag(vcov(lm("dist ~ speed", data("cars")))))
    (Intercept)       speed
      6.7584402   0.4155128
    """
    given, keeps_names = read_numbers(1 if x is None else x), flag("names", names)
    if given.ndim > 2 or (given.ndim == 2 and (nrow, ncol) != (None, None)):
        raise ArgumentError("x must be a matrix alone, or a vector with or without nrow and ncol.")
    if given.ndim == 2:
        values = read_array(x).values.diagonal().copy()
        rows, columns = (labels and labels[: len(values)] for labels in given.dimnames)
        has_names = keeps_names and rows and rows == columns
        return (
            NamedVector(values, index_of(given.dimnames[0] or ())[: len(values)])
            if has_names
            else values
        )
    values = given.values
    if nrow is None and len(values) == 1:
        nrow, values = checked_count("x", values, 0, MAX_COLUMNS), np.ones(1)
    height = checked_count("nrow", len(values) if nrow is None else nrow, 0, MAX_COLUMNS)
    width = checked_count("ncol", height if ncol is None else ncol, 0, MAX_COLUMNS)
    if not len(values) and min(height, width):
        raise ArgumentError("x has no values to put on the diagonal.")
    matrix = np.zeros((height, width))
    np.fill_diagonal(matrix, values)
    return matrix


def cov2cor(V: Any) -> NamedMatrix:
    """The correlations that go with a covariance matrix (R's ``cov2cor``).

    Parameters
    ----------
    V : matrix

    Returns
    -------
    NamedMatrix

    Examples
    --------
    >>> cov2cor(cov(data("cars")))
              speed      dist
    speed 1.0000000 0.8068949
    dist  0.8068949 1.0000000
    """
    matrix = square(read_matrix(V, "V"), "V")
    if (matrix.values.diagonal() <= 0).any():
        raise DataError("the variances on the diagonal of V must be positive.")
    spreads = np.sqrt(matrix.values.diagonal())
    values = matrix.values / spreads[:, None] / spreads
    np.fill_diagonal(values, 1)
    return matrix.holding(values).result()  # type: ignore[no-any-return]


def _places(x: Any) -> NDArray[np.intp]:
    shape = np.shape(x)
    if len(shape) != 2:
        raise DataError(f"x must be a matrix, but it has {len(shape)} dimension(s).")
    return np.indices(shape) + 1


def row(x: Any) -> NamedMatrix:
    """The row of each cell of a matrix, from 1 (R's ``row``).

    Examples
    --------
    >>> row(diag(2))
         [,1] [,2]
    [1,]    1    1
    [2,]    2    2
    """
    return as_matrix(_places(x)[0])


def col(x: Any) -> NamedMatrix:
    """The column of each cell of a matrix, from 1 (R's ``col``).

    Examples
    --------
    >>> 0.5 ** abs(row(diag(2)) - col(diag(2)))
         [,1] [,2]
    [1,]  1.0  0.5
    [2,]  0.5  1.0
    """
    return as_matrix(_places(x)[1])


def lower_tri(x: Any, diag: bool = False) -> NDArray[np.bool_]:
    """Which cells lie below the diagonal (R's ``lower.tri``).

    Parameters
    ----------
    x : matrix
    diag : bool
        Whether the diagonal counts too.

    Returns
    -------
    ndarray
        With no labels, so that it masks any matrix of this size.

    Examples
    --------
    >>> show(lower_tri(diag(2)))
          [,1]  [,2]
    [1,] FALSE FALSE
    [2,]  TRUE FALSE
    """
    rows, columns = _places(x)
    return np.greater(rows + flag("diag", diag), columns)  # type: ignore[no-any-return]


def upper_tri(x: Any, diag: bool = False) -> NDArray[np.bool_]:
    """Which cells lie above the diagonal (R's ``upper.tri``), with the arguments of `lower_tri`.

    Examples
    --------
    >>> show(upper_tri(diag(2), diag=True))
          [,1] [,2]
    [1,]  TRUE TRUE
    [2,] FALSE TRUE
    """
    return ~lower_tri(x, not flag("diag", diag))


def set_diag(x: Any, value: Any) -> NamedMatrix:
    """A copy of a matrix with one value, or one for each cell, on its diagonal (R's ``diag<-``).

    Examples
    --------
    >>> set_diag(matrix(0.5, 2, 2), 1)
         [,1] [,2]
    [1,]  1.0  0.5
    [2,]  0.5  1.0
    """
    array, given = read_array(x), read_array(value, "value").values.ravel()
    if array.ndim != 2:
        raise DataError("x must be a matrix.")
    if len(given) not in (1, count := min(array.shape)):
        raise DataError(f"the diagonal has {count} cells, but value has {len(given)}.")
    cells = array.values.astype(np.result_type(array.values, given))
    cells[np.diag_indices(count)] = given
    return replace(array, values=cells).result()  # type: ignore[no-any-return]
