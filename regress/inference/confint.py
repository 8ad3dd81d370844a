"""Confidence intervals for coefficients."""

import math
from collections.abc import Sequence
from typing import Any, overload

import numpy as np

from regress.arguments import checked_level
from regress.base.conversion import as_value
from regress.base.indexing import positions
from regress.base.values import Floats, Positions
from regress.dispatch import verb
from regress.distributions import qt
from regress.errors import ArgumentError, warn
from regress.fitting.model import Model
from regress.printing.numbers import NOT_A_NUMBER, format_numbers
from regress.results.labelled import NamedMatrix, NamedVector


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


def wald_intervals(
    estimates: NamedVector, errors: Floats, df: float, parm: Any, level: float
) -> NamedMatrix:
    """Each estimate less and plus so many standard errors, for the coefficients `parm` picks."""
    values = estimates.to_numpy()
    chosen = picked(parm, list(estimates.index))
    ends = values[:, None] + t_multiplier(level, df) * errors[:, None] * [-1, 1]
    ends[np.isnan(values)] = np.nan
    return NamedMatrix(ends[chosen], estimates.index[chosen], percent_labels(level))


def picked(parm: Any, names: Sequence[str]) -> Positions:
    """The places of the coefficients that the `parm` of ``confint`` asks for."""
    if isinstance(parm, float) and 0 < parm < 1:
        raise ArgumentError(f"the second argument picks coefficients; write level={parm}.")
    return np.arange(len(names)) if parm is None else pick_by_name(parm, names, "parm")


def standard_errors(model: Model) -> Floats:
    """One for each of the model's estimates."""
    variances = np.diagonal(model.vcov())
    is_estimated = model.estimates().notna().to_numpy()
    if len(variances) == len(is_estimated):
        return np.asarray(np.sqrt(variances))
    errors = np.full(len(is_estimated), np.nan)
    errors[is_estimated] = np.sqrt(variances)
    return errors


@overload
def confint(object: Model, parm: Any = None, level: float = 0.95) -> NamedMatrix: ...
@overload
def confint(object: Any, *args: Any, **options: Any) -> Any: ...
@verb
def confint(object: Model, parm: Any = None, level: float = 0.95) -> NamedMatrix:
    """Confidence intervals for coefficients or for marginal means (R's ``confint``).

    They come from the t distribution for `lm`, and from the profile likelihood for `glm`.

    Parameters
    ----------
    object : model or result of `emmeans`
        Marginal means also take the options of their own method, such as ``adjust=``.
    parm : str, int or list, optional
        Which coefficients, by name or by position from 1; all by default.
    level : float

    Returns
    -------
    NamedMatrix or table

    Examples
    --------
    >>> confint(lm("dist ~ speed", data("cars")))
                     2.5 %    97.5 %
    (Intercept) -31.167850 -3.990340
    speed         3.096964  4.767853
    """
    return wald_intervals(object.estimates(), standard_errors(object), object.test_df, parm, level)


@verb
def confint_default(object: Model, parm: Any = None, level: float = 0.95) -> NamedMatrix:
    """Wald intervals from the normal distribution, for any model (R's ``confint.default``).

    Parameters
    ----------
    object : model
    parm, level
        As in `confint`.

    Returns
    -------
    NamedMatrix

    Examples
    --------
    >>> confint_default(lm("dist ~ speed", data("cars")), "speed")
             2.5 %   97.5 %
    speed 3.118019 4.746799
    """
    return wald_intervals(object.estimates(), standard_errors(object), math.inf, parm, level)
