"""Each term's share of the fitted values, for ``predict(type="terms")`` and partial residuals."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from regress.base.values import Floats
from regress.design.blocks import DesignRows
from regress.fitting.fit import LinearFit
from regress.printing.layout import row_positions
from regress.results.labelled import AnnotatedMatrix


@dataclass(frozen=True)
class TermEffects:
    """One column for each term. With an intercept, each is centred at its mean over the fit.

    `variances` are in units of the error variance, and `constant` is what centring took away.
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


def column_means(model: LinearFit, verb: str) -> Floats:
    """The unweighted mean of each column of X over the rows of the fit."""
    rows = model.observations(verb)
    total = sum(block.sum(axis=0) for _, block in rows.design_rows.blocks())
    return np.asarray(total / rows.row_count)


def term_effects(model: LinearFit, rows: DesignRows) -> TermEffects:
    """The effect of each term in these rows."""
    design, solution = model.design, model.solution
    centre = column_means(model, "predict") if model.terms.intercept else np.zeros(design.width)
    estimates = solution.all_coefficients(design.width)[:, 0]
    inverse = np.nan_to_num(model.with_aliased(solution.inverse))
    aliased = np.setdiff1d(np.arange(design.width), solution.kept)
    values, variances = np.empty((2, rows.frame.rows.count, len(design.spans)))
    for stretch, block in rows.blocks():
        block -= centre
        block[:, aliased] = 0
        for term, span in enumerate(design.spans):
            values[stretch, term] = block[:, span] @ estimates[span]
            variances[stretch, term] = np.sum((block[:, span] @ inverse[span]) ** 2, axis=1)
    return TermEffects(values, variances, float(centre @ estimates))
