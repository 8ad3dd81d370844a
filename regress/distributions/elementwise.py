"""R's rules for functions of several vectors: recycling, missing values and labels."""

from collections.abc import Callable
from math import isnan
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from regress.arguments import number_array
from regress.errors import ArgumentError, warn

# One np.float64, or an array as long as the others in the call. One number stays out of an
# array because numpy is then ten times quicker.
Values: TypeAlias = Any
Kernel: TypeAlias = Callable[..., Values]

NUMBERS = frozenset({float, int, np.float64, np.int64})


def elementwise(kernel: Kernel, rule: str, **arguments: Any) -> Any:
    """Apply `kernel` to the recycled arguments; the result is shaped like the longest.

    A NaN that no missing argument explains gives a warning that states the `rule`.
    """
    given = arguments.values()
    if NUMBERS.issuperset(map(type, given)) and not any(map(isnan, given)):
        with np.errstate(all="ignore"):
            number = float(kernel(*map(np.float64, given)))
        if not isnan(number):
            return number
    arrays = [number_array(name, value) for name, value in arguments.items()]
    if len({array.shape for array in arrays if array.ndim > 1}) > 1:
        shapes = ", ".join(f"{n} is {a.shape}" for n, a in zip(arguments, arrays, strict=True))
        raise ArgumentError(f"matrices must have the same shape, but {shapes}.")
    template, longest = max(
        zip(given, arrays, strict=True),
        key=lambda pair: (pair[1].size or np.inf, pair[1].ndim, _is_labelled(pair[0])),
    )
    columns = [_recycled(array, longest.size) for array in arrays]
    present = ~np.isnan(columns).any(axis=0)
    with np.errstate(all="ignore"):
        result = split(present, kernel, constant(np.nan), *columns)
    if (np.isnan(result) & present).any():
        warn(f"NaNs produced: {rule}.")
    return shaped_like(template, result.reshape(longest.shape, order="F"))


def split(condition: Values, if_true: Kernel, if_false: Kernel, *arguments: Values) -> Values:
    """Like ``np.where``, but each function sees only its own elements of the arguments."""
    if not isinstance(condition, np.ndarray):
        return (if_true if condition else if_false)(*arguments)
    result = np.empty(condition.shape)
    count = np.count_nonzero(condition)
    if count in (0, condition.size):
        result[...] = (if_true if count else if_false)(*arguments)
    else:
        for chosen, function in ((condition, if_true), (~condition, if_false)):
            result[chosen] = function(*(argument[chosen] for argument in arguments))
    return result


def constant(value: float) -> Kernel:
    """The branch of a `split` whose answer is known."""
    return lambda *_: np.float64(value)


def shaped_like(template: Any, values: NDArray[np.float64]) -> Any:
    """`values` as a float, an array, or a pandas object of the template's class and labels."""
    if not _is_labelled(template):
        return values if values.ndim else float(values)
    labelled = template.isna().astype(float)
    labelled.iloc[:] = values
    return labelled


def _is_labelled(value: object) -> bool:
    return isinstance(value, pd.Series | pd.DataFrame)


def _recycled(array: NDArray[np.float64], size: int) -> NDArray[np.float64]:
    flat = array.ravel(order="F")
    return flat if flat.size == size else np.tile(flat, -(-size // max(flat.size, 1)))[:size]
