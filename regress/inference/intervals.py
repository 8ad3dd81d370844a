"""Confidence intervals for coefficients."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from regress.arguments import checked_level
from regress.base.conversion import as_value
from regress.base.indexing import positions
from regress.base.values import Positions
from regress.distributions import qt
from regress.errors import ArgumentError, warn
from regress.fitting.fit import LinearFit, checked_fit
from regress.inference.extractors import vcov
from regress.printing.numbers import NOT_A_NUMBER, format_numbers
from regress.results.labelled import NamedMatrix


def t_multiplier(level: float, df: float) -> float:
    """How many standard errors reach from an estimate to each end of its interval."""
    tail = (1 - checked_level("level", level)) / 2
    if df > 0:
        return float(-qt(tail, df))
    warn("NaNs produced: with no residual degrees of freedom there is no interval.")
    return NOT_A_NUMBER


def percent_labels(level: float) -> list[str]:
    """The column labels of an interval: ``2.5 %`` and ``97.5 %``."""
    tail = 100 * (1 - level) / 2
    return [f"{text.strip()} %" for text in format_numbers([tail, 100 - tail], 3, scipen=100)]


def pick_by_name(which: Any, names: Sequence[str], argument: str) -> Positions:
    """The places of names, or of positions counted from 1, among `names`."""
    index = as_value(which, argument)
    if isinstance(index, np.ndarray) and not np.all((np.abs(index) >= 1) & (index <= len(names))):
        raise ArgumentError(
            f"{argument} takes names, or positions from 1 to {len(names)}, not {which!r}."
        )
    return positions(index, len(names), names)


def confint(object: LinearFit, parm: Any = None, level: float = 0.95) -> NamedMatrix:
    """Confidence intervals for the coefficients, from the t distribution (R's ``confint``).

    Parameters
    ----------
    object : model
    parm : str, int or list, optional
        Which coefficients, by name or by position from 1; all by default.
    level : float

    Returns
    -------
    NamedMatrix

    Examples
    --------
    >>> lm("dist ~ speed", data("cars")).confint("speed", level=0.9)
               5 %     95 %
    speed 3.235501 4.629317
    """
    model = checked_fit(object, "confint", several_responses=True)
    if isinstance(parm, float) and 0 < parm < 1:
        raise ArgumentError(f"the second argument picks coefficients; write level={parm}.")
    covariance = vcov(model)
    estimates = model.with_aliased(model.solution.coefficients).ravel(order="F")
    margins = t_multiplier(level, model.residual_df) * np.sqrt(np.diagonal(covariance))
    ends = estimates[:, None] + margins[:, None] * [-1, 1]
    ends[np.isnan(estimates)] = np.nan
    table = NamedMatrix(ends, covariance.index, percent_labels(level))
    return table if parm is None else table.iloc[pick_by_name(parm, list(table.index), "parm")]
