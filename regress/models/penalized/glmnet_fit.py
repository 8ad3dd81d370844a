"""What `glmnet` returns: its parts, text, coefficients and predictions."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.arguments import finite_numbers, flag
from regress.base.values import Floats
from regress.dispatch import Area
from regress.errors import ArgumentError, choose
from regress.fitting.matrix_fits import MatrixFit, labelled_matrix, new_columns
from regress.models.penalized.conventions import Path, Settings
from regress.models.penalized.part_table import PartTable
from regress.models.penalized.paths import mean_of
from regress.models.penalized.quadratic import between
from regress.models.penalized.sparse import SparseMatrix
from regress.printing.coefficients import anova_table_text
from regress.printing.numbers import (
    format_numbers,
    round_decimals,
    signif,
    summary_digits,
    zap_small,
)
from regress.results.display import NamedList
from regress.results.labelled import NamedVector
from regress.tables.glance import one_row
from regress.tables.tidy import numbered

if TYPE_CHECKING:
    from regress.plots import penalized as plots
else:
    plots = Area("regress.plots.penalized")

_TYPES = ("link", "response", "coefficients", "nonzero", "class")


def coefficients_at(path: Path, lambdas: Floats) -> Floats:
    """A row for each of these lambdas, on the straight line between the fitted ones beside it."""
    return between(-path.lambdas, path.coefficients, -lambdas)


@dataclass(frozen=True, eq=False, repr=False)
class GlmnetFit(MatrixFit):
    """A path of penalised fits, with R's parts such as ``["lambda"]`` and ``["beta"]``."""

    _path: Path
    _settings: Settings
    _names: tuple[str, ...] | None
    offset: bool
    _classes: tuple[str, ...] | None
    _rows: int

    plot = plots.plot_glmnet

    def _parts(self) -> dict[str, str]:
        return self._parts_in_order(
            "a0 beta df dim lambda dev.ratio nulldev npasses jerr offset classnames call nobs"
        )

    def __getitem__(self, name: str) -> Any:
        part = super().__getitem__(name)
        return part() if callable(part) else part  # nobs is a verb too.

    @property
    def _r_class(self) -> str:
        return {"gaussian": "elnet", "binomial": "lognet"}.get(self._settings.family, "fishnet")

    @property
    def _terms(self) -> list[str]:
        width = self._path.coefficients.shape[1]
        return ["(Intercept)", *(self._names or (f"V{j}" for j in range(1, width)))]

    @property
    def _steps(self) -> list[str]:
        return [f"s{k}" for k in range(len(self._path.lambdas))]

    @property
    def a0(self) -> NamedVector:
        """The intercept at each lambda."""
        return NamedVector(self._path.coefficients[:, 0], self._steps, copy=True)

    @property
    def beta(self) -> SparseMatrix:
        """The other coefficients, a column for each lambda."""
        slopes = self._path.coefficients[:, 1:].T
        return SparseMatrix(slopes, self._terms[1:], self._steps, copy=True)

    @property
    def df(self) -> np.ndarray:
        """How many of those are not zero."""
        return np.asarray(np.count_nonzero(self._path.coefficients[:, 1:], axis=1))

    @property
    def dim(self) -> np.ndarray:
        """The shape of `beta`."""
        return np.array(self._path.coefficients[:, 1:].T.shape)

    @property
    def lambda_(self) -> Floats:
        """The penalties, from the largest down."""
        return self._path.lambdas.copy()

    @property
    def dev_ratio(self) -> Floats:
        """The share of the null deviance that each fit explains."""
        return self._path.ratios.copy()

    @property
    def nulldev(self) -> float:
        """The deviance with no predictors."""
        return float(self._path.null_deviance)

    @property
    def npasses(self) -> int:
        """The steps that the solver took, which are not R's."""
        return self._path.passes

    @property
    def jerr(self) -> int:
        """R's code for a path that failed. Here that raises an error, so it is always 0."""
        return 0

    @property
    def classnames(self) -> list[str] | None:
        """The two values of a binomial response."""
        return None if self._classes is None else list(self._classes)

    def nobs(self) -> int:
        """The number of rows."""
        return self._rows

    def deviance(self) -> Floats:
        """The deviance at each lambda."""
        return (1 - self._path.ratios) * self.nulldev

    def coef(self, s: Any = None, exact: bool = False, **data: Any) -> SparseMatrix:
        """The coefficients, a column for each lambda in `s`; see `predict`."""
        coefficients: SparseMatrix = self.predict(None, s, "coefficients", exact, **data)
        return coefficients

    def predict(
        self,
        newx: Any = None,
        s: Any = None,
        type: str = "link",
        exact: bool = False,
        newoffset: Any = None,
        **data: Any,
    ) -> Any:
        """Predictions for the rows of `newx`, a column for each lambda in `s` (by default, all).

        `type` is "link", "response", "class", "coefficients", or "nonzero" for the positions of
        the coefficients in use. Values between fitted lambdas are interpolated, unless `exact`,
        which fits again and so needs ``x=`` and ``y=``, and any ``weights=`` and ``offset=``.
        """
        kind = choose("type", type, _TYPES)
        if unknown := [name for name in data if name not in _REFITTING]:
            advice = " New rows go in newx." * ("new" in unknown[0] or "data" in unknown[0])
            raise ArgumentError(f"predict() of glmnet has no argument {unknown[0]!r}.{advice}")
        if s is None:
            rows, labels = self._path.coefficients, self._steps
        else:
            if not len(lambdas := finite_numbers("s", s)) or lambdas.min() < 0:
                raise ArgumentError("s must be one or more lambdas, none negative.")
            path = self._refitted(lambdas, data) if flag("exact", exact) else self._path
            rows, labels = coefficients_at(path, lambdas), _labels(s, lambdas)
        if kind == "coefficients":
            return SparseMatrix(rows.T, self._terms, labels, copy=True)
        if kind == "nonzero":
            places = (np.flatnonzero(row[1:]) + 1 for row in rows)
            return NamedList(
                {k: v if len(v) else None for k, v in zip(labels, places, strict=True)}
            )
        new = new_columns("newx", newx, rows.shape[1] - 1, self._names)
        if self.offset != (newoffset is not None):
            raise ArgumentError("give newoffset if, and only if, the fit had an offset.")
        values = rows[:, 0] + new.values @ rows[:, 1:].T
        if self.offset:
            values += new.beside("newoffset", newoffset)[:, None]
        if kind == "class":
            if self._classes is None:
                raise ArgumentError('type="class" needs a binomial fit.')
            classes = np.array([*self._classes, None], object)
            values = classes[np.where(np.isnan(values), 2, values > 0)]
        elif kind == "response":
            values = mean_of(self._settings.family, values)
        return labelled_matrix(values, new.rows, labels)

    def _refitted(self, lambdas: Floats, data: dict[str, Any]) -> Path:
        from regress.models.penalized.glmnet_path import Request

        if np.isin(lambdas, self._path.lambdas).all():
            return self._path
        needed = [name for name in _REFITTING if self.call.has(name) or name in "xy"]
        if lacking := [f"{name}=" for name in needed if name not in data]:
            raise ArgumentError(f"exact=True fits again, and so needs {' and '.join(lacking)}.")
        old, merged = self._settings, np.union1d(lambdas, self._path.lambdas)
        same = {"family": old.family, "standardize": old.standardize, "intercept": old.intercept}
        excluded = np.flatnonzero(np.isinf(old.penalty.factors)) + 1
        same |= {"alpha": old.penalty.alpha, "exclude": excluded, "lambda_": merged}
        return Request.read(same | data).fit()._path

    def summary(self) -> PartTable:
        """The length and kind of each part, which is all that R's summary gives."""
        return PartTable.of(self)

    def tidy(self, return_zeros: bool = False) -> pd.DataFrame:
        """A row for each coefficient at each lambda."""
        steps, terms = self._path.coefficients.shape
        columns = {
            "term": np.repeat(self._terms, steps),
            "step": np.tile(np.arange(1.0, steps + 1), terms),
            "estimate": self._path.coefficients.ravel("F"),
            "lambda": np.tile(self._path.lambdas, terms),
            "dev.ratio": np.tile(self._path.ratios, terms),
        }
        frame = pd.DataFrame(columns)
        return numbered(frame[(frame["estimate"] != 0) | flag("return_zeros", return_zeros)])

    def glance(self) -> pd.DataFrame:
        """The null deviance and the size of the fit."""
        row = {"nulldev": self.nulldev, "npasses": self.npasses, "nobs": self._rows}
        return one_row(row)

    def __repr__(self) -> str:
        # Rounded here, as R rounds twice and the table would take the first result for a tie.
        short = [signif(each, summary_digits()) for each in self._path.lambdas]
        lambdas = zap_small(short, summary_digits(2))
        table = np.column_stack([self.df, round_decimals(100 * self._path.ratios, 2), lambdas])
        rows = [str(k + 1) for k in range(len(table))]
        body = anova_table_text(rows, ["Df", "%Dev", "Lambda"], table)
        return f"\nCall:  {' '.join(self.call.lines)} \n\n{body}"


_REFITTING = ("x", "y", "weights", "offset", "penalty_factor", "lower_limits", "upper_limits")


def _labels(s: Any, lambdas: Floats) -> list[str]:
    if isinstance(s, NamedVector):
        return list(map(str, s.index))
    return [f"s={text}" for text in format_numbers(lambdas)]
