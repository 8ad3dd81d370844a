"""Faraway's short summary."""

from dataclasses import dataclass, fields

from regress.inference.summaries import fixed_text
from regress.models.linear.lm import LinearModel
from regress.models.linear.summary import LinearSummary, summarise
from regress.printing.numbers import format_number, round_decimals


@dataclass(frozen=True, eq=False, repr=False)
class ShortSummary(LinearSummary):
    """A summary with the same parts, which prints only the coefficients and one line."""

    def __repr__(self) -> str:
        model, lines, spread = self._model, self.short_table_lines(), fixed_text(self.sigma)
        lines[:0] = ["", self._title()] if model.aliased_names else []
        share = format_number(float(round_decimals(self.r_squared, 2)))
        sizes = f"n = {model.source.count}, p = {model.rank}"
        return "\n".join([*lines, "", f"{sizes}, Residual SE = {spread}, R-Squared = {share}"])


def sumary(object: LinearModel) -> ShortSummary:
    """The coefficients and one line (faraway's ``sumary`` of a linear model)."""
    full = summarise(object)
    return ShortSummary(*(getattr(full, field.name) for field in fields(full)))
