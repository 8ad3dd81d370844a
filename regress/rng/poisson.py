"""Algorithm PD of Ahrens and Dieter (1982), ACM Transactions on Math. Software 8, 163-179."""

from math import copysign, exp, factorial, floor, log, pi, sqrt

import numpy as np

from regress.rng.arguments import Floats, Integers
from regress.rng.gamma import exponential
from regress.rng.rejection import FEW, Reader, as_normals, draws, polynomial
from regress.rng.stream import Stream

_INVERT_BELOW = 10
# The series for (log(1 + v) - v) / v^2, to the paper's digits.
_A = (-0.5, 0.3333333, -0.2500068, 0.2000118, -0.1661269, 0.1421878, -0.1384794, 0.125006)


def poissons(stream: Stream, count: int, mean: Floats) -> Floats:
    """`count` draws, for one positive mean or one for each draw."""
    if count >= FEW and (mean < _INVERT_BELOW).all():
        return _inverted(stream.uniforms(count), mean)
    return draws(poisson_sampler, stream, count, mean)


def _inverted(u: Floats, mean: Floats) -> Floats:
    """How many of the cumulative probabilities lie below each `u`."""
    counts, k = np.zeros(len(u)), 0
    p = cumulative = np.exp(-mean)
    while (above := u > cumulative).any():
        counts += above
        k += 1
        p = p * (mean / k)
        cumulative = cumulative + p
    return counts


class SmallPoisson:
    """Case B, a mean below 10: inversion."""

    def __init__(self, mean: float) -> None:
        self.mean = mean

    def draw(self, reader: Reader) -> float:
        """One draw."""
        u, k = reader.uniform(), 0
        p = cumulative = exp(-self.mean)
        while u > cumulative:
            k += 1
            p *= self.mean / k
            cumulative += p
        return k


class LargePoisson:
    """Case A: a normal number rounded down, corrected by rejection from a double exponential."""

    def __init__(self, mean: float) -> None:
        self.mean = mean
        self.s = sqrt(mean)
        self.d = 6 * mean * mean
        self.sure_from = float(floor(mean - 1.1484))

    def draw(self, reader: Reader) -> float:
        """One draw."""
        k = float(floor(self.mean + self.s * reader.normal()))
        if k >= self.sure_from:
            return k
        if k >= 0:
            u, gap = reader.uniform(), self.mean - k
            if self.d * u >= gap * gap * gap:
                return k
            px, py, fx, fy = self._probabilities(k)
            if fy - u * fy <= py * exp(px - fx):
                return k
        while True:
            e, u = exponential(reader), 2 * reader.uniform() - 1
            t = 1.8 + copysign(e, u)
            if t > -0.6744:
                k = float(floor(self.mean + self.s * t))
                px, py, fx, fy = self._probabilities(k)
                if 0.1069 / self.mean * abs(u) <= py * exp(px + e) - fy * exp(fx + e):
                    return k

    def shortcut(self, u: Floats, starts: int) -> tuple[Floats, Integers]:
        """Immediate acceptance and the squeeze."""
        k = np.floor(self.mean + self.s * as_normals(u[:starts], u[1 : starts + 1]))
        gap = self.mean - k
        squeezed = (k >= 0) & (self.d * u[2 : starts + 2] >= gap * gap * gap)
        return k, np.where(k >= self.sure_from, 2, 3 * squeezed)

    def _probabilities(self, k: float) -> tuple[float, float, float, float]:
        """Procedure F: `k` has Poisson probability py exp(px) and normal probability fy exp(fx)."""
        gap = self.mean - k
        if k < 10:
            px, py = -self.mean, self.mean**k / factorial(int(k))
        else:
            delta, v = 1 / (12 * k), gap / k
            delta -= 4.8 * delta**3
            px = k * v * v * polynomial(v, *_A) if abs(v) <= 0.25 else k * log(1 + v) - gap
            px, py = px - delta, 1 / sqrt(2 * pi * k)
        b1 = 1 / (24 * self.mean)
        b2 = 0.3 * b1 * b1
        c3 = b1 * b2 / 7
        c0, c1, c2 = 1 - b1 + 3 * b2 - 15 * c3, b1 - 6 * b2 + 45 * c3, b2 - 15 * c3
        x2 = ((0.5 - gap) / self.s) ** 2
        return px, py, -0.5 * x2, polynomial(x2, c0, c1, c2, c3) / sqrt(2 * pi * self.mean)


def poisson_sampler(mean: float) -> SmallPoisson | LargePoisson:
    """The sampler for a positive mean."""
    return SmallPoisson(mean) if mean < _INVERT_BELOW else LargePoisson(mean)
