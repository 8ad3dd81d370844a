"""The data of a model with its fitted values, residuals and influence, under broom's names."""

from contextlib import suppress
from typing import Any, overload

import numpy as np
import pandas as pd

from regress.base.values import Floats
from regress.design.frame import one_column
from regress.design.table import Table, as_frame
from regress.diagnostics.deletion import Deletions
from regress.dispatch import refuse_unknown_keywords, verb
from regress.errors import ArgumentError, DataError, listing
from regress.fitting.least_squares import LeastSquaresFit
from regress.fitting.model import Model
from regress.fitting.reading import edited_columns
from regress.printing.containers import label_text
from regress.results.matching import check_order
from regress.tables.tidy import numbered


@overload
def augment(x: Model, data: Any = None, newdata: Any = None, **options: Any) -> pd.DataFrame: ...
@overload
def augment(x: Any, *args: Any, **options: Any) -> Any: ...
@verb
def augment(x: Model, data: Any = None, newdata: Any = None, **options: Any) -> pd.DataFrame:
    """The rows of the data with the model's values beside them (broom's ``augment``).

    Parameters
    ----------
    x : model
    data : data frame, optional
        The data of the fit, to keep its other columns. By default, the model's own variables.
    newdata : data frame or dict, optional
        Other rows to predict. They get ``.resid`` if they hold the response.
    **options
        For `lm`: ``se_fit=True`` adds ``.se.fit``, and ``interval`` ("confidence" or "prediction")
        adds ``.lower`` and ``.upper`` at ``conf_level``. For `glm`: ``se_fit``, ``type_predict``
        and ``type_residuals``.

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
    refuse_unknown_keywords(lambda: None, options, f"augment() of {x.call.name}()")
    if newdata is None:
        return with_fit(x, data, {".fitted": x.fitted(), ".resid": x.residuals()})
    frame = new_rows(data, newdata)
    return with_predictions(x, frame, {".fitted": x.predict(frame).to_numpy()})


def new_rows(data: Any, newdata: Any) -> pd.DataFrame:
    """`newdata` as a frame."""
    if data is not None:
        raise ArgumentError("give data (the rows of the fit) or newdata (others), not both.")
    return as_frame(newdata, "newdata")


def with_predictions(model: Model, frame: pd.DataFrame, columns: dict[str, Any]) -> pd.DataFrame:
    """New rows with these columns, and with ``.resid`` if they hold the response."""
    with suppress(DataError):
        response = model.recipe.evaluate(model.terms.variables[0], Table(frame))
        columns[".resid"] = one_column(response, "the response") - columns[".fitted"]
    return with_row_names(frame.assign(**columns))


def with_fit(model: Model, data: Any, columns: dict[str, Any]) -> pd.DataFrame:
    """The rows of the fit with these columns, which are laid out as its residuals are."""
    frame = _fitted_rows(model, data)
    has_gaps = len(columns[".fitted"]) > len(frame)  # Those of na.exclude, which the frame lacks.
    rows = model.observations("augment").frame.rows.is_complete if has_gaps else slice(None)
    return with_row_names(frame.assign(**{n: np.asarray(v)[rows] for n, v in columns.items()}))


def influence_columns(
    model: LeastSquaresFit, residuals: Floats, kind: str = "deviance"
) -> dict[str, Floats]:
    """These residuals of the rows used, and the influence of each row."""
    each = Deletions(model, "augment")
    counts = np.full(each.rows.row_count, True) if each.rows.weights is None else each.rows.weights
    is_excluded = model.by_row(counts.astype(float)).isna().to_numpy()

    def column(values: Floats, weightless: float | Floats, excluded: float) -> Floats:
        padded = np.full(len(is_excluded), excluded)
        padded[~is_excluded] = np.where(counts, values, weightless)
        return padded

    return {
        ".resid": column(residuals, residuals, np.nan),
        ".hat": column(each.leverage, 0, 0.0),
        ".sigma": column(each.sigma, 0, each.overall_sigma),
        ".cooksd": column(each.cooks_distance, 0, np.nan),
        ".std.resid": column(each.standardized_by(kind), np.nan, np.nan),
    }


def _fitted_rows(model: Model, data: Any) -> pd.DataFrame:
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
        if edited := edited_columns(model.observations("augment"), Table(frame)):
            raise DataError(
                f"data differs from the data of the fit, in {listing(edited)}, so its rows may "
                "not be the model's. Pass other rows as newdata=."
            )
        positions = rows.chosen if model.call.extras.na_action == "na.exclude" else rows.used
        return frame if positions is None else frame.iloc[positions]
    if len(frame) == rows.count:
        check_order(frame.index, rows.labels, "data")
        return frame
    raise DataError(
        f"data has {len(frame)} rows, but the model was fitted to {rows.count}. "
        "Pass the data of the fit, or pass other rows as newdata=."
    )


def with_row_names(frame: pd.DataFrame) -> pd.DataFrame:
    """Integer labels stay as the index too, so that the result lines up with the data."""
    frame, labels = pd.DataFrame(frame), frame.index
    if any(labels.equals(pd.RangeIndex(first, first + len(labels))) for first in (0, 1)):
        return frame
    if ".rownames" not in frame:
        frame.insert(0, ".rownames", [label_text(label) for label in labels])
    return frame if labels.inferred_type == "integer" else numbered(frame)
