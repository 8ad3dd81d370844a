"""Tests of each term of a generalised linear model after the others (car's ``Anova``)."""

from functools import cache

import numpy as np

from regress.arguments import flag
from regress.design.spec import INTERCEPT
from regress.distributions import pchisq
from regress.errors import ArgumentError, choose
from regress.inference.anova import f_test, response_heading
from regress.inference.car_anova import aliasing_error, checked_type, hypotheses, wald_table
from regress.models.generalized.model import GeneralizedModel
from regress.results.labelled import AnovaTable


def Anova(
    model: GeneralizedModel,
    type: int | str = "II",
    test_statistic: str = "LR",
    *,
    error_estimate: str | None = None,
    singular_ok: bool | None = None,
) -> AnovaTable:
    """Likelihood-ratio, Wald or F tests.

    The dispersion of F tests comes from the `error_estimate`: "pearson" (the default),
    "dispersion" or "deviance".
    """
    test = choose("test_statistic", test_statistic, ("LR", "Wald", "F"))
    if error_estimate is not None and test != "F":
        raise ArgumentError('error_estimate goes with test_statistic="F".')
    if test == "Wald":
        return wald_table(model, type)
    kind = checked_type(model, type)
    if model.aliased_names and not (
        kind == "II" if singular_ok is None else flag("singular_ok", singular_ok)
    ):
        raise aliasing_error(model, "Use type=2, or pass singular_ok=True.")

    @cache
    def without(*columns: int) -> tuple[float, int]:
        scoring = model.scoring().restricted(np.delete(np.arange(model.design.width), columns))
        fit = scoring.run() if columns else model.scored
        return fit.deviance, fit.solution.rank

    changes = {
        label: np.subtract(without(*sorted([*ignored, *tested])), without(*ignored)) * [1, -1]
        for label, tested, ignored in hypotheses(model, kind)
        if label != INTERCEPT
    }
    falls, df = np.reshape(list(changes.values()), (-1, 2)).T
    falls = np.where(df > 0, falls, np.nan)
    heading = f"Analysis of Deviance Table (Type {kind} tests)\n\n{response_heading(model)}"
    if test == "LR":
        statistics = falls / model.dispersion
        p_values = pchisq(statistics, np.where(df > 0, df, np.nan), lower_tail=False)
        columns = {"LR Chisq": statistics, "Df": df, "Pr(>Chisq)": p_values}
        return AnovaTable.build(columns, list(changes), heading)
    basis, error = _error_sum(model, error_estimate or "pearson")
    f_values, p_values = f_test(falls, df, error / model.residual_df, model.residual_df)
    table = {
        "Sum Sq": [*falls, error],
        "Df": [*df, model.residual_df],
        "F value" + "s" * (kind == "III"): [*f_values, np.nan],
        "Pr(>F)": [*p_values, np.nan],
    }
    heading += f"\nError estimate based on {basis} \n"
    return AnovaTable.build(table, [*changes, "Residuals"], heading)


def _error_sum(model: GeneralizedModel, estimate: str) -> tuple[str, float]:
    kind = choose("error_estimate", estimate, ("pearson", "dispersion", "deviance"))
    if kind == "deviance":
        return "deviance", model.deviance()
    if kind == "dispersion" and not model.has_known_dispersion:
        return "estimated dispersion", model.dispersion * model.residual_df
    return "Pearson residuals", float(np.sum(model.pearson_residuals**2))
