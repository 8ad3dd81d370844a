"""What every plot starts from: its Axes, labels that stay text, and the common look."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from regress.base.values import Floats
from regress.errors import ArgumentError

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.collections import PathCollection
    from matplotlib.figure import Figure

# R's palette(), which col=1 to col=8 count through.
PALETTE = ("black", "#DF536B", "#61D04F", "#2297E6", "#28E2E5", "#CD0BBC", "#F5C710", "#9E9E9E")
INK, RED, BLUE, GREY = PALETTE[0], PALETTE[1], PALETTE[3], PALETTE[7]
FILL = "lightgrey"

# Give these to any matplotlib call that makes text, or `a$b$c` is read as mathematics.
PLAIN: dict[str, Any] = {"parse_math": False, "usetex": False}

MAX_PANELS = 36
_MAX_LABELS = 150
# Past this many, circles merge into a blot and swell a PDF.
_CROWD = 5000
# Unlike "none", a transparent face lets matplotlib stamp one marker many times.
_HOLLOW = (0.0, 0.0, 0.0, 0.0)


def one_axes(ax: Axes | None, size: tuple[float, float] | None = None) -> Axes:
    """The caller's Axes, or those of a new figure (`size` in inches)."""
    if ax is None:
        return _new_figure(size).add_subplot()
    return _given_axes(ax, 1)[0]


def axes_grid(
    ax: Axes | Iterable[Any] | None,
    count: int,
    columns: int | None = None,
    panel: tuple[float, float] = (4.0, 3.4),
) -> list[Axes]:
    """`count` Axes, row by row: the caller's, or a new grid with panels of `panel` inches."""
    if ax is not None:
        return _given_axes(ax, count)
    if count == 1:
        return [one_axes(None)]
    columns = columns or (count if count <= 3 else math.ceil(math.sqrt(count)))
    rows = math.ceil(count / columns)
    figure = _new_figure((panel[0] * columns, panel[1] * rows))
    grid = figure.add_gridspec(rows, columns)
    return [figure.add_subplot(grid[position]) for position in range(count)]


def check_panel_count(count: int, remedy: str) -> None:
    """Refuse a grid too large to read."""
    if count > MAX_PANELS:
        raise ArgumentError(
            f"this would be {count} panels, and the limit is {MAX_PANELS}. {remedy}"
        )


def current_axes(ax: Axes | None, verb: str) -> Axes:
    """The Axes that `verb` adds to: the caller's, or those of the latest plot."""
    if ax is not None:
        return one_axes(ax)
    from matplotlib import pyplot

    if not pyplot.get_fignums() or not pyplot.gcf().axes:
        raise ArgumentError(
            f"{verb}() adds to a plot, and none is open. Draw one first (in a notebook, in the "
            "same cell), or pass ax=."
        )
    return pyplot.gca()


def figure_of(axes: Axes) -> Figure:
    """The Figure to return from a plot; a notebook shows it once, even as a cell's value."""
    figure = axes.figure.figure
    vars(figure)["_repr_html_"] = partial(_close_when_shown, figure)
    return figure


def drawn(panels: Sequence[Axes]) -> Axes | Figure:
    """What a plot returns: the Axes of its only panel, or the Figure of several."""
    return panels[0] if len(panels) == 1 else figure_of(panels[0])


def set_labels(axes: Axes, main: object = None, xlab: object = None, ylab: object = None) -> None:
    """Set the title and the axis labels that are not None, as plain text."""
    if main is not None:
        axes.set_title(str(main), **PLAIN)
    if xlab is not None:
        axes.set_xlabel(str(xlab), **PLAIN)
    if ylab is not None:
        axes.set_ylabel(str(ylab), **PLAIN)


def set_ticks(
    axes: Axes, side: str, positions: ArrayLike, labels: Iterable[object], **style: Any
) -> None:
    """Put plain-text labels at `positions` of the "x" or "y" axis, or at some if they are many."""
    axis, texts = axes.xaxis if side == "x" else axes.yaxis, [str(label) for label in labels]
    step = math.ceil(len(texts) / _MAX_LABELS) or 1
    axis.set_ticks(np.asarray(positions)[::step], texts[::step], **PLAIN, **style)


def mark_levels(axes: Axes, levels: tuple[str, ...]) -> None:
    """Name the levels that lie at 1, 2, ... on the horizontal axis, upright if they would clash."""
    rotation = 90 if len(levels) * max(map(len, levels)) > 50 else 0
    set_ticks(axes, "x", np.arange(1, len(levels) + 1), levels, rotation=rotation)
    axes.set_xlim(0.5, len(levels) + 0.5)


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
    title: str | None = None,
    **style: Any,
) -> None:
    """Add a legend of plain text."""
    # Labels go in afterwards, as matplotlib drops one that starts with an underscore.
    legend = axes.legend(handles, ["-"] * len(handles), title=title, **{"frameon": False, **style})
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set(text=str(label), **PLAIN)
    legend.get_title().set(**PLAIN)


def draw_points(
    axes: Axes,
    x: ArrayLike,
    y: ArrayLike,
    colour: Any = INK,
    marker: str = "o",
    filled: bool = False,
    scale: float = 1.0,
) -> PathCollection:
    """Draw R's open circles, smaller and as one image when there are thousands."""
    crowded = np.size(x) > _CROWD
    is_stroke = marker in ("+", "x")
    return axes.scatter(
        x,
        y,
        s=((2.0 if crowded else 5.0) * scale) ** 2,
        marker=marker,
        facecolors=colour if filled or is_stroke else [_HOLLOW],
        edgecolors=None if is_stroke else colour,
        linewidths=0.4 if crowded else 0.8,
        rasterized=crowded,
    )


def _new_figure(size: tuple[float, float] | None) -> Figure:
    from matplotlib import pyplot

    return pyplot.figure(figsize=size, layout="constrained")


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
