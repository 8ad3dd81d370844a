"""Numbers as R writes them: one format for a whole vector, fixed or scientific by width."""

import math
import struct
import sys
from collections.abc import Iterable
from contextvars import ContextVar
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regress.settings import settings

# pandas uses the ordinary NaN for missing values, so that one prints as NA. This one, told apart
# by its low bits, is R's NaN: the result of an undefined operation.
_NAN_BITS = struct.pack(">Q", 0x7FF8_0000_0000_07A3)
NOT_A_NUMBER: float = struct.unpack(">d", _NAN_BITS)[0]


def undefined(values: ArrayLike) -> NDArray[np.float64]:
    """`values` with each NaN marked to print as ``NaN`` and not as ``NA``."""
    return np.where(np.isnan(values), NOT_A_NUMBER, values)


def is_na(value: float) -> bool:
    """Whether `value` is missing, as opposed to undefined or a number."""
    return math.isnan(value) and struct.pack(">d", value)[-2:] != _NAN_BITS[-2:]


def _special(value: float) -> str:
    if math.isnan(value):
        return "NA" if is_na(value) else "NaN"
    return "Inf" if value > 0 else "-Inf"


def _common_format(finite: list[float], digits: int, nsmall: int, scipen: int) -> tuple[int, str]:
    """The width and the format code that show every value to `digits` significant digits."""
    code, left, decimals, mantissa, exponent_width = f".{digits - 1}e", 1, 0, 0, 4
    for value in finite:
        figures, _, power = format(abs(value), code).partition("e")
        exponent, after_point = int(power), len(figures[2:].rstrip("0"))
        whole = exponent + 1 if exponent > 0 else 1
        # 9996 to three digits is 1e+04, yet its fixed form still has four digits.
        if not after_point and 0 < exponent <= 22:
            whole -= abs(value) < 10.0**exponent - 0.5 / 10 ** max(0, digits - exponent)
        left = max(left, whole + (value < 0))
        decimals = max(decimals, after_point - exponent)
        mantissa = max(mantissa, after_point)
        if not -100 < exponent < 100:
            exponent_width = 5
    scientific = (min(finite) < 0) + 1 + mantissa + (mantissa > 0) + exponent_width
    if left + decimals + (decimals > 0) > scientific + scipen:
        return scientific, f".{mantissa}e"
    decimals = max(decimals, nsmall)
    return left + decimals + (decimals > 0), f".{decimals}f"


def format_numbers(
    values: Iterable[Any], digits: int | None = None, nsmall: int = 0, scipen: int | None = None
) -> list[str]:
    """R's ``format`` of a numeric vector: the same decimals and width for every value."""
    # Adding zero would lose the mark of NaN on some processors, so -0.0 is cleared with `or`.
    listed = values.tolist() if hasattr(values, "tolist") else values
    numbers = [float(value) or 0.0 for value in listed]
    finite = [x for x in numbers if math.isfinite(x)]
    width, code = 0, ""
    if finite:
        penalty = settings.scipen if scipen is None else scipen
        width, code = _common_format(finite, digits or settings.digits, nsmall, penalty)
    texts = [format(x, code) if math.isfinite(x) else _special(x) for x in numbers]
    width = max([width, *map(len, texts)])
    return [text.rjust(width) for text in texts]


def format_number(value: float, digits: int | None = None, nsmall: int = 0) -> str:
    """R's ``format`` of one number, as ``cat`` also writes it."""
    return format_numbers([value], digits, nsmall)[0].lstrip()


def number_label(value: float) -> str:
    """A number as it stands in a name or a level (R's ``as.character``)."""
    return format_number(value, 15)


def format_general(value: float, digits: int) -> str:
    """R's ``formatC(value, digits=digits)``, which pads to one more than `digits`."""
    text = f"{value:.{digits}g}" if math.isfinite(value) else _special(value)
    return text.rjust(digits + 1)


def round_decimals(values: ArrayLike, decimals: int) -> NDArray[np.float64]:
    """R's ``round``, by the rule that the sweeps in fixtures/printing/numbers.R show.

    A value lies between two multiples of the last decimal place. R gives the one whose double is
    nearer to it, measured in doubles, and the even multiple if neither is. So 0.15, 0.25, 0.35 and
    0.65 become 0.1, 0.2, 0.3 and 0.7. Past 22 decimals, where powers of ten are no longer exact,
    the last bits can differ from R's.
    """
    numbers = np.asarray(values, dtype=float)
    if decimals > sys.float_info.max_10_exp:
        return numbers
    per_unit = 10.0 ** max(decimals, -sys.float_info.max_10_exp)
    with np.errstate(all="ignore"):
        steps = numbers * per_unit
        even = 2 * np.rint(steps / 2)
        odd = even + np.sign(steps - even)
        even, odd = even / per_unit, odd / per_unit
        rounded = np.where(np.abs(odd - numbers) < np.abs(even - numbers), odd, even)
        # R leaves a value alone if that would keep more than the 15 digits of a double. In the
        # sweep it changes its mind only at powers of two, as if each value were midway, on the
        # scale of logarithms, between the two that enclose it.
        midway = np.ldexp(math.sqrt(0.5), np.frexp(numbers)[1])
        is_too_fine = (midway * per_unit > 10.0**sys.float_info.dig) & (decimals != 0)
    return np.where(np.isfinite(steps) & ~is_too_fine, rounded, numbers)


def signif(value: float, digits: int) -> float:
    """R's ``signif``."""
    if value == 0 or not math.isfinite(value) or digits > 22:
        return value
    shift = max(digits, 1) - 1 - math.floor(math.log10(abs(value)))
    if abs(shift) > 300:
        return float(f"{value:.{max(digits, 1) - 1}e}")
    scale = 10.0 ** abs(shift)
    return round(value * scale) / scale if shift >= 0 else round(value / scale) * scale


def zap_small(values: ArrayLike, digits: int | None = None) -> NDArray[np.float64]:
    """R's ``zapsmall``: round so that values tiny beside the largest become zero."""
    numbers = np.asarray(values, dtype=float)
    digits = digits or settings.digits
    largest = np.abs(numbers[~np.isnan(numbers)]).max(initial=0.0)
    if largest == 0:
        return numbers
    return round_decimals(numbers, math.floor(max(0, digits - math.log10(largest)) + 0.5))


def settle_ties(values: ArrayLike) -> NDArray[np.float64]:
    """Each value that is within rounding error of a tie, moved to just on its even side.

    A sum of squares of exactly 33395.5 then prints as 33396 on every processor and in every
    order of the rows, where R's last digit follows its rounding error.
    """
    numbers = np.array(values, dtype=float)
    for place, value in enumerate(numbers.ravel().tolist()):
        short = f"{value:.8e}"
        digits = "0" + short.partition("e")[0].strip("-0").replace(".", "")
        if digits.endswith("5") and math.isclose(value, float(short), rel_tol=2e-13):
            numbers.flat[place] = float(short) * (1 + (4e-16 if int(digits[-2]) % 2 else -4e-16))
    return numbers


def format_p_values(
    values: Iterable[float], digits: int | None = None, eps: float = sys.float_info.epsilon
) -> list[str]:
    """R's ``format.pval``: large and small values formatted apart, and a bound below `eps`."""
    p_values = list(values)
    digits = digits or max(1, settings.digits - 2)
    texts = ["NA"] * len(p_values)
    smallest_fixed = 1e-4 if digits > 1 else 1e-3
    fixed = [i for i, p in enumerate(p_values) if p >= eps and p >= smallest_fixed]
    small = [i for i, p in enumerate(p_values) if eps <= p < smallest_fixed]
    for group in (fixed, small):
        for i, text in zip(
            group, format_numbers([p_values[i] for i in group], digits), strict=True
        ):
            texts[i] = text
    bound = _bound(eps, digits, max((len(texts[i]) for i in fixed + small), default=None))
    return [bound if p < eps else text for p, text in zip(p_values, texts, strict=True)]


def _bound(eps: float, digits: int, width: int | None) -> str:
    """``< 2.2e-16``, for a column whose other cells are `width` wide.

    The rule is read off the sweep of digits and widths in fixtures/printing/numbers.R. The bound
    has two digits fewer than the p-values. It may stick out of the column by one place; any more,
    and it keeps only the digits that fit. A single digit gets its blank only if that fits too.
    R counts the places as for ``< 2.2e-16``, whatever `eps` is.
    """
    shown = max(1, digits - 2)
    fitting = shown if width is None else width - len("< .e-16")
    if shown > fitting + 1:
        shown = max(1, fitting)
    has_blank = shown > 1 or (width or 0) >= len("< 2e-16")
    return "<" + " " * has_blank + format_number(eps, shown)


# The digits that show() was given. They replace a printer's own default, not only the option.
asked_digits: ContextVar[int | None] = ContextVar("asked_digits", default=None)


def summary_digits(fewer: int = 3) -> int:
    """The significant digits of R's summaries, which show `fewer` than plain numbers do."""
    return asked_digits.get() or max(3, settings.digits - fewer)
