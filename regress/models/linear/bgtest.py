"""The Breusch-Godfrey test for serial correlation of the errors."""

from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import checked_count, one_number
from regress.dispatch import verb
from regress.distributions import pchisq, pf
from regress.errors import ArgumentError, DataError, choose
from regress.fitting.side_frames import row_order
from regress.inference.model_matrix import model_matrix
from regress.models.linear.lm import lm
from regress.models.linear.tested_models import tested_model
from regress.results.htest import HTest
from regress.results.labelled import NamedMatrix, NamedVector

MAX_ORDER = 1000


@verb
def bgtest(
    formula: Any,
    order: int = 1,
    order_by: Any = None,
    type: str = "Chisq",
    data: Any = None,
    fill: float | None = 0,
) -> HTest:
    """The Breusch-Godfrey test for errors that follow earlier ones (lmtest's ``bgtest``).

    The residuals are regressed on the model's columns and on their own lags.

    Parameters
    ----------
    formula : model or str
        Without weights.
    order : int
        The number of lags.
    order_by, data
        As in `dwtest`.
    type : {"Chisq", "F"}
    fill : float or None
        What stands for the residuals before the first. None or NaN leaves those rows out.

    Returns
    -------
    HTest
        With the further parts `coefficients` and `vcov`, of that regression.

    Examples
    --------
    >>> show(round(bgtest(lm("dist ~ speed", data("cars")))["p.value"], 4))
    [1] 0.2559
    """
    model, name = tested_model(
        bgtest, formula, order if hasattr(order, "columns") else order_by, data
    )
    lags, kind = checked_count("order", order, 1, MAX_ORDER), choose("type", type, ("Chisq", "F"))
    if model.observations("bgtest").weights_vary:
        raise ArgumentError("bgtest() does not take a weighted model; test the unweighted one.")
    is_dropped = pd.isna(fill) is True
    if model.residual_df <= lags * (1 + is_dropped):
        raise DataError(
            f"{model.residual_df} residual degrees of freedom are too few for order={lags}."
        )
    rows = slice(None) if order_by is None else row_order(model, order_by, data, "bgtest")
    columns, residuals = model_matrix(model), model.residual_matrix[rows, 0]
    padded = np.append(np.full(lags, 0 if is_dropped else one_number("fill", fill)), residuals)
    earlier = np.lib.stride_tricks.sliding_window_view(padded[:-1], lags)[:, ::-1]
    kept = slice(lags * is_dropped, None)
    x, y = np.column_stack([np.asarray(columns)[rows], earlier])[kept], residuals[kept]
    auxiliary = lm("y ~ 0 + x", env={"x": x, "y": y})
    left = float(auxiliary.deviance())
    explained = float(y @ y) - left
    if kind == "Chisq":
        statistic, parameter = len(y) * explained / (explained + left), {"df": lags}
        p_value = pchisq(statistic, lags, lower_tail=False)
    else:
        df = auxiliary.residual_df
        statistic, parameter = explained / lags / (left / df), {"df1": lags, "df2": df}
        p_value = pf(statistic, lags, df, lower_tail=False)
    labels = [*columns.columns, *(f"lag(resid)_{lag}" for lag in range(1, lags + 1))]
    return HTest.build(
        f"Breusch-Godfrey test for serial correlation of order up to {lags}",
        name,
        {"LM test": statistic},
        p_value,
        parameter=parameter,
        extras={
            "coefficients": NamedVector(np.asarray(auxiliary.coef()), labels),
            "vcov": NamedMatrix(np.asarray(auxiliary.vcov()), labels, labels),
        },
    )
