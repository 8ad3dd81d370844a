"""Making tibbles, which here are plain frames with rows counted from 1."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from regress.base.labels import TEXT_ROWS, counted_rows, dimnames_of, names_of
from regress.base.tabular.frames import as_data_frame
from regress.errors import DataError
from regress.results.labelled import NamedMatrix
from regress.tidyverse.frames import (
    check_columns,
    column_of,
    computed,
    frame_of,
    from_columns,
    grouped,
    set_rowwise,
    vector_of,
)
from regress.tidyverse.selecting import relocate


def tibble(*parts: Any, **named: Any) -> pd.DataFrame:
    """A frame of these columns (tibble's ``tibble``).

    A function gets the columns before it. A dict or a frame stands for its own columns.
    """
    columns: dict[str, Any] = {}
    for part in (*parts, named):
        for name, each in part.items():
            if each is not None:
                columns[name] = vector_of(computed(each, _recycled(columns)), name)
    return _recycled(columns)


def _recycled(columns: Mapping[str, Any]) -> pd.DataFrame:
    count = next((len(each) for each in columns.values() if len(each) != 1), int(bool(columns)))
    return from_columns(columns, count)


def as_tibble(x: Any, rownames: str | None = None) -> pd.DataFrame:
    """`x` as a frame with no groups and no row names (tibble's ``as_tibble``).

    `rownames` names a first column that keeps them.
    """
    if isinstance(x, Mapping):
        return tibble(x)
    if isinstance(x, pd.DataFrame) and not isinstance(x, NamedMatrix):
        result = frame_of(x)
    else:
        result = as_data_frame(x)
        if np.ndim(x) != 2 or dimnames_of(x)[1] is None or result.shape != np.shape(x):
            result = _of_other(x, result)
    result = grouped(rownames_to_column(result, rownames) if rownames else result, ())
    return set_rowwise(remove_rownames(result), False)


def _of_other(x: Any, frame: pd.DataFrame) -> pd.DataFrame:
    """A table has its labels as text and its counts in n, and a vector is the column value."""
    if frame.columns[-1] == "Freq":
        labels = {name: frame[name].astype(object) for name in frame.columns[:-1]}
        return from_columns({**labels, "n": frame["Freq"]}, len(frame))
    return frame if np.ndim(x) == 2 else frame.set_axis(["value"], axis=1)


def add_column(
    data: pd.DataFrame, /, *, _before: Any = None, _after: Any = None, **named: Any
) -> pd.DataFrame:
    """Add columns, by default at the end (tibble's ``add_column``)."""
    data = frame_of(data)
    if clash := set(named) & set(data):
        raise DataError(f"there is a column {min(clash)!r} already.")
    result = data.assign(**{name: column_of(v, len(data), name) for name, v in named.items()})
    is_placed = _before is not None or _after is not None
    return relocate(result, list(named), before=_before, after=_after) if is_placed else result


def remove_rownames(data: pd.DataFrame) -> pd.DataFrame:
    """Count the rows from 1 (tibble's ``remove_rownames``)."""
    result = frame_of(data).copy()
    result.index = counted_rows(len(result))
    result.attrs.pop(TEXT_ROWS, None)
    return result


def _with_first(data: pd.DataFrame, var: str, values: Any) -> pd.DataFrame:
    if var in data:
        raise DataError(f"there is a column {var!r} already.")
    result = remove_rownames(data)
    result.insert(0, var, values)
    return result


def rownames_to_column(data: pd.DataFrame, var: str = "rowname") -> pd.DataFrame:
    """Make the row names a first column, of text (tibble's ``rownames_to_column``)."""
    return _with_first(data, var, list(map(str, frame_of(data).index)))


def rowid_to_column(data: pd.DataFrame, var: str = "rowid") -> pd.DataFrame:
    """Make the rows' numbers a first column (tibble's ``rowid_to_column``)."""
    return _with_first(data, var, np.arange(len(frame_of(data))) + 1)


def column_to_rownames(data: pd.DataFrame, var: str = "rowname") -> pd.DataFrame:
    """Make a column the row names (tibble's ``column_to_rownames``)."""
    data = frame_of(data)
    check_columns(data, [var])
    if data[var].duplicated().any():
        raise DataError(f"row names must differ, and the values of {var!r} do not.")
    return data.drop(columns=var).set_axis(list(map(str, data[var])))


def enframe(x: Any, name: str | None = "name", value: str = "value") -> pd.DataFrame:
    """A vector's names and values as two columns (tibble's ``enframe``)."""
    names = names_of(x)
    labels = np.arange(len(x)) + 1 if names is None else list(map(str, names))
    return tibble({name: labels, value: x} if name else {value: x})
