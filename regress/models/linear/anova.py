"""Analysis of variance: the terms of one model in sequence, or several models compared."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.special import chdtrc

from regress.arguments import checked_amount
from regress.base.values import Floats
from regress.errors import ArgumentError, DataError, choose, warn
from regress.fitting.model import Model
from regress.inference.anova import comparable, f_test, models_heading, response_heading
from regress.inference.linear_hypothesis import HypothesisTable
from regress.models.linear.anova_mlm import compare_multivariate, multivariate_table
from regress.models.linear.lm import LinearModel
from regress.printing.numbers import undefined
from regress.results.labelled import AnovaTable

TITLE = "Analysis of Variance Table\n"


def anova(
    object: LinearModel, *others: LinearModel, test: str | None = "F", scale: float = 0
) -> AnovaTable:
    """Sequential F tests of one model's terms, or tests between models (R's ``anova.lm``)."""
    scale = checked_amount("scale", scale)
    models = comparable((object, *others), "anova", LinearModel)
    if scale and (not others or object.has_several_responses):
        raise ArgumentError("scale is for comparing two or more models of one response.")
    if object.has_several_responses:
        statistic = "Pillai" if test == "F" else test
        if others:
            return compare_multivariate(models, statistic, models_heading(TITLE, models))
        return multivariate_table(object, statistic, TITLE)
    if others:
        return _compare(models, test and choose("test", test, ("F", "Chisq", "LRT", "Cp")), scale)
    if test != "F":
        raise ArgumentError(f"test={test!r} is for comparing models; one model gets F tests.")
    return sequential_table(object)


def sequential_sums(model: LinearModel, response: int = 0) -> tuple[list[str], Floats, Floats]:
    """The terms that are not wholly aliased, their degrees of freedom and sums of squares."""
    terms = np.array(model.design.assign, dtype=np.intp)[model.solution.kept]
    size = len(model.terms.labels) + 1
    df = np.bincount(terms, minlength=size)[1:]
    sums = np.bincount(terms, model.solution.effects[:, response] ** 2, size)[1:]
    labels = [label for label, count in zip(model.terms.labels, df, strict=True) if count]
    return labels, df[df > 0].astype(float), sums[df > 0].astype(float)


def sequential_table(model: LinearModel) -> AnovaTable:
    """Each term tested after those before it."""
    labels, df, sums = sequential_sums(model)
    if model.residual_ss < 1e-10 * np.sum(model.solution.effects**2):
        warn("ANOVA F-tests on an essentially perfect fit are unreliable.")
    f_values, p_values = f_test(sums, df, model.dispersion, model.residual_df)
    columns = {
        "Df": [*df.astype(int), model.residual_df],
        "Sum Sq": [*sums, model.residual_ss],
        "Mean Sq": [*(sums / df), model.dispersion],
        "F value": [*f_values, np.nan],
        "Pr(>F)": [*p_values, np.nan],
    }
    return AnovaTable.build(columns, [*labels, "Residuals"], f"{TITLE}\n{response_heading(model)}")


def _compare(models: Sequence[LinearModel], test: str | None, scale: float) -> AnovaTable:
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
    variance = scale if scale > 0 else largest.dispersion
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
    return AnovaTable.build(columns, range(1, len(models) + 1), models_heading(TITLE, models))


def linear_hypothesis(
    model: LinearModel,
    hypothesis_matrix: Any,
    rhs: Any = None,
    test: str = "F",
    vcov: Any = None,
    *,
    singular_ok: bool = False,
) -> HypothesisTable:
    """The Wald test, with the sums of squares of the restricted and the full model beside it."""
    if not model.residual_df or not model.residual_ss:
        raise DataError(
            f"the model fits exactly, on {model.residual_df} residual degrees of freedom, so there "
            "is no error variance to test against. Use more rows or fewer terms."
        )
    if model.residual_ss < 1e-28 * np.sum(model.solution.effects**2):
        warn("essentially perfect fit: the test is unreliable.")
    table = Model.linearHypothesis(
        model, hypothesis_matrix, rhs, test, vcov, singular_ok=singular_ok
    )
    if vcov is None:
        _, df, statistic, _ = table.iloc[1]
        extra = statistic * (df if "F" in table else 1) * model.dispersion
        table.insert(1, "RSS", [model.residual_ss + extra, model.residual_ss])
        table.insert(3, "Sum of Sq", [np.nan, extra])
    return table
