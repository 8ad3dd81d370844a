"""The summary of a fit by generalised least squares."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.arguments import flag
from regress.dispatch import Area
from regress.inference.coeftest import wald_table
from regress.inference.confint import standard_errors
from regress.models.correlated.model import GlsModel
from regress.numerics.descriptive import quantiles
from regress.results.labelled import NamedMatrix, NamedVector
from regress.results.records import Record, match_part
from regress.tables.tidy import coefficient_frame

if TYPE_CHECKING:
    from regress.models.correlated import text
else:
    text = Area("regress.models.correlated.text")


@dataclass(frozen=True, eq=False, repr=False)
class GlsSummary(Record):
    """R's ``summary.gls``, which also has the parts of the model."""

    _model: GlsModel
    residuals: NamedVector
    corBeta: NamedMatrix
    tTable: NamedMatrix
    BIC: float
    AIC: float

    __repr__ = text.summary_text

    def _parts(self) -> dict[str, str]:
        return self._model._parts() | super()._parts()

    def __getitem__(self, name: str) -> Any:
        part = match_part(name, list(self))
        return getattr(self, part) if part in vars(self) else self._model[part]

    def coef(self) -> NamedMatrix:
        """The table of coefficients (R's ``coef`` of a summary)."""
        return self.tTable


def summary(object: GlsModel) -> GlsSummary:
    """The t tests of the coefficients, and their correlations (R's ``summary.gls``)."""
    errors, estimates = standard_errors(object), object.coefficient_matrix[:, 0]
    table = wald_table(estimates, errors, object.residual_df, object.design.names)
    standardized = object.without_gaps(object.residuals("pearson")).to_numpy()
    quartiles = quantiles(standardized, np.linspace(0, 1, 5))
    return GlsSummary(
        object,
        NamedVector(quartiles, ["Min", "Q1", "Med", "Q3", "Max"]),
        object.by_coefficient(object.covariance.matrix / np.outer(errors, errors)),
        table.set_axis(["Value", "Std.Error", "t-value", "p-value"], axis=1),
        object.BIC(),
        object.AIC(),
    )


def tidy(x: GlsModel, conf_int: bool = False, conf_level: float = 0.95) -> pd.DataFrame:
    """The table of the summary, and the limits of `intervals`, under broom's names."""
    ends = x.intervals(conf_level, "coef")["coef"] if flag("conf_int", conf_int) else None
    ends = None if ends is None else ends[["lower", "upper"]]
    return coefficient_frame(summary(x).tTable, ends, False)
