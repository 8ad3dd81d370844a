"""``paste`` and ``cat``, which put values together as text."""

import sys
from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import Any

import numpy as np

from regress.arguments import checked_count, one_text
from regress.base.elements import elements, is_frame, is_list
from regress.base.limits import in_formula
from regress.base.operators import recycle
from regress.base.precision import as_typed
from regress.base.registry import Reach
from regress.base.sharing import for_python, shared
from regress.base.values import (
    Dates,
    Factor,
    Text,
    Vector,
    as_vector,
    strings_of,
    text_from,
)
from regress.errors import ArgumentError
from regress.printing.numbers import format_number
from regress.settings import settings

MAX_CHARACTERS = 1_000_000_000


def words_of(x: Any) -> list[str]:
    """Each element as ``paste`` writes it."""
    if is_frame(x) and len(x) != 1:
        raise ArgumentError('a data frame cannot be pasted; pick a column, as in x["name"].')
    value = as_typed([elements(x)])[0]
    words = strings_of(value)
    for i in np.flatnonzero(np.equal(words, None)):  # type: ignore[call-overload]
        words[i] = format_number(value[i]) if isinstance(value, np.ndarray) else "NA"
    return words.tolist()  # type: ignore[no-any-return]


def _pasted(values: Sequence[Any], sep: str, collapse: str | None) -> Any:
    columns, separator = (
        [words_of(each) for each in values],
        one_text("sep", sep),
    )
    count = max(map(len, columns), default=0)
    if in_formula():
        recycle(*(np.zeros(len(each), bool) for each in columns))
        if collapse is not None:
            raise ArgumentError("paste() takes no collapse in a formula.")
    glue = "" if collapse is None else one_text("collapse", collapse)
    width = sum(max(map(len, each), default=0) + len(separator) for each in columns)
    if (width + len(glue)) * count > MAX_CHARACTERS:
        raise ArgumentError(f"paste() makes at most {MAX_CHARACTERS:,} characters.")
    rows = zip(range(count), *(cycle(each or [""]) for each in columns), strict=False)
    lines = [separator.join(row[1:]) for row in rows]
    if collapse is not None:
        return glue.join(lines)
    return lines[0] if count == 1 and not in_formula() else text_from(lines)


@shared("paste", reach=Reach.ROW)
def paste(*values: Vector, sep: str = " ", collapse: str | None = None) -> Text:
    """Join values as text, element by element (R's ``paste``).

    Parameters
    ----------
    *values : number, text or array-like
        Numbers are written to 15 digits, and short vectors are repeated.
    sep : str
    collapse : str, optional
        Joins the results into one string.

    Returns
    -------
    str or ndarray
        A str if there is just one.

    Examples
    --------
    >>> show(paste("n =", 50, ["a", "b"]))
    [1] "n = 50 a" "n = 50 b"
    """
    return _pasted(values, sep, collapse)  # type: ignore[no-any-return]


@shared("paste0", reach=Reach.ROW)
def paste0(*values: Vector, collapse: str | None = None) -> Text:
    """`paste` with nothing between the values (R's ``paste0``).

    Examples
    --------
    >>> paste0("x", [1, 2], collapse=" + ")
    'x1 + x2'
    """
    return _pasted(values, "", collapse)  # type: ignore[no-any-return]


def _shown(x: Any) -> Iterator[str]:
    if is_list(x) or (is_frame(x) and len(x) == 1):
        for part in (each for _, each in x.items()) if hasattr(x, "items") else x:
            yield from _shown(part)
        return
    if is_frame(x):
        raise ArgumentError("cat() cannot write a data frame; use show().")
    value = elements(x, "an argument of cat()")
    if isinstance(value, Factor):
        value = value.level_numbers()
    if isinstance(value, Dates) or (isinstance(value, np.ndarray) and value.dtype.kind == "f"):
        yield from map(format_number, as_vector(value))
    else:
        yield from words_of(value)


@for_python
def cat(*values: Any, sep: Vector = " ", fill: bool | int = False) -> None:
    r"""Print values with no quotes, names or final new line (R's ``cat``).

    Parameters
    ----------
    *values : number, text or array-like
        Each number is written to the digits in `options`. As in R, a factor gives its codes.
    sep : str or list of str
        What goes between the elements.
    fill : bool or int
        Whether to break lines at the line width, or at this one, and to end the last.

    Examples
    --------
    >>> cat("R2 =", 2 / 3, "\n")
    R2 = 0.6666667
    """
    # An empty vector still takes its separator, and so does NULL if it comes first.
    given = [each for i, each in enumerate(values) if each is not None or not i]
    words, separators = [word for each in given for word in [*_shown(each)] or [""]], words_of(sep)
    if not isinstance(elements(sep), Text) or not separators:
        raise ArgumentError(f"sep must be text, not {sep!r:.80}.")
    width = settings.width if fill is True else checked_count("fill", fill)
    pieces, used = words[:1], sum(map(len, words[:1]))
    for separator, word in zip(cycle(separators), words[1:], strict=False):
        if width and used + len(separator) + len(word) + len(separator) > width:
            separator, used = separator + "\n", -1 - len(separator)
        pieces += [separator, word]
        used += len(separator) + len(word)
    has_end = width or (words and any("\n" in each for each in separators))
    sys.stdout.write("".join(pieces) + "\n" * bool(has_end))


@for_python
def toString(x: Vector, collapse: str = ", ") -> str:
    """All the elements in one string (R's ``toString``).

    Examples
    --------
    >>> toString([1, 2.5])
    '1, 2.5'
    """
    return str(_pasted([x], "", one_text("collapse", collapse)))
