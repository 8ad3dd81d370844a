"""``gls``: linear models whose errors are correlated or of unequal variance."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd

from regress.base.values import Floats
from regress.design.formulas import is_formula
from regress.design.recipe import Recipe
from regress.design.rows import na_action_name
from regress.dispatch import Area, not_applicable
from regress.errors import ArgumentError, DataError, choose, warn
from regress.fitting.call import ModelCall
from regress.fitting.least_squares import full_rank_solution
from regress.fitting.model import Covariance, Model
from regress.fitting.observations import Observations
from regress.fitting.reading import Reading
from regress.inference.loglik_aic import LogLikelihood
from regress.inference.parts import Makers
from regress.models.correlated.correlations import Correlation
from regress.models.correlated.likelihood import Estimate, Likelihood
from regress.models.correlated.var_power_ident import varFixed
from regress.models.correlated.variances import Variance
from regress.results.display import NamedList, console_text
from regress.results.labelled import AnnotatedVector, NamedMatrix, NamedVector

if TYPE_CHECKING:
    from regress.models.correlated import anova as anova_gls
    from regress.models.correlated import limits, text
    from regress.models.correlated import report as reports
    from regress.models.correlated import summary as summary_gls
    from regress.plots import gls_residuals as plots
else:
    anova_gls, limits, summary_gls, text = (
        Area(f"regress.models.correlated.{name}") for name in ("anova", "limits", "summary", "text")
    )
    reports = Area("regress.models.correlated.report")
    plots = Area("regress.plots.gls_residuals")


class _Predictions(AnnotatedVector):
    """nlme leaves these without names."""

    def __repr__(self) -> str:
        return f'{console_text(self.to_numpy())}\nattr(,"label")\n[1] "Predicted values"'


def _annotated(values: pd.Series, **attributes: Any) -> AnnotatedVector:
    vector = AnnotatedVector(values)
    vector.attributes = attributes
    return vector


@dataclass(frozen=True, eq=False, repr=False)
class GlsModel(Model):
    """A fit by generalised least squares, as `gls` returns it (nlme's class ``gls``).

    Examples
    --------
    >>> m = gls("Employed ~ GNP", data("longley"), corAR1())
    >>> round(coef(m["modelStruct"]["corStruct"], unconstrained=False), 4)
       Phi
    0.3229
    """

    estimate: Estimate

    anova = anova_gls.anova
    intervals = limits.intervals_gls
    marginal_inference = limits.marginal_inference
    plot = plots.plot_gls
    summary = summary_gls.summary
    tidy = summary_gls.tidy  # type: ignore[assignment]
    _report = reports.report
    __repr__ = text.fit_text

    @classmethod
    def reading(cls, call: ModelCall) -> Reading:
        """The variables of the two structures join the model frame; gaps are refused."""
        claimed = (node for each in _structures(call) if each for node in each.form.variables)
        na_action = na_action_name(call.argument("na_action") or "na.fail")
        extras = replace(call.extras, weights=None, na_action=na_action)
        return Reading(call.formula, extras, tuple(claimed))

    @classmethod
    def from_rows(cls, call: ModelCall, source: Observations, recipe: Recipe) -> Self:
        """Maximise the likelihood, from least squares."""
        start = full_rank_solution(call, source, source.triangle())
        if start.residual_products[0, 0] <= 1e-28 * np.sum(start.effects**2):
            raise DataError("the model fits exactly, which leaves gls() no errors to describe.")
        estimate = Likelihood(source, *_structures(call), _is_reml(call)).maximised(start)
        if estimate.correlation and np.any(np.abs(estimate.correlation.free) > 9):
            warn(
                "the correlation is estimated at the edge of its range; the errors may not be "
                "stationary, or the structure may have too many parameters."
            )
        return cls(call, source, recipe, estimate)

    @property
    def method(self) -> str:
        """The likelihood that was maximised: REML or ML."""
        return "REML" if _is_reml(self.call) else "ML"

    def likelihood(self) -> Likelihood:
        """The likelihood, with its structures at their estimates."""
        best = self.estimate
        likelihood = Likelihood(
            self.observations("gls"), best.correlation, best.variance, _is_reml(self.call)
        )
        likelihood.variance, likelihood.covariate = best.variance, best.covariate
        return likelihood

    @property
    def _residual_ss(self) -> float:
        return float(self.estimate.solution.residual_products[0, 0])

    @cached_property
    def covariance(self) -> Covariance:
        """The covariance of the coefficients; as in R, with n - p for the divisor under ML too."""
        return Covariance(self.estimate.solution.inverse, self._residual_ss / self.residual_df)

    def coef(self) -> NamedVector:
        """The estimates."""
        return self.by_coefficient(self.estimate.solution.coefficients[:, 0])  # type: ignore[no-any-return]

    def vcov(self) -> NamedMatrix:
        """The covariance matrix of the estimates."""
        return self.by_coefficient(self.covariance.matrix)  # type: ignore[no-any-return]

    def sigma(self) -> float:
        """The standard deviation of an error whose variance function is 1."""
        return math.sqrt(self._residual_ss / self.logLik().nobs)

    def logLik(self) -> LogLikelihood:
        """The maximised log-likelihood, restricted under REML."""
        best = self.estimate
        count = self.rank + 1 + sum(len(s.free) for s in (best.correlation, best.variance) if s)
        rows = self.residual_df if _is_reml(self.call) else self.source.count
        return LogLikelihood(best.log_likelihood, count, rows)

    def deviance(self) -> float:
        """Minus twice the log-likelihood, under ML."""
        self._refuse_reml("deviance")
        return -2 * self.estimate.log_likelihood

    def _refuse_reml(self, verb: str) -> None:
        if _is_reml(self.call):
            raise not_applicable(verb, self, ' by REML; fit it with method="ML"')

    def _admit(self, verb: str) -> None:
        # Restricted likelihoods of different terms cannot be compared.
        if verb in ("drop1", "add1", "step", "extractAIC"):
            self._refuse_reml(verb)

    @cached_property
    def spreads(self) -> Floats:
        """The standard deviation of each row's error."""
        best, logs = self.estimate, np.zeros(self.source.row_count)
        if best.variance is not None:
            logs = best.variance.log_spreads(best.covariate, self.likelihood().codes)
        return np.asarray(self.sigma() * np.exp(logs))

    def fitted(self) -> AnnotatedVector:
        """The model's value for each row."""
        return _annotated(Model.fitted(self), label="Fitted values")

    def residuals(self, type: str = "response") -> AnnotatedVector:
        """The raw residuals; or over their standard deviations; or also made independent."""
        kind = choose("type", type, ("response", "pearson", "normalized"))
        values = self.without_gaps(Model.residuals(self)).to_numpy()
        if kind == "response":
            return _annotated(self.by_row(values), std=self.spreads, label="Residuals")
        values = values / self.spreads
        if kind == "normalized" and (correlation := self.estimate.correlation):
            _, order, layout = correlation.laid_out(self.observations("residuals"))
            values[order] = correlation.whiten(values[order, None], layout)[0][:, 0]
        if kind == "normalized":
            return _annotated(self.by_row(values), label="Normalized residuals")
        return _annotated(self.by_row(values), std=self.spreads, label="Standardized residuals")

    def predict(self, newdata: Any = None, se_fit: bool = False, **options: Any) -> Any:
        """The mean for new rows; beyond R, with standard errors or confidence intervals."""
        if se_fit or options:
            return Model.predict(self, newdata, se_fit, **options)
        return self.fitted() if newdata is None else _Predictions(Model.predict(self, newdata))

    def part_makers(self) -> Makers:
        """R's parts."""
        best, shared = self.estimate, Model.part_makers(self)
        structures = {"corStruct": best.correlation, "varStruct": best.variance}
        sizes = {"N": self.nobs(), "p": self.rank, "REML": int(_is_reml(self.call))}
        return {
            "modelStruct": lambda: NamedList({k: v for k, v in structures.items() if v}),
            "dims": lambda: NamedList(sizes),
            "coefficients": self.coef,
            "varBeta": self.vcov,
            "sigma": self.sigma,
            "logLik": lambda: best.log_likelihood,
            **{name: shared[name] for name in ("call", "terms")},
            "method": lambda: self.method,
            "fitted": lambda: NamedVector(self.without_gaps(self.fitted())),
            "residuals": lambda: _annotated(self.without_gaps(self.residuals()), std=self.spreads),
        }


def _is_reml(call: ModelCall) -> bool:
    return choose("method", call.argument("method"), ("REML", "ML")) == "REML"


def _structures(call: ModelCall) -> tuple[Correlation | None, Variance | None]:
    correlation, variance = call.argument("correlation"), call.argument("weights")
    if not isinstance(correlation, Correlation | None):
        raise ArgumentError('correlation takes a structure, such as corAR1(form="~ year").')
    if is_formula(variance) and "~" in str(variance):
        variance = varFixed(variance)
    if not isinstance(variance, Variance | None):
        raise ArgumentError(
            'weights takes a variance function, such as varPower(form="~ x"). For the '
            'weights="1 / x" of lm() write weights="~ x".'
        )
    return correlation, variance


def gls(
    model: Any,
    data: Any = None,
    correlation: Correlation | None = None,
    weights: Any = None,
    subset: Any = None,
    method: str = "REML",
    na_action: str | None = None,
    *,
    env: Mapping[str, Any] | None = None,
) -> GlsModel:
    """Fit a linear model whose errors are correlated or of unequal variance (nlme's ``gls``).

    Parameters
    ----------
    model : str
        An R formula.
    data, subset, env
        As in `lm`.
    correlation : result of `corAR1`, `corARMA`, `corCAR1` or `corCompSymm`, optional
    weights : result of `varPower`, `varIdent`, `varExp`, `varConstPower` or `varFixed`, optional
        ``"~ x"`` stands for ``varFixed("~ x")``.
    method : {"REML", "ML"}
        Models with different terms can be compared only under "ML".
    na_action : {"na.fail", "na.omit", "na.exclude"}, default "na.fail"
        Missing values are refused unless you say otherwise, since dropping rows changes which
        are neighbours.

    Returns
    -------
    GlsModel

    Examples
    --------
    >>> round(coef(gls("Employed ~ GNP", data("longley"), corAR1(form="~ Year"))), 4)
    (Intercept)         GNP
        51.8342      0.0348
    """
    return GlsModel.fit_call(ModelCall.record(gls, locals()))
