"""The rows of a fit that stay in a Dask frame, and the passes that can be made over them."""

import copy
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import partial
from operator import add
from typing import Any

import numpy as np
import pandas as pd

from regress.base.registry import FUNCTIONS
from regress.base.values import Coded, Floats, Logical, Value
from regress.design.frame import Extras, ModelFrame, build_frame
from regress.design.recipe import Recipe
from regress.design.spec import Design, learn_design, with_used_levels
from regress.design.table import Table, refuse_repeated
from regress.design.terms import Terms
from regress.errors import ArgumentError, DataError
from regress.fitting.call import ModelCall
from regress.fitting.model import Model
from regress.fitting.observations import Observations, ResponseReader, as_given
from regress.fitting.partitioned.kinds import column_kinds, empty_partition
from regress.fitting.partitioned.learning import Context, learn
from regress.fitting.partitioned.locality import Locality
from regress.fitting.partitioned.passes import Watched, one_pass
from regress.fitting.partitioned.sketches import distinct, exact_quantiles, merge_distinct
from regress.language.deparser import deparse
from regress.language.evaluator import Evaluator, Learned, is_variable
from regress.language.parser import parse
from regress.language.syntax import Chain, Node, Symbol, symbols, walk
from regress.numerics.refinement import Misfit
from regress.numerics.triangle import Solution, merge


@dataclass(frozen=True)
class _Reader:
    """Turns a partition into a model frame, on a worker."""

    terms: Terms
    extras: Extras
    context: Context
    response: ResponseReader

    def build(self, partition: pd.DataFrame) -> tuple[ModelFrame, Recipe]:
        table = Table(partition)
        return build_frame(self.terms, table, self.extras, self.context.evaluator(table))

    def levels(self, numbers: list[int], partition: pd.DataFrame) -> tuple[int, dict[int, Value]]:
        frame = self.build(partition)[0]
        return frame.rows.count, {i: distinct(frame.variable(i)) for i in numbers}

    def merge_levels(self, *both: tuple[int, dict[int, Value]]) -> tuple[int, dict[int, Value]]:
        (count, first), (other_count, second) = both
        labels = self.terms.variable_labels
        return count + other_count, {
            i: merge_distinct(labels[i], first[i], second[i]) for i in first
        }

    def apply(
        self, design: Design, measure: Callable[[Observations], Any], partition: pd.DataFrame
    ) -> Any:
        return measure(Observations(design, self.build(partition)[0], self.response))


@dataclass(frozen=True)
class _Totals:
    """What the fitting pass finds. `sums` are the counts, log weights and response sums."""

    triangle: Floats
    sums: Floats
    weight_range: tuple[float, float]

    @classmethod
    def of(cls, rows: Observations) -> "_Totals":
        sums = np.array(
            [rows.count, rows.row_count, rows.dropped, rows.log_weights, *rows.response_sums]
        )
        weights = np.ones(rows.row_count) if rows.weights is None else rows.weights
        return cls(rows.triangle(), sums, (weights.min(initial=np.inf), weights.max(initial=0)))

    def __add__(self, other: "_Totals") -> "_Totals":
        lows, highs = zip(self.weight_range, other.weight_range, strict=True)
        return _Totals(
            merge(self.triangle, other.triangle), self.sums + other.sums, (min(lows), max(highs))
        )


class Partitions:
    """A Dask frame under a design. It offers what `Observations` does without holding rows."""

    def __init__(self, data: Any, reader: _Reader, design: Design) -> None:
        self.data: Watched | None = data
        self.design, self._reader = design, reader
        self._empty = empty_partition(data)
        empty = self.emptied()
        self.response_names, self.response_count = empty.response_names, empty.response_count
        totals = self._pass(_Totals.of, add, "fitting")
        self._triangle = totals.triangle
        self.count, self.row_count, self.dropped = map(int, totals.sums[:3])
        self.log_weights, self.response_sums = float(totals.sums[3]), totals.sums[4:]
        self.weights_vary = bool(totals.weight_range[0] < totals.weight_range[1])
        self._quantiles: dict[int, Floats] = {}

    def _pass(
        self, measure: Callable[[Observations], Any], merge: Callable[..., Any], purpose: str
    ) -> Any:
        return one_pass(
            self._watched(), partial(self._reader.apply, self.design, measure), merge, purpose
        )

    def total(
        self,
        measure: Callable[[Observations, slice], Any],
        combine: Callable[..., Any],
        purpose: str,
    ) -> Any:
        """One pass: `measure` of each stripe of each partition, combined in order."""
        return self._pass(
            partial(Observations.total, measure=measure, combine=combine), combine, purpose
        )

    def emptied(self) -> Observations:
        """The same design with no rows."""
        return Observations(self.design, self._reader.build(self._empty)[0], self._reader.response)

    def triangle(self) -> Floats:
        """The triangle of the weighted ``[X | target]``."""
        return self._triangle  # type: ignore[no-any-return]

    def misfit(self, solution: Solution, coefficients: Floats) -> Misfit:
        """What refinement needs to know of the residuals under these coefficients."""
        measure = partial(Observations.misfit, solution=solution, coefficients=coefficients)
        return self._pass(measure, add, "refining")  # type: ignore[no-any-return]

    def residual_quartiles(self, solution: Solution, response: int) -> Floats:
        """The exact quartiles and range of the weighted residuals."""

        def run(measure: Callable[[Floats], Any], merge: Callable[..., Any]) -> Any:
            return self._pass(
                partial(_of_residuals, solution, response, measure), merge, "residuals"
            )

        if response not in self._quantiles:
            self._quantiles[response] = exact_quantiles(self.row_count, np.linspace(0, 1, 5), run)
        return self._quantiles[response]

    def lazily(self, function: Callable[[Observations], Any]) -> Any:
        """The Dask Series or frame whose partitions `function` makes from their rows."""
        plain = partial(_plain, partial(self._reader.apply, self.design, function))
        data = self._watched()
        return data.frame.map_partitions(data.checked(plain), meta=plain(self._empty))

    def _watched(self) -> Watched:
        if self.data is None:
            raise ArgumentError(
                "this needs the model's Dask data, which a pickle or a copy does not keep. "
                "Fit it again with update(model, data=...), or predict for new data."
            )
        return self.data

    def __getstate__(self) -> dict[str, Any]:
        # A Dask frame may hold all of the user's columns and rows in its graph.
        return {**vars(self), "data": None}


def _of_residuals(
    solution: Solution, response: int, measure: Callable[[Floats], Any], rows: Observations
) -> Any:
    return measure(rows.weighted(rows.residuals(solution)[:, response]))


def map_lazily(data: Any, function: Callable[[pd.DataFrame], Any]) -> Any:
    """`function` of each partition, in pandas' plain types, computed when Dask is asked to."""
    plain = partial(_plain, function)
    return data.map_partitions(plain, meta=plain(empty_partition(data)))


def _plain(function: Callable[[pd.DataFrame], Any], partition: pd.DataFrame) -> Any:
    result = function(partition)
    return pd.Series(result) if result.ndim == 1 else pd.DataFrame(result)


def only_columns(data: Any, names: Collection[str]) -> Any:
    """The frame without the other columns, so that Dask does not read them."""
    wanted = [column for column in data.columns if str(column) in names]
    for column in set(wanted):
        refuse_repeated(str(column), wanted)
    return data[wanted]


def predictor_columns(recipe: Recipe, newdata: Any) -> Any:
    """The columns of a Dask frame that prediction needs, if it can go partition by partition."""
    context = Context(recipe.inputs, recipe.constants, recipe.learned.copy())
    nodes = [*(recipe.terms.variables[i] for i in recipe.terms.predictors), *recipe.offsets]
    for node in nodes:
        Locality(recipe.inputs, context.value).check(node)
    return only_columns(newdata, {name for node in nodes for name in symbols(node)})


def observe_partitions(family: type[Model], call: ModelCall) -> tuple[Partitions, Recipe]:
    """Learn what the formula needs from all partitions, then reduce them."""
    data, reading = call.arguments["data"], family.reading(call)
    terms, extras = reading.terms(map(str, data.columns)), _parsed(reading.extras)
    expressions = [*terms.variables, *filter(None, (extras.subset, extras.weights, extras.offset))]
    names = {name for node in expressions for name in symbols(node)}
    _check_names(data, expressions, call.variables)
    data = only_columns(data, names)
    outside = (name for name in names - set(map(str, data.columns)) if name in call.variables)
    constants = {
        name: call.variables[name] for name in outside if is_variable(call.variables[name])
    }

    locality = Locality(set(map(str, data.columns)), Context({}, constants).value)
    for node in expressions:
        locality.check(node)
    data = Watched(data)
    context = Context(column_kinds(data), copy.deepcopy(constants))
    learn(data, context, list(locality.rounds))
    if extras.subset is not None and not isinstance(context.value(extras.subset), Logical):
        raise ArgumentError('with Dask data, subset must be a condition, such as "x > 0".')

    reader = _Reader(terms, extras, context, as_given)
    frame, recipe = reader.build(empty_partition(data))
    _check_units(expressions, recipe.learned)
    shapes, count = {i: frame.variables[i] for i in (0, *terms.predictors)}, 0
    if coded := [i for i, value in shapes.items() if isinstance(value, Coded)]:
        count, found = one_pass(
            data, partial(reader.levels, coded), reader.merge_levels, "finding levels"
        )
        _check_rows(count)
        shapes.update({i: with_used_levels(value) for i, value in found.items()})
    response = family.response_reader(call, shapes.pop(0), terms.variable_labels[0])
    reader = replace(reader, response=response)
    source = Partitions(data, reader, learn_design(terms, shapes, count, call.contrasts_for(terms)))
    _check_rows(source.row_count)
    return source, replace(recipe, inputs=context.inputs, constants=context.constants)


def _parsed(extras: Extras) -> Extras:
    """Parsed here, so that workers with other options read the same expressions."""
    given: dict[str, Any] = {
        "subset": extras.subset,
        "weights": extras.weights,
        "offset": extras.offset,
    }
    for name, value in given.items():
        if value is not None and not isinstance(value, str):
            raise ArgumentError(f'with Dask data, {name} is an R expression: {name}="w".')
    given = {name: None if value is None else parse(value) for name, value in given.items()}
    return replace(extras, **given)


def _check_names(data: Any, expressions: list[Node], caller: Mapping[str, Any]) -> None:
    """Report a misspelt column while all the columns are there to suggest from."""
    evaluator = Evaluator(dict.fromkeys(map(str, data.columns)), 0, caller, Learned())
    words = {word for each in FUNCTIONS.values() for group in each.words.values() for word in group}
    for node in (each for expression in expressions for each in walk(expression)):
        if isinstance(node, Symbol) and node.name not in words:
            evaluator.look_up(node)


def _check_units(expressions: list[Node], learned: Learned) -> None:
    """The only operator that learns is a difference of times, whose values decide its unit."""
    for node in (each for expression in expressions for each in walk(expression)):
        if isinstance(node, Chain) and learned.states and deparse(node) in learned.states:
            raise node.error(
                f"{deparse(node)} would take its unit of time from the whole column. With Dask "
                'data, name the unit: difftime(end, start, units = "hours").'
            )


def _check_rows(count: int) -> None:
    if not count:
        raise DataError("no usable rows: each is outside the subset or has a missing value.")
