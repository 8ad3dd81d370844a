"""The criterion by which models are ranked: AIC, or Mallows' Cp when the variance is known."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from regress.arguments import checked_amount
from regress.errors import warn
from regress.fitting.fit import LinearFit, checked_fit
from regress.numerics.triangle import Floats, Solution


@dataclass(frozen=True)
class Criterion:
    """AIC with penalty `k`, or Cp if `scale` is positive. As in R, `rows` includes zero weights."""

    rows: int
    zero_weights: int
    scale: float
    k: float

    @classmethod
    def of(cls, model: LinearFit, scale: Any, k: Any) -> "Criterion":
        """The criterion for models of the same rows as `model`."""
        rows = model.source.row_count
        scale = checked_amount("scale", 0 if scale is None else scale)
        return cls(rows, rows - model.source.count, scale, checked_amount("k", k))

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


def extractAIC(fit: LinearFit, scale: float = 0, k: float = 2) -> Floats:
    """The number of parameters and the AIC that `step` uses (R's ``extractAIC``).

    It is ``n log(RSS / n) + k p``, which differs from `AIC` by a constant.

    Parameters
    ----------
    fit : model
    scale : float
        A known error variance. If it is positive the criterion is Mallows' Cp.
    k : float
        The penalty for each parameter; ``log(n)`` gives BIC.

    Returns
    -------
    ndarray
        The equivalent degrees of freedom and the criterion.

    Examples
    --------
    >>> show(extractAIC(lm("sr ~ pop15", data("savings"))))
    [1]   2.0000 141.3322
    """
    model = checked_fit(fit, "extractAIC")
    return np.array(Criterion.of(model, scale, k).extract(model.solution))
