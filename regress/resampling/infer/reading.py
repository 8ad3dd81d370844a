"""The results of ``calculate`` and ``fit``, read back from any frame that has their columns.

Values come by term; a statistic from ``calculate`` has the one term None.
"""

from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import numbers
from regress.base.values import Floats
from regress.errors import ArgumentError, DataError, choose, listing, warn
from regress.resampling.infer.steps import Replicates, Specification

Term = str | None

_DIRECTIONS = {
    **dict.fromkeys(("less", "left"), "less"),
    **dict.fromkeys(("greater", "right"), "greater"),
    **dict.fromkeys(("two-sided", "both", "two_sided", "two sided", "two.sided"), "two-sided"),
}


def checked_direction(direction: object) -> str:
    """Which of less, greater and two-sided the user means."""
    return _DIRECTIONS[choose("direction", direction, tuple(_DIRECTIONS))]


def simulated_values(x: object, verb: str) -> dict[Term, Floats]:
    """The simulated distribution of each term, in the order of the frame."""
    if isinstance(x, Specification):
        raise ArgumentError(
            f"{verb}() needs a distribution. Add generate() and then calculate() or fit(), "
            "or add assume()."
        )
    if isinstance(x, Replicates):
        raise ArgumentError(f"Add calculate() or fit() between generate() and {verb}().")
    values = _by_term(x, "x") if isinstance(x, pd.DataFrame) else None
    if values is None:
        raise ArgumentError(
            f"{verb}() needs the result of calculate(), fit() or assume(): a frame with the "
            "column stat, or with term and estimate."
        )
    if not any(map(len, values.values())):
        raise DataError(f"{verb}() was given a frame with no rows.")
    if "replicate" not in x.columns and all(len(each) == 1 for each in values.values()):  # type: ignore[attr-defined]
        raise ArgumentError(
            f"{verb}() needs a distribution, but this is one observed result. "
            "Add generate() before calculate() or fit()."
        )
    return values


def observed_values(given: Any, terms: list[Term], argument: str) -> dict[Term, float]:
    """The observed value for each of these terms, from a frame or a single number."""
    if given is None:
        raise ArgumentError(
            f"{argument} is needed: the result of calculate() or fit() without generate()."
        )
    values = _by_term(given, argument) if isinstance(given, pd.DataFrame) else None
    if values is None:
        values = {None: numbers(argument, given)}
    if any(len(each) != 1 for each in values.values()):
        raise ArgumentError(
            f"{argument} must have one value for each statistic: the result of calculate() or "
            "fit() without generate(). The distribution is the first argument."
        )
    return {term: float(each[0]) for term, each in matched(values, terms, argument).items()}


def matched(values: dict[Term, Floats], terms: list[Term], argument: str) -> dict[Term, Floats]:
    """The entries for these terms. A single one needs no name."""
    if len(terms) == len(values) == 1 and (None in terms or None in values):
        return dict(zip(terms, values.values(), strict=True))
    if None in terms:
        raise ArgumentError(
            f"The distribution is of one statistic, but {argument} has {len(values)} terms. "
            "Make both with calculate(), or both with fit()."
        )
    if absent := [term for term in terms if term not in values]:
        raise ArgumentError(
            f"{argument} has no value for {listing(absent)}. Make it with fit(), from the same "
            "specify() as the distribution."
        )
    return {term: values[term] for term in terms}


def _by_term(frame: pd.DataFrame, argument: str) -> dict[Term, Floats] | None:
    if {"term", "estimate"} <= set(frame.columns):
        estimates = numbers(f"The estimates of {argument}", frame["estimate"])
        groups = frame.groupby("term", sort=False, observed=True).indices
        in_order = sorted(groups.items(), key=lambda group: group[1][0])
        return {str(term): estimates[rows] for term, rows in in_order}
    if "stat" in frame.columns:
        return {None: numbers(f"The statistics of {argument}", frame["stat"])}
    return None


def without_missing(
    values: dict[Term, Floats], result: str, finite: bool = False
) -> dict[Term, Floats]:
    """The values that are not NaN, or only the `finite`, with a warning that counts the rest."""
    kept = {t: v[np.isfinite(v) if finite else ~np.isnan(v)] for t, v in values.items()}
    counts = [
        f"{len(each) - len(kept[term])} of {len(each)}" + (f" for {term}" if term else "")
        for term, each in values.items()
        if len(kept[term]) < len(each)
    ]
    if counts:
        warn(
            f"Replicates with no {'finite ' * finite}value were left out of the {result}: "
            f"{', '.join(counts)}."
        )
    return kept


def by_term_frame(rows: dict[Term, Any], columns: list[str]) -> pd.DataFrame:
    """A row for each term, sorted by character code as infer sorts them."""
    terms = sorted(rows, key=str)
    index = pd.RangeIndex(1, len(terms) + 1)
    frame = pd.DataFrame([rows[term] for term in terms], index, columns, dtype=float)
    if terms != [None]:
        frame.insert(0, "term", terms)
    return frame
