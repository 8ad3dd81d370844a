"""Checks on the numbers that the verbs on a model, and their plots, take as arguments."""

import math
from numbers import Real
from typing import Any

import numpy as np

from regress.errors import ArgumentError, DataError
from regress.language.conversion import as_value
from regress.language.values import Coded, Floats, array_of, as_vector, kind_of


def checked_amount(value: object, name: str, zero_ok: bool = True) -> float:
    """One finite number that is not negative."""
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    amount = float(value) if is_number else math.nan  # type: ignore[arg-type]
    if not 0 <= amount < math.inf or not (amount or zero_ok):
        wanted = "number, 0 or more" if zero_ok else "positive number"
        raise ArgumentError(f"{name} must be one {wanted}, not {value!r:.80}.")
    return amount


def checked_count(value: object, name: str, lowest: int = 0, highest: float = math.inf) -> int:
    """One whole number within these limits."""
    count = float(value) if isinstance(value, Real) else math.nan
    if not (count.is_integer() and lowest <= count <= highest):
        limits = f"from {lowest} to {highest:,}" if highest < math.inf else f"of {lowest} or more"
        raise ArgumentError(f"{name} must be a whole number {limits}, not {value!r:.80}.")
    return int(count)


def numeric_column(given: Any, name: str) -> Floats:
    """One vector of numbers, with NaN where one is missing."""
    value = as_value(given, name)
    if isinstance(value, Coded):
        raise DataError(f"{name} must be numeric, but it is {kind_of(value)}.")
    if array_of(value).size != len(array_of(value)):
        raise DataError(f"{name} must be one column of numbers, not several.")
    return as_vector(value)


def finite_numbers(given: Any, name: str) -> Floats:
    """Any number of finite numbers, a matrix by columns."""
    value = as_value(given, name)
    if isinstance(value, Coded) or not np.isfinite(as_vector(value)).all():
        raise ArgumentError(f"{name} must be finite numbers, not {given!r:.80}.")
    return as_vector(value)


def numeric_array(given: Any, argument: str, expected: str) -> Floats:
    """`given` as an array of numbers, or an error saying what is `expected`."""
    try:
        return np.array(given, dtype=float)
    except (TypeError, ValueError):
        raise ArgumentError(f"{argument} must be {expected}, not {given!r:.80}.") from None
