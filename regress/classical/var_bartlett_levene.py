"""Tests that variances are equal: the F test, Bartlett's and Levene's."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import checked_level, one_number
from regress.base.conversion import as_value
from regress.base.descriptive import mean, median
from regress.base.values import Coded, Factor, Floats, Logical
from regress.classical.alternatives import (
    checked_alternative,
    interval,
    outside_share,
    tail_p_value,
)
from regress.classical.samples import Inputs, Samples, constant_text, frame_groups
from regress.classical.t_oneway import equal_means_f, group_variances
from regress.design.formulas import is_formula
from regress.design.frame import ModelFrame
from regress.dispatch import checked_model, spell_checked
from regress.distributions import pchisq, pf, qf
from regress.errors import ArgumentError, DataError, FormulaError, choose, warn
from regress.fitting.least_squares import LeastSquaresFit
from regress.fitting.model import Model
from regress.printing.numbers import number_label
from regress.results.htest import HTest
from regress.results.labelled import AnovaTable


def var_test(
    x: Any = None,
    y: Any = None,
    ratio: float = 1,
    alternative: str = "two.sided",
    conf_level: float = 0.95,
    *,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    na_action: str | None = None,
    env: Mapping[str, Any] | None = None,
) -> HTest:
    """The F test that compares two variances (R's ``var.test``).

    Parameters
    ----------
    x : array-like, model or str
        A sample, a model for its residual variance, or a formula ``"y ~ group"``.
    y : array-like, model or data frame
        The second sample or model or, after a formula, the data.
    ratio : float
        The ratio of the variances under the null hypothesis.
    alternative : {"two.sided", "less", "greater"}
    conf_level : float
    formula : str, optional
        The formula by name, in place of the first argument.
    data, subset, na_action, env
        With a formula, as in `lm`.

    Returns
    -------
    HTest

    Examples
    --------
    >>> var_test("len ~ supp", data("ToothGrowth"))["estimate"]
    ratio of variances
             0.6385951
    """
    alternative, ratio = checked_alternative(alternative), one_number("ratio", ratio, above=0)
    level = checked_level("conf_level", conf_level)
    inputs = Inputs(var_test, x, y, formula, data, subset, na_action, env)
    name: object
    if isinstance(x, Model):
        name, (variances, df) = inputs.written("x", "y"), _residual_variances([x, y], "var_test")
    else:
        samples = inputs.one_or_two()
        if len(samples.values) != 2:
            raise ArgumentError('var_test() compares two samples: give x and y, or "y ~ group".')
        name, (variances, df) = samples.name, _sample_variances(samples)
    estimate = variances[0] / variances[1] if variances[1] else math.inf
    f, share = estimate / ratio, outside_share(alternative, level)
    low, high = (
        estimate / qf(share, df[0], df[1], lower_tail=False),
        estimate / qf(share, df[0], df[1]),
    )
    return HTest.build(
        "F test to compare two variances",
        name,
        {"F": f},
        tail_p_value(alternative, pf(f, df[0], df[1]), pf(f, df[0], df[1], lower_tail=False)),
        parameter={"num df": df[0], "denom df": df[1]},
        alternative=alternative,
        null_value={"ratio of variances": ratio},
        estimate={"ratio of variances": estimate},
        conf_int=interval(alternative, low, high, (0, math.inf)),
        conf_level=level,
    )


def _sample_variances(samples: Samples) -> tuple[Floats, Floats]:
    samples.require(2)
    samples.require_variation()
    if constant := samples.constant():
        warn(f"{constant_text(constant)}, so the p-value means little.")
    return group_variances(samples), samples.sizes - 1


def _residual_variances(models: Sequence[Any], verb: str) -> tuple[Floats, Floats]:
    fits = [checked_model(model, verb, LeastSquaresFit) for model in models]
    for number, fit in enumerate(fits, 1):
        if not (fit.residual_df and fit.residual_ss):
            raise DataError(f"model {number} fits perfectly, so it has no residual variance.")
    variances = [fit.dispersion for fit in fits]
    return np.array(variances), np.array([fit.residual_df for fit in fits], dtype=float)


def bartlett_test(
    x: Any = None,
    g: Any = None,
    *,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    na_action: str | None = None,
    env: Mapping[str, Any] | None = None,
) -> HTest:
    """Bartlett's test that several groups have the same variance (R's ``bartlett.test``).

    Parameters
    ----------
    x : array-like, list or str
        The values, a list of samples or of models, or a formula ``"y ~ group"``.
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
    >>> show(bartlett_test("count ~ spray", data("InsectSprays"))["p.value"])
    [1] 9.085122e-05
    """
    inputs = Inputs(bartlett_test, x, g, formula, data, subset, na_action, env)
    name: object
    if g is None and isinstance(x, list | tuple) and len(x) > 1 and isinstance(x[0], Model):
        name = replace(inputs.written("x"), is_list=True)
        variances, df = _residual_variances(x, "bartlett_test")
    else:
        samples = inputs.groups()
        name, (variances, df) = samples.name, _sample_variances(samples)
    pooled, between_df = np.average(variances, weights=df), len(df) - 1
    correction = 1 + (np.sum(1 / df) - 1 / df.sum()) / (3 * between_df)
    with np.errstate(divide="ignore"):
        statistic = max(0.0, df @ np.log(pooled / variances) / correction)
    return HTest.build(
        "Bartlett test of homogeneity of variances",
        name,
        {"Bartlett's K-squared": statistic},
        pchisq(statistic, between_df, lower_tail=False),
        parameter={"df": between_df},
    )


class LeveneTable(AnovaTable):
    """The ANOVA table of Levene's test."""

    @spell_checked
    def tidy(self) -> pd.DataFrame:
        """The test as one row, with the columns of broom's ``tidy``."""
        (df, f, p_value), residual_df = self.iloc[0], self["Df"].iloc[1]
        row = {"statistic": f, "p.value": p_value, "df": int(df), "df.residual": int(residual_df)}
        return pd.DataFrame(row, index=pd.RangeIndex(1, 2))


def leveneTest(
    y: Any = None,
    group: Any = None,
    center: str | Callable[..., float] = median,
    *,
    trim: float | None = None,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    na_action: str | None = None,
    env: Mapping[str, Any] | None = None,
) -> LeveneTable:
    """Levene's test that several groups have the same variance (car's ``leveneTest``).

    Parameters
    ----------
    y : array-like, str or model
        The values, a formula ``"y ~ a"`` or ``"y ~ a * b"``, or a model with such a formula.
    group : array-like or data frame, optional
        The group of each value or, after a formula, the data.
    center : function, "median" or "mean"
        The centre of a group. The median is the more robust; the mean gives Levene's own test.
    trim : float, optional
        With the mean, the share of the values to leave out at each end.
    formula : str, optional
        The formula by name, in place of the first argument.
    data, subset, na_action, env
        With a formula, as in `lm`.

    Returns
    -------
    AnovaTable

    Examples
    --------
    >>> leveneTest("weight ~ group", data("PlantGrowth"))
    Levene's Test for Homogeneity of Variance (center = median)
          Df F value Pr(>F)
    group  2  1.1192 0.3412
          27
    """
    centre_of, label = _centre(center, trim)
    inputs = Inputs(leveneTest, y, group, formula, data, subset, na_action, env)
    if isinstance(y, Model):
        if group is not None:
            raise ArgumentError("leveneTest() takes the groups of a model from its formula.")
        samples = _cells(checked_model(y, "leveneTest", Model).observations("leveneTest").frame)
    elif is_formula(inputs.first):
        samples = _cells(inputs.frame())
    else:
        samples = inputs.split_vector("y", "group").complete()
        if not isinstance(as_value(group), Factor):
            warn("group coerced to factor.")
    if samples.sizes.max() <= 2:
        raise DataError(
            "not enough observations: Levene's test needs a group of at least 3 values, as 2 "
            "are always equally far from their centre."
        )
    samples.require_variation()
    distances = replace(samples, values=[np.abs(x - centre_of(x)) for x in samples.values])
    (f, df), between_df = equal_means_f(distances), len(samples.values) - 1
    columns = {
        "Df": [between_df, int(df)],
        "F value": [f, math.nan],
        "Pr(>F)": [pf(f, between_df, df, lower_tail=False), math.nan],
    }
    heading = f"Levene's Test for Homogeneity of Variance (center = {label})"
    return LeveneTable.build(columns, ["group", " "], heading)


def _centre(center: Any, trim: float | None) -> tuple[Callable[[Floats], float], str]:
    """The function that finds a group's centre, and the heading's text for it."""
    if callable(center):
        label = getattr(center, "__name__", "function")
    else:
        name = choose("center", center, ("median", "mean"))
        center, label = (mean if name == "mean" else median), f'"{name}"'
    if trim is None:
        return center, label
    if center not in (mean, np.mean):
        raise ArgumentError("trim goes with center=mean.")
    share = one_number("trim", trim)
    return lambda x: mean(x, share), f"{label}: {number_label(share)}"


def _cells(frame: ModelFrame) -> Samples:
    """The response in each cell of completely crossed factors."""
    terms = frame.terms
    labels = [terms.variable_labels[i] for i in terms.predictors]
    for number, label in zip(terms.predictors, labels, strict=True):
        if not isinstance(frame.variables[number], Coded | Logical):
            raise DataError(
                "Levene's test is not appropriate with quantitative explanatory variables. "
                f"If {label} labels groups, write factor({label})."
            )
    if labels and terms.predictors not in terms.terms:
        raise FormulaError(
            "Levene's test compares cells, so the factors must be completely crossed: "
            f'write "{terms.variable_labels[0]} ~ {" * ".join(labels)}".'
        )
    samples = frame_groups(frame, is_crossed=True)
    if len(labels) == 1 and not isinstance(frame.variables[terms.predictors[0]], Factor):
        warn("group coerced to factor.")
    return samples
