"""``which``, ``unique``, ``match`` and sets: finding things in vectors."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import flag, numbers
from regress.base.elements import as_whole, elements, is_frame, joined, numbers_of, shape_of
from regress.base.labels import dimnames_of, names_of, shaped, with_dimnames, with_names
from regress.base.limits import in_formula
from regress.base.operators import first_match, is_in
from regress.base.ordering import sort_keys
from regress.base.registry import Reach
from regress.base.sharing import for_python, shared
from regress.base.values import (
    Floats,
    Logical,
    Positions,
    Value,
    Vector,
    as_logical,
    as_vector,
    kind_of,
    take,
)
from regress.errors import ArgumentError


def _named_places(x: Any, places: Positions) -> Any:
    names = names_of(x)
    return with_names(places + 1, None if names is None else names[places])


@shared("which", reach=Reach.COLUMN)
def which(x: Vector, arr_ind: bool = False, useNames: bool = True) -> Any:
    """The positions, from 1, where a condition is true, with their names (R's ``which``).

    Parameters
    ----------
    x : array-like of bool
        A missing value counts as false.
    arr_ind : bool
        For a matrix, whether to give the row and column of each.
    useNames : bool
        Whether the result of `arr_ind` has names.

    Examples
    --------
    >>> which(c(a=1, b=5, c=7) > 2)
    b c
    2 3
    """
    value, shape = elements(x), shape_of(x)
    if not isinstance(value, Logical) and not in_formula():
        raise ArgumentError(f"x must be a condition, such as x > 0, but it is {kind_of(value)}.")
    places = np.flatnonzero(np.abs(as_vector(value)) > 0)
    has_names = flag("useNames", useNames)
    if not flag("arr_ind", arr_ind) or shape is None:
        return _named_places(x, places)
    cells, rows = np.column_stack(np.unravel_index(places, shape, order="F")), dimnames_of(x)[0]
    if not has_names:
        return with_dimnames(cells + 1)
    columns = ["row", "col"] if len(shape) == 2 else [f"dim{k + 1}" for k in range(len(shape))]
    return with_dimnames(cells + 1, None if rows is None else rows[cells[:, 0]], columns)


def _extreme(x: Any, locate: Callable[[Floats], Any]) -> Any:
    values = numbers_of(x)
    present = np.flatnonzero(~np.isnan(values))
    if not len(present):
        return present
    place = present[[locate(values[present])]]
    return int(place[0]) + 1 if names_of(x) is None else _named_places(x, place)


@shared("which.max", reach=Reach.COLUMN)
def which_max(x: Vector) -> Any:
    """The position, from 1, of the first largest value, with its name (R's ``which.max``).

    Returns
    -------
    int or NamedVector
        An empty array if every value is missing.

    Examples
    --------
    >>> which_max(hatvalues(lm("Species ~ Area", data("gala"))))
    Isabela
         16
    """
    return _extreme(x, np.argmax)


@shared("which.min", reach=Reach.COLUMN)
def which_min(x: Vector) -> Any:
    """The position of the first smallest value, as `which_max` gives it (R's ``which.min``).

    Examples
    --------
    >>> which_min([3, 1, 2])
    2
    """
    return _extreme(x, np.argmin)


def _repeats(x: Any, from_last: bool) -> Any:
    """Whether each element of a vector, or row of a matrix or frame, was seen before."""
    shape = shape_of(x)
    if is_frame(x):
        keys = np.array([sort_keys(elements(column)) for _, column in x.items()]).T
    else:
        keys = sort_keys(elements(x)).reshape(
            shape if len(shape or ()) == 2 else (-1, 1), order="F"
        )
    if not keys.size:
        return np.zeros(len(keys), bool)
    keep = "last" if flag("fromLast", from_last) else "first"
    return pd.DataFrame(keys).duplicated(keep=keep).to_numpy()


@shared("duplicated", reach=Reach.COLUMN)
def duplicated(x: Vector, *, fromLast: bool = False) -> Logical:
    """Whether each element, or row, repeats an earlier one, or a later (R's ``duplicated``).

    Examples
    --------
    >>> show(duplicated([1, 2, 1]))
    [1] FALSE FALSE  TRUE
    """
    return as_logical(_repeats(x, fromLast))


@shared("unique", reach=Reach.COLUMN)
def unique(x: Vector, *, fromLast: bool = False) -> Any:
    """The distinct elements, or rows, in the order in which they come (R's ``unique``).

    Examples
    --------
    >>> show(unique([3, 1, 3, np.nan]))
    [1]  3  1 NA
    """
    kept, shape = np.flatnonzero(~_repeats(x, fromLast)), shape_of(x)
    if is_frame(x):
        return x.iloc[kept]
    if shape is None or len(shape) != 2:
        return None if x is None else take(elements(x), kept)
    rows, columns = dimnames_of(x)
    cells = (kept[:, None] + shape[0] * np.arange(shape[1])).ravel(order="F")
    rows = None if rows is None else rows[kept]
    return shaped(take(elements(x), cells), (len(kept), shape[1]), rows, columns)


@shared("match", reach=Reach.FIRST)
def match(x: Vector, table: Vector, nomatch: float = np.nan) -> Any:
    """Where each element first stands in `table`, from 1, or else `nomatch` (R's ``match``).

    Examples
    --------
    >>> show(match(["b", "z"], ["a", "b"]))
    [1]  2 NA
    """
    places = first_match(elements(x), elements(table, "table"))
    absent = numbers("nomatch", nomatch)
    if len(absent) != 1:
        raise ArgumentError("nomatch must be one number, or np.nan.")
    return as_whole(np.where(places < 0, absent[0], places + 1))


@shared("is.element", reach=Reach.FIRST)
def is_element(el: Vector, table: Vector) -> Logical:
    """Whether each element is in `table`, which is never NA (R's ``%in%`` and ``is.element``).

    Examples
    --------
    >>> show(is_element([1, 5], [1, 2]))
    [1]  TRUE FALSE
    """
    return is_in(elements(el, "el"), elements(table, "table"))


def _distinct(value: Value) -> Value:
    return take(value, np.flatnonzero(~_repeats(value, False)))


def _members(x: Vector, y: Vector, wanted: bool) -> Value:
    value = _distinct(elements(x))
    return take(value, np.flatnonzero(is_in(value, elements(y, "y")).values == wanted))


@for_python
def union(x: Vector, y: Vector) -> Any:
    """The distinct elements of two vectors, in the order in which they come (R's ``union``).

    Examples
    --------
    >>> show(union([3, 1], [1, 2]))
    [1] 3 1 2
    """
    return _distinct(joined([elements(x), elements(y, "y")]))


@for_python
def intersect(x: Vector, y: Vector) -> Any:
    """The distinct elements of `x` that are in `y` (R's ``intersect``).

    Examples
    --------
    >>> show(intersect([3, 1, 2], [2, 3]))
    [1] 3 2
    """
    return _members(x, y, True)


@for_python
def setdiff(x: Vector, y: Vector) -> Any:
    """The distinct elements of `x` that are not in `y` (R's ``setdiff``).

    Examples
    --------
    >>> show(setdiff([3, 1, 2], [1]))
    [1] 3 2
    """
    return _members(x, y, False)
