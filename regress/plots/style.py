"""R's graphical parameters, such as ``col``, ``pch`` and ``lty``, in matplotlib's terms."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from regress.errors import ArgumentError, choose, did_you_mean, listing
from regress.language.conversion import as_value
from regress.language.functions.factors import as_factor
from regress.language.values import Coded, Factor, Floats, as_vector, strings_of
from regress.plots.canvas import INK, PALETTE, PLAIN, draw_points, set_labels

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# The parameters come in groups, and each plot takes those that mean something for it.
FRAME = ("main", "sub", "xlab", "ylab", "xlim", "ylim")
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
    """The graphical parameters that were given to `verb`, over its own defaults."""

    def __init__(
        self, verb: str, given: Mapping[str, Any], allowed: Iterable[str], **defaults: Any
    ) -> None:
        known = list(dict.fromkeys(allowed))
        for name in given:
            if name not in known:
                hint = did_you_mean(name, known) or f" It takes {listing(known, 20)}."
                raise ArgumentError(f"{verb}() has no argument {name!r} for this plot.{hint}")
        self.given = {**defaults, **{k: v for k, v in given.items() if v is not None}}
        # Checked now, or a slip would leave an empty figure behind.
        for name, value in given.items():
            if value is not None:
                _check(name, value)

    def but(self, **changes: Any) -> Style:
        """The same style with some parameters replaced."""
        return Style("", {}, (), **{**self.given, **changes})

    def frame(self, axes: Axes, main: Any = None, xlab: Any = None, ylab: Any = None) -> None:
        """Set scales, limits and labels; the user's labels come before those passed here."""
        get = self.given.get
        for side in get("log", ""):
            _make_logarithmic(axes, side)
        axes.set(**{n: limits(get(n), n) for n in ("xlim", "ylim") if n in self.given})
        xlab = get("xlab", xlab)
        if "sub" in self.given:
            xlab = f"{xlab or ''}\n{get('sub')}"
        set_labels(axes, get("main", main), xlab, get("ylab", ylab))

    def points(self, axes: Axes, x: Floats, y: Floats, rows: Any = slice(None)) -> None:
        """Draw these `rows` of x and y. A short ``col`` or ``pch`` is recycled, as in R."""
        count, get = len(x), self.given.get
        palette, shades = colours(get("col", INK))
        symbols, shapes = _distinct(get("pch", 1), "pch", _symbol)
        shades, shapes = np.resize(shades, count)[rows], np.resize(shapes, count)[rows]
        x, y, cex = x[rows], y[rows], positive(get("cex", 1), "cex")
        is_shown = np.isfinite(x) & np.isfinite(y) & (shades >= 0)
        for number, (marker, filled, scale) in enumerate(symbols):
            chosen = is_shown & (shapes == number)
            colour = palette if len(palette) == 1 else palette[shades[chosen]]
            draw_points(axes, x[chosen], y[chosen], colour, marker, filled, scale * cex)

    def line(self, number: int = 0) -> dict[str, Any]:
        """Matplotlib's arguments for the line of this `number`, counted from 0."""
        from matplotlib.colors import to_hex

        get = self.given.get
        col, lty, lwd = get("col", INK), get("lty", 1), get("lwd", 1)
        palette, shades = colours(col)
        return {
            "color": to_hex(palette[shades[number % len(shades)]], keep_alpha=True),
            "linestyle": _dashes(_recycled(lty, number)),
            "linewidth": positive(_recycled(lwd, number), "lwd"),
        }


def line_look(col: Any, lty: Any = 1, lwd: Any = 1) -> dict[str, Any]:
    """Matplotlib's arguments for a line that R would draw with these."""
    return Style("lines", {"col": col, "lty": lty, "lwd": lwd}, LINES).line()


def colours(col: Any) -> tuple[Floats, NDArray[np.intp]]:
    """The distinct colours of ``col`` as RGBA rows, and the row for each element (-1 for NA)."""
    palette, shades = _distinct(col, "col", _colour)
    return np.array(palette), shades


def label_points(
    axes: Axes, x: Floats, y: Floats, labels: Iterable[str], cex: float = 0.75
) -> None:
    """Name points, each on the side that faces the middle of the plot."""
    middle = np.mean(axes.get_xlim())
    width, height = np.ptp(axes.get_xlim()), np.ptp(axes.get_ylim())
    placed = np.empty((0, 2))
    for across, up, label in zip(x, y, labels, strict=True):
        offset, side = (4, "left") if across <= middle else (-4, "right")
        # A label steps towards the middle for each earlier one that it would cover.
        clashes = np.all(np.abs(placed - (across, up)) < (0.12 * width, 0.03 * height), 1).sum()
        step = 10 * cex * min(clashes, 3) * np.sign(np.mean(axes.get_ylim()) - up)
        placed = np.vstack([placed, (across, up)])
        axes.annotate(
            label,
            (across, up),
            (offset, step),
            textcoords="offset points",
            ha=side,
            va="center",
            fontsize=10 * cex,
            in_layout=False,
            **PLAIN,
        )


def most_extreme(sizes: Floats, count: int) -> NDArray[np.intp]:
    """The positions of the `count` largest sizes, largest first, without any NaN."""
    order = np.argsort(-sizes, kind="stable")[:count]
    return order[~np.isnan(sizes[order])]


def positive(value: object, name: str) -> float:
    """An argument that must be one positive number."""
    if not isinstance(value, Real) or not 0 < float(value) < np.inf:
        raise ArgumentError(f"{name} must be one positive number, not {value!r}.")
    return float(value)


def whole(value: object, name: str, lowest: int = 0) -> int:
    """An argument that must be one whole number, `lowest` or more."""
    if not isinstance(value, Real) or not float(value) >= lowest or float(value) % 1:
        raise ArgumentError(f"{name} must be a whole number, at least {lowest}, not {value!r}.")
    return int(float(value))


def finite_numbers(given: Any, name: str) -> Floats:
    """An argument that must be one or more finite numbers."""
    value = as_value(given, name)
    if isinstance(value, Coded) or not np.isfinite(as_vector(value)).all():
        raise ArgumentError(f"{name} must be finite numbers, not {given!r}.")
    return as_vector(value)


def limits(given: Any, name: str) -> tuple[float, float]:
    """The two ends of an axis."""
    ends = finite_numbers(given, name)
    if len(ends) != 2 or ends[0] == ends[1]:
        raise ArgumentError(f"{name} must be two different numbers, not {given!r}.")
    return ends[0], ends[1]


def _check(name: str, value: Any) -> None:
    kind = name.partition("_")[0]
    if kind in ("col", "pch"):
        _distinct(value, name, _colour if kind == "col" else _symbol)
    elif kind in ("xlim", "ylim"):
        limits(value, name)
    elif kind == "cex":
        positive(value, name)
    elif kind == "lty":
        _dashes(_recycled(value, 0))
    elif kind == "lwd":
        positive(_recycled(value, 0), name)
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
        number = whole(float(col), "col")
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
    number = whole(lty, "lty")
    return list(_DASHES.values())[(number - 1) % 6 + 1 if number else 0]
