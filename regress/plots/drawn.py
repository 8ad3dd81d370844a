"""The numbers that a plot returns beside its picture."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self

from regress.plots.device import is_open
from regress.results.display import NamedList

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


class Drawn(NamedList):
    """R's list, with the `axes` and `figure` if it was drawn. Its copies have neither."""

    axes: Axes | None = None
    figure: Figure | None = None

    def on(self, axes: Axes) -> Self:
        """Note where the picture is."""
        vars(self).update(axes=axes, figure=axes.figure.figure)
        return self

    def __getstate__(self) -> dict[str, Any]:
        return {name: part for name, part in vars(self).items() if name not in ("axes", "figure")}

    def _ipython_display_(self) -> None:
        """As in R, the cell that draws the picture does not show the numbers."""
        if self.figure is None or not is_open(self.figure):
            print(self)
