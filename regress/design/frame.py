"""The model frame: every variable of a formula, evaluated on all rows, and the rows to use."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from regress.base.conversion import as_value, to_python
from regress.base.values import (
    Coded,
    Floats,
    Logical,
    Matrix,
    Value,
    as_numbers,
    compact,
    is_missing,
    kind_of,
    length,
    take,
)
from regress.design.recipe import Recipe, has_rows, record_recipe
from regress.design.rows import Rows, no_rows_error, refuse_infinite, select_rows
from regress.design.table import Table, own
from regress.design.terms import Terms
from regress.errors import ArgumentError, DataError, listing
from regress.language.deparser import deparse
from regress.language.evaluator import Evaluator, Learned
from regress.language.parser import parse
from regress.language.scope import R_ROWS
from regress.language.syntax import Index, Node, Symbol, walk
from regress.results.labelled import NamedMatrix
from regress.results.matching import as_own_labels, check_order, row_numbers


@dataclass(frozen=True, eq=False)
class ModelFrame:
    """R's ``model.frame``. The arrays cover all rows of the data; `rows` says which count.

    `variables` follows ``terms.variables``. New data has only those that prediction needs.
    """

    terms: Terms
    variables: dict[int, Value]
    rows: Rows
    weights: Floats | None = None
    offset: Floats | None = None
    # The data's own columns that were read, and the Series that lend them their memory.
    columns: dict[str, Value] | None = None
    shared: tuple[pd.Series, ...] = ()
    # The caller's variables that go by row, as they were at the fit.
    vectors: dict[str, Value] = field(default_factory=dict)
    # Variables in no term, of which a copy keeps only where they are missing.
    blanked: frozenset[int] = frozenset()

    def variable(self, number: int) -> Value:
        """One variable, on the rows used."""
        return take(self.variables[number], self.rows.part())

    def used(self, per_row: Floats | None) -> Floats | None:
        """The weights or the offset on the rows used."""
        return None if per_row is None else per_row[self.rows.part()]

    def to_pandas(self) -> pd.DataFrame:
        """The variables on the rows used, with a column for each column of a matrix."""
        columns: dict[str, Any] = {}
        for number in sorted(self.variables.keys() - self.blanked):
            node, value = self.terms.variables[number], self.variable(number)
            label = node.name if isinstance(node, Symbol) else self.terms.variable_labels[number]
            if isinstance(value, Matrix):
                width = value.values.shape[1]
                suffixes = [f".{name}" for name in value.names or range(1, width + 1)]
                labels = [label] if width == 1 else [label + suffix for suffix in suffixes]
                columns.update(zip(labels, value.values.T.copy(), strict=True))
            else:
                columns[label] = to_python(value)
        if self.weights is not None:
            columns["(weights)"] = np.array(self.used(self.weights))
        return pd.DataFrame(columns, index=as_own_labels(self.rows.labels))

    def reduced(self, needed: Collection[int], names: Collection[str]) -> "ModelFrame":
        """The frame on the rows of the subset, with just these variables and columns."""
        rows = self.rows

        def cut(value: Any) -> Any:
            if value is None or rows.chosen is None or length(value) != len(rows.index):
                return value
            return compact(take(value, rows.chosen))

        def named(values: Mapping[str, Value]) -> dict[str, Value]:
            return {name: cut(value) for name, value in values.items() if name in names}

        variables = {
            i: cut(value if i in needed else np.where(is_missing(value), np.nan, 0))
            for i, value in self.variables.items()
        }
        return ModelFrame(
            self.terms,
            variables,
            rows.within_subset(),
            cut(self.weights),
            cut(self.offset),
            None if self.columns is None else named(self.columns),
            vectors=named(self.vectors),
            blanked=frozenset(variables.keys() - set(needed)),
        )

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "shared": ()}


@dataclass(frozen=True, eq=False)
class Extras:
    """The arguments of ``lm`` that go by row: each an R expression, or the values."""

    subset: Any = None
    weights: Any = None
    offset: Any = None
    na_action: str = "na.omit"


def build_frame(
    terms: Terms, table: Table | None, extras: Extras, caller: Mapping[str, Any] | Evaluator
) -> tuple[ModelFrame, Recipe]:
    """Evaluate on all rows, then take the subset, then drop rows with missing values.

    `caller` is the caller's variables, or an evaluator that is already set up for `table`. The
    frame may have no rows left; `check_usable` refuses that. The recipe evaluates the same
    variables on new data.
    """
    count = 0 if table is None else len(table.index)
    evaluator = (
        caller
        if isinstance(caller, Evaluator)
        else Evaluator(table or {}, count, caller, Learned())
    )
    columns = evaluator.columns
    if table is not None:
        table.read_ahead(terms.names)
    values = [evaluator.value(node) for node in terms.variables]
    weights = _per_row(evaluator, extras.weights, "weights")
    offset = _per_row(evaluator, extras.offset, "offset")
    subset = _subset(evaluator, extras.subset)
    if evaluator.borrowed:
        plain = [isinstance(node, Symbol) and node.name in columns for node in terms.variables]
        values = [v if is_plain else own(v) for v, is_plain in zip(values, plain, strict=True)]

    named = list(zip(terms.variable_labels, values, strict=True))
    named += [(n, v) for n, v in (("weights", weights), ("offset", offset)) if v is not None]
    labels = evaluator.labels
    if table is None and evaluator.caller.get(R_ROWS) is True:
        evaluator.borrowed[R_ROWS] = True  # For refits.
        response = [*walk(terms.formula.response)] if terms.formula.response else []
        labels = [(node, names) for node, names in evaluator.names if node in response]
    index = _row_index(named, table, labels)
    if (
        subset is not None
        and not isinstance(extras.subset, str | Node)
        and length(subset) != len(index)
    ):
        raise DataError(f"subset has {length(subset)} values, but there are {len(index)} rows.")
    rows, suspect = select_rows(index, subset, named, extras.na_action)
    if suspect:
        unused = set(terms.variable_labels[terms.formula.response is not None :])
        unused -= {terms.variable_labels[i] for i in (*terms.predictors, *terms.offsets)}
        refuse_infinite(rows, [(name, value) for name, value in suspect if name not in unused])

    offsets = [named[i] for i in terms.offsets] + [("offset", offset)] * (offset is not None)
    frame = ModelFrame(
        terms,
        dict(enumerate(values)),
        rows,
        None if weights is None else _checked_weights(one_column(weights, "weights"), rows),
        total_offset(offsets),  # type: ignore[arg-type]
        None if table is None else table.used,
        () if table is None else tuple(table.shared),
        _vectors(evaluator, dict(named[: len(values)]), len(index)) if evaluator.borrowed else {},
    )
    by_row = {**(frame.columns or {}), **frame.vectors}
    values += [] if offset is None else [offset]
    return frame, record_recipe(terms, evaluator, by_row, extras.offset, rows, values)


def _vectors(evaluator: Evaluator, variables: dict[str, Value], rows: int) -> dict[str, Value]:
    """The caller's variables that have a value for each row, safe from later changes."""
    whole, vectors = [node for node, _ in evaluator.labels], {}
    for name, held in evaluator.borrowed.items():
        # A data frame that only lends columns, as in gala$Area, is not one.
        lends = hasattr(held, "columns") and not isinstance(held, NamedMatrix)
        if has_rows(held, rows) and (not lends or Symbol(name) in whole):
            value = variables.get(deparse(Symbol(name)))
            vectors[name] = own(as_value(held, name)) if value is None else value
    return vectors


def check_usable(frame: ModelFrame) -> None:
    """Refuse a frame that has no rows left, naming the cause."""
    if not frame.rows.count:
        named = [(frame.terms.variable_labels[i], v) for i, v in frame.variables.items()]
        extra = [("weights", frame.weights), ("offset", frame.offset)]
        raise no_rows_error(frame.rows, named + [(n, v) for n, v in extra if v is not None])


def _per_row(evaluator: Evaluator, given: Any, name: str) -> Value | None:
    if given is None:
        return None
    if isinstance(given, str | Node):
        return own(evaluator.value(parse(given) if isinstance(given, str) else given))
    if isinstance(given, pd.Series):
        evaluator.labels.append((Symbol(name), given.index))
    return own(as_value(given, name))


def _subset(evaluator: Evaluator, given: Any) -> Value | None:
    subset = _per_row(evaluator, given, "subset")
    if subset is not None and not isinstance(given, str | Node) and not isinstance(subset, Logical):
        raise ArgumentError(
            "subset takes a boolean mask or an R expression in a string. Python integers could "
            'count from 0 or from 1: pass data.iloc[rows] as the data, or subset="c(3, 4, 5)" '
            'or subset="rows" to count from 1 as R does.'
        )
    return subset


def _row_index(
    variables: list[tuple[str, Value]], table: Table | None, labels: list[tuple[Node, pd.Index]]
) -> pd.Index:
    """The labels of the rows: the data's, else those of the caller's Series, else 1 to n."""
    first, count = (variables[0][0], length(variables[0][1])) if variables else ("", 0)
    if table is not None and not variables:
        count = len(table.index)
    for name, value in variables:
        if isinstance(value, Matrix) and not value.values.shape[1]:
            raise DataError(f"{name} has no columns.")
        if length(value) != count:
            raise DataError(
                f"variable lengths differ: {name} has {length(value)} values, "
                f"but {first} has {count}."
            )
    candidates = [index for _, index in labels if len(index) == count]
    if table is not None and len(table.index) == count:
        candidates.insert(0, table.index)
    index = candidates[0] if candidates else row_numbers(count)
    for node, own_labels in labels:
        # x[order(z)] rearranges on purpose.
        if not isinstance(node, Index):
            check_order(own_labels, index, deparse(node))
    return index


def one_column(value: Value, name: str) -> Floats:
    """Weights or an offset, which are numbers in a single column."""
    if isinstance(value, Coded) or (isinstance(value, Matrix) and value.values.shape[1] != 1):
        raise DataError(f"{name} must be one numeric column, but it is {kind_of(value)}.")
    return as_numbers(value).ravel()


def total_offset(offsets: list[tuple[str, Value]]) -> Floats | None:
    """The sum of the offset terms and the offset argument, if there are any."""
    return np.sum([one_column(v, name) for name, v in offsets], axis=0) if offsets else None


def _checked_weights(weights: Floats, rows: Rows) -> Floats:
    is_negative = weights[rows.part()] < 0
    if is_negative.any():
        raise DataError(
            f"weights must not be negative, as in rows {listing(rows.labels[is_negative])}."
        )
    return weights


def new_frame(recipe: Recipe, newdata: Any) -> ModelFrame:
    """The predictors and the offset on new data. Every row is kept, with its gaps."""
    table = Table(newdata, "newdata")
    variables, offsets = recipe.replay(table)
    return ModelFrame(recipe.terms, variables, Rows(table.index), offset=total_offset(offsets))
