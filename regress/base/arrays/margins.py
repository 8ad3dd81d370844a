"""Working along the rows, columns or other margins of an array."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import checked_count, flag
from regress.base.arrays.callbacks import callback, ignores_names
from regress.base.arrays.shapes import axes_of, other_axes, read_array, read_numbers
from regress.base.arrays.simplification import as_list, names_within, stacked
from regress.base.registry import Reach
from regress.base.sharing import shared
from regress.errors import DataError
from regress.printing.numbers import NOT_A_NUMBER
from regress.results.array_labels import index_of
from regress.results.arrays import NamedArray
from regress.results.labelled import NamedMatrix, NamedVector
from regress.results.matching import check_order

Vector = NamedVector | np.ndarray[Any, Any]


def _needs_dimensions(array: NamedArray, name: str) -> None:
    if array.ndim < 2:
        raise DataError(
            f"{name} must be a matrix or data frame, such as cbind(a, b), not a vector."
        )


def _on_margin(array: NamedArray, axes: list[int], values: Any) -> Any:
    """Values under the labels of these dimensions; one dimension makes a plain vector."""
    part = replace(array.along(axes, values), is_table=False)
    return (part if len(axes) > 1 else replace(part, titles=None)).result()


def apply(X: Any, MARGIN: Any, FUN: Any, *args: Any, simplify: bool = True, **options: Any) -> Any:
    """Call a function on each row, column or layer (R's ``apply``).

    Parameters
    ----------
    X : matrix, data frame, table or array
    MARGIN : int, str or list
        1 for rows, 2 for columns, or dimensions by name.
    FUN, *args, **options
        As in `lapply`.
    simplify : bool
        False gives a list.

    Returns
    -------
    vector, NamedMatrix or list
        As in R, longer answers become columns, also when they come from rows.

    Examples
    --------
    >>> apply(data("cars"), 2, median)
    speed  dist
       15    36
    """
    array, function = read_array(X, "X"), callback(FUN, args, options)
    if not array.is_table:
        _needs_dimensions(array, "X")
    axes = axes_of(array, MARGIN, "MARGIN")
    others, shape = other_axes(array, axes), tuple(array.shape[axis] for axis in axes)
    # Naming each row would cost many times what summing it does.
    source = NamedArray.of(array.values) if ignores_names(FUN) else array
    answers = [function(piece) for piece in _pieces(source, axes, others)]
    if not answers:
        return _on_margin(array, axes, np.empty(shape))
    columns = stacked(answers) if flag("simplify", simplify) else None
    if columns is None:
        return as_list(answers, array.dimnames[axes[0]] if len(axes) == 1 else None)
    values, parts = columns
    if len(values) == 1:
        return _on_margin(array, axes, values.reshape(shape, order="F"))
    names = names_within(parts[0])
    names = names if all(names_within(part) == names for part in parts) else None
    margin = array.along(axes, values)
    titles = None
    if array.titles and margin.titles:
        is_same = names and len(others) == 1 and len(names) == array.shape[others[0]]
        titles = (array.titles[others[0]] if is_same else "", *margin.titles)
    cells = values.reshape((-1, *shape), order="F")
    return NamedArray(cells, (names, *margin.dimnames), titles).result()


def _pieces(array: NamedArray, axes: list[int], others: list[int]) -> Any:
    """A copy of each row, column or layer, with the first margin varying fastest."""
    turned = array.values.transpose(*axes[::-1], *others)
    count = math.prod(turned.shape[: len(axes)])
    pieces = turned.reshape((count, *turned.shape[len(axes) :]))
    if not others:
        return pieces.tolist()
    if len(others) == 1:
        labels = array.dimnames[others[0]]
        if labels is None:
            return map(np.array, pieces)
        index = index_of(labels)
        return (NamedVector(piece, index, copy=True) for piece in pieces)
    return (_on_margin(array, others, piece.copy()) for piece in pieces)


def sweep(
    x: Any, MARGIN: Any, STATS: Any, FUN: Any = "-", *args: Any, **options: Any
) -> NamedMatrix | pd.DataFrame | NamedArray:
    """Take a statistic out of each row or column (R's ``sweep``).

    Parameters
    ----------
    x : matrix, data frame, table or array
    MARGIN : int, str or list
        As in `apply`.
    STATS : array-like
        One value, or one for each place on the margin.
    FUN : callable or str
        Called once, on `x` and `STATS` spread to the same shape.
    *args, **options
        Passed on to `FUN`.

    Returns
    -------
    NamedMatrix, DataFrame or NamedArray
        Of the same kind as `x`.

    Examples
    --------
    >>> cars = data("cars")
    >>> show(sweep(cars, 2, colMeans(cars)).head(2))
      speed   dist
    1 -11.4 -40.98
    2 -11.4 -32.98
    """
    array, stats = read_numbers(x), read_numbers(STATS, "STATS")
    if not array.is_table:
        _needs_dimensions(array, "x")
    axes = axes_of(array, MARGIN, "MARGIN")
    shape = tuple(array.shape[axis] for axis in axes)
    fits = stats.size == math.prod(shape) and (len(axes) == 1 or stats.ndim == 1)
    if not (stats.size == 1 or fits or stats.shape == shape):
        raise DataError(f"STATS has {stats.size} values, but the margin has {math.prod(shape)}.")
    if len(axes) == stats.ndim == 1 and stats.dimnames[0] and array.dimnames[axes[0]]:
        check_order(pd.Index(stats.dimnames[0]), pd.Index(array.dimnames[axes[0]]), "STATS")
    placed = stats.values.reshape(shape if stats.size != 1 else (1,) * len(axes), order="F")
    spread = np.expand_dims(placed.transpose(np.argsort(axes)), other_axes(array, axes))
    with np.errstate(all="ignore"):
        operands = array.values.copy(), np.broadcast_to(spread, array.shape)
        values = np.asarray(callback(FUN, args, options)(*operands))
    if values.shape != array.shape:
        raise DataError("FUN must work on whole arrays, and give a value for each cell.")
    values = marked(values, np.isnan(array.values) | np.isnan(spread))
    if type(x) is pd.DataFrame:
        return pd.DataFrame(values, x.index, x.columns)
    return array.holding(values).result()


def marked(values: Any, is_missing: Any) -> Any:
    """`values` with R's NaN, not NA, where nothing that went into them was missing."""
    is_float = values.dtype.kind == "f"
    return np.where(np.isnan(values) & ~is_missing, NOT_A_NUMBER, values) if is_float else values


def _totals(x: Any, na_rm: bool, dims: int, by_row: bool, is_mean: bool) -> Vector:
    array = read_numbers(x)
    _needs_dimensions(array, "x")
    leading = [*range(checked_count("dims", dims, 1, array.ndim - 1))]
    kept = leading if by_row else other_axes(array, leading)
    summed, is_missing = tuple(other_axes(array, kept)), np.isnan(array.values)
    counted = ~is_missing if flag("na_rm", na_rm) else np.broadcast_to(True, array.shape)
    # As in R, the extra digits keep a sum that should be zero from showing rounding error.
    totals = array.values.sum(summed, np.longdouble, where=counted)
    values = (totals / counted.sum(summed) if is_mean else totals).astype(float)
    return _on_margin(array, kept, marked(values, (is_missing & counted).any(summed)))  # type: ignore[no-any-return]


@shared("colSums", reach=Reach.SUMMARY)
def colSums(x: Any, na_rm: bool = False, dims: int = 1) -> Vector:
    """The sum of each column (R's ``colSums``). Unlike in pandas, a missing value makes it NA.

    Parameters
    ----------
    x : matrix, data frame or array
    na_rm : bool
        Whether to leave out missing values.
    dims : int
        How many of an array's dimensions count as its rows.

    Returns
    -------
    NamedVector or ndarray

    Examples
    --------
    >>> colSums(data("cars"))
    speed  dist
      770  2149
    """
    return _totals(x, na_rm, dims, by_row=False, is_mean=False)


@shared("colMeans", reach=Reach.SUMMARY)
def colMeans(x: Any, na_rm: bool = False, dims: int = 1) -> Vector:
    """The mean of each column (R's ``colMeans``), with the arguments of `colSums`.

    Examples
    --------
    >>> colMeans(data("cars"))
    speed  dist
    15.40 42.98
    """
    return _totals(x, na_rm, dims, by_row=False, is_mean=True)


@shared("rowSums", reach=Reach.FIRST)
def rowSums(x: Any, na_rm: bool = False, dims: int = 1) -> Vector:
    """The sum of each row (R's ``rowSums``), with the arguments of `colSums`.

    Examples
    --------
    >>> show(rowSums([[1, 2], [3, None]]))
    [1]  3 NA
    """
    return _totals(x, na_rm, dims, by_row=True, is_mean=False)


@shared("rowMeans", reach=Reach.FIRST)
def rowMeans(x: Any, na_rm: bool = False, dims: int = 1) -> Vector:
    """The mean of each row (R's ``rowMeans``), with the arguments of `colSums`.

    Examples
    --------
    >>> show(rowMeans([[1, 2], [3, None]], na_rm=True))
    [1] 1.5 3.0
    """
    return _totals(x, na_rm, dims, by_row=True, is_mean=True)
