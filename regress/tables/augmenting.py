"""The data of a model with its fitted values, residuals and influence, under broom's names."""

from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import checked_level
from regress.base.values import Floats
from regress.design.frame import one_column
from regress.design.table import Table, as_frame
from regress.diagnostics.deletion import Deletions
from regress.errors import ArgumentError, DataError, choose, warn
from regress.fitting.fit import LinearFit, checked_fit
from regress.inference.intervals import t_multiplier
from regress.inference.prediction import predict
from regress.printing.containers import label_text
from regress.results.matching import check_order
from regress.tables.dispatch import numbered


def augment(
    x: LinearFit,
    data: Any = None,
    newdata: Any = None,
    se_fit: bool = False,
    interval: str = "none",
    conf_level: float = 0.95,
) -> pd.DataFrame:
    """The rows of the data with the model's values beside them (broom's ``augment``).

    Parameters
    ----------
    x : model
    data : data frame, optional
        The data of the fit, to keep its other columns. By default, the model's own variables.
    newdata : data frame or dict, optional
        Other rows to predict. They get ``.resid`` if they hold the response.
    se_fit : bool
        Whether to add ``.se.fit``.
    interval : {"none", "confidence", "prediction"}
        The interval to add as ``.lower`` and ``.upper``.
    conf_level : float

    Returns
    -------
    DataFrame
        With ``.fitted``, and for the rows of the fit ``.resid``, ``.hat``, ``.sigma``, ``.cooksd``
        and ``.std.resid``. Row labels that do not just count the rows are in ``.rownames``.

    Examples
    --------
    >>> show(augment(lm("dist ~ speed", data("cars"))).head(2))
      dist speed  .fitted   .resid      .hat   .sigma     .cooksd .std.resid
    1    2     4 -1.84946  3.84946 0.1148613 15.53088 0.004592312  0.2660415
    2   10     4 -1.84946 11.84946 0.1148613 15.43338 0.043513991  0.8189327
    """
    model = checked_fit(x, "augment")
    kind = choose("interval", interval, ("none", "confidence", "prediction"))
    level = checked_level("conf_level", conf_level)
    if newdata is not None:
        if data is not None:
            raise ArgumentError("give data (the rows of the fit) or newdata (others), not both.")
        frame = as_frame(newdata, "newdata")
        columns = _predictions(model, frame, se_fit, kind, level)
        # New data need not hold the response.
        with suppress(DataError):
            response = model.recipe.evaluate(model.terms.variables[0], Table(frame))
            columns[".resid"] = one_column(response, "the response") - columns[".fitted"]
        return _with_row_names(frame.assign(**columns))

    frame = _fitted_rows(model, data)
    columns = _predictions(model, None, se_fit, kind, level) | _influence(model)
    if len(columns[".fitted"]) > len(frame):  # The gaps of na.exclude, which the frame lacks.
        is_complete = model.observations("augment").frame.rows.is_complete
        columns = {name: values[is_complete] for name, values in columns.items()}
    return _with_row_names(frame.assign(**columns))


def _fitted_rows(model: LinearFit, data: Any) -> pd.DataFrame:
    """The rows of `data` that the fit has values for."""
    own = model.observations("augment").frame
    if data is None:
        frame = own.to_pandas()
        if model.call.extras.offset is not None and not model.terms.offsets:
            frame["(offset)"] = np.array(own.used(own.offset))
        return frame
    frame, rows = as_frame(data), own.rows
    if len(frame) == len(rows.index):
        check_order(frame.index, rows.index, "data")
        positions = rows.chosen if model.call.extras.na_action == "na.exclude" else rows.used
        return frame if positions is None else frame.iloc[positions]
    if len(frame) == rows.count:
        check_order(frame.index, rows.labels, "data")
        return frame
    raise DataError(
        f"data has {len(frame)} rows, but the model was fitted to {rows.count}. "
        "Pass the data of the fit, or pass other rows as newdata=."
    )


def _predictions(
    model: LinearFit, newdata: Any, se_fit: bool, kind: str, level: float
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
        noise = model.residual_variance if kind == "prediction" else 0
        margins = t_multiplier(level, model.residual_df) * np.sqrt(errors**2 + noise)
        columns |= {".lower": fitted - margins, ".upper": fitted + margins}
    return columns | {".se.fit": errors} if se_fit else columns


def _influence(model: LinearFit) -> dict[str, Floats]:
    each = Deletions(model, "augment")
    counts = np.full(each.rows.row_count, True) if each.rows.weights is None else each.rows.weights
    is_excluded = model.by_row(counts.astype(float)).isna().to_numpy()

    def column(values: Floats, weightless: float | Floats, excluded: float) -> Floats:
        padded = np.full(len(is_excluded), excluded)
        padded[~is_excluded] = np.where(counts, values, weightless)
        return padded

    residuals = model.residual_matrix[:, 0]
    return {
        ".resid": column(residuals, residuals, np.nan),
        ".hat": column(each.leverage, 0, 0.0),
        ".sigma": column(each.sigma, 0, each.overall_sigma),
        ".cooksd": column(each.cooks_distance, 0, np.nan),
        ".std.resid": column(each.standardized, np.nan, np.nan),
    }


def _with_row_names(frame: pd.DataFrame) -> pd.DataFrame:
    """Integer labels stay as the index too, so that the result lines up with the data."""
    frame, labels = pd.DataFrame(frame), frame.index
    if any(labels.equals(pd.RangeIndex(first, first + len(labels))) for first in (0, 1)):
        return frame
    if ".rownames" not in frame:
        frame.insert(0, ".rownames", [label_text(label) for label in labels])
    return frame if labels.inferred_type == "integer" else numbered(frame)
