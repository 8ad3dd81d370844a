"""A matrix over a grid: R's ``image``, ``contour`` and ``persp``."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from regress.arguments import checked_amount, finite_numbers, flag, number_array, one_number
from regress.base.values import Floats
from regress.errors import ArgumentError, DataError, choose
from regress.language.scope import ArgumentText
from regress.plots.breaks import pretty
from regress.plots.canvas import INK, current_axes, labels_of, lettering, one_axes, set_labels
from regress.plots.colours import one_colour, rgba_rows
from regress.plots.framing import limits
from regress.plots.style import FRAME, LINES, Style

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# What R prints for hcl.colors(12, "YlOrRd", rev = TRUE).
_HEAT = (
    *("#FFFFC8", "#FFF4B7", "#FBE49A", "#F8D074", "#F7BA3C", "#F5A100"),
    *("#F28400", "#ED6200", "#E13C00", "#C32200", "#A20706", "#7D0025"),
)


def _grid(x: Any, y: Any, z: Any, has_edges: bool = False) -> tuple[Floats, Floats, Floats]:
    """As in R, the rows of z go across. With no x and y the grid runs from 0 to 1."""
    if z is None and isinstance(x, Mapping):
        x, y, z = x["x"], x["y"], x["z"]
    elif z is None:
        x, z = None, x
    heights = number_array("z", z)
    if heights.ndim != 2 or not np.isfinite(heights).any():
        raise DataError("z must be a matrix with some finite values.")
    places = []
    for name, given, count in zip("xy", (x, y), heights.shape, strict=True):
        along = np.linspace(0, 1, count) if given is None else finite_numbers(name, given)
        if len(along) not in (count, count + has_edges) or np.any(np.diff(along) <= 0):
            raise DataError(f"{name} must be {count} increasing numbers, to match z.")
        places.append(along)
    return places[0], places[1], heights


def image(
    x: Any = None,
    y: Any = None,
    z: Any = None,
    zlim: Any = None,
    *,
    breaks: Any = None,
    add: bool = False,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Colour a cell for each value of a matrix (R's ``image``).

    Parameters
    ----------
    x, y, z
        The middles or the edges of the cells, and the matrix, whose rows go across; or z alone.
    zlim : pair of floats, optional
        The range that the colours divide evenly.
    breaks : list, optional
        The limits of each colour instead.
    add : bool
    ax : Axes, optional
    **options
        R's ``col``, ``main``, ``xlab``, ``axes`` and so on.

    Returns
    -------
    Axes

    Examples
    --------
    >>> axes = image(np.eye(3), col=gray([1, 0]))
    """
    from matplotlib.colors import ListedColormap

    names = [
        str(ArgumentText(image, n, v)) if y is not None else "" for n, v in (("x", x), ("y", y))
    ]
    style = Style(options, (*FRAME, "col"), image, col=_HEAT, xaxs="i", yaxs="i")
    across, up, heights = _grid(x, y, z, has_edges=True)
    count, known = np.size(style.given["col"]), heights[np.isfinite(heights)]
    low, high = (known.min(), known.max()) if zlim is None else limits("zlim", zlim)
    edges = np.linspace(low - (low == high), high + (low == high), count + 1)
    edges = edges if breaks is None else np.sort(finite_numbers("breaks", breaks))
    if len(edges) != count + 1:
        raise ArgumentError(f"{count} colours need {count + 1} breaks, not {len(edges)}.")
    shades = np.searchsorted(edges, heights).clip(1) - 1.0
    shades[~((heights >= edges[0]) & (heights <= edges[-1]))] = np.nan
    axes = current_axes(ax, "image") if flag("add", add) else one_axes(ax)
    colours = ListedColormap(rgba_rows(style.given["col"], count))
    sides = _edges(across, heights.shape[0]), _edges(up, heights.shape[1])
    axes.pcolormesh(*sides, shades.T, cmap=colours, vmin=-0.5, vmax=count - 0.5, rasterized=True)
    if not add:
        style.frame(axes, None, *names)
    return axes


def _edges(places: Floats, cells: int) -> Floats:
    if len(places) > cells:
        return places
    halves = np.diff(places) / 2 if cells > 1 else np.ones(1)
    return np.hstack([places[0] - halves[0], places[:-1] + halves, places[-1] + halves[-1]])


def contour(
    x: Any = None,
    y: Any = None,
    z: Any = None,
    nlevels: int = 10,
    levels: Any = None,
    labels: Any = None,
    *,
    labcex: float = 0.6,
    drawlabels: bool = True,
    add: bool = False,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Draw the contour lines of a matrix (R's ``contour``).

    Parameters
    ----------
    x, y, z
        The grid and the matrix, whose rows go across; or z alone.
    nlevels : int
    levels, labels : list, optional
        The heights of the lines, by default about `nlevels` round ones, and what to write on them.
    labcex : float
    drawlabels, add : bool
    ax : Axes, optional
    **options
        R's ``col``, ``lty`` and ``lwd``, recycled over the levels, and ``main`` and so on.

    Returns
    -------
    Axes

    Examples
    --------
    >>> axes = contour([1, 2, 3], [1, 2, 3], np.outer([1, 2, 3], [1, 2, 3]))
    """
    style = Style(options, (*FRAME, *LINES), contour)
    across, up, heights = _grid(x, y, z)
    if min(heights.shape) < 2:
        raise DataError("contours need two or more rows and columns.")
    chosen = pretty(heights, nlevels)[1:] if levels is None else finite_numbers("levels", levels)
    words = [
        lettering(each)[0] for each in (chosen.round(12) if labels is None else labels_of(labels))
    ]
    chosen, order = np.unique(chosen, return_index=True)
    looks = [style.line(number) for number in order]
    each: dict[str, Any] = {
        f"{key}s": [look[key] for look in looks] for key in ("color", "linestyle", "linewidth")
    }
    axes = current_axes(ax, "contour") if flag("add", add) else one_axes(ax)
    lines = axes.contour(across, up, heights.T, chosen, **each)
    if flag("drawlabels", drawlabels):
        texts = {level: words[i % len(words)] for level, i in zip(chosen, order, strict=True)}
        size = 12 * checked_amount("labcex", labcex, zero_ok=False)
        for label in axes.clabel(lines, fmt=texts, fontsize=size):
            label.set(**lettering("")[1])
    if not add:
        style.frame(axes)
    return axes


def persp(
    x: Any = None,
    y: Any = None,
    z: Any = None,
    *,
    xlab: Any = None,
    ylab: Any = "Y",
    zlab: Any = "Z",
    main: Any = None,
    zlim: Any = None,
    theta: float = 0,
    phi: float = 15,
    expand: float = 1,
    col: Any = "white",
    border: Any = INK,
    shade: float | None = None,
    ticktype: str = "simple",
    ax: Axes | None = None,
) -> Axes:
    """Draw a matrix as a surface in perspective (R's ``persp``).

    Parameters
    ----------
    x, y, z
        The grid and the matrix; or z alone.
    xlab, ylab, zlab, main : str, optional
    zlim : pair of floats, optional
    theta, phi : float
        The direction of the view, round and up, in degrees.
    expand : float
        The height of the box against its sides.
    col, border : colour
    shade : float, optional
        If positive, the surface is lit from one side.
    ticktype : {"simple", "detailed"}
        Whether the axes have ticks.
    ax : Axes, optional
        They give their place to three-dimensional ones.

    Returns
    -------
    Axes

    Examples
    --------
    >>> axes = persp(np.outer([1, 2, 3], [1, 2, 3]), theta=30)
    """
    across, up, heights = _grid(x, y, z)
    has_ticks = choose("ticktype", ticktype, ("simple", "detailed")) == "detailed"
    view = {"azim": one_number("theta", theta) - 90, "elev": one_number("phi", phi)}
    look = {"color": one_colour(col, "col"), "edgecolor": one_colour(border, "border")}
    flat = one_axes(ax)
    axes: Any = flat.figure.add_subplot(flat.get_subplotspec(), projection="3d", **view)
    flat.remove()
    is_lit = shade is not None and shade > 0
    axes.plot_surface(
        *np.meshgrid(across, up, indexing="ij"), heights, shade=is_lit, lw=0.5, **look
    )
    axes.set_box_aspect((1, 1, checked_amount("expand", expand, zero_ok=False)), zoom=0.9)
    axes.set(
        zlim=None if zlim is None else limits("zlim", zlim),
        **({} if has_ticks else dict.fromkeys(("xticks", "yticks", "zticks"), ())),
    )
    set_labels(axes, main, str(ArgumentText(persp, "x", x)) if xlab is None else xlab, ylab)
    axes.set_zlabel(lettering(zlab)[0], **lettering(zlab)[1])
    return axes  # type: ignore[no-any-return]
