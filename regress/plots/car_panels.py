"""What car's plots share: the choice of terms, their grid of panels, and the naming of points."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.arguments import checked_amount, checked_count, numbers
from regress.base.values import Factor, Floats, Matrix, Positions, as_text
from regress.design.formulas import as_formula
from regress.design.terms import terms_of, updated_formula
from regress.errors import ArgumentError, RegressError, choose, did_you_mean
from regress.fitting.model import Model
from regress.models.smoothers.loess_settings import loess_control
from regress.models.smoothers.netlib import Smoother
from regress.numerics.smoothing import lowess_fit
from regress.plots.boxes import plot_samples
from regress.plots.canvas import (
    add_grid,
    axes_grid,
    check_panel_count,
    figure_of,
    labels_of,
    lettering,
)
from regress.plots.colours import one_colour
from regress.plots.marks import label_points, most_extreme
from regress.plots.samples import split_by
from regress.plots.style import Style
from regress.plots.variables import Variable
from regress.printing.containers import label_texts

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# The second and third colours of car's palette.
LINE, SMOOTH = "blue", "magenta"
ZERO = {"color": "black", "linestyle": "--", "linewidth": 0.8}
_FEWEST_FOR_LOESS = 12
_METHODS = ("x", "y", "r", "mahal", "none", "noteworthy")


@dataclass(frozen=True)
class Naming:
    """car's ``id=``: which points get their labels, and how those look."""

    n: int = 0
    method: Any = None
    labels: Any = None
    cex: float = 0.8
    col: Any = "black"
    location: str = "lr"

    @classmethod
    def of(cls, id: object) -> Naming:
        """From True, False or a dict."""
        if isinstance(id, bool):
            return cls(2 * id)
        if not isinstance(id, Mapping) or not set(id) <= set(cls.__dataclass_fields__):
            raise ArgumentError(
                'id must be True, False or a dict such as {"n": 3}, of n, method, labels, cex and '
                f"col, not {id!r:.80}."
            )
        given = cls(**{"n": 2, **id})
        cex, col = checked_amount("cex", given.cex, zero_ok=False), one_colour(given.col, "col")
        method = given.method
        method = choose("method", method, _METHODS) if isinstance(method, str) else method
        # That is influencePlot's name for its own choice.
        method = None if isinstance(method, str) and method == "noteworthy" else method
        choose("location", given.location, ["lr"])
        return cls(checked_count("n", given.n), method, given.labels, cex, col)

    def chosen(self, x: Floats, y: Floats, *defaults: str | Floats) -> Positions:
        """The `n` most extreme points by each method, or by each of the `defaults`."""
        methods = defaults if self.method is None else [self.method]
        found = [most_extreme(_sizes(x, y, each), self.n) for each in methods]
        return np.array(list(dict.fromkeys(np.concatenate(found).tolist())), np.intp)

    def texts(self, labels: Any, rows: Positions) -> list[str]:
        """The labels of these rows: the caller's, or else `labels`."""
        chosen = labels if self.labels is None else np.array(labels_of(self.labels), object)
        if len(chosen) != len(labels):
            raise ArgumentError(f"there are {len(chosen)} labels for {len(labels)} points.")
        return label_texts(chosen[rows])

    def write(self, axes: Axes, x: Floats, y: Floats, labels: Any, *by: str | Floats) -> Positions:
        """Name the chosen points, and return their positions."""
        rows = self.chosen(x, y, *by)
        label_points(axes, x[rows], y[rows], self.texts(labels, rows), self.cex, self.col)
        return rows


def _sizes(x: Floats, y: Floats, method: Any) -> Floats:
    if not isinstance(method, str):
        sizes = np.abs(numbers("method", method))
        if len(sizes) != len(x):
            raise ArgumentError(f"as numbers, method needs one for each of the {len(x)} points.")
        return sizes
    if method == "mahal":
        centred = np.column_stack([x - np.nanmean(x), y - np.nanmean(y)])
        spread = np.nan_to_num(centred).T @ np.nan_to_num(centred)
        return np.asarray(np.sum(centred @ np.linalg.pinv(spread) * centred, axis=1))
    values = {"x": x - np.nanmean(x), "y": y - np.nanmean(y), "r": y, "none": x * np.nan}
    return np.asarray(np.abs(values[method]))


def term_names(model: Model, terms: Any) -> list[str]:
    """The names in a list, or the terms of a formula such as ``"~ . - x"``."""
    if isinstance(terms, str) and "~" in terms:
        return list(terms_of(updated_formula(model.terms.formula, as_formula(terms))).labels)
    return [str(name) for name in labels_of(terms)]


def chosen_terms(model: Model, terms: Any) -> list[int]:
    """The positions of these terms in the model."""
    # a:b and b:a are one term.
    known = {frozenset(label.split(":")): j for j, label in enumerate(model.terms.labels)}
    for name in (names := term_names(model, terms)):
        if frozenset(name.split(":")) not in known:
            hint = did_you_mean(name, model.terms.labels)
            raise ArgumentError(f"{name!r} is not a term of the model.{hint}")
    return [known[frozenset(name.split(":"))] for name in names]


def term_variable(model: Model, term: int, verb: str) -> Variable:
    """The factor, vector or matrix behind a main effect, on the rows of the fit."""
    (number,) = model.terms.terms[term]
    value = model.observations(verb).frame.variable(number)
    if number in model.design.levels:
        levels = model.design.levels[number]
        value = Factor(as_text(value).codes_in(levels), levels)
    elif isinstance(value, Matrix) and value.values.shape[1] == 1:
        value = value.values[:, 0]
    return Variable(model.terms.labels[term], value)


def panels_for(ax: Any, count: int, layout: Any, main: Any, title: str = "") -> list[Axes]:
    """A page of panels under `main`, or else `title`. A `layout` of NaN leaves the page to par."""
    if not count:
        raise ArgumentError("there is no term to plot.")
    check_panel_count(count, "Choose some with terms=.")
    own_page, columns = layout == layout if np.ndim(layout) == 0 else True, None
    if layout is not None and own_page:
        sizes = [checked_count("layout", size, 1) for size in np.ravel(layout)]
        if len(sizes) != 2:
            raise ArgumentError("layout must be the numbers of rows and columns, such as [2, 3].")
        columns = min(sizes[1], count)
    panels = axes_grid(ax, count, columns, own_page=own_page)
    heading = title * (ax is None and own_page and count > 1) if main is None else main
    if heading:
        words, kind = lettering(heading)
        (figure_of(panels[0]).suptitle if count > 1 else panels[0].set_title)(words, **kind)
    return panels


def draw_against(
    axes: Axes, x: Variable, y: Floats, ylab: str, style: Style, grid: bool
) -> Floats | None:
    """Boxes of `y` if `x` is a factor; or else points, whose x is returned."""
    if x.levels is not None:
        samples = split_by(Variable(ylab, y), [x], slice(None))
        plot_samples(samples, style.but(col="lightgrey", pch=1, cex=1, lwd=1), axes)
        return None
    style.points(axes, x.numbers, y)
    style.frame(axes, None, x.label, ylab)
    if grid:
        add_grid(axes)
    return x.numbers


def draw_smooth(
    axes: Axes, x: Floats, y: Floats, look: Mapping[str, Any], smooth: Any, is_robust: bool
) -> None:
    """A loess curve, if `smooth` is True or a dict with its span."""
    if smooth is False:
        return
    if not (smooth is True or (isinstance(smooth, Mapping) and set(smooth) <= {"span"})):
        raise ArgumentError(
            f'smooth must be True, False or as {{"span": 0.5}}, not {smooth!r:.80}.'
        )
    span = checked_amount(
        "span", 2 / 3 if smooth is True else smooth.get("span", 2 / 3), zero_ok=False
    )
    known = np.isfinite(x) & np.isfinite(y)
    if known.any():
        axes.plot(*_smoothed(x[known], y[known], span, is_robust), scaley=False, **look)


def _smoothed(x: Floats, y: Floats, span: float, is_robust: bool) -> tuple[Floats, Floats]:
    """Car's locally linear loess; or lowess, for the few distinct points that defeat loess."""
    if len(x) * min(span, 1) >= _FEWEST_FOR_LOESS and len(np.unique(x)) * span >= 4:
        grid = np.linspace(x.min(), x.max(), 50)
        control = {name.replace(".", "_"): each for name, each in loess_control().items()}
        family = "symmetric" if is_robust else "gaussian"
        smoother = Smoother(
            x[:, None], y, np.ones(len(x)), span, 1, (False,), (False,), family, control
        )
        # In a browser there is no scikit-misc.
        with suppress(RegressError, ImportError):
            if np.isfinite(heights := smoother.values(grid[:, None])).all():
                return grid, heights
    return lowess_fit(x, y, span, 3 * is_robust, is_coarse=True)


def draw_polynomial(axes: Axes, x: Floats, y: Floats, degree: int, look: Mapping[str, Any]) -> None:
    """The least-squares curve of this degree, if x has values enough."""
    known = np.isfinite(x) & np.isfinite(y)
    if len(np.unique(x[known])) > degree:
        fit = np.polynomial.Polynomial.fit(x[known], y[known], degree, full=True)[0]
        axes.plot(*fit.linspace(100), scaley=False, **look)


def row_labels(model: Model, verb: str) -> pd.Index:
    """The labels of the rows of the fit."""
    return model.observations(verb).frame.rows.labels
