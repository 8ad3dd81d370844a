"""R's ``m$name`` for models fitted by least squares. Each part is worked out when asked for."""

from collections.abc import Callable
from typing import Any

import numpy as np

from regress.base.algebra.householder import QR, qr, qr_qty
from regress.base.values import Floats
from regress.dispatch import verb
from regress.fitting.least_squares import LeastSquaresFit
from regress.fitting.model import Model
from regress.inference.model_matrix import contrasts_of
from regress.results.display import NamedList
from regress.results.labelled import AnnotatedVector, NamedMatrix

Makers = dict[str, Callable[[], Any] | None]


def least_squares_parts(model: LeastSquaresFit) -> Makers:
    """The parts that ``lm`` and ``glm`` have in common; None for one that this fit lacks."""
    has_offset = bool(model.terms.offsets) or "offset" in model.call.arguments
    optional = {
        "na.action": (model.source.dropped, model.na_action),
        "offset": (has_offset, lambda: np.array(model.observations("offset").offset())),
        "contrasts": (model.design.contrasts, lambda: NamedList(contrasts_of(model.design))),
        "x": (model.call.arguments.get("x"), model.model_matrix),
    }
    return Model.part_makers(model) | {
        "effects": model.effects,
        "rank": lambda: model.rank,
        "assign": lambda: np.array(model.design.assign),
        "qr": lambda: decomposition(model),
        **{name: make if is_present else None for name, (is_present, make) in optional.items()},
    }


@verb
def na_action(object: Model) -> AnnotatedVector | None:
    """The rows that a model left out for their missing values, or None (R's ``na.action``).

    Parameters
    ----------
    object : model

    Returns
    -------
    NamedVector or None
        Their positions from 1, under their labels.

    Examples
    --------
    >>> na_action(lm("Solar.R ~ Wind", data("airquality"))).tolist()
    [5, 6, 11, 27, 96, 97, 98]
    """
    if not object.source.dropped:
        return None
    rows = object.observations("na_action").frame.rows
    places = np.flatnonzero(~np.asarray(rows.is_complete))
    gaps = AnnotatedVector(places + 1, rows.chosen_labels[places])
    gaps.attributes = {"class": object.call.extras.na_action.removeprefix("na.")}
    return gaps


def _weighted(model: LeastSquaresFit, values: Floats) -> Floats:
    """Each row of positive weight, times the root of that."""
    weights = model.working_weights
    return values if weights is None else (values.T * np.sqrt(weights)).T[weights > 0]


def decomposition(model: LeastSquaresFit) -> QR:
    """The QR decomposition of the weighted X, which the fit itself never holds."""
    rows, weights = model.observations("qr"), model.working_weights
    labels = rows.frame.rows.labels[slice(None) if weights is None else weights > 0]
    x = _weighted(model, rows.design_rows.matrix())
    return qr(NamedMatrix(x, labels, list(model.design.names)), model.tolerance)


@verb
def effects(object: LeastSquaresFit) -> AnnotatedVector:
    """The response in the orthogonal basis of the fit (R's ``effects``).

    Parameters
    ----------
    object : model

    Returns
    -------
    NamedVector
        One for each coefficient, whose squares are the sequential sums of squares, and then
        unnamed ones, whose squares add up to the residual sum.

    Examples
    --------
    >>> effects(lm("dist ~ speed", data("cars"))).head(2)
    (Intercept)       speed
      -303.9145    145.5523
    """
    values = np.asarray(qr_qty(decomposition(object), _weighted(object, object.working_response)))
    names = [*object.kept_names, *[""] * (len(values) - object.rank)]
    result = AnnotatedVector(values, names)
    result.attributes = {"assign": np.array(object.design.assign), "class": "coef"}
    return result
