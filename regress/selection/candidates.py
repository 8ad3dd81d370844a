"""The models that a search can reach, each cut from one triangle."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from regress.base.values import Value
from regress.design.spec import Design, learn_design, shapes_of, variable_name
from regress.design.terms import Terms
from regress.fitting.fit import LinearFit
from regress.fitting.fitter import fit_rows
from regress.fitting.observations import Observations
from regress.numerics.triangle import Solution
from regress.selection.criterion import residual_ss
from regress.selection.scope import ScopeTerm, changed, listed
from regress.selection.sums import Change, Problem, gains, losses
from regress.selection.variables import Variables

Fit = TypeVar("Fit", bound=LinearFit)
# A term's variables, each with the number of columns that codes it if it is a factor.
Coding = frozenset[tuple[str, int | None]]


@dataclass(frozen=True, eq=False)
class Candidate:
    """A model without its rows: enough to judge it and its neighbours."""

    design: Design
    problem: Problem
    solution: Solution

    @classmethod
    def of(cls, model: LinearFit) -> "Candidate":
        """The part of a fitted model that selection needs."""
        problem = Problem(model.triangle, model.source.count, model.call.tolerance)
        return cls(model.design, problem, model.solution)

    def deletions(self, terms: Sequence[ScopeTerm]) -> list[Change]:
        """The change as the columns of each of these terms are struck out."""
        columns = columns_by_term(self.design)
        return losses(self.problem, self.solution, [columns[term.variables] for term in terms])


def columns_by_term(design: Design) -> dict[frozenset[str], range]:
    """The columns of each term, by its variables."""
    spans = zip(listed(design.terms), design.spans, strict=True)
    return {term.variables: range(span.start, span.stop) for term, span in spans}


def _columns_by_coding(design: Design) -> dict[Coding, range]:
    labels = design.terms.variable_labels
    columns: dict[Coding, range] = {frozenset(): range(design.terms.intercept)}
    for pieces, span in zip(design.pieces, design.spans, strict=True):
        key = frozenset((labels[i], None if rows is None else len(rows)) for i, rows in pieces)
        columns[key] = range(span.start, span.stop)
    return columns


class Candidates:
    """The models made of a fit's terms and the `offered` ones.

    The rows are read again only for columns that the triangle lacks: those of a new term, or of
    a factor that needs all its dummies once another term has left.
    """

    def __init__(self, model: LinearFit, offered: Sequence[ScopeTerm], verb: str) -> None:
        self.variables = Variables(model, offered, verb)
        self._problem = Candidate.of(model).problem
        self._columns = _columns_by_coding(model.design)
        self._shapes: dict[str, Value] = {}
        # The default contrasts may have changed since the fit.
        self._contrasts = {
            variable_name(model.terms, i): choice.coding
            for i, choice in model.design.contrasts.items()
            if isinstance(choice.coding, str) and choice.count is None
        } | model.call.arguments.get("contrasts", {})

    def _design(self, terms: Terms) -> Design:
        labels = terms.variable_labels
        if any(labels[i] not in self._shapes for i in terms.predictors):
            shapes = shapes_of(self.variables.frame_of(terms))
            self._shapes |= {labels[i]: shape for i, shape in shapes.items()}
        names = {variable_name(terms, i) for i in terms.predictors}
        contrasts = {name: choice for name, choice in self._contrasts.items() if name in names}
        shapes = {i: self._shapes[labels[i]] for i in terms.predictors}
        return learn_design(terms, shapes, self.variables.frame.rows.count, contrasts)

    def _problem_of(self, design: Design) -> Problem:
        wanted = _columns_by_coding(design)
        if wanted.keys() <= self._columns.keys():
            return self._problem.part([j for key in wanted for j in self._columns[key]])
        rows = Observations(design, self.variables.frame_of(design.terms))
        self._problem, self._columns = replace(self._problem, triangle=rows.triangle()), wanted
        return self._problem

    def candidate(self, terms: Terms) -> Candidate:
        """The model of these terms, coded as ``lm`` would code it."""
        design = self._design(terms)
        problem = self._problem_of(design)
        return Candidate(design, problem, problem.solve())

    def additions(self, current: Candidate, terms: Sequence[ScopeTerm]) -> list[Change]:
        """The change as each term joins, coded as in the model that has them all."""
        design = self._design(changed(current.design.terms, "+", terms))
        problem, columns = self._problem_of(design), columns_by_term(design)
        spans = (columns[variables] for variables in columns_by_term(current.design))
        base = [*range(design.terms.intercept), *(j for span in spans for j in span)]
        kept = [base[j] for j in problem.part(base).solve().kept]
        if len(kept) != current.solution.rank:
            # The newcomers recode a present term, so these columns no longer hold the model.
            return [self._addition(current, term) for term in terms]
        return gains(problem, kept, [columns[term.variables] for term in terms])

    def _addition(self, current: Candidate, term: ScopeTerm) -> Change:
        larger = self.candidate(changed(current.design.terms, "+", [term])).solution
        df, before = larger.rank - current.solution.rank, residual_ss(current.solution)
        after = residual_ss(larger) if df else before
        return Change(df, before - after, after)

    def fit(self, terms: Terms, kind: type[Fit]) -> Fit:
        """The whole model of these terms, on the values that the search used."""
        design = self._design(terms)
        frame, recipe = self.variables.finished(terms)
        call = replace(self.variables.call, formula=terms.formula)
        return fit_rows(call, Observations(design, frame), recipe, kind)
