"""The profile log-likelihood of Box and Cox's (1964) power of the response."""

from typing import Any

import numpy as np

from regress.arguments import (
    checked_amount,
    numeric_column,
)
from regress.base.values import Floats
from regress.diagnostics.lowess import Curve
from regress.errors import ArgumentError, DataError, listing
from regress.models.linear.lm import LinearModel
from regress.models.linear.tested_models import with_residuals
from regress.numerics.interpolation import spline_points

MAX_POWERS = 10_000
_INTERPOLATED_POINTS = 100


def boxcox_profile(
    model: LinearModel, lambda_: Any = None, interp: bool = False, eps: float = 1 / 50
) -> Curve:
    """The ``x`` and ``y`` of MASS's ``boxcox``: each power and its log-likelihood.

    `lambda_` is by default -2 to 2 in steps of 0.1. With `interp`, the result is 100 evenly spaced
    points of a spline through the profile. Powers within `eps` of zero use a series.
    """
    powers = (
        -2 + 0.1 * np.arange(41)
        if lambda_ is None
        else np.array(numeric_column("lambda_", lambda_))
    )
    if not 0 < len(powers) <= MAX_POWERS or not np.isfinite(powers).all():
        raise ArgumentError(f"lambda_ must hold from 1 to {MAX_POWERS} finite numbers.")
    with np.errstate(over="ignore", invalid="ignore", divide="ignore"):
        profile = _log_likelihoods(
            with_residuals(model, "boxcox"), powers, checked_amount("eps", eps)
        )
    if not np.isfinite(profile).all():
        raise DataError(
            f"the likelihood is not finite at lambda_ = {listing(powers[~np.isfinite(profile)])}; "
            "leave such powers out."
        )
    if interp:
        powers, profile = spline_points(powers, profile, _INTERPOLATED_POINTS)
    return Curve({"x": powers, "y": profile})


def _log_likelihoods(model: LinearModel, powers: Floats, eps: float) -> Floats:
    rows = model.observations("boxcox")
    if rows.frame.offset is not None:
        raise ArgumentError(
            "boxcox() cannot use a model with an offset, which is on the scale of the "
            "untransformed response. Make the offset a predictor, or leave it out."
        )
    weights = np.ones(rows.row_count) if rows.weights is None else rows.weights
    response = np.where(weights > 0, rows.response()[:, 0], 1.0)
    if (response <= 0).any():
        raise DataError(
            f"boxcox() needs a positive response, and {model.terms.variable_labels[0]} is not in "
            f"rows {listing(rows.frame.rows.labels[response <= 0])}. Add a constant to it."
        )
    # Dividing by the geometric mean makes the Jacobian of every power 1.
    logs = np.log(response)
    logs -= logs.sum() / rows.count

    def transformed(stretch: slice) -> Floats:
        return _transformed(logs[stretch], powers, eps) * np.sqrt(weights[stretch, None])

    effects = sum(q.T @ transformed(part) for part, q in model.basis_blocks("boxcox"))
    residual_ss = sum(
        np.sum((transformed(part) - q @ effects) ** 2, axis=0)
        for part, q in model.basis_blocks("boxcox")
    )
    return np.asarray(-rows.count / 2 * np.log(residual_ss))


def _transformed(logs: Floats, powers: Floats, eps: float) -> Floats:
    """``(y**power - 1) / power``, with a column for each power."""
    exponents = np.outer(logs, powers)
    values = np.expm1(exponents) / powers
    is_small = np.abs(powers) <= eps
    t = exponents[:, is_small]
    values[:, is_small] = logs[:, None] * (1 + t / 2 * (1 + t / 3 * (1 + t / 4)))
    return values
