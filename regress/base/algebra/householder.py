"""R's QR decomposition, which keeps the columns in order and moves only the dependent ones."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy.linalg
from numpy.typing import NDArray
from scipy.linalg import blas, lapack

from regress.arguments import checked_amount, flag
from regress.base.algebra.operands import (
    Solved,
    as_matrix,
    finite_matrix,
    right_side,
    shaped_like,
    square,
)
from regress.base.limits import check_size
from regress.base.values import Floats
from regress.errors import ArgumentError, DataError
from regress.numerics import triangle
from regress.results.arrays import NamedArray
from regress.results.display import ListRecord
from regress.results.labelled import NamedMatrix


@dataclass(frozen=True, eq=False, repr=False)
class QR(ListRecord):
    """A decomposition in R's compact form, with the columns in the order of `pivot`, from 1.

    `qr` has R above and on its diagonal. Reflection j is I - uu'/u[0], where u is ``qraux[j]``
    followed by the part of column j below the diagonal.
    """

    qr: NamedMatrix
    rank: int
    qraux: Floats
    pivot: NDArray[np.intp]

    def __repr__(self) -> str:
        parts = super().__repr__()
        return f'{parts}\nattr(,"class")\n[1] "qr"'


def qr(x: Any, tol: float = triangle.DEFAULT_TOLERANCE) -> QR:
    """The QR decomposition, with the rank and the signs that `lm` has (R's ``qr``).

    Parameters
    ----------
    x : matrix
    tol : float
        A column with less than this share of its length outside the earlier ones goes last.

    Returns
    -------
    QR
        With the parts `qr`, `rank`, `qraux` and `pivot`.

    Examples
    --------
    >>> qr([[1, 2, 1], [1, 2, 0], [1, 2, 3]])["rank"]
    2
    """
    matrix, tolerance = finite_matrix(x, "x"), checked_amount("tol", tol)
    compact, scales = _reflected(matrix.values)
    order, rank = _column_order(np.triu(compact[: len(scales)]), tolerance)
    if (order != np.arange(len(order))).any():
        compact, scales = _reflected(matrix.values[:, order])
    rows, columns = matrix.dimnames
    qraux = np.abs(compact[-1])
    for j, scale in enumerate(scales[: len(compact) - 1]):
        # LAPACK leaves alone a column that is already zero below the diagonal; R reflects it.
        if scale == 0 and compact[j, j] != 0:
            compact[j, j:] *= -1
            scale = 2.0
        compact[j + 1 :, j] *= scale
        qraux[j] = scale
    names = columns and tuple(columns[j] for j in order)
    return QR(as_matrix(compact, rows, names), rank, qraux, order + 1)


def _reflected(values: Floats) -> tuple[Floats, Floats]:
    # Adding zero clears -0.0, whose sign would turn a reflection round.
    (compact, scales), _ = scipy.linalg.qr(np.add(values, 0.0, order="F"), True, mode="raw")
    return compact, scales


def _column_order(upper: Floats, tolerance: float) -> tuple[NDArray[np.intp], int]:
    """The columns with the dependent ones last, and the rank, by the rule that `lm` uses."""
    height, width = upper.shape
    # A wide matrix is searched only as far as it takes to fill its rows.
    searched = height
    while True:
        padded = np.zeros((searched, searched), order="F")
        padded[:height] = upper[:, :searched]
        kept = triangle.solve(padded, searched, height, tolerance).kept
        if len(kept) == height or searched == width:
            break
        searched = min(width, 2 * searched)
        check_size(searched**2)
    end = kept[-1] + 1 if len(kept) == height else width
    moved = np.setdiff1d(np.arange(end), kept)
    return np.concatenate([kept, np.arange(end, width), moved]), len(kept)


def _compact(qr: Any) -> NamedArray:
    if not isinstance(qr, QR):
        raise ArgumentError(f"this needs the result of qr(), not a {type(qr).__name__}.")
    return NamedArray.of(qr.qr)


def _times_q(qr: QR, values: Floats, transpose: bool) -> Floats:
    count = min(qr.rank, len(qr.qr) - 1)
    if not count or not values.size:
        return values.copy()
    scales = qr.qraux[:count]
    vectors = qr.qr.to_numpy()[:, :count] / scales
    room = 64 * (values.shape[1] + 65)
    return lapack.dormqr("L", "T" if transpose else "N", vectors, scales, values, room)[0]  # type: ignore[no-any-return]


def _response(qr: QR, y: Any) -> NamedArray:
    right = right_side(y, "y", _compact(qr))
    if not np.isfinite(right.values).all():
        raise DataError("y has missing or infinite values; leave those rows out first.")
    return right


def qr_Q(qr: QR, complete: bool = False) -> NamedMatrix:
    """The orthonormal columns of a decomposition (R's ``qr.Q``).

    Parameters
    ----------
    qr : QR
    complete : bool
        Whether to fill it out to a square.

    Returns
    -------
    NamedMatrix

    Examples
    --------
    >>> qr_Q(qr([3, 4]))
         [,1]
    [1,] -0.6
    [2,] -0.8
    """
    shape = _compact(qr).shape
    width = shape[0] if flag("complete", complete) else min(shape)
    check_size(shape[0] * width)
    return as_matrix(_times_q(qr, np.eye(shape[0], width), transpose=False))


def qr_R(qr: QR, complete: bool = False) -> NamedMatrix:
    """The triangle of a decomposition (R's ``qr.R``).

    Parameters
    ----------
    qr : QR
    complete : bool
        Whether to keep the rows of zeros beneath it.

    Returns
    -------
    NamedMatrix

    Examples
    --------
    >>> qr_R(qr(model_matrix("~ speed", data("cars"))))
      (Intercept)      speed
    1   -7.071068 -108.89444
    2    0.000000   37.01351
    """
    shape = _compact(qr).shape
    height = shape[0] if flag("complete", complete) else min(shape)
    top = NamedArray.of(qr.qr.iloc[:height])
    return top.holding(np.triu(top.values)).result()  # type: ignore[no-any-return]


def qr_qty(qr: QR, y: Any) -> Solved:
    """Q'y, for the complete Q (R's ``qr.qty``).

    Examples
    --------
    >>> show(qr_qty(qr([3, 4]), [1, 2]))
    [1] -2.2  0.4
    """
    right = _response(qr, y)
    return shaped_like(y, _times_q(qr, right.values, transpose=True), *right.dimnames)


def qr_qy(qr: QR, y: Any) -> Solved:
    """Qy, for the complete Q (R's ``qr.qy``).

    Examples
    --------
    >>> show(qr_qy(qr([3, 4]), [-2.2, 0.4]))
    [1] 1 2
    """
    right = _response(qr, y)
    return shaped_like(y, _times_q(qr, right.values, transpose=False), *right.dimnames)


def _projection(qr: QR, y: Any, is_residual: bool) -> Solved:
    right = _response(qr, y)
    effects = _times_q(qr, right.values, transpose=True)
    effects[slice(qr.rank) if is_residual else slice(qr.rank, None)] = 0
    return shaped_like(y, _times_q(qr, effects, transpose=False), *right.dimnames)


def qr_fitted(qr: QR, y: Any) -> Solved:
    """The least-squares fitted values of `y` (R's ``qr.fitted``).

    Examples
    --------
    >>> show(qr_fitted(qr([1, 1]), [1, 2]))
    [1] 1.5 1.5
    """
    return _projection(qr, y, is_residual=False)


def qr_resid(qr: QR, y: Any) -> Solved:
    """The least-squares residuals of `y` (R's ``qr.resid``).

    Examples
    --------
    >>> show(qr_resid(qr([1, 1]), [1, 2]))
    [1] -0.5  0.5
    """
    return _projection(qr, y, is_residual=True)


def _coefficients(qr: QR, y: Any, aliased: float) -> Solved:
    right, compact, rank = _response(qr, y), _compact(qr), qr.rank
    values = np.full((compact.shape[1], right.shape[1]), aliased)
    if rank and right.size:
        effects = _times_q(qr, right.values, transpose=True)[:rank]
        values[qr.pivot[:rank] - 1] = blas.dtrsm(1.0, compact.values[:rank, :rank], effects)
    columns = compact.dimnames[1]
    names = columns and tuple(columns[j] for j in np.argsort(qr.pivot))
    return shaped_like(y, values, names, right.dimnames[1])


def qr_coef(qr: QR, y: Any) -> Solved:
    """The least-squares coefficients of `y`, with NA for dependent columns (R's ``qr.coef``).

    Parameters
    ----------
    qr : QR
    y : vector or matrix

    Returns
    -------
    NamedVector, ndarray or NamedMatrix

    Examples
    --------
    >>> qr_coef(qr(model_matrix("~ speed", data("cars"))), data("cars")["dist"])
    (Intercept)       speed
     -17.579095    3.932409
    """
    return _coefficients(qr, y, np.nan)


def qr_solve(a: Any, b: Any = None, tol: float = triangle.DEFAULT_TOLERANCE) -> Solved:
    """`solve` by way of `qr`, which gives least squares if `a` is tall (R's ``qr.solve``).

    Parameters
    ----------
    a : matrix or QR
    b : vector or matrix, optional
    tol : float
        As in `qr`.

    Returns
    -------
    NamedMatrix, or a vector if `b` is one

    Examples
    --------
    >>> show(qr_solve([[1, 1], [1, 2], [1, 3]], [2, 3, 7]))
    [1] -1.0  2.5
    """
    decomposed = a if isinstance(a, QR) else qr(a, tol)
    compact = _compact(decomposed)
    if decomposed.rank < min(compact.shape):
        raise DataError(
            f"a is singular: its rank is {decomposed.rank}, not {min(compact.shape)}. "
            "qr_coef() leaves out the dependent columns."
        )
    return _coefficients(decomposed, np.eye(len(square(compact, "a"))) if b is None else b, 0.0)
