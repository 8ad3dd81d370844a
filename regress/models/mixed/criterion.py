"""The profiled deviance and REML criterion, with their derivatives (Bates et al., section 3).

The rows are whitened by their weights, so that the response has covariance ``σ²V`` with
``V = I + ZΛΛ'Z'``. Λ repeats one small factor for each level of a term.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.linalg import lapack

from regress.base.values import Floats, Positions
from regress.models.mixed.cholesky import DENSE_SIZE, block_products, inverse_root


class Block(NamedTuple):
    """The columns of Z that belong to one term: `width` for each level in turn."""

    span: slice
    width: int

    def by_level(self, values: Floats) -> Floats:
        """The term's rows of a vector or matrix, with the level as a further first axis."""
        own = values[self.span]
        return own.reshape(len(own) // self.width, self.width, *values.shape[1:])


@dataclass(frozen=True, eq=False)
class Layout:
    """Z, and what can be worked out from it once. `stages` counts each factor's columns."""

    z: Any
    blocks: tuple[Block, ...]
    stages: tuple[int, ...]

    @property
    def size(self) -> int:
        """The number of random effects."""
        return int(self.z.shape[1])

    @cached_property
    def zt(self) -> Any:
        """Z'."""
        return self.z.T.tocsr()

    def _held(self, matrix: Any) -> Any:
        return matrix.toarray() if self.size <= DENSE_SIZE else sparse.csr_array(matrix)

    @cached_property
    def products(self) -> Any:
        """Z'Z."""
        return self._held(self.zt @ self.z)

    @cached_property
    def identity(self) -> Any:
        """I."""
        return self._held(sparse.identity(self.size))

    @cached_property
    def totals(self) -> list[Floats]:
        """Each term's diagonal blocks of Z'Z, summed over its levels."""
        folded = (
            self.z[:, span] @ np.tile(np.eye(k), ((span.stop - span.start) // k, 1))
            for span, k in self.blocks
        )
        return [each.T @ each for each in folded]

    @cached_property
    def _pattern(self) -> tuple[Positions, Positions, Positions]:
        """The row and column of each entry of Λ, and its place among those of the factors."""
        parts, first = [], 0
        for span, k in self.blocks:
            corners, (i, j) = (
                np.arange(span.start, span.stop, k)[:, None],
                np.divmod(range(k * k), k),
            )
            parts.append([corners + i, corners + j, 0 * corners + first + i * k + j])
            first += k * k
        rows, columns, places = (
            np.concatenate(each, axis=None) for each in zip(*parts, strict=True)
        )
        return rows, columns, places

    def repeated(self, factors: Sequence[Floats]) -> Any:
        """The matrix with each term's small matrix along the diagonal, once for each level."""
        rows, columns, places = self._pattern
        cells = np.concatenate(factors, axis=None)[places]
        if self.size > DENSE_SIZE:
            return sparse.csr_array((cells, (rows, columns)), (self.size, self.size))
        matrix = np.zeros((self.size, self.size))
        matrix[rows, columns] = cells
        return matrix

    @cached_property
    def entries(self) -> list[tuple[int, int, int]]:
        """The term, row and column of each parameter: the lower triangles, by columns."""
        widths = enumerate(block.width for block in self.blocks)
        return [(t, i, j) for t, k in widths for j in range(k) for i in range(j, k)]

    def unpacked(self, theta: Floats) -> list[Floats]:
        """The factors that have these parameters."""
        factors = [np.zeros((k, k)) for _, k in self.blocks]
        for (t, i, j), value in zip(self.entries, theta, strict=True):
            factors[t][i, j] = value
        return factors

    def packed(self, factors: Sequence[Floats]) -> Floats:
        """The parameters of these factors."""
        return np.array([factors[t][i, j] for t, i, j in self.entries])


@dataclass(frozen=True, eq=False)
class Problem:
    """What is to be fitted. `columns` is ``[X | y]``, with X orthonormal and y clear of it.

    `log_scale` is the log-determinant of the original X'X.
    """

    layout: Layout
    columns: Floats
    count: int
    log_weights: float
    log_scale: float
    is_reml: bool

    @property
    def df(self) -> int:
        """What the residual sum of squares is divided by."""
        return self.count - int(self.columns.shape[1] - 1) * self.is_reml

    @cached_property
    def sums(self) -> Floats:
        """Z'[X | y]."""
        return np.asarray(self.layout.zt @ self.columns)


class Point:
    """The penalised least-squares solution for given factors."""

    def __init__(self, problem: Problem, factors: Sequence[Floats]) -> None:
        layout = problem.layout
        self.problem, self.layout, self.factors = problem, layout, factors
        self.scaling = layout.repeated(factors)
        self.half = layout.repeated([each.T for each in factors]) @ layout.products
        self.root = inverse_root(self.half @ self.scaling + layout.identity, layout.stages)
        spherical = self.root.solve(self.scaling.T @ problem.sums)
        # Sums of squares of what is left lose no digits, as differences of sums of squares would.
        self._left = problem.columns - layout.z @ (self.scaling @ spherical)
        triangle = np.linalg.cholesky(self._left.T @ self._left + spherical.T @ spherical).T
        # With `triangle` as the root of X'V⁻¹X, `inverse` is a root of the unscaled covariance.
        self.triangle = triangle[:-1, :-1]
        self.inverse = lapack.dtrtri(self.triangle)[0] if len(self.triangle) else self.triangle
        self.beta = self.inverse @ triangle[:-1, -1]
        self.squares = float(triangle[-1, -1] ** 2)
        self.spherical = spherical[:, -1] - spherical[:, :-1] @ self.beta
        self.spherical_x, self._spherical = spherical[:, :-1], spherical

    @property
    def variance(self) -> float:
        """The best σ²."""
        return self.squares / self.problem.df

    def deviance(self, variance: float) -> float:
        """Minus twice the log-likelihood, or the REML criterion, at this σ²."""
        problem = self.problem
        total = self.root.log_determinant - problem.log_weights + self.squares / variance
        if problem.is_reml:
            total += 2 * float(np.log(self.triangle.diagonal()).sum()) + problem.log_scale
        return total + problem.df * math.log(2 * math.pi * variance)

    @cached_property
    def value(self) -> float:
        """The same at the best σ²."""
        return self.deviance(self.variance)

    @cached_property
    def _scores(self) -> tuple[Floats, Floats]:
        """Z'V⁻¹X times `inverse`, and Z'V⁻¹ times the residuals from the fixed effects."""
        sums = self.layout.zt @ self._left
        for block, factor in zip(self.layout.blocks, self.factors, strict=True):
            # Those sums all but cancel for a large factor, whose transpose turns them into u.
            if np.linalg.svd(factor, compute_uv=False)[-1] > 100:
                own = np.linalg.inv(factor).T @ block.by_level(self._spherical)
                sums[block.span] = own.reshape(-1, sums.shape[1])
        return sums[:, :-1] @ self.inverse, sums[:, -1] - sums[:, :-1] @ self.beta

    @property
    def loadings(self) -> Floats:
        """How each random effect bears on the fixed ones, when those are made orthonormal."""
        return self._scores[0]

    @cached_property
    def expected(self) -> list[Floats]:
        """The derivative of the log-determinants by each term's ΛΛ'."""
        layout, results = self.layout, []
        for t, ((span, k), factor) in enumerate(zip(layout.blocks, self.factors, strict=True)):
            # Two forms of the blocks of Z'V⁻¹Z: one cancels for small factors, one for large.
            if np.linalg.svd(factor, compute_uv=False)[-1] > 0.01:
                blocks = np.eye(k) - self.root.diagonal_blocks(layout.identity[:, span], k)
                inverse = np.linalg.inv(factor)
                total = inverse.T @ blocks.sum(axis=0) @ inverse
            else:
                total = layout.totals[t] - self.root.diagonal_blocks(self.half[:, span], k).sum(0)
            if self.problem.is_reml:
                total -= block_products(self.loadings[span].T, k).sum(axis=0)
            results.append(total)
        return results

    @cached_property
    def observed(self) -> list[Floats]:
        """Minus the derivative of the sum of squares by each term's ΛΛ'."""
        scores = (block.by_level(self._scores[1]) for block in self.layout.blocks)
        return [each.T @ each for each in scores]

    def slopes(self, variance: float) -> list[Floats]:
        """The derivative of `deviance` by each term's ΛΛ'."""
        return [e - o / variance for e, o in zip(self.expected, self.observed, strict=True)]

    def gradient(self, variance: float | None = None) -> Floats:
        """The derivative by the parameters, of `value` or of the deviance at this σ²."""
        slopes = self.slopes(variance or self.variance)
        return self.layout.packed([2 * g @ f for g, f in zip(slopes, self.factors, strict=True)])

    def change(self, term: int, row: int, column: int) -> Floats:
        """The derivative of a term's ΛΛ' by one entry of its factor."""
        change = np.zeros(self.factors[term].shape)
        change[row] = self.factors[term][:, column]
        return change + change.T

    def curvature(self) -> Floats:
        """Nearly the Hessian of `value`: the average information of Gilmour et al. (1995)."""
        layout, scores, slopes = self.layout, self._scores[1], self.slopes(self.variance)
        moves = np.zeros((layout.size, len(layout.entries)))
        for n, (t, i, j) in enumerate(layout.entries):
            block = layout.blocks[t]
            moves[block.span, n] = (block.by_level(scores) @ self.change(t, i, j)).ravel()
        random, fixed = self.root.times(self.half @ moves), self.loadings.T @ moves
        information = moves.T @ (layout.products @ moves) - random.T @ random - fixed.T @ fixed
        information -= np.outer(scores @ moves, scores @ moves / self.squares)
        bend = [
            [2 * slopes[t][i, k] if (t, j) == (u, m) else 0 for u, k, m in layout.entries]
            for t, i, j in layout.entries
        ]
        return np.asarray(information / self.variance + bend)
