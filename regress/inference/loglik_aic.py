"""The log-likelihood of a fit, and the criteria built on it."""

import math
from collections.abc import Callable
from typing import Any, Self

import pandas as pd

from regress.arguments import checked_amount
from regress.dispatch import checked_model, not_applicable, verb
from regress.errors import warn
from regress.fitting.model import Model
from regress.language.scope import ArgumentText
from regress.printing.numbers import format_number
from regress.results.matching import note_row_names


class LogLikelihood(float):
    """A number that prints as R's ``logLik`` does; `df` counts the parameters."""

    df: float
    # The number of observations in the penalty of BIC.
    nobs: int

    def __new__(cls, value: float, df: float, nobs: int) -> Self:
        """Attach `df` and `nobs` to the number."""
        number = super().__new__(cls, value)
        number.df, number.nobs = df, nobs
        return number

    def __getnewargs__(self) -> tuple[float, float, int]:  # type: ignore[override]
        return float(self), self.df, self.nobs

    @property
    def attributes(self) -> dict[str, float]:
        """As R's ``attr`` finds them."""
        return {"df": self.df, "nobs": self.nobs}

    def AIC(self, k: float = 2) -> float:
        """Akaike's criterion, with the penalty `k` for each parameter."""
        return -2 * self + checked_amount("k", k) * self.df

    def BIC(self) -> float:
        """Schwarz's criterion."""
        return self.AIC(math.log(self.nobs))

    def __repr__(self) -> str:
        return f"'log Lik.' {format_number(self)} (df={format_number(self.df)})"


@verb
def logLik(object: Model, *args: Any, **options: Any) -> LogLikelihood:  # noqa: ARG001
    """The maximised log-likelihood (R's ``logLik``).

    Parameters
    ----------
    object : model
    *args, **options
        For `lm`, ``REML=True`` gives the restricted likelihood.

    Returns
    -------
    float
        With the number of parameters as its attribute `df`.

    Examples
    --------
    >>> logLik(lm("dist ~ speed", data("cars")))
    'log Lik.' -206.5784 (df=3)
    """
    raise not_applicable("logLik", object)


@verb
def AIC(object: Model, *others: Model, k: float = 2) -> Any:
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


@verb
def BIC(object: Model, *others: Model) -> Any:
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
    function: Callable[..., Any], models: list[Model], penalty: Callable[[int], float]
) -> Any:
    likelihoods = [checked_model(model, function.__name__, Model).logLik() for model in models]
    counts = [each.nobs for each in likelihoods]
    values = [-2 * each + penalty(n) * each.df for each, n in zip(likelihoods, counts, strict=True)]
    if len(models) == 1:
        return values[0]
    if len(set(counts)) > 1:
        warn(
            f"the models are fitted to different numbers of rows ({counts}) and cannot be compared."
        )
    names = [str(ArgumentText(function, position, model)) for position, model in enumerate(models)]
    columns = {"df": [each.df for each in likelihoods], function.__name__: values}
    return note_row_names(pd.DataFrame(columns, names))
