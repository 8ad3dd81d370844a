"""Pictures of local regressions."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from regress.errors import ArgumentError
from regress.language.scope import ArgumentText
from regress.models.smoothers.loess_call import loess_smooth
from regress.plots.additions import lines
from regress.plots.canvas import one_axes
from regress.plots.marks import MARKS, draw_marks
from regress.plots.scatter import plot_against
from regress.plots.style import FRAME, Style
from regress.plots.variables import index_of, variables_to_plot

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from regress.models.smoothers.loess_fit import LoessModel


def plot_loess(x: LoessModel, *, ax: Axes | None = None, **options: Any) -> Axes:
    """The points, as in R, and the smooth through them. The options are those of `plot`."""
    if len(x.divisor) > 1:
        raise ArgumentError(
            "plot() draws a loess of one predictor; for two, contour its predict()."
        )
    style, axes = Style(options, (*FRAME, *MARKS), plot_loess), one_axes(ax)
    across = x.smoother.x[:, 0]
    draw_marks(axes, across, x.smoother.y, slice(None), style)
    grid = np.linspace(across.min(), across.max(), 200)
    axes.plot(grid, x.predict(grid), **style.line())
    style.frame(axes, None, x._names[0], x.terms.variable_labels[0])
    return axes


def scatter_smooth(
    x: Any,
    y: Any = None,
    span: float = 2 / 3,
    degree: int = 1,
    family: str = "symmetric",
    *,
    evaluation: int = 50,
    lpars: Mapping[str, Any] | None = None,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """A scatterplot with the curve of `loess_smooth` (R's ``scatter.smooth``).

    Parameters
    ----------
    x, y
        Two vectors, one, or a formula and its data, as in `plot`.
    span, degree, family, evaluation
        As in `loess_smooth`.
    lpars : dict, optional
        The curve's ``col``, ``lty`` and ``lwd``.
    ax : Axes, optional
    **options
        R's graphical parameters, for the points and the frame.

    Returns
    -------
    Axes

    Examples
    --------
    >>> len(scatter_smooth("dist ~ speed", data("cars")).lines[0].get_xdata())
    50
    """
    labels = ArgumentText(scatter_smooth, "x", x), ArgumentText(scatter_smooth, "y", y)
    variables, rows, has_response = variables_to_plot(x, y, options, labels)
    if len(variables) > 2 or any(each.levels is not None for each in variables):
        raise ArgumentError("scatter_smooth() takes one numeric x and one numeric y.")
    up, *others = variables if has_response else variables[::-1]
    across = others[0] if others else index_of(up)
    curve = loess_smooth(across.numbers[rows], up.numbers[rows], span, degree, family, evaluation)
    plot_against(up, [across], rows, axes := one_axes(ax), options)
    return lines(curve, ax=axes, **(lpars or {}))
