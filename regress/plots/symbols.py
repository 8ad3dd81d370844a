"""R's plotting symbols and line types, and how a vector of them, or a factor, is read."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from regress.arguments import checked_count
from regress.base.conversion import as_value
from regress.base.factors import as_factor
from regress.base.values import Coded, Factor, Text, as_vector, strings_of
from regress.errors import ArgumentError, choose

# R's symbols 0 to 25. Two characters are two shapes, one over the other.
_MARKERS = "s o ^ + x D v sx +x D+ o+ ^v s+ ox s^ s o ^ D o o o s D ^ v".split()  # noqa: SIM905
_SOLID, _BACKED = range(15, 21), range(21, 26)
_DASHES = {
    "blank": "none",
    "solid": "-",
    "dashed": "--",
    "dotted": ":",
    "dotdash": "-.",
    "longdash": (0, (7, 3)),
    "twodash": (0, (2, 2, 6, 2)),
    "dashdot": "-.",
}


@dataclass(frozen=True, eq=False)
class Choices:
    """The distinct values of a parameter, and which each element has (-1 for NA).

    If they stand for groups, `levels` names them.
    """

    distinct: list[Any]
    codes: NDArray[np.intp]
    levels: tuple[str, ...] | None = None

    def recycled(self, count: int) -> NDArray[np.intp]:
        """The codes, repeated or cut to `count`."""
        return np.tile(self.codes, -(-count // len(self.codes)))[:count]

    def at(self, number: int) -> Any:
        """The value of this element, counted from 0, or None if it is missing."""
        code = self.codes[number % len(self.codes)]
        return None if code < 0 else self.distinct[code]


def choices_of(given: Any, name: str, translate: Callable[[Any], Any]) -> Choices:
    """Each distinct element translated, in order. A factor's levels count as 1, 2, ..."""
    value = as_value(given, name)
    if not np.size(given.values if isinstance(given, Coded) else given):
        raise ArgumentError(f"{name} has no values.")
    if isinstance(value, Coded) and not isinstance(value, Factor):
        texts = as_factor(value)[0]
        try:
            return Choices([translate(each) for each in texts.levels], texts.values.astype(np.intp))
        except ArgumentError:
            # A column of text stands for its groups; a few strings hold a slip.
            if len(set(strings_of(value))) == len(value.values):
                raise
            value = texts
    if isinstance(value, Coded):
        distinct = [translate(number % 25 + 1) for number in range(len(value.levels))]
        return Choices(distinct, value.values.astype(np.intp), value.levels)
    codes, found = pd.factorize(as_vector(value), sort=True)
    return Choices([translate(each) for each in found], codes)


@dataclass(frozen=True, eq=False)
class Symbol:
    """A marker, whether ``col`` or ``bg`` fills it, and its relative size."""

    marker: Any
    is_solid: bool = False
    is_backed: bool = False
    scale: float = 1


def symbols_of(pch: Any, name: str = "pch") -> Choices:
    """The distinct symbols of `pch`."""
    if np.ndim(pch) == 1 and len(pch) > 1 and isinstance(value := as_value(pch, name), Text):
        words = strings_of(value)
        # Of a name for each point R draws the first letter. Repeated words are groups.
        if len(value.levels) == len(words) and not any(each.isdigit() for each in value.levels):
            pch = [each[:1] for each in words]
    return choices_of(pch, name, _symbol)


def _symbol(pch: str | float) -> Symbol:
    from matplotlib.markers import MarkerStyle
    from matplotlib.path import Path
    from matplotlib.textpath import TextPath
    from matplotlib.transforms import Affine2D

    if isinstance(pch, str) and len(pch) == 2 and pch.isdigit():
        pch = int(pch)
    if not isinstance(pch, str) and 32 <= pch < 127:
        pch = chr(int(pch))
    if pch == ".":
        return Symbol("o", True, scale=0.2)
    if pch in ("", " ", -1):
        return Symbol("")
    if isinstance(pch, str) and len(pch) == 1:
        letter = TextPath((0, 0), pch)
        centre = letter.get_extents().get_points().mean(axis=0)
        return Symbol(letter.transformed(Affine2D().translate(*-centre)), True, scale=1.4)
    if isinstance(pch, str) or not 0 <= pch < len(_MARKERS):
        raise ArgumentError(f"pch must be a number from 0 to 25 or one character, not {pch}.")
    number = int(pch)
    marker: Any = _MARKERS[number]
    if len(marker) == 2:
        shapes = [
            each.get_path().transformed(each.get_transform()) for each in map(MarkerStyle, marker)
        ]
        return Symbol(Path.make_compound_path(*shapes), scale=1.2)
    return Symbol(marker, number in _SOLID, number in _BACKED, 2 / 3 if number == 20 else 1)


def dashes(lty: Any) -> Any:
    """Matplotlib's style for one ``lty``. A missing one draws no line."""
    if lty is None or pd.isna(lty):
        return "none"
    if isinstance(lty, str) and len(lty) in (2, 4, 6, 8) and set(lty) <= set("123456789ABCDEF"):
        return 0, tuple(int(digit, 16) for digit in lty)
    if isinstance(lty, str) and not lty.isdigit():
        return _DASHES[choose("lty", lty, list(_DASHES))]
    number = checked_count("lty", int(lty) if isinstance(lty, str) else lty, -1)
    return list(_DASHES.values())[(number - 1) % 6 + 1 if number > 0 else 0]
