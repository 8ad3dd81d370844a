"""The result of a search for best subsets, and its summary."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
import pandas as pd

from regress.arguments import (
    checked_count,
    number_array,
)
from regress.design.blocks import DesignRows
from regress.design.frame import new_frame
from regress.dispatch import Area
from regress.errors import ArgumentError, listing
from regress.fitting.written_call import WrittenCall
from regress.models.linear.criterion import residual_ss
from regress.models.linear.lm import LinearModel
from regress.models.linear.sums import Problem
from regress.numerics.triangle import Floats
from regress.printing.layout import column_positions
from regress.printing.numbers import NOT_A_NUMBER, undefined
from regress.results.display import console_text
from regress.results.labelled import NamedMatrix, NamedVector
from regress.results.records import Record

if TYPE_CHECKING:
    from regress.plots import subsets as plots
else:
    plots = Area("regress.plots.subsets")


class SubsetCoefficients(NamedVector):
    """The coefficients of a subset, printed with their covariance `vcov` as R prints it."""

    _metadata: ClassVar[list[str]] = [*pd.Series._metadata, "vcov"]
    vcov: NamedMatrix

    def __repr__(self) -> str:
        return f'{super().__repr__()}\nattr(,"vcov")\n{self.vcov!r}'


@dataclass(frozen=True, eq=False, repr=False)
class Subsets(Record):
    """The best subsets of each size (leaps' class ``regsubsets``).

    `xnames` has the columns: the intercept, those forced in, the free ones, those forced out.
    """

    xnames: list[str]
    intercept: bool
    force_in: list[str]
    force_out: list[str]
    nbest: int
    method: str
    nn: int
    _largest: int
    _dependent: list[str]
    _problem: Problem
    # The columns of each subset, by size and then from the best down.
    _subsets: list[list[int]]
    # The fit on every column, and the place in it of each of `xnames`.
    _full: LinearModel
    _columns: list[int]
    _is_of_matrix: bool
    call: WrittenCall | None = None

    plot = plots.plot_subsets

    def __repr__(self) -> str:
        # leaps lists from the second column, whether or not the first is an intercept.
        names = sorted(self.xnames[1:], key=lambda name: name in self._dependent)
        forced = {
            "Forced in": [name in self.force_in for name in names],
            "Forced out": [name in self.force_out for name in names],
        }
        count = len(self.xnames) - self.intercept
        method = "'sequential replacement'" if self.method == "seqrep" else self.method
        lines = [
            "Subset selection object",
            *([f"Call: {self.call!r}"] if self.call else []),
            f"{count} Variables {' (and intercept)' * self.intercept}",
            repr(NamedMatrix(forced, names)),
            f"{self.nbest} subsets of each size up to {self._largest}",
            f"Selection Algorithm: {method}",
        ]
        return "\n".join(lines)

    def summary(
        self,
        all_best: bool = True,
        matrix: bool = True,
        matrix_logical: bool = False,
        df: float | None = None,
    ) -> "SubsetsSummary":
        """The subsets and their measures of fit (leaps' ``summary``).

        Parameters
        ----------
        all_best : bool
            Whether to give all `nbest` subsets of each size, or just the first.
        matrix, matrix_logical : bool
            Whether to make the printed table, and whether with TRUE and FALSE in place of stars.
        df : int, optional
            The degrees of freedom of the model with no variables.
        """
        counts, ranks = Counter[int](), []
        for subset in self._subsets:
            counts[len(subset)] += 1
            ranks.append(counts[len(subset)])
        shown = [(s, r) for s, r in zip(self._subsets, ranks, strict=True) if all_best or r == 1]
        is_in = np.array([np.isin(range(len(self.xnames)), s) for s, _ in shown])
        parameters = is_in.sum(axis=1)
        sizes = parameters - self.intercept
        labels = [f"{size}  ( {rank} )" for size, (_, rank) in zip(sizes, shown, strict=True)]
        cells = (is_in if matrix_logical else np.where(is_in, "*", " "))[:, self.intercept :]
        outmat = NamedMatrix(cells, labels, self.xnames[self.intercept :]) if matrix else None

        n = self.nn if df is None else checked_count("df", df, 1) + self.intercept
        rss = np.array([self._residual_ss(subset) for subset, _ in shown])
        # leaps counts every column that is not forced out, dependent or not.
        error_df = n - len(self.xnames) + len(self.force_out)
        full = residual_ss(self._problem.solve())
        variance = full / error_df if full and error_df > 0 else NOT_A_NUMBER
        with np.errstate(divide="ignore", invalid="ignore"):
            unexplained = rss / self._residual_ss([0] * self.intercept)
            adjr2 = 1 - unexplained * (n - self.intercept) / (n - parameters)
            bic = n * np.log(unexplained) + parameters * np.log(n)
        cp = rss / variance - n + 2 * parameters
        which = NamedMatrix(is_in, sizes, self.xnames)
        rsq, adjr2, cp, bic = map(undefined, (1 - unexplained, adjr2, cp, bic))
        return SubsetsSummary(which, rsq, rss, adjr2, cp, bic, outmat, self)

    def _residual_ss(self, subset: list[int]) -> float:
        return residual_ss(self._problem.part(subset).solve())

    def coef(self, id: Any = None, vcov: bool = False) -> Any:
        """The coefficients of a subset, or a list of them for several (leaps' ``coef``).

        Parameters
        ----------
        id : int or list of int
            The row of the summary, from 1. With the default `nbest` that is the subset's size.
        vcov : bool
            Whether each result carries its covariance matrix, as the attribute ``vcov``.
        """
        return self._for_each(id, self._with_covariance if vcov else self._coefficients)

    def vcov(self, id: Any = None) -> Any:
        """The covariance matrix of the coefficients that `coef` gives (leaps' ``vcov``)."""
        return self._for_each(id, self._covariance)

    def predict(self, newdata: Any, id: Any = None) -> NamedMatrix:
        """The predictions, a column for each `id`. leaps has none; this is the method ISLR writes.

        Parameters
        ----------
        newdata : data frame, or matrix if the search was of one
        id : int or list of int
            The row of the summary, from 1.
        """
        estimates = np.atleast_2d(self._for_each(id, self._on_every_column)).T
        frame = new_frame(self._full.recipe, self._as_rows(newdata))
        values = DesignRows(self._full.design, frame).times(estimates)
        if frame.offset is not None:
            values = values + frame.offset[:, None]
        return NamedMatrix(values, frame.rows.labels, column_positions(values.shape[1]))

    def _as_rows(self, newdata: Any) -> Any:
        if not self._is_of_matrix:
            return newdata
        if isinstance(newdata, pd.DataFrame):
            places = sorted(range(self.intercept, len(self.xnames)), key=self._columns.__getitem__)
            names = [self.xnames[j] for j in places]
            if lacking := [name for name in names if name not in newdata]:
                raise ArgumentError(f"newdata lacks the columns {listing(lacking)}.")
            newdata = newdata[names]
        return {"x": number_array("newdata", newdata)}

    def _on_every_column(self, subset: list[int]) -> Floats:
        estimates = np.zeros(self._full.design.width)
        estimates[[self._columns[j] for j in subset]] = self._coefficients(subset)
        return estimates

    def _coefficients(self, subset: list[int]) -> NamedVector:
        values = self._problem.part(subset).solve().coefficients[:, 0]
        return NamedVector(values, [self.xnames[j] for j in subset])

    def _covariance(self, subset: list[int]) -> NamedMatrix:
        fit, names = self._problem.part(subset).solve(), [self.xnames[j] for j in subset]
        df = self._problem.rows - fit.rank
        variance = residual_ss(fit) / df if df else NOT_A_NUMBER
        return NamedMatrix(fit.unscaled_covariance * variance, names, names)

    def _with_covariance(self, subset: list[int]) -> SubsetCoefficients:
        coefficients = SubsetCoefficients(self._coefficients(subset))
        coefficients.vcov = self._covariance(subset)
        return coefficients

    def _for_each(self, id: Any, measure: Callable[[list[int]], Any]) -> Any:
        count = len(self._subsets)
        numbers = np.ravel(id).tolist()
        if not numbers or not all(number in range(1, count + 1) for number in numbers):
            raise ArgumentError(
                f"id must be a row of the summary, from 1 to {count}, not {id!r}. "
                "Add 1 to a position from np.argmin; for larger subsets raise nvmax."
            )
        results = [measure(self._subsets[int(number) - 1]) for number in numbers]
        return results if len(results) > 1 else results[0]

    def tidy(self) -> pd.DataFrame:
        """One row a subset: which columns it has, and its measures of fit (broom's ``tidy``)."""
        return self.summary().tidy()


@dataclass(frozen=True, eq=False, repr=False)
class SubsetsSummary(Record):
    """The subsets, one a row of `which`, and their measures (leaps' ``summary.regsubsets``)."""

    which: NamedMatrix
    rsq: Floats
    rss: Floats
    adjr2: Floats
    cp: Floats
    bic: Floats
    outmat: NamedMatrix | None
    obj: Subsets

    _slips: ClassVar[dict[str, str]] = {"r_squared": "s.rsq", "adj_r_squared": "s.adjr2"}

    def __repr__(self) -> str:
        return f"{self.obj!r}\n{console_text(self.outmat)}"

    def tidy(self) -> pd.DataFrame:
        """The same as `tidy` of the search."""
        rows = pd.RangeIndex(1, len(self.which) + 1)
        which = pd.DataFrame(self.which.to_numpy(), rows, self.which.columns)
        measures = {
            "r.squared": self.rsq,
            "adj.r.squared": self.adjr2,
            "BIC": self.bic,
            "mallows_cp": self.cp,
        }
        return pd.concat([which, pd.DataFrame(measures, rows)], axis=1)
