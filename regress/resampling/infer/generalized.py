"""The coefficients of a generalised linear model, for the data or for each replicate."""

from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from regress.base.values import Coded, Floats, Value, is_missing
from regress.design.frame import ModelFrame, total_offset
from regress.design.rows import Rows
from regress.errors import DataError, listing
from regress.fitting.call import ModelCall
from regress.fitting.observations import Observations
from regress.models.generalized.glm import glm
from regress.models.generalized.model import GeneralizedModel
from regress.resampling.infer.specification import levels_of
from regress.resampling.infer.steps import Replicates, Specification
from regress.resampling.infer.variables import Variables


def generalized_coefficients(
    x: Any, specification: Specification, family: Any
) -> tuple[tuple[str, ...], Floats]:
    """The names of the coefficients, and a row of them for the data or for each replicate."""
    if specification.success is not None:
        levels = levels_of(specification.frame[specification.response])
        raise DataError(
            f"with success={specification.success!r}, infer's fit() gives the log-odds of the "
            "other level, so every sign is reversed. Leave success out of specify(): fit() then "
            f"models the second level of {specification.response} ({listing(levels)})."
        )
    arguments = {"family": family or "binomial", "data": specification.frame}
    formula, functions = specification.terms.formula, specification.functions
    model = GeneralizedModel.fit_call(
        ModelCall(glm, formula, arguments, {}, functions, is_sealed=True)
    )
    if not isinstance(x, Replicates):
        return model.design.names, model.coefficient_matrix.T
    variables = Variables(specification, x.pool)
    singles = (each for batch in x.draws.batches() for each in batch.split(1))
    estimates = [_refitted(model, next(variables.of(each))[1]) for each in singles]
    return model.design.names, np.array(estimates)


def _refitted(model: GeneralizedModel, values: dict[int, Value]) -> Floats:
    """The coefficients of one replicate, or NaN if it lacks a level or has no valid fit."""
    terms, width = model.terms, model.design.width
    is_complete = ~np.any([is_missing(value) for value in values.values()], axis=0)
    rows = Rows(
        pd.RangeIndex(len(is_complete)), is_complete=is_complete, used=np.flatnonzero(is_complete)
    )
    offset = total_offset([(terms.variable_labels[i], values[i]) for i in terms.offsets])
    frame, reader = ModelFrame(terms, values, rows, offset=offset), model.observations("fit").reader
    has_levels = (
        len(value.used_levels(rows.used)) >= len(model.design.levels.get(i, "01"))
        for i, value in values.items()
        if isinstance(value, Coded)
    )
    estimates = np.full(width, np.nan)
    with suppress(DataError):
        if all(has_levels):
            solution = model.scoring(Observations(model.design, frame, reader)).run().solution
            estimates[solution.kept] = solution.coefficients[:, 0]
    return estimates
