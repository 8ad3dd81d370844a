"""R's ``terms`` object: a formula, with what its expansion found as attributes."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from regress.base.values import Factor, Logical, Matrix, Text, Value
from regress.design.formulas import Formula, as_formula
from regress.design.table import Table
from regress.design.terms import Terms, terms_of
from regress.fitting.model import Model
from regress.language.deparser import deparse_lines
from regress.language.syntax import Argument, Call
from regress.results.display import NamedList, console_text
from regress.results.labelled import NamedMatrix, NamedVector


@dataclass(frozen=True, eq=False, repr=False)
class TermsObject(Formula):
    """A formula with its ``.`` written out. It prints its attributes beneath."""

    _attributes: NamedList

    @property
    def attributes(self) -> NamedList:
        """As R's ``attr`` finds them."""
        return self._attributes

    def __repr__(self) -> str:
        lines = [super().__repr__()]
        for name, value in self.attributes.items():
            text = (
                "\n".join(deparse_lines(value)) if isinstance(value, Call) else console_text(value)
            )
            lines += [f'attr(,"{name}")', text]
        return "\n".join(lines)


def terms(x: Any, data: Any = None) -> TermsObject:
    """The terms of a model or a formula (R's ``terms``).

    Parameters
    ----------
    x : model or str
    data : data frame, optional
        The columns for which a formula's ``.`` stands.

    Returns
    -------
    TermsObject
        It goes wherever a formula does.

    Examples
    --------
    >>> show(terms("y ~ a * b").attributes["term.labels"])
    [1] "a"   "b"   "a:b"
    """
    if isinstance(x, Model):
        return terms_object(x)
    return _described(terms_of(as_formula(x), None if data is None else Table(data)), {})


def terms_object(model: Model) -> TermsObject:
    """The terms of a model, with the kind of each variable."""
    frame, labels = model.source.emptied().frame, model.terms.variable_labels
    kinds = {labels[i]: _kind(value) for i, value in frame.variables.items()}
    return _described(model.terms, {"dataClasses": NamedVector(kinds)})


def _kind(value: Value) -> str:
    if isinstance(value, Matrix):
        return f"nmatrix.{value.values.shape[1]}"
    if isinstance(value, Factor):
        return "ordered" if value.ordered else "factor"
    return {Text: "character", Logical: "logical"}.get(type(value), "numeric")


def _described(terms: Terms, more: dict[str, Any]) -> TermsObject:
    codes = np.zeros((len(terms.variables), len(terms.terms)), int)
    for j, term in enumerate(terms.terms):
        for i in term:
            # 2 asks for all the dummies of a factor, since the term without it is not in the model.
            rest = set(term) - {i}
            codes[i, j] = 1 if not rest or any(rest <= set(t) for t in terms.terms[:j]) else 2
    attributes = {
        "variables": Call("list", tuple(Argument(node) for node in terms.variables)),
        **({"offset": np.add(terms.offsets, 1)} if terms.offsets else {}),
        "factors": NamedMatrix(codes, list(terms.variable_labels), list(terms.labels))
        if terms.terms
        else codes.ravel(),
        "term.labels": np.array(terms.labels, str),
        "order": np.array([len(term) for term in terms.terms], int),
        "intercept": int(terms.intercept),
        "response": int(terms.formula.response is not None),
    }
    return TermsObject(terms.formula.response, terms.formula.right, NamedList(attributes | more))
