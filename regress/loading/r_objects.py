"""The tree that rdata parses from one of R's files, as our values.

rdata's own converter drops repeated names, the shape of text and the NA of a named vector, and
expands R's compact vectors wrongly.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from regress.errors import DataError, listing, warn
from regress.loading.columns import unique_names
from regress.loading.vectors import as_column, as_frame, as_index, as_value, numbered_rows
from regress.printing.numbers import number_label
from regress.results.array_labels import labels_of

_TYPES = {"LGL": "logical", "INT": "integer", "REAL": "double", "STR": "character"}
# The bits by which R marks a string's encoding, from the manual "R Internals".
_MARKS = {4: "latin-1", 8: "utf-8"}
_NA_PAYLOAD = 1954
_LONGEST_SEQUENCE = 100_000_000


class NotData(DataError):
    """An object such as a function or a formula."""


@dataclass(frozen=True)
class Converter:
    """`encoding` is that of the strings which carry no mark of their own."""

    encoding: str

    def pairs(self, node: Any) -> Iterator[tuple[str, Any]]:
        """The names and nodes of a linked list, which holds attributes or the objects of save()."""
        while node is not None and node.info.type.name == "LIST":
            name = self._symbol(node.tag)
            held, node = node.value
            yield name, held

    def value(self, node: Any) -> Any:
        """The value of any object."""
        kind, items, attributes = self._opened(node)
        classes = self._listed(attributes, "class")
        if kind == "NILVALUE":
            return None
        if "data.frame" in classes:
            return self._frame(items, attributes)
        if kind == "VEC" and "POSIXlt" not in classes:
            return self._list(items, self._listed(attributes, "names"))
        layout = {name: self._listed(attributes, name) for name in ("names", "dim", "tsp")}
        if "dimnames" in attributes:
            _, labels, titles = self._opened(attributes["dimnames"])
            layout["dimnames"] = [self._opened(each)[1] for each in labels]
            layout["variables"] = self._listed(titles, "names")
        given = {name: part for name, part in layout.items() if part and kind != "VEC"}
        return as_value(self._vector(kind, items, attributes), given, "table" in classes)

    def _opened(self, node: Any) -> tuple[str, Any, dict[str, Any]]:
        """R's type, the elements and the attributes' nodes."""
        kind = node.info.type.name
        if kind == "ALTREP":
            about, state, attributes = node.value
            kind, items = self._expanded(self._symbol(about.value[0]), state)
            return kind, items, dict(self.pairs(attributes))
        items = [self._text(each) for each in node.value] if kind == "STR" else node.value
        return kind, items, dict(self.pairs(node.attributes))

    def _expanded(self, form: str, state: Any) -> tuple[str, Any]:
        """The elements of a vector that R stored in a compact form."""
        if form in ("compact_intseq", "compact_realseq"):
            count, first, step = state.value
            if count > _LONGEST_SEQUENCE:
                raise DataError(f"a sequence has more than {_LONGEST_SEQUENCE:,} elements.")
            return "INT" if "int" in form else "REAL", first + step * np.arange(count)
        if form != "deferred_string" and not form.startswith("wrap_"):
            raise DataError(f"a vector is stored in a package's own form ({form}).")
        kind, items, _ = self._opened(state.value[0])
        if form != "deferred_string":
            return kind, items
        numbers = np.ma.filled(np.ma.asarray(items).astype(float), 0)
        is_na = (numbers.view(np.uint64) & 0xFFFFFFFF == _NA_PAYLOAD) & np.isnan(numbers)
        is_na |= np.ma.getmaskarray(items)
        label = number_label if kind == "REAL" else "{:.0f}".format
        texts = ["NaN" if each != each else label(each) for each in numbers.tolist()]
        return "STR", [None if gap else text for text, gap in zip(texts, is_na, strict=True)]

    def _text(self, node: Any) -> str | None:
        encoding = next((name for bit, name in _MARKS.items() if node.info.gp & bit), self.encoding)
        try:
            return None if node.value is None else str(node.value, encoding)
        except UnicodeError:
            raise DataError(
                f"the text {node.value[:40]!r} is not {encoding}. Pass encoding=: before version"
                ' 4.2, R on Windows wrote "cp1252".'
            ) from None

    def _symbol(self, node: Any) -> str:
        return str(self._text((node.referenced_object or node).value))

    def _listed(self, attributes: dict[str, Any], name: str) -> list[Any]:
        """The elements of an attribute, or none if it is not there."""
        if name not in attributes:
            return []
        kind, items, _ = self._opened(attributes[name])
        return list(items if kind == "STR" else as_column(_TYPES[kind], _filled(items)).tolist())

    def _vector(self, kind: str, items: Any, attributes: dict[str, Any]) -> Any:
        """The elements as one flat array of their class."""
        classes = self._listed(attributes, "class")
        zone = [*self._listed(attributes, "tzone"), ""][0] or "UTC"
        if "POSIXlt" in classes:
            fields = zip(self._listed(attributes, "names"), items, strict=True)
            return _clock_times({name: self._opened(node)[1] for name, node in fields}, zone)
        if kind == "CPLX":
            return items
        if kind not in _TYPES:
            raise NotData("it is not data, but a function, formula or the like.")
        if "integer64" in classes:
            # The package bit64 keeps these in the bits of doubles, with the least as NA.
            whole = np.asarray(items, dtype=float).view(np.int64)
            missing = whole == np.iinfo(np.int64).min
            return pd.arrays.IntegerArray(whole, missing) if missing.any() else whole
        values = np.array(items, dtype=object) if kind == "STR" else _filled(items)
        if "haven_labelled_spss" in classes:
            missing = pd.Series(values).isin(self._listed(attributes, "na_values"))
            if limits := self._listed(attributes, "na_range"):
                missing |= pd.Series(values).between(*limits)
            values[missing.to_numpy()] = None
        if "factor" in classes:
            # A Categorical cannot have NA as a level, so it takes the label that R prints.
            levels = [
                "<NA>" if each is None else each for each in self._listed(attributes, "levels")
            ]
            return as_column("ordered" if "ordered" in classes else "factor", values, levels)
        if "POSIXct" in classes:
            return as_column("POSIXct", values).tz_convert(zone)
        return as_column("Date" if "Date" in classes else _TYPES[kind], values)

    def _list(self, nodes: list[Any], names: list[str | None]) -> list[Any] | dict[str, Any]:
        keys = unique_names([name or "" for name in names])
        parts = []
        for position, node in enumerate(nodes):
            try:
                parts.append(self.value(node))
            except NotData as error:
                warn(f"element {repr(keys[position]) if keys else position + 1} is None: {error}")
                parts.append(None)
        return dict(zip(keys, parts, strict=True)) if keys else parts

    def _frame(self, nodes: list[Any], attributes: dict[str, Any]) -> pd.DataFrame:
        named = zip(self._listed(attributes, "names"), nodes, strict=True)
        columns = [column for name, node in named for column in self._columns(name or "", node)]
        names = pd.Index([name for name, _ in columns])
        if names.has_duplicates:
            raise DataError(
                f"a data frame repeats the column name {listing(names[names.duplicated()])}."
                " Rename it in R, with make.unique(names(x))."
            )
        labels = self._listed(attributes, "row.names")
        # R stores automatic row names as NA and the number of rows.
        if len(labels) == 2 and labels[0] is pd.NA:
            return as_frame(columns, numbered_rows(abs(int(labels[1]))))
        return as_frame(columns, as_index([str(label) for label in labels]))

    def _columns(self, name: str, node: Any) -> list[tuple[str, Any]]:
        """A column, or one for each of a matrix's or inner frame's, named as R prints them."""
        kind, items, attributes = self._opened(node)
        classes = self._listed(attributes, "class")
        if "data.frame" in classes or len(self._listed(attributes, "dim")) > 1:
            table = self.value(node)
            is_named = isinstance(table, pd.DataFrame) and labels_of(table.columns)
            parts = [part.array for _, part in pd.DataFrame(table).items()]
            labels = is_named or range(1, len(parts) + 1)
            names = [f"{name}.{label}" for label in labels] if len(parts) > 1 else [name]
            return list(zip(names, parts, strict=False))
        if kind == "VEC" and "POSIXlt" not in classes:
            return [(name, pd.Series(self._list(items, []), dtype=object).to_numpy())]
        return [(name, self._vector(kind, items, attributes))]


def _filled(numbers: Any) -> Any:
    # R's NA is a signalling NaN, which would make numpy warn at each later step.
    floats = np.ma.filled(np.ma.asarray(numbers).astype(float), np.nan)
    return np.where(np.isnan(floats), np.nan, floats)


def _clock_times(fields: dict[str, Any], zone: str) -> Any:
    """The times of a POSIXlt, whose years count from 1900 and months from 0."""
    year, month, day, hour, minute, second, summer = (
        _filled(fields[name]) for name in ("year", "mon", "mday", "hour", "min", "sec", "isdst")
    )
    days = pd.to_datetime({"year": year + 1900, "month": month + 1, "day": day})
    times = days + pd.to_timedelta(3600 * hour + 60 * minute + second, unit="s")
    return pd.DatetimeIndex(times).tz_localize(zone, ambiguous=summer > 0).as_unit("us").array
