"""Functions that summarise a column within groups."""

import numpy as np
import pandas as pd

from regress.base.factors import Levels, as_factor, make_factor
from regress.base.registry import FUNCTIONS, Reach, r_function
from regress.base.values import Factor, Floats, Positions, Value, as_vector, one_string
from regress.errors import FormulaError, choose

_SUMMARIES = ("mean", "median", "sum", "min", "max", "sd", "var", "length")


def _by_group(
    x: Floats, groups: list[Factor], summary: Value | None
) -> list[tuple[Positions, float]]:
    """The rows of each group, and the summary of `x` there."""
    name = "mean" if summary is None else choose("FUN", one_string(summary, "FUN"), _SUMMARIES)
    if any(len(each.values) != len(x) for each in groups):
        raise FormulaError("the groups must be as long as the column that they divide.")
    codes = [each.values for each in groups]
    members = pd.Series(x).groupby(codes or np.zeros(len(x))).indices.values()
    known = (rows for rows in members if all(each[rows[0]] >= 0 for each in codes))
    return [(rows, FUNCTIONS[name].implementation(x[rows])[0]) for rows in known]


@r_function("ave", reach=Reach.COLUMN, words={"FUN": _SUMMARIES})
def _ave(*values: Value, FUN: Value | None = None) -> Value:
    x = as_vector(values[0])
    result = x.copy()
    for rows, summary in _by_group(x, [as_factor(each)[0] for each in values[1:]], FUN):
        result[rows] = summary
    return result


@r_function("reorder", reach=Reach.LEARNED, words={"FUN": _SUMMARIES})
def _reorder(
    x: Value, X: Value, FUN: Value | None = None, *, _state: Levels | None = None
) -> tuple[Factor, Levels]:
    if _state is None:
        factor = as_factor(x)[0]
        scores = np.full(len(factor.levels), np.nan)
        for rows, summary in _by_group(as_vector(X), [factor], FUN):
            scores[factor.values[rows[0]]] = summary
        _state = tuple(factor.levels[i] for i in np.argsort(scores, kind="stable"))
    return make_factor(x, _state=_state)
