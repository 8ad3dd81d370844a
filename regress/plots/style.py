"""R's graphical parameters, such as ``col``, ``pch`` and ``lty``, in matplotlib's terms."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.arguments import (
    checked_amount,
    checked_count,
    finite_numbers,
    flag,
    numbers,
    one_number,
)
from regress.base.values import Floats, Positions
from regress.errors import ArgumentError, choose, did_you_mean, listing, warn
from regress.plots.canvas import CROWD, INK, add_legend, draw_points
from regress.plots.colours import colours_of, rgba_rows
from regress.plots.device import devices
from regress.plots.framing import BOXES, frame_plot, limits
from regress.plots.symbols import Choices, Symbol, dashes, symbols_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.collections import PathCollection

# The parameters come in groups, and each plot takes those that mean something for it.
TICKS = ("las", "cex_axis", "col_axis", "font_axis", "mgp", "tck", "tcl")
TITLES = tuple(
    f"{kind}_{part}" for kind in ("cex", "col", "font") for part in ("main", "lab", "sub")
)
FRAME = (
    *("main", "sub", "xlab", "ylab", "xlim", "ylim", "xaxs", "yaxs", "xaxt", "yaxt", "axes"),
    *("ann", "bty", "frame_plot", "asp", "ask", *TICKS, *TITLES),
)
POINTS = ("col", "pch", "cex", "bg")
LINES = ("col", "lty", "lwd")
# R lets any plot be given any of these, whether or not they bear on it.
GRAPHICAL = frozenset(
    """add adj border cin cra crt csi cxy din err family fg fig fin font frame lab lend lheight
    ljoin lmitre log mai mar mex mfcol mfg mfrow mkh new oma omd omi panel pin plt ps pty smo srt
    type xaxp xlog xpd yaxp ylbias ylog""".split()  # noqa: SIM905
).union(FRAME, POINTS, LINES)

TYPES = tuple("plbcohsSn")
_CHOICES = {
    **dict.fromkeys(("xaxs", "yaxs"), ("r", "i")),
    **dict.fromkeys(("xaxt", "yaxt"), ("s", "n", "l", "t")),
    "type": TYPES,
    "pty": ("m", "s"),
    "bty": (*BOXES, "L", "C", "U", "O"),
}
_LENGTHS = {"mar": 4, "oma": 4, "mgp": 3}
# More groups than there are symbols cannot be told apart.
_MAX_KEYS = 25
GROUP_KEY = "groups"


class Style:
    """The graphical parameters that were given to a plot, over its own defaults.

    One of R's that is not `allowed` is left out with a warning. Any other name is refused, and
    compared with the parameters of `verb` too.
    """

    def __init__(
        self,
        given: Mapping[str, Any],
        allowed: Iterable[str],
        verb: Callable[..., Any] | None = None,
        **defaults: Any,
    ) -> None:
        known = list(dict.fromkeys(allowed))
        # R's tutorials shorten frame.plot.
        given = {"frame_plot" if name == "frame" else name: v for name, v in given.items()}
        given = without_idle(given, known)
        for name in given:
            if name not in known:
                own = [] if verb is None else inspect.signature(verb).parameters
                begun = [each for each in own if each.startswith(name)]
                hint = did_you_mean((begun or [name])[0], [*known, *own])
                raise ArgumentError(
                    f"this plot has no argument {name!r}.{hint} Of R's graphical parameters it "
                    f"takes {listing(known, 50)}."
                )
        self.given = {**defaults, **{k: v for k, v in given.items() if v is not None}}
        # Checked now, or a slip would leave an empty figure behind.
        for name, value in given.items():
            if value is not None:
                check_parameter(name, value)

    @property
    def scale(self) -> float:
        """``par(cex=)``, which multiplies every size."""
        return float(devices[-1].settings.get("cex", 1))

    @property
    def settings(self) -> dict[str, Any]:
        """What was given, over what `par` holds."""
        held = {k: v for k, v in devices[-1].settings.items() if k not in ("cex", "bg")}
        return {**held, **self.given}

    @property
    def clipping(self) -> dict[str, Any]:
        """Matplotlib's argument that lets an addition reach outside the plot, under ``xpd``."""
        return {"clip_on": not self.settings.get("xpd", False)}

    def but(self, **changes: Any) -> Style:
        """The same style with some parameters replaced."""
        return Style({}, (), **{**self.given, **changes})

    def frame(self, axes: Axes, main: Any = None, xlab: Any = None, ylab: Any = None) -> None:
        """Set scales, limits and labels; the user's labels come before those passed here."""
        frame_plot(axes, {"main": main, "xlab": xlab, "ylab": ylab, **self.settings}, self.scale)

    def points(
        self, axes: Axes, x: Floats, y: Floats, rows: Any = slice(None)
    ) -> list[PathCollection]:
        """Draw these `rows` of x and y. Short parameters are recycled, and groups go in order."""
        count, get = len(x), self.settings.get
        colours, symbols = colours_of(get("col", INK)), symbols_of(get("pch", 1))
        shades, shapes = colours.recycled(count), symbols.recycled(count)
        cex = numbers("cex", get("cex", 1)) * self.scale
        sizes = cex if len(cex) == 1 else np.resize(cex, count)
        backs = rgba_rows(get("bg"), count, "bg") if "bg" in self.given else None
        is_shown = np.zeros(count, bool)
        is_shown[rows] = True
        is_shown &= np.isfinite(x) & np.isfinite(y) & (shades >= 0) & (sizes > 0)
        palette = np.reshape(colours.distinct, (-1, 4))
        is_crowded = bool(np.count_nonzero(is_shown) > CROWD)
        drawn: list[PathCollection] = []
        for shape, shade, label in _groups(symbols, colours, shapes, shades):
            chosen = is_shown & (shapes == shape) & (shade is None or shades == shade)
            symbol: Symbol = symbols.distinct[shape]
            is_one = shade is not None or len(palette) <= 1
            colour = palette[shade or 0 :][:1] if is_one else palette[shades[chosen]]
            face = colour if symbol.is_solid else None
            if symbol.is_backed and backs is not None:
                face = backs[chosen]
            size = symbol.scale * (sizes[0] if len(sizes) == 1 else sizes[chosen])
            dots = draw_points(
                axes, x[chosen], y[chosen], colour, symbol.marker, face, size, is_crowded
            )
            dots.set(linewidth=np.multiply(dots.get_linewidth(), get("lwd_points", 1)))
            dots.set(label=label or (None if drawn else get("label")), **self.clipping)
            drawn.append(dots)
        return drawn

    def key(self, axes: Axes, drawn: list[PathCollection], **place: Any) -> None:
        """A legend of these points, if a factor grouped them and ``legend=False`` was not given."""
        given = [self.given[name] for name in ("pch", "col") if name in self.given]
        reads = [symbols_of(self.given.get("pch", 1)), colours_of(self.given.get("col", 1))]
        if not (drawn and self.given.get("legend", True) and any(map(_is_keyed, reads))):
            return
        names = dict.fromkeys(str(each.name) for each in given if getattr(each, "name", None))
        shown = [dots for dots in drawn if len(np.asarray(dots.get_offsets()))]
        # Seeking the best place among a crowd takes seconds.
        place = place or {"loc": "upper right" if drawn[0].get_rasterized() else "best"}
        labels = [dots.get_label() for dots in shown]
        key = add_legend(axes, shown, labels, ", ".join(names) or None, frameon=True, **place)
        key.set_gid(GROUP_KEY)

    def line(self, number: int = 0) -> dict[str, Any]:
        """Matplotlib's arguments for the line of this `number`, counted from 0."""
        from matplotlib.colors import to_hex

        get = self.settings.get
        width = recycled(get("lwd", 1), number)
        return {
            "color": to_hex(colours_of(get("col", INK)).at(number) or "none", keep_alpha=True),
            "linestyle": dashes(recycled(get("lty", 1), number)),
            "linewidth": 0 if pd.isna(width) else checked_amount("lwd", width),
        }


def without_idle(given: Mapping[str, Any], known: Iterable[str]) -> dict[str, Any]:
    """The arguments but those graphical parameters of R that are not `known`, with a warning."""
    idle = GRAPHICAL.intersection(given).difference(known)
    if idle:
        warn(f"{listing(sorted(idle))} {'has' if len(idle) == 1 else 'have'} no effect here.")
    return {name: value for name, value in given.items() if name not in idle}


def line_look(col: Any, lty: Any = 1, lwd: Any = 1) -> dict[str, Any]:
    """Matplotlib's arguments for a line that R would draw with these."""
    return Style({"col": col, "lty": lty, "lwd": lwd}, LINES).line()


def recycled(given: Any, number: int) -> Any:
    """The element of this `number`, counted from 0 and round again; a factor gives its code."""
    if isinstance(getattr(given, "dtype", None), pd.CategoricalDtype):
        given = pd.Categorical(given).codes + 1
    each = list(given) if pd.api.types.is_list_like(given) else []
    return each[number % len(each)] if each else given


def _is_keyed(choices: Choices) -> bool:
    return choices.levels is not None and len(choices.levels) <= _MAX_KEYS


def _groups(
    symbols: Choices, colours: Choices, shapes: Positions, shades: Positions
) -> list[tuple[int, int | None, str | None]]:
    """The symbol, the colour if they share one, and the label of each batch of points."""
    kinds = range(len(symbols.distinct))
    names = symbols.levels if _is_keyed(symbols) else None
    if not _is_keyed(colours) or colours.levels is None:
        return [(shape, None, names[shape] if names else None) for shape in kinds]
    if names == colours.levels and np.array_equal(shapes, shades):
        return [(shape, shape, colours.levels[shape]) for shape in kinds]
    return [
        (shape, shade, f"{names[shape]}, {level}" if names else level)
        for shade, level in enumerate(colours.levels)
        for shape in kinds
        if len(kinds) == 1 or np.any((shapes == shape) & (shades == shade))
    ]


def check_parameter(name: str, value: Any) -> None:
    """Refuse a value that this graphical parameter cannot have."""
    kind = name.partition("_")[0]
    if kind in ("col", "bg", "border"):
        colours_of(value, name)
    elif kind == "pch":
        symbols_of(value, name)
    elif kind in ("xlim", "ylim"):
        limits(name, value)
    elif name in ("cex", "lwd") and np.ndim(value):
        if not np.size(value) or np.any(numbers(name, value) < 0):
            raise ArgumentError(f"{name} must be positive numbers.")
    elif kind in ("cex", "lwd", "asp"):
        checked_amount(name, value, zero_ok=False)
    elif kind == "lty":
        for number in range(min(np.size(value), 100)):
            dashes(recycled(value, number))
    elif kind == "las":
        checked_count(name, value, 0, 3)
    elif kind == "font":
        finite_numbers(name, value)
    elif kind in ("tck", "tcl", "srt"):
        one_number(name, value)
    elif name == "ask" and flag(name, value):
        raise ArgumentError("plots never wait between pages, so ask can only be False.")
    elif name in ("axes", "ann", "frame_plot", "legend", "new"):
        flag(name, value)
    elif name in _CHOICES:
        choose(name, value, _CHOICES[name])
    elif name in _LENGTHS and len(finite_numbers(name, value)) != _LENGTHS[name]:
        raise ArgumentError(f"{name} must be {_LENGTHS[name]} numbers, not {value!r:.80}.")
    elif kind == "log" and not (isinstance(value, str) and value in ("", "x", "y", "xy", "yx")):
        raise ArgumentError(f'log must be "x", "y" or "xy", not {value!r}.')


def per_point(options: Mapping[str, Any], rows: Any) -> dict[str, Any]:
    """The parameters for some of the points: one with a value for each point is cut to `rows`."""

    def cut(name: str, given: Any) -> Any:
        if name not in POINTS or np.size(given) <= 1:
            return given
        places = np.flatnonzero(rows) % len(given)
        return pd.Series(given).iloc[places]

    return {name: cut(name, given) for name, given in options.items()}
