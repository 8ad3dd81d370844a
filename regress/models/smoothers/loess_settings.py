"""From the call of `loess` to the problem that it poses."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from regress.arguments import checked_amount, checked_count, flag
from regress.base.values import Floats, array_of
from regress.design.blocks import DesignRows
from regress.dispatch import refuse_unknown_keywords
from regress.errors import ArgumentError, DataError, choose, listing
from regress.fitting.call import ModelCall
from regress.fitting.observations import Observations
from regress.models.smoothers.netlib import Smoother
from regress.results.display import NamedList

_CONTROLS = ("surface", "statistics", "trace_hat", "cell", "iterations")
# Exact statistics multiply matrices with a row and a column for each row of the data.
_MOST_EXACT_ROWS = 5000


def loess_control(
    surface: str = "interpolate",
    statistics: str = "approximate",
    trace_hat: str = "exact",
    cell: float = 0.2,
    iterations: int = 4,
) -> NamedList:
    """How `loess` computes its fit (R's ``loess.control``).

    Parameters
    ----------
    surface : {"interpolate", "direct"}
        Whether to fit at the corners of cells and blend, or at every point. Only "direct" predicts
        beyond the data.
    statistics : {"approximate", "exact"}
    trace_hat : {"exact", "approximate"}
        The time of "exact" grows with the square of the number of rows.
    cell : float
        A cell holds at most this share of a neighbourhood.
    iterations : int
        The number of fits for ``family="symmetric"``.

    Returns
    -------
    NamedList

    Examples
    --------
    >>> loess_control(surface="dir")["surface"]
    'direct'
    """
    return NamedList(
        {
            "surface": choose("surface", surface, ("interpolate", "direct")),
            "statistics": choose("statistics", statistics, ("approximate", "exact")),
            "trace.hat": choose("trace_hat", trace_hat, ("exact", "approximate")),
            "cell": checked_amount("cell", cell, zero_ok=False),
            "iterations": checked_count("iterations", iterations, 1, 1000),
        }
    )


def predictors_of(rows: DesignRows) -> Floats:
    """A column for each variable, however the formula joins them."""
    frame = rows.frame
    return np.column_stack([array_of(frame.variable(i)) for i in frame.terms.predictors]).astype(
        float
    )


def predictor_names(source: Observations) -> list[str]:
    """The name of each of those columns."""
    terms, names = source.design.terms, []
    for i in terms.predictors:
        label, width = terms.variable_labels[i], array_of(source.frame.variables[i])[0].size
        names += [label] if width == 1 else [f"{label}{j + 1}" for j in range(width)]
    return names


def smoother_of(call: ModelCall, source: Observations) -> tuple[Smoother, Floats]:
    """The problem, and what its predictors were divided by."""
    terms = source.design.terms
    if factors := [terms.variable_labels[i] for i in source.design.levels]:
        raise DataError(f"loess() needs numeric predictors, unlike {listing(factors)}.")
    if terms.offsets:
        raise ArgumentError("loess() takes no offset; subtract it from the response.")
    if not 1 <= len(names := predictor_names(source)) <= 4:
        raise DataError(f"loess() takes 1 to 4 predictors, not {len(names)}.")
    if source.row_count <= len(names):
        raise DataError("loess() needs more rows than predictors.")
    x, given = predictors_of(source.design_rows), call.arguments.get
    degree = checked_count("degree", given("degree", 2), 0, 2)
    parametric = _marked("parametric", given("parametric", False), names)
    dropped = _marked("drop_square", given("drop_square", False), names)
    if all(parametric):
        raise ArgumentError("at least one predictor must not be parametric.")
    if any(dropped) and (degree < 2 or len(names) == 1):
        raise ArgumentError("drop_square needs degree=2 and more than one predictor.")
    span = checked_amount("span", given("span", 0.75), zero_ok=False)
    if "enp_target" in call.arguments:
        if "span" in call.arguments:
            raise ArgumentError("give span or enp_target, not both.")
        size = math.comb(len(names) + degree, degree) - sum(dropped)
        span = 1.2 * size / checked_amount("enp_target", given("enp_target"), zero_ok=False)

    divisor = np.ones(len(names))
    if flag("normalize", given("normalize", True)) and len(names) > 1 and len(x) > 3:
        trim = math.ceil(0.1 * len(x))
        divisor = np.sort(x, axis=0)[trim:-trim].std(axis=0, ddof=1)
    if (is_flat := (divisor <= 1e-14 * np.abs(x).max(axis=0)) | (x == x[0]).all(axis=0)).any():
        raise DataError(f"{listing(np.array(names)[is_flat])} is constant, or nearly so.")
    weights = np.ones(len(x)) if source.weights is None else source.weights
    family = choose("family", given("family", "gaussian"), ("gaussian", "symmetric"))
    y, control = np.array(source.response()[:, 0]), _control(call, len(x))
    if control["statistics"] == "exact" and not degree and control["surface"] != "direct":
        raise ArgumentError('statistics="exact" with degree=0 needs surface="direct".')
    family = family if control["iterations"] > 1 else "gaussian"
    smoother = Smoother(x / divisor, y, weights, span, degree, parametric, dropped, family, control)
    return smoother, divisor


def _control(call: ModelCall, rows: int) -> dict[str, Any]:
    if not isinstance(listed := call.arguments.get("control", {}), Mapping):
        raise ArgumentError("control must come from loess_control(), or be a dict.")
    given = {name.replace(".", "_"): value for name, value in listed.items()}
    given |= {name: call.arguments[name] for name in _CONTROLS if name in call.arguments}
    refuse_unknown_keywords(loess_control, given, "loess_control()")
    control = {name.replace(".", "_"): value for name, value in loess_control(**given).items()}
    if control["statistics"] == "exact" and rows > _MOST_EXACT_ROWS:
        raise ArgumentError(f'statistics="exact" takes at most {_MOST_EXACT_ROWS:,} rows.')
    return control


def _marked(name: str, given: Any, predictors: list[str]) -> tuple[bool, ...]:
    """Which predictors an argument picks, by name, by position from 1, or by a flag for each."""
    values = np.ravel(given).tolist()
    if all(isinstance(each, bool) for each in values):
        if len(values) not in (1, len(predictors)):
            raise ArgumentError(f"{name} needs one flag for each of {len(predictors)} predictors.")
        return tuple(np.resize(values, len(predictors)).tolist())
    chosen = {
        choose(name, each, predictors)
        if isinstance(each, str)
        else predictors[checked_count(name, each, 1, len(predictors)) - 1]
        for each in values
    }
    return tuple(each in chosen for each in predictors)
