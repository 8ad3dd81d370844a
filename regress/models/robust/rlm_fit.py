"""``rlm``: linear models by M-estimation."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd

from regress.base.values import Floats
from regress.design.recipe import Recipe
from regress.diagnostics.deletion import Deletions
from regress.diagnostics.sandwiches import Estimating
from regress.diagnostics.vcov_hc import HC_TYPES, row_variances
from regress.dispatch import Area
from regress.errors import ArgumentError, choose
from regress.fitting.call import ModelCall
from regress.fitting.least_squares import LeastSquaresFit
from regress.fitting.model import Covariance, Model
from regress.fitting.observations import Observations
from regress.inference.anova import response_heading
from regress.inference.loglik_aic import LogLikelihood
from regress.inference.parts import Makers, least_squares_parts
from regress.inference.term_effects import partial_residuals
from regress.models.robust.reweighting import Reweighted, psi_of, reweighted
from regress.numerics.triangle import solve
from regress.results.labelled import AnovaTable, NamedMatrix
from regress.tables.augment import influence_columns, with_fit
from regress.tables.glance import likelihood_columns, one_row
from regress.tables.modelsummary.report import Report, shared_report

if TYPE_CHECKING:
    from regress.models.robust import rlm_summary
else:
    rlm_summary = Area("regress.models.robust.rlm_summary")

_PARTS = (
    *("coefficients", "residuals", "wresid", "effects", "rank", "fitted.values", "assign", "qr"),
    *("df.residual", "w", "s", "psi", "k2", "weights", "conv", "converged", "x", "call", "terms"),
    *("contrasts", "xlevels", "na.action", "model"),
)


@dataclass(frozen=True, eq=False, repr=False)
class RobustModel(LeastSquaresFit):
    """A linear model fitted by M-estimation, as `rlm` returns it (MASS's class ``rlm``).

    Examples
    --------
    >>> show(rlm("stack.loss ~ .", data("stackloss"))["w"][:4])
    [1] 1.0000000 1.0000000 0.7858871 0.5049409
    """

    steps: Reweighted

    summary = rlm_summary.summary
    __repr__ = rlm_summary.fit_text

    @classmethod
    def from_rows(cls, call: ModelCall, source: Observations, recipe: Recipe) -> Self:
        """Reweight until the fit settles."""
        choose("method", call.argument("method"), ("M",))
        choose("wt_method", call.argument("wt_method"), ("inv.var",))
        steps = reweighted(call, source)
        return cls(call, source, recipe, steps.triangle, steps.solution, steps)

    @property
    def prior_weights(self) -> Floats:
        """The weights that were given, or ones."""
        given = self.observations("weights").weights
        return np.ones(self.source.row_count) if given is None else given

    @property
    def working_weights(self) -> Floats:
        """The weights of the last step."""
        return self.steps.weights * self.prior_weights

    @property
    def residual_ss(self) -> float:
        """The sum of squares under the prior weights alone."""
        return float(self.pearson_residuals @ self.pearson_residuals)

    @property
    def dispersion(self) -> float:
        """The square of the robust scale."""
        return self.steps.scale**2

    def psi(self, deriv: int) -> Floats:
        """The weight of each final residual, or with `deriv` the slope of psi there."""
        scaled = self.pearson_residuals / (self.steps.scale or math.inf)
        return np.asarray(psi_of(self.call)(scaled, deriv=deriv), float)

    @cached_property
    def spread(self) -> float:
        """What takes the place of sigma in the standard errors (Huber 1981, section 7.6)."""
        slopes = self.psi(1)[self.prior_weights > 0]
        correction = 1 + self.rank * slopes.var(ddof=1) / (len(slopes) * slopes.mean() ** 2)
        variance = np.sum((self.pearson_residuals * self.psi(0)) ** 2) / self.residual_df
        return float(math.sqrt(variance) * correction / slopes.mean())

    def root_under(self, weights: Floats) -> Floats:
        """The triangular root of the inverse of X'WX."""
        rows = self.observations("vcov")
        triangle = rows.scaled_triangle(np.sqrt(weights), np.zeros(len(weights)), slice(None))
        return solve(triangle, self.rank, rows.count, 0).inverse

    @cached_property
    def covariance(self) -> Covariance:
        """The covariance of the coefficients."""
        return Covariance(self.root_under(self.prior_weights), self.spread**2)

    def vcov(self, complete: bool = True) -> NamedMatrix:  # noqa: ARG002  None is ever aliased.
        """The covariance matrix of the estimates."""
        return self.by_coefficient(self.covariance.matrix)  # type: ignore[no-any-return]

    def estimating_parts(self) -> tuple[Floats, Floats]:
        """The equations weight by psi(u) / u, and their slope by that of psi."""
        prior = self.prior_weights / (self.steps.scale or 1)
        return self.psi(0) * prior, self.root_under(np.abs(self.psi(1)) * prior)

    def vcovHC(self, type: str = "HC3") -> NamedMatrix:
        """The covariance when the variance is not constant, from the M-estimate's equations."""
        kind = choose("type", type, [each for each in HC_TYPES if each != "const"])
        parts, each = Estimating(self, "vcovHC"), Deletions(self, "vcovHC")
        each.scores = parts.residuals
        return parts.covariance((parts.x.T * row_variances(each, kind)) @ parts.x)

    def deviance(self) -> float:
        """The residual sum of squares."""
        return self.residual_ss

    def df_residual(self) -> float:
        """NA, as in R, since the residual mean square does not estimate the scale."""
        return math.nan

    def sigma(self) -> float:
        """The root mean square of the residuals, as in R; the robust scale is ``m["s"]``."""
        return math.sqrt(self.residual_ss / self.residual_df)

    def logLik(self) -> LogLikelihood:
        """The normal log-likelihood at the robust estimates."""
        n = self.source.count
        twice = self.source.log_weights - n * (math.log(2 * math.pi * self.residual_ss / n) + 1)
        return LogLikelihood(twice / 2, self.rank + 1, n)

    def residuals(self, type: str = "response") -> Any:
        """Residuals of the kinds that `lm` has."""
        kind = choose("type", type, ("response", "working", "deviance", "pearson", "partial"))
        if kind == "partial":
            return partial_residuals(self)
        is_plain = kind in ("response", "working")
        return self.by_row(self.residual_matrix[:, 0] if is_plain else self.pearson_residuals)

    def weights(self) -> Floats:
        """The prior weights; those of the fit are ``m["w"]``."""
        return np.array(self.by_row(self.prior_weights))

    def predict(self, newdata: Any = None, se_fit: bool = False, **options: Any) -> Any:
        """As for `lm`, with the robust scale for sigma and normal quantiles."""
        return Model.predict(_AtRobustScale(**self._fields()), newdata, se_fit, **options)

    def _fields(self) -> dict[str, Any]:
        return {
            name: getattr(self, name) for name in self.__dataclass_fields__ if name in vars(self)
        }

    def anova(self, *others: Any) -> AnovaTable:
        """The sequential sums of squares of the last step, with no tests."""
        if others:
            raise ArgumentError("anova() cannot compare models from rlm(); waldtest() can.")
        squares, spans = self.solution.effects[:, 0] ** 2, self.design.spans
        df = np.array([*(span.stop - span.start for span in spans), np.nan])
        sums = np.array([*(squares[span].sum() for span in spans), self.residual_ss])
        columns = {"Df": df, "Sum Sq": sums, "Mean Sq": sums / df}
        heading = f"Analysis of Variance Table\n\n{response_heading(self)}"
        tests = dict.fromkeys(("F value", "Pr(>F)"), np.nan)
        return AnovaTable.build(columns | tests, [*self.terms.labels, "Residuals"], heading)

    def linearHypothesis(
        self, hypothesis_matrix: Any, rhs: Any = None, test: str = "F", *args: Any, **options: Any
    ) -> Any:
        """As in car, an F test by default."""
        return Model.linearHypothesis(self, hypothesis_matrix, rhs, test, *args, **options)

    def Anova(
        self, type: int | str = "II", test_statistic: str = "F", vcov: Any = None
    ) -> AnovaTable:
        """Wald tests of the terms; as in car, F tests by default."""
        return Model.Anova(self, type, test_statistic, vcov)

    def tidy(self, conf_int: bool = False, conf_level: float = 0.95) -> pd.DataFrame:
        """The table of the summary, under broom's names."""
        return Model.tidy(self, conf_int, conf_level).drop(columns="p.value")

    def glance(self) -> pd.DataFrame:
        """The robust scale and the measures of the fit."""
        row = {"sigma": self.steps.scale, "converged": self.steps.converged}
        row |= {**likelihood_columns(self), "deviance": self.deviance(), "nobs": self.nobs()}
        return one_row(row)

    def _report(self) -> Report:
        return replace(shared_report(self), df=self.residual_df)

    def augment(self, data: Any = None, newdata: Any = None) -> pd.DataFrame:
        """The rows with their fitted values, residuals and influence."""
        if newdata is not None:
            return Model.augment(self, data, newdata)
        columns = influence_columns(self, self.residual_matrix[:, 0])
        return with_fit(self, data, {".fitted": self.fitted(), **columns})

    def part_makers(self) -> Makers:
        """R's parts, among them the robustness weights ``w`` and the scale ``s``."""
        own: dict[str, Callable[[], Any]] = {
            "wresid": lambda: self.by_used_row(self.pearson_residuals),
            "w": self.steps.weights.copy,
            "s": lambda: self.steps.scale,
            "psi": lambda: psi_of(self.call),
            "k2": lambda: self.call.argument("k2"),
            "weights": self.prior_weights.copy,
            "conv": self.steps.changes.copy,
            "converged": lambda: self.steps.converged,
            "x": self.model_matrix,
        }
        makers = least_squares_parts(self) | own
        return {name: makers[name] for name in _PARTS}


class _AtRobustScale(RobustModel):
    """R's predictions take their errors from the scale, and not from those of the summary."""

    @property
    def spread(self) -> float:
        return self.steps.scale


def rlm(
    formula: Any,
    data: Any = None,
    weights: Any = None,
    *,
    psi: Any = None,
    k: float | None = None,
    a: float | None = None,
    b: float | None = None,
    c: float | None = None,
    init: Any = "ls",
    scale_est: str = "MAD",
    k2: float = 1.345,
    maxit: int = 20,
    acc: float = 1e-4,
    test_vec: str = "resid",
    subset: Any = None,
    na_action: str | None = None,
    method: str = "M",
    wt_method: str = "inv.var",
    contrasts: Mapping[str, Any] | None = None,
    env: Mapping[str, Any] | None = None,
) -> RobustModel:
    """Fit a linear model that gives less weight to large residuals (MASS's ``rlm``).

    Parameters
    ----------
    formula, data, weights, subset, na_action, contrasts, env
        As in `lm`. The weights are inverse variances.
    psi : function or str, default `psi_huber`
        Or `psi_bisquare`, `psi_hampel`, or your own function of ``u`` and ``deriv``.
    k, a, b, c : float, optional
        The tuning constants of `psi`.
    init : {"ls", "lts"}, array-like or model
        Start from least squares, from trimmed squares on 200 random samples, or from these.
    scale_est : {"MAD", "Huber", "proposal 2"}
        The median absolute residual, or Huber's proposal 2 with the constant `k2`.
    k2 : float
    maxit, acc, test_vec
        Stop after `maxit` steps, or once the relative change in the residuals ("resid") or the
        coefficients ("coef") is at most `acc`.
    method : {"M"}
    wt_method : {"inv.var"}

    Returns
    -------
    RobustModel
        ``m["w"]`` has the weight that each row ended with, and ``m["s"]`` the scale.

    Examples
    --------
    >>> coef(rlm("dist ~ speed", data("cars")))
    (Intercept)       speed
     -16.527535    3.773429
    """
    return RobustModel.fit_call(ModelCall.record(rlm, locals()))
