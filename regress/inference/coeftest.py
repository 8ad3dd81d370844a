"""Tests and intervals for single coefficients, under any estimate of their covariance."""

import math
from numbers import Real
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
import pandas as pd
from scipy.special import ndtr, stdtr

from regress.base.values import Floats
from regress.dispatch import Area, verb
from regress.distributions import pt
from regress.errors import ArgumentError
from regress.fitting.model import Model
from regress.inference.confint import wald_intervals
from regress.inference.covariances import supplied_covariance
from regress.printing.coefficients import coefficient_table_text
from regress.printing.containers import label_texts
from regress.printing.numbers import undefined
from regress.results.labelled import NamedMatrix, NamedVector, label_index

if TYPE_CHECKING:
    from regress.tables import tidy as tidying
else:
    tidying = Area("regress.tables.tidy")


def wald_table(estimates: Floats, errors: Floats, df: float, names: tuple[str, ...]) -> NamedMatrix:
    """R's table of two-sided t tests, or of z tests if `df` is infinite."""
    with np.errstate(divide="ignore", invalid="ignore"):
        values = estimates / errors
    letter, lower = "z" if df == math.inf else "t", -np.abs(values)
    p_values = 2 * (ndtr(lower) if df == math.inf else stdtr(df, lower))
    if not p_values.all():  # scipy gives up some way before the smallest double.
        p_values = 2 * np.exp(pt(lower, df, log_p=True))
    columns = undefined(np.array([estimates, errors, values, p_values]))
    labels = ("Estimate", "Std. Error", f"{letter} value", f"Pr(>|{letter}|)")
    return NamedMatrix(columns.T, label_index(names), label_index(labels), copy=False)


class CoefficientTests(NamedMatrix):
    """The table of `coeftest`, on `df` degrees of freedom. Its slices are ordinary matrices."""

    _metadata: ClassVar[list[str]] = [*pd.DataFrame._metadata, "df"]
    df: float = math.inf

    tidy = tidying.tidy_tests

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
        return wald_intervals(self.coef(), self["Std. Error"].to_numpy(), self.df, parm, level)

    def __repr__(self) -> str:
        body = coefficient_table_text(label_texts(self.index), list(self.columns), self)
        return f"\n{'z' if math.isinf(self.df) else 't'} test of coefficients:\n\n{body}\n"


@verb
def coeftest(
    x: Model, vcov: Any = None, df: float | None = None, **options: Any
) -> CoefficientTests:
    """A t or z test of each coefficient, under a chosen covariance (lmtest's ``coeftest``).

    Parameters
    ----------
    x : model
    vcov : matrix or function, optional
        The covariance of the coefficients, or a function of the model such as `vcovHC`.
    df : float, optional
        The degrees of freedom, by default the model's own. 0 or infinity gives z tests.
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
    if df is not None and not (isinstance(df, Real) and float(df) >= 0):
        raise ArgumentError(f"df must be a positive number, or np.inf for z tests, not {df!r}.")
    df = (x.test_df if df is None else df) or math.inf
    covariance, is_complete = supplied_covariance(x, vcov, **options)
    estimates = x.estimates()
    is_kept = estimates.notna().to_numpy()
    names, errors = tuple(estimates.index[is_kept]), np.sqrt(covariance.diagonal())
    table = wald_table(estimates.to_numpy()[is_kept], errors, df, names)
    if is_complete and not is_kept.all():
        values = np.full((len(is_kept), 4), np.nan)
        values[is_kept] = table
        table = NamedMatrix(values, estimates.index, table.columns)
    return CoefficientTests.of(table, df)


@verb
def coefci(
    x: Model,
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
    return x.coeftest(vcov, df, **options).confint(parm, level)
