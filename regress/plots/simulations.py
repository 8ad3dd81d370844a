"""infer's pictures of a distribution."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.arguments import (
    checked_amount,
    checked_count,
)
from regress.base.values import Floats
from regress.errors import ArgumentError, DataError, choose
from regress.numerics.descriptive import quantiles
from regress.plots.canvas import (
    PLAIN,
    axes_grid,
    figure_of,
    set_labels,
)
from regress.plots.colours import one_colour
from regress.resampling.infer.catalogue import pair_of
from regress.resampling.infer.reading import (
    Term,
    simulated_values,
    without_missing,
)
from regress.resampling.infer.steps import Specification
from regress.resampling.infer.theory import Theoretical, assume, suited_distributions

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D

_MAX_BINS = 10_000
_MAX_PANELS = 100
_BARS = "#595959"
# Where a figure keeps the panels of the latest visualize() on it.
PANELS = "_regress_panels"


@dataclass(eq=False)
class Panel:
    """One distribution on its Axes: a histogram of `values`, a `curve` from `theory`, or both."""

    axes: Axes
    values: Floats | None = None
    bars: tuple[Floats, Floats] | None = None
    theory: Theoretical | None = None
    curve: Line2D | None = None

    def mirror(self, value: float) -> float:
        """The point that cuts off as much of the other tail."""
        if self.values is not None:
            return float(quantiles(self.values, np.mean(self.values > value))[0])
        assert self.theory is not None
        return float(self.theory.quantile(self.theory.probability(value, lower_tail=False)))

    def shade(self, start: float, stop: float, colour: Any) -> None:
        """Colour the distribution between two points."""
        if start == stop:
            return
        if self.bars is not None:
            heights, edges = self.bars
            cut = np.clip(edges, start, stop)
            self.axes.stairs(heights, cut, fill=True, color=colour, alpha=0.7, zorder=1.5)
        elif self.curve is not None:
            x, y = np.asarray(self.curve.get_xydata()).T
            cut = np.clip(x, start, stop)
            self.axes.fill_between(cut, np.interp(cut, x, y), color=colour, linewidth=0)


def visualize(
    data: Any,
    bins: int = 15,
    method: str = "simulation",
    dens_color: Any = "black",
    *,
    binwidth: float | None = None,
    fill: Any = _BARS,
    ax: Any = None,
) -> Figure:
    """Draw a simulated or theoretical distribution (infer's ``visualize``, also ``visualise``).

    Parameters
    ----------
    data : DataFrame or Theoretical
        The result of `calculate` or `fit` after `generate`, or of `assume`.
    bins : int
        The number of bars.
    method : {"simulation", "theoretical", "both"}
        A histogram, the density curve of a t, z, F or Chisq statistic, or both.
    dens_color : colour
        The colour of the curve.
    binwidth : float, optional
        The width of a bar, in place of `bins`. As in ggplot2, a bar is centred on zero.
    fill : colour
        The colour of the bars.
    ax : Axes or list of Axes, optional
        Where to draw; fits need one for each term.

    Returns
    -------
    Figure
        With a panel for each term of a fit. Add `shade_p_value` or `shade_confidence_interval`
        to it with ``+``, which draws on this same figure.

    Examples
    --------
    >>> boot = specify(data("cars"), "dist ~ speed").generate(reps=100).fit()
    >>> [axes.get_xlabel() for axes in visualize(boot).axes]
    ['intercept', 'speed']
    """
    method = choose("method", method, ("simulation", "theoretical", "both"))
    count, colour = checked_count("bins", bins, 1, _MAX_BINS), one_colour(dens_color, "dens_color")
    method = "theoretical" if isinstance(data, Theoretical) else method
    values = {} if method == "theoretical" else _values_to_plot(data)
    theory = None if method == "simulation" else _theory_of(data)
    terms, fill = list(values) or [None], one_colour(fill, "fill")
    edges = {term: _edges(each, count, binwidth) for term, each in values.items() if len(each)}
    panels = dict(zip(terms, map(Panel, axes_grid(ax, len(terms), panel=(3.6, 2.6))), strict=True))
    for term, panel in panels.items():
        if term in edges:
            _draw_bars(panel, values[term], edges[term], fill, theory is not None, bool(binwidth))
        if theory is not None:
            _draw_curve(panel, theory, colour)
        xlab = f"{theory.name} stat" if theory else term or "stat"
        set_labels(panel.axes, xlab=xlab, ylab="density" if theory else "count")
    first = panels[terms[0]].axes
    figure, title = figure_of(first), _title(data, theory, method, len(terms))
    if len(terms) == 1:
        set_labels(first, main=title)
    elif ax is None:
        figure.suptitle(title, **PLAIN)
    setattr(figure, PANELS, panels)
    return figure


visualise = visualize


def _values_to_plot(data: Any) -> dict[Term, Floats]:
    values = simulated_values(data, "visualize")
    if len(values) > _MAX_PANELS:
        raise ArgumentError(
            f"There are {len(values)} terms, and the limit for one figure is {_MAX_PANELS}. "
            'Keep some, as in fits[fits["term"].isin([...])].'
        )
    if not any(np.isfinite(each).any() for each in values.values()):
        raise DataError("No replicate has a finite value, so there is nothing to draw.")
    return without_missing(values, "plot", finite=True)


def _theory_of(data: Any) -> Theoretical:
    if isinstance(data, Theoretical):
        return data
    if isinstance(data, Specification):
        suited = suited_distributions(pair_of(data, "visualize"))
        return assume(data, suited[0] if suited else "t")
    if not isinstance(data, pd.DataFrame) or "df" not in data.attrs:
        raise ArgumentError(
            'A theoretical curve needs the result of calculate() with stat "t", "z", "F" or '
            '"Chisq". Change stat, or use method="simulation".'
        )
    return Theoretical(data.attrs["stat"], tuple(data.attrs["df"]), data.attrs["has_null"])


def _title(data: Any, theory: Theoretical | None, method: str, panels: int) -> str:
    if theory is None:
        kind = {True: "Null ", False: "Bootstrap "}.get(data.attrs.get("has_null"), "")
        return f"Simulation-Based {kind}Distribution{'s' * (panels > 1)}"
    name = f"{theory.name} {'Null ' * theory.has_null}Distribution"
    return (
        f"Simulation-Based and Theoretical {name}s" if method == "both" else f"Theoretical {name}"
    )


def _edges(values: Floats, bins: int, binwidth: float | None) -> Floats:
    low, high = values.min(), values.max()
    if binwidth is not None:
        width = checked_amount("binwidth", binwidth, zero_ok=False)
        if (high - low) / width > _MAX_BINS:
            raise ArgumentError(f"binwidth={width:g} would make more than {_MAX_BINS:,} bars.")
        first, last = np.floor(low / width - 0.5), np.ceil(high / width - 0.5)
        return np.asarray((np.arange(first, max(last, first + 1) + 1) + 0.5) * width)
    # Values that differ only by rounding cannot be split into bins.
    if high - low <= 1e-10 * abs(high):
        low, high = low - max(0.5, 1e-6 * abs(low)), high + max(0.5, 1e-6 * abs(low))
    return np.linspace(low, high, bins + 1)


def _draw_bars(
    panel: Panel, values: Floats, edges: Floats, fill: str, as_density: bool, is_right_closed: bool
) -> None:
    counted = values - 1e-8 * (edges[1] - edges[0]) * is_right_closed
    heights = np.histogram(counted.clip(edges[0], edges[-1]), edges, density=as_density)[0]
    # A dark edge, as a white one would hide a narrow bar.
    panel.axes.bar(edges[:-1], heights, np.diff(edges), align="edge", fc=fill, ec="0.2", lw=0.5)
    panel.values, panel.bars = values, (heights, edges)


def curve_points(theory: Theoretical) -> Floats:
    """Where to draw its density."""
    low, high = map(float, theory.quantile([0.001, 0.999]))
    # With one degree of freedom, the density of F or Chisq has no bound at 0.
    return np.linspace(max(low, high / 200) if low > 0 else low, high, 400)


def _draw_curve(panel: Panel, theory: Theoretical, colour: Any) -> None:
    x = curve_points(theory)
    [panel.curve] = panel.axes.plot(x, theory.density(x), color=colour, linewidth=1.5)
    panel.axes.set_ylim(bottom=0)
    panel.theory = theory
