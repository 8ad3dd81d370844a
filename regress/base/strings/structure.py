"""``str`` and ``glimpse``: a line for each column, with its kind and first values."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import checked_count, flag
from regress.base.classes import classes_of, element_class
from regress.base.conversion import is_vector
from regress.base.elements import as_double, elements, is_frame, is_list, shape_of
from regress.base.labels import names_of
from regress.base.missing import omitted_rows
from regress.base.names import make_names
from regress.base.sharing import for_python
from regress.base.strings.pasting import words_of
from regress.base.values import (
    Dates,
    Factor,
    Floats,
    Value,
    array_of,
    as_vector,
    length,
    strings_of,
    take,
)
from regress.printing.containers import label_text
from regress.printing.numbers import format_number, format_numbers, signif
from regress.printing.text import escape, justify, text_width
from regress.results.arrays import ArrayVector, NamedArray
from regress.results.records import Record
from regress.results.time_series import TimeSeries
from regress.settings import settings

_SHORT = {"numeric": "num", "integer": "int", "character": "chr", "logical": "logi"}
_TAGS = {
    "numeric": "dbl",
    "integer": "int",
    "character": "chr",
    "logical": "lgl",
    "factor": "fct",
    "ordered": "ord",
    "Date": "date",
    "POSIXct": "dttm",
}
_MAX_DEPTH, _MAX_PARTS, _MAX_CHARACTERS = 100, 99, 128


@for_python
def str_(object: Any, max_level: int | None = None, *, give_attr: bool = True) -> None:
    """Print the structure of a value: each part's kind, size and first values (R's ``str``).

    Parameters
    ----------
    object : data frame, array-like, matrix, dict or result
    max_level : int, optional
        How deep to go into lists.
    give_attr : bool
        Whether to show names and dimnames.

    Examples
    --------
    >>> str_(data("cars"))
    'data.frame':   50 obs. of  2 variables:
     $ speed: num  4 4 7 7 8 9 10 10 10 11 ...
     $ dist : num  2 10 4 22 16 10 18 26 34 17 ...
    """
    levels = _MAX_DEPTH if max_level is None else checked_count("max_level", max_level)
    lines = _Outline(min(levels, _MAX_DEPTH), flag("give_attr", give_attr)).lines(object, 0)
    print("\n".join(lines))


def outline(x: Any) -> str:
    """What `str_` prints."""
    return "\n".join(_Outline(_MAX_DEPTH, True).lines(x, 0))


@dataclass(frozen=True)
class _Outline:
    levels: int
    has_attributes: bool

    def lines(self, x: Any, depth: int, is_column: bool = False) -> Iterator[str]:
        """The description of `x`. Its first line follows the name of the part, if it is one."""
        if x is None:
            yield " NULL"
        elif is_frame(x) or is_list(x) or isinstance(x, Record):
            yield from self._parts(x, depth)
            if is_frame(x) and (lost := omitted_rows(x)) is not None:
                yield from self._attribute_lines({"na.action": lost}, depth)
        elif not is_vector(x):
            yield f" {type(x).__name__}"
        else:
            attributes = {} if is_column else _attributes(x)
            is_omit = getattr(x, "attributes", None) == {"class": "omit"}
            yield " 'omit'" * is_omit + _vector_line(x, is_column, not depth, "names" in attributes)
            yield from self._attribute_lines(attributes, depth)

    def _attribute_lines(self, attributes: Mapping[str, Any], depth: int) -> Iterator[str]:
        for name, each in attributes.items() if self.has_attributes else ():
            first, *rest = self.lines(each, depth + 1)
            yield from (f' {" .." * depth}- attr(*, "{name}")={first}', *rest)

    def _parts(self, x: Any, depth: int) -> Iterator[str]:
        if isinstance(x, Record):
            parts = [(name, x[name]) for name in x]
        elif is_frame(x):
            parts = _typed_columns(x)
        else:
            parts = [*x.items()] if hasattr(x, "items") else [("", each) for each in x]
        if is_frame(x):
            plural, colon = "s" * (len(parts) != 1), ":" * bool(parts)
            yield f"'data.frame':\t{len(x)} obs. of  {len(parts)} variable{plural}{colon}"
        else:
            yield f"List of {len(parts)}" if parts else " list()"
        if depth >= self.levels:
            return
        names = justify(
            label_text(name) if isinstance(x, pd.DataFrame) or isinstance(name, str) else ""
            for name, _ in parts
        )
        for name, (_, part) in zip(names[:_MAX_PARTS], parts, strict=False):
            first, *rest = self.lines(part, depth + 1, is_frame(x) and not depth)
            yield from (f" {' ..' * depth}$ {name}:{first}", *rest)
        if len(parts) > _MAX_PARTS:
            yield f" {' ..' * depth} [list output truncated]"


def _typed_columns(frame: pd.DataFrame) -> list[tuple[Any, pd.Series]]:
    """The columns with no labels, and as integers where a reader made them doubles to hold NA."""
    whole = frame.attrs.get("integer_columns", ())
    columns = [
        (
            name,
            pd.Series(
                column.array, dtype="string" if column.empty and column.dtype == object else None
            ),
        )
        for name, column in frame.items()
    ]
    return [
        (name, each.convert_dtypes() if name in whole and each.dtype == float else each)
        for name, each in columns
    ]


def _attributes(x: Any) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if shape_of(x) or isinstance(x, ArrayVector):
        array = NamedArray.of(x)
        labels = [each and np.array(each, object) for each in array.dimnames]
        if any(array.dimnames):
            has_titles = array.titles and len(set(array.titles)) == len(labels)
            found["dimnames"] = (
                dict(zip(array.titles or (), labels, strict=True)) if has_titles else labels
            )
    elif (names := names_of(x)) is not None:
        found["names"] = np.array([*map(label_text, names)], object)
    own = x.attributes if isinstance(getattr(type(x), "attributes", None), Mapping) else {}
    return {**found, **{name: each for name, each in own.items() if name != "class"}}


def _vector_line(x: Any, is_column: bool, is_alone: bool, is_named: bool) -> str:
    value, kind = elements(as_double(x)), element_class(x)[0]
    count, shape = length(value), shape_of(x)
    if isinstance(value, Factor):
        codes = np.where(value.values[:10] < 0, np.nan, value.values[:10] + 1.0)
        return f"{_factor_lead(value)}: {_first(words_of(codes), count)}"
    if isinstance(value, Dates):
        lead = f" {kind}{'' if is_column else f'[1:{count}]'}, format:"
        cells = _quoted(take(value, slice(5)))
        return f"{lead} {_first(cells[: 5 if is_alone else 2], count)}"
    classes = classes_of(x)
    lead = f" '{classes[0]}'" * (classes[0] not in (kind, "matrix", "array")) + " Named" * is_named
    lead += f" {_SHORT[kind]}"
    if shape or isinstance(x, ArrayVector):
        spans = ", ".join(f"1:{n}" if n > 1 else "1" if n else "0 " for n in shape or [count])
        lead += f" [{spans}{'(1d)' * (not shape)}]"
    elif not count:
        return lead + (" " if is_column else "(0) ")
    elif count > 1:
        lead += " " if is_column else f" [1:{count}]"
    if isinstance(x, TimeSeries) and x.origin is not None:
        first, last = (format_number(each, 3) for each in x.time().to_numpy()[[0, -1]])
        lead = f" Time-Series [1:{count}] from {first} to {last}:"
    if kind == "character":
        cells = _quoted(take(value, slice(settings.width)))
        cells = cells[: _fitting(lead, cells) if is_alone else 4]
    elif kind == "numeric":
        cells = _numbers(as_vector(take(value, slice(10))))
    elif kind == "integer":
        cells = _integers(take(value, slice(10)))
    else:
        cells = words_of(take(value, slice(6)))
    return f"{lead} {_first(cells, count)}"


def _first(cells: list[str], count: int) -> str:
    return " ".join(cells + ["..."] * (count > len(cells)))


def _fitting(lead: str, cells: list[str]) -> int:
    ends = text_width(lead) + np.cumsum([1 + text_width(each) for each in cells])
    return max(1, int(np.sum(ends + len(" ...") < settings.width)))


def _quoted(value: Value) -> list[str]:
    cells = ["NA" if each is None else escape(each, '"') for each in strings_of(value)]
    cut = '"| __truncated__'
    return [c[: _MAX_CHARACTERS - len(cut)] + cut if len(c) > _MAX_CHARACTERS else c for c in cells]


def _numbers(numbers: Floats) -> list[str]:
    """Ten numbers if three digits say all there is to them, and else five."""
    sizes = np.abs(numbers[~np.isnan(numbers) & (numbers != 0)]).tolist()
    is_short = all(1e-10 < x < 1e10 and abs(x - signif(x, 3)) <= 1e-15 * x for x in sizes)
    texts = format_numbers(numbers[: 10 if is_short else 5], 3)
    return [re.sub(r"(\.\d*[1-9])0+(?=e|$)|\.0+(?=e|$)", r"\1", each.strip()) for each in texts]


def _factor_lead(factor: Factor) -> str:
    """Levels are shown until they, with their quotes and commas, pass 13 characters."""
    count, mark = len(factor.levels), "<" if factor.ordered else ","
    levels = [escape(level, '"') for level in factor.levels[:6]]
    shown = 1 + int(np.sum(np.cumsum([len(each) + 1 for each in levels]) <= 13))
    listed = mark.join(levels[:shown] + [".."] * (count > shown))
    kind = "Ord.factor" if factor.ordered else "Factor"
    return f" {kind} w/ {count} level{'s' * (count != 1)} {listed}".rstrip()


@for_python
def glimpse(x: Any, width: int | None = None) -> None:
    """Print a line for each column, with as many values as fit the `width` (dplyr's ``glimpse``).

    Examples
    --------
    >>> glimpse(data("cars"), width=40)
    Rows: 50
    Columns: 2
    $ speed <dbl> 4, 4, 7, 7, 8, 9, 10, 10…
    $ dist  <dbl> 2, 10, 4, 22, 16, 10, 18…
    """
    room = settings.width if width is None else checked_count("width", width, 10, 10_000)
    if not is_frame(x):
        return str_(x)  # type: ignore[no-any-return]
    lines = [f"Rows: {len(x):,}", f"Columns: {x.shape[1]:,}"]
    names = (label_text(name) for name in x.columns)
    ticked = justify(name if make_names([name]) == [name] else f"`{name}`" for name in names)
    for name, (_, column) in zip(ticked, _typed_columns(x), strict=True):
        kind = element_class(column)[0]
        line = f"$ {name} <{_TAGS[kind]}> " + ", ".join(_glimpsed(column, kind, room // 3))
        lines.append(line if text_width(line) < room else _cut(line, room - 2) + "…")
    print("\n".join(lines))
    return None


def _glimpsed(column: pd.Series, kind: str, count: int) -> list[str]:
    value = take(elements(column), slice(count))
    if kind == "numeric":
        return [each.strip() for each in format_numbers(as_vector(value))]
    has_commas = isinstance(value, Factor) and any("," in each for each in value.used_levels())
    if kind == "character" or has_commas:
        return ["NA" if each is None else escape(each, '"') for each in strings_of(value)]
    return _integers(value) if kind == "integer" else [*map(escape, words_of(value))]


def _integers(value: Value) -> list[str]:
    return ["NA" if np.isnan(each) else str(int(each)) for each in array_of(value).tolist()]


def _cut(line: str, width: int) -> str:
    line = line[: 2 * width]
    while text_width(line) > width:
        line = line[:-1]
    return line
