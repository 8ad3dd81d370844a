"""Ahrens and Dieter's exponential and gamma samplers, and the distributions built on them."""

from bisect import bisect_left
from itertools import accumulate
from math import copysign, exp, expm1, factorial, inf, log, sqrt

import numpy as np

from regress.rng.arguments import Floats, Integers
from regress.rng.rejection import Reader, as_normals, polynomial

_LOG_2 = log(2)
# The partial sums of log(2)^k / k!, which reach 1.
_SUMS = [*accumulate(_LOG_2**k / factorial(k) for k in range(1, 16)), 1.0]
_MULTIPLES_OF_LOG_2 = np.array([0.0, *accumulate([_LOG_2] * 34)])

# The series of algorithm GD, to the paper's digits: more exact ones would give other draws.
_Q = (0.04166669, 0.02083148, 0.00801191, 0.00144121, -7.388e-5, 2.4511e-4, 2.424e-4)
_A = (0.3333333, -0.250003, 0.2000062, -0.1662921, 0.1423657, -0.1367177, 0.1233795)


def exponential(reader: Reader) -> float:
    """Algorithm SA of Ahrens and Dieter (1972), Communications of the ACM 15, 873-882."""
    whole, u = 0.0, 2 * reader.uniform()
    while u <= 1:
        whole += _LOG_2
        u += u
    u -= 1
    if u <= _LOG_2:
        return whole + u
    return whole + min([reader.uniform() for _ in range(bisect_left(_SUMS, u) + 1)]) * _LOG_2


class Exponential:
    """The exponential distribution of rate 1."""

    def draw(self, reader: Reader) -> float:
        """One draw."""
        return exponential(reader)

    def shortcut(self, u: Floats, starts: int) -> tuple[Floats, Integers]:
        """Every case of algorithm SA."""
        # Doubling until u passes 1 reads off its binary exponent; a power of 2 needs one more.
        exponent = np.frexp(u[:starts] * (1 - 2.0**-53))[1]
        fraction = np.ldexp(u[:starts], 1 - exponent) - 1
        used = np.ones(starts, np.int64)
        places = np.flatnonzero(fraction > _LOG_2)
        used[places] = np.searchsorted(_SUMS, fraction[places]) + 2
        fraction[places] = u[places + 1] * _LOG_2
        for offset in range(2, used.max()):
            places = places[used[places] > offset]
            fraction[places] = np.minimum(fraction[places], u[places + offset] * _LOG_2)
        return _MULTIPLES_OF_LOG_2[-exponent] + fraction, used


class SmallGamma:
    """Algorithm GS of Ahrens and Dieter (1974), Computing 12, 223-246, for a shape below 1."""

    def __init__(self, shape: float) -> None:
        self.shape = shape
        self.b = 1 + exp(-1) * shape

    def draw(self, reader: Reader) -> float:
        """One draw."""
        if self.shape == 0:
            return 0.0
        while True:
            p = self.b * reader.uniform()
            if p >= 1:
                x = -log((self.b - p) / self.shape)
                threshold = (1 - self.shape) * log(x)
            else:
                threshold = x = exp(log(p) / self.shape)
            if exponential(reader) >= threshold:
                return x

    def shortcut(self, u: Floats, starts: int) -> tuple[Floats, Integers]:
        """A first try that is accepted."""
        p = self.b * u[:starts]
        e, used = Exponential().shortcut(u[1:], starts)
        with np.errstate(all="ignore"):
            x = np.where(p >= 1, -np.log((self.b - p) / self.shape), np.exp(np.log(p) / self.shape))
            threshold = np.where(p >= 1, (1 - self.shape) * np.log(x), x)
        return x, (used + 1) * ((e >= threshold) & (self.shape > 0))


class LargeGamma:
    """Algorithm GD of Ahrens and Dieter (1982), Communications of the ACM 25, 47-54."""

    def __init__(self, shape: float) -> None:
        self.s2 = s2 = shape - 0.5
        self.s = s = sqrt(s2)
        self.d = 5.656854 - 12 * s
        self.q0 = polynomial(1 / shape, *_Q) / shape
        # The centre, scale and height of the double exponential hat.
        if shape <= 3.686:
            self.hat = 0.463 + s + 0.178 * s2, 1.235, 0.195 / s - 0.079 + 0.16 * s
        elif shape <= 13.022:
            self.hat = 1.654 + 0.0076 * s2, 1.68 / s + 0.275, 0.062 / s + 0.024
        else:
            self.hat = 1.77, 0.75, 0.1515 / s

    def draw(self, reader: Reader) -> float:
        """One draw."""
        t = reader.normal()
        x = self.s + 0.5 * t
        if t >= 0:
            return x * x
        u = reader.uniform()
        if self.d * u <= t * t * t or (x > 0 and log(1 - u) <= self._log_quotient(t)):
            return x * x
        b, sigma, c = self.hat
        while True:
            e, u = exponential(reader), 2 * reader.uniform() - 1
            t = b + copysign(sigma * e, u)
            if t >= -0.71874483771719 and (q := self._log_quotient(t)) > 0:
                x = self.s + 0.5 * t
                if c * abs(u) <= expm1(q) * exp(e - 0.5 * t * t):
                    return x * x

    def shortcut(self, u: Floats, starts: int) -> tuple[Floats, Integers]:
        """Immediate acceptance and the squeeze."""
        t = as_normals(u[:starts], u[1 : starts + 1])
        squeezed = self.d * u[2 : starts + 2] <= t * t * t
        return (self.s + 0.5 * t) ** 2, np.where(t >= 0, 2, 3 * squeezed)

    def _log_quotient(self, t: float) -> float:
        """The log of the wanted density over the normal one."""
        v = t / (2 * self.s)
        if abs(v) <= 0.25:
            return self.q0 + 0.5 * t * t * polynomial(v, *_A) * v
        return self.q0 - self.s * t + 0.25 * t * t + 2 * self.s2 * log(1 + v)


def gamma_sampler(shape: float) -> SmallGamma | LargeGamma:
    """The sampler for a gamma distribution of scale 1."""
    return SmallGamma(shape) if shape < 1 else LargeGamma(shape)


class StudentT:
    """A normal number over the root of a chi-squared one per degree of freedom."""

    def __init__(self, df: float) -> None:
        self.df = df
        self.gamma = gamma_sampler(df / 2) if df < inf else None

    def draw(self, reader: Reader) -> float:
        """One draw."""
        z = reader.normal()
        if self.gamma is None:
            return z
        root = sqrt(2 * self.gamma.draw(reader) / self.df)
        # With a tiny df the chi-squared number can underflow to 0.
        return z / root if root else z * inf

    def shortcut(self, u: Floats, starts: int) -> tuple[Floats, Integers]:
        """The gamma sampler's shortcut, after the normal number."""
        z = as_normals(u[:starts], u[1 : starts + 1])
        if self.gamma is None:
            return z, np.full(starts, 2)
        x, used = self.gamma.shortcut(u[2:], starts)
        with np.errstate(all="ignore"):
            return z / np.sqrt(2 * x / self.df), (used + 2) * (used > 0)
