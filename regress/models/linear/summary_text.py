"""The printed text of a linear model's summary."""

from typing import TYPE_CHECKING

from regress.inference.summary_lines import coefficients_title, dropped_rows_text
from regress.models.linear.lm import LinearModel
from regress.printing.coefficients import coefficient_table_text
from regress.printing.containers import label_texts, series_text
from regress.printing.layout import matrix_text, named_vector_text
from regress.printing.numbers import (
    format_general,
    format_number,
    format_numbers,
    format_p_values,
    round_decimals,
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
        _coefficients(summary, model, digits),
        _measures(summary, model, digits),
    ]
    if correlation and model.rank > 1:
        sections.append(_correlations(summary, digits))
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


def _coefficients(summary: "LinearSummary", model: LinearModel, digits: int) -> str:
    if not model.design.width:
        return "No Coefficients"
    table = summary.coefficients
    values = model.with_aliased(table.to_numpy())
    text = coefficient_table_text(label_texts(model.design.names), list(table), values, digits)
    return f"{coefficients_title(model)}\n{text}"


def _measures(summary: "LinearSummary", model: LinearModel, digits: int) -> str:
    spread = format_number(signif(summary.sigma, digits))
    lines = [f"Residual standard error: {spread} on {model.residual_df} degrees of freedom"]
    if model.source.dropped and model.rank:
        lines.append(f"  ({dropped_rows_text(model.source.dropped)})")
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


def _correlations(summary: "LinearSummary", digits: int) -> str:
    names = label_texts(summary.correlation.index)
    cells = format_numbers(round_decimals(summary.correlation, 2).ravel(), digits, nsmall=2)
    size = len(names)
    columns = [
        [cells[i * size + j] if i > j else "" for i in range(1, size)] for j in range(size - 1)
    ]
    return "Correlation of Coefficients:\n" + matrix_text(names[1:], names[:-1], columns, False)
