"""R's names and dimnames: reading them from Python's containers, and putting them back."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from regress.base.conversion import to_python
from regress.base.elements import elements, shape_of
from regress.base.limits import in_formula
from regress.base.values import (
    Coded,
    Dates,
    Factor,
    Logical,
    Matrix,
    Positions,
    Text,
    Value,
    as_vector,
    length,
    strings_of,
    take,
)
from regress.errors import ArgumentError
from regress.printing.containers import label_text
from regress.printing.layout import are_positions, column_positions, row_positions
from regress.results.arrays import ArrayVector, NamedArray
from regress.results.labelled import AnnotatedVector, NamedMatrix, NamedVector, PlainVector
from regress.results.matching import check_order, has_names, rearranged, row_numbers
from regress.results.time_series import TimeSeries

Labels: TypeAlias = pd.Index | Sequence[Any] | None

# Keys in a frame's attrs: the columns by which dplyr has grouped it, and whether R holds its row
# numbers as text, which the tidyverse keeps where it would count numbers anew.
GROUPS, TEXT_ROWS = "dplyr.groups", "text_rows"


def names_of(x: Any) -> pd.Index | None:
    """The names of a vector. A column of a data frame has none; counts by group have."""
    if isinstance(x, Mapping):
        return pd.Index(list(x)) if all(map(pd.api.types.is_scalar, x.values())) else None
    if not isinstance(x, pd.Series) or isinstance(x, PlainVector | TimeSeries):
        return None
    if isinstance(x, NamedVector):
        return _unless_positions(x.index)
    return x.index if has_names(x) else None


def dimnames_of(x: Any) -> tuple[pd.Index | None, pd.Index | None]:
    """The row and column names that `x` has as a matrix. Counting a frame's rows names none."""
    if isinstance(x, Matrix):
        return None, None if x.names is None else pd.Index(x.names)
    if not isinstance(x, pd.DataFrame):
        return None, None
    # Rows that were picked keep their numbers as names, even if these are 1, 2, 3.
    is_picked = not isinstance(x.index, pd.RangeIndex) and list(x.index[:1]) == [1]
    is_counted = not (isinstance(x, NamedMatrix) or is_picked) and has_automatic_rows(x)
    return None if is_counted else _unless_positions(x.index), _unless_positions(x.columns)


def has_automatic_rows(frame: pd.DataFrame | pd.Series) -> bool:
    """Whether the rows are merely counted, from 1 as in R or from 0 as in pandas."""
    index = frame.index
    return not len(index) or any(index.equals(pd.RangeIndex(k, k + len(index))) for k in (1, 0))


def _unless_positions(labels: pd.Index) -> pd.Index | None:
    return None if are_positions(labels) or not len(labels) else labels


def with_names(value: Value, names: Labels) -> Any:
    """A named vector, or `value` itself if there are no names."""
    return value if names is None else NamedVector(as_result(value), names, copy=True)


def with_dimnames(cells: Any, rows: Labels = None, columns: Labels = None) -> NamedMatrix:
    """A matrix of these cells, with R's ``[1,]`` and ``[,1]`` where it has no names."""
    height, width = cells.shape
    return NamedMatrix(
        cells,
        row_positions(height) if rows is None else rows,
        column_positions(width) if columns is None else columns,
    )


def shaped(
    value: Value, shape: tuple[int, ...], rows: Labels = None, columns: Labels = None
) -> Any:
    """The matrix that `value` fills column by column. A formula's can hold only numbers."""
    if in_formula():
        names = None if columns is None else tuple(map(label_text, columns))
        return Matrix(as_vector(value).reshape(shape, order="F"), names)
    return with_dimnames(_cells(value).reshape(shape, order="F"), rows, columns)


def _cells(value: Value) -> Any:
    if isinstance(value, Coded):
        return strings_of(value)
    return np.array(as_vector(value) if isinstance(value, Dates) else to_python(value))


def like(x: Any, value: Value) -> Any:
    """`value`, which has an element for each of those of `x`, in its shape and under its names."""
    if isinstance(x, NamedArray):
        return x.holding(_cells(value).reshape(x.shape, order="F"))
    if isinstance(x, NamedVector) and not isinstance(x, PlainVector):
        return x._constructor(as_result(value), x.index, copy=True)
    if isinstance(x, NamedMatrix) and not in_formula():
        return x._constructor(_cells(value).reshape(x.shape, order="F"), x.index, x.columns)
    if shape := shape_of(x):
        if len(shape) > 2:
            return _cells(value).reshape(shape, order="F")
        if in_formula() and not isinstance(value, np.ndarray):
            return value
        return shaped(value, shape, *dimnames_of(x))
    return with_names(value, names_of(x))


def picked(x: Any, value: Value, places: Positions | slice) -> Any:
    """These of `value`, the elements of the vector `x`, with their names."""
    names = names_of(x)
    if names is None:
        return take(value, places)
    if isinstance(x, ArrayVector):
        return x.iloc[places].copy()
    return with_names(take(value, places), rearranged(names[places]))


def check_pairing(x: Any, y: Any, name: str) -> None:
    """Refuse a `y` that has the labels of `x` in another order, since rows pair by position."""
    if isinstance(x, pd.Series | pd.DataFrame) and isinstance(y, pd.Series | pd.DataFrame):
        check_order(y.index, x.index, name)


def checked_names(names: Any, count: int, unit: str) -> list[Any] | None:
    """`names` as text, one for each of `count` things; None stays None."""
    texts = None if names is None else strings_of(elements(names, "the names")).tolist()
    if texts is not None and len(texts) != count:
        raise ArgumentError(f"there are {len(texts)} names for {count} {unit}.")
    return texts


def counted_rows(count: int) -> pd.RangeIndex:
    """The index of a new data frame."""
    return pd.RangeIndex(1, count + 1)


def as_result(thing: Any) -> Any:
    """An R value as Python callers get it; anything else as it is."""
    if isinstance(thing, Matrix):
        return with_dimnames(thing.values, None, None if thing.names is None else [*thing.names])
    if isinstance(thing, Text) and not len(thing.values):
        return np.array([], dtype=str)
    if isinstance(thing, Dates) and thing.zone:
        return (
            pd.to_datetime(np.round(thing.values * 1e6), unit="us", utc=True)
            .tz_convert(thing.zone)
            .array
        )
    return to_python(thing) if isinstance(thing, Logical | Dates | Text | Factor) else thing


class _Unnamed(AnnotatedVector, PlainVector):
    """A vector with attributes and no names. Its index counts its elements from 1."""

    @property
    def _constructor(self) -> type[PlainVector]:
        return PlainVector


def annotated(value: Value, names: pd.Index | None) -> AnnotatedVector:
    """A vector that can be given `attributes`."""
    if names is None:
        return _Unnamed(as_result(value), row_numbers(length(value)))
    return AnnotatedVector(as_result(value), names)
