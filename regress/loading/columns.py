"""The names, classes and row labels that a reader gives its columns."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any

import pandas as pd

from regress.base.collation import collation_key
from regress.errors import ArgumentError, DataError, choose, did_you_mean, listing
from regress.loading.cells import CLASSES
from regress.loading.vectors import as_index


def text_list(given: Any) -> list[str]:
    """One value or several, as a list of text."""
    return [str(each) for each in (given if pd.api.types.is_list_like(given) else [given])]


def given_names(col_names: Any, count: int) -> list[str]:
    """The caller's names for `count` columns."""
    names = text_list(col_names)
    if len(names) != count:
        raise ArgumentError(f"col_names has {len(names)} names for {count} columns.")
    return names


def unique_names(names: Sequence[str]) -> list[str]:
    """The tidyverse's repair: an empty or repeated name gains ``...`` and its position."""
    stems = [re.sub(r"(\.\.\.\d+)+$", "", name) for name in names]
    counts = Counter(stems)
    return [
        stem if stem and counts[stem] == 1 else f"{stem}...{position}"
        for position, stem in enumerate(stems, 1)
    ]


def column_classes(given: Any, names: list[str]) -> list[str | None]:
    """The class asked for each column, if any."""
    if isinstance(given, pd.Series) and given.index.inferred_type == "string":
        given = given.to_dict()
    if isinstance(given, Mapping):
        by_position = {position_of(name, names, "colClasses"): kind for name, kind in given.items()}
        given = [by_position.get(position) for position in range(len(names))]
    kinds = list(given) if pd.api.types.is_list_like(given) else [given]
    if not kinds or len(names) % len(kinds):
        raise ArgumentError(f"colClasses has {len(kinds)} entries for {len(names)} columns.")
    kinds = ["numeric" if kind == "double" else kind for kind in kinds]
    chosen = [None if kind is None else choose("colClasses", kind, CLASSES) for kind in kinds]
    return chosen * (len(names) // len(kinds))


def position_of(column: object, names: list[str], argument: str = "row_names") -> int:
    """The place from 0 of a column given by name, or by position from 1."""
    if isinstance(column, str) and column in names:
        return names.index(column)
    if isinstance(column, Integral) and 1 <= int(column) <= len(names):
        return int(column) - 1
    raise ArgumentError(
        f"{argument} must give a column's name, or its position from 1 to {len(names)},"
        f" not {column!r}.{did_you_mean(str(column), names)}"
    )


def row_labels(name: str, cells: Sequence[str | None], lines: list[int]) -> pd.Index:
    """The row names in a column, which must be there and differ."""
    seen: dict[str, int] = {}
    for line, label in zip(lines, cells, strict=True):
        if not label or label in seen:
            fault = f"repeats {label!r} of line {seen[label]}" if label else "has none"
            raise DataError(
                f"column {name!r} cannot give the row names: line {line} {fault}. To keep it as"
                " a column, leave out row_names= and give every column a name in the header."
            )
        seen[label] = line
    return as_index(list(seen))


def given_row_labels(row_names: Any, count: int) -> pd.Index:
    """The caller's names for `count` rows."""
    labels = pd.Index(text_list(row_names))
    if len(labels) != count:
        raise ArgumentError(f"row_names has {len(labels)} names for {count} rows.")
    if labels.has_duplicates:
        raise ArgumentError(f"row_names repeats {listing(labels[labels.duplicated()])}.")
    return as_index(labels.tolist())


def as_factor(texts: Any) -> pd.Categorical:
    """Text as a factor whose levels are in R's order."""
    return pd.Categorical(texts, categories=sorted(set(texts) - {None}, key=collation_key))
