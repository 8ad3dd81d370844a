"""Tests of types II and III, which do not depend on the order of the terms."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.linalg import LinAlgError, cholesky, solve_triangular

from regress.base.values import Floats, Positions
from regress.design.spec import INTERCEPT, variable_name
from regress.dispatch import not_applicable, verb
from regress.distributions import pchisq
from regress.errors import ArgumentError, DataError, choose, listing, warn
from regress.fitting.model import Model
from regress.inference.anova import f_test, response_heading
from regress.inference.covariances import supplied_covariance
from regress.results.labelled import AnovaTable

_TYPES = {"2": "II", "II": "II", "3": "III", "III": "III"}


@verb
def Anova(mod: Model, *args: Any, **options: Any) -> AnovaTable:  # noqa: ARG001
    """Tests of each term after the others (car's ``Anova``).

    Parameters
    ----------
    mod : model
    *args, **options
        ``type`` is "II" or 2, which tests a term after all others except the interactions that
        contain it; or "III" or 3, which tests it after all others, and needs contrasts that sum to
        zero for factors that interact. ``singular_ok`` allows aliased coefficients, as type II
        does by default.

        For `lm`: ``error``, the model whose residuals give the error variance; and
        ``white_adjust`` (True, "hc3", "hc0", "hc1", "hc2" or "hc4") for Wald tests that allow for
        unequal variances. For `glm`: ``test_statistic`` ("LR", "Wald" or "F"). For other models:
        ``test_statistic`` ("Chisq" or "F") and ``vcov``.

    Returns
    -------
    AnovaTable
        A DataFrame that prints as in R.

    Examples
    --------
    >>> Anova(lm("mpg ~ wt + factor(am)", data("mtcars")))
    Anova Table (Type II tests)
    <BLANKLINE>
    Response: mpg
               Sum Sq Df F value    Pr(>F)
    wt         442.58  1 46.1151 1.867e-07 ***
    factor(am)   0.00  1  0.0002    0.9879
    Residuals  278.32 29
    ---
    Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1
    """
    raise not_applicable("Anova", mod)


def wald_table(
    model: Model, type: int | str = "II", test_statistic: str = "Chisq", vcov: Any = None
) -> AnovaTable:
    """Wald tests of each term, which any model with a covariance matrix has."""
    kind, test = checked_type(model, type), choose("test_statistic", test_statistic, ("Chisq", "F"))
    if model.aliased_names:
        raise aliasing_error(model, "Wald tests need a model without them.")
    labels, statistics, df = wald_statistics(model, kind, supplied_covariance(model, vcov)[0])
    heading = f"Analysis of Deviance Table (Type {kind} tests)\n\n{response_heading(model)}"
    if test == "Chisq":
        p_values = pchisq(statistics, df, lower_tail=False)
        return AnovaTable.build(
            {"Df": df, "Chisq": statistics, "Pr(>Chisq)": p_values}, labels, heading
        )
    f_values, p_values = f_test(statistics, df, 1, model.residual_df)
    table = {
        "Df": [*df, model.residual_df],
        "F": [*f_values, np.nan],
        "Pr(>F)": [*p_values, np.nan],
    }
    return AnovaTable.build(table, [*labels, "Residuals"], heading)


def wald_statistics(
    model: Model, kind: str, covariance: Floats
) -> tuple[list[str], list[float], list[int]]:
    """Each row's label, chi-squared statistic and degrees of freedom."""
    labels, statistics, df = [], [], []
    for label, tested, ignored in hypotheses(model, kind):
        columns = [*ignored, *tested]
        try:
            root = cholesky(covariance[np.ix_(columns, columns)], lower=True)
        except (LinAlgError, ValueError):
            raise DataError(
                f"cannot test {label}: the covariance of its coefficients is singular, as when a "
                "cell's responses are all equal."
            ) from None
        scores = solve_triangular(root, model.coefficient_matrix[columns], lower=True)
        labels.append(label)
        statistics.append(float(np.sum(scores[len(ignored) :] ** 2)))
        df.append(len(tested))
    return labels, statistics, df


def aliasing_error(model: Model, remedy: str) -> DataError:
    """The error for a test that cannot do with aliased coefficients."""
    aliased = model.aliased_names
    return DataError(f"there are aliased coefficients in the model: {listing(aliased)}. {remedy}")


def checked_type(model: Model, type: object) -> str:
    """The type in Roman numerals, if the model can have such tests."""
    if str(type) not in _TYPES:
        raise ArgumentError(
            f'type must be 2, 3, "II" or "III", not {type!r}. For type I use anova().'
        )
    if not model.design.width:
        raise DataError("the model has no terms to test.")
    if not model.terms.terms and _TYPES[str(type)] == "II":
        warn("the model contains only an intercept: Type III test substituted.")
        return "III"
    if _TYPES[str(type)] == "III":
        _check_contrasts(model)
    return _TYPES[str(type)]


def _check_contrasts(model: Model) -> None:
    """Refuse contrasts under which a main effect is the effect at one level of another factor."""
    terms, design = model.terms, model.design
    interacting = {i for term in terms.terms if len(term) > 1 for i in term}
    uncentred = {
        variable_name(terms, i): None
        for pieces in design.pieces
        for i, coding in pieces
        if i in interacting
        and coding is not None
        and len(coding) < len(design.levels[i])
        and np.any(np.abs(np.nansum(coding, axis=1)) > 1e-8 * np.nansum(np.abs(coding), axis=1))
    }
    if uncentred:
        codings = {variable_name(terms, i): "contr.sum" for i in design.levels}
        raise DataError(
            "type III tests of a model with an interaction need contrasts that sum to zero, and "
            f"those of {listing(uncentred)} do not: as with treatment contrasts, each main effect "
            "would be tested at a baseline level only. Use type=2, or fit the model with "
            f"contrasts={json.dumps(codings, ensure_ascii=False)}"
        )


def hypotheses(model: Model, kind: str) -> Iterator[tuple[str, Positions, Positions]]:
    """Each row's label, the columns of X that it tests, and those that its test ignores."""
    assign, terms = np.array(model.design.assign), list(map(set, model.terms.terms))
    if kind == "III" and model.terms.intercept:
        yield INTERCEPT, np.arange(1), np.arange(0)
    for number, (label, term) in enumerate(zip(model.terms.labels, terms, strict=True), 1):
        above = [i for i, other in enumerate(terms, 1) if other > term] if kind == "II" else []
        yield label, np.flatnonzero(assign == number), np.flatnonzero(np.isin(assign, above))
