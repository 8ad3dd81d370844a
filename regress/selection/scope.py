"""The terms that a search may drop or add, with marginality respected."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from regress.design.formulas import Formula, as_formula
from regress.design.spec import Design
from regress.design.terms import Terms, terms_of, updated_formula
from regress.errors import ArgumentError, did_you_mean, listing
from regress.fitting.model import Model
from regress.language.syntax import Chain, Node


class ScopeTerm(NamedTuple):
    """A term apart from any model. Terms with the same `variables` are the same: a:b is b:a."""

    label: str
    variables: frozenset[str]
    node: Node


def listed(terms: Terms) -> list[ScopeTerm]:
    """The terms of a model, in its order."""
    names = terms.variable_labels
    return [
        ScopeTerm(label, frozenset(names[i] for i in term), terms.term_node(term))
        for label, term in zip(terms.labels, terms.terms, strict=True)
    ]


def is_labels(scope: Any) -> bool:
    """Whether `scope` is one or more term labels, and not a formula or a model."""
    labels = [scope] if isinstance(scope, str) else scope
    is_list = isinstance(labels, Iterable) and not isinstance(labels, Mapping | Model)
    return is_list and all(isinstance(each, str) and "~" not in each for each in labels)


def formula_terms(terms: Terms, scope: Any) -> list[ScopeTerm]:
    """The terms of a formula or model; ``.`` stands for what `terms` already has."""
    if isinstance(scope, list | tuple | Mapping) or (isinstance(scope, str) and "~" not in scope):
        raise ArgumentError(
            'scope takes a formula such as "~ . + x" or a model. step() also takes '
            '{"lower": ..., "upper": ...}, and drop1() and add1() a list of term labels.'
        )
    formula = scope.terms.formula if isinstance(scope, Model) else as_formula(scope)
    return listed(terms_of(updated_formula(terms.formula, Formula(None, formula.right))))


def labelled_terms(labels: str | Iterable[str]) -> list[ScopeTerm]:
    """The terms with these labels."""
    found = []
    for label in [labels] if isinstance(labels, str) else labels:
        terms = listed(terms_of(as_formula(f"~ {label}"), ()))
        if len(terms) != 1:
            raise ArgumentError(
                f'{label!r} is not the label of one term; as a formula write "~ . + {label}".'
            )
        found += terms
    return found


def search_bounds(terms: Terms, scope: Any) -> tuple[list[ScopeTerm], list[ScopeTerm]]:
    """The terms that every model of a search has, and those that any may have."""
    if scope is None:
        return [], listed(terms)
    bounds = scope if isinstance(scope, Mapping) else {"upper": scope}
    for name in set(bounds) - {"lower", "upper"}:
        raise ArgumentError(
            f'scope has the parts "lower" and "upper", not {name!r}.'
            + did_you_mean(str(name), ["lower", "upper"])
        )
    lower, upper = bounds.get("lower"), bounds.get("upper")
    required = [] if lower is None else formula_terms(terms, lower)
    if absent := outside(required, listed(terms)):
        raise ArgumentError(
            f"the lower scope has {_names(absent)}, which the model lacks. "
            "Start from a model that has every term of the lower scope."
        )
    return required, [] if upper is None else upper_terms(terms, upper)


def upper_terms(terms: Terms, scope: Any) -> list[ScopeTerm]:
    """The terms of the largest model, which must include those of `terms`."""
    upper = formula_terms(terms, scope)
    if absent := outside(listed(terms), upper):
        raise ArgumentError(
            f"the upper scope lacks {_names(absent)}, which the model has. "
            'Begin the scope with "~ . +" to keep what is already there.'
        )
    return upper


def _names(terms: Iterable[ScopeTerm]) -> str:
    return listing(term.label for term in terms)


def outside(terms: Iterable[ScopeTerm], others: Iterable[ScopeTerm]) -> list[ScopeTerm]:
    """The `terms` that are not among `others`."""
    known = {term.variables for term in others}
    return [term for term in terms if term.variables not in known]


def droppable(present: Sequence[ScopeTerm], lower: Sequence[ScopeTerm]) -> list[ScopeTerm]:
    """The terms outside `lower` that no other such term contains."""
    free = outside(present, lower)
    products = [term.variables for term in free if len(term.variables) > 1]
    return [term for term in free if not any(term.variables < other for other in products)]


def addable(present: Sequence[ScopeTerm], upper: Sequence[ScopeTerm]) -> list[ScopeTerm]:
    """The absent terms of `upper` that contain no other absent term."""
    chosen: list[ScopeTerm] = []
    # Terms come in order of degree, so one that contains an absent term contains a chosen one.
    for term in outside(upper, present):
        if len(term.variables) == 1 or not any(each.variables < term.variables for each in chosen):
            chosen.append(term)
    return chosen


def changed(terms: Terms, sign: str, changes: Sequence[ScopeTerm]) -> Terms:
    """The model with these terms added (``+``) or taken away (``-``), as ``update`` writes it."""
    operands = (terms.formula.right, *(term.node for term in changes))
    formula = Formula(terms.formula.response, Chain(operands, (sign,) * len(changes)))
    return terms_of(terms_of(formula).simplified())


def columns_by_term(design: Design) -> dict[frozenset[str], range]:
    """The columns of each term, by its variables."""
    spans = zip(listed(design.terms), design.spans, strict=True)
    return {term.variables: range(span.start, span.stop) for term, span in spans}
