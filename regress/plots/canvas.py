"""What every plot starts from: its Axes, labels that stay text, and the common look."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from regress.base.values import Floats
from regress.errors import ArgumentError
from regress.plots.device import devices
from regress.plots.maths import Maths
from regress.printing.containers import label_text

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.collections import PathCollection
    from matplotlib.figure import Figure
    from matplotlib.legend import Legend

# R's palette(), which col=1 to col=8 count through.
PALETTE = ("black", "#DF536B", "#61D04F", "#2297E6", "#28E2E5", "#CD0BBC", "#F5C710", "#9E9E9E")
INK, RED, BLUE, GREY = PALETTE[0], PALETTE[1], PALETTE[3], PALETTE[7]
FILL = "lightgrey"

# Give these to any matplotlib call that makes text, or `a$b$c` is read as mathematics.
PLAIN: dict[str, Any] = {"parse_math": False, "usetex": False}

MAX_PANELS = 36
_MAX_LABELS = 150
# Past this many, circles merge into a blot and swell a PDF.
CROWD = 5000
# Unlike "none", a transparent face lets matplotlib stamp one marker many times.
_HOLLOW = (0.0, 0.0, 0.0, 0.0)


def one_axes(ax: Axes | None, size: tuple[float, float] | None = None) -> Axes:
    """The caller's Axes, or the next panel, or a new figure of `size` inches."""
    if ax is None:
        return devices[-1].next_panel(size)
    return _given_axes(ax, 1)[0]


def whole_page(ax: Axes | None, size: tuple[float, float]) -> Axes:
    """The caller's Axes, or those of a new figure, however `par` has divided the page."""
    return devices[-1].new_page(size).add_subplot() if ax is None else one_axes(ax)


def axes_grid(
    ax: Axes | Iterable[Any] | None,
    count: int,
    columns: int | None = None,
    panel: tuple[float, float] = (4.0, 3.4),
    own_page: bool = False,
) -> list[Axes]:
    """`count` Axes, row by row: the caller's, or a new grid with panels of `panel` inches.

    On a page that `par` has divided they are its next panels, unless they need their `own_page`.
    """
    device = devices[-1]
    if ax is not None:
        return _given_axes(ax, count)
    if count == 1 or (len(device.layout.panels) > 1 and not own_page):
        return [one_axes(None) for _ in range(count)]
    columns = columns or (count if count <= 3 else math.ceil(math.sqrt(count)))
    rows = math.ceil(count / columns)
    figure = device.new_page((panel[0] * columns, panel[1] * rows))
    grid = figure.add_gridspec(rows, columns)
    return [figure.add_subplot(grid[position]) for position in range(count)]


def check_panel_count(count: int, remedy: str) -> None:
    """Refuse a grid too large to read."""
    if count > MAX_PANELS:
        raise ArgumentError(
            f"this would be {count} panels, and the limit is {MAX_PANELS}. {remedy}"
        )


def current_axes(ax: Axes | None, verb: str) -> Axes:
    """The Axes that `verb` adds to: the caller's, or the latest plot's. Their limits now stay."""
    from matplotlib import pyplot

    if ax is None and not (pyplot.get_fignums() and pyplot.gcf().axes):
        raise ArgumentError(
            f"{verb}() adds to a plot, and none is open. Draw one first (in a notebook, in the "
            "same cell), or pass ax=."
        )
    axes = pyplot.gca() if ax is None else one_axes(ax)
    if np.isfinite(axes.dataLim.get_points()).all() and axes.get_adjustable() == "box":
        axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim())
    return axes


def figure_of(axes: Axes) -> Figure:
    """The Figure to return from a plot; a notebook shows it once, even as a cell's value."""
    figure = axes.figure.figure
    vars(figure)["_repr_html_"] = partial(_close_when_shown, figure)
    return figure


def drawn(panels: Sequence[Axes]) -> Axes | Figure:
    """What a plot returns: the Axes of its only panel, or the Figure of several."""
    return panels[0] if len(panels) == 1 else figure_of(panels[0])


def lettering(label: object) -> tuple[str, dict[str, Any]]:
    """A label's text, and the arguments that keep it plain unless it is an `expression`."""
    if isinstance(label, Maths):
        return label.markup, {"parse_math": True, "usetex": False}
    if pd.api.types.is_list_like(label):
        parts = labels_of(label)
        return lettering(parts[0]) if len(parts) == 1 else ("\n".join(map(str, parts)), PLAIN)
    return label if isinstance(label, str) else label_text(label), PLAIN


def labels_of(given: Any) -> list[Any]:
    """One label or several, as a list."""
    if np.ndim(given) == 2:
        return list(np.ravel(given, order="F"))
    return list(given) if pd.api.types.is_list_like(given) else [given]


def set_labels(
    axes: Axes, main: object = None, xlab: object = None, ylab: object = None, **look: Any
) -> None:
    """Set the title and the axis labels that are not None."""
    setters: Any = axes.set_title, axes.set_xlabel, axes.set_ylabel
    for setter, label in zip(setters, (main, xlab, ylab), strict=True):
        if label is not None:
            words, kind = lettering(label)
            setter(words, **kind, **look)


def set_ticks(
    axes: Any, side: str, positions: ArrayLike, labels: Iterable[object], **style: Any
) -> None:
    """Put labels at `positions` of the "x" or "y" axis, or at some if they are many."""
    axis, texts = axes.xaxis if side == "x" else axes.yaxis, list(map(lettering, labels))
    step = math.ceil(len(texts) / _MAX_LABELS) or 1
    axis.set_ticks(np.asarray(positions)[::step], [t for t, _ in texts[::step]], **PLAIN, **style)
    if any(kind is not PLAIN for _, kind in texts):
        for tick, (_, kind) in zip(axis.get_major_ticks(), texts[::step], strict=False):
            tick.label1.set(**kind)
            tick.label2.set(**kind)


def mark_levels(
    axes: Axes, levels: Sequence[Any], side: str = "x", positions: ArrayLike | None = None
) -> None:
    """Name the levels at `positions`, by default 1, 2, ...; folded or slanted to fit."""
    if positions is None:
        positions = np.arange(1, len(levels) + 1)
        axes.set(**{f"{side}lim": (0.5, len(levels) + 0.5)})
    # The characters that fit under one level.
    room = int(13 * axes.bbox.width / axes.figure.dpi / max(len(levels), 1))
    longest = max((len(each) for each in levels if isinstance(each, str)), default=0)
    if side == "y" or longest < room:
        set_ticks(axes, side, positions, levels)
        return
    names = [lettering(each)[0] for each in levels]
    folded = [textwrap.wrap(name, max(room - 1, 1), break_long_words=False) for name in names]
    if all(len(lines) <= 3 and max(map(len, lines), default=0) < room for lines in folded):
        set_ticks(axes, side, positions, map("\n".join, folded))
    elif room < 3:
        set_ticks(axes, side, positions, map(_shortened, names), rotation=90, fontsize="small")
    else:
        slant = {"rotation": 35, "ha": "right", "rotation_mode": "anchor", "fontsize": "small"}
        set_ticks(axes, side, positions, map(_shortened, names), **slant)


def _shortened(name: str) -> str:
    """Levels often differ only at one end, so the middle goes."""
    return name if len(name) <= 21 else f"{name[:11]}…{name[-9:]}"


def padded_range(values: Floats) -> tuple[float, float]:
    """Limits that hold the finite values, with a margin."""
    finite = values[np.isfinite(values)]
    margin = 0.06 * (np.ptp(finite) or abs(finite[0]) or 1)
    return finite.min() - margin, finite.max() + margin


def add_grid(axes: Axes) -> None:
    """Rule the background faintly, as car's plots do."""
    axes.grid(color="0.9")
    axes.set_axisbelow(True)


def add_legend(
    axes: Axes,
    handles: Sequence[Artist],
    labels: Iterable[object],
    title: object = None,
    **style: Any,
) -> Legend:
    """Add a legend."""
    # Labels go in afterwards, as matplotlib drops one that starts with an underscore.
    legend = axes.legend(handles, ["-"] * len(handles), **{"frameon": False, **style})
    for text, (words, kind) in zip(legend.get_texts(), map(lettering, labels), strict=True):
        text.set(text=words, **kind)
    if title is not None:
        words, kind = lettering(title)
        legend.set_title(words)
        legend.get_title().set(**kind)
    return legend


def draw_points(
    axes: Axes,
    x: ArrayLike,
    y: ArrayLike,
    colour: Any = INK,
    marker: Any = "o",
    face: Any = None,
    scale: Any = 1.0,
    is_crowded: bool = False,
) -> PathCollection:
    """Draw R's open circles; in a crowd they are smaller, and stored as one image."""
    is_stroke = isinstance(marker, str) and marker in ("+", "x", "")
    return axes.scatter(
        x,
        y,
        s=((2.0 if is_crowded else 5.0) * scale) ** 2,
        marker=marker,
        facecolors=colour if is_stroke else [_HOLLOW] if face is None else face,
        edgecolors=None if is_stroke else colour,
        linewidths=0.4 if is_crowded else 0.8,
        rasterized=is_crowded,
    )


def _given_axes(ax: object, count: int) -> list[Axes]:
    from matplotlib.axes import Axes

    given = list(np.ravel(np.asarray(ax, dtype=object)))
    for each in given:
        if not isinstance(each, Axes):
            raise ArgumentError(
                f"ax must be matplotlib Axes, as from plt.subplots(), not {type(each).__name__}."
            )
    if len(given) < count:
        raise ArgumentError(
            f"This plot has {count} panels, but ax holds {len(given)}. Pass {count} Axes, as "
            "from plt.subplots(), or ask for fewer panels."
        )
    return given[:count]


def _close_when_shown(figure: Figure) -> Any:
    """IPython asks for HTML whenever it shows a value, and shows open figures after the cell."""
    from matplotlib import pyplot

    if "inline" in pyplot.get_backend():
        pyplot.close(figure)
    return type(figure)._repr_html_(figure)


def rescale(axes: Axes, xlim: Any, ylim: Any) -> None:
    """Give the plot other limits, while all that is drawn already stays where it is."""
    from matplotlib.patches import Patch

    limits: Any = axes.transLimits.frozen()
    fixed = axes.transScale + limits + axes.transAxes
    for artist in axes.get_children():
        if (
            hasattr(artist, "get_offset_transform")
            and artist.get_offset_transform() is axes.transData
        ):
            artist.set(offset_transform=fixed)
        if getattr(artist, "xycoords", None) == "data":
            artist.xycoords = fixed  # type: ignore[attr-defined]
        own = artist.get_data_transform() if isinstance(artist, Patch) else artist.get_transform()
        if own is axes.transData:
            artist.set_transform(fixed)
    axes.set_xlim(*xlim, emit=False)
    axes.set_ylim(*ylim, emit=False)
