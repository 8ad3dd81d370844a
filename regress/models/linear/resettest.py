"""Ramsey's (1969) test of whether powers would improve a model."""

from typing import Any

import numpy as np

from regress.arguments import (
    numeric_column,
)
from regress.base.values import Coded, Floats, as_numbers
from regress.diagnostics.auxiliary import auxiliary_fit
from regress.dispatch import verb
from regress.distributions import pf
from regress.errors import ArgumentError, DataError, choose
from regress.fitting.observations import Observations
from regress.models.linear.lm import LinearModel
from regress.models.linear.tested_models import tested_model
from regress.results.htest import HTest

MAX_POWER = 100


@verb
def resettest(formula: Any, power: Any = (2, 3), type: str = "fitted", data: Any = None) -> HTest:
    """The RESET test of a model's functional form (lmtest's ``resettest``).

    As in R, the regressions are unweighted even if the model has weights.

    Parameters
    ----------
    formula : model or str
    power : int or list of int
        The powers to add.
    type : {"fitted", "regressor", "princomp"}
        Whether they are powers of the fitted values, of each predictor that is not a factor, or
        of the first principal component of those. With an intercept the fitted values are centred.
    data : data frame, optional
        Where the variables of a formula are.

    Returns
    -------
    HTest

    Examples
    --------
    >>> show(resettest(lm("dist ~ speed", data("cars")), power=2)["p.value"])
    [1] 0.1364024
    """
    kind = choose("type", type, ("fitted", "regressor", "princomp"))
    model, name = tested_model(resettest, formula, power, data)
    powers = np.unique(numeric_column("power", power))
    if not np.isin(powers, np.arange(1, MAX_POWER + 1)).all():
        raise ArgumentError(f"power must hold whole numbers from 1 to {MAX_POWER}, not {power!r}.")
    rows = model.observations("resettest")
    bases = _fitted_values(model, rows) if kind == "fitted" else _regressors(rows, kind)
    if kind == "fitted" and model.terms.intercept:
        # Constant fitted values must become zeros, not rounding error that is then scaled up.
        bases = (bases - bases.mean()) * (np.ptp(bases) > 1e-12 * np.abs(bases).max())
    bases = bases / np.abs(bases).max(axis=0, initial=np.finfo(float).tiny)
    blocks = (
        (part, np.column_stack([x, *(bases[part] ** each for each in powers)]))
        for part, x in rows.blocks(model.solution)
    )
    fit = auxiliary_fit(blocks, rows.target()[:, 0])
    is_added = fit.kept >= model.rank
    df1, df2 = int(is_added.sum()), rows.row_count - fit.rank
    if not df1:
        raise DataError("resettest() has nothing to test: the model already spans these powers.")
    if not fit.residual_products[0, 0]:
        raise DataError("resettest() needs more rows: with the powers, the model fits exactly.")
    statistic = float(np.mean(fit.effects[is_added] ** 2) / (fit.residual_products[0, 0] / df2))
    p_value = pf(statistic, df1, df2, lower_tail=False)
    return HTest.build(
        "RESET test", name, {"RESET": statistic}, p_value, parameter={"df1": df1, "df2": df2}
    )


def _fitted_values(model: LinearModel, rows: Observations) -> Floats:
    """The fitted values of the unweighted regression, as one column."""
    if rows.weights is None:
        return rows.response() - model.residual_matrix
    return rows.response() - rows.residuals(
        auxiliary_fit(rows.design_rows.blocks(), rows.target()[:, 0])
    )


def _regressors(rows: Observations, kind: str) -> Floats:
    """The predictors that are not factors, or their first principal component."""
    variables = [rows.frame.variable(i) for i in rows.design.terms.predictors]
    columns = [as_numbers(each) for each in variables if not isinstance(each, Coded)]
    if not columns:
        raise DataError(f'resettest() with type="{kind}" needs a numeric predictor.')
    matrix = np.column_stack(columns)
    if kind == "regressor":
        return matrix
    directions = np.linalg.eigh(np.atleast_2d(np.cov(matrix, rowvar=False)))[1]
    return np.asarray(matrix @ directions[:, -1:])
