"""Further variables on the rows of a fit, such as an order or a cluster."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from regress.base.conversion import as_value
from regress.base.factors import as_factor
from regress.base.values import Coded, Positions, array_of, is_missing
from regress.design.formulas import as_formula, is_formula
from regress.design.frame import Extras, ModelFrame, build_frame
from regress.design.table import Table
from regress.design.terms import terms_of
from regress.errors import ArgumentError, DataError, listing
from regress.fitting.model import Model
from regress.fitting.reading import edited_columns
from regress.fitting.repeating import repeated_call
from regress.results.matching import check_order


def side_frame(model: Model, formula: Any, data: Any, verb: str) -> ModelFrame:
    """The variables of another formula on the model's rows, from `data` or else the model's."""
    rows, parsed = model.observations(verb).frame.rows, as_formula(formula)
    data = model.call.arguments.get("data") if data is None else data
    table = None if data is None else Table(data)
    if table is not None and len(table.index) == len(rows.index):
        check_order(table.index, rows.index, "the data")
        if edited := edited_columns(model.observations(verb), table):
            raise DataError(
                f"the data has changed since the fit, in {listing(edited)}, so its rows may not be "
                f"those of the residuals. Fit the model again before {verb}()."
            )
    elif table is not None:
        check_order(table.index, rows.labels, "the data")
    variables = repeated_call(model, parsed).variables
    frame = build_frame(terms_of(parsed, table), table, Extras(), variables)[0]
    size, is_complete = len(frame.rows.index), frame.rows.is_complete
    if size == len(rows.index):
        frame = replace(frame, rows=rows)
        is_complete = None if is_complete is None else is_complete[rows.part()]
    elif size != rows.count:
        raise DataError(f"{parsed} has {size} rows, but the model uses {rows.count}.")
    if is_complete is not None and not is_complete.all():
        gaps = rows.labels[~is_complete]
        raise DataError(
            f"{parsed} has missing values in rows that the model uses: {listing(gaps)}. "
            "Fit the model without those rows."
        )
    return frame


def row_order(model: Model, order_by: Any, data: Any, test: str) -> Positions:
    """The positions of the model's rows, sorted by `order_by`."""
    rows = model.observations(test).frame.rows
    if is_formula(order_by):
        frame = side_frame(model, order_by, data, test)
        if len(frame.variables) != 1:
            raise ArgumentError(f'order_by must name one variable, as "~ year", not "{order_by}".')
        key = frame.variable(0)
    else:
        if isinstance(order_by, pd.Series):
            check_order(order_by.index, rows.labels, "order_by")
        key = as_value(order_by, "order_by")
    if array_of(key).shape != (rows.count,) or is_missing(key).any():
        raise DataError(f"order_by must have a value for each of the {rows.count} rows used.")
    return np.argsort(array_of(as_factor(key)[0] if isinstance(key, Coded) else key), kind="stable")
