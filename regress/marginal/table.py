"""A summary of means or contrasts (R's ``summary_emm``), and its text."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.base.values import Floats
from regress.dispatch import Area
from regress.marginal.report import groups_of
from regress.printing.containers import format_column
from regress.printing.layout import matrix_text
from regress.printing.numbers import format_numbers, round_decimals, signif, zap_small
from regress.printing.text import escape, justify
from regress.results.records import Record, match_part
from regress.settings import settings

if TYPE_CHECKING:
    from regress.plots import marginal_means as plots
else:
    plots = Area("regress.plots.marginal_means")

_BROOM_NAMES = {
    "emmean": "estimate",
    "SE": "std.error",
    **dict.fromkeys(("lower.CL", "asymp.LCL"), "conf.low"),
    **dict.fromkeys(("upper.CL", "asymp.UCL"), "conf.high"),
    **dict.fromkeys(("t.ratio", "z.ratio"), "statistic"),
}


@dataclass(frozen=True, eq=False, repr=False)
class MarginalTable(Record):
    """The rows' `labels`, the `numbers` by column with the estimates first, and the `notes`.

    ``table["SE"]`` is a column, as R's ``table$SE``.
    """

    labels: pd.DataFrame
    numbers: dict[str, Floats]
    by: tuple[str, ...]
    notes: tuple[str, ...]
    term: str | None
    is_adjusted: bool

    plot = plots.plot_intervals

    def _parts(self) -> dict[str, str]:
        return {name: name for name in (*map(str, self.labels), *self.numbers)}

    def __getitem__(self, name: str) -> Any:
        name = match_part(name, list(self))
        return (self.numbers[name] if name in self.numbers else self.labels[name].values).copy()

    def to_frame(self) -> pd.DataFrame:
        """The table as a plain data frame, unrounded (R's ``as.data.frame``)."""
        return _beside(self.labels, self.numbers)

    def tidy(self) -> pd.DataFrame:
        """The table under broom's column names."""
        names = {**_BROOM_NAMES, "p.value": "adj.p.value" if self.is_adjusted else "p.value"}
        numbers = {names.get(name, name): values for name, values in self.numbers.items()}
        factors = self.labels.select_dtypes("category")
        labels = self.labels.astype(dict.fromkeys(factors, str))
        if self.term is not None:
            labels = labels[[*self.by, *(name for name in labels if name not in self.by)]]
            labels.insert(len(self.by), "term", self.term, allow_duplicates=True)
            numbers = {"null.value": np.zeros(len(labels)), **numbers}
        return _beside(labels, numbers)

    def __repr__(self) -> str:
        estimates, errors = list(self.numbers.values())[:2]
        digits = _digits(estimates, errors)
        labels = {str(name): _label_cells(column, digits) for name, column in self.labels.items()}
        columns = [
            _headed(escape(name), cells, self.labels[name].dtype.kind in "fiu")
            for name, cells in labels.items()
            if name not in self.by
        ]
        for name, values in self.numbers.items():
            cells = _number_cells(name, values, digits)
            if values is estimates:
                cells = np.where(np.isnan(values), "nonEst", cells).tolist()
            columns.append(_headed(name, cells, right=True))
        lines = []
        for rows in groups_of(self.labels, self.by):
            if self.by:
                named = (f"{escape(name)} = {labels[name][rows[0]]}" for name in self.by)
                lines.append(", ".join(named) + ":")
            part = [[cells[i] for i in rows] for _, cells in columns]
            lines += [matrix_text([""] * len(rows), [head for head, _ in columns], part), ""]
        return "\n".join([*lines, *(f"{note} " for note in self.notes)])


def _beside(labels: pd.DataFrame, numbers: dict[str, Floats]) -> pd.DataFrame:
    frame = pd.concat([labels, pd.DataFrame(numbers)], axis=1)
    frame.index = pd.RangeIndex(1, len(frame) + 1)
    return frame


def _digits(estimates: Floats, errors: Floats) -> int:
    """Enough significant digits to tell the ends of the narrowest interval apart."""
    margins = 2 * np.array([signif(error, 3) for error in errors])
    with np.errstate(divide="ignore", invalid="ignore"):
        sharpness = (np.abs(estimates) + margins) / (2 * margins)
    sharpest = sharpness[sharpness < 1e8].max(initial=1.0)
    return min(max(round(1.51 + math.log10(sharpest)), 3), settings.digits + 1)


def _label_cells(column: pd.Series, digits: int) -> list[str]:
    if column.dtype.kind in "fiu":
        return format_numbers(zap_small(column), digits)
    if isinstance(column.dtype, pd.CategoricalDtype):
        return [escape(level) for level in column]
    return justify(format_column(column), right=True)


def _number_cells(name: str, values: Floats, digits: int) -> list[str]:
    if name == "p.value":
        return ["NA" if math.isnan(p) else "<0.0001" if p < 1e-4 else f"{p:.4f}" for p in values]
    if name in ("t.ratio", "z.ratio"):
        return format_numbers(round_decimals(zap_small(values), 3), nsmall=3, scipen=100)
    if name == "SE":
        values = np.array([signif(value, 3) for value in values])
    return format_numbers(zap_small(values), digits)


def _headed(name: str, cells: list[str], right: bool) -> tuple[str, list[str]]:
    """A column's heading and cells, all of one width."""
    heading, *padded = justify([name, *cells], right)
    return heading, padded
