"""Square and triangular systems of equations."""

import sys
from typing import Any

import numpy as np
from scipy.linalg import blas, lapack

from regress.arguments import checked_amount, checked_count, flag
from regress.base.algebra.householder import QR, qr_solve
from regress.base.algebra.operands import (
    Solved,
    as_matrix,
    check_labels,
    finite_matrix,
    right_side,
    shaped_like,
    square,
)
from regress.base.arrays.shapes import named_or_bare, read_matrix, read_numbers, size_text
from regress.base.values import Floats
from regress.errors import DataError
from regress.results.arrays import NamedArray
from regress.results.labelled import NamedMatrix, NamedVector


def solve(a: Any, b: Any = None, tol: float = sys.float_info.epsilon) -> Solved:
    """The x for which ``a @ x`` is `b`, or the inverse of `a` (R's ``solve``).

    Parameters
    ----------
    a : square matrix, or a result of `qr`
    b : vector or matrix, optional
    tol : float
        `a` counts as singular if its reciprocal condition number is smaller.

    Returns
    -------
    NamedMatrix, or a vector if `b` is one

    Examples
    --------
    >>> X = model_matrix("~ speed", data("cars"))
    >>> solve(crossprod(X), crossprod(X, data("cars")["dist"]))
                      [,1]
    (Intercept) -17.579095
    speed         3.932409
    """
    if isinstance(a, QR):
        return qr_solve(a, b)
    matrix, tolerance = square(read_matrix(a, "a"), "a"), checked_amount("tol", tol)
    rows, columns = matrix.dimnames
    if b is None:
        return as_matrix(_solved(matrix, np.eye(len(matrix)), tolerance, "a"), columns, rows)
    right = right_side(b, "b", matrix)
    return shaped_like(b, _solved(matrix, right.values, tolerance, "a"), columns, right.dimnames[1])


def _solved(matrix: NamedArray, right: Floats, tolerance: float, name: str) -> Floats:
    if not matrix.size:
        raise DataError(f"{name} is empty: it is {size_text(matrix)}.")
    if np.isnan(matrix.values).any():
        return np.full(right.shape, np.nan)
    factors, pivots, failed = lapack.dgetrf(finite_matrix(matrix, name).values)
    reciprocal = 0.0 if failed else lapack.dgecon(factors, np.linalg.norm(matrix.values, 1))[0]
    if failed or reciprocal < tolerance:
        how = "exactly singular" if failed else "computationally singular"
        raise DataError(
            f"{name} is {how} (reciprocal condition number {reciprocal:.6g}): a column depends on "
            "the others, or their scales differ hugely. Drop or rescale one, or use ginv()."
        )
    return lapack.dgetrs(factors, pivots, right)[0] if right.size else right


def det(x: Any) -> float:
    """The determinant (R's ``det``).

    Parameters
    ----------
    x : square matrix

    Returns
    -------
    float

    Examples
    --------
    >>> show(det(cor(data("cars"))))
    [1] 0.3489206
    """
    values = square(read_matrix(x), "x").values
    with np.errstate(all="ignore"):
        return np.nan if np.isnan(values).any() else float(np.linalg.det(values))


def chol(x: Any) -> NamedMatrix:
    """The upper triangle R for which R'R is `x` (R's ``chol``); numpy's is the lower.

    Parameters
    ----------
    x : positive definite matrix
        Only its upper triangle is read.

    Returns
    -------
    NamedMatrix

    Examples
    --------
    >>> chol([[4, 2], [2, 10]])
         [,1] [,2]
    [1,]    2    1
    [2,]    0    3
    """
    matrix = square(read_matrix(x), "x")
    factor, failed = lapack.dpotrf(finite_matrix(np.triu(matrix.values), "x").values)
    if failed:
        raise DataError(
            f"x is not positive definite: its leading minor of order {failed} is not positive."
        )
    return matrix.holding(factor).result()  # type: ignore[no-any-return]


def _triangle(x: Any, name: str, size: Any, size_name: str) -> Floats:
    """The leading square of a triangular matrix that is not singular."""
    matrix = read_matrix(x, name)
    count = checked_count(
        size_name, matrix.shape[1] if size is None else size, 1, min(matrix.shape)
    )
    values = matrix.values[:count, :count]
    if not values.diagonal().all():
        place = np.flatnonzero(values.diagonal() == 0)[0] + 1
        raise DataError(f"{name} is singular: element {place} of its diagonal is zero.")
    return values


def chol2inv(x: Any, size: int | None = None) -> NamedMatrix:
    """The inverse of R'R, from the upper triangle R (R's ``chol2inv``).

    Parameters
    ----------
    x : matrix
        From `chol` or `qr_R`.
    size : int, optional
        How many of its columns to use.

    Returns
    -------
    NamedMatrix

    Examples
    --------
    >>> chol2inv(chol([[4, 0], [0, 10]]))
         [,1] [,2]
    [1,] 0.25  0.0
    [2,] 0.00  0.1
    """
    upper = np.triu(lapack.dpotri(_triangle(x, "x", size, "size"))[0])
    return as_matrix(upper + np.triu(upper, 1).T)


def backsolve(
    r: Any, x: Any, k: int | None = None, upper_tri: bool = True, transpose: bool = False
) -> Solved:
    """Solve a triangular system (R's ``backsolve``).

    Parameters
    ----------
    r : matrix
    x : vector or matrix
        The right-hand side.
    k : int, optional
        How many columns of `r` and rows of `x` to use.
    upper_tri : bool
        Which triangle of `r` is read.
    transpose : bool
        Whether to solve with the transpose of `r`.

    Returns
    -------
    ndarray or NamedMatrix

    Examples
    --------
    >>> show(backsolve([[2, 1], [0, 4]], [4, 8]))
    [1] 1 2
    """
    triangle, right = _triangle(r, "the triangle", k, "k"), read_matrix(x).values
    if len(right) < len(triangle):
        raise DataError(f"x has {len(right)} rows, but the triangle has {len(triangle)}.")
    lower, turned = not flag("upper_tri", upper_tri), flag("transpose", transpose)
    values = blas.dtrsm(1.0, triangle, right[: len(triangle)], lower=lower, trans_a=turned)
    return shaped_like(x, values, None)


def forwardsolve(
    l: Any,  # noqa: E741
    x: Any,
    k: int | None = None,
    upper_tri: bool = False,
    transpose: bool = False,
) -> Solved:
    """`backsolve` for a lower triangle (R's ``forwardsolve``).

    Examples
    --------
    >>> show(forwardsolve([[2, 0], [1, 4]], [4, 10]))
    [1] 2 2
    """
    return backsolve(l, x, k, upper_tri, transpose)


def mahalanobis(
    x: Any, center: Any, cov: Any, inverted: bool = False, tol: float = sys.float_info.epsilon
) -> NamedVector | Floats:
    """The squared Mahalanobis distance of each row from a centre (R's ``mahalanobis``).

    Parameters
    ----------
    x : matrix or data frame, or one point as a vector
    center : vector, or False for none
    cov : matrix
    inverted : bool
        Whether `cov` is already the inverse.
    tol : float
        As in `solve`.

    Returns
    -------
    NamedVector or ndarray

    Examples
    --------
    >>> cars = data("cars")
    >>> show(mahalanobis(cars, colMeans(cars), cov(cars))[:2])
    [1] 4.712158 5.254190
    """
    points, spread = read_matrix(x), square(read_matrix(cov, "cov"), "cov")
    if np.ndim(x) < 2:
        points = points.along([1, 0], points.values.T)
    centre = read_numbers(np.zeros(len(spread)) if center is False else center, "center")
    if not points.shape[1] == len(spread) == centre.size:
        raise DataError(
            f"x has {points.shape[1]} columns, center has {centre.size} values and cov is "
            f"{size_text(spread)}; they must agree."
        )
    check_labels(points.dimnames[1], centre.dimnames[0], "center")
    check_labels(points.dimnames[1], spread.dimnames[1], "cov")
    gaps = (points.values - centre.values.ravel()).T
    if flag("inverted", inverted):
        scaled = spread.values @ gaps
    else:
        scaled = _solved(spread, gaps, checked_amount("tol", tol), "cov")
    return named_or_bare(np.sum(gaps * scaled, axis=0), points.dimnames[0])
