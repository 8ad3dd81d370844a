"""The measures of each row that a model's diagnostic panels show."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from regress.base.values import Floats
from regress.diagnostics.deletion import Deletions
from regress.errors import ArgumentError, DataError, listing, warn
from regress.fitting.least_squares import LeastSquaresFit
from regress.plots.predictors import linear_predictor


@dataclass(frozen=True, eq=False)
class Cases:
    """The measures of the rows that have weight. Leverage one is NaN, so as not to be drawn."""

    is_shown: Any
    labels: Any
    positions: Floats
    fitted: Floats
    residuals: Floats
    standardized: Floats
    # For a generalized model, those are Pearson's and these are of the deviance.
    deviance: Floats
    leverage: Floats
    distance: Floats


def cases_of(model: LeastSquaresFit, numbers: list[int], labels_id: Any) -> Cases:
    """What the panels of these `numbers` need."""
    rows, each = model.observations("plot"), Deletions(model, "plot")
    if numbers != [1] and not model.dispersion > 0:
        cause = "fits exactly" if model.residual_df else "has no residual degrees of freedom"
        raise DataError(
            f"the model {cause}, so its residuals cannot be standardized and only which=1 can be "
            "drawn. Use more rows or fewer terms."
        )
    if not model.rank and max(numbers) > 3:
        raise DataError("a model with no coefficients has no leverages; use which=[1, 2, 3].")
    shown = slice(None) if rows.weights is None else rows.weights > 0
    labels, is_glm = rows.frame.rows.labels, model.link is not None
    residuals = model.pearson_residuals if is_glm else model.residual_matrix[:, 0]
    is_alone = each.leverage == 1
    if is_alone.any() and set(numbers) - {1, 4}:
        warn(f"not plotting observations with leverage one: {listing(labels[is_alone])}.")
    if labels_id is not None:
        labels = np.ravel(np.asarray(labels_id, dtype=object))
        if len(labels) == len(rows.frame.rows.index):
            labels = labels[rows.frame.rows.part()]
        elif len(labels) != rows.row_count:
            raise ArgumentError(
                f"labels_id has {len(labels)} labels, but the model has {rows.row_count} rows."
            )
    return Cases(
        shown,
        labels[shown],
        # Under na.exclude the rows with missing values keep their places.
        np.flatnonzero(each.vector(residuals).notna()).astype(float) + 1,
        linear_predictor(model, "plot")[shown],
        residuals[shown],
        each.standardized_by("pearson")[shown],
        each.standardized_by("deviance")[shown],
        np.where(is_alone, np.nan, each.leverage)[shown],
        each.cooks_distance[shown],
    )
