"""Tests of proportions: the exact binomial test, and the score test."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from typing import Any

import numpy as np

from regress.arguments import checked_level, flag, one_number
from regress.base.values import Floats
from regress.classical.alternatives import (
    ROUNDING,
    checked_alternative,
    interval,
    outside_share,
    tail_p_value,
)
from regress.classical.chisq import SMALL_COUNTS
from regress.classical.counts import counts_of, whole_counts
from regress.classical.samples import check_aligned, numbers_of
from regress.distributions import dbinom, pbinom, pchisq, pnorm, qbeta, qnorm
from regress.errors import ArgumentError, DataError, warn
from regress.language.scope import ArgumentText
from regress.results.htest import HTest

MAX_TRIALS = 1e15


@dataclass(frozen=True)
class _Phrase:
    """A ``data:`` line whose arguments are looked up only when it is shown."""

    parts: tuple[object, ...]

    def __str__(self) -> str:
        return "".join(map(str, self.parts))


def binom_test(
    x: Any, n: Any = None, p: float = 0.5, alternative: str = "two.sided", conf_level: float = 0.95
) -> HTest:
    """The exact test of one proportion, with Clopper and Pearson's limits (R's ``binom.test``).

    Parameters
    ----------
    x : int or array-like
        The number of successes, or the numbers of successes and of failures.
    n : int, optional
        The number of trials, if `x` is one number.
    p : float
        The chance of success under the null hypothesis.
    alternative : {"two.sided", "less", "greater"}
    conf_level : float

    Returns
    -------
    HTest

    Examples
    --------
    >>> show(round(binom_test(7, 20)["p.value"], 4))
    [1] 0.2632
    """
    alternative, level = checked_alternative(alternative), checked_level("conf_level", conf_level)
    if not 0 <= (chance := one_number("p", p)) <= 1:
        raise ArgumentError(f"p must be from 0 to 1, not {chance:g}.")
    counts = whole_counts(counts_of(x, "x").values.ravel(), "x")
    if len(counts) != (2 if n is None else 1):
        raise ArgumentError(
            "give the successes as x and the trials as n, or x alone as [successes, failures]."
        )
    total = counts.sum() if n is None else whole_counts(np.array(one_number("n", n)), "n")
    successes, trials = float(counts[0]), float(total)
    if not max(successes, 1) <= trials <= MAX_TRIALS:
        raise DataError(
            f"there are {trials:g} trials; there must be from 1 to {MAX_TRIALS:g}, and at least "
            f"the {successes:g} successes."
        )
    name = (ArgumentText(binom_test, "x", x), " and ", ArgumentText(binom_test, "n", n))
    share, failures = outside_share(alternative, level), trials - successes
    low = qbeta(share, successes, failures + 1) if successes else 0
    high = qbeta(share, successes + 1, failures, lower_tail=False) if failures else 1
    return HTest.build(
        "Exact binomial test",
        _Phrase(name[: 1 if n is None else 3]),
        {"number of successes": successes},
        _binomial_p_value(int(successes), int(trials), chance, alternative),
        parameter={"number of trials": trials},
        alternative=alternative,
        null_value={"probability of success": chance},
        estimate={"probability of success": successes / trials},
        conf_int=interval(alternative, low, high, (0, 1)),
        conf_level=level,
    )


def _binomial_p_value(x: int, n: int, p: float, alternative: str) -> float:
    """With two sides, the far tail starts at the first count that is no more probable than x."""
    if alternative == "two.sided" and x != n * p:
        most = dbinom(x, n, p, log=True) + math.log(ROUNDING)
        is_low = x < n * p
        far = range(math.ceil(n * p), n + 2) if is_low else range(math.floor(n * p), -2, -1)
        other = far[bisect_left(far, True, key=lambda k: dbinom(k, n, p, log=True) <= most)]
        low, high = (x, other) if is_low else (other, x)
        return float(min(pbinom(low, n, p) + pbinom(high - 1, n, p, lower_tail=False), 1))
    return tail_p_value(alternative, pbinom(x, n, p), pbinom(x - 1, n, p, lower_tail=False))


def prop_test(
    x: Any,
    n: Any = None,
    p: Any = None,
    alternative: str = "two.sided",
    conf_level: float = 0.95,
    correct: bool = True,
) -> HTest:
    """Test that proportions are equal, or have given values (R's ``prop.test``).

    Parameters
    ----------
    x : array-like or table
        The successes in each group, or a table with columns of successes and failures.
    n : array-like, optional
        The trials in each group, unless `x` is a table. A group with a missing count is left out.
    p : array-like, optional
        The chance of success in each group under the null hypothesis; 0.5 for one group.
    alternative : {"two.sided", "less", "greater"}
        One side needs one group, or two without `p`.
    conf_level : float
    correct : bool
        Whether one or two groups get Yates' continuity correction.

    Returns
    -------
    HTest

    Examples
    --------
    >>> show(round(prop_test([15, 25], [50, 50])["p.value"], 4))
    [1] 0.0662
    """
    alternative, level = checked_alternative(alternative), checked_level("conf_level", conf_level)
    name: list[object] = [ArgumentText(prop_test, "x", x)]
    name += [] if n is None else [" out of ", ArgumentText(prop_test, "n", n)]
    places, successes, trials, given = _groups(x, n, p)
    groups, observed = len(trials), successes / trials
    if given is not None:
        name.append(f", null probabilit{'y' if groups == 1 else 'ies'} ")
        name.append("0.5" if p is None else ArgumentText(prop_test, "p", p))
    has_direction = groups == (2 if given is None else 1)
    if alternative != "two.sided" and not has_direction:
        raise ArgumentError("a one-sided alternative needs one group, or two groups and no p.")
    null = np.full(groups, successes.sum() / trials.sum()) if given is None else given
    if not ((null > 0) & (null < 1)).all():
        raise DataError("the trials are all successes or all failures, so the test is undefined.")
    gaps = successes - trials * null
    yates = 0.5 * (flag("correct", correct) and groups <= 2)
    if has_direction:
        is_level = observed[0] == (observed[1] if given is None else given[0])
        yates = 0 if is_level else min(yates, abs(gaps[0]))
    if (trials * np.minimum(null, 1 - null) < 5).any():
        warn(SMALL_COUNTS)
    statistic = float(np.sum((abs(gaps) - yates) ** 2 / (trials * null * (1 - null))))
    if has_direction and 0 < yates < 0.5:
        statistic = 0  # The correction takes up the whole gap, and only rounding is left.
    df, limits = groups - (given is None), None
    p_value = pchisq(statistic, df, lower_tail=False)
    if has_direction:
        z = math.copysign(math.sqrt(statistic), gaps[0])
        p_value = tail_p_value(alternative, pnorm(z), pnorm(-z))
        critical = -qnorm(outside_share(alternative, level))
        low, high = (_limit(observed, trials, yates, side, critical) for side in (-1, 1))
        limits = interval(alternative, low, high, (1 - groups, 1))
    labels = ["p"] if groups == 1 else [f"prop {i + 1}" for i in places]
    subject = "test for " + ("equality of proportions" if given is None else "given proportions")
    return HTest.build(
        f"{groups}-sample {'proportions test' if groups == 1 else subject} "
        f"{'with' if yates else 'without'} continuity correction",
        _Phrase(tuple(name)),
        {"X-squared": statistic},
        p_value,
        parameter={"df": df},
        alternative=alternative,
        null_value=None if given is None else dict(zip(labels, given, strict=True)),
        estimate=dict(zip(labels, observed, strict=True)),
        conf_int=limits,
        conf_level=level,
    )


def _groups(x: Any, n: Any, p: Any) -> tuple[list[int], Floats, Floats, Floats | None]:
    """The places, successes, trials and null probabilities of the groups with no missing count."""
    table = counts_of(x, "x")
    if n is None:
        if table.shape[-1] != 2 or not (table.ndim == 2 or table.is_table):
            raise ArgumentError(
                "give the trials as n, or x as a table with 2 columns: successes and failures."
            )
        counts = np.atleast_2d(table.values)
        successes, trials = counts[:, 0], counts.sum(axis=1)
    elif table.ndim == 2 and min(table.shape) > 1:
        raise ArgumentError("a table holds its own numbers of trials; leave out n.")
    else:
        check_aligned(x, n, "n")
        successes, trials = table.values.ravel(), counts_of(n, "n").values.ravel()
    if len(successes) != len(trials):
        raise DataError(
            f"x and n must have the same length, not {len(successes)} and {len(trials)}."
        )
    kept = ~np.isnan(successes + trials)
    if not kept.any() or ((trials == 0) | (successes > trials)).any():
        raise DataError(
            "there must be a group, and each needs trials, no fewer than its successes."
        )
    groups = np.flatnonzero(kept).tolist(), successes[kept], trials[kept]
    if p is None:
        return *groups, np.array([0.5]) if kept.sum() == 1 else None
    check_aligned(x, p, "p")
    given = numbers_of(p, "p")
    if len(given) != len(kept) or not ((given > 0) & (given < 1))[kept].all():
        raise ArgumentError(f"p must hold a number between 0 and 1 for each of {len(kept)} groups.")
    return *groups, given[kept]


def _limit(observed: Floats, trials: Floats, yates: float, side: int, z: float) -> float:
    """Wilson's (1927) limit for one proportion, or Wald's for the difference of two."""
    if len(trials) == 2:
        error = math.sqrt(np.sum(observed * (1 - observed) / trials))
        margin = z * error + yates * np.sum(1 / trials)
        return float(np.clip(observed[0] - observed[1] + side * margin, -1, 1))
    n = trials[0]
    share = observed[0] + side * yates / n
    if (share <= 0 and side < 0) or (share >= 1 and side > 0):
        return float(side > 0)
    spread = z * math.sqrt(n * share * (1 - share) + z * z / 4)
    return float((n * share + z * z / 2 + side * spread) / (n + z * z))
