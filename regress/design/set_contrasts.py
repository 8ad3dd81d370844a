"""A coding that travels with its factor (R's ``contrasts<-``)."""

from dataclasses import replace
from typing import Any

import pandas as pd

from regress.arguments import checked_count
from regress.base.conversion import as_value, to_python
from regress.base.values import Factor, Logical, as_text
from regress.design.contrasts import choice_from, contrast_matrix
from regress.errors import ArgumentError


def set_contrasts(x: Any, value: Any, how_many: int | None = None) -> pd.Series | pd.Categorical:
    """A copy of a factor that models will code in this way (R's ``contrasts(x) <- value``).

    The coding stays with the column through copies and subsets of its frame. It is lost when the
    levels change, and in a file.

    Parameters
    ----------
    x : Series or Categorical
        A factor or a logical vector.
    value : matrix, vector, str, function or None
        A row for each level, or a name such as ``"contr.sum"``. None restores the default.
    how_many : int, optional
        The number of contrasts, one less than the levels by default. Those that `value` lacks
        are made orthogonal to it.

    Returns
    -------
    Series or Categorical

    Examples
    --------
    >>> plants = data("PlantGrowth")
    >>> plants["group"] = set_contrasts(plants["group"], contr_sum(3))
    >>> coef(lm("weight ~ group", plants))
    (Intercept)      group1      group2
          5.073      -0.041      -0.412
    """
    given = as_value(x, "x")
    if isinstance(given, Logical):
        text = as_text(given)
        given = Factor(text.values, text.levels)
    if not isinstance(given, Factor) or len(given.levels) < 2:
        raise ArgumentError("contrasts apply to a factor of two or more levels; see factor(x).")
    choice = None
    if value is not None:
        count = None if how_many is None else checked_count("how_many", how_many, 1)
        choice = replace(choice_from(value), count=count)
        matrix = contrast_matrix(choice, given.levels, "x")
        if not isinstance(value, str):
            choice = replace(choice, coding=matrix, count=matrix.values.shape[1])
    coded = to_python(replace(given, contrasts=choice))
    return pd.Series(coded, x.index, name=x.name) if isinstance(x, pd.Series) else coded
