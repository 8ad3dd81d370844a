"""What the verbs share: groups, row labels, and columns made from any value."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from regress.base.conversion import as_value, holds_objects, to_python
from regress.base.indexing import pick
from regress.base.labels import GROUPS, TEXT_ROWS, counted_rows
from regress.base.values import Coded, Factor, Logical, Positions, Text, Value, array_of
from regress.errors import ArgumentError, DataError, did_you_mean
from regress.results.display import NamedList, PlainList

_ROWWISE = "dplyr.rowwise"


def frame_of(data: Any) -> pd.DataFrame:
    """`data` as a plain frame, which a verb may read but not change."""
    if type(data) is pd.DataFrame:
        return data
    if hasattr(data, "to_frame") and not isinstance(data, pd.Series):
        # infer's replicates are grouped by their number.
        return grouped(data.to_frame(), ["replicate"])
    if not isinstance(data, pd.DataFrame):
        raise ArgumentError(f"dplyr's verbs take a data frame, not a {type(data).__name__}.")
    return pd.DataFrame(data)


def groups_of(data: pd.DataFrame) -> list[str]:
    """The columns by which `data` is grouped."""
    return [name for name in data.attrs.get(GROUPS, ()) if name in data]


def grouped(data: pd.DataFrame, groups: Iterable[str]) -> pd.DataFrame:
    """`data` with these groups in place of its own."""
    result, names = data.copy(), tuple(groups)
    result.attrs.pop(GROUPS, None)
    if names:
        result.attrs[GROUPS] = names
    return result


def is_rowwise(data: pd.DataFrame) -> bool:
    """Whether each row is a group."""
    return bool(data.attrs.get(_ROWWISE))


def set_rowwise(data: pd.DataFrame, is_on: bool) -> pd.DataFrame:
    """Note on a frame of our own whether each row is a group."""
    data.attrs.pop(_ROWWISE, None)
    data.attrs.update({_ROWWISE: True} if is_on else {})
    return data


def has_row_names(data: pd.DataFrame) -> bool:
    """Whether R holds the row labels as text. dplyr keeps those, and counts any others anew."""
    return bool(data.attrs.get(TEXT_ROWS)) or not pd.api.types.is_integer_dtype(data.index)


def rows_at(data: pd.DataFrame, places: Positions) -> pd.DataFrame:
    """These rows, labelled as dplyr does."""
    result = data.iloc[places].copy()
    result.index = unique_names(result.index) if has_row_names(data) else counted_rows(len(places))
    return result


def unique_names(names: Sequence[Any]) -> pd.Index:
    """Names that are empty or repeated get their position, as in ``x...2``."""
    index = pd.Index(names)
    is_bad = index.duplicated(keep=False) | (index == "")
    if not is_bad.any():
        return index
    return pd.Index([f"{n}...{i + 1}" if is_bad[i] else str(n) for i, n in enumerate(index)])


def from_columns(columns: Mapping[str, Any], count: int) -> pd.DataFrame:
    """A frame of these columns, matched by position, with rows counted from 1."""
    arrays = {name: column_of(value, count, name) for name, value in columns.items()}
    return pd.DataFrame(arrays, counted_rows(count))


def check_columns(data: Any, names: Iterable[str]) -> None:
    """Refuse a name that is not a column."""
    for name in names:
        if name not in data:
            raise DataError(f"there is no column {name!r}.{did_you_mean(name, list(data))}")


def vector_of(value: Any, name: str = "the value") -> Any:
    """A single value, a vector or a matrix of one column, as an array with no labels."""
    if isinstance(value, pd.Series):
        return value.to_numpy() if isinstance(value.dtype, np.dtype) else value.array
    if isinstance(value, PlainList | NamedList):
        parts = value.values() if isinstance(value, Mapping) else value
        return np.fromiter(parts, dtype=object, count=len(value))
    if holds_objects(value):
        return value
    if isinstance(value, Mapping) or not (
        hasattr(value, "__len__") or pd.api.types.is_scalar(value)
    ):
        raise DataError(f"{name} is a {type(value).__name__}, which a column cannot hold.")
    if np.ndim(value) == 2:
        if np.shape(value)[1] != 1:
            raise DataError(f"{name} has {np.shape(value)[1]} columns, where one is needed.")
        return np.asarray(value)[:, 0]
    return to_python(as_value(value, name))


def column_of(value: Any, count: int, name: str = "the value") -> Any:
    """An array of `count` values. Only a single value is repeated."""
    vector = vector_of(value, name)
    if len(vector) == count:
        return vector
    if len(vector) != 1:
        raise DataError(f"{name} must have {count} value{'s' * (count != 1)}, not {len(vector)}.")
    return vector[np.zeros(count, dtype=np.intp)]


def taken(vector: Any, places: Positions) -> Any:
    """The values at these places, where -1 gives NA."""
    return to_python(pick(as_value(vector), places))


def flags_of(value: Any, count: int, name: str) -> Any:
    """A condition as 0, 1 and NaN."""
    vector = column_of(value, count, name)
    flags = as_value(vector)
    if not isinstance(flags, Logical) and not _is_blank(flags):
        raise DataError(f"{name} must be logical.")
    return array_of(flags)


def _is_blank(value: Value) -> bool:
    """Whether it is R's bare NA, which has no type of its own."""
    return isinstance(value, np.ndarray | Logical) and bool(np.isnan(array_of(value)).all())


def combined(vectors: Sequence[Any], name: str = "the values") -> Any:
    """The vectors end to end. Factors pool their levels, and text does not mix with numbers."""
    if any(map(holds_objects, vectors)):
        return np.concatenate(list(map(vector_of, vectors)))
    values = [as_value(each) for each in vectors]
    typed = [each for each in values if not _is_blank(each)] or values
    if all(isinstance(each, Logical) for each in typed):
        return to_python(Logical(np.concatenate([np.empty(0), *map(array_of, values)])))
    if all(isinstance(each, np.ndarray | Logical) for each in typed):
        return np.concatenate(list(map(array_of, values)))
    coded = [each for each in typed if isinstance(each, Coded)]
    if len(coded) == len(typed):
        levels = tuple(dict.fromkeys(level for each in coded for level in each.levels))
        codes = np.concatenate(
            [
                each.codes_in(levels) if isinstance(each, Coded) else [-1] * len(array_of(each))
                for each in values
            ]
        ).astype(np.intp)
        factors = [each for each in coded if isinstance(each, Factor)]
        if len(factors) < len(coded):
            return to_python(Text(codes, levels))
        return to_python(Factor(codes, levels, all(each.ordered for each in factors)))
    if len(set(map(type, typed))) > 1:
        raise DataError(f"{name} are of different types, such as text and numbers.")
    dates = [
        pd.Series(pd.NaT, range(len(vector))) if _is_blank(value) else pd.Series(vector)
        for vector, value in zip(vectors, values, strict=True)
    ]
    return pd.concat(dates).to_numpy()


def sort_key(vector: Any) -> Any:
    """Numbers that sort as dplyr sorts the values: text as in the C locale, and NA as NaN."""
    value = as_value(vector)
    if isinstance(value, Text):
        return value.lookup(np.argsort(np.argsort(np.array(value.levels, dtype=object))), np.nan)
    if isinstance(value, Factor):
        return value.lookup(np.arange(len(value.levels)), np.nan)
    return array_of(value)


def row_codes(columns: Sequence[Any], count: int, is_sorted: bool = False) -> Positions:
    """Each row's combination of values, numbered from 0 in sorted order or as they first come."""
    codes = np.zeros(count, dtype=np.intp)
    for column in columns:
        distinct, own = np.unique(sort_key(column), return_inverse=True)
        codes = pd.factorize(codes * len(distinct) + own, sort=is_sorted)[0]
    return codes


def first_rows(codes: Positions) -> Positions:
    """The first row that has each code."""
    return np.unique(codes, return_index=True)[1]


def partition(data: pd.DataFrame, groups: Sequence[str], is_sorted: bool) -> list[Positions]:
    """The rows of each group. With no groups or no rows, there is one part."""
    keys = [np.arange(len(data))] if is_rowwise(data) else [data[name] for name in groups]
    codes = row_codes(keys, len(data), is_sorted)
    return np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes))[:-1])


def computed(expression: Any, rows: Any) -> Any:
    """The value of an argument, which may be a function of the rows."""
    with np.errstate(divide="ignore"):  # R divides by zero in silence.
        return expression(rows) if callable(expression) else expression
