"""The summary of a generalised linear model."""

import math
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from regress.arguments import flag
from regress.dispatch import Area
from regress.inference.coeftest import wald_table
from regress.inference.summaries import CoefficientSummary
from regress.models.generalized.model import GeneralizedModel
from regress.numerics.triangle import column_norms
from regress.results.labelled import NamedMatrix

if TYPE_CHECKING:
    from regress.models.generalized import text
else:
    text = Area("regress.models.generalized.text")

# Those that are the model's own.
_OF_THE_MODEL = (
    *("call", "terms", "family", "deviance", "aic", "contrasts", "df.residual", "null.deviance"),
    *("df.null", "iter"),
)


@dataclass(frozen=True, eq=False, repr=False)
class GeneralizedSummary(CoefficientSummary):
    """R's ``summary.glm``. Parts that need a pass over the rows are computed when asked for."""

    _model: GeneralizedModel
    dispersion: float
    _has_correlation: bool = False

    _r_class = "summary.glm"
    _computed: ClassVar[tuple[str, ...]] = (
        *("deviance_resid", "coefficients", "aliased", "dispersion", "df", "cov_unscaled"),
        "cov_scaled",
    )

    __repr__ = text.summary_text

    @property
    def deviance_resid(self) -> Any:
        """The deviance residuals."""
        return self._model.residuals()

    @property
    def cov_scaled(self) -> NamedMatrix:
        """The covariance of the estimates."""
        return self._model.scaled_covariance(self.dispersion, complete=False)

    def vcov(self, complete: bool = True) -> NamedMatrix:
        """The covariance of the estimates, at the dispersion of this summary."""
        return self._model.scaled_covariance(self.dispersion, complete)

    def _borrowed(self) -> list[str]:
        extra = ("na.action", "theta", "SE.theta", "twologlik")
        return [name for name in (*_OF_THE_MODEL, *extra) if name in self._model._parts()]

    def _parts(self) -> dict[str, str]:
        own = (*self._computed, *("correlation",) * self._has_correlation)
        borrowed = self._borrowed()
        late = [name for name in borrowed if "theta" in name or name == "twologlik"]
        names = [
            *(n for n in borrowed if n not in late),
            *(n.replace("_", ".") for n in own),
            *late,
        ]
        return {name: name.replace(".", "_") for name in names}

    def __getattr__(self, name: str) -> Any:
        if name[0] != "_" and (part := name.replace("_", ".")) in self._borrowed():
            return self._model[part]
        return super().__getattr__(name)  # type: ignore[misc]


class ShortSummary(GeneralizedSummary):
    """A summary with the same parts, which prints as Faraway's does."""

    __repr__ = text.short_text


def summary(
    object: GeneralizedModel, dispersion: float | None = None, correlation: bool = False
) -> GeneralizedSummary:
    """Tests of the coefficients, at the model's dispersion or a known one (R's ``summary.glm``)."""
    used, solution = object.chosen_dispersion(dispersion), object.solution
    errors = column_norms(solution.inverse.T) * np.sqrt(used)
    df = object.test_df if dispersion is None else math.inf
    table = wald_table(solution.coefficients[:, 0], errors, df, object.kept_names)
    return GeneralizedSummary(object, table, used, flag("correlation", correlation))


def sumary(object: GeneralizedModel, dispersion: float | None = None) -> ShortSummary:
    """The coefficients and the deviances (faraway's ``sumary`` of a glm)."""
    full = summary(object, dispersion)
    return ShortSummary(*(getattr(full, field.name) for field in fields(full)))
