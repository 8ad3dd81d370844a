"""broom's tables for a generalised linear model."""

from typing import Any

import numpy as np
import pandas as pd

from regress.errors import choose
from regress.models.generalized.model import GeneralizedModel
from regress.tables.augment import influence_columns, new_rows, with_fit, with_row_names
from regress.tables.glance import likelihood_columns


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
    return pd.DataFrame(row, pd.RangeIndex(1, 2))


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
