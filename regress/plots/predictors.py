"""The columns of data behind a model's variables: x, for ``log(x)``."""

from __future__ import annotations

from regress.base.values import (
    Floats,
    take,
)
from regress.fitting.least_squares import LeastSquaresFit
from regress.fitting.model import Model
from regress.language.syntax import Symbol, symbols
from regress.models.generalized.model import GeneralizedModel
from regress.plots.variables import Variable


def inputs_of(model: Model, number: int) -> list[str]:
    """The columns from which a variable of the model is computed: x, for ``log(x)``."""
    names = dict.fromkeys(symbols(model.terms.variables[number]))
    return [name for name in names if name in model.recipe.inputs]


def input_variable(model: Model, name: str, verb: str) -> Variable:
    """One of those columns, on the rows of the fit."""
    frame = model.observations(verb).frame
    known = {**(frame.columns or {}), **frame.vectors}
    for number, node in enumerate(model.terms.variables):
        if isinstance(node, Symbol):
            known[node.name] = frame.variables[number]
    return Variable(name, take(known[name], frame.rows.part()))


def linear_predictor(model: LeastSquaresFit, verb: str) -> Floats:
    """The fitted values on the scale of the link, for the rows of the fit."""
    if isinstance(model, GeneralizedModel):
        return model.linear_predictor
    return model.observations(verb).response()[:, 0] - model.residual_matrix[:, 0]
