"""Leverage and scaled residuals as older books ask for them."""

from typing import Any

import numpy as np

from regress.arguments import flag
from regress.base.algebra.householder import qr, qr_Q
from regress.base.arrays.shapes import read_matrix
from regress.base.values import Floats
from regress.diagnostics.deletion import Deletions, ratio
from regress.dispatch import verb
from regress.fitting.least_squares import LeastSquaresFit
from regress.results.labelled import NamedVector


def hat(x: Any, intercept: bool = True) -> Floats:
    """The leverage of each row of a matrix of predictors, or of one vector (R's ``hat``).

    Examples
    --------
    >>> show(hat([1, 2, 3]))
    [1] 0.8333333 0.3333333 0.8333333
    """
    columns = read_matrix(x).values
    if flag("intercept", intercept):
        columns = np.column_stack([np.ones(len(columns)), columns])
    factors = qr(columns)
    return np.asarray(np.sum(np.asarray(qr_Q(factors))[:, : factors["rank"]] ** 2, axis=1))


@verb
def stdres(object: LeastSquaresFit) -> NamedVector:
    """Each Pearson residual over its standard error (MASS's ``stdres``).

    For `lm` this is `rstandard`. The error variance is estimated for a `glm` too.

    Examples
    --------
    >>> stdres(lm("dist ~ speed", data("cars"))).head(2)
            1         2
    0.2660415 0.8189327
    """
    each = Deletions.of(object, "stdres", df_needed=1)
    return each.vector(_standardized(each))


@verb
def studres(object: LeastSquaresFit) -> NamedVector:
    """As `stdres`, with the error estimated without that row (MASS's ``studres``).

    Examples
    --------
    >>> studres(lm("dist ~ speed", data("cars"))).head(2)
            1         2
    0.2634500 0.8160784
    """
    each = Deletions.of(object, "studres", df_needed=2)
    scaled, df = _standardized(each), object.residual_df
    return each.vector(ratio(scaled, np.sqrt(np.maximum(ratio(df - scaled**2, df - 1), 0))))


def _standardized(each: Deletions) -> Floats:
    variance = ratio(each.scores @ each.scores, each.model.residual_df)
    return ratio(each.scores, np.sqrt(variance * (1 - each.leverage)))
