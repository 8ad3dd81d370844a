"""The strata that rsample makes of a column."""

from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import checked_amount, checked_count
from regress.base.values import Coded, Floats, Positions, Value, as_text, as_vector
from regress.design.table import Table
from regress.errors import ArgumentError, did_you_mean, listing, warn
from regress.numerics.descriptive import quantiles
from regress.resampling.strata import group_codes, members
from regress.rng.indices import with_replacement
from regress.rng.stream import live_stream

# Numbers with no more distinct values than this are groups; a bin of others needs so many rows.
_FEW_VALUES, _BIN_ROWS = 5, 20


def named_column(frame: pd.DataFrame, argument: str, name: Any) -> Value:
    """The column that an argument names."""
    table = Table(frame)
    if not isinstance(name, str):
        raise ArgumentError(f'{argument} is the name of a column in quotes, as in {argument}="y".')
    if name not in table:
        advice = did_you_mean(name, table) or f" The columns are {listing(table, 10)}."
        raise ArgumentError(f"{argument} is {name!r}, which is not a column.{advice}")
    return table[name]


def strata_of(frame: pd.DataFrame, strata: Any, breaks: int, pool: float) -> list[Positions]:
    """The rows of each stratum. Those with a rare or missing value join one at random."""
    bins, least = checked_count("breaks", breaks, 1), checked_amount("pool", pool)
    if strata is None:
        return [np.arange(len(frame))]
    value = named_column(frame, "strata", strata)
    if (
        isinstance(value, Coded)
        or len(pd.Series(as_vector(value)).dropna().unique()) <= _FEW_VALUES
    ):
        codes = group_codes(as_text(value))
        shares = np.bincount(codes[codes >= 0]) / len(codes)
        kept = np.flatnonzero(shares >= least)
    else:
        codes, kept = _quantile_groups(as_vector(value), bins)
    if not len(kept):
        warn(f"too little data to stratify by {strata}, so the resampling is unstratified.")
        return [np.arange(len(frame))]
    is_loose = ~np.isin(codes, kept)
    codes[is_loose] = kept[with_replacement(live_stream(), len(kept), int(is_loose.sum()))]
    return members(codes)


def _quantile_groups(x: Floats, asked: int) -> tuple[Positions, Positions]:
    """Each row's bin, or -1, and the bins that there are."""
    count = min(asked, len(x) // _BIN_ROWS)
    if count < 2:
        return np.zeros(len(x), np.intp), np.arange(0)
    if count < asked:
        warn(f"each stratum should have {_BIN_ROWS} rows, so there are {count} and not {asked}.")
    edges = np.unique(quantiles(x[~np.isnan(x)], np.arange(count + 1) / count))
    return np.where(np.isnan(x), -1, np.searchsorted(edges[1:-1], x)), np.arange(len(edges) - 1)
