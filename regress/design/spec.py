"""The design: how a model's variables become the columns of X, fixed at the fit."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from regress.base.collation import sort_text
from regress.base.limits import MAX_COLUMNS
from regress.base.values import Coded, Factor, Floats, Logical, Matrix, Positions, Text, Value
from regress.design.contrasts import Choice, choice_from, contrast_matrix
from regress.design.frame import ModelFrame
from regress.design.terms import Term, Terms
from regress.design.text_checks import check_text
from regress.errors import ArgumentError, DataError, did_you_mean, listing, warn
from regress.language.syntax import Symbol
from regress.settings import settings

INTERCEPT = "(Intercept)"


class Piece(NamedTuple):
    """One variable within one term. A factor's `coding` has a column for each level, then NaN."""

    variable: int
    coding: Floats | None


@dataclass(frozen=True, eq=False)
class Design:
    """The columns of a model matrix, and how to fill them for any rows.

    `assign` gives each column's term, counted from 1, with 0 for the intercept. `levels` and
    `contrasts` are keyed by the number of each factor, text or logical variable in the terms.
    """

    terms: Terms
    names: tuple[str, ...]
    assign: tuple[int, ...]
    levels: dict[int, tuple[str, ...]]
    contrasts: dict[int, Choice]
    pieces: tuple[tuple[Piece, ...], ...]
    spans: tuple[slice, ...]

    @property
    def width(self) -> int:
        """The number of columns."""
        return len(self.names)


def shapes_of(frame: ModelFrame) -> dict[int, Value]:
    """The predictors, each factor or text with just the levels that the rows in use have."""
    shapes = {}
    for i in frame.terms.predictors:
        value = frame.variables[i]
        shapes[i] = shape = with_used_levels(value, frame.rows.used)
        if (
            isinstance(value, Factor)
            and isinstance(shape, Factor)
            and value.contrasts
            and shape.levels != value.levels
        ):
            label = frame.terms.variable_labels[i]
            warn(f"contrasts dropped from factor {label} due to missing levels.")
            shapes[i] = replace(shape, contrasts=None)
    return shapes


def with_used_levels(value: Value, rows: Positions | None = None) -> Value:
    """For a factor or text, one of no rows with only the levels that these rows have."""
    if not isinstance(value, Coded):
        return value
    return replace(value, values=value.values[:0], levels=tuple(value.used_levels(rows)))


def learn_design(
    terms: Terms, shapes: Mapping[int, Value], rows: int, contrasts: Mapping[str, Any] | None
) -> Design:
    """Fix the levels, the coding and the column names."""
    if contrasts is None and all(type(value) is np.ndarray for value in shapes.values()):
        return _numeric_design(terms)
    return _design(terms, shapes, rows, contrasts)


@lru_cache(maxsize=256)
def _numeric_design(terms: Terms) -> Design:
    """With plain numbers alone, the design is the same for any data."""
    return _design(terms, dict.fromkeys(terms.predictors, np.empty(0)), 0, None)


def _design(
    terms: Terms, shapes: Mapping[int, Value], rows: int, contrasts: Mapping[str, Any] | None
) -> Design:
    categorical = {i: v for i, v in shapes.items() if isinstance(v, Coded | Logical)}
    in_full = _coded_in_full(terms, set(categorical))
    _check_width(terms, shapes, in_full, rows)
    levels = {i: _levels(terms.variable_labels[i], v, rows) for i, v in categorical.items()}
    choices = _choices(terms, categorical, contrasts)

    codings: dict[tuple[int, bool], tuple[Piece, list[str]]] = {}
    names, assign = [INTERCEPT] * terms.intercept, [0] * terms.intercept
    pieces, spans = [], []
    for number, term in enumerate(terms.terms):
        keys = [(i, (number, i) in in_full) for i in term]
        for i, is_full in keys:
            if (i, is_full) not in codings:
                label = terms.variable_labels[i]
                choice = None if is_full else choices.get(i)
                codings[i, is_full] = _code(i, label, shapes[i], levels.get(i), choice)
        # The first variable varies fastest.
        crossed = product(*(codings[key][1] for key in reversed(keys)))
        start = len(names)
        names += [":".join(reversed(parts)) for parts in crossed]
        assign += [number + 1] * (len(names) - start)
        pieces.append(tuple(codings[key][0] for key in keys))
        spans.append(slice(start, len(names)))
    return Design(terms, tuple(names), tuple(assign), levels, choices, tuple(pieces), tuple(spans))


def _coded_in_full(terms: Terms, factors: set[int]) -> set[tuple[int, int]]:
    """R's rule: the (term, factor) pairs that get a dummy for every level instead of contrasts."""
    in_full: set[tuple[int, int]] = set()
    if not factors:
        return in_full
    earlier: dict[int, set[int]] = {i: set() for i in terms.predictors}
    needs_constant = not terms.intercept
    for number, term in enumerate(terms.terms):
        for i in (i for i in term if i in factors):
            holders = [earlier[other] for other in term if other != i]
            if needs_constant or (holders and not set.intersection(*holders)):
                in_full.add((number, i))
            needs_constant = False
        for i in term:
            earlier[i].add(number)
    return in_full


def _check_width(
    terms: Terms, shapes: Mapping[int, Value], in_full: set[tuple[int, int]], rows: int
) -> None:
    def width(number: int, i: int) -> int:
        value = shapes[i]
        if isinstance(value, Coded | Logical):
            count = len(value.levels) if isinstance(value, Coded) else 2
            return count - ((number, i) not in in_full)
        return value.values.shape[1] if isinstance(value, Matrix) else 1

    widths = [math.prod([width(n, i) for i in term]) for n, term in enumerate(terms.terms)]
    if sum(widths) + terms.intercept <= MAX_COLUMNS:
        return
    widest = int(np.argmax(np.array(widths, dtype=float)))
    term: Term = terms.terms[widest]
    advice = ""
    if len(term) == 1 and isinstance(value := shapes[term[0]], Coded):
        if isinstance(value, Text):
            check_text(terms.labels[widest], value.levels[: 5 * MAX_COLUMNS], rows)
        advice = f" It has {len(value.levels):,} levels; if it is an ID, leave it out."
    raise DataError(
        f"the model would have {sum(widths) + terms.intercept:,} columns, and the limit is "
        f"{MAX_COLUMNS:,}. The widest term is {terms.labels[widest]}.{advice}"
    )


def _levels(label: str, value: Coded | Logical, rows: int) -> tuple[str, ...]:
    if isinstance(value, Logical):
        return ("FALSE", "TRUE")
    if len(value.levels) < 2:
        raise DataError(
            f"{label} has only one level ({listing(value.levels)}) in the rows used, and a factor "
            "needs two or more. Leave it out of the formula, or use more rows."
        )
    if isinstance(value, Factor):
        return value.levels
    check_text(label, value.levels, rows)
    return tuple(sort_text(value.levels))


def _choices(
    terms: Terms, categorical: Mapping[int, Value], contrasts: Mapping[str, Any] | None
) -> dict[int, Choice]:
    choices = {}
    for i, value in categorical.items():
        is_ordered = isinstance(value, Factor) and value.ordered
        own = value.contrasts if isinstance(value, Factor) else None
        choices[i] = own if isinstance(own, Choice) else Choice(settings.contrasts[is_ordered])
    if contrasts is None:
        return choices
    if not isinstance(contrasts, Mapping):
        raise ArgumentError('contrasts takes a dict, such as {"group": "contr.sum"}.')
    numbers = {variable_name(terms, i): i for i in range(len(terms.variables))}
    for name, coding in contrasts.items():
        if numbers.get(name) not in categorical:
            factors = [variable_name(terms, i) for i in categorical]
            raise ArgumentError(
                f"contrasts names {name!r}, which is not a factor of the model."
                + did_you_mean(str(name), factors)
            )
        choices[numbers[name]] = choice_from(coding)
    return choices


def variable_name(terms: Terms, number: int) -> str:
    """A variable's label, without backticks if it is a plain column."""
    node = terms.variables[number]
    return node.name if isinstance(node, Symbol) else terms.variable_labels[number]


def _code(
    number: int, label: str, value: Value, levels: tuple[str, ...] | None, choice: Choice | None
) -> tuple[Piece, list[str]]:
    """A variable's piece, and the names of its columns."""
    if levels is None:
        if not isinstance(value, Matrix) or value.values.shape[1] == 1:
            return Piece(number, None), [label]
        matrix, coding = value, None
    else:
        if choice is None:
            matrix = Matrix(np.eye(len(levels)), levels)
        else:
            matrix = contrast_matrix(choice, levels, label)
        coding = np.column_stack([matrix.values.T, np.full(matrix.values.shape[1], np.nan)])
    suffixes = matrix.names or range(1, matrix.values.shape[1] + 1)
    return Piece(number, coding), [f"{label}{suffix}" for suffix in suffixes]
