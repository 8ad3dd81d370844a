"""R's ``[``, ``[[`` and ``$``: positions count from 1, and negative ones drop."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from regress.base.conversion import as_value, is_polars
from regress.base.factors import make_factor
from regress.base.limits import check_size
from regress.base.values import (
    Coded,
    Factor,
    Logical,
    Matrix,
    Positions,
    Text,
    Value,
    array_of,
    as_vector,
    flag,
    flat,
    length,
    strings_of,
    take,
    with_array,
)
from regress.errors import FormulaError, did_you_mean
from regress.printing.containers import label_text
from regress.results.labelled import NamedMatrix
from regress.results.records import Record


def positions(index: Value, count: int, names: Sequence[object] | None = None) -> Positions:
    """The places, from 0, that `index` picks among `count`; -1 for NA or one past the end."""
    if isinstance(index, Text):
        return _named_positions(index, names)
    if isinstance(index, Logical):
        flags = index.values
        if len(flags) > count or (len(flags) and count % len(flags)):
            raise FormulaError(f"a condition with {len(flags)} values cannot pick among {count}.")
        flags = np.resize(flags, count) if len(flags) != count else flags
        picked = np.flatnonzero(flags != 0)
        return np.where(np.isnan(flags[picked]), -1, picked)
    numbers = index.level_numbers() if isinstance(index, Factor) else np.trunc(as_vector(index))
    numbers = numbers[numbers != 0]
    if not np.any(numbers < 0):
        return np.where(numbers <= count, numbers - 1, -1).astype(np.intp)
    if not np.all(numbers < 0):
        raise FormulaError("positive, negative and missing positions cannot be mixed.")
    return np.delete(np.arange(count), (-numbers[numbers >= -count] - 1).astype(np.intp))


def _named_positions(index: Text, names: Sequence[object] | None) -> Positions:
    known = {} if names is None else {label_text(name): i for i, name in enumerate(names)}
    for name in index.used_levels():
        if name not in known:
            raise FormulaError(f"nothing is named {name!r} here.{did_you_mean(name, known)}")
    return index.lookup(np.array([known.get(name, -1) for name in index.levels], np.intp), -1)


def pick(value: Value, places: Positions) -> Value:
    """The elements at these places, with NA for the place -1."""
    if np.all(places >= 0):
        return take(value, places)
    gap = np.int32(-1) if isinstance(value, Coded) else np.nan
    return with_array(value, np.append(array_of(value), gap)[places])


def member(target: Any, name: str) -> Any:
    """``target$name``: a column of a data frame, or a part of a dict or result."""
    if isinstance(target, Record):
        return target[name]
    if not isinstance(target, pd.DataFrame | Mapping) and not hasattr(target, "get_column"):
        raise FormulaError("$ takes a column from a data frame, or a part from a dict or result.")
    known = {label_text(key): key for key in (target.columns if is_polars(target) else target)}
    matches = [name] if name in known else [key for key in known if key.startswith(name)]
    if len(matches) != 1:
        raise FormulaError(f"there is no column {name!r}.{did_you_mean(name, known)}")
    return target[known[matches[0]]]


def subscript(
    target: Any,
    indices: list[Value | None],
    drop: Value | None,
    double: bool,
) -> Any:
    """``target[i]``, ``target[i, j]`` or ``target[[i]]``; an empty index is None."""
    if (
        double
        and len(indices) == 1
        and isinstance(indices[0], Text)
        and length(indices[0]) == 1
        and not hasattr(target, "dtype")
    ):
        return member(target, str(strings_of(indices[0])[0]))
    if isinstance(target, NamedMatrix) and len(indices) == 1:
        target = as_value(target)
    if isinstance(target, pd.DataFrame) and len(indices) == 1:
        indices, drop = [None, indices[0]], Logical(np.array([float(double)]))
    if len(indices) == 2:
        return _rows_and_columns(target, indices[0], indices[1], flag(drop, "drop", True))
    if len(indices) > 2:
        raise FormulaError(f"a vector takes one index and a matrix two, not {len(indices)}.")
    value = as_value(target)
    if not indices or indices[0] is None:
        return value
    value = flat(value)
    names = target.index if isinstance(target, pd.Series) else None
    places = positions(indices[0], length(value), names)
    if double and (len(places) != 1 or places[0] < 0):
        raise FormulaError("[[ takes one element that exists; for several write [.")
    if isinstance(value, Factor) and flag(drop, "drop"):
        return make_factor(pick(value, places))[0]
    if isinstance(target, pd.Series) and np.all(places >= 0):
        return target.iloc[places]
    return pick(value, places)


def _rows_and_columns(
    target: Any,
    row_index: Value | None,
    column_index: Value | None,
    drop: bool,
) -> Any:
    if isinstance(target, pd.DataFrame):
        shape, names = target.shape, (target.index, target.columns)
    elif isinstance(target := as_value(target), Matrix):
        shape, names = target.values.shape, (None, target.names)
    else:
        raise FormulaError("two indices need a matrix or a data frame, but this is a vector.")
    rows, columns = (
        np.arange(count) if index is None else positions(index, count, labels)
        for index, count, labels in zip((row_index, column_index), shape, names, strict=True)
    )
    if np.any(rows < 0) or np.any(columns < 0):
        raise FormulaError(f"an index is missing or beyond the {shape[0]} x {shape[1]} matrix.")
    check_size(len(rows) * len(columns) / max(1, shape[1]))
    if isinstance(target, NamedMatrix) and drop and len(rows) == 1:
        return target.iloc[rows[0], columns]
    if isinstance(target, pd.DataFrame):
        return target.iloc[rows, columns[0] if drop and len(columns) == 1 else columns]
    cells = target.values[np.ix_(rows, columns)]
    if drop and 1 in cells.shape:
        return cells.ravel()
    return Matrix(cells, target.names and tuple(target.names[j] for j in columns))
