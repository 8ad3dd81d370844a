"""Each term's share of the fitted values, for ``predict(type="terms")`` and partial residuals."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from regress.base.values import Floats
from regress.design.blocks import DesignRows
from regress.fitting.least_squares import LeastSquaresFit
from regress.fitting.model import Model
from regress.printing.layout import row_positions
from regress.results.labelled import AnnotatedMatrix


@dataclass(frozen=True)
class TermEffects:
    """One column for each term. With an intercept, each is centred at its mean over the fit.

    `variances` are in units of the dispersion, and `constant` is what centring took away.
    """

    values: Floats
    variances: Floats
    constant: float

    def annotated(self, matrix: Any) -> AnnotatedMatrix:
        """`matrix` with the constant as an attribute."""
        result = AnnotatedMatrix(matrix)
        if result.columns.empty:  # With no terms, R's empty matrix has no row names either.
            result.index = row_positions(len(result))
        result.attributes = {"constant": self.constant}
        return result


def column_means(model: Model, verb: str) -> Floats:
    """The unweighted mean of each column of X over the rows of the fit."""
    rows = model.observations(verb)
    total = sum(block.sum(axis=0) for _, block in rows.design_rows.blocks())
    return np.asarray(total / rows.row_count)


def term_effects(model: Model, rows: DesignRows, root: Floats | None = None) -> TermEffects:
    """The effect of each term in these rows; `root` is by default the model's own."""
    root = model.covariance.root if root is None else root
    design = model.design
    centre = column_means(model, "predict") if model.terms.intercept else np.zeros(design.width)
    estimates = np.nan_to_num(model.coefficient_matrix[:, 0])
    inverse = np.nan_to_num(model.with_aliased(root))
    aliased = np.setdiff1d(np.arange(design.width), model.kept)
    values, variances = np.empty((2, rows.frame.rows.count, len(design.spans)))
    for stretch, block in rows.blocks():
        block -= centre
        block[:, aliased] = 0
        for term, span in enumerate(design.spans):
            values[stretch, term] = block[:, span] @ estimates[span]
            variances[stretch, term] = np.sum((block[:, span] @ inverse[span]) ** 2, axis=1)
    return TermEffects(values, variances, float(centre @ estimates))


def partial_residuals(model: LeastSquaresFit) -> AnnotatedMatrix:
    """The working residuals plus the effect of each term."""
    effects = term_effects(model, model.observations("residuals").design_rows)
    partial = effects.values + model.residual_matrix
    return effects.annotated(model.by_row(partial, model.terms.labels))
