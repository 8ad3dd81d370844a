"""Linear functions of a model's coefficients, which is what means and contrasts both are."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from regress.base.values import Floats, Positions
from regress.fitting.model import MarginalInference, Model
from regress.marginal.scales import Scale
from regress.numerics.triangle import column_norms


@dataclass(frozen=True, eq=False)
class LinearFunctions:
    """``matrix @ coefficients + offset``. An offset of NaN marks a function that has no value."""

    model: Model
    matrix: Floats
    offset: Floats
    inference: MarginalInference

    @cached_property
    def estimable(self) -> NDArray[np.bool_]:
        """Which have one value, whichever aliased coefficients the fit left out."""
        return self.model.is_estimable(self.matrix) & ~np.isnan(self.offset)

    @cached_property
    def estimates(self) -> Floats:
        """The values, with NaN for those that are not estimable."""
        kept = self.model.kept
        values = self.matrix[:, kept] @ self.model.coefficient_matrix[kept, 0] + self.offset
        return np.where(self.estimable, values, np.nan)

    @cached_property
    def root(self) -> Floats:
        """Times its own transpose, the covariance in units of the dispersion."""
        return self.matrix[:, self.model.kept] @ self.inference.covariance.root

    @property
    def standard_errors(self) -> Floats:
        """The standard errors, with NaN for functions that are not estimable."""
        errors = column_norms(self.root.T) * np.sqrt(self.inference.covariance.dispersion)
        return np.where(self.estimable, errors, np.nan)

    @cached_property
    def df(self) -> Floats:
        """The degrees of freedom, with NaN for functions that are not estimable."""
        return np.where(self.estimable, self.inference.df(self.matrix[:, self.model.kept]), np.nan)

    def combined(self, groups: list[tuple[Positions, Floats]]) -> "LinearFunctions":
        """For each group of rows, the combinations of them that its coefficients give."""
        matrices, offsets = [], []
        for rows, coefficients in groups:
            matrix, offset = coefficients @ self.matrix[rows], self.offset[rows]
            # What cancels must be exactly zero, or rounding error would decide estimability.
            matrix[np.abs(matrix) < 1e-14 * (np.abs(coefficients) @ np.abs(self.matrix[rows]))] = 0
            has_gap = (coefficients[:, np.isnan(offset)] != 0).any(axis=1)
            matrices.append(matrix)
            offsets.append(np.where(has_gap, np.nan, coefficients @ np.nan_to_num(offset)))
        return replace(self, matrix=np.vstack(matrices), offset=np.concatenate(offsets))

    def transformed_back(self, scale: Scale) -> "LinearFunctions":
        """The tangents of the back-transformed functions at the estimates: the delta method."""
        slopes = np.nan_to_num(scale.slope(self.estimates))
        offset = scale.back(self.estimates) - slopes * (self.estimates - self.offset)
        return replace(self, matrix=slopes[:, None] * self.matrix, offset=offset)
