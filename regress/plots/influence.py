"""car's pictures of influence: ``influencePlot``, ``infIndexPlot`` and ``dfbetasPlots``."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.arguments import checked_amount, flag
from regress.base.values import Floats
from regress.diagnostics.deletion import Deletions
from regress.dispatch import verb
from regress.distributions.t import pt
from regress.errors import DataError, choose
from regress.fitting.least_squares import LeastSquaresFit
from regress.plots.added_variables import chosen_columns
from regress.plots.canvas import (
    CROWD,
    add_grid,
    axes_grid,
    draw_points,
    drawn,
    labels_of,
    one_axes,
    set_labels,
)
from regress.plots.car_panels import LINE, ZERO, Naming, panels_for, row_labels
from regress.plots.colours import rgba_rows
from regress.plots.marks import draw_rule, draw_spikes
from regress.plots.style import FRAME, POINTS, Style

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MEASURES = {
    "cook": "Cook's distance",
    "studentized": "Studentized residuals",
    "bonf": "Bonferroni p-value",
    "hat": "hat-values",
}


def _deletions(model: LeastSquaresFit, name: str) -> tuple[Deletions, Floats]:
    """The measures, and a multiplier that is NaN for the rows of weight zero."""
    if model.residual_df < 2 or not model.rank:
        raise DataError(f"{name}() needs a coefficient, and 2 or more residual degrees of freedom.")
    weights = (each := Deletions(model, name)).rows.weights
    return each, np.ones(each.rows.row_count) if weights is None else np.where(
        weights > 0, 1, np.nan
    )


@verb
def influencePlot(
    model: LeastSquaresFit,
    scale: float = 10,
    xlab: Any = "Hat-Values",
    ylab: Any = "Studentized Residuals",
    id: bool | Mapping[str, Any] = True,
    fill: bool = True,
    fill_col: Any = LINE,
    fill_alpha: float = 0.5,
    *,
    ax: Axes | None = None,
    **options: Any,
) -> pd.DataFrame | None:
    """Plot studentized residuals, leverage and Cook's distance (car's ``influencePlot``).

    Parameters
    ----------
    model : model
    scale : float
        The size of the largest circle.
    xlab, ylab : str
    id : bool or dict
        Whether to name the two most extreme rows by each measure; or as in `qqPlot`.
    fill, fill_col, fill_alpha
        Whether circles are filled, with what, and how opaque the largest is.
    ax : Axes, optional
    **options
        R's ``main``, ``xlim``, ``col`` and so on.

    Returns
    -------
    DataFrame or None
        ``StudRes``, ``Hat`` and ``CookD`` of the rows named, if there are any.

    Examples
    --------
    >>> list(influencePlot(lm("sr ~ .", data("savings"))).index)
    ['Chile', 'Japan', 'United States', 'Zambia', 'Libya']
    """
    style, naming = Style(options, (*FRAME, "col"), influencePlot), Naming.of(id)
    each, shown = _deletions(model, "influencePlot")
    x, y, distance = each.leverage * shown, each.studentized * shown, each.cooks_distance * shown
    shares = np.nan_to_num(distance / (np.nanmax(distance) or 1))
    sizes = checked_amount("scale", scale, zero_ok=False) * np.sqrt(shares)
    faces, inks = (
        rgba_rows(fill_col, len(x), "fill_col"),
        rgba_rows(style.given.get("col", 1), len(x)),
    )
    faces[:, 3] = shares * min(checked_amount("fill_alpha", fill_alpha), 1) * flag("fill", fill)
    axes = one_axes(ax)
    axes.margins(0.1)
    draw_points(axes, x, y, inks, "o", faces, sizes * style.scale, len(x) > CROWD)
    for height in (-2, 0, 2):
        draw_rule(axes, "h", height, ZERO)
    for multiple in (2, 3):
        draw_rule(axes, "v", multiple * model.rank / each.rows.count, ZERO)
    style.frame(axes, None, xlab, ylab)
    note = f"Largest Cook's D: {np.nanmax(distance):.3g}"
    axes.set_title(note, loc="right", fontsize="small")
    labels = row_labels(model, "influencePlot")
    rows = np.sort(naming.write(axes, x, y, labels, "r", x, distance))
    index = labels[rows] if naming.labels is None else naming.texts(labels, rows)
    table = pd.DataFrame({"StudRes": y[rows], "Hat": x[rows], "CookD": distance[rows]}, index)
    return table if len(rows) else None


@verb
def infIndexPlot(
    model: LeastSquaresFit,
    vars: str | Sequence[str] = ("Cook", "Studentized", "Bonf", "hat"),
    id: bool | Mapping[str, Any] = True,
    grid: bool = True,
    main: Any = "Diagnostic Plots",
    *,
    ax: Any = None,
    **options: Any,
) -> Axes | Figure:
    """Plot measures of influence by row (car's ``infIndexPlot``, also ``influenceIndexPlot``).

    Parameters
    ----------
    model : model
    vars : str or list
        Of Cook's distance, studentized residuals, their Bonferroni p-values and leverage.
    id : bool or dict
        As in `qqPlot`.
    grid : bool
    main : str
    ax : Axes or array of Axes, optional
    **options
        R's ``col``, ``pch``, ``cex`` and so on.

    Returns
    -------
    Axes or Figure

    Examples
    --------
    >>> infIndexPlot(lm("sr ~ .", data("savings")), "Cook").get_ylabel()
    "Cook's distance"
    """
    style, naming = Style(options, (*FRAME, *POINTS), infIndexPlot), Naming.of(id)
    names = [choose("vars", str(name).lower(), list(_MEASURES)) for name in labels_of(vars)]
    each, shown = _deletions(model, "infIndexPlot")
    df = np.inf if model.link is not None else model.residual_df - 1
    tails = 2 * np.asarray(pt(-np.abs(np.nan_to_num(each.studentized)), df))
    values = {
        "cook": each.cooks_distance,
        "studentized": each.studentized,
        "hat": each.leverage,
        "bonf": np.minimum(each.rows.count * tails, 1) + 0 * each.studentized,
    }
    x, panels = _positions(each), axes_grid(ax, len(names), 1, (6.4, 1.9), own_page=True)
    for axes, name in zip(panels, names, strict=True):
        y = values[name] * shown
        axes.margins(y=0.1)
        style.points(axes, x, y)
        draw_spikes(axes, x, y, {**style.line(), "linewidth": 0.8}, 1.0 * (name == "bonf"))
        if name == "studentized":
            draw_rule(axes, "h", 0, ZERO)
        if flag("grid", grid):
            add_grid(axes)
        style.frame(axes, None, "Index" if axes is panels[-1] else None, _MEASURES[name])
        naming.write(axes, x, y, row_labels(model, "infIndexPlot"), "y")
    set_labels(panels[0], main)
    return drawn(panels)


influenceIndexPlot = infIndexPlot


def _positions(each: Deletions) -> Floats:
    """Each row's place in the data, from 1."""
    rows = each.rows.frame.rows
    places = np.arange(rows.count) if rows.is_complete is None else np.flatnonzero(rows.is_complete)
    return np.asarray(places + 1, float)


@verb
def dfbetasPlots(
    model: LeastSquaresFit,
    terms: Any = "~ .",
    intercept: bool = False,
    layout: Any = None,
    *,
    main: Any = None,
    labels: Any = None,
    id_n: int = 0,
    grid: bool = True,
    ax: Any = None,
    **options: Any,
) -> Axes | Figure:
    """Plot each coefficient's `dfbetas` by row (car's ``dfbetasPlots``).

    The `id_n` most extreme rows get their `labels`. The other arguments are those of `avPlots`.

    Examples
    --------
    >>> dfbetasPlots(lm("dist ~ speed", data("cars")), id_n=1).texts[0].get_text()
    '49'
    """
    naming = Naming.of({"n": id_n, "labels": labels})
    return _changes("dfbetas", model, terms, intercept, layout, main, naming, grid, ax, options)


@verb
def dfbetaPlots(
    model: LeastSquaresFit,
    terms: Any = "~ .",
    intercept: bool = False,
    layout: Any = None,
    *,
    main: Any = None,
    labels: Any = None,
    id_n: int = 0,
    grid: bool = True,
    ax: Any = None,
    **options: Any,
) -> Axes | Figure:
    """The same as `dfbetasPlots`, in the coefficients' own units (car's ``dfbetaPlots``).

    Examples
    --------
    >>> dfbetaPlots(lm("dist ~ speed", data("cars"))).get_ylabel()
    'speed'
    """
    naming = Naming.of({"n": id_n, "labels": labels})
    return _changes("dfbeta", model, terms, intercept, layout, main, naming, grid, ax, options)


def _changes(
    measure: str,
    model: LeastSquaresFit,
    terms: Any,
    intercept: bool,
    layout: Any,
    main: Any,
    naming: Naming,
    grid: bool,
    ax: Any,
    options: Mapping[str, Any],
) -> Axes | Figure:
    name = f"{measure}Plots"
    each, shown = _deletions(model, name)
    style, chosen = (
        Style(options, (*FRAME, *POINTS), dfbetasPlots),
        chosen_columns(model, terms, intercept),
    )
    x, changes = _positions(each), getattr(each, measure)
    errors = np.sqrt(np.diag(model.vcov(complete=False)))
    panels = panels_for(ax, len(chosen), layout, main, f"{measure} Plots")
    for axes, j in zip(panels, chosen, strict=True):
        style.points(axes, x, y := changes[:, j] * shown)
        for multiple in (-1, 0, 1):
            draw_rule(axes, "h", multiple * (errors[j] if measure == "dfbeta" else 1), ZERO)
        if flag("grid", grid):
            add_grid(axes)
        style.frame(axes, None, "Index", model.kept_names[j])
        naming.write(axes, x, y, row_labels(model, name), "y")
    return drawn(panels)
