"""What several plots draw: points and lines of each type, rules, rugs and labels."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from regress.arguments import checked_count, numbers
from regress.base.values import Floats
from regress.errors import ArgumentError
from regress.plots.canvas import INK, PLAIN, lettering
from regress.plots.colours import colours_of, rgba_rows
from regress.plots.framing import font_look
from regress.plots.style import LINES, POINTS, Style, recycled

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.collections import PathCollection

MARKS = (*POINTS, *LINES, "type", "label", "xpd")
_MAX_TEXTS = 20_000
_GRID = 1000


def draw_line(
    axes: Axes, intercept: float, slope: float, look: Mapping[str, Any], untf: bool = False
) -> None:
    """A line from edge to edge, which follows later changes of the limits."""
    from matplotlib.lines import Line2D

    line = Line2D([], [], **look)

    def stretch(axes: Axes) -> None:
        is_log_x, is_log_y = axes.get_xscale() == "log", axes.get_yscale() == "log"
        x = (np.geomspace if is_log_x else np.linspace)(*axes.get_xlim(), 101 if untf else 2)
        y = intercept + slope * (np.log10(x) if is_log_x and not untf else x)
        line.set_data(x, 10 ** np.clip(y, -300, 300) if is_log_y and not untf else y)

    stretch(axes)
    # Unlike plot and axline, add_artist leaves the limits as they are.
    axes.add_artist(line)
    axes.callbacks.connect("xlim_changed", stretch)


def draw_rule(axes: Axes, side: str, position: float, look: Mapping[str, Any]) -> None:
    """A horizontal ("h") or vertical ("v") line from edge to edge."""
    from matplotlib.lines import Line2D

    if side == "h":
        line = Line2D([0, 1], [position] * 2, transform=axes.get_yaxis_transform(), **look)
    else:
        line = Line2D([position] * 2, [0, 1], transform=axes.get_xaxis_transform(), **look)
    axes.add_artist(line)


def draw_spikes(axes: Axes, x: Floats, y: Floats, look: Mapping[str, Any], base: float = 0) -> None:
    """Upright lines from `base`. One broken line is many times quicker than a line for each."""
    heights = np.column_stack([np.full(len(y), base), y, np.full(len(y), np.nan)])
    axes.plot(np.repeat(x, 3), heights.ravel(), solid_capstyle="butt", **look)


def label_points(
    axes: Axes, x: Floats, y: Floats, labels: Iterable[str], cex: float = 0.75, col: Any = INK
) -> None:
    """Name points, each on the side that faces the middle of the plot."""
    middle = np.mean(axes.get_xlim())
    width, height = np.ptp(axes.get_xlim()), np.ptp(axes.get_ylim())
    placed = np.empty((0, 2))
    for across, up, label in zip(x, y, labels, strict=True):
        offset, side = (4, "left") if across <= middle else (-4, "right")
        # A label steps towards the middle for each earlier one that it would cover.
        clashes = np.all(np.abs(placed - (across, up)) < (0.12 * width, 0.03 * height), 1).sum()
        step = 10 * cex * min(clashes, 3) * np.sign(np.mean(axes.get_ylim()) - up)
        placed = np.vstack([placed, (across, up)])
        axes.annotate(
            label,
            (across, up),
            (offset, step),
            textcoords="offset points",
            ha=side,
            va="center",
            fontsize=10 * cex,
            color=col,
            in_layout=False,
            **PLAIN,
        )


def most_extreme(sizes: Floats, count: int) -> NDArray[np.intp]:
    """The positions of the `count` largest sizes, largest first, without any NaN."""
    known = np.flatnonzero(~np.isnan(sizes))
    if 0 < count < len(known):
        known = known[sizes[known] >= np.partition(sizes[known], -count)[-count]]
    return known[np.argsort(-sizes[known], kind="stable")[:count]]


def draw_marks(axes: Axes, x: Floats, y: Floats, rows: Any, style: Style) -> list[PathCollection]:
    """Draw points, lines, both, spikes, steps or nothing, as ``type`` says; return the points."""
    kind, label = style.given.get("type", "p"), style.given.get("label")
    dots: list[PathCollection] = []
    if kind in "pbo":
        width = recycled(style.settings.get("lwd", 1), 0)
        dots = style.but(lwd_points=width, label=label if kind == "p" else None).points(
            axes, x, y, rows
        )
    x, y, look = x[rows], y[rows], {**style.line(), **style.clipping, "label": label}
    if kind in "lbcosS":
        axes.plot(
            x, y, drawstyle={"s": "steps-post", "S": "steps-pre"}.get(kind, "default"), **look
        )
    elif kind == "h":
        colours = colours_of(style.settings.get("col", INK))
        shades = colours.recycled(len(x))
        for number, colour in enumerate(colours.distinct):
            draw_spikes(axes, x[shades == number], y[shades == number], {**look, "color": colour})
    elif kind == "n":
        axes.update_datalim(np.column_stack([x, y]))
        axes.autoscale_view()
    return dots


def draw_rug(axes: Axes, x: Floats, side: int, look: Mapping[str, Any], size: float = 0.03) -> None:
    """A tick for each value on one of R's sides; `size` is a share of the plot."""
    from matplotlib.lines import Line2D

    along = np.repeat(np.unique(x), 3)
    away = np.resize([0, size, np.nan] if side < 3 else [1, 1 - size, np.nan], len(along))
    if side % 2:
        line = Line2D(along, away, transform=axes.get_xaxis_transform(), **look)
    else:
        line = Line2D(away, along, transform=axes.get_yaxis_transform(), **look)
    axes.add_artist(line).set_clip_on(size > 0)


def write(
    axes: Axes,
    x: Floats,
    y: Floats,
    labels: Any,
    style: Style | None = None,
    adj: Any = None,
    pos: Any = None,
    offset: float = 0.5,
) -> None:
    """Write a label at each point, placed as by R's ``text``. Everything short is recycled."""
    style, labels = style or Style({}, ()), list(labels)
    get, shown = style.settings.get, np.flatnonzero(np.isfinite(x) & np.isfinite(y))
    if len(shown) > _MAX_TEXTS:
        raise ArgumentError(f"{len(shown):,} labels are past the limit of {_MAX_TEXTS:,}.")
    shares = np.append(numbers("adj", 0.5 if adj is None else adj), 0.5)[:2]
    across, up = np.round(2 * np.clip(np.nan_to_num(shares, nan=0.5), 0, 1)).astype(int)
    inks, sizes = (
        rgba_rows(get("col", INK), len(x)),
        np.resize(numbers("cex", get("cex", 1)), len(x)),
    )
    sides = [checked_count("pos", each, 1, 4) for each in ([] if pos is None else np.ravel(pos))]
    for i in shown.tolist():
        label, step = labels[i % len(labels)], np.zeros(2)
        if pd.isna(label) is True or not sizes[i] > 0:
            continue
        if sides:
            step = np.array([(0, -1), (-1, 0), (0, 1), (1, 0)][sides[i % len(sides)] - 1])
            across, up = (1 - step).tolist()
        words, kind = lettering(label)
        axes.annotate(
            words,
            (x[i], y[i]),
            tuple(step * offset * 10),
            textcoords="offset points",
            ha=("left", "center", "right")[across],
            va=("bottom", "center", "top")[up],
            color=tuple(inks[i]),
            rotation=get("srt", 0),
            rotation_mode="anchor",
            annotation_clip=style.clipping["clip_on"],
            in_layout=not style.clipping["clip_on"],
            **font_look(sizes[i] * style.scale, font=recycled(get("font"), i)),
            **kind,
        )


def uncovered(x: Floats, y: Floats) -> NDArray[np.intp]:
    """One of the finite points in each occupied cell of a grid that is finer than a picture."""
    known = np.flatnonzero(np.isfinite(x + y))
    cells = np.zeros(len(known), np.intp)
    for values in (x[known], y[known]):
        scaled = (values - values.min()) * ((_GRID - 1) / (np.ptp(values) or 1))
        cells = cells * _GRID + scaled.astype(np.intp)
    holders = np.full(_GRID**2, -1)
    holders[cells] = known
    return holders[holders >= 0]
