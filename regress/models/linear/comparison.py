"""The columns that set a model beside its neighbours, in ``drop1``, ``add1`` and ``step``."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.special import chdtrc

from regress.inference.anova import f_test
from regress.models.linear.criterion import Criterion, residual_ss
from regress.models.linear.sums import Change
from regress.numerics.triangle import Floats, Solution
from regress.printing.numbers import undefined


def comparison(
    solution: Solution, changes: Sequence[Change], signs: Any, criterion: Criterion, test: str
) -> dict[str, Floats]:
    """The columns of a table that opens with the model itself. A sign is -1 for a deletion."""
    itself = Change(0, 0, residual_ss(solution))
    df, sums, residuals = np.array([itself, *changes], dtype=float).T
    gained = np.append(0, signs * df[1:])
    df[0] = sums[0] = np.nan
    columns = {"Df": df, "Sum of Sq": sums, "RSS": residuals}
    columns[criterion.name] = criterion.value(residuals, solution.rank + gained)

    # Each test is against the larger of the two models.
    larger_ss = np.where(gained > 0, residuals, itself.residual_ss)
    larger_df = criterion.rows - criterion.zero_weights - solution.rank - np.maximum(gained, 0)
    tests = {}
    with np.errstate(divide="ignore", invalid="ignore"):
        if test == "F":
            tests["F value"], tests["Pr(>F)"] = f_test(sums, df, larger_ss / larger_df, larger_df)
        elif test == "Chisq":
            scale = criterion.scale
            statistics = sums / scale if scale else criterion.rows * np.log1p(sums / larger_ss)
            tests["Pr(>Chi)"] = undefined(chdtrc(df, statistics))
    return columns | {name: np.where(df > 0, values, np.nan) for name, values in tests.items()}
