"""Plots along one scale: R's ``stripchart`` and ``dotchart``."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.arguments import checked_amount, finite_numbers, flag, numbers
from regress.errors import ArgumentError, DataError, choose
from regress.plots.canvas import add_grid, current_axes, labels_of, mark_levels, one_axes
from regress.plots.samples import Samples, samples_of
from regress.plots.style import FRAME, POINTS, Style, recycled
from regress.results.arrays import NamedArray
from regress.rng import runif

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def stripchart(
    x: Any,
    data: Any = None,
    *,
    method: str = "overplot",
    jitter: float = 0.1,
    offset: float = 1 / 3,
    vertical: bool = False,
    group_names: Any = None,
    add: bool = False,
    at: Any = None,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Plot each sample's values along a line (R's ``stripchart``).

    Parameters
    ----------
    x, data
        A formula such as ``"y ~ group"`` and its data; a vector; or a frame, list or dict.
    method : {"overplot", "jitter", "stack"}
        What becomes of equal values. Jitter draws on R's random stream, as R does.
    jitter, offset : float
        The most that a point is moved, and the step in a stack in lines of text.
    vertical, add : bool
    group_names : list, optional
    at : list, optional
        The places of the strips; by default 1, 2, ...
    ax : Axes, optional
    **options
        R's ``col``, ``pch``, ``cex`` and ``bg``, recycled over the groups, and ``main`` and so on.
        With a formula also ``subset`` and ``env``.

    Returns
    -------
    Axes

    Examples
    --------
    >>> stripchart("coag ~ diet", data("coagulation"), method="stack").get_xlabel()
    'coag'
    """
    samples = samples_of(x, () if data is None else (data,), options)
    style = Style(options, (*FRAME, *POINTS, "log", "lwd"), stripchart, pch=0)
    method, count = choose("method", method, ("overplot", "jitter", "stack")), len(samples.values)
    names = samples.renamed("group_names", group_names)
    places = np.arange(1.0, count + 1) if at is None else finite_numbers("at", at)
    if len(places) != count:
        raise ArgumentError(f"at has {len(places)} places for {count} groups.")
    _check_values(samples)
    spread = checked_amount("jitter", jitter)
    # A line of text is about a twentieth of the plot.
    step = checked_amount("offset", offset) * (np.ptp(places) + 1) / 20
    axes = current_axes(ax, "stripchart") if flag("add", add) else one_axes(ax)
    for number, (place, values) in enumerate(zip(places, samples.values, strict=True)):
        # A formula's missing values take no random numbers, though a vector's do.
        values = values if samples.by is None else values[~np.isnan(values)]
        across = np.full(len(values), place)
        if method == "jitter":
            across += runif(len(values), -spread, spread)
        elif method == "stack":
            across += step * pd.Series(values).groupby(values, dropna=False).cumcount().to_numpy()
        own = {name: recycled(style.given[name], number) for name in POINTS if name in style.given}
        one = style.but(**own, lwd_points=style.given.get("lwd", 1))
        one.points(axes, *((across, values) if flag("vertical", vertical) else (values, across)))
    if not add:
        side = "x" if vertical else "y"
        reach = getattr(axes.dataLim, f"interval{side}")[1]
        axes.set(**{f"{side}lim": (places.min() - 0.4, max(places.max() + 0.4, reach + 0.1))})
        is_named = count > 1 or group_names is not None
        mark_levels(axes, names if is_named else [], side, places if is_named else [])
        style.frame(axes, **{"ylab" if vertical else "xlab": samples.of})
    return axes


def _check_values(samples: Samples) -> None:
    if not any(np.isfinite(values).any() for values in samples.values):
        raise DataError("there are no finite values to plot.")


def dotchart(x: Any, labels: Any = None, *, ax: Axes | None = None, **options: Any) -> Axes:
    """Plot each value of a vector on a line of its own, from the bottom up (R's ``dotchart``).

    The `labels` are by default the vector's names. The options are those of `plot`.

    Examples
    --------
    >>> axes = dotchart(data("mtcars")["mpg"].head(5))
    """
    style, array = Style(options, (*FRAME, *POINTS), dotchart), NamedArray.of(x)
    if array.ndim != 1:
        raise ArgumentError("dotchart() takes one vector; for a matrix plot each column.")
    values = numbers("x", array.values)
    _check_values(Samples([values], []))
    names = (array.dimnames[0] or [""] * len(values)) if labels is None else labels_of(labels)
    if len(names) != len(values):
        raise ArgumentError(f"there are {len(names)} labels for {len(values)} values.")
    axes = one_axes(ax, (6.4, min(max(4.8, 0.2 * len(values)), 16)))
    style.points(axes, values, np.arange(1.0, len(values) + 1))
    mark_levels(axes, names, "y")
    add_grid(axes)
    axes.xaxis.grid(False)
    style.frame(axes)
    return axes
