"""Checksums of rows, by which passes over a Dask frame tell that they read the same data.

Each is a sum over rows, so neither their order nor their division into partitions matters.
"""

from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from regress.errors import DataError

# By the columns that each covers: none for the count of rows, one, and all that a pass read.
Checksums = dict[tuple[object, ...], int]
_MODULUS = 2**64
_ODD = np.uint64(0x9E3779B97F4A7C15)  # 2^64 over the golden ratio, as in Fibonacci hashing.


def changed_error() -> DataError:
    """The refusal of rows that are not those of an earlier pass."""
    return DataError(
        "the Dask frame gave other rows than when the fit first read it: its files have changed, "
        "or it makes a random choice each time it is computed. Call .persist() on it, or write it "
        "to Parquet and read that, and fit again."
    )


def checksums(partition: pd.DataFrame) -> Checksums:
    """Those of one partition."""
    sums: Checksums = {(): len(partition)}
    rows = np.zeros(len(partition), np.uint64)
    for name, column in partition.items():
        bits = _bits(column)
        sums[name,] = int(bits.sum())
        rows += bits
    # Scrambled, a row's total also tells which values stand together.
    for _ in range(2):
        rows ^= rows >> np.uint64(32)
        rows *= _ODD
    sums[*partition.columns, ...] = int(rows.sum())
    return sums


def _bits(column: pd.Series) -> NDArray[np.uint64]:
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "fiub":
        wide = np.float64 if column.dtype.kind == "f" else np.int64
        return np.asarray(column.to_numpy(), wide).view(np.uint64)
    return np.asarray(pd.util.hash_pandas_object(column, index=False))


def total(parts: Iterable[Checksums]) -> Checksums:
    """The checksums of several partitions together."""
    sums: Checksums = {}
    for part in parts:
        sums |= {key: (sums.get(key, 0) + each) % _MODULUS for key, each in part.items()}
    return sums


class Checked:
    """`function` of a partition, which must be one of `known`, or several neighbours joined."""

    def __init__(self, function: Callable[[pd.DataFrame], Any], known: list[Checksums]) -> None:
        self.function = function
        self.key = next(key for key in known[0] if ... in key)
        sums = accumulate((part[self.key] for part in known), initial=0)
        self.boundaries = frozenset(each % _MODULUS for each in sums)
        self.has_empty = any(not part[()] for part in known)

    def __call__(self, partition: pd.DataFrame) -> Any:
        """Refuse the partition, or give the function's result."""
        found = checksums(partition)[self.key]
        is_known = any((start + found) % _MODULUS in self.boundaries for start in self.boundaries)
        if not (is_known and (len(partition) or self.has_empty)):
            raise changed_error()
        return self.function(partition)
