"""What the distributions of counts share: whole numbers, the ends, and quantiles by halving."""

from abc import abstractmethod
from functools import partial
from typing import Any

import numpy as np

from regress.distributions.elementwise import Values, split
from regress.distributions.family import NEVER, Family
from regress.errors import warn


class Counting(Family):
    """A distribution on 0, 1, 2 and so on."""

    @abstractmethod
    def largest(self, *parameters: Any, **_: Any) -> Values:
        """The end of the support."""

    @abstractmethod
    def log_mass(self, *point: Any, **_: Any) -> Values:
        """The log of the probability of a count within the support."""

    @abstractmethod
    def count_tail(self, lower: bool, far: bool, /, *point: Any, **_: Any) -> Values:
        """`tail`, or if `far` then `log_far_tail`, at a count short of the largest."""

    def log_density(self, x: Values, *parameters: Values) -> Values:
        """The log of the probability of any number."""
        fractional = np.isfinite(x) & ~is_whole(x)
        if fractional.any():
            warn(f"non-integer x = {np.extract(fractional, x)[0]:g} has probability 0.")
        possible = is_whole(x) & (x >= 0) & (np.rint(x) <= self.largest(*parameters))
        return split(possible, self.log_mass, NEVER, np.rint(x), *parameters)

    def tail(self, lower: bool, x: Values, *parameters: Values) -> Values:
        """P(X <= x) or P(X > x)."""
        return self._within(lower, False, lambda x, *_: 1.0 * ((x >= 0) == lower), x, *parameters)

    def log_far_tail(self, lower: bool, *point: Values) -> Values:
        """The log of a `tail` that is near or past underflow."""
        return self._within(lower, True, NEVER, *point)

    def _within(self, lower: bool, far: bool, outside: Any, x: Values, *parameters: Values) -> Any:
        count = np.floor(x + 1e-7)
        inside = (x >= 0) & (count < self.largest(*parameters))
        count = np.where(x < 0, -1, count)[()]
        return split(inside, partial(self.count_tail, lower, far), outside, count, *parameters)

    def quantile(self, lower: bool, log: bool, p: Values, *parameters: Values) -> Values:
        """The first count whose probability reaches `p`."""
        cumulative = self.log_probability if log else self.probability
        never, surely = (-np.inf, 0) if log else (0, 1)
        # The slack lets a probability that was rounded on its way here find its own count.
        slack = 8 * np.finfo(float).eps * np.nan_to_num(abs(p), posinf=0)

        def reached(count: Values) -> Values:
            found = cumulative(lower, count, *parameters)
            return found >= p - slack if lower else found <= p + slack

        at_end = p == (surely if lower else never)
        low, high = np.full_like(p, -1)[()], np.full_like(p, 16)[()]
        while (short := ~(reached(high) | at_end) & (high < 1e300)).any():
            high = np.where(short, high * 16, high)[()]
        for _ in range(int(np.max(high)).bit_length()):
            middle = np.maximum(np.floor((low + high) / 2), 0)
            passed = reached(middle)
            low, high = np.where(passed, low, middle)[()], np.where(passed, middle, high)[()]
        return np.where(at_end, self.largest(*parameters), abs(high))


def is_whole(x: Values) -> Values:
    """Whether `x` is a whole number, but for rounding."""
    return abs(x - np.rint(x)) <= 1e-9 * np.maximum(1, abs(x))
