"""``loess``: from its call to the fitted model."""

from collections.abc import Mapping
from typing import Any

from regress.fitting.call import ModelCall
from regress.models.smoothers.local_fit import LoessModel


def loess(
    formula: Any,
    data: Any = None,
    weights: Any = None,
    subset: Any = None,
    na_action: str | None = None,
    *,
    span: float | None = None,
    enp_target: float | None = None,
    degree: int | None = None,
    parametric: Any = None,
    drop_square: Any = None,
    normalize: bool | None = None,
    family: str | None = None,
    control: Mapping[str, Any] | None = None,
    surface: str | None = None,
    statistics: str | None = None,
    trace_hat: str | None = None,
    cell: float | None = None,
    iterations: int | None = None,
    env: Mapping[str, Any] | None = None,
) -> LoessModel:
    """Fit a smooth curve or surface by local regression (R's ``loess``).

    Parameters
    ----------
    formula, data, weights, subset, na_action, env
        As in `lm`, with one to four numeric predictors.
    span : float, default 0.75
        The share of the rows in each neighbourhood, at most 1.
    enp_target : float, optional
        Or roughly how many parameters the fit should be worth.
    degree : {2, 1, 0}
        Of the local polynomial.
    parametric, drop_square : str, int or list, optional
        Predictors to fit globally, and those that get no squared term.
    normalize : bool, default True
        Whether to divide several predictors by their trimmed standard deviations.
    family : {"gaussian", "symmetric"}
        Least squares, or a fit that resists outliers.
    control : result of `loess_control` or dict, optional
    surface, statistics, trace_hat, cell, iterations : optional
        The parts of `control`, given by themselves.

    Returns
    -------
    LoessModel

    Examples
    --------
    >>> predict(loess("dist ~ speed", data("cars")), {"speed": [10, 20, 30]})
           1        2        3
    21.86532 56.46132       NA
    """
    return LoessModel.fit_call(ModelCall.record(loess, locals()))
