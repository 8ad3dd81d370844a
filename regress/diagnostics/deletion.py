"""What leaving out each row would do to a fit, found from the fit itself in one pass."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from regress.base.values import Floats
from regress.errors import warn
from regress.fitting.least_squares import LeastSquaresFit
from regress.numerics.triangle import column_norms
from regress.printing.numbers import NOT_A_NUMBER
from regress.results.labelled import NamedMatrix, NamedVector

_EPSILON = float(np.finfo(float).eps)


def ratio(top: Floats | float, bottom: Floats | float) -> Floats:
    """The quotient, with R's NaN (not NA) wherever it is not finite."""
    with np.errstate(all="ignore"):
        quotient = np.divide(top, bottom)
    return np.where(np.isfinite(quotient), quotient, NOT_A_NUMBER)


class Deletions:
    """The case-deletion measures of a fit. Each array has an entry for every row used.

    The formulas are those of Belsley, Kuh and Welsch (1980) and Cook and Weisberg (1982).
    """

    def __init__(self, model: LeastSquaresFit, verb: str) -> None:
        self.model, self.verb = model, verb
        self.rows = model.observations(verb)

    @classmethod
    def of(cls, model: LeastSquaresFit, verb: str, df_needed: int) -> "Deletions":
        """The measures, with a warning if the model has too few rows for those of `verb`."""
        if model.residual_df < df_needed:
            warn(
                f"{verb}() gives NaN: it needs {df_needed} or more residual degrees of freedom, "
                f"and this model has {model.residual_df}. Use more rows or fewer terms."
            )
        return cls(model, verb)

    @cached_property
    def leverage(self) -> Floats:
        """The diagonal of the hat matrix."""
        solution, leverage = self.model.solution, np.empty(self.rows.row_count)
        sensitivity = np.abs(solution.inverse.T) @ column_norms(solution.factor)
        for stretch, basis in self.model.basis_blocks(self.verb):
            part = np.einsum("ij,ij->i", basis, basis)
            # A row with a coefficient to itself must get exactly 1, or its measures are noise.
            # The rounding error in a leverage grows with the collinearity that the row meets.
            high = np.flatnonzero(part > 0.99)
            error = 10 * _EPSILON * np.abs(basis[high]) @ sensitivity
            part[high[part[high] >= 1 - error]] = 1
            leverage[stretch] = part
        return leverage

    @cached_property
    def residuals(self) -> Floats:
        """The deviance residuals, which for least squares are the weighted ones."""
        return self._without_noise(self.model.deviance_residuals)

    @cached_property
    def pearson(self) -> Floats:
        """The Pearson residuals, which for least squares are the same."""
        return self._without_noise(self.model.pearson_residuals)

    def _without_noise(self, residuals: Floats) -> Floats:
        sizes = np.abs(residuals)
        is_noise = (self.leverage == 1) | (sizes < 100 * _EPSILON * np.median(sizes))
        return np.where(is_noise, 0.0, residuals)

    @cached_property
    def predictive(self) -> Floats:
        """The weighted error in predicting each row from the others."""
        return ratio(self.residuals, 1 - self.leverage)

    @cached_property
    def sigma(self) -> Floats:
        """The residual standard error without each row."""
        df = self.model.residual_df - 1
        if df < 1:
            return np.full(self.rows.row_count, NOT_A_NUMBER)
        left = self.model.residual_ss - self.residuals * np.nan_to_num(self.predictive)
        return np.sqrt(np.maximum(left, 0) / df)

    @property
    def overall_sigma(self) -> float:
        """The residual standard error with every row."""
        return float(np.sqrt(self.model.dispersion))

    @property
    def standardized(self) -> Floats:
        """Each residual over its standard error."""
        return self.standardized_by("deviance")

    def standardized_by(self, kind: str) -> Floats:
        """The same for "deviance" or "pearson" residuals."""
        residuals = self.pearson if kind == "pearson" else self.residuals
        return ratio(residuals, self.overall_sigma * np.sqrt(1 - self.leverage))

    @cached_property
    def scores(self) -> Floats:
        """The working residuals under the weights of the last step, as a sandwich needs them."""
        weights = self.model.working_weights
        return self._without_noise(
            self.model.residual_matrix[:, 0] * (1 if weights is None else np.sqrt(weights))
        )

    @property
    def studentized(self) -> Floats:
        """The signed root of the fall in deviance without each row (Williams 1987), scaled."""
        fall = self.residuals**2 + ratio(self.leverage * self.pearson**2, 1 - self.leverage)
        scale = 1.0 if self.model.has_known_dispersion else self.sigma
        return ratio(np.sign(self.residuals) * np.sqrt(fall), scale)

    @property
    def cooks_distance(self) -> Floats:
        """The move in all the fitted values, on the scale of an F statistic."""
        scale = (1 - self.leverage) ** 2 * self.model.dispersion * self.model.rank
        return ratio(self.pearson**2 * self.leverage, scale)

    @property
    def dffits(self) -> Floats:
        """The move in the row's own fitted value, in standard errors."""
        return ratio(self.predictive * np.sqrt(self.leverage), self.sigma)

    @property
    def covratio(self) -> Floats:
        """The determinant of the coefficients' covariance without the row, over that with it."""
        shrinkage = (
            ratio(self.sigma**2 * self.model.residual_df, self.model.residual_ss) ** self.model.rank
        )
        return ratio(shrinkage, 1 - self.leverage)

    @property
    def dfbeta(self) -> Floats:
        """The move in each coefficient that is not aliased."""
        changes = np.empty((self.rows.row_count, self.model.rank))
        errors = np.nan_to_num(self.predictive)
        for stretch, basis in self.model.basis_blocks(self.verb):
            changes[stretch] = (basis * errors[stretch, None]) @ self.model.solution.inverse.T
        return changes

    @property
    def dfbetas(self) -> Floats:
        """The move in each coefficient, in standard errors."""
        return ratio(self.dfbeta / column_norms(self.model.solution.inverse.T), self.sigma[:, None])

    @cached_property
    def _layout(self) -> tuple[pd.Index, NDArray[np.bool_], NDArray[np.bool_] | slice]:
        """The labels of a result, which of its rows were used, and which used rows it shows."""
        weights = self.rows.weights
        # No weight is negative, so NA marks exactly the rows that na.exclude puts back.
        padded = self.model.by_row(np.ones(self.rows.row_count) if weights is None else weights)
        if self.rows.count == self.rows.row_count:
            return padded.index, padded.notna().to_numpy(), slice(None)
        shown = padded[padded.to_numpy() != 0]
        return shown.index, shown.notna().to_numpy(), np.asarray(weights) > 0

    def vector(self, values: Floats, excluded: float = np.nan) -> NamedVector:
        """`values` without the rows of weight zero; under na.exclude, `excluded` fills the gaps."""
        return NamedVector(self._padded(values, excluded), self._layout[0], copy=False)

    def matrix(
        self, values: Floats, columns: Sequence[str], excluded: float | list[float] = 0.0
    ) -> NamedMatrix:
        """As `vector`, for a row of values from each row used."""
        padded = self._padded(values, excluded)
        return NamedMatrix(padded, self._layout[0], list(columns), copy=False)

    def _padded(self, values: Floats, excluded: float | list[float]) -> Floats:
        labels, is_used, shown = self._layout
        padded = np.full((len(labels), *values.shape[1:]), excluded)
        padded[is_used] = values[shown]
        return padded
