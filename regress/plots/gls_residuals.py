"""The residual plot of a fit by generalised least squares."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from regress.plots.canvas import add_grid, one_axes
from regress.plots.marks import MARKS, draw_marks, draw_rule
from regress.plots.style import FRAME, Style, line_look

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from regress.models.correlated.model import GlsModel


def plot_gls(x: GlsModel, *, ax: Axes | None = None, **options: Any) -> Axes:
    """Draw the standardized residuals against the fitted values (R's ``plot.gls``).

    Examples
    --------
    >>> plot(gls("dist ~ speed", data("cars"), weights="~ speed")).get_ylabel()
    'Standardized residuals'
    """
    style, axes = Style(options, (*FRAME, *MARKS), plot_gls), one_axes(ax)
    across, up = (x.without_gaps(v).to_numpy() for v in (x.fitted(), x.residuals("pearson")))
    add_grid(axes)
    draw_marks(axes, across, up, slice(None), style)
    draw_rule(axes, "h", 0, line_look(1))
    style.frame(axes, None, "Fitted values", "Standardized residuals")
    return axes
