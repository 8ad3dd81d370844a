"""Fisher's exact test."""

import math
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.special import gammaln, softmax

from regress.arguments import checked_amount, checked_level, flag
from regress.base.values import Floats
from regress.classical.alternatives import (
    checked_alternative,
    exact_two_sided,
    interval,
    outside_share,
)
from regress.classical.counts import table_of, whole_counts
from regress.classical.fisher_network import exact_p_value
from regress.classical.random_tables import random_tables, simulated_p_value
from regress.classical.uniroot import TOLERANCE, find_root
from regress.errors import ArgumentError, DataError
from regress.results.htest import HTest

MAX_MARGIN = 1_000_000
_METHOD = "Fisher's Exact Test for Count Data"


def fisher_test(
    x: Any,
    y: Any = None,
    *,
    or_: float = 1,
    alternative: str = "two.sided",
    conf_int: bool = True,
    conf_level: float = 0.95,
    simulate_p_value: bool = False,
    B: int = 2000,
) -> HTest:
    """Fisher's exact test that rows and columns are independent (R's ``fisher.test``).

    Parameters
    ----------
    x : table or array-like
        A table of counts, or a factor.
    y : array-like, optional
        A second factor, to tabulate against `x`.
    or_ : float
        For a 2 by 2 table, the odds ratio under the null hypothesis.
    alternative : {"two.sided", "less", "greater"}
        A larger table has only "two.sided".
    conf_int : bool
        Whether a 2 by 2 table's odds ratio gets an interval at `conf_level`.
    conf_level : float
    simulate_p_value : bool
        Whether a larger table's p-value comes from `B` random tables with the same margins.
        The exact one is refused if it would mean listing 20 million partial tables.
    B : int

    Returns
    -------
    HTest

    Examples
    --------
    >>> show(fisher_test([[3, 1], [1, 3]])["p.value"])
    [1] 0.4857143
    """
    alternative, level = checked_alternative(alternative), checked_level("conf_level", conf_level)
    null, simulate = checked_amount("or_", or_, False), flag("simulate_p_value", simulate_p_value)
    table, name = table_of(fisher_test, x, y)
    if table.ndim != 2 or min(table.shape) < 2:
        raise DataError("give a table of at least 2 rows and 2 columns, or two factors as x and y.")
    counts = whole_counts(table.values, "x")
    if counts.shape != (2, 2):
        if alternative != "two.sided" or null != 1:
            raise ArgumentError("alternative and or_ go with a 2 by 2 table.")
        p_value, suffix = _larger_p_value(counts, simulate, B)
        return HTest.build(_METHOD + suffix, name, {}, p_value, alternative=alternative)
    corner = _Corner(counts)
    limits = None
    if flag("conf_int", conf_int):
        limits = interval(
            alternative, *corner.limits(outside_share(alternative, level)), (0, math.inf)
        )
    return HTest.build(
        _METHOD,
        name,
        {},
        corner.p_value(null, alternative),
        alternative=alternative,
        null_value={"odds ratio": null},
        estimate={"odds ratio": corner.estimate()},
        conf_int=limits,
        conf_level=level,
    )


def _larger_p_value(counts: Floats, simulate: bool, B: int) -> tuple[float, str]:
    counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
    if min(counts.shape) < 2:
        return 1.0, ""
    if simulate:
        return simulated_p_value(lambda t: gammaln(t + 1).sum(), counts, random_tables(counts), B)
    return exact_p_value(np.minimum(counts, 1e12).astype(np.int64)), ""


class _Corner:
    """The first cell of a 2 by 2 table: given the margins, it depends on the odds ratio alone."""

    def __init__(self, counts: Floats) -> None:
        (a, b), (c, d) = counts
        if min(a, d) + min(b, c) > MAX_MARGIN:
            raise DataError(
                f"every margin of the table is above {MAX_MARGIN:,}, which is too large for the "
                "exact test. Use chisq_test()."
            )
        # How far the cell could lie from its observed count.
        self.gaps = gaps = np.arange(-min(a, d), min(b, c) + 1)
        ratios = (b - gaps[:-1]) * (c - gaps[:-1]) / ((a + gaps[1:]) * (d + gaps[1:]))
        self.log_ways = np.append(0, np.cumsum(np.log(ratios)))

    def chances(self, ratio: float) -> Floats:
        """The distribution of the cell at this odds ratio."""
        if ratio == 0:
            return np.asarray(self.gaps == self.gaps[0], float)
        return np.asarray(softmax(self.log_ways + self.gaps * math.log(ratio)))

    def p_value(self, ratio: float, alternative: str) -> float:
        """The p-value against this odds ratio."""
        chances = self.chances(ratio)
        if alternative == "two.sided":
            return exact_two_sided(chances, chances[self.gaps == 0][0])
        return min(chances[self.gaps <= 0 if alternative == "less" else self.gaps >= 0].sum(), 1.0)

    def estimate(self) -> float:
        """The conditional maximum likelihood estimate, at which the cell is as expected."""
        if self.gaps[0] == 0 or self.gaps[-1] == 0:
            return 0 if self.gaps[0] == 0 else math.inf
        return _odds_where(lambda ratio: float(self.chances(ratio) @ self.gaps))

    def limits(self, share: float) -> tuple[float, float]:
        """The odds ratios that each one-sided test just rejects."""
        low, high = 0.0, math.inf
        if self.gaps[0] < 0:
            low = _odds_where(lambda ratio: self.p_value(ratio, "greater") - share)
        if self.gaps[-1] > 0:
            high = _odds_where(lambda ratio: share - self.p_value(ratio, "less"))
        return low, high


def _odds_where(rising: Callable[[float], float]) -> float:
    """The root, to R's digits: those of a search for it, or its reciprocal, between 0 and 1."""
    at_one = rising(1)
    if abs(at_one) < 1e-14:
        return 1.0
    power, start = (1, 0.0) if at_one > 0 else (-1, sys.float_info.epsilon)
    rough, close = (
        find_root(lambda x: rising(x**power), start, 1, tol) for tol in (TOLERANCE, 1e-20)
    )
    # The tolerance is absolute, so an extreme ratio can be left with no correct digit.
    return float((rough if math.isclose(rough, close, rel_tol=0.1) else close) ** power)
