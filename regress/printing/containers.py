"""numpy and pandas containers as R prints its vectors, factors, matrices and data frames."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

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
from regress.printing.times import date_texts, durations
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
    "timedelta64": "difftime",
    "timedelta": "difftime",
    "complex": "complex",
    "empty": "logical",
}


def mode_of(column: pd.Series) -> str:
    """R's class for a column: logical, integer, numeric, factor, Date, character and so on."""
    if column.dtype == np.float64:
        return "numeric"
    return _MODES.get(pd.api.types.infer_dtype(column, skipna=True), "character")


def label_text(label: object) -> str:
    """One row label, column label or level as text."""
    if isinstance(label, str):
        return str(label)
    if isinstance(label, tuple):
        return ".".join(label_text(part) for part in label if part != "")
    if pd.isna(label) is True:
        return "<NA>"
    if isinstance(label, bool | np.bool_):
        return str(label).upper()
    if isinstance(label, float | np.floating):
        return number_label(float(label))
    return str(label).removesuffix(" 00:00:00")


def label_texts(labels: Iterable[object]) -> list[str]:
    """Row or column labels as they are printed."""
    listed = labels.tolist() if isinstance(labels, pd.Index) else labels
    return [escape(label_text(label)) for label in listed]


@dataclass(frozen=True)
class Style:
    """The arguments of R's ``print``. None leaves one at its default for the kind of value."""

    quote: bool | None = None
    right: bool | None = None
    na_print: str | None = None
    row_names: bool = True


USUAL = Style()
_TEXT = ("character", "factor", "Date")
_LARGEST_INTEGER = 2**31 - 1


def format_column(
    column: pd.Series, digits: int | None = None, quote: bool = False, na_print: str | None = None
) -> list[str]:
    """The cells of a column of any type, numbers in their common format."""
    mode = mode_of(column)
    if mode == "integer" and (np.abs(column.to_numpy(float, na_value=0)) > _LARGEST_INTEGER).any():
        mode = "numeric"  # R could only hold them as doubles.
    if mode == "numeric":
        values = column if column.dtype == np.float64 else column.to_numpy(float, na_value=np.nan)
        cells = format_numbers(values, digits)
        if na_print is None:
            return cells
        return [na_print if cell.endswith("NA") else cell.lstrip() for cell in cells]
    if mode == "difftime":
        amounts, unit = durations(column)
        return [f"{cell} {unit}" for cell in format_numbers(amounts, digits)]
    texts: Iterable[str]
    if mode == "Date":
        texts = date_texts(column)
    elif mode == "complex":
        texts = _complex_texts(column.to_numpy(complex, na_value=np.nan), digits)
    else:
        texts = (_cell_text(each, digits) for each in column.tolist())
    is_text = mode in _TEXT
    missing = na_print if na_print is not None else "<NA>" if is_text and not quote else "NA"
    return [
        missing if is_missing else escape(text, '"' if is_text and quote else "")
        for text, is_missing in zip(texts, column.isna().tolist(), strict=True)
    ]


def _cell_text(cell: object, digits: int | None) -> str:
    """One cell, which in a column that is a list holds a vector."""
    if isinstance(cell, list | tuple | np.ndarray | pd.Series):
        parts = format_column(pd.Series(np.ravel(cell).tolist()), digits)
        return ", ".join(part.strip() for part in parts)
    return label_text(cell)


def _complex_texts(values: NDArray[np.complex128], digits: int | None) -> list[str]:
    known = values[~np.isnan(values)]
    parts = zip(
        format_numbers(known.real, digits),
        np.where(known.imag < 0, "-", "+"),
        format_numbers(np.abs(known.imag), digits),
        strict=True,
    )
    return ["NA" if np.isnan(value) else "{}{}{}i".format(*next(parts)) for value in values]


def omitted_text(count: int, unit: str) -> str:
    """R's note on what it left out, on a line of its own, or nothing."""
    note = f"\n [ reached 'max' / getOption(\"max.print\") -- omitted {count} {unit} ]"
    return note if count else ""


def series_text(
    column: pd.Series, named: bool, digits: int | None = None, style: Style = USUAL
) -> str:
    """A column as a vector, with its index as the names if `named`."""
    mode = mode_of(column)
    if mode == "difftime" and len(column):
        amounts, unit = durations(column)
        if len(column) == 1:
            return f"Time difference of {format_numbers(amounts, digits)[0]} {unit}"
        numbers = series_text(pd.Series(amounts, column.index), named, digits, style)
        return f"Time differences in {unit}\n{numbers}"
    shown = column.iloc[: settings.max_print] if len(column) > settings.max_print else column
    quote = mode != "factor" if style.quote is None else style.quote
    if mode == "Date":
        shown = pd.Series(date_texts(shown, zone=True), shown.index, object).mask(shown.isna())
    cells = format_column(shown, digits, quote, style.na_print)
    if not cells:
        text = _empty_text(column, mode, named)
    elif named and not are_positions(shown.index):
        text = named_vector_text(label_texts(shown.index), cells, gap=1)
    else:
        text = vector_text(cells, right=mode not in _TEXT or bool(style.right))
    text += omitted_text(len(column) - len(shown), "entries")
    return f"{text}\n{_levels_text(column, quote)}" if mode == "factor" else text


def _empty_text(column: pd.Series, mode: str, named: bool) -> str:
    if mode == "factor":
        return "ordered()" if column.cat.ordered else "factor()"
    if mode in ("Date", "difftime"):
        return f"{'POSIXct' if getattr(column.dtype, 'tz', None) else mode} of length 0"
    return f"{'named ' * named}{mode}(0)"


def _levels_text(column: pd.Series, quote: bool) -> str:
    levels = [escape(label_text(level), '"' * quote) for level in column.cat.categories]
    separator = " < " if column.cat.ordered else " "
    ends = np.cumsum([text_width(level) + len(separator) for level in levels])
    room = settings.width - 15
    if len(levels) <= 1 or ends[-1] <= room:
        return "Levels: " + separator.join(levels)
    fitting = max(1, int(np.sum(ends <= room)))
    shown = [*levels[: max(1, fitting - 1)], "...", *levels[-1:] * (fitting > 1)]
    return f"{len(levels)} Levels: " + separator.join(shown)


def _rows_shown(table: pd.DataFrame) -> pd.DataFrame:
    most = settings.max_print // max(1, table.shape[1])
    return table.iloc[:most] if len(table) > most else table


def matrix_frame_text(matrix: pd.DataFrame, digits: int | None = None, style: Style = USUAL) -> str:
    """A DataFrame as a matrix: text is quoted and set to the left."""
    if matrix.shape == (0, 0):
        return "<0 x 0 matrix>"
    shown = _rows_shown(matrix)
    if style.na_print is None and all(dtype == np.float64 for dtype in shown.dtypes.tolist()):
        cells, is_text = [format_numbers(each, digits) for each in shown.to_numpy().T], False
    else:
        columns = [column for _, column in shown.items()]
        quote = style.quote is not False
        cells = [format_column(column, digits, quote, style.na_print) for column in columns]
        is_text = any(mode_of(column) == "character" for column in columns)
        if is_text and not quote and style.na_print is None:
            # A column of nothing but NA does not show that it is text.
            cells = [format_column(column, digits, na_print="<NA>") for column in columns]
    rows, names = label_texts(shown.index), label_texts(shown.columns)
    if are_positions(shown.index):
        rows = row_positions(len(rows))
    if are_positions(names):
        names = column_positions(len(names))
        if is_text:  # These stay on the left, wherever the text is set.
            names = [justify([name, *each])[0] for name, each in zip(names, cells, strict=True)]
    text = matrix_text(rows, names, cells, right=not is_text or bool(style.right))
    return text + omitted_text(len(matrix) - len(shown), "rows")


def data_frame_text(frame: pd.DataFrame, digits: int | None = None, style: Style = USUAL) -> str:
    """A DataFrame as R's ``print.data.frame`` shows it."""
    if frame.shape[1] == 0:
        return f"data frame with 0 columns and {len(frame)} row{'s' * (len(frame) != 1)}"
    if len(frame) == 0:
        names = vector_text(label_texts(frame.columns), right=False)
        return names + "\n<0 rows> (or 0-length row.names)"
    shown = _rows_shown(frame)
    cells = [_frame_cells(column, digits, style) for _, column in shown.items()]
    for places in _matrix_columns(shown):
        stacked = pd.Series(shown.iloc[:, places].to_numpy().ravel("F"))
        common = _frame_cells(stacked, digits, style)
        for k, j in enumerate(places):
            cells[j] = common[k * len(shown) : (k + 1) * len(shown)]
    rows = label_texts(shown.index) if style.row_names else [""] * len(shown)
    text = matrix_text(rows, label_texts(shown.columns), cells, style.right is not False)
    return text + omitted_text(len(frame) - len(shown), "rows")


def _frame_cells(column: pd.Series, digits: int | None, style: Style) -> list[str]:
    """R turns the numbers of a frame into text first, so quotes reach them and `na_print` not."""
    if mode_of(column) in _TEXT:
        return format_column(column, digits, bool(style.quote), style.na_print)
    cells = justify(format_column(column, digits), right=True)
    return [f'"{cell}"' for cell in cells] if style.quote else cells


def _matrix_columns(frame: pd.DataFrame) -> list[list[int]]:
    """The places of columns under one upper label and of one type, which R holds as a matrix."""
    if frame.columns.nlevels == 1:
        return []
    groups: dict[object, list[int]] = {}
    for j, (label, dtype) in enumerate(frame.dtypes.items()):
        groups.setdefault((label[0], dtype), []).append(j)
    return [places for places in groups.values() if len(places) > 1]
