"""Brent's (1973) root finder, stopping where R's ``uniroot`` does.

R stops at a loose tolerance and prints more digits than that secures. Those digits depend on each
step taken, and scipy's ``brentq`` takes other steps.
"""

import math
import sys
from collections.abc import Callable


def find_root(function: Callable[[float], float], low: float, high: float, tol: float) -> float:
    """A point within `tol` of a change of sign, which the caller knows to lie in the bracket."""
    # b is the best point so far, a the one before, and the root lies between b and c.
    a, b, fa, fb = low, high, function(low), function(high)
    if fa == 0:
        return a
    c, fc = a, fa
    while True:
        last_step = b - a
        if abs(fc) < abs(fb):
            a, b, c, fa, fb, fc = b, c, b, fb, fc, fb
        least = 2 * sys.float_info.epsilon * abs(b) + tol / 2
        step = (c - b) / 2
        if abs(step) <= least or fb == 0:
            return b
        if abs(last_step) >= least and abs(fa) > abs(fb):
            s = fb / fa
            if a == c:  # The secant.
                p, q = (c - b) * s, 1 - s
            else:  # Inverse quadratic interpolation.
                u, v = fa / fc, fb / fc
                p, q = s * ((c - b) * u * (u - v) - (b - a) * (v - 1)), (u - 1) * (v - 1) * (s - 1)
            p, q = (p, -q) if p > 0 else (-p, q)
            if p < min(0.75 * (c - b) * q - abs(least * q) / 2, abs(last_step * q / 2)):
                step = p / q
        if abs(step) < least:
            step = math.copysign(least, step)
        a, fa = b, fb
        b += step
        fb = function(b)
        if (fb > 0 and fc > 0) or (fb < 0 and fc < 0):
            c, fc = a, fa
