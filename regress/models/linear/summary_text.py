"""The printed text of a linear model's summary."""

from typing import TYPE_CHECKING

from regress.inference.summaries import dropped_rows_lines
from regress.models.linear.lm import LinearModel
from regress.printing.containers import series_text
from regress.printing.layout import named_vector_text
from regress.printing.numbers import (
    format_general,
    format_number,
    format_numbers,
    format_p_values,
    settle_ties,
    signif,
    summary_digits,
    zap_small,
)

if TYPE_CHECKING:
    from regress.models.linear.summary import LinearSummary


def summary_text(
    summary: "LinearSummary", model: LinearModel, response: int, correlation: bool
) -> str:
    """R's ``print`` of a summary."""
    digits = summary_digits()
    sections = [
        f"\nCall:\n{summary.call!r}",
        _residuals(summary, model, response, digits),
        summary.coefficients_text(digits),
        _measures(summary, model, digits),
    ]
    if correlation and model.rank > 1:
        sections.append(summary.correlations_text(digits))
    return "\n\n".join(sections) + "\n"


def _residuals(summary: "LinearSummary", model: LinearModel, response: int, digits: int) -> str:
    title = "Weighted Residuals:" if model.source.weights_vary else "Residuals:"
    if not model.residual_df:
        return f"{title}\nALL {model.rank} residuals are 0: no residual degrees of freedom!"
    if model.residual_df <= 5:
        each = summary.residuals.compute() if model.is_partitioned else summary.residuals
        return f"{title}\n{series_text(each, named=True, digits=digits)}"
    quartiles = model.source.residual_quartiles(model.solution, response)
    cells = format_numbers(zap_small(settle_ties(quartiles), digits + 1), digits)
    return f"{title}\n{named_vector_text(['Min', '1Q', 'Median', '3Q', 'Max'], cells)}"


def _measures(summary: "LinearSummary", model: LinearModel, digits: int) -> str:
    spread = format_number(signif(summary.sigma, digits))
    lines = [f"Residual standard error: {spread} on {model.residual_df} degrees of freedom"]
    if model.rank:
        lines += dropped_rows_lines(model)
    if summary.fstatistic is not None and summary.f_p_value is not None:
        value, *df = summary.fstatistic
        degrees = " and ".join(str(int(each)) for each in df)
        lines += [
            f"Multiple R-squared:  {format_general(summary.r_squared, digits)},"
            f"\tAdjusted R-squared:  {format_general(summary.adj_r_squared, digits)} ",
            f"F-statistic: {format_general(value, digits)} on {degrees} DF,  "
            f"p-value: {format_p_values([summary.f_p_value], digits)[0]}",
        ]
    return "\n".join(lines)
