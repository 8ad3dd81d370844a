"""Indices, counted from 0, drawn with unequal probabilities."""

import numpy as np

from regress.rng.arguments import Floats, Integers
from regress.rng.indices import each_with_uniform
from regress.rng.stream import Stream


def weighted_indices(stream: Stream, p: Floats, size: int, replace: bool) -> Integers:
    """Draw `size` indices with probabilities `p`, by the method that R would choose."""
    if replace and np.count_nonzero(len(p) * p > 0.1) > 200:
        return _by_alias(stream, p, size)
    order = _descending_order(p)
    if replace:
        return order[np.cumsum(p[order])[:-1].searchsorted(stream.uniforms(size))]
    return order[_one_after_another(p[order], stream.uniforms(size))]


def _by_alias(stream: Stream, p: Floats, size: int) -> Integers:
    """Walker's alias method (Ripley 1987, Stochastic Simulation, algorithm 3.13)."""
    n = len(p)
    heights = p * n
    short, tall = np.flatnonzero(heights < 1), np.flatnonzero(heights >= 1)
    # Each short column is topped up from the first tall one, which may become short in its turn.
    queue, height, alias = [*short.tolist(), *tall[::-1].tolist()], heights.tolist(), np.arange(n)
    first_tall = len(short)
    for place, column in enumerate(queue):
        if not place < first_tall < n:
            break
        alias[column] = donor = queue[first_tall]
        height[donor] += height[column] - 1
        first_tall += height[donor] < 1
    columns, uniforms = each_with_uniform(stream, n, size)
    return np.where(uniforms < np.array(height)[columns], columns, alias[columns])


def _one_after_another(p: Floats, uniforms: Floats) -> list[int]:
    """Invert the distribution of the items that are left, with their sums in a binary tree."""
    leaves = 2 ** (len(p) - 1).bit_length()
    levels = [np.concatenate([p, np.zeros(leaves - len(p))])]
    while len(levels[0]) > 1:
        levels.insert(0, levels[0][::2] + levels[0][1::2])
    # The children of node k are 2k and 2k + 1.
    mass = np.concatenate([[0.0], *levels]).tolist()
    taken, total = [], 1.0
    for uniform in uniforms.tolist():
        target, node = total * uniform, 1
        while node < leaves:
            node *= 2
            if mass[node] == 0 or (target > mass[node] and mass[node + 1] > 0):
                target -= mass[node]
                node += 1
        taken.append(node - leaves)
        total -= mass[node]
        mass[node] = 0.0
        while node := node // 2:
            mass[node] = mass[2 * node] + mass[2 * node + 1]
    return taken


def _descending_order(p: Floats) -> Integers:
    """The order of `p` from the largest down. Ties fall as heapsort leaves them, as in R."""
    order = np.argsort(-p)
    ordered = p[order]
    if not (ordered[1:] == ordered[:-1])[ordered[1:] > 0].any():
        return order
    keys, heap = p.tolist(), list(range(len(p)))

    def sift_down(item: int, place: int, end: int) -> None:
        while (child := 2 * place + 1) < end:
            if child + 1 < end and keys[heap[child + 1]] < keys[heap[child]]:
                child += 1
            if keys[item] <= keys[heap[child]]:
                break
            heap[place], place = heap[child], child
        heap[place] = item

    for place in reversed(range(len(p) // 2)):
        sift_down(heap[place], place, len(p))
    for end in reversed(range(1, len(p))):
        item, heap[end] = heap[end], heap[0]
        sift_down(item, 0, end)
    return np.array(heap)
