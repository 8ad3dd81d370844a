"""R's six diagnostic plots of a linear model."""

from __future__ import annotations

import textwrap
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
from regress.diagnostics.deletion import Deletions, ratio
from regress.errors import ArgumentError, DataError, listing, warn
from regress.fitting.least_squares import LeastSquaresFit
from regress.numerics.smoothing import lowess_fit
from regress.plots.canvas import (
    GREY,
    PLAIN,
    RED,
    add_legend,
    axes_grid,
    drawn,
    figure_of,
    set_ticks,
)
from regress.plots.marks import draw_line, draw_rule, draw_spikes, label_points, most_extreme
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
    iter_smooth: int = 3,
    ax: Any = None,
    **options: Any,
) -> Axes | Figure:
    """R's ``plot.lm``. Rows of weight zero are left out."""
    numbers = sorted(set(finite_numbers("which", which)))
    if not numbers or not set(numbers) <= {1, 2, 3, 4, 5, 6}:
        raise ArgumentError(f"which must be numbers from 1 to 6, not {which!r}.")
    levels = finite_numbers("cook_levels", cook_levels)
    panels = _Panels(
        model,
        _cases(model, [int(number) for number in numbers], labels_id),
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
            title = str([*np.ravel(caption), *[""] * 6][number - 1])
        panels.style.frame(axes, f"{main}\n{title}".strip(), xlab, ylab)
    if sub_caption is None and ax is None:
        call = f"{model.call.name}({model.call.formula.text})"
        sub_caption = textwrap.shorten(call, 75, placeholder=" ...")
    if sub_caption:
        figure_of(grid[0]).suptitle(sub_caption, fontsize="medium", **PLAIN)
    return drawn(grid)


@dataclass(frozen=True, eq=False)
class _Cases:
    """The measures of the rows that have weight. Leverage one is NaN, so as not to be drawn."""

    is_shown: Any
    labels: Any
    positions: Floats
    fitted: Floats
    residuals: Floats
    standardized: Floats
    leverage: Floats
    distance: Floats


def _cases(model: LeastSquaresFit, numbers: list[int], labels_id: Any) -> _Cases:
    rows, each = model.observations("plot"), Deletions(model, "plot")
    if numbers != [1] and not model.dispersion > 0:
        cause = "fits exactly" if model.residual_df else "has no residual degrees of freedom"
        raise DataError(
            f"the model {cause}, so its residuals cannot be standardized and only which=1 can be "
            "drawn. Use more rows or fewer terms."
        )
    if not model.rank and max(numbers) > 3:
        raise DataError("a model with no coefficients has no leverages; use which=[1, 2, 3].")
    shown = slice(None) if rows.weights is None else rows.weights > 0
    labels, residuals = rows.frame.rows.labels, model.residual_matrix[:, 0]
    is_alone = each.leverage == 1
    if is_alone.any() and set(numbers) - {1, 4}:
        warn(f"not plotting observations with leverage one: {listing(labels[is_alone])}.")
    if labels_id is not None:
        labels = np.ravel(np.asarray(labels_id, dtype=object))
        if len(labels) == len(rows.frame.rows.index):
            labels = labels[rows.frame.rows.part()]
        elif len(labels) != rows.row_count:
            raise ArgumentError(
                f"labels_id has {len(labels)} labels, but the model has {rows.row_count} rows."
            )
    return _Cases(
        shown,
        labels[shown],
        # Under na.exclude the rows with missing values keep their places.
        np.flatnonzero(each.vector(residuals).notna()).astype(float) + 1,
        (rows.response()[:, 0] - residuals)[shown],
        residuals[shown],
        each.standardized[shown],
        np.where(is_alone, np.nan, each.leverage)[shown],
        each.cooks_distance[shown],
    )


@dataclass(frozen=True, eq=False)
class _Panels:
    """Each public method draws one panel."""

    model: LeastSquaresFit
    cases: _Cases
    style: Style
    label_count: int
    label_size: float
    smooth_iterations: int | None
    has_qqline: bool
    cook_levels: list[float]

    def residuals(self, axes: Axes) -> Captions:
        cases = self.cases
        self._scatter(axes, cases.fitted, cases.residuals, cases.residuals)
        draw_rule(axes, "h", 0, _DOTTED)
        return "Residuals vs Fitted", "Fitted values", "Residuals"

    def quantiles(self, axes: Axes) -> Captions:
        sample = self.cases.standardized
        scores = normal_scores(sample)
        self._points(axes, scores, sample)
        self._name(axes, scores, sample, sample)
        if self.has_qqline:
            draw_line(axes, *quantile_line(sample), {**_DOTTED, "color": "0.5"})
        return "Q-Q Residuals", "Theoretical Quantiles", _STANDARDIZED

    def spread(self, axes: Axes) -> Captions:
        roots = np.sqrt(np.abs(self.cases.standardized))
        axes.update_datalim([(0, 0)], updatex=False)
        self._scatter(axes, self.cases.fitted, roots, roots)
        return "Scale-Location", "Fitted values", f"√|{_STANDARDIZED}|"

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
        right, (low, high) = min(axes.get_xlim()[1], 1), axes.get_ylim()
        h = np.linspace(right / 200, right, 200)
        for level in self.cook_levels:
            bound = np.sqrt(level * self.model.rank * (1 - h) / h)
            for y in (bound, -bound):
                contour = axes.plot(h, y, **_DASHED)
                if low < y[-1] < high:
                    axes.annotate(f"{level:g}", (right, y[-1]), (3, -3), **_CONTOUR_LABEL)
        if self.cook_levels:
            look: dict[str, Any] = {"fontsize": 8, "labelcolor": "0.4", "borderaxespad": 0}
            add_legend(axes, contour, ["Cook's distance"], loc="lower left", **look)
        return "Residuals vs Leverage", "Leverage", _STANDARDIZED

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
        return "Constant Leverage:\nResiduals vs Factor Levels", xlab, _STANDARDIZED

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
            curve = lowess_fit(x[known], y[known], iterations=self.smooth_iterations)
            axes.plot(*curve, **line_look(RED, 1, self.style.given.get("lwd", 1.2)))
        self._name(axes, x, y, sizes)

    def _name(self, axes: Axes, x: Floats, y: Floats, sizes: Floats) -> None:
        rows = most_extreme(np.abs(sizes), self.label_count)
        label_points(axes, x[rows], y[rows], label_texts(self.cases.labels[rows]), self.label_size)
