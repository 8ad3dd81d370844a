"""Functions of text, which work on each distinct string once."""

from collections.abc import Callable
from typing import Any

import numpy as np

from regress.arguments import checked_count, one_text
from regress.base.elements import as_whole, elements, numbers_of
from regress.base.labels import like
from regress.base.operators import recycle
from regress.base.registry import Reach
from regress.base.sharing import shared
from regress.base.values import (
    Logical,
    Text,
    Vector,
    as_text,
    labelled,
    length,
    strings_of,
    take,
    text_from,
)
from regress.errors import ArgumentError, choose


def reworded(x: Any, reword: Callable[[str], str]) -> Text:
    """What `reword` makes of each element as text. NA stays NA."""
    text = as_text(elements(x))
    return labelled(text.values, [reword(each) for each in text.levels])


def measured(x: Any, measure: Callable[[str], float], missing: float = np.nan) -> Any:
    """The number that `measure` gives for each element as text."""
    text = as_text(elements(x))
    return text.lookup([float(measure(each)) for each in text.levels], missing)


@shared("tolower", reach=Reach.ROW)
def tolower(x: Vector) -> Any:
    """Text in lower case (R's ``tolower``).

    Examples
    --------
    >>> tolower("Area")
    'area'
    """
    return like(x, reworded(x, str.lower))


@shared("toupper", reach=Reach.ROW)
def toupper(x: Vector) -> Any:
    """Text in upper case (R's ``toupper``).

    Examples
    --------
    >>> toupper("Area")
    'AREA'
    """
    return like(x, reworded(x, str.upper))


@shared("trimws", reach=Reach.FIRST)
def trimws(x: Vector, which: str = "both") -> Any:
    """Text without blanks at "both" ends, or at the "left" or "right" (R's ``trimws``).

    Examples
    --------
    >>> trimws(" a b ")
    'a b'
    """
    ends = {"both": str.strip, "left": str.lstrip, "right": str.rstrip}
    strip = ends[choose("which", which, list(ends))]
    return like(x, reworded(x, lambda each: strip(each, " \t\r\n")))


@shared("nchar", reach=Reach.ROW)
def nchar(x: Vector) -> Any:
    """The number of characters in each string (R's ``nchar``).

    Examples
    --------
    >>> show(nchar(["Area", ""]))
    [1] 4 0
    """
    return like(x, as_whole(measured(x, len)))


def _between(x: Any, start: Any, stop: Any) -> Text:
    first, last = (numbers_of(each, "a position").clip(0, 2**31) for each in (start, stop))
    if not len(first) or not len(last):
        raise ArgumentError("the first and last positions must not be empty.")
    if len(first) == len(last) == 1 and not np.isnan(first + last).any():
        span = slice(max(int(first[0]), 1) - 1, int(last[0]))
        return reworded(x, lambda each: each[span])
    rows = zip(*recycle(strings_of(elements(x)), first, last), strict=True)
    return text_from(
        [
            None if s is None or np.isnan(a + b) else s[max(int(a), 1) - 1 : int(b)]
            for s, a, b in rows
        ]
    )


@shared("substr", reach=Reach.ROW)
def substr(x: Vector, start: Vector, stop: Vector) -> Any:
    """The characters from `start` to `stop`, both counted from 1 and included (R's ``substr``).

    Examples
    --------
    >>> substr("regress", 3, 5)
    'gre'
    """
    return like(x, take(_between(x, start, stop), slice(length(elements(x)))))


@shared("substring", reach=Reach.ROW)
def substring(text: Vector, first: Vector, last: Vector = 1_000_000) -> Any:
    """As `substr`, but to the end by default, and once for each `first` (R's ``substring``).

    Examples
    --------
    >>> show(substring("abc", [1, 2]))
    [1] "abc" "bc"
    """
    parts = _between(text, first, last)
    return like(text, parts) if length(parts) == length(elements(text)) else parts


@shared("startsWith", reach=Reach.FIRST)
def startsWith(x: Vector, prefix: str) -> Logical:
    """Whether each string begins with `prefix` (R's ``startsWith``).

    Examples
    --------
    >>> startsWith("pop15", "pop")
    True
    """
    start = one_text("prefix", prefix)
    return Logical(measured(x, lambda each: each.startswith(start)))


@shared("endsWith", reach=Reach.FIRST)
def endsWith(x: Vector, suffix: str) -> Logical:
    """Whether each string ends with `suffix` (R's ``endsWith``).

    Examples
    --------
    >>> endsWith("pop15", "75")
    False
    """
    end = one_text("suffix", suffix)
    return Logical(measured(x, lambda each: each.endswith(end)))


@shared("strrep", reach=Reach.FIRST)
def strrep(x: Vector, times: int) -> Any:
    """Each string repeated (R's ``strrep``).

    Examples
    --------
    >>> strrep("-", 3)
    '---'
    """
    count = checked_count("times", times, 0, 100_000)
    return like(x, reworded(x, lambda text: text * count))
