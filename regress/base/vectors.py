"""Functions that build and rearrange vectors."""

from typing import Any

import numpy as np
import pandas as pd

from regress.base.conversion import as_value, to_python
from regress.base.indexing import positions
from regress.base.limits import check_size
from regress.base.operators import colon, in_one_unit, natural_unit, recycle, steps
from regress.base.registry import Reach, r_function, tagged
from regress.base.values import (
    Coded,
    Dates,
    Factor,
    Floats,
    Logical,
    Matrix,
    Value,
    array_of,
    as_numbers,
    as_vector,
    flag,
    flat,
    length,
    one_count,
    one_number,
    strings_of,
    take,
    text_from,
    with_array,
)
from regress.errors import FormulaError


def _joined(values: tuple[Value, ...]) -> Value:
    """Vectors end to end, as the one kind that holds them all."""
    first = values[0]
    if isinstance(first, Dates):
        unit = min(each.unit for each in values if isinstance(each, Dates))
        return with_array(first.in_unit(unit), np.concatenate(in_one_unit(*values)))
    if any(isinstance(each, Coded) for each in values):
        text = text_from(np.concatenate([strings_of(each) for each in values]))
        factors = [each for each in values if isinstance(each, Factor)]
        if len(factors) < len(values):
            return text
        levels = tuple(dict.fromkeys(level for each in factors for level in each.levels))
        is_ordered = all(each.ordered and each.levels == levels for each in factors)
        return Factor(text.codes_in(levels), levels, is_ordered)
    numbers = np.concatenate([array_of(flat(each)) for each in values])
    return Logical(numbers) if all(isinstance(each, Logical) for each in values) else numbers


@r_function("c", reach=Reach.COLUMN)
def _combine(*parts: Any, **named: Any) -> Any:
    names, values = zip(*tagged(parts, named), strict=True)
    check_size(sum(array_of(each).size for each in values))
    joined = _joined(values)
    if any(names) and len(names) == length(joined):
        return pd.Series(to_python(joined), names)
    return joined


@r_function("replace", reach=Reach.COLUMN)
def _replace(x: Value, list: Value, values: Value) -> Value:
    places = positions(list, length(x))
    places = places[places >= 0] if isinstance(list, Logical) else places
    if (
        isinstance(x, Matrix | Factor)
        or np.any(places < 0)
        or length(values) not in (1, len(places))
    ):
        raise FormulaError(
            "replace() takes a vector that is not a factor, places within it, "
            "and one value or one for each place."
        )
    sources = np.arange(length(x))
    sources[places] = length(x) + np.arange(length(values))
    return take(_joined((x, values)), sources)


@r_function("cbind", reach=Reach.ROW, tags_symbols=True)
def _cbind(*parts: Any, **named: Any) -> Value:
    columns, names = list[Floats](), list[str]()
    for name, value in tagged(parts, named):
        if isinstance(value, Matrix):
            columns += list(value.values.T)
            names += value.names or [""] * value.values.shape[1]
        else:
            columns.append(as_numbers(value))
            names.append(name)
    if not columns:
        raise FormulaError("cbind() is given no columns.")
    check_size(max(map(len, columns)) * len(columns) / 100)
    return Matrix(np.array(recycle(*columns)).T, tuple(names) if any(names) else None)


@r_function("as.matrix", reach=Reach.ROW)
def _as_matrix(x: Value) -> Value:
    return x if isinstance(x, Matrix) else Matrix(as_numbers(x)[:, None])


@r_function("matrix", reach=Reach.COLUMN)
def _matrix(
    data: Value,
    nrow: Value | None = None,
    ncol: Value | None = None,
    byrow: Value | None = None,
) -> Value:
    cells = as_vector(data)
    width = 1 if ncol is None else one_count(ncol, "ncol", 1)
    height = -(-len(cells) // width) if nrow is None else one_count(nrow, "nrow", 1)
    if nrow is not None and ncol is None:
        width = -(-len(cells) // height)
    check_size(float(height) * width)
    if not len(cells) or height * width % len(cells):
        raise FormulaError(f"{len(cells)} values do not fill a {height} x {width} matrix.")
    filled = np.resize(cells, height * width)
    return Matrix(filled.reshape((height, width), order="C" if flag(byrow, "byrow") else "F"))


@r_function("drop", reach=Reach.ROW)
def _drop(x: Value) -> Value:
    return flat(x) if array_of(x).shape[1:] == (1,) else x


@r_function("seq", reach=Reach.COLUMN)
def _seq(
    from_: Value | None = None,
    to: Value | None = None,
    by: Value | None = None,
    length_out: Value | None = None,
    along_with: Value | None = None,
) -> Value:
    if from_ is not None and all(each is None for each in (to, by, length_out, along_with)):
        return colon(np.ones(1), from_) if length(from_) == 1 else _seq_along(from_)
    start = 1.0 if from_ is None else one_number(from_, "from")
    end = 1.0 if to is None else one_number(to, "to")
    step = None if by is None else one_number(by, "by")
    if length_out is None and along_with is None:
        return steps(start, end, (1 if end >= start else -1) if step is None else step)
    count = 0 if along_with is None else length(along_with)
    if length_out is not None:
        count = one_count(np.ceil(as_vector(length_out)), "length.out")
    check_size(count)
    if from_ is not None and to is not None:
        if step is not None:
            raise FormulaError("seq() takes at most three of from, to, by and length.out.")
        return np.linspace(start, end, count)
    offsets = (1.0 if step is None else step) * np.arange(count)
    return start + offsets if to is None else end - offsets[::-1]


@r_function("seq_along", reach=Reach.COLUMN)
def _seq_along(along_with: Value) -> Value:
    return np.arange(1, array_of(along_with).size + 1)


@r_function("seq_len", reach=Reach.COLUMN)
def _seq_len(length_out: Value) -> Value:
    check_size(count := one_count(length_out, "length.out"))
    return np.arange(1, count + 1)


@r_function("rep", reach=Reach.COLUMN)
def _rep(
    x: Value,
    times: Value | None = None,
    length_out: Value | None = None,
    each: Value | None = None,
) -> Value:
    x = flat(x)
    copies = 1 if each is None else one_count(each, "each", 1)
    check_size(max(1, length(x)) * copies)
    places = np.repeat(np.arange(length(x)), copies)
    if length_out is not None and len(places):
        check_size(count := one_count(length_out, "length.out"))
        return take(x, np.resize(places, count))
    counts = np.ones(1) if times is None else as_vector(times)
    if len(counts) not in (1, len(places)) or not np.all(counts >= 0):
        raise FormulaError("times must be one count, or one for each element.")
    check_size(counts.sum() * (max(1, len(places)) if len(counts) == 1 else 1))
    whole = counts.astype(np.intp)
    return take(x, np.tile(places, whole[0]) if len(counts) == 1 else np.repeat(places, whole))


@r_function("rep_len", reach=Reach.COLUMN)
def _rep_len(x: Value, length_out: Value) -> Value:
    return _rep(x, length_out=length_out)


def _end(x: Any, n: Value | None, is_head: bool) -> Any:
    """The first or last `n`, or all but ``-n``. A Series or data frame keeps its labels."""
    is_labelled = isinstance(x, pd.Series | pd.DataFrame)
    size = len(x) if is_labelled else length(as_value(x))
    count = 6 if n is None else int(np.clip(one_number(as_value(n), "n"), -size, size))
    count = min(count, size) if count >= 0 else size + count
    rows = slice(count) if is_head else slice(size - count, size)
    return x.iloc[rows] if is_labelled else take(as_value(x), rows)


@r_function("head", reach=Reach.COLUMN, takes_objects=True)
def _head(x: Any, n: Value | None = None) -> Any:
    return _end(x, n, is_head=True)


@r_function("tail", reach=Reach.COLUMN, takes_objects=True)
def _tail(x: Any, n: Value | None = None) -> Any:
    return _end(x, n, is_head=False)


@r_function("diff", reach=Reach.COLUMN)
def _diff(x: Value, lag: Value | None = None, differences: Value | None = None) -> Value:
    step = 1 if lag is None else one_count(lag, "lag", 1)
    count = 1 if differences is None else one_count(differences, "differences", 1)
    numbers = as_numbers(x)
    if count * step >= len(numbers):
        return np.zeros(0)
    for _ in range(count):
        numbers = numbers[step:] - numbers[:-step]
    if isinstance(x, Dates) and x.unit == 1:
        return numbers / natural_unit(numbers)
    return with_array(x, numbers) if isinstance(x, Matrix) else numbers


def _register_running(name: str, operation: np.ufunc) -> None:
    r_function(name, reach=Reach.COLUMN)(lambda x: operation.accumulate(as_vector(x)))


_register_running("cumsum", np.add)
_register_running("cumprod", np.multiply)
_register_running("cummin", np.minimum)
_register_running("cummax", np.maximum)
