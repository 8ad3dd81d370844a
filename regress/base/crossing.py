"""Factors for designed experiments: ``interaction`` and ``gl``."""

from dataclasses import replace

import numpy as np

from regress.arguments import checked_count, flag, one_text
from regress.base import factors
from regress.base.elements import elements, is_frame, is_list
from regress.base.factors import Levels, cross, make_factor, relabelled
from regress.base.limits import check_size
from regress.base.registry import Reach
from regress.base.sharing import shared
from regress.base.values import (
    Factor,
    Vector,
)
from regress.errors import ArgumentError


@shared("interaction", reach=Reach.LEARNED)
def interaction(
    *values: Vector,
    drop: bool = False,
    sep: str = ".",
    lex_order: bool = False,
    _state: Levels | None = None,
) -> tuple[Factor, Levels]:
    """One factor with a level for each combination of several (R's ``interaction``).

    Parameters
    ----------
    *values : array-like or data frame
    drop : bool
        Whether to leave out combinations that do not occur.
    sep : str
    lex_order : bool
        Whether the last factor varies fastest, and not the first.

    Examples
    --------
    >>> show(interaction(["a", "b"], [1, 2]))
    [1] a.1 b.2
    Levels: a.1 b.1 a.2 b.2
    """
    if len(values) == 1 and (is_frame(values[0]) or is_list(values[0])):
        given = values[0]
        values = tuple([each for _, each in given.items()] if hasattr(given, "items") else given)
    if not values:
        raise ArgumentError("interaction() needs at least one factor.")
    parts = [factors.as_factor(elements(each))[0] for each in values]
    crossed = cross(parts, one_text("sep", sep), flag("lex_order", lex_order))
    if _state is None and not flag("drop", drop):
        return crossed, crossed.levels
    return make_factor(crossed, _state=_state)


@shared("gl", reach=Reach.COLUMN)
def gl(
    n: int, k: int, length: int | None = None, labels: Vector = None, ordered: bool = False
) -> Factor:
    """A factor whose `n` levels come in runs of `k`, repeated up to `length` (R's ``gl``).

    Examples
    --------
    >>> show(gl(2, 2, labels=["control", "treated"]))
    [1] control control treated treated
    Levels: control treated
    """
    count, run = checked_count("n", n, 1), checked_count("k", k)
    size = count * run if length is None else checked_count("length", length)
    check_size(max(size, 10 * count, run))
    value = Factor(np.arange(size) // max(run, 1) % count, tuple(str(i + 1) for i in range(count)))
    named = value if labels is None else relabelled(value, elements(labels, "labels"))
    return replace(named, ordered=flag("ordered", ordered))
