"""Each term's part of the fit, against its predictor."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.arguments import (
    checked_amount,
)
from regress.base.conversion import to_python
from regress.base.values import Coded, Factor, Floats, Matrix, as_text, take
from regress.design.spec import variable_name
from regress.dispatch import verb
from regress.errors import ArgumentError, DataError, choose, listing, warn
from regress.fitting.least_squares import LeastSquaresFit
from regress.inference.confint import pick_by_name
from regress.inference.term_effects import term_effects
from regress.numerics.smoothing import lowess_fit
from regress.plots.canvas import (
    INK,
    axes_grid,
    check_panel_count,
    drawn,
    mark_levels,
)
from regress.plots.marks import draw_rug
from regress.plots.predictors import input_variable, inputs_of
from regress.plots.style import FRAME, Style, line_look
from regress.plots.variables import Variable
from regress.results.display import NamedList

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# The defaults of R's arguments for the parts of the picture.
_LOOK = {
    "col_term": 2,
    "lwd_term": 1.5,
    "col_se": "orange",
    "lty_se": 2,
    "lwd_se": 1,
    "col_res": "gray",
    "cex": 1,
    "pch": 1,
    "col_smth": "darkred",
    "lty_smth": 2,
    "span_smth": 2 / 3,
}


@dataclass(frozen=True, eq=False)
class _Term:
    """One term's effect and its standard error in each row."""

    label: str
    x: Variable
    effect: Floats
    error: Floats

    @property
    def distinct(self) -> Any:
        """A row for each value of x, in increasing order."""
        return np.unique(self.x.numbers, return_index=True)[1]

    def table(self, se: bool) -> pd.DataFrame:
        rows = self.distinct
        columns = {"x": to_python(take(self.x.value, rows)), "y": self.effect[rows]}
        errors = {"se": self.error[rows]} if se else {}
        return pd.DataFrame({**columns, **errors}, pd.RangeIndex(1, len(rows) + 1))


@verb
def termplot(
    model: LeastSquaresFit,
    *,
    partial_resid: bool = False,
    rug: bool = False,
    terms: Any = None,
    se: bool = False,
    xlabs: Any = None,
    ylabs: Any = None,
    main: Any = None,
    smooth: bool = False,
    ylim: Any = "common",
    plot: bool = True,
    transform_x: bool = False,
    ax: Any = None,
    **options: Any,
) -> Any:
    """Plot each term's centred effect against its predictor (R's ``termplot``).

    Parameters
    ----------
    model : model
    partial_resid : bool
        Whether to add the partial residuals: the effect plus the residual.
    rug : bool
        Whether to mark the values of a numeric predictor, and any residuals, along the axes.
    terms : str, int or list, optional
        By name, or by position from 1. By default all but the interactions.
    se : bool
        Whether to add curves two standard errors to each side.
    xlabs, ylabs, main : str or list, optional
        Labels for all panels, or for each.
    smooth : bool
        Whether to add a lowess curve through the partial residuals (R's ``panel.smooth``).
    ylim : {"common", "free"} or pair of floats
    plot : bool
        If false, return the curves and draw nothing.
    transform_x : bool
        Whether to plot a numeric term against its own effect, which makes the curve straight.
    ax : Axes or array of Axes, optional
    **options
        R's ``col_term``, ``lwd_term``, ``col_se``, ``lty_se``, ``lwd_se``, ``col_res``, ``cex``,
        ``pch``, ``col_smth``, ``lty_smth``, ``span_smth`` and ``xlim``.

    Returns
    -------
    Axes, Figure or NamedList
        The Figure if there are several panels. The list has a frame of x, y and se for each term.

    Examples
    --------
    >>> m = lm("mpg ~ wt + log(hp)", data("mtcars"))
    >>> termplot(m, terms=2, partial_resid=True, se=True).get_ylabel()
    'Partial for log(hp)'
    """
    rows = model.observations("termplot")
    style = Style(
        options,
        (*_LOOK, *(name for name in FRAME if name not in ("xlab", "ylab"))),
        termplot,
        **_LOOK,
    )
    look = style.given
    if se and not model.residual_df:
        raise DataError("with no residual degrees of freedom there are no standard errors.")
    chosen, effects = _chosen_terms(model, terms), term_effects(model, rows.design_rows)
    errors = np.sqrt(effects.variances * (model.dispersion if se else 0))
    parts = [
        _Term(
            model.terms.labels[j],
            _axis(model, j, effects.values[:, j] if transform_x else None),
            effects.values[:, j],
            errors[:, j],
        )
        for j in chosen
    ]
    if not plot:
        return NamedList({term.label: term.table(se) for term in parts})
    check_panel_count(len(parts), "Choose some with terms=.")
    is_common = isinstance(ylim, str) and choose("ylim", ylim, ("common", "free")) == "common"
    if ylim is not None and not isinstance(ylim, str):
        style = style.but(ylim=ylim)
    curve_look = line_look(look["col_term"], 1, look["lwd_term"])
    error_look = line_look(look["col_se"], look["lty_se"], look["lwd_se"])
    panels = axes_grid(ax, len(parts))
    if isinstance(main, bool):
        main = repr(model.call) if main else None
    titles = _each(main, [None] * len(parts))
    across = _each(xlabs, [term.x.label for term in parts])
    up = _each(ylabs, [f"Partial for {term.label}" for term in parts])
    for axes, term, *labels in zip(panels, parts, titles, across, up, strict=True):
        x, partial = term.x.numbers, term.effect + model.residual_matrix[:, 0]
        if partial_resid:
            style.but(col=look["col_res"]).points(axes, x, partial)
        _draw_effect(axes, term, 0, curve_look)
        for multiple in (2, -2) if se else ():
            _draw_effect(axes, term, multiple, error_look)
        if term.x.levels is not None:
            mark_levels(axes, term.x.levels)
        if smooth and term.x.levels is None:
            curve = lowess_fit(
                x,
                partial,
                checked_amount("span_smth", look["span_smth"], zero_ok=False),
                is_coarse=True,
            )
            axes.plot(*curve, **line_look(look["col_smth"], look["lty_smth"]))
        if rug and term.x.levels is None:
            draw_rug(axes, x, 1, line_look(INK, 1, 0.5))
        if rug and partial_resid:
            draw_rug(axes, partial, 2, line_look(INK, 1, 0.5))
        style.frame(axes, *labels)
        term.x.mark_dates(axes, "x")
    if is_common:
        ends = [end for axes in panels for end in axes.get_ylim()]
        for axes in panels:
            axes.set_ylim(min(ends), max(ends))
    return drawn(panels)


def _each(given: Any, defaults: list[Any]) -> list[Any]:
    return defaults if given is None else list(np.resize(given, len(defaults)))


def _chosen_terms(model: LeastSquaresFit, terms: Any) -> list[int]:
    labels = model.terms.labels
    asked = range(len(labels)) if terms is None else pick_by_name(terms, labels, "terms")
    chosen = [j for j in asked if len(model.terms.terms[j]) == 1]
    crossed = listing(labels[j] for j in asked if j not in chosen)
    if crossed and (terms is not None or not chosen):
        raise ArgumentError(f"termplot() cannot draw an interaction ({crossed}); try avPlots().")
    if not chosen:
        raise ArgumentError("there is no term to plot.")
    if crossed:
        warn(f"interactions are not drawn ({crossed}), and main effects mean little without them.")
    return chosen


def _axis(model: LeastSquaresFit, term: int, effect: Floats | None) -> Variable:
    """What a term is plotted against: its levels, the `effect` if given, or its predictor."""
    (number,) = model.terms.terms[term]
    label = variable_name(model.terms, number)
    value = model.observations("termplot").frame.variable(number)
    if number in model.design.levels:
        levels = model.design.levels[number]
        return Variable(label, Factor(as_text(value).codes_in(levels), levels))
    if effect is not None:
        return Variable(f"Effect of {label}", effect)
    inputs = inputs_of(model, number)
    if len(inputs) == 1:
        source = input_variable(model, inputs[0], "termplot")
        if not isinstance(source.value, Coded | Matrix):
            return source
    if isinstance(value, Matrix) and value.values.shape[1] > 1:
        raise ArgumentError(
            f"{label} has no single predictor to plot against; pass transform_x=True."
        )
    return Variable(label, value.values[:, 0] if isinstance(value, Matrix) else value)


def _draw_effect(axes: Axes, term: _Term, errors: float, look: dict[str, Any]) -> None:
    """The effect plus so many standard errors: a curve, or a bar at each level."""
    rows = term.distinct
    x, y = term.x.numbers[rows], term.effect[rows] + errors * term.error[rows]
    if term.x.levels is not None:
        x, y = (x[:, None] + [-0.4, 0.4, np.nan]).ravel(), np.repeat(y, 3)
    axes.plot(x, y, **look)
