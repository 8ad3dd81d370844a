"""R's ``ecdf``, the empirical distribution function."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from regress.arguments import flag, number_array, numbers
from regress.base.values import Floats
from regress.errors import DataError
from regress.language.scope import ArgumentText
from regress.plots.canvas import current_axes, one_axes
from regress.plots.marks import draw_rule
from regress.plots.style import FRAME, LINES, POINTS, Style, line_look
from regress.printing.numbers import format_general
from regress.settings import options as settings

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, eq=False, repr=False)
class Ecdf:
    """A function of x: the share of a sample at or below it, which is `shares` at the `knots`."""

    knots: Floats
    shares: Floats
    call: str

    def __call__(self, v: Any) -> Any:
        """The share of the sample at or below each of `v`."""
        places = number_array("v", v)
        found = np.append(0, self.shares)[np.searchsorted(self.knots, places, "right")]
        found = np.where(np.isnan(places), np.nan, found)
        return found if found.ndim else float(found)

    def __repr__(self) -> str:
        count, digits = len(self.knots), max((settings() or {})["digits"] - 2, 1)
        shown = self.knots if count <= 5 else self.knots[[0, 1, 2, -2, -1]]
        texts = [format_general(each, digits).rjust(digits + 1) for each in shown]
        texts[3:3] = [" ..."] * (count > 5)
        return f"Empirical CDF \nCall: {self.call}\n x[1:{count}] = {', '.join(texts)}"

    def plot(
        self,
        *,
        verticals: bool = False,
        do_points: bool | None = None,
        add: bool = False,
        ax: Axes | None = None,
        **options: Any,
    ) -> Axes:
        """Draw the steps, with a point at each if there are under 1,000, and their `verticals`."""
        style = Style(options, (*FRAME, *POINTS, *LINES, "label"), self.plot, pch=19)
        axes = current_axes(ax, "plot") if flag("add", add) else one_axes(ax)
        margin = max(
            0.08 * np.ptp(self.knots), np.median(np.diff(self.knots)) if len(self.knots) > 1 else 1
        )
        ends = axes.get_xlim() if add else style.given.get("xlim", self.knots[:1])
        x = np.r_[
            min(self.knots[0] - margin, *ends), self.knots, max(self.knots[-1] + margin, *ends)
        ]
        across = np.column_stack([x[:-1], x[1:], x[1:] * (1 if verticals else np.nan)]).ravel()
        heights = np.repeat(np.append(0, self.shares), 3)
        axes.plot(across, heights, label=style.given.get("label"), **style.line())
        if len(self.knots) < 1000 if do_points is None else flag("do_points", do_points):
            style.but(label=None).points(axes, self.knots, self.shares)
        if not add:
            for height in (0, 1):
                draw_rule(axes, "h", height, line_look("gray70", 2))
            style.frame(axes, self.call, "x", "Fn(x)")
        return axes

    def lines(self, **options: Any) -> Axes:
        """Add the steps to the current plot."""
        return self.plot(add=True, **options)


def ecdf(x: Any) -> Ecdf:
    """The empirical distribution function of `x`, to call or to plot (R's ``ecdf``).

    Examples
    --------
    >>> ecdf([1, 2, 2, 5, None])(2)
    0.75
    """
    values = numbers("x", x)
    knots, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    if not len(knots):
        raise DataError("x must have a value that is not missing.")
    return Ecdf(knots, counts.cumsum() / counts.sum(), f"ecdf({ArgumentText(ecdf, 'x', x)})")
