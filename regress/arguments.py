"""The one set of checks on arguments. Each takes the argument's name, then its value."""

import inspect
import math
import reprlib
from contextlib import suppress
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from regress.errors import ArgumentError, DataError

Floats = NDArray[np.float64]


def flag(name: str, value: object) -> bool:
    """A logical argument. Text is refused, since ``"FALSE"`` would count as true."""
    if isinstance(value, pd.Series | np.ndarray) and value.size == 1:
        value = np.asarray(value).item()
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


def _as_real(value: object) -> float:
    """The number that `value` is, or that is its one element; NaN for anything else."""
    if isinstance(value, pd.Series | np.ndarray) and value.size == 1:
        value = np.asarray(value).item()
    return float(value) if isinstance(value, Real) else math.nan


def checked_amount(name: str, value: object, zero_ok: bool = True) -> float:
    """One finite number that is not negative."""
    amount = math.nan if isinstance(value, bool) else _as_real(value)
    if not 0 <= amount < math.inf or not (amount or zero_ok):
        wanted = "number, 0 or more" if zero_ok else "positive number"
        raise ArgumentError(f"{name} must be one {wanted}, not {value!r:.80}.")
    return amount


def checked_count(name: str, value: object, lowest: int = 0, highest: float = math.inf) -> int:
    """One whole number within these limits."""
    count = _as_real(value)
    if not (count.is_integer() and lowest <= count <= highest):
        limits = f"from {lowest} to {highest:,}" if highest < math.inf else f"of {lowest} or more"
        raise ArgumentError(f"{name} must be a whole number {limits}, not {value!r:.80}.")
    return int(count)


def checked_level(name: str, value: object) -> float:
    """A confidence level or other share, which lies between 0 and 1."""
    level = _as_real(value)
    if not 0 < level < 1:
        raise ArgumentError(f"{name} must lie between 0 and 1, such as 0.95, not {value!r:.80}.")
    return level


def numeric_column(name: str, value: object) -> Floats:
    """One vector of numbers, with NaN where one is missing."""
    if isinstance(value, pd.DataFrame | np.ndarray) and math.prod(value.shape[1:]) > 1:
        raise DataError(f"{name} must be one column of numbers, not several.")
    try:
        return numbers(name, value)
    except ArgumentError as error:
        raise DataError(*error.args) from None


def finite_numbers(name: str, value: object) -> Floats:
    """Any number of finite numbers, a matrix by columns."""
    with suppress(ArgumentError):
        if np.isfinite(array := numbers(name, value)).all():
            return array
    raise ArgumentError(f"{name} must be finite numbers, not {value!r:.80}.")


def numeric_array(name: str, value: Any, expected: str) -> Floats:
    """A copy of `value` as an array of numbers, or an error saying what is `expected`."""
    try:
        return np.array(value, dtype=float)
    except (TypeError, ValueError):
        raise ArgumentError(f"{name} must be {expected}, not {value!r:.80}.") from None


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


def one_text(name: str, value: object) -> str:
    """One string; a vector that holds just one will do, as in R."""
    is_listed = isinstance(value, list | tuple) and len(value) == 1
    if is_listed or getattr(value, "shape", None) == (1,):
        value = next(iter(value))  # type: ignore[call-overload]
    if not isinstance(value, str):
        raise ArgumentError(f"{name} must be one string, not {value!r:.80}.")
    return str(value)
