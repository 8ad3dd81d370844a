"""Added-variable plots: what each column of X adds to the others."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from regress.base.values import Floats
from regress.design.spec import variable_name
from regress.dispatch import verb
from regress.errors import ArgumentError, did_you_mean
from regress.fitting.least_squares import LeastSquaresFit
from regress.models.generalized.glm import glm
from regress.models.generalized.model import GeneralizedModel
from regress.models.linear.lm import LinearModel
from regress.plots.canvas import (
    BLUE,
    drawn,
)
from regress.plots.car_panels import (
    Naming,
    chosen_terms,
    draw_against,
    panels_for,
    row_labels,
    term_names,
)
from regress.plots.marks import draw_line
from regress.plots.style import FRAME, POINTS, Style, line_look
from regress.plots.variables import Variable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_OPTIONS = (*FRAME, *POINTS, "col_lines", "lwd")


@verb
def avPlots(
    model: LeastSquaresFit,
    terms: Any = "~ .",
    intercept: bool = False,
    layout: Any = None,
    *,
    main: str | None = None,
    id: bool | Mapping[str, Any] = True,
    grid: bool = True,
    ax: Any = None,
    **options: Any,
) -> Axes | Figure:
    """Plot the response against each regressor, both adjusted for the others (car's ``avPlots``).

    The slope of each line is that regressor's coefficient; a generalized model shows the Pearson
    residuals without the regressor instead. Aliased columns are left out.

    Parameters
    ----------
    model : model
    terms : str or list
        A one-sided formula such as ``"~ . - x"``, or names of terms or of coefficients.
    intercept : bool
        Whether the intercept gets a panel too.
    layout : pair of int, optional
        The numbers of rows and columns of panels.
    main : str, optional
    id : bool or dict
        Whether to label the two largest residuals and the two most outlying regressor values;
        ``{"n": 3}`` labels three of each.
    grid : bool
    ax : Axes or array of Axes, optional
    **options
        R's ``xlab``, ``ylab``, ``xlim``, ``ylim``, ``col``, ``pch``, ``cex``, ``col_lines`` and
        ``lwd``.

    Returns
    -------
    Axes or Figure
        The Figure if there are several panels.

    Examples
    --------
    >>> [panel.get_xlabel() for panel in avPlots(lm("mpg ~ wt + hp", data("mtcars"))).axes]
    ['wt | others', 'hp | others']
    """
    style, naming = Style(options, _OPTIONS, avPlots, col_lines=BLUE, lwd=2), Naming.of(id)
    chosen = chosen_columns(model, terms, intercept)
    panels = panels_for(ax, len(chosen), layout, main, "Added-Variable Plots")
    for axes, j, x in zip(panels, chosen, _adjusted(model, chosen).T, strict=True):
        slope = model.solution.coefficients[j, 0]
        y, line = model.residual_matrix[:, 0] + slope * x, (0.0, slope)
        if isinstance(model, GeneralizedModel):
            y = _residuals_without(model, j)
            line = tuple(np.polyfit(x, y, 1, w=np.sqrt(model.working_weights))[::-1])
        _draw(axes, model, Variable(model.kept_names[j], x), y, line, style, naming, grid)
    return drawn(panels)


@verb
def avPlot(model: LeastSquaresFit, variable: str, **options: Any) -> Axes | Figure:
    """One panel of `avPlots`, with its options (car's ``avPlot``).

    Examples
    --------
    >>> avPlot(lm("mpg ~ wt + hp", data("mtcars")), "hp").get_title()
    'Added-Variable Plot: hp'
    """
    return avPlots(model, [variable], **{"main": f"Added-Variable Plot: {variable}", **options})


@verb
def leveragePlots(
    model: LinearModel,
    terms: Any = "~ .",
    layout: Any = None,
    *,
    main: Any = None,
    id: bool | Mapping[str, Any] = True,
    grid: bool = True,
    ax: Any = None,
    **options: Any,
) -> Axes | Figure:
    """Sall's (1990) added-variable plots of whole terms (car's ``leveragePlots``); see `avPlots`.

    Examples
    --------
    >>> leveragePlots(lm("breaks ~ wool + tension", data("warpbreaks")), "tension").get_xlabel()
    'tension | others'
    """
    style, naming = Style(options, _OPTIONS, leveragePlots, col_lines=BLUE, lwd=2), Naming.of(id)
    pieces = enumerate(model.design.spans)
    has_estimates = {j for j, span in pieces if np.isfinite(model.coefficient_matrix[span]).any()}
    names = [model.terms.labels[j] for j in chosen_terms(model, terms) if j in has_estimates]
    spans = [chosen_columns(model, [name], False) for name in names]
    panels = panels_for(ax, len(names), layout, main, "Leverage Plots")
    for axes, name, span in zip(panels, names, spans, strict=True):
        # What the term adds to the fitted values: X C[:, J] inverse(C[J, J]) b[J].
        block = model.solution.unscaled_covariance[np.ix_(span, span)]
        pulls = np.diag(block) * np.linalg.solve(block, model.solution.coefficients[span, 0])
        x = _adjusted(model, span) @ pulls
        _draw(
            axes,
            model,
            Variable(name, x),
            model.residual_matrix[:, 0] + x,
            (0, 1),
            style,
            naming,
            grid,
        )
    return drawn(panels)


def _draw(
    axes: Axes,
    model: LeastSquaresFit,
    regressor: Variable,
    y: Floats,
    line: tuple[float, float],
    style: Style,
    naming: Naming,
    grid: bool,
) -> None:
    x, name, response = regressor.numbers, regressor.label, variable_name(model.terms, 0)
    draw_against(axes, Variable(f"{name} | others", x), y, f"{response} | others", style, grid)
    draw_line(axes, *line, line_look(style.given["col_lines"], 1, style.given["lwd"]))
    naming.write(axes, x, y, row_labels(model, "avPlots"), model.pearson_residuals, "x")


def _residuals_without(model: GeneralizedModel, column: int) -> Floats:
    """The Pearson residuals of the model without this column, after Wang (1985)."""
    rows = model.observations("avPlots")
    others = np.vstack([np.delete(x, column, axis=1) for _, x in rows.blocks(model.solution)])
    y = rows.response()[:, 0]
    known = {"y": y, "X": others, "w": model.prior_weights, "o": y - rows.target()[:, 0]}
    formula = "y ~ 0 + X" if others.size else "y ~ 0"
    return glm(formula, model.family(), weights="w", offset="o", env=known).pearson_residuals


def _adjusted(model: LeastSquaresFit, columns: list[int]) -> Floats:
    """The residuals of each of these columns on the rest: X C[:, j] / C[j, j], C = (X'WX)^-1."""
    inverse = model.solution.inverse
    picked = inverse[columns].T / np.sum(inverse[columns] ** 2, axis=1)
    blocks = model.observations("avPlots").blocks(model.solution)
    return np.vstack([x @ inverse @ picked for _, x in blocks])


def chosen_columns(model: LeastSquaresFit, terms: Any, intercept: bool) -> list[int]:
    """Positions among the columns that are not aliased."""
    design = model.design
    # a:b and b:a are one term.
    spans = {
        frozenset(label.split(":")): span
        for label, span in zip(model.terms.labels, design.spans, strict=True)
    }
    wanted = [0] * (bool(intercept) and model.terms.intercept)
    for name in term_names(model, terms):
        if span := spans.get(frozenset(name.split(":"))):
            wanted += range(span.start, span.stop)
        elif name in design.names:
            wanted.append(design.names.index(name))
        else:
            hint = did_you_mean(name, [*model.terms.labels, *design.names])
            raise ArgumentError(f"{name!r} is not a term or coefficient of the model.{hint}")
    chosen = np.flatnonzero(np.isin(model.solution.kept, wanted)).tolist()
    if not chosen:
        raise ArgumentError("there is no regressor to plot: none is chosen, or all are aliased.")
    return list(chosen)
