"""Functions that work row by row."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from regress.base.conversion import as_value
from regress.base.operators import apply_binary, elementwise, recycle
from regress.base.registry import Reach, r_function
from regress.base.values import (
    Coded,
    Dates,
    Factor,
    Floats,
    Logical,
    Matrix,
    Text,
    Value,
    as_logical,
    as_text,
    as_vector,
    flag,
    flat,
    is_missing,
    one_count,
    one_number,
    strings_of,
    text_from,
    with_array,
)
from regress.errors import FormulaError, listing, warn
from regress.printing.numbers import round_decimals, signif

_PLAIN: dict[str, Callable[[Floats], Floats]] = {
    **{name: getattr(np, name) for name in ("abs", "sqrt", "exp", "expm1", "floor", "trunc")},
    **{name: getattr(np, name) for name in ("log2", "log10", "log1p", "sign")},
    **{name: getattr(np, name) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    **{f"a{name}": getattr(np, f"arc{name}") for name in ("sin", "cos", "tan")},
    **{f"a{name}": getattr(np, f"arc{name}") for name in ("sinh", "cosh", "tanh")},
    "logit": special.logit,
    "ilogit": special.expit,
    "ceiling": np.ceil,
    "gamma": special.gamma,
    "lgamma": special.gammaln,
    "factorial": lambda x: special.gamma(x + 1),
    "lfactorial": lambda x: special.gammaln(x + 1),
    # Exactly zero at the multiples where sin(pi * x) is only nearly so.
    "sinpi": lambda x: special.sindg(180 * x),
    "cospi": lambda x: special.cosdg(180 * x),
}
_TRUTH = {
    **dict.fromkeys(("TRUE", "true", "True", "T"), 1.0),
    **dict.fromkeys(("FALSE", "false", "False", "F"), 0.0),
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


@r_function("log", "logb", reach=Reach.ROW)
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


@r_function("choose", reach=Reach.ROW)
def _choose(n: Value, k: Value) -> Value:
    return elementwise(lambda n, k: special.binom(n, np.round(k)), n, k)


@r_function("bcPower", reach=Reach.FIRST)
def _box_cox(U: Value, lambda_: Value) -> Value:
    if np.any(as_vector(U) <= 0):
        raise FormulaError("bcPower() needs values above zero.")
    power = one_number(lambda_, "lambda")
    return elementwise(lambda x: special.boxcox(x, power), U)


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


def _register_parallel(name: str, strict: np.ufunc, skipping: np.ufunc) -> None:
    def function(*values: Value, na_rm: Value | None = None) -> Value:
        choose = skipping if flag(na_rm, "na.rm") else strict
        result = elementwise(lambda *arrays: reduce(choose, arrays), *values)
        return with_array(values[0], as_vector(result)) if isinstance(values[0], Dates) else result

    r_function(name, reach=Reach.ROW)(function)


_register_parallel("pmin", np.minimum, np.fmin)
_register_parallel("pmax", np.maximum, np.fmax)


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
    return as_logical(is_missing(flat(x)))


@r_function("complete.cases", reach=Reach.ROW, takes_objects=True)
def _complete_cases(*values: Any) -> Value:
    gaps = [
        each.isna().to_numpy().any(axis=1)
        if isinstance(each, pd.DataFrame)
        else is_missing(as_value(each))
        for each in values
    ]
    return as_logical(~np.any(recycle(*gaps), axis=0))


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
    unread -= {"", "NA"}
    if unread:
        warn(f"NAs introduced by coercion: as.numeric() cannot read {listing(sorted(unread))}.")
    return x.lookup(numbers, np.nan)


@r_function("as.vector", reach=Reach.ROW)
def _as_plain_vector(x: Value) -> Value:
    if isinstance(x, Coded):
        return as_text(x)
    return as_vector(x) if isinstance(x, Matrix | Dates) else x


@r_function("unclass", reach=Reach.ROW)
def _unclass(x: Value) -> Value:
    return _as_numeric(x) if isinstance(x, Factor | Dates) else x


@r_function("as.integer", reach=Reach.ROW)
def _as_integer(x: Value) -> Value:
    whole = np.trunc(_as_numeric(x))
    return whole.astype(np.int64) if np.all(np.abs(whole) < 2**53) else whole


@r_function("as.logical", reach=Reach.ROW)
def _as_logical(x: Value) -> Value:
    if isinstance(x, Coded):
        return Logical(x.lookup([_TRUTH.get(each, np.nan) for each in x.levels], np.nan))
    return as_logical(as_vector(x) != 0, np.isnan(as_vector(x)))


@r_function("as.character", reach=Reach.ROW)
def _as_character(x: Value) -> Value:
    return as_text(x)
