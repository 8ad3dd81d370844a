"""Operators and numpy's functions on results, with R's meaning."""

import operator
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.errors import ArgumentError, DataError
from regress.printing.numbers import NOT_A_NUMBER
from regress.results.matching import labels_for
from regress.results.pairing import Pair, Result, only_element, pair

_ARITHMETIC = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow")
_LOGIC = ("and", "or", "xor")
# Each with the comparison that it is when the operands change sides.
_COMPARISONS = {"eq": "eq", "ne": "ne", "lt": "gt", "le": "ge", "gt": "lt", "ge": "le"}
_OPERATORS: dict[object, str] = {
    np.add: "add",
    np.subtract: "sub",
    np.multiply: "mul",
    np.divide: "truediv",
    np.floor_divide: "floordiv",
    np.remainder: "mod",
    np.power: "pow",
    np.equal: "eq",
    np.not_equal: "ne",
    np.less: "lt",
    np.less_equal: "le",
    np.greater: "gt",
    np.greater_equal: "ge",
    np.bitwise_and: "and",
    np.bitwise_or: "or",
    np.bitwise_xor: "xor",
    np.logical_and: "and",
    np.logical_or: "or",
    np.logical_xor: "xor",
}
_TAKE_NUMBERS = (np.linspace, np.geomspace, np.logspace)


def _pandas_type(value: Any) -> Any:
    return pd.Series if value.ndim == 1 else pd.DataFrame


def _kinds(value: Any) -> set[str]:
    if isinstance(value, pd.DataFrame):
        return {dtype.kind for dtype in value.dtypes}
    return {value.dtype.kind if hasattr(value, "dtype") else np.asarray(value).dtype.kind}


def _as_number(value: Any, as_double: bool) -> Any:
    """TRUE counts as 1, where numpy would take ``+`` for "or". None is NA."""
    if value is None or value is pd.NA:
        return np.nan
    kinds = _kinds(value)
    if kinds != {"b"} and not (as_double and kinds <= set("biu")):
        return value
    if not hasattr(value, "astype"):
        return float(value) if as_double else int(value)
    return value.astype(float if as_double or np.asarray(pd.isna(value)).any() else int)


def _as_logical(value: Any) -> Any:
    """A number is TRUE unless it is 0, where numpy would combine its bits."""
    if not _kinds(value) <= set("iuf"):
        return value
    if isinstance(value, np.ndarray) and value.ndim == 1 and np.isnan(value).any():
        return _as_logical(pd.Series(value)).array
    if not isinstance(value, pd.Series | pd.DataFrame):
        return value != 0
    return _with_missing(value.ne(0), np.asarray(value.isna()))


def _with_missing(answers: Any, is_missing: Any) -> Any:
    return answers.astype("boolean").mask(is_missing) if is_missing.any() else answers


def _either_missing(holder: Any, other: Any) -> Any:
    return np.asarray(pd.isna(holder)) | np.asarray(pd.isna(other))


def _marked(outcome: Any, holder: Any, other: Any = 0) -> Any:
    """`outcome` with R's NaN, not NA, where numbers gave no number."""
    if not isinstance(outcome, Result) or _kinds(outcome) != {"f"}:
        return outcome
    values = np.asarray(outcome)
    if values.dtype != np.float64 or not (is_nan := np.isnan(values)).any():
        return outcome
    values = np.where(is_nan & ~_either_missing(holder, other), NOT_A_NUMBER, values)
    return outcome._constructor(values, *outcome.axes).__finalize__(outcome)  # type: ignore[attr-defined]


def _apply(name: str, operands: Pair) -> Any:
    holder, other, holder_is_left = operands
    if name in _LOGIC:
        holder, other = _as_logical(holder), _as_logical(other)
    elif name in _ARITHMETIC:
        holder, other = _as_number(holder, name == "pow"), _as_number(other, False)
    if not isinstance(holder, pd.Series | pd.DataFrame):
        function = getattr(operator, f"__{name}__")
        return function(holder, other) if holder_is_left else function(other, holder)
    method = name if holder_is_left else _COMPARISONS.get(name, f"r{name}")
    outcome = getattr(_pandas_type(holder), f"__{method}__")(holder, other)
    if outcome is NotImplemented or not isinstance(holder, Result):
        return outcome
    if name in _COMPARISONS:
        return _with_missing(outcome, _either_missing(holder, other))
    return _marked(outcome, holder, other)


def operate(name: str, left: Any, right: Any) -> Any:
    """``left + right`` for the `name` "add", and so for each of Python's operators."""
    if getattr(right, "__pandas_priority__", 0) > Arithmetic.__pandas_priority__:
        return NotImplemented
    return _apply(name, pair(left, right, for_mask=name not in _ARITHMETIC))


def _elementwise(ufunc: np.ufunc, inputs: tuple[Any, ...], options: dict[str, Any]) -> Any:
    holder, operands = inputs[0], inputs
    other: Any = 0
    if len(inputs) == 2:
        holder, other, holder_is_left = pair(*inputs)
        other = np.asarray(other) if isinstance(other, pd.Series | pd.DataFrame) else other
        operands = (holder, other) if holder_is_left else (other, holder)
    if not isinstance(holder, Result):
        return ufunc(*operands, **options)
    base = _pandas_type(holder).__array_ufunc__
    return _marked(base(holder, ufunc, "__call__", *operands, **options), holder, other)


def _bare(value: Any) -> Any:
    return np.asarray(value) if isinstance(value, Result) else value


class Arithmetic(Result):
    """What makes a pandas subclass compute as R's vectors and matrices do. It comes first."""

    # Above pandas' own, so that a plain Series or DataFrame on the left hands over to us.
    __pandas_priority__ = 4500
    __array_priority__ = 1500
    __hash__ = None  # type: ignore[assignment]

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

    def _number(self) -> Any:
        if self.size != 1:
            raise TypeError(f"only a result of one element is a number; this has {self.size}.")
        return only_element(self)

    def __float__(self) -> float:
        return float(self._number())

    def __int__(self) -> int:
        return int(self._number())

    def __index__(self) -> int:
        number = self._number()
        if not isinstance(number, np.integer | np.floating) or not float(number).is_integer():
            raise TypeError(f"{number} is not a whole number.")
        return int(number)

    def __bool__(self) -> bool:
        if self.size != 1:
            raise ArgumentError(
                f"a condition needs one value, not {self.size}: use .any() or .all()."
            )
        if pd.isna(value := only_element(self)):
            raise DataError("a condition is NA, where True or False is needed.")
        return bool(value)

    def __format__(self, spec: str) -> str:
        return format(self._number(), spec) if spec else str(self)

    def __copy__(self) -> Any:
        return self._whole(self.copy())

    def __deepcopy__(self, memo: Any = None) -> Any:
        return self._whole(self.copy())

    def _whole(self, cells: Any) -> Any:
        """A copy is the same kind of result. pandas would make it plain, as it does a slice."""
        same = type(self)(cells)  # type: ignore[call-arg]
        for name in self._metadata:
            if name in vars(self):
                object.__setattr__(same, name, vars(self)[name])
        return same

    def __neg__(self) -> Any:
        return _pandas_type(self).__neg__(_as_number(self, as_double=False))

    def __divmod__(self, other: Any) -> tuple[Any, Any]:
        return operate("floordiv", self, other), operate("mod", self, other)

    def __rdivmod__(self, other: Any) -> tuple[Any, Any]:
        return operate("floordiv", other, self), operate("mod", other, self)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        if method == "outer":
            return ufunc.outer(*map(np.asarray, inputs), **options)
        if method != "__call__" or len(inputs) > 2 or (ufunc.signature and ufunc is not np.matmul):
            return _pandas_type(self).__array_ufunc__(self, ufunc, method, *inputs, **options)
        if "out" in options:
            return self._into(ufunc, inputs, options)
        if ufunc is np.matmul:
            return self._product(*inputs)
        if ufunc in _OPERATORS and not options:
            return operate(_OPERATORS[ufunc], *inputs)
        return _elementwise(ufunc, inputs, options)

    def _into(self, ufunc: np.ufunc, inputs: tuple[Any, ...], options: dict[str, Any]) -> Any:
        """``array -= result``, and other calls with ``out=``."""
        if any(isinstance(each, Result) for each in options["out"]):
            return _pandas_type(self).__array_ufunc__(self, ufunc, "__call__", *inputs, **options)
        if len(inputs) == 2 and ufunc is not np.matmul:
            holder, other, holder_is_left = pair(*inputs)
            inputs = (holder, other) if holder_is_left else (other, holder)
        return ufunc(*map(_bare, inputs), **options)

    def __array_function__(self, function: Any, types: Any, args: Any, options: Any) -> Any:
        if function is np.clip and len(args) == 3 and not options:
            value, low, high = args
            value = value if low is None else np.maximum(value, low)
            return value if high is None else np.minimum(value, high)
        if function in _TAKE_NUMBERS:
            args = [x._number() if isinstance(x, Arithmetic) and x.size == 1 else x for x in args]
        return np.empty(0).__array_function__(function, (np.ndarray,), tuple(args), options)

    def __matmul__(self, other: Any) -> Any:
        return self._product(self, other)

    def __rmatmul__(self, other: Any) -> Any:
        return self._product(other, self)

    def dot(self, other: Any) -> Any:
        """The matrix product, also ``@``. As in R, only the sizes need agree."""
        return self._product(self, other)

    def reindex(self, *args: Any, **options: Any) -> Any:
        """As in pandas, but labels that only number the rows go by position."""
        base = _pandas_type(self).reindex
        target = args[0] if args else options.get("index")
        is_plain = all(options.get(key) is None for key in ("fill_value", "method", "level"))
        if isinstance(target, pd.Index) and is_plain and options.get("axis") in (None, 0, "index"):
            sources = labels_for(self.index, target)
            if sources is not None:
                columns = {"columns": options["columns"]} if "columns" in options else {}
                return base(self, index=sources, **columns).set_axis(target)
        return base(self, *args, **options)


def _forward(name: str) -> Callable[[Any, Any], Any]:
    return lambda self, other: operate(name, self, other)


def _reflected(name: str) -> Callable[[Any, Any], Any]:
    return lambda self, other: operate(name, other, self)


def _in_place(original: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """Line a result up for ``plain -= result``.

    pandas' in-place operators, unlike the others, cannot hand over to the right operand, so they
    are wrapped. With any other operand they do what they did.
    """

    @wraps(original)
    def method(self: Any, other: Any) -> Any:
        if not isinstance(other, Result):
            return original(self, other)
        holder, operand, holder_is_left = pair(self, other)
        if holder.shape != self.shape:
            return NotImplemented
        return original(self, operand if holder_is_left else np.asarray(holder))

    return method


for _name in (*_ARITHMETIC, *_LOGIC, *_COMPARISONS):
    setattr(Arithmetic, f"__{_name}__", _forward(_name))
for _name in (*_ARITHMETIC, *_LOGIC):
    setattr(Arithmetic, f"__r{_name}__", _reflected(_name))
    # As in R, ``b -= 1`` makes a new b, and leaves alone the record that b was taken from.
    setattr(Arithmetic, f"__i{_name}__", _forward(_name))
    for _type in (pd.Series, pd.DataFrame):
        setattr(_type, f"__i{_name}__", _in_place(getattr(_type, f"__i{_name}__")))
