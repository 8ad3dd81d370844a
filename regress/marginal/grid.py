"""The reference grid: every combination of the factors' levels, with covariates at their means."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from regress.base.conversion import as_value, to_python
from regress.base.factors import as_factor, respelled
from regress.base.values import (
    Coded,
    Dates,
    Factor,
    Floats,
    Logical,
    Matrix,
    Positions,
    Value,
    array_of,
    as_text,
    is_missing,
    kind_of,
    length,
    take,
    with_array,
)
from regress.design.blocks import DesignRows
from regress.design.frame import ModelFrame, one_column
from regress.design.rows import Rows
from regress.design.table import Table
from regress.errors import ArgumentError, DataError, did_you_mean, listing
from regress.fitting.model import Model
from regress.language.syntax import Symbol, symbols
from regress.marginal.specs import check_names

MAX_GRID = 1_000_000


@dataclass(frozen=True, eq=False)
class Axis:
    """One variable's values on the grid.

    If they are categories, `observed` is each observation's place among them, or -1.
    """

    values: Value
    observed: Positions | None = None


@dataclass(frozen=True, eq=False)
class Grid:
    """The grid of a model. The first variable varies fastest."""

    model: Model
    axes: dict[str, Axis]

    def size(self, names: list[str] | None = None) -> int:
        """The number of combinations of these variables, by default all."""
        return math.prod(
            length(self.axes[name].values) for name in (self.axes if names is None else names)
        )

    @cached_property
    def places(self) -> dict[str, Positions]:
        """Each point's place on each axis."""
        return self.crossed(list(self.axes))

    def crossed(self, names: list[str]) -> dict[str, Positions]:
        """The places of all combinations of these variables."""
        points = np.arange(self.size(names))
        return {
            name: points // self.size(names[:j]) % self.size([name]) for j, name in enumerate(names)
        }

    def cells(self, names: list[str]) -> Positions:
        """For each point, the number of its combination of these variables."""
        strides = (self.places[name] * self.size(names[:j]) for j, name in enumerate(names))
        return sum(strides, np.zeros(self.size(), np.intp))

    def frequencies(self, names: list[str]) -> Floats:
        """For each point, the total weight of the observations in its cell of these variables."""
        cells = self.cells(names)
        return np.asarray(np.bincount(cells, self._counts), float)[cells]

    @cached_property
    def _counts(self) -> Floats:
        source = self.model.observations("emmeans")
        factors = {name: a.observed for name, a in self.axes.items() if a.observed is not None}
        names = list(factors)
        cells = np.zeros(source.row_count, np.intp)
        weights = np.ones(source.row_count) if source.weights is None else source.weights.copy()
        for j, observed in enumerate(factors.values()):
            cells += np.maximum(observed, 0) * self.size(names[:j])
            weights[observed < 0] = 0
        return np.asarray(np.bincount(cells, weights, self.size(names)), float)[self.cells(names)]

    def labels(self, places: Mapping[str, Positions]) -> pd.DataFrame:
        """The values at these places, as a data frame."""
        return pd.DataFrame(
            {name: to_python(take(self.axes[name].values, at)) for name, at in places.items()}
        )

    def design_rows(self) -> tuple[DesignRows, Floats]:
        """The model matrix of the grid, and its offset."""
        model, terms = self.model, self.model.terms
        grid = self.labels(self.places).reindex(range(self.size()))
        is_matrix = {name: isinstance(model.recipe.inputs[name], Matrix) for name in grid}
        if any(is_matrix.values()):
            grid = {n: grid[[n]].to_numpy() if is_matrix[n] else grid[n].array for n in grid}
        table = Table(grid, "the grid")
        variables = {
            i: model.recipe.evaluate(terms.variables[i], table)
            for i in (*terms.predictors, *terms.offsets)
        }
        for i, value in variables.items():
            if is_missing(value).any() or np.isinf(array_of(value)).any():
                raise DataError(
                    f"{terms.variable_labels[i]} has no finite value on part of the reference "
                    "grid. Give other values with at=."
                )
        fitted = model.observations("emmeans").frame
        total = fitted.used(fitted.offset)
        offset = np.zeros(self.size()) + (0 if total is None else total.mean())
        # Offset terms follow the grid; what is left, from the offset argument, stays at its mean.
        for i in terms.offsets:
            offset += one_column(variables[i], "offset") - array_of(fitted.variable(i)).mean()
        return DesignRows(model.design, ModelFrame(terms, variables, Rows(table.index))), offset


def reference_grid(
    model: Model, at: Mapping[str, Any] | None, reduce: Callable[[Any], Any] | bool
) -> Grid:
    """The grid of a model, with the values that `at` gives and other covariates reduced."""
    if not isinstance(at, Mapping | None):
        raise ArgumentError('at takes a dict, such as {"dose": [1, 2]}.')
    if not isinstance(reduce, bool) and not callable(reduce):
        raise ArgumentError("cov_reduce takes a function, such as np.median, or False.")
    at, terms = at or {}, model.terms
    frame = model.observations("emmeans").frame
    inputs = _inputs(model)
    check_names(at, list(inputs), "at")
    made_factors = {
        name
        for i in terms.predictors
        if isinstance(frame.variables[i], Coded)
        for name in symbols(terms.variables[i])
    }
    axes = {}
    for name, value in inputs.items():
        given = _given(at[name], name) if name in at else None
        if isinstance(value, Coded):
            axes[name] = _factor_axis(name, value, given)
        else:
            axes[name] = _number_axis(name, value, given, name in made_factors, reduce)
    grid = Grid(model, axes)
    if grid.size() > MAX_GRID:
        raise DataError(
            f"the reference grid would have {grid.size():,} points, and the limit is "
            f"{MAX_GRID:,}. Choose fewer levels with at=."
        )
    return grid


def _inputs(model: Model) -> dict[str, Value]:
    """The variables from which the predictors and offset terms are made, on the rows used."""
    terms, frame = model.terms, model.observations("emmeans").frame
    known = {
        **{n.name: frame.variables[i] for i, n in enumerate(terms.variables) if type(n) is Symbol},
        **(frame.columns or {}),
        **frame.vectors,
    }
    inputs = {}
    for i in sorted((*terms.predictors, *terms.offsets)):
        names = [name for name in symbols(terms.variables[i]) if name in model.recipe.inputs]
        if not names:
            raise DataError(
                f"emmeans() cannot vary {terms.variable_labels[i]}, which is not computed from "
                'columns. Name plain columns and pass their frame, as in lm("y ~ x", data).'
            )
        for name in names:
            value = known[name]
            if isinstance(value, Matrix) and value.values.shape[1] == 1:
                value = value.values[:, 0]
            if isinstance(value, Matrix):
                raise DataError(
                    f"emmeans() cannot vary the matrix {name}. Fit its columns as separate terms."
                )
            inputs[name] = take(value, frame.rows.part())
    return inputs


def _given(values: Any, name: str) -> Value:
    value = as_value(values, f"at[{name!r}]")
    if isinstance(value, Matrix) or not length(value) or is_missing(value).any():
        raise ArgumentError(f"at[{name!r}] must be one value or a list of them, none missing.")
    return with_array(value, pd.unique(array_of(value)))


def _factor_axis(name: str, value: Coded, given: Value | None) -> Axis:
    used = set(value.used_levels())
    levels = tuple(level for level in as_factor(value)[1] if level in used)  # type: ignore[arg-type]
    if given is not None:
        text = as_text(given) if isinstance(given, Coded) else respelled(as_text(given), levels)
        chosen = tuple(text.levels[code] for code in text.values)
        for level in chosen:
            if level not in used:
                raise ArgumentError(
                    f"at asks for {name} = {level!r}, but its levels are {listing(levels, 12)}."
                    + did_you_mean(level, levels)
                )
        levels = chosen
    return Axis(Factor(np.arange(len(levels)), levels), value.codes_in(levels).astype(np.intp))


def _number_axis(
    name: str,
    value: Value,
    given: Value | None,
    is_made_factor: bool,
    reduce: Callable[[Any], Any] | bool,
) -> Axis:
    observed = array_of(value)
    is_category = is_made_factor or isinstance(value, Logical)
    if given is not None:
        values = _same_kind(given, value, name)
    elif is_category or reduce is False or len(pd.unique(observed)) <= 2:
        # As in R, a covariate with two values is an indicator, and keeps both.
        is_category, values = True, np.unique(observed[~np.isnan(observed)])
    else:
        present = observed[~np.isnan(observed)].astype(float)
        reduced = present.mean() if reduce is True else reduce(present)
        values = array_of(_given(reduced, name)).astype(float)
    places = pd.Index(values).get_indexer(pd.Index(observed)) if is_category else None
    return Axis(with_array(value, values), places)


def _same_kind(given: Value, value: Value, name: str) -> Any:
    if isinstance(value, Dates) and isinstance(given, Dates):
        return given.in_unit(value.unit).values
    if kind_of(given) != kind_of(value):
        raise ArgumentError(f"{name} is {kind_of(value)}, but at gives {kind_of(given)} for it.")
    return array_of(given)
