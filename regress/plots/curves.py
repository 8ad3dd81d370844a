"""Functions and columns as curves: R's ``curve``, ``matplot`` and ``plot.ts``."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from regress.arguments import checked_count, flag, numbers, one_number
from regress.base.conversion import as_value
from regress.base.values import Floats, Matrix, as_vector
from regress.errors import ArgumentError, DataError, choose
from regress.language.evaluator import Evaluator, Learned
from regress.language.parser import parse
from regress.language.scope import ArgumentText, caller_variables
from regress.language.syntax import Symbol, symbols
from regress.plots.canvas import axes_grid, check_panel_count, current_axes, drawn, one_axes
from regress.plots.marks import MARKS, draw_marks
from regress.plots.style import FRAME, TYPES, Style, recycled
from regress.plots.variables import Variable, index_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_LETTERS = list("1234567890abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
_MAX_POINTS = 1_000_000


def curve(
    expr: str | Callable[..., Any],
    from_: float | None = None,
    to: float | None = None,
    n: int = 101,
    add: bool = False,
    *,
    xname: str = "x",
    env: Mapping[str, Any] | None = None,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Draw a function of x (R's ``curve``).

    Parameters
    ----------
    expr : function or str
        A function of a vector, or an R expression such as ``"dnorm(x, sd = 2)"``.
    from_, to : float, optional
        By default ``xlim``; or the limits of the current plot, if adding to it; or 0 and 1.
    n : int
    add : bool
    xname : str
        The name of the variable in the expression.
    env : dict, optional
        Its other variables, in place of the caller's.
    ax : Axes, optional
    **options
        R's ``col``, ``lty``, ``lwd``, ``type``, ``log``, ``main``, ``ylim`` and so on.

    Returns
    -------
    Axes

    Examples
    --------
    >>> curve("x^2 + 1", -2, 2).get_ylabel()
    'x^2 + 1'
    """
    style = Style(options, (*FRAME, *MARKS, "log"), curve, type="l")
    axes = current_axes(ax, "curve") if flag("add", add) else None
    ends = numbers("xlim", style.given.get("xlim", (0, 1) if axes is None else axes.get_xlim()))
    start = ends[0] if from_ is None else one_number("from_", from_)
    stop = ends[1] if to is None else one_number("to", to)
    is_log = "x" in style.given.get("log", "") or (axes is not None and axes.get_xscale() == "log")
    if is_log and min(start, stop) <= 0:
        raise ArgumentError('from_ and to must be positive with log="x".')
    x = (np.geomspace if is_log else np.linspace)(
        start, stop, checked_count("n", n, 1, _MAX_POINTS)
    )
    y, label = _heights(expr, x, xname, env)
    if len(y) != len(x):
        raise DataError(f"{label} must give a value for each of {len(x)} points, not {len(y)}.")
    if axes is None:
        Variable(label, y).check_finite(slice(None))
    draw_marks(axes := axes or one_axes(ax), x, y, slice(None), style)
    if not add:
        style.frame(axes, None, xname, label)
    return axes


def _heights(expr: Any, x: Floats, xname: str, env: Mapping[str, Any] | None) -> tuple[Floats, str]:
    if callable(expr):
        name = getattr(expr, "__name__", "f").replace("<lambda>", "f")
        with np.errstate(all="ignore"):
            return numbers("the function's value", expr(x.copy())), f"{name}({xname})"
    if not isinstance(expr, str):
        raise ArgumentError(
            'curve() takes a function, or an R expression as text, such as "dnorm(x, sd = 2)".'
        )
    node = parse(expr)
    if isinstance(node, Symbol) and node.name != xname:
        node = parse(expr := f"{expr}({xname})")
    if xname not in symbols(node):
        raise ArgumentError(f"the expression must be one in {xname}.")
    return as_vector(
        Evaluator({xname: x}, len(x), caller_variables(env), Learned()).value(node)
    ), expr


def matplot(
    x: Any,
    y: Any = None,
    type: Any = "p",
    *,
    add: bool = False,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Plot the columns of one matrix against those of another (R's ``matplot``).

    Parameters
    ----------
    x, y : vector, matrix or frame
        With one alone, it is plotted against 1, 2, ... Columns are recycled.
    type : str or list
        As in `plot`, for each column: ``"pll"`` gives points and two lines.
    add : bool
    ax : Axes, optional
    **options
        R's ``col``, ``lty``, ``lwd``, ``pch``, ``cex`` and ``bg``, and ``label``, each recycled
        over the columns; and ``main``, ``xlim``, ``log`` and so on.

    Returns
    -------
    Axes

    Examples
    --------
    >>> len(matplot([1, 2, 3], np.array([[1, 2], [2, 4], [3, 9]]), type="l").lines)
    2
    """
    names = [str(ArgumentText(matplot, name, each)) for name, each in (("x", x), ("y", y))]
    looks = {"col": range(1, 7), "lty": range(1, 6), "pch": _LETTERS}
    if isinstance(options.get("pch"), str):
        options["pch"] = list(options["pch"])
    style = Style(options, (*FRAME, *MARKS, "log"), matplot, **looks)
    kinds = [choose("type", each, TYPES) for each in type]
    up = _columns("y", x if y is None else y)
    across = np.arange(1.0, len(up) + 1)[:, None] if y is None else _columns("x", x)
    if len(across) != len(up):
        raise DataError(f"x has {len(across)} rows and y has {len(up)}; they must be the same.")
    if not add:
        Variable(names[y is not None], up.ravel()).check_finite(slice(None))
    axes = current_axes(ax, "matplot") if flag("add", add) else one_axes(ax)
    for j in range(max(across.shape[1], up.shape[1])):
        own = {name: recycled(style.given[name], j) for name in MARKS if name in style.given}
        one = style.but(**{**own, "type": recycled(kinds, j)})
        draw_marks(axes, across[:, j % across.shape[1]], up[:, j % up.shape[1]], slice(None), one)
    if not add:
        style.frame(axes, None, *(("", names[0]) if y is None else names))
        Variable.of("x", across if y is None else x).mark_dates(axes, "x")
    return axes


def _columns(name: str, given: Any) -> Floats:
    value = as_value(given, name)
    return value.values if isinstance(value, Matrix) else Variable(name, value).numbers[:, None]


def matlines(
    x: Any, y: Any = None, type: Any = "l", *, ax: Axes | None = None, **options: Any
) -> Axes:
    """Add a line for each column to the current plot (R's ``matlines``); see `matplot`.

    Examples
    --------
    >>> m = lm("dist ~ speed", cars := data("cars"))
    >>> axes = plot(cars)
    >>> len(matlines(cars["speed"], predict(m, interval="confidence"), lty=[1, 2, 2]).lines)
    3
    """
    return matplot(x, y, type, add=True, ax=current_axes(ax, "matlines"), **options)


def matpoints(
    x: Any, y: Any = None, type: Any = "p", *, ax: Axes | None = None, **options: Any
) -> Axes:
    """Add points for each column to the current plot (R's ``matpoints``); see `matplot`.

    Examples
    --------
    >>> axes = plot([1, 4])
    >>> len(matpoints([1, 2], np.array([[2, 3], [2, 3]])).collections)
    3
    """
    return matplot(x, y, type, add=True, ax=current_axes(ax, "matpoints"), **options)


def plot_ts(x: Any, *, ax: Any = None, **options: Any) -> Axes | Figure:
    """Join the values of a series, against its times or 1, 2, ... (R's ``plot.ts``).

    Each column of a matrix gets a panel. The options are those of `plot`.

    Examples
    --------
    >>> plot_ts([3, 1, 4, 1, 5]).get_xlabel()
    'Time'
    """
    style, columns = Style(options, (*FRAME, *MARKS, "log"), plot_ts, type="l"), _columns("x", x)
    names = list(getattr(x, "columns", [])) or [
        f"Series {j}" for j in range(1, columns.shape[1] + 1)
    ]
    names = [str(ArgumentText(plot_ts, "x", x))] if len(names) == 1 else names
    check_panel_count(len(names), "Choose some columns.")
    Variable("x", columns.ravel()).check_finite(slice(None))
    times = index_of(Variable("x", columns[:, 0]), x).numbers
    panels = axes_grid(ax, len(names), 1, (6.4, 1.6), own_page=True)
    for axes, name, column in zip(panels, names, columns.T, strict=True):
        draw_marks(axes, times, column, slice(None), style)
        one = style if axes is panels[0] else style.but(main=None)
        one.frame(axes, None, "Time" if axes is panels[-1] else None, name)
    return drawn(panels)
