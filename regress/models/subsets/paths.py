"""The best subsets found so far, and the stepwise searches that propose them.

Each search takes the triangle of the free columns and the response, less what the forced columns
explain. Columns are in units of their original length.
"""

from bisect import insort
from collections.abc import Iterable

import numpy as np

from regress.numerics.triangle import DEFAULT_TOLERANCE, Floats, select, solve

Subset = frozenset[int]


class Leaders:
    """For each size up to `largest`, the `count` subsets with the least residual sum of squares."""

    def __init__(self, largest: int, count: int) -> None:
        self.largest = largest
        self.count = count
        self.by_size: list[list[tuple[float, Subset]]] = [[] for _ in range(largest + 1)]
        # The sum that a subset of each size has to beat.
        self.bars = np.full(largest + 1, np.inf)
        self._seen: set[Subset] = set()

    def offer(self, columns: Iterable[int], residual_ss: float) -> None:
        """Record this subset if it is among the best of its size."""
        subset = frozenset(columns)
        size = len(subset)
        if size > self.largest or residual_ss >= self.bars[size] or subset in self._seen:
            return
        self._seen.add(subset)
        ranking = self.by_size[size]
        insort(ranking, (residual_ss, subset), key=lambda entry: entry[0])
        del ranking[self.count :]
        if len(ranking) == self.count:
            self.bars[size] = ranking[-1][0]


def independent_columns(triangle: Floats) -> list[int]:
    """The columns that the forced and the earlier ones do not determine."""
    columns = [
        j for j in range(len(triangle) - 1) if np.linalg.norm(triangle[:, j]) > DEFAULT_TOLERANCE
    ]
    part = select(triangle, [*columns, len(triangle) - 1])
    return [columns[j] for j in solve(part, len(columns), len(triangle)).kept]


def offer_leading(triangle: Floats, order: list[int], leaders: Leaders) -> None:
    """Offer the first column of `order`, the first two, and so on."""
    effects = select(triangle, [*order, len(triangle) - 1])[:, -1]
    sums = np.cumsum(effects[::-1] ** 2)[::-1]
    for size in range(1, min(len(order), leaders.largest) + 1):
        leaders.offer(order[:size], sums[size])


def sums_with_each(columns: Floats, response: Floats) -> Floats:
    """The residual sum of squares of `response` on each row of `columns` alone, for any stack.

    A column of which nothing is left depends on those already in, and gets infinity.
    """
    squares = np.einsum("...ij,...ij->...i", columns, columns)
    is_new = squares > DEFAULT_TOLERANCE**2
    products = np.einsum("...ij,...j->...i", columns, response)
    total = np.einsum("...j,...j->...", response, response)[..., None]
    return np.where(is_new, total - products**2 / np.where(is_new, squares, 1), np.inf)


def forward(triangle: Floats, leaders: Leaders) -> None:
    """Add the column that helps most, again and again, offering every subset that is tried."""
    remainders, chosen = triangle.T.copy(), list[int]()
    while len(chosen) < leaders.largest:
        sums = sums_with_each(remainders[:-1], remainders[-1])
        order = np.argsort(sums, kind="stable")[: leaders.count].tolist()
        if sums[order[0]] == np.inf:
            return
        for j in order:
            leaders.offer([*chosen, j], sums[j])
        chosen.append(order[0])
        direction = remainders[order[0]] / np.linalg.norm(remainders[order[0]])
        remainders -= np.outer(remainders @ direction, direction)


def backward(triangle: Floats, leaders: Leaders, is_nested: bool = True) -> None:
    """Drop the column that helps least, again and again.

    Unless `is_nested`, the leading columns of each model on the way are offered too.
    """
    order = independent_columns(triangle)
    part = select(triangle, [*order, len(triangle) - 1])
    while order:
        leaders.offer(order, part[-1, -1] ** 2)
        if not is_nested:
            offer_leading(triangle, order, leaders)
        fit = solve(part, len(order), len(part), 0)
        weakest = int(np.argmin(fit.coefficients[:, 0] ** 2 / np.sum(fit.inverse**2, axis=1)))
        part = select(part, [j for j in range(len(part)) if j != weakest])
        del order[weakest]


def replacing(triangle: Floats, leaders: Leaders) -> None:
    """Miller's sequential replacement: add the next column, then swap while a swap helps."""
    inside, outside = list[int](), independent_columns(triangle)
    while outside and len(inside) < leaders.largest:
        inside.append(outside.pop(0))
        while True:
            # Row i has the sums with each column in place of member i, and that member first.
            sums = np.array([_sums_in_place_of(triangle, inside, i, outside) for i in inside])
            for leaving, row in zip(inside, sums, strict=True):
                for j in np.argsort(row, kind="stable")[: leaders.count]:
                    leaders.offer({*inside} - {leaving} | {[leaving, *outside][j]}, row[j])
            i, j = divmod(int(np.argmin(sums)), sums.shape[1])
            if not j or sums[i, j] >= sums[i, 0] - 1e-14:
                break
            inside.append(outside.pop(j - 1))
            outside.insert(0, inside.pop(i))


def _sums_in_place_of(
    triangle: Floats, inside: list[int], leaving: int, outside: list[int]
) -> Floats:
    staying = [j for j in inside if j != leaving]
    part = select(triangle, [*staying, leaving, *outside, len(triangle) - 1])
    remainders = part[len(staying) :, len(staying) :].T
    return sums_with_each(remainders[:-1], remainders[-1])
