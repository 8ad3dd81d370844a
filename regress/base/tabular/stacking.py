"""``rbind`` of data frames."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

import numpy as np
import pandas as pd

from regress.base.elements import elements, is_frame, joined, shape_of
from regress.base.labels import as_result, counted_rows, dimnames_of, has_automatic_rows
from regress.base.limits import check_size
from regress.base.tabular.frames import assembled, column_of, frame_of, row_index
from regress.base.values import Factor, Logical, Text, Value, as_text, length, take
from regress.errors import DataError, listing
from regress.printing.containers import label_text


def stacked_frames(pairs: Sequence[tuple[str, Any]]) -> pd.DataFrame:
    """These tagged frames, matrices and single rows, below the columns of the first frame."""
    frames = [x for _, x in pairs if is_frame(x)]
    pairs = [(tag, x) for tag, x in pairs if not is_frame(x) or x.size]
    first = next((x for _, x in pairs if is_frame(x)), max(frames, key=lambda x: x.shape[1]))
    if not pairs:
        return pd.DataFrame(first, copy=True)
    names = list(first.columns) or [f"X{j + 1}" for j in range(length(elements(pairs[0][1])))]
    blocks = [_as_rows(x, names) for _, x in pairs]
    check_size(sum(each.size for each in blocks))
    columns = [stacked_column([each.iloc[:, j] for each in blocks]) for j in range(len(names))]
    return assembled(names, columns, _row_names(pairs, blocks))


def _as_rows(x: Any, names: list[Any]) -> pd.DataFrame:
    if shape_of(x) is None and not isinstance(x, Mapping):
        if isinstance(x, list | tuple):
            cells = [np.nan if each is None else each for each in x]
        else:
            value = elements(x)
            cells = [take(value, slice(i, i + 1)) for i in range(length(value))]
        if not cells or len(names) % len(cells):
            raise DataError(f"rbind() cannot fit {len(cells)} values to {len(names)} columns.")
        columns = [column_of(cells[j % len(cells)]) for j in range(len(names))]
        return frame_of([("x", each) for each in columns]).set_axis(names, axis=1)
    rows = x if is_frame(x) else frame_of([("", x)])
    if rows.shape[1] != len(names):
        raise DataError(f"rbind() cannot fit {rows.shape[1]} columns to {len(names)}.")
    is_unnamed = not isinstance(x, Mapping) and dimnames_of(x)[1] is None
    if is_unnamed or list(rows.columns) == names:
        return rows
    if strangers := [name for name in rows.columns if name not in names]:
        raise DataError(
            f"rbind() matches columns by name, and {listing(strangers)} is not among "
            f"{listing(names, 10)}."
        )
    if not rows.columns.is_unique or len(set(names)) < len(names):
        raise DataError("rbind() cannot match columns whose names repeat.")
    return rows[names]


def stacked_column(pieces: Sequence[pd.Series]) -> Any:
    """One column from several. A factor gains the levels of the later pieces."""
    values: list[Value] = [elements(each) for each in pieces]
    first = values[0]
    if not isinstance(first, Factor) and len({each.dtype for each in pieces}) == 1:
        return pd.concat(pieces, ignore_index=True).array
    if not isinstance(first, Factor):
        return as_result(joined([as_text(v) if isinstance(v, Factor) else v for v in values]))
    known = [v if isinstance(v, Factor | Logical) else _as_factor(as_text(v)) for v in values]
    whole = joined(known)
    assert isinstance(whole, Factor | Text)
    is_ordered = all(each.ordered for each in values if isinstance(each, Factor))
    return as_result(Factor(whole.values, whole.levels, is_ordered))


def _as_factor(text: Text) -> Factor:
    return Factor(text.values, text.levels)


def _row_names(pairs: Sequence[tuple[str, Any]], blocks: list[pd.DataFrame]) -> pd.Index:
    """Rows are counted on until one has a name; after that each frame brings its own labels."""
    tags = [tag for tag, _ in pairs]
    if not any(tags) and all(map(has_automatic_rows, blocks)):
        return counted_rows(sum(map(len, blocks)))
    labels, is_counting = list[str](), True
    for (tag, given), block in zip(pairs, blocks, strict=True):
        is_counted = has_automatic_rows(block)
        # As in R, a vector's tag is not used below rows that are only counted.
        tag = "" if is_counting and shape_of(given) is None else tag
        is_counting = is_counting and is_counted and not tag
        start = len(labels) if is_counting or not (tag or is_frame(given)) else 0
        own = counted_rows(len(block)) + start if is_counted else block.index
        if tag:
            labels += [tag] if len(block) == 1 else [f"{tag}.{label_text(e)}" for e in own]
        else:
            labels += map(label_text, own)
    return row_index(_made_unique(labels))


def _made_unique(labels: list[str]) -> list[str]:
    """A label that was seen before gets the first number that makes it new."""
    taken, suffixes = set(labels), dict[str, "count[int]"]()
    for place, label in enumerate(labels):
        if label in suffixes:
            numbered = (f"{label}{number}" for number in suffixes[label])
            labels[place] = next(each for each in numbered if each not in taken)
            taken.add(labels[place])
        else:
            suffixes[label] = count(1)
    return labels
