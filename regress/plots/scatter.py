"""What ``plot`` draws for data: points, lines, boxes, bars and so on, as their kinds call for."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from regress.base.values import Floats
from regress.errors import ArgumentError, DataError, warn
from regress.plots.bars import barplot
from regress.plots.boxes import BOXES, plot_samples
from regress.plots.canvas import axes_grid, check_panel_count, drawn, one_axes
from regress.plots.curves import curve, plot_ts
from regress.plots.marks import MARKS, draw_marks
from regress.plots.mosaics import draw_spines, plot_table
from regress.plots.samples import MAX_LEVELS, split_by
from regress.plots.scatter_matrix import plot_matrix
from regress.plots.style import FRAME, Style
from regress.plots.variables import Variable, index_of, variables_to_plot
from regress.results.arrays import NamedArray, TableMatrix, TableVector
from regress.results.labelled import NamedMatrix
from regress.results.time_series import TimeSeries, TimeSeriesMatrix

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_SHAPES = ("varwidth", "notch", "outline", "names", "range", "boxwex", "horizontal")


def plot_data(
    x: Any, y: Any, more: Sequence[Any], labels: tuple[object, object], options: dict[str, Any]
) -> Axes | Figure:
    """The picture of anything that has no ``plot`` method. `labels` are x and y as written."""
    if callable(x):
        return curve(x, *(() if y is None else (y, *more)), **options)
    if len(more) > 1:
        raise ArgumentError("plot() takes x, y and type; name the other arguments.")
    if more:
        options["type"] = more[0]
    if y is None and isinstance(x, TimeSeries | TimeSeriesMatrix):
        names = {"ylab": str(labels[0])} if x.ndim == 1 else {"main": str(labels[0])}
        return plot_ts(x, **{**names, **options})
    if y is None and isinstance(x, TableVector | TableMatrix | NamedArray):
        return plot_table(NamedArray.of(x), str(labels[0]), **options)
    if y is None and isinstance(x, NamedMatrix) and x.shape[1] > 1:
        x = x.iloc[:, :2]
    ax = options.pop("ax", None)
    variables, rows, has_response = variables_to_plot(
        np.nan if x is None else x, y, options, labels
    )
    if has_response:
        return plot_against(variables[0], variables[1:], rows, ax, options)
    if len(variables) > 2:
        return plot_matrix(variables, rows, ax=ax, **options)
    return plot_against(variables[-1], variables[:-1], rows, ax, options)


def plot_against(
    y: Variable, xs: list[Variable], rows: Any, ax: Any, options: Mapping[str, Any]
) -> Axes | Figure:
    """A panel for `y` against each of `xs`; with none, against its index."""
    check_panel_count(len(xs), "Name fewer variables.")
    for variable, side in ((y, "y"), *((x, "x") for x in xs)):
        # With its limits given, an empty plot can be added to.
        if options.get(f"{side}lim") is None or variable.levels is not None:
            variable.check_finite(rows)
        if len(variable.levels or ()) > MAX_LEVELS:
            raise DataError(f"{variable.label} has more than {MAX_LEVELS} levels to draw.")
    if y.levels is not None and not xs:
        return _plot_counts(y, rows, ax, options)
    xs = xs or [index_of(y)]
    allowed = ["col"] if y.levels is not None else ["log"]
    for x in xs if y.levels is None else ():
        allowed += (*MARKS, "legend") if x.levels is None else (*BOXES, *_SHAPES)
    style = Style(options, (*allowed, *FRAME))
    up = _loggable(y, "y", rows, style)
    columns = [_loggable(x, "x", rows, style) for x in xs]
    panels = axes_grid(ax, len(xs))
    for axes, x, across in zip(panels, xs, columns, strict=True):
        if y.levels is not None:
            draw_spines(axes, x, y, rows, style)
        elif x.levels is not None:
            samples = split_by(Variable(y.label, up), [x], rows)
            plot_samples(samples, style, axes, **{k: options[k] for k in _SHAPES if k in options})
        else:
            style.key(axes, draw_marks(axes, across, up, rows, style))
            style.frame(axes, xlab=x.label, ylab=y.label)
        x.mark_dates(axes, "x")
        y.mark_dates(axes, "y")
    return drawn(panels)


def _plot_counts(factor: Variable, rows: Any, ax: Any, options: Mapping[str, Any]) -> Axes:
    levels, codes = factor.levels or (), factor.numbers[rows]
    counts = np.bincount(codes[~np.isnan(codes)].astype(int) - 1, minlength=len(levels))
    Style(options, (*FRAME, "col", "border", "horiz", "cex_names"))
    given = {"xlab": factor.label, "ylab": "Count", **options}
    barplot(counts, names_arg=levels, ax=(axes := one_axes(ax)), **given)
    return axes


def _loggable(variable: Variable, side: str, rows: Any, style: Style) -> Floats:
    numbers = variable.numbers
    if side not in str(style.given.get("log", "")):
        return numbers
    if not np.any(numbers[rows] > 0):
        raise DataError(f"{variable.label} has no positive values for a logarithmic axis.")
    if count := int(np.count_nonzero(numbers[rows] <= 0)):
        warn(f"{count} {side} value{'s' * (count != 1)} <= 0 omitted from logarithmic plot.")
    return np.where(numbers > 0, numbers, np.nan)
