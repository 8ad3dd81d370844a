"""car's ``qqPlot``: a quantile plot with a pointwise envelope."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

import regress
from regress.arguments import checked_count, checked_level, flag, numbers
from regress.base.values import Floats
from regress.design.formulas import is_formula
from regress.diagnostics.deletion import Deletions, ratio
from regress.dispatch import checked_model
from regress.distributions.norm import qnorm
from regress.errors import ArgumentError, DataError, choose
from regress.fitting.model import Model
from regress.language.scope import ArgumentText
from regress.models.linear.lm import LinearModel
from regress.plots.canvas import add_grid, one_axes
from regress.plots.car_panels import LINE, Naming, panels_for
from regress.plots.marks import draw_line
from regress.plots.quantiles import ppoints, quantile_line
from regress.plots.samples import split_by
from regress.plots.style import FRAME, POINTS, Style, line_look
from regress.plots.variables import Variable, variables_to_plot
from regress.printing.containers import label_texts
from regress.results.labelled import NamedVector, PlainVector
from regress.rng.continuous import rnorm

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MAX_SIMULATED = 50_000_000


def qqPlot(
    x: Any,
    distribution: str | None = None,
    *,
    data: Any = None,
    groups: Any = None,
    envelope: bool | float | Mapping[str, Any] = True,
    line: str | None = None,
    simulate: bool = True,
    reps: int = 100,
    id: bool | Mapping[str, Any] = True,
    grid: bool = True,
    ax: Any = None,
    **options: Any,
) -> NamedVector | NDArray[np.intp] | None:
    """Plot a sample, or studentized residuals, against a distribution (car's ``qqPlot``).

    Parameters
    ----------
    x : vector, linear model or str
        A formula is ``"~ y"`` or ``"y ~ group"``, with `data`.
    distribution : str, optional
        The root of a quantile function's name, such as "chisq". By default "norm", or for a model
        "t".
    data : data frame, optional
    groups : vector, optional
        A panel is drawn for each.
    envelope : bool, float or dict
        Whether to draw it, or its level, or its ``level`` and ``style`` ("filled" or "lines").
    line : {"quartiles", "robust", "none"}, optional
        By default through the quartiles, or for a model Huber's.
    simulate : bool
    reps : int
        A model's envelope comes from so many simulations, on R's random stream as in R.
    id : bool or dict
        Whether to name the two most extreme points; or ``n``, ``method``, ``labels``, ``cex``
        and ``col``.
    grid : bool
    ax : Axes, optional
    **options
        The distribution's parameters, such as ``df``; ``col_lines``, ``lwd``, and those of `plot`.

    Returns
    -------
    NamedVector, ndarray or None
        The positions, from 1, of the points named; None with groups.

    Examples
    --------
    >>> qqPlot(lm("sr ~ .", data("savings")), simulate=False)
     Chile Zambia
         7     46
    """
    name, naming, model = str(ArgumentText(qqPlot, "x", x)), Naming.of(id), None
    if is_formula(x) and hasattr(distribution, "columns"):
        data, distribution = distribution, None
    if isinstance(x, Model):
        model = checked_model(x, "qqPlot", LinearModel)
        root = choose("distribution", distribution or "t", ("t", "norm"))
        options.update({"df": model.residual_df - 1} if root == "t" else {})
        titles = {"xlab": f"{root} Quantiles", "ylab": f"Studentized Residuals({name})"}
        values, labels = _studentized(model)
    else:
        root = distribution or "norm"
        sample, labels, by = _sample(x, name, data, groups, options)
        values, titles = sample.numbers, {"xlab": f"{root} quantiles", "ylab": sample.label}
    quantile, height = _functions(root, options)
    allowed = (*FRAME, *POINTS, "col_lines", "lwd")
    style = Style(options, allowed, qqPlot, col_lines=LINE, lwd=2, **titles)
    kind = choose(
        "line", line or ("robust" if model else "quartiles"), ("quartiles", "robust", "none")
    )
    level, is_filled = _envelope(envelope)
    if not np.isfinite(values).any():
        raise DataError("qqPlot() needs numbers, but the sample is empty or all missing.")
    band = None
    if model is not None and level and flag("simulate", simulate):
        band = _simulated(model, np.isfinite(values), checked_count("reps", reps, 1), level)
    draw = partial(_draw, quantile, height, kind, level, is_filled, band, flag("grid", grid))
    if model is None and by is not None:
        parts = split_by(Variable("", np.arange(len(values))), [by], slice(None))
        shown = [
            (n, p.astype(int)) for n, p in zip(parts.names, parts.values, strict=True) if len(p)
        ]
        ends = np.nanmin(values), np.nanmax(values)
        for axes, (group, rows) in zip(panels_for(ax, len(shown), None, None), shown, strict=True):
            own = style.but(**{"ylim": ends, **style.given, "main": f"{by.label} = {group}"})
            naming.write(axes, draw(axes, values[rows], own), values[rows], labels[rows], "y")
        return None
    axes = one_axes(ax)
    rows = naming.write(axes, draw(axes, values, style), values, labels, "y")
    rows = rows if model is None else np.sort(rows)
    texts = naming.texts(labels, rows)
    return rows + 1 if texts == label_texts(rows + 1) else NamedVector(rows + 1, texts)


def _studentized(model: LinearModel) -> tuple[Floats, pd.Index]:
    """With NA for the rows that had missing values, so that positions are those of the data."""
    if model.residual_df < 2:
        raise DataError("studentized residuals need 2 or more residual degrees of freedom.")
    observed, values = model.observations("qqPlot"), Deletions(model, "qqPlot").studentized
    rows = observed.frame.rows
    values = values if observed.weights is None else np.where(observed.weights > 0, values, np.nan)
    if rows.is_complete is None:
        return values, rows.labels
    padded = np.full(len(rows.is_complete), np.nan)
    padded[rows.is_complete] = values
    return padded, rows.chosen_labels


def _sample(
    x: Any, name: str, data: Any, groups: Any, options: dict[str, Any]
) -> tuple[Variable, pd.Index, Variable | None]:
    by = (
        None if groups is None else Variable.of(str(ArgumentText(qqPlot, "groups", groups)), groups)
    )
    if is_formula(x):
        (sample, *others), rows, _ = variables_to_plot(x, data, options)
        if len(others) > 1:
            raise ArgumentError('the formula must be "~ y" or "y ~ group".')
        values, by = np.full(len(sample.numbers), np.nan), others[0] if others else by
        values[rows] = numbers(sample.label, sample.numbers)[rows]
        name, labels = sample.label, getattr(data, "index", None)
    else:
        values = numbers("x", x)
        labels = x.index if isinstance(x, NamedVector) and not isinstance(x, PlainVector) else None
    if by is not None and len(by.numbers) != len(values):
        raise DataError(f"there are {len(by.numbers)} group labels for {len(values)} values.")
    return (
        Variable(name, values),
        pd.RangeIndex(1, len(values) + 1) if labels is None else labels,
        by,
    )


def _functions(root: str, options: dict[str, Any]) -> tuple[Callable[..., Any], ...]:
    """The quantile and density functions, with their parameters taken out of `options`."""
    pair = [getattr(regress, f"{letter}{root}", None) for letter in "qd"]
    if not (pair[0] and pair[1]):
        raise ArgumentError(f'distribution must be a name such as "norm" or "t", not {root!r}.')
    names = list(inspect.signature(pair[1]).parameters)[1:]
    given = {name: options.pop(name) for name in names if name in options and name != "log"}
    try:
        pair[0](0.5, **given)
    except TypeError:
        raise ArgumentError(f"the distribution {root!r} needs its {names[0]}=.") from None
    return partial(pair[0], **given), partial(pair[1], **given)


def _envelope(envelope: Any) -> tuple[float, bool]:
    """Its level, 0 for none, and whether it is filled."""
    if isinstance(envelope, bool):
        return 0.95 * envelope, True
    given = envelope if isinstance(envelope, Mapping) else {"level": envelope}
    if not set(given) <= {"level", "style"}:
        raise ArgumentError("as a dict, envelope takes level and style.")
    kind = choose("style", given.get("style", "filled"), ("filled", "lines", "none"))
    return checked_level("level", given.get("level", 0.95)) * (kind != "none"), kind == "filled"


def _simulated(model: LinearModel, is_shown: Any, reps: int, level: float) -> Floats:
    """Atkinson's (1985) envelope: the quantiles of sorted residuals from normal errors."""
    each = Deletions(model, "qqPlot")
    count, df = len(each.leverage), model.residual_df
    if count * reps > _MAX_SIMULATED:
        raise ArgumentError(
            f"{reps} simulations of {count:,} rows are past the limit of {_MAX_SIMULATED:,} "
            "values. Pass simulate=False, or fewer reps."
        )
    is_kept = is_shown if len(is_shown) == count else is_shown[each.rows.frame.rows.is_complete]
    errors = np.reshape(rnorm(count * reps), (reps, count))
    errors *= 1 if each.rows.weights is None else each.rows.weights > 0
    effects = sum(errors[:, part] @ q for part, q in model.basis_blocks("qqPlot"))
    for part, q in model.basis_blocks("qqPlot"):
        errors[:, part] -= effects @ q.T
    for row in errors:
        scaled = ratio(row, np.sqrt(1 - each.leverage))[is_kept]
        row[: len(scaled)] = np.sort(
            ratio(scaled, np.sqrt(np.abs(row @ row - scaled**2) / (df - 1)))
        )
    return np.quantile(errors[:, : is_kept.sum()], [(1 - level) / 2, (1 + level) / 2], axis=0)


def _draw(
    quantile: Callable[..., Any],
    height: Callable[..., Any],
    kind: str,
    level: float,
    is_filled: bool,
    band: Floats | None,
    has_grid: bool,
    axes: Axes,
    values: Floats,
    style: Style,
) -> Floats:
    """Draw one panel, and return the quantile that goes with each value."""
    order = np.argsort(np.where(np.isfinite(values), values, np.nan), kind="stable")
    order = order[: np.isfinite(values).sum()]
    shares, scores = ppoints(len(order)), np.full(len(values), np.nan)
    scores[order] = z = np.asarray(quantile(shares))
    style.points(axes, scores, values)
    axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim())
    style.frame(axes)
    if has_grid:
        add_grid(axes)
    if len(order) < 2:
        return scores
    sample, look = values[order], line_look(style.given["col_lines"], 1, style.given["lwd"] * 0.75)
    intercept, slope = _huber(z, sample) if kind == "robust" else quantile_line(sample, quantile)
    if kind != "none":
        draw_line(axes, intercept, slope, look)
    if level:
        # The standard error of an order statistic (Fox 2016, section 3.1.3).
        error = slope * ratio(np.sqrt(shares * (1 - shares) / len(z)), np.asarray(height(z)))
        if band is None:
            band = intercept + slope * z + np.outer([-1, 1], qnorm((1 + level) / 2) * error)
        if is_filled:
            axes.fill_between(z, *band, color=look["color"], alpha=0.15, linewidth=0)
        edge = {"linewidth": 0.7} if is_filled else {"linestyle": "--"}
        axes.plot(z, band.T, **{**look, **edge})
    return scores


def _huber(x: Floats, y: Floats) -> tuple[float, float]:
    """The intercept and slope of Huber's M-estimate, by reweighting."""
    weights = np.ones(len(x))
    for _ in range(20):
        slope, intercept = np.polyfit(x, y, 1, w=np.sqrt(weights))
        sizes = np.abs(y - intercept - slope * x)
        if not (bend := 1.345 * np.median(sizes) / 0.6745):
            break
        weights = bend / np.maximum(sizes, bend)
    return intercept, slope
