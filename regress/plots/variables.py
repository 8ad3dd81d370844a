"""The variables to plot, from vectors, a formula or a model, and their place on an axis."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.design.formulas import as_formula
from regress.design.frame import Extras
from regress.design.spec import variable_name
from regress.design.table import Table, check_order
from regress.design.terms import terms_of
from regress.errors import ArgumentError, DataError
from regress.fitting.fit import LinearFit
from regress.inference.matrices import frame_from
from regress.language.conversion import as_value, to_python
from regress.language.deparser import deparse
from regress.language.evaluator import Evaluator, Learned
from regress.language.functions.factors import as_factor
from regress.language.scope import caller_variables
from regress.language.syntax import Index, Symbol, symbols
from regress.language.values import (
    SECONDS_A_DAY,
    Coded,
    Dates,
    Floats,
    Matrix,
    Value,
    array_of,
    as_vector,
    length,
    take,
)
from regress.plots.canvas import set_ticks
from regress.printing.containers import format_column

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, eq=False)
class Variable:
    """A vector and its axis label."""

    label: str
    value: Value

    @property
    def levels(self) -> tuple[str, ...] | None:
        """The levels of a factor or of text, in order."""
        return as_factor(self.value)[0].levels if isinstance(self.value, Coded) else None

    @property
    def numbers(self) -> Floats:
        """Where each element lies on an axis; levels lie at 1, 2, ..."""
        if isinstance(self.value, Coded):
            factor = as_factor(self.value)[0]
            return factor.lookup(np.arange(1.0, len(factor.levels) + 1), np.nan)
        if isinstance(self.value, Matrix) and self.value.values.shape[1] != 1:
            raise DataError(f"{self.label} has several columns; plot one at a time.")
        return as_vector(self.value)

    def mark_dates(self, axes: Axes, side: str) -> None:
        """Label an axis with dates, if that is what it counts. R's days or seconds stay."""
        if not isinstance(self.value, Dates):
            return
        from matplotlib.dates import AutoDateLocator

        unit = self.value.unit
        low, high = sorted(axes.get_xlim() if side == "x" else axes.get_ylim())
        ends = pd.to_datetime([int(low * unit), int(high * unit) + 1], unit="s", utc=True)
        locator = AutoDateLocator(minticks=2, maxticks=6)  # type: ignore[no-untyped-call]
        ticks = np.array(locator.tick_values(*ends))  # type: ignore[no-untyped-call]
        seconds = np.round(ticks * SECONDS_A_DAY)
        seconds = seconds[(low * unit <= seconds) & (seconds <= high * unit)]
        labels = format_column(pd.Series(pd.to_datetime(seconds, unit="s")))
        slant = {"rotation": 30, "ha": "right"} if side == "x" else {}
        set_ticks(axes, side, seconds / unit, labels, **slant)


def index_of(variable: Variable) -> Variable:
    """The numbers 1 to n, against which a lone vector is plotted."""
    return Variable("Index", np.arange(1.0, length(variable.value) + 1))


def check_lengths(variables: Sequence[Variable]) -> None:
    """Refuse variables that cannot be matched by position."""
    first = variables[0]
    for other in variables:
        if length(other.value) != length(first.value):
            raise DataError(
                f"variable lengths differ: {other.label} has {length(other.value)} values, "
                f"but {first.label} has {length(first.value)}."
            )


def column_variables(table: Any) -> list[Variable]:
    """The columns of a frame, a dict or a matrix."""
    if isinstance(table, np.ndarray) and table.ndim == 2:
        table = {f"var {number}": column for number, column in enumerate(table.T, 1)}
    columns = Table(table, "x")
    return [Variable(name, columns[name]) for name in columns]


def formula_variables(
    formula: Any, data: Any, subset: Any, env: Mapping[str, Any] | None
) -> tuple[list[Variable], Any]:
    """A formula's variables on all rows, the response first, and the rows in the subset.

    Unlike a model frame this keeps gaps, as each panel leaves out only its own.
    """
    table = None if data is None else Table(data)
    terms = terms_of(as_formula(formula), table)
    count = 0 if table is None else len(table.index)
    evaluator = Evaluator({} if table is None else table, count, caller_variables(env), Learned())
    numbers = [0] * (terms.formula.response is not None) + list(terms.predictors)
    if not numbers:
        raise ArgumentError(f"the formula {terms.formula} has no variable to plot.")
    variables = [
        Variable(variable_name(terms, i), evaluator.value(terms.variables[i])) for i in numbers
    ]
    check_lengths(variables)
    for node, labels in evaluator.labels:
        if not isinstance(node, Index):
            index = evaluator.labels[0][1] if table is None else table.index
            check_order(labels, index, deparse(node))
    if subset is None:
        return variables, slice(None)
    rows = pd.DataFrame(index=range(length(variables[0].value))) if data is None else data
    return variables, frame_from("~ 1", rows, Extras(subset), env).rows.part()


def inputs_of(model: LinearFit, number: int) -> list[str]:
    """The columns from which a variable of the model is computed: x, for ``log(x)``."""
    names = dict.fromkeys(symbols(model.terms.variables[number]))
    return [name for name in names if name in model.recipe.inputs]


def input_variable(model: LinearFit, name: str, verb: str) -> Variable:
    """One of those columns, on the rows of the fit."""
    frame = model.observations(verb).frame
    known = dict(frame.columns or {})
    for number, node in enumerate(model.terms.variables):
        if isinstance(node, Symbol):
            known[node.name] = frame.variables[number]
    value = known[name] if name in known else _borrowed(model, name, verb)
    return Variable(name, take(value, frame.rows.part()))


def _borrowed(model: LinearFit, name: str, verb: str) -> Value:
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
