"""``head``, ``tail``, and the sizes of things."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import check_in_memory
from regress.base.conversion import is_vector
from regress.base.elements import count_of, elements, is_frame, is_list, numbers_of, shape_of
from regress.base.labels import dimnames_of, shaped
from regress.base.limits import in_formula
from regress.base.registry import Reach
from regress.base.sharing import for_python, shared
from regress.base.values import Matrix, Vector, take
from regress.base.values import length as vector_length
from regress.errors import ArgumentError
from regress.printing.layout import KeptPosition
from regress.printing.text import justify
from regress.results.arrays import ArrayVector, NamedArray
from regress.results.display import NamedList
from regress.results.records import Record


def _span(size: int, n: float, is_head: bool) -> slice:
    count = int(np.clip(n, -size, size)) if not np.isnan(n) else size
    count = count if n >= 0 or np.isnan(n) else size + count
    return slice(0, count) if is_head else slice(size - count, size)


def _end(x: Any, n: Vector, is_head: bool) -> Any:
    if x is None:
        return None
    counts, shape = numbers_of(n, "n"), shape_of(x)
    if not 1 <= len(counts) <= len(shape or [0]) or np.isnan(counts).all():
        raise ArgumentError("n must be one number, or one for each dimension of x.")
    if shape is None:
        if isinstance(x, pd.Series):
            return x.iloc[_span(len(x), counts[0], is_head)].copy()
        if isinstance(x, Mapping):
            return NamedList(dict([*x.items()][_span(len(x), counts[0], is_head)]))
        if is_list(x):
            return x[_span(len(x), counts[0], is_head)]
        value = elements(x)
        return take(value, _span(vector_length(value), counts[0], is_head))
    padded = [*counts, *[np.nan] * (len(shape) - len(counts))]
    spans = tuple(_span(size, k, is_head) for size, k in zip(shape, padded, strict=True))
    if isinstance(x, Matrix):
        return Matrix(x.values[spans], x.names and x.names[spans[1]])
    if len(shape) > 2:
        array = NamedArray.of(x)
        labels = tuple(
            each and each[span] for each, span in zip(array.dimnames, spans, strict=True)
        )
        return NamedArray(array.values[spans].copy(), labels, array.titles, array.is_table)
    if isinstance(x, np.ndarray):
        part = shaped(elements(x[spans]), x[spans].shape)
    else:
        part = x.iloc[spans].copy()
    if is_frame(x) and isinstance(part.index, pd.RangeIndex) and part.index.start == 1:
        part.index = pd.Index(part.index.to_numpy(), name=part.index.name)
    if not is_frame(x) and dimnames_of(x)[0] is None:
        rows = justify((f"[{i + 1},]" for i in range(shape[0])[spans[0]]), right=True)
        part.index = pd.Index([*map(KeptPosition, rows)] if spans[0].start else rows, dtype=object)
    return part


@shared("head", reach=Reach.COLUMN, takes_objects=True)
def head(x: Any, n: Vector = 6) -> Any:
    """The first elements of a vector or list, or rows of a matrix or data frame (R's ``head``).

    Parameters
    ----------
    x : array-like, matrix, data frame or dict
    n : int or pair of int
        How many to keep; if negative, how many to leave out. A pair also limits the columns.

    Examples
    --------
    >>> show(head(data("cars"), 2))
      speed dist
    1     4    2
    2     4   10
    """
    return _end(x, n, is_head=True)


@shared("tail", reach=Reach.COLUMN, takes_objects=True)
def tail(x: Any, n: Vector = 6) -> Any:
    """The last elements or rows, counted as `head` counts the first (R's ``tail``).

    Examples
    --------
    >>> show(tail(data("cars"), 1))
       speed dist
    50    25   85
    """
    return _end(x, n, is_head=False)


@for_python
def dim(x: Any) -> np.ndarray | None:
    """The size of each dimension of a matrix, table or data frame; else None (R's ``dim``).

    Examples
    --------
    >>> show(dim(data("cars")))
    [1] 50  2
    """
    shape = _shape(x)
    return None if shape is None else np.array(shape)


def _shape(x: Any) -> tuple[int, ...] | None:
    check_in_memory("dim", x)
    return x.shape if isinstance(x, ArrayVector) else shape_of(x)


def _extent(x: Any, axis: int, verb: str) -> Any:
    shape = _shape(x)
    if shape is None and in_formula() and axis == 0:
        return count_of(x)
    if shape is None and in_formula():
        raise ArgumentError(f"{verb}() needs a matrix or a data frame.")
    return None if shape is None else (*shape, np.nan)[axis]


@shared("nrow", reach=Reach.SUMMARY, takes_objects=True)
def nrow(x: Any) -> int | None:
    """The number of rows of a matrix or data frame; None for a vector (R's ``nrow``).

    Examples
    --------
    >>> nrow(data("cars"))
    50
    """
    return _extent(x, 0, "nrow")  # type: ignore[no-any-return]


@shared("ncol", reach=Reach.SUMMARY, takes_objects=True)
def ncol(x: Any) -> int | None:
    """The number of columns of a matrix or data frame; None for a vector (R's ``ncol``).

    Examples
    --------
    >>> ncol(data("cars"))
    2
    """
    return _extent(x, 1, "ncol")  # type: ignore[no-any-return]


@shared("NROW", reach=Reach.SUMMARY, takes_objects=True)
def NROW(x: Any) -> int:
    """The number of rows, where a vector is one column (R's ``NROW``).

    Examples
    --------
    >>> NROW([5, 6, 7])
    3
    """
    return (shape_of(x) or [count_of(x)])[0]


@shared("NCOL", reach=Reach.SUMMARY, takes_objects=True)
def NCOL(x: Any) -> int:
    """The number of columns, where a vector is one column (R's ``NCOL``).

    Examples
    --------
    >>> NCOL([5, 6, 7])
    1
    """
    return (shape_of(x) or [0, int(x is not None)])[1]


@shared("length", reach=Reach.SUMMARY, takes_objects=True)
def length(x: Any) -> int:
    """The number of elements, a matrix's cells, or a data frame's columns (R's ``length``).

    Examples
    --------
    >>> length(data("cars")), length("text")
    (2, 1)
    """
    return len(list(x)) if isinstance(x, Record) and not is_vector(x) else count_of(x)
