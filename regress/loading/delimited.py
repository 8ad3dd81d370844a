"""``read_csv``: pandas' reader with R's habits."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from itertools import islice
from numbers import Integral
from typing import Any

import pandas as pd

from regress.base.collation import collation_key
from regress.errors import ArgumentError, DataError, choose, did_you_mean, warn
from regress.language.names import make_names
from regress.loading.cells import CLASSES, Spelling, find_decimal_mark, looks_numeric
from regress.loading.files import File, contents
from regress.loading.layout import Layout, find_separator, find_table, records
from regress.loading.vectors import as_index, numbered_rows

Classes = str | Sequence[str | None] | Mapping[str, str] | None
# Before 3.1, pandas rounds numbers correctly only on request. From 3.1 the request is deprecated.
_PANDAS = tuple(int(part) for part in pd.__version__.split(".")[:2])
_EXACT = {"float_precision": "round_trip"} if _PANDAS < (3, 1) else {}


def read_csv(
    file: File,
    header: bool = True,
    sep: str | None = None,
    quote: str = '"',
    dec: str | None = None,
    fill: bool = False,
    *,
    row_names: int | str | None = None,
    na_strings: str | Sequence[str] = "NA",
    colClasses: Classes = None,
    nrows: int = -1,
    skip: int = 0,
    check_names: bool = True,
    stringsAsFactors: bool = False,
    thousands: str = "",
    encoding: str = "utf-8",
) -> pd.DataFrame:
    r"""Read a table of delimited text (R's ``read.csv``, ``read.csv2`` and ``read.delim``).

    Outer blanks, empty rows and empty unnamed columns are ignored. If the header is one name
    short, the first column holds the row names.

    Parameters
    ----------
    file : path or open file
        What to read.
    header : bool
        Whether the first row holds names. If not, the columns are ``V1``, ``V2`` and so on.
    sep : str, optional
        The separator, or ``""`` for any run of blanks. By default the comma, tab, semicolon or
        bar that the file uses.
    quote : str
        The character that quotes a cell, or ``""`` for none.
    dec : {".", ","}, optional
        The decimal mark. By default the one that the file uses.
    fill : bool
        Whether a row may stop short, its last cells being missing. R's default allows it.
    row_names : int or str, optional
        The column of row names, by name or by position from 1.
    na_strings : str or list of str
        The cells that are missing, besides empty ones.
    colClasses : str, list or dict, optional
        ``"character"``, ``"factor"``, ``"numeric"``, ``"integer"``, ``"logical"`` or ``"Date"``:
        one for all columns, one (or None) for each, or some by name.
    nrows : int
        The most rows to read. Negative for all.
    skip : int
        The number of lines above the header.
    check_names : bool
        Whether to make the names syntactic and distinct, as R's ``make.names`` does.
    stringsAsFactors : bool
        Whether text columns become Categoricals, with levels in R's order.
    thousands : {"", ",", ".", " ", "'", "’"}
        The mark between groups of three digits.
    encoding : str
        The file's encoding, such as ``"cp1252"`` or ``"utf-16"``.

    Returns
    -------
    DataFrame
        Its rows count from 1, or carry the row names.

    Examples
    --------
    >>> from io import StringIO
    >>> read_csv(StringIO("dose (mg);drug\n0,5;None\n1,5;A\n"))
       dose..mg.  drug
    1        0.5  None
    2        1.5     A
    """
    _check_marks(sep, quote, dec, thousands)
    for argument, count in {"skip": skip, "nrows": nrows}.items():
        if not isinstance(count, Integral) or (argument == "skip" and count < 0):
            raise ArgumentError(f"{argument} must be a number of lines, not {count!r}.")
    flags = {
        "header": header,
        "fill": fill,
        "check_names": check_names,
        "stringsAsFactors": stringsAsFactors,
    }
    # Not even 0 or 1, as pandas' header=0 means the opposite of R's.
    for argument, given in flags.items():
        if not pd.api.types.is_bool(given):
            raise ArgumentError(f"{argument} must be True or False, not {given!r}.")
    if thousands in (".", ","):
        dec = dec or ".,".replace(thousands, "")

    lines = _lines(file, encoding)
    if declared := re.fullmatch(r'"?sep=([^"\w])"?[,;\t]*\s*', "".join(lines[:1]), re.I):
        sep, skip = declared[1] if sep is None else sep, max(skip, 1)
    if sep is None:
        sep = find_separator(lines, skip, quote) or ","
        if sep == "," and "," in (dec, thousands) and not _has_comma_header(lines[skip:]):
            sep = "\t"
    elif sep == "":
        sep, lines = " ", [line.replace("\t", " ").strip() + "\n" for line in lines]
    rows = islice(records(lines, skip, sep, quote), nrows + header if nrows >= 0 else None)
    missing = {"", *map(str, na_strings if pd.api.types.is_list_like(na_strings) else [na_strings])}
    table = find_table(rows, header, fill, missing, rows_named=row_names is not None)

    dec = dec or find_decimal_mark(table.rows, table.lines, sep)
    spelling = Spelling(dec, thousands, missing, table.lines)
    # pandas types the plain numbers quickly. Its own `thousands` would take 1.5 for 15.
    as_text = dec != "." or thousands != "" or colClasses is not None
    columns = _split(table, sep, quote, missing, as_text, row_names is not None)
    names = _names(table, list(columns), header, check_names)
    classes = _classes(colClasses, names)

    index = numbered_rows(len(table.rows))
    named = list(zip(names, columns.values(), classes, strict=True))
    if row_names is not None or table.has_row_names:
        name, labels, _ = named.pop(_position(1 if row_names is None else row_names, names))
        index = _row_labels(name, labels, table.lines)
    typed = [spelling.column(*column) for column in named]
    frame = pd.DataFrame(dict(enumerate(typed)), index=index)
    for position, (_, _, wanted) in enumerate(named):
        is_text = typed[position].dtype == object
        if wanted == "factor" or (stringsAsFactors and is_text and not wanted):
            levels = sorted(set(typed[position]) - {None}, key=collation_key)
            frame[position] = pd.Categorical(typed[position], categories=levels)
    return frame.set_axis([name for name, _, _ in named], axis="columns")


def _check_marks(sep: object, quote: object, dec: object, thousands: object) -> None:
    for argument, mark in {"sep": "" if sep is None else sep, "quote": quote}.items():
        if not (isinstance(mark, str) and re.fullmatch(r"[\t -~]?", mark)):
            raise ArgumentError(f'{argument} must be one ASCII character or "", not {mark!r}.')
    if quote and quote in (sep, " ", "\t", ",", ";", "|"):
        raise ArgumentError(f"quote cannot be a separator such as {quote!r}.")
    if dec is not None:
        choose("dec", dec, [".", ","])
    choose("thousands", thousands, ["", *(mark for mark in ",. '’" if mark != dec)])


def _lines(file: File, encoding: str) -> list[str]:
    held = contents(file)
    try:
        text = held if isinstance(held, str) else held.decode(encoding)
    except (LookupError, TypeError):
        raise ArgumentError(f"encoding {encoding!r} is not the name of a text encoding.") from None
    except UnicodeError as error:
        raise _not_text(encoding, error) from None
    if "\0" in text:
        raise _not_text(encoding, "it holds zero bytes")
    return io.StringIO(text.removeprefix("\ufeff") + "\n", newline=None).readlines()


def _not_text(encoding: str, reason: object) -> DataError:
    return DataError(
        f"the file is not {encoding} text ({reason}). Pass encoding=: Excel on Windows writes"
        ' "cp1252", or "utf-16" for Unicode Text. Save a workbook as CSV first.'
    )


def _has_comma_header(lines: list[str]) -> bool:
    """Whether commas separate columns, or only occur in the numbers of a single column."""
    first = next(filter(str.strip, lines), "")
    return "," in first and not looks_numeric(first)


def _split(
    table: Layout, sep: str, quote: str, missing: set[str], as_text: bool, rows_named: bool
) -> dict[int, pd.Series]:
    """The cells of each column by position, without the columns that have no name or content."""
    width = len(table.names)
    # A first row of the full width tells pandas how many columns there are.
    ruler = sep.join(f"c{position}" for position in range(width)) + "\n"
    frame = pd.read_csv(
        io.BytesIO("".join([ruler, *table.rows]).encode("utf-8", "replace")),
        sep=sep,
        quotechar=quote or None,
        quoting=csv.QUOTE_MINIMAL if quote else csv.QUOTE_NONE,
        dtype=object if as_text or rows_named else {0: object} if table.has_row_names else None,
        na_values=sorted(missing),
        keep_default_na=False,
        skipinitialspace=True,
        skip_blank_lines=False,
        index_col=False,
        low_memory=False,
        **_EXACT,
    )
    return {
        position: cells
        for position, (_, cells) in enumerate(frame.items())
        if position in table.filled
    }


def _names(table: Layout, positions: list[int], header: bool, check_names: bool) -> list[str]:
    if not header:
        return [f"V{number}" for number in range(1, len(positions) + 1)]
    names = [table.names[position] for position in positions][table.has_row_names :]
    if check_names and all(map(looks_numeric, names)):
        warn(
            "the header holds only numbers. Pass header=False if that row is data,"
            " or check_names=False to keep the numbers as names."
        )
    return ["row.names"] * table.has_row_names + (make_names(names) if check_names else names)


def _classes(given: Any, names: list[str]) -> list[str | None]:
    """The class asked for each column, if any."""
    if isinstance(given, Mapping):
        by_position = {_position(name, names, "colClasses"): kind for name, kind in given.items()}
        given = [by_position.get(position) for position in range(len(names))]
    elif not pd.api.types.is_list_like(given):
        given = [given] * len(names)
    if len(given) != len(names):
        raise ArgumentError(f"colClasses has {len(given)} entries for {len(names)} columns.")
    return [None if kind is None else choose("colClasses", kind, CLASSES) for kind in given]


def _position(column: object, names: list[str], argument: str = "row_names") -> int:
    if isinstance(column, str) and column in names:
        return names.index(column)
    if isinstance(column, Integral) and 1 <= int(column) <= len(names):
        return int(column) - 1
    raise ArgumentError(
        f"{argument} must give a column's name, or its position from 1 to {len(names)},"
        f" not {column!r}.{did_you_mean(str(column), names)}"
    )


def _row_labels(name: str, cells: pd.Series, lines: list[int]) -> pd.Index:
    seen: dict[str, int] = {}
    for line, label in zip(lines, map(str.strip, cells.fillna("")), strict=True):
        if not label or label in seen:
            fault = f"repeats {label!r} of line {seen[label]}" if label else "has none"
            raise DataError(
                f"column {name!r} cannot give the row names: line {line} {fault}. To keep it as"
                " a column, leave out row_names= and give every column a name in the header."
            )
        seen[label] = line
    return as_index(list(seen))
