"""R's names along a dimension, to and from a pandas index."""

import pandas as pd

from regress.printing.containers import label_text
from regress.printing.layout import are_positions
from regress.results.matching import numbered_rows

# The labels along one dimension, if it has any. None among them is R's NA.
Labels = tuple[str | None, ...] | None


class _IndexLabels(tuple[str | None, ...]):
    """Text that remembers its index, so that row 7 comes back as 7 and lines up with the data."""

    source: pd.Index


def labels_of(index: pd.Index) -> Labels:
    """R's names for an axis: none for pandas' count from 0, or for ``[1,]`` and ``[,1]``."""
    is_count = isinstance(index, pd.RangeIndex) and (index.start, index.step) == (0, 1)
    if is_count or len(index) == 0 or are_positions(index):
        return None
    given = index.tolist()
    if index.inferred_type in ("integer", "string") and not index.hasnans:
        labels = _IndexLabels(map(str, given))
    else:
        labels = _IndexLabels(None if pd.isna(each) is True else label_text(each) for each in given)
    labels.source = index
    return labels


def index_of(labels: tuple[str | None, ...], title: str | None = None) -> pd.Index:
    """The index that these labels came from, or else one of their text."""
    if not isinstance(labels, _IndexLabels):
        return pd.Index(labels, dtype=object, name=title)
    index = labels.source
    keeps_name = index.nlevels > 1 or (not title and numbered_rows(index) is not None)
    return index.view() if keeps_name else index.rename(title)


def default_labels(count: int) -> tuple[str, ...]:
    """The labels that R gives a table that has none: A to Z, then A1 and so on."""
    return tuple(chr(65 + i % 26) + (str(i // 26) if i >= 26 else "") for i in range(count))
