"""R's ``m$name`` for a generalised linear model."""

from typing import Any

from regress.base.algebra.householder import qr_R
from regress.inference.parts import Makers, decomposition, least_squares_parts
from regress.models.generalized.model import GeneralizedModel

_ORDER = (
    *("coefficients", "residuals", "fitted.values", "effects", "R", "rank", "qr", "family"),
    *("linear.predictors", "deviance", "aic", "null.deviance", "iter", "weights", "prior.weights"),
    *("df.residual", "df.null", "y", "converged", "boundary", "model", "na.action", "x", "call"),
    *("formula", "terms", "data", "offset", "control", "method", "contrasts", "xlevels"),
)


def part_makers(model: GeneralizedModel) -> Makers:
    """For each of R's parts in order, what works it out; None for one that this fit lacks."""
    by_row, scored, shared = model.by_used_row, model.scored, least_squares_parts(model)
    makers = shared | {
        "residuals": lambda: model.without_gaps(model.residuals("working")),
        "R": lambda: _triangle(model),
        "family": model.family,
        "linear.predictors": lambda: model.without_gaps(model.predict()),
        "deviance": model.deviance,
        "aic": model.AIC,
        "null.deviance": lambda: model.null_deviance,
        "iter": lambda: scored.iterations,
        "weights": lambda: by_row(model.working_weights),
        "prior.weights": lambda: by_row(model.prior_weights),
        "df.null": lambda: model.null_df,
        "y": lambda: by_row(model.observations("y").response()[:, 0]),
        "converged": lambda: scored.converged,
        "boundary": lambda: scored.boundary,
        "formula": lambda: model.call.formula,
        "data": lambda: model.call.arguments.get("data"),
        # Unlike lm, R's glm names these even when they are NULL.
        "offset": shared["offset"] or type(None),
        "contrasts": shared["contrasts"] or type(None),
        "control": lambda: model.control,
        "method": lambda: "glm.fit",
    }
    return {name: makers[name] for name in _ORDER} | model.own_parts()


def _triangle(model: GeneralizedModel) -> Any:
    triangle = qr_R(decomposition(model))
    return triangle.set_axis(triangle.columns[: len(triangle)])
