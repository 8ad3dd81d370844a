"""Durbin-Watson statistics at several lags, with bootstrapped p-values."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import checked_count, flag, numeric_column
from regress.base.values import Floats
from regress.dispatch import verb
from regress.errors import ArgumentError, DataError, choose
from regress.fitting.model import Model
from regress.models.linear.tested_models import with_residuals
from regress.printing.layout import matrix_text
from regress.printing.numbers import format_numbers
from regress.results.records import Record
from regress.rng import rnorm, sample_int

MAX_REPS = 1_000_000
_BLOCK = 2**18
_RELATIONS = {"two.sided": " != ", "positive": " > ", "negative": " < "}


@dataclass(frozen=True, eq=False, repr=False)
class DurbinWatsonTests(Record):
    """At each lag the autocorrelation `r`, the statistic `dw` and any p-value `p`."""

    r: Floats
    dw: Floats
    p: Floats | None
    alternative: str | None

    def tidy(self) -> pd.DataFrame:
        """A row for each lag, with the columns of broom's ``tidy``."""
        columns = {"statistic": self.dw, "p.value": self.p, "autocorrelation": self.r}
        labels = {"method": "Durbin-Watson Test", "alternative": self.alternative}
        given = {name: each for name, each in (columns | labels).items() if each is not None}
        return pd.DataFrame(given, index=pd.RangeIndex(1, len(self.dw) + 1))

    def __repr__(self) -> str:
        lags = len(self.dw)
        columns = {"lag": np.arange(1, lags + 1), "Autocorrelation": self.r}
        columns |= {"D-W Statistic": self.dw} | ({} if self.p is None else {"p-value": self.p})
        cells = [format_numbers(each) for each in columns.values()]
        claim = f"rho{'[lag]' * (lags > 1)}{_RELATIONS.get(self.alternative or '', '')}0"
        return f"{matrix_text([''] * lags, list(columns), cells)}\n Alternative hypothesis: {claim}"


@verb
def durbinWatsonTest(
    model: Any,
    max_lag: int = 1,
    simulate: bool = True,
    reps: int = 1000,
    method: str = "resample",
    alternative: str = "two.sided",
) -> DurbinWatsonTests | Floats | float:
    """Durbin-Watson statistics with bootstrapped p-values (car's ``durbinWatsonTest``).

    Parameters
    ----------
    model : model or array-like
        A linear model without weights, or residuals, of which only the statistics are given.
    max_lag : int
    simulate : bool
        Whether to find p-values, from `reps` refits. After `set_seed` they are R's.
    reps : int
    method : {"resample", "normal"}
        Whether the simulated errors are drawn from the residuals or from a normal distribution.
    alternative : {"two.sided", "positive", "negative"}
        The sign of the autocorrelation. One side needs ``max_lag=1``.

    Returns
    -------
    DurbinWatsonTests, or for residuals a float or ndarray

    Examples
    --------
    >>> show(durbinWatsonTest(lm("dist ~ speed", data("cars")))["dw"])
    [1] 1.676225
    """
    side = choose("alternative", alternative, tuple(_RELATIONS))
    is_normal = choose("method", method, ("resample", "normal")) == "normal"
    count = checked_count("reps", reps, 1, MAX_REPS)
    if not isinstance(model, Model):
        values = numeric_column("model", model)
        if len(values) < 2 or not np.isfinite(values).all() or not values.any():
            raise DataError("give 2 or more residuals, none of them missing and not all of them 0.")
        found = _statistics(values, checked_count("max_lag", max_lag, 1, len(values) - 1))
        return found if len(found) > 1 else float(found[0])
    fit = with_residuals(model, "durbinWatsonTest")
    if fit.observations("durbinWatsonTest").weights_vary:
        raise ArgumentError("durbinWatsonTest() takes no weighted model; test the unweighted one.")
    e = fit.residual_matrix[:, 0]
    lags, n = checked_count("max_lag", max_lag, 1, len(e) - 1), len(e)
    if lags > 1 and side != "two.sided":
        raise ArgumentError("a one-sided alternative needs max_lag=1.")
    dw = _statistics(e, lags)
    r = np.array([e[lag:] @ e[:-lag] for lag in range(1, lags + 1)]) / (e @ e)
    if not flag("simulate", simulate):
        return DurbinWatsonTests(r, dw, None, None)
    basis = np.concatenate([block for _, block in fit.basis_blocks("durbinWatsonTest")])

    def errors(size: int) -> Floats:
        return rnorm(size) if is_normal else e[sample_int(n, size, True) - 1]

    below = _share_below(dw, basis, errors, count)
    p = {"positive": below, "negative": 1 - below}.get(side, 2 * np.minimum(below, 1 - below))
    return DurbinWatsonTests(r, dw, p, side)


def _statistics(e: Floats, lags: int) -> Floats:
    """At each lag, the statistic of the residuals that lie along the last axis."""
    steps = [np.sum((e[..., lag:] - e[..., :-lag]) ** 2, axis=-1) for lag in range(1, lags + 1)]
    with np.errstate(invalid="ignore"):
        return np.asarray(steps / np.sum(e**2, axis=-1))


def _share_below(dw: Floats, basis: Floats, errors: Callable[[int], Floats], reps: int) -> Floats:
    """How often a refit's statistic is smaller. Its residuals depend on the errors alone."""
    n, below = len(basis), np.zeros(len(dw))
    at_once = max(_BLOCK // n, 1)
    for start in range(0, reps, at_once):
        e = errors(min(at_once, reps - start) * n).reshape(-1, n)
        below += (_statistics(e - e @ basis @ basis.T, len(dw)) < dw[:, None]).sum(axis=1)
    return below / reps
