"""Tests and intervals for single coefficients, under any estimate of their covariance."""

import math
from numbers import Real
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
import pandas as pd
from scipy.special import ndtr

from regress.arguments import checked_level
from regress.errors import ArgumentError
from regress.fitting.fit import LinearFit, checked_fit
from regress.inference import extractors
from regress.inference.covariances import supplied_covariance
from regress.inference.intervals import percent_labels, pick_by_name, t_multiplier
from regress.inference.model_summary import t_table
from regress.printing.coefficients import coefficient_table_text
from regress.printing.containers import label_texts
from regress.printing.numbers import undefined
from regress.results.binding import Area
from regress.results.labelled import NamedMatrix, NamedVector

if TYPE_CHECKING:
    from regress import tables
else:
    tables = Area("regress.tables")


class CoefficientTests(NamedMatrix):
    """The table of `coeftest`, on `df` degrees of freedom. Its slices are ordinary matrices."""

    _metadata: ClassVar[list[str]] = [*pd.DataFrame._metadata, "df"]
    df: float = math.inf

    tidy = tables.tidy

    @classmethod
    def of(cls, table: pd.DataFrame, df: float) -> "CoefficientTests":
        """`table`, printed as tests."""
        tests = cls(table)
        tests.df = df
        return tests

    def round(self, decimals: Any = 0, *args: Any, **options: Any) -> "CoefficientTests":
        """The rounded table, which still prints as tests, as in R."""
        return self.of(super().round(decimals, *args, **options), self.df)

    def coef(self) -> NamedVector:
        """The estimates (R's ``coef``)."""
        return self["Estimate"]  # type: ignore[no-any-return]

    def confint(self, parm: Any = None, level: float = 0.95) -> NamedMatrix:
        """The intervals that go with the tests (R's ``confint``)."""
        estimates, errors = self.to_numpy().T[:2, :, None]
        ends = estimates + t_multiplier(checked_level("level", level), self.df) * errors * [-1, 1]
        table = NamedMatrix(ends, self.index, percent_labels(level))
        return table if parm is None else table.iloc[pick_by_name(parm, list(self.index), "parm")]

    def __repr__(self) -> str:
        body = coefficient_table_text(label_texts(self.index), list(self.columns), self)
        return f"\n{'z' if math.isinf(self.df) else 't'} test of coefficients:\n\n{body}\n"


def coeftest(
    x: LinearFit, vcov: Any = None, df: float | None = None, **options: Any
) -> CoefficientTests:
    """A t or z test of each coefficient, under a chosen covariance (lmtest's ``coeftest``).

    Parameters
    ----------
    x : model
    vcov : matrix or function, optional
        The covariance of the coefficients, or a function of the model such as `vcovHC`.
    df : float, optional
        The degrees of freedom, by default the residual ones. 0 or infinity gives z tests.
    **options
        Passed to `vcov`, if it is a function.

    Returns
    -------
    NamedMatrix
        It prints as in R, and `confint` and `tidy` take it.

    Examples
    --------
    >>> coeftest(lm("dist ~ speed", data("cars")), df=np.inf)
    z test of coefficients:
    <BLANKLINE>
                 Estimate Std. Error z value  Pr(>|z|)
    (Intercept) -17.57909    6.75844 -2.6011  0.009294 **
    speed         3.93241    0.41551  9.4640 < 2.2e-16 ***
    ---
    Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1
    """
    model = checked_fit(x, "coeftest", several_responses=True)
    if df is not None and not (isinstance(df, Real) and float(df) >= 0):
        raise ArgumentError(f"df must be a positive number, or np.inf for z tests, not {df!r}.")
    df = (model.residual_df if df is None else df) or math.inf
    covariance, is_complete = supplied_covariance(model, vcov, **options)
    estimates = model.solution.coefficients.ravel(order="F")
    names = tuple(extractors.vcov(model, complete=False).index)
    table = t_table(estimates, np.sqrt(covariance.diagonal()), df, names)
    if math.isinf(df):
        table.columns = ["Estimate", "Std. Error", "z value", "Pr(>|z|)"]
        table["Pr(>|z|)"] = undefined(2 * ndtr(-np.abs(table["z value"].to_numpy())))
    if is_complete and model.rank < model.design.width:
        by_response = np.split(table.to_numpy(), model.source.response_count)
        values = np.vstack([model.with_aliased(rows) for rows in by_response])
        table = NamedMatrix(values, extractors.vcov(model).index, table.columns)
    return CoefficientTests.of(table, df)


def coefci(
    x: LinearFit,
    parm: Any = None,
    level: float = 0.95,
    vcov: Any = None,
    df: float | None = None,
    **options: Any,
) -> NamedMatrix:
    """Confidence intervals for the coefficients, under a chosen covariance (lmtest's ``coefci``).

    Parameters
    ----------
    x : model
    parm : str, int or list, optional
        Which coefficients, by name or by position from 1; all by default.
    level : float
    vcov, df, **options
        As in `coeftest`.

    Returns
    -------
    NamedMatrix

    Examples
    --------
    >>> coefci(lm("dist ~ speed", data("cars")), "speed", df=np.inf)
             2.5 %   97.5 %
    speed 3.118019 4.746799
    """
    model = checked_fit(x, "coefci", several_responses=True)
    return coeftest(model, vcov, df, **options).confint(parm, level)
