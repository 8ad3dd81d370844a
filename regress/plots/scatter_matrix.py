"""The scatterplot matrix.

Its panels are unit squares of one Axes, as matplotlib takes seconds to make hundreds of Axes.
Only those that a function of the user's draws get Axes of their own.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from itertools import product
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from regress.arguments import checked_amount, flag
from regress.errors import ArgumentError, DataError
from regress.plots.canvas import (
    PLAIN,
    figure_of,
    padded_range,
    set_labels,
    set_ticks,
    whole_page,
)
from regress.plots.style import POINTS, Style, per_point
from regress.plots.variables import Variable
from regress.printing.numbers import number_label, signif

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.transforms import Bbox

# A function of x and y that draws a panel, True for the usual, or None for no panel.
Panel: TypeAlias = Callable[..., Any] | bool | None

MAX_VARIABLES = 20
# The space on each side of a panel at gap=1, as a share of its square.
_GAP = 0.04
# The width of a digit of the scales, in inches.
_CHARACTER = 0.062


def plot_matrix(
    variables: list[Variable],
    rows: Any,
    labels: Any = None,
    main: str | None = None,
    ax: Axes | None = None,
    panel: Panel = True,
    lower_panel: Panel = True,
    upper_panel: Panel = True,
    diag_panel: Callable[..., Any] | None = None,
    gap: float = 1,
    cex_labels: float | None = None,
    **options: Any,
) -> Figure:
    """Each variable against every other, with the names down the diagonal."""
    from matplotlib.patches import Rectangle
    from matplotlib.transforms import Bbox, BboxTransform

    count = len(variables)
    if not 2 <= count <= MAX_VARIABLES:
        raise DataError(
            f"a scatterplot matrix takes from 2 to {MAX_VARIABLES} variables, not {count}. "
            'Choose them with a formula: pairs("~ a + b + c", data).'
        )
    names = [each.label for each in variables] if labels is None else np.ravel(labels).tolist()
    if len(names) != count:
        raise ArgumentError(f"labels needs {count} names, one for each variable.")
    halves = [
        half if callable(half) else half is not None and flag("a half's panel", half) and panel
        for half in (upper_panel, lower_panel)
    ]
    # A panel function may have arguments of its own.
    own = {name: options[name] for name in (*POINTS, "legend") if name in options}
    marks = own if any(map(callable, halves)) else options
    style = Style(marks, (*POINTS, "legend"), plot_matrix, cex=min(1, 1.5 / count**0.5))
    inset = min(_GAP * checked_amount("gap", gap), 0.3)
    for each in variables:
        each.check_finite(rows)
    columns = [each.numbers for each in variables]
    ranges = [padded_range(column[rows]) for column in columns]
    side = min(2.5, max(7 / count, 0.8))
    axes = whole_page(ax, (side * count,) * 2)
    axes.set(xlim=(inset, count - inset), ylim=(inset, count - inset), frame_on=False)
    size = min(14, 90 * side / max(len(str(name)) for name in [*names, "x"]))
    size = size if cex_labels is None else 10 * checked_amount("cex_labels", cex_labels)
    groups = []
    for i, j in product(range(count), repeat=2):
        if i != j and not halves[i > j]:
            continue
        left, bottom, width = j + inset, count - 1 - i + inset, 1 - 2 * inset
        border = Rectangle((left, bottom), width, width, fill=False, linewidth=0.8, clip_on=False)
        axes.add_artist(border).set_in_layout(False)
        if callable(draw := diag_panel if i == j else halves[i > j]):
            _open_panel(axes, border.get_bbox()).set(xlim=ranges[j], ylim=ranges[i])
            chosen = np.isin(np.arange(len(columns[j])), np.arange(len(columns[j]))[rows])
            values = [columns[k][rows] for k in ([j] if i == j else [j, i])]
            draw(*values, **per_point(options, chosen))
            for key in filter(None, [axes.figure.gca().get_legend()]):
                key.remove()
        if i == j:
            centre = left + width / 2, bottom + width * (0.5 if diag_panel is None else 0.85)
            axes.text(*centre, str(names[i]), size=size, ha="center", va="center", **PLAIN)
        if i == j or callable(draw):
            continue
        limits = Bbox(np.column_stack([ranges[j], ranges[i]]))
        to_panel = BboxTransform(limits, border.get_bbox())
        for dots in (groups := style.points(axes, columns[j], columns[i], rows)):
            dots.set(offset_transform=to_panel + axes.transData, in_layout=False)
    style.key(axes, groups, loc="center left", bbox_to_anchor=(1 + 0.4 / (count * side), 0.5))
    _mark_scales(axes, "x", ranges, side, inset)
    _mark_scales(axes, "y", ranges, side, inset)
    set_labels(axes, main)
    return figure_of(axes)


def _open_panel(axes: Axes, square: Bbox) -> Axes:
    """Bare Axes over this square, which are now the current plot."""
    from matplotlib import pyplot

    panel = axes.figure.add_axes((0, 0, 1, 1), frame_on=False, in_layout=False)
    panel.set_axes_locator(
        lambda *_: square.transformed(axes.transData - axes.figure.transSubfigure)
    )
    panel.set_axis_off()
    panel.set_position(square.transformed(axes.transData - axes.figure.transSubfigure))
    panel.update_datalim([(0, 0)])  # So that additions keep the limits.
    pyplot.sca(panel)
    return panel


def _mark_scales(
    axes: Axes, side: str, ranges: list[tuple[float, float]], inches: float, inset: float
) -> None:
    """As in R, the scales go round the outside, on alternate sides. Minor ticks face the others."""
    from matplotlib.ticker import MaxNLocator

    places: dict[bool, list[float]] = {False: [], True: []}
    texts: dict[bool, list[str]] = {False: [], True: []}
    for number, (low, high) in enumerate(ranges):
        square = number if side == "x" else len(ranges) - 1 - number
        is_far = number % 2 == (side == "x")
        ticks = [
            t
            for t in MaxNLocator(4, steps=[1, 2, 5, 10]).tick_values(low, high)
            if low <= t <= high
        ]
        names = [number_label(signif(tick, 12)) for tick in ticks]
        shares = np.interp(ticks, (low, high), (inset, 1 - inset))
        # As in R, a label that would touch its neighbour is left out.
        needed = _CHARACTER * (max(map(len, names)) + 1.5 if side == "x" else 2)
        step = math.ceil(needed / (0.85 * inches * np.min(np.diff(shares), initial=1)))
        places[is_far] += list(square + shares)
        texts[is_far] += [name if i % step == 0 else "" for i, name in enumerate(names)]
    near, far = ("bottom", "top") if side == "x" else ("left", "right")
    facing: dict[str, Any] = {near: False, f"label{near}": False, far: True, f"label{far}": True}
    axes.tick_params("x" if side == "x" else "y", which="minor", length=3.5, width=0.8, **facing)
    for is_far in (False, True):
        set_ticks(axes, side, places[is_far], texts[is_far], minor=is_far, fontsize=7)
