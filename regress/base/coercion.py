"""``as.numeric`` and its kin. As in R, their results have no names."""

from typing import Any

import numpy as np

from regress.base.conversion import is_vector
from regress.base.elements import as_whole, elements, is_frame, is_list
from regress.base.labels import annotated, like, names_of
from regress.base.limits import in_formula
from regress.base.precision import as_typed
from regress.base.registry import Reach
from regress.base.sharing import shared
from regress.base.values import (
    Coded,
    Dates,
    Factor,
    Floats,
    Logical,
    Text,
    Vector,
    as_text,
)
from regress.base.values import as_logical as flags_from
from regress.base.values import as_vector as doubles
from regress.errors import ArgumentError, listing, warn
from regress.results.display import NamedList

_TRUTH = {
    **dict.fromkeys(("TRUE", "true", "True", "T"), 1.0),
    **dict.fromkeys(("FALSE", "false", "False", "F"), 0.0),
}


def _numbers(x: Any) -> Floats:
    if is_frame(x):
        if len(x) != 1:
            raise ArgumentError('x is a data frame; pick a column, as in x["name"], or one row.')
        return np.array([_numbers(column)[0] for _, column in x.items()])
    value = elements(x)
    if isinstance(value, Factor):
        return value.level_numbers()
    if not isinstance(value, Text):
        return doubles(value)
    numbers = np.array([*map(_read, value.levels)], float)
    unread = set(value.used_levels()) & {value.levels[i] for i in np.flatnonzero(np.isnan(numbers))}
    if unread := {each for each in unread if each.strip() not in ("", "NA", "NaN")}:
        warn(f"NAs introduced by coercion: as.numeric() cannot read {listing(sorted(unread))}.")
    return value.lookup(numbers, np.nan)


def _read(text: str) -> float:
    # Python would also read 1_000, and digits of other scripts.
    try:
        return float(text) if text.isascii() and "_" not in text else np.nan
    except ValueError:
        return np.nan


@shared("as.numeric", "as.double", reach=Reach.ROW)
def as_numeric(x: Vector) -> np.ndarray | float:
    """Doubles: a factor's codes from 1, the numbers that text spells, a date's days since 1970.

    This is R's ``as.numeric``. Text that is no number becomes NA, with a warning.

    Examples
    --------
    >>> show(as_numeric(factor(["b", "a", "b"])))
    [1] 2 1 2
    """
    return _numbers(x)


@shared("as.integer", reach=Reach.ROW)
def as_integer(x: Vector) -> np.ndarray | int:
    """The whole parts of `as_numeric`; doubles if one is missing (R's ``as.integer``).

    Examples
    --------
    >>> show(as_integer([2.9, -2.9]))
    [1]  2 -2
    """
    return np.asarray(as_whole(np.trunc(_numbers(x))))


@shared("as.logical", reach=Reach.ROW)
def as_logical(x: Vector) -> Logical:
    """Whether each number is not zero, or each string spells TRUE (R's ``as.logical``).

    Examples
    --------
    >>> show(as_logical(["T", "false", "yes"]))
    [1]  TRUE FALSE    NA
    """
    value = elements(x)
    if isinstance(value, Coded):
        return Logical(value.lookup([_TRUTH.get(each, np.nan) for each in value.levels], np.nan))
    return flags_from(doubles(value) != 0, np.isnan(doubles(value)))


@shared("as.character", reach=Reach.ROW)
def as_character(x: Vector) -> Text:
    """Each element as text, numbers to 15 digits; None if missing (R's ``as.character``).

    Examples
    --------
    >>> show(as_character([1e5, 0.1 + 0.2, None]))
    [1] "1e+05" "0.3"   NA
    """
    return as_text(as_typed([elements(x)])[0])


@shared("as.vector", reach=Reach.ROW)
def as_vector(x: Vector) -> Any:
    """The bare elements, a matrix's by column and a factor's as text (R's ``as.vector``).

    Examples
    --------
    >>> show(as_vector(matrix([1, 2, 3, 4], 2, byrow=True)))
    [1] 1 3 2 4
    """
    if is_frame(x):
        return NamedList({str(name): column.copy() for name, column in x.items()})
    if x is None or is_list(x):
        return x
    value = elements(x)
    if isinstance(value, Coded):
        return as_text(value)
    return doubles(value) if isinstance(value, Dates) else value


@shared("unclass", reach=Reach.ROW)
def unclass(x: Vector) -> Any:
    """A factor's codes, a date's number, or a data frame's columns (R's ``unclass``).

    Examples
    --------
    >>> unclass(factor(["b", "a"]))
    [1] 2 1
    attr(,"levels")
    [1] "a" "b"
    """
    if is_frame(x) or not is_vector(x):
        return as_vector(x) if is_frame(x) else x
    value = elements(x)
    if isinstance(value, Factor) and not in_formula():
        codes = annotated(as_whole(_numbers(value)), names_of(x))
        codes.attributes = {"levels": np.array(value.levels, object)}
        return codes
    return like(x, _numbers(value)) if isinstance(value, Factor | Dates) else x
