"""``sprintf`` and ``formatC``, which write values by C's format codes."""

import math
import re
from functools import partial
from typing import Any

import numpy as np

from regress.arguments import checked_count, one_number, one_text
from regress.base.elements import as_double, elements, is_whole, numbers_of
from regress.base.labels import like
from regress.base.limits import in_formula
from regress.base.operators import recycle
from regress.base.registry import Reach
from regress.base.sharing import for_python, shared
from regress.base.strings.formatting import MAX_WIDTH, with_marks
from regress.base.strings.pasting import MAX_CHARACTERS, words_of
from regress.base.values import Coded, Factor, Logical, Text, Vector, array_of, text_from
from regress.errors import ArgumentError, choose
from regress.printing.numbers import format_number
from regress.printing.text import pad

_FIELD = re.compile(r"%(?:(\d+)\$)?([-+ 0#]*)(\d+|\*)?(?:\.(\*|\d*))?(.?)", re.DOTALL)


def _number_text(number: float, flags: str, width: int, precision: int | None, code: str) -> str:
    if max(width, precision or 0) > MAX_WIDTH:
        raise ArgumentError(f"a field may be at most {MAX_WIDTH:,} characters wide.")
    if not math.isfinite(number):
        sign = "+" * ("+" in flags and number > 0) or " " * (" " in flags and not number < 0)
        return pad(sign + format_number(number), width, right="-" not in flags)
    if code in "dioxX" and number != int(number):
        raise ArgumentError(f"%{code} takes whole numbers, not {number:g}; write %f or %g.")
    layout = f"%{flags}{width or ''}{'' if precision is None else f'.{precision}'}{code}"
    return layout % (int(number) if code in "dioxX" else number)


class _Argument:
    """One vector given to ``sprintf``, read as text or as numbers when a field asks."""

    def __init__(self, x: Any) -> None:
        self.value, self.words = elements(x, "an argument of sprintf()"), words_of(x)

    def word(self, row: int) -> str:
        return self.words[row % len(self.words)]

    def number(self, row: int, code: str) -> float:
        place = row % len(self.words)
        if isinstance(self.value, Factor) and code in "di":
            return float(self.value.values[place] + 1 or np.nan)
        if isinstance(self.value, Coded):
            raise ArgumentError(f"%{code} takes a number, not {self.words[place]!r}; write %s.")
        return float(array_of(self.value)[place])


def _filled(template: str, arguments: list[_Argument], row: int) -> str:
    unused = iter(arguments)

    def taken(place: str | None = None) -> _Argument:
        found = (
            next(unused, None) if place is None else dict(enumerate(arguments, 1)).get(int(place))
        )
        if found is None:
            raise ArgumentError(f"too few values for the fields of {template!r:.80}.")
        return found

    def amount(written: str) -> int:
        return (
            int(one_number("*", taken().number(row, "d")))
            if written == "*"
            else int(written[:9] or 0)
        )

    def field(found: re.Match[str]) -> str:
        place, flags, wide, precise, code = found.groups()
        if found[0] == "%%":
            return "%"
        if not code or code not in "sdioxXfeEgG":
            raise ArgumentError(f"{found[0]!r} is not a format; for a percent sign write %%.")
        width, precision = amount(wide or ""), None if precise is None else max(amount(precise), 0)
        flags, width = flags + "-" * (width < 0), abs(width)
        if code != "s":
            return _number_text(taken(place).number(row, code), flags, width, precision, code)
        return pad(taken(place).word(row)[:precision], min(width, MAX_WIDTH), "-" not in flags)

    return _FIELD.sub(field, template)


@shared("sprintf", reach=Reach.ROW)
def sprintf(fmt: Vector, *values: Vector) -> Text:
    """Write values into a template, once for each of their elements (R's ``sprintf``).

    Parameters
    ----------
    fmt : str or array-like
        With C's fields: ``%d``, ``%5.2f``, ``%e``, ``%g``, ``%-10s``, ``%2$s``, ``%%``.
    *values : number, text or array-like

    Returns
    -------
    str or ndarray
        A str if there is just one.

    Examples
    --------
    >>> show(sprintf("%s: %5.1f%%", ["a", "b"], [12.34, None]))
    [1] "a:  12.3%" "b:    NA%"
    """
    if not isinstance(elements(fmt, "fmt"), Text):
        raise ArgumentError(f"fmt must be text, not {fmt!r:.80}.")
    templates, arguments = words_of(fmt), [*map(_Argument, values)]
    sizes = [len(templates), *(len(each.words) for each in arguments)]
    count = len(recycle(*(np.zeros(size, bool) for size in sizes))[0])
    lines, used = [], 0
    for row in range(count):
        lines.append(_filled(templates[row % len(templates)], arguments, row))
        if (
            len(lines[0]) * count > MAX_CHARACTERS
            or (used := used + len(lines[-1])) > MAX_CHARACTERS
        ):
            raise ArgumentError(f"sprintf() makes at most {MAX_CHARACTERS:,} characters.")
    return lines[0] if count == 1 and not in_formula() else text_from(lines)  # type: ignore[return-value]


@partial(for_python, reach=Reach.FIRST)
def formatC(
    x: Vector,
    digits: int | None = None,
    width: int | None = None,
    format: str | None = None,
    flag: str = "",
    *,
    big_mark: str = "",
) -> Any:
    """Write each element by itself with a C format (R's ``formatC``).

    Parameters
    ----------
    x : array-like
    digits : int, optional
        Decimals for ``"f"`` and ``"e"``, significant digits for ``"g"``.
    width : int, optional
        The least width, by default one more than `digits`; if negative, text is set to the left.
    format : {"d", "f", "e", "E", "g", "G", "s"}, optional
        By default "d" for integers, "g" for other numbers and "s" for text.
    flag : str
        C's flags, such as ``"0"`` to pad with zeros and ``"+"`` for a sign.
    big_mark : str
        What goes between thousands.

    Examples
    --------
    >>> formatC(1234.5678, digits=2, format="f", big_mark=",")
    '1,234.57'
    """
    precision = None if digits is None else checked_count("digits", digits, 0, MAX_WIDTH - 1)
    width = (0 if precision is None else precision + 1) if width is None else width
    value, wide = elements(as_double(x)), checked_count("width", width, -MAX_WIDTH, MAX_WIDTH)
    flags, is_text = one_text("flag", flag) + "-" * (wide < 0), isinstance(value, Coded | Logical)
    if set(flags) - set("-+ 0#"):
        raise ArgumentError(f"flag may hold only '-', '+', ' ', '0' and '#', not {flag!r}.")
    default = "s" if is_text else "d" if is_whole(value) else "g"
    code = choose("format", default if format is None else format, "s" if is_text else "dfeEgG")
    if is_text:
        cells = words_of(value)
    else:
        numbers = np.round(numbers_of(value)) if code == "d" else numbers_of(value)
        precision = None if code == "d" else precision
        cells = [_number_text(each, flags, abs(wide), precision, code) for each in numbers.tolist()]
        cells = [with_marks(each.strip(), big_mark) for each in cells] if big_mark else cells
    return like(x, text_from([pad(each, abs(wide), "-" not in flags) for each in cells]))
