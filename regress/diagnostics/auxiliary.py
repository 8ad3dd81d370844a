"""The side regressions that tests make, a block of rows at a time."""

from collections.abc import Iterable

import numpy as np

from regress.base.values import Floats
from regress.numerics.triangle import Solution, absorb, empty_triangle, solve


def auxiliary_fit(blocks: Iterable[tuple[slice, Floats]], target: Floats) -> Solution:
    """The unweighted fit of `target` on columns that come as stretches of rows."""
    triangle = None
    for stretch, columns in blocks:
        block = np.asfortranarray(np.column_stack([columns, target[stretch]]))
        triangle = absorb(empty_triangle(block.shape[1]) if triangle is None else triangle, block)
    assert triangle is not None
    return solve(triangle, len(triangle) - 1, len(target))
