"""``merge`` of two data frames."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import flag
from regress.base.elements import elements, is_frame
from regress.base.indexing import pick, positions
from regress.base.labels import counted_rows
from regress.base.limits import check_size
from regress.base.ordering import sort_keys
from regress.base.sharing import for_python
from regress.base.tabular.frames import as_data_frame, assembled
from regress.base.tabular.stacking import stacked_column
from regress.base.values import Factor, Positions, Vector, strings_of, text_from
from regress.errors import ArgumentError
from regress.printing.containers import label_text


@for_python
def merge(
    x: Any,
    y: Any,
    by: Vector = None,
    by_x: Vector = None,
    by_y: Vector = None,
    all: bool = False,
    all_x: bool | None = None,
    all_y: bool | None = None,
    sort: bool = True,
    suffixes: Sequence[str] = (".x", ".y"),
) -> pd.DataFrame:
    """Join two data frames on the columns that they share (R's ``merge``).

    Parameters
    ----------
    x, y : data frame
    by, by_x, by_y : str, int or array-like, optional
        The key columns, by name or by position from 1; ``"row.names"`` or 0 is the row names.
        With no keys, every row of `x` meets every row of `y`. NA matches NA.
    all, all_x, all_y : bool
        Whether to keep the rows that find no match.
    sort : bool
        Whether to sort by the keys. Rows with equal keys keep the order of `x`, then of `y`.
    suffixes : pair of str
        Added to the names of other columns that both have.

    Examples
    --------
    >>> show(merge({"k": [2, 1], "a": [5, 6]}, {"k": [1, 3], "b": [7, 8]}, all_x=True))
      k a  b
    1 1 6  7
    2 2 5 NA
    """
    x, y = (each if is_frame(each) else as_data_frame(each) for each in (x, y))
    by = [name for name in x.columns if name in y.columns] if by is None else by
    x, x_keys = _keys(x, by if by_x is None else by_x)
    y, y_keys = _keys(y, by if by_y is None else by_y)
    if len(x_keys) != len(y_keys):
        raise ArgumentError(f"by_x gives {len(x_keys)} columns, but by_y gives {len(y_keys)}.")
    endings = strings_of(elements(suffixes, "suffixes"))
    if len(endings) != 2:
        raise ArgumentError('suffixes must be two strings, such as [".x", ".y"].')
    keys = [
        stacked_column([x.iloc[:, i], y.iloc[:, j]]) for i, j in zip(x_keys, y_keys, strict=True)
    ]
    codes = _codes(keys, len(x) + len(y))
    if keys:
        right, left = _matches(codes[len(x) :], codes[: len(x)])
    else:
        left, right = _matches(codes[: len(x)], codes[len(x) :])
    if flag("all_x", all if all_x is None else all_x):
        alone = np.setdiff1d(np.arange(len(x)), left)
        left, right = np.r_[left, alone], np.r_[right, np.full(len(alone), -1)]
    if flag("all_y", all if all_y is None else all_y):
        alone = np.setdiff1d(np.arange(len(y)), right)
        left, right = np.r_[left, np.full(len(alone), -1)], np.r_[right, alone]
    sources = np.where(left >= 0, left, len(x) + right)
    if flag("sort", sort) and keys:
        order = _order(keys, sources, all_match=bool(np.all(left >= 0) and np.all(right >= 0)))
        left, right, sources = left[order], right[order], sources[order]
    check_size(len(left) * (x.shape[1] + y.shape[1]))
    x_rest = x.iloc[:, np.delete(np.arange(x.shape[1]), x_keys)]
    y_rest = y.iloc[:, np.delete(np.arange(y.shape[1]), y_keys)]
    names = list(x.columns[x_keys])
    # Unless y adds rows, a key keeps the type and the levels that it has in x.
    columns = [
        key.take(sources) if np.any(left < 0) else x.iloc[:, i].array.take(left)
        for key, i in zip(keys, x_keys, strict=True)
    ]
    for own, rows, other, ending in (
        (x_rest, left, y_rest.columns, endings[0]),
        (y_rest, right, x.columns, endings[1]),
    ):
        names += [f"{name}{ending}" if name in other else name for name in own.columns]
        columns += [_taken(column, rows) for _, column in own.items()]
    return assembled(names, columns, counted_rows(len(left)))


def _keys(frame: pd.DataFrame, by: Any) -> tuple[pd.DataFrame, Positions]:
    index = elements(by, "by")
    if strings_of(index).tolist() in (["row.names"], ["0"]):
        labels = pd.DataFrame({"Row.names": [*map(label_text, frame.index)]})
        return pd.concat([labels, frame.reset_index(drop=True)], axis=1), np.zeros(1, np.intp)
    places = positions(index, frame.shape[1], frame.columns)
    if np.any(places < 0):
        raise ArgumentError(f"by must pick among the {frame.shape[1]} columns.")
    return frame, places


def _codes(keys: list[Any], count: int) -> Positions:
    """One number for each combination of keys."""
    codes = np.zeros(count, np.intp)
    for key in keys:
        codes = pd.factorize(codes * (count + 1) + pd.Series(key).factorize()[0] + 1)[0]
    return codes


def _matches(x: Positions, y: Positions) -> tuple[Positions, Positions]:
    """The pairs of rows whose codes are equal, with those of `x` varying fastest."""
    x_order = np.argsort(x, kind="stable")
    y_order = np.argsort(pd.factorize(y)[0], kind="stable")
    starts = np.searchsorted(x[x_order], y[y_order])
    counts = np.searchsorted(x[x_order], y[y_order], "right") - starts
    check_size(counts.sum())
    within = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
    return x_order[np.repeat(starts, counts) + within], np.repeat(y_order, counts)


def _order(keys: list[Any], rows: Positions, all_match: bool) -> Positions:
    values = [pick(elements(key), rows) for key in keys]
    if all_match and (len(keys) > 1 or isinstance(values[0], Factor)):
        # R then sorts by the keys as one string, so that 10 comes before 2.
        columns = ([str(s or "NA") for s in strings_of(each)] for each in values)
        values = [text_from(["\r".join(row) for row in zip(*columns, strict=True)])]
    return np.lexsort([sort_keys(each) for each in reversed(values)])


def _taken(column: pd.Series, rows: Positions) -> Any:
    if np.any(rows < 0) and isinstance(column.dtype, np.dtype) and column.dtype.kind in "iub":
        column = column.convert_dtypes()  # Integers and logicals stay so beside NA.
    return column.array.take(rows, allow_fill=True)
