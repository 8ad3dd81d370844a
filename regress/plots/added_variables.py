"""Added-variable plots: what each column of X adds to the others."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from regress.arguments import (
    checked_count,
)
from regress.base.values import Floats
from regress.design.formulas import as_formula
from regress.design.spec import variable_name
from regress.design.terms import terms_of, updated_formula
from regress.dispatch import verb
from regress.errors import ArgumentError, did_you_mean
from regress.fitting.least_squares import LeastSquaresFit
from regress.plots.canvas import (
    BLUE,
    PLAIN,
    add_grid,
    axes_grid,
    check_panel_count,
    drawn,
    figure_of,
)
from regress.plots.marks import draw_line, label_points, most_extreme
from regress.plots.style import FRAME, POINTS, Style, line_look
from regress.printing.containers import label_texts

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


@verb
def avPlots(
    model: LeastSquaresFit,
    terms: Any = "~ .",
    intercept: bool = False,
    layout: Sequence[int] | None = None,
    *,
    main: str | None = None,
    id: bool | Mapping[str, int] = True,
    grid: bool = True,
    ax: Any = None,
    **options: Any,
) -> Axes | Figure:
    """Plot the response against each regressor, both adjusted for the others (car's ``avPlots``).

    The slope of each line is that regressor's coefficient. Aliased columns are left out.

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
    rows = model.observations("avPlots")
    style = Style(options, (*FRAME, *POINTS, "col_lines", "lwd"), avPlots, col_lines=BLUE, lwd=2)
    look = line_look(style.given["col_lines"], 1, style.given["lwd"])
    chosen, label_count = _chosen_columns(model, terms, intercept), _label_count(id)
    residuals = model.residual_matrix[:, 0]
    outliers = most_extreme(np.abs(rows.weighted(residuals)), label_count)
    panels = axes_grid(ax, len(chosen), _columns_of(layout, len(chosen)))
    for axes, j, x in zip(panels, chosen, _adjusted(model, chosen).T, strict=True):
        slope = model.solution.coefficients[j, 0]
        y = residuals + slope * x
        style.points(axes, x, y)
        style.frame(
            axes,
            main if len(panels) == 1 else None,
            f"{model.kept_names[j]} | others",
            f"{variable_name(model.terms, 0)} | others",
        )
        draw_line(axes, 0, slope, look)
        named = np.union1d(outliers, most_extreme(np.abs(x - x.mean()), label_count))
        label_points(axes, x[named], y[named], label_texts(rows.frame.rows.labels[named]))
        if grid:
            add_grid(axes)
    if len(panels) > 1 and (main is not None or ax is None):
        figure_of(panels[0]).suptitle("Added-Variable Plots" if main is None else main, **PLAIN)
    return drawn(panels)


def _adjusted(model: LeastSquaresFit, columns: list[int]) -> Floats:
    """The residuals of each of these columns on the rest: X C[:, j] / C[j, j], C = (X'WX)^-1."""
    inverse = model.solution.inverse
    picked = inverse[columns].T / np.sum(inverse[columns] ** 2, axis=1)
    blocks = model.observations("avPlots").blocks(model.solution)
    return np.vstack([x @ inverse @ picked for _, x in blocks])


def _chosen_columns(model: LeastSquaresFit, terms: Any, intercept: bool) -> list[int]:
    """Positions among the columns that are not aliased."""
    design = model.design
    if "~" in str(terms) and not isinstance(terms, list | tuple):
        terms = terms_of(updated_formula(model.terms.formula, as_formula(terms))).labels
    # a:b and b:a are one term.
    spans = {
        frozenset(label.split(":")): span
        for label, span in zip(model.terms.labels, design.spans, strict=True)
    }
    wanted = [0] * (bool(intercept) and model.terms.intercept)
    for name in map(str, np.ravel(terms)):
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
    check_panel_count(len(chosen), "Choose some with terms=.")
    return list(chosen)


def _label_count(id: object) -> int:
    if isinstance(id, bool):
        return 2 * id
    if isinstance(id, Mapping) and list(id) == ["n"]:
        return checked_count("n", id["n"])
    raise ArgumentError(f'id must be True, False or a count such as {{"n": 3}}, not {id!r}.')


def _columns_of(layout: Any, count: int) -> int | None:
    if layout is None:
        return None
    sizes = [checked_count("layout", size, 1) for size in np.ravel(layout)]
    if len(sizes) != 2 or sizes[0] * sizes[1] < count:
        raise ArgumentError(f"layout must be rows and columns enough for {count} panels.")
    return min(sizes[1], count)
