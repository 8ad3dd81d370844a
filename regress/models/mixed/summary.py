"""The summary of a linear mixed model."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from regress.arguments import checked_count, flag
from regress.dispatch import Area
from regress.fitting.call import ModelCall
from regress.inference.confint import standard_errors
from regress.inference.loglik_aic import LogLikelihood
from regress.models.mixed.model import MixedModel
from regress.models.mixed.variances import VarianceComponents
from regress.results.labelled import NamedMatrix, NamedVector
from regress.results.records import Record

if TYPE_CHECKING:
    from regress.models.mixed import text
else:
    text = Area("regress.models.mixed.text")

# With more fixed effects than this, their correlations are shown only on request.
_MOST_CORRELATED = 12


@dataclass(frozen=True, eq=False, repr=False)
class MixedSummary(Record):
    """lme4's ``summary.merMod``. As there, the table of fixed effects has no p-values."""

    _model: MixedModel
    logLik: LogLikelihood
    ngrps: NamedVector
    coefficients: NamedMatrix
    sigma: float
    varcor: VarianceComponents
    AICtab: NamedVector
    call: ModelCall
    _has_correlation: bool

    _computed: ClassVar[tuple[str, ...]] = ("vcov", "residuals")

    __repr__ = text.summary_text

    def coef(self) -> NamedMatrix:
        """The table of fixed effects."""
        return self.coefficients

    def vcov(self) -> NamedMatrix:
        """Their covariance."""
        return self._model.vcov()

    def residuals(self) -> Any:
        """The weighted residuals over their standard deviation."""
        return self._model.residuals("pearson", scaled=True)

    def _with_correlation(self, correlation: bool) -> "MixedSummary":
        return replace(self, _has_correlation=flag("correlation", correlation))

    def __getitem__(self, name: str) -> Any:
        part = super().__getitem__(name)
        return part() if hasattr(part, "__self__") else part


@dataclass(frozen=True, eq=False, repr=False)
class ShortSummary(MixedSummary):
    """A summary with the same parts, which prints as Faraway's does."""

    _decimals: int

    __repr__ = text.short_text


def criteria(model: MixedModel) -> NamedVector:
    """The REML criterion, or the likelihood and what is built on it."""
    if model.is_reml:
        return NamedVector({"REML": model.criterion()})
    values = model.AIC(), model.BIC(), float(model.logLik()), model.criterion(), model.residual_df
    return NamedVector(values, ["AIC", "BIC", "logLik", "-2*log(L)", "df.resid"])


def _contents(model: MixedModel, *options: object) -> tuple[Any, ...]:
    estimates, errors = model.fixef().to_numpy(), standard_errors(model)
    table = NamedMatrix(
        np.column_stack([estimates, errors, estimates / errors]),
        list(model.kept_names),
        ["Estimate", "Std. Error", "t value"],
    )
    measures = model.sigma(), model.VarCorr(), criteria(model)
    return model, model.logLik(), model.ngrps(), table, *measures, model.call, *options


def summary(object: MixedModel, correlation: bool | None = None) -> MixedSummary:
    """The variances and the fixed effects; with or without the correlations of the latter."""
    is_shown = object.rank <= _MOST_CORRELATED if correlation is None else correlation
    return MixedSummary(*_contents(object, flag("correlation", is_shown)))


def sumary(object: MixedModel, digits: int = 2) -> ShortSummary:
    """The estimates to so many decimals (faraway's ``sumary`` of a mixed model)."""
    return ShortSummary(*_contents(object, False, checked_count("digits", digits, 1, 15)))
