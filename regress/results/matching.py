"""What labels say about rows: the data's own, numbers that we made up, or R's ``[1,]``."""

from collections import deque
from typing import Any

import numpy as np
import pandas as pd

from regress.errors import DataError, listing
from regress.printing.layout import are_positions


class _Numbered(str):
    """The blank name of an index that only counts `total` rows. pandas keeps it through slices."""

    total: int


class _RowNumbers(pd.RangeIndex):  # type: ignore[misc]
    """pandas asks the index for the rows of a mask, a plain Series or ``concat``."""

    def get_indexer(self, target: Any, *args: Any, **options: Any) -> Any:
        total = numbered_rows(self) or self.stop - 1
        # A few labels, or any among 1..n, may be ones that the user asks for with .loc.
        is_frame = self.step == 1 and isinstance(target, pd.Index) and len(target) >= total
        if is_frame and not target.isin(np.arange(1, total + 1)).all():
            if self.name is None:
                sources = pd.RangeIndex(1, total + 1) if len(target) == total else None
            else:
                sources = labels_for(self, target) if numbered_rows(self) else None
            target = target if sources is None else sources
        return super().get_indexer(target, *args, **options)


def row_numbers(count: int) -> pd.Index:
    """The labels 1..n of rows that came without any. They stand for positions, and never align."""
    mark = _Numbered()
    mark.total = count
    return _RowNumbers(1, count + 1, name=mark)


def numbered_rows(labels: pd.Index) -> int | None:
    """How many rows there were, if `labels` are all or some of `row_numbers`."""
    is_marked = isinstance(labels.name, _Numbered) and labels.dtype.kind == "i"
    return labels.name.total if is_marked else None


class _Rearranged(str):
    """The blank name of labels that `sort`, `rev` or `c` put in an order that is meant."""


def rearranged(labels: pd.Index) -> pd.Index:
    """`labels`, marked so that assignment to a frame cannot quietly put them back in order."""
    return labels.rename(_Rearranged()) if labels.names == [None] else labels


def has_title(labels: pd.Index) -> bool:
    """Whether the name of `labels` is that of a dimension, and not one of the marks above."""
    return labels.name is not None and not isinstance(labels.name, _Numbered | _Rearranged)


def as_own_labels(labels: pd.Index) -> pd.Index:
    """`labels` for a plain data frame, above which pandas would print the blank name."""
    return labels if numbered_rows(labels) is None else labels.rename(None)


# pandas cannot tell a frame's column from a vector with names, and R prints only the second with
# labels. So the row names of the latest frames that we made are remembered, by their hashes.
_row_names: deque[frozenset[int]] = deque(maxlen=64)
_MOST_ROW_NAMES = 100_000


def note_row_names(frame: pd.DataFrame) -> pd.DataFrame:
    """`frame`, whose columns `has_names` will know by their labels from now on."""
    if frame.index.inferred_type == "string":
        hashes = frozenset(map(hash, frame.index[:_MOST_ROW_NAMES].tolist()))
        if hashes in _row_names:
            _row_names.remove(hashes)
        _row_names.append(hashes)
    return frame


def has_names(series: pd.Series) -> bool:
    """Whether a plain Series has names in R's sense: labels, but not the rows of a data frame."""
    if any(series.index.names):
        return True
    if series.index.inferred_type in ("integer", "empty"):
        return False
    first = set(map(hash, series.index[:20].tolist()))
    return not any(first <= known for known in tuple(_row_names))


def check_order(labels: pd.Index, index: pd.Index | None, name: str) -> None:
    """Refuse a Series that has the data's rows in another order: R would match by position."""
    if index is None or len(labels) != len(index) or labels.equals(index):
        return
    if (numbered_rows(labels) is None) != (numbered_rows(index) is None) or are_positions(labels):
        return
    if labels.nlevels == index.nlevels and labels.isin(index).all() and index.isin(labels).all():
        raise DataError(
            f"{name} has the same labels in another order ({listing(labels, 3)}). "
            "Line it up with .loc[...], or match by position with .to_numpy()."
        )


def labels_for(labels: pd.Index, target: pd.Index) -> pd.Index | None:
    """Which of `labels` goes to each row of `target`, where that is not the label of the same name.

    pandas asks when a result is assigned to a frame.
    """
    total = numbered_rows(labels)
    if isinstance(labels.name, _Rearranged) and 1 < len(labels) == len(target):
        if labels.equals(target):
            return None
        raise DataError(
            "these values were sorted or joined, and lining them up by label would undo that. "
            "Take them by position with .to_numpy(), or by label with .loc[...]."
        )
    if total is None and len(labels) > 1 and are_positions(labels) and not are_positions(target):
        if len(labels) == len(target):
            return labels
        raise DataError(f"{len(labels)} rows without names do not fit {len(target)} labels.")
    if total is None:
        is_number = len(labels) == 1 and isinstance(labels[0], str) and labels[0] not in target
        return labels.repeat(len(target)) if is_number else None
    if target.name is labels.name:
        return None
    if numbered_rows(target) == total and target.is_monotonic_increasing:
        return None
    if len(target) == len(labels):
        return labels
    if len(target) == total:
        return pd.RangeIndex(1, total + 1)
    if len(labels) == 1:
        return labels.repeat(len(target))
    raise DataError(
        f"a result of {len(labels)} rows cannot be lined up with {len(target)} labels: it came "
        "from data without labels, so its rows only have positions. Use .to_numpy() beside as "
        "many rows, or start from a pandas DataFrame."
    )
