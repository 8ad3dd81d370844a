"""Functions that reduce a column to a few numbers."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from regress.base.conversion import as_value
from regress.base.registry import Reach, r_function
from regress.base.values import (
    Dates,
    Floats,
    Logical,
    Value,
    array_of,
    as_vector,
    flag,
    length,
    one_count,
    one_number,
    with_array,
)
from regress.errors import FormulaError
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
    return with_array(x, numbers) if isinstance(x, Dates) else numbers


def _register_pooled(name: str, statistic: Callable[[Floats], Any], keeps_dates: bool) -> None:
    """Functions such as ``max``, which pool all their arguments."""

    def function(*values: Value, na_rm: Value | None = None) -> Value:
        result = _summarise(statistic, values, na_rm)
        return _dated_like(values[0], result) if keeps_dates else result

    r_function(name, reach=Reach.SUMMARY)(function)


_register_pooled("min", np.min, keeps_dates=True)
_register_pooled("max", np.max, keeps_dates=True)
_register_pooled("range", lambda x: [x.min(), x.max()], keeps_dates=True)


def _register_total(
    name: str, strict: Callable[[Floats], Any], skipping: Callable[[Floats], Any]
) -> None:
    def function(*values: Value, na_rm: Value | None = None) -> Value:
        total = skipping if flag(na_rm, "na.rm") else strict
        return np.array([total(np.concatenate([as_vector(each) for each in values]))])

    r_function(name, reach=Reach.SUMMARY)(function)


_register_total("sum", np.sum, np.nansum)
_register_total("prod", np.prod, np.nanprod)


def _register_single(name: str, statistic: Callable[[Floats], Any]) -> None:
    def function(x: Value, na_rm: Value | None = None) -> Value:
        return _summarise(statistic, (x,), na_rm)

    r_function(name, reach=Reach.SUMMARY)(function)


_register_single("sd", lambda x: np.sqrt(variance(x)))
_register_single("IQR", lambda x: np.diff(quantiles(x, [0.25, 0.75])))


@r_function("mad", reach=Reach.SUMMARY)
def _mad(x: Value, *, na_rm: Value | None = None) -> Value:
    return 1.4826 * _summarise(lambda v: np.median(np.abs(v - np.median(v))), (x,), na_rm)


def _paired(x: Value, y: Value, na_rm: Value | None = None) -> tuple[Floats, Floats]:
    """Two columns of one length; with `na_rm`, only the rows where both are present."""
    first, second = as_vector(x), as_vector(y)
    if len(first) != len(second) or len(first) != length(x):
        raise FormulaError("two vectors of one length are needed here.")
    kept = ~(np.isnan(first + second) & flag(na_rm, "na.rm"))
    return first[kept], second[kept]


@r_function("var", reach=Reach.SUMMARY)
def _var(x: Value, y: Value | None = None, na_rm: Value | None = None) -> Floats:
    first, second = _paired(x, x if y is None else y, na_rm)
    if y is None or len(first) < 2:
        return _summarise(variance, (first,), None)
    return np.array([(first - first.mean()) @ (second - second.mean()) / (len(first) - 1)])


r_function("cov", reach=Reach.SUMMARY)(lambda x, y: _var(x, y))
r_function("cor", reach=Reach.SUMMARY)(lambda x, y: _var(x, y) / np.sqrt(_var(x) * _var(y)))


@r_function("weighted.mean", reach=Reach.SUMMARY)
def _weighted_mean(x: Value, w: Value, *, na_rm: Value | None = None) -> Value:
    numbers, weights = _paired(x, w)
    kept = (weights != 0) & ~(np.isnan(numbers) & flag(na_rm, "na.rm"))
    return np.array([numbers[kept] @ weights[kept] / weights[kept].sum()])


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


@r_function("length", reach=Reach.SUMMARY)
def _length(x: Value) -> Value:
    return np.array([array_of(x).size])


@r_function("nrow", "NROW", reach=Reach.SUMMARY, takes_objects=True)
def _nrow(x: Any) -> Value:
    return np.array([len(x) if isinstance(x, pd.DataFrame) else length(as_value(x))])


@r_function("ncol", reach=Reach.SUMMARY, takes_objects=True)
def _ncol(x: Any) -> Value:
    shape = x.shape if isinstance(x, pd.DataFrame) else array_of(as_value(x)).shape
    if len(shape) != 2:
        raise FormulaError("ncol() needs a matrix or a data frame.")
    return np.array(shape[1:])
