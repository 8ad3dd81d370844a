"""Partial residual plots: car's ``crPlots`` and ``ceresPlots``, and faraway's ``prplot``."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from regress.arguments import checked_count, flag
from regress.base.values import Floats, Matrix
from regress.design.spec import variable_name
from regress.diagnostics.auxiliary import auxiliary_fit
from regress.dispatch import verb
from regress.errors import ArgumentError, listing
from regress.fitting.least_squares import LeastSquaresFit
from regress.inference.term_effects import term_effects
from regress.numerics.smoothing import lowess_fit
from regress.plots.canvas import drawn, one_axes
from regress.plots.car_panels import (
    LINE,
    SMOOTH,
    Naming,
    chosen_terms,
    draw_against,
    draw_polynomial,
    draw_smooth,
    panels_for,
    row_labels,
    term_variable,
)
from regress.plots.marks import draw_line
from regress.plots.style import FRAME, POINTS, Style
from regress.plots.variables import Variable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


@verb
def crPlots(
    model: LeastSquaresFit,
    terms: Any = "~ .",
    layout: Any = None,
    *,
    main: Any = None,
    id: bool | Mapping[str, Any] = False,
    line: bool = True,
    smooth: bool | Mapping[str, float] = True,
    grid: bool = True,
    ax: Any = None,
    **options: Any,
) -> Axes | Figure:
    """Plot each term's effect plus the residuals against it (car's ``crPlots``).

    Parameters
    ----------
    model : model
        With no interactions.
    terms : str or list
        A one-sided formula such as ``"~ . - x"``, or names of terms.
    layout : pair of int, optional
    main : str, optional
    id : bool or dict
        As in `qqPlot`.
    line : bool
        Whether to draw the least-squares line, dashed.
    smooth : bool or dict
        Whether to draw a loess curve, or its span, as ``{"span": 0.5}``.
    grid : bool
    ax : Axes or array of Axes, optional
    **options
        R's ``col``, ``pch``, ``cex``, ``col_lines``, ``lwd`` and so on.

    Returns
    -------
    Axes or Figure

    Examples
    --------
    >>> [panel.get_xlabel() for panel in crPlots(lm("mpg ~ wt + log(hp)", data("mtcars"))).axes]
    ['wt', 'log(hp)']
    """
    effects = term_effects(model, model.observations("crPlots").design_rows).values
    parts = []
    for j in _main_effects(model, terms, "crPlots"):
        x = term_variable(model, j, "crPlots")
        x = Variable(x.label, effects[:, j]) if isinstance(x.value, Matrix) else x
        parts.append((x, effects[:, j] + model.residual_matrix[:, 0]))
    titles = "Component + Residual Plots", "Component+Residual"
    return _draw(crPlots, model, parts, titles, layout, main, id, line, smooth, grid, ax, options)


@verb
def crPlot(model: LeastSquaresFit, variable: str, **options: Any) -> Axes | Figure:
    """One panel of `crPlots`, with its options (car's ``crPlot``).

    Examples
    --------
    >>> crPlot(lm("mpg ~ wt + hp", data("mtcars")), "hp").get_ylabel()
    'Component+Residual(mpg)'
    """
    return crPlots(model, [variable], **options)


@verb
def ceresPlots(
    model: LeastSquaresFit,
    terms: Any = "~ .",
    layout: Any = None,
    *,
    main: Any = None,
    id: bool | Mapping[str, Any] = False,
    line: bool = True,
    smooth: bool | Mapping[str, float] = True,
    grid: bool = True,
    ax: Any = None,
    **options: Any,
) -> Axes | Figure:
    """Cook's (1993) partial residuals, which allow for curved predictors (car's ``ceresPlots``).

    The arguments are those of `crPlots`. Only terms of one numeric column get panels.

    Examples
    --------
    >>> ceresPlots(lm("mpg ~ wt + hp", data("mtcars")), "wt").get_ylabel()
    'CERES Residual(mpg)'
    """
    every = {
        j: term_variable(model, j, "ceresPlots") for j in _main_effects(model, "~ .", "ceresPlots")
    }
    numeric = {
        j: x for j, x in every.items() if x.levels is None and not isinstance(x.value, Matrix)
    }
    parts = [
        (numeric[j], _ceres(model, j, numeric)) for j in chosen_terms(model, terms) if j in numeric
    ]
    titles = "CERES Plots", "CERES Residual"
    return _draw(
        ceresPlots, model, parts, titles, layout, main, id, line, smooth, grid, ax, options
    )


def _ceres(model: LeastSquaresFit, term: int, numeric: Mapping[int, Variable]) -> Floats:
    """The residuals and this term's part, once the other predictors' smooths on it join X."""
    rows, x = model.observations("ceresPlots"), numeric[term].numbers
    others = (each.numbers for j, each in numeric.items() if j != term)
    smooths = [np.interp(x, *lowess_fit(x, z, iterations=0, is_coarse=True)) for z in others]
    design = np.vstack([block.copy() for _, block in rows.design_rows.blocks()])
    columns = np.column_stack([design, *(each - each.mean() for each in smooths)])
    target = design @ np.nan_to_num(model.coefficient_matrix[:, 0]) + model.residual_matrix[:, 0]
    roots = np.ones(len(x)) if model.working_weights is None else np.sqrt(model.working_weights)
    solution = auxiliary_fit([(slice(None), columns * roots[:, None])], target * roots)
    estimates = np.zeros(columns.shape[1])
    estimates[solution.kept] = solution.coefficients[:, 0]
    estimates[model.design.spans[term]] = estimates[design.shape[1] :] = 0
    return np.asarray(target - columns @ estimates)


def _main_effects(model: LeastSquaresFit, terms: Any, name: str) -> list[int]:
    pairs = zip(model.terms.labels, model.terms.terms, strict=True)
    if crossed := listing(label for label, term in pairs if len(term) > 1):
        raise ArgumentError(
            f"{name}() cannot draw a model with interactions ({crossed}); try avPlots()."
        )
    return chosen_terms(model, terms)


def _draw(
    caller: Callable[..., Any],
    model: LeastSquaresFit,
    parts: list[tuple[Variable, Floats]],
    titles: tuple[str, str],
    layout: Any,
    main: Any,
    id: object,
    line: bool,
    smooth: object,
    grid: bool,
    ax: Any,
    options: Mapping[str, Any],
) -> Axes | Figure:
    allowed, naming = (*FRAME, *POINTS, "col_lines", "lwd"), Naming.of(id)
    style = Style(options, allowed, caller, col_lines=[LINE, SMOOTH], lwd=1.5)
    curves, ylab = (
        style.but(col=style.given["col_lines"], lty=[2, 1]),
        variable_name(model.terms, 0),
    )
    panels = panels_for(ax, len(parts), layout, main, titles[0])
    for axes, (variable, y) in zip(panels, parts, strict=True):
        x = draw_against(axes, variable, y, f"{titles[1]}({ylab})", style, flag("grid", grid))
        if x is not None:
            if flag("line", line):
                draw_polynomial(axes, x, y, 1, curves.line(0))
            draw_smooth(axes, x, y, curves.line(1), smooth, model.link is None)
            naming.write(
                axes, x, y, row_labels(model, caller.__name__), model.pearson_residuals, "x"
            )
    return drawn(panels)


@verb
def prplot(g: LeastSquaresFit, i: int, *, ax: Axes | None = None, **options: Any) -> Axes:
    """Plot the residuals plus the part of predictor `i`, counted from 1 (faraway's ``prplot``).

    Examples
    --------
    >>> prplot(lm("sr ~ pop15 + dpi", data("savings")), 1).get_ylabel()
    'beta*pop15+res'
    """
    style, first = Style(options, (*FRAME, *POINTS), prplot), int(g.terms.intercept)
    j = checked_count("i", i, 1, g.design.width - first) - 1 + first
    name, slope = g.design.names[j], g.coefficient_matrix[j, 0]
    if np.isnan(slope):
        raise ArgumentError(f"{name} is aliased and has no estimate; choose another.")
    x = np.concatenate(
        [block[:, j].copy() for _, block in g.observations("prplot").design_rows.blocks()]
    )
    style.points(axes := one_axes(ax), x, slope * x + g.residual_matrix[:, 0])
    draw_line(axes, 0, slope, style.but(col=1).line())
    style.frame(axes, None, name, f"beta*{name}+res")
    return axes
