"""Interpolation by cubic splines."""

import numpy as np

from regress.numerics.triangle import Floats


def spline_points(x: Floats, y: Floats, count: int) -> tuple[Floats, Floats]:
    """Points of Forsythe, Malcolm and Moler's cubic spline, as R's ``spline`` gives them."""
    from scipy.interpolate import make_interp_spline

    x, first = np.unique(x, return_index=True)
    y, grid = y[first], np.linspace(x[0], x[-1], count)
    if len(x) < 4:
        return grid, np.polyval(np.polyfit(x - x[0], y, len(x) - 1), grid - x[0])
    # At each end the third derivative is that of the cubic through the last four points.
    ends = [[(3, 6 * _divided_difference(x[end], y[end]))] for end in (slice(4), slice(-4, None))]
    return grid, make_interp_spline(x, y, bc_type=ends)(grid)


def _divided_difference(x: Floats, y: Floats) -> float:
    for order in range(1, len(x)):
        y = np.diff(y) / (x[order:] - x[:-order])
    return float(y[0])
