"""``grep``, ``sub`` and their kin, on Python's regular expressions with R's POSIX classes.

They are not in the table of formulas' functions: a pattern can take very long to fail, and a
formula may come from a stranger.
"""

import re
import string
from itertools import islice
from typing import Any

import numpy as np

from regress.arguments import flag, one_text
from regress.base.elements import elements
from regress.base.labels import as_result, like, names_of, picked
from regress.base.sharing import for_python
from regress.base.strings.editing import measured, reworded
from regress.base.values import Logical, Text, Vector, as_text, strings_of, text_from
from regress.errors import ArgumentError
from regress.results.display import NamedList

_LOWER, _UPPER = "a-zß-öø-ÿ", "A-ZÀ-ÖØ-Þ"
_CLASSES = {
    "alpha": _LOWER + _UPPER,
    "alnum": _LOWER + _UPPER + "0-9",
    "lower": _LOWER,
    "upper": _UPPER,
    "digit": "0-9",
    "xdigit": "0-9a-fA-F",
    "space": r"\s",
    "blank": r" \t",
    "punct": re.escape(string.punctuation),
}


def _compiled(pattern: str, ignore_case: bool, perl: bool, fixed: bool) -> re.Pattern[str]:
    text = one_text("pattern", pattern)
    if flag("fixed", fixed):
        return re.compile(re.escape(text))
    text = re.sub(r"\[:(\w+):\]", lambda found: _CLASSES.get(found[1], found[0]), text)
    flags = re.IGNORECASE if flag("ignore_case", ignore_case) else re.NOFLAG
    if not flag("perl", perl):
        text = re.sub(r"\\.", lambda found: r"\b" if found[0][1] in "<>" else found[0], text)
        flags |= re.DOTALL
    try:
        return re.compile(text, flags)
    except (re.error, RecursionError, OverflowError) as error:
        raise ArgumentError(f"{pattern!r:.80} is not a regular expression: {error}.") from None


def _found(compiled: re.Pattern[str], x: Any, missing: float) -> Any:
    return measured(x, lambda each: compiled.search(each) is not None, missing)


def _single(x: Any, value: Any) -> Any:
    return as_result(value).tolist()[0] if isinstance(x, str) else value


@for_python
def grepl(
    pattern: str, x: Vector, ignore_case: bool = False, perl: bool = False, fixed: bool = False
) -> np.ndarray | bool:
    """Whether each string holds a match; NA holds none (R's ``grepl``).

    Parameters
    ----------
    pattern : str
        A regular expression, or with `fixed` plain text.
    x : array-like
    ignore_case, perl, fixed : bool

    Examples
    --------
    >>> show(grepl("^pop", ["sr", "pop15"]))
    [1] FALSE  TRUE
    """
    flags = _found(_compiled(pattern, ignore_case, perl, fixed), x, 0)
    return _single(x, Logical(flags))  # type: ignore[no-any-return]


@for_python
def grep(
    pattern: str,
    x: Vector,
    ignore_case: bool = False,
    perl: bool = False,
    value: bool = False,
    fixed: bool = False,
    *,
    invert: bool = False,
) -> Any:
    """The positions, from 1, of the strings that match; with `value`, the strings (R's ``grep``).

    Examples
    --------
    >>> show(grep("[[:digit:]]", ["sr", "pop15"], value=True))
    [1] "pop15"
    """
    flags = _found(_compiled(pattern, ignore_case, perl, fixed), x, 0)
    places = np.flatnonzero(flags == (not flag("invert", invert)))
    return picked(x, as_text(elements(x)), places) if flag("value", value) else places + 1


def _replaced(compiled: re.Pattern[str], new: str, x: Any, count: int, is_plain: bool) -> Any:
    pieces = [one_text("replacement", new)]
    pieces = pieces if is_plain else re.split(r"\\(.)", pieces[0])

    def filled(found: re.Match[str]) -> str:
        text, recase = pieces[0], str
        for code, after in zip(pieces[1::2], pieces[2::2], strict=True):
            if code in "ULE":
                recase, code = {"U": str.upper, "L": str.lower, "E": str}[code], ""  # type: ignore[assignment]
            elif code in string.digits:
                code = recase((found[int(code)] or "") if int(code) <= compiled.groups else "")
            text += code + after
        return text

    def edited(text: str) -> str:
        # R finds no empty match straight after another match.
        kept, done, last = [], 0, -1
        for found in islice(compiled.finditer(text), count or None):
            if found[0] or found.start() != last:
                kept += [text[done : found.start()], filled(found)]
                done = last = found.end()
        return "".join([*kept, text[done:]])

    return _single(x, like(x, reworded(x, edited)))


@for_python
def sub(
    pattern: str,
    replacement: str,
    x: Vector,
    ignore_case: bool = False,
    perl: bool = False,
    fixed: bool = False,
) -> Text:
    r"""Replace the first match in each string; ``\1`` is its first group (R's ``sub``).

    Examples
    --------
    >>> sub("(p)op", r"\1", "pop15")
    'p15'
    """
    return _replaced(_compiled(pattern, ignore_case, perl, fixed), replacement, x, 1, fixed)  # type: ignore[no-any-return]


@for_python
def gsub(
    pattern: str,
    replacement: str,
    x: Vector,
    ignore_case: bool = False,
    perl: bool = False,
    fixed: bool = False,
) -> Text:
    """Replace every match in each string, as `sub` does the first (R's ``gsub``).

    Examples
    --------
    >>> gsub(".", "_", "a.b.c", fixed=True)
    'a_b_c'
    """
    return _replaced(_compiled(pattern, ignore_case, perl, fixed), replacement, x, 0, fixed)  # type: ignore[no-any-return]


@for_python
def strsplit(
    x: Vector, split: str, fixed: bool = False, perl: bool = False
) -> list[np.ndarray] | NamedList:
    """A list with the pieces of each string; ``""`` splits into characters (R's ``strsplit``).

    Examples
    --------
    >>> show(strsplit("a b", " ")[0])
    [1] "a" "b"
    """
    compiled = _compiled(split, False, perl, fixed)

    def pieces(text: str | None) -> list[str | None]:
        if text is None or not split:
            return [None] if text is None else list(text)
        parts: list[str | None] = [*compiled.split(text)[:: compiled.groups + 1]]
        return parts if parts[-1] else parts[:-1]

    parts, names = [as_result(text_from(pieces(s))) for s in strings_of(elements(x))], names_of(x)
    return parts if names is None else NamedList(dict(zip(map(str, names), parts, strict=True)))
