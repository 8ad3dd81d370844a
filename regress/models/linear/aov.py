"""``aov``: the model that ``lm`` fits, shown as an analysis of variance."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import pandas as pd

from regress.dispatch import Area, checked_model
from regress.fitting.call import ModelCall
from regress.fitting.reading import Reading
from regress.language.syntax import Call, walk
from regress.models.linear.lm import LinearModel

if TYPE_CHECKING:
    from regress.models.linear import aov_summary, aov_text
else:
    aov_summary = Area("regress.models.linear.aov_summary")
    aov_text = Area("regress.models.linear.aov_text")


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
    def reading(cls, call: ModelCall) -> Reading:
        """One error term."""
        for node in walk(call.formula.right):
            if isinstance(node, Call) and node.function == "Error":
                raise node.error(
                    "Error() strata are not supported. For complete blocks or one measure of each "
                    "subject under each treatment, write the block as a term."
                )
        return super().reading(call)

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
            "logLik": float(self.logLik()),
            "AIC": self.AIC(),
            "BIC": self.BIC(),
            "deviance": self.deviance(),
            "nobs": self.nobs(),
            "r.squared": summary_lm(self).r_squared,
        }
        return pd.DataFrame(row, pd.RangeIndex(1, 2))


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
    """Fit an analysis of variance with one error term (R's ``aov``).

    Parameters
    ----------
    formula : str
        An R formula, such as ``"y ~ block + a * b"``. ``Error()`` strata are not supported.
    data, contrasts, subset, weights, na_action, singular_ok, offset, tol, env
        As in `lm`.

    Returns
    -------
    AovModel
        `summary` gives its F tests, and `TukeyHSD` compares its means.

    Examples
    --------
    >>> summary(aov("weight ~ group", data("PlantGrowth")))
                Df Sum Sq Mean Sq F value Pr(>F)
    group        2  3.766  1.8832   4.846 0.0159 *
    Residuals   27 10.492  0.3886
    ---
    Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1
    """
    return AovModel.fit_call(ModelCall.record(aov, locals()))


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
