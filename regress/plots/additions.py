"""What is added to a plot that is already there: straight lines, curves and points."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from regress.arguments import (
    finite_numbers,
)
from regress.dispatch import checked_model, verb
from regress.errors import ArgumentError, warn
from regress.fitting.model import Model
from regress.plots.canvas import (
    current_axes,
)
from regress.plots.marks import MARKS, draw_line, draw_marks, draw_rule
from regress.plots.style import LINES, Style
from regress.plots.variables import coordinates, recycled_positions

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def abline(
    a: Any = None,
    b: float | None = None,
    h: Any = None,
    v: Any = None,
    reg: Model | None = None,
    coef: Any = None,
    untf: bool = False,
    *,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Add straight lines to the current plot, leaving its limits alone (R's ``abline``).

    Parameters
    ----------
    a, b : float
        The intercept and the slope. `a` alone may be a model, or both numbers.
    h, v : float or list
        The heights of horizontal lines, and the positions of vertical ones.
    reg : model
    coef : pair of floats
    untf : bool
        On logarithmic axes, whether the line is in the original units and not in their base-10
        logarithms.
    ax : Axes, optional
    **options
        R's ``col``, ``lty`` and ``lwd``, which are recycled over the lines.

    Returns
    -------
    Axes

    Examples
    --------
    >>> cars = data("cars")
    >>> axes = plot("dist ~ speed", cars)
    >>> abline(lm("dist ~ speed", cars), col="red") is axes
    True
    """
    style = Style(options, (*LINES, "label", "xpd"), abline)
    sloping = [each for each in (a, reg, coef) if each is not None]
    if (
        len(sloping) > 1
        or (b is not None and a is None)
        or not (sloping or h is not None or v is not None)
    ):
        raise ArgumentError("abline() takes one model, or an intercept and a slope, or h= or v=.")
    line = _intercept_and_slope(sloping[0], b) if sloping else None
    flat = [
        (side, position)
        for side, given in (("h", h), ("v", v))
        if given is not None
        for position in recycled_positions(**{side: given})[0]
    ]
    axes = current_axes(ax, "abline")
    if line is not None:
        draw_line(
            axes, *line, {**style.line(), **style.clipping, "label": options.get("label")}, untf
        )
    for number, (side, position) in enumerate(flat, len(sloping)):
        draw_rule(
            axes,
            side,
            position,
            {**style.line(number), "label": None if number else options.get("label")},
        )
    return axes


def _intercept_and_slope(a: Any, b: Any) -> tuple[float, float]:
    if isinstance(a, Model) and b is None:
        model = checked_model(a, "abline", Model)
        estimates = np.nan_to_num(np.asarray(model.coefficients))
        if not model.terms.intercept and len(estimates) != 1:
            raise ArgumentError("with no intercept, a model is a line only if it has one slope.")
        if len(estimates) > 2:
            warn(f"only using the first two of {len(estimates)} regression coefficients.")
        numbers = np.append(estimates, 0)[:2] if model.terms.intercept else np.append(0, estimates)
    elif b is None:
        numbers = finite_numbers("a", a)
    else:
        numbers = np.append(finite_numbers("a", a), finite_numbers("b", b))
    if len(numbers) != 2:
        raise ArgumentError(
            f"a line has an intercept and a slope, two numbers, but abline() got {len(numbers)}. "
            "For a horizontal line write h=."
        )
    return numbers[0], numbers[1]


@verb
def lines(
    x: Any, y: Any = None, type: str | None = None, *, ax: Axes | None = None, **options: Any
) -> Axes:
    """Join points, in the order given, on the current plot (R's ``lines``).

    Parameters
    ----------
    x, y
        Two vectors, a formula and its data, or one result with parts x and y, as from `lowess`.
    type : str, optional
        As in `plot`.
    ax : Axes, optional
    **options
        R's ``col``, ``lty`` and ``lwd``, and ``label`` for a legend.

    Returns
    -------
    Axes

    Examples
    --------
    >>> cars = data("cars")
    >>> axes = plot("dist ~ speed", cars)
    >>> len(lines(cars["speed"], fitted(lm("dist ~ poly(speed, 2)", cars)), lty=2).lines)
    1
    """
    return _add_marks("lines", x, y, ax, {**options, "type": type})


@verb
def points(
    x: Any, y: Any = None, type: str | None = None, *, ax: Axes | None = None, **options: Any
) -> Axes:
    """Add points to the current plot (R's ``points``).

    Parameters
    ----------
    x, y
        Two vectors, a formula and its data, or one result with parts x and y.
    type : str, optional
        As in `plot`.
    ax : Axes, optional
    **options
        R's ``col``, ``pch``, ``cex`` and ``bg``, and ``label`` for a legend.

    Returns
    -------
    Axes

    Examples
    --------
    >>> axes = plot("dist ~ speed", data("cars"))
    >>> len(points(15.4, 42.98, pch=19, col="red").collections)
    2
    """
    return _add_marks("points", x, y, ax, {**options, "type": type})


def _add_marks(name: str, x: Any, y: Any, ax: Axes | None, options: dict[str, Any]) -> Axes:
    across, up, rows = coordinates(name, x, y, options)
    style = Style(options, (*MARKS, "legend"), type="l" if name == "lines" else "p")
    axes = current_axes(ax, name)
    dots = draw_marks(axes, across, up, rows, style)
    if axes.get_legend() is None:
        style.key(axes, dots)
    return axes
