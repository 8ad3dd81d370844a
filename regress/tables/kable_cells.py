"""What kable is given, as a data frame, and its columns as text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from regress.design.table import as_frame
from regress.errors import ArgumentError, DataError, choose
from regress.printing.containers import format_column, label_text, mode_of
from regress.printing.layout import are_positions
from regress.printing.numbers import format_numbers, round_decimals
from regress.results.arrays import NamedArray, TableVector
from regress.results.pairing import only_element
from regress.tables.tidy import tidy

_NEVER = 1000  # A penalty that no number's width outweighs.


def table_of(x: Any) -> pd.DataFrame:
    """`x` as a data frame. A vector is the column ``x``; a bare matrix has empty headers."""
    table = pd.DataFrame(_frame_of(x)).copy(deep=False)
    for j, dtype in enumerate(table.dtypes):
        if pd.api.types.is_object_dtype(dtype):
            table.isetitem(j, pd.array([_as_cell(each) for each in table.iloc[:, j]], object))
    if are_positions(table.columns):
        table = table.set_axis([""] * table.shape[1], axis=1)
    return table.reset_index(drop=True) if are_positions(table.index) else table


def _as_cell(value: Any) -> Any:
    """A result of one element is a number."""
    is_one = isinstance(value, pd.Series | pd.DataFrame | np.ndarray) and value.size == 1
    return only_element(value) if is_one else value


def _lined_up(columns: dict[Any, Any]) -> pd.DataFrame:
    """Vectors with names share their rows by name; other columns go by position."""
    named = {
        key: column
        for key, column in columns.items()
        if isinstance(column, pd.Series) and column.index.inferred_type == "string"
    }
    longer = {name for column in named.values() if len(column) > 1 for name in column.index}
    if not longer and len({tuple(column.index) for column in named.values()}) == 1:
        longer = set(next(iter(named.values())).index)
    # One element whose name is no row is just a number.
    named = {key: c for key, c in named.items() if len(c) > 1 or longer.issuperset(c.index)}
    rest = {key: _as_cell(column) for key, column in columns.items() if key not in named}
    vectors = list(named.values())
    if all(each.index.equals(vectors[0].index) for each in vectors):
        return as_frame(columns | rest)
    if any(np.ndim(each) for each in rest.values()) or not all(c.index.is_unique for c in vectors):
        raise DataError(
            "the vectors' names differ, so kable() lines the rows up by name. For that, every "
            "column needs names, and none twice."
        )
    rows = list(dict.fromkeys(name for each in vectors for name in each.index))
    return as_frame(columns | rest | {key: each.reindex(rows) for key, each in named.items()})


def _frame_of(x: Any) -> pd.DataFrame:
    if isinstance(x, TableVector) or (isinstance(x, NamedArray) and x.is_table):
        return x.as_data_frame()
    if isinstance(x, pd.DataFrame):
        return x
    if isinstance(x, pd.Series):
        return pd.Series(x).to_frame("x")
    if isinstance(x, dict):
        return _lined_up(x)
    if hasattr(type(x), "get_columns") or hasattr(type(x), "compute"):
        return as_frame(x)
    if isinstance(x, pd.Index | pd.api.extensions.ExtensionArray | range):
        return pd.DataFrame({"x": x})
    if isinstance(x, list | tuple | np.ndarray) or np.isscalar(x):
        return _array_table(x)
    if hasattr(type(x), "to_frame"):
        return x.to_frame()
    try:
        return tidy(x)
    except ArgumentError:
        raise ArgumentError(
            "kable() takes a data frame, a matrix, a vector or a result that tidy() takes, "
            f"not a value of type {type(x).__name__}."
        ) from None


def _array_table(x: Any) -> pd.DataFrame:
    if isinstance(x, list | tuple):
        x = [[*map(_as_cell, row)] if isinstance(row, list | tuple) else _as_cell(row) for row in x]
    is_nested = isinstance(x, list | tuple) and any(np.ndim(each) > 1 for each in x)
    cells = None if is_nested else np.atleast_1d(np.asarray(x, getattr(x, "dtype", object)))
    if cells is None or cells.ndim > 2 or (cells.size and np.ndim(cells.flat[0])):
        raise ArgumentError(
            "kable() takes one data frame, matrix or vector; call it once for each table."
        )
    return pd.DataFrame(cells, columns=["x"] if cells.ndim == 1 else [""] * cells.shape[1])


def has_row_labels(index: pd.Index) -> bool:
    """Whether the labels say more than which row it is. A named index is a variable."""
    if index.name:
        return True
    is_counted = index.inferred_type == "integer" or all(
        str(label) == str(i) for i, label in enumerate(index, 1)
    )
    return not is_counted


def is_numeric(column: pd.Series) -> bool:
    """Whether the column is rounded and set to the right."""
    return mode_of(column) in ("numeric", "integer")


@dataclass(frozen=True)
class NumberStyle:
    """The arguments of R's ``format`` that kable passes on."""

    big_mark: str = ""
    decimal_mark: str = "."
    digits: int | None = None
    nsmall: int = 0
    scientific: bool | None = None

    @classmethod
    def read(cls, given: Mapping[str, Any] | None) -> "NumberStyle":
        """The style that `format_args` asks for."""
        if not isinstance(given, Mapping | None):
            raise ArgumentError('format_args must be a dict, such as {"big_mark": ","}.')
        known = list(cls.__dataclass_fields__)
        style = cls(
            **{
                choose("a name in format_args", str(name).replace(".", "_"), known): value
                for name, value in (given or {}).items()
            }
        )
        counts = style.digits or 0, style.nsmall
        if not all(isinstance(count, Integral) and 0 <= int(count) <= 22 for count in counts):
            raise ArgumentError("digits and nsmall in format_args are whole numbers up to 22.")
        return style

    def texts(self, values: Any) -> list[str]:
        """The numbers in their common format."""
        penalty = None if self.scientific is None else -_NEVER if self.scientific else _NEVER
        texts = format_numbers(values, self.digits, self.nsmall, penalty)
        return [self._marked(text.strip()) for text in texts]

    def _marked(self, text: str) -> str:
        whole, point, decimals = text.partition(".")
        if self.big_mark and "e" not in whole:
            whole = str(self.big_mark).join(re.split(r"(?<=\d)(?=(?:\d{3})+$)", whole))
        return whole + (str(self.decimal_mark) if point else "") + decimals


def cell_texts(column: pd.Series, decimals: int, style: NumberStyle) -> list[str]:
    """The cells of one column, without padding."""
    if is_numeric(column):
        values = column if column.dtype == np.float64 else column.to_numpy(float, na_value=np.nan)
        return style.texts(round_decimals(values, decimals))
    texts = format_column(column) if mode_of(column) == "Date" else map(label_text, column)
    return [
        "NA" if is_missing else text.strip(" ")
        for text, is_missing in zip(texts, column.isna(), strict=True)
    ]
