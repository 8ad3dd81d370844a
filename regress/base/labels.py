"""R's names and dimnames: reading them from Python's containers, and putting them back."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from regress.base.conversion import to_python
from regress.base.values import Coded, Dates, Logical, Matrix, Text, Value
from regress.printing.layout import column_positions, row_positions
from regress.results.labelled import NamedMatrix, NamedVector, PlainVector

Labels = pd.Index | Sequence[Any] | None


def names_of(x: Any) -> pd.Index | None:
    """The names of a vector. A column of a data frame has none; counts by group have."""
    if not isinstance(x, pd.Series) or isinstance(x, PlainVector):
        return None
    if isinstance(x, NamedVector):
        return _unless_positions(x.index)
    is_labelled = x.name is None and x.index.inferred_type not in ("integer", "empty")
    return x.index if is_labelled or any(x.index.names) else None


def dimnames_of(x: Any) -> tuple[pd.Index | None, pd.Index | None]:
    """The row and column names that `x` has as a matrix. Counting a frame's rows names none."""
    if isinstance(x, Matrix):
        return None, None if x.names is None else pd.Index(x.names)
    if not isinstance(x, pd.DataFrame):
        return None, None
    is_counted = not isinstance(x, NamedMatrix) and has_automatic_rows(x)
    return None if is_counted else _unless_positions(x.index), _unless_positions(x.columns)


def has_automatic_rows(frame: pd.DataFrame | pd.Series) -> bool:
    """Whether the rows are merely counted, from 1 as in R or from 0 as in pandas."""
    index = frame.index
    return not len(index) or any(index.equals(pd.RangeIndex(k, k + len(index))) for k in (1, 0))


def _unless_positions(labels: pd.Index) -> pd.Index | None:
    first = labels[0] if len(labels) else None
    is_position = (
        isinstance(first, str)
        and first.lstrip().startswith("[")
        and (first.strip("[], ").isdigit() and "," in first)
    )
    return None if is_position else labels


def with_names(value: Value, names: Labels) -> Any:
    """A named vector, or `value` itself if there are no names."""
    return value if names is None else NamedVector(as_result(value), names)


def with_dimnames(cells: Any, rows: Labels = None, columns: Labels = None) -> NamedMatrix:
    """A matrix of these cells, with R's ``[1,]`` and ``[,1]`` where it has no names."""
    height, width = cells.shape
    return NamedMatrix(
        cells,
        row_positions(height) if rows is None else rows,
        column_positions(width) if columns is None else columns,
    )


def counted_rows(count: int) -> pd.RangeIndex:
    """The index of a new data frame."""
    return pd.RangeIndex(1, count + 1)


def as_result(thing: Any) -> Any:
    """An R value as Python callers get it; anything else as it is."""
    if isinstance(thing, Matrix):
        return with_dimnames(thing.values, None, None if thing.names is None else [*thing.names])
    if isinstance(thing, Text) and not len(thing.values):
        return np.array([], dtype=str)
    return to_python(thing) if isinstance(thing, Logical | Dates | Coded) else thing
