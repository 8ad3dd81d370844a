"""Brent's root finder, for results that R prints to more digits than its ``uniroot`` secures.

The method is that of Brent (1973), Algorithms for Minimization without Derivatives, chapter 4,
which R's manual cites. Keep two points with the root between them. From the better one, step to
where interpolation through the latest points meets zero, provided that this goes less than three
quarters of the way to the other and that the steps are shrinking; otherwise go halfway. No step
is shorter than the resolution, half the tolerance plus two rounding errors, and the search ends
once halfway is that near.

Those constants are Brent's. For "shrinking" he, and scipy's ``brentq``, ask for less than half
the step before last. The points that R visits, recorded by fixtures/classical/uniroot.R, are
those of less than half the last step, and the printed digits depend on it.
"""

import math
import sys
from collections.abc import Callable
from typing import NamedTuple

# The default in R's manual.
TOLERANCE = sys.float_info.epsilon**0.25


class _Point(NamedTuple):
    x: float
    y: float


def find_root(function: Callable[[float], float], low: float, high: float, tol: float) -> float:
    """A point within `tol` of a change of sign, which the caller knows to lie in the bracket."""
    older, newest = (_Point(x, function(x)) for x in (low, high))
    across = older
    while True:
        best, far = sorted((newest, across), key=lambda point: abs(point.y))
        resolution = tol / 2 + 2 * sys.float_info.epsilon * abs(best.x)
        width, last_step = far.x - best.x, abs(newest.x - older.x)
        if best.y == 0 or abs(width) / 2 <= resolution:
            return best.x
        # Interpolation is tried only if the best point improves on the one that it replaced.
        replaced = older if best is newest else newest
        is_promising = last_step >= resolution and abs(best.y) < abs(replaced.y)
        step = _step_to_zero(best, {far, replaced}) if is_promising else math.inf
        if not (abs(step) < last_step / 2 and step / width < 0.75 - resolution / abs(2 * width)):
            step = width / 2
        x = best.x + (step if abs(step) >= resolution else math.copysign(resolution, step))
        older, newest = best, _Point(x, function(x))
        across = best if (newest.y > 0) == (far.y > 0) else far


def _step_to_zero(best: _Point, others: set[_Point]) -> float:
    """Lagrange's line or parabola for x, measured from `best`, as a function of y, at y = 0."""
    points = {best, *others}
    return math.fsum(
        (point.x - best.x) * math.prod(each.y / (each.y - point.y) for each in points - {point})
        for point in others
    )
