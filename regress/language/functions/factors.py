"""Functions that make and rearrange factors."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

import numpy as np

from regress.errors import DataError, FormulaError, did_you_mean, listing
from regress.language.collation import sort_text
from regress.language.functions.registry import Reach, r_function
from regress.language.operators import recycle
from regress.language.values import (
    Coded,
    Factor,
    Floats,
    Matrix,
    Text,
    Value,
    array_of,
    as_text,
    as_vector,
    flag,
    length,
    one_count,
    one_string,
    strings_of,
    text_from,
    with_array,
)

Levels = tuple[str, ...]


def default_levels(x: Value) -> Levels:
    """The levels that ``factor(x)`` has: the values that occur, in order."""
    if isinstance(x, Coded):
        return tuple(x.used_levels() if isinstance(x, Factor) else sort_text(x.used_levels()))
    numbers = np.unique(array_of(x))
    distinct = numbers if isinstance(x, Matrix) else with_array(x, numbers)
    return tuple(dict.fromkeys(label for label in strings_of(distinct) if label is not None))


def _codes(x: Value, levels: Levels) -> Factor:
    """`x` against these levels, whether a number is spelled 100000 or 1e+05."""
    text = as_text(x)
    if not isinstance(x, Coded):
        text = respelled(text, levels)
    return Factor(text.codes_in(levels), levels)


def respelled(text: Text, levels: Levels) -> Text:
    """Labels of numbers, spelled as `levels` spells the same numbers."""

    def number(label: str) -> float | str:
        try:
            return float(label)
        except ValueError:
            return label

    if set(text.levels) <= set(levels):
        return text
    spelling = {number(level): level for level in levels}
    return replace(text, levels=tuple(spelling.get(number(each), each) for each in text.levels))


@r_function("factor", reach=Reach.LEARNED)
def make_factor(
    x: Value,
    levels: Value | None = None,
    labels: Value | None = None,
    ordered: Value | None = None,
    *,
    _state: Levels | None = None,
) -> tuple[Factor, Levels]:
    """R's ``factor``, and the values that its levels stand for."""
    if levels is not None:
        values = tuple(each for each in strings_of(levels) if each is not None)
        if len(set(values)) < len(values):
            raise FormulaError(f"levels must not repeat: {listing(values)}.")
    else:
        values = default_levels(x) if _state is None else _state
    factor = _codes(x, values)
    if levels is None and _state is not None:
        refuse_new_levels(as_text(x), factor, "the factor")
    if labels is not None:
        factor = _relabelled(factor, [str(label) for label in strings_of(labels)])
    is_ordered = flag(ordered, "ordered", isinstance(x, Factor) and x.ordered)
    return replace(factor, ordered=is_ordered), values


def refuse_new_levels(given: Coded, coded: Coded, name: str) -> None:
    """Refuse values of `given` that found no place among the levels of `coded`."""
    new = given.used_levels(np.flatnonzero(coded.values < 0))
    if new:
        raise DataError(
            f"{name} has new level{'s' * (len(new) > 1)} {listing(new)}; the model was fitted "
            f"with {listing(coded.levels, 10)}.{did_you_mean(new[0], coded.levels)}"
        )


def _relabelled(factor: Factor, labels: list[str]) -> Factor:
    count = len(factor.levels)
    if len(labels) == 1 and count > 1:
        labels = [f"{labels[0]}{i + 1}" for i in range(count)]
    if len(labels) != count:
        raise FormulaError(
            f"there are {len(labels)} labels for the {count} levels {listing(factor.levels)}."
        )
    merged = tuple(dict.fromkeys(labels))
    return Factor(Coded(factor.values, tuple(labels)).codes_in(merged), merged)


@r_function("ordered", reach=Reach.LEARNED)
def _ordered(
    x: Value,
    levels: Value | None = None,
    labels: Value | None = None,
    *,
    _state: Levels | None = None,
) -> tuple[Factor, Levels]:
    return make_factor(x, levels, labels, np.ones(1), _state=_state)


@r_function("as.factor", reach=Reach.LEARNED)
def as_factor(x: Value, *, _state: Levels | None = None) -> tuple[Factor, Levels]:
    """R's ``as.factor``, which keeps a factor's unused levels."""
    return (x, x.levels) if isinstance(x, Factor) else make_factor(x, _state=_state)


@r_function("as.ordered", reach=Reach.LEARNED)
def _as_ordered(x: Value, *, _state: Levels | None = None) -> tuple[Factor, Levels]:
    factor, values = as_factor(x, _state=_state)
    return replace(factor, ordered=True), values


@r_function("droplevels", reach=Reach.LEARNED)
def _droplevels(x: Value, *, _state: Levels | None = None) -> tuple[Factor, Levels]:
    return make_factor(x, _state=_state)


@r_function("relevel", reach=Reach.LEARNED)
def make_first(x: Value, ref: Value, *, _state: Levels | None = None) -> tuple[Factor, Levels]:
    """R's ``relevel``, which here takes text as well as factors."""
    if not isinstance(x, Coded) or (isinstance(x, Factor) and x.ordered):
        raise FormulaError("relevel() needs a factor that is not ordered; wrap it in factor().")
    factor, values = as_factor(x, _state=_state)
    if isinstance(ref, Coded):
        first = one_string(ref, "ref")
        if first not in values:
            raise FormulaError(
                f"{first!r} is not one of the levels {listing(values, 10)}."
                + did_you_mean(first, values)
            )
    elif (position := one_count(ref, "ref", 1)) <= len(values):
        first = values[position - 1]
    else:
        raise FormulaError(
            f"ref = {position} is a position, but there are only {len(values)} levels. "
            f'To name a level, put it in quotes: ref = "{position}".'
        )
    levels = (first, *(level for level in values if level != first))
    return Factor(factor.codes_in(levels), levels), values


@r_function("levels", reach=Reach.SUMMARY)
def _levels(x: Value) -> Value:
    return text_from(list(as_factor(x)[1]))


@r_function("interaction", reach=Reach.COLUMN)
def _interaction(
    *values: Value,
    drop: Value | None = None,
    sep: Value | None = None,
    lex_order: Value | None = None,
    _check_size: Callable[[float], None],
) -> Value:
    separator = "." if sep is None else one_string(sep, "sep")
    factors = [as_factor(each)[0] for each in values]
    crossed = cross(factors, separator, flag(lex_order, "lex.order"), _check_size)
    return make_factor(crossed)[0] if flag(drop, "drop") else crossed


def cross(
    factors: list[Factor], separator: str, last_fastest: bool, check_size: Callable[[float], None]
) -> Factor:
    """One factor with a level for each combination."""
    sizes = [len(factor.levels) for factor in factors]
    check_size(math.prod(map(float, sizes)))
    codes = np.array(recycle(*(factor.values for factor in factors)), dtype=np.intp)
    if not all(sizes):
        return Factor(np.full(codes.shape[1], -1), ())
    strides = np.cumprod([1, *(sizes[:0:-1] if last_fastest else sizes[:-1])])
    strides = strides[::-1] if last_fastest else strides
    labels = tuple(
        separator.join(
            factor.levels[cell // stride % size]
            for factor, stride, size in zip(factors, strides.tolist(), sizes, strict=True)
        )
        for cell in range(math.prod(sizes))
    )
    if len(set(labels)) < len(labels):
        raise FormulaError(
            f"different combinations get one label; use another sep than {separator!r}."
        )
    return Factor(np.where(codes.min(axis=0) < 0, -1, strides @ codes), labels)


@r_function("cut", reach=Reach.LEARNED)
def make_intervals(
    x: Value,
    breaks: Value,
    labels: Value | None = None,
    include_lowest: Value | None = None,
    right: Value | None = None,
    dig_lab: Value | None = None,
    ordered_result: Value | None = None,
    *,
    _check_size: Callable[[float], None],
    _state: Floats | None = None,
) -> tuple[Value, Floats]:
    """R's ``cut``, and the break points that it used."""
    numbers = as_vector(x)
    points = _break_points(numbers, breaks, _check_size) if _state is None else _state
    is_right, has_end = flag(right, "right", True), flag(include_lowest, "include.lowest")
    codes = np.searchsorted(points, numbers, "left" if is_right else "right") - 1
    if has_end:
        codes[numbers == points[0 if is_right else -1]] = 0 if is_right else len(points) - 2
    codes[codes == len(points) - 1] = -1
    if labels is not None and tuple(strings_of(labels)) == ("FALSE",):
        return np.where(codes < 0, np.nan, codes + 1), points
    digits = 3 if dig_lab is None else min(one_count(dig_lab, "dig.lab", 1), 22)
    factor = Factor(codes, _interval_labels(points, digits, is_right, has_end))
    if labels is not None:
        factor = _relabelled(factor, [str(label) for label in strings_of(labels)])
    return replace(factor, ordered=flag(ordered_result, "ordered_result")), points


def _break_points(numbers: Floats, breaks: Value, check_size: Callable[[float], None]) -> Floats:
    if length(breaks) != 1:
        points = np.sort(as_vector(breaks))
        if len(points) < 2 or not np.all(np.diff(points) > 0):
            raise FormulaError(f"breaks must be distinct numbers, not {listing(points)}.")
        return points
    check_size(count := one_count(breaks, "breaks", 2))
    present = numbers[~np.isnan(numbers)]
    if not len(present) or np.isinf(present).any():
        raise FormulaError("cut() needs finite values to choose its own breaks.")
    low, high = present.min(), present.max()
    margin = ((high - low) or abs(low) or 1) / 1000
    if low == high:
        return np.linspace(low - margin, high + margin, count + 1)
    points = np.linspace(low, high, count + 1)
    points[[0, -1]] = low - margin, high + margin
    return points


def _interval_labels(points: Floats, digits: int, is_right: bool, has_end: bool) -> Levels:
    for precision in range(digits, max(digits, 12) + 1):
        ends = [f"{point + 0:.{precision}g}".replace("inf", "Inf") for point in points]
        if len(set(ends)) == len(ends):
            break
    else:
        return tuple(f"Range_{i}" for i in range(1, len(points)))
    ends = [" Inf" if end == "Inf" else end for end in ends]
    opening, closing = "(]" if is_right else "[)"
    labels = [f"{opening}{a},{b}{closing}" for a, b in pairwise(ends)]
    if has_end:
        end = 0 if is_right else -1
        labels[end] = f"[{labels[end][1:-1]}]"
    return tuple(labels)


@r_function("gl", reach=Reach.COLUMN)
def _gl(
    n: Value,
    k: Value,
    length: Value | None = None,
    labels: Value | None = None,
    *,
    _check_size: Callable[[float], None],
) -> Value:
    count, run = one_count(n, "n", 1), one_count(k, "k", 1)
    size = count * run if length is None else one_count(length, "length")
    _check_size(max(size, count, run))
    factor = Factor(np.arange(size) // run % count, tuple(str(i + 1) for i in range(count)))
    return factor if labels is None else _relabelled(factor, list(map(str, strings_of(labels))))
