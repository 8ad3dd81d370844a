"""numpy and pandas containers as R prints its vectors, factors, matrices and data frames."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from regress.printing.layout import (
    are_positions,
    column_positions,
    matrix_text,
    named_vector_text,
    row_positions,
    vector_text,
)
from regress.printing.numbers import format_numbers, number_label
from regress.printing.text import escape, justify, text_width
from regress.settings import settings

_MODES = {
    "boolean": "logical",
    "integer": "integer",
    "floating": "numeric",
    "mixed-integer-float": "numeric",
    "integer-na": "numeric",
    "decimal": "numeric",
    "categorical": "factor",
    "datetime64": "Date",
    "datetime": "Date",
    "date": "Date",
    "empty": "logical",
}


def mode_of(column: pd.Series) -> str:
    """R's class for a column: logical, integer, numeric, factor, Date or character."""
    return _MODES.get(pd.api.types.infer_dtype(column, skipna=True), "character")


def label_text(label: object) -> str:
    """One row label, column label or level as text."""
    if isinstance(label, str):
        return str(label)
    if isinstance(label, tuple):
        return ".".join(map(label_text, label))
    if pd.isna(label) is True:
        return "<NA>"
    if isinstance(label, bool | np.bool_):
        return str(label).upper()
    if isinstance(label, float | np.floating):
        return number_label(float(label))
    return str(label).removesuffix(" 00:00:00")


def label_texts(labels: Iterable[object]) -> list[str]:
    """Row or column labels as they are printed."""
    return [escape(label_text(label)) for label in labels]


def format_column(column: pd.Series, digits: int | None = None, quote: bool = False) -> list[str]:
    """The cells of a column of any type, numbers in their common format."""
    mode = mode_of(column)
    if mode == "numeric":
        values = column if column.dtype == np.float64 else column.to_numpy(float, na_value=np.nan)
        return format_numbers(values, digits)
    is_text = mode in ("character", "factor", "Date")
    missing = "<NA>" if is_text and not quote else "NA"
    texts = _date_texts(column) if mode == "Date" else map(label_text, column)
    return [
        missing if is_missing else escape(text, '"' if is_text and quote else "")
        for text, is_missing in zip(texts, column.isna(), strict=True)
    ]


def _date_texts(column: pd.Series) -> Any:
    times = pd.DatetimeIndex(column)
    has_clock = (times.dropna() != times.dropna().normalize()).any()
    return times.strftime("%Y-%m-%d %H:%M:%S" if has_clock else "%Y-%m-%d")


def _omitted(count: int, unit: str) -> str:
    note = f"\n [ reached 'max' / getOption(\"max.print\") -- omitted {count} {unit} ]"
    return note if count else ""


def series_text(column: pd.Series, named: bool, digits: int | None = None) -> str:
    """A column as a vector, with its index as the names if `named`."""
    mode = mode_of(column)
    shown = column.iloc[: settings.max_print]
    cells = format_column(shown, digits, quote=mode != "factor")
    if not cells:
        text = "factor()" if mode == "factor" else f"{'named ' * named}{mode}(0)"
    elif named:
        text = named_vector_text(label_texts(shown.index), cells, gap=1)
    else:
        text = vector_text(cells, right=mode in ("numeric", "integer", "logical"))
    text += _omitted(len(column) - len(shown), "entries")
    return f"{text}\n{_levels_text(column)}" if mode == "factor" else text


def _levels_text(column: pd.Series) -> str:
    levels = label_texts(column.cat.categories)
    separator = " < " if column.cat.ordered else " "
    ends = np.cumsum([text_width(level) + len(separator) for level in levels])
    room = settings.width - 18
    if len(levels) <= 1 or ends[-1] <= room:
        return "Levels: " + separator.join(levels)
    fitting = max(1, int(np.sum(ends <= room)))
    shown = [*levels[: max(1, fitting - 1)], "...", *levels[-1:] * (fitting > 1)]
    return f"{len(levels)} Levels: " + separator.join(shown)


def _rows_shown(table: pd.DataFrame) -> pd.DataFrame:
    return table.iloc[: settings.max_print // max(1, table.shape[1])]


def _columns(table: pd.DataFrame) -> list[pd.Series]:
    return [column for _, column in table.items()]


def matrix_frame_text(matrix: pd.DataFrame, digits: int | None = None) -> str:
    """A DataFrame as a matrix: text is quoted and set to the left."""
    if matrix.shape == (0, 0):
        return "<0 x 0 matrix>"
    shown = _rows_shown(matrix)
    columns = [format_column(column, digits, quote=True) for column in _columns(shown)]
    is_text = any(mode_of(column) == "character" for column in _columns(shown))
    rows, names = label_texts(shown.index), label_texts(shown.columns)
    labels = (
        row_positions(len(rows)) if are_positions(rows) else rows,
        column_positions(len(names)) if are_positions(names) else names,
    )
    return matrix_text(*labels, columns, not is_text) + _omitted(len(matrix) - len(shown), "rows")


def data_frame_text(frame: pd.DataFrame, digits: int | None = None, right: bool = True) -> str:
    """A DataFrame as R's ``print.data.frame`` shows it."""
    if frame.shape[1] == 0:
        return f"data frame with 0 columns and {len(frame)} row{'s' * (len(frame) != 1)}"
    if len(frame) == 0:
        names = vector_text(label_texts(frame.columns), right=False)
        return names + "\n<0 rows> (or 0-length row.names)"
    shown = _rows_shown(frame)
    columns = [format_column(column, digits) for column in _columns(shown)]
    columns = [
        justify(cells, right=True) if mode_of(column) in ("integer", "logical") else cells
        for cells, column in zip(columns, _columns(shown), strict=True)
    ]
    text = matrix_text(label_texts(shown.index), label_texts(shown.columns), columns, right)
    return text + _omitted(len(frame) - len(shown), "rows")
