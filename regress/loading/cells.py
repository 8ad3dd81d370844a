"""What the cells of a delimited file mean: numbers, logical values, dates or text."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from regress.errors import DataError, warn
from regress.loading.vectors import as_column

CLASSES = ("character", "factor", "numeric", "integer", "logical", "Date", "POSIXct", "NULL")
_OTHER_MARK = {".": ",", ",": "."}
_LEADING_ZERO = re.compile(r"0\d+$")
_BLANKS = " \u00a0\u202f"


@cache
def _number(dec: str, thousands: str) -> re.Pattern[str]:
    """A number. Any one of the characters in `thousands` may stand between groups of three."""
    grouped = rf"[1-9]\d{{0,2}}(?:[{re.escape(thousands)}]\d{{3}})+|" if thousands else ""
    point = re.escape(dec)
    digits = rf"(?:{grouped}\d+)(?:{point}\d*)?|{point}\d+"
    return re.compile(rf"[-+−]?(?:(?:{digits})(?:e[-+]?\d+)?|inf|infinity|nan)", re.I | re.ASCII)


def looks_numeric(cell: str) -> bool:
    """Whether a cell is a number in some country's spelling."""
    return any(
        _number(dec, other + "'’" + _BLANKS).fullmatch(cell.strip())
        for dec, other in _OTHER_MARK.items()
    )


def find_decimal_mark(rows: list[str], lines: list[int], sep: str) -> str:
    """The mark that most numbers use. A value such as 1.234 is no evidence, as it may be 1234."""
    if sep == ",":
        return "."
    text, edge = "".join(rows), re.escape(sep)

    def whole_cell(number: str) -> re.Pattern[str]:
        return re.compile(rf"(?:^|{edge})[ \"]*([-+−]?{number})[ \"]*(?={edge}|$)", re.M)

    grouped, certain = {}, {}
    for mark, other in _OTHER_MARK.items():
        vague = rf"[1-9]\d{{0,2}}[{mark}]\d{{3}}"
        grouped[mark] = whole_cell(vague)
        decimal = whole_cell(rf"(?!{vague}\b)[\d{other}]*[{mark}]\d+(?:[eE][-+]?\d+)?")
        certain[mark] = sum(1 for _ in decimal.finditer(text)) if mark in text else 0
    usual = "," if sep == ";" else "."
    dec = max((usual, _OTHER_MARK[usual]), key=certain.__getitem__)
    other = _OTHER_MARK[dec]
    if other in text and not certain[other]:
        for line, row in zip(lines, rows, strict=True):
            if found := grouped[other].search(row):
                raise DataError(
                    f"line {line} has {found[1]!r}, which can be read in two ways. Pass"
                    f' dec="{other}" if it is a decimal, or thousands="{other}" if it is'
                    f" {found[1].replace(other, '')}."
                )
    return dec


@dataclass(frozen=True)
class Spelling:
    """How one file writes its values, and the line that each row is on.

    Without `strip_white` a cell is taken as typed, so neither ``" NA"`` nor ``"true"`` is special.
    """

    dec: str
    thousands: str
    na_strings: Collection[str]
    lines: list[int]
    strip_white: bool
    readr: bool

    def column(self, name: str, cells: pd.Series, wanted: str | None) -> Any:
        """The cells as the class `wanted`, or else as the first class that fits them all."""
        if cells.dtype.kind in "if":
            if cells.dtype.kind == "f" or self.readr:
                return cells.to_numpy(float, na_value=np.nan)
            return cells.array if cells.hasnans else cells.to_numpy(np.int64)
        values = self.texts(cells)
        if wanted in ("character", "factor"):
            return as_column("character", values)
        readers: dict[str, Callable[[str], float | None]] = {
            "logical": self._logical,
            "integer": self._integer,
            "numeric": self._numeric,
            "Date": _days,
            "POSIXct": _seconds,
        }
        if self.readr and not wanted and any(map(_LEADING_ZERO.match, filter(None, values))):
            return as_column("character", values)
        guesses = ["numeric", "Date", "POSIXct"] if self.readr else ["integer", "numeric"]
        for kind in [wanted] if wanted else ["logical", *guesses]:
            read = readers[kind]
            parsed = []
            for value in values:
                number = read(value) if value and not value.isspace() else np.nan
                if number is None:
                    break
                parsed.append(number)
            else:
                return as_column(kind, parsed)
        if wanted:
            hint = " Dates must be year-month-day; pd.to_datetime(format=) reads other spellings."
            hint *= wanted in ("Date", "POSIXct")
            raise DataError(
                f"column {name!r} cannot be {wanted}: line {self.lines[len(parsed)]} has"
                f" {value!r}. Correct it, or add it to na_strings.{hint}"
            )
        if all(looks_numeric(value) for value in values if value and not value.isspace()):
            warn(
                f"column {name!r} stays text, as line {self.lines[len(parsed)]} has {value!r}."
                " Pass dec= or thousands= to read it as numbers, or colClasses= to keep it as text."
            )
        return as_column("character", values)

    def texts(self, cells: pd.Series) -> list[str | None]:
        """The cells as text, with None for the missing ones."""
        texts = map(str.strip if self.strip_white else str, cells.tolist())
        return [None if text in self.na_strings else text for text in texts]

    def _logical(self, cell: str) -> bool | None:
        word = cell.upper() if len(cell) > 1 and self.strip_white else cell
        return {"T": True, "TRUE": True, "F": False, "FALSE": False}.get(word)

    def _integer(self, cell: str) -> float | None:
        number = None if self.dec in cell or "e" in cell.lower() else self._numeric(cell)
        return number if number is not None and abs(number) < 2**53 else None

    def _numeric(self, cell: str) -> float | None:
        marks = _BLANKS if self.thousands == " " else self.thousands
        if not _number(self.dec, marks).fullmatch(cell := cell.strip()):
            return None
        for mark in marks:
            cell = cell.replace(mark, "")
        return float(cell.replace(self.dec, ".").replace("−", "-"))


def _days(cell: str) -> int | None:
    try:
        day = datetime.strptime(cell.strip().replace("/", "-"), "%Y-%m-%d")
    except ValueError:
        return None
    return (day - datetime(1970, 1, 1)).days


def _seconds(cell: str) -> float | None:
    try:
        time = datetime.fromisoformat(cell.strip())
    except ValueError:
        return None
    return time.replace(tzinfo=time.tzinfo or UTC).timestamp()
