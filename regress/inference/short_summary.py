"""Faraway's short summary."""

from dataclasses import dataclass, fields

from regress.fitting.fit import LinearFit, checked_fit
from regress.inference.model_summary import LinearSummary, summarise
from regress.inference.summary_text import coefficients_title
from regress.printing.coefficients import coefficient_table_text
from regress.printing.containers import label_texts
from regress.printing.numbers import format_number, round_decimals
from regress.settings import settings


@dataclass(frozen=True, eq=False, repr=False)
class ShortSummary(LinearSummary):
    """A summary with the same parts, which prints only the coefficients and one line."""

    def __repr__(self) -> str:
        model, table, digits = self._model, self.coefficients, max(3, settings.digits - 2)
        lines = ["", coefficients_title(model)] if model.rank < model.design.width else []
        if model.rank:
            labels = label_texts(table.index), list(table)
            lines.append(coefficient_table_text(*labels, table, digits, stars=False))
        decimals = max(0, settings.digits - 2)
        spread = format_number(float(round_decimals(self.sigma, decimals)), nsmall=decimals)
        share = format_number(float(round_decimals(self.r_squared, 2)))
        sizes = f"n = {model.source.count}, p = {model.rank}"
        return "\n".join([*lines, "", f"{sizes}, Residual SE = {spread}, R-Squared = {share}"])


def sumary(object: LinearFit) -> ShortSummary:
    """A shorter summary, as in Faraway's books (R's ``faraway::sumary``).

    Parameters
    ----------
    object : model

    Returns
    -------
    ShortSummary
        With the parts of `summary`.

    Examples
    --------
    >>> sumary(lm("dist ~ speed", data("cars")))
                 Estimate Std. Error t value Pr(>|t|)
    (Intercept) -17.57909    6.75844 -2.6011  0.01232
    speed         3.93241    0.41551  9.4640 1.49e-12
    <BLANKLINE>
    n = 50, p = 2, Residual SE = 15.37959, R-Squared = 0.65
    """
    full = summarise(checked_fit(object, "sumary"))
    return ShortSummary(*(getattr(full, field.name) for field in fields(full)))
