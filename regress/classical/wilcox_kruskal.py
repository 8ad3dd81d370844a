"""Rank tests of location: Wilcoxon's two, and Kruskal and Wallis's."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from regress.arguments import checked_level, flag, one_number
from regress.base.values import Floats
from regress.classical.alternatives import (
    checked_alternative,
    interval,
    outside_share,
    tail_p_value,
)
from regress.classical.rank_distributions import (
    rank_sum_distribution,
    ranks_of,
    signed_rank_distribution,
    tie_sizes,
)
from regress.classical.samples import Inputs, constant_error
from regress.classical.uniroot import find_root
from regress.distributions import pchisq, pnorm, qnorm
from regress.errors import ArgumentError, DataError, warn
from regress.printing.numbers import signif
from regress.results.htest import HTest

MAX_EXACT_WILCOXON = 500
_ROOT_TOLERANCE = 1e-4


def kruskal_test(
    x: Any = None,
    g: Any = None,
    *,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    na_action: str | None = None,
    env: Mapping[str, Any] | None = None,
) -> HTest:
    """The Kruskal-Wallis test that several groups have one location (R's ``kruskal.test``).

    Parameters
    ----------
    x : array-like, list or str
        The values, a list of samples, or a formula ``"y ~ group"``.
    g : array-like or data frame, optional
        The group of each value or, after a formula, the data.
    formula : str, optional
        The formula by name, in place of the first argument.
    data, subset, na_action, env
        With a formula, as in `lm`.

    Returns
    -------
    HTest

    Examples
    --------
    >>> show(kruskal_test("Ozone ~ Month", data("airquality"))["p.value"])
    [1] 6.900714e-06
    """
    samples = Inputs(kruskal_test, x, g, formula, data, subset, na_action, env).groups()
    samples.require(1)
    ranks = ranks_of(np.concatenate(samples.values))
    centred = ranks - ranks.mean()
    if not centred.any():
        raise constant_error(["the values"])
    # Scaling by the ranks' own variance is the correction for ties.
    sums = np.add.reduceat(centred, (np.cumsum(samples.sizes) - samples.sizes).astype(int))
    statistic, df = np.sum(sums**2 / samples.sizes) / ranks.var(ddof=1), len(sums) - 1
    return HTest.build(
        "Kruskal-Wallis rank sum test",
        samples.name,
        {"Kruskal-Wallis chi-squared": statistic},
        pchisq(statistic, df, lower_tail=False),
        parameter={"df": df},
    )


@dataclass(frozen=True, eq=False)
class _Wilcoxon:
    """The signed rank statistic of `x`, or with `y` the rank sum statistic."""

    x: Floats
    y: Floats | None = None

    def ranked(self, shift: float) -> Floats:
        """The values that are ranked when the location is `shift`."""
        if self.y is None:
            return np.asarray(np.abs(self.x[self.x != shift] - shift))
        return np.concatenate([self.x - shift, self.y])

    def moments(self, shift: float) -> tuple[float, float, float]:
        """The statistic, and its mean and variance given the ties."""
        ranks, m = ranks_of(self.ranked(shift)), len(self.x)
        if self.y is None:
            is_above = self.x[self.x != shift] > shift
            return ranks[is_above].sum(), ranks.sum() / 2, np.sum(ranks**2) / 4
        products = m * len(self.y)
        variance = products * ranks.var(ddof=1) / len(ranks)
        return ranks[:m].sum() - m * (m + 1) / 2, products / 2, variance

    def z(self, shift: float, alternative: str, correct: bool) -> float:
        """The statistic on the normal scale."""
        statistic, mean, variance = self.moments(shift)
        if not variance:
            raise constant_error(["the values"])
        direction = {"greater": 1, "less": -1}.get(alternative) or np.sign(statistic - mean)
        return float((statistic - mean - correct * direction / 2) / math.sqrt(variance))

    def distribution(self) -> Floats:
        """The exact distribution function of the statistic."""
        if (count := len(self.ranked(math.inf))) > MAX_EXACT_WILCOXON:
            raise ArgumentError(
                f"the exact test takes at most {MAX_EXACT_WILCOXON} values, not {count}; "
                "use exact=False."
            )
        if self.y is None:
            return signed_rank_distribution(len(self.x))
        return rank_sum_distribution(len(self.x), len(self.y))

    def exact_interval(
        self, chances: Floats, alternative: str, level: float
    ) -> tuple[float, float, float, float]:
        """Hodges and Lehmann's estimate, its limits (Bauer, 1972), and their level."""
        if self.y is None:
            shifts = np.add.outer(self.x, self.x)[np.triu_indices(len(self.x))] / 2
        else:
            shifts = np.subtract.outer(self.x, self.y).ravel()
        shifts, share = np.sort(shifts), outside_share(alternative, level)
        place = max(int(np.searchsorted(chances, share - 1e-14)) - 1, 0)
        if chances[place] > 1.5 * share:
            level = _lowered(1 - signif(chances[place] / share * (1 - level), 2))
        return float(np.median(shifts)), shifts[place], shifts[-1 - place], level

    def normal_interval(
        self, alternative: str, level: float, correct: bool
    ) -> tuple[float, float, float, float]:
        """The same, from the shifts at which the normal approximation just rejects."""
        others = np.zeros(1) if self.y is None else self.y
        low, high = self.x.min() - others.max(), self.x.max() - others.min()

        def shift_at(z: float, correct: bool) -> float:
            def excess(shift: float) -> float:
                return self.z(shift, alternative, correct) - z

            if excess(low) <= 0 or excess(high) >= 0:
                return float(low if excess(low) <= 0 else high)
            return find_root(excess, low, high, _ROOT_TOLERANCE)

        if self.y is None:
            level = self._reachable_level(alternative, level, correct)
        z = -qnorm(outside_share(alternative, level))
        return shift_at(0, False), shift_at(z, correct), shift_at(-z, correct), level

    def _reachable_level(self, alternative: str, level: float, correct: bool) -> float:
        """`level`, lowered as R lowers it until the limits lie within the sample."""
        above, below = (self.z(end, alternative, correct) for end in (self.x.min(), self.x.max()))
        reach = {"greater": above, "less": -below}.get(alternative, min(above, -below))
        alpha = 1 - level
        while alpha < 1 and reach < -qnorm(alpha if alternative == "greater" else alpha / 2):
            alpha *= 2
        if alpha >= 1:
            raise DataError("there are too few distinct values for a confidence interval.")
        return level if alpha == 1 - level else _lowered(1 - alpha)


def _tails(chances: Floats, count: int) -> tuple[float, float]:
    """The chances of at most `count` and of more, from the nearer end so that ties round as R's."""
    largest = len(chances) - 1
    if 2 * count <= largest:
        lower = chances[: count + 1].max(initial=0)
        return lower, 1 - lower
    upper = chances[: largest - count].max(initial=0)
    return 1 - upper, upper


def _lowered(level: float) -> float:
    warn(f"the sample is too small for the confidence level asked for; it is {level:g}.")
    return level


def wilcox_test(
    x: Any = None,
    y: Any = None,
    alternative: str = "two.sided",
    mu: float = 0,
    paired: bool = False,
    exact: bool | None = None,
    correct: bool = True,
    conf_int: bool = False,
    conf_level: float = 0.95,
    *,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    na_action: str | None = None,
    env: Mapping[str, Any] | None = None,
) -> HTest:
    """Wilcoxon's signed rank and rank sum (Mann-Whitney) tests (R's ``wilcox.test``).

    Parameters
    ----------
    x, y, alternative, paired, formula, data, subset, na_action, env
        As in `t_test`.
    mu : float
        The location, or shift in location, under the null hypothesis.
    exact : bool, optional
        Whether to use the exact distribution, which needs data without ties. By default it is
        used for samples below 50; on request, for up to 500 values.
    correct : bool
        Whether the normal approximation gets a continuity correction.
    conf_int : bool
        Whether to estimate the location, with an interval at `conf_level`.
    conf_level : float

    Returns
    -------
    HTest

    Examples
    --------
    >>> show(wilcox_test([1.1, 2.2, 3.5, -4, 9, 12])["p.value"])
    [1] 0.21875
    """
    alternative, mu = checked_alternative(alternative), one_number("mu", mu)
    level, correct = checked_level("conf_level", conf_level), flag("correct", correct)
    samples = Inputs(wilcox_test, x, y, formula, data, subset, na_action, env).one_or_two(
        flag("paired", paired)
    )
    samples.require(1)
    values = [np.subtract(*samples.values)] if samples.is_paired else samples.values
    is_signed = len(values) == 1
    # Values at the null location have no sign.
    test = _Wilcoxon(values[0][values[0] != mu]) if is_signed else _Wilcoxon(*values)
    statistic, z = test.moments(mu)[0], test.z(mu, alternative, correct)
    sizes = [len(test.x), *map(len, values[1:])]
    exact = max(sizes) < 50 if exact is None else flag("exact", exact)
    if exact and (len(test.x) < len(values[0]) or tie_sizes(test.ranked(mu)).max() > 1):
        cause = "zeroes" if len(test.x) < len(values[0]) else "ties"
        warn(f"cannot compute exact p-value with {cause}; exact=False asks for the approximation.")
        exact = False
    if exact:
        chances = test.distribution()
        lower, upper = (
            _tails(chances, round(statistic))[0],
            _tails(chances, round(statistic) - 1)[1],
        )
    else:
        lower, upper = pnorm(z), pnorm(-z)
    estimate = limits = None
    if flag("conf_int", conf_int):
        centre, low, high, level = (
            test.exact_interval(chances, alternative, level)
            if exact
            else test.normal_interval(alternative, level, correct)
        )
        estimate = {"(pseudo)median" if is_signed else "difference in location": centre}
        limits = interval(alternative, low, high)
    kind = "exact test" if exact else "test" + " with continuity correction" * correct
    return HTest.build(
        f"Wilcoxon {'signed rank' if is_signed else 'rank sum'} {kind}",
        samples.name,
        {"V" if is_signed else "W": statistic},
        tail_p_value(alternative, lower, upper),
        alternative=alternative,
        null_value={"location" if len(samples.values) == 1 else "location shift": mu},
        estimate=estimate,
        conf_int=limits,
        conf_level=level,
    )
