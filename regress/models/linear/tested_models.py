"""The model that a test of the residuals is given, and other variables on its rows."""

from collections.abc import Callable
from typing import Any

from regress.design.formulas import as_formula, is_formula
from regress.dispatch import checked_model
from regress.errors import ArgumentError, DataError
from regress.language.deparser import deparse_lines
from regress.language.scope import ArgumentText
from regress.models.linear.lm import LinearModel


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
