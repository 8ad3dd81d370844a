"""``KRmodcomp``."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from regress.base.values import Floats
from regress.dispatch import checked_model
from regress.distributions import pf
from regress.errors import ArgumentError
from regress.inference.anova import comparable
from regress.models.mixed.degrees import Approximation
from regress.models.mixed.model import MixedModel
from regress.printing.coefficients import coefficient_table_text
from regress.results.display import NamedList
from regress.results.records import Record


@dataclass(frozen=True, eq=False, repr=False)
class KenwardRogerTest(Record):
    """pbkrtest's ``KRmodcomp``: `test` has the scaled F test, and beneath it the unscaled one."""

    test: pd.DataFrame
    stats: NamedList
    _heading: str

    def __repr__(self) -> str:
        row = self.test.iloc[:1]
        table = coefficient_table_text(
            list(row.index), list(row), row, estimates=(0, 1, 2), statistics=(0, 1, 2), na_text=""
        )
        return f"{self._heading}\n{table}"


def KRmodcomp(largeModel: MixedModel, smallModel: MixedModel) -> KenwardRogerTest:
    """Kenward and Roger's F test between nested fixed effects (pbkrtest's ``KRmodcomp``).

    The models have the same random terms, and the larger is fitted again by REML if need be.

    Examples
    --------
    >>> large = lmer("Y ~ N + V + (1 | B/V)", data("oats", package="MASS"))
    >>> KRmodcomp(large, update(large, ". ~ . - V"))
    large : Y ~ N + V + (1 | B/V)
    small : Y ~ N + (1 | B/V)
             stat     ndf     ddf F.scaling p.value
    Ftest  1.4853  2.0000 10.0000         1  0.2724
    """
    given: list[Any] = [checked_model(largeModel, "KRmodcomp", MixedModel), smallModel]
    small, large = sorted(comparable(given, "KRmodcomp", MixedModel), key=lambda each: each.rank)
    if {term.bar.key for term in small.random} != {term.bar.key for term in large.random}:
        raise ArgumentError(
            "KRmodcomp() tests fixed effects, so the random terms must be the same."
        )
    restriction, large = _restriction(large, small), large.with_criterion(is_reml=True)
    f, df, scale = Approximation.kenward_roger(large).f_test(large, restriction)
    size = len(restriction)
    p_values = pf([f, f / scale], size, df, lower_tail=False)
    columns = {"stat": [f, f / scale], "ndf": size, "ddf": df, "F.scaling": [scale, np.nan]}
    test = pd.DataFrame(columns | {"p.value": p_values}, ["Ftest", "FtestU"])
    stats = {"ndf": size, "ddf": df, "Fstat": f, "p.value": p_values[0], "F.scaling": scale}
    heading = f"large : {large.formula()!r}\nsmall : {small.formula()!r}"
    return KenwardRogerTest(test, NamedList(stats), heading)


def _restriction(large: MixedModel, small: MixedModel) -> Floats:
    """The combinations of the larger model's fixed effects that are zero in the smaller."""
    inner, outer = (each.point.problem.columns[:, :-1] for each in (small, large))
    within = outer.T @ inner
    is_aligned = np.allclose(small.setup.rows.target(), large.setup.rows.target(), 1e-12, 0)
    if small.rank == large.rank or not (is_aligned and np.allclose(outer @ within, inner, 0, 1e-7)):
        raise ArgumentError("the fixed effects of one model must be nested in those of the other.")
    return np.asarray(
        np.linalg.qr(within, "complete")[0][:, small.rank :].T @ large.setup.plain.factor
    )
