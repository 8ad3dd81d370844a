"""The columns of data behind a model's variables: x, for ``log(x)``."""

from __future__ import annotations

import numpy as np

from regress.base.conversion import as_value, to_python
from regress.base.values import (
    Value,
    array_of,
    length,
    take,
)
from regress.design.table import Table
from regress.errors import DataError
from regress.fitting.model import Model
from regress.language.syntax import Symbol, symbols
from regress.plots.variables import Variable


def inputs_of(model: Model, number: int) -> list[str]:
    """The columns from which a variable of the model is computed: x, for ``log(x)``."""
    names = dict.fromkeys(symbols(model.terms.variables[number]))
    return [name for name in names if name in model.recipe.inputs]


def input_variable(model: Model, name: str, verb: str) -> Variable:
    """One of those columns, on the rows of the fit."""
    frame = model.observations(verb).frame
    known = dict(frame.columns or {})
    for number, node in enumerate(model.terms.variables):
        if isinstance(node, Symbol):
            known[node.name] = frame.variables[number]
    value = known[name] if name in known else _borrowed(model, name, verb)
    return Variable(name, take(value, frame.rows.part()))


def _borrowed(model: Model, name: str, verb: str) -> Value:
    """A vector of the caller's that the fit kept only in a transformed form."""
    frame = model.observations(verb).frame
    if name in model.call.variables:
        value = as_value(model.call.variables[name], name)
        table = Table({name: to_python(value)})
        if length(value) == len(frame.rows.index) and all(
            np.allclose(
                array_of(model.recipe.evaluate(model.terms.variables[i], table)),
                array_of(frame.variables[i]),
                equal_nan=True,
            )
            for i in model.terms.predictors
            if inputs_of(model, i) == [name]
        ):
            return value
    raise DataError(f"{name} has changed since the fit, and {verb}() needs it. Fit again.")
