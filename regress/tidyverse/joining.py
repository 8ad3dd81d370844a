"""The verbs that put frames together."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from regress.base.labels import TEXT_ROWS, names_of
from regress.base.values import Positions
from regress.errors import ArgumentError, DataError
from regress.tidyverse.frames import (
    check_columns,
    combined,
    frame_of,
    from_columns,
    grouped,
    groups_of,
    has_row_names,
    row_codes,
    rows_at,
    taken,
    unique_names,
    vector_of,
)
from regress.tidyverse.tibbles import tibble

_SUFFIXES = (".x", ".y")


def _keys(x: pd.DataFrame, y: pd.DataFrame, by: Any) -> dict[str, str]:
    """For each key of `x`, that of `y`."""
    if by is None:
        keys = {name: name for name in x if name in y}
    elif isinstance(by, Mapping):
        keys = dict(by)
    else:
        rights, lefts = np.ravel(by).tolist(), names_of(by)
        pairs = zip(rights if lefts is None else lefts, rights, strict=True)
        keys = {left or right: right for left, right in pairs}
    if not keys:
        raise ArgumentError("the frames have no column in common; name the keys in by.")
    check_columns(x, keys)
    check_columns(y, keys.values())
    return keys


def _pooled(x: pd.DataFrame, y: pd.DataFrame, keys: Mapping[str, str]) -> dict[str, Any]:
    return {a: combined([x[a], y[b]], f"the keys {a} and {b}") for a, b in keys.items()}


def _pairs(codes: Positions, count: int, how: str) -> tuple[Positions, Positions]:
    """The rows of the two that match, in the first's order, with -1 for none."""
    left = pd.DataFrame({"key": codes[:count], "i": np.arange(count)})
    right = pd.DataFrame({"key": codes[count:], "j": np.arange(len(codes) - count)})
    pairs = left.merge(right, how, "key").sort_values(["i", "j"]).fillna(-1)
    return pairs["i"].to_numpy(np.intp), pairs["j"].to_numpy(np.intp)


def _join(how: str, x: Any, y: Any, by: Any, suffix: Sequence[str]) -> pd.DataFrame:
    x, y = frame_of(x), frame_of(y)
    keys = _keys(x, y, by)
    pooled = _pooled(x, y, keys)
    i, j = _pairs(row_codes(list(pooled.values()), len(x) + len(y)), len(x), how)
    added, columns = [name for name in y if name not in keys.values()], {}
    for name in x:
        if name in keys:
            columns[name] = pooled[name][np.where(i < 0, len(x) + j, i)]
        else:
            columns[name + suffix[0] * (name in added)] = taken(x[name], i)
    columns.update({name + suffix[1] * (name in x): taken(y[name], j) for name in added})
    return grouped(from_columns(columns, len(i)), groups_of(x))


def left_join(x: Any, y: Any, by: Any = None, *, suffix: Sequence[str] = _SUFFIXES) -> pd.DataFrame:
    """Every row of `x`, with the rows of `y` that match it (dplyr's ``left_join``)."""
    return _join("left", x, y, by, suffix)


def right_join(
    x: Any, y: Any, by: Any = None, *, suffix: Sequence[str] = _SUFFIXES
) -> pd.DataFrame:
    """The rows that match, then the other rows of `y` (dplyr's ``right_join``)."""
    return _join("right", x, y, by, suffix)


def inner_join(
    x: Any, y: Any, by: Any = None, *, suffix: Sequence[str] = _SUFFIXES
) -> pd.DataFrame:
    """The rows that match (dplyr's ``inner_join``)."""
    return _join("inner", x, y, by, suffix)


def full_join(x: Any, y: Any, by: Any = None, *, suffix: Sequence[str] = _SUFFIXES) -> pd.DataFrame:
    """As `left_join`, then the other rows of `y` (dplyr's ``full_join``)."""
    return _join("outer", x, y, by, suffix)


def _by_match(x: Any, y: Any, by: Any, is_matched: bool) -> pd.DataFrame:
    x, y = frame_of(x), frame_of(y)
    codes = row_codes(list(_pooled(x, y, _keys(x, y, by)).values()), len(x) + len(y))
    return rows_at(x, np.flatnonzero(np.isin(codes[: len(x)], codes[len(x) :]) == is_matched))


def semi_join(x: Any, y: Any, by: Any = None) -> pd.DataFrame:
    """The rows of `x` that have a match in `y` (dplyr's ``semi_join``)."""
    return _by_match(x, y, by, True)


def anti_join(x: Any, y: Any, by: Any = None) -> pd.DataFrame:
    """The rows of `x` that have no match in `y` (dplyr's ``anti_join``)."""
    return _by_match(x, y, by, False)


def _is_table(part: Any) -> bool:
    return isinstance(part, pd.DataFrame) or (isinstance(part, pd.Series) and len(part) > 0)


def _labelled(parts: Sequence[Any], named: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """The arguments with their names. A list or dict of frames stands for those."""
    found: list[tuple[str, Any]] = []
    for part in parts:
        if isinstance(part, list):
            found += _labelled(part, {})
        elif isinstance(part, Mapping) and all(
            isinstance(each, pd.DataFrame | Mapping) or (_is_table(each) and len(each) > 1)
            for each in part.values()
        ):
            found += part.items()
        else:
            found.append(("", part))
    return [(name, each) for name, each in (*found, *named.items()) if each is not None]


def _as_rows(part: Any) -> pd.DataFrame:
    if isinstance(part, pd.Series | Mapping):
        return tibble(dict(part.items()))
    return frame_of(part)


def bind_rows(*parts: Any, _id: str | None = None, **named: Any) -> pd.DataFrame:
    """Frames one below another, with NA for columns that some lack (dplyr's ``bind_rows``).

    `_id` names a first column that says which frame each row came from.
    """
    labelled = _labelled(parts, named)
    frames = [_as_rows(each) for _, each in labelled]
    sizes, columns = list(map(len, frames)), {}
    if _id is not None:
        labels = [name or str(i) for i, (name, _) in enumerate(labelled, 1)]
        columns[_id] = np.repeat(np.array(labels, dtype=object), sizes)
    for name in dict.fromkeys(name for each in frames for name in each):
        pieces = [each[name] if name in each else np.full(len(each), np.nan) for each in frames]
        filled = [each for each in pieces if len(each)] or pieces
        columns[name] = combined(filled, f"the columns named {name}")
    result = from_columns(columns, sum(sizes))
    first = next((each for each in frames if len(each)), None)
    if first is not None and has_row_names(first) and _id is None:
        rows = [list(each.index) if has_row_names(each) else [""] * len(each) for each in frames]
        result.index = unique_names([label for each in rows for label in each])
        result.attrs[TEXT_ROWS] = True
    return grouped(result, groups_of(frames[0]) if frames else ())


def bind_cols(*parts: Any, **named: Any) -> pd.DataFrame:
    """Frames and vectors side by side, matched by position (dplyr's ``bind_cols``)."""
    labelled, found = _labelled(parts, named), list[tuple[str, Any]]()
    for name, part in labelled:
        if isinstance(part, pd.DataFrame | Mapping):
            found += part.items()
        else:
            found.append((name, vector_of(part)))
    if len({len(vector_of(each)) for _, each in found} - {1}) > 1:
        raise DataError("bind_cols() needs the same number of rows in all its arguments.")
    names = unique_names([name for name, _ in found])
    result = tibble(dict(zip(names, (each for _, each in found), strict=True)))
    first: Any = labelled[0][1] if labelled else None
    if type(first) is pd.DataFrame and len(first) == len(result):
        result.index = first.index if has_row_names(first) else result.index
        result.attrs = dict(first.attrs)
    return result
