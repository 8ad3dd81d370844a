"""Columns that hold frames or models, and purrr's functions that run over them."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from regress.base.arrays.loops import lapply
from regress.base.conversion import as_value, holds_objects
from regress.base.labels import names_of, with_names
from regress.errors import DataError
from regress.results.display import PlainList
from regress.tidyverse.frames import (
    column_of,
    combined,
    frame_of,
    from_columns,
    grouped,
    groups_of,
    partition,
    rows_at,
    vector_of,
)
from regress.tidyverse.joining import bind_rows
from regress.tidyverse.selecting import chosen
from regress.tidyverse.tibbles import as_tibble


def map_(x: Any, f: Callable[[Any], Any]) -> Any:
    """A list of `f` of each part or element, under its name (purrr's ``map``)."""
    if holds_objects(x) or (isinstance(x, pd.Series) and names_of(x) is None):
        return PlainList([f(each) for each in x])
    results: Any = lapply(x, f)
    is_bare = not isinstance(x, Mapping | pd.DataFrame) and names_of(x) is None
    # lapply names its results by a vector of text, and purrr does not.
    return (
        PlainList(list(results.values())) if is_bare and isinstance(results, Mapping) else results
    )


def map_vec(x: Any, f: Callable[[Any], Any]) -> Any:
    """One value for each part or element, under its name (purrr's ``map_dbl`` and its kin)."""
    results = map_(x, f)
    is_named = isinstance(results, Mapping)
    values = results.values() if is_named else results
    vector = combined([column_of(each, 1, "each result") for each in values])
    return with_names(as_value(vector), list(results)) if is_named else vector


def nest(frame: pd.DataFrame, /, *, data: Any = None, _by: Any = None) -> pd.DataFrame:
    """One row for each group, with its other columns as a frame in ``data`` (tidyr's ``nest``)."""
    frame = frame_of(frame)
    keys = chosen(frame, _by) or groups_of(frame)
    inner = [name for name in frame if name not in keys] if data is None else chosen(frame, data)
    keys = [name for name in frame if name not in inner]
    places = partition(frame, keys, is_sorted=False)
    columns = {name: frame[name].iloc[[each[0] for each in places]] for name in keys}
    columns["data"] = PlainList([as_tibble(frame[inner].iloc[each]) for each in places])
    return grouped(from_columns(columns, len(places)), groups_of(frame))


def unnest(data: pd.DataFrame, cols: Any) -> pd.DataFrame:
    """Set a column's frames or vectors one below another, in its place (tidyr's ``unnest``)."""
    data = frame_of(data)
    name, *others = chosen(data, cols)
    if others:
        raise DataError("unnest() takes one column at a time.")
    parts = [
        each if isinstance(each, pd.DataFrame) else pd.DataFrame({name: vector_of(each)})
        for each in data[name]
    ]
    inner = bind_rows(parts)
    outer = rows_at(data, np.repeat(np.arange(len(data)), list(map(len, parts))))
    if clash := set(inner) & set(outer) - {name}:
        raise DataError(f"there is a column {min(clash)!r} already.")
    columns = {
        key: source[key]
        for each in outer
        for source, keys in [(inner, list(inner)) if each == name else (outer, [each])]
        for key in keys
    }
    return grouped(from_columns(columns, len(inner)), groups_of(data))
