"""The data with the fitted curve and its confidence and prediction bands."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from regress.arguments import checked_level
from regress.base.conversion import to_python
from regress.base.values import Coded, Floats, Logical, as_text, take, with_array
from regress.design.spec import variable_name
from regress.dispatch import verb
from regress.errors import ArgumentError, DataError, choose, listing, warn
from regress.inference.confint import t_multiplier
from regress.inference.predict import predict
from regress.models.linear.lm import LinearModel
from regress.plots.canvas import (
    BLUE,
    INK,
    PALETTE,
    add_legend,
    one_axes,
)
from regress.plots.predictors import input_variable, inputs_of
from regress.plots.style import FRAME, LINES, POINTS, Style
from regress.plots.variables import Variable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_GRID_SIZE = 200


@verb
def plot_fit(
    model: LinearModel,
    interval: str = "both",
    level: float = 0.95,
    *,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Plot the data, the fitted curve and its bands (R's ``predict`` with ``matlines``).

    The model has one numeric predictor, in any transformations, and at most one factor, which
    gives a curve for each level. The response is on the scale of the model.

    Parameters
    ----------
    model : model
    interval : {"both", "confidence", "prediction", "none"}
        The confidence band is shaded, and the prediction band dashed.
    level : float
    ax : Axes, optional
    **options
        R's ``main``, ``sub``, ``xlab``, ``ylab``, ``xlim``, ``ylim``, ``pch``, ``cex``, and for
        the curves ``col``, ``lty`` and ``lwd``.

    Returns
    -------
    Axes

    Examples
    --------
    >>> axes = plot_fit(lm("dist ~ poly(speed, 2)", data("cars")))
    >>> [text.get_text() for text in axes.get_legend().get_texts()]
    ['Fit', '95% confidence', '95% prediction']
    """
    rows = model.observations("plot_fit")
    kind = choose("interval", interval, ("both", "confidence", "prediction", "none"))
    bands = [each for each in ("confidence", "prediction") if kind in (each, "both")]
    percent = f"{100 * checked_level('level', level):g}%"
    if bands and not model.residual_df:
        raise DataError(
            'with no residual degrees of freedom there is no band; use interval="none".'
        )
    x, factor = _predictors(model)
    if "prediction" in bands and rows.weights is not None:
        warn("the fit is weighted, and the prediction band is for a response of weight 1.")
    across, up = x.numbers, rows.response()[:, 0]
    groups = _groups(factor, len(up))
    palette = BLUE if factor is None else (BLUE, *PALETTE[1:3], *PALETTE[4:], PALETTE[0])
    style = Style(options, (*FRAME, *POINTS, *LINES), plot_fit, col=palette, lwd=1.5)
    axes = one_axes(ax)
    key: dict[str, Any] = {}
    for number, (name, members) in enumerate(groups.items()):
        look = style.line(number)
        style.but(col=INK if factor is None else look["color"]).points(axes, across, up, members)
        grid, fit, error = _curve(model, x, factor, members)
        key[name] = axes.plot(grid, fit, **look)[0]
        for band in bands:
            noise = model.dispersion * (band == "prediction")
            margin = t_multiplier(level, model.residual_df) * np.sqrt(error**2 + noise)
            handle = _draw_band(axes, band, grid, fit - margin, fit + margin, look["color"])
            if number == len(groups) - 1:
                key[f"{percent} {band}"] = handle
    add_legend(
        axes,
        list(key.values()),
        key,
        None if factor is None else factor.label,
        loc=_corner(across, up),
    )
    style.frame(axes, xlab=x.label, ylab=variable_name(model.terms, 0))
    x.mark_dates(axes, "x")
    return axes


def _corner(x: Floats, y: Floats) -> str:
    """Where a trend leaves room. Matplotlib's search is slow among many points."""
    return "upper left" if (x - x.mean()) @ (y - y.mean()) >= 0 else "upper right"


def _draw_band(axes: Axes, band: str, x: Floats, low: Floats, high: Floats, colour: Any) -> Any:
    if band == "confidence":
        return axes.fill_between(x, low, high, color=colour, alpha=0.2, linewidth=0)
    return axes.plot(x, low, x, high, color=colour, linestyle="--", linewidth=1)[0]


def _predictors(model: LinearModel) -> tuple[Variable, Variable | None]:
    """The numeric predictor, and the factor if there is one."""
    terms, frame = model.terms, model.observations("plot_fit").frame
    found: dict[str, Variable] = {}
    numeric: dict[str, None] = {}
    for number in (*terms.predictors, *terms.offsets):
        names = inputs_of(model, number)
        each = [input_variable(model, name, "plot_fit") for name in names]
        for variable in each or [Variable(variable_name(terms, number), frame.variable(number))]:
            found[variable.label] = variable
            if number not in model.design.levels and not isinstance(
                variable.value, Coded | Logical
            ):
                numeric[variable.label] = None
    factors = [variable for label, variable in found.items() if label not in numeric]
    if len(numeric) != 1 or len(factors) > 1:
        raise ArgumentError(
            "plot_fit() needs one numeric predictor and at most one factor, but this model has "
            f"{listing(found) or 'no predictor'}. Try termplot() or avPlots()."
        )
    return found[next(iter(numeric))], factors[0] if factors else None


def _groups(factor: Variable | None, count: int) -> dict[str, Any]:
    """The rows of each curve, by its name."""
    if factor is None:
        return {"Fit": np.arange(count)}
    codes = factor.numbers
    distinct, first = np.unique(codes, return_index=True)
    if len(distinct) > 20:
        raise DataError(f"{factor.label} has {len(distinct)} levels, and the limit is 20 curves.")
    names = as_text(take(factor.value, first))
    return {
        names.levels[name]: np.flatnonzero(codes == code)
        for name, code in zip(names.values, distinct, strict=True)
    }


def _curve(
    model: LinearModel, x: Variable, factor: Variable | None, members: Any
) -> tuple[Floats, Floats, Floats]:
    """A grid over these rows' range, with the fitted values and their standard errors."""
    seen = x.numbers[members]
    if not all(inputs_of(model, i) for i in (*model.terms.predictors, *model.terms.offsets)):
        # New data cannot stand in for gala$Area, so the curve goes through the fitted rows.
        own = predict(model, se_fit=True)
        fit, error = (own[part].dropna().to_numpy()[members] for part in ("fit", "se.fit"))
        grid, first = np.unique(seen, return_index=True)
        return grid, fit[first], error[first]
    grid = np.linspace(seen.min(), seen.max(), _GRID_SIZE)
    column = grid.reshape(-1, *np.shape(to_python(x.value))[1:])
    newdata = {x.label: to_python(with_array(x.value, column))}
    if factor is not None:
        newdata[factor.label] = to_python(take(factor.value, members[:1].repeat(_GRID_SIZE)))
    new = predict(model, newdata, se_fit=True)
    return grid, new["fit"].to_numpy(), new["se.fit"].to_numpy()
