"""R's arithmetic, comparison and logic: in doubles, recycled, with NA propagating."""

import operator
import re
from collections.abc import Callable
from datetime import tzinfo
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from regress.base.collation import sort_text
from regress.base.limits import check_size
from regress.base.values import (
    SECONDS_A_DAY,
    Coded,
    Dates,
    Factor,
    Floats,
    Logical,
    Matrix,
    Positions,
    Value,
    as_logical,
    as_numbers,
    as_text,
    as_vector,
    one_number,
    with_array,
)
from regress.errors import FormulaError

_ARITHMETIC: dict[str, Callable[[Floats, Floats], Floats]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.float_power,  # np.power is vectorised on some processors, and then 20^5 is inexact.
    "%%": np.mod,
    "%/%": np.floor_divide,
}
_COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}
ROW_BY_ROW = frozenset({*_ARITHMETIC, *_COMPARISONS, "&", "|"})


def recycle(*arrays: NDArray[Any]) -> list[NDArray[Any]]:
    """The vectors repeated to the length of the longest, which each must divide."""
    longest = max(map(len, arrays)) if all(map(len, arrays)) else 0
    for array in arrays:
        if longest and longest % len(array):
            raise FormulaError(f"vectors of {len(array)} and {longest} values cannot be combined.")
    return [_repeated(array, longest) for array in arrays]


def _repeated(array: NDArray[Any], count: int) -> NDArray[Any]:
    if len(array) == count:
        return array
    return np.broadcast_to(array, count) if len(array) == 1 else np.resize(array, count)


def elementwise(function: Callable[..., Floats], *values: Value) -> Value:
    """`function` of recycled numbers; a matrix among them gives the result its shape."""
    result = function(*recycle(*map(as_vector, values)))
    matrices = [value for value in values if isinstance(value, Matrix)]
    if not matrices:
        return result
    shape = matrices[0].values.shape
    if result.size != matrices[0].values.size or any(m.values.shape != shape for m in matrices):
        raise FormulaError("the sizes of the matrix and the other operand do not agree.")
    return Matrix(result.reshape(shape, order="F"), matrices[0].names)


def colon(first: Value, last: Value) -> Value:
    """``first:last``, in steps of one."""
    start, end = one_number(first, "each side of :"), one_number(last, "each side of :")
    return steps(start, end, 1 if end >= start else -1)


def steps(start: float, end: float, step: float) -> Value:
    """From `start` towards `end`, as far as whole steps go."""
    step = step or float(start == end)
    if step == 0 or not (end - start) / step >= 0:
        raise FormulaError(f"steps of {step:g} do not lead from {start:g} to {end:g}.")
    check_size((end - start) / step)
    values = start + step * np.arange(int((end - start) / step + 1e-10) + 1, dtype=float)
    is_whole = start.is_integer() and abs(step) == 1 and abs(start) < 2**31
    return values.astype(np.int64) if is_whole else values


def apply_unary(symbol: str, value: Value) -> Value:
    """``-x``, ``+x`` or ``!x``."""
    if symbol == "!":
        numbers = as_vector(value)
        return as_logical(numbers == 0, np.isnan(numbers))
    if symbol == "~":
        raise FormulaError("unexpected '~'. To negate a condition, R writes !.")
    return elementwise(np.negative if symbol == "-" else np.positive, value)


def apply_binary(symbol: str, left: Value, right: Value) -> Value:
    """Any binary operator but ``:``."""
    if symbol in _ARITHMETIC:
        if isinstance(left, Dates) or isinstance(right, Dates):
            return _date_arithmetic(symbol, left, right)
        if symbol == "^" and isinstance(right, np.ndarray) and np.array_equal(right, [2]):
            return elementwise(np.square, left)  # Far quicker than a general power.
        return elementwise(_ARITHMETIC[symbol], left, right)
    if symbol in _COMPARISONS:
        first, second = recycle(*_comparable(symbol, left, right))
        return as_logical(_COMPARISONS[symbol](first, second), np.isnan(first) | np.isnan(second))
    if symbol in ("&", "|", "&&", "||"):
        return _logic(symbol, left, right)
    if symbol == "%in%":
        return is_in(left, right)
    if symbol == "%*%":
        product = _matrix_product(as_numbers(left), as_numbers(right))
        return Matrix(product, right.names if isinstance(right, Matrix) else None)
    raise FormulaError(f"the operator {symbol} is not supported here.")


def _date_arithmetic(symbol: str, left: Value, right: Value) -> Value:
    if isinstance(left, Dates) and isinstance(right, Dates):
        if symbol == "-":
            return elementwise(np.subtract, *in_one_unit(left, right))
    elif symbol == "+" or (symbol == "-" and isinstance(left, Dates)):
        dates = left if isinstance(left, Dates) else right
        return with_array(dates, as_vector(elementwise(_ARITHMETIC[symbol], left, right)))
    raise FormulaError(f"{symbol} is not defined for these dates; convert with as.numeric().")


def parse_dates(text: Coded, pattern: str | None = None, zone: tzinfo | None = None) -> Dates:
    """Text such as ``2020-01-31`` as times in `zone`, with NA for what does not fit `pattern`."""
    levels = [level if pattern else level.replace("/", "-") for level in text.levels]
    try:
        times = pd.to_datetime(levels, format=pattern or "ISO8601", errors="coerce", utc=True)
    except (ValueError, re.error) as error:
        raise FormulaError(f"the date format cannot be used: {error}") from None
    unread = [level for level, time in zip(text.levels, times, strict=True) if time is pd.NaT]
    if not pattern and any(unread):
        raise FormulaError(
            f"{next(filter(None, unread))!r} is not a date like '2020-01-31'; "
            'give its layout, as in as.Date(x, format = "%d/%m/%Y").'
        )
    if zone is not None:
        local = times.tz_localize(None).tz_localize(zone, ambiguous="NaT", nonexistent="NaT")
        has_offset = [bool(re.search(r":\d\d[.\d]* ?(Z|[-+]\d[\d:]*)$", each)) for each in levels]
        times = times.tz_convert(zone).where(has_offset, local)
    return Dates(text.lookup(Dates.of(times).values, np.nan), 1, zone)


def in_one_unit(*values: Value) -> list[Floats]:
    """Dates, and text that names dates, in the finest unit among them."""
    dates = [each for each in values if isinstance(each, Dates)]
    unit = min(each.unit for each in dates)
    zone = next((each.zone for each in dates if each.zone), None)
    read = (parse_dates(each, None, zone) if isinstance(each, Coded) else each for each in values)
    return [as_vector(each.in_unit(unit) if isinstance(each, Dates) else each) for each in read]


def natural_unit(seconds: Floats) -> int:
    """The unit in which R counts differences of times: the largest that the smallest fills."""
    sizes = np.abs(seconds[np.isfinite(seconds)])
    smallest = sizes.min() if len(sizes) else 0
    return max(unit for unit in (1, 60, 3600, SECONDS_A_DAY) if unit <= max(smallest, 1))


def _comparable(symbol: str, left: Value, right: Value) -> list[Floats]:
    """Two numeric vectors that compare as these values do."""
    if isinstance(left, Dates) or isinstance(right, Dates):
        return in_one_unit(left, right)
    if not isinstance(left, Coded) and not isinstance(right, Coded):
        return [as_vector(left), as_vector(right)]
    texts = as_text(left), as_text(right)
    order = list(dict.fromkeys(texts[0].levels + texts[1].levels))
    if symbol not in ("==", "!="):
        order = _order_of_levels(symbol, left, right, order)
    codes = (text.codes_in(order) for text in texts)
    return [np.where(each < 0, np.nan, each) for each in codes]


def _order_of_levels(symbol: str, left: Value, right: Value, labels: list[str]) -> list[str]:
    factor = next((each for each in (left, right) if isinstance(each, Factor)), None)
    if factor is None:
        if not isinstance(left, Coded) or not isinstance(right, Coded):
            raise FormulaError(
                f"{symbol} would compare text with a number alphabetically; "
                "convert with as.numeric()."
            )
        return sort_text(labels)
    if not factor.ordered:
        raise FormulaError(f"{symbol} has no meaning for a factor that is not ordered.")
    return list(factor.levels)


def _logic(symbol: str, left: Value, right: Value) -> Logical:
    first, second = recycle(as_vector(left), as_vector(right))
    if len(symbol) == 2 and len(first) != 1:
        raise FormulaError(f"{symbol} takes single values; for columns write {symbol[0]}.")
    # One FALSE decides "and", and one TRUE decides "or", even beside an NA.
    if symbol[0] == "&":
        decided = (first == 0) | (second == 0)
    else:
        decided = (np.abs(first) > 0) | (np.abs(second) > 0)
    unknown = ~decided & (np.isnan(first) | np.isnan(second))
    return as_logical(decided == (symbol[0] == "|"), unknown)


def is_in(left: Value, right: Value) -> Logical:
    """``%in%``, which is never NA."""
    return as_logical(first_match(left, right) >= 0)


def first_match(left: Value, right: Value) -> Positions:
    """Where each element of `left` first stands in `right`, or -1. NA matches NA."""
    values, table = _comparable("==", left, right)
    distinct, first = np.unique(table, return_index=True)
    places: Positions = pd.Index(distinct).get_indexer(values)
    return np.append(first, -1)[places]


def _matrix_product(left: Floats, right: Floats) -> Floats:
    left = np.atleast_2d(left)
    right = right[:, None] if right.ndim == 1 else right
    if left.shape[1] != right.shape[0] or right.shape[1] > max(right.shape[0], 100):
        raise FormulaError(
            f"matrices of sizes {left.shape} and {right.shape} cannot be multiplied."
        )
    return left @ right
