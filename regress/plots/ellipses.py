"""The joint confidence region of two coefficients."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from regress.arguments import (
    checked_amount,
    checked_count,
    checked_level,
    finite_numbers,
    number_array,
    one_number,
)
from regress.base.values import Floats, Positions
from regress.dispatch import verb
from regress.distributions import qf
from regress.errors import ArgumentError, DataError
from regress.fitting.model import Model
from regress.inference.confint import pick_by_name
from regress.inference.covariances import supplied_covariance
from regress.plots.canvas import (
    BLUE,
    add_grid,
    current_axes,
    draw_points,
    one_axes,
)
from regress.plots.style import FRAME, LINES, Style
from regress.printing.layout import row_positions
from regress.printing.numbers import number_label
from regress.results.display import NamedList
from regress.results.labelled import NamedMatrix

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@verb
def confidenceEllipse(
    model: Model,
    which_coef: Any = None,
    vcov: Any = None,
    *,
    levels: Any = 0.95,
    Scheffe: bool = False,
    dfn: float | None = None,
    segments: int = 51,
    fill: bool = False,
    fill_alpha: float = 0.3,
    draw: bool = True,
    add: bool = False,
    grid: bool = True,
    ax: Axes | None = None,
    **options: Any,
) -> Any:
    """Draw the joint confidence ellipse of two coefficients (``confidenceEllipse`` of R's car).

    Parameters
    ----------
    model : model
    which_coef : pair of str or int, optional
        By name, or by position from 1. By default the first two after the intercept.
    vcov : matrix or function, optional
        The covariance of the coefficients, or a function of the model that gives it.
    levels : float or list
        One ellipse is drawn for each confidence level.
    Scheffe : bool
        Whether its shadows on the axes are Scheffé intervals for all the slopes.
    dfn : float, optional
        The numerator degrees of freedom. With 1 the shadows are the intervals of `confint`.
    segments : int
    fill : bool
    fill_alpha : float
    draw : bool
        If false, return the coordinates and draw nothing.
    add : bool
        Whether to draw on the current plot.
    grid : bool
    ax : Axes, optional
    **options
        R's ``main``, ``sub``, ``xlab``, ``ylab``, ``xlim``, ``ylim``, ``col``, ``lty``, ``lwd``.

    Returns
    -------
    Axes, NamedMatrix or NamedList
        The coordinates are columns x and y, in a list if there are several levels.

    Examples
    --------
    >>> confidenceEllipse(lm("mpg ~ wt + hp", data("mtcars"))).get_xlabel()
    'wt coefficient'
    """
    style = Style(options, (*FRAME, *LINES), confidenceEllipse, col=BLUE, lwd=2)
    if not model.test_df:
        raise DataError("with no residual degrees of freedom there is no confidence ellipse.")
    pair = _chosen_pair(model, which_coef)
    centre = np.asarray(model.coefficients)[pair]
    if dfn is None:
        dfn = model.rank - model.terms.intercept if Scheffe else 2
    dfn = checked_amount("dfn", dfn, zero_ok=False)
    kept = np.searchsorted(model.kept, pair)
    covariance = supplied_covariance(model, vcov)[0][np.ix_(kept, kept)]
    if not np.isfinite(covariance).all():
        raise DataError("under this vcov the two coefficients have no defined covariance.")
    shape = _unit_ellipse(covariance, checked_count("segments", segments, 3))
    outlines = {
        level: centre + np.sqrt(dfn * qf(level, dfn, model.test_df)) * shape
        for level in (checked_level("levels", each) for each in finite_numbers("levels", levels))
    }
    if not draw:
        rows = [f"[{number},]" for number in range(1, len(shape) + 1)]
        tables = {number_label(k): NamedMatrix(v, rows, ["x", "y"]) for k, v in outlines.items()}
        return next(iter(tables.values())) if len(tables) == 1 else NamedList(tables)
    axes, look = current_axes(ax, "confidenceEllipse") if add else one_axes(ax), style.line()
    for outline in outlines.values():
        axes.plot(*outline.T, **look)
        if fill:
            alpha = checked_level("fill_alpha", fill_alpha)
            axes.fill(*outline.T, color=look["color"], alpha=alpha, linewidth=0)
    draw_points(axes, centre[:1], centre[1:], [look["color"]], face=look["color"], scale=1.5)
    if add:
        style.frame(axes)
        return axes
    if grid:
        add_grid(axes)
    style.frame(axes, None, *(f"{model.design.names[j]} coefficient" for j in pair))
    return axes


def ellipse(
    x: Any,
    which: Any = (1, 2),
    level: float = 0.95,
    *,
    scale: Any = (1, 1),
    centre: Any = None,
    t: float | None = None,
    npoints: int = 100,
) -> NamedMatrix:
    """The outline of a joint confidence region, for `plot` or `lines` (R's ``ellipse``).

    Parameters
    ----------
    x : model, covariance matrix or correlation
    which : pair of str or int
        The coefficients, or the rows of the matrix, by name or by position from 1.
    level : float
    scale, centre : pair of floats
        Multiples of the standard deviations, and the middle: by default the estimates, or zero.
    t : float, optional
        The radius in standard deviations, in place of `level`.
    npoints : int

    Returns
    -------
    NamedMatrix

    Examples
    --------
    >>> plot(ellipse(lm("mpg ~ wt + hp", data("mtcars")), [2, 3]), type="l").get_xlabel()
    'wt'
    """
    df, middle = np.inf, np.zeros(2)
    if isinstance(x, Model):
        pair, df = _chosen_pair(x, which), x.test_df
        names, middle = [x.design.names[j] for j in pair], np.asarray(x.coefficients)[pair]
        kept = np.searchsorted(x.kept, pair)
        covariance = supplied_covariance(x, None)[0][np.ix_(kept, kept)]
    elif np.size(x) == 1:
        names, covariance = ["x", "y"], np.eye(2) + one_number("x", x) * (1 - np.eye(2))
    else:
        matrix, given = number_array("x", x), getattr(x, "columns", None)
        if matrix.ndim != 2 or len(matrix) != matrix.shape[1]:
            raise ArgumentError("x must be a model, a square covariance matrix or a correlation.")
        every = [str(each) for each in (range(len(matrix)) if given is None else given)]
        if len(pair := pick_by_name(which, every, "which")) != 2:
            raise ArgumentError("which must choose two rows of the matrix.")
        names = ["x", "y"] if given is None else [every[j] for j in pair]
        covariance = matrix[np.ix_(pair, pair)]
    variances = np.diag(covariance)
    if not (np.all(variances > 0) and covariance[0, 1] ** 2 <= variances.prod() * (1 + 1e-12)):
        raise DataError("an ellipse needs positive variances, and a correlation from -1 to 1.")
    radius = np.sqrt(2 * qf(checked_level("level", level), 2, df)) if t is None else t
    middle = middle if centre is None else np.resize(finite_numbers("centre", centre), 2)
    reach = checked_amount("t", radius) * np.resize(finite_numbers("scale", scale), 2)
    # Murdoch and Chow (1996): two cosines, out of phase by the arc cosine of the correlation.
    phase = np.arccos(np.clip(covariance[0, 1] / np.sqrt(variances.prod()), -1, 1)) / 2
    angles = np.linspace(0, 2 * np.pi, checked_count("npoints", npoints, 1, 1_000_000))
    outline = middle + reach * np.sqrt(variances) * np.cos(angles[:, None] + [phase, -phase])
    return NamedMatrix(outline, row_positions(len(outline)), names)


def _chosen_pair(model: Model, which: Any) -> Positions:
    names = model.design.names
    if which is None:
        kept = model.kept
        pair = kept[1:3] if model.terms.intercept and len(kept) > 2 else kept[:2]
    else:
        pair = pick_by_name(which, names, "which_coef")
    if len(pair) != 2 or pair[0] == pair[1]:
        raise ArgumentError("a confidence ellipse needs two different coefficients.")
    for j in pair:
        if j not in model.kept:
            raise ArgumentError(f"{names[j]} is aliased and has no estimate; choose another.")
    return pair


def _unit_ellipse(covariance: Floats, segments: int) -> Floats:
    """The points at Mahalanobis distance 1, starting as car's do where the wider axis peaks."""
    order = [0, 1] if covariance[0, 0] >= covariance[1, 1] else [1, 0]
    try:
        root = np.linalg.cholesky(covariance[np.ix_(order, order)])
    except np.linalg.LinAlgError:
        raise DataError(
            "the covariance of the two coefficients is singular, so the ellipse has no area."
        ) from None
    angles = np.linspace(0, 2 * np.pi, segments + 1)
    return np.asarray(np.column_stack([np.cos(angles), np.sin(angles)]) @ root[order].T)
