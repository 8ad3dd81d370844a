"""The elements that R loops over, and how it joins the answers into a vector or matrix."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from regress.base.arrays.shapes import from_polars, named_or_bare, read_array
from regress.base.conversion import as_value, is_vector
from regress.base.values import strings_of
from regress.errors import ArgumentError
from regress.printing.containers import label_text
from regress.results.array_labels import Labels
from regress.results.arrays import NamedArray
from regress.results.display import NamedList, PlainList
from regress.results.labelled import NamedMatrix
from regress.results.records import Record

_NUMBERS = (float, int, np.number, np.bool_)


def is_list(x: Any) -> bool:
    """Whether R would hold `x` as a list, and not as an atomic vector."""
    if isinstance(x, list | tuple) and not isinstance(x, PlainList):
        return not all(map(pd.api.types.is_scalar, x))
    is_frame = isinstance(from_polars(x), pd.DataFrame) and not isinstance(x, NamedMatrix)
    return is_frame or isinstance(x, Mapping | Record | PlainList)


def elements(x: Any, name: str, use_text: bool = False) -> tuple[list[Any], Labels]:
    """The parts of a list, columns of a frame or elements of a vector, and their names."""
    if x is None:
        return [], None
    x = from_polars(x)
    if isinstance(x, Record):
        return [x[part] for part in x], tuple(x)
    if isinstance(x, Mapping | pd.DataFrame) and is_list(x):
        return [part for _, part in x.items()], tuple(map(label_text, x))
    if is_list(x):
        return list(x), None
    if not is_vector(x):
        if not pd.api.types.is_list_like(x, allow_sets=False):
            raise ArgumentError(f"{name} must be a vector or list, not a {type(x).__name__}.")
        return elements(list(x), name, use_text)
    array = read_array(x, name)
    items = array.values.ravel(order="F").tolist()
    if isinstance(x, list | tuple):  # Whole numbers stay whole beside a None.
        items = [read if own is None else own for own, read in zip(x, items, strict=True)]
    if array.values.dtype.kind in "Mm":
        items = list(pd.Series(array.values.ravel(order="F")))
    names = array.dimnames[0] if array.ndim == 1 else None
    is_factor = isinstance(getattr(x, "dtype", None), pd.CategoricalDtype)
    if names is None and use_text and not is_factor and _is_text(array.values):
        names = tuple(items)
    return items, names


def _is_text(values: NDArray[Any]) -> bool:
    return values.dtype == object and any(isinstance(each, str) for each in values.flat)


def as_list(answers: Sequence[Any], names: Labels) -> NamedList | PlainList:
    """R's list. One whose names repeat goes without them, as a mapping would lose parts."""
    if not names or len(set(names)) < len(names):
        return PlainList(answers)
    return NamedList(dict(zip(map(label_text, names), answers, strict=True)))


def as_atomic(answer: Any) -> NamedArray | None:
    """One answer as a vector or matrix, if it is one. A dict of single values is a named vector."""
    if isinstance(answer, Mapping) and answer and all(map(_is_single, answer.values())):
        values = joined([read_array(each) for each in answer.values()])
        return NamedArray(values, (tuple(map(label_text, answer)),))
    return read_array(answer) if is_vector(answer) and not is_list(answer) else None


def _is_single(x: Any) -> bool:
    return is_vector(x) and not is_list(x) and np.size(x) == 1


def joined(parts: Sequence[NamedArray]) -> NDArray[Any]:
    """All the values, in the one type that holds them: logical, number or text."""
    flats = [part.values.ravel(order="F") for part in parts]
    if any(map(_is_text, flats)):
        return np.concatenate([strings_of(as_value(each)) for each in flats])
    return NamedArray.of(np.concatenate(flats)).values


def stacked(answers: Sequence[Any]) -> tuple[NDArray[Any], list[NamedArray]] | None:
    """Answers of one length as the columns of a matrix, and each as an array if it has labels."""
    if answers and all(isinstance(each, _NUMBERS) for each in answers):
        return np.array(answers)[None], []
    parts = [part for part in map(as_atomic, answers) if part is not None]
    if len(parts) < len(answers) or len({part.size for part in parts}) != 1 or not parts[0].size:
        return None
    return joined(parts).reshape((-1, len(parts)), order="F"), parts


def names_within(part: NamedArray) -> Labels:
    """The names of an answer's elements; a matrix has none."""
    return part.dimnames[0] if part.ndim == 1 else None


def joined_names(outer: Labels, parts: Sequence[NamedArray]) -> Labels:
    """The names that R's ``unlist`` gives: ``a.x`` for element x of part a, else ``a1``."""
    if outer is None and not any(map(names_within, parts)):
        return None
    names = []
    for tag, part in zip(outer or [""] * len(parts), parts, strict=True):
        for i, own in enumerate(names_within(part) or [""] * part.size, 1):
            numbered = f"{tag}{i}" if tag and part.size > 1 else tag
            names.append((f"{tag}.{own}" if tag else own) if own else numbered)
    return tuple(names)


def simplified(answers: Sequence[Any], names: Labels, simplify: bool | str) -> Any:
    """R's ``simplify2array``: a vector, a matrix with a column for each answer, or else a list."""
    if simplify not in (True, False, "array"):
        raise ArgumentError(f'simplify must be True, False or "array", not {simplify!r:.80}.')
    columns = stacked(answers) if simplify else None
    if columns is None:
        return as_list(answers, names)
    values, parts = columns
    if len(values) == 1:
        return named_or_bare(values[0], joined_names(names, parts) if parts else names)
    first = parts[0]
    if simplify == "array" and first.ndim > 1 and all(p.shape == first.shape for p in parts):
        cells = values.reshape((*first.shape, -1), order="F")
        titles = first.titles and (*first.titles, "")
        return replace(NamedArray(cells, (*first.dimnames, names)), titles=titles)
    return NamedArray(values, (names_within(first), names)).result()
