"""Which variables the best subsets hold: leaps' table, and car's ``subsets``."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.arguments import checked_amount, checked_count
from regress.diagnostics.abbreviate import abbreviate
from regress.errors import ArgumentError, DataError, choose
from regress.models.subsets.results import Subsets
from regress.plots import legends
from regress.plots.canvas import labels_of, one_axes, set_labels, set_ticks
from regress.plots.colours import one_colour
from regress.plots.marks import draw_marks, write
from regress.plots.style import FRAME, Style
from regress.printing.numbers import number_label, signif

if TYPE_CHECKING:
    from matplotlib.axes import Axes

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


def subsets(
    object: Subsets,
    names: Any = None,
    abbrev: int = 1,
    min_size: int = 1,
    max_size: int | None = None,
    legend: Any = True,
    statistic: str = "bic",
    *,
    cex_subsets: float = 1,
    ax: Axes | None = None,
    **options: Any,
) -> pd.DataFrame | None:
    """Plot a measure of each best subset against its size, as its variables (car's ``subsets``).

    Parameters
    ----------
    object : result of `regsubsets`
    names : list of str, optional
        Short names for the columns, the intercept included; by default of `abbrev` letters or more.
    abbrev, min_size, max_size : int
    legend : bool, str or pair of floats
        Whether to explain the short names on the plot, or where.
    statistic : {"bic", "cp", "adjr2", "rsq", "rss"}
    cex_subsets : float
    ax : Axes, optional
    **options
        R's ``main``, ``xlim`` and so on.

    Returns
    -------
    DataFrame or None
        The short names, if there is no legend.

    Examples
    --------
    >>> list(subsets(regsubsets("sr ~ .", data("savings")), legend=False)["Abbreviation"])
    ['p1', 'p7', 'dp', 'dd']
    """
    if not isinstance(object, Subsets):
        raise ArgumentError("subsets() takes the result of regsubsets(); for rows see subset().")
    style = Style(options, FRAME, subsets, cex=checked_amount("cex_subsets", cex_subsets))
    statistic = choose("statistic", statistic, ("bic", "cp", "adjr2", "rsq", "rss"))
    short = (
        abbreviate(object.xnames, checked_count("abbrev", abbrev, 1)) if names is None else names
    )
    if len(short) != len(object.xnames):
        raise ArgumentError(f"names needs {len(object.xnames)} names, one for each of xnames.")
    summary, first = object.summary(), int(object.intercept)
    full, short = object.xnames[first:], np.array(list(short)[first:], str)
    is_in = summary.which[full].to_numpy()
    sizes, largest = is_in.sum(axis=1), len(full) if max_size is None else max_size
    shown = (sizes >= checked_count("min_size", min_size)) & (
        sizes <= checked_count("max_size", largest)
    )
    x, y = sizes[shown].astype(float), np.asarray(summary[statistic])[shown]
    if not np.isfinite(y).any():
        raise DataError(f"no subset of these sizes has a finite {statistic}.")
    axes = one_axes(ax)
    draw_marks(axes, x, y, slice(None), style.but(type="n"))
    for size, height, row in zip(x, y, is_in[shown], strict=True):
        side = 0 if size == x.min() else 1 if size == x.max() else 0.5
        write(axes, np.array([size]), np.array([height]), ["-".join(short[row])], style, side)
    axes.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    style.frame(axes, None, "Subset Size", f"Statistic: {statistic}")
    if legend is False:
        return pd.DataFrame({"Abbreviation": short}, full)
    left, top, *_ = [None, None] if legend is True else [*labels_of(legend), None]
    legends.legend(left, top, [f"{a}: {b}" for a, b in zip(short, full, strict=True)], ax=axes)
    return None
