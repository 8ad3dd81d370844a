"""The profile likelihood of each parameter (Bates et al., section 5.2).

An interval ends where the signed root of the rise in deviance meets the normal quantile.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
from scipy.optimize import brentq, minimize

from regress.base.values import Floats
from regress.errors import DataError
from regress.models.mixed.control import control_of
from regress.models.mixed.criterion import Point
from regress.models.mixed.model import MixedModel
from regress.models.mixed.newton import differences, lower_factor, minimum, off_boundary
from regress.models.mixed.variances import standardised

# The least deviance with one parameter held at a value.
Profile = Callable[[float], float]


def profile_ends(model: MixedModel, number: int, cutoff: float) -> list[float]:
    """The interval of one parameter, counted through the rows of ``confint``."""
    model, places = model.by_likelihood, _places(model)
    sigma = model.sigma()
    if number > len(places):
        j = number - len(places) - 1
        estimate, limits = model.fixef().iloc[j], (-math.inf, math.inf)
        step = cutoff * sigma * float(np.linalg.norm(model.covariance.root[j]))
    elif number == len(places):
        estimate, limits = sigma, (1e-4 * sigma, math.inf)
        step = cutoff * sigma / math.sqrt(2 * model.nobs())
    else:
        t, held = places[number]
        term, lower = model.random[t], sigma * model.lowers[t]
        spreads, correlations = standardised(lower @ lower.T)
        step = cutoff / math.sqrt(2 * term.count)
        if len(held) == 1:
            estimate, limits = spreads[held[0]], (0.0, math.inf)
            step *= max(estimate, 0.3 * sigma * float(np.linalg.norm(term.basis[held[0]])))
        else:
            estimate, limits, step = np.nan_to_num(correlations[held]), (-1.0, 1.0), step / 2

    def profile() -> Profile:
        if number > len(places):
            return _of_fixed_effect(model, j)
        return _Held(model, *(places[number] if number < len(places) else (None, ())))

    best = model.criterion()
    return [_end(profile(), best, cutoff, float(estimate), step, limit) for limit in limits]


def _places(model: MixedModel) -> list[tuple[int, tuple[int, ...]]]:
    """The term and the effects of each standard deviation and correlation."""
    return [
        (t, held)
        for t, term in enumerate(model.random)
        for size in (1, 2)
        for held in combinations(range(term.width), size)
    ]


def _end(
    profile: Profile, best: float, cutoff: float, start: float, step: float, limit: float
) -> float:
    """Where the profile crosses the cutoff on the way to `limit`, or else `limit`."""

    @cache
    def excess(value: float) -> float:
        rise = 0 if value == start else profile(value) - best
        if rise < -1e-3:
            raise DataError("profiling found a better fit, so the model had not converged.")
        return math.sqrt(max(rise, 0)) - cutoff

    near = start
    for _ in range(30):
        if near == limit:
            break
        far = min(near + step, limit) if limit > start else max(near - step, limit)
        if excess(far) > 0:
            return float(brentq(excess, near, far, xtol=1e-8 * step))
        near, step = far, 1.5 * step
    return limit


def _of_fixed_effect(model: MixedModel, j: int) -> Profile:
    problem, plain = model.point.problem, model.setup.plain
    direction, x = plain.inverse[j], problem.columns[:, :-1]
    free = x @ np.linalg.qr(direction[:, None], "complete")[0][:, 1:]
    held, factors = x @ direction / (direction @ direction), list(model.factors)

    def profile(value: float) -> float:
        response = problem.columns[:, -1] - held * (value - plain.coefficients[j, 0])
        smaller = replace(problem, columns=np.column_stack([free, response]))
        point = minimum(smaller, control_of(model.call).steps, factors).point
        factors[:] = point.factors
        return point.value

    return profile


class _Held:
    """The profile of σ, or of a standard deviation or a correlation of term `t`.

    The parameters are log σ and the factors of the covariances themselves. The term's factor is in
    the units of its variables, with the held effects first: the first entry is then a standard
    deviation, and the second row has the correlation's direction.
    """

    def __init__(self, model: MixedModel, t: int | None, held: tuple[int, ...]) -> None:
        self.model, self.t, self.held = model, t, held
        self.layout, self.sigma = model.point.layout, model.sigma()
        # From each term's factor here to the one that the criterion takes.
        self.maps = [np.eye(term.width) for term in model.random]
        self.unit = self.sigma
        if t is not None:
            basis = model.random[t].basis
            order = [*held, *(i for i in range(len(basis)) if i not in held)]
            sizes = np.linalg.norm(basis, axis=1)
            self.maps[t] = np.linalg.inv((basis / sizes[:, None])[order])
            self.unit *= sizes[held[0]]
        self.factors, self.log_sigma = list(model.factors), 0.0
        fixed = (t, 0, 0) if len(held) == 1 else (t, 1, 0)
        self.free = np.array([each != fixed for each in self.layout.entries] + [t is not None])
        self.whitening: Floats | None = None

    def _evaluated(self, x: Floats, value: float) -> tuple[float, Floats, list[Floats]]:
        """The deviance, its gradient and the factors, at the free parameters `x`."""
        layout, t, whole = self.layout, self.t, np.zeros(len(self.free))
        whole[self.free] = x
        lowers, log_sigma = layout.unpacked(whole[:-1]), whole[-1]
        if t is None:
            log_sigma = math.log(value / self.sigma)
        elif len(self.held) == 1:
            lowers[t][0, 0] = value / self.unit
        else:
            # Squares keep both standard deviations positive, and so the correlation's sign.
            (a, b), direction = lowers[t].diagonal()[:2], np.array([value, math.sqrt(1 - value**2)])
            lowers[t][0, 0], lowers[t][1, :2] = a**2, b**2 * direction
        ratio = math.exp(min(max(log_sigma, -20), 20))
        factors = [m @ lower for m, lower in zip(self.maps, lowers, strict=True)]
        point = Point(self.model.point.problem, [each / ratio for each in factors])
        variance = (self.sigma * ratio) ** 2
        slopes = [
            2 * g @ f / ratio**2 for g, f in zip(point.slopes(variance), factors, strict=True)
        ]
        by_sigma = 2 * (point.problem.df - point.squares / variance)
        by_sigma -= sum(np.vdot(g, f) for g, f in zip(slopes, factors, strict=True))
        slopes = [m.T @ g for m, g in zip(self.maps, slopes, strict=True)]
        if t is not None and len(self.held) == 2:
            slopes[t][0, 0] *= 2 * a
            slopes[t][1, 1] = 2 * b * slopes[t][1, :2] @ direction
        return (
            point.deviance(variance),
            np.append(layout.packed(slopes), by_sigma)[self.free],
            factors,
        )

    def _start(self) -> Floats:
        near = zip(self.maps, off_boundary(self.factors), strict=True)
        lowers = [lower_factor(np.linalg.solve(m, each)) for m, each in near]
        if self.t is not None and len(self.held) == 2:
            own = lowers[self.t]
            own[[0, 1], [0, 1]] = np.sqrt(np.linalg.norm(own[:2], axis=1))
        return np.extract(self.free, np.append(self.layout.packed(lowers), self.log_sigma))

    def __call__(self, value: float) -> float:
        start = self._start()
        if self.whitening is None:
            sizes = np.maximum(np.abs(start), 0.1)
            hessian = differences(lambda x: self._evaluated(x, value)[1], start, sizes)
            values, vectors = np.linalg.eigh(hessian * np.outer(sizes, sizes))
            self.whitening = sizes[:, None] * vectors / np.sqrt(np.maximum(np.abs(values), 0.1))
        whitening = self.whitening

        def objective(step: Floats) -> tuple[float, Floats]:
            with suppress(np.linalg.LinAlgError):
                deviance, gradient, _ = self._evaluated(start + whitening @ step, value)
                return deviance, whitening.T @ gradient
            return math.inf, np.zeros(len(step))

        found = minimize(objective, 0 * start, jac=True, method="BFGS", options={"gtol": 1e-5})
        best = start + whitening @ found.x
        deviance, _, self.factors = self._evaluated(best, value)
        self.log_sigma = best[-1] if self.t is not None else 0.0
        return deviance
