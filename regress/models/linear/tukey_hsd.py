"""Tukey's honest significant differences between the means of a factor's levels."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.arguments import checked_level, flag
from regress.dispatch import Area, verb
from regress.distributions.tukey import ptukey, qtukey
from regress.errors import DataError, warn
from regress.language.deparser import deparse
from regress.models.linear.cells import (
    Cells,
    cell_count,
    cell_means,
    factor_terms,
    term_name,
    unweighted_fit,
)
from regress.models.linear.lm import LinearModel
from regress.models.linear.named_tables import NamedTables
from regress.printing.numbers import NOT_A_NUMBER, format_number, round_decimals, undefined
from regress.results.display import console_text
from regress.results.labelled import NamedMatrix
from regress.settings import settings

if TYPE_CHECKING:
    from regress.plots import comparisons
else:
    comparisons = Area("regress.plots.comparisons")

MAX_MEANS = 500


@dataclass(frozen=True, eq=False, repr=False)
class TukeyComparisons(NamedTables):
    """A matrix of differences for each term: ``result["group"]`` is R's ``result$group``."""

    _call: str
    conf_level: float
    ordered: bool

    plot = comparisons.plot_differences

    def tidy(self) -> pd.DataFrame:
        """A row for each difference, under broom's column names."""
        stacked = pd.concat(self.tables)
        columns = {
            "term": stacked.index.get_level_values(0),
            "contrast": stacked.index.get_level_values(1),
            "null.value": 0.0,
        }
        names = ("estimate", "conf.low", "conf.high", "adj.p.value")
        columns.update(zip(names, stacked.to_numpy().T, strict=True))
        return pd.DataFrame(columns, pd.RangeIndex(1, len(stacked) + 1))

    def __repr__(self) -> str:
        lines = [
            "  Tukey multiple comparisons of means",
            f"    {format_number(100 * self.conf_level)}% family-wise confidence level",
            *["    factor levels have been ordered"] * self.ordered,
            f"\nFit: {self._call}\n",
        ]
        rounded = {
            term: table.assign(**{"p adj": round_decimals(table["p adj"], settings.digits)})
            for term, table in self.tables.items()
        }
        return "\n".join([*lines, console_text(rounded)])


@verb
def TukeyHSD(
    x: LinearModel, which: Any = None, ordered: bool = False, conf_level: float = 0.95
) -> TukeyComparisons:
    """Simultaneous intervals for all differences between levels (R's ``TukeyHSD``).

    Groups of unequal size get the Tukey-Kramer intervals. As in R, each term's means are taken
    after the terms before it, so in an unbalanced design the order of the terms matters.

    Parameters
    ----------
    x : model
        From `aov` or `lm`, without weights.
    which : str, int or list, optional
        The terms, by name or by position from 1; by default all that are made of factors.
        Each may have up to 500 levels or cells.
    ordered : bool
        Whether the levels are sorted by their means, which makes every difference positive.
    conf_level : float
        The chance that all the intervals of a term cover their differences.

    Returns
    -------
    TukeyComparisons
        ``result["group"]`` is the matrix of one term. `tidy` and `plot` work on it.

    Examples
    --------
    >>> TukeyHSD(aov("weight ~ group", data("PlantGrowth")))["group"].round(3)
                diff    lwr   upr p adj
    trt1-ctrl -0.371 -1.062 0.320 0.391
    trt2-ctrl  0.494 -0.197 1.185 0.198
    trt2-trt1  0.865  0.174 1.556 0.012
    """
    model, rows = unweighted_fit(x, "TukeyHSD")
    ordered, level = flag("ordered", ordered), checked_level("conf_level", conf_level)
    terms = {term_name(model, term): term for term in factor_terms(model, rows, which, "which")}
    for label, term in terms.items():
        if cell_count(model, term) > MAX_MEANS:
            raise DataError(
                f"{label} has {cell_count(model, term):,} means, and TukeyHSD() compares at most "
                f"{MAX_MEANS}. Choose other terms with which=."
            )
    if model.residual_df < 2:
        warn("NaNs produced: Tukey's intervals need 2 or more residual degrees of freedom.")
    tables = {
        label: _differences(model, cell_means(model, rows, term), ordered, level)
        for label, term in terms.items()
    }
    return TukeyComparisons(tables, deparse(model.call.node), level, ordered)


def _differences(model: LinearModel, cells: Cells, ordered: bool, level: float) -> NamedMatrix:
    count, df = len(cells.values), model.residual_df
    order = np.argsort(cells.values, kind="stable") if ordered else np.arange(count)
    first, second = order[np.array(np.triu_indices(count, 1))]
    differences = cells.values[second] - cells.values[first]
    is_known = ~np.isnan(differences)
    table = np.full((len(differences), 4), np.nan)
    table[:, 0], table[is_known, 1:] = differences, NOT_A_NUMBER
    if df >= 2:
        known, sizes = differences[is_known], cells.counts[[first[is_known], second[is_known]]]
        errors = np.sqrt(model.dispersion / 2 * np.sum(1 / sizes, axis=0))
        margins = qtukey(level, count, df) * errors
        with np.errstate(divide="ignore", invalid="ignore"):
            p_values = ptukey(np.abs(known) / errors, count, df, lower_tail=False)
        table[is_known, 1:] = np.transpose([known - margins, known + margins, undefined(p_values)])
    labels = cells.labels
    pairs = [f"{labels[j]}-{labels[i]}" for i, j in zip(first, second, strict=True)]
    return NamedMatrix(table, pairs, ["diff", "lwr", "upr", "p adj"])
