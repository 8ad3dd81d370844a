"""Score tests of constant error variance (Breusch and Pagan 1979; Cook and Weisberg 1983)."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from regress.design.blocks import DesignRows
from regress.design.formulas import Formula, as_formula
from regress.design.spec import learn_design, shapes_of
from regress.diagnostics.auxiliary import auxiliary_fit
from regress.dispatch import verb
from regress.distributions import pchisq
from regress.errors import ArgumentError, DataError
from regress.fitting.side_frames import side_frame
from regress.language.deparser import deparse_lines
from regress.models.linear.lm import LinearModel
from regress.models.linear.tested_models import tested_model, with_residuals
from regress.numerics.triangle import Solution
from regress.printing.numbers import format_number, format_p_values
from regress.results.htest import HTest
from regress.results.labelled import NamedVector
from regress.results.records import Record
from regress.settings import settings
from regress.tables.glance import one_row


class _NamedTest(HTest):
    """In R, this test's ``p.value`` has the name of its statistic. `p_value` stays a float."""

    def __getitem__(self, name: str) -> Any:
        part = super().__getitem__(name)
        return NamedVector({"BP": part}) if part is self.p_value else part


@verb
def bptest(
    formula: Any, varformula: Any = None, studentize: bool = True, data: Any = None
) -> HTest:
    """The Breusch-Pagan test of constant error variance (lmtest's ``bptest``).

    Parameters
    ----------
    formula : model or str
        For a model with weights, use `ncvTest`.
    varformula : str, optional
        What the variance may depend on, as ``"~ x + z"``. By default the model's predictors.
    studentize : bool
        Whether to use Koenker's form, which does not assume normal errors.
    data : data frame, optional
        Where the variables of the formulas are. By default the model's data.

    Returns
    -------
    HTest

    Examples
    --------
    >>> show(bptest(lm("dist ~ speed", data("cars")))["p.value"])
            BP
    0.07297155
    """
    model, name = tested_model(bptest, formula, varformula, data)
    rows = model.observations("bptest")
    if rows.weights_vary:
        raise ArgumentError(
            "bptest() does not take a weighted model: R's statistic changes with the units of the "
            "weights. Use ncvTest(model), which allows for them."
        )
    squares = model.residual_matrix[:, 0] ** 2
    excess = squares / squares.mean() - 1
    columns = (
        rows.design_rows if varformula is None else _columns(model, varformula, data, "bptest")
    )
    fit = auxiliary_fit(columns.blocks(), excess)
    df = _variance_df(fit, "bptest")
    variance = np.mean(excess**2) if studentize else 2
    if variance < 1e-20:
        raise DataError("bptest() cannot studentize: every residual is of the same size.")
    statistic = float(np.sum(fit.effects**2) / variance)
    return _NamedTest.build(
        "studentized Breusch-Pagan test" if studentize else "Breusch-Pagan test",
        name,
        {"BP": statistic},
        pchisq(statistic, df, lower_tail=False),
        parameter={"df": df},
    )


@dataclass(frozen=True, eq=False, repr=False)
class ScoreTest(Record):
    """car's class ``chisqTest``: the statistic `ChiSquare`, its `Df` and its p-value `p`."""

    formula: Formula
    formula_name: str
    ChiSquare: float
    Df: int
    p: float
    test: str

    def tidy(self) -> pd.DataFrame:
        """The test as one row, with the columns that broom gives other tests."""
        row = {"statistic": self.ChiSquare, "p.value": self.p, "parameter": self.Df}
        return one_row(row | {"method": self.test})

    def __repr__(self) -> str:
        right = "\n".join(deparse_lines(self.formula.right, 500))
        (p_value,) = format_p_values([self.p], max(1, settings.digits - 2))
        return (
            f"{self.test} \n{self.formula_name} formula: ~ {right} \n"
            f"Chisquare = {format_number(self.ChiSquare)}, Df = {self.Df}, p = {p_value}"
        )


@verb
def ncvTest(model: LinearModel, var_formula: Any = None, *, data: Any = None) -> ScoreTest:
    """The score test of constant error variance, weights allowed for (car's ``ncvTest``).

    Parameters
    ----------
    model : model
    var_formula : str, optional
        What the variance may depend on, as ``"~ x + z"``. By default the fitted values.
    data : data frame, optional
        Where the variables of `var_formula` are. By default the model's data.

    Returns
    -------
    ScoreTest
        With the parts `ChiSquare`, `Df` and `p`.

    Examples
    --------
    >>> ncvTest(lm("dist ~ speed", data("cars")))
    Non-constant Variance Score Test
    Variance formula: ~ fitted.values
    Chisquare = 4.650233, Df = 1, p = 0.031049
    """
    rows = with_residuals(model, "ncvTest").observations("ncvTest")
    counts = np.ones(rows.row_count) if rows.weights is None else np.sign(rows.weights)
    squares = rows.weighted(model.residual_matrix[:, 0]) ** 2
    excess = squares * (rows.count / model.residual_ss) - counts
    blocks: Any
    if var_formula is None:
        if data is not None:
            raise ArgumentError("data= holds the variables of var_formula; give that too.")
        var_formula, fitted = "~ fitted.values", rows.response() - model.residual_matrix
        blocks = [(slice(None), np.column_stack([counts, fitted]))]
    else:
        columns = _columns(model, var_formula, data, "ncvTest")
        if not columns.design.terms.intercept:
            raise ArgumentError("var_formula must keep its intercept: it is the constant variance.")
        blocks = columns.blocks()
    fit = auxiliary_fit(((part, z * counts[part, None]) for part, z in blocks), excess)
    statistic, df = float(np.sum(fit.effects**2) / 2), _variance_df(fit, "ncvTest")
    p_value = float(pchisq(statistic, df, lower_tail=False))
    title = "Non-constant Variance Score Test"
    return ScoreTest(as_formula(var_formula), "Variance", statistic, df, p_value, title)


def _columns(model: LinearModel, formula: Any, data: Any, verb: str) -> DesignRows:
    frame = side_frame(model, formula, data, verb)
    return DesignRows(learn_design(frame.terms, shapes_of(frame), frame.rows.count, None), frame)


def _variance_df(fit: Solution, verb: str) -> int:
    if fit.rank < 2:
        raise DataError(
            f"{verb}() needs an intercept and a predictor for the variance to depend on. "
            f'Name one: {verb}(model, "~ x").'
        )
    return fit.rank - 1
