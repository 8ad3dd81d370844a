"""``c`` and its kin, which build vectors from others."""

from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import checked_count
from regress.base.conversion import is_vector
from regress.base.elements import as_double, elements, is_frame, is_list, joined, numbers_of
from regress.base.indexing import positions
from regress.base.labels import as_result, like, names_of, picked, with_names
from regress.base.limits import check_size
from regress.base.registry import Reach, tagged
from regress.base.sharing import for_python, shared
from regress.base.values import Factor, Logical, Value, Vector, length, take
from regress.errors import ArgumentError
from regress.printing.containers import label_text
from regress.results.display import NamedList, PlainList
from regress.results.matching import rearranged

_MAX_DEPTH = 100


def _flattened(tag: str, x: Any, depth: int = 0) -> tuple[Value, list[str] | None]:
    """The elements of `x` with their names: ``a.b`` for b within a, ``a2`` for its second."""
    if depth > _MAX_DEPTH:
        raise ArgumentError(f"lists may be nested at most {_MAX_DEPTH} deep.")
    if is_list(x) or is_frame(x):
        items = x.items() if hasattr(x, "items") else (("", each) for each in x)
        value, names = _together([(label_text(k), e) for k, e in items], depth + 1)
    else:
        value, own = elements(as_double(x)), names_of(x)
        names = None if own is None else [*map(label_text, own)]
    if not tag:
        return value, names
    names = names or [""] * length(value)
    numbers = [""] if len(names) == 1 else range(1, len(names) + 1)
    return value, [f"{tag}.{n}" if n else f"{tag}{i}" for i, n in zip(numbers, names, strict=True)]


def _together(parts: list[tuple[str, Any]], depth: int = 0) -> tuple[Value, list[str] | None]:
    pieces = [_flattened(tag, each, depth) for tag, each in parts]
    value = joined([each for each, _ in pieces])
    if not any(names for _, names in pieces):
        return value, None
    return value, [name for each, names in pieces for name in names or [""] * length(each)]


def _listed(pairs: list[tuple[str, Any]]) -> Any:
    """Lists end to end. A vector among them gives a part for each of its elements."""
    found: list[tuple[str, Any]] = []
    for tag, x in pairs:
        if isinstance(x, PlainList):
            found += [(tag and f"{tag}{i if len(x) > 1 else ''}", e) for i, e in enumerate(x, 1)]
        elif tag or not is_vector(x) or is_frame(x):
            found.append((tag, x))
        else:
            value, names = _flattened("", x)
            cells = as_result(value).tolist()
            found += zip(names or [""] * len(cells), cells, strict=True)
    if not any(tag for tag, _ in found):
        return PlainList(x for _, x in found)
    merged: dict[Any, Any] = {tag or i: x for i, (tag, x) in enumerate(found, 1)}
    if len(merged) < len(found):
        raise ArgumentError("the names of a list must not repeat.")
    return NamedList(merged)


def _joined_names(names: list[str] | None) -> pd.Index | None:
    return None if names is None else rearranged(pd.Index(names))


@shared("c", reach=Reach.COLUMN)
def c(*parts: Vector, **named: Vector) -> Any:
    """Join values end to end, keeping their names (R's ``c``).

    Parameters
    ----------
    *parts, **named : number, text or array-like
        A keyword names its elements, and so do the keys of a dict among `parts`. As in R, a
        bare number is a double. None is left out; for NA write ``np.nan``.

    Returns
    -------
    ndarray, NamedVector or Categorical
        A list if a part is one of regress's lists or results; None if there are no parts.

    Examples
    --------
    >>> c(coef(lm("dist ~ speed", data("cars"))), n=50)
    (Intercept)       speed           n
     -17.579095    3.932409   50.000000
    """
    pairs = tagged(parts, named)
    if not pairs:
        return None
    if any(isinstance(x, PlainList | NamedList) for x in (*parts, *named.values())):
        return _listed(pairs)
    if all(is_vector(x) or is_list(x) or hasattr(type(x), "compute") for _, x in pairs):
        value, names = _together(pairs)
        own = names_of(pairs[0][1]) if len(pairs) == 1 and not pairs[0][0] else None
        return with_names(value, _joined_names(names) if own is None else own)
    return NamedList(dict(pairs)) if all(tag for tag, _ in pairs) else [x for _, x in pairs]


@for_python
def append(x: Vector, values: Vector, after: int | None = None) -> Any:
    """`x` with `values` put in after this many elements, or at the end (R's ``append``).

    Examples
    --------
    >>> show(append([1, 2, 3], 9, after=1))
    [1] 1 9 2 3
    """
    value, names = _together([("", x), ("", values)])
    size = length(elements(x))
    place = size if after is None else min(checked_count("after", after), size)
    order = np.r_[:place, size : length(value), place:size]
    return with_names(take(value, order), _joined_names(names and [names[i] for i in order]))


@shared("replace", reach=Reach.COLUMN)
def replace(x: Vector, list: Vector, values: Vector) -> Any:
    """A copy of `x` with `values` at some places (R's ``replace``).

    Parameters
    ----------
    x : array-like
    list : array-like
        Positions from 1, names, or a condition.
    values : array-like
        One value, or one for each place.

    Examples
    --------
    >>> show(replace([1, 2, 3], 2, 9))
    [1] 1 9 3
    """
    old, index, new = elements(x), elements(list, "list"), elements(values, "values")
    places = positions(index, length(old), names_of(x))
    places = places[places >= 0] if isinstance(index, Logical) else places
    if isinstance(old, Factor) or np.any(places < 0) or length(new) not in (1, len(places)):
        raise ArgumentError(
            "replace() takes a vector that is not a factor, places within it, "
            "and one value or one for each place."
        )
    sources = np.arange(length(old))
    sources[places] = length(old) + np.arange(length(new))
    return like(x, take(joined((old, new)), sources))


@shared("rep", reach=Reach.COLUMN)
def rep(x: Vector, times: Vector = 1, length_out: int | None = None, each: int = 1) -> Any:
    """Repeat the elements of a vector (R's ``rep``).

    Parameters
    ----------
    x : array-like
    times : int or array-like
        How often to repeat the whole, or each element.
    length_out : int, optional
        The length to repeat up to, in place of `times`.
    each : int
        How often to repeat each element first.

    Examples
    --------
    >>> show(rep(["a", "b"], each=2, times=2))
    [1] "a" "a" "b" "b" "a" "a" "b" "b"
    """
    value, copies = elements(as_double(x)), whole_part("each", each)
    check_size(max(1, length(value)) * copies)
    places = np.repeat(np.arange(length(value)), copies)
    if length_out is not None and len(places):
        check_size(count := whole_part("length_out", length_out))
        return picked(x, value, np.resize(places, count))
    counts = numbers_of(1 if times is None else times, "times")
    if len(counts) not in (1, len(places)) or not np.all(counts >= 0):
        raise ArgumentError("times must be one count, or one for each element.")
    check_size(counts.sum() * (max(1, len(places)) if len(counts) == 1 else 1))
    whole = counts.astype(np.intp)
    return picked(x, value, np.tile(places, whole[0]) if len(whole) == 1 else places.repeat(whole))


def whole_part(name: str, count: Any) -> int:
    """A count, of which R takes the whole part, as in ``rep(x, each = n / 2)``."""
    return checked_count(name, np.trunc(count) if isinstance(count, float) else count)


@shared("rep_len", reach=Reach.COLUMN)
def rep_len(x: Vector, length_out: int) -> Any:
    """Repeat a vector up to a length, without its names (R's ``rep_len``).

    Examples
    --------
    >>> show(rep_len([1, 2], 5))
    [1] 1 2 1 2 1
    """
    value = elements(as_double(x))
    check_size(count := whole_part("length_out", length_out))
    if count and not length(value):
        raise ArgumentError("x is empty, so there is nothing to repeat.")
    return take(value, np.resize(np.arange(length(value)), count))


@for_python
def numeric(length: int = 0) -> np.ndarray:
    """A vector of zeros (R's ``numeric``).

    Examples
    --------
    >>> show(numeric(3))
    [1] 0 0 0
    """
    check_size(count := whole_part("length", length))
    return np.zeros(count)
