"""Tables of the models that differ from a fit by one term."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from regress.errors import ArgumentError, did_you_mean
from regress.fitting.fit import LinearFit, checked_fit
from regress.numerics.triangle import Floats
from regress.printing.numbers import format_number
from regress.results.labelled import AnovaTable
from regress.selection.candidates import Candidate, Candidates, columns_by_term
from regress.selection.comparison import NO_CHANGE, checked_test, comparison
from regress.selection.criterion import Criterion, warn_if_perfect
from regress.selection.scope import (
    ScopeTerm,
    addable,
    droppable,
    formula_terms,
    is_labels,
    labelled_terms,
    listed,
    outside,
    upper_terms,
)
from regress.selection.sums import Change, losses


def drop1(
    object: LinearFit,
    scope: Any = None,
    scale: float = 0,
    all_cols: bool = True,
    test: str | None = "none",
    k: float = 2,
) -> AnovaTable:
    """What the model loses without each term (R's ``drop1``).

    Parameters
    ----------
    object : model
    scope : formula or list of str, optional
        The terms to try; by default those that no interaction contains.
    scale : float
        A known error variance. If it is positive the table has Mallows' Cp in place of AIC.
    all_cols : bool
        Whether aliased columns may stand in for those that are dropped.
    test : {"none", "Chisq", "F"}
    k : float
        The penalty for each parameter.

    Returns
    -------
    AnovaTable

    Examples
    --------
    >>> drop1(lm("mpg ~ wt * hp + qsec", data("mtcars")))
    Single term deletions
    <BLANKLINE>
    Model:
    mpg ~ wt * hp + qsec
           Df Sum of Sq    RSS    AIC
    <none>              121.04 52.573
    qsec    1     8.720 129.76 52.799
    wt:hp   1    65.018 186.06 64.331
    """
    model = checked_fit(object, "drop1")
    criterion, test = Criterion.of(model, scale, k), checked_test(test)
    terms, current = _terms_to_drop(model, scope), Candidate.of(model)
    warn_if_perfect(model.solution)
    changes = current.deletions(terms) if all_cols else _deletions_among_kept(current, terms)
    columns = comparison(model.solution, changes, -1, criterion, test)
    return _table(model, "deletions", terms, columns, criterion.scale)


def add1(
    object: LinearFit, scope: Any = None, scale: float = 0, test: str | None = "none", k: float = 2
) -> AnovaTable:
    """What the model gains with each further term (R's ``add1``).

    Parameters
    ----------
    object : model
    scope : formula, model or list of str
        The largest model, in which ``.`` is what is already there; an interaction is tried only
        once its margins are in. Or the labels of the terms to try.
    scale : float
        A known error variance. If it is positive the table has Mallows' Cp in place of AIC.
    test : {"none", "Chisq", "F"}
    k : float
        The penalty for each parameter.

    Returns
    -------
    AnovaTable

    Examples
    --------
    >>> add1(lm("sr ~ pop15", data("savings")), "~ . + pop75 + ddpi")
    Single term additions
    <BLANKLINE>
    Model:
    sr ~ pop15
           Df Sum of Sq    RSS    AIC
    <none>              779.51 141.33
    pop75   1    53.343 726.17 139.79
    ddpi    1    78.959 700.55 137.99
    """
    model = checked_fit(object, "add1")
    criterion, test = Criterion.of(model, scale, k), checked_test(test)
    terms = [] if scope is None else _terms_to_add(model, scope)
    if not terms:
        raise ArgumentError(
            'the scope has no terms to add. Name them, as in add1(model, "~ . + x + z"); '
            "'.' stands for what the model already has."
        )
    candidates = Candidates(model, terms, "add1")
    warn_if_perfect(model.solution)
    changes = candidates.additions(Candidate.of(model), terms)
    columns = comparison(model.solution, changes, 1, criterion, test)
    return _table(model, "additions", terms, columns, criterion.scale)


def _terms_to_drop(model: LinearFit, scope: Any) -> list[ScopeTerm]:
    present = listed(model.terms)
    if scope is None:
        return droppable(present, [])
    terms = labelled_terms(scope) if is_labels(scope) else formula_terms(model.terms, scope)
    for term in outside(terms, present):
        raise ArgumentError(
            f"the scope has {term.label!r}, which is not a term of the model."
            + did_you_mean(term.label, model.terms.labels)
        )
    return terms


def _terms_to_add(model: LinearFit, scope: Any) -> list[ScopeTerm]:
    if not is_labels(scope):
        return addable(listed(model.terms), upper_terms(model.terms, scope))
    terms = labelled_terms(scope)
    if any(term.label == model.terms.variable_labels[0] for term in terms):
        raise ArgumentError(f"the scope has the response, {model.terms.variable_labels[0]}.")
    return terms


def _deletions_among_kept(current: Candidate, terms: Sequence[ScopeTerm]) -> list[Change]:
    kept, columns = current.solution.kept, columns_by_term(current.design)
    spans = [columns[term.variables] for term in terms]
    groups = [range(*np.searchsorted(kept, [span.start, span.stop])) for span in spans]
    problem = current.problem.part(kept.tolist())
    return losses(problem, problem.solve(), groups)


def _table(
    model: LinearFit,
    kind: str,
    terms: Sequence[ScopeTerm],
    columns: dict[str, Floats],
    scale: float,
) -> AnovaTable:
    heading = f"Single term {kind}\n\nModel:\n{model.terms.formula!r}"
    if scale:
        heading += f"\n\nscale:  {format_number(scale)} \n"
    return AnovaTable.build(columns, [NO_CHANGE, *(term.label for term in terms)], heading)
