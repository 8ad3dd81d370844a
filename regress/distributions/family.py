"""What all distributions share: either tail, the log scale, and quantiles by search."""

from abc import ABC, abstractmethod
from functools import partial
from typing import Any

import numpy as np

from regress.arguments import flag
from regress.distributions.elementwise import NUMBERS, Kernel, Values, constant, elementwise, split

# Near underflow scipy's incomplete beta and gamma functions lose digits.
_FAR = 1e-200
_NAN = constant(np.nan)
NEVER = constant(-np.inf)
# With more degrees of freedom than this, no float tells a t from a normal.
LIMIT_DF = 1e30


class Family(ABC):
    """A family of distributions. Its methods take a point and then the parameters.

    Attributes
    ----------
    rule : str
        What the parameters must satisfy, for the warning when they do not.
    least, most : float
        The ends of the support.
    """

    rule: str
    least, most = -np.inf, np.inf

    @abstractmethod
    def valid(self, *parameters: Any, **_: Any) -> Values:
        """Whether the parameters are possible."""

    @abstractmethod
    def log_density(self, *point: Any, **_: Any) -> Values:
        """The log of the density."""

    @abstractmethod
    def tail(self, lower: bool, /, *point: Any, **_: Any) -> Values:
        """P(X <= x) or P(X > x), which may underflow."""

    def log_far_tail(self, lower: bool, /, *point: Any, **_: Any) -> Values:
        """The log of a `tail` that is near or past underflow."""
        return np.log(self.tail(lower, *point))

    def quick_tail(self, _lower: bool, /, *_point: Any, **_: Any) -> Values:
        """`tail` by one call of scipy, for parameters that are single numbers. NaN declines."""
        return np.nan

    def quick_quantile(self, _lower: bool, /, *_point: Any, **_: Any) -> Values:
        """The same for a quantile that is not in a far tail."""
        return np.nan

    def inverse(self, _lower: bool, p: Values, /, *_parameters: Any, **_: Any) -> Values:
        """A quick quantile of a tail up to one half. If it proves wrong, a search follows."""
        return 0 * p

    def density(self, *point: Any, **_: Any) -> Values:
        """The density."""
        return np.exp(self.log_density(*point))

    def probability(self, lower: bool, *point: Values) -> Values:
        """`tail`, with full precision down to the smallest float."""
        p = self.tail(lower, *point)
        return split(
            p < _FAR,
            lambda _, *point: np.exp(self.log_far_tail(lower, *point)),
            lambda p, *_: p,
            p,
            *point,
        )

    def log_probability(self, lower: bool, *point: Values) -> Values:
        """The log of `tail`, with full precision near both 0 and 1."""

        def small(p: Values, *point: Values) -> Values:
            far = partial(self.log_far_tail, lower)
            return split(p < _FAR, lambda _, *at: far(*at), lambda p, *_: np.log(p), p, *point)

        def large(_: Values, *point: Values) -> Values:
            return np.log1p(0 - self.probability(not lower, *point))

        p = self.tail(lower, *point)
        return split(p > 0.9, large, small, p, *point)

    def quantile(self, lower: bool, log: bool, p: Values, /, *parameters: Any, **_: Any) -> Values:
        """The quantile, found from the smaller tail."""

        def small(p: Values, *parameters: Values) -> Values:
            p, log_p = (np.exp(p), p) if log else (p, np.log(p))
            return self._solve(lower, p, log_p, *parameters)

        def large(p: Values, *parameters: Values) -> Values:
            rest = -np.expm1(p) if log else 1 - p
            return self._solve(not lower, rest, np.log(rest), *parameters)

        return split(p > (np.log(0.5) if log else 0.5), large, small, p, *parameters)

    def _solve(self, lower: bool, p: Values, log_p: Values, *parameters: Values) -> Values:
        def search(_: Values, log_p: Values, *parameters: Values) -> Values:
            def reached(x: Values) -> Values:
                found = self.log_probability(lower, x, *parameters)
                return found >= log_p if lower else found <= log_p

            return first_float(reached, np.full_like(log_p, self.least))

        def checked(p: Values, log_p: Values, *parameters: Values) -> Values:
            x = self.inverse(lower, p, *parameters)
            right = (p > _FAR) & (abs(self.tail(lower, x, *parameters) / p - 1) < 1e-12)
            return split(right, lambda x, *_: x, search, x, log_p, *parameters)

        def end(*_: Values) -> float:
            return self.least if lower else self.most

        return split(log_p == -np.inf, end, checked, p, log_p, *parameters)

    def d(self, log: bool, **arguments: object) -> Any:
        """R's density function on the user's arguments."""
        kernel = self.log_density if flag("log", log) else self.density
        return elementwise(partial(self._if_valid, kernel), self.rule, **arguments)

    def p(self, lower_tail: bool, log_p: bool, **arguments: object) -> Any:
        """R's distribution function on the user's arguments."""
        if log_p is False and type(lower_tail) is bool and _is_plain(*arguments.values()):
            p = self.quick_tail(lower_tail, *arguments.values())
            if type(p) is not np.ndarray:
                if p > _FAR:
                    return float(p)
            elif p.min() > _FAR:
                return p
        method = self.log_probability if flag("log_p", log_p) else self.probability
        kernel = partial(method, flag("lower_tail", lower_tail))
        return elementwise(partial(self._if_valid, kernel), self.rule, **arguments)

    def q(self, lower_tail: bool, log_p: bool, **arguments: object) -> Any:
        """R's quantile function on the user's arguments."""
        given = tuple(arguments.values())
        is_one = type(given[0]) in NUMBERS and _is_plain(*given) and 1e-50 < given[0] < 1  # type: ignore[operator]
        if log_p is False and type(lower_tail) is bool and is_one:
            x = self.quick_quantile(lower_tail, *given)
            if abs(x) < np.inf:
                return float(x)
        quantile = partial(self.quantile, flag("lower_tail", lower_tail), flag("log_p", log_p))

        def kernel(p: Values, *parameters: Values) -> Values:
            possible = p <= 0 if log_p else (p >= 0) & (p <= 1)
            return split(possible & self.valid(*parameters), quantile, _NAN, p, *parameters)

        allowed = "a log probability must be at most 0" if log_p else "p must be from 0 to 1"
        return elementwise(kernel, f"{allowed}, and {self.rule}", **arguments)

    def _if_valid(self, kernel: Kernel, x: Values, *parameters: Values) -> Values:
        return split(self.valid(*parameters), kernel, _NAN, x, *parameters)


def _is_plain(x: Any, *parameters: Any) -> bool:
    """Whether a call is what a model's summary makes: doubles at ordinary, single parameters."""
    for each in parameters:
        if type(each) not in NUMBERS or not 0 <= each < 1e15:
            return False
    if type(x) is np.ndarray:
        return x.ndim == 1 and x.dtype.char == "d" and x.size > 0
    return type(x) is float or type(x) is np.float64 or (type(x) is int and abs(x) < 1e15)


def is_positive(x: Values) -> Values:
    """Whether `x` is above 0 and finite."""
    return (x > 0) & (x < np.inf)


def log_density_at_edge(x: Values, shape: Values, for_shape_one: Values) -> Values:
    """Outside the open support of a density that starts as ``x ** (shape - 1)``."""
    return np.select([(x != 0) | (shape > 1), shape == 1], [-np.inf, for_shape_one], np.inf)


def first_float(reached: Kernel, least: Values) -> Values:
    """The smallest float from `least` up at which `reached` holds, or infinity.

    Floats sort as their bit patterns do, so 64 halvings find it whatever its size.
    """

    def as_float(rank: Values) -> Values:
        return np.copysign(np.abs(rank).view(np.float64), rank)

    top: Values = np.float64(np.finfo(float).max).view(np.int64)
    low: Values = np.where(least < 0, -top, 0)[()]
    high = np.full_like(low, top + 1)[()]
    # A quantile beyond the floats, or too near 0 for them, is the end of the support.
    at_least = reached(as_float(low + 1))
    for _ in range(64):
        middle = (low >> 1) + (high >> 1) + (low & high & 1)
        passed = reached(as_float(middle))
        low, high = np.where(passed, low, middle)[()], np.where(passed, middle, high)[()]
    return np.where(at_least, least, as_float(high))
