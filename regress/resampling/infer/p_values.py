"""``get_p_value``: the share of a null distribution at or beyond the observed value."""

import math
from typing import Any

import numpy as np
import pandas as pd

from regress.base.values import Floats
from regress.classical.alternatives import tail_p_value
from regress.errors import DataError, listing, warn
from regress.resampling.infer.reading import (
    Term,
    by_term_frame,
    checked_direction,
    observed_values,
    simulated_values,
    without_missing,
)
from regress.resampling.infer.theory import Theoretical

# Like fits, these carry rounding error that would break exact ties, each machine its own way.
_INEXACT = ("slope", "correlation", "F", "t", "sd")
_TIE = 1e-11


def get_p_value(x: Any, obs_stat: Any = None, direction: str | None = None) -> pd.DataFrame:
    """Compute a p-value (infer's ``get_p_value``, also ``get_pvalue``).

    A simulated p-value of 0 comes with a warning that gives its bound, 3 / reps.

    Parameters
    ----------
    x : DataFrame or Theoretical
        The null distribution: the result of `calculate` or `fit` after `generate`, or of `assume`.
    obs_stat : DataFrame or float
        The same statistic or fit, for the data itself.
    direction : {"less", "greater", "two-sided"}
        Also "left", "right" and "both". A two-sided p-value is twice the smaller tail.

    Returns
    -------
    DataFrame
        The column ``p_value``, after ``term`` for fits.

    Examples
    --------
    >>> null = pd.DataFrame({"stat": [-2.0, -1.0, 0.0, 1.0, 2.0]})
    >>> get_p_value(null, obs_stat=1, direction="greater")
       p_value
    1      0.4
    """
    if isinstance(x, Theoretical):
        value = observed_values(obs_stat, [None], "obs_stat")[None]
        tails = x.probability(value), x.probability(value, lower_tail=False)
        p_value = tail_p_value(checked_direction(direction), *tails)
        return by_term_frame({None: p_value}, ["p_value"])
    values = simulated_values(x, "get_p_value")
    if x.attrs.get("ignores_null"):
        raise DataError(
            "as in infer, these resamples are not rescaled to sigma, so they give no p-value for "
            "it. See whether get_confidence_interval() holds sigma instead."
        )
    observed = observed_values(obs_stat, list(values), "obs_stat")
    side = checked_direction(direction)
    if None in values and (missing := np.isnan(values[None]).sum()):
        raise DataError(
            f"{missing} of the {len(x)} statistics are NaN, as when a replicate lacks a level, so "
            "the p-value is not defined. To leave them out, pass x.dropna()."
        )
    values = without_missing(values, "p-value")
    is_exact = None in values and x.attrs.get("stat") not in _INEXACT
    p = {term: _share(each, observed[term], side, is_exact) for term, each in values.items()}
    _warn_of_zeros({term: len(values[term]) for term in p if p[term] == 0})
    return by_term_frame(p, ["p_value"])


get_pvalue = get_p_value


def _share(values: Floats, observed: float, direction: str, is_exact: bool) -> float:
    if not len(values) or math.isnan(observed):
        return math.nan
    finite = values[np.isfinite(values)]
    margin = 0.0 if is_exact or not len(finite) else _TIE * float(finite.std())
    below, above = np.mean(values <= observed + margin), np.mean(values >= observed - margin)
    return tail_p_value(direction, float(below), float(above))


def _warn_of_zeros(reps: dict[Term, int]) -> None:
    if reps:
        fewest = min(reps.values())
        terms = "" if None in reps else f" for {listing(reps)}"
        warn(
            f"A p-value of 0{terms} only says that none of {fewest} replicates was as extreme. "
            f"The true value is likely below 3/{fewest} = {min(3 / fewest, 1):.2g}; report that "
            "bound, or raise reps in generate()."
        )
