"""The elements of any container as one R vector, and vectors joined end to end."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, TypeGuard

import numpy as np
import pandas as pd

from regress.base.conversion import as_value, is_polars, is_vector, series_from_polars
from regress.base.limits import check_size
from regress.base.operators import in_one_unit
from regress.base.values import (
    Coded,
    Dates,
    Factor,
    Floats,
    Logical,
    Matrix,
    Text,
    Value,
    array_of,
    as_text,
    as_vector,
    compact,
    flat,
    kind_of,
    text_from,
    with_array,
)
from regress.errors import DataError
from regress.printing.numbers import is_na
from regress.results.arrays import NamedArray
from regress.results.labelled import NamedMatrix


def in_pandas(x: Any) -> Any:
    """A Polars frame as a pandas one, with its rows counted from 1; anything else as it is."""
    if not is_polars(x) or not hasattr(x, "get_columns"):
        return x
    frame = pd.DataFrame({each.name: series_from_polars(each) for each in x.get_columns()})
    return frame.set_axis(pd.RangeIndex(1, len(frame) + 1))


def is_frame(x: Any) -> TypeGuard[pd.DataFrame]:
    """Whether `x` is a data frame to R, and not a matrix."""
    return isinstance(x, pd.DataFrame) and not isinstance(x, NamedMatrix)


def is_list(x: Any) -> bool:
    """Whether `x` is a list to R. A Python list of single values is a vector."""
    if isinstance(x, list | tuple):
        return not all(map(pd.api.types.is_scalar, x))
    return isinstance(x, Mapping)


def shape_of(x: Any) -> tuple[int, ...] | None:
    """The dimensions of a matrix, array or data frame; None for anything else."""
    shape = getattr(x.values if isinstance(x, Matrix) else x, "shape", ())
    is_held = isinstance(x, Matrix | np.ndarray | pd.DataFrame | NamedArray)
    return tuple(shape) if is_held and len(shape) > 1 else None


def matrix_shape(x: Any) -> tuple[int, int] | None:
    """The rows and columns of a matrix or data frame; None for a vector."""
    shape = shape_of(x)
    if shape is not None and len(shape) > 2:
        raise DataError(f"a vector or matrix is needed, not an array of {len(shape)} dimensions.")
    return None if shape is None else (shape[0], shape[1])


def elements(x: Any, name: str = "x") -> Value:
    """The elements of `x` in R's order, of whatever kind. NULL has none, and NA is logical."""
    if x is None:
        return Logical(np.zeros(0))
    if isinstance(x, bool):
        return Logical(np.array([float(x)]))
    if isinstance(x, float):
        return Logical(np.array([x])) if is_na(x) else np.array([x])
    if isinstance(x, str):
        return Text(np.zeros(1, np.int8), (str(x),))
    if hasattr(type(x), "words"):  # A formula, which belongs to a later layer.
        return text_from(x.words)
    if not is_vector(x) and hasattr(type(x), "__float__"):
        return np.array([float(x)])
    if is_frame(x):
        return joined([as_value(column, str(label)) for label, column in x.items()])
    if is_list(x):
        return joined([elements(e, name) for e in (x.values() if isinstance(x, Mapping) else x)])
    if shape_of(x) and not isinstance(x, Matrix):
        x = np.asarray(x).ravel(order="F")
    if isinstance(x, np.ndarray) and x.dtype.kind == "U" and not x.size:
        return Text(np.zeros(0, np.int8), ())
    return flat(as_value(x, name))


def numbers_of(x: Any, name: str = "x") -> Floats:
    """The elements of `x` as doubles. Text and factors are refused."""
    value = elements(x, name)
    if isinstance(value, Coded):
        raise DataError(f"{name} must be numeric, but it is {kind_of(value)}.")
    return as_vector(value)


def is_whole(value: Value) -> bool:
    """Whether R would count in integers with `value`: it holds integers, or TRUE and FALSE."""
    return isinstance(value, Logical) or (
        isinstance(value, np.ndarray) and value.dtype.kind in "iu"
    )


def as_whole(numbers: Floats) -> Value:
    """Whole numbers as integers, unless one is missing or too large."""
    return numbers.astype(np.int64) if np.all(np.abs(numbers) < 2**53) else numbers


def joined(values: Sequence[Value]) -> Value:
    """Vectors end to end, as the one kind that holds them all."""
    check_size(sum(array_of(each).size for each in values))
    # NA and NULL take the kind of whatever they stand beside.
    kinds = [e for e in values if not (isinstance(e, Logical) and np.isnan(e.values).all())]
    if kinds and isinstance(kinds[0], Dates):
        unit = min(each.unit for each in kinds if isinstance(each, Dates))
        return with_array(kinds[0].in_unit(unit), np.concatenate(in_one_unit(*values)))
    if any(isinstance(each, Coded) for each in kinds):
        texts = [as_text(compact(as_text(each))) for each in values]
        factors = [each for each in kinds if isinstance(each, Factor)]
        is_factor = len(factors) == len(kinds)
        sources: Sequence[Coded] = factors if is_factor else texts
        levels = tuple(dict.fromkeys(level for each in sources for level in each.levels))
        place = {level: i for i, level in enumerate(levels)}
        codes = np.concatenate(
            [t.lookup(np.array([place.get(s, -1) for s in t.levels], np.intp), -1) for t in texts]
        )
        if not is_factor:
            return Text(codes, levels)
        return Factor(codes, levels, all(f.ordered and f.levels == levels for f in factors))
    numbers = np.concatenate([array_of(flat(each)) for each in values] or [np.zeros(0)])
    if all(isinstance(each, Logical) for each in values):
        return Logical(numbers)
    is_count = numbers.dtype.kind == "f" and all(map(is_whole, values))
    return as_whole(numbers) if is_count else numbers


def as_double(x: Any) -> Any:
    """A Python int as a float, since a number typed in R is a double; anything else as it is."""
    return float(x) if type(x) is int and abs(x) <= 2**53 else x


def count_of(x: Any) -> int:
    """R's ``length``: the parts of a list or data frame, and the cells of anything else."""
    if isinstance(x, list | tuple | range | Mapping):
        return len(x)
    if shape := shape_of(x):
        return shape[1] if is_frame(x) else math.prod(shape)
    return len(array_of(elements(x)))
