"""The kind of each column over all partitions, which one partition alone may not show."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from regress.base.values import Dates, Factor, Text, Value, is_missing, kind_of, without_rows
from regress.design.table import Table
from regress.errors import DataError
from regress.fitting.partitioned.passes import Watched, one_pass

# A column's kind, and for a factor its categories as pandas has them.
Kind = tuple[Value, pd.Index | None]


def empty_partition(data: Any) -> pd.DataFrame:
    """A frame with the columns of `data` and no rows."""
    from dask.dataframe.utils import make_meta

    return make_meta(data.frame if isinstance(data, Watched) else data)


def column_kinds(data: Watched) -> dict[str, Value]:
    """A vector of no rows for each column, with its levels or its unit of time."""
    frame = data.frame
    table = Table(empty_partition(frame))
    kinds = {name: table[name] for name in table}
    unsure = [
        column
        for column, dtype in frame.dtypes.items()
        if dtype == np.dtype(object)
        or isinstance(kinds[str(column)], Dates)
        or (isinstance(dtype, pd.CategoricalDtype) and not frame[column].cat.known)
    ]
    if unsure:
        found = one_pass(data.only(unsure), _kinds, _merge_kinds, "reading levels")
        kinds.update({name: kind for name, (kind, _) in found.items()})
    return kinds


def _kinds(partition: pd.DataFrame) -> dict[str, Kind]:
    table, kinds = Table(partition), {}
    for label, column in partition.items():
        value = table[str(label)]
        if isinstance(value, Factor) or not is_missing(value).all():
            empty = without_rows(value)
            empty = replace(empty, levels=()) if isinstance(empty, Text) else empty
            kinds[str(label)] = empty, getattr(column.dtype, "categories", None)
    return kinds


def _merge_kinds(first: dict[str, Kind], second: dict[str, Kind]) -> dict[str, Kind]:
    both = {name: _merge(name, first[name], second[name]) for name in first if name in second}
    return {**first, **second, **both}


def _merge(name: str, first: Kind, second: Kind) -> Kind:
    (one, categories), (other, other_categories) = first, second
    if kind_of(one) != kind_of(other):
        raise DataError(
            f"{name} is {kind_of(one)} in one partition and {kind_of(other)} in another; "
            "give it one type with .astype()."
        )
    if isinstance(one, Dates) and isinstance(other, Dates):
        return min(one, other, key=lambda dates: dates.unit), None
    if isinstance(one, np.ndarray) and isinstance(other, np.ndarray):
        return np.concatenate([one, other]), None
    if not isinstance(one, Factor) or categories is None or other_categories is None:
        return first
    whole, part = sorted((categories, other_categories), key=len, reverse=True)
    if one.ordered and whole[whole.isin(part)].tolist() != part.tolist():
        raise DataError(
            f"the partitions do not agree on the ordered levels of {name}; "
            "give them all with .astype(pd.CategoricalDtype(levels, ordered=True))."
        )
    if part.isin(whole).all():
        return first if whole is categories else second
    # Partitions that made their own categories sorted them, as pandas would have for the whole.
    union = pd.Categorical([], categories.union(other_categories))
    return _kinds(pd.DataFrame({name: union}))[name]
