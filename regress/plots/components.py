"""Pictures of principal components, and of regressions on components."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.arguments import checked_count, flag, numbers, one_number
from regress.base.values import Floats
from regress.dispatch import checked_model, not_applicable, verb
from regress.errors import ArgumentError, choose
from regress.fitting.matrix_fits import Columns
from regress.language.scope import ArgumentText
from regress.models.components.errors_of_prediction import MSEP, R2, RMSEP, _test_set
from regress.models.components.model import ComponentModel
from regress.plots.bars import barplot
from regress.plots.canvas import axes_grid, drawn, one_axes, set_ticks
from regress.plots.curves import matplot
from regress.plots.legends import legend
from regress.plots.marks import draw_line, draw_rule, write
from regress.plots.style import FRAME, Style, line_look, recycled
from regress.printing.containers import label_texts

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from regress.models.components.errors_of_prediction import PredictionErrors
    from regress.models.components.matrices import Loadings, Scores
    from regress.models.components.principal import PrincipalComponents


def screeplot(
    x: PrincipalComponents,
    npcs: int | None = None,
    type: str = "barplot",
    *,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Draw the variances of the first principal components (R's ``screeplot``).

    Parameters
    ----------
    x : result of `prcomp`
    npcs : int, optional
        How many; by default at most 10.
    type : {"barplot", "lines"}
    ax : Axes, optional
    **options
        R's graphical parameters.

    Returns
    -------
    Axes

    Examples
    --------
    >>> screeplot(prcomp(data("USArrests")), type="lines").get_ylabel()
    'Variances'
    """
    if not hasattr(x, "sdev"):
        raise ArgumentError("screeplot() needs the result of prcomp().")
    variances = x.sdev[: 10 if npcs is None else checked_count("npcs", npcs, 1, len(x.sdev))] ** 2
    given = {"main": str(ArgumentText(screeplot, "x", x)), "ylab": "Variances", **options}
    axes, places = one_axes(ax), np.arange(1, len(variances) + 1)
    if choose("type", type, ("barplot", "lines")) == "barplot":
        barplot(variances, ax=axes, **given)
    else:
        matplot(places, variances, "b", ax=axes, **{"pch": 1, "xlab": "", **given})
        set_ticks(axes, "x", places, places)
    return axes


@verb
def biplot(x: Any, *args: Any, **options: Any) -> Axes:  # noqa: ARG001
    """Draw the rows and the variables on two components (R's ``biplot``).

    Parameters
    ----------
    x : result of `prcomp`, `pcr` or `plsr`
    *args, **options
        For `prcomp`, ``choices`` (the two components) and ``scale`` (from 0, for the scores as
        they are, to 1); for the others ``comps``. Also ``xlabs`` and ``ylabs`` (the labels of
        rows and variables), two each of ``col`` and ``cex``, ``ax``, and ``main`` and the like.

    Returns
    -------
    Axes

    Examples
    --------
    >>> biplot(prcomp(data("USArrests"), scale=True), scale=0).get_xlabel()
    'PC1'
    """
    raise not_applicable("biplot", x)


def biplot_prcomp(
    x: PrincipalComponents, choices: Any = (1, 2), scale: float = 1, **options: Any
) -> Axes:
    """The scores over, and the directions times, the singular values to the power `scale`."""
    pair, scores = _two("choices", choices, x.rotation.shape[1]), x.scores()
    sizes = (x.sdev[pair] * np.sqrt(len(scores))) ** one_number("scale", scale)
    rows, variables = scores.iloc[:, pair], x.rotation.iloc[:, pair]
    return _biplot(rows, 1 / sizes, variables, sizes, True, **options)


def biplot_mvr(x: ComponentModel, comps: Any = (1, 2), **options: Any) -> Axes:
    """The scores and the loadings."""
    pair, ones = _two("comps", comps, x.ncomp), np.ones(2)
    rows, variables = x.scores().iloc[:, pair], x.loadings().iloc[:, pair]
    given = {"main": "X scores and X loadings", **options}
    return _biplot(rows, ones, variables, ones, False, **given)


def _two(name: str, given: Any, count: int) -> list[int]:
    if len(pair := [checked_count(name, k, 1, count) - 1 for k in numbers(name, given)]) != 2:
        raise ArgumentError(f"{name} must be two components.")
    return pair


def _biplot(
    rows: pd.DataFrame,
    row_scales: Floats,
    variables: pd.DataFrame,
    variable_scales: Floats,
    has_arrows: bool,
    xlabs: Any = None,
    ylabs: Any = None,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    style = Style(options, (*FRAME, "col", "cex"), col=[1, 2], cex=0.8)
    points, tips = rows.to_numpy() * row_scales, variables.to_numpy() * variable_scales
    ends = np.array([min(points.min(), 0), max(points.max(), 0)])
    ratio = max(tips.min() / (ends[0] or -ends[1]), tips.max() / (ends[1] or -ends[0]))
    axes, tips = one_axes(ax, (5.5, 5.5)), tips / ratio
    layers = ((points, rows, xlabs, ""), (tips, variables, ylabs, "Var "))
    for k, (places, table, labels, prefix) in enumerate(layers):
        if labels is None:
            names = Columns.of("x", table).rows
            labels = [f"{prefix}{j + 1}" for j in range(len(table))] if names is None else names
        look = style.but(**{name: recycled(style.given[name], k) for name in ("col", "cex")})
        write(axes, places[:, 0], places[:, 1], label_texts(np.ravel(labels)), look)
    for tip in tips if has_arrows else ():
        arrow = {"arrowstyle": "->", "color": style.line(1)["color"], "shrinkA": 0}
        axes.annotate("", tuple(0.8 * tip), (0, 0), arrowprops=arrow)
    functions = (lambda place: place * ratio, lambda place: place / ratio)
    axes.secondary_xaxis("top", functions=functions)
    axes.secondary_yaxis("right", functions=functions)
    axes.update_datalim([[end, end] for end in ends])
    axes.autoscale_view()
    axes.set_box_aspect(1)
    style.frame(axes, None, *rows.columns)
    return axes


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
    pair, shares = _two("comps", comps, x.shape[1]), x.attributes.get("explvar")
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
    rows, y = (x._x, x._y) if newdata is None else _test_set(x, newdata)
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
