"""R's six diagnostic plots of a linear or generalized linear model."""

from __future__ import annotations

import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from regress.arguments import (
    checked_amount,
    checked_count,
    finite_numbers,
)
from regress.base.values import Floats, as_text
from regress.design.spec import variable_name
from regress.diagnostics.deletion import ratio
from regress.distributions.norm import qnorm
from regress.errors import ArgumentError
from regress.fitting.least_squares import LeastSquaresFit
from regress.numerics.smoothing import lowess_fit
from regress.plots.canvas import (
    GREY,
    PLAIN,
    RED,
    add_legend,
    axes_grid,
    draw_points,
    drawn,
    figure_of,
    labels_of,
    set_ticks,
)
from regress.plots.marks import (
    draw_line,
    draw_rule,
    draw_spikes,
    label_points,
    most_extreme,
    uncovered,
)
from regress.plots.model_cases import Cases, cases_of
from regress.plots.quantiles import normal_scores, quantile_line
from regress.plots.style import FRAME, POINTS, Style, line_look
from regress.printing.containers import label_texts
from regress.printing.numbers import format_number

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_STANDARDIZED = "Standardized residuals"
_DOTTED = {"color": GREY, "linestyle": ":", "linewidth": 1}
_DASHED: dict[str, Any] = {"color": GREY, "linestyle": "--", "linewidth": 0.8}
_CONTOUR_LABEL = {"color": "0.4", "fontsize": 8, "textcoords": "offset points", **PLAIN}
# Past this many, drawing the points that others hide takes seconds.
_THRONG = 100_000

# A panel's caption, and the labels of its axes.
Captions = tuple[str, str, str]


def plot_model(
    model: LeastSquaresFit,
    which: Any = (1, 2, 3, 5),
    *,
    caption: Any = None,
    sub_caption: str | None = None,
    main: str = "",
    id_n: int | None = 3,
    labels_id: Any = None,
    cex_id: float = 0.75,
    qqline: bool = True,
    cook_levels: Any = (0.5, 1.0),
    add_smooth: bool = True,
    iter_smooth: int | None = None,
    ax: Any = None,
    **options: Any,
) -> Axes | Figure:
    """R's ``plot.lm``. Rows of weight zero are left out."""
    numbers = sorted(set(finite_numbers("which", which)))
    if not numbers or not set(numbers) <= {1, 2, 3, 4, 5, 6}:
        raise ArgumentError(f"which must be numbers from 1 to 6, not {which!r}.")
    if iter_smooth is None:
        iter_smooth = 3 * (model.link is None)
    levels = finite_numbers("cook_levels", cook_levels)
    panels = _Panels(
        model,
        cases_of(model, [int(number) for number in numbers], labels_id),
        Style(options, (*FRAME, *POINTS, "lwd"), plot_model),
        checked_count("id_n", id_n or 0),
        checked_amount("cex_id", cex_id, zero_ok=False),
        checked_count("iter_smooth", iter_smooth) if add_smooth else None,
        qqline,
        [checked_amount("cook_levels", level, zero_ok=False) for level in levels],
    )
    painters = (
        *(panels.residuals, panels.quantiles, panels.spread),
        *(panels.distances, panels.leverages, panels.distance_by_leverage),
    )
    grid = axes_grid(ax, len(numbers))
    for axes, number in zip(grid, map(int, numbers), strict=True):
        title, xlab, ylab = painters[number - 1](axes)
        if caption is not None:
            title = [*labels_of(caption), *[""] * 6][number - 1]
        parts = [part for part in (main, title) if part]
        panels.style.frame(axes, parts, xlab, ylab)
    # The call heads only a page that holds nothing else.
    if sub_caption is None and ax is None and figure_of(grid[0]).axes == grid:
        call = f"{model.call.name}({model.call.formula.text})"
        sub_caption = textwrap.shorten(call, 75, placeholder=" ...")
    if sub_caption:
        figure_of(grid[0]).suptitle(sub_caption, fontsize="medium", **PLAIN)
    return drawn(grid)


@dataclass(frozen=True, eq=False)
class _Panels:
    """Each public method draws one panel."""

    model: LeastSquaresFit
    cases: Cases
    style: Style
    label_count: int
    label_size: float
    smooth_iterations: int | None
    has_qqline: bool
    cook_levels: list[float]

    @property
    def _names(self) -> tuple[str, str, str]:
        """What the fitted values, the residuals and the standardized residuals are called."""
        if self.model.link is None:
            return "Fitted values", "Residuals", _STANDARDIZED
        return "Predicted values", "Pearson Residuals", "Std. Pearson resid."

    def residuals(self, axes: Axes) -> Captions:
        cases = self.cases
        self._scatter(axes, cases.fitted, cases.residuals, cases.residuals)
        draw_rule(axes, "h", 0, _DOTTED)
        return "Residuals vs Fitted", *self._names[:2]

    def quantiles(self, axes: Axes) -> Captions:
        sample, ylab = self.cases.deviance, _STANDARDIZED
        quantile: Callable[..., Any] = qnorm
        if self.model.link is not None:
            sample, ylab, quantile = np.abs(sample), "|Std. Deviance resid.|", _half_normal
        scores = normal_scores(sample, quantile)
        self._points(axes, scores, sample)
        self._name(axes, scores, sample, sample)
        if self.has_qqline:
            draw_line(axes, *quantile_line(sample, quantile), {**_DOTTED, "color": "0.5"})
        return "Q-Q Residuals", "Theoretical Quantiles", ylab

    def spread(self, axes: Axes) -> Captions:
        roots = np.sqrt(np.abs(self.cases.standardized))
        axes.update_datalim([(0, 0)], updatex=False)
        self._scatter(axes, self.cases.fitted, roots, roots)
        return "Scale-Location", self._names[0], f"√|{self._names[2]}|"

    def distances(self, axes: Axes) -> Captions:
        distance = self.cases.distance
        x = self.cases.positions
        draw_spikes(axes, x, distance, self.style.line())
        self._name(axes, x, distance, distance)
        return "Cook's distance", "Obs. number", "Cook's distance"

    def leverages(self, axes: Axes) -> Captions:
        cases = self.cases
        leverage = np.nan_to_num(cases.leverage, nan=1)
        if np.ptp(leverage) < 1e-10 * leverage.mean():
            return self._factor_levels(axes)
        axes.update_datalim([(0, 0)])
        # Room for the legend under the lowest point.
        axes.set_ymargin(0.12)
        axes.ticklabel_format(axis="x", scilimits=(-3, 3))
        self._scatter(axes, cases.leverage, cases.standardized, cases.distance)
        draw_rule(axes, "h", 0, _DOTTED)
        draw_rule(axes, "v", 0, _DOTTED)
        self._fix_limits(axes)
        _draw_contours(axes, self.cook_levels, self.model.rank)
        return "Residuals vs Leverage", "Leverage", self._names[2]

    def _factor_levels(self, axes: Axes) -> Captions:
        """With equal leverages, the cells of the design take their place."""
        model, cases = self.model, self.cases
        factors = model.design.levels
        if not factors:
            note = (
                f"hat values (leverages) are all = {format_number(cases.leverage[0])}\n"
                "and there are no factor predictors"
            )
            axes.text(0.5, 0.5, note, ha="center", size=9, transform=axes.transAxes, **PLAIN)
            axes.set(xticks=[], yticks=[])
            return "Constant Leverage", "", ""
        frame = model.observations("plot").frame
        cell, cell_count = np.zeros(frame.rows.count), 1.0
        for number, levels in factors.items():
            cell = cell * len(levels) + as_text(frame.variable(number)).codes_in(levels)
            cell_count *= len(levels)
        number, levels = next(iter(factors.items()))
        edges = np.linspace(-0.5, cell_count - 0.5, len(levels) + 1)
        axes.set_xlim(edges[0], edges[-1])
        self._scatter(axes, cell[cases.is_shown], cases.standardized, cases.standardized)
        set_ticks(axes, "x", (edges[:-1] + edges[1:]) / 2, levels)
        for edge in edges[1:-1]:
            draw_rule(axes, "v", edge, _DASHED)
        draw_rule(axes, "h", 0, _DOTTED)
        xlab = f"{variable_name(model.terms, number)}\nFactor Level Combinations"
        return "Constant Leverage:\nResiduals vs Factor Levels", xlab, self._names[2]

    def distance_by_leverage(self, axes: Axes) -> Captions:
        from matplotlib.ticker import MaxNLocator

        cases = self.cases
        axes.update_datalim([(0, 0)])
        odds = ratio(cases.leverage, 1 - cases.leverage)
        self._scatter(axes, odds, cases.distance, cases.distance)
        self._fix_limits(axes)
        right, top = axes.get_xlim()[1], axes.get_ylim()[1]
        rounded = MaxNLocator(6, steps=[1, 2, 5, 10])
        # Cook's distance is r² h / (1 - h) / p, so each size of r is a line through the origin.
        for size in rounded.tick_values(0, np.nanmax(np.abs(cases.standardized)))[1:]:
            slope = size**2 / self.model.rank
            x = min(right, top / slope)
            axes.plot([0, x], [0, slope * x], **_DASHED)
            place = (3, -3) if x == right else (1, -9)
            at = (x, slope * x)
            axes.annotate(f"{size:g}", at, place, annotation_clip=False, **_CONTOUR_LABEL)
        rounded.set_params(nbins=6 if right > 0.01 else 3)
        ticks = np.array(rounded.tick_values(0, np.nanmax(cases.leverage)))
        ticks = ticks[ticks <= right / (1 + right)]
        set_ticks(axes, "x", ticks / (1 - ticks), [f"{tick:g}" for tick in ticks])
        return "Cook's dist vs Leverage* h/(1 − h)", "Leverage h", "Cook's distance"

    def _fix_limits(self, axes: Axes) -> None:
        """Contours fill the limits, the user's included, and must not widen them."""
        axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim())
        self.style.frame(axes)

    def _points(self, axes: Axes, x: Floats, y: Floats) -> None:
        """A colour for each row of the data stays with its row, whichever rows are left out."""
        if len(x) > _THRONG and not {*POINTS, "xlim", "ylim"} & set(self.style.given):
            shown = uncovered(x, y)
            draw_points(axes, x[shown], y[shown], is_crowded=True)
            return
        rows = self.model.observations("plot").frame.rows
        sizes = [np.size(self.style.given.get(name, 1)) for name in ("col", "pch")]
        if len(rows.index) not in sizes:
            self.style.points(axes, x, y)
            return
        places = np.arange(len(rows.index))[rows.part()][self.cases.is_shown]
        spread = np.full((2, len(rows.index)), np.nan)
        spread[:, places] = x, y
        self.style.points(axes, spread[0], spread[1], places)

    def _scatter(self, axes: Axes, x: Floats, y: Floats, sizes: Floats) -> None:
        self._points(axes, x, y)
        if self.smooth_iterations is not None:
            known = np.isfinite(x) & np.isfinite(y)
            curve = lowess_fit(
                x[known], y[known], iterations=self.smooth_iterations, is_coarse=True
            )
            axes.plot(*curve, **line_look(RED, 1, self.style.given.get("lwd", 1.2)))
        self._name(axes, x, y, sizes)

    def _name(self, axes: Axes, x: Floats, y: Floats, sizes: Floats) -> None:
        rows = most_extreme(np.abs(sizes), self.label_count)
        label_points(axes, x[rows], y[rows], label_texts(self.cases.labels[rows]), self.label_size)


def _half_normal(p: Any) -> Any:
    return qnorm((1 + p) / 2)


def _draw_contours(axes: Axes, levels: list[float], rank: int) -> None:
    """Curves of equal Cook's distance, named at the right unless they run together there."""
    right, (low, high) = min(axes.get_xlim()[1], 1), axes.get_ylim()
    h = np.linspace(right / 200, right, 200)
    bounds = [np.sqrt(level * rank * (1 - h) / h) for level in levels]
    is_apart = np.all(np.diff(sorted([0, *(each[-1] for each in bounds)])) > 0.04 * (high - low))
    for level, bound in zip(levels, bounds, strict=True):
        for y, edge in ((bound, high), (-bound, low)):
            contour = axes.plot(h, y, **_DASHED)
            at = -1 if is_apart else np.argmin(np.abs(y - 0.7 * edge))
            if low < y[at] < high:
                axes.annotate(f"{level:g}", (h[at], y[at]), (3, -3), **_CONTOUR_LABEL)
    if levels:
        look: dict[str, Any] = {"fontsize": 8, "labelcolor": "0.4", "borderaxespad": 0}
        add_legend(axes, contour, ["Cook's distance"], loc="lower left", **look)
