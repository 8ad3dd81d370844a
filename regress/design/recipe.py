"""What a fit learned about its variables, replayed on new data."""

import copy
import pickle
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from regress.base.conversion import as_value, is_vector
from regress.base.factors import respelled
from regress.base.operators import parse_dates
from regress.base.registry import Reach
from regress.base.values import (
    Coded,
    Dates,
    Logical,
    Matrix,
    Text,
    Value,
    as_text,
    is_missing,
    kind_of,
    length,
    without_rows,
)
from regress.design.table import Table
from regress.design.terms import Terms
from regress.errors import DataError, did_you_mean
from regress.language.deparser import deparse
from regress.language.evaluator import Evaluator, Learned
from regress.language.parser import parse
from regress.language.syntax import Argument, Call, Chain, Index, Node, Symbol, symbols, walk
from regress.language.vocabulary import find_function
from regress.results.labelled import NamedMatrix


@dataclass(frozen=True, eq=False)
class Recipe:
    """How to get a model's variables from new data.

    `inputs` are the variables that went by row at the fit, which new data must supply in the same
    kind. `constants` are the caller's other values and functions, as they were then.
    `borrowed` names all that came from the caller.
    """

    terms: Terms
    learned: Learned
    inputs: dict[str, Value]
    constants: dict[str, Any]
    borrowed: tuple[str, ...]
    offset: Node | None
    has_offset_values: bool

    def replay(self, table: Table) -> tuple[dict[int, Value], list[tuple[str, Value]]]:
        """The predictors by their number in the terms, and the offsets by name."""
        if self.has_offset_values:
            raise DataError(
                "the offset was given as values, which new data cannot replace. "
                'Fit with an expression instead: offset="log(size)".'
            )
        predictors = {
            i: self.evaluate(self.terms.variables[i], table) for i in self.terms.predictors
        }
        return predictors, [(deparse(node), self.evaluate(node, table)) for node in self.offsets]

    @property
    def offsets(self) -> list[Node]:
        """The offset terms and the offset argument."""
        terms = [self.terms.variables[i] for i in self.terms.offsets]
        return [*terms, self.offset] if self.offset else terms

    def evaluate(self, node: Node, table: Table) -> Value:
        """One variable on new data."""
        if not any(name in self.inputs for name in symbols(node)):
            raise DataError(
                f"newdata cannot replace {deparse(node)}, which is not computed from columns. "
                'Name plain columns and pass their frame, as in lm("y ~ x", data).'
            )
        recipe = replace(self, inputs={**self.inputs, **self._labels_for_numbers(node, table)})
        value = recipe.evaluator(table, self.learned.copy(self._row_counts(node))).value(node)
        if isinstance(value, Logical) and self.learned.summaries:
            # As in R, a split such as I(x > median(x)) divides the rows at hand.
            afresh = {deparse(each) for each in self._parts_of_inputs(node)}
            value = recipe.evaluator(table, self.learned.copy(afresh)).value(node)
        if length(value) != len(table.index):
            raise DataError(
                f"{deparse(node)} has {length(value)} values, "
                f"but newdata has {len(table.index)} rows."
            )
        return value

    def _parts_of_inputs(self, node: Node) -> list[Node]:
        """The calls and subscripts in `node` that read new data."""
        parts = (each for each in walk(node) if isinstance(each, Call | Index))
        return [each for each in parts if not self.inputs.keys().isdisjoint(symbols(each))]

    def _row_counts(self, node: Node) -> list[str]:
        """The counts that size a vector, as in ``1:length(x)``, and so go by the rows at hand."""
        if not self.learned.summaries or not any(map(_builds_a_column, walk(node))):
            return []
        calls = (each for each in self._parts_of_inputs(node) if isinstance(each, Call))
        return [deparse(each) for each in calls if each.function in ("length", "nrow", "NROW")]

    def _labels_for_numbers(self, node: Node, table: Table) -> dict[str, Value]:
        """The columns that new data may give as labels, as "6" for the cyl of ``factor(cyl)``."""
        if not isinstance(node, Call):
            return {}
        uses = Counter(each.name for each in walk(node) if isinstance(each, Symbol))
        for each in walk(node):
            match each:
                case Call("factor" | "as.factor" | "ordered" | "C", (Argument(Symbol(name)), *_)):
                    uses[name] -= 1
        return {
            name: without_rows(as_text(table[name]))
            for name, others in uses.items()
            if not others and isinstance(self.inputs.get(name), np.ndarray)
            if name in table and isinstance(table[name], Coded)
        }

    def evaluator(self, table: Table, learned: Learned) -> Evaluator:
        """An evaluator for other rows of the same columns."""
        columns = ConformedColumns(table, self.inputs)
        return Evaluator(columns, len(table.index), self.constants, learned)

    def __getstate__(self) -> dict[str, Any]:
        constants = {name: held for name, held in self.constants.items() if can_pickle(held)}
        return {**vars(self), "constants": constants}


def _builds_a_column(node: Node) -> bool:
    function = find_function(node.function) if isinstance(node, Call) else None
    is_range = isinstance(node, Chain) and ":" in node.operators
    return (
        is_range
        or isinstance(node, Index)
        or (function is not None and function.reach is Reach.COLUMN)
    )


def can_pickle(thing: object) -> bool:
    """A lambda or a local function cannot be stored; predict then says that it is not found."""
    try:
        pickle.dumps(thing)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return True


def record_recipe(
    terms: Terms, evaluator: Evaluator, columns: dict[str, Value], offset: Any, rows: int
) -> Recipe:
    """Keep what `evaluator` used and learned, safe from the caller's later changes."""
    inputs, constants = {name: without_rows(value) for name, value in columns.items()}, {}
    whole = [node for node, _ in evaluator.labels]
    for name, held in evaluator.borrowed.items():
        if not is_vector(held) and not isinstance(held, Mapping):
            constants[name] = held
        elif (
            isinstance(held, Mapping)
            or pd.api.types.is_scalar(held)
            or np.shape(held)[:1] != (rows,)
        ):
            constants[name] = copy.deepcopy(held)
        elif not hasattr(held, "columns") or isinstance(held, NamedMatrix) or Symbol(name) in whole:
            # A data frame that only lends columns, as in gala$Area, is neither input nor constant.
            inputs[name] = without_rows(as_value(held, name))
    written = parse(offset) if isinstance(offset, str) else offset
    has_values = not isinstance(written, Node | None)
    return Recipe(
        terms,
        evaluator.learned,
        inputs,
        constants,
        tuple(evaluator.borrowed),
        None if has_values else written,
        has_values,
    )


class ConformedColumns(Mapping[str, Value]):
    """The columns of other rows, each in the kind, levels and unit that it had at the fit."""

    def __init__(self, table: Table, inputs: Mapping[str, Value]) -> None:
        self.table = table
        self.inputs = inputs

    def __contains__(self, name: object) -> bool:
        return name in self.inputs

    def __iter__(self) -> Iterator[str]:
        return iter(self.inputs)

    def __len__(self) -> int:
        return len(self.inputs)

    def __getitem__(self, name: str) -> Value:
        if name not in self.table:
            unused = (column for column in self.table if column not in self.inputs)
            nearest = did_you_mean(name, unused).removeprefix(" Did you mean ").rstrip("?")
            hint = f" Its column {nearest} may be a misspelling." if nearest else ""
            raise DataError(f"newdata has no column {name!r}, which the model needs.{hint}")
        return conform(self.table[name], self.inputs[name], name)


def conform(value: Value, model: Value, name: str) -> Value:
    """`value` as the same kind of vector as `model`."""
    if isinstance(model, Coded):
        text = (
            as_text(value) if isinstance(value, Coded) else respelled(as_text(value), model.levels)
        )
        if isinstance(model, Text):
            return text
        # New levels go last; they are refused only if a term turns out to need them.
        levels = tuple(dict.fromkeys([*model.levels, *text.used_levels()]))
        return replace(model, values=text.codes_in(levels), levels=levels)
    if isinstance(model, Dates) and isinstance(value, Coded | Dates):
        times = parse_dates(value, None, model.zone) if isinstance(value, Coded) else value
        return replace(model, values=times.in_unit(model.unit).values)
    if type(value) is not type(model) and not isinstance(model, Matrix) and is_missing(value).all():
        gaps = np.full(length(value), np.nan)
        return gaps if isinstance(model, np.ndarray) else replace(model, values=gaps)
    if kind_of(value) != kind_of(model):
        raise DataError(f"{name} was {kind_of(model)} at the fit, but is {kind_of(value)} here.")
    if (
        isinstance(model, np.ndarray)
        and isinstance(value, np.ndarray)
        and value.dtype != model.dtype
    ):
        # Whole numbers keep the spelling that they had as levels: 100000 or 1e+05.
        is_whole = (
            model.dtype.kind != "f" and np.all(np.abs(value) < 2**53) and np.all(value % 1 == 0)
        )
        return value.astype(np.int64 if is_whole else float, copy=False)
    return value
