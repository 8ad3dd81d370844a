"""car's ``scatterplot`` and ``scatterplotMatrix``: points with a line and a smooth."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from regress.arguments import flag
from regress.base.factors import as_factor
from regress.base.values import Floats, Positions
from regress.design.formulas import is_formula
from regress.errors import ArgumentError, DataError
from regress.language.scope import ArgumentText
from regress.plots.boxes import plot_samples
from regress.plots.canvas import add_grid, add_legend, current_axes, one_axes
from regress.plots.car_panels import draw_against, draw_polynomial, draw_smooth
from regress.plots.conditioning import conditioned
from regress.plots.densities import density
from regress.plots.samples import Samples
from regress.plots.scatter_matrix import plot_matrix
from regress.plots.style import FRAME, Style, line_look, recycled
from regress.plots.variables import Variable, variables_to_plot

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_COLOURS = ("blue", "magenta", "cyan", "orange", "gray", "green3", "red")


@dataclass(frozen=True)
class _Groups:
    """The rows of each group, and how they are drawn."""

    title: str | None
    rows: dict[str, Positions]
    look: dict[str, Any]
    has_line: bool
    smooth: Any

    def colour(self, number: int) -> Any:
        return recycled(self.look.get("col", _COLOURS), number)

    def draw(self, x: Floats, y: Floats, ax: Axes | None = None) -> list[Any]:
        axes, dots = current_axes(ax, "scatterplot"), []
        for i, rows in enumerate(self.rows.values()):
            symbol = recycled(self.look.get("pch", range(1, 26)), i)
            style = Style({}, (), **{**self.look, "col": self.colour(i), "pch": symbol})
            dots += style.points(axes, x, y, rows)
            if self.has_line:
                draw_polynomial(axes, x[rows], y[rows], 1, line_look(self.colour(i), 1, 1.5))
            draw_smooth(
                axes, x[rows], y[rows], line_look(self.colour(i), 2, 1.5), self.smooth, True
            )
        return dots

    def densities(self, x: Floats) -> None:
        axes = current_axes(None, "scatterplotMatrix")
        samples = [x[rows] for rows in self.rows.values()]
        curves = {i: density(each) for i, each in enumerate(samples) if len(each) > 1}
        for i, curve in curves.items():
            axes.plot(curve["x"], curve["y"], **line_look(self.colour(i)))
        axes.set_ylim(0, 1.5 * max((each["y"].max() for each in curves.values()), default=1))


def _read(
    x: Any, y: Any, labels: Any, groups: Any, line: bool, smooth: Any, options: dict[str, Any]
) -> tuple[list[Variable], _Groups]:
    """The variables, a response last, and their complete rows by group."""
    by = None if groups is None else Variable.of("groups", groups)
    if is_formula(x):
        x, given = conditioned(x)
        y = options.pop("data", y)
        if given is not None:
            by, *others = variables_to_plot(given, y, {"env": options.get("env")})[0]
            if others:
                raise ArgumentError("one variable may follow the |; join two with interaction().")
    look: dict[str, Any] = {
        name: options.pop(name) for name in ("col", "pch", "cex") if name in options
    }
    variables, rows, has_response = variables_to_plot(x, y, options, labels)
    variables = [*variables[1:], variables[0]] if has_response else variables
    is_known = np.all([np.isfinite(each.numbers) for each in variables], axis=0)
    used = np.intersect1d(np.arange(len(is_known))[rows], np.flatnonzero(is_known))
    if not len(used):
        raise DataError("there are no complete rows to plot.")
    parts = {"": used}
    if by is not None:
        factor = as_factor(by.value)[0]
        if len(factor.values) != len(is_known):
            raise DataError(f"there are {len(factor.values)} groups for {len(is_known)} points.")
        parts = {name: used[factor.values[used] == i] for i, name in enumerate(factor.levels)}
    return variables, _Groups(by.label if by else None, parts, look, flag("regLine", line), smooth)


def scatterplot(
    x: Any,
    y: Any = None,
    *,
    boxplots: str | bool | None = None,
    regLine: bool = True,
    legend: bool = True,
    grid: bool = True,
    smooth: Any = True,
    groups: Any = None,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Points with their least-squares line and loess curve, by group (car's ``scatterplot``).

    Parameters
    ----------
    x, y
        Two vectors, or ``"y ~ x"`` or ``"y ~ x | group"`` and its data. A factor x gets boxes.
    boxplots : {"xy", "x", "y", ""}, optional
        The margins that get a box; by default both, unless there are groups.
    regLine, legend, grid : bool
    smooth : bool or dict
        Whether to draw the curve, or its span, as ``{"span": 0.5}``.
    groups : vector, optional
    ax : Axes, optional
    **options
        ``col`` and ``pch``, one for each group; ``cex``, ``subset``, and the labels and limits.

    Examples
    --------
    >>> len(scatterplot("mpg ~ wt | am", data("mtcars")).lines)
    4
    """
    labels = ArgumentText(scatterplot, "x", x), ArgumentText(scatterplot, "y", y)
    variables, parts = _read(x, y, labels, groups, regLine, smooth, options)
    if len(variables) != 2:
        raise ArgumentError("scatterplot() takes one x and one y; see scatterplotMatrix().")
    across, up = variables
    style, axes = Style(options, FRAME, scatterplot), one_axes(ax)
    used = np.concatenate([*parts.rows.values()])
    if across.levels is not None:
        heights = np.where(np.isin(np.arange(len(up.numbers)), used), up.numbers, np.nan)
        draw_against(axes, across, heights, up.label, style, grid)
        return axes
    dots = parts.draw(across.numbers, up.numbers, axes)
    axes.autoscale()
    style.frame(axes, None, across.label, up.label)
    if flag("grid", grid):
        add_grid(axes)
    if flag("legend", legend) and parts.title:
        add_legend(axes, dots, parts.rows, parts.title, frameon=True)
    sides = "xy" * (not parts.title) if boxplots is None else boxplots or ""
    if sides not in ("xy", "x", "y", ""):
        raise ArgumentError(f'boxplots must be "xy", "x", "y" or "", not {boxplots!r:.80}.')
    for side in str(sides):
        _margin_box(axes, side, (across if side == "x" else up).numbers[used])
    return axes


def _margin_box(axes: Axes, side: str, values: Floats) -> None:
    margin = axes.inset_axes((0, -0.24, 1, 0.09) if side == "x" else (-0.22, 0, 0.07, 1))
    plot_samples(Samples([values], [""]), Style({}, ()), margin, horizontal=side == "x")
    margin.set(**{f"{side}lim": axes.get_xlim() if side == "x" else axes.get_ylim()})
    margin.set_axis_off()


def scatterplotMatrix(
    x: Any,
    data: Any = None,
    *,
    smooth: Any = True,
    legend: bool = True,
    regLine: bool = True,
    var_labels: Any = None,
    diagonal: bool = True,
    groups: Any = None,
    **options: Any,
) -> Figure:
    """`scatterplot` for each pair, with densities down the diagonal (car's ``scatterplotMatrix``).

    `x` is a frame, or ``"~ a + b + c"`` or ``"~ a + b + c | group"``. Incomplete rows are left out.

    Examples
    --------
    >>> figure = scatterplotMatrix("~ mpg + wt", data("mtcars"))
    """
    variables, parts = _read(x, data, ("x", "y"), groups, regLine, smooth, options)
    keys: list[Any] = []

    def panel(across: Floats, up: Floats) -> None:
        keys[:] = parts.draw(across, up)

    middle = parts.densities if flag("diagonal", diagonal) else None
    Style(options, ("main", "cex_labels", "ax"), scatterplotMatrix)
    figure = plot_matrix(
        variables, slice(None), var_labels, panel=panel, diag_panel=middle, **options
    )
    if flag("legend", legend) and parts.title:
        place = {"loc": "center left", "bbox_to_anchor": (1.05, 0.5)}
        add_legend(figure.axes[0], keys, parts.rows, parts.title, **place)
    return figure
