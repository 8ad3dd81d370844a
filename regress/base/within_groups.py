"""``ave`` and ``reorder``, which summarise a column within groups."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import flag
from regress.base.categories import Learning, beside
from regress.base.elements import elements, numbers_of
from regress.base.factors import Levels, as_factor, make_factor
from regress.base.labels import like
from regress.base.registry import FUNCTIONS, Reach
from regress.base.sharing import shared
from regress.base.values import Factor, Positions, Vector, one_string
from regress.errors import ArgumentError, choose

_SUMMARIES = ("mean", "median", "sum", "min", "max", "sd", "var", "length")


def _function(FUN: Any) -> Callable[..., Any]:
    if callable(FUN):
        return FUN  # type: ignore[no-any-return]
    name = "mean" if FUN is None else one_string(elements(FUN, "FUN"), "FUN")
    return FUNCTIONS[choose("FUN", name, _SUMMARIES)].implementation


def _members(count: int, groups: list[Factor]) -> list[Positions]:
    """The rows of each group."""
    if any(len(each.values) != count for each in groups):
        raise ArgumentError("the groups must be as long as the column that they divide.")
    codes = [each.values for each in groups]
    members = pd.Series(np.zeros(count)).groupby(codes or np.zeros(count)).indices.values()
    return [rows for rows in members if all(each[rows[0]] >= 0 for each in codes)]


@shared("ave", reach=Reach.COLUMN, words={"FUN": _SUMMARIES})
def ave(x: Vector, *groups: Vector, FUN: Any = None) -> Any:
    """For each element, the mean of its group, or what `FUN` makes of the group (R's ``ave``).

    Examples
    --------
    >>> show(ave([1, 3, 8], ["a", "a", "b"]))
    [1] 2 2 8
    """
    numbers, function = numbers_of(x), _function(FUN)
    result = numbers.copy()
    for rows in _members(len(numbers), [as_factor(elements(each))[0] for each in groups]):
        values = numbers_of(function(numbers[rows]), "the result of FUN")
        if len(values) not in (1, len(rows)):
            raise ArgumentError(f"FUN gave {len(values)} values for a group of {len(rows)}.")
        result[rows] = values
    return like(x, result)


@shared("reorder", reach=Reach.LEARNED, words={"FUN": _SUMMARIES})
def reorder(
    x: Vector,
    X: Vector,
    FUN: Any = None,
    *,
    na_rm: bool = False,
    decreasing: bool = False,
    _state: Levels | None = None,
) -> Learning:
    """A factor with its levels in the order of their groups' means (R's ``reorder``).

    Parameters
    ----------
    x : array-like
        The groups.
    X : array-like
        The numbers to summarise.
    FUN : function, default mean
    na_rm : bool
        Whether to leave out missing numbers. A level whose summary is NA goes last.
    decreasing : bool

    Examples
    --------
    >>> levels(reorder(["a", "b", "a"], [5, 1, 7]))
    ['b', 'a']
    """
    value = elements(x)
    if _state is None:
        factor, numbers, function = as_factor(value)[0], numbers_of(X, "X"), _function(FUN)
        scores = np.full(len(factor.levels), np.nan)
        for rows in _members(len(numbers), [factor]):
            kept = numbers[rows][~(np.isnan(numbers[rows]) & flag("na_rm", na_rm))]
            score = numbers_of(function(kept), "the result of FUN")
            if len(score) != 1:
                raise ArgumentError(f"FUN must give one number for a group, not {len(score)}.")
            scores[factor.values[rows[0]]] = score[0]
        order = np.argsort(-scores if flag("decreasing", decreasing) else scores, kind="stable")
        _state = tuple(factor.levels[i] for i in order)
    return beside(x, *make_factor(value, _state=_state))
