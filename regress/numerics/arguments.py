"""Checks on arguments that are flags, numbers or plain vectors of numbers."""

import inspect
import math
import reprlib
from decimal import Decimal
from numbers import Real

import numpy as np
import pandas as pd

from regress.errors import ArgumentError, DataError
from regress.numerics.triangle import Floats


def flag(name: str, value: object) -> bool:
    """A logical argument. Text is refused, since ``"FALSE"`` would count as true."""
    if isinstance(value, int | np.integer | np.bool_) and value in (0, 1):
        return bool(value)
    raise ArgumentError(f"{name} must be True or False, not {reprlib.repr(value)}.")


def number_array(name: str, value: object) -> Floats:
    """Numbers in any shape, as doubles with NaN for missing values."""
    try:
        array = np.asarray(value)
    except ValueError:
        raise ArgumentError(f"{name} must be numeric, but its rows differ in length.") from None
    if isinstance(getattr(value, "dtype", None), pd.CategoricalDtype):
        raise ArgumentError(f"{name} must be numeric, not a factor.")
    if array.dtype.kind in "biuf":
        return array.astype(float, copy=False)
    items = [np.nan if item is None or item is pd.NA else item for item in array.flat]
    for item in items:
        if not isinstance(item, Real | Decimal | np.bool_):
            found = repr(str(item)) if isinstance(item, str) else type(item).__name__
            raise ArgumentError(f"{name} must be numeric, not {found}.")
    try:
        return np.array(items, float).reshape(array.shape)
    except OverflowError:
        raise ArgumentError(f"{name} must be small enough for a double.") from None


def numbers(name: str, value: object) -> Floats:
    """The same as a flat vector, a matrix by columns. None is not one."""
    if value is None:
        raise ArgumentError(f"{name} must be numeric, not None.")
    return number_array(name, value).ravel(order="F")


def one_number(name: str, value: object, above: float = -math.inf) -> float:
    """One finite number that is greater than `above`; a vector of length 1 will do, as in R."""
    array = numbers(name, value)
    if len(array) != 1 or not math.isfinite(array[0]):
        raise ArgumentError(f"{name} must be one finite number, not {reprlib.repr(value)}.")
    if array[0] <= above:
        raise ArgumentError(f"{name} must be greater than {above:g}, not {array[0]:g}.")
    return float(array[0])


def check_in_memory(verb: str, *data: object) -> None:
    """Refuse what only looks like rows: a Dask collection, or a function named ``df`` or so."""
    for each in data:
        if hasattr(type(each), "compute"):
            raise DataError(
                f"{verb}() needs the rows in memory, and was given Dask data. Call .compute() "
                "on it first, or on a sample of it."
            )
        if inspect.isfunction(each):
            raise DataError(
                f"{verb}() was given a function as its data. `from regress import *` makes "
                f"{each.__name__} a function: assign your data to that name after the import, "
                "or give it another."
            )
