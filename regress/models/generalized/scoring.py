"""Fisher scoring (Nelder and Wedderburn 1972): one pass of the blocked solver for each step."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from operator import add
from typing import Any

import numpy as np

from regress.base.values import Floats, Positions
from regress.errors import DataError
from regress.fitting.least_squares import check_solvable
from regress.models.generalized.control import Control
from regress.models.generalized.distributions import Bernoulli, Binomial
from regress.models.generalized.families import Family
from regress.models.generalized.passes import Passes, Point, State, Totals, response_totals
from regress.numerics.triangle import Solution, estimates_of, merge, solve
from regress.printing.numbers import format_number
from regress.progress import with_progress

# A step that is halved this often has become too small to move the coefficients.
_MAX_HALVINGS = 60


@dataclass(frozen=True, eq=False)
class Scored:
    """Where a scoring ended. `triangle` and `solution` are of the last step, taken from `before`.

    `first_triangle` is that of the first step. `lowest` is the best
    point that was passed, if the deviance ever rose or the last step promised more than it gave.
    """

    point: Point
    before: Point
    deviance: float
    triangle: Floats
    solution: Solution
    first_triangle: Floats
    iterations: int
    converged: bool
    boundary: bool
    lowest: tuple[float, Point] | None = None


@dataclass(frozen=True, eq=False)
class Scoring:
    """The fit of some or all of the columns of X, on rows in memory or in partitions."""

    source: Any
    passes: Passes
    control: Control
    totals: Totals

    @classmethod
    def of(cls, source: Any, family: Family, control: Control) -> "Scoring":
        """The fit of all the columns, after a first look at the responses."""
        totals, distribution = (
            source.total(response_totals, Totals.joined, "scoring"),
            family.distribution,
        )
        if type(distribution) is Binomial and not totals.between:
            distribution = Bernoulli()
        return cls(source, Passes(distribution, family.link_function), control, totals)

    def total(self, measure: Callable[..., Any], *given: Any, combine: Any = add) -> Any:
        """One pass of a measure whose last arguments are the rows and the stripe."""
        return self.source.total(partial(measure, *given), combine, "scoring")

    def restricted(self, free: Any, held: Floats | None = None) -> "Scoring":
        """The fit of these columns alone, with the others at zero or at their `held` values."""
        passes = replace(self.passes, free=np.asarray(free, np.intp), held=held)
        return replace(self, passes=passes, control=replace(self.control, trace=False))

    @property
    def mean_response(self) -> float:
        """The weighted mean."""
        return float(self.totals.weighted_response / self.totals.weight)

    def run(self, start: Point | None = None) -> Scored:
        """Follow R's path, whose steps may raise the deviance; if that goes wrong, a safer one."""
        start = start or Point()
        state = self._state(start)
        scored = None if state.triangle is None else self._follow(start, state, False)
        if scored is not None and scored.lowest is None:
            return scored
        level = self._level_point()
        starts = [(self._state(level, False).deviance, level)]
        starts += [scored.lowest] if scored and scored.lowest else []
        _, best = min(starts, key=lambda each: np.nan_to_num(each[0], nan=np.inf))
        state = self._state(best)
        if state.triangle is None or not (scored := self._follow(best, state, True)):
            raise DataError(
                f"no coefficients were found that give valid means under the "
                f"{self.passes.link.name} link. Give some with start=, or use another link."
            )
        return scored

    def _state(self, point: Point, goes_on: bool = True) -> State:
        return self.total(self.passes.state, point, goes_on, combine=State.joined)  # type: ignore[no-any-return]

    @cached_property
    def free(self) -> Positions:
        """The columns that are fitted."""
        free = self.passes.free
        return np.arange(self.source.design.width) if free is None else free

    def solve(self, triangle: Floats) -> Solution:
        """The solution of one step."""
        check_solvable(triangle)
        return solve(triangle, len(self.free), self.source.count, self.control.tolerance)

    def _estimates(self, triangle: Floats) -> tuple[Positions, Floats]:
        return estimates_of(triangle, len(self.free), self.source.count, self.control.tolerance)

    def _coefficients(self, kept: Positions, estimates: Floats) -> Floats:
        if len(kept) == self.source.design.width:
            return estimates
        held = self.passes.held
        coefficients = np.zeros(self.source.design.width) if held is None else held.copy()
        coefficients[self.free[kept]] = estimates
        return coefficients

    def _level_point(self) -> Point:
        """The coefficients that give every row about the mean response."""
        with np.errstate(all="ignore"):
            level = float(self.passes.link.linkfun(np.array(self.mean_response)))
        level = level if math.isfinite(level) else 0.0
        triangle = self.total(self.passes.level_triangle, level, combine=merge)
        return Point(self._coefficients(*self._estimates(triangle)))

    def _follow(self, point: Point, state: State, must_fall: bool) -> Scored | None:
        """Steps until the deviance settles; None if there is no valid point to retreat to."""
        assert state.triangle is not None
        first, epsilon = state.triangle, self.control.epsilon
        lowest, has_risen = (math.inf, point), False
        for iteration in with_progress(range(1, self.control.maxit + 1), "scoring"):
            triangle = state.triangle
            assert triangle is not None
            kept, estimates = self._estimates(triangle)
            old = point.coefficients if point.is_feasible else None
            new, promised = self._coefficients(kept, estimates), math.inf
            if old is not None:
                lowest = (state.deviance, point) if state.deviance < lowest[0] else lowest
                move = triangle[:-1, :-1] @ (new - old)[self.free]
                promised = float(move @ move)
            size = abs(state.deviance) + 0.1
            # The last pass needs no triangle, and the promised fall tells which is the last.
            after, halvings = self._state(Point(new), promised > epsilon * size / 2), 0
            ceiling = state.deviance + epsilon * size if must_fall else math.inf
            left_range = not math.isfinite(after.deviance)
            while not after.deviance < ceiling:
                if old is None or (halvings := halvings + 1) > _MAX_HALVINGS:
                    return None
                new = (new + old) / 2
                after = self._state(Point(new))
            if self.control.trace:
                print(f"Deviance = {format_number(after.deviance)} Iterations - {iteration}")
            change = after.deviance - state.deviance
            has_risen |= old is not None and change > epsilon * size
            converged = abs(change) < epsilon * (abs(after.deviance) + 0.1)
            before, point = point, Point(new)
            if converged or iteration == self.control.maxit or not len(self.free):
                break
            state = self._state(point) if after.triangle is None else after
        is_stuck = converged and not halvings and old is not None and promised > size / 100
        is_astray = has_risen and (
            not converged or after.deviance > lowest[0] + 100 * epsilon * size
        )
        solution = self.solve(triangle)
        if halvings:
            solution = replace(solution, coefficients=new[self.free[kept], None])
        before = before if len(self.free) else point
        return Scored(
            *(point, before, after.deviance, triangle, solution, first),
            iterations=iteration if len(self.free) else 0,
            converged=converged or not len(self.free),
            boundary=left_range,
            lowest=lowest if (is_stuck or is_astray) and not must_fall else None,
        )

    def rao(self, smaller: Scored) -> float:
        """The score statistic, before the dispersion, for these columns against a smaller fit."""
        triangle = self.total(
            self.passes.score_triangle, smaller.before, smaller.point, combine=merge
        )
        return float(
            np.sum(self.solve(triangle).effects[int(self.source.design.terms.intercept) :] ** 2)
        )

    def pearson(self, scored: Scored) -> float:
        """Pearson's statistic, as R's estimate of the dispersion has it."""
        return float(self.total(self.passes.pearson, scored.before, scored.point))
