"""The mathematical functions of formulas. Python callers have numpy for these."""

from collections.abc import Callable

import numpy as np
from scipy import special

from regress.base.operators import apply_binary, elementwise
from regress.base.registry import Reach, r_function
from regress.base.values import (
    Floats,
    Value,
    as_vector,
    is_missing,
    one_number,
)
from regress.errors import FormulaError, warn

_PLAIN: dict[str, Callable[[Floats], Floats]] = {
    **{name: getattr(np, name) for name in ("abs", "sqrt", "exp", "expm1", "floor", "trunc")},
    **{name: getattr(np, name) for name in ("log2", "log10", "log1p", "sign")},
    **{name: getattr(np, name) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    **{f"a{name}": getattr(np, f"arc{name}") for name in ("sin", "cos", "tan")},
    **{f"a{name}": getattr(np, f"arc{name}") for name in ("sinh", "cosh", "tanh")},
    "logit": special.logit,
    "ilogit": special.expit,
    "ceiling": np.ceil,
    "lfactorial": lambda x: special.gammaln(x + 1),
    # Exactly zero at the multiples where sin(pi * x) is only nearly so.
    "sinpi": lambda x: special.sindg(180 * x),
    "cospi": lambda x: special.cosdg(180 * x),
}


def _register_plain(name: str, function: Callable[[Floats], Floats]) -> None:
    r_function(name, reach=Reach.ROW)(lambda x: warning_of_nan(name, function, x))


def warning_of_nan(name: str, function: Callable[..., Floats], x: Value, *more: Value) -> Value:
    """`function` of each number, with a warning if it is not defined for some."""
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
        return warning_of_nan("log", np.log, x)
    exact = {(2,): np.log2, (10,): np.log10}.get(tuple(as_vector(base)[:2]))
    if exact:
        return warning_of_nan("log", exact, x)
    return warning_of_nan("log", lambda x, base: np.log(x) / np.log(base), x, base)


@r_function("atan2", reach=Reach.ROW)
def _atan2(y: Value, x: Value) -> Value:
    return elementwise(np.arctan2, y, x)


@r_function("bcPower", reach=Reach.FIRST)
def _box_cox(U: Value, lambda_: Value) -> Value:
    if np.any(as_vector(U) <= 0):
        raise FormulaError("bcPower() needs values above zero.")
    power = one_number(lambda_, "lambda")
    return elementwise(lambda x: special.boxcox(x, power), U)


@r_function("np.power", reach=Reach.ROW)
def _power(x: Value, exponent: Value) -> Value:
    return apply_binary("^", x, exponent)


@r_function("np.square", reach=Reach.ROW)
def _square(x: Value) -> Value:
    return elementwise(np.square, x)


@r_function("I", "offset", "identity", reach=Reach.ROW)
def _identity(x: Value) -> Value:
    return x
