"""One variable against another: points, lines, boxes or bars, as their kinds call for."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.design.formulas import Formula, as_formula
from regress.design.table import Table, check_order
from regress.errors import ArgumentError, DataError, warn
from regress.language.conversion import as_value, is_vector
from regress.language.values import Floats
from regress.plots.canvas import FILL, INK, axes_grid, drawn, set_ticks
from regress.plots.style import FRAME, LINES, POINTS, Style
from regress.plots.variables import (
    Variable,
    check_lengths,
    column_variables,
    formula_variables,
    index_of,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MARKS = (*POINTS, *LINES, "type")
MAX_PANELS = 36
_MAX_LEVELS = 500


def check_panel_count(count: int, remedy: str) -> None:
    """Refuse a grid too large to read."""
    if count > MAX_PANELS:
        raise ArgumentError(
            f"this would be {count} panels, and the limit is {MAX_PANELS}. {remedy}"
        )


def is_formula(x: object) -> bool:
    """Whether `x` is a formula or its text."""
    return isinstance(x, str | Formula) or type(x).__module__.partition(".")[0] == "formulaic"


def vector_variables(x: Any, y: Any, labels: tuple[str, str]) -> list[Variable]:
    """What R's ``xy.coords`` finds: two vectors, one, the columns of a table, or x and y parts."""
    if y is not None:
        if isinstance(x, pd.Series) and isinstance(y, pd.Series):
            check_order(y.index, x.index, labels[1])
        variables = [Variable(labels[0], as_value(x, "x")), Variable(labels[1], as_value(y, "y"))]
    elif isinstance(x, Mapping) or hasattr(x, "columns") or getattr(x, "ndim", 1) == 2:
        variables = column_variables(x)
    elif is_vector(x):
        variables = [Variable(labels[0], as_value(x, "x"))]
    elif hasattr(x, "x") and hasattr(x, "y"):
        variables = column_variables({"x": x.x, "y": x.y})
    else:
        raise ArgumentError(
            f"a value of type {type(x).__name__} cannot be plotted. "
            "Pass a model, a formula with its data, a frame, or vectors."
        )
    if not variables:
        raise DataError("there are no columns to plot.")
    check_lengths(variables)
    return variables


def formula_parts(
    formula: Any, data: Any, options: dict[str, Any]
) -> tuple[list[Variable], Any, bool]:
    """The variables, the rows to show, and whether the first variable is a response.

    The data's arguments are taken out of `options`, where ``col`` and ``pch`` may name a column.
    """
    data = options.pop("data", None) if data is None else data
    subset, env = options.pop("subset", None), options.pop("env", None)
    variables, rows = formula_variables(formula, data, subset, env)
    if data is not None:
        options.update(named_columns(data, options))
    return variables, rows, as_formula(formula).response is not None


def named_columns(data: Any, options: Mapping[str, Any]) -> dict[str, Any]:
    """The columns that ``col`` and ``pch`` name, as in ``col="species"``."""
    table = Table(data)
    given = {name: options.get(name) for name in ("col", "pch")}
    return {k: table[v] for k, v in given.items() if isinstance(v, str) and v in table}


def plot_against(
    y: Variable, xs: list[Variable], rows: Any, ax: Any, options: Mapping[str, Any]
) -> Axes | Figure:
    """A panel for `y` against each of `xs`; with none, against its index."""
    style = Style("plot", options, (*FRAME, *MARKS, "log"))
    check_panel_count(len(xs), "Name fewer variables.")
    if y.levels is not None and xs:
        raise DataError(
            f"{y.label} is a factor, and the vertical axis needs numbers. For boxes put it on "
            f'the horizontal axis: plot("{xs[0].label} ~ {y.label}", data).'
        )
    for variable in (y, *xs):
        if not np.isfinite(variable.numbers[rows]).any():
            raise DataError(f"{variable.label} has no finite values to plot.")
        if len(variable.levels or ()) > _MAX_LEVELS:
            raise DataError(f"{variable.label} has more than {_MAX_LEVELS} levels to draw.")
    panels = axes_grid(ax, len(xs) or 1)
    for axes, x in zip(panels, xs or [index_of(y)], strict=True):
        if y.levels is not None:
            _draw_bars(axes, y, rows, style)
            continue
        across, up = _loggable(x, "x", rows, style), _loggable(y, "y", rows, style)
        if x.levels is None:
            draw_marks(axes, across, up, rows, style)
        else:
            _draw_boxes(axes, across[rows], up[rows], x.levels, style)
        style.frame(axes, xlab=x.label, ylab=y.label)
        x.mark_dates(axes, "x")
        y.mark_dates(axes, "y")
    return drawn(panels)


def draw_marks(axes: Axes, x: Floats, y: Floats, rows: Any, style: Style) -> None:
    """Draw points, lines, both, spikes, steps or nothing, as ``type`` says."""
    kind = style.given.get("type", "p")
    if kind in "pbo":
        style.points(axes, x, y, rows)
    x, y = x[rows], y[rows]
    if kind in "lbos":
        axes.plot(x, y, drawstyle="steps-post" if kind == "s" else "default", **style.line())
    elif kind == "h":
        draw_spikes(axes, x, y, style.line())
    elif kind == "n":
        axes.update_datalim(np.column_stack([x, y]))
        axes.autoscale_view()


def draw_spikes(axes: Axes, x: Floats, y: Floats, look: Mapping[str, Any]) -> None:
    """Upright lines from zero. One broken line is many times quicker than a line for each."""
    heights = np.column_stack([np.zeros(len(y)), y, np.full(len(y), np.nan)])
    axes.plot(np.repeat(x, 3), heights.ravel(), solid_capstyle="butt", **look)


def _loggable(variable: Variable, side: str, rows: Any, style: Style) -> Floats:
    numbers = variable.numbers
    if side not in str(style.given.get("log", "")):
        return numbers
    if not np.any(numbers[rows] > 0):
        raise DataError(f"{variable.label} has no positive values for a logarithmic axis.")
    if count := int(np.count_nonzero(numbers[rows] <= 0)):
        warn(f"{count} {side} value{'s' * (count != 1)} <= 0 omitted from logarithmic plot.")
    return np.where(numbers > 0, numbers, np.nan)


def _box(values: Floats) -> dict[str, Any]:
    """Tukey's box: the hinges are the medians of the halves, where matplotlib takes quartiles."""
    values, half = np.sort(values), (len(values) + 1) // 2
    lower, upper = np.median(values[:half]), np.median(values[-half:])
    reach = 1.5 * (upper - lower)
    is_inside = (lower - reach <= values) & (values <= upper + reach)
    return {
        "whislo": values[is_inside][0],
        "q1": lower,
        "med": np.median(values),
        "q3": upper,
        "whishi": values[is_inside][-1],
        "fliers": values[~is_inside],
    }


def _draw_boxes(axes: Axes, x: Floats, y: Floats, levels: tuple[str, ...], style: Style) -> None:
    if "type" in style.given:
        raise ArgumentError("type does not apply to boxes.")
    is_known = np.isfinite(y)
    groups = pd.Series(y[is_known]).groupby(x[is_known])
    fill = style.but(col=style.given.get("col", FILL))
    outliers = style.but(col=INK)
    for position, group in groups:
        box, look = _box(group.to_numpy()), fill.line(int(position) - 1)
        edge = {"color": INK, "linewidth": look["linewidth"]}
        axes.bxp(
            [box],
            [position],
            widths=0.7,
            patch_artist=True,
            manage_ticks=False,
            showfliers=False,
            boxprops={"facecolor": look.pop("color"), "edgecolor": INK, **look},
            medianprops={**edge, "linewidth": 2.5 * look["linewidth"], "solid_capstyle": "butt"},
            whiskerprops={**edge, "linestyle": "--"},
            capprops=edge,
        )
        outliers.points(axes, np.full(len(box["fliers"]), position), box["fliers"])
    mark_levels(axes, levels)


def _draw_bars(axes: Axes, factor: Variable, rows: Any, given: Style) -> None:
    style = Style("plot", given.given, (*FRAME, "col"), col=FILL)
    levels, codes = factor.levels or (), factor.numbers[rows]
    counts = np.bincount(codes[~np.isnan(codes)].astype(int) - 1, minlength=len(levels))
    fills = [style.line(number)["color"] for number in range(len(levels))]
    axes.bar(np.arange(1, len(levels) + 1), counts, color=fills, edgecolor=INK, linewidth=0.8)
    mark_levels(axes, levels)
    style.frame(axes, xlab=factor.label, ylab="Count")


def mark_levels(axes: Axes, levels: tuple[str, ...]) -> None:
    """Name the levels that lie at 1, 2, ... on the horizontal axis, upright if they would clash."""
    rotation = 90 if len(levels) * max(map(len, levels)) > 50 else 0
    set_ticks(axes, "x", np.arange(1, len(levels) + 1), levels, rotation=rotation)
    axes.set_xlim(0.5, len(levels) + 0.5)
