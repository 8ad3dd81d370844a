"""Every influence measure in one table, with the rows that stand out marked."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from regress.arguments import (
    checked_count,
)
from regress.design.spec import INTERCEPT
from regress.diagnostics.abbreviate import abbreviate
from regress.diagnostics.deletion import Deletions
from regress.dispatch import verb
from regress.distributions import qf
from regress.errors import DataError
from regress.fitting.call import ModelCall
from regress.fitting.least_squares import LeastSquaresFit
from regress.language.deparser import deparse_lines
from regress.printing.containers import data_frame_text, label_texts
from regress.printing.layout import matrix_text
from regress.printing.numbers import format_numbers, round_decimals
from regress.results.labelled import NamedMatrix
from regress.results.records import Record
from regress.settings import settings


@dataclass(frozen=True, eq=False, repr=False)
class _Measures(Record):
    infmat: NamedMatrix
    is_inf: NamedMatrix
    call: ModelCall

    def tidy(self) -> pd.DataFrame:
        """The measures, and in ``inf`` whether any of them marks the row."""
        return pd.DataFrame(self.infmat).assign(inf=self.is_inf.to_numpy().any(axis=1))

    def _heading(self, title: str) -> str:
        return f"{title} of\n\t {' '.join(deparse_lines(self.call.node, 60))} :"


@dataclass(frozen=True, eq=False, repr=False)
class InfluentialRows(_Measures):
    """The rows that some measure marks: `infmat` has their measures and `is_inf` the marks."""

    _decimals: int

    def __repr__(self) -> str:
        heading = self._heading("Potentially influential observations")
        if self.infmat.empty:
            return f"{heading}\nNONE\nnumeric(0)"
        numbers = format_numbers(round_decimals(self.infmat, self._decimals).ravel())
        marks = np.where(self.is_inf, "_*", "")
        cells = np.char.add(np.reshape(numbers, marks.shape), marks)
        labels = label_texts(self.infmat.index), label_texts(self.infmat.columns)
        return f"{heading}\n\n{matrix_text(*labels, cells.T.tolist(), right=False)}"


@dataclass(frozen=True, eq=False, repr=False)
class InfluenceMeasures(_Measures):
    """R's class ``infl``: `infmat` has the measures, and `is_inf` says which are large."""

    def summary(self, digits: int | None = None) -> InfluentialRows:
        """The marked rows alone, printed to `digits` decimals."""
        decimals = (
            max(2, settings.digits - 5)
            if digits is None
            else checked_count("digits", digits, 0, 22)
        )
        marked = self.is_inf.to_numpy().any(axis=1)
        return InfluentialRows(self.infmat[marked], self.is_inf[marked], self.call, decimals)

    def __repr__(self) -> str:
        table = self.tidy()
        table["inf"] = np.where(table["inf"], "*", " ")
        # R prints a data frame, whose names are made syntactic and distinct.
        names = pd.Series([re.sub(r"[^\w.]", ".", name) for name in table.columns])
        repeats = names.groupby(names).cumcount()
        table.columns = [
            f"{name}.{k}" if k else name for name, k in zip(names, repeats, strict=True)
        ]
        body = data_frame_text(table, max(3, settings.digits - 4))
        return f"{self._heading('Influence measures')}\n\n{body}"


@verb
def influence_measures(model: LeastSquaresFit) -> InfluenceMeasures:
    """`dfbetas`, `dffits`, `covratio`, Cook's distance and leverage (R's ``influence.measures``).

    With n rows and k coefficients, a row is marked if a dfbetas is beyond 1, dffits is beyond
    3 sqrt(k / (n - k)), covratio is further than 3k / (n - k) from 1, Cook's distance is above the
    median of F(k, n - k), or its leverage is above 3k / n.

    Parameters
    ----------
    model : model

    Returns
    -------
    InfluenceMeasures
        With the parts `infmat` and `is_inf`. Its `summary` shows the marked rows alone.

    Examples
    --------
    >>> influence_measures(lm("dist ~ speed", data("cars")))["infmat"].head(2).round(3)
      dfb.1_ dfb.sped dffit cov.r cook.d   hat
    1  0.094   -0.086 0.095 1.175  0.005 0.115
    2  0.292   -0.267 0.294 1.146  0.044 0.115
    """
    each = Deletions.of(model, "influence_measures", df_needed=2)
    n, k = np.count_nonzero(each.leverage), model.rank
    if n <= k:
        raise DataError(
            f"influence_measures() needs more rows with leverage ({n}) than coefficients ({k})."
        )
    names = abbreviate(["1_" if name == INTERCEPT else name for name in model.kept_names])
    table = each.matrix(
        np.column_stack(
            [each.dfbetas, each.dffits, each.covratio, each.cooks_distance, each.leverage]
        ),
        [*(f"dfb.{name}" for name in names), "dffit", "cov.r", "cook.d", "hat"],
        excluded=[*[0.0] * k, np.nan, 1.0, np.nan, 0.0],
    )
    usual = [*[0] * k, 0, 1, 0, 0]
    limits = [*[1] * k, 3 * np.sqrt(k / (n - k)), 3 * k / (n - k), qf(0.5, k, n - k), 3 * k / n]
    is_large = np.abs(table.to_numpy() - usual) > limits
    return InfluenceMeasures(table, NamedMatrix(is_large, table.index, table.columns), model.call)
