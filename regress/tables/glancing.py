"""One row for a whole model, with broom's columns."""

import math
from typing import Any

import pandas as pd

from regress.fitting.fit import LinearFit, checked_fit
from regress.inference.likelihood import AIC, BIC, logLik
from regress.inference.model_summary import LinearSummary, summarise
from regress.printing.numbers import undefined
from regress.results.htest import HTest
from regress.results.labelled import AnovaTable
from regress.tables.anova_frames import glance_anova
from regress.tables.dispatch import own_method, unsupported


def glance(x: Any) -> pd.DataFrame:
    """The measures of a model's fit as a data frame of one row (broom's ``glance``).

    Parameters
    ----------
    x : model, summary, comparison of models or other result

    Returns
    -------
    DataFrame
        For a model: r.squared, adj.r.squared, sigma, the overall F test (statistic, p.value, df),
        logLik, AIC, BIC, deviance, df.residual and nobs.

    Examples
    --------
    >>> show(glance(lm("dist ~ speed", data("cars")))[["r.squared", "sigma", "AIC", "nobs"]])
      r.squared    sigma      AIC nobs
    1 0.6510794 15.37959 419.1569   50
    """
    if own := own_method(x, glance):
        return own(x)
    if isinstance(x, LinearFit):
        return _model_row(checked_fit(x, "glance"))
    if isinstance(x, LinearSummary):
        return _row(x, {})
    if isinstance(x, HTest):
        return x.tidy()
    if isinstance(x, AnovaTable) and (frame := glance_anova(x)) is not None:
        return frame
    raise unsupported("glance", x, "a model, a comparison of models or the result of a test")


def _model_row(model: LinearFit) -> pd.DataFrame:
    likelihood = {
        "logLik": float(logLik(model)),
        "AIC": AIC(model),
        "BIC": BIC(model),
        "deviance": model.residual_ss,
    }
    return _row(summarise(model), likelihood)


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
    return pd.DataFrame(row, pd.RangeIndex(1, 2))
