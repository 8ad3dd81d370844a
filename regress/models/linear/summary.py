"""The summary of a fit: t tests of the coefficients, R-squared and the overall F test."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from scipy.special import fdtrc

from regress.arguments import flag
from regress.dispatch import Area, Fitted
from regress.errors import ArgumentError, warn
from regress.fitting.call import ModelCall
from regress.inference.coeftest import wald_table
from regress.inference.summaries import CoefficientSummary
from regress.language.deparser import deparse
from regress.language.syntax import Call, Symbol
from regress.models.linear.lm import LinearModel
from regress.models.linear.summary_text import summary_text
from regress.printing.numbers import NOT_A_NUMBER
from regress.results.display import NamedList
from regress.results.labelled import NamedMatrix, NamedVector, label_index

if TYPE_CHECKING:
    from regress.models.linear import broom
else:
    broom = Area("regress.models.linear.broom")


@dataclass(frozen=True, eq=False, repr=False)
class LinearSummary(CoefficientSummary):
    """R's ``summary.lm``. Parts that need a pass over the rows are computed when asked for."""

    _model: LinearModel
    call: ModelCall
    sigma: float
    r_squared: float
    adj_r_squared: float
    _f_value: float | None
    _response: int = 0
    _has_correlation: bool = False

    _r_class = "summary.lm"
    _computed: ClassVar[tuple[str, ...]] = (
        *("call", "terms", "weights", "residuals", "coefficients", "aliased", "sigma", "df"),
        *("r_squared", "adj_r_squared", "fstatistic", "cov_unscaled", "correlation", "na_action"),
    )
    _slips: ClassVar[dict[str, str]] = {
        "rsquared": "s.r_squared",
        "rsquared_adj": "s.adj_r_squared",
        "params": 's.coefficients["Estimate"]',
        "tables": "s.coefficients",
    }

    @cached_property
    def residuals(self) -> Any:
        """The residuals of the rows used, times the roots of their weights; lazy for Dask data."""
        if self._model.is_partitioned:
            return self._model.lazily(_weighted_residuals, response=self._response)
        return _weighted_residuals(self._model, self._response)

    @property
    def fstatistic(self) -> NamedVector | None:
        """The F statistic and its degrees of freedom; None if the model has no terms."""
        if self._f_value is None:
            return None
        model = self._model
        values = np.array([self._f_value, model.rank - model.terms.intercept, model.residual_df])
        return NamedVector(values, label_index(("value", "numdf", "dendf")), copy=False)

    @property
    def f_p_value(self) -> float | None:
        """The p-value of the F statistic, which R prints but does not keep."""
        statistic = self.fstatistic
        return None if statistic is None else float(fdtrc(*statistic.to_numpy()[[1, 2, 0]]))

    @property
    def terms(self) -> Any:
        """The terms of the model."""
        return self._model["terms"]

    @property
    def weights(self) -> Any:
        """The weights of the model, or None."""
        return self._model["weights"]

    @property
    def na_action(self) -> Any:
        """The rows that were left out for their missing values, or None."""
        return self._model["na.action"]

    def __iter__(self) -> Iterator[str]:
        """The parts that R's summary has, in its order."""
        model = self._model
        absent = {
            "weights": "weights" not in model.call.arguments,
            "fstatistic": self._f_value is None,
            "correlation": not self._has_correlation,
            "na.action": not model.source.dropped,
        }
        return (name for name in self._parts() if not absent.get(name))

    def _parts(self) -> dict[str, str]:
        return {name.replace("_", "."): name for name in self._computed}

    def vcov(self, complete: bool = True) -> NamedMatrix:
        """The covariance of the estimates."""
        return self._model.scaled_covariance(self.sigma**2, complete)

    glance = broom.glance_summary
    tidy = broom.tidy_summary

    def __getstate__(self) -> dict[str, Any]:
        return {name: held for name, held in vars(self).items() if name != "residuals"}

    def __repr__(self) -> str:
        return summary_text(self, self._model, self._response, self._has_correlation)


def _weighted_residuals(model: LinearModel, response: int) -> NamedVector:
    rows = model.observations("residuals")
    values = rows.weighted(model.residual_matrix[:, response])
    return NamedVector(values, rows.frame.rows.labels, copy=True)


class ResponseSummaries(NamedList):
    """The summary of each of several responses, under ``"Response name"``."""

    tidy = broom.tidy_responses

    def __repr__(self) -> str:
        return "\n".join(f"{name} :\n{each!r}\n" for name, each in self.items())


def summary(model: LinearModel, correlation: bool = False) -> Any:
    """Tests of the coefficients and measures of the fit (R's ``summary.lm``)."""
    if isinstance(correlation, Fitted):
        raise ArgumentError("summary() takes one model; to compare two write anova(a, b).")
    correlation = flag("correlation", correlation)
    if not model.has_several_responses:
        return summarise(model, correlation)
    summaries = {}
    for j, name in enumerate(_response_names(model)):
        formula = replace(model.call.formula, response=Symbol(name))
        each = summarise(model, correlation, j)
        label = f"Response {name}"
        label += f" ({j + 1})" * (label in summaries)
        summaries[label] = replace(each, call=replace(model.call, formula=formula))
    return ResponseSummaries(summaries)


def _response_names(model: LinearModel) -> list[str]:
    count, response = model.source.response_count, model.terms.formula.response
    names = model.source.response_names or [""] * count
    if not any(names) and isinstance(response, Call) and response.function == "cbind":
        written = [deparse(each.value) for each in response.arguments if each.value]
        names = written if len(written) == count else names
    return [name or f"Y{j + 1}" for j, name in enumerate(names)]


def summarise(model: LinearModel, correlation: bool = False, response: int = 0) -> LinearSummary:
    """The summary of one response."""
    solution, df = model.solution, model.residual_df
    effects = solution.effects[:, response]
    unexplained = float(solution.residual_products[response, response])
    variance = unexplained / df if df else NOT_A_NUMBER
    if variance * model.source.count < 1e-30 * float(effects @ effects):
        warn("essentially perfect fit: the summary may be unreliable.")
    table = coefficient_tests(model, response, variance)

    r_squared, adjusted, f_value = 0.0, 0.0, None
    # The first effect is that of the intercept, and the rest make up the explained sum of squares.
    explaining = effects[int(model.terms.intercept) :]
    if len(explaining):
        explained = float(explaining @ explaining)
        r_squared = _ratio(explained, explained + unexplained)
        adjusted = 1 - _ratio((1 - r_squared) * (model.source.count - model.terms.intercept), df)
        f_value = _ratio(explained / len(explaining), variance)
    spread = math.sqrt(variance) if df else NOT_A_NUMBER
    return LinearSummary(
        model, table, model.call, spread, r_squared, adjusted, f_value, response, correlation
    )


def _ratio(numerator: float, denominator: float) -> float:
    if denominator > 0:
        return numerator / denominator
    return math.inf if numerator > 0 and denominator == 0 else NOT_A_NUMBER


def coefficient_tests(model: LinearModel, response: int, variance: float) -> NamedMatrix:
    """Each estimate that is not aliased, with its standard error, t value and p-value."""
    solution = model.solution
    estimates = solution.coefficients[:, response]
    errors = np.hypot.reduce(solution.inverse, axis=1, initial=0.0) * math.sqrt(variance)
    return wald_table(estimates, errors, model.residual_df, model.kept_names)
