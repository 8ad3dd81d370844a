"""Models whose estimates come from a weighted least-squares step, once or repeated."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regress.base.values import Floats, Positions
from regress.errors import DataError, FormulaError, listing
from regress.fitting.call import ModelCall
from regress.fitting.methods import LeastSquaresVerbs
from regress.fitting.model import Covariance, Model
from regress.fitting.observations import Observations
from regress.numerics.triangle import (
    DEFAULT_TOLERANCE,
    Solution,
    is_estimable,
    solve,
)
from regress.printing.numbers import NOT_A_NUMBER, undefined
from regress.results.labelled import NamedMatrix


@dataclass(frozen=True, eq=False, repr=False)
class LeastSquaresFit(Model, LeastSquaresVerbs):
    """A model with the `triangle` of its last weighted ``[X | working response]``.

    Leverage, influence, sandwich covariances and the diagnostic plots are written against this.
    The defaults are those of ordinary least squares.
    """

    triangle: Floats
    solution: Solution

    @property
    def has_known_dispersion(self) -> bool:
        """Whether the dispersion is known, and so is not estimated again without each row."""
        return False

    @property
    def working_weights(self) -> Floats | None:
        """The weights of the last step."""
        return self.observations("weights").weights

    @property
    def working_response(self) -> Floats:
        """What the last step fitted to X."""
        return self.observations("effects").target()[:, 0]

    @property
    def tolerance(self) -> float:
        """How nearly dependent on earlier columns a column must be to count as aliased."""
        return DEFAULT_TOLERANCE

    @cached_property
    def residual_matrix(self) -> Floats:
        """The working residuals of the rows used, one column for each response. Read-only."""
        residuals = self.observations("residuals").residuals(self.solution, not self.residual_df)
        residuals.flags.writeable = False
        return residuals

    @property
    def pearson_residuals(self) -> Floats:
        """The residuals of the rows used, scaled to a variance of about the dispersion."""
        return self.observations("residuals").weighted(self.residual_matrix[:, 0])

    @property
    def deviance_residuals(self) -> Floats:
        """The residuals whose squares add up to `residual_ss`."""
        return self.pearson_residuals

    @property
    def residual_ss(self) -> float:
        """The weighted residual sum of squares, or deviance (of the first response)."""
        return float(self.solution.residual_products[0, 0])

    @property
    def dispersion(self) -> float:
        """The variance of an error of weight 1 (of the first response)."""
        return self.residual_ss / self.residual_df if self.residual_df else NOT_A_NUMBER

    @cached_property
    def kept(self) -> Positions:
        """The columns of X that are not aliased."""
        return self.solution.kept

    @cached_property
    def coefficient_matrix(self) -> Floats:
        """A row for each column of X, NaN if it is aliased, and a column for each response."""
        return self.with_aliased(self.solution.coefficients)

    @cached_property
    def covariance(self) -> Covariance:
        """The covariance of the kept coefficients."""
        return Covariance(self.solution.inverse, self.dispersion)

    def is_estimable(self, x: Floats) -> NDArray[np.bool_]:
        """Which rows of `x` have one prediction, whichever aliased columns the fit left out."""
        return is_estimable(x, self.triangle, self.solution)

    def basis_blocks(self, verb: str) -> Iterator[tuple[slice, Floats]]:
        """Each stretch of the used rows, and its rows of Q in the weighted ``X = QR``."""
        rows, weights = self.observations(verb), self.working_weights
        for stretch, x in rows.blocks(self.solution):
            basis = x @ self.solution.inverse
            if weights is not None:
                basis *= np.sqrt(weights[stretch, None])
            yield stretch, basis

    def estimating_parts(self) -> tuple[Floats | None, Floats]:
        """The weights of the residuals in the estimating equations, and the root of the bread."""
        return self.working_weights, self.solution.inverse

    def coef(self, complete: bool = True) -> Any:
        """The estimates; aliased ones are included, as NA, if `complete`."""
        estimates = self.by_coefficient(self.with_aliased(self.solution.coefficients[:, 0]))
        return estimates if complete else estimates.iloc[self.kept]

    def vcov(self, complete: bool = True) -> NamedMatrix:
        """The covariance matrix of the estimates; aliased ones are included if `complete`."""
        return self.scaled_covariance(self.dispersion, complete)

    def scaled_covariance(self, dispersion: float, complete: bool) -> NamedMatrix:
        """The inverse of X'WX, times `dispersion`."""
        values = undefined(self.solution.unscaled_covariance * dispersion)
        if complete:
            return self.by_coefficient(self.with_aliased(self.with_aliased(values).T))  # type: ignore[no-any-return]
        return NamedMatrix(values, list(self.kept_names), list(self.kept_names))


def check_solvable(triangle: Floats) -> None:
    """Refuse numbers whose sums of squares would overflow."""
    if not np.abs(triangle).max() < 1e150:
        raise DataError("the numbers are too large to compute with; rescale the variables.")


def check_singular_ok(call: ModelCall, names: tuple[str, ...], solution: Solution) -> None:
    """Refuse aliased columns, if the call asks for that."""
    if solution.rank < len(names) and not call.arguments.get("singular_ok", True):
        aliased = (name for j, name in enumerate(names) if j not in solution.kept)
        raise DataError(
            f"singular fit: {listing(aliased)} can be written in terms of earlier columns, "
            "and singular_ok is False."
        )


def full_rank_solution(call: ModelCall, rows: Observations, triangle: Floats) -> Solution:
    """The least-squares fit of a family that cannot leave aliased columns out."""
    verb, names = call.function.__name__, rows.design.names
    if not names:
        raise FormulaError(f"{verb}() needs a coefficient to estimate, and the formula has none.")
    if rows.count <= len(names):
        raise DataError(
            f"{verb}() needs more rows than coefficients, and has {rows.count} for {len(names)}."
        )
    check_solvable(triangle)
    solution = solve(triangle, len(names), rows.count)
    if solution.rank < len(names):
        aliased = (name for j, name in enumerate(names) if j not in solution.kept)
        raise DataError(
            f"singular fit: {listing(aliased)} can be written in terms of earlier columns, which "
            f"{verb}() does not allow. Leave it out of the formula."
        )
    return solution
