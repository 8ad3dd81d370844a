"""What a fit learned about its variables, replayed on new data."""

import copy
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from regress.base.conversion import is_vector
from regress.base.values import (
    Coded,
    Value,
    as_text,
    compact,
    length,
    without_rows,
)
from regress.design.conforming import ConformedColumns
from regress.design.rows import Rows
from regress.design.storing import can_pickle, parts_read
from regress.design.table import Table
from regress.design.terms import Terms
from regress.design.witnesses import Witness, is_doubtful, other_rows_error, reads_other_rows
from regress.errors import DataError
from regress.language.deparser import deparse
from regress.language.evaluator import Evaluator, Learned
from regress.language.parser import parse
from regress.language.syntax import (
    Argument,
    Call,
    Chain,
    Index,
    Node,
    Symbol,
    children,
    symbols,
    walk,
)
from regress.language.vocabulary import find_function

_OF_LABELS = frozenset(
    {
        *("as.character", "is.na", "paste", "paste0", "match", "nchar", "substr", "substring"),
        *("tolower", "toupper", "trimws", "startsWith", "endsWith", "grepl"),
    }
)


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
        self._check_replayable(node)
        inputs = {**self.inputs, **self._labels_for_numbers(node, table)}
        columns = ConformedColumns(table, inputs, _read_by_label(node))
        value = self._value(node, columns, len(table.index))
        if length(value) != len(table.index):
            raise DataError(
                f"{deparse(node)} has {length(value)} values, "
                f"but newdata has {len(table.index)} rows."
            )
        return value

    def _value(self, node: Node, columns: Mapping[str, Value], rows: int) -> Value:
        return Evaluator(columns, rows, self.constants, self.learned.copy()).value(node)

    def _goes_by_row(self, node: Node) -> bool:
        parts = _computed(node, self.learned)
        return any(isinstance(each, Symbol) and each.name in self.inputs for each in parts)

    def _check_replayable(self, node: Node) -> None:
        """Refuse a variable that a row's own values and what was learned do not settle."""
        witnesses = self.learned.witnesses
        if not witnesses or (label := deparse(node)) not in witnesses:
            return
        for each in _computed(node, self.learned):
            if isinstance(each, Call) and not find_function(each.function):
                if each.function not in self.constants:
                    raise each.error(
                        f"could not find function {each.function!r}: a lambda or local function "
                        "is not pickled with a model. Define it with def at the top of a module."
                    )
            elif reads_other_rows(each, self._goes_by_row):
                raise other_rows_error(node)
        witnesses[label].check(node, partial(self._value, node))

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

    def for_storing(self) -> "Recipe":
        """The recipe with just what it replays, and nothing else of the caller's."""
        numbers = (
            (0, *self.terms.predictors) if self.terms.formula.response else self.terms.predictors
        )
        nodes = [*(self.terms.variables[i] for i in numbers), *self.offsets]
        nodes = [node for node in nodes if not self.inputs.keys().isdisjoint(symbols(node))]
        parts = [each for node in nodes for each in _computed(node, self.learned)]
        names = {name for node in nodes for name in symbols(node)}
        return replace(
            self,
            learned=self.learned.about(nodes),
            inputs={name: compact(kind) for name, kind in self.inputs.items() if name in names},
            constants=parts_read(self.constants, parts),
        )

    def __getstate__(self) -> dict[str, Any]:
        stored = self.for_storing()
        constants = {name: held for name, held in stored.constants.items() if can_pickle(held)}
        return {**vars(stored), "constants": constants}

    def __deepcopy__(self, memo: dict[int, Any]) -> "Recipe":
        # Nothing in it ever changes, and unlike a pickle it can keep a lambda.
        return self.for_storing()


def _computed(node: Node, learned: Learned) -> Iterator[Node]:
    """`node` and the expressions in it that prediction evaluates, rather than remembers."""
    pending = [node]
    while pending:
        node = pending.pop()
        if not isinstance(node, Call | Index) or deparse(node) not in learned.summaries:
            yield node
            pending.extend(children(node))


def _read_by_label(node: Node) -> set[str]:
    """The names that `node` reads only by their labels, so that a new level does no harm."""
    if isinstance(node, Symbol):
        return {node.name}  # The design refuses it, and knows which levels were in use.
    uses = Counter(each.name for each in walk(node) if isinstance(each, Symbol))
    for each in walk(node):
        match each:
            case Chain(_, ("==" | "!=" | "%in%",)):
                pass
            case Call(name) if name in _OF_LABELS:
                pass
            case _:
                continue
        uses.subtract(inner.name for inner in children(each) if isinstance(inner, Symbol))
    return {name for name, others in uses.items() if not others}


def has_rows(thing: Any, rows: int) -> bool:
    """Whether a variable of the caller's is data with this many rows, and not a constant."""
    is_data = is_vector(thing) and not isinstance(thing, Mapping)
    return is_data and not pd.api.types.is_scalar(thing) and np.shape(thing)[:1] == (rows,)


def record_recipe(
    terms: Terms,
    evaluator: Evaluator,
    by_row: dict[str, Value],
    offset: Any,
    rows: Rows,
    values: Iterable[Value],
) -> Recipe:
    """Keep what `evaluator` used and learned, safe from the caller's later changes.

    `values` are those of the variables, and then of the offset argument.
    """
    constants = {
        name: copy.deepcopy(held) if is_vector(held) or isinstance(held, Mapping) else held
        for name, held in evaluator.borrowed.items()
        if not has_rows(held, len(rows.index))
    }
    written = parse(offset) if isinstance(offset, str) else offset
    has_values = not isinstance(written, Node | None)
    for node, value in zip((*terms.variables, written), values, strict=False):
        if isinstance(node, Node) and not isinstance(node, Symbol) and is_doubtful(node, constants):
            # A column that only a summary reads, as in x - mean(z), need not be in new data.
            named = (
                each.name for each in _computed(node, evaluator.learned) if isinstance(each, Symbol)
            )
            read = {name: by_row[name] for name in named if name in by_row}
            if rows.count and all(length(each) == len(rows.index) for each in read.values()):
                evaluator.learned.witnesses[deparse(node)] = Witness.of(read, value, rows.used)
    return Recipe(
        terms,
        evaluator.learned,
        {name: without_rows(value) for name, value in by_row.items()},
        constants,
        tuple(evaluator.borrowed),
        None if has_values else written,
        has_values,
    )
