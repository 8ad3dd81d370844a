"""Functions that sort vectors, keeping their names."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from regress import rng
from regress.arguments import flag
from regress.base.collation import sort_text
from regress.base.elements import as_whole, elements, is_frame, is_list, numbers_of
from regress.base.labels import names_of, picked, with_names
from regress.base.limits import in_formula
from regress.base.registry import Reach
from regress.base.sharing import shared
from regress.base.values import Coded, Factor, Floats, Positions, Value, Vector, as_vector
from regress.errors import ArgumentError, choose
from regress.results.display import NamedList

_TIES = ("average", "first", "last", "random", "max", "min")


def sort_keys(x: Value) -> Floats:
    """Numbers that sort as the elements of `x` do, with NaN for NA."""
    if isinstance(x, np.ndarray) and x.dtype.kind in "iu" and np.any(np.abs(x) >= 2**53):
        return np.unique(x, return_inverse=True)[1].astype(float)
    if not isinstance(x, Coded):
        return as_vector(x)
    codes = x.values if isinstance(x, Factor) else x.codes_in(sort_text(x.levels))
    return np.where(codes < 0, np.nan, codes)


def _vector(x: Any, verb: str) -> Value:
    if is_frame(x) and x.shape[1] > 1:
        raise ArgumentError(f'{verb}() takes a vector; pick a column, as in x["name"].')
    return elements(x)


def _is_na(setting: object) -> bool:
    return setting is None or pd.isna(setting) is True


def _sorted_places(values: list[Value], na_last: bool | None, decreasing: Vector) -> Positions:
    keys, downward = [*map(sort_keys, values)], numbers_of(decreasing, "decreasing")
    if len(set(map(len, keys))) > 1:
        raise ArgumentError("the arguments of order() differ in length.")
    if len(downward) not in (1, len(keys)) or not np.isin(downward, (0, 1)).all():
        raise ArgumentError("decreasing must be True or False, once or for each vector.")
    signed = [
        -key if down else key
        for key, down in zip(keys, np.resize(downward, len(keys)), strict=True)
    ]
    if not _is_na(na_last) and not flag("na_last", na_last):
        signed = [each for key in signed for each in (~np.isnan(key), key)]
    places = np.lexsort(signed[::-1])
    return places[~np.isnan(np.sum(np.abs(keys), axis=0))[places]] if _is_na(na_last) else places


@shared("order", reach=Reach.COLUMN)
def order(*vectors: Vector, na_last: bool | None = True, decreasing: Vector = False) -> np.ndarray:
    """The positions, from 1, that would sort a vector (R's ``order``).

    Parameters
    ----------
    *vectors : array-like
        Each later one breaks the ties of those before. Ties that remain keep their order.
    na_last : bool or None
        Whether missing values go last or first; None leaves them out.
    decreasing : bool or list of bool

    Examples
    --------
    >>> show(order([30, 10, 20]))
    [1] 2 3 1
    """
    values = [_vector(each, "order") for each in vectors or [None]]
    return _sorted_places(values, na_last, decreasing) + 1


@shared("sort", reach=Reach.COLUMN)
def sort(x: Vector, decreasing: bool = False, na_last: bool | None = None) -> Any:
    """A vector in order, with its names (R's ``sort``). Text sorts as ``a A b B``.

    Parameters
    ----------
    x : array-like
    decreasing : bool
    na_last : bool, optional
        Whether missing values go last or first; by default they are left out.

    Examples
    --------
    >>> sort(c(a=3, b=1, c=np.nan))
    b a
    1 3
    """
    value = _vector(x, "sort")
    return picked(x, value, _sorted_places([value], na_last, decreasing))


@shared("rank", reach=Reach.COLUMN)
def rank(x: Vector, na_last: bool | str | None = True, ties_method: str = "average") -> Any:
    """The place of each element in sorted order, from 1 (R's ``rank``).

    Parameters
    ----------
    x : array-like
    na_last : bool, "keep" or None
        Missing values rank last or first, stay missing, or are left out. In a formula they
        need ``"keep"``.
    ties_method : {"average", "first", "last", "random", "max", "min"}

    Examples
    --------
    >>> show(rank([30, 10, 10]))
    [1] 3.0 1.5 1.5
    """
    keys, ties = sort_keys(_vector(x, "rank")), choose("ties_method", ties_method, _TIES)
    missing, names = np.isnan(keys), names_of(x)
    ranks = np.full(len(keys), np.nan)
    ranks[~missing] = _ranks(keys[~missing], ties)
    if isinstance(na_last, str):
        choose("na_last", na_last, ["keep"])
    elif missing.any() and in_formula():
        raise ArgumentError('rank() would put missing values last; add na.last = "keep".')
    elif _is_na(na_last):
        ranks, names = ranks[~missing], None if names is None else names[~missing]
    elif flag("na_last", na_last):
        ranks[missing] = np.arange(np.sum(~missing), len(keys)) + 1
    else:
        ranks += missing.sum()
        ranks[missing] = np.arange(missing.sum()) + 1
    return with_names(ranks if ties == "average" else as_whole(ranks), names)


def _ranks(keys: Floats, ties: str) -> Any:
    if ties not in ("last", "random"):
        return pd.Series(keys).rank(method=ties).to_numpy()
    tie_breaks = rng.runif(len(keys)) if ties == "random" else -np.arange(len(keys))
    return np.argsort(np.lexsort([np.atleast_1d(tie_breaks), keys])) + 1


@shared("rev", reach=Reach.COLUMN)
def rev(x: Any) -> Any:
    """The elements of a vector or list, or a data frame's columns, last first (R's ``rev``).

    Examples
    --------
    >>> rev(c(a=1, b=2))
    b a
    2 1
    """
    if is_frame(x):
        return x.iloc[:, ::-1].copy()
    if is_list(x):
        return NamedList(dict([*x.items()][::-1])) if isinstance(x, Mapping) else x[::-1]
    return None if x is None else picked(x, elements(x), slice(None, None, -1))
