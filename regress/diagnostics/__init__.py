"""Checks of a fitted model: influence, collinearity and tests on the residuals."""

from regress.diagnostics.influence import (
    cooks_distance,
    covratio,
    dfbeta,
    dfbetas,
    dffits,
    hatvalues,
    lm_influence,
    rstandard,
    rstudent,
)
from regress.diagnostics.smooth import lowess

__all__ = [
    "cooks_distance",
    "covratio",
    "dfbeta",
    "dfbetas",
    "dffits",
    "hatvalues",
    "lm_influence",
    "lowess",
    "rstandard",
    "rstudent",
]
