"""The Box-Cox profile, with the interval of powers that the data support."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from regress.arguments import (
    finite_numbers,
    numeric_column,
)
from regress.base.values import Floats
from regress.design.formulas import is_formula
from regress.diagnostics.lowess import Curve
from regress.dispatch import checked_model, verb
from regress.distributions import qchisq
from regress.errors import ArgumentError, DataError
from regress.models.linear.boxcox import boxcox_profile
from regress.models.linear.lm import LinearModel
from regress.numerics.interpolation import spline_points
from regress.plots.canvas import (
    PLAIN,
    one_axes,
)
from regress.plots.drawn import Drawn
from regress.plots.marks import draw_rule
from regress.plots.style import FRAME, LINES, Style, line_look

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class PowerProfile(Drawn, Curve):
    """The powers ``x`` and their log-likelihoods ``y``, with the `axes` if they were drawn."""


def boxcox(
    object: Any,
    lambda_: Any = None,
    plotit: bool = True,
    interp: bool | None = None,
    eps: float = 1 / 50,
    xlab: str = "λ",
    ylab: str = "log-Likelihood",
    *,
    data: Any = None,
    subset: Any = None,
    weights: Any = None,
    ax: Axes | None = None,
    **options: Any,
) -> PowerProfile:
    """The log-likelihood of each power of the response (``boxcox`` of R's MASS).

    The plot marks the best power and its 95% confidence interval.

    Parameters
    ----------
    object : model or str
    lambda_ : list, optional
        The powers; by default -2 to 2 in steps of 0.1.
    plotit : bool
    interp : bool, optional
        Whether to return 100 points of a spline through the profile. By default true when
        plotting fewer than 100 powers.
    eps : float
        Powers this near zero are computed by a series.
    xlab, ylab : str
    data, subset, weights
        With a formula, as in `lm`.
    ax : Axes, optional
    **options
        R's ``main``, ``sub``, ``xlim``, ``ylim``, ``col``, ``lty`` and ``lwd``.

    Returns
    -------
    PowerProfile
        A list of ``x`` and ``y``. Its attribute ``axes`` is the Axes drawn on, or None.

    Examples
    --------
    >>> profile = boxcox(lm("dist ~ speed", data("cars")))
    >>> show(profile["x"][profile["y"].argmax()])
    [1] 0.4242424
    """
    style = Style(options, (*FRAME, *LINES), boxcox)
    fitting = {"data": data, "subset": subset, "weights": weights}
    if is_formula(object):
        if hasattr(lambda_, "columns"):
            raise ArgumentError("the second argument is lambda_; pass the frame as data=.")
        object = LinearModel.on_behalf_of(boxcox, object, **fitting)
    elif any(each is not None for each in fitting.values()):
        raise ArgumentError("data, subset and weights go with a formula; a model has its own.")
    if interp is None:
        interp = plotit and (lambda_ is None or len(numeric_column("lambda_", lambda_)) < 100)
    profile = PowerProfile(
        dict(boxcox_profile(checked_model(object, "boxcox", LinearModel), lambda_, interp, eps))
    )
    if plotit:
        if not np.ptp(profile["x"]):
            raise ArgumentError("a plot needs two or more powers; for one pass plotit=False.")
        axes, order = one_axes(ax), np.argsort(profile["x"])
        _draw_profile(axes, profile["x"][order], profile["y"][order], style)
        style.frame(axes, xlab=xlab, ylab=ylab)
        profile.on(axes)
    return profile


@verb
def logtrans(
    object: LinearModel,
    *,
    alpha: Any = None,
    plotit: bool = True,
    interp: bool | None = None,
    xlab: Any = "alpha",
    ylab: Any = "log Likelihood",
    ax: Axes | None = None,
    **options: Any,
) -> PowerProfile:
    """The log-likelihood of each shift `alpha` in ``log(y + alpha)`` (MASS's ``logtrans``).

    By default the least shifted value runs from 0.5 to 6. The rest is as in `boxcox`.

    Examples
    --------
    >>> logtrans(lm("dist ~ speed", data("cars")), alpha=range(0, 50, 5)).axes.get_xlabel()
    'alpha'
    """
    style, rows = Style(options, (*FRAME, *LINES), logtrans), object.observations("logtrans")
    if rows.frame.offset is not None or rows.weights is not None:
        raise ArgumentError("logtrans() takes a model with no weights and no offset.")
    y = rows.response()[:, 0]
    shifts = np.arange(2, 25) / 4 - y.min() if alpha is None else finite_numbers("alpha", alpha)
    if not len(shifts) or shifts.min() + y.min() <= 0 or not object.residual_df:
        raise DataError(f"logtrans() needs residuals, and every alpha above {-y.min():g}.")
    heights = np.empty(len(shifts))
    for i, shift in enumerate(shifts):
        logs = np.log(y + shift)
        effects = sum(logs[part] @ q for part, q in object.basis_blocks("logtrans"))
        left = sum(np.sum((logs[p] - q @ effects) ** 2) for p, q in object.basis_blocks("logtrans"))
        heights[i] = -len(y) / 2 * np.log(left) - logs.sum()
    if (plotit and len(shifts) < 100 if interp is None else interp) and len(shifts) > 1:
        shifts, heights = spline_points(shifts, heights, 100)
    profile = PowerProfile({"x": shifts, "y": heights})
    if plotit:
        axes, order = one_axes(ax), np.argsort(shifts)
        _draw_profile(axes, shifts[order], heights[order], style)
        style.frame(axes, xlab=xlab, ylab=ylab)
        profile.on(axes)
    return profile


def _draw_profile(axes: Axes, x: Floats, y: Floats, style: Style) -> None:
    best, dotted = int(np.argmax(y)), line_look("black", "dotted")
    cutoff = y[best] - float(qchisq(0.95, 1)) / 2
    axes.update_datalim([(x[best], cutoff)])
    axes.plot(x, y, **style.line())
    draw_rule(axes, "h", cutoff, dotted)
    axes.text(0.02, cutoff, "95%", va="bottom", transform=axes.get_yaxis_transform(), **PLAIN)
    # An end of the interval, or a maximum, that lies beyond the powers is not marked.
    marks = [(x[best], y[best])] if 0 < best < len(x) - 1 else []
    for i in np.flatnonzero(np.diff(y > cutoff)):
        marks.append((x[i] + (cutoff - y[i]) * (x[i + 1] - x[i]) / (y[i + 1] - y[i]), cutoff))
    bottom = axes.get_ylim()[0]
    for power, height in marks:
        axes.plot([power, power], [bottom, height], scaley=False, **dotted)
    axes.set_ylim(bottom=bottom)
