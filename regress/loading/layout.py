"""Where the table lies in delimited text: its separator, its header and its rows."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, takewhile
from typing import NamedTuple

from regress.errors import DataError, warn
from regress.loading.cells import looks_numeric
from regress.loading.dialects import Dialect

# The comma is last since it also turns up in the numbers and names of the other kinds of file.
_SEPARATORS = "\t;|,"
_SAMPLE = 50
_TOTAL = re.compile(r"((grand )?totals?|sum|mean|average):?", re.I)


class Row(NamedTuple):
    """A row of the file."""

    line: int
    text: str
    cells: list[str]

    @property
    def width(self) -> int:
        """The number of cells, without the empty ones at the end."""
        width = len(self.cells)
        while width and not self.cells[width - 1].strip():
            width -= 1
        return width


@dataclass(frozen=True)
class Layout:
    """Rows known to fit their header.

    `names` has one entry a column, empty where unnamed. `filled` holds the positions of the
    columns that have a name or any content.
    """

    names: list[str]
    filled: set[int]
    has_row_names: bool
    rows: list[str]
    lines: list[int]


def records(lines: list[str], skip: int, dialect: Dialect, keep_empty: bool) -> Iterator[Row]:
    """The rows after the first `skip` lines. A quoted cell may span lines.

    An empty line is never a row. One of blanks and separators is, if `keep_empty`.
    """
    options = dialect.options()
    start = skip
    try:
        # The extra line makes a quote left open on the last line span lines like any other.
        for cells in csv.reader([*lines[skip:], "\n"], **options):
            content = "".join(cells)
            span = lines[start : start + 1 + content.count("\n")]
            if "\n" in content:
                # Stray quotes would swallow the rows between them.
                list(csv.reader(span, strict=True, **options))
            if content.strip() or (keep_empty and (content or len(cells) > 1)):
                yield Row(start + 1, "".join(span), cells)
            start += len(span)
    except csv.Error as error:
        raise DataError(
            f"line {start + 1} opens a quote that is not closed, or has too long a cell ({error})."
            ' Close the quote, or pass quote="" if the file does not quote its cells.'
        ) from None


def find_separator(lines: list[str], skip: int, quote: str) -> str | None:
    """The separator that splits the first lines most evenly, or None if none splits the first."""
    # Quoted text is set aside first, as it may hold any of the candidates.
    head = "".join(islice(filter(str.strip, lines[skip:]), _SAMPLE))
    if quote:
        head = re.sub("|".join("{0}[^{0}]*{0}".format(re.escape(q)) for q in quote), "x", head)
    sample = head.strip("\n").split("\n")

    def evenness(sep: str) -> int:
        return sum(
            0 <= line.count(sep) - sample[0].count(sep) <= 1 for line in sample if sep in line
        )

    if candidates := [sep for sep in _SEPARATORS if sep in sample[0]]:
        return max(candidates, key=evenness)
    words = [line.split() for line in sample]
    even = all(0 <= len(row) - len(words[0]) <= 1 for row in words)
    if even and len(words[0]) > 1 and any(map(looks_numeric, chain(*words[1:]))):
        raise DataError(
            'the columns seem to be separated by blanks. Pass sep="" if they are,'
            ' or sep="," if the file has one column.'
        )
    # A title, or a lone name over row names, has no separator though the rows below it do.
    below = [sep for sep in _SEPARATORS if 2 * sum(sep in line for line in sample) >= len(sample)]
    return below[0] if below else None


def has_short_header(rows: Iterator[Row]) -> bool:
    """Whether the first row is one cell short of those below, which tells R that it is a header."""
    counts = [len(row.cells) for row in islice(rows, 5)]
    return len(counts) > 1 and counts[0] == max(counts[1:]) - 1


def find_table(
    rows: Iterator[Row],
    header: bool,
    fill: bool,
    missing: set[str],
    rows_named: bool,
    keep_empty: bool,
) -> Layout:
    """Match the rows to the header. `rows_named` says that the caller expects row names."""
    sample = list(islice(rows, _SAMPLE))
    if not sample:
        raise DataError("there is nothing to read: the file is empty, or skip= passes its end.")
    top = sample[0]
    body = sample[1:] if header else sample
    names = [cell.strip() if header else "" for cell in top.cells]
    if fill and not header:
        names = [""] * max(len(row.cells) for row in sample)
    has_row_names = (
        header
        and all(len(row.cells) > len(names) for row in body)
        and max((row.width for row in body), default=0) == len(names) + 1
    )
    if header and not (has_row_names and rows_named):
        refuse_title(top, body, ", or pass row_names=1 if the first column holds row names")
    if has_row_names:
        names.insert(0, "")
    needed = top.width + has_row_names
    texts, lines, widest = [], [], len(names)
    filled = {position for position, name in enumerate(names) if name or keep_empty}
    for row in chain(body, rows):
        count = len(row.cells)
        if (count < needed and not fill) or (count > len(names) and row.width > len(names)):
            raise _ragged(row, top, len(names))
        if header and needed > 1 and row.text == top.text:
            raise DataError(f"line {row.line} repeats the header. Remove it, or pass header=False.")
        if len(filled) < len(names):
            filled.update(position for position, cell in enumerate(row.cells) if cell.strip())
        texts.append(row.text)
        lines.append(row.line)
        widest = max(widest, count)
    if header:
        warn_of_notes(body, missing, "na_strings")
    if lines:
        warn_of_totals(row, texts, "nrows")
    has_row_names = has_row_names and 0 in filled
    return Layout(names + [""] * (widest - len(names)), filled, has_row_names, texts, lines)


def refuse_title(top: Row, body: list[Row], advice: str = "") -> None:
    """Stop if the first row is narrower than the table, and is not its header."""
    width = max((row.width for row in body), default=0)
    if top.width >= width:
        return
    first = next(row for row in body if row.width == width)
    if top.width == 1 and all(re.fullmatch(r"\s*-?\d+(,\d+)?\s*", row.text) for row in body):
        raise DataError(
            f'line {first.line} has {first.text.strip()!r} under a single name. Pass dec="," if'
            ' that is a decimal comma, thousands="," if it marks thousands, or row_names=1 if'
            " each line starts with a row name."
        )
    all_text = not any(map(looks_numeric, first.cells))
    numbers_below = any(looks_numeric(cell) for row in body for cell in row.cells)
    most_are_wider = 2 * sum(row.width > top.width for row in body) > len(body)
    if all_text and most_are_wider and (numbers_below or top.width == 1):
        raise DataError(
            f"line {top.line} ({_excerpt(top)}) looks like a title, with the header on line"
            f" {first.line}. Pass skip={first.line - 1}. If line {top.line} is the header, give"
            f" every column a name{advice}."
        )


def warn_of_notes(body: list[Row], missing: set[str], argument: str) -> None:
    """Warn if rows without any number, such as units, top a column of numbers."""
    notes = list(takewhile(lambda row: not any(map(looks_numeric, row.cells)), body))
    below = body[len(notes) :]
    if not notes or len(below) <= len(notes):
        return
    columns = zip(notes[-1].cells, *(row.cells for row in below), strict=False)
    if any(
        note.strip() not in ("", *missing) and all(map(looks_numeric, rest))
        for note, *rest in columns
    ):
        warn(
            f"line {notes[-1].line} ({_excerpt(notes[-1])}) is text above numbers, so they stay"
            f" text. Pass skip={notes[-1].line - 1} if it is the header, or remove it if it holds"
            f" units. {argument}= names the marks for missing values."
        )


def warn_of_totals(last: Row, rows: list[str], argument: str) -> None:
    """Warn if the last of the rows is labelled as their sum; `argument` limits the rows."""
    label = last.cells[0].strip()
    # A label that other rows share is a level, not a footer.
    if _TOTAL.fullmatch(label) and last.width > 1 and sum(label in row for row in rows) == 1:
        warn(
            f"line {last.line} ({_excerpt(last)}) looks like a row of totals."
            f" Pass {argument}={len(rows) - 1} to leave it out."
        )


def _ragged(row: Row, top: Row, expected: int) -> DataError:
    if len(row.cells) < expected:
        remedy = (
            "Pass fill=True if its last cells are missing, or nrows= if the table ends above it"
        )
    else:
        remedy = "Quote any cell that holds the separator, or pass sep= if that is another one"
    return DataError(
        f"line {row.line} ({_excerpt(row)}) has {len(row.cells)} cells where {expected} are"
        f" expected from line {top.line}. {remedy}. skip= passes over lines above the header."
    )


def _excerpt(row: Row) -> str:
    text = row.text.strip()
    return repr(text if len(text) <= 40 else text[:37] + "...")
