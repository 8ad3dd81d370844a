"""Segments, arrows, rectangles and polygons, added to a plot."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from regress.arguments import checked_amount, checked_count, one_number
from regress.base.values import Floats
from regress.errors import ArgumentError
from regress.plots.canvas import INK, current_axes
from regress.plots.colours import rgba_rows
from regress.plots.style import LINES, Style
from regress.plots.variables import coordinates, recycled_positions

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.collections import PolyCollection

AREAS = (*LINES, "border", "density", "angle", "label")
_STROKES = (*LINES, "xpd", "label")


def _strokes(style: Style, count: int) -> dict[str, Any]:
    """The dashes and widths of a collection, which recycles them itself."""
    period = math.lcm(*(np.size(style.given.get(name, 1)) for name in ("lty", "lwd")))
    plain = style.but(col=INK)
    looks = [plain.line(number) for number in range(min(period, max(count, 1)))]
    is_blank = [look["linestyle"] == "none" or not look["linewidth"] for look in looks]
    pairs = list(zip(looks, is_blank, strict=True))
    return {
        "linestyles": ["-" if blank else look["linestyle"] for look, blank in pairs],
        "linewidths": [0 if blank else look["linewidth"] for look, blank in pairs],
        "label": style.given.get("label"),
        **style.clipping,
    }


def draw_segments(axes: Axes, ends: Floats, style: Style) -> None:
    """A line for each row of x0, y0, x1 and y1."""
    from matplotlib.collections import LineCollection

    colours = rgba_rows(style.settings.get("col", INK), len(ends))
    lines = LineCollection(
        list(ends.reshape(-1, 2, 2)), colors=colours, **_strokes(style, len(ends))
    )
    axes.add_collection(lines)
    axes.autoscale_view()


def draw_areas(axes: Axes, outlines: Any, style: Style) -> PolyCollection:
    """Polygons filled with ``col``, or shaded with it if there is a ``density`` of lines."""
    from matplotlib.collections import PolyCollection

    get, count = style.given.get, len(outlines)
    border = get("border", True)
    border = (INK if border else np.nan) if isinstance(border, bool) else border
    faces, edges = rgba_rows(get("col", np.nan), count), rgba_rows(border, count, "border")
    look = _strokes(style, count)
    if "density" in style.given:
        inks = rgba_rows(get("col", INK), count)
        each = np.column_stack(
            recycled_positions(a=get("density"), b=get("angle", 45), c=range(count))
        )
        for outline, ink, (lines, angle, _) in zip(outlines, inks, each, strict=False):
            hatch = hatching(lines, angle)
            axes.fill(*np.transpose(outline), fill=False, hatch=hatch, edgecolor=ink, linewidth=0)
        faces[each[:count, 0] >= 0] = 0
    areas = PolyCollection(outlines, facecolors=faces, edgecolors=edges, **look)
    axes.add_collection(areas)
    axes.autoscale_view()
    return areas


def hatching(density: float, angle: float) -> str:
    """The nearest of matplotlib's shadings: at multiples of 45 degrees, and of 6 lines an inch."""
    return "-/|\\"[round(angle / 45) % 4] * min(math.ceil(density / 6), 12) if density > 0 else ""


def rectangles(left: Any, bottom: Any, right: Any, top: Any) -> Floats:
    """The four corners of each rectangle."""
    left, bottom, right, top = np.broadcast_arrays(left, bottom, right, top)
    corners = [[left, bottom], [right, bottom], [right, top], [left, top]]
    return np.moveaxis(np.array(corners, float).reshape(4, 2, -1), 2, 0)


def _ends(x0: Any, y0: Any, x1: Any, y1: Any) -> Floats:
    if x1 is None and y1 is None:
        raise ArgumentError("one of x1 and y1 must be given.")
    x1, y1 = x0 if x1 is None else x1, y0 if y1 is None else y1
    return np.column_stack(recycled_positions(x0=x0, y0=y0, x1=x1, y1=y1))


def segments(
    x0: Any, y0: Any, x1: Any = None, y1: Any = None, *, ax: Axes | None = None, **options: Any
) -> Axes:
    """Add lines from (`x0`, `y0`) to (`x1`, `y1`) to the current plot (R's ``segments``).

    Short vectors are recycled, as are ``col``, ``lty`` and ``lwd``. `x1` or `y1` may be left out.

    Examples
    --------
    >>> axes = plot([1, 2, 3], [2, 4, 3])
    >>> len(segments([1, 2, 3], 3, y1=[2, 4, 3], col="orange").collections[-1].get_segments())
    3
    """
    style, ends = Style(options, _STROKES, segments), _ends(x0, y0, x1, y1)
    draw_segments(axes := current_axes(ax, "segments"), ends, style)
    return axes


def arrows(
    x0: Any,
    y0: Any,
    x1: Any = None,
    y1: Any = None,
    length: float = 0.25,
    angle: float = 30,
    code: int = 2,
    *,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Add arrows to the current plot (R's ``arrows``).

    Parameters
    ----------
    x0, y0, x1, y1 : vector
        As in `segments`.
    length, angle : float
        The edge of a head in inches, and its angle to the shaft. An angle of 90 makes error bars.
    code : int
        A head at the start (1), the end (2) or both (3).
    ax : Axes, optional
    **options
        R's ``col``, ``lty`` and ``lwd``.

    Returns
    -------
    Axes

    Examples
    --------
    >>> axes = plot([1, 2, 3], ylim=[0, 4])
    >>> axes = arrows([1, 2], [0.5, 1.5], y1=[1.5, 2.5], length=0.05, angle=90, code=3)
    """
    from matplotlib.patches import FancyArrowPatch

    style, ends = Style(options, (*LINES, "xpd"), arrows), _ends(x0, y0, x1, y1)
    edge, turn = 72 * checked_amount("length", length), np.radians(one_number("angle", angle))
    kind = ("-", "<-", "->", "<->")[checked_count("code", code, 0, 3) if edge else 0]
    along, across = edge * np.cos(turn), edge * np.sin(turn)
    if kind == "-":
        head = kind
    elif abs(along) < 1e-6:
        head = f"|-|, widthA={across * ('<' in kind)}, widthB={across * ('>' in kind)}"
    else:
        head = f"{kind}, head_length={along}, head_width={across}"
    axes = current_axes(ax, "arrows")
    for number in np.flatnonzero(np.isfinite(ends).all(axis=1)):
        start, stop = ends[number].reshape(2, 2)
        look = {"shrinkA": 0, "shrinkB": 0, **style.line(int(number)), **style.clipping}
        axes.add_patch(FancyArrowPatch(tuple(start), tuple(stop), arrowstyle=head, **look))
    return axes


def rect(
    xleft: Any, ybottom: Any, xright: Any, ytop: Any, *, ax: Axes | None = None, **options: Any
) -> Axes:
    """Add rectangles to the current plot (R's ``rect``), with the options of `polygon`.

    Examples
    --------
    >>> axes = plot([1, 2, 3])
    >>> axes = rect(1, 1, 2, 2, col="grey", border="red")
    """
    sides = recycled_positions(xleft=xleft, ybottom=ybottom, xright=xright, ytop=ytop)
    return _add_areas(rect, rectangles(*sides), ax, options)


def polygon(x: Any, y: Any = None, *, ax: Axes | None = None, **options: Any) -> Axes:
    """Add a polygon to the current plot (R's ``polygon``).

    Parameters
    ----------
    x, y
        The corners, as in `lines`. A missing value starts another polygon.
    ax : Axes, optional
    **options
        R's ``col`` for the fill, ``border``, ``lty``, ``lwd``, and ``density`` and ``angle`` for
        shading with lines.

    Returns
    -------
    Axes

    Examples
    --------
    >>> smooth = density(data("faithful")["waiting"])
    >>> plot(smooth) is polygon(smooth, col="grey")
    True
    """
    across, up, rows = coordinates("polygon", x, y, options)
    corners = np.column_stack([across, up])[rows]
    pieces = np.split(corners, np.flatnonzero(~np.isfinite(corners).all(axis=1)))
    outlines = [piece[np.isfinite(piece).all(axis=1)] for piece in pieces]
    return _add_areas(polygon, [each for each in outlines if len(each)], ax, options)


def _add_areas(verb: Any, outlines: Any, ax: Axes | None, options: Mapping[str, Any]) -> Axes:
    style = Style(options, (*AREAS, "xpd"), verb)
    draw_areas(axes := current_axes(ax, verb.__name__), outlines, style)
    return axes
