"""broom's tables for a generalised linear model."""

import math
from typing import Any

import numpy as np
import pandas as pd

from regress.errors import choose
from regress.models.generalized.model import GeneralizedModel
from regress.tables.augment import influence_columns, new_rows, with_fit, with_row_names
from regress.tables.glance import likelihood_columns, one_row
from regress.tables.modelsummary.report import (
    Report,
    explained_share,
    mean_of,
    response_residuals,
    shared_report,
)


def glance(x: GeneralizedModel) -> pd.DataFrame:
    """The deviances and the likelihood."""
    row = {
        "null.deviance": x.null_deviance,
        "df.null": x.null_df,
        **likelihood_columns(x),
        "deviance": x.deviance(),
        "df.residual": x.residual_df,
        "nobs": x.nobs(),
    }
    return one_row(row)


def report(x: GeneralizedModel) -> Report:
    """Profile intervals, and the R² that suits the family, for `modelsummary`."""
    shared, family = shared_report(x), x.error_family.family
    name, share = "r2.nagelkerke", _nagelkerke
    if family == "gaussian":
        name, share = "r.squared", explained_share
    elif family in ("binomial", "quasibinomial"):
        name, share = "r2.tjur", _tjur
    measures = shared.measures | {name: lambda: share(x)}
    return Report(shared.df, measures, lambda level: x.confint(level=level))


def _nagelkerke(model: Any) -> float:
    """Cox and Snell's R², as a share of the most that it could be."""
    falls = np.array([model.null_deviance - model.deviance(), model.null_deviance])
    reached, most = -np.expm1(-falls / model.nobs())
    return float(reached / most) if most else math.nan


def _tjur(model: Any) -> float:
    """The mean fitted chance of the successes less that of the failures, for a 0/1 response."""
    chances = model.fitted()
    outcomes = response_residuals(model) + chances
    rate = mean_of(outcomes)
    if mean_of(abs(outcomes * (1 - outcomes))) > 1e-12 or not 1e-12 < rate < 1 - 1e-12:
        return math.nan
    return mean_of(chances * (outcomes - rate)) / (rate * (1 - rate))


def augment(
    x: GeneralizedModel,
    data: Any = None,
    newdata: Any = None,
    type_predict: str = "link",
    type_residuals: str = "deviance",
    se_fit: bool = False,
) -> pd.DataFrame:
    """The rows with their predictions on either scale, residuals and influence."""
    scale = choose("type_predict", type_predict, ("link", "response"))
    kind = choose("type_residuals", type_residuals, ("deviance", "pearson"))
    frame = None if newdata is None else new_rows(data, newdata)
    if frame is None:
        x.observations("augment")
    parts = x.predict(frame, scale, se_fit)
    predictions = (
        {".fitted": parts["fit"], ".se.fit": parts["se.fit"]} if se_fit else {".fitted": parts}
    )
    columns = {name: np.asarray(values) for name, values in predictions.items()}
    if frame is not None:
        return with_row_names(frame.assign(**columns))
    return with_fit(x, data, columns | influence_columns(x, getattr(x, f"{kind}_residuals"), kind))
