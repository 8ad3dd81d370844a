"""Least squares from one triangle: the R of a QR decomposition of ``[X | Y]``.

Blocks of rows are folded into the triangle one by one, so X is never held whole. The triangle
keeps every inner product of the columns, so any model on a subset of them follows from it alone.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import blas, lapack, rq

from regress.numerics.unlocked_lapack import tpqrt_in_place

Floats = NDArray[np.float64]
Positions = NDArray[np.intp]

DEFAULT_TOLERANCE = 1e-7
_WORTH_UNLOCKING = 10_000
# Inner products square this, and so lose five of the sixteen digits.
_MILD_CONDITION = 300
_ONE_THREAD = 300_000


def empty_triangle(size: int) -> Floats:
    """The triangle of no rows."""
    return np.zeros((size, size), order="F")


def absorb(triangle: Floats, block: Floats) -> Floats:
    """The triangle with these further rows. Both are overwritten if they are in Fortran order."""
    size = len(triangle)
    if not size or not len(block):
        return triangle
    panel = min(size, 8 if size <= 200 else 32)
    if block.size >= _WORTH_UNLOCKING and tpqrt_in_place(panel, triangle, block):
        return triangle
    return lapack.dtpqrt(0, panel, triangle, block, 1, 1)[0]  # type: ignore[no-any-return]


def triangle_of_blocks(blocks: Callable[[bool], Iterator[Floats]], size: int) -> Floats:
    """The triangle of many blocks, for a step of an iterative fit.

    If the columns are far from dependent, Cholesky's factor of their inner products is the same
    triangle to ten digits, in a third of the time. Otherwise the blocks are folded in one by one.
    `blocks` is told whether its blocks may be longer than suits the folding.
    """
    rest = blocks(True)
    products = _inner_products(next(rest))
    if _mild_factor(products) is not None:
        factor = _mild_factor(sum(map(_inner_products, rest), products))
        if factor is not None:
            return factor
    return reduce(absorb, blocks(False), empty_triangle(size))


def _inner_products(block: Floats) -> Floats:
    """In pieces too small for OpenBLAS to wake its threads, which would fight with ours."""
    rows, size = block.shape
    lengths = (n for n in (286, 143, 104, 52) if rows % n == 0 and n * size**2 <= _ONE_THREAD)
    pieces = block.T.reshape(size, -1, next(lengths, rows)).transpose(1, 0, 2)
    with np.errstate(over="ignore", invalid="ignore"):
        return np.asarray((pieces @ pieces.transpose(0, 2, 1)).sum(axis=0))


def _mild_factor(products: Floats) -> Floats | None:
    """Cholesky's factor, if the columns are so far from dependent that it is accurate."""
    norms = np.sqrt(products.diagonal())
    if not (norms.min() > 1e-100 and norms.max() < 1e100):
        return None
    factor, failed = lapack.dpotrf(products)
    if failed or np.abs(lapack.dtrtri(factor / norms)[0]).sum(axis=0).max() > _MILD_CONDITION:
        return None
    return factor  # type: ignore[no-any-return]


def merge(first: Floats, second: Floats) -> Floats:
    """The triangle of two sets of rows, from the triangle of each."""
    return absorb(np.array(first, order="F"), np.array(second, order="F"))


def select(triangle: Floats, columns: Sequence[int] | Positions) -> Floats:
    """The triangle of these columns alone, in this order."""
    return absorb(empty_triangle(len(columns)), np.array(triangle[:, list(columns)], order="F"))


def column_norms(matrix: Floats) -> Floats:
    """The length of each column, without overflow."""
    return np.hypot.reduce(matrix, axis=0, initial=0.0)  # type: ignore[no-any-return]


@dataclass(frozen=True, eq=False)
class Solution:
    """A least-squares fit of each response on the `kept` columns of X.

    `factor` is the triangle of the kept columns and `inverse` its inverse. `effects` holds the
    responses in the orthogonal basis of those columns: its squares are the sequential sums of
    squares. `residual_products` has the residual sums of squares on its diagonal.
    """

    kept: Positions
    factor: Floats
    inverse: Floats
    effects: Floats
    coefficients: Floats
    residual_products: Floats
    is_refined: bool = False

    @property
    def rank(self) -> int:
        """The number of columns kept."""
        return len(self.kept)

    def all_coefficients(self, width: int) -> Floats:
        """The coefficients of all `width` columns, with zero for the aliased."""
        coefficients = np.zeros((width, self.coefficients.shape[1]))
        coefficients[self.kept] = self.coefficients
        return coefficients

    @property
    def unscaled_covariance(self) -> Floats:
        """The inverse of X'X."""
        return self.inverse @ self.inverse.T


def solve(
    triangle: Floats, width: int, rows: int, tolerance: float = DEFAULT_TOLERANCE
) -> Solution:
    """Fit the responses on the first `width` columns, leaving out the aliased ones as R does."""
    kept, reduced = _without_aliased(triangle, width, rows, tolerance)
    rank = len(kept)
    factor, effects, rest = reduced[:rank, :rank], reduced[:rank, rank:], reduced[rank:, rank:]
    inverse = lapack.dtrtri(factor)[0] if rank else factor
    coefficients = blas.dtrsm(1.0, factor, effects) if rank else effects
    # With as many coefficients as rows, what is left is rounding error.
    residual_products = rest.T @ rest if rank < rows else np.zeros(rest.shape)
    return Solution(kept, factor, inverse, effects, coefficients, residual_products)


def estimates_of(
    triangle: Floats, width: int, rows: int, tolerance: float
) -> tuple[Positions, Floats]:
    """The kept columns and their coefficients for one response, which is all that a step needs."""
    kept, reduced = _without_aliased(triangle, width, rows, tolerance)
    rank = len(kept)
    return kept, blas.dtrsv(reduced[:rank, :rank], reduced[:rank, rank]) if rank else np.zeros(0)


def _without_aliased(
    triangle: Floats, width: int, rows: int, tolerance: float
) -> tuple[Positions, Floats]:
    """Drop each column that has less than `tolerance` of its length outside the earlier ones."""
    smallest = tolerance * column_norms(triangle[:, :width])
    if width <= rows and (np.abs(triangle.diagonal()[:width]) > smallest).all():
        return np.arange(width), triangle
    reduced, kept = np.array(triangle, order="F"), list[int]()
    for j in range(width):
        if abs(reduced[j, j]) > smallest[j] and len(kept) < rows:
            kept.append(j)
        elif len(kept) < rows and reduced[j, j + 1 :].any():
            # The dropped column's row still holds parts of the later columns.
            later = slice(j + 1, None)
            reduced[later, later] = merge(reduced[later, later], reduced[j : j + 1, later])
    remaining = [*kept, *range(width, len(triangle))]
    return np.array(kept, dtype=np.intp), reduced[np.ix_(remaining, remaining)]


def null_space(triangle: Floats, width: int, solution: Solution) -> Floats:
    """One column for each aliased column of X: a combination of columns that is zero."""
    aliased = np.setdiff1d(np.arange(width), solution.kept)
    basis = np.zeros((width, len(aliased)))
    if len(aliased):
        top = select(triangle, [*solution.kept, *aliased])[: solution.rank]
        if solution.rank:
            basis[solution.kept] = blas.dtrsm(-1.0, top[:, : len(top)], top[:, len(top) :])
        basis[aliased, np.arange(len(aliased))] = 1
    return basis


def is_estimable(combinations: Floats, triangle: Floats, solution: Solution) -> NDArray[np.bool_]:
    """Which rows of `combinations` have a value whichever aliased columns are left out.

    X's columns are measured by their lengths, so that the answer does not depend on their units.
    """
    width = combinations.shape[1]
    null_basis, norms = null_space(triangle, width, solution), column_norms(triangle[:, :width])
    units = np.where(norms > 0, norms, 1.0)
    sizes = np.outer(
        column_norms((combinations / units).T), column_norms(null_basis * units[:, None])
    )
    return np.asarray(~np.any(np.abs(combinations @ null_basis) > 1e-6 * sizes, axis=1))


def triangular_root(covariance: Floats) -> Floats:
    """An upper triangle that, times its own transpose, is this covariance matrix."""
    if not covariance.size or not np.isfinite(covariance).all():
        return np.full(covariance.shape, np.nan)
    spreads = np.sqrt(covariance.diagonal())
    units = np.where(spreads > 0, spreads, 1.0)
    # Unlike Cholesky's method, this takes a singular matrix too.
    variances, axes = np.linalg.eigh(covariance / np.outer(units, units))
    return np.asarray(units[:, None] * rq(axes * np.sqrt(np.maximum(variances, 0)), mode="r"))
