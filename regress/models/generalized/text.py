"""The printed text of a generalised linear model and of its summaries."""

from regress.inference.summaries import dropped_rows_lines, fixed_text
from regress.models.generalized.model import GeneralizedModel
from regress.models.generalized.summary import GeneralizedSummary
from regress.printing.numbers import format_number, format_numbers, signif, summary_digits


def fit_text(model: GeneralizedModel) -> str:
    """R's ``print`` of the model."""
    null, deviance, aic = (
        format_number(signif(value, summary_digits()))
        for value in (model.null_deviance, model.deviance(), model.AIC())
    )
    body = (
        f"Coefficients:\n{model.coefficients_text()}" if model.design.width else "No coefficients\n"
    )
    lines = [
        f"\nCall:  {model.call!r}\n\n{body}\n",
        f"Degrees of Freedom: {model.null_df} Total (i.e. Null);  {model.residual_df} Residual",
        *dropped_rows_lines(model),
        f"Null Deviance:\t    {null} ",
        f"Residual Deviance: {deviance} \tAIC: {aic}",
    ]
    return "\n".join(lines)


def summary_text(summary: GeneralizedSummary) -> str:
    """R's ``print`` of the summary."""
    model, digits = summary._model, summary_digits()
    deviances = format_numbers([model.null_deviance, model.deviance()], max(5, digits + 1))
    df = format_numbers([model.null_df, model.residual_df], scipen=100)
    measures = [
        *(
            f"{name:>8} deviance: {deviance}  on {count}  degrees of freedom"
            for name, deviance, count in zip(("Null", "Residual"), deviances, df, strict=True)
        ),
        *dropped_rows_lines(model),
        f"AIC: {format_number(model.AIC(), max(4, digits + 1))}",
    ]
    sections = [
        f"\nCall:\n{model.call!r}",
        summary.coefficients_text(digits),
        f"(Dispersion parameter for {model.error_family.family} family taken to be "
        f"{format_number(summary.dispersion)})",
        "\n".join(measures),
        f"Number of Fisher Scoring iterations: {model.scored.iterations}",
    ]
    if summary._has_correlation and model.rank > 1:
        sections.append(summary.correlations_text(digits))
    return "\n\n".join(sections) + "\n" + model.summary_footer()


def short_text(summary: GeneralizedSummary) -> str:
    """What faraway's ``sumary`` prints."""
    model = summary._model
    null, deviance = model.null_deviance, model.deviance()
    lines = [*summary.short_table_lines(), ""]
    if summary.dispersion != 1:
        lines.append(f"Dispersion parameter = {fixed_text(summary.dispersion)}")
    lines += [
        f"n = {model.source.count} p = {model.rank}",
        f"Deviance = {fixed_text(deviance)} Null Deviance = {fixed_text(null)} "
        f"(Difference = {fixed_text(null - deviance)}) ",
    ]
    return "\n".join(lines)
