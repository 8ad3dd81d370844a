"""``aov`` with ``Error()``: the rows are rotated into strata, and each is fitted alone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import numpy as np
import pandas as pd

from regress.base.algebra.householder import qr, qr_qty
from regress.base.limits import check_size
from regress.base.values import Coded, Logical
from regress.design.blocks import DesignRows
from regress.design.formulas import Formula
from regress.design.recipe import Recipe
from regress.design.spec import INTERCEPT, Design, learn_design, shapes_of, variable_name
from regress.design.terms import Terms, terms_of, updated_formula
from regress.dispatch import not_applicable
from regress.errors import ArgumentError, DataError, listing, warn
from regress.fitting.call import ModelCall
from regress.fitting.least_squares import check_solvable
from regress.fitting.model import Model
from regress.fitting.observations import Observations
from regress.fitting.reading import Reading
from regress.inference.parts import Makers
from regress.language.syntax import walk
from regress.models.linear.aov import AovModel, error_calls
from regress.models.linear.aov_stratum import Stratum
from regress.models.linear.cells import estimable_terms
from regress.models.linear.model_tables import model_tables
from regress.models.linear.named_tables import NamedTables
from regress.numerics.triangle import DEFAULT_TOLERANCE, column_norms
from regress.printing.numbers import format_number
from regress.tables.tidy import numbered

_SHARED = frozenset({"update", "formula", "nobs", "model_frame", "model_matrix"})


def _split(formula: Formula) -> tuple[Formula, Terms]:
    """The formula without its ``Error()``, and the terms within that."""
    error, *others = error_calls(formula)
    if others:
        raise others[0].error("a formula takes one Error(); join the strata, as in Error(a / b).")
    if len(error.arguments) != 1 or error.arguments[0].value is None:
        raise error.error("Error() takes the strata as one formula, as in Error(subject / time).")
    if formula.has_dot:
        raise formula.right.error("'.' cannot stand beside Error(); name the terms.")
    terms = terms_of(formula)
    holding = [term for term in terms.terms if any(error in walk(terms.variables[i]) for i in term)]
    if [[terms.variables[i] for i in term] for term in holding] != [[error]]:
        raise error.error("Error() must be added as a term of its own: y ~ a * b + Error(block).")
    fixed = replace(terms, terms=tuple(term for term in terms.terms if term not in holding))
    return fixed.simplified(), terms_of(Formula(None, error.arguments[0].value))


class StrataSummary(NamedTables):
    """The table of each stratum, as ``s["Error: block"]``."""

    def tidy(self) -> pd.DataFrame:
        """The tables one below the other, with a column that names the stratum."""
        tables = {name.removeprefix("Error: "): each.tidy() for name, each in self.tables.items()}
        stacked = pd.concat(tables, names=["stratum"]).reset_index("stratum")
        return numbered(stacked)

    def __repr__(self) -> str:
        return "\n".join(f"\n{name}\n{table!r}" for name, table in self.tables.items())


class StrataCoefficients(NamedTables):
    """The estimates of each stratum that has any."""

    def __repr__(self) -> str:
        return "\n".join(f"{name} :\n{values!r}\n" for name, values in self.tables.items())


@dataclass(frozen=True, eq=False, repr=False)
class StrataModel(Model):
    """An analysis of variance with several errors (R's class ``aovlist``).

    ``m["Within"]`` is one stratum, with its own `summary`, `coef`, `residuals` and `fitted`.

    Examples
    --------
    >>> names(aov("yield ~ N * P + Error(block)", data("npk")))
    ['(Intercept)', 'block', 'Within']
    """

    strata: dict[str, Stratum]

    @classmethod
    def fit_call(cls, call: ModelCall) -> Any:
        """`update` may have taken the strata away."""
        return super().fit_call(call) if error_calls(call.formula) else AovModel.fit_call(call)

    @classmethod
    def reading(cls, call: ModelCall) -> Reading:
        """The terms outside ``Error()`` make X, and the variables within it are claimed."""
        if refused := {"weights", "singular_ok", "tol"} & set(call.arguments):
            raise ArgumentError(f"aov() with Error() does not take {listing(sorted(refused))}.")
        fixed, errors = _split(call.formula)
        return Reading(fixed, call.extras, errors.variables)

    @classmethod
    def from_rows(cls, call: ModelCall, source: Observations, recipe: Recipe) -> Self:
        """Fit each stratum."""
        return cls(call, source, recipe, dict(_strata(call, source, recipe)))

    def changed_formula(self, change: Formula) -> Formula:
        """``.`` takes in the ``Error()`` too."""
        return updated_formula(self.call.formula, change)

    def TukeyHSD(self, *_args: Any, **_options: Any) -> Any:
        """Refused, as in R: no one error serves all the comparisons."""
        raise not_applicable("TukeyHSD", self, " with Error(); use emmeans() of an lmer() fit")

    def _admit(self, verb: str) -> None:
        if verb not in _SHARED and verb not in vars(StrataModel):
            raise not_applicable(verb, self, " with Error(); fit it with lmer() instead")

    @property
    def coefficients(self) -> Any:
        """What `coef` gives."""
        return self.coef()

    @property
    def rank(self) -> int:
        """The number of coefficients that some stratum estimates."""
        return len({j for each in self.strata.values() for j in each.kept})

    def formula(self) -> Formula:
        """The formula, with its ``Error()``."""
        return self.call.formula

    def summary(self, split: Any = None, expand_split: bool = True) -> StrataSummary:
        """The F tests of each stratum; the arguments are those for one error."""
        shown = ((name, each) for name, each in self.strata.items() if name != INTERCEPT)
        options = {"split": split, "expand_split": expand_split}
        return StrataSummary({f"Error: {name}": each.summary(**options) for name, each in shown})

    def tidy(self) -> pd.DataFrame:
        """The rows of the summary, under broom's names."""
        return self.summary().tidy()

    def coef(self) -> StrataCoefficients:
        """The estimates of each stratum."""
        return StrataCoefficients({n: each.coef() for n, each in self.strata.items() if each.rank})

    def model_tables(self, type: str = "effects", *, cterms: Any = None) -> Any:
        """The tables of an orthogonal design, in which each term lies in one stratum."""
        terms = [term for each in self.strata.values() for term in estimable_terms(each)]
        if len(set(terms)) < len(terms):
            raise DataError(
                "model_tables() with Error() needs each term to lie in one stratum. For this "
                "design use emmeans() of an lmer() fit."
            )
        whole = AovModel.from_rows(self.call, self.source, self.recipe)
        return model_tables(whole, type, cterms=cterms)

    def part_makers(self) -> Makers:
        """The strata, by name."""
        return {name: partial(self.strata.get, name) for name in self.strata}

    def __repr__(self) -> str:
        strata, sections = dict(self.strata), [f"\nCall:\n{self.call!r}"]
        if strata.pop(INTERCEPT, None):
            sections.append(
                f"Grand Mean: {format_number(float(self.observations('print').target().mean()))}"
            )
        for number, (name, each) in enumerate(strata.items(), 1):
            sections.append(f"Stratum {number}: {name}\n{each!r}")
        return "\n\n".join(sections)


def _error_design(call: ModelCall, rows: Observations) -> Design:
    """The columns that span the strata, in terms of the variables of the model frame."""
    own, whole = _split(call.formula)[1], rows.design.terms
    places = [whole.variable_labels.index(label) for label in own.variable_labels]
    listed = tuple(tuple(places[i] for i in term) for term in own.terms)
    terms = replace(whole, terms=listed, intercept=whole.intercept and own.intercept)
    shapes = shapes_of(replace(rows.frame, terms=terms))
    coded = {i for i, value in shapes.items() if isinstance(value, Coded | Logical)}
    if numeric := [variable_name(terms, i) for i in shapes if i not in coded]:
        warn(
            f"{listing(numeric)} in Error() is numeric, and so counts as one slope. If it names "
            "subjects or blocks, make it a factor."
        )
    # The coding matters only to the residuals of a stratum, which are in R's basis with this.
    codings = {variable_name(terms, i): "contr.helmert" for i in coded}
    return learn_design(terms, shapes, rows.row_count, codings)


def _strata(call: ModelCall, rows: Observations, recipe: Recipe) -> Iterator[tuple[str, Stratum]]:
    errors = _error_design(call, rows)
    check_size(rows.row_count * errors.width)
    data = np.column_stack([rows.design_rows.matrix(), rows.target()])
    check_solvable(data)
    basis = qr(DesignRows(errors, rows.frame).matrix())
    if basis.rank < errors.width:
        warn("the Error() model is singular: some of its columns repeat others.")
    names = [INTERCEPT, *errors.terms.labels, "Within"]
    owners = np.full(rows.row_count, len(names) - 1)
    owners[: basis.rank] = np.array(errors.assign)[basis.pivot[: basis.rank] - 1]
    rotated, noise = np.asarray(qr_qty(basis, data)), DEFAULT_TOLERANCE * column_norms(data)
    noise[-1] = 0
    for owner in np.unique(owners):
        places = np.flatnonzero(owners == owner)
        part = rotated[places] * (column_norms(rotated[places]) > noise)
        yield names[owner], Stratum.of(call, rows, recipe, part, places)
