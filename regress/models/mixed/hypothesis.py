"""car's ``linearHypothesis`` of a mixed model."""

from typing import Any

import numpy as np

from regress.distributions import pf
from regress.errors import ArgumentError, choose
from regress.fitting.model import Model
from regress.inference.linear_hypothesis import HypothesisTable, read_hypotheses
from regress.models.mixed.degrees import Approximation
from regress.models.mixed.model import MixedModel


def linearHypothesis(
    model: MixedModel,
    hypothesis_matrix: Any,
    rhs: Any = None,
    test: str | None = None,
    vcov: Any = None,
    *,
    singular_ok: bool = False,
) -> HypothesisTable:
    """A Wald test of the fixed effects; "F" has Kenward and Roger's degrees of freedom."""
    wald = Model.linearHypothesis(
        model, hypothesis_matrix, rhs, "Chisq", vcov, singular_ok=singular_ok
    )
    columns: dict[str, Any] = {
        name: wald[name].to_numpy() for name in ("Df", "Chisq", "Pr(>Chisq)")
    }
    if choose("test", test or "Chisq", ("Chisq", "F")) == "F":
        if vcov is not None:
            raise ArgumentError('test="F" has a covariance of its own; leave vcov out.')
        matrix, constants = read_hypotheses(model, hypothesis_matrix, rhs)
        f, df, _ = Approximation.kenward_roger(model).f_test(model, matrix, constants)
        columns = {
            "Res.Df": [df + len(matrix), df],
            "Df": columns["Df"],
            "F": [np.nan, f],
            "Pr(>F)": [np.nan, pf(f, len(matrix), df, lower_tail=False)],
        }
    table = HypothesisTable.build(columns, [1, 2], wald.heading)
    table.hypotheses = wald.hypotheses
    return table
