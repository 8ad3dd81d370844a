"""Cross products and outer products."""

from typing import Any

import numpy as np
import pandas as pd

from regress.base.algebra.operands import as_matrix, check_labels
from regress.base.arrays.callbacks import callback
from regress.base.arrays.margins import marked
from regress.base.arrays.shapes import read_array, read_matrix, size_text
from regress.base.limits import check_size
from regress.errors import DataError
from regress.results.arrays import NamedArray
from regress.results.labelled import NamedMatrix
from regress.results.matching import check_order


def _cross(x: Any, y: Any, over: int) -> NamedMatrix:
    """The sums of products over the rows (0) or columns (1) of two matrices."""
    first = read_matrix(x, "x")
    second = first if y is None else read_matrix(y, "y")
    if first.shape[over] != second.shape[over]:
        # As in R, a vector stands whichever way fits.
        if (
            np.ndim(y) < 2
            and second.shape[1 - over] == first.shape[over]
            and (over == 0 or np.ndim(x) < 2)
        ):
            second = second.along([1, 0], second.values.T)
        elif np.ndim(x) < 2 and first.shape[1 - over] == second.shape[over]:
            first = first.along([1, 0], first.values.T)
        else:
            raise DataError(
                f"x is {size_text(first)} and y is {size_text(second)}; "
                f"they need the same number of {'columns' if over else 'rows'}."
            )
    if over:
        check_labels(first.dimnames[1], second.dimnames[1], "y")
    elif isinstance(x, pd.Series | pd.DataFrame) and isinstance(y, pd.Series | pd.DataFrame):
        check_order(y.index, x.index, "y")
    kept = 1 - over
    check_size(first.shape[kept] * second.shape[kept])
    values = first.values @ second.values.T if over else first.values.T @ second.values
    dimnames = [
        each.dimnames[kept] if np.ndim(given) == 2 else None
        for each, given in ((first, x), (second, x if y is None else y))
    ]
    titles = tuple(each.titles[kept] if each.titles else "" for each in (first, second))
    return NamedArray(values, tuple(dimnames), titles if any(titles) else None).result()  # type: ignore[no-any-return]


def crossprod(x: Any, y: Any = None) -> NamedMatrix:
    """X'Y, or X'X (R's ``crossprod``).

    Parameters
    ----------
    x, y : matrix or vector

    Returns
    -------
    NamedMatrix

    Examples
    --------
    >>> crossprod(model_matrix("~ speed", data("cars")))
                (Intercept) speed
    (Intercept)          50   770
    speed               770 13228
    """
    return _cross(x, y, 0)


def tcrossprod(x: Any, y: Any = None) -> NamedMatrix:
    """XY', or XX' (R's ``tcrossprod``).

    Parameters
    ----------
    x, y : matrix or vector

    Returns
    -------
    NamedMatrix

    Examples
    --------
    >>> tcrossprod([1, 2])
         [,1] [,2]
    [1,]    1    2
    [2,]    2    4
    """
    return _cross(x, y, 1)


def outer(X: Any, Y: Any, FUN: Any = "*", *args: Any, **options: Any) -> NamedMatrix:
    """A function of each element of `X` with each of `Y` (R's ``outer``).

    Parameters
    ----------
    X, Y : vector or array
    FUN : callable or str
        Called once, on two vectors that hold all the pairs.
    *args, **options
        Passed on to `FUN`.

    Returns
    -------
    NamedMatrix
        A NamedArray if `X` or `Y` has more than one dimension.

    Examples
    --------
    >>> outer([1, 2], [0, 1, 2], "^")
         [,1] [,2] [,3]
    [1,]    1    1    1
    [2,]    1    2    4
    """
    first, second = read_array(X, "X"), read_array(Y, "Y")
    check_size(first.size * second.size)
    left, right = (each.values.ravel(order="F") for each in (first, second))
    is_arithmetic = isinstance(FUN, str) and FUN in ("*", "+", "-", "/", "^", "%%", "%/%")
    if is_arithmetic:  # In doubles, since numpy's integers overflow in silence.
        left, right = (
            read_matrix(each, name).values[:, 0] for each, name in ((left, "X"), (right, "Y"))
        )
    pairs = np.tile(left, len(right)), np.repeat(right, len(left))
    with np.errstate(all="ignore"):
        values = read_array(callback(FUN, args, options)(*pairs), "the answer of FUN").values
    if values.size != len(pairs[0]):
        raise DataError(
            f"FUN gave {values.size} values for {len(pairs[0])} pairs. It must work on whole "
            "vectors; wrap it in np.vectorize."
        )
    if is_arithmetic:
        values = marked(values, np.isnan(pairs[0]) | np.isnan(pairs[1]))
    titles = tuple(t for each in (first, second) for t in each.titles or [""] * each.ndim)
    cells = values.reshape(first.shape + second.shape, order="F")
    has_titles = first.titles or second.titles
    return NamedArray(  # type: ignore[no-any-return]
        cells, first.dimnames + second.dimnames, titles if has_titles else None
    ).result()


def kronecker(X: Any, Y: Any) -> NamedMatrix:
    """The Kronecker product (R's ``kronecker`` and ``%x%``).

    Parameters
    ----------
    X, Y : matrix or vector

    Returns
    -------
    NamedMatrix

    Examples
    --------
    >>> kronecker(diag(2), t([1, 2]))
         [,1] [,2] [,3] [,4]
    [1,]    1    2    0    0
    [2,]    0    0    1    2
    """
    first, second = read_matrix(X, "X"), read_matrix(Y, "Y")
    check_size(first.size * second.size)
    return as_matrix(np.kron(first.values, second.values))
