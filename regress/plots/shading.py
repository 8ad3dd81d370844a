"""The shading that is added with ``+`` to the result of `visualize`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.arguments import (
    numbers,
)
from regress.base.values import Floats
from regress.errors import ArgumentError
from regress.plots.canvas import (
    set_labels,
)
from regress.plots.colours import one_colour
from regress.plots.simulations import PANELS, Panel, curve_points
from regress.resampling.infer.intervals import ENDS
from regress.resampling.infer.reading import (
    Term,
    checked_direction,
    matched,
    observed_values,
)
from regress.resampling.infer.theory import Theoretical

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D


@dataclass(frozen=True, repr=False)
class Shading:
    """Something to draw on the result of `visualize`, by adding it with ``+``."""

    draw: Callable[[dict[Term, Panel]], None]

    def __radd__(self, figure: Figure) -> Figure:
        if not hasattr(figure, PANELS):
            raise ArgumentError(
                "Shading is added to the result of visualize(), as in "
                "visualize(null) + shade_p_value(observed, direction)."
            )
        self.draw(getattr(figure, PANELS))
        return figure

    def __repr__(self) -> str:
        return "Shading, to be added to a plot: visualize(distribution) + shading"


def shade_p_value(
    obs_stat: Any, direction: str | None, color: Any = "red2", fill: Any = "pink"
) -> Shading:
    """Mark the observed value and the tails beyond it (infer's ``shade_p_value``).

    ``shade_pvalue`` is the same function.

    Parameters
    ----------
    obs_stat : DataFrame or float
        The observed statistic or fit.
    direction : {"less", "greater", "two-sided"} or None
        None draws the line alone.
    color, fill : colour
        Of the line, and of the tails; with None they are not shaded.

    Returns
    -------
    Shading
        Add it to the result of `visualize`.

    Examples
    --------
    >>> null = specify(data("cars"), response="dist").hypothesize("point", mu=40).assume("t")
    >>> figure = visualize(null) + shade_p_value(0.82, direction="two-sided")
    """
    side = None if direction is None else checked_direction(direction)
    return Shading(partial(_shade_tails, obs_stat, side, *_line_and_fill(color, fill)))


shade_pvalue = shade_p_value


def shade_confidence_interval(
    endpoints: Any, color: Any = "mediumaquamarine", fill: Any = "turquoise"
) -> Shading:
    """Mark a confidence interval (infer's ``shade_confidence_interval``, also ``shade_ci``).

    The curve of a t or z distribution from `assume` moves to the scale of the data.

    Parameters
    ----------
    endpoints : DataFrame or pair of floats
        The result of `get_confidence_interval`, or the two ends.
    color, fill : colour
        Of the lines at the ends, and of the band between them; with None there is no band.

    Returns
    -------
    Shading
        Add it to the result of `visualize`.

    Examples
    --------
    >>> boot = specify(data("cars"), response="dist").generate(reps=100).calculate("mean")
    >>> figure = visualize(boot) + shade_confidence_interval(get_confidence_interval(boot))
    """
    return Shading(partial(_shade_interval, _ends_by_term(endpoints), *_line_and_fill(color, fill)))


shade_ci = shade_confidence_interval


def _line_and_fill(color: Any, fill: Any) -> tuple[str, str | None]:
    return one_colour(color, "color"), None if fill is None else one_colour(fill, "fill")


def _shade_tails(
    obs_stat: Any, direction: str | None, colour: Any, fill: Any, panels: dict[Term, Panel]
) -> None:
    for term, value in observed_values(obs_stat, list(panels), "obs_stat").items():
        panel = panels[term]
        if not np.isfinite(value) or (panel.bars is None and panel.curve is None):
            continue
        if direction is not None and fill is not None:
            left, right = sorted(
                [value, panel.mirror(value) if direction == "two-sided" else value]
            )
            if direction != "greater":
                panel.shade(-np.inf, left, fill)
            if direction != "less":
                panel.shade(right, np.inf, fill)
        panel.axes.axvline(value, color=colour, linewidth=2)


def _ends_by_term(endpoints: Any) -> dict[Term, Floats]:
    if isinstance(endpoints, pd.DataFrame) and {"term", *ENDS} <= set(endpoints.columns):
        terms = map(str, endpoints["term"])
        return dict(zip(terms, numbers("endpoints", endpoints[ENDS]).reshape(2, -1).T, strict=True))
    ends = numbers("endpoints", endpoints)
    if len(ends) != 2:
        raise ArgumentError(
            "endpoints must be the result of get_confidence_interval(), or two numbers."
        )
    return {None: ends}


def _shade_interval(
    intervals: dict[Term, Floats], colour: Any, fill: Any, panels: dict[Term, Panel]
) -> None:
    for term, ends in matched(intervals, list(panels), "endpoints").items():
        panel = panels[term]
        if not np.isfinite(ends).all():
            continue
        if panel.theory and panel.curve and panel.theory.estimate:
            _rescale(panel.axes, panel.curve, panel.theory, float(ends.mean()))
        if fill is not None:
            panel.axes.axvspan(*ends, color=fill, alpha=0.4, linewidth=0)
        for end in ends:
            panel.axes.axvline(end, color=colour, linewidth=2)


def _rescale(axes: Axes, curve: Line2D, theory: Theoretical, centre: float) -> None:
    """Move the curve from the scale of the test statistic to that of the estimate."""
    standard = curve_points(theory)
    error = theory.standard_error
    curve.set_data(centre + error * standard, theory.density(standard) / error)
    axes.relim()
    axes.autoscale()
    axes.set_ylim(bottom=0)
    set_labels(axes, f"Rescaled Theoretical {theory.name} Distribution", theory.estimate)
