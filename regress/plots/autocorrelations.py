"""The picture of `acf` and `pacf`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from regress.arguments import checked_level
from regress.distributions.norm import qnorm
from regress.plots.canvas import one_axes
from regress.plots.marks import MARKS, draw_marks, draw_rule
from regress.plots.style import FRAME, Style, line_look

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from regress.classical.acf_pacf_box import Autocorrelations

_LABELS = {"correlation": "ACF", "covariance": "ACF (cov)", "partial": "Partial ACF"}


def plot_acf(
    x: Autocorrelations, ci: float = 0.95, *, ax: Axes | None = None, **options: Any
) -> Axes:
    """Draw a spike at each lag, and the limits for white noise at the level `ci` (0 for none).

    The options are ``ci_col`` and those of `plot`.

    Examples
    --------
    >>> plot(acf(data("Nile"), plot=False)).get_ylabel()
    'ACF'
    """
    style = Style(options, (*FRAME, *MARKS, "ci_col"), plot_acf, type="h", ci_col="blue")
    look, has_limits = line_look(style.given["ci_col"], 2), ci and x.type != "covariance"
    limit = qnorm((1 + checked_level("ci", ci)) / 2) / np.sqrt(x.n_used) if has_limits else 0
    axes = one_axes(ax)
    axes.update_datalim([(0, -limit), (0, limit)], updatex=False)
    draw_marks(axes, x.lag.ravel(), x.acf.ravel(), slice(None), style)
    draw_rule(axes, "h", 0, line_look(1))
    for height in (-limit, limit) if has_limits else ():
        draw_rule(axes, "h", height, look)
    style.frame(axes, f"Series  {x.series}", "Lag", _LABELS[x.type])
    return axes
