"""What a family reports of itself in a table of models. Its ``_report`` amends the shared one."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy.linalg import solve_triangular

from regress.base.values import Floats
from regress.fitting.least_squares import LeastSquaresFit
from regress.fitting.model import Model
from regress.numerics.triangle import triangular_root
from regress.tables.modelsummary.jacobian import likelihood_shift


@dataclass(frozen=True)
class Report:
    """`measures` work out the fit statistics, under modelsummary's names, when they are wanted.

    Tests and Wald intervals have `df` degrees of freedom. `intervals` gives better ones at a
    level. `spreads` are further estimates, which have no tests and are never exponentiated.
    """

    df: float
    measures: dict[str, Callable[[], Any]]
    intervals: Callable[[float], Any] | None = None
    spreads: dict[str, float] = field(default_factory=dict)


def shared_report(model: Model) -> Report:
    """The size, the likelihood and the errors of a fit."""
    measures = {
        "nobs": model.nobs,
        **criteria(model, model.logLik),
        "logLik": lambda: float(model.logLik()),
        "rmse": lambda: math.sqrt(mean_of(response_residuals(model) ** 2)),
    }
    if isinstance(model, LeastSquaresFit):
        measures["F"] = lambda: slopes_f(model)
    return Report(model.test_df, measures)


def criteria(model: Model, likelihood: Callable[[], Any]) -> dict[str, Callable[[], Any]]:
    """AIC and BIC for the response before any transformation, so that columns can be compared."""

    def criterion(penalty: float) -> float:
        value = likelihood()
        return float(-2 * (value + likelihood_shift(model)) + penalty * value.df)

    return {"aic": lambda: criterion(2), "bic": lambda: criterion(math.log(model.nobs()))}


def response_residuals(model: Model) -> Any:
    """The response less the fitted values, without weights; lazy for a Dask fit."""
    return model.residuals() if model.link is None else model.residuals(type="response")


def mean_of(values: Any) -> float:
    """The mean of a per-row result, which may be lazy, over the rows that were used."""
    mean = values.mean()
    return float(mean.compute() if hasattr(mean, "compute") else mean)


def explained_share(model: Model) -> float:
    """R² from the residuals, for a family whose summary has none."""
    errors = response_residuals(model)
    response = errors + model.fitted()
    spread = mean_of((response - mean_of(response)) ** 2)
    return 1 - mean_of(errors**2) / spread if spread else math.nan


def slopes_f(model: Model, covariance: Floats | None = None) -> float:
    """Wald's F for all but the intercept. As in R there is none if a coefficient is aliased."""
    if not model.terms.intercept or not 1 < model.rank == model.design.width:
        return math.nan
    try:
        root, scale = model.covariance if covariance is None else (triangular_root(covariance), 1)
        scores = solve_triangular(root[1:, 1:], model.coefficient_matrix[1:, 0], check_finite=False)
    except np.linalg.LinAlgError:
        return math.nan
    return float(np.mean(scores**2) / scale) if scale else math.nan
