"""The picture of a local regression."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from regress.errors import ArgumentError
from regress.plots.canvas import one_axes
from regress.plots.marks import MARKS, draw_marks
from regress.plots.style import FRAME, Style

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from regress.models.smoothers.local_fit import LoessModel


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
