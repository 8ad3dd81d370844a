"""What `smooth_spline` returns."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.arguments import checked_count, flag, numbers
from regress.base.values import Floats
from regress.errors import ArgumentError
from regress.fitting.matrix_fits import MatrixFit
from regress.models.penalized.part_table import PartTable
from regress.printing.numbers import format_number
from regress.results.display import NamedList
from regress.tables.glance import one_row
from regress.tables.tidy import numbered

if TYPE_CHECKING:
    from regress.models.smoothers.penalised_basis import PenalisedBasis


@dataclass(frozen=True, eq=False, repr=False)
class SmoothingSpline(MatrixFit):
    """The smooth `y` at each distinct `x`, where the data have mean `yin` and weight `w`."""

    x: Floats
    y: Floats
    w: Floats
    yin: Floats
    tol: float
    data: NamedList
    lev: Floats
    cv: bool
    cv_crit: float
    pen_crit: float
    crit: float
    df: float
    spar: float
    ratio: float
    lambda_: float
    fit: NamedList
    _basis: "PenalisedBasis"
    # Each row's place among the distinct x, and its scaled weight.
    _places: np.ndarray
    _weights: Floats
    _iterations: int

    def _parts(self) -> dict[str, str]:
        return self._parts_in_order(
            "x y w yin tol data n lev cv cv.crit pen.crit crit df spar ratio lambda fit call"
        )

    @property
    def n(self) -> int:
        """The number of rows."""
        return len(self._places)

    def fitted(self) -> Floats:
        """The smooth at each row."""
        return self.y.take(self._places)

    def residuals(self) -> Floats:
        """The response less the smooth."""
        return np.asarray(self.data["y"] - self.fitted())

    def hatvalues(self) -> Floats:
        """The leverage of each row's x, with all the rows that share it."""
        return self.lev.take(self._places)

    def predict(self, x: Any = None, deriv: int = 0, *, se_fit: bool = False) -> NamedList:
        """The smooth, or a derivative, as a list of x and y. Beyond the data it is a straight line.

        `se_fit` adds standard errors, which R lacks. They take lambda as fixed and ignore bias.
        """
        from scipy.interpolate import BSpline

        deriv = checked_count("deriv", deriv, 0, 3)
        if isinstance(x, dict | pd.DataFrame):
            if len(names := list(x)) != 1:
                raise ArgumentError("predict() of a smoothing spline takes one vector, x.")
            x = x[names[0]]
        x = np.array(self.x if x is None else numbers("x", x))
        places = (x - self.fit["min"]) / self.fit["range"]
        inside = np.clip(places, 0, 1)

        def curves(coefficients: Floats) -> Floats:
            spline = BSpline(self.fit["knot"], coefficients, 3)
            values, beyond = spline(inside, deriv), (places - inside)[:, None]
            if deriv == 0:
                values = values + beyond * spline(inside, 1)
            elif deriv > 1:
                values = values * (beyond == 0)
            return np.asarray(values / self.fit["range"] ** deriv)

        parts = {"x": x, "y": curves(self.fit["coef"][:, None])[:, 0]}
        if flag("se_fit", se_fit):
            parts["se.fit"] = self._errors(curves(np.eye(self.fit["nk"])))
        return NamedList(parts)

    def _errors(self, rows: Floats) -> Floats:
        from scipy.linalg import cho_solve_banded

        root, count = self._basis.root(self.lambda_), np.count_nonzero(self._weights)
        solved = cho_solve_banded((root, True), rows.T, check_finite=False)
        variance = self._weights @ self.residuals() ** 2 / (count - self.df)
        return np.asarray(np.sqrt(variance * np.sum(solved * (self._basis.gram @ solved), axis=0)))

    def summary(self) -> PartTable:
        """The length and kind of each part, which is all that R's summary gives."""
        return PartTable.of(self)

    def tidy(self) -> pd.DataFrame:
        """The smooth at each distinct x. broom has no method."""
        return numbered(pd.DataFrame({"x": self.x, "estimate": self.y}))

    def glance(self) -> pd.DataFrame:
        """The amount of smoothing and the criteria; as in broom, nobs counts the distinct x."""
        row = {name: self[name] for name in ("df", "lambda", "cv.crit", "pen.crit", "crit", "spar")}
        return one_row({**row, "nobs": len(self.x)})

    def augment(self, data: Any = None) -> pd.DataFrame:
        """The rows, or those of `data`, with ``.fitted`` and ``.resid``."""
        frame = pd.DataFrame(dict(self.data) if data is None else data)
        if len(frame) != self.n:
            raise ArgumentError(f"data has {len(frame)} rows, but the fit has {self.n}.")
        return numbered(frame.assign(**{".fitted": self.fitted(), ".resid": self.residuals()}))

    def __repr__(self) -> str:
        spar = "NA" if math.isnan(self.spar) else format_number(self.spar)
        steps = f" ({self._iterations} iterations)" * bool(self._iterations)
        kind = "weighted RSS" if self.call.has("w") else "RSS"
        return (
            f"Call:\n{self.call!r}\n\n"
            f"Smoothing Parameter  spar= {spar}  lambda= {format_number(self.lambda_)}{steps}\n"
            f"Equivalent Degrees of Freedom (Df): {format_number(self.df)}\n"
            f"Penalized Criterion ({kind}): {format_number(self.pen_crit)}\n"
            f"{'PRESS(l.o.o. CV)' if self.cv else 'GCV'}: {format_number(self.cv_crit)}"
        )
