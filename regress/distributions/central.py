"""The normal, t, chi-squared, F and binomial distributions."""

from functools import partial

import numpy as np
from scipy import special

from regress.distributions.elementwise import Kernel, Values, constant, split
from regress.distributions.family import Family
from regress.distributions.tails import (
    LOG_ROOT_2PI,
    beta_tail,
    log_beta_kernel,
    log_binomial,
    log_far_beta_tail,
    log_far_gamma_tail,
    log_poisson,
)
from regress.errors import warn

_NEVER = constant(-np.inf)
# With more degrees of freedom than this, no float tells a t from a normal.
_LIMIT_DF = 1e30


class _Normal(Family):
    rule = "sd must not be negative"

    def valid(self, _mean: Values, sd: Values) -> Values:
        return sd >= 0

    def log_density(self, x: Values, mean: Values, sd: Values) -> Values:
        z = (x - mean) / sd
        return split(
            (sd > 0) & (sd < np.inf),
            lambda z, sd, _: -(LOG_ROOT_2PI + z * z / 2 + np.log(sd)),
            lambda _, sd, centred: np.where(centred & (sd == 0), np.inf, -np.inf),
            z,
            sd,
            x == mean,
        )

    def tail(self, lower: bool, x: Values, mean: Values, sd: Values) -> Values:
        return special.ndtr(self._score(lower, x, mean, sd))

    def log_far_tail(self, lower: bool, x: Values, mean: Values, sd: Values) -> Values:
        return special.log_ndtr(self._score(lower, x, mean, sd))

    def quantile(self, lower: bool, log: bool, p: Values, mean: Values, sd: Values) -> Values:
        z = special.ndtri_exp(p) if log else special.ndtri(p)
        z = z if lower else -z
        return split(abs(z) < np.inf, lambda z, m, s: m + s * z, lambda z, *_: z, z, mean, sd)

    @staticmethod
    def _score(lower: bool, x: Values, mean: Values, sd: Values) -> Values:
        def step(gap: Values, _: Values) -> Values:
            return np.copysign(np.inf, gap) + 0 * np.sign(gap)

        gap = x - mean
        z = split((sd > 0) & (abs(gap) < np.inf), lambda gap, sd: gap / sd, step, gap, sd)
        return z if lower else -z


class _StudentT(Family):
    rule = "df must be positive"

    def valid(self, df: Values) -> Values:
        return df > 0

    def log_density(self, x: Values, df: Values) -> Values:
        # The duplication formula turns the ratio of gamma functions into a binomial term.
        at_zero = log_binomial(df / 2, df / 2, 0.5, 0.5) + np.log(df / 4) / 2
        scaled = abs(x) / np.sqrt(df)
        spread = np.where(scaled < 1e100, np.log1p(scaled**2), 2 * np.log(abs(x)) - np.log(df))
        return np.where(df < np.inf, at_zero - (df + 1) / 2 * spread, -LOG_ROOT_2PI - x * x / 2)

    def tail(self, lower: bool, x: Values, df: Values) -> Values:
        def beyond(x: Values, df: Values) -> Values:
            return beta_tail(*_shares(df, x * x), df / 2, 0 * df + 0.5) / 2

        def extreme(x: Values, df: Values) -> Values:
            return np.exp(self._log_beyond(x, df))

        def finite_df(x: Values, df: Values) -> Values:
            return split(abs(x) < 1e100, beyond, extreme, x, df)

        outer = split(df < _LIMIT_DF, finite_df, lambda x, _: special.ndtr(-abs(x)), x, df)
        return abs((x > 0 if lower else x < 0) - outer)

    def log_far_tail(self, _lower: bool, x: Values, df: Values) -> Values:
        return split(
            df < _LIMIT_DF, self._log_beyond, lambda x, _: special.log_ndtr(-abs(x)), x, df
        )

    def inverse(self, lower: bool, p: Values, df: Values) -> Values:
        def finite_df(p: Values, df: Values) -> Values:
            share = special.betainccinv(0.5, df / 2, 2 * p)
            return np.sqrt(df * share / special.betaincinv(df / 2, 0.5, 2 * p))

        size = split(df < _LIMIT_DF, finite_df, lambda p, _: abs(special.ndtri(p)), p, df)
        return 0 - size if lower else size

    def _log_beyond(self, x: Values, df: Values) -> Values:
        def far(x: Values, df: Values) -> Values:
            return log_far_beta_tail(*_shares(df, x * x), df / 2, 0.5) - np.log(2)

        def power_law(x: Values, df: Values) -> Values:
            return self.log_density(x, df) + np.log(abs(x)) - np.log(df)

        return split(
            abs(x) < 1e100, far, lambda *at: split(np.isinf(at[0]), _NEVER, power_law, *at), x, df
        )


class _ChiSquared(Family):
    rule = "df must not be negative"
    least = 0.0

    def valid(self, df: Values) -> Values:
        return df >= 0

    def log_density(self, x: Values, df: Values) -> Values:
        def inside(x: Values, df: Values) -> Values:
            return np.log(df / 2) - np.log(x) + log_poisson(df / 2, x / 2)

        def edge(x: Values, df: Values) -> Values:
            return _log_density_at_edge(x, df, np.log(0.5))

        return split(_is_positive(x) & _is_positive(df), inside, edge, x, df)

    def tail(self, lower: bool, x: Values, df: Values) -> Values:
        incomplete_gamma = special.gammainc if lower else special.gammaincc
        return split(
            _is_positive(x) & _is_positive(df),
            lambda x, df: incomplete_gamma(df / 2, x / 2),
            lambda x, df: 1.0 * (((x > 0) & (x >= df)) == lower),
            x,
            df,
        )

    def log_far_tail(self, _lower: bool, x: Values, df: Values) -> Values:
        return split(
            _is_positive(x / 2) & _is_positive(df), log_far_gamma_tail, _NEVER, x / 2, df / 2
        )

    def inverse(self, lower: bool, p: Values, df: Values) -> Values:
        return 2 * (special.gammaincinv if lower else special.gammainccinv)(df / 2, p)


class _FisherF(Family):
    """With infinite df2, df1 * F is chi-squared; with infinite df1, df2 / F is."""

    rule = "df1 and df2 must be positive"
    least = 0.0

    def valid(self, df1: Values, df2: Values) -> Values:
        return (df1 > 0) & (df2 > 0)

    def log_density(self, x: Values, df1: Values, df2: Values) -> Values:
        def beta(x: Values, df1: Values, df2: Values) -> Values:
            return log_beta_kernel(*_shares(x, df2 / df1), df1 / 2, df2 / 2) - np.log(x)

        def limit(x: Values, df1: Values, df2: Values) -> Values:
            df, scaled = np.minimum(df1, df2), np.where(df1 < df2, x * df1, df2 / x)
            density = np.log(df / 2) + log_poisson(df / 2, scaled / 2) - np.log(x)
            return np.where(df < np.inf, density, np.where(x == 1, np.inf, -np.inf))

        def inside(x: Values, df1: Values, df2: Values) -> Values:
            return split(df1 + df2 < _LIMIT_DF, beta, limit, x, df1, df2)

        def edge(x: Values, df1: Values, _: Values) -> Values:
            return _log_density_at_edge(x, df1, 0.0)

        return split(_is_positive(x), inside, edge, x, df1, df2)

    def tail(self, lower: bool, x: Values, df1: Values, df2: Values) -> Values:
        def step(x: Values, *_: Values) -> Values:
            return (1 + np.sign(x - 1 if lower else 1 - x)) / 2

        return self._by_form(beta_tail, CHI_SQUARED.tail, step, lower, x, df1, df2)

    def log_far_tail(self, lower: bool, *point: Values) -> Values:
        return self._by_form(log_far_beta_tail, CHI_SQUARED.log_far_tail, _NEVER, lower, *point)

    def inverse(self, lower: bool, p: Values, df1: Values, df2: Values) -> Values:
        a, b = (df1, df2) if lower else (df2, df1)
        ratio = special.betaincinv(a / 2, b / 2, p) / special.betainccinv(b / 2, a / 2, p) * b / a
        return ratio if lower else 1 / ratio

    @staticmethod
    def _by_form(
        beta: Kernel, chi_squared: Kernel, certain: Kernel, lower: bool, *point: Values
    ) -> Values:
        """A tail from whichever distribution the F amounts to at each point."""

        def finite(x: Values, df1: Values, df2: Values) -> Values:
            share, rest = _shares(x, df2 / df1)
            if lower:
                return beta(share, rest, df1 / 2, df2 / 2)
            return beta(rest, share, df2 / 2, df1 / 2)

        def limit(x: Values, df1: Values, df2: Values) -> Values:
            above, below = partial(chi_squared, lower), partial(chi_squared, not lower)
            scaled = np.where(df1 < df2, x * df1, df2 / x)[()]
            return split(df1 < df2, above, below, scaled, np.minimum(df1, df2))

        def inside(x: Values, df1: Values, df2: Values) -> Values:
            return split(df1 + df2 < _LIMIT_DF, finite, limit, x, df1, df2)

        x, df1, df2 = point
        return split(_is_positive(x) & ((df1 < np.inf) | (df2 < np.inf)), inside, certain, *point)


class _Binomial(Family):
    rule = "size must be a whole number from 0 up and prob from 0 to 1"

    def valid(self, size: Values, prob: Values) -> Values:
        return (size >= 0) & _is_whole(size) & (prob >= 0) & (prob <= 1)

    def density(self, x: Values, size: Values, prob: Values) -> Values:
        # The textbook formula is exact for a fair coin, so its ties round as they should.
        def direct(x: Values, size: Values, prob: Values) -> Values:
            return np.rint(special.binom(size, x)) * prob**x * (1 - prob) ** (size - x)

        small = (x >= 0) & (x <= size) & (size <= 40) & (x % 1 == 0) & (size % 1 == 0)
        return split(small, direct, super().density, x, size, prob)

    def log_density(self, x: Values, size: Values, prob: Values) -> Values:
        fractional = np.isfinite(x) & ~_is_whole(x)
        if fractional.any():
            warn(f"non-integer x = {np.extract(fractional, x)[0]:g} has probability 0.")
        x, failures = np.rint(x), np.rint(size) - np.rint(x)
        all_alike = special.xlogy(x, prob) + special.xlog1py(failures, -prob)
        mixed = np.where(x * failures == 0, all_alike, log_binomial(x, failures, prob, 1 - prob))
        return np.where(fractional | (x < 0) | (failures < 0), -np.inf, mixed)

    def tail(self, lower: bool, x: Values, size: Values, prob: Values) -> Values:
        def inside(*point: Values) -> Values:
            return beta_tail(*self._as_beta(lower, *point))

        x, size = np.floor(x + 1e-7), np.rint(size)
        outside = partial(_certain, lower)
        return split((x >= 0) & (x < size), inside, outside, x, size, prob)

    def log_far_tail(self, lower: bool, x: Values, size: Values, prob: Values) -> Values:
        def inside(*point: Values) -> Values:
            return log_far_beta_tail(*self._as_beta(lower, *point))

        x, size = np.floor(x + 1e-7), np.rint(size)
        return split((x >= 0) & (x < size) & (prob % 1 > 0), inside, _NEVER, x, size, prob)

    def quantile(self, lower: bool, log: bool, p: Values, size: Values, prob: Values) -> Values:
        cumulative = self.log_probability if log else self.probability
        # The slack lets a probability that was rounded on its way here find its own count.
        slack = 8 * np.finfo(float).eps * abs(p)
        low, high = 0 * size - 1, np.rint(size)
        for _ in range(int(np.max(high)).bit_length()):
            middle = np.maximum(np.floor((low + high) / 2), 0)
            found = cumulative(lower, middle, size, prob)
            passed = found >= p - slack if lower else found <= p + slack
            low, high = np.where(passed, low, middle)[()], np.where(passed, middle, high)[()]
        never, surely = (-np.inf, 0) if log else (0, 1)
        return np.where(p == (surely if lower else never), np.rint(size), abs(high))

    @staticmethod
    def _as_beta(lower: bool, x: Values, size: Values, prob: Values) -> tuple[Values, ...]:
        return (1 - prob, prob, size - x, x + 1) if lower else (prob, 1 - prob, x + 1, size - x)


def _certain(lower: bool, x: Values, *_: Values) -> Values:
    return 1.0 * ((x >= 0) == lower)


def _shares(part: Values, rest: Values) -> tuple[Values, Values]:
    return part / (part + rest), rest / (part + rest)


def _is_positive(x: Values) -> Values:
    return (x > 0) & (x < np.inf)


def _is_whole(x: Values) -> Values:
    return abs(x - np.rint(x)) <= 1e-9 * np.maximum(1, abs(x))


def _log_density_at_edge(x: Values, df: Values, for_two_df: float) -> Values:
    """Outside the open support of a density that starts as ``x ** (df / 2 - 1)``."""
    return np.select([(x != 0) | (df > 2), df == 2], [-np.inf, for_two_df], np.inf)


NORMAL = _Normal()
STUDENT_T = _StudentT()
CHI_SQUARED = _ChiSquared()
FISHER_F = _FisherF()
BINOMIAL = _Binomial()
