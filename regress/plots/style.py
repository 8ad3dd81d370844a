"""R's graphical parameters, such as ``col``, ``pch`` and ``lty``, in matplotlib's terms."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from regress.arguments import (
    checked_amount,
    checked_count,
    finite_numbers,
)
from regress.base.conversion import as_value
from regress.base.factors import as_factor
from regress.base.values import Coded, Factor, Floats, as_vector, strings_of
from regress.errors import ArgumentError, choose, did_you_mean, listing
from regress.plots.canvas import (
    INK,
    PALETTE,
    draw_points,
    set_labels,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.collections import PathCollection

# The parameters come in groups, and each plot takes those that mean something for it.
FRAME = ("main", "sub", "xlab", "ylab", "xlim", "ylim", "las")
POINTS = ("col", "pch", "cex")
LINES = ("col", "lty", "lwd")

# R's symbols 0 to 25, of which those from 15 to 20 are solid.
_MARKERS = "so^+xDvX*Ph*pHXso^DooosD^v"
_DASHES = {
    "blank": "none",
    "solid": "-",
    "dashed": "--",
    "dotted": ":",
    "dashdot": "-.",
    "longdash": (0, (7, 3)),
    "twodash": (0, (2, 2, 6, 2)),
}


class Style:
    """The graphical parameters that were given to a plot, over its own defaults.

    A name that is not `allowed` is refused, and compared with the parameters of `verb` too.
    """

    def __init__(
        self,
        given: Mapping[str, Any],
        allowed: Iterable[str],
        verb: Callable[..., Any] | None = None,
        **defaults: Any,
    ) -> None:
        known = list(dict.fromkeys(allowed))
        for name in given:
            if name not in known:
                own = [] if verb is None else inspect.signature(verb).parameters
                hint = did_you_mean(name, [*known, *own])
                raise ArgumentError(
                    f"this plot has no argument {name!r}.{hint} Of R's graphical parameters it "
                    f"takes {listing(known, 20)}."
                )
        self.given = {**defaults, **{k: v for k, v in given.items() if v is not None}}
        # Checked now, or a slip would leave an empty figure behind.
        for name, value in given.items():
            if value is not None:
                _check(name, value)

    def but(self, **changes: Any) -> Style:
        """The same style with some parameters replaced."""
        return Style({}, (), **{**self.given, **changes})

    def frame(self, axes: Axes, main: Any = None, xlab: Any = None, ylab: Any = None) -> None:
        """Set scales, limits and labels; the user's labels come before those passed here."""
        get = self.given.get
        for side in get("log", ""):
            _make_logarithmic(axes, side)
        axes.set(**{n: _limits(get(n), n) for n in ("xlim", "ylim") if n in self.given})
        if "las" in self.given:
            axes.tick_params("x", labelrotation=90 * (get("las") in (2, 3)))
            axes.tick_params("y", labelrotation=90 * (get("las") in (0, 3)))
        xlab = get("xlab", xlab)
        if "sub" in self.given:
            xlab = f"{xlab or ''}\n{get('sub')}"
        set_labels(axes, get("main", main), xlab, get("ylab", ylab))

    def points(
        self, axes: Axes, x: Floats, y: Floats, rows: Any = slice(None)
    ) -> list[PathCollection]:
        """Draw these `rows` of x and y. A short ``col`` or ``pch`` is recycled, as in R."""
        count, get = len(x), self.given.get
        palette, shades = _colours(get("col", INK))
        symbols, shapes = _distinct(get("pch", 1), "pch", _symbol)
        shades, shapes = np.resize(shades, count)[rows], np.resize(shapes, count)[rows]
        x, y, cex = x[rows], y[rows], checked_amount("cex", get("cex", 1), zero_ok=False)
        is_shown = np.isfinite(x) & np.isfinite(y) & (shades >= 0)
        drawn = []
        for number, (marker, filled, scale) in enumerate(symbols):
            chosen = is_shown & (shapes == number)
            colour = palette if len(palette) == 1 else palette[shades[chosen]]
            drawn += [draw_points(axes, x[chosen], y[chosen], colour, marker, filled, scale * cex)]
        return drawn

    def line(self, number: int = 0) -> dict[str, Any]:
        """Matplotlib's arguments for the line of this `number`, counted from 0."""
        from matplotlib.colors import to_hex

        get = self.given.get
        col, lty, lwd = get("col", INK), get("lty", 1), get("lwd", 1)
        palette, shades = _colours(col)
        return {
            "color": to_hex(palette[shades[number % len(shades)]], keep_alpha=True),
            "linestyle": _dashes(_recycled(lty, number)),
            "linewidth": checked_amount("lwd", _recycled(lwd, number), zero_ok=False),
        }


def line_look(col: Any, lty: Any = 1, lwd: Any = 1) -> dict[str, Any]:
    """Matplotlib's arguments for a line that R would draw with these."""
    return Style({"col": col, "lty": lty, "lwd": lwd}, LINES).line()


def _colours(col: Any) -> tuple[Floats, NDArray[np.intp]]:
    """The distinct colours of ``col`` as RGBA rows, and the row for each element (-1 for NA)."""
    palette, shades = _distinct(col, "col", _colour)
    return np.array(palette), shades


def one_colour(col: Any, name: str) -> str:
    """A colour as R or matplotlib writes it, in hexadecimal."""
    from matplotlib.colors import is_color_like, to_hex

    if isinstance(col, tuple) and is_color_like(col):
        return to_hex(col, keep_alpha=True)
    palette, _ = _distinct(col, name, _colour)
    if len(palette) != 1:
        raise ArgumentError(f"{name} must be one colour, not {len(palette)}.")
    return to_hex(palette[0], keep_alpha=True)


def _limits(given: Any, name: str) -> tuple[float, float]:
    """The two ends of an axis."""
    ends = finite_numbers(name, given)
    if len(ends) != 2 or ends[0] == ends[1]:
        raise ArgumentError(f"{name} must be two different numbers, not {given!r}.")
    return ends[0], ends[1]


def _check(name: str, value: Any) -> None:
    kind = name.partition("_")[0]
    if kind in ("col", "pch"):
        _distinct(value, name, _colour if kind == "col" else _symbol)
    elif kind in ("xlim", "ylim"):
        _limits(value, name)
    elif kind == "cex":
        checked_amount(name, value, zero_ok=False)
    elif kind == "lty":
        _dashes(_recycled(value, 0))
    elif kind == "lwd":
        checked_amount(name, _recycled(value, 0), zero_ok=False)
    elif kind == "las":
        checked_count(name, value, 0, 3)
    elif kind == "type":
        choose(name, value, ("p", "l", "b", "o", "h", "s", "n"))
    elif kind == "log" and not (isinstance(value, str) and value in ("", "x", "y", "xy", "yx")):
        raise ArgumentError(f'log must be "x", "y" or "xy", not {value!r}.')


def _make_logarithmic(axes: Axes, side: str) -> None:
    """A logarithmic scale, marked with ordinary numbers as in R."""
    from matplotlib.ticker import LogLocator, NullFormatter

    axes.set(**{f"{side}scale": "log"})
    axis = axes.xaxis if side == "x" else axes.yaxis
    decades = np.ptp(np.log10(axis.get_view_interval()))
    steps = (1,) if decades > 3 else (1, 2, 5) if decades > 1 else range(1, 10)
    if decades > 0.5:
        axis.set_major_locator(LogLocator(subs=steps))
        axis.set_minor_formatter(NullFormatter())
    else:
        axis.set_minor_formatter("{x:g}")
    axis.set_major_formatter("{x:g}")


def _recycled(given: Any, number: int) -> Any:
    each = list(given) if pd.api.types.is_list_like(given) else []
    return each[number % len(each)] if each else given


def _distinct(
    given: Any, name: str, translate: Callable[[Any], Any]
) -> tuple[list[Any], NDArray[np.intp]]:
    """Each distinct element translated, and the codes. A factor counts through 1, 2, ..."""
    value = as_value(given, name)
    if isinstance(value, Coded) and not isinstance(value, Factor):
        codes, distinct = pd.factorize(strings_of(value))
        try:
            return [translate(each) for each in distinct], codes
        except ArgumentError:
            # A column of text stands for its groups; a few strings hold a slip.
            if len(distinct) == len(codes):
                raise
            value = as_factor(value)[0]
    if isinstance(value, Coded):
        value = value.lookup(np.arange(1.0, len(value.levels) + 1), np.nan)
    codes, distinct = pd.factorize(as_vector(value))
    if not len(distinct):
        raise ArgumentError(f"{name} has no values.")
    return [translate(each) for each in distinct], codes


def _colour(col: str | float) -> tuple[float, float, float, float]:
    from matplotlib.colors import CSS4_COLORS, is_color_like, to_rgba

    if not isinstance(col, str) or col.isdigit():
        number = checked_count("col", float(col))
        return to_rgba(PALETTE[(number - 1) % len(PALETTE)] if number else "none")
    name = col.lower().replace(" ", "").replace("transparent", "none")
    if grey := re.fullmatch(r"gr[ae]y(100|\d\d?)?", name):
        return to_rgba(str(int(grey[1] or 75) / 100))
    if is_color_like(col) or is_color_like(name):
        return to_rgba(col if is_color_like(col) else name)
    if name[:-1] in CSS4_COLORS and name[-1] in "1234":
        # R numbers four shades of a hue, from the brightest down.
        hue = np.array(to_rgba(name[:-1])[:3])
        brightness = (255, 238, 205, 139)[int(name[-1]) - 1] / 255
        return to_rgba(tuple(hue / (hue.max() or 1) * brightness))
    raise ArgumentError(f"{col!r} is not a colour.{did_you_mean(col, CSS4_COLORS)}")


def _symbol(pch: str | float) -> tuple[Any, bool, float]:
    """A marker, whether it is solid, and its relative size."""
    if pch == ".":
        return "o", True, 0.2
    if isinstance(pch, str) and len(pch.strip()) == 1:
        from matplotlib.textpath import TextPath
        from matplotlib.transforms import Affine2D

        letter = TextPath((0, 0), pch)
        centre = letter.get_extents().get_points().mean(axis=0)
        return letter.transformed(Affine2D().translate(*-centre)), True, 1.4
    if isinstance(pch, str) or pch not in range(len(_MARKERS)):
        raise ArgumentError(f"pch must be a number from 0 to 25 or one character, not {pch}.")
    return _MARKERS[int(pch)], 15 <= pch <= 20, 2 / 3 if pch == 20 else 1


def _dashes(lty: Any) -> Any:
    if isinstance(lty, str):
        return _DASHES[choose("lty", lty, list(_DASHES))]
    number = checked_count("lty", lty)
    return list(_DASHES.values())[(number - 1) % 6 + 1 if number else 0]
