"""What a formula learns from whole columns, found in passes over all partitions."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from operator import add
from typing import Any

import numpy as np
import pandas as pd

from regress.base.bases import Polynomials
from regress.base.registry import FUNCTIONS
from regress.base.scaling import scale_setting
from regress.base.values import Coded, Dates, Factor, Matrix, Value, as_vector, flag, one_count
from regress.design.conforming import ConformedColumns
from regress.design.table import Table
from regress.errors import DataError, listing
from regress.fitting.partitioned.locality import split_arguments, whole_column_error
from regress.fitting.partitioned.passes import Watched, one_pass
from regress.fitting.partitioned.sketches import Moments, distinct, merge_distinct
from regress.language.deparser import deparse
from regress.language.evaluator import Evaluator, Learned, find_function
from regress.language.syntax import Argument, Call, Node, Symbol, symbols
from regress.numerics.triangle import merge


@dataclass(frozen=True)
class Context:
    """All that a worker needs to evaluate an expression on a partition."""

    inputs: dict[str, Value]
    constants: dict[str, Any]
    learned: Learned = field(default_factory=Learned)

    def evaluator(self, table: Table) -> Evaluator:
        """An evaluator for one partition."""
        for name, kind in self.inputs.items():
            if isinstance(kind, Factor) and name in table:
                _check_categories(name, table[name], kind)
        columns = ConformedColumns(table, self.inputs)
        return Evaluator(columns, len(table.index), self.constants, self.learned.copy())

    def value(self, node: Node, **columns: Value) -> Value:
        """An expression on no rows, or on the columns given."""
        return Evaluator({**self.inputs, **columns}, 0, self.constants, self.learned).value(node)


def _check_categories(name: str, value: Value, kind: Factor) -> None:
    if isinstance(value, Coded) and (others := set(value.used_levels()) - set(kind.levels)):
        raise DataError(
            f"a partition has {listing(sorted(others))} in {name}, which is not among the "
            "categories that Dask lists. Have them read from the data, with .cat.as_unknown()."
        )


@dataclass(frozen=True)
class Need:
    """Something to measure of an expression in each partition, and how measures merge."""

    node: Node
    measure: Callable[[Value], Any]
    merge: Callable[[Any, Any], Any]


def gather(data: Watched, context: Context, needs: list[Need]) -> list[Any]:
    """Meet all the needs in one pass, which reads only their columns."""
    if not needs:
        return []
    used = {name for need in needs for name in symbols(need.node)}
    part = data.only([column for column in data.frame.columns if str(column) in used])
    return one_pass(
        part, partial(_measure, context, needs), partial(_merge, needs), "learning terms"
    )


def _measure(context: Context, needs: list[Need], partition: pd.DataFrame) -> list[Any]:
    evaluator = context.evaluator(Table(partition))
    return [need.measure(evaluator.value(need.node)) for need in needs]


def _merge(needs: list[Need], first: list[Any], second: list[Any]) -> list[Any]:
    return [need.merge(a, b) for need, a, b in zip(needs, first, second, strict=True)]


def _moments(value: Value) -> Moments:
    return Moments.of(as_vector(value))


def _powers(centre: float, spread: float, degree: int, value: Value) -> Any:
    return Polynomials.powers_triangle(as_vector(value), centre, spread, degree)


_OF_DISTINCT = ("factor", "ordered", "as.factor", "as.ordered", "droplevels", "relevel", "C")
_OF_RANGE = ("min", "max", "cut", "bs", "ns")
_OF_MOMENTS: dict[str, Callable[[Moments], float]] = {
    "mean": lambda m: m.mean,
    "sum": lambda m: m.mean * m.count if m.count else 0.0,
    "var": lambda m: m.squares / (m.count - 1) if m.count > 1 else math.nan,
    "sd": lambda m: math.sqrt(_OF_MOMENTS["var"](m)),
}


class _Lesson:
    """One call that learns from whole columns."""

    def __init__(self, call: Call, context: Context) -> None:
        self.call, self.context, self.key = call, context, deparse(call)
        function = find_function(call.function)
        known = (*_OF_DISTINCT, *_OF_RANGE, *_OF_MOMENTS, "scale", "poly")
        self.name = next((name for name in known if FUNCTIONS[name] is function), "")
        if function is None or not self.name:
            raise whole_column_error(call)
        self.named = function.match(call.function, call.arguments)[1]
        self.data = split_arguments(call)[0]
        self.degree = self.setting("degree")
        if self.name == "poly" and len(self.data) == 2 and not self._goes_by_row(self.data[1]):
            self.degree = context.value(self.data.pop())
        if "trim" in self.named or (len(self.data) > 1 and self.name != "poly"):
            raise whole_column_error(call)
        if "df" in self.named and "knots" not in self.named:
            raise whole_column_error(call, "takes its knots from quantiles unless given knots =")
        if any(isinstance(context.value(node), Matrix) for node in self.data):
            raise whole_column_error(call, "learns from a matrix")

    def _goes_by_row(self, node: Node) -> bool:
        return any(name in self.context.inputs for name in symbols(node))

    def setting(self, name: str) -> Value | None:
        node = self.named[name].value if name in self.named else None
        return None if node is None else self.context.value(node)

    def needs(self) -> list[Need]:
        """What to measure in the first pass."""
        if self.name in _OF_DISTINCT:
            return [Need(self.data[0], distinct, partial(merge_distinct, self.key))]
        if flag(self.setting("raw"), "raw"):
            return []
        return [Need(node, _moments, add) for node in self.data]

    def conclude(self, measures: list[Any]) -> list[Need]:
        """Learn from the first pass, and say what a second must measure."""
        learned = self.context.learned
        if self.name in _OF_DISTINCT:
            self._learn_from(measures[0])
        elif self.name == "poly":
            if any(each.missing or not math.isfinite(each.high - each.low) for each in measures):
                raise DataError(f"missing or infinite values are not allowed in {self.key}.")
            degree = 1 if self.degree is None else one_count(self.degree, "degree", 1)
            self.frames = [(each.mean, (each.high - each.low) or 1.0) for each in measures]
            powers = (partial(_powers, *frame, min(degree, 100)) for frame in self.frames)
            return [Need(node, each, merge) for node, each in zip(self.data, powers, strict=False)]
        elif self.name == "scale":
            m = measures[0]
            centre = scale_setting(self.setting("center"), "center", np.array([m.mean]), 0)
            squares = (m.squares + m.count * (m.mean - centre) ** 2) / max(1, m.count - 1)
            learned.states[self.key] = (
                centre,
                scale_setting(self.setting("scale"), "scale", np.sqrt(squares), 1),
            )
        elif self.name in _OF_RANGE:
            m = measures[0]
            self._learn_from(
                self._like_data([m.low, m.high] * bool(m.count) + [math.nan] * bool(m.missing))
            )
        else:
            is_unknown = measures[0].missing and not flag(self.setting("na_rm"), "na.rm")
            result = [math.nan if is_unknown else _OF_MOMENTS[self.name](measures[0])]
            learned.summaries[self.key] = (
                self._like_data(result) if self.name == "mean" else np.array(result)
            )
        return []

    def finish(self, triangles: list[Any]) -> None:
        """Learn the polynomials from the second pass."""
        if triangles:
            self.context.learned.states[self.key] = [
                Polynomials.from_triangle(triangle, *frame)
                for triangle, frame in zip(triangles, self.frames, strict=True)
            ]

    def _like_data(self, numbers: list[float]) -> Value:
        kind = self.context.value(self.data[0])
        return (
            replace(kind, values=np.array(numbers))
            if isinstance(kind, Dates)
            else np.array(numbers)
        )

    def _learn_from(self, stand_in: Value) -> None:
        """Run the real function on a short vector from which it learns what it would from all."""
        arguments = tuple(
            Argument(Symbol(self.key), each.name) if each.value is self.data[0] else each
            for each in self.call.arguments
        )
        call = replace(self.call, arguments=arguments)
        self.context.value(call, **{self.key: stand_in})
        for memory in (self.context.learned.states, self.context.learned.summaries):
            if deparse(call) in memory:
                memory[self.key] = memory.pop(deparse(call))


def learn(data: Watched, context: Context, rounds: list[Mapping[str, Call]]) -> None:
    """Fill `context.learned`: one pass for each round, and another if it has polynomials."""
    for calls in rounds:
        lessons = [_Lesson(call, context) for call in calls.values()]
        measures = _gather_each(data, context, [lesson.needs() for lesson in lessons])
        later = [lesson.conclude(each) for lesson, each in zip(lessons, measures, strict=True)]
        for lesson, triangles in zip(lessons, _gather_each(data, context, later), strict=True):
            lesson.finish(triangles)


def _gather_each(data: Watched, context: Context, needs: list[list[Need]]) -> list[list[Any]]:
    results = iter(gather(data, context, [need for each in needs for need in each]))
    return [[next(results) for _ in each] for each in needs]
