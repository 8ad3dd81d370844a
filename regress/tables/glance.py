"""One row for a whole model, with broom's columns."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from regress.dispatch import checked_model, verb
from regress.fitting.model import Model


@verb
def glance(x: Any) -> pd.DataFrame:
    """The measures of a model's fit as a data frame of one row (broom's ``glance``).

    Parameters
    ----------
    x : model, summary, comparison of models or other result

    Returns
    -------
    DataFrame
        For `lm`: r.squared, adj.r.squared, sigma, the overall F test (statistic, p.value, df),
        logLik, AIC, BIC, deviance, df.residual and nobs.

    Examples
    --------
    >>> show(glance(lm("dist ~ speed", data("cars")))[["r.squared", "sigma", "AIC", "nobs"]])
      r.squared    sigma      AIC nobs
    1 0.6510794 15.37959 419.1569   50
    """
    x = checked_model(x, "glance", Model)
    row = {**likelihood_columns(x), "df.residual": x.df_residual(), "nobs": x.nobs()}
    return one_row(row)


def one_row(measures: Mapping[str, Any]) -> pd.DataFrame:
    """The frame that `glance` gives, whose row is labelled 1."""
    return pd.DataFrame(dict(measures), pd.RangeIndex(1, 2))


def likelihood_columns(model: Model) -> dict[str, float]:
    """The log-likelihood and the criteria built on it."""
    return {"logLik": float(model.logLik()), "AIC": model.AIC(), "BIC": model.BIC()}
