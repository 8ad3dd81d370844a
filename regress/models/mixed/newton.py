"""The search for the variance parameters.

A factor and its negative give one covariance, so the search needs no bounds: a variance of zero is
an ordinary minimum, which Newton's method reaches as quickly as any other.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from regress.base.values import Floats
from regress.models.mixed.criterion import Point, Problem

# What the next step would gain, which is about the square of its length in standard errors.
_SETTLED = 1e-16
_CLOSE_ENOUGH = 1e-6
_NEGLIGIBLE = 1e-5
# With this many levels in every factor, the criterion is all but quadratic about one minimum.
_MANY_LEVELS = 100


class Optimum(NamedTuple):
    """Where a search ended, and whether that is a minimum."""

    point: Point
    has_converged: bool


def minimum(problem: Problem, steps: int, start: Sequence[Floats] | None = None) -> Optimum:
    """The least criterion within so many steps from `start`, or from starts of our own."""
    if start is not None:
        return _on_boundary(_descend(Point(problem, off_boundary(start)), steps))
    blocks = problem.layout.blocks
    point = Point(problem, [np.eye(k) for _, k in blocks])
    best = _descend(_rescaled(_rescaled(point)), steps)
    if min((span.stop - span.start) // k for span, k in blocks) < _MANY_LEVELS:
        # With few groups there may be one minimum on the boundary and another inside.
        for size in (0.1, 4.0) if problem.layout.size <= 10 * _MANY_LEVELS else ():
            other = _descend(Point(problem, [size * f for f in point.factors]), steps, best.point)
            if other.point.value < best.point.value - _CLOSE_ENOUGH:
                best = other
    return _on_boundary(best)


def lower_factor(root: Any) -> Floats:
    """The lower triangle, with no negative diagonal, that has the same ``root @ root.T``."""
    upper: Any = np.linalg.qr(root.T, mode="r")
    return np.asarray(upper.T * np.where(upper.diagonal() < 0, -1, 1) + 0.0)


def off_boundary(factors: Sequence[Floats]) -> list[Floats]:
    """Factors near these, with no variance of zero, where the gradient would vanish."""
    return [lower_factor(np.hstack([each, 0.02 * np.eye(len(each))])) for each in factors]


def _rescaled(point: Point) -> Point:
    """A step of Fellner and Schall, which finds the size of each variance from far away."""
    with suppress(np.linalg.LinAlgError):
        factors = []
        for factor, e, o in zip(point.factors, point.expected, point.observed, strict=True):
            spread = o / point.variance
            ratio = _power(factor.T @ e @ factor, -0.5) @ _power(factor.T @ spread @ factor, 0.5)
            factors.append(factor @ ratio)
        moved = Point(point.problem, off_boundary(factors))
        return moved if moved.value < point.value else point
    return point


def _power(matrix: Floats, exponent: float) -> Floats:
    values, vectors = np.linalg.eigh(matrix)
    return np.asarray(vectors * np.maximum(values, 1e-12) ** exponent @ vectors.T)


def scales(point: Point) -> Floats:
    """A natural size for a change in each parameter."""
    sizes = [np.linalg.norm(point.factors[t][i]) for t, i, _ in point.layout.entries]
    return np.maximum(sizes, 0.1)


def differences(function: Callable[[Floats], Floats], at: Floats, sizes: Floats) -> Floats:
    """A Hessian, from central differences of the gradient."""
    steps = 1e-4 * np.diag(sizes)
    rows = np.array([(function(at + h) - function(at - h)) / (2 * h.sum()) for h in steps])
    return np.asarray((rows + rows.T) / 2)


def _descend(point: Point, steps: int, known: Point | None = None) -> Optimum:
    """Newton's method. It gives up on coming close to a minimum that is already `known`."""
    problem, layout = point.problem, point.layout
    correction, gain, last_gain = np.zeros((len(layout.entries),) * 2), np.inf, np.inf

    def at(theta: Floats) -> Point:
        return Point(problem, layout.unpacked(theta))

    for count in range(steps):
        if known is not None and _is_near(point, known):
            return Optimum(known, True)
        theta, sizes, gradient = layout.packed(point.factors), scales(point), point.gradient()
        hessian = point.curvature()
        step = _step(hessian + correction, gradient, sizes)
        if count > 1 and -gradient @ step > 0.05 * gain and gain < 1:
            # In small samples the average information is too far from the truth.
            with suppress(np.linalg.LinAlgError):
                correction = differences(lambda x: at(x).gradient(), theta, sizes) - hessian
                step = _step(hessian + correction, gradient, sizes)
        last_gain, gain = gain, float(-gradient @ step)
        noise = 1e-14 * (abs(point.value) + problem.count)
        if gain < _SETTLED or (gain < noise and gain > last_gain / 2):
            break
        for length in 0.3 ** np.arange(12):
            with suppress(np.linalg.LinAlgError):
                trial = at(theta + length * step)
                if trial.value <= point.value - 1e-4 * length * gain + noise:
                    point = trial
                    break
        else:
            break
    return Optimum(point, gain < _CLOSE_ENOUGH)


def _is_near(one: Point, other: Point) -> bool:
    pairs = zip(one.factors, other.factors, strict=True)
    return 0 <= one.value - other.value < 0.01 and all(
        np.allclose(a @ a.T, b @ b.T, rtol=0.1, atol=0.01) for a, b in pairs
    )


def _step(hessian: Floats, gradient: Floats, sizes: Floats) -> Floats:
    """Newton's step, turned downhill where the curvature is negative, and of limited length."""
    values, vectors = np.linalg.eigh(hessian * np.outer(sizes, sizes))
    slopes = vectors.T @ (gradient * sizes)
    curvatures = np.maximum(np.maximum(np.abs(values), np.abs(slopes) / 2), 1e-7)
    return np.asarray(-sizes * (vectors @ (slopes / curvatures)))


def _on_boundary(optimum: Optimum) -> Optimum:
    """The same, with variances that only rounding keeps from zero set to zero."""
    point = optimum.point
    parts = [np.linalg.svd(each)[:2] for each in point.factors]
    if all(sizes[-1] > _NEGLIGIBLE for _, sizes in parts):
        return optimum
    factors = [lower_factor(axes * np.where(s > _NEGLIGIBLE, s, 0)) for axes, s in parts]
    exact = Point(point.problem, factors)
    return optimum._replace(point=exact) if exact.value < point.value + _CLOSE_ENOUGH else optimum
