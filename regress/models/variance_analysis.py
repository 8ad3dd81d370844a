"""``aov``: the model that ``lm`` fits, shown as an analysis of variance."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import pandas as pd

from regress.fitting.call import ModelCall
from regress.fitting.fit import LinearFit, checked_fit
from regress.fitting.fitter import fit_call
from regress.inference import extractors, intervals, model_summary
from regress.inference.intervals import pick_by_name
from regress.language.scope import caller_variables
from regress.language.syntax import Call, walk
from regress.models.linear import LinearModel
from regress.results.binding import Area

if TYPE_CHECKING:
    from regress.experiments import aov_summary, aov_text
else:
    aov_summary = Area("regress.experiments.aov_summary")
    aov_text = Area("regress.experiments.aov_text")


class _AovCall(ModelCall):
    """R lists the arguments that ``aov`` names before those that it passes on to ``lm``."""

    @property
    def node(self) -> Call:
        call, named = super().node, ("formula", "data", "contrasts")
        arguments = sorted(call.arguments, key=lambda each: each.name not in named)
        return replace(call, arguments=tuple(arguments))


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

    def coef(self, complete: bool | None = None) -> Any:
        """The estimates; aliased ones are NA if `complete`, the default for several responses."""
        return extractors.coef(self, self.has_several_responses if complete is None else complete)

    def vcov(self, complete: bool = False) -> Any:
        """The covariance matrix of the coefficients; aliased ones are NA if `complete`."""
        return extractors.vcov(self, complete)

    def confint(self, parm: Any = None, level: float = 0.95) -> Any:
        """Confidence intervals for the coefficients that `coef` gives."""
        if not self.has_several_responses and not isinstance(parm, float):
            names = self.kept_names
            places = range(self.rank) if parm is None else pick_by_name(parm, names, "parm")
            return intervals.confint(self, level=level).iloc[self.solution.kept[places]]
        return intervals.confint(self, parm, level)

    def tidy(self, intercept: bool = False) -> pd.DataFrame:  # type: ignore[override]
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
    call = _AovCall.record(
        aov,
        formula,
        caller_variables(env),
        env is not None,
        data=data,
        contrasts=contrasts,
        subset=subset,
        weights=weights,
        na_action=na_action,
        singular_ok=None if singular_ok else False,
        offset=offset,
        tol=tol,
    )
    for node in walk(call.formula.right):
        if isinstance(node, Call) and node.function == "Error":
            raise node.error(
                "Error() strata are not supported. For complete blocks or one measure of each "
                "subject under each treatment, write the block as a term: y ~ block + treatment. "
                "For a split-plot design use a mixed model, such as statsmodels' mixedlm."
            )
    return fit_call(call, AovModel)


def summary_lm(object: LinearFit, correlation: bool = False) -> Any:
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
    return model_summary.summary(checked_fit(object, "summary_lm", True), correlation)
