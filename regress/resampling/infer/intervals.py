"""``get_confidence_interval``: intervals from a simulated or a theoretical distribution."""

import math
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import checked_level
from regress.base.values import Floats
from regress.distributions import pnorm, qnorm
from regress.errors import ArgumentError, choose
from regress.numerics.descriptive import quantiles, variance
from regress.resampling.infer.reading import (
    by_term_frame,
    observed_values,
    simulated_values,
    without_missing,
)
from regress.resampling.infer.theory import Theoretical

ENDS = ["lower_ci", "upper_ci"]
_TYPES = ("percentile", "se", "bias-corrected")


def get_confidence_interval(
    x: Any, level: float = 0.95, type: str | None = None, point_estimate: Any = None
) -> pd.DataFrame:
    """Compute a confidence interval (infer's ``get_confidence_interval``, also ``get_ci``).

    Replicates with no value are left out, with a warning that says how many.

    Parameters
    ----------
    x : DataFrame or Theoretical
        The result of `calculate` or `fit` after `generate`, or of `assume` with "t" or "z".
    level : float
    type : {"percentile", "se", "bias-corrected"}, optional
        By default "percentile"; a theoretical interval is always "se".
    point_estimate : DataFrame or float, optional
        The same statistic or fit, for the data itself. Only "percentile" can do without it.

    Returns
    -------
    DataFrame
        The columns ``lower_ci`` and ``upper_ci``, after ``term`` for fits.

    Examples
    --------
    >>> set_seed(21)
    >>> boot = specify(data("cars"), "dist ~ speed").generate(reps=500).calculate("slope")
    >>> get_confidence_interval(boot, level=0.9).round(4)
       lower_ci  upper_ci
    1    3.2923    4.5751
    """
    tails = (1 + np.array([-1, 1]) * checked_level("level", level)) / 2
    if isinstance(x, Theoretical):
        return by_term_frame({None: _from_theory(x, tails, type, point_estimate)}, ENDS)
    values = simulated_values(x, "get_confidence_interval")
    kind = choose("type", "percentile" if type is None else type, _TYPES)
    estimates = dict.fromkeys(values, math.nan)
    if kind != "percentile" or point_estimate is not None:
        estimates = observed_values(point_estimate, list(values), "point_estimate")
    values = without_missing(values, "interval")
    ends = {term: _ends(each, tails, kind, estimates[term]) for term, each in values.items()}
    return by_term_frame(ends, ENDS)


get_ci = get_confidence_interval


def _ends(values: Floats, tails: Floats, kind: str, estimate: float) -> Floats:
    if kind == "percentile":
        return quantiles(values, tails)
    if not len(values) or math.isnan(estimate):
        return np.full(2, np.nan)
    if kind == "se":
        return np.asarray(estimate + qnorm(tails) * math.sqrt(variance(values)))
    bias = qnorm(np.mean(values <= estimate))
    return quantiles(values, pnorm(2 * bias + qnorm(tails)))


def _from_theory(x: Theoretical, tails: Floats, kind: str | None, point_estimate: Any) -> Floats:
    if x.estimate is None:
        raise ArgumentError(
            f'The {x.name} distribution gives no interval. Use assume("t") for means or '
            'assume("z") for proportions, or generate() a bootstrap.'
        )
    if kind not in (None, "se"):
        raise ArgumentError(f'After assume() the only type is "se", not {kind!r}.')
    estimate = observed_values(point_estimate, [None], "point_estimate")[None]
    given = getattr(point_estimate, "attrs", {}).get("stat", x.estimate)
    if given != x.estimate:
        raise ArgumentError(
            f'point_estimate must come from calculate(stat="{x.estimate}") here, not "{given}".'
        )
    return np.asarray(estimate + x.quantile(tails) * x.standard_error)
