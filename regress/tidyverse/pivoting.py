"""tidyr's verbs that turn columns into rows, and rows into columns."""

import itertools
import re
from typing import Any

import numpy as np
import pandas as pd

from regress.base.coercion import as_character
from regress.base.conversion import as_value
from regress.base.ordering import sort
from regress.base.values import Coded
from regress.errors import DataError
from regress.tidyverse.choosing_rows import drop_na
from regress.tidyverse.frames import (
    combined,
    first_rows,
    frame_of,
    from_columns,
    grouped,
    groups_of,
    row_codes,
    taken,
    vector_of,
)
from regress.tidyverse.selecting import chosen, everything
from regress.tidyverse.tibbles import tibble
from regress.tidyverse.vectors import coalesce


def _stacked(
    data: pd.DataFrame, names: list[str], made: dict[str, Any], order: Any
) -> pd.DataFrame:
    """The other columns repeated beside the `made` ones, which run through `names` in turn."""
    rows = np.tile(np.arange(len(data)), len(names))[order]
    kept = {name: data[name].iloc[rows] for name in data if name not in names}
    if clash := set(kept) & set(made):
        raise DataError(f"there is a column {min(clash)!r} already.")
    columns = {**kept, **{name: each[order] for name, each in made.items()}}
    return grouped(from_columns(columns, len(rows)), groups_of(data))


def pivot_longer(
    data: pd.DataFrame,
    cols: Any,
    *,
    names_to: Any = "name",
    names_prefix: str | None = None,
    names_sep: str | None = None,
    values_to: str = "value",
    values_drop_na: bool = False,
) -> pd.DataFrame:
    """One row for each value of some columns, row by row (tidyr's ``pivot_longer``)."""
    data, targets = frame_of(data), np.ravel(names_to).tolist()
    names = chosen(data, cols)
    labels = [re.sub(f"^(?:{names_prefix or ''})", "", name) for name in names]
    pieces = [re.split(names_sep, each) if names_sep else [each] for each in labels]
    if ".value" in targets or any(len(each) != len(targets) for each in pieces):
        raise DataError("names_to needs one plain name for each piece of the columns' names.")
    made = {
        target: np.repeat(np.array([each[i] for each in pieces], dtype=object), len(data))
        for i, target in enumerate(targets)
    }
    made[values_to] = combined([data[name] for name in names], "the columns to pivot")
    order = np.arange(len(data) * len(names)).reshape(len(names), len(data)).T.ravel()
    result = _stacked(data, names, made, order)
    return drop_na(result, values_to) if values_drop_na else result


def gather(
    data: pd.DataFrame,
    key: str = "key",
    value: str = "value",
    *choices: Any,
    na_rm: bool = False,
    factor_key: bool = False,
) -> pd.DataFrame:
    """One row for each value of some columns, column by column (tidyr's ``gather``)."""
    data = frame_of(data)
    names = chosen(data, *choices or [everything()])
    columns = [data[name] for name in names]
    if any(isinstance(as_value(each), Coded) for each in columns):
        columns = list(map(as_character, columns))
    keys = np.repeat(np.array(names, dtype=object), len(data))
    made = {key: pd.Categorical(keys, names) if factor_key else keys, value: combined(columns)}
    result = _stacked(data, names, made, np.arange(len(keys)))
    return result[result[value].notna()] if na_rm else result


def _spread(
    data: pd.DataFrame,
    ids: list[str],
    keys: list[str],
    values: list[str],
    label: Any,
    fill: Any,
    sorts: tuple[bool, bool],
) -> pd.DataFrame:
    rows = row_codes([data[name] for name in ids], len(data), sorts[0])
    codes = row_codes([data[name] for name in keys], len(data), sorts[1])
    firsts, heads = first_rows(rows), first_rows(codes)
    cells = np.full((len(heads), len(firsts)), -1)
    cells[codes, rows] = np.arange(len(data))
    if np.sum(cells >= 0) < len(data):
        raise DataError("some rows would go to the same cell; add a column that tells them apart.")
    texts = [pd.Series(as_character(data[name].iloc[heads])).fillna("NA") for name in keys]
    columns = {name: data[name].iloc[firsts] for name in ids}
    for name, (places, *parts) in itertools.product(values, zip(cells, *texts, strict=True)):
        column = taken(data[name], places)
        if fill is not None:
            filled = coalesce(column, fill)
            column = (
                filled
                if sorts[0]
                else taken(
                    combined([column, filled]), np.arange(len(places)) + len(places) * (places < 0)
                )
            )
        columns[label(name, parts)] = column
    return grouped(from_columns(columns, len(firsts)), groups_of(data))


def pivot_wider(
    data: pd.DataFrame,
    *,
    id_cols: Any = None,
    names_from: Any = "name",
    names_prefix: str = "",
    names_sep: str = "_",
    names_sort: bool = False,
    values_from: Any = "value",
    values_fill: Any = None,
) -> pd.DataFrame:
    """One column for each value of `names_from` (tidyr's ``pivot_wider``)."""
    data = frame_of(data)
    keys, values = chosen(data, names_from), chosen(data, values_from)
    others = data.drop(columns=keys + values)
    ids = list(others) if id_cols is None else chosen(others, id_cols)

    def label(name: str, parts: list[str]) -> str:
        return (name + names_sep) * (len(values) > 1) + names_prefix + names_sep.join(parts)

    return _spread(data, ids, keys, values, label, values_fill, (False, names_sort))


def spread(data: pd.DataFrame, key: Any, value: Any, fill: Any = None) -> pd.DataFrame:
    """One column for each value of `key`, with rows and columns sorted (tidyr's ``spread``)."""
    data = frame_of(data)
    keys, values = chosen(data, key), chosen(data, value)
    ids = [name for name in data if name not in keys + values]
    return _spread(data, ids, keys, values, lambda _, parts: parts[0], fill, (True, True))


def expand_grid(**named: Any) -> pd.DataFrame:
    """Every combination of values, the last varying fastest (tidyr's ``expand_grid``)."""
    vectors = {name: vector_of(each, name) for name, each in named.items()}
    places = np.indices(list(map(len, vectors.values()))).reshape(len(vectors), -1)
    return tibble({n: v[own] for (n, v), own in zip(vectors.items(), places, strict=True)})


def crossing(**named: Any) -> pd.DataFrame:
    """Every combination of the distinct values, sorted (tidyr's ``crossing``)."""

    def distinct(vector: Any) -> Any:
        if isinstance(vector, pd.Categorical):
            codes = [*range(len(vector.categories)), *[-1] * bool(vector.isna().any())]
            return pd.Categorical.from_codes(codes, dtype=vector.dtype)
        return sort(pd.unique(vector), na_last=True)

    return expand_grid(**{name: distinct(vector_of(each, name)) for name, each in named.items()})
