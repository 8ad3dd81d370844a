"""The model that a test of the residuals is given, and other variables on its rows."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from regress.design.formulas import as_formula, is_formula
from regress.design.frame import Extras, ModelFrame, build_frame
from regress.design.table import Table
from regress.design.terms import terms_of
from regress.dispatch import checked_model
from regress.errors import ArgumentError, DataError, listing
from regress.fitting.reading import edited_columns
from regress.fitting.repeating import repeated_call
from regress.language.deparser import deparse_lines
from regress.language.scope import ArgumentText
from regress.models.linear.lm import LinearModel
from regress.results.matching import check_order


def tested_model(
    test: Callable[..., Any], formula: Any, second: Any, data: Any
) -> tuple[LinearModel, object]:
    """The model of a test that takes a model or a formula, and what its ``data:`` line shows.

    `second` is the test's second argument, which may be another formula on `data`.
    """
    verb = test.__name__
    if hasattr(second, "columns") and len(second.columns) > 1:
        raise ArgumentError(f"the second argument of {verb}() is not the data; write data=.")
    if is_formula(formula):
        model = with_residuals(LinearModel.on_behalf_of(test, formula, data=data), verb)
        return model, "".join(deparse_lines(as_formula(formula).node, 60))
    model = with_residuals(formula, verb)
    if not (data is None or data is model.call.arguments.get("data") or is_formula(second)):
        raise ArgumentError(
            f"{verb}() tests a model on the rows that it was fitted to. For other data, pass a "
            f"formula: {verb}(formula(model), data=...)."
        )
    return model, ArgumentText(test, "formula", formula)


def with_residuals(model: object, verb: str) -> LinearModel:
    """`model`, if its rows are in memory and it leaves residuals to test."""
    fit = checked_model(model, verb, LinearModel)
    fit.observations(verb)
    if not fit.residual_ss:
        raise DataError(
            f"{verb}() needs residuals, and this model fits exactly ({fit.residual_df} residual "
            "degrees of freedom). Use more rows or fewer terms."
        )
    return fit


def side_frame(model: LinearModel, formula: Any, data: Any, verb: str) -> ModelFrame:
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
