"""The random terms on the rows of a fit: their groups, and their columns of the sparse Z."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from regress.base.factors import as_factor
from regress.base.values import Factor, Floats, Matrix, Positions, Value
from regress.design.blocks import DesignRows
from regress.design.frame import ModelFrame
from regress.design.spec import Design, learn_design, shapes_of
from regress.errors import DataError
from regress.fitting.observations import Observations
from regress.language.deparser import deparse
from regress.models.mixed.bars import Bar
from regress.numerics.triangle import DEFAULT_TOLERANCE, column_norms

MAX_WIDTH = 30


@dataclass(frozen=True, eq=False)
class RandomTerm:
    """One block of effects for each level of a grouping factor.

    `cells` has a row for each level, with its place among the `labels` of each grouping variable.
    `values` are the term's own model matrix, and `codes` each row's level.
    """

    bar: Bar
    design: Design
    labels: tuple[tuple[str, ...], ...]
    cells: Positions
    codes: Positions
    values: Floats

    @property
    def name(self) -> str:
        """The name of the grouping factor."""
        return self.bar.name

    @property
    def width(self) -> int:
        """The number of effects for each level."""
        return self.design.width

    @property
    def count(self) -> int:
        """The number of levels."""
        return len(self.cells)

    @cached_property
    def levels(self) -> list[str]:
        """The name of each level."""
        columns = (
            np.array(own, object)[at] for own, at in zip(self.labels, self.cells.T, strict=True)
        )
        return list(map(":".join, zip(*columns, strict=True)))

    @cached_property
    def basis(self) -> Floats:
        """What makes the columns orthonormal, so that the search is free of units and origins."""
        triangle = np.linalg.qr(self.values, mode="r") / np.sqrt(len(self.values))
        sizes = column_norms(triangle)
        is_square = len(triangle) == self.width
        if is_square and np.all(np.abs(triangle.diagonal()) > DEFAULT_TOLERANCE * sizes):
            return np.asarray(
                np.linalg.inv(triangle * np.sign(triangle.diagonal())[:, None]), float
            )
        return np.diag(1 / np.where(sizes > 0, sizes, 1))

    def columns(self, values: Floats, codes: Positions) -> sparse.csr_array:
        """Z for rows with these values and levels. A code of -1 is a level with no effects."""
        places = np.maximum(codes, 0)[:, None] * self.width + np.arange(self.width)
        cells = (values * (codes >= 0)[:, None]).ravel()
        starts = np.arange(len(codes) + 1) * self.width
        return sparse.csr_array(
            (cells, places.ravel(), starts), (len(codes), self.count * self.width)
        )


def random_terms(bars: Sequence[Bar], rows: Observations) -> tuple[RandomTerm, ...]:
    """The terms in lme4's order, which has the factor with the most levels first."""
    terms = [_learned(bar, rows) for bar in bars]
    counts = [term.count for term in terms]
    if counts != sorted(counts, reverse=True):
        terms = sorted(terms, key=lambda term: term.count)[::-1]
    return tuple(terms)


def _learned(bar: Bar, rows: Observations) -> RandomTerm:
    whole, effects = rows.frame, bar.effects
    numbers = map(whole.terms.variable_labels.index, effects.variable_labels)
    frame = ModelFrame(effects, {i: whole.variables[j] for i, j in enumerate(numbers)}, whole.rows)
    design = learn_design(effects, shapes_of(frame), frame.rows.count, None)
    if design.width > MAX_WIDTH:
        raise DataError(
            f"({deparse(effects.formula.right)} | {bar.name}) has {design.width:,} correlated "
            f"effects for each group, and the limit is {MAX_WIDTH}. The grouping factor goes after "
            "the bar."
        )
    values = DesignRows(design, frame).matrix()
    if not np.isfinite(values).all():
        raise DataError(f"{deparse(effects.formula.right)} has infinite values.")
    factors = [_grouping(rows.variable(node), deparse(node)) for node in bar.groups]
    codes = np.zeros(rows.row_count, np.intp)
    for factor in factors:
        crossed = codes * len(factor.levels) + factor.values
        _, firsts, codes = np.unique(crossed, return_index=True, return_inverse=True)
    cells = np.column_stack([factor.values[firsts] for factor in factors])
    return RandomTerm(bar, design, tuple(f.levels for f in factors), cells, codes, values)


def _grouping(value: Value, label: str) -> Factor:
    if isinstance(value, Matrix):
        raise DataError(f"the grouping factor {label} must be one column, not a matrix.")
    return as_factor(value)[0]


def check_identified(term: RandomTerm, rows: Observations, checks: Sequence[str]) -> None:
    """Refuse a term whose variance cannot be told from the mean's, or from the residual one."""
    name, count = term.name, term.count
    if rows.weights is not None:
        count = len(np.unique(term.codes[rows.weights > 0]))
    if count < 2:
        raise DataError(
            f"the grouping factor {name} has only one level in the rows used, and a variance "
            "between groups needs two or more."
        )
    if "nlev" in checks and count >= rows.count:
        raise DataError(
            f"the grouping factor {name} has a level for each of the {rows.count} rows, so its "
            "variance cannot be told from the residual one. Leave its term out."
        )
    if "nRE" in checks and count * term.width >= rows.count:
        raise DataError(
            f"({deparse(term.bar.effects.formula.right)} | {name}) has {count * term.width} random "
            f"effects for {rows.count} rows, so their variances cannot be told from the residual "
            f"one. Give it fewer effects, as in (1 | {name})."
        )
