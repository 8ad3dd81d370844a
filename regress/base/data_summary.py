"""R's ``summary`` of a column or of a data frame."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import checked_count
from regress.base.attributes import mode, names
from regress.base.classes import IMPLICIT_CLASSES, classes_of
from regress.base.conversion import as_value
from regress.base.elements import count_of, elements, in_pandas, shape_of
from regress.base.labels import dimnames_of
from regress.base.values import (
    Dates,
    Factor,
    Logical,
    Text,
    Value,
    as_numbers,
    is_missing,
    length,
)
from regress.errors import UnknownKeyError, did_you_mean
from regress.numerics.descriptive import accurate_mean, quantiles
from regress.printing.containers import Style, label_text, label_texts
from regress.printing.layout import matrix_text, named_vector_text, row_positions
from regress.printing.numbers import NOT_A_NUMBER, format_numbers, signif, summary_digits, zap_small
from regress.printing.text import justify, text_width
from regress.results.labelled import NamedMatrix, NamedVector
from regress.results.records import Record

_SIX = ("Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max.")
_MISSING = "NA's"


class ColumnSummary(NamedVector):
    """The summary of one column. Values made from it are ordinary named vectors."""

    def cells(self, digits: int | None = None) -> list[str]:
        """The values as text; counts are whole numbers beside whatever else there is."""
        if self.dtype.kind == "i":
            return justify(map(str, self), right=True)
        if self.dtype.kind != "f":
            return [label_text(each) for each in self]
        # The count of NAs is among the values beside which a small one is rounded away.
        digits, values = digits or summary_digits(), self.to_numpy(copy=True)
        values[np.isfinite(values)] = zap_small(values[np.isfinite(values)], digits + 4)
        return format_numbers(values[:6], digits) + [f"{count:.0f}" for count in self.iloc[6:]]

    def __repr__(self) -> str:
        cells = self.cells()
        if len(self) == len(_SIX) and self.isna().all():
            cells = [""] * len(_SIX)
        if isinstance(self.iloc[0], pd.Timestamp):
            cells = [f'"{cell}"' for cell in cells]
        return named_vector_text(label_texts(self.index), cells)


@dataclass(frozen=True, eq=False, repr=False)
class FrameSummary:
    """The summary of each column of a data frame; ``s["name"]`` is that of one."""

    names: tuple[str, ...]
    columns: tuple[ColumnSummary, ...]
    digits: int | None = None

    def __getitem__(self, name: str) -> ColumnSummary:
        if name not in self.names:
            raise UnknownKeyError(
                f"there is no column {name!r}.{did_you_mean(str(name), self.names)}"
            )
        return self.columns[self.names.index(name)]

    def to_frame(self) -> pd.DataFrame:
        """The printed cells, such as ``"Mean   :42.98  "``, under the centred names."""
        headers, columns = [], []
        for name, column in zip(self.names, self.columns, strict=True):
            labels, cells = justify(label_texts(column.index)), column.cells(self.digits)
            indent = math.floor(text_width(labels[0]) - text_width(name) / 2)
            headers.append(" " * indent + name)
            columns.append([f"{label}:{cell}  " for label, cell in zip(labels, cells, strict=True)])
        rows = list(zip_longest(*columns))
        return pd.DataFrame(rows, [""] * len(rows), headers, dtype=object)

    def __repr__(self) -> str:
        if not self.columns:
            return "< table of extent 0 x 0 >"
        table = self.to_frame()
        columns = [[cell or "" for cell in column] for column in table.to_numpy().T]
        return matrix_text(list(table.index), list(table.columns), columns, right=False)


def summarise_data(
    data: Any, maxsum: int | None = None, digits: int | None = None, quantile_type: int = 7
) -> ColumnSummary | FrameSummary:
    """R's ``summary`` of a column, or of each column of a matrix or data frame.

    A factor gets at most `maxsum` lines. A column's values are rounded to `digits`, and a frame's
    are only printed with them.
    """
    data, kind = in_pandas(data), checked_count("quantile_type", quantile_type, 1, 9)
    room = maxsum if maxsum is None else checked_count("maxsum", maxsum, 2)
    digits = digits if digits is None else checked_count("digits", digits, 1, 22)
    shape = shape_of(data)
    if shape is None or len(shape) > 2:
        column = _summarise_column(elements(data), room or 100, kind)
        if digits and column.dtype.kind == "f":
            column.iloc[:6] = [signif(each, digits) for each in column.iloc[:6]]
        return column
    table, labels = pd.DataFrame(data), dimnames_of(data)[1]
    names = [f"V{j + 1}" for j in range(shape[1])] if labels is None else label_texts(labels)
    columns = (as_value(column, str(name)) for name, column in table.items())
    summaries = tuple(_summarise_column(each, room or 7, kind) for each in columns)
    return FrameSummary(tuple(names), summaries, digits)


class ListSummary(NamedMatrix):
    """The length, class and mode of each part of a list."""

    def __repr__(self) -> str:
        return self.styled_text(Style(quote=False))


def summarise_list(parts: Any) -> ListSummary:
    """R's ``summary`` of a list."""
    items = [*parts.values()] if isinstance(parts, Mapping) else parts
    sizes = (
        len([*e]) if isinstance(e, Record) else 1 if callable(e) else count_of(e) for e in items
    )
    kinds = (classes_of(each)[0] for each in items)
    columns = {
        "Length": justify(map(str, sizes), right=True),
        "Class": ["-none-" if kind in IMPLICIT_CLASSES else kind for kind in kinds],
        "Mode": [*map(mode, items)],
    }
    return ListSummary(columns, names(parts) or row_positions(len(items)))


def _summarise_column(value: Value, maxsum: int, quantile_type: int) -> ColumnSummary:
    missing = is_missing(value)
    gaps = {_MISSING: int(missing.sum())} if missing.any() else {}
    if isinstance(value, Text):
        return ColumnSummary({"Length": length(value), "Class": "character", "Mode": "character"})
    if isinstance(value, Factor):
        return ColumnSummary({**_level_counts(value, maxsum - len(gaps)), **gaps}, dtype=np.int64)
    numbers = as_numbers(value)[~missing]
    if isinstance(value, Logical):
        counts = {"FALSE": int(np.sum(numbers == 0)), "TRUE": int(np.sum(numbers == 1))}
        return ColumnSummary({"Mode": "logical", **{k: n for k, n in counts.items() if n}, **gaps})
    centre = accurate_mean(numbers) if len(numbers) else NOT_A_NUMBER
    six: Any = np.insert(quantiles(numbers, np.linspace(0, 1, 5), quantile_type), 3, centre)
    if isinstance(value, Dates):
        six = pd.to_datetime(np.floor(six) * value.unit, unit="s")
    return ColumnSummary({**dict(zip(_SIX, six, strict=True)), **gaps})


def _level_counts(factor: Factor, room: int) -> dict[str, int]:
    counts = np.bincount(factor.values[factor.values >= 0], minlength=len(factor.levels))
    if len(counts) <= room:
        return dict(zip(factor.levels, counts.tolist(), strict=True))
    order = np.argsort(-counts, kind="stable")
    commonest = {factor.levels[i]: int(counts[i]) for i in order[: room - 1]}
    return {**commonest, "(Other)": int(counts[order[room - 1 :]].sum())}
