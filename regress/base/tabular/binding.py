"""``matrix``, ``cbind`` and ``rbind``."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import flag
from regress.base.coercion import as_numeric
from regress.base.elements import as_double, elements, is_frame, joined, shape_of
from regress.base.factors import as_factor
from regress.base.labels import (
    Labels,
    checked_names,
    dimnames_of,
    names_of,
    shaped,
    with_names,
)
from regress.base.limits import check_size, in_formula
from regress.base.registry import Reach, WrittenAs, tagged
from regress.base.sharing import for_python, shared
from regress.base.tabular.frames import frame_of
from regress.base.tabular.stacking import stacked_frames
from regress.base.values import (
    Coded,
    Dates,
    Factor,
    Logical,
    Text,
    Value,
    Vector,
    as_vector,
    is_missing,
    length,
    strings_of,
    take,
    text_from,
)
from regress.base.vectors import whole_part
from regress.errors import ArgumentError, DataError
from regress.printing.containers import format_column, label_text
from regress.printing.text import justify
from regress.results.arrays import ArrayMatrix, NamedArray
from regress.results.labelled import NamedMatrix


@shared("matrix", reach=Reach.COLUMN)
def matrix(
    data: Vector = np.nan,
    nrow: int | None = None,
    ncol: int | None = None,
    byrow: bool = False,
    dimnames: Any = None,
) -> NamedMatrix:
    """Fill a matrix, column by column (R's ``matrix``).

    Parameters
    ----------
    data : array-like
        The values, repeated if they fill the matrix a whole number of times.
    nrow, ncol : int, optional
        One is enough. With neither, the matrix has one column.
    byrow : bool
        Whether to fill row by row.
    dimnames : pair or dict, optional
        The names of the rows and of the columns, either of which may be None. The two keys of
        a dict name the dimensions.

    Examples
    --------
    >>> matrix([1, 2, 3, 4, 5, 6], nrow=2)
         [,1] [,2] [,3]
    [1,]    1    3    5
    [2,]    2    4    6
    """
    value = elements(as_double(data), "data")
    count = length(value)
    width = 1 if ncol is None else whole_part("ncol", ncol)
    height = -(-count // max(width, 1)) if nrow is None else whole_part("nrow", nrow)
    if nrow is not None and ncol is None:
        width = -(-count // max(height, 1))
    check_size(max(size := height * width, height, width))
    if not count:
        value = joined([value, Logical(np.full(size, np.nan))])
    elif size % count or (count > max(size, 1)):
        raise ArgumentError(f"{count} values do not fill a {height} x {width} matrix.")
    places = np.resize(np.arange(length(value)), size)
    places = places.reshape((height, width)).ravel(order="F") if flag("byrow", byrow) else places
    result = shaped(take(value, places), (height, width))
    return result if dimnames is None else named_matrix(result, dimnames)  # type: ignore[no-any-return]


def named_matrix(x: Any, dimnames: Any) -> Any:
    """The matrix `x` under these row and column names."""
    parts = [*dimnames.values()] if isinstance(dimnames, Mapping) else dimnames
    if not isinstance(parts, list | tuple) or not 1 <= len(parts) <= 2:
        raise ArgumentError("dimnames must be a pair: the names of the rows, then of the columns.")
    shape = shape_of(x)
    if shape is None or len(shape) != 2:
        raise ArgumentError("x must be a matrix or a data frame to have row or column names.")
    rows, columns = map(checked_names, [*parts, None], shape, ("rows", "columns"))
    result = shaped(elements(x), shape, rows, columns)
    if not isinstance(dimnames, Mapping):
        return result
    titles = [*dimnames, ""]
    return ArrayMatrix(result).rename_axis(index=titles[0], columns=titles[1])


@dataclass(frozen=True)
class _Block:
    """One argument of ``cbind``, or of ``rbind`` turned on its side."""

    value: Value
    height: int
    width: int
    along: Labels
    across: Sequence[Any]
    is_matrix: bool

    @classmethod
    def of(cls, tag: str, x: Any, is_turned: bool) -> "_Block":
        value, shape = elements(as_double(x)), shape_of(x)
        if isinstance(value, Dates) or (isinstance(value, Coded) and in_formula()):
            value = as_vector(value)
        if isinstance(value, Factor):
            value = value.level_numbers()
        if shape is None:
            tag = "" if isinstance(tag, WrittenAs) and not tag.is_symbol else tag
            return cls(value, length(value), 1, names_of(x), [tag], False)
        if len(shape) > 2:
            raise DataError(f"an array of {len(shape)} dimensions cannot be bound to a matrix.")
        step = -1 if is_turned else 1
        (height, width), (along, across) = shape[::step], dimnames_of(x)[::step]
        value = _transposed(value, *shape) if is_turned else value
        return cls(value, height, width, along, [""] * width if across is None else [*across], True)

    def filled(self, height: int, verb: str, unit: str) -> Value:
        if self.height == height:
            return self.value
        if self.is_matrix or self.height > height or height % self.height:
            raise DataError(f"{verb}() cannot fit {self.height} {unit} to {height}.")
        return take(self.value, np.arange(height) % self.height)


def _transposed(value: Value, height: int, width: int) -> Value:
    return take(value, np.arange(height * width).reshape((height, width), order="F").ravel())


def _bound(pairs: list[tuple[str, Any]], is_turned: bool) -> Any:
    verb, unit = ("rbind", "columns") if is_turned else ("cbind", "rows")
    blocks = [_Block.of(tag, x, is_turned) for tag, x in pairs]
    if not blocks:
        return None
    matrices = [each for each in blocks if each.is_matrix]
    height = matrices[0].height if matrices else max(each.height for each in blocks)
    blocks = [each for each in blocks if each.height or each.is_matrix or not height]
    across = [label_text(name) for each in blocks for name in each.across]
    # A formula may bind a hundred columns of its data.
    check_size(height * len(across) / (100 if in_formula() else 1))
    pieces = [each.filled(height, verb, unit) for each in blocks]
    value = np.concatenate([*map(as_vector, pieces)]) if in_formula() else joined(pieces)
    named = (e.along for e in matrices + blocks if e.along is not None and e.height == height)
    along, names = next(named, None), across if any(across) else None
    if is_turned:
        return shaped(_transposed(value, height, len(across)), (len(across), height), names, along)
    return shaped(value, (height, len(across)), along, names)


@shared("cbind", reach=Reach.ROW, tags_symbols=True)
def cbind(*parts: Vector, **named: Vector) -> NamedMatrix | pd.DataFrame:
    """Put vectors, matrices or data frames side by side, by position (R's ``cbind``).

    Parameters
    ----------
    *parts, **named : array-like, matrix or data frame
        A column is named by its keyword, by its key in a dict among `parts`, or by its variable's
        name. A short vector is repeated, and in a matrix a factor gives its codes.

    Returns
    -------
    NamedMatrix or DataFrame
        A data frame if any part is one.

    Examples
    --------
    >>> m = lm("dist ~ speed", data("cars"))
    >>> cbind(Estimate=coef(m), Twice=2 * coef(m))
                  Estimate      Twice
    (Intercept) -17.579095 -35.158190
    speed         3.932409   7.864818
    """
    pairs = tagged(parts, named)
    if any(is_frame(x) for _, x in pairs):
        return frame_of(pairs)
    return _bound(pairs, is_turned=False)


@for_python
def rbind(*parts: Vector, **named: Vector) -> NamedMatrix | pd.DataFrame:
    """Put vectors, matrices or data frames one below another (R's ``rbind``).

    Parameters
    ----------
    *parts, **named : array-like, matrix or data frame
        Rows are named as the columns of `cbind` are. Data frames are matched by column name,
        and anything else by position. Below a data frame, a list or dict is one row.

    Returns
    -------
    NamedMatrix or DataFrame
        A data frame if any part is one.

    Examples
    --------
    >>> rbind(a=[1, 2], b=[3, 4])
      [,1] [,2]
    a    1    2
    b    3    4
    """
    pairs = tagged(parts, named)
    frames = [x for _, x in pairs if is_frame(x)]
    if not frames:
        return _bound(pairs, is_turned=True)
    columns = next((set(x.columns) for x in frames if x.shape[1]), None)
    is_row = [
        isinstance(x, Mapping) and set(x) == columns and not isinstance(next(iter(x)), WrittenAs)
        for x in parts
    ]
    rows = [{"": x} if is_one else x for x, is_one in zip(parts, is_row, strict=True)]
    return stacked_frames(
        [("" if isinstance(tag, WrittenAs) else tag, x) for tag, x in tagged(rows, named)]
    )


@shared("as.matrix", reach=Reach.ROW)
def as_matrix(x: Vector) -> NamedMatrix:
    """A data frame or vector as a matrix, all text if a column is (R's ``as.matrix``).

    Examples
    --------
    >>> head(as_matrix(data("cars")), 2)
         speed dist
    [1,]     4    2
    [2,]     4   10
    """
    if isinstance(x, NamedMatrix):
        return (NamedMatrix(x) if getattr(type(x), "is_sparse", False) else x).copy()  # type: ignore[no-any-return]
    if is_frame(x):
        columns = [elements(column) for _, column in x.items()]
        if any(isinstance(each, Coded | Dates) for each in columns):
            columns = [*map(_as_printed, columns, (column for _, column in x.items()))]
        return shaped(joined(columns), x.shape, *dimnames_of(x))  # type: ignore[no-any-return]
    value = elements(x)
    if shape := shape_of(x):
        shape = shape if len(shape) == 2 else (length(value), 1)
        return shaped(value, shape, *dimnames_of(x))  # type: ignore[no-any-return]
    return shaped(value, (length(value), 1), names_of(x))  # type: ignore[no-any-return]


def _as_printed(value: Value, column: pd.Series) -> Text:
    if isinstance(value, Coded | Logical):
        return text_from(strings_of(value))
    cells = justify(format_column(column), right=True)
    return text_from(
        [None if gap else cell for gap, cell in zip(is_missing(value), cells, strict=True)]
    )


@shared("drop", reach=Reach.ROW)
def drop(x: Vector) -> Any:
    """A matrix of one row or column as a vector, and of one cell as a number (R's ``drop``).

    Examples
    --------
    >>> drop(cbind(a=1, b=2))
    a b
    1 2
    """
    shape = shape_of(x)
    if isinstance(x, NamedArray) and shape:
        kept = [axis for axis, size in enumerate(shape) if size != 1]
        cells = x.values.squeeze()
        return replace(x.along(kept, cells), titles=None).result() if kept else cells.item()
    # On one new row, a formula's matrix must keep its columns.
    if is_frame(x) or not shape or len(shape) > 2 or 1 not in shape[in_formula() :]:
        return x
    rows, columns = dimnames_of(x)
    if shape == (1, 1) and not in_formula():
        return np.asarray(x).item()
    return with_names(elements(x), rows if shape[1] == 1 else columns)


@for_python
def data_matrix(frame: Vector) -> NamedMatrix:
    """A data frame as a matrix of numbers, with codes for its levels (R's ``data.matrix``).

    Examples
    --------
    >>> data_matrix(data("iris")).shape
    (150, 5)
    """
    if not is_frame(frame):
        return as_matrix(frame)  # type: ignore[no-any-return]
    columns = [elements(column) for _, column in frame.items()]
    numbers = [as_numeric(as_factor(e)[0] if isinstance(e, Coded) else e) for e in columns]
    return shaped(np.ravel(numbers), frame.shape, *dimnames_of(frame))  # type: ignore[no-any-return]
