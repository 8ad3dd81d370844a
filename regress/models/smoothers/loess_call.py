"""``loess``: from its call to the fitted model."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from regress.arguments import checked_count, numeric_column
from regress.fitting.call import ModelCall
from regress.fitting.matrix_fits import Columns
from regress.models.smoothers.loess_fit import LoessModel
from regress.results.display import NamedList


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


def loess_smooth(
    x: Any,
    y: Any,
    span: float = 2 / 3,
    degree: int = 1,
    family: str = "symmetric",
    evaluation: int = 50,
) -> NamedList:
    """A `loess` curve at evenly spaced points, to give to `lines` (R's ``loess.smooth``).

    Parameters
    ----------
    x, y : vector
        Pairs with a gap are left out.
    span, degree, family
        As in `loess`, with other defaults.
    evaluation : int
        The number of points.

    Returns
    -------
    NamedList
        Of x and y.

    Examples
    --------
    >>> cars = data("cars")
    >>> show(loess_smooth(cars["speed"], cars["dist"], evaluation=3)["x"])
    [1]  4.0 14.5 25.0
    """
    Columns.of("x", x).check_beside("y", y)
    pairs = {"x": numeric_column("x", x), "y": numeric_column("y", y)}
    model = loess("y ~ x", pairs, span=span, degree=degree, family=family, env={})
    across = model.smoother.x
    grid = np.linspace(
        across.min(), across.max(), checked_count("evaluation", evaluation, 2, 10**6)
    )
    return NamedList({"x": grid, "y": model.predict(grid)})
