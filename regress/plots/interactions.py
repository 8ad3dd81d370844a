"""The mean response at each pair of levels of two crossed factors."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.base.conversion import as_value
from regress.base.factors import as_factor
from regress.base.values import Coded, Factor, Floats, Matrix, as_numbers, length
from regress.errors import ArgumentError, DataError, choose, listing
from regress.language.scope import ArgumentText
from regress.plots.canvas import (
    add_legend,
    one_axes,
    set_ticks,
)
from regress.plots.style import POINTS, Style
from regress.results.matching import check_order

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_TRACES = 100
_SYMBOLS = "1234567890abcdefghijklmnopqrstuvwxyz"


def interaction_plot(
    x_factor: Any,
    trace_factor: Any,
    response: Any,
    fun: Callable[[Floats], Any] = np.mean,
    type: str = "l",
    legend: bool = True,
    trace_label: str | None = None,
    fixed: bool = False,
    xlab: str | None = None,
    ylab: str | None = None,
    ylim: tuple[float, float] | None = None,
    lty: Any = None,
    col: Any = 1,
    pch: Any = None,
    *,
    lwd: Any = 1,
    main: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the mean response at each pair of levels of two factors (R's ``interaction.plot``).

    Parameters
    ----------
    x_factor, trace_factor : array-like
        The levels of the first lie along the x axis, and the second has a line for each level,
        up to 100. An ordered factor whose levels are numbers is drawn to scale.
    response : array-like
        As in R, a missing value leaves a gap at its cell.
    fun : callable
        What to draw for each cell, in place of its mean.
    type : {"l", "p", "b", "o"}
        Lines, points or both.
    legend : bool
    trace_label, xlab, ylab, main : str, optional
        The titles of the legend, the axes and the plot.
    fixed : bool
        Whether the legend follows the order of the levels, or else that of the lines' right ends.
    ylim : pair of floats, optional
    lty, col, pch, lwd : optional
        R's line types, colours, symbols and line widths: one, or one for each line.
    ax : Axes, optional

    Returns
    -------
    Axes

    Examples
    --------
    >>> w = data("warpbreaks")
    >>> interaction_plot(w["tension"], w["wool"], w["breaks"]).get_ylabel()
    'mean of breaks'
    """
    from matplotlib.colors import to_hex

    kind = choose("type", type, ("l", "p", "b", "o"))
    given = {"x_factor": x_factor, "trace_factor": trace_factor, "response": response}
    x_name, trace_name, y_name = (_label(name, value) for name, value in given.items())
    across, traces, values = _crossed_vectors(given)
    cells = _cell_summaries(across, traces, values, fun)
    positions, count = _positions(across), len(traces.levels)
    graphics = {"lty": lty, "col": col, "lwd": lwd, "ylim": ylim, "xlab": xlab, "ylab": ylab}
    style = Style(graphics, graphics, lty=list(range(count, 0, -1)))
    symbols = np.resize(np.array(list(_SYMBOLS) if pch is None else pch, object), count)

    axes, handles = one_axes(ax), list[Any]()
    for number, trace in enumerate(cells):
        look = style.line(number)
        if kind == "p":
            look["linestyle"] = "none"
        [line] = axes.plot(positions, trace, **look)
        if kind != "l":
            marks = {"col": to_hex(look["color"], True), "pch": symbols[number]}
            Style(marks, POINTS).points(axes, positions, trace)
        handles.append(line if kind == "l" else (line, axes.collections[-1]))
    set_ticks(axes, "x", positions, across.levels)
    summary_name = getattr(fun, "__name__", "summary").strip("<>")
    style.frame(axes, main, x_name, f"{summary_name} of {y_name}")
    if legend:
        order = np.arange(count) if fixed else np.argsort(-cells[:, -1], kind="stable")
        add_legend(
            axes,
            [handles[i] for i in order],
            [traces.levels[i] for i in order],
            trace_name if trace_label is None else trace_label,
            loc="upper left",
            bbox_to_anchor=(1, 1),
            handlelength=3,
        )
    return axes


def _label(parameter: str, value: Any) -> str:
    """A column's name, or else the argument as the caller wrote it."""
    name = getattr(value, "name", None)
    return str(name or ArgumentText(interaction_plot, parameter, value))


def _crossed_vectors(given: dict[str, Any]) -> tuple[Factor, Factor, Floats]:
    indexes = [each.index for each in given.values() if isinstance(each, pd.Series)]
    for name, each in given.items():
        if isinstance(each, str):
            raise ArgumentError(f"{name} takes a column, such as data[{each!r}], not its name.")
        if isinstance(each, pd.Series):
            check_order(each.index, indexes[0], name)
    across, traces, response = vectors = [as_value(each, name) for name, each in given.items()]
    if any(isinstance(each, Matrix) for each in vectors):
        raise DataError("x_factor, trace_factor and response must each be a single column.")
    if len(set(lengths := list(map(length, vectors)))) > 1:
        raise DataError(
            f"x_factor, trace_factor and response must be of one length, not {listing(lengths)}."
        )
    if isinstance(response, Coded):
        raise DataError("response must be numeric; it is the third argument, after the factors.")
    return as_factor(across)[0], as_factor(traces)[0], as_numbers(response)


def _cell_summaries(
    across: Factor, traces: Factor, values: Floats, fun: Callable[[Floats], Any]
) -> Floats:
    """A row for each trace and a column for each level across; NaN where a cell is empty."""
    if not callable(fun):
        raise ArgumentError(f"fun must be a function, such as np.median, not {fun!r}.")
    if len(traces.levels) > MAX_TRACES:
        raise DataError(
            f"trace_factor has {len(traces.levels):,} levels, and the limit is {MAX_TRACES}. "
            "If it is a measurement, group it with cut()."
        )
    cells = np.full((len(traces.levels), len(across.levels)), np.nan)
    for cell, rows in pd.Series(values).groupby([traces.values, across.values]).indices.items():
        if min(cell) >= 0:
            summary = fun(values[rows])
            if np.size(summary) != 1:
                raise ArgumentError(f"fun must give one number, not {np.size(summary)}.")
            cells[cell] = np.ravel(summary)[0]
    if not np.isfinite(cells).any():
        raise DataError("every cell is empty or has a missing response; try fun=np.nanmean.")
    return cells


def _positions(across: Factor) -> Floats:
    numbers = pd.to_numeric(np.array(across.levels), errors="coerce").astype(float)
    is_scale = across.ordered and np.isfinite(numbers).all()
    return np.asarray(numbers if is_scale else np.arange(1.0, len(numbers) + 1))
