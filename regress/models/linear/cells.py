"""The cells of a term, and the averages over them of what the terms explain in sequence."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from regress.base.values import Coded, Floats, Positions
from regress.design.blocks import encode
from regress.design.spec import variable_name
from regress.errors import ArgumentError, DataError, did_you_mean, listing, warn
from regress.fitting.observations import Observations
from regress.inference.confint import pick_by_name
from regress.models.linear.lm import LinearModel
from regress.printing.numbers import round_decimals

_GOOD_DIGITS = 14


@dataclass(frozen=True, eq=False)
class Cells:
    """Every combination of the levels of a term's factors; the first factor varies fastest."""

    levels: dict[str, tuple[str, ...]]
    values: Floats
    counts: Positions

    @property
    def is_balanced(self) -> bool:
        """Whether every cell has the same number of rows."""
        return not np.ptp(self.counts)

    @property
    def labels(self) -> list[str]:
        """Each cell's levels, joined by colons."""
        return [":".join(each[::-1]) for each in product(*reversed(self.levels.values()))]


def unweighted_fit(model: LinearModel, verb: str) -> tuple[LinearModel, Observations]:
    """`x` and its rows, if it is a fit whose cells can be averaged."""
    rows = model.observations(verb)
    if rows.weights is not None and np.any(rows.weights != 1):
        raise DataError(
            f"{verb}() counts every row alike, so its results would be wrong for a fit with "
            'weights. Use emmeans(fit, "pairwise ~ group").'
        )
    return model, rows


def estimable_terms(model: LinearModel) -> list[int]:
    """The places of the terms that are not wholly aliased."""
    return sorted({model.design.assign[j] - 1 for j in model.solution.kept} - {-1})


def term_name(model: LinearModel, term: int) -> str:
    """A term's label, without the backticks that its columns need in a formula."""
    return ":".join(variable_name(model.terms, i) for i in model.terms.terms[term])


def factor_terms(model: LinearModel, rows: Observations, which: Any, argument: str) -> list[int]:
    """The places of the terms chosen, less those that are wholly aliased or are not factors."""
    terms, present, variables = model.terms.terms, estimable_terms(model), rows.frame.variables
    others = [i for i in model.terms.predictors if not isinstance(variables[i], Coded)]
    other_labels = [model.terms.variable_labels[i] for i in others]
    advice = f" To compare groups write factor({other_labels[0]}) in the formula." if others else ""
    if all(set(terms[term]) & set(others) for term in present):
        raise DataError(f"no factors in the fitted model.{advice}")
    chosen = present
    if which is not None:
        known = [term_name(model, term) for term in present]
        chosen = [present[i] for i in _pick_terms(which, known, argument)]
    factors = [term for term in dict.fromkeys(chosen) if not set(terms[term]) & set(others)]
    if not factors:
        raise ArgumentError(f"{argument} specified no factors.{advice}")
    if others:
        warn(
            f"non-factors ignored: {', '.join(other_labels)}. For means at equal values of the "
            "covariates use emmeans()."
        )
    return factors


def _pick_terms(which: Any, known: list[str], argument: str) -> Positions:
    for name in which if isinstance(which, list | tuple) else [which]:
        if isinstance(name, str) and name not in known:
            raise ArgumentError(
                f"{argument} names {name!r}, which is not among the model's estimable terms: "
                f"{listing(known, 10)}.{did_you_mean(name, known)}"
            )
    return pick_by_name(which, known, argument)


def cell_count(model: LinearModel, term: int) -> int:
    """How many cells a term has, empty ones included."""
    return math.prod(len(model.design.levels[i]) for i in model.terms.terms[term])


def cell_effects(model: LinearModel, rows: Observations, term: int) -> Cells:
    """What a term adds to those before it, averaged over each of its cells."""
    return _averaged(model, rows, term, [term])


def cell_means(model: LinearModel, rows: Observations, term: int) -> Cells:
    """The grand mean plus the effects of a term and its margins, averaged over its cells."""
    factors = set(model.terms.terms[term])
    margins = [i for i, other in enumerate(model.terms.terms) if factors.issuperset(other)]
    return _averaged(model, rows, term, [-1, *margins])


def _averaged(model: LinearModel, rows: Observations, term: int, included: Iterable[int]) -> Cells:
    """The response's projection on the `included` terms, where -1 is the intercept, by cell."""
    design, solution = model.design, model.solution
    is_included = np.isin(np.array(design.assign)[solution.kept] - 1, list(included))
    coefficients = solution.inverse @ (solution.effects[:, 0] * is_included)
    projection = np.concatenate([x @ coefficients for _, x in rows.blocks(solution)])

    factors = model.terms.terms[term]
    codes = encode(design, rows.frame.variables, rows.frame.rows.used)
    cells = np.ravel_multi_index(
        [codes[i][rows.frame.rows.part()] for i in factors],
        [len(design.levels[i]) for i in factors],
        order="F",
    )
    counts = np.bincount(cells, minlength=cell_count(model, term))
    means = np.bincount(cells, projection, len(counts)) / np.where(counts, counts, np.nan)
    # Without its rounding error, equal means differ by exactly 0 and 50.125 prints as in R.
    size = np.abs(solution.effects).max() / math.sqrt(rows.count)
    means = round_decimals(means, _GOOD_DIGITS - math.ceil(math.log10(size))) if size else means
    return Cells({variable_name(model.terms, i): design.levels[i] for i in factors}, means, counts)
