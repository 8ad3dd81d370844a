"""Which element of one operand meets which of the other: R's rule, or an error."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from regress.errors import DataError
from regress.printing.layout import are_positions
from regress.results.matching import check_order, numbered_rows

_PANDAS = (pd.Series, pd.DataFrame)


class Result:
    """The mark of vectors and matrices that regress returns, as opposed to the user's own."""


class Pair(NamedTuple):
    """Two operands that line up.

    The `holder` has the type, shape and labels of the outcome. The `other` is one value, or has
    the same shape and either the same labels or none, and is never a `Result`.
    """

    holder: Any
    other: Any
    holder_is_left: bool


def as_operand(value: Any) -> Any:
    """A list, range or other library's column as an array, and anything else as it is."""
    if isinstance(value, (*_PANDAS, np.ndarray, np.generic, pd.api.extensions.ExtensionArray)):
        return value
    if isinstance(value, list | tuple | range) or hasattr(value, "__array__"):
        array = np.asarray(value)
        is_mixed = array.dtype == object and array.ndim == 1
        return pd.Series(array).fillna(np.nan).infer_objects().to_numpy() if is_mixed else array
    return value


def only_element(value: Any) -> Any:
    """The one element of a vector or matrix."""
    if isinstance(value, _PANDAS):
        return value.iloc[(0,) * value.ndim]
    return value.flat[0] if isinstance(value, np.ndarray) else value[0]


def pair(left: Any, right: Any, for_mask: bool = False) -> Pair:
    """Line up two operands, of which at least one is a `Result`.

    A mask is for picking rows of the user's data, so `for_mask` prefers their labels to ours.
    """
    left, right = as_operand(left), as_operand(right)
    shapes = getattr(left, "shape", ()), getattr(right, "shape", ())
    if () in shapes:
        return Pair(left, right, True) if shapes[0] else Pair(right, left, False)
    if (left.size == 1) != (right.size == 1):
        if right.size == 1:
            return Pair(left, only_element(right), True)
        return Pair(right, only_element(left), False)
    if left.ndim != right.ndim:
        is_left = left.ndim > right.ndim
        return Pair(*_spread(*((left, right) if is_left else (right, left))), is_left)
    if left.shape[1:] != right.shape[1:]:
        raise _misfit(left, right)
    if len(left) != len(right):
        left, right = _same_rows(left, right)
    is_left = isinstance(left, Result)
    holder, other = (left, right) if is_left else (right, left)
    if not isinstance(other, _PANDAS):
        return Pair(holder, other, is_left)
    other = pd.Series(other, copy=False) if other.ndim == 1 else pd.DataFrame(other, copy=False)
    first, second = (right, left) if for_mask and not isinstance(right, Result) else (left, right)
    for axis, (own, given) in enumerate(zip(first.axes, second.axes, strict=True)):
        if own.equals(given) and own.name is given.name:
            continue
        check_order(given, own, "one operand")
        labels = max(own, given, key=_worth)
        holder, other = holder.set_axis(labels, axis=axis), other.set_axis(labels, axis=axis)
    return Pair(holder, other, is_left)


def _worth(labels: pd.Index) -> int:
    """Real labels are kept before row numbers, and those before ``[1,]``."""
    return 0 if are_positions(labels) else 2 if numbered_rows(labels) is None else 1


def _spread(matrix: Any, vector: Any) -> tuple[Any, Any]:
    """A matrix, and a vector repeated to its shape: down the columns if it fits, else across."""
    if vector.ndim != 1:
        raise _misfit(matrix, vector)
    is_across = len(vector) != len(matrix) and matrix.shape[1:] == vector.shape
    if len(vector) == matrix.size and not is_across and len(vector) != len(matrix):
        return matrix, np.asarray(vector).reshape(matrix.shape, order="F")
    if len(vector) != len(matrix) and not is_across:
        matrix, vector = _same_rows(matrix, vector)
    if isinstance(matrix, pd.DataFrame) and isinstance(vector, pd.Series):
        check_order(vector.index, matrix.axes[is_across], "the vector")
    values = np.asarray(vector)
    values = values if is_across else values.reshape(-1, *[1] * (matrix.ndim - 1))
    return matrix, np.broadcast_to(values, matrix.shape)


def _same_rows(left: Any, right: Any) -> tuple[Any, Any]:
    """Both with all the rows, where a per-row result lacks some that its fit dropped."""
    short, long = (left, right) if len(left) < len(right) else (right, left)
    is_ours = isinstance(short, Result)
    filled = _filled(short, long) if is_ours and _could_be_rows(short.index) else None
    if filled is None:
        raise _misfit(left, right)
    return filled if short is left else filled[::-1]


def _filled(short: Any, long: Any) -> tuple[Any, Any] | None:
    total = numbered_rows(short.index)
    long_total = numbered_rows(long.index) if isinstance(long, _PANDAS) else None
    if total is not None and total == long_total:
        return short.align(long, axis=0)  # type: ignore[no-any-return]
    if total == len(long):
        return short.reindex(pd.RangeIndex(1, len(long) + 1, name=short.index.name)), long
    if total or long_total or not isinstance(long, _PANDAS) or not _could_be_rows(long.index):
        return None
    is_shared = short.index.isin(long.index)
    if is_shared.all():
        return short.reindex(long.index), long
    # Two fits may each lack rows that the other has.
    return short.align(long, axis=0) if isinstance(long, Result) and is_shared.any() else None


def _could_be_rows(labels: pd.Index) -> bool:
    """Not the names of coefficients or quantiles, nor labels that could mean several rows."""
    if len(labels) == 0 or not labels.is_unique or are_positions(labels):
        return False
    return not (labels[0] == "(Intercept)" or str(labels[0]).endswith("%"))


def size_text(value: Any) -> str:
    """``a vector of 3`` or ``a 2 x 2 matrix``."""
    shape = " x ".join(map(str, value.shape))
    return f"a vector of {shape}" if value.ndim == 1 else f"a {shape} matrix"


def _misfit(left: Any, right: Any) -> DataError:
    return DataError(
        f"{size_text(left)} and {size_text(right)} do not fit. Give them one size, with "
        ".loc[...] for labels or .iloc[...] for positions."
    )
