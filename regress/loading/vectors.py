"""R's vectors as our columns and values, the same whichever file they came from."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from regress.results.arrays import NamedArray
from regress.results.labelled import NamedVector
from regress.results.matching import note_row_names
from regress.results.time_series import time_series


def as_column(kind: str, values: Any, levels: Sequence[str] = ()) -> Any:
    """The array for an R vector of the type or class `kind`, whose NA is None or NaN.

    The values of a factor are its codes, from 1. Those of a Date are days since 1970, and
    those of a POSIXct seconds.
    """
    if kind == "character":
        return np.array(values, dtype=object)
    numbers = np.array(values, dtype=float)
    missing = np.isnan(numbers)
    if kind in ("factor", "ordered"):
        codes = np.where(missing, 0, numbers).astype(np.int64) - 1
        return pd.Categorical.from_codes(codes, categories=levels, ordered=kind == "ordered")
    if kind == "Date":
        return np.floor(numbers).astype("datetime64[D]").astype("datetime64[s]")
    if kind == "POSIXct":
        return pd.to_datetime(numbers, unit="s", utc=True).round("us").as_unit("us").array
    if kind == "logical":
        return pd.arrays.BooleanArray(numbers == 1, missing) if missing.any() else numbers == 1
    if kind == "integer":
        whole = np.where(missing, 0, numbers).astype(np.int64)
        return pd.arrays.IntegerArray(whole, missing) if missing.any() else whole
    return numbers


def as_frame(columns: Sequence[tuple[str, Any]], index: Any) -> pd.DataFrame:
    """The frame of these names and columns. Integers with NA become doubles, where those hold them.

    ``attrs["integer_columns"]`` then names them, so that `str_` can give R's class.
    """
    arrays = [_with_nan(column) for _, column in columns]
    frame = pd.DataFrame(dict(enumerate(arrays)), index=index)
    frame.columns = [name for name, _ in columns]
    pairs = zip(columns, arrays, strict=True)
    if integers := [name for (name, column), array in pairs if array is not column]:
        frame.attrs["integer_columns"] = integers
    return note_row_names(frame)


def _with_nan(values: Any) -> Any:
    if isinstance(values, pd.arrays.IntegerArray) and not (abs(values) > 2**53).any():
        return values.to_numpy(float, na_value=np.nan)
    return values


def as_value(values: Any, attributes: Mapping[str, Any], is_table: bool = False) -> Any:
    """A vector under R's attributes ``names``, ``dim``, ``dimnames`` and ``tsp``.

    ``variables`` are the names of the dimnames. A vector or matrix with no names is an array.
    """
    values = _with_nan(values)
    if shape := attributes.get("dim"):
        dimnames = attributes.get("dimnames") or [None] * len(shape)
        labels = tuple(None if each is None else tuple(each) for each in dimnames)
        titles = tuple(attributes.get("variables") or ()) or None
        cells = NamedArray.of(pd.Series(values)).values.reshape(shape, order="F").copy()
        values = NamedArray(cells, labels, titles, is_table).result()
    elif attributes.get("names"):
        values = NamedVector(values, index=attributes["names"])
    if "tsp" in attributes:
        origin, _, frequency = attributes["tsp"]
        return time_series(values, origin, frequency)
    return values


def numbered_rows(count: int) -> pd.RangeIndex:
    """R's automatic row names."""
    return pd.RangeIndex(1, count + 1)


def as_index(labels: Sequence[str]) -> pd.Index:
    """R's row names, as integers where they are row numbers."""
    if not all(re.fullmatch("0|[1-9][0-9]{0,17}", label) for label in labels):
        return pd.Index(labels)
    numbers, automatic = pd.Index([int(label) for label in labels]), numbered_rows(len(labels))
    return automatic if numbers.equals(automatic) else numbers
