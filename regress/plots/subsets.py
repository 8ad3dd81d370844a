"""The table of which variables the best subsets hold."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from regress.errors import ArgumentError, DataError, choose
from regress.plots.canvas import one_axes, set_labels, set_ticks
from regress.plots.colours import one_colour
from regress.printing.numbers import number_label, signif

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from regress.models.subsets.results import Subsets

# Each measure's part in the summary, and the sign that makes smaller better.
_SCALES = {"bic": ("bic", 1), "Cp": ("cp", 1), "adjr2": ("adjr2", -1), "r2": ("rsq", -1)}
_GREYS = tuple(f"gray{10 * step}" for step in range(10))


def plot_subsets(
    x: Subsets,
    labels: Any = None,
    main: str | None = None,
    scale: str = "bic",
    col: Any = _GREYS,
    *,
    ax: Axes | None = None,
) -> Axes:
    """Draw a row for each subset, the best on top (leaps' ``plot`` of a ``regsubsets``).

    Parameters
    ----------
    x : result of `regsubsets`
    labels : list of str, optional
        A name for each column, the intercept included.
    main : str, optional
    scale : {"bic", "Cp", "adjr2", "r2"}
        The measure that orders and shades the rows.
    col : list of colours
        The shades, from the best measure to the worst.
    ax : Axes, optional

    Returns
    -------
    Axes

    Examples
    --------
    >>> plot(regsubsets("Fertility ~ .", data("swiss")), scale="Cp").get_ylabel()
    'Cp'
    """
    from matplotlib.colors import ListedColormap

    scale = choose("scale", scale, list(_SCALES))
    names = x.xnames if labels is None else np.ravel(labels).tolist()
    if len(names) != len(x.xnames):
        raise ArgumentError(f"labels needs {len(x.xnames)} names, one for each of x.xnames.")
    shades = ListedColormap([one_colour(each, "col") for each in np.ravel(col).tolist()])
    summary, (part, sign) = x.summary(), _SCALES[scale]
    if not np.isfinite(summary[part]).all():
        raise DataError(f'{scale} is not defined where a model fits exactly; use scale="r2".')
    order = np.argsort(-sign * summary[part], kind="stable")
    measures, is_in = summary[part][order], summary.which.to_numpy()[order]
    # As in leaps, R-squared is shaded by its logarithm. One below 0.001 counts as 0.001.
    badness = measures if sign > 0 else -np.log(np.maximum(measures, 1e-3))
    cells = np.where(is_in, badness[:, None], np.nan)
    axes = one_axes(ax)
    axes.imshow(cells, shades, aspect="auto", origin="lower", interpolation="nearest")
    set_ticks(axes, "x", range(len(names)), names, rotation=90)
    set_ticks(axes, "y", range(len(order)), (number_label(signif(each, 2)) for each in measures))
    set_labels(axes, main, ylab=scale)
    return axes
