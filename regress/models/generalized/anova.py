"""Analysis of deviance: the terms of one model in sequence, or several models compared."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from regress.base.values import Floats
from regress.distributions import pchisq, pf
from regress.errors import ArgumentError, choose, listing, warn
from regress.inference.anova import comparable, models_heading, response_heading
from regress.models.generalized.model import GeneralizedModel
from regress.printing.numbers import NOT_A_NUMBER
from regress.results.labelled import AnovaTable

TITLE = "Analysis of Deviance Table\n"


def anova(
    object: GeneralizedModel, *others: Any, dispersion: float | None = None, test: Any = None
) -> AnovaTable:
    """Sequential tests of one model's terms, or tests between models (R's ``anova.glm``).

    By default the test is chi-squared if the dispersion is known, and F if it is estimated.
    ``test=False`` gives none.
    """
    models = comparable((object, *others), "anova", GeneralizedModel)
    if len(families := {model.error_family.family.removeprefix("quasi") for model in models}) > 1:
        raise ArgumentError(
            f"the models have different families ({listing(sorted(families))}), so their "
            "deviances cannot be compared. Use AIC() or lrtest()."
        )
    largest = min(models, key=lambda model: model.residual_df)
    scale = largest.chosen_dispersion(dispersion)
    scale_df = largest.test_df if dispersion is None else math.inf
    if test is None:
        test = "Chisq" if scale_df == math.inf else "F"
    test = test and choose("test", test, ("Rao", "LRT", "Chisq", "F", "Cp"))
    if test == "F" and scale_df == math.inf:
        warn("an F test needs an estimated dispersion, and this one is taken as known.")
    columns, labels, heading = (
        _compared(models, test == "Rao") if others else _sequential(object, test == "Rao")
    )
    if test == "Cp":
        fitted = largest.source.row_count - columns["Resid. Df"]
        columns["Cp"] = columns["Resid. Dev"] + 2 * scale * fitted
    elif test:
        columns |= _tests(
            columns["Df"], columns.get("Rao", columns["Deviance"]), test, scale, scale_df
        )
    return AnovaTable.build(columns, labels, heading)


def _tests(
    df: Floats, falls: Floats, test: str, scale: float, scale_df: float
) -> dict[str, Floats]:
    """No test where the models are of one size, or the larger fits worse."""
    sizes = np.where((df != 0) & (df * falls >= 0), np.abs(df), np.nan)
    statistics = np.abs(falls) / scale + 0 * sizes
    if test != "F":
        return {"Pr(>Chi)": np.asarray(pchisq(statistics, sizes, lower_tail=False))}
    p_values = pf(statistics / sizes, sizes, scale_df or np.nan, lower_tail=False)
    # A test of a deviance that is undefined prints as NaN, and one that is not made as a blank.
    untested = np.where(np.isnan(falls) & (np.abs(df) > 0), NOT_A_NUMBER, np.nan)
    return {"F": statistics / sizes, "Pr(>F)": np.where(np.isnan(statistics), untested, p_values)}


def _sequential(
    model: GeneralizedModel, with_scores: bool
) -> tuple[dict[str, Floats], list[Any], str]:
    assign, count = np.array(model.design.assign), len(model.terms.labels)
    scorings = [
        model.scoring().restricted(np.flatnonzero(assign <= term)) for term in range(count + 1)
    ]
    first = 0 if with_scores else 1
    fits = [*(each.run() for each in scorings[first:-1]), model.scored][: count + 1 - first]
    tested = fits[1 - first :]
    residual_df = np.array(
        [model.null_df, *(model.source.count - fit.solution.rank for fit in tested)]
    )
    deviances = np.array([model.null_deviance, *(fit.deviance for fit in tested)])
    columns = {
        "Df": -np.diff(residual_df, prepend=np.nan),
        "Deviance": np.append(np.nan, np.maximum(-np.diff(deviances), 0)),
        "Resid. Df": residual_df,
        "Resid. Dev": deviances,
    }
    if with_scores:
        scores = (larger.rao(fit) for larger, fit in zip(scorings[1:], fits, strict=False))
        columns["Rao"] = np.array([np.nan, *scores])
    family = model.error_family
    heading = (
        f"{TITLE}\nModel: {family.family}, link: {family.link}\n\n{response_heading(model)}\n\n"
        "Terms added sequentially (first to last)\n\n"
    )
    return columns, ["NULL", *model.terms.labels], heading


def _compared(
    models: Sequence[GeneralizedModel], with_scores: bool
) -> tuple[dict[str, Floats], list[Any], str]:
    residual_df = np.array([model.residual_df for model in models])
    deviances = np.array([model.deviance() for model in models])
    columns = {
        "Resid. Df": residual_df,
        "Resid. Dev": deviances,
        "Df": -np.diff(residual_df, prepend=np.nan),
        "Deviance": -np.diff(deviances, prepend=np.nan),
    }
    if with_scores:
        columns["Rao"] = np.array([np.nan, *map(_score, models, models[1:])])
    return columns, list(range(1, len(models) + 1)), models_heading(TITLE, models)


def _score(first: GeneralizedModel, second: GeneralizedModel) -> float:
    """Negative if the second model is the smaller, as its change in deviance is."""
    is_growing = first.residual_df > second.residual_df
    smaller, larger = (first, second) if is_growing else (second, first)
    weights, residuals = np.sqrt(smaller.working_weights), smaller.residual_matrix[:, 0]
    rows, scoring = larger.observations("anova"), larger.scoring()
    triangle = rows.scaled_triangle(weights, weights * residuals, slice(0, rows.row_count))
    score = float(np.sum(scoring.solve(triangle).effects[int(larger.terms.intercept) :] ** 2))
    return score if is_growing else -score
