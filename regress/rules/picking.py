"""R's ``[``, ``[[`` and ``$``."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from regress.base.conversion import as_value, holds_objects, to_python
from regress.base.elements import is_frame
from regress.base.indexing import pick, positions
from regress.base.operators import colon
from regress.base.values import Factor, Logical, Positions, Text, Value, strings_of
from regress.errors import ArgumentError, UnknownKeyError, did_you_mean
from regress.fitting.call import ModelCall
from regress.fitting.written_call import WrittenCall
from regress.language.deparser import deparse
from regress.language.parser import parse
from regress.language.syntax import children
from regress.marginal.table import MarginalTable
from regress.models.linear.aov_summary import AovSummary
from regress.printing.containers import label_text
from regress.results.array_labels import Labels
from regress.results.arrays import NamedArray
from regress.results.display import NamedList, PlainList
from regress.results.labelled import AnovaTable
from regress.results.records import Record
from regress.rules.cells import Cells, is_list

ALL = slice(None)


def index_value(index: Any) -> Value:
    """An index as a vector. A slice is R's ``a:b``, which includes its end."""
    if not isinstance(index, slice):
        return Cells.of(index).value
    if index.start is None or index.stop is None or index.step is not None:
        raise ArgumentError("a range is written with both its ends, as in R(x)[2:5].")
    return colon(as_value(index.start), as_value(index.stop))


def places_of(index: Any, count: int, names: Sequence[object] | None = None) -> Positions:
    """The places from 0 that one index picks, with -1 for NA or beyond the end."""
    if isinstance(index, slice) and index == ALL:
        return np.arange(count)
    if type(index) is int and 0 < index <= count:  # Loops come here often.
        return np.array([index - 1])
    return positions(index_value(index), count, names)


def cell_places(cells: Cells, index: Any) -> Positions:
    """The places that a single index picks. A matrix with a column a dimension names cells."""
    if np.shape(index)[1:] == (cells.ndim,) and cells.ndim > 1 and cells.shape:
        given = np.asarray(index)
        if not isinstance(index_value(index), Logical):
            axes = zip(given.T, cells.shape, cells.layout.dimnames, strict=True)
            chosen = [places_of(*axis) for axis in axes]
            if any(len(each) != len(given) or np.any(each < 0) for each in chosen):
                raise UnknownKeyError("subscript out of bounds.")
            return np.asarray(np.ravel_multi_index(chosen, cells.shape, order="F"))
    return places_of(index, cells.size, cells.names)


def block_places(cells: Cells, indices: Sequence[Any]) -> tuple[list[Positions], Positions]:
    """The places picked along each dimension, and those of the cells where they cross."""
    if cells.shape is None or len(indices) != cells.ndim:
        raise ArgumentError(f"{len(indices)} indices do not fit {max(cells.ndim, 1)} dimensions.")
    chosen = [
        places_of(*each) for each in zip(indices, cells.shape, cells.layout.dimnames, strict=True)
    ]
    for index, places in zip(indices, chosen, strict=True):
        if np.any(places < 0) and not isinstance(index_value(index), Logical):
            raise UnknownKeyError(f"subscript out of bounds; the sizes are {cells.shape}.")
    grid = np.broadcast_arrays(*np.ix_(*chosen))
    crossed = np.ravel_multi_index(grid, cells.shape, order="F", mode="clip")
    return chosen, np.where(np.min(grid, axis=0) < 0, -1, crossed).ravel(order="F")


def bracket(x: Any, indices: Sequence[Any], drop: bool | None) -> Any:
    """``x[i]``, ``x[i, j]`` and so on."""
    if x is None:
        return None
    if isinstance(x, MarginalTable):
        if len(indices) == 2 and isinstance(indices[1], slice) and indices[1] == ALL:
            return _rows_of_table(x, places_of(indices[0], len(x.labels)))
        x = x.to_frame()
    if is_frame(x) and (len(indices) == 2 or np.ndim(indices[0]) < 2):
        return _of_frame(x, indices, drop)
    if is_list(x) and len(indices) == 1:
        names, parts = parts_of(x)
        places = places_of(indices[0], len(parts), names)
        if names is None or np.any(places < 0):
            return PlainList(parts[i] if i >= 0 else None for i in places)
        return NamedList({names[i]: parts[i] for i in places})
    cells = Cells.of(x)
    if len(indices) > 1:
        picked = _block(cells, indices, drop is not False)
    elif isinstance(indices[0], slice) and indices[0] == ALL and not drop:
        return x
    else:
        picked = _elements(cells, indices[0], bool(drop))
    is_single = picked.shape == (1,) and picked.names is None and all(map(np.isscalar, indices))
    return (replace(picked, shape=None) if is_single else picked).result()


def _rows_of_table(table: MarginalTable, rows: Positions) -> MarginalTable:
    if np.any(rows < 0):
        raise UnknownKeyError(f"subscript out of bounds; there are {len(table.labels)} rows.")
    numbers = {name: values[rows] for name, values in table.numbers.items()}
    return replace(table, labels=table.labels.iloc[rows], numbers=numbers)


def _elements(cells: Cells, index: Any, drops_levels: bool) -> Cells:
    places = cell_places(cells, index)
    value = pick(cells.value, places)
    if drops_levels and isinstance(value, Factor):
        value = as_value(to_python(value).remove_unused_categories())
    picked = Cells.vector(value, _chosen(cells.names, places))
    if cells.ndim == 1 and cells.layout.titles is not None and len(places) > 1:
        return replace(picked, layout=replace(cells.layout, dimnames=picked.layout.dimnames))
    if cells.names is not None and not len(places):
        return replace(picked, layout=NamedArray(picked.layout.values, ((),)))
    return picked


def _block(cells: Cells, indices: Sequence[Any], drop: bool) -> Cells:
    chosen, places = block_places(cells, indices)
    dimnames = tuple(map(_chosen, cells.layout.dimnames, chosen))
    kept = [axis for axis, each in enumerate(chosen) if len(each) != 1 or not drop]
    value = pick(cells.value, places)
    if len(kept) > 1:
        layout = replace(cells.layout, dimnames=dimnames).along(kept, cells.layout.values)
        return Cells(value, tuple(len(chosen[axis]) for axis in kept), layout)
    # One cell keeps a name only if just one dimension has names.
    labelled = [dimnames[axis] for axis in kept] or list(filter(None, dimnames))
    return Cells.vector(value, labelled[0] if len(labelled) == 1 else None)


def _chosen(labels: Labels, places: Positions) -> Labels:
    return labels and tuple(labels[i] if i >= 0 else None for i in places.tolist())


def column_places(frame: pd.DataFrame, index: Any) -> Positions:
    """The places of columns that exist."""
    places = places_of(index, frame.shape[1], frame.columns)
    if np.any(places < 0):
        raise UnknownKeyError(f"undefined columns selected; there are {frame.shape[1]}.")
    return places


def _of_frame(frame: pd.DataFrame, indices: Sequence[Any], drop: bool | None) -> Any:
    if len(indices) == 1:
        return frame.iloc[:, column_places(frame, indices[0])].copy()
    rows = places_of(indices[0], len(frame), frame.index)
    columns = column_places(frame, indices[1])
    if len(columns) == 1 and drop is not False:
        cells = Cells.vector(pick(as_value(frame.iloc[:, columns[0]]), rows))
        return (
            replace(cells, shape=None) if np.isscalar(indices[0]) and cells.size == 1 else cells
        ).result()
    if np.all(rows >= 0):
        picked = frame.iloc[rows, columns].copy()
    else:
        picked = frame.iloc[:, columns].reset_index(drop=True).reindex(rows)
        picked.index = [label_text(frame.index[i]) if i >= 0 else "NA" for i in rows]
    if not picked.index.is_unique:
        picked.index = _made_unique(picked.index)
    if isinstance(frame, AnovaTable):
        is_whole = len(columns) == frame.shape[1]
        return AnovaTable.build(dict(picked.items()), picked.index, frame.heading * is_whole)
    return picked


def _made_unique(labels: pd.Index) -> list[str]:
    """A repeated row is labelled 7.1, 7.2 and so on."""
    texts = [label_text(each) for each in labels.tolist()]
    taken, counts, made = set(texts), dict[str, int](), []
    for text in texts:
        label = text
        while text in counts and label in taken:
            counts[text] += 1
            label = f"{text}.{counts[text]}"
        counts.setdefault(text, 0)
        taken.add(label)
        made.append(label)
    return made


def parts_of(x: Any) -> tuple[list[str] | None, Sequence[Any]]:
    """The names and parts of a list."""
    if isinstance(x, list | tuple):
        return None, x
    return [label_text(name) for name in x], _Parts(x)


class _Parts(Sequence[Any]):
    """A model works out some parts only when they are asked for."""

    def __init__(self, whole: Any) -> None:
        self.whole, self.keys = whole, list(whole)

    def __len__(self) -> int:
        return len(self.keys)

    def __getitem__(self, place: Any) -> Any:
        return self.whole[self.keys[place]]


def double_bracket(x: Any, indices: Sequence[Any]) -> Any:
    """``x[[i]]`` or ``x[[i, j]]``."""
    if x is None:
        return None
    x = list(x) if holds_objects(x) else x
    if isinstance(x, AovSummary) and list(indices) == [1]:  # R has it in a list of one.
        return AnovaTable.build(dict(x.items()), x.index, "")
    if isinstance(x, ModelCall | WrittenCall) and list(indices) == [2]:
        return deparse(children(parse(repr(x)))[0])  # The formula, which R code takes so.
    if len(indices) == 1 and (is_frame(x) or is_list(x)):
        names, parts = parts_of(x)
        index = index_value(indices[0])
        if isinstance(index, Text) and strings_of(index)[0] not in (names or ()):
            return None
        return parts[_only(positions(index, len(parts), names))]
    cells = Cells.of(x)
    places = (
        cell_places(cells, indices[0]) if len(indices) == 1 else block_places(cells, indices)[1]
    )
    value = pick(cells.value, np.array([_only(places)]))
    return replace(Cells.vector(value), shape=None).result()


def _only(places: Positions) -> int:
    if len(places) != 1 or places[0] < 0:
        raise UnknownKeyError("subscript out of bounds: [[ takes one element that exists.")
    return int(places[0])


def dollar(x: Any, name: str) -> Any:
    """``x$name``: the part that has this name or alone begins with it, else None."""
    if x is None or isinstance(x, list | tuple):
        return None
    if not (is_frame(x) or isinstance(x, Mapping | Record)):
        raise ArgumentError("$ takes a part of a list or a data frame, not of a vector or matrix.")
    known = {label_text(key): key for key in x}
    matches = [name] if name in known else [key for key in known if key.startswith(name)]
    if len(matches) != 1 and isinstance(x, Record):
        # R's own result may have the part, so NULL could be a wrong answer.
        raise UnknownKeyError(f"there is no part named {name!r}.{did_you_mean(name, known)}")
    return x[known[matches[0]]] if len(matches) == 1 else None
