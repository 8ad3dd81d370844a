"""The pictures of a mixed model: its residuals, and its random effects."""

from __future__ import annotations

from itertools import combinations
from typing import TYPE_CHECKING, Any

import numpy as np

from regress.arguments import finite_numbers
from regress.base.factors import as_factor
from regress.base.values import Value, take
from regress.design.formulas import as_formula
from regress.design.frame import one_column
from regress.distributions import qnorm
from regress.errors import ArgumentError
from regress.language.deparser import deparse
from regress.language.evaluator import Evaluator, Learned
from regress.language.syntax import (
    DOT,
    Call,
    Chain,
    Constant,
    Node,
    Symbol,
    children,
    with_children,
)
from regress.models.mixed.effects import RandomEffects
from regress.models.mixed.model import MixedModel
from regress.plots.canvas import (
    BLUE,
    GREY,
    add_grid,
    axes_grid,
    check_panel_count,
    draw_points,
    drawn,
    padded_range,
    set_labels,
    set_ticks,
)
from regress.plots.quantiles import normal_scores

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_CROWD = 5000
_VERBS = {"resid": "residuals"} | {v: v for v in ("residuals", "fitted", "hatvalues", "rstudent")}


def plot_residuals(
    x: MixedModel,
    form: Any = None,
    abline: Any = None,
    *,
    main: str | None = None,
    xlab: str | None = None,
    ylab: str | None = None,
    ax: Any = None,
) -> Axes | Figure:
    """Draw the Pearson residuals against the fitted values (lme4's ``plot``).

    `form` asks for other numbers, with ``.`` for the model, and a panel for each level of a factor:
    ``"resid(., scaled = TRUE) ~ fitted(.) | g"``. `abline` is a height, or an intercept and slope.
    """
    formula = as_formula('resid(., type = "pearson") ~ fitted(.)' if form is None else form)
    if formula.response is None:
        raise ArgumentError('form needs two sides, as in "resid(.) ~ fitted(.) | g".')
    right = formula.right
    is_split = isinstance(right, Chain) and right.operators == ("|",)
    across, by = children(right) if is_split else (right, None)
    ups, acrosses = (one_column(_values(x, n), deparse(n)) for n in (formula.response, across))
    groups: dict[str | None, Any] = {None: slice(None)}
    if by is not None:
        factor = as_factor(_values(x, by))[0]
        check_panel_count(len(levels := factor.used_levels()), "Leave the factor out.")
        groups = {level: factor.codes_in([level]) == 0 for level in levels}
    line = finite_numbers("abline", [0] * (form is None) if abline is None else abline)
    if len(line) > 2:
        raise ArgumentError("abline takes a height, or an intercept and a slope.")
    panels = axes_grid(ax, len(groups))
    for axes, (level, rows) in zip(panels, groups.items(), strict=True):
        add_grid(axes)
        if len(line):
            axes.axline((0, line[0]), slope=line[1:].sum(), color=GREY, linewidth=1)
        draw_points(axes, acrosses[rows], ups[rows], BLUE, is_crowded=len(ups) > _CROWD)
        axes.set(xlim=padded_range(acrosses), ylim=padded_range(ups))
        title = "\n".join(filter(None, [main if axes is panels[0] else None, level]))
        labels = ((xlab, across), (ylab, formula.response))
        set_labels(axes, title or None, *(deparse(n) if own is None else own for own, n in labels))
    return drawn(panels)


def _values(model: MixedModel, node: Node) -> Value:
    """An expression in the model's variables, and in verbs of ``.``, on the rows used."""
    frame = model.observations("plot").frame
    known = {**(frame.columns or {}), **frame.vectors}
    columns = {name: take(value, frame.rows.part()) for name, value in known.items()}

    def replaced(part: Node) -> Node:
        if not (isinstance(part, Call) and part.function in _VERBS and DOT in children(part)):
            return with_children(part, list(map(replaced, children(part))))
        given = [(each.name, each.value) for each in part.arguments[1:]]
        constants = [(name, v.value) for name, v in given if isinstance(v, Constant)]
        if len(constants) < len(given):
            raise part.error("only constants may follow the dot here.")
        options = {name: value for name, value in constants if name}
        result = getattr(model, _VERBS[part.function])(
            *(v for n, v in constants if not n), **options
        )
        columns[deparse(part)] = np.asarray(model.without_gaps(result))
        return Symbol(deparse(part))

    node = replaced(node)
    return Evaluator(columns, frame.rows.count, model.recipe.constants, Learned()).value(node)


def plot_effects(x: RandomEffects, *, ax: Any = None) -> Axes | Figure:
    """Draw a factor's one effect against normal quantiles, or each pair of its effects."""
    pictures = []
    for name, frame in x._frames.items():
        columns = [(str(label), each.to_numpy()) for label, each in frame.items()]
        if len(columns) == 1:
            columns.insert(0, ("Standard normal quantiles", normal_scores(columns[0][1])))
        pictures += [(name, *pair) for pair in combinations(columns, 2)]
    check_panel_count(len(pictures), "Choose factors with ranef(m, whichel=).")
    panels = axes_grid(ax, len(pictures))
    for axes, (name, (xlab, across), (ylab, up)) in zip(panels, pictures, strict=True):
        add_grid(axes)
        draw_points(axes, across, up, BLUE, is_crowded=len(up) > _CROWD)
        set_labels(axes, name, xlab, ylab)
    return drawn(panels)


def dotplot(x: RandomEffects, *, ax: Any = None) -> Axes | Figure:
    """Draw each random effect on its 95% interval, in order of size (lme4's ``dotplot``).

    Examples
    --------
    >>> dotplot(ranef(lmer("bright ~ (1 | operator)", data("pulp")))).get_title()
    'operator'
    """
    if not isinstance(x, RandomEffects):
        raise ArgumentError("dotplot() draws random effects: write dotplot(ranef(model)).")
    pictures = [(name, j) for name, frame in x._frames.items() for j in range(frame.shape[1])]
    check_panel_count(len(pictures), "Choose factors with ranef(m, whichel=).")
    panels = axes_grid(ax, len(pictures))
    for axes, (name, j) in zip(panels, pictures, strict=True):
        frame = x._frames[name]
        order, places = np.argsort(frame.iloc[:, 0].to_numpy()), np.arange(len(frame))
        effects = frame.to_numpy()[order, j]
        axes.axvline(0, color=GREY, linewidth=1)
        if x.spreads:
            margins = qnorm(0.975) * x.spreads[name].to_numpy()[order, j]
            axes.hlines(places, effects - margins, effects + margins, colors="black", linewidth=0.8)
        draw_points(axes, effects, places, BLUE, face=BLUE, is_crowded=len(places) > _CROWD)
        set_ticks(axes, "y", places, frame.index[order])
        set_labels(axes, name, frame.columns[j])
    return drawn(panels)
