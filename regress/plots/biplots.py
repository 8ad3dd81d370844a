"""The variances of components, and rows with variables on two of them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.arguments import checked_count, numbers, one_number
from regress.base.values import Floats
from regress.dispatch import not_applicable, verb
from regress.errors import ArgumentError, choose
from regress.fitting.matrix_fits import Columns
from regress.language.scope import ArgumentText
from regress.plots.bars import barplot
from regress.plots.canvas import one_axes, set_ticks
from regress.plots.curves import matplot
from regress.plots.marks import write
from regress.plots.style import FRAME, Style, recycled
from regress.printing.containers import label_texts

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from regress.models.components.model import ComponentModel
    from regress.models.components.prcomp_fit import PrincipalComponents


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
    pair, scores = two_components("choices", choices, x.rotation.shape[1]), x.scores()
    sizes = (x.sdev[pair] * np.sqrt(len(scores))) ** one_number("scale", scale)
    rows, variables = scores.iloc[:, pair], x.rotation.iloc[:, pair]
    return _biplot(rows, 1 / sizes, variables, sizes, True, **options)


def biplot_mvr(x: ComponentModel, comps: Any = (1, 2), **options: Any) -> Axes:
    """The scores and the loadings."""
    pair, ones = two_components("comps", comps, x.ncomp), np.ones(2)
    rows, variables = x.scores().iloc[:, pair], x.loadings().iloc[:, pair]
    given = {"main": "X scores and X loadings", **options}
    return _biplot(rows, ones, variables, ones, False, **given)


def two_components(name: str, given: Any, count: int) -> list[int]:
    """The positions of the two that an argument numbers from 1."""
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
