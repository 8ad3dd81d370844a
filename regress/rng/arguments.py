"""Checks on the sizes and numbers that the random functions take."""

import math
import reprlib

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from regress.errors import ArgumentError

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

MAX_DRAWS = 100_000_000


def numbers(name: str, value: object) -> Floats:
    """`value` as a flat array of doubles, a matrix by columns; missing values become NaN."""
    try:
        array = np.asarray(value)
        if array.dtype.kind == "O" and not any(isinstance(each, str) for each in array.flat):
            array = np.where(pd.isna(array), np.nan, array).astype(float)
        if array.dtype.kind in "biuf" and value is not None:
            return array.astype(float, copy=False).ravel(order="F")
    except (TypeError, ValueError, OverflowError):
        pass
    raise ArgumentError(f"{name} must be numeric, not {reprlib.repr(value)}.")


def one_number(name: str, value: object) -> float:
    """`value` as one finite number; a vector of length 1 will do, as in R."""
    array = numbers(name, value)
    if len(array) != 1 or not math.isfinite(array[0]):
        raise ArgumentError(f"{name} must be one finite number, not {reprlib.repr(value)}.")
    return float(array[0])


def draw_count(name: str, value: object) -> int:
    """A number of draws; a fraction is dropped, as in R."""
    count = one_number(name, value)
    if count < 0:
        raise ArgumentError(f"{name} must be 0 or more, not {count:g}.")
    if count > MAX_DRAWS:
        raise ArgumentError(
            f"Cannot draw {count:,.15g} values: the limit for one call is {MAX_DRAWS:,}. "
            f"Give a smaller {name}."
        )
    return int(count)


def length_wanted(n: object) -> int:
    """The `n` of ``rnorm(n)``: a count, or a vector that stands for its length."""
    if isinstance(n, pd.DataFrame):
        raise ArgumentError("n must be a number or a vector, not a data frame. Use len(df).")
    length = len(n) if isinstance(n, list | tuple | range) else np.size(np.asarray(n))
    return draw_count("n", n if length == 1 else length)


def flag(name: str, value: object) -> bool:
    """`value` as True or False; 1 and 0 will do, as in R."""
    array = np.asarray(value, dtype=object).ravel()
    if len(array) != 1 or array[0] is pd.NA or array[0] not in (True, False):
        raise ArgumentError(f"{name} must be True or False, not {reprlib.repr(value)}.")
    return bool(array[0])
