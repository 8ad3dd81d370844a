"""The models, vectors and side formulas that the checks take."""

from collections.abc import Callable
from dataclasses import replace
from numbers import Real
from typing import Any

from regress.design.formulas import Formula, as_formula
from regress.design.frame import Extras, ModelFrame, build_frame
from regress.design.table import Table
from regress.design.terms import terms_of
from regress.errors import ArgumentError, DataError, listing
from regress.fitting.fit import LinearFit, checked_fit
from regress.fitting.fitter import fit_formula, repeated_call
from regress.language.conversion import as_value
from regress.language.deparser import deparse_lines
from regress.language.scope import ArgumentText
from regress.language.values import Coded, Floats, array_of, as_vector, kind_of


def number(value: object, name: str, lowest: float = 0) -> float:
    """An argument that must be one number, `lowest` or more."""
    if not isinstance(value, Real) or not float(value) >= lowest:
        raise ArgumentError(f"{name} must be one number, {lowest} or more, not {value!r}.")
    return float(value)


def count(value: object, name: str, lowest: int, highest: int) -> int:
    """An argument that must be a whole number within these limits."""
    if not isinstance(value, Real) or not lowest <= float(value) <= highest or float(value) % 1:
        raise ArgumentError(
            f"{name} must be a whole number from {lowest} to {highest}, not {value!r}."
        )
    return int(float(value))


def numbers(given: Any, name: str) -> Floats:
    """An argument that must be a vector of numbers."""
    value = as_value(given, name)
    if isinstance(value, Coded):
        raise DataError(f"{name} must be numeric, but it is {kind_of(value)}.")
    if array_of(value).size != len(array_of(value)):
        raise DataError(f"{name} must be one column of numbers, not several.")
    return as_vector(value)


def tested_model(test: Callable[..., Any], formula: Any, data: Any) -> tuple[LinearFit, object]:
    """The model of a test that takes a model or a formula, and what its ``data:`` line shows."""
    if not isinstance(formula, str | Formula):
        return with_residuals(formula, test.__name__), ArgumentText(test, "formula", formula)
    model = with_residuals(fit_formula(test, formula, data=data), test.__name__)
    return model, "".join(deparse_lines(as_formula(formula).node, 60))


def with_residuals(model: object, verb: str) -> LinearFit:
    """`model`, if its rows are in memory and it leaves residuals to test."""
    fit = checked_fit(model, verb)
    fit.observations(verb)
    if not fit.residual_ss:
        raise DataError(
            f"{verb}() needs residuals, and this model fits exactly ({fit.residual_df} residual "
            "degrees of freedom). Use more rows or fewer terms."
        )
    return fit


def side_frame(model: LinearFit, formula: Any, data: Any, verb: str) -> ModelFrame:
    """The variables of another formula on the model's rows, from `data` or else the model's."""
    rows, parsed = model.observations(verb).frame.rows, as_formula(formula)
    data = model.call.arguments.get("data") if data is None else data
    table = None if data is None else Table(data)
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
