"""Functions that reduce a vector to a few numbers. Unlike in pandas, one NA makes the result NA."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from regress.arguments import flag
from regress.base.elements import as_whole, elements, is_whole, joined, numbers_of
from regress.base.limits import in_formula
from regress.base.ordering import sort_keys
from regress.base.registry import Reach
from regress.base.sharing import shared
from regress.base.values import (
    Factor,
    Floats,
    Logical,
    Value,
    Vector,
    is_missing,
    length,
    take,
)
from regress.errors import ArgumentError, warn
from regress.numerics.compensated import sum_rows


def _pooled(values: Sequence[Any], na_rm: bool) -> Value:
    value = elements(values[0]) if len(values) == 1 else joined([*map(elements, values)])
    return take(value, np.flatnonzero(~is_missing(value))) if flag("na_rm", na_rm) else value


def _extremes(verb: str, values: Sequence[Any], na_rm: bool, ends: list[int]) -> Value:
    """The smallest element, for the end 0, and the largest, for 1."""
    value = _pooled(values, na_rm)
    if isinstance(value, Factor) and not value.ordered:
        raise ArgumentError(f"{verb}() has no meaning for a factor that is not ordered.")
    if not length(value):
        if in_formula():
            return np.full(len(ends), np.nan)
        warn(f"{verb}() has no values to choose from, so the result is infinite.")
        return np.array([np.inf, -np.inf])[ends]
    keys = sort_keys(value)
    # Both find the first NA, if there is one.
    found = take(value, np.array([np.argmin(keys), np.argmax(keys)])[ends])
    return as_whole(found.values) if isinstance(found, Logical) else found


def _single(value: Value) -> Any:
    return value.item() if isinstance(value, np.ndarray) else value


@shared("min", reach=Reach.SUMMARY)
def min_(*values: Vector, na_rm: bool = False) -> Any:
    """The smallest of all the elements given, numbers, text or dates (R's ``min``).

    Examples
    --------
    >>> min_([3, None, 2], 5, na_rm=True)
    2.0
    """
    return _single(_extremes("min", values, na_rm, [0]))


@shared("max", reach=Reach.SUMMARY)
def max_(*values: Vector, na_rm: bool = False) -> Any:
    """The largest of all the elements given, numbers, text or dates (R's ``max``).

    Examples
    --------
    >>> max_(data("cars"))
    120.0
    """
    return _single(_extremes("max", values, na_rm, [1]))


@shared("range", reach=Reach.SUMMARY)
def range_(*values: Vector, na_rm: bool = False, finite: bool = False) -> np.ndarray:
    """The smallest and the largest element; with `finite`, of those that are (R's ``range``).

    Examples
    --------
    >>> show(range_(data("cars")["dist"]))
    [1]   2 120
    """
    if flag("finite", finite):
        value = _pooled(values, True)
        values = (take(value, np.flatnonzero(np.isfinite(sort_keys(value)))),)
    return _extremes("range", values, na_rm, [0, 1])  # type: ignore[return-value]


def accurate_sum(numbers: Floats) -> float:
    """The sum without the rounding error of its partial sums, as R's nearly is."""
    total, error = sum_rows(numbers) if len(numbers) else (0.0, 0.0)
    return float(total + error if np.isfinite(total + error) else np.sum(numbers))


@shared("sum", reach=Reach.SUMMARY)
def sum_(*values: Vector, na_rm: bool = False) -> float:
    """The sum of all the elements given: an int if they are integers or logical (R's ``sum``).

    Examples
    --------
    >>> sum_(is_na(data("airquality")))
    44
    """
    value = _pooled(values, na_rm)
    total = accurate_sum(numbers_of(value))
    return int(total) if is_whole(value) and abs(total) < 2**53 else total


@shared("prod", reach=Reach.SUMMARY)
def prod(*values: Vector, na_rm: bool = False) -> float:
    """The product of all the elements given (R's ``prod``).

    Examples
    --------
    >>> prod([1, 2, 3], 4)
    24.0
    """
    return float(np.prod(numbers_of(_pooled(values, na_rm)), dtype=np.longdouble))


def _decided(values: Sequence[Any], na_rm: bool, by: bool) -> Logical:
    """`by` if any element is; else NA if any is missing; else the opposite."""
    flags = numbers_of(_pooled(values, na_rm))
    is_decided = np.any(np.abs(flags) > 0 if by else flags == 0)
    unknown = np.isnan(flags).any()
    return Logical(np.array([by if is_decided else np.nan if unknown else not by], float))


@shared("any", reach=Reach.SUMMARY)
def any_(*values: Vector, na_rm: bool = False) -> Logical:
    """Whether any element is true; NA if only a missing one could be (R's ``any``).

    Examples
    --------
    >>> show(any_([False, None]))
    [1] NA
    """
    return _decided(values, na_rm, by=True)


@shared("all", reach=Reach.SUMMARY)
def all_(*values: Vector, na_rm: bool = False) -> Logical:
    """Whether every element is true; NA if that depends on a missing one (R's ``all``).

    Examples
    --------
    >>> all_([False, None])
    False
    """
    return _decided(values, na_rm, by=False)
