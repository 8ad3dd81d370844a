"""P-values and critical values for a family of t statistics."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import special

from regress.base.values import Floats
from regress.distributions import pf, pt, qf, qt
from regress.distributions.max_t import max_t_probability, max_t_quantile
from regress.distributions.p_adjust_methods import p_adjust
from regress.distributions.tukey import ptukey, qtukey
from regress.errors import ArgumentError, choose
from regress.numerics.triangle import column_norms
from regress.printing.numbers import format_number

# These rank the p-values, so they give no intervals.
_STEPWISE = ("holm", "hochberg", "hommel", "BH", "BY", "fdr")
_SIMULTANEOUS = ("tukey", "scheffe", "sidak", "bonferroni", "dunnettx", "mvt", "none")
_LARGEST_MVT = 100


def adjustment_name(adjust: object) -> str:
    """The adjustment that `adjust` names, in either case and perhaps shortened."""
    is_lower = isinstance(adjust, str) and adjust.lower() not in ("bh", "by")
    spelled = str(adjust).lower() if is_lower else str(adjust).upper()
    return choose("adjust", spelled, _SIMULTANEOUS + _STEPWISE)


def fitting_method(adjust: str, is_all_pairs: bool, side: int, for_intervals: bool) -> str:
    """`adjust`, or the method that R falls back on where it does not apply."""
    if adjust == "tukey" and not is_all_pairs:
        return "sidak"
    if side and adjust in ("tukey", "scheffe", "dunnettx"):
        return "sidak"
    return "bonferroni" if for_intervals and adjust in _STEPWISE else adjust


@dataclass(frozen=True, eq=False)
class Statistics:
    """The linear functions in `matrix`, with covariance proportional to ``root @ root.T``.

    Only the estimable ones count. `side` is -1, 1, or 0 for both.
    """

    matrix: Floats
    root: Floats
    estimable: NDArray[np.bool_]
    side: int

    @property
    def count(self) -> int:
        """The number of estimates."""
        return max(int(self.estimable.sum()), 1)

    @property
    def means(self) -> float:
        """How many means have `count` pairs."""
        return (1 + math.sqrt(1 + 8 * self.count)) / 2

    @cached_property
    def rank(self) -> int:
        """The dimension of the family, in which R counts those that are not estimable too."""
        return int(np.linalg.matrix_rank(_directions(self.matrix), 1e-7))

    def _correlation(self) -> Floats:
        if self.count > _LARGEST_MVT:
            raise ArgumentError(
                f'adjust="mvt" takes at most {_LARGEST_MVT} estimates in a family, and this has '
                f'{self.count:,}. Use "sidak", or "tukey" for pairs.'
            )
        directions = _directions(self.root[self.estimable])
        return directions @ directions.T

    def p_values(self, t: Floats, method: str, df: Floats) -> Floats:
        """The adjusted p-value of each statistic."""
        size = self.side * t if self.side else np.abs(t)
        plain: Floats = pt(size, df, lower_tail=False) * (1 if self.side else 2)
        match method:
            case "tukey":
                tail = ptukey(math.sqrt(2) * size, self.means, df, lower_tail=False)
            case "sidak":
                tail = -special.expm1(self.count * special.log1p(-plain))
            case "scheffe":
                tail = pf(size**2 / self.rank, self.rank, df, lower_tail=False)
            case "dunnettx":
                # Dunnett's distribution lies between these two; the weights reproduce R's output.
                tukey, sidak = self.p_values(t, "tukey", df), self.p_values(t, "sidak", df)
                tail = tukey + (sidak - tukey) / self.count
            case "mvt":
                tail = 1 - max_t_probability(size, self._correlation(), _shared(df), not self.side)
            case _:
                tail = p_adjust(plain, method)
        return np.asarray(tail, dtype=float)

    def critical_values(self, level: float, method: str, df: Floats) -> Floats:
        """The number of standard errors from each estimate to the end of its interval."""
        distinct, places = np.unique([_shared(df)] if method == "mvt" else df, return_inverse=True)
        return np.array([self._critical_value(level, method, each) for each in distinct])[places]

    def _critical_value(self, level: float, method: str, df: float) -> float:
        match method:
            case "tukey":
                return float(qtukey(level, self.means, df)) / math.sqrt(2)
            case "scheffe":
                return math.sqrt(self.rank * qf(level, self.rank, df))
            case "dunnettx":
                return self._dunnett_value(level, df)
            case "mvt":
                return max_t_quantile(level, self._correlation(), df, not self.side)
            case "sidak":
                tail = -math.expm1(math.log(level) / self.count)
            case _:
                tail = (1 - level) / (self.count if method == "bonferroni" else 1)
        return float(qt(tail if self.side else tail / 2, df, lower_tail=False))

    def _dunnett_value(self, level: float, df: float) -> float:
        from scipy.optimize import brentq

        def excess(t: float) -> float:
            return float(self.p_values(np.array([t]), "dunnettx", np.array([df]))[0]) - (1 - level)

        low, high = (self._critical_value(level, each, df) for each in ("none", "bonferroni"))
        if self.count == 1:
            return low
        return math.nan if math.isnan(excess(low)) else float(brentq(excess, low, 2 * high))


def _shared(df: Floats) -> float:
    """The multivariate t distribution has one whole number of degrees of freedom."""
    return float(max(np.floor(df.mean() + 0.25), min(df.min(), 1)))


def _directions(rows: Floats) -> Floats:
    """The rows at unit length, leaving out those of zeros unless all are."""
    lengths = column_norms(rows.T)
    return rows[lengths > 0] / lengths[lengths > 0, None] if lengths.any() else np.ones((1, 1))


def describe(method: str, families: Sequence[Statistics], things: str) -> str:
    """R's words for an adjustment of `things`: tests or estimates."""
    first, varies = families[0], len({int(family.estimable.sum()) for family in families}) > 1
    if method == "tukey":
        size = f"comparing a family of {format_number(round(first.means, 2))} estimates"
        return f"tukey method for {'varying family sizes' if varies else size}"
    if method == "scheffe":
        varies = varies or len({family.rank for family in families}) > 1
        rank = f"rank {first.rank if first.estimable.all() else '(varies)'}"
        return f"scheffe method with {'varying rank' if varies else rank}"
    return f"{method} method for {'varying numbers of' if varies else first.count} {things}"
