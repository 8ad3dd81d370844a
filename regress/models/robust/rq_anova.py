"""Wald tests between quantile regressions (Koenker and Bassett 1982)."""

from typing import Any

import numpy as np
from scipy.linalg import block_diag
from scipy.special import fdtrc

from regress.base.values import Floats
from regress.dispatch import not_applicable
from regress.errors import DataError, choose
from regress.fitting.model import Model
from regress.inference.anova import comparable, models_heading
from regress.models.robust.rq_errors import sandwich_of
from regress.models.robust.rq_fit import QuantileModel, QuantileModels
from regress.printing.numbers import format_number
from regress.results.labelled import AnovaTable

_TITLE = "Quantile Regression Analysis of Deviance Table\n"


def anova(object: Model, *others: Any, test: str = "Wald", se: str = "nid") -> AnovaTable:
    """Test nested models of one quantile, or whether several quantiles have the same slopes."""
    choose("test", test, ("Wald",))
    method = choose("se", se, ("nid", "ker"))
    given = [*object.fits, *others] if isinstance(object, QuantileModels) else [object, *others]
    if len(given) < 2:
        raise not_applicable("anova", object, " alone: give two models, or several tau")
    models = comparable(given, "anova", QuantileModel)
    taus = {model.tau for model in models}
    if len(taus) == 1:
        return _nested(sorted(models, key=lambda model: -model.rank), method)
    if len(taus) < len(models) or len({model.design.names for model in models}) > 1:
        raise DataError("the models must have one tau and nested terms, or one formula.")
    return _equal_slopes(models, method)


def _nested(models: list[QuantileModel], se: str) -> AnovaTable:
    """Each smaller model against the largest."""
    full, rows = models[0], []
    covariance = sandwich_of(full.vertex, se).covariance(full.vertex.tau)
    for model in models[1:]:
        if not set(model.design.names) < set(full.design.names):
            raise DataError(f"{model.formula()} is not nested in {full.formula()}.")
        picks = np.eye(full.rank)[~np.isin(full.design.names, model.design.names)]
        rows.append(_wald(picks, full.vertex.coefficients, covariance, full.test_df))
    return _table(rows, models_heading(_TITLE, models))


def _equal_slopes(models: list[QuantileModel], se: str) -> AnovaTable:
    first, taus = models[0], np.array([model.vertex.tau for model in models])
    if first.rank == first.terms.intercept:
        raise DataError("the models have no slopes to compare.")
    parts = [sandwich_of(model.vertex, se) for model in models]
    sides = block_diag(*(part.inverse for part in parts))
    middle = np.kron(np.minimum.outer(taus, taus) - np.outer(taus, taus), parts[0].products)
    slopes = np.eye(first.rank)[int(first.terms.intercept) :]
    changes = np.kron(np.diff(np.eye(len(models)), axis=0), slopes).astype(float)
    estimates = np.concatenate([model.vertex.coefficients for model in models])
    df = first.source.row_count * len(models) - len(changes)
    listed = " ".join(format_number(model.tau, 15) for model in models)
    heading = (
        f"{_TITLE}\nModel: {first.formula()}\n"
        f"Joint Test of Equality of Slopes: tau in {{  {listed}  }}\n"
    )
    return _table([_wald(changes, estimates, sides @ middle @ sides, df)], heading)


def _wald(tested: Floats, estimates: Floats, covariance: Floats, df: int) -> list[float]:
    values, count = tested @ estimates, len(tested)
    statistic = float(values @ np.linalg.solve(tested @ covariance @ tested.T, values)) / count
    return [count, df, statistic, fdtrc(count, df, statistic)]


def _table(rows: list[list[float]], heading: str) -> AnovaTable:
    columns = dict(zip(("Df", "Resid Df", "F value", "Pr(>F)"), np.array(rows).T, strict=True))
    return AnovaTable.build(columns, range(1, len(rows) + 1), heading)
