"""Faraway's short summary."""

from dataclasses import dataclass, fields

from regress.inference.summary_lines import coefficients_title
from regress.models.linear.lm import LinearModel
from regress.models.linear.summary import LinearSummary, summarise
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


def sumary(object: LinearModel) -> ShortSummary:
    """The coefficients and one line (faraway's ``sumary`` of a linear model)."""
    full = summarise(object)
    return ShortSummary(*(getattr(full, field.name) for field in fields(full)))
