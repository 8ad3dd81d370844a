"""R's ``[<-``, ``[[<-`` and ``$<-``. Each returns a changed copy, which may be longer."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from regress.base.conversion import as_value, to_python
from regress.base.elements import is_frame
from regress.base.indexing import pick
from regress.base.limits import check_size
from regress.base.values import (
    Coded,
    Dates,
    Factor,
    Logical,
    Positions,
    Text,
    Value,
    array_of,
    as_text,
    as_vector,
    is_missing,
    length,
    strings_of,
    text_from,
    with_array,
)
from regress.errors import ArgumentError, DataError, warn
from regress.models.components.prcomp_fit import PrincipalComponents
from regress.results.arrays import NamedArray
from regress.results.display import NamedList, PlainList
from regress.results.labelled import NamedMatrix
from regress.results.records import Record
from regress.rules.cells import Cells, is_list
from regress.rules.picking import ALL, block_places, cell_places, index_value, parts_of, places_of


def with_bracket(x: Any, indices: Sequence[Any], value: Any) -> Any:
    """`x` after ``x[i] <- value`` or ``x[i, j] <- value``."""
    if is_frame(x):
        return _in_frame(x, indices, value)
    if is_list(x) or is_list(value) or (isinstance(x, list) and not x):
        if len(indices) != 1:
            raise ArgumentError("a matrix cannot hold lists here.")
        if value is None:
            return _in_list(x, indices[0], None)
        return _in_list(
            x, indices[0], list(parts_of(value)[1]) if is_list(value) else list(np.ravel(value))
        )
    given = Cells.of(value).value
    if (
        type(x) is NamedMatrix
        and len(indices) == 2
        and (filled := _filled(x, indices, given)) is not None
    ):
        return filled
    cells = Cells.of(x)
    if len(indices) > 1:
        places = block_places(cells, indices)[1]
    elif cells.ndim > 1:
        places = cell_places(cells, indices[0])
    else:
        places, count, names = _growing(indices[0], cells.size, cells.names)
        if count > cells.size or cells.shape is None:
            longer = pick(
                cells.value, np.where(np.arange(count) < cells.size, np.arange(count), -1)
            )
            cells = Cells.vector(longer, tuple(names) if names else None)
    return replace(cells, value=_placed(cells.value, places, given)).result()


def _filled(matrix: NamedMatrix, indices: Sequence[Any], given: Value) -> NamedMatrix | None:
    """Numbers into a matrix of numbers, by position. A loop must not pay for reading its labels."""
    is_counted = all(type(each) in (int, slice) for each in indices)
    if not (is_counted and isinstance(given, np.ndarray) and (matrix.dtypes == np.float64).all()):
        return None
    values = matrix.to_numpy().ravel(order="F")
    cells = Cells(values, matrix.shape, NamedArray(values, (None, None)))
    filled = array_of(_placed(values, block_places(cells, indices)[1], given))
    return NamedMatrix(filled.reshape(matrix.shape, order="F"), matrix.index, matrix.columns)


def with_item(x: Any, indices: Sequence[Any], value: Any) -> Any:
    """`x` after ``x[[i]] <- value``, or ``x$name <- value``."""
    if is_frame(x) and len(indices) == 1:
        if np.ndim(value) == 2 and np.shape(value)[1] != 1:
            raise DataError("a column of a data frame cannot hold a matrix here.")
        return _in_frame(x, indices, value)
    if isinstance(x, PrincipalComponents) and indices[0] in ("rotation", "x"):
        return replace(x, **{indices[0]: value})  # Their signs are arbitrary, and labs turn them.
    if x is None or is_list(x) or isinstance(x, list):
        return _in_list(x, indices[0], None if value is None else [copy(value)])
    return with_bracket(x, indices, value)


def _growing(
    index: Any, count: int, names: Sequence[Any] | None
) -> tuple[Positions, int, list[Any] | None]:
    """The places that an index picks, with the length and names that make room for them."""
    labels = None if names is None else list(names)
    given = None if isinstance(index, slice) and index == ALL else index_value(index)
    if isinstance(given, Text):
        labels = labels or [""] * count
        known = set(map(str, labels))
        labels += [name for name in dict.fromkeys(strings_of(given)) if name not in known]
        count = len(labels)
    elif given is not None:
        last = length(given) if isinstance(given, Logical) else _largest(given)
        check_size(last)
        count = max(count, int(last))
        labels = labels and labels + [""] * (count - len(labels))
    return places_of(index, count, labels), count, labels


def _largest(index: Value) -> float:
    numbers = index.values + 1 if isinstance(index, Coded) else as_vector(index)
    return float(np.nanmax(numbers, initial=0))


def _placed(target: Value, places: Positions, given: Value) -> Value:
    """`target` with the `given` values, recycled, at these places."""
    count = length(given)
    if np.any(places < 0):
        if count > 1:
            raise DataError("NAs are not allowed in subscripted assignments.")
        places = places[places >= 0]
    if not len(places):
        return target
    if not count or len(places) % count:
        raise DataError(f"{count} values cannot replace {len(places)}.")
    target, given = _alike(target, given)
    array = array_of(target).astype(np.result_type(array_of(target), array_of(given)))
    array[places] = np.resize(array_of(given), len(places))
    return with_array(target, array)


def _alike(target: Value, given: Value) -> tuple[Value, Value]:
    """Both as the kind of vector that the assignment leaves."""
    if isinstance(target, Factor):
        codes = as_text(given).codes_in(target.levels)
        if np.any((codes < 0) & ~is_missing(given)):
            warn("invalid factor level, NA generated.")
        return target, with_array(target, codes)
    if isinstance(given, Factor):
        given = given.level_numbers()
    if isinstance(target, Dates) and isinstance(given, Dates):
        return target, given.in_unit(target.unit)
    if isinstance(target, Text) or isinstance(given, Text):
        both = text_from([*strings_of(target), *strings_of(given)])
        old, new = np.split(array_of(both), [length(target)])
        return with_array(both, old), with_array(both, new)
    # R's NA is logical, and NaN stands for it here.
    is_flags = [isinstance(each, Logical) or is_missing(each).all() for each in (target, given)]
    if all(is_flags) and any(isinstance(each, Logical) for each in (target, given)):
        return Logical(as_vector(target)), Logical(as_vector(given))
    return (target if isinstance(target, Dates) else array_of(target)), array_of(given)


def _in_list(x: Any, index: Any, given: list[Any] | None) -> Any:
    """A list with these parts at the index, or without those there."""
    if isinstance(x, Record):
        raise ArgumentError(f"the parts of a {type(x).__name__} cannot be changed.")
    names, old = parts_of(x if is_list(x) else [] if x is None else list(np.ravel(x)))
    places, count, labels = _growing(index, len(old), names)
    parts = dict(enumerate([*old, *[None] * (count - len(old))]))
    for i, place in enumerate(places.tolist()):
        if given is None:
            parts.pop(place, None)
        else:
            parts[place] = given[i % len(given)]
    if not labels:
        return PlainList(parts.values())
    if "" in labels:
        raise ArgumentError("a list cannot have names for only some of its parts here.")
    return NamedList({labels[i]: part for i, part in parts.items()})


def _in_frame(frame: pd.DataFrame, indices: Sequence[Any], value: Any) -> pd.DataFrame:
    frame = frame.copy()
    if len(indices) == 1 and np.ndim(indices[0]) == 2:
        return _where(frame, indices[0], Cells.of(value).value)
    row_index, column_index = (ALL, *indices)[-2:]
    columns, _, names = _growing(column_index, frame.shape[1], frame.columns)
    labels = [name or f"V{j}" for j, name in enumerate(names or (), 1)]
    if value is None:
        return frame.drop(columns=[labels[j] for j in columns], errors="ignore")
    is_whole = isinstance(row_index, slice) and row_index == ALL
    rows, count, row_names = _growing(row_index, len(frame), frame.index)
    if count > len(frame):
        frame = frame.reset_index(drop=True).reindex(range(count))
        frame.index = [name or i for i, name in enumerate(row_names or [""] * count, 1)]
    for j, given in zip(columns, _by_column(value, len(rows), len(columns)), strict=True):
        if is_whole:
            if count % max(length(given), 1) or (count and not length(given)):
                raise DataError(f"replacement has {length(given)} rows, data has {count}.")
            column = pick(given, np.resize(np.arange(length(given)), count))
        else:
            old = frame[labels[j]] if labels[j] in frame else np.full(count, np.nan)
            column = _placed(as_value(old), rows, given)
        frame[labels[j]] = to_python(column)
    return frame


def _by_column(value: Any, height: int, width: int) -> list[Value]:
    if is_frame(value) or is_list(value):
        parts = parts_of(value)[1]
        return [Cells.of(parts[j % len(parts)]).value for j in range(width)]
    given = Cells.of(value).value
    if width == 1 or length(given) == 1:
        return [given] * width
    if not length(given) or height * width % length(given):
        raise DataError(f"{length(given)} values cannot replace {height * width}.")
    places = np.resize(np.arange(length(given)), (width, height))
    return [pick(given, each) for each in places]


def _where(frame: pd.DataFrame, mask: Any, given: Value) -> pd.DataFrame:
    """``frame[is.na(frame)] <- 0`` and the like."""
    flags = Cells.of(mask)
    if not isinstance(flags.value, Logical) or flags.shape != frame.shape or length(given) != 1:
        raise ArgumentError("a data frame takes one value where a matrix of its size is TRUE.")
    by_column = flags.value.values.reshape(frame.shape, order="F").T
    for name, chosen in zip(frame.columns, by_column, strict=True):
        frame[name] = to_python(_placed(as_value(frame[name]), np.flatnonzero(chosen == 1), given))
    return frame
