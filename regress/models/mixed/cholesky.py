"""The inverse of the Cholesky factor of ``Λ'Z'ZΛ + I``, by blocks.

The grouping factors are eliminated in turn, the largest first. Its block is diagonal, and so is
that of any factor in which it is nested, and there the inverse is as sparse as the factor itself.
Once crossing has joined most of the levels that are left, the rest is one dense matrix.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from scipy.linalg import lapack
from scipy.sparse.csgraph import connected_components

from regress.base.values import Floats, Positions
from regress.errors import DataError

# Up to this size, dense arithmetic is over before sparse arithmetic has checked its arguments.
DENSE_SIZE = 100
MAX_CROSSED = 12_000
_CHUNK_CELLS = 2**20


@dataclass(frozen=True, eq=False)
class InverseRoot:
    """K, the inverse of the lower factor ``[[inv(head), 0], [coupling, inv(tail)]]``.

    `head` and `coupling` are sparse, and None if all is dense. The matrix's inverse is ``K'K``.
    """

    head: Any
    coupling: Any
    tail: Floats
    log_determinant: float

    @property
    def split(self) -> int:
        """The number of rows in the head."""
        return 0 if self.head is None else int(self.head.shape[0])

    def times(self, columns: Floats) -> Floats:
        """K times a dense matrix."""
        if self.head is None:
            return self.tail @ columns
        top = self.head @ columns[: self.split]
        return np.vstack([top, self.tail @ (columns[self.split :] - self.coupling @ top)])

    def solve(self, columns: Floats) -> Floats:
        """K'K times a dense matrix."""
        half = self.times(columns)
        bottom = self.tail.T @ half[self.split :]
        if self.head is None:
            return bottom
        return np.vstack([self.head.T @ (half[: self.split] - self.coupling.T @ bottom), bottom])

    def diagonal_blocks(self, columns: Any, width: int) -> Floats:
        """The blocks of this width along the diagonal of ``B'K'KB``, for sparse or dense B."""
        if isinstance(columns, np.ndarray):
            return block_products(self.times(columns), width)
        blocks = np.zeros((columns.shape[1] // width, width, width))
        if self.head is not None:
            top = self.head @ columns[: self.split]
            columns = columns[self.split :] - self.coupling @ top
            effects = [top[:, i::width] for i in range(width)] if width > 1 else [top]
            for i, j in zip(*np.tril_indices(width), strict=True):
                blocks[:, i, j] = blocks[:, j, i] = effects[i].multiply(effects[j]).sum(axis=0)
        if size := len(self.tail):
            rows, step = columns.T.tocsr(), max(1, _CHUNK_CELLS // (size * width))
            for start in range(0, len(blocks), step):
                part = rows[start * width : (start + step) * width] @ self.tail.T
                blocks[start : start + step] += block_products(part.T, width)
        return blocks


def block_products(matrix: Floats, width: int) -> Floats:
    """The blocks of this width along the diagonal of ``matrix.T @ matrix``."""
    stacked = matrix.T.reshape(matrix.shape[1] // width, width, len(matrix))
    return np.asarray(np.einsum("lir,ljr->lij", stacked, stacked))


def inverse_root(matrix: Any, stages: Sequence[int]) -> InverseRoot:
    """K for a positive definite matrix, in which each grouping factor has `stages` rows in turn."""
    head = coupling = None
    log_determinant = 0.0
    for size in stages:
        if matrix.shape[0] <= DENSE_SIZE:
            break
        block = matrix[:size, :size]
        components = connected_components(block, directed=False)[1]
        if np.bincount(components).max() > min(matrix.shape[0] / 4, MAX_CROSSED):
            break
        own, share = _by_components(block.tocoo(), components)
        below = matrix[size:, :size] @ own.T
        if head is None or coupling is None:
            head, coupling = own, below
        else:
            head = sparse.bmat([[head, None], [-(own @ coupling[:size] @ head), own]], "csr")
            coupling = sparse.hstack([coupling[size:], below], "csr")
        matrix = matrix[size:, size:] - below @ below.T
        log_determinant += share
    if matrix.shape[0] > MAX_CROSSED:
        raise DataError(
            f"the crossed grouping factors have {matrix.shape[0]:,} random effects beside those "
            f"of the largest, and the limit is {MAX_CROSSED:,}."
        )
    tail, share = _dense(matrix if isinstance(matrix, np.ndarray) else matrix.toarray())
    return InverseRoot(head, coupling, tail, log_determinant + share)


def _dense(matrix: Floats) -> tuple[Floats, float]:
    if not len(matrix):
        return matrix, 0.0
    factor, failure = lapack.dpotrf(matrix.T, lower=True, overwrite_a=True)
    if failure:
        raise np.linalg.LinAlgError("not positive definite")
    log_determinant = 2 * float(np.log(factor.diagonal()).sum())
    return lapack.dtrtri(factor, lower=True, overwrite_c=True)[0], log_determinant


def _by_components(matrix: Any, components: Positions) -> tuple[Any, float]:
    """K and the log-determinant of a block-diagonal matrix. Blocks of one size go together."""
    sizes = np.bincount(components)[components]
    order = np.lexsort((components, sizes))
    slot, place = np.empty_like(order), np.empty_like(order)
    parts, log_determinant = [], 0.0
    for size in np.unique(sizes):
        members = order[sizes[order] == size].reshape(-1, size)
        slot[members], place[members] = np.arange(len(members))[:, None], np.arange(size)
        chosen = sizes[matrix.row] == size
        rows, columns = matrix.row[chosen], matrix.col[chosen]
        blocks = np.zeros((len(members), size, size))
        blocks[slot[rows], place[rows], place[columns]] = matrix.data[chosen]
        factors = np.linalg.cholesky(blocks)
        log_determinant += 2 * float(np.log(np.einsum("lii->li", factors)).sum())
        inverses = 1 / factors if size == 1 else np.linalg.inv(factors)
        i, j = np.tril_indices(size)
        parts.append((inverses[:, i, j].ravel(), members[:, i].ravel(), members[:, j].ravel()))
    cells, rows, columns = map(np.concatenate, zip(*parts, strict=True))
    return sparse.csr_array((cells, (rows, columns)), matrix.shape), log_determinant
