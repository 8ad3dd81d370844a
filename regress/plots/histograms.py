"""R's ``hist``."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from regress.arguments import flag, numbers
from regress.base.values import Floats
from regress.errors import ArgumentError, DataError, warn
from regress.language.scope import ArgumentText
from regress.plots.breaks import histogram_breaks
from regress.plots.canvas import FILL, current_axes, labels_of, one_axes
from regress.plots.drawn import Drawn
from regress.plots.marks import write
from regress.plots.shapes import AREAS, draw_areas, rectangles
from regress.plots.style import FRAME, Style

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Histogram(Drawn):
    """R's ``breaks``, ``counts``, ``density``, ``mids``, ``xname`` and ``equidist``."""

    def __repr__(self) -> str:
        return f'{super().__repr__()}\nattr(,"class")\n[1] "histogram"'

    def plot(
        self,
        freq: bool | None = None,
        *,
        labels: Any = False,
        add: bool = False,
        ax: Axes | None = None,
        **options: Any,
    ) -> Axes:
        """Draw the bars, with the arguments of `hist`."""
        style = Style(options, (*FRAME, *AREAS), hist, bty="n", lwd=0.8)
        if "col" not in style.given and "density" not in style.given:
            style = style.but(col=FILL)
        freq = self["equidist"] if freq is None else flag("freq", freq)
        if freq and not self["equidist"]:
            warn("the cells differ in width, so the areas of the bars are wrong; use freq=False.")
        heights, edges = self["counts" if freq else "density"], self["breaks"]
        axes = current_axes(ax, "hist") if flag("add", add) else one_axes(ax)
        draw_areas(axes, rectangles(edges[:-1], 0, edges[1:], heights), style)
        if labels is not False:
            texts = np.round(heights, 3) if labels is True else labels_of(labels)
            write(axes, self["mids"], heights, texts, pos=3, offset=0.2)
        if not add:
            name = self["xname"]
            style.frame(axes, f"Histogram of {name}", name, "Frequency" if freq else "Density")
            if freq:
                axes.yaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
        return axes

    def lines(self, *arguments: Any, **options: Any) -> Axes:
        """Add the bars to the current plot."""
        return self.plot(*arguments, add=True, **options)


def hist(
    x: Any,
    breaks: Any = "Sturges",
    freq: bool | None = None,
    probability: bool | None = None,
    include_lowest: bool = True,
    right: bool = True,
    *,
    plot: bool = True,
    labels: Any = False,
    nclass: int | None = None,
    add: bool = False,
    ax: Axes | None = None,
    **options: Any,
) -> Histogram:
    """Count values in R's cells, and draw the histogram (R's ``hist``).

    Parameters
    ----------
    x : vector
        Missing and infinite values are left out.
    breaks : str, int, list or function
        A rule ("Sturges", "Scott" or "FD"), about how many cells, their edges, or a function of
        `x` that gives either.
    freq, probability : bool, optional
        Whether the heights are counts, or densities. By default counts, if the cells are equal.
    include_lowest, right : bool
        Whether the outermost edge is closed, and whether cells hold their right end.
    plot : bool
    labels : bool or list
        Whether to write its height over each bar, or what to write.
    nclass : int, optional
        The same as a number for `breaks`.
    add : bool
        Whether to draw on the current plot.
    ax : Axes, optional
    **options
        R's ``col``, ``border``, ``density``, ``angle``, ``main``, ``xlab``, ``xlim`` and so on.

    Returns
    -------
    Histogram
        With the ``axes`` and ``figure`` as attributes.

    Examples
    --------
    >>> show(hist(data("faithful")["waiting"])["counts"])
     [1]  4 22 33 24 14 10 27 54 55 23  5  1
    """
    name, values = str(ArgumentText(hist, "x", x)), numbers("x", x)
    values = values[np.isfinite(values)]
    if probability is not None:
        if freq == flag("probability", probability):
            raise ArgumentError("probability is the opposite of freq; give one of them.")
        freq = not probability
    breaks = breaks if nclass is None else nclass
    edges = histogram_breaks(values, breaks)
    is_closed = flag("include_lowest", include_lowest) or np.size(breaks) == 1
    counts, widths = _counts(values, edges, flag("right", right), is_closed), np.diff(edges)
    with np.errstate(invalid="ignore", divide="ignore"):
        result = Histogram(
            {
                "breaks": edges,
                "counts": counts,
                "density": counts / (len(values) * widths),
                "mids": (edges[:-1] + edges[1:]) / 2,
                "xname": name,
                "equidist": bool(np.ptp(widths) < 1e-7 * np.ptp(edges)),
            }
        )
    if flag("plot", plot):
        return result.on(result.plot(freq, labels=labels, add=add, ax=ax, **options))
    if options:
        Style(options, (*FRAME, *AREAS), hist)
        warn(f"with plot=False, no use is made of {', '.join(options)}.")
    return result


def _counts(values: Floats, edges: Floats, is_right: bool, is_closed: bool) -> Any:
    """A value within a ten-millionth of a cell of an edge counts as on it."""
    widths = np.diff(edges)[np.isfinite(np.diff(edges))]
    slack = np.full(len(edges), 1e-7 * (np.median(widths) if len(widths) else 0))
    slack[0 if is_right else -1] *= -1 if is_closed else 1
    fuzzy = edges + slack if is_right else edges - slack
    cells = np.searchsorted(fuzzy, values, "left" if is_right else "right")
    if np.any((cells == 0) | (cells == len(edges))):
        raise DataError(
            f"some of x is not counted: the breaks run from {edges[0]:g} to {edges[-1]:g}, and x "
            f"from {values.min():g} to {values.max():g}."
        )
    return np.bincount(cells - 1, minlength=len(edges) - 1)
