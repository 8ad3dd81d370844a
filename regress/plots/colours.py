"""R's colours in matplotlib's terms, and the functions that make them."""

import colorsys
import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regress.arguments import checked_amount, checked_count, numbers
from regress.base.values import Floats
from regress.errors import ArgumentError, did_you_mean
from regress.plots.canvas import PALETTE
from regress.plots.symbols import Choices, choices_of

# R's names that matplotlib lacks, or gives to another colour.
_X11 = {
    "green": "#00FF00",
    "maroon": "#B03060",
    "purple": "#A020F0",
    "navyblue": "#000080",
    "violetred": "#D02090",
    "lightslateblue": "#8470FF",
    "lightgoldenrod": "#EEDD82",
}
_MAX_COLOURS = 1_000_000


def colours_of(col: Any, name: str = "col") -> Choices:
    """The distinct colours of `col`, as RGBA."""
    from matplotlib.colors import to_hex

    # Only a tuple with a fraction in it can be matplotlib's: (1, 2, 3) counts through the palette.
    is_rgb = isinstance(col, tuple) and len(col) in (3, 4) and float in map(type, col)
    if is_rgb and all(isinstance(part, int | float) and 0 <= part <= 1 for part in col):
        col = to_hex(col, keep_alpha=True)
    return choices_of(col, name, _colour)


def rgba_rows(col: Any, count: int, name: str = "col") -> Floats:
    """`count` colours, recycled. A missing one is transparent."""
    found = colours_of(col, name)
    rows: Floats = np.array([*found.distinct, (0, 0, 0, 0)], float)[found.recycled(count)]
    return rows


def one_colour(col: Any, name: str) -> str:
    """A colour as R or matplotlib writes it, in hexadecimal."""
    from matplotlib.colors import is_color_like, to_hex

    if isinstance(col, tuple) and is_color_like(col):
        return to_hex(col, keep_alpha=True)
    if (count := len(colours_of(col, name).distinct)) > 1:
        raise ArgumentError(f"{name} must be one colour, not {count}.")
    return to_hex(rgba_rows(col, 1, name)[0], keep_alpha=True)


def is_matplotlibs(col: Any) -> bool:
    """Whether matplotlib reads this name or code as the colour that R means."""
    from matplotlib.colors import is_color_like, to_rgba

    return isinstance(col, str) and is_color_like(col) and to_rgba(col) == _colour(col)


def _colour(col: str | float) -> tuple[float, float, float, float]:
    from matplotlib.colors import CSS4_COLORS, is_color_like, to_rgba

    if not isinstance(col, str) or col.isdigit():
        number = int(checked_amount("col", float(col)))
        return to_rgba(PALETTE[(number - 1) % len(PALETTE)] if number else "none")
    name = col.lower().replace(" ", "").replace("transparent", "none")
    if grey := re.fullmatch(r"gr[ae]y(100|\d\d?)?", name):
        return to_rgba(str(int(grey[1]) / 100 if grey[1] else 190 / 255))
    known = {**CSS4_COLORS, **_X11}
    if name in known:
        return to_rgba(known[name])
    if is_color_like(col) or is_color_like(name):
        return to_rgba(col if is_color_like(col) else name)
    if name[:-1] in known and name[-1] in "1234":
        # R numbers four shades of a hue, from the brightest down.
        hue = np.array(to_rgba(known[name[:-1]])[:3])
        brightness = (255, 238, 205, 139)[int(name[-1]) - 1] / 255
        return to_rgba(tuple(hue / (hue.max() or 1) * brightness))
    raise ArgumentError(f"{col!r} is not a colour.{did_you_mean(col, known)}")


def _written(*parts: Any, most: float = 1) -> NDArray[np.str_]:
    """``#RRGGBB`` for red, green and blue, with ``AA`` unless the fourth part is None."""
    columns = [numbers("a colour's part", part) for part in parts if part is not None]
    count = max(map(len, columns)) if min(map(len, columns)) else 0
    shares = np.column_stack([np.resize(column, count) for column in columns])
    if not np.all((shares >= 0) & (shares <= most)):
        raise ArgumentError(f"the parts of a colour must lie between 0 and {most:g}.")
    rows = np.floor(shares / most * 255 + 0.5).astype(np.uint8)
    return np.array([f"#{row.tobytes().hex().upper()}" for row in rows], dtype=str)


def _one_or_all(texts: NDArray[np.str_]) -> str | NDArray[np.str_]:
    return str(texts[0]) if len(texts) == 1 else texts


def rgb(
    red: Any, green: Any, blue: Any, alpha: Any = None, *, maxColorValue: float = 1
) -> str | NDArray[np.str_]:
    """Colours from their red, green and blue, and their opacity `alpha` (R's ``rgb``).

    Examples
    --------
    >>> rgb(1, 0, 0.5, 0.3)
    '#FF00804D'
    """
    most = checked_amount("maxColorValue", maxColorValue, zero_ok=False)
    return _one_or_all(_written(red, green, blue, alpha, most=most))


def gray(level: Any, alpha: Any = None) -> str | NDArray[np.str_]:
    """Greys from 0, black, to 1, white (R's ``gray``, also ``grey``).

    Examples
    --------
    >>> gray(0.75)
    '#BFBFBF'
    """
    return rgb(level, level, level, alpha)


grey = gray


def gray_colors(
    n: int, start: float = 0.3, end: float = 0.9, gamma: float = 2.2
) -> NDArray[np.str_]:
    """`n` greys that look evenly spaced (R's ``gray.colors``).

    Examples
    --------
    >>> show(gray_colors(3))
    [1] "#4D4D4D" "#AEAEAE" "#E6E6E6"
    """
    power = checked_amount("gamma", gamma, zero_ok=False)
    ends = checked_amount("start", start) ** power, checked_amount("end", end) ** power
    levels = np.linspace(*ends, checked_count("n", n, 0, _MAX_COLOURS)) ** (1 / power)
    return _written(*[levels.round(14)] * 3)


def rainbow(n: int, *, alpha: float | None = None) -> NDArray[np.str_]:
    """`n` bright colours, evenly round the circle of hues (R's ``rainbow``).

    Examples
    --------
    >>> show(rainbow(3))
    [1] "#FF0000" "#00FF00" "#0000FF"
    """
    count = checked_count("n", n, 0, _MAX_COLOURS)
    parts = [colorsys.hsv_to_rgb(step / count, 1, 1) for step in range(count)]
    return _written(*np.reshape(parts, (-1, 3)).T, alpha)


def heat_colors(n: int, alpha: float | None = None) -> NDArray[np.str_]:
    """`n` colours from red through yellow towards white (R's ``heat.colors``).

    Examples
    --------
    >>> show(heat_colors(5))
    [1] "#FF0000" "#FF5500" "#FFAA00" "#FFFF00" "#FFFF80"
    """
    count = checked_count("n", n, 0, _MAX_COLOURS)
    pale = count // 4
    half = 0.5 / (pale or 1)
    green = np.append(np.linspace(0, 1, count - pale), np.ones(pale))
    blue = np.append(np.zeros(count - pale), 1 - np.linspace(1 - half, half, pale))
    return _written(1, green, blue, alpha)


def adjustcolor(col: Any, alpha_f: float = 1) -> str | NDArray[np.str_]:
    """Colours with their opacity multiplied by `alpha_f` (R's ``adjustcolor``).

    Examples
    --------
    >>> adjustcolor("red", 0.3)
    '#FF00004D'
    """
    *parts, alpha = rgba_rows(col, len(colours_of(col).codes)).T
    return _one_or_all(_written(*parts, np.minimum(alpha * checked_amount("alpha_f", alpha_f), 1)))


def _blended(stretches: Any, alpha: float | None) -> NDArray[np.str_]:
    """Runs of colours, each of a count and its first and last hue, saturation and value."""
    from matplotlib.colors import hsv_to_rgb

    return _written(*hsv_to_rgb(np.vstack([np.linspace(*each) for each in stretches])).T, alpha)


def terrain_colors(n: int, alpha: float | None = None) -> NDArray[np.str_]:
    """`n` colours from green through sand to white (R's ``terrain.colors``).

    Examples
    --------
    >>> show(terrain_colors(3))
    [1] "#00A600" "#ECB176" "#F2F2F2"
    """
    count, sand = checked_count("n", n, 0, _MAX_COLOURS), np.array([1 / 6, 1, 0.9])
    low, white = count // 2, np.array([0, 0, 0.95])
    first = sand + (white - sand) / max(count - low, 1)
    return _blended([((1 / 3, 1, 0.65), sand, low), (first, white, count - low)], alpha)


def topo_colors(n: int, alpha: float | None = None) -> NDArray[np.str_]:
    """`n` colours from blue through green to yellow (R's ``topo.colors``).

    Examples
    --------
    >>> show(topo_colors(2))
    [1] "#4C00FF" "#00E5FF"
    """
    count = checked_count("n", n, 0, _MAX_COLOURS)
    third = count // 3
    sea = (43 / 60, 1, 1), (31 / 60, 1, 1), count - 2 * third
    land = (23 / 60, 1, 1), (11 / 60, 1, 1), third
    return _blended([sea, land, ((1 / 6, 1, 1), (0.1, 0.3, 1), third)], alpha)
