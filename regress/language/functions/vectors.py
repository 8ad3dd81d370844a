"""Functions that build and rearrange vectors."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from regress.errors import FormulaError
from regress.language.collation import sort_text
from regress.language.conversion import as_value
from regress.language.functions.registry import Reach, r_function
from regress.language.operators import recycle
from regress.language.values import (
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
    is_missing,
    length,
    one_count,
    one_number,
    strings_of,
    take,
    text_from,
)

SizeCheck = Callable[[float], None]


@r_function("c", reach=Reach.COLUMN)
def _combine(*values: Value, _check_size: SizeCheck) -> Value:
    _check_size(sum(array_of(each).size for each in values))
    if any(isinstance(each, Coded) for each in values):
        text = text_from(np.concatenate([strings_of(each) for each in values]))
        factors = [each for each in values if isinstance(each, Factor)]
        if len(factors) < len(values):
            return text
        levels = tuple(dict.fromkeys(level for each in factors for level in each.levels))
        return Factor(text.codes_in(levels), levels)
    numbers = np.concatenate([as_vector(each) for each in values])
    if all(isinstance(each, Logical) for each in values):
        return Logical(numbers)
    return Dates(numbers, values[0].unit) if isinstance(values[0], Dates) else numbers


@r_function("cbind", reach=Reach.ROW)
def _cbind(*values: Value, _names: list[str], _check_size: SizeCheck) -> Value:
    columns, names = list[Floats](), list[str]()
    for value, name in zip(values, _names, strict=True):
        if isinstance(value, Matrix):
            columns += list(value.values.T)
            names += value.names or [""] * value.values.shape[1]
        else:
            columns.append(as_numbers(value))
            names.append(name)
    if not columns:
        raise FormulaError("cbind() is given no columns.")
    _check_size(max(map(len, columns)) * len(columns) / 100)
    return Matrix(np.array(recycle(*columns)).T, tuple(names) if any(names) else None)


@r_function("as.matrix", reach=Reach.ROW)
def _as_matrix(x: Value) -> Value:
    return x if isinstance(x, Matrix) else Matrix(as_numbers(x)[:, None])


def colon(first: Value, last: Value, check_size: SizeCheck) -> Value:
    """``first:last``, in steps of one."""
    start, end = one_number(first, "each side of :"), one_number(last, "each side of :")
    return _steps(start, end, 1 if end >= start else -1, check_size)


def _steps(start: float, end: float, step: float, check_size: SizeCheck) -> Value:
    if step == 0 or not (end - start) / step >= 0:
        raise FormulaError(f"steps of {step:g} do not lead from {start:g} to {end:g}.")
    check_size((end - start) / step)
    steps = start + step * np.arange(int((end - start) / step + 1e-10) + 1, dtype=float)
    is_whole = start.is_integer() and abs(step) == 1 and abs(start) < 2**31
    return steps.astype(np.int64) if is_whole else steps


@r_function("seq", reach=Reach.COLUMN)
def _seq(
    from_: Value | None = None,
    to: Value | None = None,
    by: Value | None = None,
    length_out: Value | None = None,
    along_with: Value | None = None,
    *,
    _check_size: SizeCheck,
) -> Value:
    if from_ is not None and all(each is None for each in (to, by, length_out, along_with)):
        return colon(np.ones(1), from_, _check_size) if length(from_) == 1 else _seq_along(from_)
    start = 1.0 if from_ is None else one_number(from_, "from")
    end = 1.0 if to is None else one_number(to, "to")
    step = None if by is None else one_number(by, "by")
    if length_out is None and along_with is None:
        return _steps(
            start, end, (1 if end >= start else -1) if step is None else step, _check_size
        )
    count = length(along_with) if along_with is not None else one_count(length_out, "length.out")  # type: ignore[arg-type]
    _check_size(count)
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
def _seq_len(length_out: Value, *, _check_size: SizeCheck) -> Value:
    _check_size(count := one_count(length_out, "length.out"))
    return np.arange(1, count + 1)


@r_function("rep", reach=Reach.COLUMN)
def _rep(
    x: Value,
    times: Value | None = None,
    length_out: Value | None = None,
    each: Value | None = None,
    *,
    _check_size: SizeCheck,
) -> Value:
    x = as_vector(x) if isinstance(x, Matrix) else x
    copies = 1 if each is None else one_count(each, "each", 1)
    _check_size(max(1, length(x)) * copies)
    places = np.repeat(np.arange(length(x)), copies)
    if length_out is not None and len(places):
        _check_size(count := one_count(length_out, "length.out"))
        return take(x, np.resize(places, count))
    counts = np.ones(1) if times is None else as_vector(times)
    if len(counts) not in (1, len(places)) or not np.all(counts >= 0):
        raise FormulaError("times must be one count, or one for each element.")
    _check_size(counts.sum() * (max(1, len(places)) if len(counts) == 1 else 1))
    whole = counts.astype(np.intp)
    return take(x, np.tile(places, whole[0]) if len(counts) == 1 else np.repeat(places, whole))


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


def sort_keys(x: Value) -> Floats:
    """Numbers that sort as the elements of `x` do, with NaN for NA."""
    if not isinstance(x, Coded):
        return as_vector(x)
    codes = x.values if isinstance(x, Factor) else x.codes_in(sort_text(x.levels))
    return np.where(codes < 0, np.nan, codes)


def _flat(x: Value) -> Value:
    return as_vector(x) if isinstance(x, Matrix) else x


@r_function("order", reach=Reach.COLUMN)
def _order(x: Value, *, decreasing: Value | None = None) -> Value:
    return (
        np.argsort(sort_keys(x) * (-1 if flag(decreasing, "decreasing") else 1), kind="stable") + 1
    )


@r_function("sort", reach=Reach.COLUMN)
def _sort(x: Value, decreasing: Value | None = None) -> Value:
    places = array_of(_order(x, decreasing=decreasing)) - 1
    return take(_flat(x), places[~is_missing(_flat(x))[places]])


@r_function("rank", reach=Reach.COLUMN)
def _rank(x: Value) -> Value:
    keys = sort_keys(x)
    if np.isnan(keys).any():
        raise FormulaError("rank() would put missing values last; drop those rows first.")
    return np.asarray(pd.Series(keys).rank())


@r_function("rev", reach=Reach.COLUMN)
def _rev(x: Value) -> Value:
    return take(_flat(x), slice(None, None, -1))


@r_function("unique", reach=Reach.COLUMN)
def _unique(x: Value) -> Value:
    return take(_flat(x), np.sort(np.unique(sort_keys(x), return_index=True)[1]))


@r_function("diff", reach=Reach.COLUMN)
def _diff(x: Value, lag: Value | None = None) -> Value:
    numbers, step = as_vector(x), 1 if lag is None else one_count(lag, "lag", 1)
    return numbers[step:] - numbers[:-step]


@r_function("which", reach=Reach.COLUMN)
def _which(x: Value) -> Value:
    return np.flatnonzero(np.abs(as_vector(x)) > 0) + 1


def _register_extreme(name: str, locate: Callable[[Floats], Any]) -> None:
    def function(x: Value) -> Value:
        numbers = as_vector(x)
        return np.array([] if np.isnan(numbers).all() else [locate(numbers) + 1])

    r_function(name, reach=Reach.COLUMN)(function)


_register_extreme("which.min", np.nanargmin)
_register_extreme("which.max", np.nanargmax)


def _register_running(name: str, operation: np.ufunc) -> None:
    r_function(name, reach=Reach.COLUMN)(lambda x: operation.accumulate(as_vector(x)))


_register_running("cumsum", np.add)
_register_running("cumprod", np.multiply)
_register_running("cummin", np.minimum)
_register_running("cummax", np.maximum)
