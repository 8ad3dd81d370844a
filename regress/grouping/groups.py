"""The factors that classify rows, and the rows in each of their cells."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from regress.arguments import check_in_memory
from regress.base.arrays.simplification import elements, is_list
from regress.base.conversion import as_value
from regress.base.factors import as_factor
from regress.base.values import Logical, Positions, Value, as_text, flat, length, take
from regress.design.formulas import Formula
from regress.design.frame import Extras, build_frame
from regress.design.table import Table, as_frame
from regress.design.terms import terms_of
from regress.errors import ArgumentError, DataError, FormulaError
from regress.language.scope import caller_variables
from regress.language.syntax import Symbol
from regress.results.array_labels import Labels
from regress.results.arrays import NamedArray
from regress.results.matching import check_order

MAX_CELLS = 50_000_000
MAX_FACTORS = 32


@dataclass(frozen=True, eq=False)
class Groups:
    """Each row's level of each factor, as a position in `levels` or -1 for none."""

    codes: tuple[Positions, ...]
    levels: tuple[tuple[str | None, ...], ...]
    titles: tuple[str, ...] | None

    @classmethod
    def of(cls, variables: Sequence[Value], titles: Labels = None) -> Self:
        """The groups of these variables; a factor keeps its unused levels."""
        lengths = [length(each) for each in variables]
        if len(set(lengths)) > 1:
            raise DataError(f"the factors must have the same length, not {lengths}.")
        if not 1 <= len(variables) <= MAX_FACTORS:
            raise ArgumentError(f"give 1 to {MAX_FACTORS} factors, not {len(variables)}.")
        factors = [as_factor(as_text(x) if isinstance(x, Logical) else x)[0] for x in variables]
        codes = tuple(each.values.astype(np.intp) for each in factors)
        return cls(
            codes,
            tuple(each.levels for each in factors),
            tuple(map(str, titles)) if titles else None,
        )

    @property
    def shape(self) -> tuple[int, ...]:
        """The number of levels of each factor."""
        return tuple(map(len, self.levels))

    def without_unused(self) -> Self:
        """The same groups, with only the levels that occur."""
        used = [np.unique(codes[codes >= 0]) for codes in self.codes]
        codes = (
            np.where(c < 0, -1, u.searchsorted(c)) for c, u in zip(self.codes, used, strict=True)
        )
        levels = (tuple(own[i] for i in u) for own, u in zip(self.levels, used, strict=True))
        return type(self)(tuple(codes), tuple(levels), self.titles)

    def cells(self) -> Positions:
        """Each row's cell, with the first factor varying fastest, or -1 if it has none."""
        if math.prod(self.shape) > MAX_CELLS:
            raise DataError(
                f"the factors have {' x '.join(map(str, self.shape))} levels, and a table may have "
                f"at most {MAX_CELLS:,} cells. Is one of them a measurement or an identifier?"
            )
        cells = np.zeros(len(self.codes[0]), np.intp)
        for codes, count in zip(self.codes[::-1], self.shape[::-1], strict=True):
            cells = np.where((codes < 0) | (cells < 0), -1, cells * count + codes)
        return cells

    def members(self) -> list[Positions]:
        """The rows of each cell that has any, in the order of the cells."""
        rows = np.flatnonzero(np.min(self.codes, axis=0) >= 0)
        rows = rows[np.lexsort([codes[rows] for codes in self.codes])]
        changes = np.any([np.diff(codes[rows]) != 0 for codes in self.codes], axis=0)
        return np.split(rows, np.flatnonzero(changes) + 1) if len(rows) else []

    def array(self, values: Any, is_table: bool = False) -> NamedArray:
        """One value for each cell, under the levels."""
        dimnames = tuple(levels or None for levels in self.levels)
        return NamedArray(values.reshape(self.shape, order="F"), dimnames, self.titles, is_table)


def read_factors(given: Any, name: str, rows: Any = None) -> tuple[list[Value], Labels]:
    """One vector, or those of a list or frame with their names; each must go with `rows`."""
    items, names = elements(given, name) if is_list(given) else ([given], None)
    check_in_memory("grouping", rows, *items)
    index = next((x.index for x in (rows, *items) if isinstance(x, pd.Series | pd.DataFrame)), None)
    for item in items:
        if isinstance(item, pd.Series):
            check_order(item.index, index, name)
    variables = [_as_vector(item, name) for item in items]
    for variable in variables:
        if rows is not None and length(variable) != len(rows):
            advice = ' Give the column itself, as in data["name"].' * (length(variable) == 1)
            raise DataError(
                f"{name} has {length(variable)} values, but the data has {len(rows)}.{advice}"
            )
    return variables, names


def _as_vector(item: Any, name: str) -> Value:
    if getattr(item, "ndim", 1) > 1:
        item = NamedArray.of(item).values.ravel(order="F")
    return flat(as_value(item, name))


def formula_variables(
    formula: Formula, data: Any, subset: Any, omit_missing: bool, env: Mapping[str, Any] | None
) -> tuple[list[Value], list[str]]:
    """A formula's variables on the chosen rows, the response first, and their names."""
    table = None if data is None else Table(as_frame(data))
    terms = terms_of(formula, table)
    if any(len(term) > 1 for term in terms.terms) and formula.response is None:
        raise FormulaError("interactions are not allowed here; join the factors with +.")
    frame = build_frame(terms, table, Extras(subset), caller_variables(env))[0]
    rows = frame.rows.used if omit_missing else frame.rows.chosen
    numbers = [*[0] * (formula.response is not None), *terms.predictors]
    variables = [take(frame.variables[i], slice(None) if rows is None else rows) for i in numbers]
    nodes = [(terms.variables[i], terms.variable_labels[i]) for i in numbers]
    return variables, [node.name if isinstance(node, Symbol) else text for node, text in nodes]
