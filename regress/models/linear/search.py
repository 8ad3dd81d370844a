"""The models that a search can reach, each cut from one triangle."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from regress.base.values import Floats
from regress.design.spec import Design
from regress.design.terms import Terms
from regress.models.linear.comparison import comparison
from regress.models.linear.criterion import Criterion, residual_ss, warn_if_perfect
from regress.models.linear.lm import LinearModel
from regress.models.linear.sums import Change, Problem, gains, losses
from regress.numerics.triangle import Solution
from regress.results.labelled import AnovaTable
from regress.selection.drop1_add1 import deletions
from regress.selection.scope import ScopeTerm, changed, columns_by_term
from regress.selection.search import Request, Score, Search

# A term's variables, each with the number of columns that codes it if it is a factor.
Coding = frozenset[tuple[str, int | None]]


@dataclass(frozen=True, eq=False)
class Candidate:
    """A model without its rows: enough to judge it and its neighbours."""

    design: Design
    problem: Problem
    solution: Solution

    @classmethod
    def of(cls, model: LinearModel) -> "Candidate":
        """The part of a fitted model that selection needs."""
        problem = Problem(model.triangle, model.source.count, model.tolerance)
        return cls(model.design, problem, model.solution)

    def deletions(self, terms: Sequence[ScopeTerm]) -> list[Change]:
        """The change as the columns of each of these terms are struck out."""
        columns = columns_by_term(self.design)
        return losses(self.problem, self.solution, [columns[term.variables] for term in terms])


def _columns_by_coding(design: Design) -> dict[Coding, range]:
    labels = design.terms.variable_labels
    columns: dict[Coding, range] = {frozenset(): range(design.terms.intercept)}
    for pieces, span in zip(design.pieces, design.spans, strict=True):
        key = frozenset((labels[i], None if rows is None else len(rows)) for i, rows in pieces)
        columns[key] = range(span.start, span.stop)
    return columns


class TriangleSearch(Search):
    """Judges each neighbour from the triangle, by AIC or, if the variance is given, by Cp.

    The rows are read again only for columns that the triangle lacks: those of a new term, or of
    a factor that needs all its dummies once another term has left.
    """

    tests = ("none", "Chisq", "F")
    takes_scale = True
    model: LinearModel

    def __init__(self, model: LinearModel, request: Request, all_cols: bool = True) -> None:
        super().__init__(model, request)
        rows = model.source.row_count
        self.criterion = Criterion(rows, rows - model.source.count, self.scale, self.k)
        self.name, self.all_cols = self.criterion.name, all_cols
        self._problem = self.start().problem
        self._columns = _columns_by_coding(model.design)

    def start(self) -> Candidate:
        """The model without its rows."""
        return Candidate.of(self.model)

    def score(self, candidate: Candidate) -> Score:
        """How good a candidate is."""
        return Score(*self.criterion.extract(candidate.solution), residual_ss(candidate.solution))

    def table(
        self, current: Candidate, leaving: Sequence[ScopeTerm], joining: Sequence[ScopeTerm]
    ) -> dict[str, Floats]:
        """The sums of squares, the criterion and the test of each change."""
        warn_if_perfect(current.solution)
        changes = current.deletions(leaving) if self.all_cols else _among_kept(current, leaving)
        if joining:
            changes += self.additions(current, joining)
        signs = np.repeat([-1, 1], [len(leaving), len(joining)])
        return comparison(current.solution, changes, signs, self.criterion, self.test)

    def _problem_of(self, design: Design) -> Problem:
        wanted = _columns_by_coding(design)
        if wanted.keys() <= self._columns.keys():
            return self._problem.part([j for key in wanted for j in self._columns[key]])
        rows = self.rows(design)
        self._problem, self._columns = replace(self._problem, triangle=rows.triangle()), wanted
        return self._problem

    def candidate(self, terms: Terms) -> Candidate:
        """The model of these terms, coded as ``lm`` would code it."""
        design = self.design(terms)
        problem = self._problem_of(design)
        return Candidate(design, problem, problem.solve())

    def additions(self, current: Candidate, terms: Sequence[ScopeTerm]) -> list[Change]:
        """The change as each term joins, coded as in the model that has them all."""
        design = self.design(changed(current.design.terms, "+", terms))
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


def _among_kept(current: Candidate, terms: Sequence[ScopeTerm]) -> list[Change]:
    kept, columns = current.solution.kept, columns_by_term(current.design)
    spans = [columns[term.variables] for term in terms]
    groups = [range(*np.searchsorted(kept, [span.start, span.stop])) for span in spans]
    problem = current.problem.part(kept.tolist())
    return losses(problem, problem.solve(), groups)


def from_triangle(model: LinearModel, request: Request) -> Search:
    """The search among linear models."""
    return TriangleSearch(model, request)


def drop1(
    object: LinearModel,
    scope: Any = None,
    scale: float = 0,
    all_cols: bool = True,
    test: str | None = "none",
    k: float = 2,
) -> AnovaTable:
    """What the model loses without each term; aliased columns may stand in if `all_cols`."""
    return deletions(TriangleSearch(object, Request("drop1", (), scale, k, test), all_cols), scope)
