"""Pictures of amounts: R's ``barplot`` and ``pie``."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from regress.arguments import checked_amount, finite_numbers, flag, number_array, one_number
from regress.base.values import Floats
from regress.design.formulas import is_formula
from regress.errors import ArgumentError, DataError
from regress.plots.canvas import current_axes, labels_of, lettering, mark_levels, one_axes
from regress.plots.colours import gray_colors, rgba_rows
from regress.plots.legends import legend
from regress.plots.samples import split_by
from regress.plots.shapes import AREAS, draw_areas, rectangles
from regress.plots.style import FRAME, TITLES, Style
from regress.plots.variables import variables_to_plot
from regress.results.arrays import NamedArray

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_PASTELS = ("white", "lightblue", "mistyrose", "lightcyan", "lavender", "cornsilk")


def barplot(
    height: Any,
    width: Any = 1,
    space: Any = None,
    names_arg: Any = None,
    legend_text: Any = None,
    beside: bool = False,
    horiz: bool = False,
    *,
    axisnames: bool = True,
    cex_names: float | None = None,
    args_legend: Mapping[str, Any] | None = None,
    add: bool = False,
    ax: Axes | None = None,
    **options: Any,
) -> Floats:
    """Draw bars of these heights (R's ``barplot``).

    Parameters
    ----------
    height : vector, matrix, table or str
        Each column of a matrix is a stack or a cluster. A formula ``"y ~ group"`` takes ``data``.
    width : float or list
    space : float or list, optional
        The gap before each bar, in widths; for clusters, that within and that between them.
    names_arg : list, optional
        By default the names, or the column names.
    legend_text : bool or list, optional
        Labels for the rows of a matrix; True takes its row names.
    beside, horiz : bool
        Whether a column's bars stand side by side, and whether bars lie across.
    axisnames : bool
    cex_names : float, optional
        Whether to write the names, and how large.
    args_legend : dict, optional
        Arguments for `legend`.
    add : bool
    ax : Axes, optional
    **options
        R's ``col``, ``border``, ``density``, ``angle``, ``log``, ``main``, ``ylim`` and so on.

    Returns
    -------
    ndarray
        The middle of each bar, shaped as in R. For the Axes, pass `ax` or call ``plt.gca()``.

    Examples
    --------
    >>> show(barplot([3, 1, 2], names_arg=["a", "b", "c"]).ravel())
    [1] 0.7 1.9 3.1
    """
    if is_formula(height):
        frame, width = (width, 1) if hasattr(width, "columns") else (None, width)
        height = _heights_of(height, frame, options)
    array = NamedArray.of(height, "height")
    values = number_array("height", array.values)
    if array.ndim > 2 or not values.size:
        raise DataError("height must be a vector or a matrix, with at least one value.")
    is_vector = array.ndim == 1
    is_stacked, values = not (is_vector or flag("beside", beside)), values.reshape(len(values), -1)
    style = Style(options, (*FRAME, *AREAS, "log", "xpd"), barplot, bty="n", lwd=0.8)
    if "col" not in style.given:
        shades = "grey" if is_vector else gray_colors(len(values))
        style = style.but(col="black" if "density" in style.given else shades)
    count = values.shape[1] if is_stacked else values.size
    widths = np.resize(finite_numbers("width", width), count)
    rights = np.cumsum(
        widths + widths.mean() * _gaps(space, values.shape, is_vector or is_stacked, count)
    )
    middles = rights - widths / 2
    names = array.dimnames[-1] if names_arg is None else labels_of(names_arg)
    places = middles if len(names or ()) == count else middles.reshape(values.shape[1], -1).mean(1)
    if names and len(names) != len(places):
        raise ArgumentError(f"names_arg has {len(names)} labels for {len(places)} bars.")
    tops = values.cumsum(axis=0) if is_stacked else values
    bottoms = tops - values
    if ("x" if horiz else "y") in style.given.get("log", ""):
        if np.nanmin(tops) <= 0:
            raise DataError("on a logarithmic axis every height must be positive.")
        bottoms = np.maximum(bottoms, 0.9 * np.nanmin(tops))
    edges = [np.repeat(each, values.size // count) for each in (rights - widths, rights)]
    bars = rectangles(edges[0], bottoms.ravel("F"), edges[1], tops.ravel("F"))
    axes = current_axes(ax, "barplot") if flag("add", add) else one_axes(ax)
    # The colours of a stack start again in each column.
    shown = style.but(col=_each_column(style.given["col"], values.shape)) if is_stacked else style
    areas = draw_areas(axes, bars[..., ::-1] if flag("horiz", horiz) else bars, shown)
    if not add:
        side = "y" if horiz else "x"
        (areas.sticky_edges.x if horiz else areas.sticky_edges.y).append(0)
        axes.autoscale_view()
        mark_levels(axes, names or [], side, places if names else [])
        way = "x" if horiz else "y"
        tight = {f"{way}axs": "i"} if f"{way}lim" in style.given else {}
        style.but(**{**tight, **style.given}).frame(axes)
        axes.spines["left" if horiz else "bottom"].set_visible(False)
        axis = axes.yaxis if horiz else axes.xaxis
        axis.set_tick_params(
            length=0,
            label1On=flag("axisnames", axisnames) and style.settings.get(f"{side}axt") != "n",
        )
        if cex_names is not None:
            axis.set_tick_params(labelsize=10 * checked_amount("cex_names", cex_names))
    if legend_text is not None and legend_text is not False:
        keys = list(array.dimnames[0] or ()) if legend_text is True else labels_of(legend_text)
        fills = _each_column(style.given["col"], (len(keys), 1))
        order = slice(None, None, -1 if is_stacked != bool(horiz) else 1)
        shading: dict[str, Any] = {
            k: np.resize(style.given[k], len(keys))[order]
            for k in ("density", "angle")
            if k in style.given
        }
        place: dict[str, Any] = {
            "x": "topright",
            "fill": fills[order],
            **shading,
            **(args_legend or {}),
        }
        if keys:
            legend(legend=keys[order], ax=axes, **place)
    return np.asarray(middles if is_stacked else middles.reshape(values.shape, order="F"))


def _gaps(space: Any, shape: tuple[int, ...], is_single: bool, count: int) -> Floats:
    gaps = finite_numbers("space", ([0.2] if is_single else [0, 1]) if space is None else space)
    if not is_single and len(gaps) == 2:
        gaps = np.append(gaps[1], np.full(shape[0] - 1, gaps[0]))
    return np.resize(gaps, count)


def _each_column(col: Any, shape: tuple[int, ...]) -> list[str]:
    from matplotlib.colors import to_hex

    return [to_hex(tuple(each), keep_alpha=True) for each in rgba_rows(col, shape[0])] * shape[1]


def _heights_of(formula: str, data: Any, options: dict[str, Any]) -> NamedArray:
    variables, rows, has_response = variables_to_plot(formula, data, options)
    if not has_response or len(variables) not in (2, 3):
        raise ArgumentError('the formula must be "height ~ a" or "height ~ a + b".')
    cells = split_by(variables[0], variables[1:], rows).values
    if max(map(len, cells)) > 1:
        raise DataError("a bar has several heights; sum or average them first, as by xtabs().")
    levels = tuple(tuple(split_by(variables[0], [each], rows).names) for each in variables[1:])
    heights = np.array([each[0] if len(each) else np.nan for each in cells])
    labels = variables[-1].label, variables[0].label
    for name, label in zip(("xlab", "ylab"), labels, strict=True):
        options.setdefault(name, label)
    return NamedArray(heights.reshape(list(map(len, levels)), order="F"), levels)


def pie(
    x: Any,
    labels: Any = None,
    *,
    radius: float = 0.8,
    clockwise: bool = False,
    init_angle: float | None = None,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Draw a pie chart (R's ``pie``).

    Parameters
    ----------
    x : vector or table
    labels : list, optional
        By default the names.
    radius : float
    clockwise : bool
    init_angle : float, optional
        Where the first slice starts: 0 degrees, or 90 if `clockwise`.
    ax : Axes, optional
    **options
        R's ``col``, ``border``, ``cex`` and ``main``.

    Returns
    -------
    Axes

    Examples
    --------
    >>> [name.get_text() for name in pie([1, 3], ["few", "many"]).texts]
    ['few', 'many']
    """
    style = Style(options, ("main", "sub", "col", "border", "cex", *TITLES), pie, col=_PASTELS)
    array = NamedArray.of(x)
    values = number_array("x", array.values).ravel("F")
    if not (np.all(np.isfinite(values) & (values >= 0)) and values.any()):
        raise DataError("the values of a pie must be positive, and none missing.")
    names = (
        (array.dimnames[0] or range(1, len(values) + 1)) if labels is None else labels_of(labels)
    )
    start = 90 * flag("clockwise", clockwise) if init_angle is None else init_angle
    turns = np.append(0, values.cumsum() / values.sum()) * (-1 if clockwise else 1)
    angles = np.radians(one_number("init_angle", start)) + 2 * np.pi * turns
    radius, axes, slices = checked_amount("radius", radius, zero_ok=False), one_axes(ax), []
    for first, last, name in zip(angles, angles[1:], [*names, *[""] * len(values)], strict=False):
        arc = np.linspace(first, last, 60)
        slices.append(np.vstack([radius * np.column_stack([np.cos(arc), np.sin(arc)]), [0, 0]]))
        across, up = radius * np.cos(arc.mean()), radius * np.sin(arc.mean())
        words, kind = lettering(name)
        size = 10 * style.scale * style.given.get("cex", 1)
        side = "left" if across >= 0 else "right"
        axes.text(1.08 * across, 1.08 * up, words, ha=side, va="center", size=size, **kind)
    draw_areas(axes, slices, style)
    style.but(axes=False, asp=1, xlim=(-1, 1), ylim=(-1, 1)).frame(axes)
    return axes
