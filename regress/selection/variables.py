"""The variables of a search, each evaluated once, so that all its models see the same data."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regress.base.conversion import as_value
from regress.base.values import Value, array_of, is_missing
from regress.design.formulas import Formula
from regress.design.frame import Extras, ModelFrame, build_frame
from regress.design.recipe import Recipe
from regress.design.rows import refuse_infinite
from regress.design.table import Table
from regress.design.terms import Terms, terms_of
from regress.errors import DataError, listing
from regress.fitting.model import Model
from regress.fitting.reading import same_values
from regress.fitting.repeating import repeated_call
from regress.language.evaluator import Evaluator, Learned
from regress.language.parser import parse
from regress.language.syntax import Node, join, symbols
from regress.selection.scope import ScopeTerm


class Variables:
    """The model's variables as they were at the fit, and those of the `offered` terms."""

    def __init__(self, model: Model, offered: Sequence[ScopeTerm], verb: str) -> None:
        self.model = model
        self.frame = model.observations(verb).frame
        self.call = repeated_call(model, model.terms.formula)
        self.recipe = model.recipe
        self.columns = dict(self.frame.columns or {})
        self.evaluated: set[str] = set()
        self.vectors = dict(self.frame.vectors)
        labels = model.terms.variable_labels
        self.values = {labels[i]: value for i, value in self.frame.variables.items()}
        # A copy knows only where such a variable is missing, which will not do for a term.
        for i in self.frame.blanked:
            if any(labels[i] in term.variables for term in offered):
                del self.values[labels[i]]
        if any(term.variables - self.values.keys() for term in offered):
            self._evaluate(terms_of(Formula(None, join([term.node for term in offered], "+"))))

    def _evaluate(self, offered: Terms) -> None:
        named = zip(offered.variable_labels, offered.variables, strict=True)
        nodes = tuple(node for label, node in named if label not in self.values)
        self.call.check_complete()
        data = self.call.arguments.get("data")
        table = None if data is None else Table(data)
        self._check_unchanged(table)
        old = self.recipe
        learned = old.learned.copy()
        only_variables = replace(offered, variables=nodes, terms=(), offsets=())
        evaluator = Evaluator(table or {}, len(self.frame.rows.index), self.call.variables, learned)
        chosen = self.frame.rows.chosen
        subset = None if chosen is None else np.isin(range(len(self.frame.rows.index)), chosen)
        frame, new = build_frame(only_variables, table, Extras(subset), evaluator)
        values = dict(zip(only_variables.variable_labels, frame.variables.values(), strict=True))
        self._check_same_rows(values, len(frame.rows.index))
        self.values |= values
        self.evaluated = set(values)
        self.columns |= frame.columns or {}
        self.vectors = frame.vectors | self.vectors
        self.recipe = replace(
            old,
            learned=learned,
            inputs=new.inputs | old.inputs,
            constants=new.constants | old.constants,
            borrowed=tuple(dict.fromkeys(old.borrowed + new.borrowed)),
        )

    def _check_unchanged(self, table: Table | None) -> None:
        """New variables come from the data as it is now, which must line up with the fit's."""
        now: Mapping[str, Value] = {} if table is None else table
        edited = [
            n for n, old in self.columns.items() if n not in now or not same_values(now[n], old)
        ]
        known = self.call.variables
        edited += [
            name
            for name in self.recipe.borrowed
            if name in self.values
            and name in known
            and not same_values(as_value(known[name], name), self.values[name])
        ]
        if edited:
            raise DataError(
                f"the data has changed since the fit, in {listing(edited)}, so new terms cannot "
                "be compared with the model. Fit it again first, with update(model)."
            )

    def _check_same_rows(self, values: Mapping[str, Value], length: int) -> None:
        rows = self.frame.rows
        if length != len(rows.index):
            raise DataError(
                f"variable lengths differ: {listing(values, 1)} has {length} values, "
                f"but the model's variables have {len(rows.index)}."
            )
        gaps = {label: is_missing(value)[rows.part()] for label, value in values.items()}
        if incomplete := [label for label, gap in gaps.items() if gap.any()]:
            count = np.any([gaps[label] for label in incomplete], axis=0).sum()
            raise DataError(
                f"the scope has missing values in {count} of the model's {rows.count} rows, in "
                f"{listing(incomplete)}, so the candidates would use different rows. "
                + self._remedy(incomplete)
            )
        refuse_infinite(rows, list(values.items()))

    def _remedy(self, labels: Iterable[str]) -> str:
        names = list(dict.fromkeys(name for label in labels for name in symbols(parse(label))))
        columns = [name for name in names if name not in self.call.variables] or names
        return f"Drop those rows first, with data.dropna(subset={columns}), and fit again."

    def check_rows_stay(self, terms: Terms) -> None:
        """Refuse a model that has lost the variable for which some rows were left out."""
        rows = self.frame.rows
        lost = [n for n in self.model.terms.variable_labels if n not in terms.variable_labels]
        if not rows.dropped or not lost:
            return
        staying = [self.values[label] for label in terms.variable_labels]
        staying += [each for each in (self.frame.weights, self.frame.offset) if each is not None]
        freed = ~self._gaps(staying)
        causes = [label for label in lost if (self._gaps([self.values[label]]) & freed).any()]
        if causes and (self._gaps(self.values[n] for n in causes) & freed & self._decided()).any():
            raise DataError(
                f"the search would drop {listing(causes)}, whose missing values keep rows out of "
                "the model, so the candidates would use different rows. " + self._remedy(causes)
            )

    def _gaps(self, values: Iterable[Value]) -> NDArray[np.bool_]:
        """For each row of the subset, whether any of these is missing."""
        chosen = self.frame.rows.chosen
        gaps = np.logical_or.reduce([is_missing(value) for value in values])
        return np.asarray(gaps if chosen is None else gaps[chosen])

    def _decided(self) -> Any:
        """For each row of the subset, whether its condition is not NA."""
        subset, count = self.call.extras.subset, len(self.frame.rows.index)
        if subset is None:
            return True
        evaluator = Evaluator(self.columns, count, self.call.variables, Learned())
        value = evaluator.value(parse(subset)) if isinstance(subset, str) else as_value(subset)
        return ~self._gaps([value]) if len(array_of(value)) == count else True

    def frame_of(self, terms: Terms) -> ModelFrame:
        """The model frame of any model in the search."""
        variables = {i: self.values[label] for i, label in enumerate(terms.variable_labels)}
        blank = {self.frame.terms.variable_labels[i] for i in self.frame.blanked}
        blanked = frozenset(
            i
            for i, label in enumerate(terms.variable_labels)
            if label in blank and label not in self.evaluated
        )
        return replace(self.frame, terms=terms, variables=variables, blanked=blanked)

    def finished(self, terms: Terms) -> tuple[ModelFrame, Recipe]:
        """The frame and recipe of the chosen model, with nothing of the other candidates."""
        extras = self.call.extras
        given = (extras.subset, extras.weights, extras.offset)
        nodes: list[Node] = [*terms.variables, *(parse(x) for x in given if isinstance(x, str))]
        unused = {name for label in self.values for name in symbols(parse(label))}
        unused -= {name for node in nodes for name in symbols(node)}

        def needed(named: Mapping[str, Any]) -> dict[str, Any]:
            return {name: value for name, value in named.items() if name not in unused}

        columns = None if self.frame.columns is None else needed(self.columns)
        recipe = replace(
            self.recipe,
            terms=terms,
            inputs=needed(self.recipe.inputs),
            constants=needed(self.recipe.constants),
            borrowed=tuple(name for name in self.recipe.borrowed if name not in unused),
        )
        return replace(self.frame_of(terms), columns=columns, vectors=needed(self.vectors)), recipe
