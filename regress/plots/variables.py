"""The variables to plot, from vectors, a table or a formula, and their place on an axis."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.base.conversion import as_value, is_vector, to_python
from regress.base.factors import as_factor
from regress.base.values import (
    SECONDS_A_DAY,
    Coded,
    Dates,
    Floats,
    Matrix,
    Text,
    Value,
    array_of,
    as_vector,
    length,
)
from regress.design.formulas import as_formula, is_formula
from regress.design.frame import Extras
from regress.design.spec import variable_name
from regress.design.table import Table
from regress.design.terms import terms_of
from regress.errors import ArgumentError, DataError
from regress.inference.model_matrix import frame_from
from regress.language.deparser import deparse
from regress.language.evaluator import Evaluator, Learned
from regress.language.parser import parse
from regress.language.scope import caller_variables
from regress.language.syntax import Chain, Index
from regress.plots.canvas import labels_of, set_ticks
from regress.plots.maths import Maths
from regress.printing.containers import format_column
from regress.results.labelled import NamedMatrix
from regress.results.matching import check_order
from regress.results.time_series import TimeSeries, TimeSeriesMatrix

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, eq=False)
class Variable:
    """A vector and its axis label."""

    label: str
    value: Value

    @classmethod
    def of(cls, label: str, given: Any) -> Variable:
        """From any Python container."""
        return cls(label, as_value(given, label))

    @property
    def levels(self) -> tuple[str, ...] | None:
        """The levels of a factor or of text, in order."""
        return as_factor(self.value)[0].levels if isinstance(self.value, Coded) else None

    @property
    def numbers(self) -> Floats:
        """Where each element lies on an axis; levels lie at 1, 2, ..."""
        if isinstance(self.value, Coded):
            factor = as_factor(self.value)[0]
            return factor.level_numbers()
        if isinstance(self.value, Matrix) and self.value.values.shape[1] != 1:
            raise DataError(f"{self.label} has several columns; plot one at a time.")
        return as_vector(self.value)

    def check_finite(self, rows: Any) -> None:
        """Refuse a variable that has nothing to draw in these rows."""
        if not np.isfinite(self.numbers[rows]).any():
            raise DataError(f"{self.label} has no finite values to plot.")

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


def variables_to_plot(
    x: Any, y: Any, options: dict[str, Any], labels: tuple[object, object] = ("x", "y")
) -> tuple[list[Variable], Any, bool]:
    """The variables in `x` and `y`, the rows to show, and whether the first is a response.

    A formula's own arguments are taken out of `options`, where ``col``, ``pch`` and the like
    are replaced by any columns that they name, or by the value of an R call such as ``log(n)``.
    """
    env = None
    if is_formula(x):
        data = options.pop("data", None) if y is None else y
        subset, env = options.pop("subset", None), options.pop("env", None)
        variables, rows = _formula_variables(x, data, subset, env)
    else:
        data = x if hasattr(x, "columns") else None
        variables, rows = _vector_variables(x, y, list(map(str, labels))), slice(None)
    if data is not None:
        _look_up(options, Table(data), env)
    return variables, rows, is_formula(x) and as_formula(x).response is not None


def _look_up(options: dict[str, Any], table: Table, env: Mapping[str, Any] | None) -> None:
    for name in ("col", "pch", "bg", "cex", "labels"):
        if not isinstance(text := options.get(name), str):
            continue
        if text in table:
            value = table[text]
        elif name != "labels" and len(text) > 2 and {"(", "["} & set(text):
            evaluator = Evaluator(table, len(table.index), caller_variables(env), Learned())
            value = evaluator.value(parse(text))
        else:
            continue
        options[name] = pd.Series(to_python(value), name=text)


def index_of(variable: Variable, source: Any = None) -> Variable:
    """What a lone vector is plotted against: 1 to n, or its times if its `source` has them."""
    if isinstance(source, TimeSeries | TimeSeriesMatrix):
        return Variable("Time", source.time().to_numpy())
    return Variable("Index", np.arange(1.0, length(variable.value) + 1))


def coordinates(verb: str, x: Any, y: Any, options: dict[str, Any]) -> tuple[Floats, Floats, Any]:
    """The x and y of what is added to a plot, and the rows to show."""
    if y is None and isinstance(x, NamedMatrix):
        x = x.iloc[:, :2]
    variables, rows, has_response = variables_to_plot(x, y, options)
    variables = variables[::-1] if has_response else variables
    if len(variables) > 2:
        raise ArgumentError(f"{verb}() takes one x and one y, not {len(variables)} variables.")
    across, up = variables if len(variables) == 2 else (index_of(variables[0], x), variables[0])
    return across.numbers, up.numbers, rows


def recycled_positions(**given: Any) -> list[Floats]:
    """Places on an axis, the shorter vectors repeated. They are all empty if one is."""
    columns = []
    for name, each in given.items():
        if is_text(each):
            raise DataError(f"{name} must be numbers, not text.")
        value = as_value(each, name)
        is_matrix = isinstance(value, Matrix)
        columns.append(array_of(value).ravel("F") if is_matrix else Variable(name, value).numbers)
    count = max(map(len, columns)) if all(map(len, columns)) else 0
    return [np.resize(column, count) for column in columns]


def is_text(given: Any) -> bool:
    """Whether these are words or mathematics, and no numbers or factor."""
    if any(isinstance(each, Maths) for each in labels_of(given)[:1]):
        return True
    return isinstance(as_value(given), Text)


def _check_lengths(variables: Sequence[Variable]) -> None:
    """Refuse variables that cannot be matched by position."""
    first = variables[0]
    for other in variables:
        if length(other.value) != length(first.value):
            raise DataError(
                f"variable lengths differ: {other.label} has {length(other.value)} values, "
                f"but {first.label} has {length(first.value)}."
            )


def _column_variables(table: Any) -> list[Variable]:
    """The columns of a frame, a dict or a matrix."""
    if isinstance(table, np.ndarray) and table.ndim == 2:
        table = {f"var {number}": column for number, column in enumerate(table.T, 1)}
    columns = Table(table, "x")
    return [Variable(name, columns[name]) for name in columns]


def _formula_variables(
    formula: Any, data: Any, subset: Any, env: Mapping[str, Any] | None
) -> tuple[list[Variable], Any]:
    """A formula's variables on all rows, the response first, and the rows in the subset.

    Unlike a model frame this keeps gaps, as each panel leaves out only its own.
    """
    table = None if data is None else Table(data)
    formula = as_formula(formula)
    if isinstance(formula.right, Chain) and "|" in formula.right.operators:
        raise ArgumentError(
            "this plot takes no | in its formula. For a panel for each group write "
            'coplot("y ~ x | g", data), and for a colour plot("y ~ x", data, col="g").'
        )
    terms = terms_of(formula, table)
    count = 0 if table is None else len(table.index)
    evaluator = Evaluator({} if table is None else table, count, caller_variables(env), Learned())
    numbers = [0] * (terms.formula.response is not None) + list(terms.predictors)
    if not numbers:
        raise ArgumentError(f"the formula {terms.formula} has no variable to plot.")
    variables = [
        Variable(variable_name(terms, i), evaluator.value(terms.variables[i])) for i in numbers
    ]
    _check_lengths(variables)
    for node, labels in evaluator.labels:
        if not isinstance(node, Index):
            index = evaluator.labels[0][1] if table is None else table.index
            check_order(labels, index, deparse(node))
    if subset is None:
        return variables, slice(None)
    rows = pd.DataFrame(index=range(length(variables[0].value))) if data is None else data
    return variables, frame_from("~ 1", rows, Extras(subset), env).rows.part()


def _vector_variables(x: Any, y: Any, labels: list[str]) -> list[Variable]:
    """What R's ``xy.coords`` finds: two vectors, one, the columns of a table, or x and y parts."""
    if y is not None:
        if isinstance(x, pd.Series) and isinstance(y, pd.Series):
            check_order(y.index, x.index, labels[1])
        variables = [Variable(labels[0], as_value(x, "x")), Variable(labels[1], as_value(y, "y"))]
    elif isinstance(x, Mapping) and not isinstance(x, dict) and {"x", "y"} <= set(x):
        variables = _column_variables({"x": x["x"], "y": x["y"]})
    elif isinstance(x, Mapping) or hasattr(x, "columns") or getattr(x, "ndim", 1) == 2:
        variables = _column_variables(x)
    elif is_vector(x) or np.isscalar(x):
        variables = [Variable(labels[0], as_value(x, "x"))]
    elif hasattr(x, "x") and hasattr(x, "y"):
        variables = _column_variables({"x": x.x, "y": x.y})
    else:
        raise ArgumentError(
            f"a value of type {type(x).__name__} cannot be plotted. "
            "Pass a model, a formula with its data, a frame, or vectors."
        )
    if not variables:
        raise DataError("there are no columns to plot.")
    _check_lengths(variables)
    return variables
