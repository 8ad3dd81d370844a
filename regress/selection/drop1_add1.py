"""Tables of the models that differ from a fit by one term."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from regress.dispatch import verb
from regress.errors import ArgumentError, did_you_mean
from regress.fitting.model import Model
from regress.numerics.triangle import Floats
from regress.printing.numbers import format_number
from regress.results.labelled import AnovaTable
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
from regress.selection.search import NO_CHANGE, Request, Search


@verb
def drop1(
    object: Model,
    scope: Any = None,
    scale: float = 0,
    test: str | None = "none",
    k: float = 2,
) -> AnovaTable:
    """What the model loses without each term (R's ``drop1``).

    Parameters
    ----------
    object : model
        For `lm`, ``all_cols=False`` keeps aliased columns from standing in for dropped ones.
    scope : formula or list of str, optional
        The terms to try; by default those that no interaction contains.
    scale : float
        A known error variance. If it is positive the table has Mallows' Cp in place of AIC.
    test : {"none", "Chisq", "F"}
        For `glm` also "LRT" and "Rao".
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
    return deletions(object._search(Request("drop1", (), scale, k, test)), scope)


@verb
def add1(
    object: Model, scope: Any = None, scale: float = 0, test: str | None = "none", k: float = 2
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
        For `glm` also "LRT" and "Rao".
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
    terms = [] if scope is None else _terms_to_add(object, scope)
    if not terms:
        raise ArgumentError(
            'the scope has no terms to add. Name them, as in add1(model, "~ . + x + z"); '
            "'.' stands for what the model already has."
        )
    search = object._search(Request("add1", terms, scale, k, test))
    return _table(search, "additions", terms, search.table(search.start(), (), terms))


def deletions(search: Search, scope: Any) -> AnovaTable:
    """The table of `drop1`."""
    terms = _terms_to_drop(search.model, scope)
    return _table(search, "deletions", terms, search.table(search.start(), terms, ()))


def _terms_to_drop(model: Model, scope: Any) -> list[ScopeTerm]:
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


def _terms_to_add(model: Model, scope: Any) -> list[ScopeTerm]:
    if not is_labels(scope):
        return addable(listed(model.terms), upper_terms(model.terms, scope))
    terms = labelled_terms(scope)
    if any(term.label == model.terms.variable_labels[0] for term in terms):
        raise ArgumentError(f"the scope has the response, {model.terms.variable_labels[0]}.")
    return terms


def _table(
    search: Search, kind: str, terms: Sequence[ScopeTerm], columns: dict[str, Floats]
) -> AnovaTable:
    heading = f"Single term {kind}\n\nModel:\n{search.model.formula()!r}"
    if search.scale:
        heading += f"\n\nscale:  {format_number(search.scale)} \n"
    return AnovaTable.build(columns, [NO_CHANGE, *(term.label for term in terms)], heading)


@verb
def extractAIC(fit: Model, scale: float = 0, k: float = 2) -> Floats:
    """The number of parameters and the AIC that `step` uses (R's ``extractAIC``).

    For `lm` it is ``n log(RSS / n) + k p``, which differs from `AIC` by a constant.

    Parameters
    ----------
    fit : model
    scale : float
        A known error variance. If it is positive the criterion is Mallows' Cp.
    k : float
        The penalty for each parameter; ``log(n)`` gives BIC.

    Returns
    -------
    ndarray
        The equivalent degrees of freedom and the criterion.

    Examples
    --------
    >>> show(extractAIC(lm("sr ~ pop15", data("savings"))))
    [1]   2.0000 141.3322
    """
    search = fit._search(Request("extractAIC", (), scale, k, None))
    return np.array(search.score(search.start())[:2])
