"""``format``, which writes a vector's elements to one width."""

import re
import sys
from dataclasses import replace
from datetime import datetime
from typing import Any

import pandas as pd

from regress.arguments import checked_amount, checked_count, flag, one_text
from regress.base.dates import written
from regress.base.elements import as_double, elements, is_frame, is_whole, numbers_of
from regress.base.labels import as_result, like, names_of
from regress.base.limits import in_formula
from regress.base.registry import Reach
from regress.base.sharing import for_python, shared
from regress.base.strings.pasting import words_of
from regress.base.tabular.binding import as_matrix
from regress.base.values import Coded, Dates, Text, Value, Vector, as_text, length, text_from
from regress.errors import ArgumentError, choose
from regress.printing.coefficients import coefficient_table_text
from regress.printing.containers import USUAL, Style, label_texts
from regress.printing.numbers import format_number, format_numbers, format_p_values
from regress.printing.text import pad, text_width
from regress.results.labelled import NamedMatrix, NamedVector, PlainVector

MAX_WIDTH = 8192


def with_marks(number: str, mark: str) -> str:
    """A written number with `mark` between the thousands of its whole part."""
    between = one_text("big_mark", mark)
    return re.sub(
        r"\d+", lambda m: between.join(re.split(r"(?<=\d)(?=(?:\d{3})+$)", m[0])), number, count=1
    )


@shared("format", reach=Reach.FIRST)
def format_(
    x: Vector,
    trim: bool | str = False,
    digits: int | None = None,
    nsmall: int = 0,
    justify: str = "left",
    width: int = 0,
    *,
    scientific: bool | int | None = None,
    big_mark: str = "",
    format: str | None = None,
) -> Any:
    """Write elements as text of one width, numbers as they would print (R's ``format``).

    Parameters
    ----------
    x : array-like, matrix or data frame
    trim : bool
        Whether to leave out the padding of numbers. For dates, this place takes `format`.
    digits : int, optional
        The significant digits that the smallest number needs, in place of those in `options`.
    nsmall : int
        The fewest decimals.
    justify : {"left", "right", "centre", "none"}
        For text.
    width : int
        The least width.
    scientific : bool or int, optional
        Whether to use an exponent, or the `scipen` of `options`.
    big_mark : str
        What goes between thousands.
    format : str, optional
        For dates, the layout, such as ``"%Y"``. A formula takes only this form.

    Examples
    --------
    >>> show(format_([1234.5, 2], nsmall=2, big_mark=","))
    [1] "1,234.50" "    2.00"
    """

    def cells(value: Value, side: str = justify) -> Value:
        layout = trim if isinstance(trim, str) else format
        is_dated = isinstance(value, Dates)
        # A column's common width would change with the rows, but one number has none.
        needs_layout = layout is not None or (in_formula() and (is_dated or length(value) != 1))
        if needs_layout and not (is_dated and str(layout or "\n").isprintable()):
            raise ArgumentError('format() here takes dates and a layout, as in format(x, "%Y").')
        if is_dated:
            return (
                written(value, lambda t: datetime.strftime(t, layout)) if layout else as_text(value)
            )
        least = checked_count("width", width, 0, MAX_WIDTH)
        if isinstance(value, Coded):
            return text_from(_justified(words_of(value), least, side))
        texts = _numbers(value, digits, nsmall, scientific)
        texts = [with_marks(each, big_mark) for each in texts] if big_mark else texts
        widest = 0 if flag("trim", trim) else max(map(len, texts), default=0)
        return text_from([pad(each, max(least, widest), right=True) for each in texts])

    if hasattr(type(x), "words"):
        lines = repr(x).splitlines()
        return lines[0] if len(lines) == 1 else text_from(lines)
    if not is_frame(x):
        return like(x, cells(elements(as_double(x))))
    frame = pd.DataFrame(x, copy=True)
    for j, (_, column) in enumerate(x.items()):
        frame.isetitem(j, as_result(cells(elements(column), "none")))
    return frame


def _numbers(value: Value, digits: Any, nsmall: int, scientific: Any) -> list[str]:
    count = None if digits is None else checked_count("digits", digits, 0, 22)
    decimals = checked_count("nsmall", nsmall, 0, 20)
    if is_whole(value) and scientific is not True:
        return words_of(value)
    if isinstance(scientific, bool):
        scientific = -100 if scientific else 400
    penalty = None if scientific is None else checked_count("scientific", scientific, -100)
    texts = format_numbers(
        numbers_of(value), None if count is None else max(count, 1), decimals, penalty
    )
    return [each.strip() for each in texts]


def _justified(texts: list[str], least: int, justify: str) -> list[str]:
    side = choose("justify", justify, ("left", "right", "centre", "none"))
    width = 0 if side == "none" else max([least, *map(text_width, texts)])
    if side == "centre":
        texts = [" " * ((width - text_width(each)) // 2) + each for each in texts]
    return [pad(each, width, right=side == "right") for each in texts]


@shared("prettyNum", reach=Reach.FIRST)
def prettyNum(x: Vector, big_mark: str = "") -> Any:
    """Write each number by itself, with a mark between thousands (R's ``prettyNum``).

    Examples
    --------
    >>> prettyNum(1234567, big_mark=",")
    '1,234,567'
    """
    value = elements(as_double(x))
    is_written = isinstance(value, Coded) or is_whole(value)
    texts = words_of(value) if is_written else map(format_number, numbers_of(value))
    return like(x, text_from([with_marks(each, big_mark) for each in texts]))


@shared("format.pval", reach=Reach.FIRST)
def format_pval(pv: Vector, digits: int | None = None, eps: float = sys.float_info.epsilon) -> Text:
    """P-values as summaries write them, with a bound for those below `eps` (R's ``format.pval``).

    Examples
    --------
    >>> format_pval(1e-20)
    '< 2.22e-16'
    """
    count = None if digits is None else checked_count("digits", digits, 1, 22)
    return text_from(format_p_values(numbers_of(pv, "pv"), count, checked_amount("eps", eps)))


class _Unquoted:
    def styled_text(self, style: Style = USUAL) -> str:
        return str(super().styled_text(replace(style, quote=bool(style.quote))))  # type: ignore[misc]


class _BareVector(_Unquoted, PlainVector):
    pass


class _BareNamed(_Unquoted, NamedVector):
    pass


class _BareMatrix(_Unquoted, NamedMatrix):
    pass


@for_python
def noquote(obj: Vector) -> Any:
    """A vector or matrix whose text prints without quotes (R's ``noquote``).

    Examples
    --------
    >>> noquote(paste("n =", 50))
    [1] n = 50
    """
    if is_frame(obj):
        return obj.copy()
    plain = as_result(like(obj, elements(obj)))
    if plain.ndim == 2:
        return _BareMatrix(plain)
    # pandas 2 would forget that an empty vector is text.
    plain = pd.array(plain, "string") if plain.dtype.kind == "U" else plain
    return _BareVector(plain) if names_of(obj) is None else _BareNamed(plain)


def printCoefmat(
    x: Any, digits: int | None = None, signif_stars: bool | None = None, *, na_print: str = "NA"
) -> None:
    """Print estimates, errors, statistics and p-values as a summary does (R's ``printCoefmat``).

    Examples
    --------
    >>> printCoefmat(coef(summary(lm("dist ~ 0 + speed", data("cars")))), signif_stars=False)
          Estimate Std. Error t value  Pr(>|t|)
    speed  2.90913    0.14137  20.578 < 2.2e-16
    """
    table = as_matrix(x)
    labels = label_texts(table.columns)
    if len(labels) not in (3, 4) or (len(labels) == 4) != labels[-1].startswith(
        ("Pr(", "p-v", "p.v")
    ):
        raise ArgumentError(
            'x must have the columns of coef(summary(m)), with or without "Pr(>|t|)".'
        )
    count = None if digits is None else checked_count("digits", digits, 1, 22)
    stars = None if signif_stars is None else flag("signif_stars", signif_stars)
    cells = numbers_of(table).reshape(table.shape, order="F")
    missing = one_text("na_print", na_print)
    print(
        coefficient_table_text(
            label_texts(table.index), labels, cells, count, stars=stars, na_text=missing
        )
    )
