"""The components of `pcr` and `plsr`, and the regression on them, as arrays."""

import warnings
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from regress.base.values import Floats
from regress.errors import DataError, listing
from regress.fitting.matrix_fits import column_means


class Components(NamedTuple):
    """Centred, scaled rows times `projection` are scores, and those times `y_loadings.T` fit y."""

    scales: Floats
    x_means: Floats
    y_means: Floats
    projection: Floats
    loadings: Floats
    weights: Floats
    y_loadings: Floats

    @property
    def count(self) -> int:
        """The number of components."""
        return int(self.projection.shape[1])

    def scores(self, x: Floats) -> Floats:
        """Of any rows."""
        return (x / self.scales - self.x_means) @ self.projection

    def effects(self, x: Floats) -> Floats:
        """What each component adds, by row, response and component."""
        return self.scores(x)[:, None, :] * self.y_loadings

    def predictions(self, x: Floats) -> Floats:
        """By row, response and number of components."""
        return np.asarray(self.y_means[:, None] + self.effects(x).cumsum(axis=2))


@dataclass(frozen=True)
class Method:
    """How to find components. `scale` says whether to standardise, or is the divisors."""

    name: str
    scale: bool | Floats
    center: bool
    columns: tuple[str, ...]

    def fit(self, x: Floats, y: Floats, count: int) -> Components:
        """At most `count` components, and fewer if `x` has no more."""
        scales = np.ones(x.shape[1]) if isinstance(self.scale, bool) else self.scale
        if self.scale is True:
            if (is_constant := (x == x[0]).all(axis=0)).any():
                names = listing(np.array(self.columns)[is_constant])
                raise DataError(f"{names} is constant, and cannot be scaled.")
            scales = x.std(axis=0, ddof=1)
        x = x / scales
        x_means, y_means = column_means(x) * self.center, column_means(y) * self.center
        centred, y = x - x_means, y - y_means
        floor = max(x.shape) * np.finfo(float).eps * np.linalg.norm(x)
        if self.name == "svdpc":
            u, singular, vt = np.linalg.svd(centred, full_matrices=False)
        else:
            singular = np.linalg.svd(centred, compute_uv=False)
        if not (count := min(count, int(np.sum(singular > floor)))):
            raise DataError("every predictor is constant.")
        if self.name == "svdpc":
            v, y_loadings = vt[:count].T, y.T @ u[:, :count] / singular[:count]
            return Components(scales, x_means, y_means, v, v, v, y_loadings)
        projection, loadings, weights, y_loadings = _partial(centred, y, count)
        if self.name == "simpls":  # Its scores have unit length.
            sizes = np.linalg.norm(centred @ projection, axis=0)
            projection, loadings, y_loadings = (
                projection / sizes,
                loadings * sizes,
                y_loadings * sizes,
            )
        return Components(scales, x_means, y_means, projection, loadings, weights, y_loadings)


def _partial(x: Floats, y: Floats, count: int) -> tuple[Floats, Floats, Floats, Floats]:
    from sklearn.cross_decomposition import PLSRegression

    if not np.any(y != y[0]):
        raise DataError("the response is constant.")
    # scikit-learn adds a small constant to some divisors, which these units make harmless.
    x_unit, y_unit = np.abs(x).max() * 2.0**-40, np.abs(y).max()
    rows = np.hstack([x / x_unit, y / y_unit])
    # It always centres. The rows beside their negatives have the same products, and no mean.
    rows = np.asarray(np.linalg.qr(rows, "r")) if len(rows) > rows.shape[1] else rows
    rows = np.vstack([rows, -rows])
    engine = PLSRegression(count, scale=False, tol=1e-24, max_iter=5000)
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        engine.fit(rows[:, : x.shape[1]], rows[:, x.shape[1] :])
    y_loadings = engine.y_loadings_ * y_unit / x_unit
    # In R a component rises with the response.
    signs = np.where(y_loadings[np.abs(y_loadings).argmax(axis=0), np.arange(count)] < 0, -1, 1)
    parts = (engine.x_rotations_, engine.x_loadings_, engine.x_weights_, y_loadings)
    projection, loadings, weights, y_loadings = (each * signs for each in parts)
    return projection, loadings, weights, y_loadings
