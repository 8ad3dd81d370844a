"""Small descriptions of a column that merge across partitions."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regress.base.limits import MAX_COLUMNS
from regress.base.values import (
    Coded,
    Floats,
    LongIntegers,
    Matrix,
    Text,
    Value,
    array_of,
    with_array,
)
from regress.errors import DataError
from regress.numerics.descriptive import interpolate, quantile_places

Keys = NDArray[np.uint64]
Tally = tuple[Keys, NDArray[np.int64]]

# The most values that a pass gathers around one order statistic.
_GATHERED = 1_000_000
_BITS_A_PASS = 20


@dataclass(frozen=True)
class Moments:
    """The count, mean, sum of squared deviations and range of the values that are present."""

    count: int = 0
    missing: int = 0
    mean: float = math.nan
    squares: float = 0.0
    low: float = math.inf
    high: float = -math.inf

    @classmethod
    def of(cls, values: Floats) -> "Moments":
        """Those of one partition."""
        x = values[~np.isnan(values)]
        if not len(x):
            return cls(missing=len(values))
        with np.errstate(invalid="ignore"):
            squares = float(np.sum((x - x.mean()) ** 2))
        return cls(len(x), len(values) - len(x), float(x.mean()), squares, x.min(), x.max())

    def __add__(self, other: "Moments") -> "Moments":
        missing, count = self.missing + other.missing, self.count + other.count
        if not self.count or not other.count:
            return replace(self if self.count else other, missing=missing)
        shift, share = other.mean - self.mean, other.count / count
        squares = self.squares + other.squares + shift * shift * self.count * share
        ends = min(self.low, other.low), max(self.high, other.high)
        return Moments(count, missing, self.mean + shift * share, squares, *ends)


def distinct(value: Value) -> Value:
    """Each value that occurs, once. A factor keeps all its levels."""
    if isinstance(value, Text):
        levels = tuple(value.used_levels())
        return Text(np.arange(len(levels)), levels)
    if isinstance(value, LongIntegers) and value.labels:
        return np.array(list(map(int, value.labels.levels)))
    unique = np.unique(array_of(value))
    return unique if isinstance(value, Matrix) else with_array(value, unique)


def merge_distinct(name: str, first: Value, second: Value) -> Value:
    """The values that occur in either."""
    if isinstance(first, Text) and isinstance(second, Coded):
        levels = tuple(dict.fromkeys(first.levels + second.levels))
        merged: Value = Text(np.arange(len(levels)), levels)
    else:
        merged = with_array(first, np.union1d(array_of(first), array_of(second)))
    if len(array_of(merged)) > MAX_COLUMNS + 1:
        raise DataError(
            f"{name} has more than {MAX_COLUMNS:,} levels, which is the limit on a model's "
            "columns; if it is an ID, leave it out."
        )
    return merged


def exact_quantiles(count: int, probs: Floats, run: Callable[..., Any]) -> Floats:
    """Quantiles of `count` values that are never gathered; ``run(measure, merge)`` is one pass.

    Doubles sort like their bits, so each pass counts the values under the next 20 bits of the
    prefix that holds a wanted rank, until few enough are left to fetch.
    """
    places, weight = quantile_places(count, probs)
    # For each rank: its rank within a prefix, the prefix, the bits below it, the values under it.
    searches = {int(rank): (int(rank), 0, 64, count) for rank in places.ravel()}
    while any(bits for _, _, bits, _ in searches.values()):
        wanted = {
            (prefix, bits): 0 if size <= _GATHERED else max(0, bits - _BITS_A_PASS)
            for _, prefix, bits, size in searches.values()
            if bits
        }
        tallies = run(partial(_tallies, wanted), _merge_tallies)
        for rank, (within, prefix, bits, _) in searches.items():
            if bits:
                keys, counts = tallies[prefix, bits]
                place = int(np.searchsorted(np.cumsum(counts), within, side="right"))
                within -= int(counts[:place].sum())
                searches[rank] = within, int(keys[place]), wanted[prefix, bits], int(counts[place])
    found = np.array([[searches[rank][1] for rank in row] for row in places], dtype=np.uint64)
    lower, upper = np.where(found >> np.uint64(63), found ^ _SIGN, ~found).view(np.float64)
    return interpolate(lower, upper, weight)


_SIGN = np.uint64(1 << 63)


def _tallies(wanted: dict[tuple[int, int], int], values: Floats) -> dict[tuple[int, int], Tally]:
    raw = np.ascontiguousarray(values).view(np.uint64)
    keys = np.where(raw >= _SIGN, ~raw, raw | _SIGN)
    tallies = {}
    for (prefix, bits), kept in wanted.items():
        under = keys if bits == 64 else keys[keys >> np.uint64(bits) == np.uint64(prefix)]
        tallies[prefix, bits] = np.unique(under >> np.uint64(kept), return_counts=True)
    return tallies


def _merge_tallies(
    first: dict[tuple[int, int], Tally], second: dict[tuple[int, int], Tally]
) -> dict[tuple[int, int], Tally]:
    merged = {}
    for search, (keys, counts) in first.items():
        other_keys, other_counts = second[search]
        union, places = np.unique(np.concatenate([keys, other_keys]), return_inverse=True)
        totals = np.bincount(places, np.concatenate([counts, other_counts]), len(union))
        merged[search] = union, totals.astype(np.int64)
    return merged
