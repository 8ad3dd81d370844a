"""``read_csv``: pandas' reader with R's habits."""

import io
import re
from collections.abc import Mapping, Sequence
from itertools import islice
from numbers import Integral
from typing import Any

import pandas as pd

from regress.base.names import make_names
from regress.design.text_checks import refuse_missing_marks
from regress.errors import ArgumentError, choose, warn
from regress.loading import columns
from regress.loading.cells import Spelling, find_decimal_mark, looks_numeric
from regress.loading.dialects import Dialect, standardised
from regress.loading.files import File, text_lines
from regress.loading.layout import Layout, find_separator, find_table, has_short_header, records
from regress.loading.vectors import as_frame, numbered_rows

Classes = str | Sequence[str | None] | Mapping[str, str] | None
# Before 3.1, pandas rounds numbers correctly only on request. From 3.1 the request is deprecated.
_PANDAS = tuple(int(part) for part in pd.__version__.split(".")[:2])
_EXACT = {"float_precision": "round_trip"} if _PANDAS < (3, 1) else {}


def read_csv(
    file: File | None = None,
    header: bool | None = True,
    sep: str | None = None,
    quote: str = '"',
    dec: str | None = None,
    fill: bool = False,
    comment_char: str = "",
    *,
    row_names: int | str | Sequence[str] | None = None,
    col_names: Sequence[str] | None = None,
    na_strings: str | Sequence[str] | None = None,
    colClasses: Classes = None,
    nrows: int = -1,
    skip: int = 0,
    check_names: bool | None = None,
    strip_white: bool = True,
    stringsAsFactors: bool = False,
    thousands: str = "",
    encoding: str = "utf-8",
    text: str | Sequence[str] | None = None,
    readr: bool = False,
) -> pd.DataFrame:
    r"""Read a table of delimited text (R's ``read.csv``, ``read.csv2`` and ``read.delim``).

    If the header is one name short, the first column holds the row names. For exactly the frame
    of ``read.csv``, pass ``sep=",", fill=True, na_strings="NA", strip_white=False``.

    Parameters
    ----------
    file : path or open file
        What to read.
    header : bool or None
        Whether the first row holds names. If not, the columns are ``V1``, ``V2`` and so on.
        None takes it for names only if it is one cell short.
    sep : str, optional
        The separator, or ``""`` for any run of blanks. By default the comma, tab, semicolon or
        bar that the file uses.
    quote : str
        The characters that may quote a cell, or ``""`` for none.
    dec : {".", ","}, optional
        The decimal mark. By default the one that the file uses.
    fill : bool
        Whether a row may stop short, its last cells being empty. R's default allows it.
    comment_char : str
        The character that makes the rest of a line a comment, or ``""`` for none.
    row_names : int, str, list of str or False, optional
        The column of row names, by name or by position from 1, or the names themselves.
        False numbers the rows whatever the header, as R's ``NULL`` does.
    col_names : list of str, optional
        Names for the columns, in place of the header's.
    na_strings : str or list of str, optional
        All the cells that are missing; by default ``["NA", ""]``. An empty cell among numbers
        is missing in any case.
    colClasses : str, list or dict, optional
        ``"character"``, ``"factor"``, ``"numeric"``, ``"integer"``, ``"logical"``, ``"Date"``,
        ``"POSIXct"``, or ``"NULL"`` to leave a column out: one for all columns, one (or None)
        for each, or some by name.
    nrows : int
        The most rows to read. Negative for all.
    skip : int
        The number of lines above the header.
    check_names : bool, optional
        Whether to make the names syntactic and distinct, as R's ``make.names`` does. By default
        yes, unless `readr`.
    strip_white : bool
        Whether to ignore outer blanks, rows of empty cells and empty unnamed columns, and the
        letter case of TRUE and FALSE. R's default takes them as typed.
    stringsAsFactors : bool
        Whether text columns become Categoricals, with levels in R's order.
    thousands : {"", ",", ".", " ", "'", "’"}
        The mark between groups of three digits.
    encoding : str
        The file's encoding, such as ``"cp1252"`` or ``"utf-16"``.
    text : str or list of str, optional
        The table itself, in place of a file.
    readr : bool
        Whether to read as readr's ``read_csv`` does: names stay as typed, whole numbers are
        doubles, ``1,234`` is a number, ``007`` is text, and ISO dates and times are converted.

    Returns
    -------
    DataFrame
        Its rows count from 1, or carry the row names.

    Examples
    --------
    >>> read_csv(text="dose (mg);drug\n0,5;None\n1,5;A\n")
       dose..mg.  drug
    1        0.5  None
    2        1.5     A
    """
    _check_marks(sep, quote, comment_char, dec, thousands)
    for argument, count in {"skip": skip, "nrows": nrows}.items():
        if not isinstance(count, Integral) or (argument == "skip" and count < 0):
            raise ArgumentError(f"{argument} must be a number of lines, not {count!r}.")
    check_names = not readr if check_names is None else check_names
    _check_flags(
        header=header is None or header, fill=fill, check_names=check_names, readr=readr,
        strip_white=strip_white, stringsAsFactors=stringsAsFactors,
    )  # fmt: skip
    if thousands in (".", ","):
        dec = dec or ".,".replace(thousands, "")

    lines = text_lines(file, text, encoding)
    if declared := re.fullmatch(r'"?sep=([^"\w])"?[,;\t]*\s*', "".join(lines[:1]), re.I):
        sep, skip = declared[1] if sep is None else sep, max(skip, 1)
    if sep is None:
        bare = [line.partition(comment_char)[0] + "\n" for line in lines] if comment_char else lines
        sep = _separator(bare, skip, quote, "," in (dec, thousands))
    lines, dialect = standardised(lines, skip, sep, quote, comment_char, strip_white)
    keep_empty = readr or not strip_white
    if header is None:
        header = has_short_header(records(lines, skip, dialect, keep_empty))
    rows = islice(records(lines, skip, dialect, keep_empty), nrows + header if nrows >= 0 else None)
    missing = set(columns.text_list(["NA", ""] if na_strings is None else na_strings))
    table = find_table(rows, header, fill, missing, row_names is not None, keep_empty)

    dec = dec or find_decimal_mark(table.rows, table.lines, dialect.sep)
    # pandas types the plain numbers quickly. Its own `thousands` would take 1.5 for 15.
    as_text = dec != "." or thousands != "" or colClasses is not None or row_names is not None
    as_text = as_text or (readr and bool(re.search(r"(?<![\w.:/-])0\d", "".join(table.rows))))
    cells = _split(table, dialect, missing, as_text)
    names = _names(table, list(cells), header, col_names, check_names, readr)
    thousands = thousands or "," * (readr and dec == ".")
    spelling = Spelling(dec, thousands, missing, table.lines, strip_white, readr)

    named = list(zip(names, cells.values(), columns.column_classes(colClasses, names), strict=True))
    index = numbered_rows(len(table.rows))
    if pd.api.types.is_list_like(row_names):
        index = columns.given_row_labels(row_names, len(index))
    elif row_names is not False and (row_names is not None or table.has_row_names):
        name, labels, _ = named.pop(
            columns.position_of(1 if row_names is None else row_names, names)
        )
        index = columns.row_labels(name, spelling.texts(labels), table.lines)
    named = [column for column in named if column[2] != "NULL"]
    typed = []
    for name, values, wanted in named:
        column = spelling.column(name, values, wanted)
        if wanted == "factor" or (stringsAsFactors and column.dtype == object and not wanted):
            column = columns.as_factor(column)
            if na_strings is None and not wanted:
                refuse_missing_marks(name, column.categories, f'colClasses={{"{name}": "factor"}}')
        typed.append((name, column))
    return as_frame(typed, index)


def _check_flags(**flags: object) -> None:
    # Not even 0 or 1, as pandas' header=0 means the opposite of R's.
    for argument, given in flags.items():
        if not pd.api.types.is_bool(given):
            raise ArgumentError(f"{argument} must be True or False, not {given!r}.")


def _check_marks(sep: object, quote: Any, comment: object, dec: object, thousands: object) -> None:
    for argument, mark in {"sep": "" if sep is None else sep, "comment_char": comment}.items():
        if not (isinstance(mark, str) and re.fullmatch(r"[\t -~]?", mark)):
            raise ArgumentError(f'{argument} must be one ASCII character or "", not {mark!r}.')
    if not (isinstance(quote, str) and re.fullmatch(r"[\t -~]*", quote)):
        raise ArgumentError(f'quote must be ASCII characters or "", not {quote!r}.')
    if set(quote) & {sep, " ", "\t", ",", ";", "|"}:
        raise ArgumentError(f"quote cannot be a separator such as {quote!r}.")
    if comment and comment in (sep, " ", "\t", *quote):
        raise ArgumentError(f"comment_char cannot be a separator or quote such as {comment!r}.")
    if dec is not None:
        choose("dec", dec, [".", ","])
    choose("thousands", thousands, ["", *(mark for mark in ",. '’" if mark != dec)])


def _separator(lines: list[str], skip: int, quote: str, numbers_have_commas: bool) -> str:
    sep = find_separator(lines, skip, quote) or ","
    first = next(filter(str.strip, lines[skip:]), "")
    # The commas may occur only in the numbers of a single column.
    is_one_column = numbers_have_commas and ("," not in first or looks_numeric(first))
    return "\t" if sep == "," and is_one_column else sep


def _split(table: Layout, dialect: Dialect, missing: set[str], as_text: bool) -> dict[int, Any]:
    """The cells of each column by position, without the columns that have no name or content."""
    # A first row of the full width tells pandas how many columns there are.
    ruler = dialect.sep.join(f"c{position}" for position in range(len(table.names))) + "\n"
    source = "".join([ruler, *table.rows]).encode("utf-8", "replace")

    def read(**typing: Any) -> pd.DataFrame:
        return pd.read_csv(
            io.BytesIO(source), keep_default_na=False, skip_blank_lines=False, index_col=False,
            low_memory=False, **dialect.options(), **_EXACT, **typing,
        )  # fmt: skip

    # Nullable types tell integers with a gap from doubles.
    typing = {"na_values": sorted({"", *missing}), "dtype_backend": "numpy_nullable"}
    numbers = pd.DataFrame() if as_text else read(**typing)
    cells = {
        position: column
        for position, (_, column) in enumerate(numbers.items())
        if column.dtype.kind in "if" and column.notna().any() and position >= table.has_row_names
    }
    # The others are read again as typed: pandas has made "" missing, and "true" logical.
    if others := sorted(table.filled - set(cells)):
        texts = read(dtype=object, na_filter=False, usecols=others)
        cells.update(zip(others, (column for _, column in texts.items()), strict=True))
    return {position: cells[position] for position in sorted(table.filled)}


def _names(
    table: Layout, positions: list[int], header: bool, given: Any, check_names: bool, readr: bool
) -> list[str]:
    names = [table.names[position] for position in positions][table.has_row_names :]
    if given is not None:
        names = columns.given_names(given, len(names))
    elif not header:
        names = [f"{'X' if readr else 'V'}{number}" for number in range(1, len(names) + 1)]
    elif check_names and all(map(looks_numeric, names)):
        warn(
            "the header holds only numbers. Pass header=False if that row is data,"
            " or check_names=False to keep the numbers as names."
        )
    names = columns.unique_names(names) if readr else names
    return ["row.names"] * table.has_row_names + (make_names(names) if check_names else names)
