"""The normal log-likelihood of a fit, and the criteria built on it."""

import math
from collections.abc import Callable
from typing import Any, Self

import numpy as np
import pandas as pd

from regress.arguments import checked_amount
from regress.errors import warn
from regress.fitting.fit import LinearFit, checked_fit
from regress.language.scope import ArgumentText
from regress.numerics.triangle import Floats
from regress.printing.numbers import format_number


class LogLikelihood(float):
    """A number that prints as R's ``logLik`` does; `df` counts the parameters."""

    df: int

    def __new__(cls, value: float, df: int) -> Self:
        """Attach `df` to the number."""
        number = super().__new__(cls, value)
        number.df = df
        return number

    def __getnewargs__(self) -> tuple[float, int]:  # type: ignore[override]
        return float(self), self.df

    def __repr__(self) -> str:
        return f"'log Lik.' {format_number(self)} (df={self.df})"


def _log(x: float | Floats) -> Any:
    with np.errstate(divide="ignore"):
        return np.log(x)


def logLik(object: LinearFit, REML: bool = False) -> LogLikelihood:
    """The maximised log-likelihood under normal errors (R's ``logLik``).

    Parameters
    ----------
    object : model
    REML : bool
        Whether to give the restricted likelihood.

    Returns
    -------
    float
        With the number of parameters as its attribute `df`.

    Examples
    --------
    >>> logLik(lm("dist ~ speed", data("cars")))
    'log Lik.' -206.5784 (df=3)
    """
    model = checked_fit(object, "logLik")
    n = model.residual_df if REML else model.source.count
    variance = model.residual_ss / n if n else math.nan
    value = (model.source.log_weights - n * (_log(2 * math.pi * variance) + 1)) / 2
    if REML:
        value -= _log(np.abs(model.solution.factor.diagonal())).sum()
    return LogLikelihood(value, model.rank + 1)


def AIC(object: LinearFit, *others: LinearFit, k: float = 2) -> Any:
    """Akaike's information criterion (R's ``AIC``).

    Parameters
    ----------
    object, *others : model
    k : float
        The penalty for each parameter.

    Returns
    -------
    float or DataFrame
        For several models, a table of their parameter counts and criteria.

    Examples
    --------
    >>> show(AIC(lm("dist ~ speed", data("cars"))))
    [1] 419.1569
    """
    penalty = checked_amount("k", k)
    return _criterion(AIC, [object, *others], lambda _: penalty)


def BIC(object: LinearFit, *others: LinearFit) -> Any:
    """Schwarz's Bayesian information criterion (R's ``BIC``).

    Parameters
    ----------
    object, *others : model

    Returns
    -------
    float or DataFrame
        For several models, a table of their parameter counts and criteria.

    Examples
    --------
    >>> show(BIC(lm("dist ~ speed", data("cars"))))
    [1] 424.8929
    """
    return _criterion(BIC, [object, *others], math.log)


def _criterion(
    verb: Callable[..., Any], models: list[LinearFit], penalty: Callable[[int], float]
) -> Any:
    likelihoods = [logLik(checked_fit(model, verb.__name__)) for model in models]
    counts = [model.source.count for model in models]
    values = [-2 * each + penalty(n) * each.df for each, n in zip(likelihoods, counts, strict=True)]
    if len(models) == 1:
        return values[0]
    if len(set(counts)) > 1:
        warn(
            f"the models are fitted to different numbers of rows ({counts}) and cannot be compared."
        )
    names = [str(ArgumentText(verb, position, model)) for position, model in enumerate(models)]
    return pd.DataFrame({"df": [each.df for each in likelihoods], verb.__name__: values}, names)
