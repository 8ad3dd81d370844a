"""Pearson's chi-squared tests of counts."""

from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import flag
from regress.base.conversion import as_value
from regress.base.factors import make_factor
from regress.base.values import Coded, Floats, Matrix, is_missing, length, take
from regress.classical.samples import Inputs, check_aligned, numbers_of
from regress.design.formulas import is_formula
from regress.distributions.t_f_chisq import pchisq
from regress.errors import ArgumentError, DataError, warn
from regress.results.htest import HTest
from regress.results.labelled import NamedMatrix, NamedVector

MAX_CELLS = 10_000_000


def chisq_test(
    x: Any, y: Any = None, correct: bool = True, p: Any = None, rescale_p: bool = False
) -> HTest:
    """Chi-squared tests of independence and of given probabilities (R's ``chisq.test``).

    Parameters
    ----------
    x : table or array-like
        A table of counts such as ``pd.crosstab`` makes, a vector of counts, or a factor.
    y : array-like, optional
        A second factor, to tabulate against `x` in at most ten million cells.
    correct : bool
        Whether a 2 by 2 table gets Yates' continuity correction.
    p : array-like, optional
        For a vector of counts, the probabilities; equal by default.
    rescale_p : bool
        Whether to scale `p` so that it sums to 1.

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
    if is_formula(x) or is_formula(y):
        raise ArgumentError('chisq_test() takes no formula; give it data["a"] and data["b"].')
    name = Inputs(chisq_test, x, y).written(*("x" if y is None else "xy"))
    table = x if y is None else _cross_table(x, y)
    observed = _counts(table)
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
        if correct and df == 1:
            correction = min(0.5, np.abs(observed - expected).min())
            method += " with Yates' continuity correction" * bool(correction > 0)
    if (expected < 5).any():
        warn("Chi-squared approximation may be incorrect: some expected counts are below 5.")
    statistic = np.sum((np.abs(observed - expected) - correction) ** 2 / expected)
    residuals = (observed - expected) / np.sqrt(expected)
    parts = {"observed": observed, "expected": expected, "residuals": residuals}
    parts["stdres"] = residuals / np.sqrt(unexplained)
    return HTest.build(
        method,
        name,
        {"X-squared": statistic},
        pchisq(statistic, df, lower_tail=False),
        parameter={"df": df},
        extras={part: _labelled_like(table, values) for part, values in parts.items()},
    )


def _cross_table(x: Any, y: Any) -> pd.DataFrame:
    check_aligned(x, y, "y")
    first, second = as_value(x, "x"), as_value(y, "y")
    if isinstance(first, Matrix) or isinstance(second, Matrix):
        raise ArgumentError("give one table of counts, or two factors as x and y.")
    if length(first) != length(second):
        raise DataError(
            f"x and y must have the same length, not {length(first)} and {length(second)}."
        )
    complete = np.flatnonzero(~(is_missing(first) | is_missing(second)))
    rows, columns = (make_factor(take(each, complete))[0] for each in (first, second))
    shape = len(rows.levels), len(columns.levels)
    if min(shape) < 2 or shape[0] * shape[1] > MAX_CELLS:
        raise DataError(
            f"x and y have {shape[0]} and {shape[1]} levels; each needs at least 2, and their "
            f"table may have at most {MAX_CELLS:,} cells."
        )
    counts = np.zeros(shape)
    np.add.at(counts, (rows.values, columns.values), 1)
    return pd.DataFrame(counts, list(rows.levels), list(columns.levels))


def _counts(table: Any) -> Floats:
    """A matrix of counts, or a vector if there is one row or one column."""
    if isinstance(table, list | tuple) and table and not any(map(pd.api.types.is_scalar, table)):
        table = pd.DataFrame(table)
    value = as_value(table, "x")
    if isinstance(value, Matrix) and min(value.values.shape) > 1:
        counts = value.values
    else:
        if isinstance(value, Coded):
            raise DataError("x holds labels, not counts; count them with x.value_counts().")
        counts = numbers_of(value, "x")
    if not (np.isfinite(counts) & (counts >= 0)).all():
        raise DataError("the counts in x must be finite, and neither negative nor missing.")
    if counts.size < 2 or not counts.any():
        raise DataError("x must hold at least 2 counts, not all of them zero.")
    return counts.copy()


def _probabilities(p: Any, count: int, rescale: bool) -> Floats:
    if p is None:
        return np.full(count, 1 / count)
    shares = numbers_of(p, "p")
    if len(shares) != count or not (shares > 0).all():
        raise ArgumentError(f"p must hold a positive probability for each of the {count} counts.")
    if not rescale and abs(shares.sum() - 1) > np.sqrt(np.finfo(float).eps):
        raise ArgumentError(f"p must sum to 1, not {shares.sum():g}; or pass rescale_p=True.")
    return shares / shares.sum() if rescale else shares


def _labelled_like(table: Any, values: Floats) -> Any:
    if isinstance(table, pd.DataFrame) and values.ndim == 2:
        return NamedMatrix(values, table.index, table.columns)
    return NamedVector(values, table.index) if isinstance(table, pd.Series) else values
