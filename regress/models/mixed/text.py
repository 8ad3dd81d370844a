"""The printed text of a linear mixed model and of its summaries."""

import numpy as np

from regress.diagnostics.abbreviate import abbreviate
from regress.inference.summaries import lower_triangle_text
from regress.language.deparser import deparse_lines
from regress.models.mixed.model import MixedModel
from regress.models.mixed.summary import MixedSummary, ShortSummary, criteria
from regress.models.mixed.variances import BOTH, standardised
from regress.numerics.descriptive import quantiles
from regress.printing.coefficients import coefficient_table_text
from regress.printing.containers import label_texts
from regress.printing.layout import matrix_text, named_vector_text
from regress.printing.numbers import (
    format_number,
    format_numbers,
    round_decimals,
    settle_ties,
    summary_digits,
    zap_small,
)
from regress.printing.text import text_width
from regress.settings import settings

_SHOWN_ARGUMENTS = ("data", "weights", "offset", "control", "subset")
# The line by which users of lme4 know a search that ended well. Ours is Newton's method.
_CONVERGED = "optimizer (nloptwrap) convergence code: 0 (OK)"
_NOT_CONVERGED = "Model failed to converge: the estimates are not reliable"


def _filled(words: list[str]) -> str:
    """R's ``cat(..., fill=TRUE)``, which counts a blank after each word."""
    text, used = "", 0
    for word in words:
        text += " " * bool(text)
        if used and used + text_width(word) + 1 > settings.width:
            text, used = text + "\n", 0
        text, used = text + word, used + text_width(word) + 1
    return text


def _opening(model: MixedModel, is_long: bool) -> list[str]:
    call, method = model.call, "REML" if model.is_reml else "maximum likelihood "
    nodes = {"formula": call.formula.node}
    shown = (name for name in _SHOWN_ARGUMENTS if is_long or name != "control")
    nodes |= {name: call.argument_node(name) for name in shown if name in call.arguments}
    lines = (_filled([f"{name.title():>7}:", *deparse_lines(n)]) for name, n in nodes.items())
    return [f"Linear mixed model fit by {method} ['lmerMod']", *lines]


def _criteria_text(model: MixedModel, decimals: int) -> str:
    table = criteria(model)
    values = round_decimals(table, decimals)
    if model.is_reml:
        return f"REML criterion at convergence: {format_number(values[0])}"
    cells = [*format_numbers(values)[:-1], format_number(values[-1])]
    return named_vector_text(list(table.index), cells)


def _groups_text(model: MixedModel) -> str:
    return "; ".join(f"{name}, {count}" for name, count in model.ngrps().items())


def _random_lines(model: MixedModel, columns: tuple[str, ...]) -> list[str]:
    return [
        "Random effects:",
        model.VarCorr().text(columns, summary_digits()),
        _filled([f"Number of obs: {model.nobs()}, groups: ", _groups_text(model)]),
    ]


def _rank_lines(model: MixedModel) -> list[str]:
    if not (count := len(model.aliased_names)):
        return []
    things = "column / coefficient" if count == 1 else "columns / coefficients"
    return [
        "fit warnings:",
        f"fixed-effect model matrix is rank deficient so dropping {count} {things}",
    ]


def fit_text(model: MixedModel) -> str:
    """R's ``print`` of the model."""
    lines = [*_opening(model, False), _criteria_text(model, 4), *_random_lines(model, BOTH[1:])]
    if model.rank:
        cells = format_numbers(settle_ties(model.fixef()), summary_digits())
        lines += ["Fixed Effects:", named_vector_text(label_texts(model.kept_names), cells, gap=2)]
    else:
        lines.append("No fixed effect coefficients")
    lines += _rank_lines(model)
    if not model.has_converged:
        lines.append(_NOT_CONVERGED)
    elif model.reports_singular:
        lines.append(f"{_CONVERGED} ; 0 optimizer warnings; 1 lme4 warnings ")
    return "\n".join(lines)


def summary_text(summary: MixedSummary) -> str:
    """R's ``print`` of the summary."""
    model, table, digits = summary._model, summary.coefficients, summary_digits()
    weights, residuals = model.setup.rows.weights, model.pearson_residuals / model.sigma()
    ends = quantiles(residuals if weights is None else residuals[weights > 0], np.linspace(0, 1, 5))
    cells = format_numbers(zap_small(ends, digits + 1), digits)
    sections = [
        "\n".join(_opening(model, True)),
        _criteria_text(model, 1),
        "Scaled residuals: \n" + named_vector_text(["Min", "1Q", "Median", "3Q", "Max"], cells),
        "\n".join(_random_lines(model, BOTH)),
    ]
    if model.rank:
        labels = label_texts(table.index), list(table)
        sections.append(f"Fixed effects:\n{coefficient_table_text(*labels, table, digits)}")
    if summary._has_correlation and model.rank > 1:
        sections.append(f"Correlation of Fixed Effects:\n{_correlations_text(model)}")
    lines = ["\n\n".join(sections), *_rank_lines(model)]
    if not model.has_converged:
        lines += [_NOT_CONVERGED, ""]
    elif model.reports_singular:
        lines += [_CONVERGED, "boundary (singular) fit: see help('isSingular')", ""]
    return "\n".join(lines)


def _correlations_text(model: MixedModel) -> str:
    names = label_texts(model.kept_names)
    correlations = round_decimals(standardised(model.vcov().to_numpy())[1], 3)
    cells = format_numbers(correlations.ravel(), summary_digits(), nsmall=3)
    return lower_triangle_text(cells, abbreviate(names, 11), abbreviate(names, 6))


def short_text(summary: ShortSummary) -> str:
    """What faraway's ``sumary`` prints."""
    model, decimals = summary._model, summary._decimals
    values = round_decimals(summary.coefficients.to_numpy()[:, :2].T, decimals)
    cells = format_numbers(values.ravel(), nsmall=decimals)
    labels, columns = ["coef.est", "coef.se"], [cells[: model.rank], cells[model.rank :]]
    table = matrix_text(label_texts(model.kept_names), labels, columns, right=False)
    deviance = model.by_likelihood.criterion()
    aic, dic = (
        format_number(float(round_decimals(value, 1)))
        for value in (model.AIC(), 2 * deviance - model.criterion())
    )
    lines = [
        "Fixed Effects:",
        named_vector_text(labels, cells) if model.rank == 1 else table,
        "\nRandom Effects:",
        summary.varcor.text(BOTH[1:], decimals, is_fixed=True),
        "---",
        f"number of obs: {model.nobs()}, groups: {_groups_text(model)}",
        f"AIC = {aic}, DIC = {dic}",
        f"deviance = {deviance:.1f} ",
    ]
    return "\n".join(lines)
