"""R's kinds of vector, as expressions compute with them.

A numeric vector is a plain one-dimensional array, with NaN for NA. Columns keep their own dtype
until arithmetic needs doubles, so that a large table is not copied.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import tzinfo
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from regress.errors import FormulaError, listing
from regress.printing.containers import format_column, label_text
from regress.settings import settings

Floats: TypeAlias = NDArray[np.float64]
Positions: TypeAlias = NDArray[np.intp]
SECONDS_A_DAY = 86400
# A double is written with 15 digits, so from here on whole numbers may share a label.
MAX_LABELLED = 10**15
_FIRST_SECOND, _LAST_SECOND = -62_135_510_400, 253_402_128_000


class LongIntegers(np.ndarray):
    """Doubles for large whole numbers with gaps, such as IDs, which keep their exact `labels`.

    An array computed from them has none.
    """

    labels: "Text | None" = None


@dataclass(frozen=True, eq=False)
class Logical:
    """FALSE, TRUE and NA, held as 0, 1 and NaN."""

    values: Floats


@dataclass(frozen=True, eq=False)
class Dates:
    """Times since 1970 in `unit` seconds: days for R's Date, seconds for its POSIXct.

    `zone` is the clock by which they are written and by which text is read beside them.
    """

    values: Floats
    unit: int
    zone: tzinfo | None = None

    def in_unit(self, unit: int) -> "Dates":
        """The same times, counted in another unit."""
        if unit == self.unit:
            return self
        return replace(self, values=self.values * self.unit / unit, unit=unit)

    def on_the_clock(self) -> pd.DatetimeIndex:
        """The times as a clock in their zone shows them."""
        seconds = self.values * self.unit
        if np.any((seconds < _FIRST_SECOND) | (seconds > _LAST_SECOND)):
            raise FormulaError("dates must lie between the years 1 and 9999.")
        times = pd.DatetimeIndex(np.round(seconds * 1e6).astype("M8[us]"))
        return times.tz_localize("UTC").tz_convert(self.zone).tz_localize(None)

    @classmethod
    def of(cls, times: pd.DatetimeIndex) -> "Dates":
        """Times in seconds; those with no zone count as UTC."""
        universal = times if times.tz is None else times.tz_convert(None)
        since_1970 = universal.to_numpy().astype("M8[us]") - np.datetime64(0, "us")
        return cls(since_1970 / np.timedelta64(1, "s"), 1, times.tz)


@dataclass(frozen=True, eq=False)
class Coded:
    """Positions in `levels`, with -1 for NA."""

    values: NDArray[np.signedinteger[Any]]
    levels: tuple[str, ...]

    def lookup(self, per_level: ArrayLike, missing: object) -> NDArray[Any]:
        """For each row, the entry of `per_level` for its level."""
        return np.take(np.append(per_level, np.array([missing])), self.values)

    def level_numbers(self) -> Floats:
        """R's codes: the place of each row's level from 1, with NaN for NA."""
        return self.lookup(np.arange(1.0, len(self.levels) + 1), np.nan)

    def codes_in(self, levels: Sequence[str]) -> NDArray[np.signedinteger[Any]]:
        """The codes against other levels, with -1 for a level that is not among them."""
        if self.levels == levels:
            return self.values
        position = {level: i for i, level in enumerate(levels)}
        codes = [position.get(level, -1) for level in self.levels]
        return np.take(np.array([*codes, -1], dtype=np.int32), self.values)

    def used_levels(self, rows: Positions | None = None) -> list[str]:
        """The levels that occur, in these rows if given."""
        seen = np.zeros(len(self.levels) + 1, dtype=bool)
        seen[self.values if rows is None else self.values[rows]] = True
        return [level for level, is_used in zip(self.levels, seen, strict=False) if is_used]


@dataclass(frozen=True, eq=False)
class Text(Coded):
    """A character vector. Its levels are its distinct strings, in no special order."""


@dataclass(frozen=True, eq=False)
class Factor(Coded):
    """A factor, with the coding that ``C()`` gave it, if any."""

    ordered: bool = False
    contrasts: object = field(default=None, repr=False)


@dataclass(frozen=True, eq=False)
class Matrix:
    """A numeric matrix, with the names of its columns if it has them."""

    values: Floats
    names: tuple[str, ...] | None = None


Value: TypeAlias = NDArray[Any] | Logical | Dates | Text | Factor | Matrix
# Whatever a caller may give as data, which `as_value` reads.
Vector: TypeAlias = Any

_KINDS = {Logical: "logical", Dates: "dates", Text: "text", Factor: "a factor", Matrix: "a matrix"}


def kind_of(value: Value) -> str:
    """What `value` is, in words for a message."""
    return _KINDS.get(type(value), "numeric")


def array_of(value: Value) -> NDArray[Any]:
    """The array behind any value."""
    return value if isinstance(value, np.ndarray) else value.values


def length(value: Value) -> int:
    """The number of elements of a vector, or of rows of a matrix."""
    return len(array_of(value))


def with_array(value: Value, array: NDArray[Any]) -> Value:
    """A value of the same kind as `value`, holding `array`."""
    wrapper: Any = value
    return array if isinstance(value, np.ndarray) else replace(wrapper, values=array)


def take(value: Value, rows: Positions | slice) -> Value:
    """These elements of a vector, or rows of a matrix."""
    return with_array(value, array_of(value)[rows])


def without_rows(value: Value) -> Value:
    """A vector of the same kind and levels that holds nothing."""
    return with_array(value, array_of(value)[:0].copy())


def compact(value: Value) -> Value:
    """`value` without the strings that no element has. A factor keeps its levels."""
    if not isinstance(value, Text):
        return value
    levels = tuple(value.used_levels())
    return Text(value.codes_in(levels), levels)


def is_missing(value: Value) -> NDArray[np.bool_]:
    """Which elements are NA; for a matrix, which rows hold one."""
    if isinstance(value, Coded):
        return value.values < 0
    missing: NDArray[np.bool_] = np.isnan(array_of(value))
    return np.logical_or.reduce(missing, axis=1) if missing.ndim == 2 else missing


def as_numbers(value: Value) -> Floats:
    """The doubles that arithmetic works on. Text and factors have none."""
    if isinstance(value, Coded):
        raise FormulaError(
            f"numbers are needed here, but this is {kind_of(value)} ({listing(value.levels, 3)})."
        )
    return np.asarray(array_of(value), float)


def as_vector(value: Value) -> Floats:
    """The doubles of a vector, or of a matrix column by column."""
    return as_numbers(value).ravel(order="F")


def flat(value: Value) -> Value:
    """A vector as it is, and a matrix column by column."""
    return as_vector(value) if isinstance(value, Matrix) else value


def as_logical(flags: ArrayLike, missing: ArrayLike = False) -> Logical:
    """TRUE and FALSE from booleans, and NA where `missing`."""
    return Logical(np.where(missing, np.nan, np.ravel(flags)))


def text_from(strings: Any) -> Text:
    """A character vector from anything that pandas can factorize."""
    codes, distinct = pd.factorize(np.array(strings, object) if type(strings) is list else strings)
    return labelled(codes, [label_text(each) for each in distinct.tolist()])


def labelled(codes: NDArray[np.signedinteger[Any]], labels: Sequence[str]) -> Text:
    """The text that has these labels at these codes. Equal labels become one level."""
    text = Text(codes.astype(np.int32), tuple(labels))
    levels = tuple(dict.fromkeys(labels))
    return Text(text.codes_in(levels), levels)


def as_text(value: Value) -> Text:
    """R's ``as.character``."""
    if isinstance(value, Coded):
        return Text(value.values, value.levels)
    if isinstance(value, LongIntegers) and value.labels:
        return value.labels
    if isinstance(value, Logical):
        return Text(np.nan_to_num(value.values, nan=-1).astype(np.int8), ("FALSE", "TRUE"))
    if isinstance(value, Dates):
        codes, distinct = pd.factorize(value.values)
        times = pd.Series(replace(value, values=distinct).on_the_clock())
        return labelled(codes, format_column(times))
    numbers = array_of(value).ravel(order="F")
    codes, distinct = pd.factorize(as_numbers(numbers) if numbers.dtype.kind == "f" else numbers)
    return labelled(codes, _number_labels(distinct))


def _number_labels(numbers: NDArray[Any]) -> list[str]:
    if numbers.dtype.kind != "f":
        return list(map(str, numbers.tolist()))
    # Most numbers are never written with an exponent, and then need no search for their format.
    size = np.abs(numbers)
    with np.errstate(invalid="ignore"):
        is_plain = (size >= 1e-3) & (size < 1e14) & (np.round(size / 1e5, 9) % 1 != 0)
    return [
        f"{number:.15g}" if plain and settings.scipen >= 0 else label_text(number)
        for number, plain in zip(numbers.tolist(), is_plain.tolist(), strict=True)
    ]


def strings_of(value: Value) -> NDArray[np.object_]:
    """Each element as a Python string, or None."""
    text = as_text(value)
    return text.lookup(np.array(text.levels, dtype=object), None)


def one_number(value: Value, name: str) -> float:
    """An argument that must be a single number."""
    if isinstance(value, Coded) or array_of(value).size != 1 or is_missing(value)[0]:
        raise FormulaError(f"{name} must be one number.")
    return float(array_of(value).item())


def one_count(value: Value, name: str, lowest: int = 0) -> int:
    """An argument that must be a single whole number, `lowest` or more."""
    number = one_number(value, name)
    if not lowest <= number < np.inf:
        raise FormulaError(f"{name} must be a whole number, at least {lowest}, not {number:g}.")
    return int(number)


def one_string(value: Value, name: str) -> str:
    """An argument that must be a single string."""
    if not isinstance(value, Coded) or length(value) != 1 or value.values[0] < 0:
        raise FormulaError(f"{name} must be one string, in quotes.")
    return value.levels[int(value.values[0])]


def flag(value: Value | None, name: str, default: bool = False) -> bool:
    """An argument that must be TRUE or FALSE, if it is given."""
    return default if value is None else bool(one_number(value, name))
