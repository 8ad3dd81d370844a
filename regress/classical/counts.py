"""The counts that a test is given: a table, or two factors to tabulate."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from regress.base.conversion import as_value
from regress.base.factors import make_factor
from regress.base.values import Floats, Matrix, is_missing, length, take
from regress.classical.samples import Inputs, Written, check_aligned
from regress.design.formulas import is_formula
from regress.errors import ArgumentError, DataError
from regress.results.arrays import NamedArray

MAX_CELLS = 10_000_000


def table_of(function: Callable[..., Any], x: Any, y: Any) -> tuple[NamedArray, Written]:
    """The counts in `x`, or those of the factors `x` and `y`, and their ``data:`` line."""
    if is_formula(x) or is_formula(y):
        raise ArgumentError(
            f'{function.__name__}() takes no formula; give it data["a"] and data["b"], or a table.'
        )
    name = Inputs(function, x, y).written(*("x" if y is None else "xy"))
    table = counts_of(x, "x") if y is None else _cross_table(x, y, name)
    if np.isnan(table.values).any():
        raise DataError("the counts in x must not be missing.")
    return table, name


def counts_of(x: Any, name: str) -> NamedArray:
    """A copy of a vector or matrix of counts, as doubles, under its labels. NaN may be there."""
    table = NamedArray.of(x, name)
    is_factor = isinstance(getattr(x, "dtype", None), pd.CategoricalDtype)
    if is_factor or (table.values.dtype.kind not in "biuf" and table.size):
        raise DataError(f"{name} holds labels, not counts; count them with table({name}).")
    if table.ndim > 2:
        raise DataError(
            f"{name} has {table.ndim} dimensions, and at most 2 will do; see margin_table()."
        )
    counts = table.values.astype(float)
    if ((counts < 0) | (counts == np.inf)).any():
        raise DataError(f"the counts in {name} must be finite and not negative.")
    return replace(table, values=counts)


def whole_counts(counts: Floats, name: str) -> Floats:
    """The counts, for a test that has no meaning for fractions."""
    whole = np.rint(counts)
    if not (abs(counts - whole) <= 1e-7).all():
        raise DataError(f"{name} must hold whole counts, not proportions or missing values.")
    return whole


def _cross_table(x: Any, y: Any, name: Written) -> NamedArray:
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
    # A logical vector has both levels even if it holds only one.
    shape = len(np.unique(rows.values)), len(np.unique(columns.values))
    if min(shape) < 2 or shape[0] * shape[1] > MAX_CELLS:
        raise DataError(
            f"x and y have {shape[0]} and {shape[1]} levels; each needs at least 2, and their "
            f"table may have at most {MAX_CELLS:,} cells."
        )
    counts = np.zeros(shape)
    np.add.at(counts, (rows.values, columns.values), 1)
    # As in R, a long expression does not become the title of a dimension.
    titles = tuple(text if len(text) <= 30 else "" for text in map(str, name.arguments))
    return NamedArray(counts, (tuple(rows.levels), tuple(columns.levels)), titles, is_table=True)
