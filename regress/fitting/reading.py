"""From a call to the rows that it describes: formula, terms, frame, design."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from regress.base.values import Coded, Value, array_of
from regress.design.formulas import Formula
from regress.design.frame import Extras, build_frame, check_usable
from regress.design.recipe import Recipe
from regress.design.spec import learn_design, shapes_of, with_used_levels
from regress.design.table import Table
from regress.design.terms import Terms, terms_of
from regress.errors import DataError, FormulaError
from regress.fitting.call import ModelCall
from regress.fitting.observations import Observations
from regress.fitting.partitioned.passes import is_dask
from regress.language.deparser import deparse
from regress.language.syntax import Node

if TYPE_CHECKING:
    from regress.fitting.model import Model
    from regress.fitting.partitioned.source import Partitions


@dataclass(frozen=True)
class Reading:
    """What a family wants evaluated.

    `formula` gives the response and X. `claimed` are further variables, such as a grouping factor,
    which join the model frame, so that a row with a gap in one of them is dropped too.
    """

    formula: Formula
    extras: Extras
    claimed: tuple[Node, ...] = ()

    def terms(self, columns: Iterable[str] | None) -> Terms:
        """The terms of the formula, with the claimed variables among theirs."""
        terms = terms_of(self.formula, columns)
        if not self.claimed:
            return terms
        nodes = dict(zip(terms.variable_labels, terms.variables, strict=True))
        nodes |= {deparse(node): node for node in self.claimed}
        return replace(terms, variables=tuple(nodes.values()))


def observe(family: "type[Model]", call: ModelCall) -> tuple["Observations | Partitions", Recipe]:
    """The rows and the design that `call` describes, before any solving."""
    if call.formula.response is None:
        raise FormulaError(
            f'the formula has no response; write one before the ~: "y {call.formula}".'
        )
    call.check_complete()
    data, reading = call.arguments.get("data"), family.reading(call)
    if is_dask(data):
        from regress.fitting.partitioned.source import observe_partitions

        if not family.takes_dask:
            raise DataError(
                f"{call.function.__name__}() needs the rows in memory, and was given Dask data. "
                "Call .compute() on it first, or on a sample of it."
            )
        return observe_partitions(family, call)
    table = None if data is None else Table(data)
    terms = reading.terms(table)
    frame, recipe = build_frame(terms, table, reading.extras, call.variables)
    check_usable(frame)
    response = with_used_levels(frame.variables[0], frame.rows.used)
    reader = family.response_reader(call, response, terms.variable_labels[0])
    design = learn_design(terms, shapes_of(frame), frame.rows.count, call.contrasts_for(terms))
    return Observations(design, frame, reader), recipe


def same_values(one: Value, other: Value) -> bool:
    """Whether two variables hold the same, row by row."""
    if isinstance(one, Coded) and isinstance(other, Coded):
        return np.array_equal(one.codes_in(other.levels), other.values)
    return np.array_equal(array_of(one), array_of(other), equal_nan=True)


def edited_columns(rows: Observations, now: Mapping[str, Value]) -> list[str]:
    """The columns that the fit read, and that `now` has with other values or in another order."""
    columns = rows.frame.columns or {}
    return [
        name for name, old in columns.items() if name in now and not same_values(now[name], old)
    ]
