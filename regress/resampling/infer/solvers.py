"""Least squares for many replicates at a time.

The design is learned once, from the data. Two kinds of replicate reuse its decomposition
X = QR, and the rest have a triangle each.
"""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from regress.base.values import Floats, Value, as_vector
from regress.design.blocks import BLOCK_ROWS, encode, fill
from regress.fitting.call import ModelCall
from regress.language.syntax import symbols
from regress.models.linear.lm import LinearModel, lm
from regress.numerics.triangle import (
    DEFAULT_TOLERANCE,
    absorb,
    column_norms,
    empty_triangle,
    is_estimable,
    solve,
)
from regress.resampling.infer.draws import Batch
from regress.resampling.infer.steps import Replicates, Specification
from regress.resampling.infer.variables import Variables

Solver = Callable[[Batch], Floats]

# infer fits with glm, which takes a column as aliased at this tolerance.
_TOLERANCE = 1e-11
# A resample's Q'WQ is near the identity. Below this pivot, solving with it would lose digits.
_SMALLEST_PIVOT = 0.03
# The most numbers in one working array (8 MB), unless a single replicate needs more.
_ROOM = 2**20


def fit_frame(specification: Specification, frame: pd.DataFrame) -> LinearModel:
    """The specified model, fitted to `frame`."""
    arguments = {"data": frame, "tol": _TOLERANCE}
    formula, functions = specification.terms.formula, specification.functions
    return LinearModel.fit_call(ModelCall(lm, formula, arguments, {}, functions, is_sealed=True))


def replicate_coefficients(replicates: Replicates) -> tuple[tuple[str, ...], Floats]:
    """The names of the coefficients, and a row of them for each replicate."""
    specification, draws = replicates.specification, replicates.draws
    is_bootstrap = replicates.type == "bootstrap"
    model = fit_frame(specification, replicates.pool if is_bootstrap else specification.frame)
    variables = Variables(specification, replicates.pool)
    solver: Solver = Refit(model, variables, is_bootstrap)
    if model.rank and not model.source.dropped:
        if is_bootstrap and variables.go_by_row:
            solver = Reweight(model, solver)
        elif set(draws.slots).isdisjoint(symbols(model.terms.formula.right)):
            solver = Project(model, as_vector(variables.columns[specification.response]))
    return model.design.names, np.concatenate([solver(batch) for batch in draws.batches()])


class Decomposed:
    """The model's X, without its aliased columns, as QR."""

    def __init__(self, model: LinearModel) -> None:
        self.model = model
        self.rows = model.observations("fit")
        self.q, self.r = np.linalg.qr(self.rows.design_rows.matrix()[:, model.solution.kept])

    def coefficients(self, effects: NDArray[Any]) -> Floats:
        """For each row of coordinates in Q, a row of coefficients of X."""
        return self.model.with_aliased(np.linalg.solve(self.r, effects.T)).T


class Project(Decomposed):
    """Replicates in which only the response changes: each is projected on the same Q."""

    def __init__(self, model: LinearModel, responses: Floats) -> None:
        super().__init__(model)
        self.responses = responses

    def __call__(self, batch: Batch) -> Floats:
        """A row of coefficients for each replicate."""
        y, offset = self.responses[batch.positions[:, 0]], self.rows.frame.offset
        return self.coefficients((y if offset is None else y - offset) @ self.q)


class Reweight(Decomposed):
    """Resamples, each a fit that weights the rows by the number of times they were drawn.

    It moves the coefficients by ``R^-1 (Q'WQ)^-1 Q'We``, where e holds the residuals. All of X's
    bad scaling is in R, so these normal equations are as accurate as a fresh decomposition.
    """

    def __init__(self, model: LinearModel, refit: Solver) -> None:
        super().__init__(model)
        self.refit = refit
        self.q_and_e = np.asfortranarray(np.column_stack([self.q, model.residual_matrix]))
        self.centre = model.with_aliased(model.solution.coefficients).T
        self.products: Floats | None = None
        if self.q_and_e.size * model.rank <= _ROOM:
            products = self.q[:, :, None] * self.q_and_e[:, None]
            self.products = np.ascontiguousarray(products.reshape(len(self.q), -1))

    def __call__(self, batch: Batch) -> Floats:
        """A row of coefficients for each replicate."""
        size = max(
            _ROOM // (self.model.rank * max(self.model.rank, min(batch.rows, BLOCK_ROWS))), 1
        )
        return np.concatenate([self._solve(part) for part in batch.split(size)])

    def _solve(self, batch: Batch) -> Floats:
        sums = self._weighted_products(batch)
        gram, identity = sums[:, :, :-1], np.eye(self.model.rank)
        # The small ridge lets a singular one through, to be found by its pivot.
        pivots = np.linalg.cholesky(gram + 1e-9 * identity).diagonal(axis1=1, axis2=2)
        is_doubtful = pivots.min(axis=1) < _SMALLEST_PIVOT
        gram[is_doubtful] = identity
        moves = np.linalg.solve(gram, sums[:, :, -1:])[:, :, 0]
        estimates: Floats = self.centre + self.coefficients(moves)
        if is_doubtful.any():
            estimates[is_doubtful] = self.refit(Batch(batch.positions[is_doubtful], batch.slots))
        return estimates

    def _weighted_products(self, batch: Batch) -> Floats:
        """``Q'W[Q | e]`` for each replicate."""
        cells = batch.positions[:, 0] + batch.rows * np.arange(batch.count)[:, None]
        counts = np.bincount(cells.ravel(), minlength=cells.size)
        weights = counts.astype(float).reshape(batch.count, 1, batch.rows)
        # Many small products, as one large one would wait on BLAS's threads on a busy machine.
        if self.products is not None:
            return np.reshape(weights @ self.products, (batch.count, self.model.rank, -1))
        sums = np.zeros((batch.count, self.model.rank, self.model.rank + 1))
        for start in range(0, batch.rows, BLOCK_ROWS):
            block = self.q_and_e[start : start + BLOCK_ROWS]
            sums += (block.T[:-1] * weights[:, :, start : start + BLOCK_ROWS]) @ block
        return sums


class Refit:
    """Any replicates: the formula is evaluated on each, and each has a triangle of its own."""

    def __init__(self, model: LinearModel, variables: Variables, is_bootstrap: bool) -> None:
        self.design, self.variables = model.design, variables
        # Resampling rows cannot free an aliased column, but shuffling a column can.
        self.kept = model.solution.kept if is_bootstrap else np.arange(model.design.width)
        # Rounding can pass for rank at glm's tolerance, so a column that is well clear of the
        # earlier ones in the data gets lm's.
        factor, clearance = model.solution.factor, np.zeros(model.design.width)
        clearance[model.solution.kept] = np.abs(factor.diagonal()) / column_norms(factor)
        self.tolerance = np.clip(1e-5 * clearance[self.kept], _TOLERANCE, DEFAULT_TOLERANCE)

    def __call__(self, batch: Batch) -> Floats:
        """A row of coefficients for each replicate."""
        width = self.design.width + 1
        size = max(_ROOM // (max(batch.rows, width) * width), 1)
        parts = (each for part in batch.split(size) for each in self.variables.of(part))
        solved = np.concatenate([self._solve(count, values) for count, values in parts])
        estimates = np.full((batch.count, self.design.width), np.nan)
        estimates[:, self.kept] = solved
        return estimates

    def _solve(self, count: int, values: dict[int, Value]) -> Floats:
        arrays, width = encode(self.design, values), len(self.kept)
        blocks = self._blocks(arrays, values).reshape(width + 1, count, -1).transpose(1, 2, 0)
        triangles = np.array([absorb(empty_triangle(width + 1), block) for block in blocks])
        factors, effects = triangles[:, :width, :width], triangles[:, :width, width:]
        pivots = np.abs(factors.diagonal(axis1=1, axis2=2))
        is_finite = np.isfinite(triangles).all(axis=(1, 2))
        is_full = is_finite & (pivots > self.tolerance * column_norms(factors.swapaxes(0, 1))).all(
            1
        )
        estimates = np.full((count, width), np.nan)
        estimates[is_full] = np.linalg.solve(factors[is_full], effects[is_full])[:, :, 0]
        for i in np.flatnonzero(is_finite & ~is_full):
            lacks_level = any(
                not np.isin(np.arange(len(levels)), arrays[number].reshape(count, -1)[i]).all()
                for number, levels in self.design.levels.items()
            )
            estimates[i] = _deficient(triangles[i], blocks.shape[1], self.tolerance, lacks_level)
        return estimates

    def _blocks(self, arrays: Mapping[int, NDArray[Any]], values: dict[int, Value]) -> Floats:
        """The columns of ``[X | y]``, as rows."""
        y = as_vector(values[0])
        block = np.empty((len(y), self.design.width + 1), order="F")
        fill(self.design, arrays, slice(None), block)
        block[:, -1] = y - sum(as_vector(values[i]) for i in self.design.terms.offsets)
        # A transformation may leave gaps, and a row of zeros is as good as no row.
        block[np.isnan(block).any(axis=1)] = 0
        return block.T if len(self.kept) == self.design.width else block.T[[*self.kept, -1]]


def _deficient(triangle: Floats, rows: int, tolerance: Any, lacks_level: bool) -> Floats:
    """The coefficients of a replicate that has aliased columns, with NaN for those."""
    width = len(triangle) - 1
    solution = solve(triangle, width, rows, tolerance)
    estimates = np.full(width, np.nan)
    estimates[solution.kept] = solution.coefficients[:, 0]
    if lacks_level:
        # Without the baseline, the other levels' coefficients would change their meaning.
        estimates[~is_estimable(np.eye(width), triangle, solution)] = np.nan
    return estimates
