"""The largest of several correlated normal statistics, as a smooth function of the bound.

The tail is found at a few bounds. Its ratio to the tail of independent statistics stays near 1
and changes slowly, so a spline of that ratio gives the rest.
"""

from collections.abc import Callable

import numpy as np
from scipy import special

from regress.numerics.triangle import Floats
from regress.progress import with_progress

_SAMPLE_SIZE = 2**14
# Beyond these, a normal tail is too small to find by subtraction, and to have any weight.
_LAST_BOUND, _REACH = 6.0, 8.5
# The chain's grid shrinks with the spread of a statistic given the last; below this it is slow.
_LEAST_SPREAD = 0.1


def max_normal_tail(correlation: Floats, two_sided: bool) -> Callable[[Floats], Floats]:
    """The function P(max |Z| > c), or P(max Z > c), for a correlation of full rank."""
    from scipy.interpolate import make_interp_spline

    def independent(bounds: Floats) -> Floats:
        single = np.minimum(special.ndtr(-bounds) * (1 + two_sided), 1)
        return np.asarray(-special.expm1(len(correlation) * special.log1p(-single)))

    root = np.asarray(np.linalg.cholesky(correlation), float)
    is_chain = np.abs(np.tril(root, -2)).max() < 1e-10 and root.diagonal().min() > _LEAST_SPREAD
    # Evenly in this way, they are closest where the ratio bends most.
    lowest = 0.0 if two_sided else np.arcsinh(-_LAST_BOUND / 3)
    count = (20 if two_sided else 30) * (3 if is_chain else 1)
    nodes = 2 * np.sinh(np.linspace(lowest, np.arcsinh(_LAST_BOUND / 2), count))
    within = (_along_chain if is_chain else _by_sampling)(nodes, root, two_sided)
    ratio = make_interp_spline(nodes, (1 - within) / independent(nodes), 5)
    return lambda bounds: ratio(bounds.clip(nodes[0], nodes[-1])) * independent(bounds)


def _along_chain(bounds: Floats, root: Floats, two_sided: bool) -> Floats:
    """Where only neighbours are correlated, as the differences of consecutive means are.

    Each statistic then joins two independent normals, which are integrated out from the last.
    """
    from scipy.interpolate import CubicSpline

    points = np.linspace(-_REACH, _REACH, int(300 / root.diagonal().min()))
    density = np.exp(-(points[:, None] ** 2) / 2)
    columns, step = np.arange(len(bounds)), points[1] - points[0]

    def integral(pieces: Floats, ends: Floats) -> Floats:
        """Each bound's own piecewise polynomial, at that bound's ends."""
        ends = ends.clip(-_REACH, _REACH)
        places = np.minimum((ends + _REACH) // step, len(points) - 2).astype(int)
        powers = pieces[::-1, places, columns]
        return np.asarray(np.polynomial.polynomial.polyval(ends - points[places], powers, False))

    chances = np.ones((len(points), len(bounds)))
    for i in reversed(range(len(root))):
        pieces = CubicSpline(points, density * chances).antiderivative().c
        mean = points[:, None] * (root[i, i - 1] if i else 0)
        chances = integral(pieces, (bounds - mean) / root[i, i])
        if two_sided:
            chances -= integral(pieces, (-bounds - mean) / root[i, i])
        chances /= np.sqrt(2 * np.pi)
    return np.asarray(chances[0])


def _by_sampling(bounds: Floats, root: Floats, two_sided: bool) -> Floats:
    """Each statistic is drawn within the bounds, given those before it (Genz, 1992).

    All bounds share one quasi-random sample, so that the result is smooth and repeatable.
    """
    from scipy.stats import qmc

    uniforms = qmc.Sobol(len(root), seed=1).random(_SAMPLE_SIZE).T.copy()
    normals, found = np.empty_like(uniforms), []
    for bound in with_progress(bounds, "bounds", len(bounds)):
        chances = np.ones(_SAMPLE_SIZE)
        for i, row in enumerate(root):
            mean = row[:i] @ normals[:i]
            below = special.ndtr((-bound - mean) / row[i]) if two_sided else 0
            within = special.ndtr((bound - mean) / row[i]) - below
            normals[i] = special.ndtri(below + uniforms[i] * within).clip(-_REACH, _REACH)
            chances *= within
        found.append(chances.mean())
    return np.array(found)
