"""Differences and running totals."""

from typing import Any

import numpy as np

from regress.arguments import checked_count
from regress.base.elements import (
    as_double,
    as_whole,
    elements,
    is_frame,
    is_whole,
    matrix_shape,
    numbers_of,
)
from regress.base.labels import dimnames_of, names_of, shaped, with_names
from regress.base.operators import natural_unit
from regress.base.registry import Reach
from regress.base.sharing import shared
from regress.base.tabular.frames import assembled
from regress.base.values import Dates, Vector
from regress.errors import ArgumentError
from regress.results.time_series import TimeSeries


@shared("diff", reach=Reach.COLUMN)
def diff(x: Vector, lag: int = 1, differences: int = 1) -> Any:
    """Each element, or row, less the one `lag` before it, under its own name (R's ``diff``).

    Parameters
    ----------
    x : array-like or matrix
    lag : int
    differences : int
        How many times to take differences.

    Examples
    --------
    >>> diff(c(a=1, b=4, c=9))
    b c
    3 5
    """
    if is_frame(x):
        raise ArgumentError('x is a data frame; pick a column, as in x["name"], or as_matrix(x).')
    step, count = checked_count("lag", lag, 1), checked_count("differences", differences, 1)
    value, shape = elements(as_double(x)), matrix_shape(x)
    numbers = numbers_of(value).reshape(shape or -1, order="F")
    if count * step >= len(numbers):
        return np.zeros(0, int if is_whole(value) else float)
    for _ in range(count):
        numbers = numbers[step:] - numbers[:-step]
    if isinstance(value, Dates) and value.unit == 1:
        return numbers / natural_unit(numbers)
    cells = numbers.ravel(order="F")
    result = as_whole(cells) if is_whole(value) else cells
    if isinstance(x, TimeSeries):
        return TimeSeries(result, x.index[count * step :]).__finalize__(x)
    rows, columns = dimnames_of(x) if shape else (names_of(x), None)
    rows = None if rows is None else rows[count * step :]
    return shaped(result, numbers.shape, rows, columns) if shape else with_names(result, rows)


def _accumulated(x: Any, operation: np.ufunc) -> Any:
    if is_frame(x):
        columns = [_accumulated(elements(column), operation) for _, column in x.items()]
        return assembled(list(x.columns), columns, x.index)
    value = elements(x)
    # R accumulates in extended precision, where the processor has it.
    totals = operation.accumulate(numbers_of(value), dtype=np.longdouble).astype(float)
    is_count = is_whole(value) and operation is not np.multiply
    return with_names(as_whole(totals) if is_count else totals, names_of(x))


@shared("cumsum", reach=Reach.COLUMN)
def cumsum(x: Vector) -> Any:
    """Running totals, which stay NA from the first missing value on (R's ``cumsum``).

    Examples
    --------
    >>> show(cumsum([1, 2, None, 4]))
    [1]  1  3 NA NA
    """
    return _accumulated(x, np.add)


@shared("cumprod", reach=Reach.COLUMN)
def cumprod(x: Vector) -> Any:
    """Running products (R's ``cumprod``).

    Examples
    --------
    >>> show(cumprod([1, 2, 3]))
    [1] 1 2 6
    """
    return _accumulated(x, np.multiply)


@shared("cummin", reach=Reach.COLUMN)
def cummin(x: Vector) -> Any:
    """The smallest value so far (R's ``cummin``).

    Examples
    --------
    >>> show(cummin([2, 3, 1]))
    [1] 2 2 1
    """
    return _accumulated(x, np.minimum)


@shared("cummax", reach=Reach.COLUMN)
def cummax(x: Vector) -> Any:
    """The largest value so far (R's ``cummax``).

    Examples
    --------
    >>> show(cummax([2, 3, 1]))
    [1] 2 3 3
    """
    return _accumulated(x, np.maximum)
