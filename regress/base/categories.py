"""``factor``, and the functions that read and rearrange its levels."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import flag
from regress.base import factors
from regress.base.elements import elements, is_frame
from regress.base.factors import Levels, make_factor, make_first, with_na_level
from regress.base.labels import as_result
from regress.base.precision import as_typed
from regress.base.registry import Reach
from regress.base.sharing import for_python, shared
from regress.base.values import (
    Coded,
    Factor,
    Value,
    Vector,
    strings_of,
)
from regress.errors import ArgumentError
from regress.results.labelled import NamedVector, PlainVector

# A factor, and the values that its levels stand for, which prediction hands back as `_state`.
Learning = tuple[pd.Series | pd.Categorical, Levels]


def beside(x: Any, value: Value, state: Any = None) -> tuple[Any, Any]:
    """A Series for a Series, so that the result lines up when assigned to its frame."""
    if isinstance(x, pd.Series):
        kinds = (PlainVector, NamedVector, pd.Series)
        kind = next(each for each in kinds if isinstance(x, each))
        return kind(as_result(value), x.index, name=x.name), state
    return value, state


def _factor(
    x: Any, levels: Any, labels: Any, exclude: Any, ordered: bool | None, state: Levels | None
) -> Learning:
    given = {"x": x, "levels": levels, "labels": labels, "exclude": exclude}
    read = as_typed([None if each is None else elements(each, k) for k, each in given.items()])
    is_ordered = None if ordered is None else np.array([flag("ordered", ordered)], float)
    value = elements(None) if x is None else read[0]
    return beside(
        x, *make_factor(value, read[1], read[2], is_ordered, exclude=read[3], _state=state)
    )


@shared("factor", reach=Reach.LEARNED)
def factor(
    x: Vector,
    levels: Vector = None,
    labels: Vector = None,
    exclude: Vector = np.nan,
    ordered: bool | None = None,
    *,
    _state: Levels | None = None,
) -> Learning:
    """Make a factor, with its levels in R's order (R's ``factor``).

    Parameters
    ----------
    x : array-like
    levels : array-like, optional
        The values to keep, in order; others become missing. By default all, sorted.
    labels : array-like, optional
        New names for the levels.
    exclude : array-like or None
        Values that become missing. With None, NA is a level of its own.
    ordered : bool, optional
        Whether the levels have an order; by default, whether those of `x` have.

    Returns
    -------
    Series or Categorical
        A categorical Series if `x` is a Series. The levels are text, as in R.

    Examples
    --------
    >>> show(factor([8, 4, 8], levels=[8, 4], labels=["eight", "four"]))
    [1] eight four  eight
    Levels: eight four
    """
    return _factor(x, levels, labels, exclude, ordered, _state)


@shared("relevel", reach=Reach.LEARNED)
def relevel(x: Vector, ref: str | int, *, _state: Levels | None = None) -> Learning:
    """Put one level first, which makes it the baseline (R's ``relevel``).

    Parameters
    ----------
    x : array-like
        A factor, or text.
    ref : str or int
        The level, or its position from 1.

    Returns
    -------
    Series or Categorical

    Examples
    --------
    >>> levels(relevel(data("whiteside")["Insul"], ref="After"))
    ['After', 'Before']
    """
    return beside(x, *make_first(elements(x), elements(ref, "ref"), _state=_state))


@shared("levels", reach=Reach.SUMMARY)
def levels(x: Vector) -> list[str]:
    """The levels of a factor, or those that text would have in a model (R's ``levels``).

    Parameters
    ----------
    x : array-like

    Returns
    -------
    list of str

    Examples
    --------
    >>> levels(data("iris")["Species"])
    ['setosa', 'versicolor', 'virginica']
    """
    value = elements(x)
    if not isinstance(value, Coded):
        raise ArgumentError("x is not a factor, so it has no levels; make it one with factor(x).")
    return list(factors.as_factor(value)[1])


@shared("nlevels", reach=Reach.SUMMARY)
def nlevels(x: Vector) -> int:
    """How many `levels` there are; 0 for numbers (R's ``nlevels``).

    Examples
    --------
    >>> nlevels(data("iris")["Species"])
    3
    """
    value = elements(x)
    return len(factors.as_factor(value)[1]) if isinstance(value, Coded) else 0


@shared("ordered", reach=Reach.LEARNED)
def ordered(
    x: Vector,
    levels: Vector = None,
    labels: Vector = None,
    exclude: Vector = np.nan,
    *,
    _state: Levels | None = None,
) -> Learning:
    """A `factor` whose levels have an order (R's ``ordered``).

    Examples
    --------
    >>> show(ordered(["hi", "lo"], ["lo", "hi"]))
    [1] hi lo
    Levels: lo < hi
    """
    return _factor(x, levels, labels, exclude, True, _state)


def _kept(x: Any, state: Levels | None) -> tuple[Factor, Levels]:
    return factors.as_factor(as_typed([elements(x)])[0], _state=state)


@shared("as.factor", reach=Reach.LEARNED)
def as_factor(x: Vector, *, _state: Levels | None = None) -> Learning:
    """`x` as a factor; one that already is keeps its unused levels (R's ``as.factor``).

    Examples
    --------
    >>> show(as_factor([8, 4, 8]))
    [1] 8 4 8
    Levels: 4 8
    """
    return beside(x, *_kept(x, _state))


@shared("as.ordered", reach=Reach.LEARNED)
def as_ordered(x: Vector, *, _state: Levels | None = None) -> Learning:
    """`x` as an ordered factor (R's ``as.ordered``).

    Examples
    --------
    >>> show(as_ordered([8, 4]))
    [1] 8 4
    Levels: 4 < 8
    """
    value = as_typed([elements(x)])[0]
    if isinstance(value, Factor) and value.ordered:
        return beside(x, value, value.levels)
    return _factor(x, None, None, np.nan, True, _state)


@shared("addNA", reach=Reach.LEARNED)
def addNA(x: Vector, *, _state: Levels | None = None) -> Learning:
    """`x` as a factor with a last level, ``"NA"``, for its missing values (R's ``addNA``).

    Examples
    --------
    >>> levels(addNA(["a", None]))
    ['a', 'NA']
    """
    value, state = _kept(x, _state)
    text = with_na_level(value)
    return beside(x, replace(value, values=text.values, levels=text.levels), state)


@shared("droplevels", reach=Reach.LEARNED)
def droplevels(x: Vector, *, _state: Levels | None = None) -> tuple[Any, Levels]:
    """A factor, or every factor of a data frame, without its unused levels (R's ``droplevels``).

    Examples
    --------
    >>> levels(droplevels(head(data("iris")))["Species"])
    ['setosa']
    """
    if not is_frame(x):
        return beside(x, *make_factor(elements(x), _state=_state))
    frame = x.copy()
    for j, (_, column) in enumerate(x.items()):
        if isinstance(column.dtype, pd.CategoricalDtype):
            frame.isetitem(j, column.array.remove_unused_categories())
    return frame, ()


@for_python
def set_levels(x: Vector, value: Vector) -> pd.Series | pd.Categorical:
    """A copy of a factor with its levels renamed; equal names merge (R's ``levels<-``).

    Parameters
    ----------
    x : array-like
    value : array-like or dict
        A name for each level, and any more to add; or, for each new level, the old ones in it.

    Examples
    --------
    >>> show(set_levels(factor([0, 1, 0]), ["no", "yes"]))
    [1] no  yes no
    Levels: no yes
    """
    old = elements(x)
    if not isinstance(old, Factor):
        raise ArgumentError("x is not a factor, so it has no levels; make it one with factor(x).")
    if isinstance(value, Mapping):
        new = {s: str(name) for name, group in value.items() for s in strings_of(elements(group))}
        names: list[Any] = [new.get(level) for level in old.levels]
        order: list[Any] = [*map(str, value)]
    else:
        names = order = strings_of(elements(value, "value")).tolist()
    if len(names) < len(old.levels):
        raise ArgumentError(f"there are {len(names)} names for the {len(old.levels)} levels.")
    kept = tuple(dict.fromkeys(name for name in order if name is not None))
    return beside(x, Factor(Coded(old.values, tuple(names)).codes_in(kept), kept, old.ordered))[0]
