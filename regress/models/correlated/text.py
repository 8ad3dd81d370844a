"""The printed text of a fit by generalised least squares, in nlme's layout."""

import pandas as pd

from regress.base.values import Floats
from regress.diagnostics.abbreviate import abbreviate
from regress.inference.summaries import lower_cells, lower_triangle_text
from regress.language.deparser import deparse, deparse_lines
from regress.models.correlated.model import GlsModel
from regress.models.correlated.summary import GlsSummary
from regress.printing.containers import label_texts
from regress.printing.layout import matrix_text
from regress.printing.numbers import format_number, format_numbers, round_decimals, zap_small
from regress.results.display import console_text


def _heading(model: GlsModel) -> list[str]:
    call, method = model.call, "REML" if model.method == "REML" else "maximum likelihood"
    data = deparse(call.argument_node("data")) if "data" in call.arguments else "NULL"
    lines = [
        f"Generalized least squares fit by {method}",
        f"  Model: {' '.join(deparse_lines(call.node.arguments[0].value or call.formula.node))} ",
        f"  Data: {data} ",
    ]
    if "subset" in call.arguments:
        lines.append(f"  Subset: {deparse(call.argument_node('subset'))} ")
    return lines


def _structures(model: GlsModel) -> list[str]:
    both = model.estimate.correlation, model.estimate.variance
    return [each.summary_text() for each in both if each]


def _sizes(model: GlsModel) -> tuple[str, str]:
    return (
        f"Degrees of freedom: {model.nobs()} total; {model.residual_df} residual",
        f"Residual standard error: {format_number(model.sigma())} ",
    )


def fit_text(model: GlsModel) -> str:
    """R's ``print`` of the model."""
    kind = "Log-restricted-likelihood" if model.method == "REML" else "Log-likelihood"
    likelihood = f"  {kind}: {format_number(model.logLik())}"
    estimates = f"\nCoefficients:\n{model.coef()!r}\n"
    return "\n".join([*_heading(model), likelihood, estimates, *_structures(model), *_sizes(model)])


def summary_text(summary: GlsSummary) -> str:
    """R's ``print`` of the summary."""
    model, names = summary._model, label_texts(summary.tTable.index)
    criteria = {"AIC": summary.AIC, "BIC": summary.BIC, "logLik": float(model.logLik())}
    values = summary.tTable.to_numpy().T
    columns = [
        *map(format_numbers, map(zap_small, values[:3])),
        format_numbers(round_decimals(values[3], 4)),
    ]
    sections = [
        "\n".join([*_heading(model), console_text(pd.DataFrame(criteria, [" "]))]),
        "\n".join(_structures(model)),
        f"Coefficients:\n{matrix_text(names, list(summary.tTable.columns), columns)}",
        _correlations_text(names, summary.corBeta.to_numpy()) if len(names) > 1 else "",
        f"Standardized residuals:\n{summary.residuals!r}",
        "\n".join(reversed(_sizes(model))),
    ]
    return "\n\n".join(filter(None, sections))


def _correlations_text(names: list[str], correlations: Floats) -> str:
    table = lower_triangle_text(lower_cells(correlations, 3), names, abbreviate(names, 6))
    return f" Correlation: \n{table}"
