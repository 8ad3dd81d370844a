"""What kable is given, as a data frame, and its columns as text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from regress.design.table import as_frame
from regress.errors import ArgumentError, choose
from regress.printing.containers import format_column, label_text, mode_of
from regress.printing.layout import column_positions
from regress.printing.numbers import format_numbers, round_decimals
from regress.tables.tidy import tidy

_NEVER = 1000  # A penalty that no number's width outweighs.


def table_of(x: Any) -> pd.DataFrame:
    """`x` as a data frame. A vector is the column ``x``; a bare matrix has empty headers."""
    if isinstance(x, pd.DataFrame):
        is_bare = list(x.columns) == column_positions(x.shape[1])
        return x.set_axis([""] * x.shape[1], axis=1) if is_bare else x
    if isinstance(x, pd.Series):
        return pd.Series(x).to_frame("x")
    if isinstance(x, dict) or hasattr(type(x), "get_columns") or hasattr(type(x), "compute"):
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
