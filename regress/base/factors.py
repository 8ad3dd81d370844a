"""Making factors from R's values. The functions that users call are in `categories`."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd

from regress.base.collation import sort_text
from regress.base.limits import check_size
from regress.base.operators import recycle
from regress.base.values import (
    Coded,
    Factor,
    Logical,
    LongIntegers,
    Text,
    Value,
    array_of,
    as_text,
    as_vector,
    compact,
    flag,
    flat,
    is_missing,
    labelled,
    one_count,
    one_string,
    strings_of,
    with_array,
)
from regress.errors import DataError, FormulaError, did_you_mean, listing

Levels = tuple[str, ...]
_NA = Logical(np.array([np.nan]))


def _in_level_order(x: Value) -> Text:
    """`x` as text, with the levels that ``factor(x)`` has: the values that occur, in order."""
    if isinstance(x, Coded):
        levels = tuple(x.used_levels() if isinstance(x, Factor) else sort_text(x.used_levels()))
        return Text(x.codes_in(levels), levels)
    if isinstance(x, LongIntegers) and x.labels:
        return x.labels
    numbers = array_of(flat(x))
    codes, distinct = pd.factorize(
        as_vector(x) if numbers.dtype.kind == "f" else numbers, sort=True
    )
    labels = as_text(compact(as_text(with_array(flat(x), distinct))))
    return Text(np.append(labels.values, np.int32(-1)).astype(np.int32)[codes], labels.levels)


def with_na_level(text: Coded) -> Text:
    """Missing values as a level of their own, the last."""
    return labelled(np.where(text.values < 0, len(text.levels), text.values), (*text.levels, "NA"))


def respelled(text: Text, levels: Levels) -> Text:
    """Labels of numbers, spelled as `levels` spells the same numbers."""

    def number(label: str) -> float | str:
        try:
            return int(label) if label.lstrip("-").isdigit() else float(label)
        except ValueError:
            return label

    if text.levels == levels or set(text.levels) <= set(levels):
        return text
    spelling = {number(level): level for level in levels}
    return replace(text, levels=tuple(spelling.get(number(each), each) for each in text.levels))


def make_factor(
    x: Value,
    levels: Value | None = None,
    labels: Value | None = None,
    ordered: Value | None = None,
    *,
    exclude: Value | None = _NA,
    _state: Levels | None = None,
) -> tuple[Factor, Levels]:
    """R's ``factor``, and the values that its levels stand for."""
    text = _in_level_order(x) if levels is None and _state is None else as_text(x)
    keeps_na = exclude is None or not is_missing(exclude).any()
    if keeps_na and is_missing(text).any():
        text = with_na_level(text)
    if levels is not None:
        given = with_na_level(as_text(levels)) if keeps_na else levels
        values = tuple(each for each in strings_of(given) if each is not None)
        if len(set(values)) < len(values):
            raise FormulaError(f"levels must not repeat: {listing(values)}.")
    else:
        values = text.levels if _state is None else _state
    if not isinstance(x, Coded):
        text = respelled(text, values)
    if exclude is not None and not is_missing(exclude).all():
        names = set(respelled(as_text(exclude), text.levels).used_levels())
        values = tuple(each for each in values if each not in names)
        others = tuple(each for each in text.levels if each not in names)
        text = Text(text.codes_in(others), others)
    factor = Factor(text.codes_in(values), values)
    if levels is None and _state is not None:
        refuse_new_levels(text, factor, "the factor")
    if labels is not None:
        factor = relabelled(factor, labels)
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


def relabelled(factor: Factor, names: Value) -> Factor:
    """`factor` with other names for its levels; one name is numbered, and equal ones merge."""
    labels, count = (
        ["NA" if each is None else each for each in strings_of(names)],
        len(factor.levels),
    )
    if len(labels) == 1 and count > 1:
        labels = [f"{labels[0]}{i + 1}" for i in range(count)]
    if len(labels) != count:
        raise FormulaError(
            f"there are {len(labels)} labels for the {count} levels {listing(factor.levels)}."
        )
    merged = labelled(factor.values, labels)
    return Factor(merged.values, merged.levels)


def as_factor(x: Value, *, _state: Levels | None = None) -> tuple[Factor, Levels]:
    """R's ``as.factor``, which keeps a factor's unused levels."""
    return (x, x.levels) if isinstance(x, Factor) else make_factor(x, _state=_state)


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


def cross(factors: list[Factor], separator: str, last_fastest: bool) -> Factor:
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
