"""The Bonferroni test of the largest studentized residuals."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import (
    checked_amount,
    checked_count,
)
from regress.diagnostics.deletion import Deletions
from regress.dispatch import verb
from regress.distributions import pt
from regress.errors import ArgumentError, DataError
from regress.fitting.least_squares import LeastSquaresFit
from regress.printing.containers import data_frame_text
from regress.printing.numbers import format_number, signif
from regress.results.labelled import NamedVector
from regress.results.records import Record


@dataclass(frozen=True, eq=False, repr=False)
class OutlierTest(Record):
    """The rows that `outlierTest` reports. `signif` says whether any passed the `cutoff`."""

    rstudent: NamedVector
    p: NamedVector
    bonf_p: NamedVector
    signif: bool
    cutoff: float

    def tidy(self) -> pd.DataFrame:
        """The label, studentized residual and p-values of each row reported."""
        parts = {
            "row": self.rstudent.index,
            "statistic": self.rstudent,
            "p.value": self.p,
            "adj.p.value": self.bonf_p,
        }
        columns = {name: part.to_numpy() for name, part in parts.items()}
        return pd.DataFrame(columns, pd.RangeIndex(1, len(self.p) + 1))

    def __repr__(self) -> str:
        columns = {
            "rstudent": self.rstudent.to_numpy(),
            "unadjusted p-value": [signif(p, 5) for p in self.p],
            "Bonferroni p": [signif(p, 5) for p in self.bonf_p],
        }
        table = data_frame_text(pd.DataFrame(columns, self.rstudent.index))
        if self.signif:
            return table
        return (
            f"No Studentized residuals with Bonferroni p < {format_number(self.cutoff, 15)}\n"
            f"Largest |rstudent|:\n{table}"
        )


@verb
def outlierTest(
    model: LeastSquaresFit,
    cutoff: float = 0.05,
    n_max: float = 10,
    order: bool = True,
    labels: Any = None,
) -> OutlierTest:
    """Test each row as an outlier, allowing for the number of rows (car's ``outlierTest``).

    Parameters
    ----------
    model : model
    cutoff : float
        Rows with a larger Bonferroni p-value are not reported. If that leaves none, the most
        extreme row is.
    n_max : int
        The most rows to report.
    order : bool
        Whether the most extreme come first.
    labels : array-like, optional
        A name for each element of ``rstudent(model)``.

    Returns
    -------
    OutlierTest
        With the parts `rstudent`, `p` and `bonf_p`, which is NA where it would exceed 1.

    Examples
    --------
    >>> outlierTest(lm("Ozone ~ Wind + Temp", data("airquality")))
        rstudent unadjusted p-value Bonferroni p
    117 5.203032         8.9544e-07   0.00010387
    """
    cutoff = cutoff if cutoff == np.inf else checked_amount("cutoff", cutoff)
    limit = None if n_max == np.inf else checked_count("n_max", n_max, 1)
    each = Deletions(model, "outlierTest")
    if not model.residual_ss:
        raise DataError("outlierTest() needs residuals, and this model fits exactly.")
    if model.residual_df < 2:
        raise DataError("outlierTest() needs 2 or more residual degrees of freedom, not 1.")
    studentized = each.vector(each.studentized)
    if labels is not None:
        if np.shape(labels) != studentized.shape:
            raise ArgumentError(f"labels must hold {len(studentized)} names, one for each row.")
        studentized.index = pd.Index(np.asarray(labels))
    studentized = studentized.dropna()
    sizes = np.abs(studentized.to_numpy())
    df = np.inf if model.link else model.residual_df - 1  # For a glm, car takes the normal.
    p = 2 * np.asarray(pt(sizes, df, lower_tail=False))
    adjusted = len(p) * p
    shown = np.argsort(adjusted, kind="stable") if order else np.arange(len(p))
    shown = shown[adjusted[shown] <= cutoff][:limit]
    is_found = bool(len(shown))
    if not is_found:
        shown = np.flatnonzero(sizes == sizes.max())
    adjusted[adjusted > 1] = np.nan
    index = studentized.index[shown]
    p_values = NamedVector(p[shown], index), NamedVector(adjusted[shown], index)
    return OutlierTest(studentized.iloc[shown], *p_values, is_found, cutoff)
