"""The verbs that choose rows or put them in order."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from regress.base.values import Positions
from regress.errors import ArgumentError
from regress.rng.sampling import sample_int
from regress.tidyverse.computing import mutate, transmute, ungroup
from regress.tidyverse.frames import (
    check_columns,
    column_of,
    computed,
    first_rows,
    flags_of,
    frame_of,
    groups_of,
    row_codes,
    rows_at,
    sort_key,
    vector_of,
)
from regress.tidyverse.selecting import chosen, split


def _picked(data: pd.DataFrame, by: Any, pick: Callable[[pd.DataFrame], Any]) -> Positions:
    """The positions that `pick` gives within each group, group after group."""
    places = split(data, by)[1]
    parts = (data.iloc[each] for each in places) if len(places) > 1 else [data]
    return np.concatenate([each[pick(rows)] for each, rows in zip(places, parts, strict=True)])


def _sliced(data: pd.DataFrame, by: Any, pick: Callable[[pd.DataFrame], Any]) -> pd.DataFrame:
    data = frame_of(data)
    return rows_at(data, _picked(data, by, pick))


def _values(rows: pd.DataFrame, key: Any) -> Any:
    """A column by its name, or the value of an argument."""
    if isinstance(key, str):
        check_columns(rows, [key])
        return rows[key]
    return column_of(computed(key, rows), len(rows))


def filter_(data: pd.DataFrame, /, *conditions: Any, _by: Any = None) -> pd.DataFrame:
    """The rows where every condition is true, and none is NA (dplyr's ``filter``)."""

    def holds(rows: pd.DataFrame) -> Any:
        is_kept = np.ones(len(rows), dtype=bool)
        for each in conditions:
            is_kept &= flags_of(computed(each, rows), len(rows), "the condition") == 1
        return is_kept

    data = frame_of(data)
    return rows_at(data, np.sort(_picked(data, _by, holds)))


def desc(x: Any) -> Any:
    """A key that sorts the other way, from values or a column's name (dplyr's ``desc``)."""
    if isinstance(x, str):
        return lambda rows: desc(_values(rows, x))
    return -sort_key(x).astype(float)


def arrange(data: pd.DataFrame, /, *keys: Any, _by_group: bool = False) -> pd.DataFrame:
    """Sort the rows, with NA last and text in the C locale's order (dplyr's ``arrange``)."""
    data = frame_of(data)
    columns = [sort_key(_values(data, key)) for key in (*groups_of(data) * _by_group, *keys)]
    return rows_at(data, np.lexsort([np.arange(len(data)), *reversed(columns)]))


def slice_(data: pd.DataFrame, /, *positions: Any, _by: Any = None) -> pd.DataFrame:
    """Each group's rows at these positions, from 1; negative ones drop (dplyr's ``slice``)."""

    def pick(rows: pd.DataFrame) -> Any:
        given = np.concatenate([vector_of(computed(each, rows)) for each in positions])
        given = given[(given != 0) & ~np.isnan(given)].astype(np.intp)
        if not (given < 0).any():
            return given[given <= len(rows)] - 1
        if (given > 0).any():
            raise ArgumentError("slice() takes positive positions or negative ones, not both.")
        return np.setdiff1d(np.arange(len(rows)), -given - 1)

    return _sliced(data, _by, pick)


def _size(count: int, n: float | None, prop: float | None, is_capped: bool = True) -> int:
    if n is not None and prop is not None:
        raise ArgumentError("give n or prop, not both.")
    asked = (1 if n is None else n) if prop is None else prop * count
    size = math.floor(asked) if asked >= 0 else max(0, math.ceil(count + asked))
    return min(size, count) if is_capped else size


def slice_head(
    data: pd.DataFrame, *, n: float | None = None, prop: float | None = None, by: Any = None
) -> pd.DataFrame:
    """The first rows of each group (dplyr's ``slice_head``)."""
    return _sliced(data, by, lambda rows: np.arange(_size(len(rows), n, prop)))


def slice_tail(
    data: pd.DataFrame, *, n: float | None = None, prop: float | None = None, by: Any = None
) -> pd.DataFrame:
    """The last rows of each group (dplyr's ``slice_tail``)."""
    return _sliced(data, by, lambda rows: np.arange(-_size(len(rows), n, prop), 0))


def slice_min(
    data: pd.DataFrame,
    order_by: Any,
    *,
    n: float | None = None,
    prop: float | None = None,
    by: Any = None,
    with_ties: bool = True,
    na_rm: bool = False,
) -> pd.DataFrame:
    """The rows of each group with the least values, in order (dplyr's ``slice_min``)."""

    def pick(rows: pd.DataFrame) -> Any:
        key = pd.Series(sort_key(_values(rows, order_by)))
        ranks = key.rank(method="min" if with_ties else "first", na_option="bottom")
        is_kept = (ranks <= _size(len(rows), n, prop)) & (key.notna() | (not na_rm))
        return ranks[is_kept].sort_values(kind="stable").index.to_numpy()

    return _sliced(data, by, pick)


def slice_max(
    data: pd.DataFrame,
    order_by: Any,
    *,
    n: float | None = None,
    prop: float | None = None,
    by: Any = None,
    with_ties: bool = True,
    na_rm: bool = False,
) -> pd.DataFrame:
    """The rows of each group with the greatest values, in order (dplyr's ``slice_max``)."""
    options: dict[str, Any] = {"n": n, "prop": prop, "by": by, "with_ties": with_ties}
    return slice_min(data, lambda rows: desc(_values(rows, order_by)), na_rm=na_rm, **options)


def top_n(data: pd.DataFrame, n: float, wt: Any = None) -> pd.DataFrame:
    """The rows with the `n` greatest values, left in their order (dplyr's ``top_n``)."""

    def holds(rows: pd.DataFrame) -> Any:
        key = sort_key(_values(rows, rows.columns[-1] if wt is None else wt))
        return pd.Series(key).rank(method="min", ascending=n < 0) <= abs(n)

    return filter_(data, holds)


def _drawn(rows: pd.DataFrame, size: int, replace: bool, weight: Any) -> Any:
    weights = None if weight is None else _values(rows, weight)
    return np.asarray(sample_int(len(rows), size, replace, weights), dtype=np.intp) - 1


def slice_sample(
    data: pd.DataFrame,
    *,
    n: float | None = None,
    prop: float | None = None,
    by: Any = None,
    weight_by: Any = None,
    replace: bool = False,
) -> pd.DataFrame:
    """Rows of each group, drawn from R's random stream (dplyr's ``slice_sample``)."""
    return _sliced(
        data, by, lambda d: _drawn(d, _size(len(d), n, prop, not replace), replace, weight_by)
    )


def sample_n(
    data: pd.DataFrame, size: float, replace: bool = False, weight: Any = None
) -> pd.DataFrame:
    """So many random rows of each group (dplyr's ``sample_n``)."""
    return _sliced(data, None, lambda d: _drawn(d, int(computed(size, d)), replace, weight))


def sample_frac(
    data: pd.DataFrame, size: float = 1, replace: bool = False, weight: Any = None
) -> pd.DataFrame:
    """A random share of the rows of each group (dplyr's ``sample_frac``)."""
    return _sliced(data, None, lambda d: _drawn(d, round(size * len(d)), replace, weight))


def distinct(
    data: pd.DataFrame, /, *parts: Any, _keep_all: bool = False, **named: Any
) -> pd.DataFrame:
    """The first row with each combination of values (dplyr's ``distinct``)."""
    data = frame_of(data)
    names = list(data)
    if parts or named:
        own = list(transmute(ungroup(data), *parts, **named))
        names = [name for name in groups_of(data) if name not in own] + own
        data = mutate(data, *parts, **named)
    firsts = first_rows(row_codes([data[name] for name in names], len(data)))
    return rows_at(data if _keep_all else data[names], firsts)


def drop_na(data: pd.DataFrame, /, *choices: Any) -> pd.DataFrame:
    """The rows with no NA, in any column or in these (tidyr's ``drop_na``)."""
    data = frame_of(data)
    looked_at = data[chosen(data, *choices)] if choices else data
    return rows_at(data, np.flatnonzero(looked_at.notna().all(axis=1)))
