"""Variance inflation factors, generalised as by Fox and Monette (1992)."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from scipy.linalg import solve_triangular

from regress.base.conversion import as_value
from regress.base.values import Floats, Matrix
from regress.design.table import as_frame
from regress.diagnostics.auxiliary import auxiliary_fit
from regress.dispatch import checked_model, verb
from regress.errors import ArgumentError, DataError, choose, listing, warn
from regress.fitting.model import Model
from regress.numerics.triangle import column_norms, select
from regress.results.labelled import NamedMatrix, NamedVector


@verb
def vif(mod: Any, type: str = "terms") -> Any:
    """How much collinearity inflates the variance of each term (car's and faraway's ``vif``).

    Parameters
    ----------
    mod : model, matrix or data frame
        A model with two or more terms, or numeric predictors without a column of ones.
    type : {"terms", "predictor"}
        For a model with interactions, the second takes each predictor together with those that
        it interacts with.

    Returns
    -------
    NamedVector, NamedMatrix or DataFrame
        A vector if every term has one coefficient. Otherwise a table of generalised factors,
        whose column ``GVIF^(1/(2*Df))`` is comparable across terms.

    Examples
    --------
    >>> vif(lm("mpg ~ wt + hp + disp", data("mtcars")))
          wt       hp     disp
    4.844618 2.736633 7.324517
    >>> vif(lm("mpg ~ wt + factor(cyl)", data("mtcars")))
                    GVIF Df GVIF^(1/(2*Df))
    wt          2.580096  1        1.606268
    factor(cyl) 2.580096  2        1.267386
    """
    by_predictor = choose("type", type, ("terms", "predictor")) == "predictor"
    if len(getattr(mod, "shape", ())) == 2 or isinstance(mod, dict):
        if by_predictor:
            raise ArgumentError('type="predictor" needs a model, not a table of predictors.')
        return _of_columns(mod)
    model = checked_model(mod, "vif", Model)
    _refuse_aliased(model.aliased_names)
    if len(model.terms.labels) < 2:
        raise DataError("vif() needs a model with two or more terms.")
    if not model.terms.intercept:
        warn("the model has no intercept, so its variance inflation factors may not be sensible.")
    if by_predictor and "weights" in model.call.arguments:
        warn('type="predictor" is for unweighted models, so type="terms" is used.')
    elif by_predictor:
        return _by_predictor(model)
    table = _generalised(model, [[number] for number in range(len(model.terms.labels))])
    labels = list(model.terms.labels)
    if (table["Df"] == 1).all():
        return NamedVector(table["GVIF"], labels)
    return NamedMatrix(table, labels, dtype=float)


def _generalised(model: Model, groups: Iterable[list[int]]) -> dict[str, Floats]:
    """For each group of terms, the factor of all their columns taken together."""
    # Past the intercept, the root is the inverse of the triangle of the centred columns.
    rest = slice(int(model.terms.intercept), None)
    inverse = model.covariance.root[rest, rest]
    factor = solve_triangular(inverse, np.eye(len(inverse)), check_finite=False)
    term_of = np.array(model.design.assign[rest]) - 1
    chosen = [np.flatnonzero(np.isin(term_of, group)) for group in groups]
    # The variance of the group's coefficients, over what it would be were it fitted alone.
    logs = [
        sum(np.log(np.abs(select(each, columns).diagonal())).sum() for each in (factor, inverse.T))
        for columns in chosen
    ]
    df = np.array([len(columns) for columns in chosen], dtype=float)
    return {"GVIF": np.exp(np.multiply(logs, 2)), "Df": df, "GVIF^(1/(2*Df))": np.exp(logs / df)}


def _by_predictor(model: Model) -> Any:
    terms = model.terms
    circles = {i: {j for t in terms.terms if i in t for j in t} for i in terms.predictors}
    groups = (
        [number for number, term in enumerate(terms.terms) if circle.issuperset(term)]
        for circle in circles.values()
    )
    table = _generalised(model, groups)
    if (table["Df"] == 1).all():
        return table["GVIF"]

    def named(variables: set[int]) -> str:
        return ", ".join(terms.variable_labels[i] for i in sorted(variables)) or "--  "

    company = {
        "Interacts With": [named(circle - {i}) for i, circle in circles.items()],
        "Other Predictors": [named(set(circles) - circle) for circle in circles.values()],
    }
    return pd.DataFrame(table | company, [terms.variable_labels[i] for i in circles])


def _of_columns(predictors: Any) -> Any:
    is_named = not isinstance(predictors, np.ndarray)
    matrix = as_value(as_frame(predictors) if is_named else predictors, "the predictors")
    if not isinstance(matrix, Matrix) or matrix.values.shape[1] < 2:
        raise DataError("vif() needs two or more numeric columns.")
    values = matrix.values[~np.isnan(matrix.values).any(axis=1)]
    if not len(values) or not np.isfinite(values).all():
        raise DataError("vif() needs complete rows, and no infinite values.")
    ones = np.ones(len(values))
    fit = auxiliary_fit([(slice(None), np.column_stack([ones, values]))], ones)
    names = matrix.names or [f"column {j + 1}" for j in range(values.shape[1])]
    _refuse_aliased([name for j, name in enumerate(names, 1) if j not in fit.kept])
    factors = (column_norms(fit.factor[1:, 1:]) * column_norms(fit.inverse[1:, 1:].T)) ** 2
    return NamedVector(factors, list(names)) if is_named else factors


def _refuse_aliased(aliased: list[str]) -> None:
    if aliased:
        raise DataError(
            f"vif() cannot use aliased columns: {listing(aliased)} can be written in terms of "
            "earlier columns or a constant. Leave them out."
        )
