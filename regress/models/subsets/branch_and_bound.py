"""The best subsets of each size, by branch and bound (Furnival and Wilson, 1974).

A node has some columns in, some out and the rest undecided. It branches on the undecided column
that would be missed most. Nodes of one depth have arrays of one shape, so thousands are worked
at once. Both sides are kept as vectors and not as cross-products, which would square the
condition number.
"""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regress.errors import DataError
from regress.models.subsets.paths import (
    Leaders,
    backward,
    forward,
    independent_columns,
    sums_with_each,
)
from regress.numerics.triangle import Floats, Positions, merge, solve
from regress.progress import Progress

# Work is counted in the numbers that nodes hold. These are about a minute and about an hour.
WORK_LIMIT = 4e9
REALLY_BIG_WORK_LIMIT = 240e9
_BATCH_NUMBERS = 250_000
# Makes dependent columns independent, so that bounds exist, while barely changing any sum.
_RIDGE = 1e-9
# Bounds are lowered by this share, so that rounding never cuts off a winner.
_SLACK = 1e-6


@dataclass(eq=False)
class _Nodes:
    """Nodes of one depth. The first axis runs over the nodes, and the second over columns."""

    is_in: NDArray[np.bool_]
    undecided: Positions
    # The undecided columns and the response, less what the columns that are in explain.
    columns: Floats
    response: Floats
    # For the model of all columns that are not out: what each undecided one alone contributes,
    # the response in that model's space, and its residual sum of squares.
    duals: Floats
    effects: Floats
    floor: Floats

    def __len__(self) -> int:
        return len(self.floor)

    def __getitem__(self, rows: Any) -> "_Nodes":
        return _Nodes(*(getattr(self, field.name)[rows] for field in fields(self)))


def exhaustive(triangle: Floats, leaders: Leaders, work_limit: float) -> None:
    """Offer every subset that could be among the leaders."""
    forward(triangle, leaders)
    backward(triangle, leaders)
    root = _root(triangle)
    batch = max(4, _BATCH_NUMBERS // triangle.size)
    work, is_complete = _probe(root[[0]], leaders, 4 * batch)
    if work_limit < work < 100 * work_limit:
        # The first probe has found better leaders, which cut off more.
        work = _probe(root[[0]], leaders, 16 * batch)[0]
    if work > work_limit:
        raise _too_large(len(triangle) - 1, leaders.largest, work)
    stack, work = [] if is_complete else [root], 0
    with Progress("subsets") as progress:
        while stack:
            children = _children(stack.pop(), leaders)
            stack += [children[start : start + batch] for start in range(0, len(children), batch)]
            work += children.columns.size
            progress.advance(len(children))
            # A sample can miss the few branches that hold most of the tree.
            if work > 2 * work_limit:
                raise _too_large(len(triangle) - 1, leaders.largest, work)


def _too_large(width: int, largest: int, work: float) -> DataError:
    advice = " really_big=True allows up to about an hour." * (work < REALLY_BIG_WORK_LIMIT)
    return DataError(
        f"an exhaustive search of {width} variables, in subsets of up to {largest}, would take too "
        f'long on this data. Use method="forward" or method="backward", or a smaller nvmax.{advice}'
    )


def _probe(nodes: _Nodes, leaders: Leaders, sample: int) -> tuple[float, bool]:
    """Knuth's estimate of the work, from a sample of each depth, and whether that was all."""
    work, weight = 0.0, 1.0
    while len(nodes):
        work += weight * nodes.columns.size
        nodes = _children(nodes, leaders)
        if len(nodes) > sample:
            spacing = len(nodes) / sample
            # Evenly through the sizes and bounds, which varies less than a random sample.
            order = np.lexsort((nodes.floor, nodes.is_in.sum(axis=1)))
            nodes = nodes[order[((np.arange(sample) + 0.5) * spacing).astype(int)]]
            weight *= spacing
    return work, weight == 1


def _root(triangle: Floats) -> _Nodes:
    width = len(triangle) - 1
    is_singular = len(independent_columns(triangle)) < width
    ridge = np.diag([_RIDGE * is_singular] * width + [0])
    full = solve(merge(triangle, ridge), width, width + 1, 0)
    parts = (
        *(np.zeros(width, dtype=bool), np.arange(width), triangle.T[:-1], triangle.T[-1]),
        *(full.inverse, full.effects[:, 0], full.residual_products[0, 0]),
    )
    return _Nodes(*(np.array(part, order="C")[None] for part in parts))


def _children(nodes: _Nodes, leaders: Leaders) -> _Nodes:
    """Offer each node with one more column, and split those that may still hold a leader."""
    sizes = nodes.is_in.sum(axis=1)
    sums = sums_with_each(nodes.columns, nodes.response)
    for i, j in np.argwhere(sums < leaders.bars[sizes + 1, None]):
        leaders.offer([*np.flatnonzero(nodes.is_in[i]).tolist(), nodes.undecided[i, j]], sums[i, j])

    costs = np.einsum("nij,nj->ni", nodes.duals, nodes.effects) ** 2
    costs /= np.einsum("nij,nij->ni", nodes.duals, nodes.duals)
    rows, pivots = np.arange(len(nodes)), costs.argmax(axis=1)
    # A subset that takes t undecided columns leaves out one at least as costly as the (t + 1)th.
    ranked = np.sort(costs, axis=1)[:, ::-1]
    bounds = nodes.floor[:, None] + np.column_stack([ranked, np.zeros(len(nodes))])
    taken = np.arange(bounds.shape[1])
    bars = np.append(leaders.bars, np.full(len(taken), -np.inf))[sizes[:, None] + taken]
    # Subsets with one more column have just been offered.
    may_take = (bounds[:, 2:] * (1 - _SLACK) < bars[:, 2:]).any(axis=1)
    may_take &= sums[rows, pivots] < np.inf
    may_leave = (bounds[:, :1] * (1 - _SLACK) < bars[:, 2:-1]).any(axis=1)

    parents = np.concatenate([rows[may_leave], rows[may_take]])
    children, pivots = nodes[parents], pivots[parents]
    left, took = slice(may_leave.sum()), slice(may_leave.sum(), None)
    children.undecided, numbers = _without(children.undecided, pivots)
    children.columns, columns = _without(children.columns, pivots)
    children.duals, duals = _without(children.duals, pivots)
    children.is_in[np.arange(len(children))[took], numbers[took]] = True
    _project_out(columns[took], children.columns[took], children.response[took])
    _project_out(duals[left], children.duals[left], children.effects[left])
    children.floor[left] += ranked[may_leave, 0]
    return children


def _without(array: NDArray[Any], pivots: Positions) -> tuple[NDArray[Any], NDArray[Any]]:
    """Each node's entries less its pivot's, whose place the last takes; and the pivots' entries."""
    rows = np.arange(len(array))
    removed = array[rows, pivots]
    array[rows, pivots] = array[:, -1]
    return array[:, :-1], removed


def _project_out(directions: Floats, vectors: Floats, target: Floats) -> None:
    """One step of modified Gram-Schmidt for each node, in place."""
    units = directions / np.linalg.norm(directions, axis=1, keepdims=True)
    vectors -= np.einsum("nij,nj->ni", vectors, units)[:, :, None] * units[:, None]
    target -= np.einsum("nj,nj->n", target, units)[:, None] * units
