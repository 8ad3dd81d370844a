"""Autocorrelations of a series, and Box's tests that there are none."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.arguments import check_in_memory, checked_count, flag
from regress.base.values import Floats
from regress.classical.samples import constant_error, numbers_of
from regress.dispatch import Area
from regress.distributions import pchisq
from regress.errors import ArgumentError, DataError, choose
from regress.language.scope import ArgumentText
from regress.printing.layout import named_vector_text
from regress.printing.numbers import format_numbers, round_decimals
from regress.results.htest import HTest
from regress.results.records import Record
from regress.results.time_series import TimeSeries
from regress.settings import settings

if TYPE_CHECKING:
    from regress.plots import autocorrelations as drawing
else:
    drawing = Area("regress.plots.autocorrelations")

MAX_LAG = 10_000
_TITLES = {
    "correlation": "Autocorrelations",
    "covariance": "Autocovariances",
    "partial": "Partial autocorrelations",
}


@dataclass(frozen=True, eq=False, repr=False)
class Autocorrelations(Record):
    """R's class ``acf``. As there, `acf` and `lag` have the shape (lags, 1, 1)."""

    acf: Floats
    type: str
    n_used: int
    lag: Floats
    _series: object

    _computed = ("series",)
    plot = drawing.plot_acf

    @property
    def series(self) -> str:
        """The series as the caller wrote it."""
        return str(self._series)

    def tidy(self) -> pd.DataFrame:
        """A row for each lag, with the columns of broom's ``tidy``."""
        columns = {"lag": self.lag.ravel(), "acf": self.acf.ravel()}
        return pd.DataFrame(columns, index=pd.RangeIndex(1, self.lag.size + 1))

    def __repr__(self) -> str:
        opening, closing = "‘’" if settings.useFancyQuotes else "''"
        title = f"{_TITLES[self.type]} of series {opening}{self.series}{closing}, by lag"
        labels = format_numbers(self.lag.ravel(), 3)
        values = self.acf.ravel()
        texts = format_numbers(
            values if self.type == "covariance" else round_decimals(values, 3), 3
        )
        return f"\n{title}\n\n{named_vector_text(labels, texts)}"


def acf(
    x: Any,
    lag_max: int | None = None,
    type: str = "correlation",
    plot: bool = True,
    na_action: str = "na.fail",
    demean: bool = True,
    **graphics: Any,
) -> Autocorrelations:
    """The autocorrelations of one series, which are also drawn (R's ``acf``).

    Parameters
    ----------
    x : array-like
        The values in order of time. For a time series, lags are in its units of time.
    lag_max : int, optional
        The last lag, up to 10,000. By default ``10 * log10(len(x))``.
    type : {"correlation", "covariance", "partial"}
    plot : bool
        Whether to draw the result, with any further `graphics` arguments.
    na_action : {"na.fail", "na.pass"}
        "na.pass" uses the complete pairs at each lag.
    demean : bool
        Whether to subtract the mean first.

    Returns
    -------
    Autocorrelations

    Examples
    --------
    >>> acf([1, 2, 3, 4], lag_max=2, plot=False)["acf"].ravel().round(2).tolist()
    [1.0, 0.25, -0.3]
    """
    kind = choose("type", type, list(_TITLES))
    result = _estimated(x, ArgumentText(acf, "x", x), lag_max, kind, na_action, demean)
    return _drawn(result, plot, graphics)


def pacf(
    x: Any,
    lag_max: int | None = None,
    plot: bool = True,
    na_action: str = "na.fail",
    **graphics: Any,
) -> Autocorrelations:
    """The partial autocorrelations of one series, which are also drawn (R's ``pacf``).

    The arguments are those of `acf`.

    Examples
    --------
    >>> pacf([1, 2, 3, 4], lag_max=2, plot=False)["acf"].ravel().round(2).tolist()
    [0.25, -0.39]
    """
    result = _estimated(x, ArgumentText(pacf, "x", x), lag_max, "partial", na_action, True)
    return _drawn(result, plot, graphics)


def _drawn(result: Autocorrelations, plot: bool, graphics: dict[str, Any]) -> Autocorrelations:
    if flag("plot", plot):
        result.plot(**graphics)
    elif graphics:
        raise ArgumentError(f"with plot=False there is no argument {next(iter(graphics))!r}.")
    return result


def _estimated(
    x: Any, name: object, lag_max: int | None, kind: str, na_action: str, demean: bool
) -> Autocorrelations:
    check_in_memory("acf", x)
    values, first = numbers_of(x, "x"), int(kind == "partial")
    action = choose("na_action", str(na_action).replace("_", "."), ("na.fail", "na.pass"))
    if action == "na.fail" and np.isnan(values).any():
        raise DataError('x has missing values; na_action="na.pass" uses the complete pairs.')
    if np.count_nonzero(~np.isnan(values)) < 2:
        raise DataError("x must have at least 2 values.")
    last = 10 * math.log10(len(values))
    if lag_max is not None:
        last = checked_count("lag_max", lag_max, first, MAX_LAG)
    lags = np.arange(first, min(int(last), len(values) - 1) + 1)
    found = _covariances(values - np.nanmean(values) * flag("demean", demean), lags[-1])
    if kind != "covariance":
        if not found[0] or (demean and np.nanmin(values) == np.nanmax(values)):
            raise constant_error(["x"])
        found = np.clip(found / found[0], -1, 1)
    found = _partial(found) if first else found
    times = np.asarray(lags / (x.frequency if isinstance(x, TimeSeries) else 1), float)
    return Autocorrelations(found[:, None, None], kind, len(values), times[:, None, None], name)


def _covariances(x: Floats, last: int) -> Floats:
    """At each lag, the sum of products over the number of complete pairs plus the lag."""
    present, filled = 1.0 * ~np.isnan(x), np.nan_to_num(x)
    sums, pairs = (
        np.array([each[lag:] @ each[: len(x) - lag] for lag in range(last + 1)])
        for each in (filled, present)
    )
    return np.where(pairs > 0, sums / (pairs + np.arange(last + 1)), np.nan)


def _partial(correlations: Floats) -> Floats:
    """The last coefficient of each autoregression, by Durbin and Levinson's recursion."""
    coefficients, found = np.empty(0), []
    for lag in range(1, len(correlations)):
        earlier = correlations[1:lag]
        last = (correlations[lag] - coefficients @ earlier[::-1]) / (1 - coefficients @ earlier)
        coefficients = np.append(coefficients - last * coefficients[::-1], last)
        found.append(last)
    return np.array(found)


def Box_test(x: Any, lag: int = 1, type: str = "Box-Pierce", fitdf: int = 0) -> HTest:
    """Test that the first autocorrelations of a series are zero (R's ``Box.test``).

    Parameters
    ----------
    x : array-like
        The values in order of time. Missing ones keep their places.
    lag : int
        How many autocorrelations to use.
    type : {"Box-Pierce", "Ljung-Box"}
    fitdf : int
        The degrees of freedom to subtract, if `x` holds the residuals of a time series model.

    Returns
    -------
    HTest

    Examples
    --------
    >>> show(Box_test([1, 2, 3, 4])["statistic"].iloc[0])
    [1] 0.25
    """
    is_ljung = choose("type", type, ("Box-Pierce", "Ljung-Box")) == "Ljung-Box"
    last, name = checked_count("lag", lag, 1, MAX_LAG), ArgumentText(Box_test, "x", x)
    df = last - checked_count("fitdf", fitdf, 0, last - 1)
    squares = _estimated(x, name, last, "correlation", "na.pass", True).acf.ravel()[1:] ** 2
    n = np.count_nonzero(~np.isnan(numbers_of(x, "x")))
    if last >= n:
        raise DataError(f"lag must be less than the {n} values in x, not {last}.")
    statistic = n * np.sum(squares * ((n + 2) / (n - np.arange(1, last + 1)) if is_ljung else 1))
    return HTest.build(
        f"Box-{'Ljung' if is_ljung else 'Pierce'} test",
        name,
        {"X-squared": statistic},
        pchisq(statistic, df, lower_tail=False),
        parameter={"df": df},
    )
