"""Functions that work row by row."""

from collections.abc import Callable
from functools import reduce

import numpy as np
import pandas as pd
from scipy import special

from regress.errors import FormulaError, listing, warn
from regress.language.functions.registry import Reach, r_function
from regress.language.operators import apply_binary, elementwise, parse_dates, recycle
from regress.language.values import (
    SECONDS_A_DAY,
    Coded,
    Dates,
    Factor,
    Floats,
    Logical,
    Text,
    Value,
    as_logical,
    as_text,
    as_vector,
    flag,
    is_missing,
    one_count,
    one_string,
    strings_of,
    text_from,
)
from regress.printing.numbers import round_decimals, signif

_PLAIN: dict[str, Callable[[Floats], Floats]] = {
    **{name: getattr(np, name) for name in ("abs", "sqrt", "exp", "expm1", "floor", "trunc")},
    **{name: getattr(np, name) for name in ("log2", "log10", "log1p", "sign")},
    **{name: getattr(np, name) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    **{f"a{name}": getattr(np, f"arc{name}") for name in ("sin", "cos", "tan")},
    **{f"a{name}": getattr(np, f"arc{name}") for name in ("sinh", "cosh", "tanh")},
    **dict.fromkeys(("logit", "qlogis"), special.logit),
    **dict.fromkeys(("ilogit", "plogis"), special.expit),
    "ceiling": np.ceil,
    "gamma": special.gamma,
    "lgamma": special.gammaln,
    "factorial": lambda x: special.gamma(x + 1),
    "pnorm": special.ndtr,
    "qnorm": special.ndtri,
}


def _register_plain(name: str, function: Callable[[Floats], Floats]) -> None:
    r_function(name, reach=Reach.ROW)(lambda x: _warning_of_nan(name, function, x))


def _warning_of_nan(name: str, function: Callable[..., Floats], x: Value, *more: Value) -> Value:
    result = elementwise(function, x, *more)
    lost = int(is_missing(result).sum() - is_missing(x).sum())
    if lost > 0:
        warn(f"NaNs produced: {name}() is not defined for {lost} of its values.")
    return result


for _name, _function in _PLAIN.items():
    _register_plain(_name, _function)


@r_function("log", reach=Reach.ROW)
def _log(x: Value, base: Value | None = None) -> Value:
    if base is None:
        return _warning_of_nan("log", np.log, x)
    exact = {(2,): np.log2, (10,): np.log10}.get(tuple(as_vector(base)[:2]))
    if exact:
        return _warning_of_nan("log", exact, x)
    return _warning_of_nan("log", lambda x, base: np.log(x) / np.log(base), x, base)


@r_function("atan2", reach=Reach.ROW)
def _atan2(y: Value, x: Value) -> Value:
    return elementwise(np.arctan2, y, x)


@r_function("round", reach=Reach.FIRST)
def _round(x: Value, digits: Value | None = None) -> Value:
    decimals = 0 if digits is None else one_count(digits, "digits", -300)
    return elementwise(lambda numbers: round_decimals(numbers, decimals), x)


@r_function("signif", reach=Reach.FIRST)
def _signif(x: Value, digits: Value | None = None) -> Value:
    count = 6 if digits is None else one_count(digits, "digits")
    return elementwise(lambda numbers: np.array([signif(each, count) for each in numbers]), x)


@r_function("np.power", reach=Reach.ROW)
def _power(x: Value, exponent: Value) -> Value:
    return apply_binary("^", x, exponent)


@r_function("np.square", reach=Reach.ROW)
def _square(x: Value) -> Value:
    return elementwise(np.square, x)


@r_function("I", "offset", "identity", reach=Reach.ROW)
def _identity(x: Value) -> Value:
    return x


@r_function("pmin", reach=Reach.ROW)
def _pmin(*values: Value, na_rm: Value | None = None) -> Value:
    least = np.fmin if flag(na_rm, "na.rm") else np.minimum
    return elementwise(lambda *arrays: reduce(least, arrays), *values)


@r_function("pmax", reach=Reach.ROW)
def _pmax(*values: Value, na_rm: Value | None = None) -> Value:
    greatest = np.fmax if flag(na_rm, "na.rm") else np.maximum
    return elementwise(lambda *arrays: reduce(greatest, arrays), *values)


@r_function("ifelse", reach=Reach.ROW)
def _ifelse(test: Value, yes: Value, no: Value) -> Value:
    if isinstance(yes, Factor) or isinstance(no, Factor):
        raise FormulaError(
            "ifelse() would turn the factor into its codes; wrap it in as.character(), "
            "or in as.numeric() if the codes are meant."
        )
    condition = as_vector(test)
    is_text = isinstance(yes, Text) or isinstance(no, Text)
    branches = [strings_of(each) if is_text else as_vector(each) for each in (yes, no)]
    if len(condition) and not all(map(len, branches)):
        raise FormulaError("ifelse() needs a value for both yes and no.")
    chosen = np.where(condition != 0, *(np.resize(each, len(condition)) for each in branches))
    chosen[np.isnan(condition)] = None if is_text else np.nan
    if is_text:
        return text_from(chosen)
    return Logical(chosen) if isinstance(yes, Logical) and isinstance(no, Logical) else chosen


@r_function("is.na", reach=Reach.ROW)
def _is_na(x: Value) -> Value:
    return as_logical(is_missing(x))


@r_function("is.finite", reach=Reach.ROW)
def _is_finite(x: Value) -> Value:
    return as_logical(np.isfinite(as_vector(x)))


@r_function("xor", reach=Reach.ROW)
def _xor(x: Value, y: Value) -> Value:
    return apply_binary("!=", _as_logical(x), _as_logical(y))


@r_function("as.numeric", "as.double", reach=Reach.ROW)
def _as_numeric(x: Value) -> Floats:
    if isinstance(x, Factor):
        return x.lookup(np.arange(1.0, len(x.levels) + 1), np.nan)
    if not isinstance(x, Text):
        return as_vector(x)
    numbers = pd.to_numeric(pd.Series(x.levels, dtype=object), errors="coerce").to_numpy(float)
    unread = set(x.used_levels()) & {x.levels[i] for i in np.flatnonzero(np.isnan(numbers))}
    if unread:
        warn(f"NAs introduced by coercion: as.numeric() cannot read {listing(sorted(unread))}.")
    return x.lookup(numbers, np.nan)


@r_function("as.integer", reach=Reach.ROW)
def _as_integer(x: Value) -> Value:
    whole = np.trunc(_as_numeric(x))
    return whole.astype(np.int64) if np.all(np.abs(whole) < 2**53) else whole


@r_function("as.logical", reach=Reach.ROW)
def _as_logical(x: Value) -> Value:
    if isinstance(x, Coded):
        meanings = {"true": 1.0, "t": 1.0, "false": 0.0, "f": 0.0}
        return Logical(x.lookup([meanings.get(each.lower(), np.nan) for each in x.levels], np.nan))
    return as_logical(as_vector(x) != 0, np.isnan(as_vector(x)))


@r_function("as.character", reach=Reach.ROW)
def _as_character(x: Value) -> Value:
    return as_text(x)


@r_function("as.Date", reach=Reach.FIRST)
def _as_date(x: Value, format: Value | None = None) -> Value:
    if isinstance(x, Coded):
        x = parse_dates(x, None if format is None else one_string(format, "format"))
    elif format is not None:
        raise FormulaError("format is for reading text, and this is not text.")
    days = x.in_unit(SECONDS_A_DAY).values if isinstance(x, Dates) else as_vector(x)
    return Dates(np.floor(days), SECONDS_A_DAY)


def _register_rewording(name: str, reword: Callable[[str], str]) -> None:
    def function(x: Value) -> Value:
        text = as_text(x)
        return text_from(
            text.lookup(np.array([reword(each) for each in text.levels], object), None)
        )

    r_function(name, reach=Reach.ROW)(function)


_register_rewording("tolower", str.lower)
_register_rewording("toupper", str.upper)
_register_rewording("trimws", str.strip)


@r_function("paste", reach=Reach.ROW)
def _paste(*values: Value, sep: Value | None = None) -> Value:
    separator = " " if sep is None else one_string(sep, "sep")
    rows = zip(*recycle(*map(strings_of, values)), strict=True)
    return text_from([separator.join("NA" if s is None else s for s in row) for row in rows])


@r_function("paste0", reach=Reach.ROW)
def _paste0(*values: Value) -> Value:
    return _paste(*values, sep=text_from([""]))
