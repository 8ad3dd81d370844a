"""The matrices that linear algebra takes, and those that it gives back."""

from typing import Any

import numpy as np
import pandas as pd

from regress.base.arrays.shapes import named_or_bare, read_matrix, size_text
from regress.base.values import Floats
from regress.errors import DataError
from regress.results.array_labels import Labels, index_of
from regress.results.arrays import NamedArray
from regress.results.labelled import NamedMatrix, NamedVector
from regress.results.matching import check_order

# One right-hand side gives a vector, and several give a matrix.
Solved = NamedVector | NamedMatrix | Floats


def finite_matrix(x: Any, name: str) -> NamedArray:
    """A matrix that can be decomposed."""
    matrix = read_matrix(x, name)
    if not matrix.size:
        raise DataError(f"{name} is empty: it is {size_text(matrix)}.")
    if not np.isfinite(matrix.values).all():
        raise DataError(f"{name} has missing or infinite values; leave those rows out first.")
    return matrix


def square(matrix: NamedArray, name: str) -> NamedArray:
    """`matrix`, if it is square."""
    if matrix.shape[0] != matrix.shape[1]:
        raise DataError(f"{name} must be square, but it is {size_text(matrix)}.")
    return matrix


def right_side(b: Any, name: str, left: NamedArray) -> NamedArray:
    """A vector or matrix that has a row for each of `left`'s."""
    matrix = read_matrix(b, name)
    if len(matrix) != len(left):
        raise DataError(f"{name} has {len(matrix)} rows, but the matrix has {len(left)}.")
    if isinstance(b, pd.Series | pd.DataFrame) and left.dimnames[0]:
        check_order(b.index, index_of(left.dimnames[0]), name)
    return matrix


def check_labels(ours: Labels, theirs: Labels, name: str) -> None:
    """Refuse the same labels in another order, which R would pair by position."""
    if ours and theirs and ours != theirs:
        check_order(pd.Index(theirs), pd.Index(ours), name)


def as_matrix(values: Any, rows: Labels = None, columns: Labels = None) -> NamedMatrix:
    """A matrix as users get it."""
    return NamedArray(values, (rows, columns)).result()  # type: ignore[no-any-return]


def shaped_like(given: Any, values: Floats, rows: Labels, columns: Labels = None) -> Solved:
    """A matrix, or its one column if the right-hand side was `given` as a vector."""
    is_vector = np.ndim(given) < 2
    return named_or_bare(values[:, 0], rows) if is_vector else as_matrix(values, rows, columns)
