"""Functions that reduce a column to a few numbers."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from regress.errors import FormulaError
from regress.language.conversion import as_value
from regress.language.functions.registry import Reach, r_function
from regress.language.values import (
    Dates,
    Floats,
    Logical,
    Matrix,
    Value,
    array_of,
    as_vector,
    flag,
    length,
    one_count,
    one_number,
)
from regress.numerics.descriptive import accurate_mean, quantiles, trimmed_mean, variance


def _summarise(
    statistic: Callable[[Floats], Any], values: tuple[Value, ...], na_rm: Value | None
) -> Floats:
    numbers = np.concatenate([as_vector(each) for each in values])
    missing = np.isnan(numbers)
    if missing.all() or (missing.any() and not flag(na_rm, "na.rm")):
        return np.array([np.nan])
    return np.atleast_1d(np.asarray(statistic(numbers[~missing]), dtype=float))


def _dated_like(x: Value, numbers: Floats) -> Value:
    return Dates(numbers, x.unit) if isinstance(x, Dates) else numbers


def _register_pooled(name: str, statistic: Callable[[Floats], Any], keeps_dates: bool) -> None:
    """Functions such as ``max``, which pool all their arguments."""

    def function(*values: Value, na_rm: Value | None = None) -> Value:
        result = _summarise(statistic, values, na_rm)
        return _dated_like(values[0], result) if keeps_dates else result

    r_function(name, reach=Reach.SUMMARY)(function)


_register_pooled("min", np.min, keeps_dates=True)
_register_pooled("max", np.max, keeps_dates=True)
_register_pooled("range", lambda x: [x.min(), x.max()], keeps_dates=True)
_register_pooled("prod", np.prod, keeps_dates=False)


@r_function("sum", reach=Reach.SUMMARY)
def _sum(*values: Value, na_rm: Value | None = None) -> Value:
    total = np.nansum if flag(na_rm, "na.rm") else np.sum
    return np.array([total(np.concatenate([as_vector(each) for each in values]))])


def _register_single(name: str, statistic: Callable[[Floats], Any]) -> None:
    def function(x: Value, na_rm: Value | None = None) -> Value:
        return _summarise(statistic, (x,), na_rm)

    r_function(name, reach=Reach.SUMMARY)(function)


_register_single("var", variance)
_register_single("sd", lambda x: np.sqrt(variance(x)))
_register_single("IQR", lambda x: np.diff(quantiles(x, [0.25, 0.75])))
_register_single("mad", lambda x: 1.4826 * np.median(np.abs(x - np.median(x))))


@r_function("mean", reach=Reach.SUMMARY)
def _mean(x: Value, trim: Value | None = None, na_rm: Value | None = None) -> Value:
    if trim is None:
        return _dated_like(x, _summarise(accurate_mean, (x,), na_rm))
    share = one_number(trim, "trim")
    return _dated_like(x, _summarise(lambda numbers: trimmed_mean(numbers, share), (x,), na_rm))


@r_function("median", reach=Reach.SUMMARY)
def _median(x: Value, na_rm: Value | None = None) -> Value:
    return _dated_like(x, _summarise(np.median, (x,), na_rm))


@r_function("quantile", reach=Reach.SUMMARY)
def _quantile(
    x: Value, probs: Value | None = None, na_rm: Value | None = None, *, type: Value | None = None
) -> Value:
    numbers = as_vector(x)
    if np.isnan(numbers).any() and not flag(na_rm, "na.rm"):
        raise FormulaError("quantile() has missing values; add na.rm = TRUE.")
    shares = np.linspace(0, 1, 5) if probs is None else as_vector(probs)
    method = 7 if type is None else one_count(type, "type")
    return _dated_like(x, quantiles(numbers[~np.isnan(numbers)], shares, method))


@r_function("any", reach=Reach.SUMMARY)
def _any(x: Value, na_rm: Value | None = None) -> Value:
    flags = as_vector(x)
    is_unknown = np.isnan(flags).any() and not flag(na_rm, "na.rm")
    return Logical(np.array([1.0 if np.any(np.abs(flags) > 0) else np.nan if is_unknown else 0.0]))


@r_function("all", reach=Reach.SUMMARY)
def _all(x: Value, na_rm: Value | None = None) -> Value:
    return Logical(1 - as_vector(_any(1 - np.abs(np.sign(as_vector(x))), na_rm)))


# These count the rows at hand, so unlike the summaries they are not kept for prediction.
@r_function("length", reach=Reach.COLUMN)
def _length(x: Value) -> Value:
    return np.array([array_of(x).size])


@r_function("nrow", "NROW", reach=Reach.COLUMN, takes_objects=True)
def _nrow(x: Any) -> Value:
    return np.array([len(x) if isinstance(x, pd.DataFrame) else length(as_value(x))])


def _register_by_row(
    name: str, reduce: Callable[..., Floats], skipping: Callable[..., Floats]
) -> None:
    def function(x: Value, na_rm: Value | None = None) -> Value:
        if not isinstance(x, Matrix):
            raise FormulaError(f"{name}() needs a matrix, such as cbind(a, b).")
        return (skipping if flag(na_rm, "na.rm") else reduce)(x.values, axis=1)

    r_function(name, reach=Reach.FIRST)(function)


_register_by_row("rowSums", np.sum, np.nansum)
_register_by_row("rowMeans", np.mean, lambda x, axis: np.nansum(x, axis) / np.sum(x == x, axis))
