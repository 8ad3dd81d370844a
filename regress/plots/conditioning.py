"""``coplot``, and ``panel.smooth`` for its panels and those of ``pairs``."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np

from regress.arguments import checked_amount, checked_count
from regress.base.values import Floats
from regress.design.formulas import Formula, as_formula
from regress.diagnostics.lowess import lowess
from regress.errors import ArgumentError
from regress.language.syntax import Chain
from regress.plots.additions import lines, points
from regress.plots.canvas import axes_grid, check_panel_count, figure_of, padded_range, set_labels
from regress.plots.style import Style, per_point
from regress.plots.variables import Variable, variables_to_plot
from regress.printing.numbers import format_number

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def panel_smooth(
    x: Any, y: Any, *, col_smooth: Any = 2, span: float = 2 / 3, iter: int = 3, **options: Any
) -> Axes:
    """Add points and their `lowess` curve to the current plot (R's ``panel.smooth``).

    The options ``lty`` and ``lwd`` are for the curve, and the others for the points.

    Examples
    --------
    >>> figure = pairs(data("trees"), panel=panel_smooth)
    """
    look = {name: options.pop(name) for name in ("lty", "lwd") if name in options}
    axes = points(x, y, **{"legend": False, **options})
    across, up = Variable.of("x", x).numbers, Variable.of("y", y).numbers
    if (known := np.isfinite(across) & np.isfinite(up)).any():
        lines(lowess(across[known], up[known], span, iter), col=col_smooth, ax=axes, **look)
    return axes


def conditioned(formula: Any) -> tuple[Formula, Formula | None]:
    """The formula before any ``|``, and one of the variables after it."""
    whole = as_formula(formula)
    if not (isinstance(whole.right, Chain) and whole.right.operators == ("|",)):
        return whole, None
    shown, given = whole.right.operands
    return Formula(whole.response, shown), Formula(None, given)


def coplot(
    formula: Any,
    data: Any = None,
    *,
    panel: Callable[..., Any] = points,
    rows: int | None = None,
    columns: int | None = None,
    xlab: Any = None,
    ylab: Any = None,
    number: int = 6,
    overlap: float = 0.5,
    **options: Any,
) -> Figure:
    """A scatterplot for each level or stretch of one or two other variables (R's ``coplot``).

    Parameters
    ----------
    formula : str
        ``"y ~ x | a"`` or ``"y ~ x | a * b"``.
    data : data frame, optional
    panel : callable
        Draws the x and y of one panel, as `panel_smooth` does.
    rows, columns : int, optional
        The layout for one given variable.
    xlab, ylab : str, optional
    number, overlap
        A numeric variable is cut into `number` stretches with equal counts, each of which has this
        share of its rows in common with the next.
    **options
        ``xlim``, ``ylim``; the rest, such as ``col`` and ``pch``, go to `panel`.

    Examples
    --------
    >>> [each.get_title() for each in coplot("mpg ~ wt | factor(am)", data("mtcars")).axes]
    ['factor(am): 0', 'factor(am): 1']
    """
    from matplotlib import pyplot

    shown, given = conditioned(formula)
    env = {"env": options.get("env")}
    variables, _, has_response = variables_to_plot(shown, data, options)
    groups = [] if given is None else variables_to_plot(given, data, env)[0]
    if not has_response or len(variables) != 2 or len(groups) not in (1, 2):
        raise ArgumentError('coplot() takes a formula such as "y ~ x | a" or "y ~ x | a * b".')
    y, x = variables
    limits = {name: options.pop(name, None) for name in ("xlim", "ylim")}
    for each in (x, y):
        each.check_finite(slice(None))
    parts = [_parts(each, number, overlap) for each in groups]
    cells = list(product(*parts[::-1]))
    check_panel_count(len(cells), "Give a smaller number=, or factors with fewer levels.")
    if len(parts) == 2:
        columns = len(parts[0])
    elif columns is None and rows is not None:
        columns = -(-len(cells) // checked_count("rows", rows, 1))
    width = None if columns is None else checked_count("columns", columns, 1)
    panels = axes_grid(None, len(cells), width, (3.2, 2.8), own_page=True)
    for axes, cell in zip(panels, cells, strict=True):
        axes.set(xlim=padded_range(x.numbers), ylim=padded_range(y.numbers))
        Style(limits, limits).frame(axes, None, xlab or x.label, ylab or y.label)
        set_labels(axes, "\n".join(title for title, _ in cell[::-1]), size="medium")
        pyplot.sca(axes)
        if (chosen := np.all([rows for _, rows in cell], axis=0)).any():
            panel(x.numbers[chosen], y.numbers[chosen], **per_point(options, chosen))
    return figure_of(panels[0])


def _parts(given: Variable, number: int, overlap: float) -> list[tuple[str, Any]]:
    """The title and the rows of each level, or of each of Cleveland's equal-count intervals."""
    values = given.numbers
    given.check_finite(slice(None))
    if given.levels is not None:
        return [(f"{given.label}: {name}", values == i) for i, name in enumerate(given.levels, 1)]
    return [
        (
            f"{given.label}: {format_number(low, 4)} to {format_number(high, 4)}",
            (low <= values) & (values <= high),
        )
        for low, high in _intervals(values, checked_count("number", number, 1, 100), overlap)
    ]


def _intervals(values: Floats, number: int, overlap: float) -> Floats:
    ordered, fresh = np.sort(values[~np.isnan(values)]), 1 - checked_amount("overlap", overlap)
    if fresh <= 0:
        raise ArgumentError("overlap must be less than 1.")
    size = len(ordered) / (1 + (number - 1) * fresh)
    ranks = np.round(np.arange(number)[:, None] * fresh * size + [1, size]).astype(int)
    return np.unique(ordered[ranks.clip(1, len(ordered)) - 1], axis=0)
