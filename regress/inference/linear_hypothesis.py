"""Wald tests of linear hypotheses about the coefficients."""

from typing import Any, ClassVar

import numpy as np
import pandas as pd
from scipy.linalg import solve_triangular
from scipy.special import chdtrc, fdtrc

from regress.arguments import (
    numeric_array,
)
from regress.base.values import Floats
from regress.dispatch import verb
from regress.errors import ArgumentError, DataError, choose, listing
from regress.fitting.model import Model
from regress.inference.covariances import supplied_covariance
from regress.inference.equations import EquationReader, combination_text, equation_text
from regress.numerics.triangle import column_norms
from regress.results.labelled import AnovaTable

# A hypothesis with less than this share of its length outside the others repeats them.
_DEPENDENT = 1e-13


class HypothesisTable(AnovaTable):
    """The test, and in `hypotheses` each equation with its departure from the null value."""

    _metadata: ClassVar[list[str]] = [*AnovaTable._metadata, "hypotheses"]
    hypotheses: pd.DataFrame = None

    def tidy(self) -> pd.DataFrame:
        """One row for each hypothesis, with the test of them all."""
        order = ["statistic", "p.value", "df.residual", "rss", "df", "sumsq"]
        test = super().tidy().drop(columns="term").iloc[-1]
        return self.hypotheses.assign(**test.filter(order))


@verb
def linearHypothesis(
    model: Model,
    hypothesis_matrix: Any,
    rhs: Any = None,
    test: str | None = None,
    vcov: Any = None,
    *,
    singular_ok: bool = False,
) -> HypothesisTable:
    """Test linear equations in the coefficients together (car's ``linearHypothesis``).

    Parameters
    ----------
    model : model
    hypothesis_matrix : str, list of str or matrix
        Equations such as ``"2*Area - Adjacent = 1"``, in the names that `coef` shows; without
        ``=`` the sum is tested against 0. Or a row of multipliers for each equation.
    rhs : float or list, optional
        What each row of a matrix equals; 0 by default.
    test : {"F", "Chisq"}, optional
        By default "F" for `lm`, and "Chisq" for other models.
    vcov : matrix or function, optional
        The covariance of the coefficients, or a function of the model such as `vcovHC`.
    singular_ok : bool
        Whether to accept a model with aliased coefficients, and test among the others.

    Returns
    -------
    AnovaTable

    Examples
    --------
    >>> linearHypothesis(lm("dist ~ speed", data("cars")), "speed = 3")
    Linear hypothesis test:
    speed = 3
    <BLANKLINE>
    Model 1: restricted model
    Model 2: dist ~ speed
    <BLANKLINE>
      Res.Df   RSS Df Sum of Sq      F  Pr(>F)
    1     49 12545
    2     48 11354  1    1191.1 5.0355 0.02948 *
    ---
    Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1
    """
    test = choose("test", test or "Chisq", ("F", "Chisq"))
    if model.aliased_names and not singular_ok:
        raise DataError(
            f"there are aliased coefficients in the model: {listing(model.aliased_names)}. "
            "Leave those terms out, or pass singular_ok=True to test among the others."
        )
    matrix, constants = read_hypotheses(model, hypothesis_matrix, rhs)
    departures = matrix @ model.coefficient_matrix[model.kept, 0] - constants
    root, df = _unscaled_root(model, matrix), len(matrix)
    if vcov is None:
        dispersion = model.covariance.dispersion
        wald = float(np.sum(solve_triangular(root, departures, trans="T") ** 2)) / dispersion
        errors = column_norms(root) * np.sqrt(dispersion)
    else:
        covariance = matrix @ supplied_covariance(model, vcov)[0] @ matrix.T
        wald, errors = _wald(departures, covariance), np.sqrt(covariance.diagonal())
    columns: dict[str, Any] = {"Res.Df": [model.residual_df + df, model.residual_df]}
    columns["Df"] = [np.nan, df]
    columns[test] = [np.nan, wald / df if test == "F" else wald]
    p_value = fdtrc(df, model.residual_df, wald / df) if test == "F" else chdtrc(df, wald)
    columns[f"Pr(>{test})"] = [np.nan, p_value]

    table = HypothesisTable.build(columns, [1, 2], _heading(model, matrix, constants, vcov))
    table.hypotheses = pd.DataFrame(
        {
            "term": [combination_text(row, model.kept_names) for row in matrix],
            "null.value": constants,
            "estimate": departures,
            "std.error": errors,
        },
        pd.RangeIndex(1, df + 1),
    )
    return table


def read_hypotheses(model: Model, given: Any, rhs: Any) -> tuple[Floats, Floats]:
    """The multipliers of the coefficients that are not aliased, and the constants."""
    items = [given] if isinstance(given, str) or not np.iterable(given) else list(given)
    if not items:
        raise ArgumentError('there is no hypothesis to test; give one such as "x1 = x2".')
    if all(isinstance(item, str) for item in items) and not isinstance(given, pd.DataFrame):
        rows, written = zip(*map(EquationReader(model.design.names).read, items), strict=True)
        if rhs is not None and any(written + tuple("=" in item for item in items)):
            raise ArgumentError("the right-hand side is given twice: in the text, and as rhs.")
        matrix, rhs = np.array(rows), written if rhs is None else rhs
    else:
        matrix = _multipliers(model, given)
    if matrix.shape[1] > model.rank:
        if np.delete(matrix, model.kept, axis=1).any():
            raise DataError(
                f"the hypothesis involves an aliased coefficient ({listing(model.aliased_names)})"
                ", which has no estimate. State it in the other coefficients."
            )
        matrix = matrix[:, model.kept]
    constants = numeric_array("rhs", 0 if rhs is None else rhs, "numbers").ravel()
    if len(constants) not in (1, len(matrix)):
        raise ArgumentError(f"rhs has {len(constants)} values for {len(matrix)} hypotheses.")
    if not (np.isfinite(matrix).all() and np.isfinite(constants).all()):
        raise ArgumentError("the hypothesis has a missing or infinite number.")
    return matrix, np.resize(constants, len(matrix))


def _multipliers(model: Model, given: Any) -> Floats:
    expected = 'text such as "x1 = x2", or a matrix of numbers'
    matrix = np.atleast_2d(numeric_array("the hypothesis", given, expected))
    if matrix.ndim > 2 or matrix.shape[1] not in (model.rank, model.design.width):
        raise ArgumentError(
            f"the hypothesis matrix needs a column for each of the {model.rank} coefficients "
            f"({listing(model.kept_names)}), but its shape is {matrix.shape}."
        )
    names = list(model.kept_names if matrix.shape[1] == model.rank else model.design.names)
    labels = list(given.axes[-1]) if isinstance(given, pd.DataFrame | pd.Series) else names
    if labels != names and set(labels) == set(names):
        raise ArgumentError(
            f"the hypothesis matrix has its columns in another order; use {listing(names)}."
        )
    return matrix


def _unscaled_root(model: Model, matrix: Floats) -> Floats:
    """The triangle T with ``T'T = L (X'X)^-1 L'``, found without squaring the condition of X."""
    root: Floats = np.asarray(np.linalg.qr((matrix @ model.covariance.root).T, mode="r"))
    if len(root) < len(matrix) or np.any(
        np.abs(root.diagonal()) <= _DEPENDENT * column_norms(root)
    ):
        raise ArgumentError(
            "one of the hypotheses involves no coefficient, or follows from the others or "
            "contradicts them. Leave it out."
        )
    return root


def _wald(departures: Floats, covariance: Floats) -> float:
    """The squared length of the departures, in the metric of their covariance."""
    if np.isfinite(covariance).all() and np.all(covariance.diagonal() > 0):
        errors = np.sqrt(covariance.diagonal())
        variances, axes = np.linalg.eigh(covariance / np.outer(errors, errors))
        if variances[0] > _DEPENDENT:
            return float(np.sum((departures / errors @ axes) ** 2 / variances))
    raise DataError(
        "under this vcov the hypotheses have a singular or undefined covariance. "
        "Test fewer of them, or use another estimate of the covariance."
    )


def _heading(model: Model, matrix: Floats, constants: Floats, vcov: Any) -> str:
    equations = (
        equation_text(row, constant, model.kept_names)
        for row, constant in zip(matrix, constants, strict=True)
    )
    models = ["Model 1: restricted model", f"Model 2: {model.formula()!r}", ""]
    note = [] if vcov is None else ["Note: Coefficient covariance matrix supplied.", ""]
    return "\n".join(["", "Linear hypothesis test:", *equations, "", *models, *note])
