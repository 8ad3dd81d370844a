"""The summary and the printed text of an M-estimate."""

import math
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from regress.arguments import flag
from regress.errors import choose
from regress.fitting.call import ModelCall
from regress.inference.summaries import dropped_rows_lines, lower_cells, lower_triangle_text
from regress.models.robust.rlm_fit import RobustModel
from regress.models.robust.shared import even_table_text
from regress.numerics.descriptive import quantiles
from regress.printing.containers import label_texts
from regress.printing.layout import named_vector_text
from regress.printing.numbers import (
    format_number,
    format_numbers,
    signif,
    summary_digits,
    undefined,
)
from regress.results.labelled import NamedMatrix, NamedVector
from regress.results.records import Record


def fit_text(model: RobustModel) -> str:
    """R's ``print`` of the model."""
    steps, count = model.steps, len(model.steps.changes)
    ending = f"Converged in {count} iterations"
    lines = [
        f"Call:\n{model.call!r}",
        ending if steps.converged else f"Ran {count} iterations without convergence",
        f"\nCoefficients:\n{model.coef()!r}\n",
        f"Degrees of freedom: {model.source.count} total; {model.residual_df} residual",
        *dropped_rows_lines(model),
        f"Scale estimate: {format_number(signif(steps.scale, 3))} ",
    ]
    return "\n".join(lines)


@dataclass(frozen=True, eq=False, repr=False)
class RobustSummary(Record):
    """R's ``summary.rlm``. `sigma` is the robust scale, and `stddev` that of the errors."""

    call: ModelCall
    residuals: NamedVector
    coefficients: NamedMatrix
    sigma: float
    stddev: float
    df: Any
    cov_unscaled: NamedMatrix
    _model: RobustModel
    _has_correlation: bool

    _computed: ClassVar[tuple[str, ...]] = ("correlation",)

    @property
    def correlation(self) -> NamedMatrix:
        """The correlations of the estimates."""
        spreads = np.sqrt(np.diagonal(self.cov_unscaled))
        return self.cov_unscaled / np.outer(spreads, spreads)  # type: ignore[no-any-return]

    def coef(self) -> NamedMatrix:
        """The table of coefficients (R's ``coef`` of a summary)."""
        return self.coefficients

    def _residuals_text(self, digits: int) -> str:
        values, names = self.residuals.to_numpy(), label_texts(self.residuals.index)
        if self._model.residual_df > 5:
            values = quantiles(values, np.linspace(0, 1, 5))
            names = ["Min", "1Q", "Median", "3Q", "Max"]
        return named_vector_text(names, format_numbers(values, digits))

    def _correlations_text(self, digits: int) -> str:
        names = label_texts(self.cov_unscaled.index)
        table = lower_triangle_text(lower_cells(self.correlation, digits), names, names)
        return f"\nCorrelation of Coefficients:\n{table}"

    def __repr__(self) -> str:
        model, digits = self._model, summary_digits()
        scale = format_number(signif(self.sigma, digits))
        lines = [
            f"\nCall: {self.call!r}",
            "Residuals:",
            self._residuals_text(digits),
            f"\nCoefficients:\n{even_table_text(self.coefficients, digits)}\n",
            f"Residual standard error: {scale} on {model.residual_df} degrees of freedom",
            *dropped_rows_lines(model),
        ]
        if self._has_correlation and model.rank > 1:
            lines.append(self._correlations_text(digits))
        return "\n".join(lines)


def summary(object: RobustModel, method: str = "XtX", correlation: bool = False) -> RobustSummary:
    """The estimates and their errors; "XtWX" weights X as the fit does (R's ``summary.rlm``)."""
    root = object.covariance.root
    if choose("method", method, ("XtX", "XtWX")) == "XtWX":
        weights = object.psi(0)
        root = object.root_under(weights * object.prior_weights) * math.sqrt(weights.mean())
    unscaled, estimates = root @ root.T, object.coefficient_matrix[:, 0]
    errors = np.sqrt(unscaled.diagonal()) * object.spread
    with np.errstate(divide="ignore", invalid="ignore"):
        table = undefined(np.column_stack([estimates, errors, estimates / errors]))
    return RobustSummary(
        object.call,
        object.by_used_row(object.pearson_residuals),
        NamedMatrix(table, list(object.design.names), ["Value", "Std. Error", "t value"]),
        object.steps.scale,
        object.spread,
        np.array([object.rank, object.residual_df, object.rank]),
        object.by_coefficient(unscaled),
        object,
        flag("correlation", correlation),
    )
