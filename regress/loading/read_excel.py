"""``read_excel``: pandas' reader of workbooks, with readxl's rules."""

import datetime as dt
import math
import re
from collections.abc import Sequence
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import checked_count, flag
from regress.errors import (
    ArgumentError,
    DataError,
    choose,
    did_you_mean,
    listing,
    optional_library,
    warn,
)
from regress.loading.cells import looks_numeric
from regress.loading.columns import given_names, text_list, unique_names
from regress.loading.files import File, binary_contents, opening
from regress.loading.layout import Row, refuse_title, warn_of_notes, warn_of_totals
from regress.loading.vectors import as_column, numbered_rows
from regress.printing.containers import label_text

# A column takes the last of these that any of its cells has.
_TYPES = ("logical", "date", "numeric", "text")
_RANGE = re.compile(r"(?:'?(.+?)'?!)?([A-Z]{1,3})([1-9]\d*)(?::([A-Z]{1,3})([1-9]\d*))?", re.I)
_LARGEST_RANGE = 20_000_000
_DAY_ZERO = dt.datetime(1899, 12, 30)
_SAMPLE = 50


def read_excel(
    path: File,
    sheet: int | str | None = None,
    range: str | None = None,
    col_names: bool | Sequence[str] = True,
    col_types: str | Sequence[str] | None = None,
    na: str | Sequence[str] = "",
    trim_ws: bool = True,
    skip: int = 0,
    n_max: float = math.inf,
) -> pd.DataFrame:
    """Read a sheet of a workbook (readxl's ``read_excel``). Needs the ``excel`` extra.

    Parameters
    ----------
    path : path or binary file
        An ``.xlsx``, ``.xls`` or ``.ods`` file.
    sheet : int or str, optional
        The sheet, by name or by position from 1. By default the first.
    range : str, optional
        The cells, such as ``"B3:D87"`` or ``"Budget!B3:D87"``, in place of `skip` and `n_max`.
        By default the smallest rectangle that holds every value.
    col_names : bool or list of str
        Whether the first row holds names, or the names. An empty or repeated name gains ``...``
        and its position.
    col_types : str or list of str, optional
        ``"guess"``, ``"logical"``, ``"numeric"``, ``"date"``, ``"text"`` or ``"skip"``: one for
        all columns, or one for each.
    na : str or list of str
        The values that are missing, besides empty cells and errors such as ``#N/A``.
    trim_ws : bool
        Whether to ignore the outer blanks of text.
    skip : int
        The number of rows above the header.
    n_max : int
        The most rows to read.

    Returns
    -------
    DataFrame
        Its rows count from 1. Numbers are doubles, and dates are times in UTC.

    Examples
    --------
    >>> read_excel("survey.xlsx", sheet="offset", n_max=2)
         x  s
    1  1.5  a
    2  2.0  b
    """
    skip, trim_ws = checked_count("skip", skip), flag("trim_ws", trim_ws)
    limit = None if n_max == math.inf else checked_count("n_max", n_max)
    header = not pd.api.types.is_list_like(col_names) and flag("col_names", col_names)
    if range is None:
        cells = _used(
            _sheet(path, sheet, trim_ws).iloc[skip:], None if limit is None else limit + header
        )
    elif skip or limit is not None:
        raise ArgumentError("range= fixes the rows: leave out skip= and n_max=.")
    else:
        named, rows, columns = _rectangle(range)
        if named and sheet is not None:
            raise ArgumentError("name the sheet in either sheet= or range=.")
        cells = _sheet(path, named or sheet, trim_ws).reindex(
            index=rows, columns=columns, fill_value=""
        )
    if cells.empty:
        raise DataError("there is nothing to read: the sheet is empty, or skip= passes its end.")
    missing = {"", *text_list(na)}
    if header and range is None:
        _check_layout(cells, missing)

    kinds = [
        choose("col_types", kind, ("guess", "skip", *_TYPES))
        for kind in text_list(col_types or "guess")
    ]
    kinds *= cells.shape[1] if len(kinds) == 1 else 1
    if len(kinds) != cells.shape[1]:
        raise ArgumentError(f"col_types has {len(kinds)} entries for {cells.shape[1]} columns.")
    names = [_text(cell) if header else "" for cell in cells.iloc[0]]
    if pd.api.types.is_list_like(col_names):
        names = given_names(col_names, len(names))
    body = cells.iloc[int(header) :]
    kept = [position for position, kind in enumerate(kinds) if kind != "skip"]
    typed = {
        name: _column(name, body.iloc[:, position], kinds[position], missing)
        for name, position in zip(unique_names([names[each] for each in kept]), kept, strict=True)
    }
    return pd.DataFrame(typed, index=numbered_rows(len(body)))


def _sheet(path: File, sheet: object, trim: bool) -> pd.DataFrame:
    """Every cell from A1, with "" for one that is empty or an error."""
    stored = binary_contents(path)
    optional_library("python_calamine", extra="excel")
    with opening(path, "read_excel", "a workbook"), pd.ExcelFile(stored, "calamine") as book:
        names = book.sheet_names
        if sheet is not None and not isinstance(sheet, str):
            sheet = names[checked_count("sheet", sheet, 1, len(names)) - 1]
        elif sheet not in (None, *names):
            raise ArgumentError(
                f"there is no sheet {sheet!r}.{did_you_mean(str(sheet), names)}"
                f" The sheets are {listing(names, 20)}."
            )
        cells = pd.read_excel(
            book, sheet or 0, header=None, dtype=object, na_filter=False
        ).to_numpy(object)
    if sheet is None and len(names) > 1 and cells.shape[1] < 2:
        warn(
            f"the first sheet, {names[0]!r}, has no more than one column. Pass sheet= to say"
            f" which is meant, of {listing(names, 20)}."
        )
    strip = np.frompyfunc(lambda cell: cell.strip() if isinstance(cell, str) else cell, 1, 1)
    return pd.DataFrame(strip(cells) if trim else cells, dtype=object)


def _used(cells: pd.DataFrame, limit: int | None) -> pd.DataFrame:
    """The smallest rectangle around the values in the first `limit` rows from the first value."""

    def span(is_used: pd.Series) -> slice:
        places = np.flatnonzero(is_used)
        return slice(places[0], places[-1] + 1) if len(places) else slice(0)

    cells = cells.iloc[span((cells != "").any(axis="columns"))].iloc[:limit]
    is_used = cells != ""
    return cells.iloc[span(is_used.any(axis="columns")), span(is_used.any())]


def _rectangle(text: object) -> tuple[str | None, range, range]:
    """The sheet, and the rows and columns from 0, of a range such as ``Budget!B3:D87``."""
    found = _RANGE.fullmatch(text.replace("$", "")) if isinstance(text, str) else None
    if not found:
        raise ArgumentError(f'range must be like "B3:D87" or "Budget!B3:D87", not {text!r}.')
    top, bottom = sorted(map(int, (found[3], found[5] or found[3])))
    left, right = sorted(
        reduce(lambda number, letter: 26 * number + int(letter, 36) - 9, letters, 0)
        for letters in (found[2], found[4] or found[2])
    )
    if (bottom - top + 1) * (right - left + 1) > _LARGEST_RANGE:
        raise ArgumentError(f"range may hold at most {_LARGEST_RANGE:,} cells.")
    return found[1], range(top - 1, bottom), range(left - 1, right)


def _check_layout(cells: pd.DataFrame, missing: set[str]) -> None:
    """The checks of a text file: for a title, for units under the header, and for totals."""

    def rows(part: pd.DataFrame) -> list[Row]:
        texts = {int(line): [*map(_text, row)] for line, *row in part.itertuples()}
        return [Row(line + 1, "  ".join(row), row) for line, row in texts.items() if any(row)]

    if len(sample := rows(cells.iloc[:_SAMPLE])) > 1:
        refuse_title(sample[0], sample[1:])
        warn_of_notes(sample[1:], missing, "na")
        for last in rows(cells.iloc[-1:]):
            warn_of_totals(last, [*map(_text, cells.iloc[1:, 0])], "n_max")


def _type_of(cell: object) -> str:
    if isinstance(cell, bool | str):
        return "text" if isinstance(cell, str) else "logical"
    return "numeric" if isinstance(cell, int | float) else "date"


def _text(cell: Any) -> str:
    return repr(cell) if isinstance(cell, float) else label_text(cell)


def _seconds(cell: Any) -> float:
    """A date as seconds since 1970. Excel counts days, and puts a bare time on the first."""
    if isinstance(cell, dt.time):
        cell = dt.datetime.combine(_DAY_ZERO + dt.timedelta(1), cell)
    elif type(cell) is dt.date:
        cell = dt.datetime.combine(cell, dt.time())
    elif not isinstance(cell, dt.datetime):
        cell = _DAY_ZERO + (
            cell + dt.timedelta(1) if isinstance(cell, dt.timedelta) else dt.timedelta(cell)
        )
    return float(cell.replace(tzinfo=dt.UTC).timestamp())


def _column(name: str, cells: pd.Series, kind: str, missing: set[str]) -> Any:
    values = [None if _text(cell) in missing else cell for cell in cells]
    if kind == "guess":
        found = {_type_of(value) for value in values if value is not None}
        kind = max(found, key=_TYPES.index, default="logical")
        if kind == "text":
            _warn_of_numbers(name, pd.Series(values, cells.index, dtype=object).dropna())
    read: Any = {"text": _text, "numeric": float, "date": _seconds, "logical": _logical}[kind]
    converted = []
    for line, value in zip(cells.index, values, strict=True):
        try:
            converted.append(None if value is None else read(value))
        except (TypeError, ValueError, KeyError, OverflowError):
            raise DataError(
                f"column {name!r} cannot be {kind}: row {line + 1} has {_text(value)!r}."
                " Correct it, add it to na=, or name another type in col_types=."
            ) from None
    return as_column({"text": "character", "date": "POSIXct"}.get(kind, kind), converted)


def _warn_of_numbers(name: str, values: pd.Series) -> None:
    """Warn of a column of text that is mostly numbers, which a model could take for a factor."""
    is_number = values.map(lambda value: looks_numeric(_text(value)))
    if 2 * is_number.sum() > len(values):
        strays = values[values.map(_type_of) == "text"] if is_number.all() else values[~is_number]
        warn(
            f"column {name!r} stays text, as row {strays.index[0] + 1} has the text"
            f" {strays.iloc[0]!r}. Name any marks of missing values in na=, or the type that is"
            " meant in col_types=."
        )


def _logical(cell: object) -> bool:
    return {"TRUE": True, "1": True, "FALSE": False, "0": False}[_text(cell).upper()]
