"""``data_frame``, and the other ways to make one."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import flag, one_text
from regress.base.elements import as_double, count_of, elements, is_frame, is_list, joined, shape_of
from regress.base.factors import make_factor
from regress.base.labels import (
    as_result,
    checked_names,
    counted_rows,
    dimnames_of,
    names_of,
)
from regress.base.limits import check_size
from regress.base.names import make_names
from regress.base.registry import WrittenAs, tagged
from regress.base.sharing import for_python
from regress.base.values import Factor, Matrix, Text, Vector, length, strings_of, take
from regress.errors import ArgumentError, DataError, listing, warn
from regress.printing.containers import label_text
from regress.results.matching import note_row_names


def column_of(x: Any, name: str = "x") -> Any:
    """The values of a vector, with no labels. Those of a Series keep their own type."""
    return x.array if isinstance(x, pd.Series) else as_result(elements(as_double(x), name))


def assembled(names: Sequence[str], columns: Sequence[Any], index: pd.Index) -> pd.DataFrame:
    """A frame with copies of these columns, whose names may repeat."""
    frame = pd.DataFrame(dict(enumerate(columns)), pd.RangeIndex(len(index)), copy=True)
    return note_row_names(frame.set_axis(list(names), axis=1).set_axis(index))


def row_index(labels: Any) -> pd.Index:
    """Labels as the index of a frame. Row numbers that became text are numbers again."""
    index = pd.Index(labels).rename(None) if getattr(labels, "nlevels", 1) == 1 else labels
    is_numbers = index.inferred_type == "string" and index.str.fullmatch(r"[1-9][0-9]{0,8}").all()
    return index.astype(np.int64) if is_numbers else index


def _columns(tag: str, x: Any) -> Iterator[tuple[str, Any, pd.Index | None]]:
    """The name, values and row labels of each column that an argument gives."""
    if hasattr(type(x), "as_data_frame"):
        x = x.as_data_frame()
    elif isinstance(x, Mapping):
        x = frame_of(tagged([x], {}))
    shape = shape_of(x)
    if shape is None:
        yield tag or _own_name(x), column_of(x, tag or "a column"), names_of(x)
        return
    if len(shape) > 2:
        raise DataError(f"an array of {len(shape)} dimensions cannot be columns of a data frame.")
    (rows, names), table = dimnames_of(x), pd.DataFrame(x.values if isinstance(x, Matrix) else x)
    tag = "" if isinstance(tag, WrittenAs) and shape[1] > 1 else tag
    for j, (_, column) in enumerate(table.items()):
        own = "" if names is None else label_text(names[j])
        if shape[1] == 1:
            name = own or tag
        else:
            name = f"{tag}.{own or j + 1}" if tag else own or (str(j + 1) if names is None else "")
        yield name or f"V{j + 1}", column.array, rows


def _own_name(x: Any) -> str:
    if pd.api.types.is_scalar(x):
        return f'"{x}"' if isinstance(x, str) else label_text(x)
    return x.name if isinstance(x, pd.Series) and isinstance(x.name, str) else ""


def frame_of(pairs: Sequence[tuple[str, Any]]) -> pd.DataFrame:
    """These tagged vectors, matrices and frames side by side, matched by position."""
    found = [column for tag, x in pairs for column in _columns(tag, x)]
    names = [str(name) or f"V{j}" for j, (name, _, _) in enumerate(found, 1)]
    sizes = [len(values) for _, values, _ in found]
    height = max(sizes, default=0)
    if any(size != height and (not size or height % size) for size in sizes):
        described = listing((f"{name} has {n}" for name, n in zip(names, sizes, strict=True)), 8)
        raise DataError(
            f"the columns differ in their number of rows: {described}.".replace("'", "")
        )
    check_size(height * len(found))
    columns = [v if len(v) == height else v.take(np.arange(height) % len(v)) for _, v, _ in found]
    labels = (rows for _, _, rows in found if rows is not None and len(rows) == height)
    index = next((rows for rows in labels if rows.is_unique), None)
    return assembled(names, columns, counted_rows(height) if index is None else row_index(index))


def _finished(frame: pd.DataFrame, row_names: Any, stringsAsFactors: bool) -> pd.DataFrame:
    if row_names is False:
        frame.index = counted_rows(len(frame))
    elif row_names is not None:
        if count_of(row_names) == 1 != len(frame):
            raise ArgumentError(f"there is 1 row name for {len(frame)} rows; use .set_index().")
        frame.index = distinct_rows(row_names, len(frame))
    if flag("stringsAsFactors", stringsAsFactors):
        for j, (_, column) in enumerate(list(frame.items())):
            if isinstance(value := elements(column), Text):
                frame.isetitem(j, as_result(make_factor(value)[0]))
    return note_row_names(frame)


def distinct_rows(names: Any, count: int) -> pd.Index:
    """The index for these row names of a data frame, which R does not let repeat."""
    index = row_index(checked_names(names, count, "rows"))
    if not index.is_unique:
        raise DataError(f"row names must not repeat: {listing(index[index.duplicated()])}.")
    return index


@for_python
def data_frame(
    *parts: Vector,
    row_names: Vector = None,
    check_names: bool = True,
    stringsAsFactors: bool = False,
    **named: Vector,
) -> pd.DataFrame:
    """Make a data frame, matching its columns by position (R's ``data.frame``).

    Parameters
    ----------
    *parts, **named : array-like, matrix or data frame
        Columns, named by keyword, dict key, or as they are written. Short ones are repeated.
    row_names : array-like or False, optional
        By default the first names that a column has; without any, or with False, 1 to n.
    check_names : bool
        Whether to make the names distinct and fit for a formula, as ``Std..Error``.
    stringsAsFactors : bool
        Whether text becomes factors.

    Examples
    --------
    >>> show(data_frame(x=[1.5, 2], g="a"))
        x g
    1 1.5 a
    2 2.0 a
    """
    frame = frame_of(tagged(parts, named))
    if not frame.shape[1] and row_names is not None:
        frame = pd.DataFrame(index=range(count_of(row_names)))
    if flag("check_names", check_names):
        frame.columns = make_names(list(frame.columns))
    return _finished(frame, row_names, stringsAsFactors)


@for_python
def as_data_frame(
    x: Any,
    row_names: Vector = None,
    *,
    responseName: str | None = None,
    stringsAsFactors: bool | None = None,
) -> pd.DataFrame:
    """A matrix, table, vector or dict as a data frame (R's ``as.data.frame``).

    Parameters
    ----------
    x : matrix, table, array-like, dict or data frame
    row_names : array-like, optional
    responseName : str, default "Freq"
        For a table, the name of the column of counts.
    stringsAsFactors : bool, optional
        Whether text becomes factors; by default only the labels of a table do.

    Examples
    --------
    >>> show(as_data_frame(matrix([1, 2, 3, 4], 2)))
      V1 V2
    1  1  3
    2  2  4
    """
    tag = next(iter(x), "") if isinstance(x, dict) else ""
    tag, x = (tag, x[tag]) if isinstance(tag, WrittenAs) else ("", x)
    if stringsAsFactors is not None:
        stringsAsFactors = flag("stringsAsFactors", stringsAsFactors)
    if hasattr(type(x), "as_data_frame"):
        responseName = (
            responseName if responseName is None else one_text("responseName", responseName)
        )
        given = {"responseName": responseName, "stringsAsFactors": stringsAsFactors}
        frame = x.as_data_frame(**{key: each for key, each in given.items() if each is not None})
        return _finished(frame, row_names, False)
    if responseName is not None:
        raise ArgumentError("responseName is for a table, and x is not one.")
    if is_frame(x):
        frame = pd.DataFrame(x, copy=True)
    elif hasattr(type(x), "to_frame") and not isinstance(x, pd.Series | pd.Index):
        frame = x.to_frame()
    elif shape := shape_of(x):
        frame, (rows, names) = frame_of([("", x)]), dimnames_of(x)
        if names is None:
            frame.columns = [f"V{j + 1}" for j in range(shape[1])]
        if rows is not None and not rows.is_unique:
            frame.index = make_names([*map(label_text, rows)])
    elif is_list(x):
        frame = data_frame(*([x] if isinstance(x, Mapping) else x))
    else:
        frame = frame_of(tagged([{tag or _own_name(x) or "x": x}], {}))
    return _finished(frame, row_names, bool(stringsAsFactors))


@for_python
def expand_grid(*parts: Vector, stringsAsFactors: bool = True, **named: Vector) -> pd.DataFrame:
    """A row for each combination, the first column varying fastest (R's ``expand.grid``).

    Parameters
    ----------
    *parts, **named : array-like
        The values of each column. Unnamed ones are called Var1, Var2 and so on.
    stringsAsFactors : bool
        Whether text becomes factors, with the levels in the order given.

    Examples
    --------
    >>> show(expand_grid(x=[1, 2], g=["a", "b"]))
      x g
    1 1 a
    2 2 a
    3 1 b
    4 2 b
    """
    if len(parts) == 1 and not named and is_list(parts[0]) and not isinstance(parts[0], Mapping):
        parts = tuple(parts[0])
    pairs = tagged([dict(x.items()) if is_frame(x) else x for x in parts], named)
    values = [elements(as_double(x), tag or "a column") for tag, x in pairs]
    height = math.prod(map(length, values)) if values else 0
    check_size(height * len(values))
    columns, stride = [], 1
    for value in values:
        if isinstance(value, Text) and flag("stringsAsFactors", stringsAsFactors):
            levels = tuple(dict.fromkeys(each for each in strings_of(value) if each is not None))
            value = Factor(value.codes_in(levels), levels)
        columns.append(as_result(take(value, np.arange(height) // stride % length(value))))
        stride *= length(value)
    names = [tag or f"Var{j}" for j, (tag, _) in enumerate(pairs, 1)]
    return assembled(names, columns, counted_rows(height))


@for_python
def stack(x: Mapping[str, Vector] | pd.DataFrame) -> pd.DataFrame:
    """Columns end to end, beside a factor that says which each came from (R's ``stack``).

    As in R, columns that are factors are left out.

    Examples
    --------
    >>> show(stack({"a": [1, 2], "b": [3]}))
      values ind
    1      1   a
    2      2   a
    3      3   b
    """
    if not isinstance(x, Mapping) and not is_frame(x):
        raise ArgumentError(f"x must be a data frame or a dict, not {type(x).__name__}.")
    found = {label_text(name): elements(each, str(name)) for name, each in x.items()}
    kept = {name: each for name, each in found.items() if not isinstance(each, Factor)}
    if not kept:
        raise DataError("x has no column to stack that is not a factor.")
    if len(kept) < len(found):
        warn(f"stack() left out the factors {listing(name for name in found if name not in kept)}.")
    source = Factor(np.repeat(np.arange(len(kept)), [*map(length, kept.values())]), tuple(kept))
    return frame_of([("values", joined([*kept.values()])), ("ind", source)])
