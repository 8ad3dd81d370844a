"""The pictures of a mixed model: its residuals, and its random effects."""

from __future__ import annotations

from itertools import combinations
from typing import TYPE_CHECKING, Any

import numpy as np

from regress.distributions import qnorm
from regress.errors import ArgumentError
from regress.models.mixed.effects import RandomEffects
from regress.models.mixed.model import MixedModel
from regress.plots.canvas import (
    BLUE,
    GREY,
    add_grid,
    axes_grid,
    check_panel_count,
    draw_points,
    drawn,
    set_labels,
    set_ticks,
)
from regress.plots.quantiles import normal_scores

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_CROWD = 5000


def plot_residuals(
    x: MixedModel,
    *,
    main: str | None = None,
    xlab: str = "fitted(.)",
    ylab: str = 'resid(., type = "pearson")',
    ax: Any = None,
) -> Axes | Figure:
    """Draw the Pearson residuals against the fitted values (lme4's ``plot``)."""
    (axes,) = panels = axes_grid(ax, 1)
    add_grid(axes)
    axes.axhline(0, color=GREY, linewidth=1)
    draw_points(axes, x.means, x.pearson_residuals, BLUE, is_crowded=len(x.means) > _CROWD)
    set_labels(axes, main, xlab, ylab)
    return drawn(panels)


def plot_effects(x: RandomEffects, *, ax: Any = None) -> Axes | Figure:
    """Draw a factor's one effect against normal quantiles, or each pair of its effects."""
    pictures = []
    for name, frame in x._frames.items():
        columns = [(str(label), each.to_numpy()) for label, each in frame.items()]
        if len(columns) == 1:
            columns.insert(0, ("Standard normal quantiles", normal_scores(columns[0][1])))
        pictures += [(name, *pair) for pair in combinations(columns, 2)]
    check_panel_count(len(pictures), "Choose factors with ranef(m, whichel=).")
    panels = axes_grid(ax, len(pictures))
    for axes, (name, (xlab, across), (ylab, up)) in zip(panels, pictures, strict=True):
        add_grid(axes)
        draw_points(axes, across, up, BLUE, is_crowded=len(up) > _CROWD)
        set_labels(axes, name, xlab, ylab)
    return drawn(panels)


def dotplot(x: RandomEffects, *, ax: Any = None) -> Axes | Figure:
    """Draw each random effect on its 95% interval, in order of size (lme4's ``dotplot``).

    Examples
    --------
    >>> dotplot(ranef(lmer("bright ~ (1 | operator)", data("pulp")))).get_title()
    'operator'
    """
    if not isinstance(x, RandomEffects):
        raise ArgumentError("dotplot() draws random effects: write dotplot(ranef(model)).")
    pictures = [(name, j) for name, frame in x._frames.items() for j in range(frame.shape[1])]
    check_panel_count(len(pictures), "Choose factors with ranef(m, whichel=).")
    panels = axes_grid(ax, len(pictures))
    for axes, (name, j) in zip(panels, pictures, strict=True):
        frame = x._frames[name]
        order, places = np.argsort(frame.iloc[:, 0].to_numpy()), np.arange(len(frame))
        effects = frame.to_numpy()[order, j]
        axes.axvline(0, color=GREY, linewidth=1)
        if x.spreads:
            margins = qnorm(0.975) * x.spreads[name].to_numpy()[order, j]
            axes.hlines(places, effects - margins, effects + margins, colors="black", linewidth=0.8)
        draw_points(axes, effects, places, BLUE, face=BLUE, is_crowded=len(places) > _CROWD)
        set_ticks(axes, "y", places, frame.index[order])
        set_labels(axes, name, frame.columns[j])
    return drawn(panels)
