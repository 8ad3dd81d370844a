"""Wald tests between nested models."""

from itertools import pairwise
from typing import Any

import numpy as np
from scipy.special import chdtrc, fdtrc

from regress.dispatch import verb
from regress.errors import ArgumentError, DataError, choose
from regress.fitting.least_squares import LeastSquaresFit
from regress.fitting.model import Model
from regress.inference.anova import models_heading
from regress.inference.covariances import supplied_covariance
from regress.inference.lrtest import nested_models
from regress.results.labelled import AnovaTable


@verb
def waldtest(object: Model, *others: Any, vcov: Any = None, test: str | None = None) -> AnovaTable:
    """Test each model against the one before it, under a chosen covariance (lmtest's ``waldtest``).

    Parameters
    ----------
    object : model
    *others : model, formula, str or int
        As in `lrtest`.
    vcov : function or matrix, optional
        A function such as `vcovHC`; or, for two models, the covariance of the larger.
    test : {"F", "Chisq"}, optional
        By default "F" for `lm`, `glm` and `rlm`.

    Returns
    -------
    AnovaTable

    Examples
    --------
    >>> show(waldtest(lm("dist ~ speed", data("cars")), vcov=vcovHC)["F"].iloc[1])
    [1] 84.59982
    """
    usual = "F" if isinstance(object, LeastSquaresFit) else "Chisq"
    kind = choose("test", usual if test is None else test, ("F", "Chisq"))
    if vcov is None:
        object.vcov()  # A family that has none should say so, before anything is refitted.
    models = nested_models(object, others, "waldtest")
    if len(models) > 2 and not (vcov is None or callable(vcov)):
        raise ArgumentError("for more than two models vcov must be a function, such as vcovHC.")
    rows = [[object.df_residual(), np.nan, np.nan, np.nan]]
    for before, model in pairwise(models):
        small, large = sorted((before, model), key=lambda each: each.rank)
        df, statistic = large.rank - small.rank, _statistic(small, large, vcov)
        tested = [statistic, chdtrc(df, statistic)]
        if kind == "F":
            tested = [statistic / df, fdtrc(df, large.df_residual(), statistic / df)]
        rows.append([model.df_residual(), model.rank - before.rank, *tested])
    columns = dict(zip(("Res.Df", "Df", kind, f"Pr(>{kind})"), np.array(rows).T, strict=True))
    heading = models_heading("Wald test\n", models)
    return AnovaTable.build(columns, range(1, len(models) + 1), heading)


def _statistic(small: Model, large: Model, vcov: Any) -> float:
    """The chi-square for the coefficients that the smaller model lacks."""
    if large.source.response_count > 1:
        raise DataError("waldtest() needs one response; fit each alone.")
    if not set(small.kept_names) < set(large.kept_names):
        raise DataError(
            f"the coefficients of {small.formula()} are not a part of those of {large.formula()}. "
            "For other restrictions use linearHypothesis()."
        )
    tested = ~np.isin(large.kept_names, small.kept_names)
    covariance = supplied_covariance(large, vcov)[0][np.ix_(tested, tested)]
    errors = np.sqrt(covariance.diagonal())
    if not np.all(errors > 0) or np.linalg.cond(covariance / np.outer(errors, errors)) > 1e13:
        raise DataError(
            "the covariance of the tested coefficients is singular, as it is for an exact fit or "
            "with fewer clusters than restrictions."
        )
    values = large.coefficient_matrix[large.kept, 0][tested] / errors
    return float(values @ np.linalg.solve(covariance / np.outer(errors, errors), values))
