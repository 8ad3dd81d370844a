"""Analysis of variance: the terms of one model in sequence, or several models compared."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.special import chdtrc, fdtrc

from regress.arguments import checked_amount
from regress.base.values import Floats
from regress.errors import ArgumentError, DataError, choose, listing, warn
from regress.fitting.fit import LinearFit, checked_fit
from regress.fitting.observations import Observations
from regress.inference.multivariate import compare_multivariate, multivariate_table
from regress.language.deparser import deparse_lines
from regress.printing.numbers import undefined
from regress.results.labelled import AnovaTable

TITLE = "Analysis of Variance Table\n"


def anova(
    object: LinearFit, *others: LinearFit, test: str | None = "F", scale: float = 0
) -> AnovaTable:
    """Sequential F tests of one model's terms, or tests between nested models (R's ``anova``).

    Parameters
    ----------
    object, *others : model
        Several models must have the same response, rows and weights.
    test : {"F", "Chisq", "LRT", "Cp", None}
        The test between models. For several responses: "Pillai" (the default there), "Wilks",
        "Hotelling-Lawley" or "Roy".
    scale : float
        The error variance for comparing models; by default that of the largest.

    Returns
    -------
    AnovaTable
        A DataFrame that prints as in R.

    Examples
    --------
    >>> anova(lm("coag ~ diet", data("coagulation")))
    Analysis of Variance Table
    <BLANKLINE>
    Response: coag
              Df Sum Sq Mean Sq F value    Pr(>F)
    diet       3    228    76.0  13.571 4.658e-05 ***
    Residuals 20    112     5.6
    ---
    Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1
    """
    if others and isinstance(others[-1], str) and "~" not in others[-1]:
        raise ArgumentError(f'anova() takes its test by name: test="{others[-1]}".')
    scale = checked_amount("scale", scale)
    models = [checked_fit(each, "anova", several_responses=True) for each in (object, *others)]
    check_comparable(models)
    if scale and (not others or object.has_several_responses):
        raise ArgumentError("scale is for comparing two or more models of one response.")
    if object.has_several_responses:
        statistic = "Pillai" if test == "F" else test
        if others:
            return compare_multivariate(models, statistic, _models_heading(models))
        return multivariate_table(object, statistic, TITLE)
    if others:
        return _compare(models, test and choose("test", test, ("F", "Chisq", "LRT", "Cp")), scale)
    if test != "F":
        raise ArgumentError(f"test={test!r} is for comparing models; one model gets F tests.")
    return sequential_table(object)


def sequential_sums(model: LinearFit, response: int = 0) -> tuple[list[str], Floats, Floats]:
    """The terms that are not wholly aliased, their degrees of freedom and sums of squares."""
    terms = np.array(model.design.assign, dtype=np.intp)[model.solution.kept]
    size = len(model.terms.labels) + 1
    df = np.bincount(terms, minlength=size)[1:]
    sums = np.bincount(terms, model.solution.effects[:, response] ** 2, size)[1:]
    labels = [label for label, count in zip(model.terms.labels, df, strict=True) if count]
    return labels, df[df > 0].astype(float), sums[df > 0].astype(float)


def response_heading(model: LinearFit) -> str:
    """The line of a heading that names the response."""
    return "\n".join(f"Response: {line}" for line in deparse_lines(model.terms.variables[0]))


def f_test(sums: Any, df: Any, variance: Any, residual_df: Any) -> tuple[Floats, Floats]:
    """F values and their p-values, for sums of squares against an error variance."""
    with np.errstate(divide="ignore", invalid="ignore"):
        values = np.asarray(sums, dtype=float) / df / variance
    return undefined(values), undefined(fdtrc(np.abs(df), residual_df, values))


def sequential_table(model: LinearFit) -> AnovaTable:
    """Each term tested after those before it."""
    labels, df, sums = sequential_sums(model)
    if model.residual_ss < 1e-10 * np.sum(model.solution.effects**2):
        warn("ANOVA F-tests on an essentially perfect fit are unreliable.")
    f_values, p_values = f_test(sums, df, model.residual_variance, model.residual_df)
    columns = {
        "Df": [*df.astype(int), model.residual_df],
        "Sum Sq": [*sums, model.residual_ss],
        "Mean Sq": [*(sums / df), model.residual_variance],
        "F value": [*f_values, np.nan],
        "Pr(>F)": [*p_values, np.nan],
    }
    return AnovaTable.build(columns, [*labels, "Residuals"], f"{TITLE}\n{response_heading(model)}")


def _models_heading(models: Sequence[LinearFit]) -> str:
    width = len(str(len(models)))
    lines = (f"Model {i:{width}}: {model.terms.formula!r}" for i, model in enumerate(models, 1))
    return "\n".join([TITLE, *lines])


def _compare(models: Sequence[LinearFit], test: str | None, scale: float) -> AnovaTable:
    residual_df = np.array([model.residual_df for model in models])
    residual_ss = np.array([model.residual_ss for model in models])
    df, sums = -np.diff(residual_df, prepend=np.nan), -np.diff(residual_ss, prepend=np.nan)
    columns: dict[str, Any] = {
        "Res.Df": residual_df,
        "RSS": residual_ss,
        "Df": df,
        "Sum of Sq": sums,
    }
    largest = models[int(np.argmin(residual_df))]
    variance = scale if scale > 0 else largest.residual_variance
    # No test where the models are of one size, or the larger fits worse.
    is_tested = df * sums >= 0 if largest.residual_df else ~np.isnan(df)
    is_tested &= df != 0
    f_values, p_values = f_test(sums, df, variance, largest.residual_df)
    if test == "F":
        columns["F"] = np.where(is_tested, f_values, np.nan)
        columns["Pr(>F)"] = np.where(is_tested, p_values, np.nan)
    elif test == "Cp":
        columns["Cp"] = residual_ss + 2 * variance * (largest.source.row_count - residual_df)
    elif test is not None:
        with np.errstate(divide="ignore", invalid="ignore"):
            p_values = undefined(chdtrc(np.abs(df), np.abs(sums) / variance))
        columns["Pr(>Chi)"] = np.where(is_tested, p_values, np.nan)
    return AnovaTable.build(columns, range(1, len(models) + 1), _models_heading(models))


def check_comparable(models: Sequence[LinearFit]) -> None:
    """Refuse models whose residual sums of squares do not measure the same thing."""
    first = models[0]
    for other in models[1:]:
        responses = [model.terms.variable_labels[0] for model in (first, other)]
        if responses[0] != responses[1]:
            raise DataError(f"the models have different responses: {listing(responses)}.")
        counts = first.source.row_count, other.source.row_count
        remedy = (
            " Fit them to the same rows: use one subset, and first drop the rows that have "
            "missing values in any of their variables, with data.dropna(subset=[...])."
        )
        if counts[0] != counts[1]:
            raise DataError(f"the models are fitted to {counts[0]} and {counts[1]} rows.{remedy}")
        if not _same_rows(first, other):
            raise DataError(f"the models are fitted to different rows or responses.{remedy}")
        if not np.isclose(
            first.source.log_weights, other.source.log_weights, rtol=1e-12, atol=1e-12
        ):
            raise DataError(
                "the models have different weights, so their sums of squares cannot be compared."
            )


def _same_rows(first: LinearFit, second: LinearFit) -> bool:
    """Whether the fits saw the same rows, in whatever order."""
    one, other = first.source, second.source
    if not isinstance(one, Observations) or not isinstance(other, Observations):
        sums = one.response_sums, other.response_sums
        return np.allclose(
            sums[0], sums[1], rtol=1e-12, atol=1e-12 * np.sqrt(sums[0][1] * one.row_count)
        )
    used, other_used = one.frame.rows.used, other.frame.rows.used
    is_one_table = one.frame.rows.index.equals(other.frame.rows.index)
    if is_one_table and used is not None and other_used is not None:
        return np.array_equal(np.sort(used), np.sort(other_used)) and _same_values(one, other)
    return _same_values(one, other)


def _same_values(one: Observations, other: Observations) -> bool:
    a, b = one.response(), other.response()
    return np.array_equal(a, b) or np.allclose(np.sort(a, 0), np.sort(b, 0), rtol=1e-12, atol=0)
