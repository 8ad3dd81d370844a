"""Tables of the models that differ from a fit by one term."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.special import chdtrc

from regress.errors import ArgumentError, choose, did_you_mean
from regress.fitting.fit import LinearFit, checked_fit
from regress.inference.variance_tables import f_test
from regress.numerics.triangle import Floats, Solution
from regress.printing.numbers import format_number, undefined
from regress.results.labelled import AnovaTable
from regress.selection.candidates import Candidate, Candidates, columns_by_term
from regress.selection.criterion import Criterion, residual_ss, warn_if_perfect
from regress.selection.scope import (
    ScopeTerm,
    addable,
    droppable,
    formula_terms,
    is_formula,
    labelled_terms,
    listed,
    outside,
    upper_terms,
)
from regress.selection.sums import Change, losses

TESTS = ("none", "Chisq", "F")
NO_CHANGE = "<none>"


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
    criterion, test = Criterion.of(model, scale, k), _checked_test(test)
    terms, current = _terms_to_drop(model, scope), Candidate.of(model)
    warn_if_perfect(model.solution)
    changes = current.deletions(terms) if all_cols else _deletions_among_kept(current, terms)
    return _table(model, terms, changes, -1, criterion, test)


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
    criterion, test = Criterion.of(model, scale, k), _checked_test(test)
    terms = [] if scope is None else _terms_to_add(model, scope)
    if not terms:
        raise ArgumentError(
            'the scope has no terms to add. Name them, as in add1(model, "~ . + x + z"); '
            "'.' stands for what the model already has."
        )
    candidates = Candidates(model, terms, "add1")
    warn_if_perfect(model.solution)
    return _table(
        model, terms, candidates.additions(Candidate.of(model), terms), 1, criterion, test
    )


def _checked_test(test: str | None) -> str:
    return "none" if test is None else choose("test", test, TESTS)


def _terms_to_drop(model: LinearFit, scope: Any) -> list[ScopeTerm]:
    present = listed(model.terms)
    if scope is None:
        return droppable(present, [])
    terms = formula_terms(model.terms, scope) if is_formula(scope) else labelled_terms(scope)
    for term in outside(terms, present):
        raise ArgumentError(
            f"the scope has {term.label!r}, which is not a term of the model."
            + did_you_mean(term.label, model.terms.labels)
        )
    return terms


def _terms_to_add(model: LinearFit, scope: Any) -> list[ScopeTerm]:
    if is_formula(scope):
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


def comparison(
    solution: Solution, changes: Sequence[Change], signs: Any, criterion: Criterion
) -> dict[str, Floats]:
    """The columns of a table that opens with the model itself. A sign is -1 for a deletion."""
    df, sums, residuals = np.array(changes, dtype=float).reshape(-1, 3).T
    residuals = np.append(residual_ss(solution), residuals)
    return {
        "Df": np.append(np.nan, df),
        "Sum of Sq": np.append(np.nan, sums),
        "RSS": residuals,
        criterion.name: criterion.value(residuals, solution.rank + np.append(0, signs * df)),
    }


def _table(
    model: LinearFit,
    terms: Sequence[ScopeTerm],
    changes: Sequence[Change],
    sign: int,
    criterion: Criterion,
    test: str,
) -> AnovaTable:
    columns = comparison(model.solution, changes, sign, criterion)
    df, sums = columns["Df"], columns["Sum of Sq"]
    # Each test is against the larger of the two models.
    larger_ss = columns["RSS"] if sign > 0 else model.residual_ss
    larger_df = model.residual_df - df * (sign > 0)
    tests = {}
    with np.errstate(divide="ignore", invalid="ignore"):
        if test == "F":
            tests["F value"], tests["Pr(>F)"] = f_test(sums, df, larger_ss / larger_df, larger_df)
        elif test == "Chisq":
            scale = criterion.scale
            statistics = sums / scale if scale else criterion.rows * np.log1p(sums / larger_ss)
            tests["Pr(>Chi)"] = undefined(chdtrc(df, statistics))
    columns |= {name: np.where(df > 0, values, np.nan) for name, values in tests.items()}
    heading = f"Single term {'additions' if sign > 0 else 'deletions'}\n\nModel:"
    heading += f"\n{model.terms.formula!r}"
    if criterion.scale:
        heading += f"\n\nscale:  {format_number(criterion.scale)} \n"
    return AnovaTable.build(columns, [NO_CHANGE, *(term.label for term in terms)], heading)
