"""R's ``legend``."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from regress.arguments import checked_count, finite_numbers, flag, numbers, one_number
from regress.errors import ArgumentError, choose
from regress.plots.canvas import INK, add_legend, current_axes, labels_of
from regress.plots.colours import one_colour, rgba_rows
from regress.plots.framing import font_look
from regress.plots.shapes import hatching
from regress.plots.style import GROUP_KEY, Style, recycled
from regress.plots.symbols import symbols_of

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

# R's keyword, matplotlib's, and the place as shares of the plot.
_PLACES = {
    "bottomleft": ("lower left", 0, 0),
    "bottom": ("lower center", 0.5, 0),
    "bottomright": ("lower right", 1, 0),
    "left": ("center left", 0, 0.5),
    "center": ("center", 0.5, 0.5),
    "right": ("center right", 1, 0.5),
    "topleft": ("upper left", 0, 1),
    "top": ("upper center", 0.5, 1),
    "topright": ("upper right", 1, 1),
}
_KEYS = (
    "fill",
    "col",
    "border",
    "lty",
    "lwd",
    "pch",
    "pt_bg",
    "pt_cex",
    "pt_lwd",
    "density",
    "angle",
)
_BOX = ("bty", "bg", "box_lty", "box_lwd", "box_col", "cex", "text_col", "text_font", "title_col")
# R's spacings, with matplotlib's name for each and its size there when R's is 1.
_SPACINGS = {
    "seg_len": ("handlelength", 1),
    "x_intersp": ("handletextpad", 0.8),
    "y_intersp": ("labelspacing", 0.4),
}


def legend(
    x: Any = None,
    y: Any = None,
    legend: Any = None,
    *,
    title: Any = None,
    ncol: int = 1,
    horiz: bool = False,
    inset: Any = 0,
    xjust: float = 0,
    yjust: float = 1,
    xpd: bool = True,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Add a legend to the current plot, in place of the one that groups get (R's ``legend``).

    Parameters
    ----------
    x, y
        A place such as "topleft" or "bottom", or the coordinates of the top left corner.
    legend : list
        The labels. Without them, the legend is of whatever was drawn with a ``label=``.
    title : str, optional
    ncol : int
    horiz : bool
    inset : float or pair
        The distance of a named place from the edge, as a share of the plot.
    xjust, yjust : {0, 0.5, 1}
        The point of the legend that lies at the coordinates.
    xpd : bool
        Whether the figure makes room for a legend outside the plot.
    ax : Axes, optional
    **options
        For the keys, R's ``pch``, ``lty``, ``lwd``, ``col``, ``fill``, ``border``, ``density``,
        ``angle``, ``pt_bg``,
        ``pt_cex`` and ``pt_lwd``. For the rest ``bty``, ``bg``, ``box_lty``, ``box_lwd``,
        ``box_col``, ``cex``, ``text_col``, ``text_font``, ``title_col``, ``seg_len``,
        ``x_intersp`` and ``y_intersp``.

    Returns
    -------
    Axes

    Examples
    --------
    >>> axes = plot([1, 2, 3], pch=[1, 2])
    >>> len(legend("topleft", ["odd", "even"], pch=[1, 2]).get_legend().get_texts())
    2
    """
    if isinstance(options.get("pch"), str):
        options["pch"] = list(options["pch"])
    style = Style(options, (*_KEYS, *_BOX, *_SPACINGS), _LEGEND)
    get = style.given.get
    if legend is None and (isinstance(x, str) or not isinstance(y, int | float)):
        y, legend = None, y
    axes = current_axes(ax, "legend")
    if legend is None:
        handles, labels = axes.get_legend_handles_labels()
    else:
        labels = labels_of(legend)
        handles = [_key(style, number) for number in range(len(labels))]
    if not labels:
        raise ArgumentError("legend() needs labels: give legend=, or draw with label= first.")
    has_lines = legend is None or bool({"lty", "lwd"} & set(style.given))
    size = font_look(style.scale * float(numbers("cex", get("cex", 1))[0]))["fontsize"]
    look: dict[str, Any] = {
        "ncols": len(labels) if flag("horiz", horiz) else checked_count("ncol", ncol, 1),
        "handlelength": 2
        if has_lines
        else 1
        if {"pch", "fill", "density"} & set(style.given)
        else 0,
        **{name: unit * one_number(k, get(k)) for k, (name, unit) in _SPACINGS.items() if get(k)},
        "frameon": get("bty") != "n",
        "fancybox": False,
        "framealpha": None,
        "fontsize": size,
        "title_fontsize": size,
        "borderaxespad": 0,
        **_place(axes, x, y, inset, xjust, yjust),
    }
    earlier = axes.get_legend()
    drawn = add_legend(axes, handles, labels, title, **look)
    if earlier is not None and earlier.get_gid() != GROUP_KEY:
        axes.add_artist(earlier).set_clip_on(False)
    drawn.set_in_layout(xpd is not False)
    edge = {k: get(f"box_{k}", v) for k, v in {"col": INK, "lty": 1, "lwd": 0.8}.items()}
    line = Style({}, (), **edge).line()
    face = one_colour(get("bg", "white"), "bg")
    drawn.get_frame().set(alpha=None, facecolor=face, edgecolor=line.pop("color"), **line)
    for number, text in enumerate(drawn.get_texts()):
        text.set(**font_look(None, recycled(get("text_col"), number), get("text_font")))
    drawn.get_title().set(**font_look(col=get("title_col")))
    return axes


# Its own parameter hides the function's name.
_LEGEND = legend


def _place(axes: Axes, x: Any, y: Any, inset: Any, xjust: float, yjust: float) -> Mapping[str, Any]:
    if x is None:
        return {"loc": "best", "borderaxespad": 0.5}
    if isinstance(x, str):
        name, across, up = _PLACES[choose("x", x, list(_PLACES))]
        inward = np.resize(finite_numbers("inset", inset), 2) * (1 - 2 * np.array([across, up]))
        return {"loc": name, "bbox_to_anchor": (across + inward[0], up + inward[1])}
    names = {(across, up): name for name, across, up in _PLACES.values()}
    if y is None and np.size(x) == 1:
        x, y = 1, x  # As in plot(), a lone number is a height, at index 1.
    if y is None or (xjust, yjust) not in names:
        raise ArgumentError(
            'a legend\'s place is a word such as "topleft", or x and y with xjust and yjust of '
            "0, 0.5 or 1."
        )
    corner = finite_numbers("x", x).min(), finite_numbers("y", y).max()
    return {"loc": names[xjust, yjust], "bbox_to_anchor": corner, "bbox_transform": axes.transData}


def _key(style: Style, number: int) -> Artist:
    """The sample beside the label of this `number`: a filled box, or a line with a symbol."""
    from matplotlib.lines import Line2D
    from matplotlib.patches import Patch

    get = style.given.get
    if "density" in style.given:
        lines, angle = (recycled(get(k, 45), number) for k in ("density", "angle"))
        ink = tuple(rgba_rows(get("fill", INK), number + 1, "fill")[-1])
        return Patch(fill=False, edgecolor=ink, hatch=hatching(lines, angle))
    if "fill" in style.given:
        face = tuple(rgba_rows(get("fill"), number + 1, "fill")[-1])
        edge = tuple(rgba_rows(get("border", INK), number + 1, "border")[-1])
        if face[3] or not {"pch", "lty", "lwd"} & set(style.given):
            return Patch(facecolor=face, edgecolor=edge)
    look = style.line(number)
    if not {"lty", "lwd"} & set(style.given):
        look["linestyle"] = "none"
    if "pch" in style.given and (symbol := symbols_of(get("pch")).at(number)):
        back = tuple(rgba_rows(get("pt_bg", np.nan), number + 1, "pt_bg")[-1])
        cex = one_number("pt_cex", recycled(get("pt_cex", get("cex", 1)), number))
        look.update(
            marker=symbol.marker,
            markersize=5 * symbol.scale * cex * style.scale,
            markerfacecolor=look["color"]
            if symbol.is_solid
            else back
            if symbol.is_backed
            else "none",
            markeredgewidth=0.8 * one_number("pt_lwd", recycled(get("pt_lwd", 1), number)),
        )
    return Line2D([], [], **look)
