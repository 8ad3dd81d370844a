"""Confidence intervals from the profile likelihood (Venables and Ripley 2002, section 8.4).

The signed root of the rise in deviance is found on a grid about each estimate, and interpolated.
The grid is the one that R's ``profile`` shows, since the late digits depend on it.
"""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from regress.arguments import checked_level
from regress.base.values import Floats
from regress.distributions import qnorm, qt
from regress.errors import DataError, listing, warn
from regress.inference.confint import percent_labels, picked, standard_errors
from regress.models.generalized.model import GeneralizedModel
from regress.numerics.interpolation import spline_points
from regress.progress import with_progress
from regress.results.labelled import NamedMatrix, NamedVector

# On each side, and of them so many to reach the largest root that is wanted.
_MAX_STEPS, _STEPS_TO_REACH = 9, 5


def confint(object: GeneralizedModel, parm: Any = None, level: float = 0.95) -> Any:
    """The coefficients that a likelihood-ratio test would not reject; as in R, one is a vector."""
    names, tail = object.design.names, (1 - checked_level("level", level)) / 2
    if not object.dispersion > 0:
        raise DataError("confint() needs a dispersion, and this model fits exactly.")
    chosen, errors = picked(parm, names), standard_errors(object)
    # The grid goes on to the end of an interval that leaves out a quarter as much.
    df = math.inf if object.has_known_dispersion else max(object.source.count - len(names), 1)
    reach, cutoff = -float(qt(tail / 4, df)), -float(qnorm(tail))
    ends = np.full((len(chosen), 2), np.nan)
    for row, j in enumerate(with_progress(chosen, "profiles", len(chosen))):
        if j in object.kept:
            values, roots = _profile(object, j, errors[j] * reach / _STEPS_TO_REACH, reach)
            values, roots = spline_points(values, roots, 3 * len(values))
            order = np.argsort(roots, kind="stable")
            ends[row] = np.interp([-cutoff, cutoff], roots[order], values[order], np.nan, np.nan)
    open_ended = [
        names[j]
        for j, each in zip(chosen, ends, strict=True)
        if j in object.kept and np.isnan(each).any()
    ]
    if open_ended:
        warn(f"the likelihood is too flat to bound {listing(open_ended)} on one side, which is NA.")
    if len(chosen) == 1:
        return NamedVector(ends[0], percent_labels(level))
    return NamedMatrix(ends, [names[j] for j in chosen], percent_labels(level))


def _profile(
    model: GeneralizedModel, column: int, spacing: float, reach: float
) -> tuple[Floats, Floats]:
    """Values of one coefficient, and the signed root of what holding it there costs."""
    free, estimate = model.kept[model.kept != column], model.coefficient_matrix[column, 0]
    points = {estimate: 0.0}
    for sign in (-1, 1):
        point = model.scored.point
        for step in range(1, _MAX_STEPS + 1):
            held = np.zeros(model.design.width)
            held[column] = estimate + sign * step * spacing
            try:
                fit = model.scoring().restricted(free, held).run(replace(point, is_feasible=False))
            except DataError:
                break  # No valid means lie further out.
            root = math.sqrt(max(fit.deviance - model.deviance(), 0) / model.dispersion)
            points[held[column]], point = sign * root, fit.point
            if root >= reach:
                break
    values, roots = np.array(sorted(points.items())).T
    return values, roots
