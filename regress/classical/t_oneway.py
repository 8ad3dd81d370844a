"""Tests of means: Student's and Welch's t, and the one-way F."""

import math
from collections.abc import Mapping
from dataclasses import replace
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
from regress.classical.samples import Inputs, Samples, constant_error, frame_groups
from regress.design.formulas import as_formula, is_formula
from regress.distributions import pf, pt, qt
from regress.errors import DataError
from regress.language.deparser import deparse
from regress.numerics.descriptive import accurate_mean, variance
from regress.results.htest import HTest


def t_test(
    x: Any = None,
    y: Any = None,
    alternative: str = "two.sided",
    mu: float = 0,
    paired: bool = False,
    var_equal: bool = False,
    conf_level: float = 0.95,
    *,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    na_action: str | None = None,
    env: Mapping[str, Any] | None = None,
) -> HTest:
    """One-sample, two-sample and paired t tests (R's ``t.test``).

    Parameters
    ----------
    x : array-like or str
        A sample, or a formula: ``"y ~ group"``, ``"y ~ 1"`` or ``"Pair(after, before) ~ 1"``.
    y : array-like or data frame, optional
        The second sample or, after a formula, the data.
    alternative : {"two.sided", "less", "greater"}
    mu : float
        The mean, or difference in means, under the null hypothesis.
    paired : bool
        Whether `x` and `y` are matched by position.
    var_equal : bool
        Whether two samples pool their variances. The default is Welch's test.
    conf_level : float
    formula : str, optional
        The formula by name, in place of the first argument.
    data, subset, na_action, env
        With a formula, as in `lm`.

    Returns
    -------
    HTest
        With the parts `statistic`, `parameter`, `p_value`, `conf_int`, `estimate` and `stderr`.

    Examples
    --------
    >>> show(t_test("extra ~ group", data("sleep"))["p.value"])
    [1] 0.07939414
    """
    alternative, mu = checked_alternative(alternative), one_number("mu", mu)
    level, var_equal = checked_level("conf_level", conf_level), flag("var_equal", var_equal)
    samples = Inputs(t_test, x, y, formula, data, subset, na_action, env).one_or_two(
        flag("paired", paired)
    )
    difference, error, df = mean_difference(samples, var_equal)
    if samples.is_paired:
        method, null = "Paired t-test", "mean difference"
        estimate = {null: difference}
    elif len(samples.values) == 1:
        method, null, estimate = "One Sample t-test", "mean", {"mean of x": difference}
    else:
        method, null = f"{'' if var_equal else 'Welch'} Two Sample t-test", "difference in means"
        names = ["mean of x", "mean of y"]
        if samples.is_grouped:
            null += " between group {} and group {}".format(*samples.labels)
            names = [f"mean in group {level}" for level in samples.labels]
        estimate = dict(zip(names, map(accurate_mean, samples.values), strict=True))
    t = (difference - mu) / error
    margin = -qt(outside_share(alternative, level), df) * error
    return HTest.build(
        method,
        samples.name,
        {"t": t},
        t_p_value(t, df, alternative),
        parameter={"df": df},
        alternative=alternative,
        null_value={null: mu},
        estimate=estimate,
        conf_int=interval(alternative, difference - margin, difference + margin),
        conf_level=level,
        extras={"stderr": error},
    )


def t_p_value(t: float, df: float, alternative: str) -> float:
    """The p-value of a t statistic."""
    return tail_p_value(alternative, pt(t, df), pt(-t, df))


def mean_difference(samples: Samples, var_equal: bool) -> tuple[float, float, float]:
    """The mean of one sample or the difference of two, its standard error, and their df."""
    is_pooled = var_equal and len(samples.values) == 2 and not samples.is_paired
    samples.require(1 if is_pooled else 2)
    if samples.is_paired:
        x, y = samples.values
        title = f"the differences of {samples.title(0)} and {samples.title(1)}"
        # Subtraction leaves rounding errors of the size of the values, not of the differences.
        if np.ptp(x - y) <= 4 * np.finfo(float).eps * np.abs(samples.values).max():
            raise constant_error([title])
        samples = replace(samples, values=[x - y])
    means, sizes = group_means(samples), samples.sizes
    difference = float(means[0] - means[1:].sum())
    if is_pooled:
        pooled, df = pooled_variance(samples)
        return difference, math.sqrt(pooled * np.sum(1 / sizes)), df
    samples.require_variation()
    squared_errors = group_variances(samples) / sizes
    total = squared_errors.sum()
    welch_df = 1 / np.sum((squared_errors / total) ** 2 / (sizes - 1))
    return difference, math.sqrt(total), float(welch_df if len(sizes) > 1 else sizes[0] - 1)


def group_means(samples: Samples) -> Floats:
    """The mean of each sample."""
    return np.array([accurate_mean(sample) for sample in samples.values])


def group_variances(samples: Samples) -> Floats:
    """The variance of each sample."""
    return np.array([variance(sample) for sample in samples.values])


def pooled_variance(samples: Samples) -> tuple[float, float]:
    """The variance within the samples, and its degrees of freedom."""
    df = samples.sizes - 1
    if not df.any():
        raise DataError(
            "not enough observations: every group has one value, so there is no variance within."
        )
    samples.require_variation()
    return float(np.nansum(df * group_variances(samples)) / df.sum()), float(df.sum())


def equal_means_f(samples: Samples) -> tuple[float, float]:
    """The F of a one-way analysis of variance, and its denominator's degrees of freedom."""
    within, df = pooled_variance(samples)
    return _between(group_means(samples), samples.sizes) / within, df


def _between(means: Floats, weights: Floats) -> float:
    """The mean square between groups."""
    return float(weights @ (means - np.average(means, weights=weights)) ** 2 / (len(means) - 1))


def _welch_f(samples: Samples) -> tuple[float, float]:
    """Welch's (1951) F, and its denominator's degrees of freedom."""
    samples.require(2)
    if constant := samples.constant():
        raise constant_error(constant)
    sizes, count = samples.sizes, len(samples.values)
    weights = sizes / group_variances(samples)
    spread = np.sum((1 - weights / weights.sum()) ** 2 / (sizes - 1)) / (count**2 - 1)
    between = _between(group_means(samples), weights)
    return float(between / (1 + 2 * (count - 2) * spread)), float(1 / (3 * spread))


def oneway_test(
    formula: Any,
    data: Any = None,
    subset: Any = None,
    na_action: str | None = None,
    var_equal: bool = False,
    env: Mapping[str, Any] | None = None,
) -> HTest:
    """Test that several groups have the same mean (R's ``oneway.test``).

    Parameters
    ----------
    formula : str or array-like
        ``"y ~ group"``; with several factors the groups are their cells. Or the values, with
        their groups second, or a list of samples.
    data, subset, na_action, env
        With a formula, as in `lm`.
    var_equal : bool
        Whether to use the F test of `anova`. The default is Welch's test.

    Returns
    -------
    HTest

    Examples
    --------
    >>> show(oneway_test("weight ~ group", data("PlantGrowth"))["p.value"])
    [1] 0.01739282
    """
    inputs = Inputs(oneway_test, formula, data, subset=subset, na_action=na_action, env=env)
    if is_formula(formula):
        frame = inputs.frame()
        name = f"{frame.terms.variable_labels[0]} and {deparse(as_formula(formula).right)}"
        samples = replace(frame_groups(frame, is_crossed=True), name=name)
    else:
        samples = inputs.groups("formula", "data")
        samples.require(1)
    f, df = equal_means_f(samples) if flag("var_equal", var_equal) else _welch_f(samples)
    between_df = len(samples.values) - 1
    return HTest.build(
        "One-way analysis of means" + " (not assuming equal variances)" * (not var_equal),
        samples.name,
        {"F": f},
        pf(f, between_df, df, lower_tail=False),
        parameter={"num df": between_df, "denom df": df},
    )
