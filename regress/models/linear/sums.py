"""What a fit loses or gains with a group of columns, from the triangle alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from regress.models.linear.criterion import residual_ss
from regress.numerics.triangle import (
    Floats,
    Solution,
    column_norms,
    is_estimable,
    select,
    solve,
)


class Change(NamedTuple):
    """How another model differs in rank and in residual sum of squares, and its own sum."""

    df: int
    sum_of_squares: float
    residual_ss: float


@dataclass(frozen=True, eq=False)
class Problem:
    """The triangle of ``[X | y]``, with what is needed to decide the rank of any part of X."""

    triangle: Floats
    rows: int
    tolerance: float

    @property
    def width(self) -> int:
        """The number of columns of X."""
        return len(self.triangle) - 1

    def part(self, columns: Sequence[int]) -> "Problem":
        """The problem of these columns of X alone."""
        return Problem(select(self.triangle, [*columns, self.width]), self.rows, self.tolerance)

    def solve(self) -> Solution:
        """The fit on all of X."""
        return solve(self.triangle, self.width, self.rows, self.tolerance)


def losses(problem: Problem, solution: Solution, groups: Sequence[range]) -> list[Change]:
    """The change as each group of columns leaves `solution`, the fit on all of X."""
    width, before = problem.width, residual_ss(solution)
    has_stand_in = np.zeros(width, dtype=bool)
    if solution.rank < width:
        has_stand_in = ~is_estimable(np.eye(width), problem.triangle, solution)
        has_stand_in[np.setdiff1d(np.arange(width), solution.kept)] = True

    # Row j of the inverse points along what column j alone contributes to the fitted values.
    directions = np.zeros((width, solution.rank))
    directions[solution.kept] = (solution.inverse.T / column_norms(solution.inverse.T)).T
    effects = solution.effects[:, 0]
    singles = (directions @ effects) ** 2

    def loss(group: range) -> Change:
        if has_stand_in[group.start : group.stop].any():
            smaller = problem.part([j for j in range(width) if j not in group]).solve()
            df = solution.rank - smaller.rank
            amount = max(0.0, residual_ss(smaller) - before) if df else 0.0
        elif len(group) == 1:
            df, amount = 1, singles[group.start]
        else:
            basis = np.linalg.qr(directions[group].T)[0]
            df, amount = len(group), np.sum((effects @ basis) ** 2)
        return Change(df, amount, before + amount)

    return [loss(group) for group in groups]


def gains(problem: Problem, base: Sequence[int], groups: Sequence[Sequence[int]]) -> list[Change]:
    """The change as each group of columns joins the `base` columns, which are independent."""
    offered = list(dict.fromkeys(j for group in groups for j in group))
    ordered, rank = problem.part([*base, *offered]).triangle, len(base)
    # One row and column stand for the whole base. The row keeps each offered column at its
    # full length, against which aliasing is judged.
    condensed = np.zeros((len(offered) + 2, len(offered) + 2), order="F")
    condensed[0] = [1, *column_norms(ordered[:rank, rank:])]
    condensed[1:, 1:] = ordered[rank:, rank:]
    remainder = Problem(condensed, problem.rows - rank + 1, problem.tolerance)
    place = {j: i for i, j in enumerate(offered, 1)}

    def gain(group: Sequence[int]) -> Change:
        larger = remainder.part([0, *(place[j] for j in group)]).solve()
        return Change(larger.rank - 1, np.sum(larger.effects[1:] ** 2), residual_ss(larger))

    return [gain(group) for group in groups]
