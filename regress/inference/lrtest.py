"""Likelihood-ratio tests between nested models."""

from typing import Any

import numpy as np

from regress.design.formulas import as_formula, is_formula
from regress.design.terms import terms_of
from regress.dispatch import checked_model, verb
from regress.distributions import pchisq
from regress.fitting.model import Model
from regress.inference.anova import check_comparable, models_heading
from regress.inference.confint import pick_by_name
from regress.results.labelled import AnovaTable


@verb
def lrtest(object: Model, *others: Any) -> AnovaTable:
    """Test each model against the one before it by their likelihoods (lmtest's ``lrtest``).

    Parameters
    ----------
    object : model
    *others : model, formula, str or int
        Further models of the same rows. A formula updates the model before it, and the labels or
        positions of terms drop those. By default, the model with the intercept alone.

    Returns
    -------
    AnovaTable

    Examples
    --------
    >>> show(lrtest(lm("dist ~ speed", data("cars")))["Chisq"].iloc[1])
    [1] 52.64554
    """
    models = nested_models(object, others, "lrtest")
    likelihoods = [model.logLik() for model in models]
    sizes, values = np.array([each.df for each in likelihoods]), np.array(likelihoods)
    df, statistics = np.diff(sizes, prepend=np.nan), 2 * np.abs(np.diff(values, prepend=np.nan))
    p_values = pchisq(statistics, np.round(np.abs(df)), lower_tail=False)
    columns = {
        "#Df": sizes,
        "LogLik": values,
        "Df": df,
        "Chisq": statistics,
        "Pr(>Chisq)": p_values,
    }
    heading = models_heading("Likelihood ratio test\n", models)
    return AnovaTable.build(columns, range(1, len(models) + 1), heading)


def nested_models(first: Model, others: tuple[Any, ...], name: str) -> list[Model]:
    """The models that lmtest's ways of naming them stand for."""
    models = [first]
    for other in others or (first.with_terms(terms_of(as_formula(". ~ 1"))),):
        last = models[-1]
        if not isinstance(other, Model) and not (is_formula(other) and "~" in str(other)):
            dropped = pick_by_name(other, last.terms.labels, "a term to drop")
            other = " - ".join([". ~ .", *(last.terms.labels[j] for j in dropped)])
        models.append(
            last.update(other) if is_formula(other) else checked_model(other, name, Model)
        )
    check_comparable(models)
    return models
