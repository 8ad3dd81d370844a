"""Least angle regression and the exact path of the lasso (Efron and others, 2004)."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.arguments import checked_count, finite_numbers, flag
from regress.base.values import Floats
from regress.dispatch import Area
from regress.errors import ArgumentError, DataError, choose
from regress.fitting.matrix_fits import (
    Columns,
    MatrixFit,
    labelled_matrix,
    labelled_vector,
    new_columns,
)
from regress.fitting.written_call import keeps_call
from regress.models.penalized.knots import knots_of
from regress.models.penalized.quadratic import between
from regress.numerics.descriptive import accurate_mean
from regress.printing.layout import matrix_text
from regress.printing.numbers import format_number, round_decimals, undefined
from regress.results.display import NamedList, PlainList
from regress.results.labelled import AnnotatedMatrix, AnnotatedVector, AnovaTable, NamedVector
from regress.tables.tidy import numbered

if TYPE_CHECKING:
    from regress.plots import penalized as plots
else:
    plots = Area("regress.plots.penalized")

TYPES = {
    "lasso": "LASSO",
    "lar": "LAR",
    "forward.stagewise": "Forward Stagewise",
    "stepwise": "Forward Stepwise",
}


@dataclass(frozen=True, eq=False, repr=False)
class LarsFit(MatrixFit):
    """The coefficients at each step of a path, between which they move in straight lines."""

    type: str
    lambda_: Floats
    mu: float
    normx: Floats
    _knots: Floats
    _squares: Floats
    _centres: Floats
    _names: tuple[str, ...] | None
    _has_intercept: bool
    _rows: int

    plot = plots.plot_lars

    def _parts(self) -> dict[str, str]:
        return self._parts_in_order(
            "call type df lambda R2 RSS Cp actions entry beta mu normx meanx"
        )

    @property
    def _steps(self) -> list[str]:
        return list(map(str, range(len(self._knots))))

    @property
    def _active(self) -> np.ndarray:
        """Which coefficients move in the step that ends at each knot."""
        is_used = self._knots != 0
        if self.type == TYPES["forward.stagewise"]:
            return np.vstack([is_used[:1], np.diff(self._knots, axis=0) != 0])
        return np.vstack([is_used[:1], is_used[1:] | is_used[:-1]])

    @property
    def _moves(self) -> list[tuple[int, int]]:
        """Each step and the column that joins in it, from 1; negative if it leaves."""
        changes = np.diff(self._active.astype(int), axis=0)
        moves = [(k + 1, (j + 1) * changes[k, j]) for k, j in np.argwhere(changes).tolist()]
        return sorted(moves, key=lambda move: (move[0], move[1] < 0))

    @property
    def df(self) -> NamedVector:
        """The number of coefficients in each step."""
        names = ["Intercept" if self._has_intercept else "Null", *[""] * len(self.lambda_)]
        return NamedVector(self._active.sum(axis=1) + self._has_intercept, names)

    @property
    def RSS(self) -> NamedVector:
        """The residual sum of squares after each step."""
        return NamedVector(self._squares, self._steps, copy=True)

    @property
    def R2(self) -> NamedVector:
        """The share of the variance explained after each step."""
        return NamedVector(1 - self._squares / self._squares[0], self._steps)

    @property
    def Cp(self) -> NamedVector:
        """Mallows' Cp, with the variance from the last step."""
        df = self.df.to_numpy()
        is_perfect = df[-1] >= self._rows or self._squares[-1] < 1e-20 * self._squares[0]
        variance = np.nan if is_perfect else self._squares[-1] / (self._rows - df[-1])
        cp = AnnotatedVector(undefined(self._squares / variance - self._rows + 2 * df), self._steps)
        cp.attributes = {"sigma2": NamedVector([variance], self._steps[-1:]), "n": self._rows}
        return cp

    @property
    def actions(self) -> PlainList:
        """For each step, the columns that join or, if negative, leave."""
        moves, actions = self._moves, PlainList()
        for step in range(1, len(self._knots)):
            columns = [column for k, column in moves if k == step]
            names = self._names and [self._names[abs(j) - 1] for j in columns]
            actions.append(labelled_vector(columns, names))
        return actions

    @property
    def entry(self) -> np.ndarray:
        """The step at which each column first joins, or 0."""
        return np.asarray(self._active.argmax(axis=0))

    @property
    def beta(self) -> AnnotatedMatrix:
        """The coefficients after each step."""
        beta = AnnotatedMatrix(labelled_matrix(self._knots, self._steps, self._names))
        beta.attributes = {"scaled:scale": self.normx.copy()}
        return beta

    @property
    def meanx(self) -> Any:
        """The centre of each column."""
        return labelled_vector(self._centres, self._names)

    def at(self, s: Any, mode: str) -> tuple[Floats, Floats, Floats]:
        """The places `s` on the path, the same as shares of it, and a row of coefficients each."""
        places = np.abs(self._knots) @ self.normx
        if mode == "step":
            places = np.arange(1.0, len(places) + 1)
        elif mode == "fraction":
            places = places / places[-1]
        elif mode == "lambda":
            places = np.append(self.lambda_, 0)
        low, high = sorted(places[[0, -1]])
        s = places if s is None else finite_numbers("s", s)
        if mode == "lambda":
            s = np.clip(s, low, high)
        elif s is not places and (not len(s) or s.min() < low or s.max() > high):
            raise ArgumentError(f's must lie from {low:g} to {high:g} for mode="{mode}".')
        order = np.argsort(places, kind="stable")
        shares = np.abs(s - places[0]) / (high - low)
        return s, shares, between(places[order], self._knots[order], s)

    def predict(
        self, newx: Any = None, s: Any = None, type: str | None = None, mode: str = "step"
    ) -> NamedList:
        """The "fit" for the rows of `newx`, or the "coefficients", at the places `s` on the path.

        `mode` says what `s` is: a "step" from 1, the L1 "norm" of the scaled coefficients, its
        "fraction" of the last, or "lambda". The default is every step.
        """
        usual = "coefficients" if newx is None else "fit"
        kind = choose("type", type or usual, ("fit", "coefficients"))
        mode = choose("mode", mode, ("step", "fraction", "norm", "lambda"))
        mode = "step" if s is None else mode
        s, shares, values = self.at(s, mode)
        rows, columns = None, self._names
        if kind == "fit":
            new = new_columns("newx", newx, len(self.normx), self._names)
            values, rows, columns = (
                (new.values - self._centres) @ values.T + self.mu,
                new.rows,
                None,
            )
        if 1 in values.shape:
            names = None if values.size == 1 else columns if len(values) == 1 else rows
            result = labelled_vector(values.ravel(), names)
        else:
            result = labelled_matrix(values, rows, columns)
        return NamedList({"s": np.array(s), "fraction": shares, "mode": mode, kind: result})

    def coef(self, s: Any = None, mode: str = "step") -> Any:
        """The coefficients, without the intercept, at the places `s` on the path."""
        return self.predict(None, s, "coefficients", mode)["coefficients"]

    def summary(self) -> AnovaTable:
        """The size, residual sum of squares and Cp of each step."""
        columns = {"Df": self.df.to_numpy(), "Rss": self._squares, "Cp": self.Cp.to_numpy()}
        return AnovaTable.build(columns, self._steps, f"LARS/{self.type}\nCall: {self.call!r}")

    def tidy(self) -> pd.DataFrame:
        """A row for each coefficient that is not zero after each step. broom has no method."""
        steps, columns = np.nonzero(self._knots)
        names = np.array(self._names or [f"V{j + 1}" for j in range(len(self.normx))])
        table = {"term": names[columns], "step": steps, "estimate": self._knots[steps, columns]}
        return numbered(pd.DataFrame({**table, "lambda": np.append(self.lambda_, 0)[steps]}))

    def __repr__(self) -> str:
        moves = self._moves
        names = [self._names[abs(j) - 1] if self._names else "" for _, j in moves]
        table = matrix_text(["Var", "Step"], names, [[str(j), str(k)] for k, j in moves])
        explained = format_number(float(round_decimals(self.R2.iloc[-1], 3)))
        return (
            f"\nCall:\n{self.call!r}\nR-squared: {explained} \n"
            f"Sequence of {self.type} moves:\n{table}"
        )


@keeps_call()
def lars(
    x: Any,
    y: Any,
    type: str = "lasso",
    *,
    normalize: bool = True,
    intercept: bool = True,
    max_steps: int | None = None,
    use_Gram: bool = True,
) -> LarsFit:
    """The whole path of the lasso or of least angle regression (R's ``lars``).

    Parameters
    ----------
    x : matrix or numeric data frame
        Without gaps. A constant column never joins.
    y : vector
    type : {"lasso", "lar", "forward.stagewise", "stepwise"}
    normalize : bool
        Whether the penalty is on columns of unit length.
    intercept : bool
    max_steps : int, optional
        By default 8 times the number of columns or of rows, whichever is less.
    use_Gram : bool
        Whether the lasso works from X'X if x has more rows than columns.

    Returns
    -------
    LarsFit

    Examples
    --------
    >>> mtcars = data("mtcars")
    >>> coef(lars(mtcars[["disp", "hp", "wt"]], mtcars["mpg"]), s=3, mode="lambda")
            disp           hp           wt
    -0.001324415 -0.026163964 -3.437094974
    """
    columns, kind = Columns.of("x", x).complete("x"), choose("type", type, list(TYPES))
    y, intercept = columns.beside("y", y), flag("intercept", intercept)
    (rows, width), x = columns.values.shape, columns.values
    centres, mu = x.mean(axis=0) * intercept, accurate_mean(y) * intercept
    used = np.flatnonzero((x != x[0] * intercept).any(axis=0))
    if not len(used) or np.all(y == y[0] * intercept):
        raise DataError(f"{'y' if len(used) else 'every column of x'} is constant.")
    x, y, norms = x - centres, y - mu, np.ones(width)
    if flag("normalize", normalize):
        norms[used] = np.linalg.norm(x[:, used], axis=0)
    most = min(len(used), rows - intercept)
    steps = 8 * most if max_steps is None else checked_count("max_steps", max_steps, 1)
    x /= norms
    steps = steps if kind in ("lasso", "forward.stagewise") else min(steps, most)
    path = knots_of(x[:, used], y, kind, steps, flag("use_Gram", use_Gram))
    knots = np.zeros((len(path), width))
    knots[:, used] = path
    residuals = y[:, None] - x @ knots.T
    lambdas = np.abs(x.T @ residuals[:, :-1]).max(axis=0)
    squares = np.sum(residuals**2, axis=0)
    return LarsFit(
        TYPES[kind],
        lambdas,
        mu,
        norms,
        knots / norms,
        squares,
        centres,
        columns.names,
        intercept,
        rows,
    )
