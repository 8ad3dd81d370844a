"""Mallows' Cp against the number of parameters."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from regress.errors import DataError
from regress.models.subsets.leaps_maxadjr import labelled_measure
from regress.plots.canvas import one_axes, set_labels
from regress.results.display import NamedList

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def Cpplot(cp: NamedList, *, ax: Axes | None = None) -> Axes:
    """Draw the subsets whose Cp is at most the full model's (faraway's ``Cpplot``).

    Each is written as the numbers of its columns. Good subsets lie near or under the line Cp = p.

    Parameters
    ----------
    cp : result of `leaps`
    ax : Axes, optional

    Returns
    -------
    Axes

    Examples
    --------
    >>> swiss = data("swiss")
    >>> [each.get_text() for each in Cpplot(leaps(swiss.iloc[:, 1:], swiss["Fertility"])).texts]
    ['1345', '12345']
    """
    columns, values = labelled_measure(cp, "Cp", "Cpplot")
    if not np.isfinite(values).all():
        raise DataError("Cp is not defined where the full model fits exactly.")
    sizes, axes = cp["size"], one_axes(ax)
    shown = np.flatnonzero(values <= sizes.max() + 1e-9)
    separator = "," * (len(columns[-1]) > 9)
    for i in shown:
        axes.text(sizes[i], values[i], separator.join(columns[i]), ha="center", va="center")
    axes.update_datalim(np.column_stack([sizes, values])[shown])
    axes.margins(0.12)
    axes.autoscale_view()
    axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim())
    axes.axline((0, 0), slope=1, color="black", linewidth=0.8)
    set_labels(axes, None, "p", "Cp")
    return axes
