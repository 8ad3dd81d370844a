"""R's vectors as the columns of a pandas frame, the same whichever file they came from."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from regress.printing.layout import column_positions, row_positions
from regress.results.labelled import NamedMatrix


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
    if kind == "integer" and not missing.any():
        return numbers.astype(np.int64)
    return numbers


def as_matrix(values: Any, shape: Sequence[int], dimnames: Sequence[Any] | None) -> Any:
    """R's matrix of these values, which run down its columns. It is an array if it has no names."""
    cells = np.asarray(values).reshape(shape, order="F")
    if dimnames is None:
        return cells
    rows, columns = dimnames
    return NamedMatrix(
        cells,
        index=row_positions(shape[0]) if rows is None else rows,
        columns=column_positions(shape[1]) if columns is None else columns,
    )


def numbered_rows(count: int) -> pd.RangeIndex:
    """R's automatic row names."""
    return pd.RangeIndex(1, count + 1)


def as_index(labels: Sequence[str]) -> pd.Index:
    """R's row names, as integers where they are row numbers."""
    if not all(re.fullmatch("0|[1-9][0-9]{0,17}", label) for label in labels):
        return pd.Index(labels)
    numbers, automatic = pd.Index([int(label) for label in labels]), numbered_rows(len(labels))
    return automatic if numbers.equals(automatic) else numbers
