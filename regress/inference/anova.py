"""``anova``, and what the tables of every family share."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from scipy.special import fdtrc

from regress.base.values import Floats
from regress.dispatch import checked_model, not_applicable, verb
from regress.errors import ArgumentError, DataError, listing
from regress.fitting.model import Model
from regress.fitting.observations import Observations
from regress.language.deparser import deparse_lines
from regress.language.syntax import Symbol
from regress.printing.numbers import undefined
from regress.results.labelled import AnovaTable

Family = TypeVar("Family", bound=Model)


@verb
def anova(object: Model, *others: Any, **options: Any) -> AnovaTable:  # noqa: ARG001
    """Sequential tests of one model's terms, or tests between nested models (R's ``anova``).

    Parameters
    ----------
    object, *others : model
        Several models must have the same response, rows and weights.
    **options
        ``test`` is "F", "Chisq", "LRT", "Cp" or None; for `glm` also "Rao"; and for several
        responses "Pillai" (the default there), "Wilks", "Hotelling-Lawley" or "Roy". ``scale``, or
        for `glm` ``dispersion``, is the error variance; by default that of the largest model.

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
    raise not_applicable("anova", object)


def comparable(given: Sequence[Any], name: str, kind: type[Family]) -> list[Family]:
    """The models that a verb was given, if they are of this kind and fitted to the same rows."""
    if isinstance(given[-1], str) and "~" not in given[-1]:
        raise ArgumentError(f'{name}() takes its test by name: test="{given[-1]}".')
    for each in given[1:]:
        if isinstance(each, Model) and not isinstance(each, kind):
            kinds = listing(dict.fromkeys(model.call.name for model in (given[0], each)))
            raise ArgumentError(f"{name}() compares models of one kind, not {kinds}; lrtest() can.")
    models = [checked_model(each, name, kind) for each in given]
    check_comparable(models)
    return models


def response_heading(model: Model) -> str:
    """The line of a heading that names the response."""
    node = model.terms.variables[0]
    lines = [node.name] if isinstance(node, Symbol) else deparse_lines(node)
    return "\n".join(f"Response: {line}" for line in lines)


def f_test(sums: Any, df: Any, variance: Any, residual_df: Any) -> tuple[Floats, Floats]:
    """F values and their p-values, for sums of squares against an error variance."""
    with np.errstate(divide="ignore", invalid="ignore"):
        values = np.asarray(sums, dtype=float) / df / variance
    return undefined(values), undefined(fdtrc(np.abs(df), residual_df, values))


def models_heading(title: str, models: Sequence[Model]) -> str:
    """A title, and the formula of each model under its number."""
    width = len(str(len(models)))
    lines = (f"Model {i:{width}}: {model.formula()!r}" for i, model in enumerate(models, 1))
    return "\n".join([title, *lines])


def check_comparable(models: Sequence[Model]) -> None:
    """Refuse models whose deviances do not measure the same thing."""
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
            raise DataError("the models have different weights, so their fits cannot be compared.")


def _same_rows(first: Model, second: Model) -> bool:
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
