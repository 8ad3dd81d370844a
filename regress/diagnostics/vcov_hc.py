"""Covariances of the coefficients that hold when the error variance is not constant."""

from typing import Any

import numpy as np

from regress.arguments import (
    numeric_column,
)
from regress.base.values import Floats
from regress.diagnostics.deletion import Deletions, ratio
from regress.dispatch import verb
from regress.errors import ArgumentError, choose, listing, warn
from regress.fitting.least_squares import LeastSquaresFit
from regress.printing.numbers import undefined
from regress.results.labelled import NamedMatrix

HC_TYPES = ("HC3", "const", "HC", "HC0", "HC1", "HC2", "HC4", "HC4m", "HC5")


@verb
def vcovHC(
    x: LeastSquaresFit, type: str | None = None, omega: Any = None, sandwich: bool = True
) -> NamedMatrix:
    """The heteroscedasticity-consistent covariance of the coefficients (sandwich's ``vcovHC``).

    Parameters
    ----------
    x : model
    type : {"HC3", "const", "HC", "HC0", "HC1", "HC2", "HC4", "HC4m", "HC5"}, default "HC3"
        How each row's variance is estimated. "HC0" or "HC" is White's squared residual, the
        later ones allow for degrees of freedom or leverage, and "const" pools them.
    omega : array-like or function, optional
        The variances themselves, in place of `type`; or a function of the residuals, the
        leverages and the residual degrees of freedom that returns them.
    sandwich : bool
        False gives only the middle of the sandwich, ``X' diag(omega) X / n``.

    Returns
    -------
    NamedMatrix
        Without the aliased coefficients.

    Examples
    --------
    >>> vcovHC(lm("dist ~ speed", data("cars")), type="HC1")
                (Intercept)      speed
    (Intercept)   31.992028 -2.1599931
    speed         -2.159993  0.1655692
    """
    kind, model = choose("type", "HC3" if type is None else type, HC_TYPES), x
    if type is not None and omega is not None:
        raise ArgumentError("omega takes the place of type; give one of them.")
    each = Deletions.of(model, "vcovHC", df_needed=1)
    variances = row_variances(each, kind) if omega is None else _given(each, omega)
    middle = np.zeros((model.rank, model.rank))
    for stretch, basis in model.basis_blocks("vcovHC"):
        middle += (basis.T * variances[stretch]) @ basis
    solution = model.solution
    side = solution.inverse if sandwich else solution.factor.T / np.sqrt(each.rows.count)
    covariance, names = side @ middle @ side.T, list(model.kept_names)
    return NamedMatrix(undefined((covariance + covariance.T) / 2), names, names)


def row_variances(each: Deletions, kind: str) -> Floats:
    """The variance of each weighted error (MacKinnon and White 1985; Cribari-Neto 2004)."""
    model, leverage, n = each.model, each.leverage, each.rows.count
    if kind == "const":
        return np.full(len(leverage), model.dispersion)
    is_lone = leverage > 1 - np.sqrt(np.finfo(float).eps)
    if model.residual_df and is_lone.any():
        warn(
            f"{kind} covariances are unreliable or undefined where the leverage is close to 1, "
            f"as in rows {listing(each.rows.frame.rows.labels[is_lone])}."
        )
    if kind == "HC1":
        return ratio(each.scores**2 * n, model.residual_df)
    relative = ratio(leverage * n, model.rank)
    exponents = {
        "HC2": 1,
        "HC3": 2,
        "HC4": np.minimum(relative, 4),
        "HC4m": np.minimum(relative, 1) + np.minimum(relative, 1.5),
        "HC5": np.minimum(relative, max(4, 0.7 * relative.max())) / 2,
    }
    return ratio(each.scores**2, (1 - leverage) ** exponents.get(kind, 0))


def _given(each: Deletions, omega: Any) -> Floats:
    """The user's variances. In R they multiply the unweighted X, and residuals carry a weight."""
    rows = each.rows
    weights = each.model.working_weights
    weights = np.ones(rows.row_count) if weights is None else weights
    if callable(omega):
        omega = omega(each.scores * np.sqrt(weights), each.leverage, each.model.residual_df)
    variances = numeric_column("omega", omega)
    if len(variances) not in (1, rows.row_count) or not np.all(
        (variances >= 0) & (variances < np.inf)
    ):
        raise ArgumentError(f"omega must give a variance for each of the {rows.row_count} rows.")
    return np.asarray(variances / np.where(weights > 0, weights, np.inf))
