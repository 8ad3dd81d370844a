"""broom's tables for a linear model and its summary."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import checked_level
from regress.base.values import Floats
from regress.errors import choose, warn
from regress.inference.coeftest import CoefficientTests
from regress.inference.confint import t_multiplier
from regress.inference.predict import predict
from regress.models.linear.lm import LinearModel
from regress.models.linear.summary import LinearSummary, ResponseSummaries, summarise, summary
from regress.printing.numbers import undefined
from regress.tables.augment import influence_columns, new_rows, with_fit, with_predictions
from regress.tables.glance import likelihood_columns, one_row
from regress.tables.modelsummary.report import Report, shared_report
from regress.tables.tidy import numbered, tidy_model, tidy_tests


def tidy(
    x: LinearModel, conf_int: bool = False, conf_level: float = 0.95, exponentiate: bool = False
) -> pd.DataFrame:
    """The t test of each coefficient, of each response."""
    if x.has_several_responses:
        return tidy_responses(summary(x), conf_int, conf_level, exponentiate)
    return tidy_model(x, conf_int, conf_level, exponentiate)


def tidy_summary(
    x: LinearSummary, conf_int: bool = False, conf_level: float = 0.95, exponentiate: bool = False
) -> pd.DataFrame:
    """The same without the aliased coefficients."""
    tests = CoefficientTests.of(x.coefficients, x.df[1])
    return tidy_tests(tests, conf_int, conf_level, exponentiate)


def tidy_responses(
    x: ResponseSummaries,
    conf_int: bool = False,
    conf_level: float = 0.95,
    exponentiate: bool = False,
) -> pd.DataFrame:
    """The table of each response, one below the other."""
    frames = {
        name.removeprefix("Response "): tidy_summary(each, conf_int, conf_level, exponentiate)
        for name, each in x.items()
    }
    return numbered(pd.concat(frames, names=["response"]).reset_index("response"))


def glance(x: LinearModel) -> pd.DataFrame:
    """The measures of the fit, its F test and its likelihood."""
    return _row(summarise(x), likelihood_columns(x) | {"deviance": x.residual_ss})


def report(x: LinearModel) -> Report:
    """R² too, for `modelsummary`."""
    shared, fit = shared_report(x), summarise(x)
    shares = {"r.squared": lambda: fit.r_squared, "adj.r.squared": lambda: fit.adj_r_squared}
    return replace(shared, measures=shared.measures | shares)


def glance_summary(x: LinearSummary) -> pd.DataFrame:
    """The same without the likelihood."""
    return _row(x, {})


def _row(summary: LinearSummary, likelihood: dict[str, float]) -> pd.DataFrame:
    test, p_value = summary.fstatistic, summary.f_p_value
    rank, residual_df, _ = summary.df
    row = {
        "r.squared": summary.r_squared,
        "adj.r.squared": summary.adj_r_squared,
        "sigma": summary.sigma,
        "statistic": math.nan if test is None else test["value"],
        "p.value": math.nan if p_value is None else float(undefined(p_value)),
        "df": math.nan if test is None else int(test["numdf"]),
        **likelihood,
        "df.residual": residual_df,
        "nobs": rank + residual_df,
    }
    return one_row(row)


def augment(
    x: LinearModel,
    data: Any = None,
    newdata: Any = None,
    se_fit: bool = False,
    interval: str = "none",
    conf_level: float = 0.95,
) -> pd.DataFrame:
    """The rows with their fitted values, intervals, residuals and influence."""
    kind = choose("interval", interval, ("none", "confidence", "prediction"))
    level = checked_level("conf_level", conf_level)
    if newdata is not None:
        frame = new_rows(data, newdata)
        return with_predictions(x, frame, _predictions(x, frame, se_fit, kind, level))
    x.observations("augment")
    influence = influence_columns(x, x.residual_matrix[:, 0])
    return with_fit(x, data, _predictions(x, None, se_fit, kind, level) | influence)


def _predictions(
    model: LinearModel, newdata: Any, se_fit: bool, kind: str, level: float
) -> dict[str, Floats]:
    if not se_fit and kind == "none":
        return {".fitted": predict(model, newdata).to_numpy()}
    parts = predict(model, newdata, se_fit=True)
    fitted, errors = parts["fit"].to_numpy(), parts["se.fit"].to_numpy()
    columns = {".fitted": fitted}
    if kind != "none":
        if kind == "prediction" and "weights" in model.call.arguments:
            warn(
                "assuming a constant prediction variance, though the fit is weighted; "
                "predict() takes weights=."
            )
        noise = model.dispersion if kind == "prediction" else 0
        margins = t_multiplier(level, model.residual_df) * np.sqrt(errors**2 + noise)
        columns |= {".lower": fitted - margins, ".upper": fitted + margins}
    return columns | {".se.fit": errors} if se_fit else columns
