"""Sums of squares of types II and III, which do not depend on the order of the terms."""

import sys

import numpy as np

from regress.arguments import flag
from regress.base.values import Positions
from regress.design.spec import INTERCEPT
from regress.diagnostics.influence import hatvalues
from regress.diagnostics.vcov_hc import vcovHC
from regress.dispatch import checked_model
from regress.errors import ArgumentError, DataError, choose
from regress.inference.anova import f_test, response_heading
from regress.inference.car_anova import aliasing_error, checked_type, hypotheses, wald_table
from regress.models.linear.lm import LinearModel
from regress.numerics.triangle import select, solve
from regress.results.labelled import AnovaTable


def Anova(
    model: LinearModel,
    error: LinearModel | None = None,
    type: int | str = "II",
    white_adjust: bool | str = False,
    *,
    singular_ok: bool | None = None,
) -> AnovaTable:
    """F tests of each term after the others (car's ``Anova`` of a linear model)."""
    if isinstance(error, int | str):
        raise ArgumentError(f"the second argument is a model for the error; write type={error!r}.")
    if white_adjust and error is not None:
        raise ArgumentError("white_adjust estimates the variances itself; leave out error.")
    error = _error_model(model if error is None else checked_model(error, "Anova", LinearModel))
    kind = checked_type(model, type)
    is_aliased = model.rank < model.design.width
    singular_ok = kind == "II" if singular_ok is None else flag("singular_ok", singular_ok)
    if white_adjust:
        return _wald_table(model, kind, "hc3" if white_adjust is True else white_adjust)
    if is_aliased and not singular_ok:
        raise aliasing_error(model, "Use type=2, or pass singular_ok=True.")

    extra_sum = _by_comparison if is_aliased else _by_projection
    tests = {
        label: extra_sum(model, tested, ignored)
        for label, tested, ignored in hypotheses(model, kind)
        if label != INTERCEPT or not is_aliased
    }
    sums, df = np.array(list(tests.values())).reshape(-1, 2).T
    f_values, p_values = np.where(
        df > 0, f_test(sums, df, error.dispersion, error.residual_df), np.nan
    )
    if kind == "II":
        sums[df == 0] = np.nan
    columns = {
        "Sum Sq": [*sums, error.residual_ss],
        "Df": [*df.astype(int), error.residual_df],
        "F value": [*f_values, np.nan],
        "Pr(>F)": [*p_values, np.nan],
    }
    heading = f"Anova Table (Type {kind} tests)\n\n{response_heading(model)}"
    return AnovaTable.build(columns, [*tests, "Residuals"], heading)


def _wald_table(model: LinearModel, kind: str, estimator: str) -> AnovaTable:
    """The same hypotheses, tested with a heteroscedasticity-consistent covariance."""
    estimator = choose("white_adjust", estimator, ("hc3", "hc0", "hc1", "hc2", "hc4"))
    model.observations("Anova")
    if model.rank < model.design.width:
        raise aliasing_error(model, "white_adjust needs a model without them.")
    if hatvalues(model).max() > 1 - 1e-8:
        raise DataError(
            "white_adjust cannot estimate the variance of a row with leverage 1, such as the only "
            "row of a cell. Leave out that row, or merge its level with another."
        )
    return wald_table(model, kind, "F", vcovHC(model, estimator.upper()))


def _error_model(model: LinearModel) -> LinearModel:
    if not model.residual_df:
        raise DataError(
            "residual df = 0, so there is no error to test against. Leave out a term, such as "
            "the highest interaction."
        )
    # Residuals this much smaller than the response are what rounding leaves of a perfect fit.
    if model.residual_ss <= (100 * sys.float_info.epsilon) ** 2 * np.sum(model.solution.effects**2):
        raise DataError("the residual sum of squares is 0 (within rounding error).")
    return model


def _by_projection(model: LinearModel, tested: Positions, ignored: Positions) -> tuple[float, int]:
    """The extra sum of squares and its degrees of freedom, when no column is aliased.

    The rows of the inverse triangle for some columns span just what the fit loses without them.
    """
    basis = np.linalg.qr(model.solution.inverse[[*ignored, *tested]].T)[0][:, len(ignored) :]
    return float(np.sum((basis.T @ model.solution.effects) ** 2)), len(tested)


def _by_comparison(model: LinearModel, tested: Positions, ignored: Positions) -> tuple[float, int]:
    """The same from a fit with the `tested` columns last, which decides the aliasing anew."""
    width = model.design.width
    others = np.setdiff1d(np.arange(width), [*tested, *ignored])
    triangle = select(model.triangle, [*others, *tested, width])
    solution = solve(triangle, len(triangle) - 1, model.source.count, model.tolerance)
    effects = solution.effects[solution.kept >= len(others)]
    return float(np.sum(effects**2)), len(effects)
