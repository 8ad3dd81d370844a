"""Functions that sort vectors and find things in them."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from regress.base.collation import sort_text
from regress.base.operators import first_match
from regress.base.registry import Reach, r_function
from regress.base.values import (
    Coded,
    Factor,
    Floats,
    Value,
    array_of,
    as_logical,
    as_vector,
    flag,
    flat,
    is_missing,
    one_string,
    take,
)
from regress.errors import FormulaError, choose

_TIES = ("average", "first", "min", "max")


def _sort_keys(x: Value) -> Floats:
    """Numbers that sort as the elements of `x` do, with NaN for NA."""
    if not isinstance(x, Coded):
        return as_vector(x)
    codes = x.values if isinstance(x, Factor) else x.codes_in(sort_text(x.levels))
    return np.where(codes < 0, np.nan, codes)


@r_function("order", reach=Reach.COLUMN)
def _order(*values: Value, decreasing: Value | None = None) -> Value:
    sign = -1 if flag(decreasing, "decreasing") else 1
    keys = [sign * _sort_keys(each) for each in reversed(values)]
    if len(set(map(len, keys))) > 1:
        raise FormulaError("the arguments of order() differ in length.")
    places: Value = np.lexsort(keys) + 1
    return places


@r_function("sort", reach=Reach.COLUMN)
def _sort(x: Value, decreasing: Value | None = None) -> Value:
    places = array_of(_order(x, decreasing=decreasing)) - 1
    return take(flat(x), places[~is_missing(flat(x))[places]])


@r_function("rank", reach=Reach.COLUMN)
def _rank(x: Value, *, na_last: Value | None = None, ties_method: Value | None = None) -> Value:
    keys = _sort_keys(x)
    if na_last is not None:
        choose("na.last", one_string(na_last, "na.last"), ["keep"])
    elif np.isnan(keys).any():
        raise FormulaError('rank() would put missing values last; add na.last = "keep".')
    ties = "average" if ties_method is None else one_string(ties_method, "ties.method")
    return np.array(pd.Series(keys).rank(method=choose("ties.method", ties, _TIES)))


@r_function("rev", reach=Reach.COLUMN)
def _rev(x: Value) -> Value:
    return take(flat(x), slice(None, None, -1))


@r_function("duplicated", reach=Reach.COLUMN)
def _duplicated(x: Value) -> Value:
    if array_of(x).shape[1:] > (1,):
        raise FormulaError("a vector is needed here, but this is a matrix.")
    return as_logical(pd.Index(_sort_keys(x)).duplicated())


@r_function("unique", reach=Reach.COLUMN)
def _unique(x: Value) -> Value:
    return take(x, np.flatnonzero(array_of(_duplicated(x)) == 0))


@r_function("match", reach=Reach.FIRST)
def _match(x: Value, table: Value) -> Value:
    places = first_match(x, table)
    return np.where(places < 0, np.nan, places + 1)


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
