"""Pictures of regressions on components."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from regress.arguments import checked_count, flag, numbers
from regress.base.values import Floats
from regress.dispatch import checked_model
from regress.errors import choose
from regress.models.components.model import ComponentModel
from regress.models.components.msep_rmsep_r2 import MSEP, R2, RMSEP, held_out_rows
from regress.plots.biplots import biplot_mvr, two_components
from regress.plots.canvas import axes_grid, drawn, one_axes, set_ticks
from regress.plots.curves import matplot
from regress.plots.legends import legend
from regress.plots.marks import draw_line, draw_rule
from regress.plots.style import line_look, recycled
from regress.printing.containers import label_texts

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from regress.models.components.matrices import Loadings, Scores
    from regress.models.components.msep_rmsep_r2 import PredictionErrors


def _curves(
    axes: Axes, x: Any, y: Floats, names: Sequence[str], place: Any, given: dict[str, Any]
) -> Axes:
    """A curve for each column of `y`, and their `names` in a legend at `place`, if any."""
    given = {"type": "l", "lty": range(1, 6), "col": range(1, 7), **given}
    matplot(x, y, ax=axes, **given)
    if "xaxt" not in given and "log" not in given:
        axes.locator_params("x", integer=True, steps=[1, 2, 5, 10])
    if place is not None:
        looks: dict[str, Any] = {
            k: [recycled(given[k], j) for j in range(len(names))] for k in ("lty", "col")
        }
        legend(place, legend=list(names), ax=axes, **looks)
    return axes


def plot_errors(
    x: PredictionErrors, legendpos: str | None = None, *, ax: Any = None, **options: Any
) -> Axes | Figure:
    """Each estimate against the number of components, in a panel for each response."""
    estimates, responses, _ = (label_texts(each or ()) for each in x.val.dimnames)
    panels = axes_grid(ax, len(responses))
    for j, (axes, response) in enumerate(zip(panels, responses, strict=True)):
        given = {"main": response, "xlab": "number of components", "ylab": x.type, "pch": 1}
        _curves(axes, x.comps, x.val.values[:, j].T, estimates, legendpos, given | options)
    return drawn(panels)


def validationplot(
    object: ComponentModel,
    val_type: str = "RMSEP",
    estimate: Any = None,
    newdata: Any = None,
    ncomp: Any = None,
    *,
    intercept: bool = True,
    **options: Any,
) -> Axes | Figure:
    """Draw the error of `pcr` or `plsr` against the number of components (``validationplot``).

    Parameters
    ----------
    object : model
    val_type : {"RMSEP", "MSEP", "R2"}
    estimate, newdata, ncomp, intercept
        As in `MSEP`.
    **options
        ``legendpos`` (such as "topright"), ``ax``, and those of `matplot`.

    Returns
    -------
    Axes or Figure

    Examples
    --------
    >>> validationplot(pcr("mpg ~ .", data=data("mtcars"), validation="LOO"), "MSEP").get_ylabel()
    'MSEP'
    """
    measures = {"RMSEP": RMSEP, "MSEP": MSEP, "R2": R2}
    measure = measures[choose("val_type", val_type, list(measures))]
    return plot_errors(measure(object, estimate, newdata, ncomp, intercept=intercept), **options)


def coefplot(
    object: ComponentModel,
    ncomp: Any = None,
    comps: Any = None,
    intercept: bool = False,
    *,
    labels: Any = None,
    legendpos: str | None = None,
    ax: Any = None,
    **options: Any,
) -> Axes | Figure:
    """Draw the coefficients of `pcr` or `plsr` in the order of the predictors (``coefplot``).

    Parameters
    ----------
    object : model
    ncomp, comps, intercept
        As in its `coef`: a curve for each number of components, or for each single one.
    labels : "names" or list, optional
        What to write on the horizontal axis in place of positions.
    legendpos : str, optional
    ax : Axes, optional
    **options
        Those of `matplot`.

    Returns
    -------
    Axes or Figure

    Examples
    --------
    >>> len(coefplot(pcr("mpg ~ .", data=data("mtcars")), ncomp=[2, 4]).lines)
    3
    """
    table = checked_model(object, "coefplot", ComponentModel).coef(ncomp, comps, intercept)
    terms, responses, models = (label_texts(each or ()) for each in table.dimnames)
    panels, places = axes_grid(ax, len(responses)), np.arange(1, len(terms) + 1)
    for j, (axes, response) in enumerate(zip(panels, responses, strict=True)):
        given = {"main": response, "xlab": "variable", "ylab": "regression coefficient", "pch": 1}
        _curves(axes, places, table.values[:, j], models, legendpos, given | options)
        draw_rule(axes, "h", 0, line_look("grey"))
        if labels is not None:
            is_word = isinstance(labels, str) and choose("labels", labels, ("names",))
            set_ticks(axes, "x", places, terms if is_word else labels)
    return drawn(panels)


def plot_scores(x: Scores, comps: Any = (1, 2), *, ax: Axes | None = None, **options: Any) -> Axes:
    """The rows on two components."""
    pair, shares = two_components("comps", comps, x.shape[1]), x.attributes.get("explvar")
    names = [x.columns[k] + ("" if shares is None else f" ({shares.iloc[k]:.2g} %)") for k in pair]
    given = {"pch": 1, "xlab": names[0], "ylab": names[1], **options}
    return matplot(*x.to_numpy()[:, pair].T, ax=ax, **given)


def plot_loadings(
    x: Loadings,
    comps: Any = (1, 2),
    *,
    legendpos: str | None = None,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """A curve over the predictors for each of these components."""
    chosen = [checked_count("comps", k, 1, x.shape[1]) - 1 for k in numbers("comps", comps)]
    given = {"xlab": "variable", "ylab": "loading value", **options}
    places, values = np.arange(1, len(x) + 1), x.to_numpy()[:, chosen]
    return _curves(one_axes(ax), places, values, list(x.columns[chosen]), legendpos, given)


def plot_mvr(x: ComponentModel, plottype: str = "prediction", **options: Any) -> Axes | Figure:
    """The "prediction", "validation", "coefficients", "scores", "loadings" or "biplot".

    The first takes ``ncomp``, ``newdata``, and ``line=True`` for the line of perfect prediction.
    """
    pictures: dict[str, Any] = {
        "prediction": lambda: _plot_predictions(x, **options),
        "validation": lambda: validationplot(x, **options),
        "coefficients": lambda: coefplot(x, **options),
        "scores": lambda: plot_scores(x.scores(), **options),
        "loadings": lambda: plot_loadings(x.loadings(), **options),
        "biplot": lambda: biplot_mvr(x, **options),
    }
    picture: Axes | Figure = pictures[choose("plottype", plottype, list(pictures))]()
    return picture


def _plot_predictions(
    x: ComponentModel,
    ncomp: Any = None,
    newdata: Any = None,
    line: bool = False,
    ax: Any = None,
    **options: Any,
) -> Axes | Figure:
    rows, y = (x._x, x._y) if newdata is None else held_out_rows(x, newdata)
    values, kind = x.components.predictions(rows), "train" if newdata is None else "test"
    if x.validation and newdata is None:
        values, kind = x.validation.predictions, "validation"
    sizes = x._chosen("ncomp", x.ncomp if ncomp is None else ncomp)
    cells = [(j, k) for j in range(y.shape[1]) for k in sizes]
    panels = axes_grid(ax, len(cells))
    for axes, (j, k) in zip(panels, cells, strict=True):
        given = {"pch": 1, "xlab": "measured", "ylab": "predicted"}
        title = f"{x._responses[j]}, {k + 1} comps, {kind}"
        matplot(y[:, j], values[:, j, k], ax=axes, **{**given, "main": title, **options})
        if flag("line", line):
            draw_line(axes, 0, 1, line_look(1))
    return drawn(panels)
