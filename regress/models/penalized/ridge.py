"""Ridge regression from a formula, as in MASS."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.arguments import finite_numbers
from regress.base.values import Floats
from regress.design.blocks import DesignRows
from regress.design.frame import new_frame
from regress.design.recipe import Recipe
from regress.dispatch import Area, not_applicable, verb
from regress.errors import ArgumentError, DataError, listing
from regress.fitting.call import ModelCall
from regress.fitting.matrix_fits import column_means
from regress.fitting.observations import Observations
from regress.fitting.predictive import PredictiveModel
from regress.models.penalized.part_table import PartTable
from regress.numerics.descriptive import accurate_mean
from regress.printing.numbers import format_number, format_numbers
from regress.results.labelled import NamedMatrix, NamedVector
from regress.results.records import Record
from regress.tables.glance import one_row
from regress.tables.tidy import numbered

if TYPE_CHECKING:
    from regress.plots import penalized as plots
else:
    plots = Area("regress.plots.penalized")


@dataclass(frozen=True, eq=False, repr=False)
class RidgeChoices(Record):
    """Three choices of lambda: Hoerl, Kennard and Baldwin's, Lawless and Wang's, and GCV's."""

    kHKB: float
    kLW: float
    lambdaGCV: float

    def __repr__(self) -> str:
        return (
            f"modified HKB estimator is {format_number(self.kHKB)} \n"
            f"modified L-W estimator is {format_number(self.kLW)} \n"
            f"smallest value of GCV  at {format_number(self.lambdaGCV)} "
        )


@dataclass(frozen=True, eq=False, repr=False)
class RidgeModel(PredictiveModel):
    """Ridge fits. `scaled` has a column for each lambda, for predictors of unit mean square."""

    lambda_: Floats
    scaled: Floats
    centres: Floats
    scales: Floats
    ym: float
    gcv: Floats
    choices: RidgeChoices

    plot = plots.plot_ridge

    @classmethod
    def from_rows(cls, call: ModelCall, source: Observations, recipe: Recipe) -> "RidgeModel":
        """One singular value decomposition serves every lambda."""
        lambdas = np.array(finite_numbers("lambda_", call.argument("lambda_")))
        if not len(lambdas) or lambdas.min() < 0:
            raise ArgumentError("lambda_ must be one or more numbers, none negative.")
        first = int(0 in source.design.assign)
        x, y = source.design_rows.matrix()[:, first:], source.target()[:, 0]
        if not x.size:
            raise DataError("lm_ridge() needs a predictor to shrink.")
        if (is_constant := (x == x[0] * first).all(axis=0)).any():
            names = np.array(source.design.names[first:])[is_constant]
            raise DataError(f"{listing(names)} is constant, and cannot be scaled; leave it out.")
        (rows, width), centres, ym = x.shape, column_means(x) * first, accurate_mean(y) * first
        x, y = x - centres, y - ym
        scales = np.sqrt(np.mean(x**2, axis=0))
        u, d, vt = np.linalg.svd(x / scales, full_matrices=False)
        is_real = d > d[0] * max(x.shape) * np.finfo(float).eps
        if is_real.sum() < width and not lambdas.all():
            raise DataError(
                "the predictors are linearly dependent, so lambda_=0 has no one answer. "
                "Give lambdas above 0."
            )
        u, d, vt = u[:, is_real], d[is_real], vt[is_real]
        along = u.T @ y
        shrinkage = d**2 / (d**2 + lambdas[:, None])
        least = np.sum((y - u @ along) ** 2)
        squares = least + np.sum(((1 - shrinkage) * along) ** 2, axis=1)
        with np.errstate(divide="ignore", invalid="ignore"):
            gcv = squares / (rows - shrinkage.sum(axis=1)) ** 2
            variance = least / (rows - width - first) if is_real.sum() == width else np.nan
            sizes = np.array([np.sum((along / d) ** 2), along @ along / rows])
            hkb, lw = ((width - 2) * variance / sizes).tolist()
        choices = RidgeChoices(hkb, lw, float(lambdas[np.argmin(gcv)]))
        scaled = vt.T @ (shrinkage * along / d).T
        return cls(call, source, recipe, lambdas, scaled, centres, scales, ym, gcv, choices)

    @property
    def _has_intercept(self) -> bool:
        return len(self.scales) < self.design.width

    @property
    def _names(self) -> list[str]:
        return list(self.design.names[self._has_intercept :])

    @property
    def _labels(self) -> list[str]:
        return format_numbers(self.lambda_)

    @property
    def _unscaled(self) -> Floats:
        slopes = self.scaled / self.scales[:, None]
        return np.vstack([self.ym - self.centres @ slopes, slopes])[1 - self._has_intercept :]

    def coef(self) -> Any:
        """The coefficients on the scale of the data, a row for each lambda if there are several."""
        names = [""] * self._has_intercept + self._names
        table = NamedMatrix(self._unscaled.T, self._labels, names)
        return table if len(table) > 1 else NamedVector(self._unscaled[:, 0], names)

    def _values(self, rows: DesignRows) -> Floats:
        offset = rows.frame.used(rows.frame.offset)
        return rows.times(self._unscaled) + (0 if offset is None else offset[:, None])

    def _by_lambda(self, values: Floats) -> Any:
        is_one = len(self.lambda_) == 1
        return self.by_row(values[:, 0]) if is_one else self.by_row(values, self._labels)

    def predict(self, newdata: Any = None) -> Any:
        """The values for new rows or the fit's own, a column for each lambda. R has no method."""
        if newdata is None:
            return self.fitted()
        frame = new_frame(self.recipe, newdata)
        values = self._values(DesignRows(self.design, frame))
        if len(self.lambda_) == 1:
            return NamedVector(values[:, 0], frame.rows.labels)
        return NamedMatrix(values, frame.rows.labels, self._labels)

    def fitted(self) -> Any:
        """The fitted values, a column for each lambda if there are several."""
        return self._by_lambda(self._values(self.observations("fitted").design_rows))

    def residuals(self) -> Any:
        """The response less those."""
        rows = self.observations("residuals")
        return self._by_lambda(rows.response() - self._values(rows.design_rows))

    def select(self) -> RidgeChoices:
        """Three choices of lambda."""
        return self.choices

    def summary(self) -> PartTable:
        """The length and kind of each part, which is all that R's summary gives."""
        return PartTable.of(self)

    def part_makers(self) -> dict[str, Callable[[], Any] | None]:
        """R's parts. Its ``coef`` is for the scaled predictors."""
        scaled = NamedMatrix(self.scaled, self._names, self._labels, copy=True)
        has_means = self._has_intercept
        return {
            "coef": lambda: scaled if scaled.shape[1] > 1 else scaled.iloc[:, 0].rename(None),
            "scales": lambda: NamedVector(self.scales, self._names, copy=True),
            "Inter": lambda: int(has_means),
            "lambda": self.lambda_.copy,
            "ym": lambda: float(self.ym) if has_means else np.nan,
            "xm": lambda: NamedVector(self.centres.copy(), self._names) if has_means else np.nan,
            "GCV": lambda: NamedVector(self.gcv, self._labels, copy=True),
            "kHKB": lambda: self.choices.kHKB,
            "kLW": lambda: self.choices.kLW,
        }

    def tidy(self) -> pd.DataFrame:
        """A row for each scaled coefficient at each lambda."""
        width, count = self.scaled.shape
        columns = {
            "lambda": np.repeat(self.lambda_, width),
            "GCV": np.repeat(self.gcv, width),
            "term": self._names * count,
            "estimate": self.scaled.ravel("F"),
            "scale": np.tile(self.scales, count),
        }
        return numbered(pd.DataFrame(columns))

    def augment(self, data: Any = None, newdata: Any = None) -> pd.DataFrame:
        """The rows with ``.fitted`` and ``.resid``, for a fit at one lambda."""
        if len(self.lambda_) > 1:
            raise ArgumentError("augment() needs one lambda: write update(m, lambda_=...) first.")
        return super().augment(data, newdata)

    def glance(self) -> pd.DataFrame:
        """The three choices of lambda."""
        return one_row(vars(self.choices))

    def __repr__(self) -> str:
        return repr(self.coef())


def lm_ridge(
    formula: Any,
    data: Any = None,
    subset: Any = None,
    na_action: str | None = None,
    lambda_: Any = 0,
    *,
    contrasts: Mapping[str, Any] | None = None,
    env: Mapping[str, Any] | None = None,
) -> RidgeModel:
    """Fit ridge regressions, with the predictors scaled (MASS's ``lm.ridge``).

    Parameters
    ----------
    formula, data, subset, na_action, contrasts, env
        As in `lm`.
    lambda_ : float or vector

    Returns
    -------
    RidgeModel

    Examples
    --------
    >>> lm_ridge("mpg ~ wt + hp", data("mtcars"), lambda_=[0, 1])
                      wt          hp
    0 37.22727 -3.877831 -0.03177295
    1 36.84970 -3.752123 -0.03195609
    """
    return RidgeModel.fit_call(ModelCall.record(lm_ridge, locals()))


@verb
def select(obj: Any) -> RidgeChoices:
    """Three choices of the penalty of `lm_ridge` (MASS's ``select``).

    Parameters
    ----------
    obj : result of `lm_ridge`

    Returns
    -------
    RidgeChoices

    Examples
    --------
    >>> select(lm_ridge("mpg ~ disp + hp + wt", data("mtcars"), lambda_=[0, 1, 2]))
    modified HKB estimator is 0.3905191
    modified L-W estimator is 0.239348
    smallest value of GCV  at 2
    """
    if isinstance(obj, pd.DataFrame):
        raise ArgumentError('select() is for lm_ridge(). For columns write data[["a", "b"]].')
    raise not_applicable("select", obj)
