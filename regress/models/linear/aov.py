"""``aov``: the model that ``lm`` fits, shown as an analysis of variance."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import pandas as pd

from regress.design.formulas import Formula
from regress.dispatch import Area, checked_model
from regress.fitting.call import ModelCall
from regress.language.syntax import Call, walk
from regress.models.linear.lm import LinearModel
from regress.tables.glance import likelihood_columns, one_row

if TYPE_CHECKING:
    from regress.models.linear import aov_summary, aov_text
else:
    aov_summary = Area("regress.models.linear.aov_summary")
    aov_text = Area("regress.models.linear.aov_text")


def error_calls(formula: Formula) -> list[Call]:
    """Each ``Error()`` in the formula."""
    return [n for n in walk(formula.right) if isinstance(n, Call) and n.function == "Error"]


class AovModel(LinearModel):
    """A fitted analysis of variance, as `aov` returns it (R's class ``aov``).

    Every verb on a linear model works on it. It prints, summarises and tidies by term, and its
    `coef` and `confint` leave out the aliased coefficients.

    Examples
    --------
    >>> isinstance(aov("weight ~ group", data("PlantGrowth")), LinearModel)
    True
    """

    summary = aov_summary.summary  # type: ignore[assignment]
    __repr__ = aov_text.aov_text
    coefficient_matrix = LinearModel.coefficient_matrix
    covariance = LinearModel.covariance

    @classmethod
    def fit_call(cls, call: ModelCall) -> Any:
        """``Error()`` makes it a model of several strata."""
        if not error_calls(call.formula):
            return super().fit_call(call)
        from regress.models.linear.aov_strata import StrataModel

        return StrataModel.fit_call(call)

    def coef(self, complete: bool | None = None) -> Any:
        """The estimates; aliased ones are NA if `complete`, the default for several responses."""
        return super().coef(self.has_several_responses if complete is None else complete)

    def vcov(self, complete: bool = False) -> Any:
        """The covariance matrix of the coefficients; aliased ones are NA if `complete`."""
        return super().vcov(complete)

    def tidy(self, intercept: bool = False) -> pd.DataFrame:
        """The rows of the summary, under broom's column names."""
        return self.summary(intercept).tidy()

    def glance(self) -> pd.DataFrame:
        """The measures of the fit that broom gives for an ``aov``."""
        row = {
            **likelihood_columns(self),
            "deviance": self.deviance(),
            "nobs": self.nobs(),
            "r.squared": summary_lm(self).r_squared,
        }
        return one_row(row)


def aov(
    formula: Any,
    data: Any = None,
    *,
    contrasts: Mapping[str, Any] | None = None,
    subset: Any = None,
    weights: Any = None,
    na_action: str | None = None,
    singular_ok: bool = True,
    offset: Any = None,
    tol: float | None = None,
    env: Mapping[str, Any] | None = None,
) -> AovModel:
    """Fit an analysis of variance (R's ``aov``).

    Parameters
    ----------
    formula : str
        An R formula, such as ``"y ~ block + a * b"``. A term ``Error(block / plot)`` gives the
        strata of a split plot or of repeated measures.
    data, contrasts, subset, weights, na_action, singular_ok, offset, tol, env
        As in `lm`.

    Returns
    -------
    AovModel
        `summary` gives its F tests, and `TukeyHSD` compares its means. With ``Error()``, a
        `StrataModel`, whose summary has a table for each stratum.

    Examples
    --------
    >>> summary(aov("weight ~ group", data("PlantGrowth")))
                Df Sum Sq Mean Sq F value Pr(>F)
    group        2  3.766  1.8832   4.846 0.0159 *
    Residuals   27 10.492  0.3886
    ---
    Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1
    """
    return AovModel.fit_call(ModelCall.record(aov, locals()))  # type: ignore[no-any-return]


def summary_lm(object: LinearModel, correlation: bool = False) -> Any:
    """The summary by coefficient, even of an `aov` fit (R's ``summary.lm``).

    Parameters
    ----------
    object : model
    correlation : bool
        Whether to print the correlations of the estimates too.

    Returns
    -------
    LinearSummary

    Examples
    --------
    >>> show(summary_lm(aov("weight ~ group", data("PlantGrowth"))).r_squared)
    [1] 0.2641483
    """
    return LinearModel.summary(checked_model(object, "summary_lm", LinearModel), correlation)
