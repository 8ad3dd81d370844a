"""The coefficients of one or more models on their intervals (modelsummary's ``modelplot``)."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.arguments import checked_level, flag
from regress.plots.canvas import (
    INK,
    add_grid,
    add_legend,
    axes_grid,
    check_panel_count,
    drawn,
    one_axes,
    set_labels,
    set_ticks,
)
from regress.plots.colours import rgba_rows
from regress.printing.numbers import number_label
from regress.tables.modelsummary.get_estimates import ENDS, columns_of
from regress.tables.modelsummary.terms import lined_up
from regress.tables.tidy import numbered

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# The share of a term's row that its models spread over.
_DODGE = 0.6
_MARKERS = "os^Dv"


def modelplot(
    models: Any,
    conf_level: float | None = 0.95,
    coef_map: Mapping[str, str] | Sequence[str] | None = None,
    coef_omit: str | int | Sequence[int] | None = None,
    coef_rename: Any = None,
    vcov: Any = None,
    exponentiate: bool | Sequence[bool] = False,
    *,
    facet: bool = False,
    draw: bool = True,
    color: Any = None,
    ax: Any = None,
) -> Axes | Figure | pd.DataFrame:
    """Draw each coefficient on its confidence interval (modelsummary's ``modelplot``).

    As in R, the first term is at the bottom.

    Parameters
    ----------
    models : model, list or dict
    conf_level : float or None
        None draws no intervals.
    coef_map, coef_omit, coef_rename, vcov, exponentiate
        As in `modelsummary`.
    facet : bool
        Whether each term has a panel, with a row for each model.
    draw : bool
        False gives the numbers, and no picture.
    color : colour or list of them, optional
        One for each model.
    ax : Axes or a sequence of them, optional

    Returns
    -------
    Axes, Figure or DataFrame

    Examples
    --------
    >>> m = lm("mpg ~ wt + qsec", data("mtcars"))
    >>> modelplot(m, coef_omit="Intercept").get_xlabel()
    'Coefficient estimates and 95% confidence intervals'
    """
    level = None if conf_level is None else checked_level("conf_level", conf_level)
    columns, is_drawn = columns_of(models, vcov, level, exponentiate), flag("draw", draw)
    tables = lined_up(columns, coef_map, coef_omit, coef_rename)
    names, terms = [column.name for column in columns], list(tables[0].index)
    shown = ["estimate", "std.error", *ENDS, "p.value"]
    # By term, then model, then quantity.
    values = np.stack([table[shown].to_numpy(float) for table in tables], axis=1)
    if not is_drawn:
        rows = pd.MultiIndex.from_product([terms, names], names=["term", "model"])
        frame = pd.DataFrame(values.reshape(len(rows), -1), rows, shown).reset_index()
        return numbered(frame.dropna(subset="estimate").drop(columns=[] if level else ENDS))

    usual = [INK] if len(names) == 1 else [f"C{j}" for j in range(len(names))]
    colours = usual if color is None else list(map(tuple, rgba_rows(color, len(names), "color")))
    if flag("facet", facet):
        check_panel_count(len(terms), "Leave some terms out with coef_omit=.")
        panels = axes_grid(ax, len(terms), 1, (6.4, 0.8 + 0.25 * len(names)))
        for axes, term, rows in zip(panels, terms, values, strict=True):
            for j, row in enumerate(rows):
                _ranges(axes, row[None], np.array([j]), colours[j], "o")
            _label_rows(axes, names)
            set_labels(axes, term)
    else:
        height = min(1.5 + len(terms) * (0.2 + 0.12 * len(names)), 12)
        panels = [one_axes(ax, (6.4, max(height, 3)))]
        offsets = (np.arange(len(names)) - (len(names) - 1) / 2) * _DODGE / len(names)
        places = np.arange(len(terms))[:, None] + offsets
        keys = [
            _ranges(panels[0], values[:, j], places[:, j], colour, _MARKERS[j % len(_MARKERS)])
            for j, colour in enumerate(colours)
        ]
        _label_rows(panels[0], terms)
        if len(names) > 1:
            # In the order of the marks, from the top.
            add_legend(
                panels[0], keys[::-1], names[::-1], loc="center left", bbox_to_anchor=(1, 0.5)
            )
    intervals = f" and {number_label(level * 100)}% confidence intervals" if level else ""
    set_labels(panels[-1], xlab=f"Coefficient estimates{intervals}")
    return drawn(panels)


def _ranges(axes: Axes, values: Any, places: Any, colour: Any, marker: str) -> Artist:
    estimates, _, lower, upper, _ = values.T
    axes.hlines(places, lower, upper, colors=[colour])
    return axes.plot(estimates, places, linestyle="", marker=marker, color=colour, markersize=5)[0]


def _label_rows(axes: Axes, labels: Sequence[str]) -> None:
    set_ticks(axes, "y", np.arange(len(labels)), labels)
    axes.set_ylim(-0.6, len(labels) - 0.4)
    add_grid(axes)
