"""The coefficients of quantile regressions, against the quantile."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from regress.arguments import checked_level, flag
from regress.base.values import Floats
from regress.distributions.norm import qnorm
from regress.inference.confint import picked, t_multiplier
from regress.numerics.triangle import solve
from regress.plots.canvas import FILL, RED, axes_grid, check_panel_count, drawn
from regress.plots.marks import MARKS, draw_marks, draw_rule
from regress.plots.style import FRAME, Style, line_look

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from regress.models.robust.rq_fit import QuantileModels
    from regress.models.robust.rq_summary import QuantileSummaries


def plot_fits(
    x: QuantileModels, parm: Any = None, ols: bool = True, *, ax: Any = None, **options: Any
) -> Axes | Figure:
    """Draw each coefficient across the quantiles, with that of least squares as a line.

    Examples
    --------
    >>> plot(rq("dist ~ speed", [0.1, 0.9], data("cars")), "speed").get_title()
    'speed'
    """
    style = Style(options, (*FRAME, *MARKS), plot_fits, type="b", pch=20)
    return _panels(x, None, 0.0, picked(parm, x.design.names), ols, ax, style)


def plot_summaries(
    x: QuantileSummaries,
    parm: Any = None,
    level: float = 0.9,
    ols: bool = True,
    *,
    ax: Any = None,
    **options: Any,
) -> Axes | Figure:
    """The same with bands: the rank intervals, or those of the standard errors at `level`.

    Examples
    --------
    >>> len(plot(summary(rq("dist ~ speed", [0.25, 0.75], data("cars")))).axes)
    2
    """
    style = Style(options, (*FRAME, *MARKS), plot_summaries, type="b", pch=20)
    tables = np.array([each.coefficients for each in x])
    bands = tables[..., 1:]
    if tables.shape[2] == 4:
        reach = qnorm((1 + checked_level("level", level)) / 2)
        bands = tables[..., :1] + reach * tables[..., 1:2] * [-1, 1]
    multiplier = t_multiplier(level, x.model.test_df)
    return _panels(x.model, bands, multiplier, picked(parm, x.model.design.names), ols, ax, style)


def _panels(
    model: QuantileModels,
    bands: Floats | None,
    multiplier: float,
    chosen: Any,
    ols: bool,
    ax: Any,
    style: Style,
) -> Axes | Figure:
    check_panel_count(len(chosen), "Choose coefficients with parm=.")
    rows, taus, estimates = model.source, np.array(model.taus), model.coef().to_numpy()
    plain = solve(rows.triangle(), rows.design.width, rows.count)
    variances = plain.unscaled_covariance.diagonal() * plain.residual_products[0, 0] / model.test_df
    panels = axes_grid(ax, len(chosen))
    for axes, j in zip(panels, chosen, strict=True):
        if bands is not None:
            # An endless interval is drawn as far as the other values reach.
            seen = np.append(bands[:, j][np.abs(bands[:, j]) < 1e308], estimates[j])
            ends = np.clip(bands[:, j], seen.min(), seen.max())
            axes.fill_between(taus, *ends.T, color=FILL, linewidth=0)
        draw_marks(axes, taus, estimates[j], slice(None), style)
        if flag("ols", ols):
            centre, margin = plain.coefficients[j, 0], multiplier * np.sqrt(variances[j])
            lines = {centre - margin: 2, centre + margin: 2, centre: 1}
            axes.update_datalim([(taus[0], height) for height in lines])
            axes.autoscale_view()
            for height, kind in lines.items():
                draw_rule(axes, "h", height, line_look(RED, kind))
        style.frame(axes, model.design.names[j], "tau", "")
    return drawn(panels)
