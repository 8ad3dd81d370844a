"""Pearson's and McNemar's chi-squared tests of counts."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import flag
from regress.base.values import Floats
from regress.classical.counts import table_of
from regress.classical.random_tables import random_counts, random_tables, simulated_p_value
from regress.classical.samples import numbers_of
from regress.distributions import pchisq
from regress.errors import ArgumentError, DataError, warn
from regress.results.arrays import NamedArray
from regress.results.htest import HTest

SMALL_COUNTS = "Chi-squared approximation may be incorrect: some expected counts are below 5."


def chisq_test(
    x: Any,
    y: Any = None,
    correct: bool = True,
    p: Any = None,
    rescale_p: bool = False,
    simulate_p_value: bool = False,
    B: int = 2000,
) -> HTest:
    """Chi-squared tests of independence and of given probabilities (R's ``chisq.test``).

    Parameters
    ----------
    x : table or array-like
        A table of counts from `table` or ``pd.crosstab``, a vector of counts, or a factor.
    y : array-like, optional
        A second factor, to tabulate against `x` in at most ten million cells.
    correct : bool
        Whether a 2 by 2 table gets Yates' continuity correction.
    p : array-like, optional
        For a vector of counts, the probabilities; equal by default.
    rescale_p : bool
        Whether to scale `p` so that it sums to 1.
    simulate_p_value : bool
        Whether the p-value comes from `B` random tables with the same totals.
    B : int

    Returns
    -------
    HTest
        With the further parts `observed`, `expected`, `residuals` and `stdres`.

    Examples
    --------
    >>> show(chisq_test([10, 20, 30])["p.value"])
    [1] 0.006737947
    """
    correct, rescale_p = flag("correct", correct), flag("rescale_p", rescale_p)
    simulate = flag("simulate_p_value", simulate_p_value)
    table, name = table_of(chisq_test, x, y)
    if table.size < 2 or not table.values.any():
        raise DataError("x must hold at least 2 counts, not all of them zero.")
    if table.ndim == 2 and min(table.shape) == 1:
        table = NamedArray(table.values.ravel(), (None,))
    observed = table.values
    total, correction = observed.sum(), 0.0
    if observed.ndim == 1:
        method, df = "Chi-squared test for given probabilities", len(observed) - 1
        shares = _probabilities(p, len(observed), rescale_p)
        expected, unexplained = total * shares, 1 - shares
    else:
        if p is not None:
            raise ArgumentError("p goes with a vector of counts, not with a table.")
        rows, columns = observed.sum(axis=1) / total, observed.sum(axis=0) / total
        if not (rows.all() and columns.all()):
            raise DataError("the table has a row or column of zeros; leave it out.")
        method, df = "Pearson's Chi-squared test", (len(rows) - 1) * (len(columns) - 1)
        expected = np.outer(observed.sum(axis=1), observed.sum(axis=0)) / total
        unexplained = np.outer(1 - rows, 1 - columns)
        if correct and df == 1 and not simulate:
            correction = min(0.5, np.abs(observed - expected).min())
            method += " with Yates' continuity correction" * bool(correction > 0)

    def distance(counts: Floats) -> float:
        return float(np.sum((np.abs(counts - expected) - correction) ** 2 / expected))

    if simulate:
        tables = random_tables(observed) if observed.ndim == 2 else random_counts(observed, shares)
        p_value, suffix = simulated_p_value(distance, observed, tables, B)
    else:
        if (expected < 5).any():
            warn(SMALL_COUNTS)
        p_value, suffix = pchisq(distance(observed), df, lower_tail=False), ""
    residuals = (observed - expected) / np.sqrt(expected)
    plain = replace(table, is_table=False, titles=table.titles if table.ndim == 2 else None)
    parts = {
        "observed": table,
        "expected": plain.holding(expected),
        "residuals": table.holding(residuals),
        "stdres": table.holding(residuals / np.sqrt(unexplained)),
    }
    return HTest.build(
        method + suffix,
        name,
        {"X-squared": distance(observed)},
        p_value,
        parameter={"df": np.nan if simulate else df},
        extras={part: _labelled_like(x, array.result()) for part, array in parts.items()},
    )


def _labelled_like(x: Any, part: Any) -> Any:
    """`part` under the caller's own labels, which need not be text."""
    labelled = pd.Series | pd.DataFrame
    if isinstance(part, labelled) and isinstance(x, labelled) and part.shape == x.shape:
        for axis, own, given in zip(("index", "columns"), part.axes, x.axes, strict=False):
            setattr(part, axis, given.rename(own.name) if given.nlevels == 1 else given)
    return part


def _probabilities(p: Any, count: int, rescale: bool) -> Floats:
    if p is None:
        return np.full(count, 1 / count)
    shares = numbers_of(p, "p")
    if len(shares) != count or not (shares > 0).all():
        raise ArgumentError(f"p must hold a positive probability for each of the {count} counts.")
    if not rescale and abs(shares.sum() - 1) > np.sqrt(np.finfo(float).eps):
        raise ArgumentError(f"p must sum to 1, not {shares.sum():g}; or pass rescale_p=True.")
    return shares / shares.sum() if rescale else shares


def mcnemar_test(x: Any, y: Any = None, correct: bool = True) -> HTest:
    """McNemar's test that a square table of pairs is symmetric (R's ``mcnemar.test``).

    Parameters
    ----------
    x : table or array-like
        A square table of counts, or a factor.
    y : array-like, optional
        A second factor with as many levels.
    correct : bool
        Whether a 2 by 2 table gets a continuity correction.

    Returns
    -------
    HTest

    Examples
    --------
    >>> show(mcnemar_test([[794, 150], [86, 570]])["statistic"].iloc[0])
    [1] 16.8178
    """
    table, name = table_of(mcnemar_test, x, y)
    counts = table.values
    if counts.ndim != 2 or not 2 <= len(counts) == counts.shape[1]:
        shape = " by ".join(map(str, counts.shape))
        raise DataError(f"the table must be square, with at least 2 rows, but it is {shape}.")
    above = np.triu_indices(len(counts), 1)
    gaps, totals = abs(counts - counts.T)[above], (counts + counts.T)[above]
    if not totals.all():
        raise DataError("two opposite cells of the table are both 0, so the test is undefined.")
    is_corrected = flag("correct", correct) and len(counts) == 2 and bool(gaps.any())
    statistic = np.sum((gaps - is_corrected) ** 2 / totals)
    return HTest.build(
        "McNemar's Chi-squared test" + " with continuity correction" * is_corrected,
        name,
        {"McNemar's chi-squared": statistic},
        pchisq(statistic, len(gaps), lower_tail=False),
        parameter={"df": len(gaps)},
    )
