"""Algorithms BINV and BTPE of Kachitvichyanukul and Schmeiser (1988), Comm. ACM 31, 216-222.

Both count the rarer outcome, so here p is at most one half.
"""

from math import log, prod, sqrt

import numpy as np

from regress.rng.arguments import Floats, Integers
from regress.rng.rejection import FEW, Reader, draws
from regress.rng.stream import Stream, as_uniforms

_INVERT_BELOW = 30
# Rounding can leave the probabilities' sum short of u; past this count the search starts again.
_LONGEST_SEARCH = 110
_HUGE_SIZE = 2**31 - 1


def binomials(stream: Stream, count: int, size: Floats, prob: Floats) -> Floats:
    """`count` draws, for sizes above 0 and probabilities strictly between 0 and 1."""
    p, huge = np.minimum(prob, 1 - prob), size >= _HUGE_SIZE
    if huge.all():
        return _upper_quantile(stream.uniforms(count), size, prob)
    if count >= FEW and (size * p < _INVERT_BELOW).all() and not huge.any():
        rarer = _inverted(as_uniforms(stream.peek(count)), size, p)
        if (rarer <= _LONGEST_SEARCH).all():
            stream.skip(count)
            return np.where(prob > 0.5, size - rarer, rarer)
    drawn = draws(_sampler, stream, count, size, np.where(huge, prob, p))
    return np.where((prob > 0.5) & ~huge, size - drawn, drawn)


def _sampler(size: float, p: float) -> "_Huge | _Inversion | _Btpe":
    if size >= _HUGE_SIZE:
        return _Huge(size, p)
    return _Inversion(size, p) if size * p < _INVERT_BELOW else _Btpe(size, p)


def _upper_quantile(u: Floats | float, size: Floats | float, prob: Floats | float) -> Floats:
    from scipy.stats import binom

    return np.asarray(binom.isf(u, size, prob), float)


def _inverted(u: Floats, n: Floats, p: Floats) -> Floats:
    """How many of the cumulative probabilities each `u` reaches."""
    counts, odds = np.zeros(len(u)), p / (1 - p)
    f = cumulative = (1 - p) ** n
    for k in range(1, _LONGEST_SEARCH + 2):
        reached = u >= cumulative
        if not reached.any():
            break
        counts += reached
        f = f * (odds * (n + 1) / k - odds)
        cumulative = cumulative + f
    return counts


class _Huge:
    """A size beyond R's integers, for which R inverts the upper tail; p may exceed one half."""

    def __init__(self, n: float, p: float) -> None:
        self.n, self.p = n, p

    def draw(self, reader: Reader) -> float:
        return float(_upper_quantile(reader.uniform(), self.n, self.p))


class _Inversion:
    """BINV: subtract the probabilities of 0, 1, ... from a uniform number until it runs out."""

    def __init__(self, n: float, p: float) -> None:
        self.n, self.p = n, p

    def draw(self, reader: Reader) -> float:
        odds = self.p / (1 - self.p)
        while True:
            u, f = reader.uniform(), (1 - self.p) ** self.n
            for k in range(_LONGEST_SEARCH + 1):
                if u < f:
                    return k
                u -= f
                f *= odds * (self.n + 1) / (k + 1) - odds


class _Btpe:
    """BTPE: rejection from a triangle, two parallelograms and two exponential tails."""

    def __init__(self, n: float, p: float) -> None:
        self.n, self.p = n, p
        q, peak = 1 - p, n * p + p
        self.mode, self.variance = int(peak), n * p * q
        self.middle = self.mode + 0.5
        self.p1 = int(2.195 * sqrt(self.variance) - 4.6 * q) + 0.5
        self.left, self.right = self.middle - self.p1, self.middle + self.p1
        self.c = 0.134 + 20.5 / (15.3 + self.mode)
        a = (peak - self.left) / (peak - self.left * p)
        self.left_rate = a * (1 + 0.5 * a)
        a = (self.right - peak) / (self.right * q)
        self.right_rate = a * (1 + 0.5 * a)
        # p1 to p4 are the running totals of the four regions' areas.
        self.p2 = self.p1 * (1 + 2 * self.c)
        self.p3 = self.p2 + self.c / self.left_rate
        self.p4 = self.p3 + self.c / self.right_rate
        self.ratios: dict[int, float] = {}

    def draw(self, reader: Reader) -> float:
        while True:
            u, v = reader.uniform() * self.p4, reader.uniform()
            if u <= self.p1:
                return int(self.middle - self.p1 * v + u)
            if u <= self.p2:
                x = self.left + (u - self.p1) / self.c
                y, v = int(x), v * self.c + 1 - abs(self.middle - x) / self.p1
                if not 0 < v <= 1:
                    continue
            elif u <= self.p3:
                y, v = int(self.left + log(v) / self.left_rate), v * (u - self.p2) * self.left_rate
            else:
                y = int(self.right - log(v) / self.right_rate)
                v *= (u - self.p3) * self.right_rate
            if 0 <= y <= self.n and self._is_under_density(y, v):
                return y

    def shortcut(self, u: Floats, starts: int) -> tuple[Floats, Integers]:
        """The triangle, where every point is accepted."""
        area = u[:starts] * self.p4
        y = np.floor(self.middle - self.p1 * u[1 : starts + 1] + area)
        return y, np.where(area <= self.p1, 2, 0)

    def _is_under_density(self, y: int, v: float) -> bool:
        """Whether `v` is at most the probability of `y` over that of the mode."""
        if y in self.ratios:
            return v <= self.ratios[y]
        n, m, odds, k = self.n, self.mode, self.p / (1 - self.p), abs(y - self.mode)
        if k <= 20 or k >= self.variance / 2 - 1:
            ratio = prod([odds * (n + 1) / i - odds for i in range(min(m, y) + 1, max(m, y) + 1)])
            self.ratios[y] = ratio if y > m else 1 / ratio
            return v <= self.ratios[y]
        margin = k / self.variance * ((k * (k / 3 + 0.625) + 1 / 6) / self.variance + 0.5)
        excess = log(v) + k * k / (2 * self.variance)
        if abs(excess) > margin:
            return excess < 0
        x1, f1, z, w = y + 1, m + 1, n + 1 - m, n - y + 1
        return log(v) <= (
            self.middle * log(f1 / x1)
            + (n - m + 0.5) * log(z / w)
            + (y - m) * log(w * odds / x1)
            + sum(map(_stirling_remainder, (f1, z, x1, w)))
        )


def _stirling_remainder(x: float) -> float:
    x2 = x * x
    return (13860 - (462 - (132 - (99 - 140 / x2) / x2) / x2) / x2) / x / 166320
