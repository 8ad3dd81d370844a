"""The criterion by which models are ranked: AIC, or Mallows' Cp when the variance is known."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from regress.errors import warn
from regress.numerics.triangle import Solution


@dataclass(frozen=True)
class Criterion:
    """AIC with penalty `k`, or Cp if `scale` is positive. As in R, `rows` includes zero weights."""

    rows: int
    zero_weights: int
    scale: float
    k: float

    @property
    def name(self) -> str:
        """The label of its column."""
        return "Cp" if self.scale else "AIC"

    def value(self, residual_ss: Any, parameters: Any) -> Any:
        """The criterion of one model, or of an array of them."""
        if self.scale:
            return residual_ss / self.scale - self.rows + self.k * parameters
        with np.errstate(divide="ignore"):
            return self.rows * np.log(residual_ss / self.rows) + self.k * parameters

    def extract(self, solution: Solution) -> tuple[int, float]:
        """R's equivalent degrees of freedom, which are rows less residual df, and the criterion."""
        edf = solution.rank + self.zero_weights
        return edf, float(self.value(residual_ss(solution), edf))


def residual_ss(solution: Solution) -> float:
    """The residual sum of squares of the one response."""
    return float(solution.residual_products[0, 0])


def warn_if_perfect(solution: Solution) -> None:
    """Criteria that rest on the log of rounding error mean nothing."""
    if residual_ss(solution) < 1e-10 * np.sum(solution.effects**2):
        warn("attempting model selection on an essentially perfect fit is nonsense.")
