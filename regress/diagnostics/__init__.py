"""Checks of a fitted model: influence, collinearity and tests on the residuals."""

from regress.diagnostics.collinearity import vif
from regress.diagnostics.functional_form import resettest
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
from regress.diagnostics.influence_table import influence_measures
from regress.diagnostics.outliers import outlierTest
from regress.diagnostics.robust_covariance import vcovHC
from regress.diagnostics.serial_correlation import dwtest
from regress.diagnostics.smooth import lowess
from regress.diagnostics.variance_tests import bptest, ncvTest

__all__ = [
    "bptest",
    "cooks_distance",
    "covratio",
    "dfbeta",
    "dfbetas",
    "dffits",
    "dwtest",
    "hatvalues",
    "influence_measures",
    "lm_influence",
    "lowess",
    "ncvTest",
    "outlierTest",
    "resettest",
    "rstandard",
    "rstudent",
    "vcovHC",
    "vif",
]
