"""How the rows of two labelled values are paired: by position, as in R."""

from typing import Any

import pandas as pd

from regress.errors import DataError, listing


def check_order(labels: pd.Index, index: pd.Index | None, name: str) -> None:
    """Refuse a Series that has the data's rows in another order: R would match by position."""
    if index is None or len(labels) != len(index) or labels.equals(index):
        return
    if labels.nlevels == index.nlevels and labels.isin(index).all() and index.isin(labels).all():
        raise DataError(
            f"{name} has the same row labels in another order ({listing(labels, 3)}). "
            "Line it up with .loc[...], or match by position with .to_numpy()."
        )


def paired(other: Any, labels: pd.Index) -> Any:
    """The right operand under the left one's `labels`, if it has as many rows.

    pandas would pair them by label, which makes ``r.iloc[1:] - r.iloc[:-1]`` all zeros.
    """
    is_labelled = isinstance(other, pd.Series | pd.DataFrame)
    if not is_labelled or len(other) != len(labels) or other.index.equals(labels):
        return other
    check_order(other.index, labels, "the right operand")
    return other.set_axis(labels)
