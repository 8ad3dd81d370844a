"""The scatterplot matrix.

Its panels are unit squares of one Axes, as matplotlib takes seconds to make hundreds of Axes.
"""

from __future__ import annotations

import math
from itertools import product
from typing import TYPE_CHECKING, Any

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
from regress.plots.style import POINTS, Style
from regress.plots.variables import Variable
from regress.printing.numbers import number_label, signif

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MAX_VARIABLES = 20
# The space on each side of a panel, as a share of its square.
_GAP = 0.04
# The width of a digit of the scales, in inches.
_CHARACTER = 0.062


def plot_matrix(
    variables: list[Variable],
    rows: Any,
    labels: Any = None,
    main: str | None = None,
    ax: Axes | None = None,
    lower_panel: bool | None = True,
    upper_panel: bool | None = True,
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
        half is not None and flag("a half's panel", half) for half in (upper_panel, lower_panel)
    ]
    style = Style(options, (*POINTS, "legend"), plot_matrix, cex=min(1, 1.5 / count**0.5))
    for each in variables:
        each.check_finite(rows)
    columns = [each.numbers for each in variables]
    ranges = [padded_range(column[rows]) for column in columns]
    side = min(2.5, max(7 / count, 0.8))
    axes = whole_page(ax, (side * count,) * 2)
    axes.set(xlim=(_GAP, count - _GAP), ylim=(_GAP, count - _GAP), frame_on=False)
    size = min(14, 90 * side / max(len(str(name)) for name in [*names, "x"]))
    size = size if cex_labels is None else 10 * checked_amount("cex_labels", cex_labels)
    groups = []
    for i, j in product(range(count), repeat=2):
        if i != j and not halves[i > j]:
            continue
        left, bottom, width = j + _GAP, count - 1 - i + _GAP, 1 - 2 * _GAP
        border = Rectangle((left, bottom), width, width, fill=False, linewidth=0.8, clip_on=False)
        axes.add_artist(border).set_in_layout(False)
        if i == j:
            centre = left + width / 2, bottom + width / 2
            axes.text(*centre, str(names[i]), size=size, ha="center", va="center", **PLAIN)
            continue
        limits = Bbox(np.column_stack([ranges[j], ranges[i]]))
        to_panel = BboxTransform(limits, border.get_bbox())
        for dots in (groups := style.points(axes, columns[j], columns[i], rows)):
            dots.set(offset_transform=to_panel + axes.transData, in_layout=False)
    style.key(axes, groups, loc="center left", bbox_to_anchor=(1 + 0.4 / (count * side), 0.5))
    _mark_scales(axes, "x", ranges, side)
    _mark_scales(axes, "y", ranges, side)
    set_labels(axes, main)
    return figure_of(axes)


def _mark_scales(axes: Axes, side: str, ranges: list[tuple[float, float]], inches: float) -> None:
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
        shares = np.interp(ticks, (low, high), (_GAP, 1 - _GAP))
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
