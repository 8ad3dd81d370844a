"""The plots of a factor: boxes of a response at each level, or bars of its counts."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.base.values import Floats
from regress.plots.canvas import FILL, INK, mark_levels
from regress.plots.style import Style
from regress.plots.variables import Variable

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def draw_boxes(axes: Axes, x: Floats, y: Floats, levels: tuple[str, ...], style: Style) -> None:
    """A box of `y` for each level, which `x` counts from 1."""
    is_known = np.isfinite(y)
    groups = pd.Series(y[is_known]).groupby(x[is_known])
    fill = style.but(col=style.given.get("col", FILL))
    outliers = style.but(col=INK)
    power = 0.5 if style.given.get("varwidth") else 0
    largest = groups.size().max()
    for position, group in groups:
        box, look = _box(group.to_numpy()), fill.line(int(position) - 1)
        edge = {"color": INK, "linewidth": look["linewidth"]}
        axes.bxp(
            [box],
            [position],
            widths=0.7 * (len(group) / largest) ** power,
            patch_artist=True,
            manage_ticks=False,
            showfliers=False,
            boxprops={"facecolor": look.pop("color"), "edgecolor": INK, **look},
            medianprops={**edge, "linewidth": 2.5 * look["linewidth"], "solid_capstyle": "butt"},
            whiskerprops={**edge, "linestyle": "--"},
            capprops=edge,
        )
        outliers.points(axes, np.full(len(box["fliers"]), position), box["fliers"])
    mark_levels(axes, levels)


def _box(values: Floats) -> dict[str, Any]:
    """Tukey's box: the hinges are the medians of the halves, where matplotlib takes quartiles."""
    values, half = np.sort(values), (len(values) + 1) // 2
    lower, upper = np.median(values[:half]), np.median(values[-half:])
    reach = 1.5 * (upper - lower)
    is_inside = (lower - reach <= values) & (values <= upper + reach)
    return {
        "whislo": values[is_inside][0],
        "q1": lower,
        "med": np.median(values),
        "q3": upper,
        "whishi": values[is_inside][-1],
        "fliers": values[~is_inside],
    }


def draw_bars(axes: Axes, factor: Variable, rows: Any, style: Style) -> None:
    """A bar for each level, as high as its count in these rows."""
    style = style.but(col=style.given.get("col", FILL))
    levels, codes = factor.levels or (), factor.numbers[rows]
    counts = np.bincount(codes[~np.isnan(codes)].astype(int) - 1, minlength=len(levels))
    fills = [style.line(number)["color"] for number in range(len(levels))]
    axes.bar(np.arange(1, len(levels) + 1), counts, color=fills, edgecolor=INK, linewidth=0.8)
    mark_levels(axes, levels)
    style.frame(axes, xlab=factor.label, ylab="Count")
