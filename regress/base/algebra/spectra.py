"""Eigenvalues and singular values. The LAPACK routines are R's, and so are the signs."""

import math
import sys
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy.linalg
from numpy.typing import NDArray

from regress.arguments import checked_amount, checked_count, flag
from regress.base.algebra.operands import as_matrix, finite_matrix, square
from regress.base.limits import check_size
from regress.results.display import NamedList, console_text
from regress.results.labelled import NamedMatrix
from regress.results.records import Record

_EPSILON = sys.float_info.epsilon


@dataclass(frozen=True, eq=False, repr=False)
class Eigen(Record):
    """Eigenvalues, the largest first, and a column of `vectors` for each."""

    values: NDArray[Any]
    vectors: NamedMatrix | None

    def __repr__(self) -> str:
        heading = "" if self.vectors is None else "eigen() decomposition\n"
        return heading + console_text({"values": self.values, "vectors": self.vectors})


def eigen(x: Any, symmetric: bool | None = None, only_values: bool = False) -> Eigen:
    """Eigenvalues and eigenvectors (R's ``eigen``), the largest first.

    Parameters
    ----------
    x : square matrix
    symmetric : bool, optional
        True reads only the lower triangle. By default `x` is examined.
    only_values : bool

    Returns
    -------
    Eigen
        With the parts `values` and `vectors`, which may be complex if `x` is not symmetric.

    Examples
    --------
    >>> show(eigen(cor(data("cars")))["values"])
    [1] 1.8068949 0.1931051
    """
    matrix, is_brief = square(finite_matrix(x, "x"), "x").values, flag("only_values", only_values)
    if symmetric is None:
        differs = matrix != matrix.T
        gap, size = np.abs(matrix - matrix.T)[differs].sum(), np.abs(matrix)[differs].sum()
        symmetric = bool(gap <= 100 * _EPSILON * max(size, np.abs(matrix).max()))
    if flag("symmetric", symmetric):
        found = scipy.linalg.eigh(matrix, eigvals_only=is_brief, driver="evr")
        values, vectors = (found, None) if is_brief else found
        order = np.arange(len(values))[::-1]
    else:
        values, vectors = (np.linalg.eigvals(matrix), None) if is_brief else np.linalg.eig(matrix)
        if not values.imag.any():  # Some versions of numpy always give complex numbers.
            values, vectors = values.real, None if vectors is None else vectors.real
        order = np.argsort(-np.abs(values), kind="stable")
    return Eigen(values[order], None if vectors is None else as_matrix(vectors[:, order]))


def svd(x: Any, nu: int | None = None, nv: int | None = None) -> NamedList:
    """The singular value decomposition X = UDV' (R's ``svd``).

    Parameters
    ----------
    x : matrix
    nu, nv : int, optional
        How many left and right vectors to give; by default as many as there are values.

    Returns
    -------
    NamedList
        With the parts `d`, `u` and `v`. Unlike numpy's, `v` is not transposed.

    Examples
    --------
    >>> show(svd([[3, 0], [0, 4], [0, 0]])["d"])
    [1] 4 3
    """
    matrix = finite_matrix(x, "x").values
    count = min(matrix.shape)
    left = checked_count("nu", count if nu is None else nu, 0, matrix.shape[0])
    right = checked_count("nv", count if nv is None else nv, 0, matrix.shape[1])
    if not left and not right:
        return NamedList({"d": scipy.linalg.svdvals(matrix)})
    is_full = max(left, right) > count
    check_size(max(matrix.shape) ** 2 * is_full)
    u, d, vt = scipy.linalg.svd(matrix, full_matrices=is_full)
    vectors = {"u": u[:, :left], "v": vt[:right].T}
    return NamedList(
        {"d": d} | {name: as_matrix(each) for name, each in vectors.items() if each.size}
    )


def ginv(X: Any, tol: float = math.sqrt(_EPSILON)) -> NamedMatrix:
    """The Moore-Penrose inverse (MASS's ``ginv``).

    Parameters
    ----------
    X : matrix
    tol : float
        Singular values below this share of the largest count as zero.

    Returns
    -------
    NamedMatrix

    Examples
    --------
    >>> ginv([[1, 1], [1, 1]])
         [,1] [,2]
    [1,] 0.25 0.25
    [2,] 0.25 0.25
    """
    return as_matrix(np.linalg.pinv(finite_matrix(X, "X").values, checked_amount("tol", tol)))
