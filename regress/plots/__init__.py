"""R's plots, drawn with matplotlib, which loads only when one is drawn."""

from regress.plots.added_variables import avPlots
from regress.plots.additions import abline, lines, points
from regress.plots.bands import plot_fit
from regress.plots.ellipses import confidenceEllipse
from regress.plots.generics import pairs, plot
from regress.plots.interactions import interaction_plot
from regress.plots.powers import boxcox
from regress.plots.quantiles import halfnorm, qqline, qqnorm
from regress.plots.simulations import (
    shade_ci,
    shade_confidence_interval,
    shade_p_value,
    shade_pvalue,
    visualise,
    visualize,
)
from regress.plots.terms import termplot

__all__ = [
    "abline",
    "avPlots",
    "boxcox",
    "confidenceEllipse",
    "halfnorm",
    "interaction_plot",
    "lines",
    "pairs",
    "plot",
    "plot_fit",
    "points",
    "qqline",
    "qqnorm",
    "shade_ci",
    "shade_confidence_interval",
    "shade_p_value",
    "shade_pvalue",
    "termplot",
    "visualise",
    "visualize",
]
