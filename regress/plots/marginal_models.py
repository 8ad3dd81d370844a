"""car's ``marginalModelPlots``, after Cook and Weisberg (1997)."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from regress.arguments import flag
from regress.base.values import Matrix
from regress.design.spec import variable_name
from regress.dispatch import verb
from regress.fitting.least_squares import LeastSquaresFit
from regress.inference.term_effects import term_effects
from regress.plots.canvas import add_legend, drawn
from regress.plots.car_panels import (
    LINE,
    Naming,
    chosen_terms,
    draw_against,
    draw_smooth,
    panels_for,
    row_labels,
    term_variable,
)
from regress.plots.predictors import linear_predictor
from regress.plots.style import FRAME, POINTS, Style
from regress.plots.variables import Variable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


@verb
def marginalModelPlots(
    model: LeastSquaresFit,
    terms: Any = "~ .",
    fitted: bool = True,
    layout: Any = None,
    *,
    main: Any = None,
    key: bool = True,
    smooth: bool | Mapping[str, float] = True,
    id: bool | Mapping[str, Any] = False,
    grid: bool = True,
    ax: Any = None,
    **options: Any,
) -> Axes | Figure:
    """Smooth the response, and the fit, on each predictor (car's ``marginalModelPlots``, ``mmps``).

    Where the model suits the data the two curves agree. `fitted` adds a panel for the linear
    predictor, `key` a legend, and ``col_line`` colours the curves. The rest is as in `crPlots`.
    Factors and interactions are left out.

    Examples
    --------
    >>> [panel.get_xlabel() for panel in mmps(lm("dist ~ speed", data("cars"))).axes]
    ['speed', 'Fitted values']
    """
    name, naming = "marginalModelPlots", Naming.of(id)
    style = Style(
        options, (*FRAME, *POINTS, "col_line"), marginalModelPlots, col_line=[LINE, "red"]
    )
    rows, against = model.observations(name), []
    for j in chosen_terms(model, terms):
        if len(model.terms.terms[j]) == 1 and (x := term_variable(model, j, name)).levels is None:
            if isinstance(x.value, Matrix):
                x = Variable(x.label, term_effects(model, rows.design_rows).values[:, j])
            against.append(x)
    if flag("fitted", fitted):
        label = "Fitted values" if model.link is None else "Linear Predictor"
        against.append(Variable(label, linear_predictor(model, name)))
    y, means = rows.response()[:, 0], np.asarray(model.without_gaps(model.fitted()))
    curves = style.but(col=style.given["col_line"], lty=[1, 2], lwd=1.5)
    panels = panels_for(ax, len(against), layout, main, "Marginal Model Plots")
    for axes, x in zip(panels, against, strict=True):
        draw_against(axes, x, y, variable_name(model.terms, 0), style, flag("grid", grid))
        for number, heights in enumerate((y, means)):
            draw_smooth(axes, x.numbers, heights, curves.line(number), smooth, False)
        if flag("key", key) and smooth is not False:
            place: dict[str, Any] = {
                "loc": "lower left",
                "bbox_to_anchor": (0, 1),
                "borderaxespad": 0,
            }
            add_legend(axes, axes.lines[-2:], ["Data", "Model"], ncols=2, fontsize="small", **place)
        naming.write(axes, x.numbers, y, row_labels(model, name), "y")
    return drawn(panels)


mmps = marginalModelPlots
