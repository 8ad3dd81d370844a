"""The FUN of R's loops: a callable, or the name of an operator or of an R function."""

import inspect
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np

from regress.base.conversion import as_value
from regress.base.elements import elements
from regress.base.labels import as_result, like
from regress.base.operators import apply_binary
from regress.base.registry import FUNCTIONS, Reach
from regress.errors import ArgumentError, FormulaError, did_you_mean


def _logical(symbol: str, left: Any, right: Any) -> Any:
    """By R's rules for NA and text, which numpy's comparisons lack."""
    larger = max(left, right, key=np.size)
    flags = as_result(like(larger, apply_binary(symbol, elements(left), elements(right))))
    return flags.tolist()[0] if np.ndim(larger) == 0 else flags


_OPERATORS: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.float_power,
    "%%": np.mod,
    "%/%": np.floor_divide,
    **{
        symbol: partial(_logical, symbol) for symbol in ("&", "|", "==", "!=", "<", ">", "<=", ">=")
    },
}
# Python's own would give an answer that depends on where a NaN stands, and take no na_rm=.
_BUILT_INS = (sum, min, max, range, all, any)
_KEEP_INTEGERS = ("sum", "min", "max", "range", "length")
_SUMMARIES = ("sum", "min", "max", "mean", "median", "sd", "length", "len", "all", "any", "var")
# Short cuts for plain numbers, since a loop may have a great many groups.
_QUICK: dict[str, Callable[[Any], Any]] = {
    "sum": lambda x: x.sum(dtype=np.longdouble),
    "min": np.ndarray.min,
    "max": np.ndarray.max,
}


class _Given(NamedTuple):
    name: str | None
    value: Any


def callback(FUN: Any, args: tuple[Any, ...], options: Mapping[str, Any]) -> Callable[..., Any]:
    """`FUN` with these further arguments. As in R, a keyword may be cut short."""
    function = _resolved(FUN)
    keywords = {_completed(function, name): value for name, value in options.items()}
    return (lambda *data: function(*data, *args, **keywords)) if args or keywords else function


def ignores_names(FUN: Any) -> bool:
    """Whether `FUN` is a common summary, whose answer does not depend on names."""
    is_known = str(getattr(FUN, "__module__", "")).partition(".")[0] in (
        "builtins",
        "regress",
        "numpy",
    )
    name = getattr(FUN, "__name__", None) if is_known else FUN
    return isinstance(name, str) and name in _SUMMARIES


def _resolved(FUN: Any) -> Callable[..., Any]:
    if any(FUN is each for each in _BUILT_INS):
        return _from_table(FUN.__name__)
    if callable(FUN):
        return FUN  # type: ignore[no-any-return]
    if not isinstance(FUN, str):
        raise ArgumentError(
            f"FUN must be a function such as mean, not a value of type {type(FUN).__name__}."
        )
    if FUN in _OPERATORS:
        return _OPERATORS[FUN]
    package = import_module("regress")
    public = getattr(package, FUN.replace(".", "_"), None)
    if inspect.isfunction(public):
        return public
    if FUN not in FUNCTIONS:
        advice = did_you_mean(FUN, [*FUNCTIONS, *dir(package)])
        raise ArgumentError(f"there is no function named {FUN!r}.{advice}")
    return _from_table(FUN)


def _completed(function: Callable[..., Any], keyword: str) -> str:
    with suppress(TypeError, ValueError):
        parameters = inspect.signature(function).parameters
        matches = [name for name in parameters if name.startswith(keyword)]
        takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
        if len(matches) == 1 and not takes_any:
            return matches[0]
    return keyword


def _from_table(name: str) -> Callable[..., Any]:
    """The function that a formula would call by this name, for Python's values."""
    function = FUNCTIONS[name]

    def read(given: _Given) -> Any:
        return given.value if function.takes_objects else as_value(given.value)

    def call(*args: Any, **options: Any) -> Any:
        if name in _QUICK and len(args) == 1 and not options:
            (x,) = args
            if type(x) is np.ndarray and x.dtype == np.float64 and x.size:
                return float(_QUICK[name](x))
        given = [*(_Given(None, each) for each in args), *map(_Given._make, options.items())]
        try:
            dots, named = function.match(name, given)
            tagged = [(each.name or "", read(each)) for each in dots]
            result = function.call(tagged, {key: read(each) for key, each in named.items()}, None)
        except FormulaError as error:
            raise ArgumentError(*error.args) from None
        result = as_result(result[0] if function.reach is Reach.LEARNED else result)
        if name in _KEEP_INTEGERS and all(np.asarray(each).dtype.kind in "iub" for each in args):
            result = result.astype(np.int64) if (np.abs(result) < 2**53).all() else result
        return result.item() if isinstance(result, np.ndarray) and result.size == 1 else result

    return call
