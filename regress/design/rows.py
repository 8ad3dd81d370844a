"""Which rows a model uses: the subset, less those with missing values."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from regress.base.indexing import positions
from regress.base.values import (
    Coded,
    Logical,
    Positions,
    Text,
    Value,
    array_of,
    as_vector,
    is_missing,
)
from regress.errors import ArgumentError, DataError, choose, listing

NA_ACTIONS = ("na.omit", "na.exclude", "na.fail")


def na_action_name(na_action: object) -> str:
    """R's name for ``"na.omit"``, ``"na_omit"`` or ``"omit"``."""
    if na_action is None:
        return "na.omit"
    name = str(na_action).replace("_", ".")
    return choose("na_action", name if name.startswith("na.") else f"na.{name}", NA_ACTIONS)


@dataclass(frozen=True, eq=False)
class Rows:
    """The rows of the data that a model was given, and those that it uses.

    `chosen` holds the positions after the subset and `used` those without missing values; None
    stands for all rows. `is_complete` marks the used among the chosen, if any were dropped.
    """

    index: pd.Index
    chosen: Positions | None = None
    used: Positions | None = None
    is_complete: NDArray[np.bool_] | None = None

    @property
    def count(self) -> int:
        """The number of rows used."""
        return len(self.index if self.used is None else self.used)

    @property
    def dropped(self) -> int:
        """The number of rows dropped for missing values."""
        return 0 if self.is_complete is None else len(self.is_complete) - self.count

    @property
    def labels(self) -> pd.Index:
        """The labels of the rows used."""
        return self.index.view() if self.used is None else self.index[self.used]

    @property
    def chosen_labels(self) -> pd.Index:
        """The labels of the rows in the subset, dropped or not."""
        return self.index.view() if self.chosen is None else self.index[self.chosen]

    def within_subset(self) -> "Rows":
        """The same rows, had the data been just the subset."""
        if self.chosen is None:
            return self
        labels = self.chosen_labels
        if isinstance(labels, pd.MultiIndex):
            labels = labels.remove_unused_levels()
        used = None if self.is_complete is None else np.flatnonzero(self.is_complete)
        return Rows(labels, None, used, self.is_complete)

    def part(self, block: slice = slice(None)) -> Positions | slice:
        """Where this stretch of the used rows lies in the data."""
        return block if self.used is None else self.used[block]


def select_rows(
    index: pd.Index, subset: Value | None, variables: Sequence[tuple[str, Value]], na_action: str
) -> tuple[Rows, list[tuple[str, Value]]]:
    """The rows to use, and the variables that are not finite throughout."""
    chosen, is_unknown = (None, None) if subset is None else _chosen(subset, index)
    suspect = [(name, value) for name, value in variables if not _is_finite(value)]
    if not suspect and is_unknown is None:
        return Rows(index, chosen, chosen), suspect
    pick = slice(None) if chosen is None else chosen
    gaps = ((name, is_missing(value)[pick]) for name, value in suspect)
    is_complete = np.ones(len(index) if chosen is None else len(chosen), dtype=bool)
    for name, missing in chain(gaps, [] if is_unknown is None else [("subset", is_unknown)]):
        if na_action == "na.fail" and missing.any():
            raise DataError(
                f"{name} has missing values, in rows {listing(index[pick][missing])}, "
                'and na_action is "na.fail".'
            )
        is_complete &= ~missing
    if is_complete.all():
        return Rows(index, chosen, chosen), suspect
    used = np.flatnonzero(is_complete) if chosen is None else chosen[is_complete]
    return Rows(index, chosen, used, is_complete), suspect


def _is_finite(value: Value) -> bool:
    """One quick pass. An overflow only sends a clean column down the careful path."""
    array = array_of(value)
    if isinstance(value, Coded):
        return bool(array.min(initial=0) >= 0)
    if array.dtype.kind != "f":
        return True
    if array.size < 1000:  # BLAS starts sooner, but would wake its threads for a long column.
        return math.isfinite(np.vdot(array, array))
    return math.isfinite(np.einsum("ij->" if array.ndim == 2 else "i->", array))


def _chosen(subset: Value, index: pd.Index) -> tuple[Positions, NDArray[np.bool_] | None]:
    """The positions that `subset` picks, and those among them for which a condition is NA."""
    count = len(index)
    if isinstance(subset, Logical):
        chosen = positions(Logical(np.nan_to_num(subset.values, nan=1)), count)
        is_unknown = np.resize(np.isnan(subset.values), count)[chosen]
        return chosen, is_unknown if is_unknown.any() else None
    if (
        isinstance(subset, np.ndarray)
        and len(subset)
        and 1 <= subset.min() <= subset.max() <= count
    ):
        return subset.astype(np.intp) - 1, None  # As in every replicate of a bootstrap.
    if not isinstance(subset, Text):
        numbers = as_vector(subset)
        wrong = numbers[~((np.abs(numbers) >= 1) & (numbers <= count))]
        if len(wrong):
            raise ArgumentError(
                f"subset holds {wrong[0]:g}, but rows count from 1 to {count}. For positions "
                "counted from 0 pass data.iloc[...] as the data; for a 0/1 column write x == 1."
            )
    chosen = positions(subset, count, index)
    if np.any(chosen < 0):
        raise ArgumentError("subset holds a missing row name.")
    return chosen, None


def refuse_infinite(rows: Rows, variables: Sequence[tuple[str, Value]]) -> None:
    """Name the first variable that is infinite in a row that is used."""
    for name, value in variables:
        is_infinite = np.isinf(array_of(value)[rows.part()])
        if is_infinite.any():
            where = rows.labels[is_infinite.reshape(rows.count, -1).any(axis=1)]
            raise DataError(
                f"{name} is infinite in row{'s' * (len(where) > 1)} {listing(where)}. "
                "Leave such rows out with subset=, or use another transformation."
            )


def no_rows_error(rows: Rows, variables: Sequence[tuple[str, Value]]) -> DataError:
    """Why no row is left."""
    if not len(rows.index):
        return DataError("the data has no rows.")
    if not rows.dropped:
        return DataError("no usable rows: subset selects none.")
    pick = slice(None) if rows.chosen is None else rows.chosen
    counts = sorted(((int(is_missing(v)[pick].sum()), name) for name, v in variables), reverse=True)
    worst = ", ".join(f"{name} in {count}" for count, name in counts[:4] if count)
    return DataError(
        f"no usable rows: all {rows.dropped} have missing values ({worst or 'subset is NA'})."
    )
