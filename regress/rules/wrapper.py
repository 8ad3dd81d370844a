"""`R(x)`: a value whose brackets and operators follow R's rules."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import wraps
from typing import Any

import numpy as np
import pandas as pd

from regress.base.elements import is_frame
from regress.errors import ArgumentError, FormulaError
from regress.printing.numbers import NOT_A_NUMBER
from regress.rules.cells import is_list
from regress.rules.operating import binary, classed_like, member_of, product, unary
from regress.rules.picking import bracket, dollar, double_bracket, parts_of
from regress.rules.replacing import with_bracket, with_item


def _outside_formulas(method: Callable[..., Any]) -> Callable[..., Any]:
    """The rules are shared with formulas, whose kind of error would mislead here."""

    @wraps(method)
    def guarded(*args: Any) -> Any:
        try:
            with np.errstate(all="ignore"):
                return method(*args)
        except FormulaError as error:
            raise ArgumentError(*error.args) from None

    return guarded


def _operator(symbol: str) -> Callable[["R", Any], Any]:
    return _outside_formulas(lambda self, other: binary(symbol, self.value, other))


def _indices(key: Any) -> tuple[Any, ...]:
    return key if isinstance(key, tuple) else (key,)


@dataclass(frozen=True, eq=False)
class R:
    """A value whose brackets and operators follow R's rules. What they give is a plain value.

    Positions count from 1, negative ones drop, ``a:b`` includes its end and ``:`` is everything.
    Operators pair by position and recycle, and a comparison with NA is NA.

    Parameters
    ----------
    value : object
        A number, vector, matrix, table, data frame, list or result.
    drop : bool, optional
        R's argument of ``[``. False keeps a single row or column as a matrix or frame.

    Examples
    --------
    >>> from regress.rules import R
    >>> x = np.array([10.0, 20.0, 30.0, 40.0])
    >>> show(R(x)[-1])
    [1] 20 30 40
    >>> show(R(x) * [1, -1])
    [1]  10 -20  30 -40
    >>> show(R(x).at[6].set(60))
    [1] 10 20 30 40 NA 60
    """

    value: Any
    drop: bool | None = None

    @_outside_formulas
    def __getitem__(self, key: Any) -> Any:
        return bracket(self.value, _indices(key), self.drop)

    @_outside_formulas
    def item(self, *indices: Any) -> Any:
        """``x[[i]]``: one part of a list or frame, or one element without its name."""
        return double_bracket(self.value, indices)

    def part(self, name: str) -> Any:
        """``x$name``: the part that alone begins with `name`, or None."""
        return dollar(self.value, name)

    @property
    def at(self) -> "_Target":
        """``R(x).at[i].set(value)`` is a copy of x after ``x[i] <- value``."""
        return _Target(self.value)

    @_outside_formulas
    def with_item(self, index: Any, value: Any) -> Any:
        """A copy after ``x[[index]] <- value`` or ``x$name <- value``. None removes the part."""
        return with_item(self.value, (index,), value)

    @_outside_formulas
    def isin(self, table: Any) -> Any:
        """``x %in% table``."""
        return member_of(self.value, table)

    def apply(self, function: Callable[..., Any], *args: Any, **options: Any) -> Any:
        """Such as ``sqrt(x)``: what is undefined prints as NaN, and a `logLik` stays one."""
        with np.errstate(all="ignore"):
            result = function(self.value, *args, **options)
        is_undefined = np.isnan(np.asarray(result)) & ~np.isnan(np.asarray(self.value))
        if isinstance(result, pd.Series | pd.DataFrame):
            return result.mask(is_undefined, NOT_A_NUMBER)
        return classed_like(np.where(is_undefined, NOT_A_NUMBER, result)[()], self.value)

    def __iter__(self) -> Iterator[Any]:
        """What ``for (each in x)`` takes: parts, columns, or elements column by column."""
        if is_frame(self.value) or is_list(self.value):
            return iter(parts_of(self.value)[1])
        return iter(() if self.value is None else np.ravel(np.asarray(self.value), "F").tolist())

    def __matmul__(self, other: Any) -> Any:
        return _outside_formulas(product)(self.value, other)

    def __neg__(self) -> Any:
        return _outside_formulas(unary)("-", self.value)

    def __invert__(self) -> Any:
        return _outside_formulas(unary)("!", self.value)

    __add__, __sub__, __mul__, __truediv__ = map(_operator, "+-*/")
    __pow__, __mod__, __floordiv__ = map(_operator, ("^", "%%", "%/%"))
    __and__, __or__, __lt__, __gt__, __le__, __ge__ = map(
        _operator, ("&", "|", "<", ">", "<=", ">=")
    )
    __eq__, __ne__ = map(_operator, ("==", "!="))


@dataclass(frozen=True, eq=False)
class _Target:
    whole: Any
    indices: tuple[Any, ...] = ()

    def __getitem__(self, key: Any) -> "_Target":
        return _Target(self.whole, _indices(key))

    @_outside_formulas
    def set(self, value: Any) -> Any:
        return with_bracket(self.whole, self.indices, value)
