"""R's summary of a table: its size, and a chi-squared test that all factors are independent."""

import math
from dataclasses import dataclass
from functools import reduce
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from regress.arguments import number_array
from regress.distributions import pchisq
from regress.printing.numbers import NOT_A_NUMBER, format_number, format_p_values
from regress.results.records import Record
from regress.settings import settings


@dataclass(frozen=True, eq=False, repr=False)
class TableSummary(Record):
    """The summary of a table. With one factor there is no test, and its parts are None."""

    n_vars: int
    n_cases: float
    statistic: float | None = None
    parameter: int | None = None
    approx_ok: bool | None = None
    p_value: float | None = None
    call: object = None

    @classmethod
    def of(cls, cells: NDArray[Any], call: object) -> Self:
        """The summary of these counts."""
        counts = number_array("the table", cells)
        total, axes = counts.sum(), set(range(counts.ndim))
        cases = int(total) if cells.dtype.kind in "iu" else float(total)
        if counts.ndim == 1:
            return cls(1, cases)
        with np.errstate(all="ignore"):
            shares = [counts.sum(axis=tuple(axes - {axis})) / total for axis in sorted(axes)]
            expected = total * reduce(np.multiply.outer, shares)
            statistic = float(np.sum((counts - expected) ** 2 / expected))
        if math.isnan(statistic) and not math.isnan(total):
            statistic = NOT_A_NUMBER
        df = counts.size - 1 - sum(size - 1 for size in counts.shape)
        p_value = float(pchisq(statistic, max(df, 0), lower_tail=False))
        return cls(counts.ndim, cases, statistic, df, bool((expected >= 5).all()), p_value, call)

    def __repr__(self) -> str:
        cases = self.n_cases if isinstance(self.n_cases, int) else format_number(self.n_cases)
        lines = [] if self.call is None else [f"Call: {self.call}"]
        lines += [f"Number of cases in table: {cases} ", f"Number of factors: {self.n_vars} "]
        if self.statistic is not None and self.p_value is not None:
            digits = max(1, settings.digits - 3)
            statistic = self.statistic
            if 0 < statistic < math.inf:
                statistic = round(statistic, max(0, round(digits - math.log10(statistic))))
            (p_value,) = format_p_values([self.p_value], digits, eps=0)
            lines += [
                "Test for independence of all factors:",
                f"\tChisq = {format_number(statistic)}, df = {self.parameter}, p-value = {p_value}",
            ]
            lines += [] if self.approx_ok else ["\tChi-squared approximation may be incorrect"]
        return "\n".join(lines)
