"""``factor``, ``relevel``, ``levels`` and ``cut`` for use in Python, outside formulas."""

from typing import Any

import pandas as pd

from regress.base.conversion import as_value, to_python
from regress.base.factors import as_factor, make_factor, make_first
from regress.base.intervals import make_intervals
from regress.base.values import Coded, Value
from regress.errors import ArgumentError


def _optional(argument: Any, name: str) -> Value | None:
    return None if argument is None else as_value(argument, name)


def _like(original: Any, value: Value) -> Any:
    """A Series for a Series, so that the result lines up when assigned to its frame."""
    result = to_python(value)
    if isinstance(original, pd.Series):
        return pd.Series(result, index=original.index, name=original.name)
    return result


def factor(x: Any, levels: Any = None, labels: Any = None, *, ordered: bool | None = None) -> Any:
    """Make a factor, with its levels in R's order (R's ``factor``).

    Parameters
    ----------
    x : array-like
    levels : array-like, optional
        The values to keep, in order; others become missing. By default all, sorted.
    labels : array-like, optional
        New names for the levels.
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
    settings = map(_optional, (levels, labels, ordered), ("levels", "labels", "ordered"))
    return _like(x, make_factor(as_value(x, "x"), *settings)[0])


def relevel(x: Any, ref: str | int) -> Any:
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
    return _like(x, make_first(as_value(x, "x"), as_value(ref, "ref"))[0])


def levels(x: Any) -> list[str]:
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
    value = as_value(x, "x")
    if not isinstance(value, Coded):
        raise ArgumentError("x is not a factor, so it has no levels; make it one with factor(x).")
    return list(as_factor(value)[1])


def cut(
    x: Any,
    breaks: Any,
    labels: Any = None,
    include_lowest: bool = False,
    right: bool = True,
    dig_lab: int = 3,
    ordered_result: bool = False,
) -> Any:
    """Divide numbers into intervals (R's ``cut``).

    Parameters
    ----------
    x : array-like
    breaks : int or array-like
        The number of intervals of equal length, or their ends.
    labels : array-like or False, optional
        Names for the intervals; False gives their numbers instead of a factor.
    include_lowest : bool
        Whether the outermost open end is closed.
    right : bool
        Whether intervals are closed on the right, or else on the left.
    dig_lab : int
        Significant digits in the default labels.
    ordered_result : bool
        Whether the factor is ordered.

    Returns
    -------
    Series or Categorical

    Examples
    --------
    >>> show(cut([1, 5, 9], [0, 5, 10]))
    [1] (0,5]  (0,5]  (5,10]
    Levels: (0,5] (5,10]
    """
    settings = map(as_value, (include_lowest, right, dig_lab, ordered_result))
    given = as_value(x, "x"), as_value(breaks, "breaks"), _optional(labels, "labels")
    return _like(x, make_intervals(*given, *settings)[0])
