"""Python's containers to R's vectors, and back."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from regress.base.values import (
    MAX_LABELLED,
    SECONDS_A_DAY,
    Coded,
    Dates,
    Factor,
    Logical,
    LongIntegers,
    Matrix,
    Text,
    Value,
    array_of,
    as_numbers,
    strings_of,
    text_from,
)
from regress.errors import DataError, FormulaError
from regress.printing.containers import label_text
from regress.results.arrays import NamedArray

_VALUES = (LongIntegers, Logical, Dates, Coded, Matrix)
_NUMBERS = ("integer", "integer-na", "floating", "mixed-integer-float", "decimal")
_TEXTS = ("string", "mixed", "mixed-integer", "period", "interval", "time")


@dataclass(frozen=True, repr=False)
class _Coding:
    """A factor's contrasts. As the name of its categories, pandas carries them with the column."""

    levels: tuple[str, ...]
    contrasts: object

    def __repr__(self) -> str:
        return "with contrasts"


def as_value(thing: Any, name: str = "the value") -> Value:
    """Any column, array, list or scalar as the R vector it stands for. Arrays may be shared."""
    if isinstance(thing, _VALUES):
        return thing  # type: ignore[return-value]
    if isinstance(thing, pd.Series):
        return _from_series(thing, name)
    if type(thing) is np.ndarray and thing.ndim == 1 and thing.dtype.kind in "fiu":
        return thing
    if type(thing) is float:
        return np.array([thing])
    if isinstance(thing, pd.DataFrame):
        return _from_frame(thing, name)
    if isinstance(thing, NamedArray) and set(thing.shape[1:]) == {1}:
        return as_value(thing.values.ravel(), name)
    if is_polars(thing) and hasattr(thing, "dtype"):
        return _from_series(series_from_polars(thing), name)
    if pd.api.types.is_scalar(thing) and thing is not None:
        return _from_series(pd.Series([thing]), name)
    sequences = (list, tuple, range, np.ndarray, pd.Index, pd.api.extensions.ExtensionArray)
    if hasattr(type(thing), "compute"):
        raise DataError(
            f"{name} is Dask data, and its rows are needed here; call .compute() first."
        )
    if inspect.ismethod(thing):
        raise DataError(f"{name} is a method; call it, as in m.{thing.__name__}().")
    if not isinstance(thing, sequences):
        raise DataError(f"{name} is not a vector or matrix, but of type {type(thing).__name__}.")
    if isinstance(thing, np.ndarray) and thing.ndim != 1:
        if thing.ndim > 2:
            raise DataError(f"{name} has {thing.ndim} dimensions; a matrix has 2.")
        if thing.ndim == 0:
            return as_value(thing.item(), name)
        return Matrix(_from_frame(pd.DataFrame(thing), name).values)
    return _from_series(pd.Series(thing), name)


def _from_series(column: pd.Series, name: str) -> Value:
    dtype = column.dtype
    if isinstance(dtype, np.dtype) and dtype.kind in "fiu":
        return column.values  # type: ignore[no-any-return]
    if isinstance(dtype, pd.CategoricalDtype):
        return _from_categorical(column.array)
    if isinstance(dtype, pd.ArrowDtype) and str(dtype).startswith("dictionary"):
        if dtype.pyarrow_dtype.ordered:
            return _from_categorical(column.array.__arrow_array__().to_pandas().array)
        return text_from(column.astype(object))
    if isinstance(dtype, pd.StringDtype) or dtype.kind == "U":
        return text_from(column)
    kind = pd.api.types.infer_dtype(column, skipna=True)
    if dtype.kind == "b" or kind == "boolean" or (kind == "empty" and dtype.kind == "O"):
        return Logical(column.to_numpy(float, na_value=np.nan))
    if kind == "integer" and dtype.kind in "iu" and not column.hasnans:
        return column.to_numpy(np.uint64 if dtype.kind == "u" else np.int64)  # type: ignore[no-any-return]
    if kind in ("integer", "integer-na") and MAX_LABELLED <= _largest(column) < 2**64:
        return _from_long_integers(column)
    if dtype.kind == "f" and dtype.itemsize == 4:
        return column.to_numpy(np.float32, na_value=np.nan)  # type: ignore[no-any-return]
    if dtype.kind in "fiu" or kind in _NUMBERS or (kind.startswith("mixed") and _are_real(column)):
        try:
            return column.to_numpy(float, na_value=np.nan)  # type: ignore[no-any-return]
        except OverflowError:
            raise DataError(f"{name} holds a number too large to compute with.") from None
    if dtype.kind == "M" or kind in ("datetime64", "datetime", "date"):
        return _from_times(column)
    if dtype.kind == "m" or kind in ("timedelta64", "timedelta"):
        days = pd.to_timedelta(column) / pd.Timedelta(days=1)
        return days.to_numpy(float, na_value=np.nan)  # type: ignore[no-any-return]
    if column.isna().all():
        return Logical(np.full(len(column), np.nan))
    if kind in _TEXTS and (kind == "string" or column.map(pd.api.types.is_scalar).all()):
        return text_from(column)
    example = type(column.dropna().iloc[0]).__name__
    raise DataError(f"{name} holds values of type {example}, which a model cannot use.")


def _largest(column: pd.Series) -> int:
    known = column.dropna()
    return max(int(known.max()), -int(known.min())) if len(known) else 0


def _from_long_integers(column: pd.Series) -> LongIntegers:
    numbers: LongIntegers = column.to_numpy(float, na_value=np.nan).view(LongIntegers)
    codes, distinct = pd.factorize(column, sort=True)
    numbers.labels = Text(codes, tuple(map(str, distinct)))
    return numbers


def _are_real(column: pd.Series) -> bool:
    """Whether an object column mixes only kinds of number, such as Decimal and int."""
    return all(isinstance(each, Real | Decimal) for each in column.dropna())


def _from_categorical(column: pd.Categorical) -> Factor:
    labels = tuple(map(label_text, column.categories.tolist()))
    levels = tuple(dict.fromkeys(labels))
    mark = column.categories.name
    contrasts = mark.contrasts if isinstance(mark, _Coding) and mark.levels == levels else None
    codes = Coded(column.codes, labels).codes_in(levels)
    return Factor(codes, levels, bool(column.ordered), contrasts)


def _from_times(column: pd.Series) -> Dates:
    """Times that all fall on midnight, with no zone, are R's Date; others are its POSIXct."""
    first = column.dropna().iloc[:1].tolist()
    if zone := next((getattr(time, "tzinfo", None) for time in first), None):
        return Dates.of(pd.DatetimeIndex(pd.to_datetime(column, utc=True)).tz_convert(zone))
    if not isinstance(column.dtype, np.dtype) or column.dtype.kind != "M":
        # pandas 2 would go through nanoseconds, which reach back only to 1677.
        column = column.to_numpy(object, na_value=None).astype("M8[us]")
    times = Dates.of(pd.DatetimeIndex(column))
    return times if np.any(times.values % SECONDS_A_DAY > 0) else times.in_unit(SECONDS_A_DAY)


def _from_frame(frame: pd.DataFrame, name: str) -> Matrix:
    values = np.empty(frame.shape, order="F")
    for j, (label, column) in enumerate(frame.items()):
        value = _from_series(column, name)
        if isinstance(value, Coded):
            raise DataError(f"{name} is used as a matrix, but its column {label!r} is not numeric.")
        values[:, j] = as_numbers(value)
    names = tuple(map(label_text, frame.columns))
    return Matrix(values, None if names[:1] == ("[,1]",) else names)


def holds_objects(x: Any) -> bool:
    """Whether `x` is a column of frames, models or the like."""
    is_column = isinstance(x, pd.Series | np.ndarray) and x.ndim == 1 and x.dtype == object
    first = next(iter(x), None) if is_column else None
    return first is not None and not pd.api.types.is_scalar(first)


def is_polars(thing: object) -> bool:
    """Whether `thing` comes from Polars, without importing it."""
    return type(thing).__module__.partition(".")[0] == "polars"


def series_from_polars(column: Any) -> pd.Series:
    """A Polars column in pandas, with no need of pyarrow. An Enum keeps its order."""
    if type(column.dtype).__name__ == "Enum":
        return pd.Series(pd.Categorical(column.to_numpy(), column.dtype.categories.to_list()))
    if zone := getattr(column.dtype, "time_zone", None):
        return pd.Series(column.to_numpy()).dt.tz_localize("UTC").dt.tz_convert(zone)
    values = column.to_numpy()
    return pd.Series(values if values.ndim == 1 else list(values), copy=False)


def to_python(value: Value) -> Any:
    """A fresh array, Categorical or DataFrame that holds `value`."""
    if isinstance(value, Factor):
        mark = _Coding(value.levels, value.contrasts) if value.contrasts else None
        levels = pd.Index(value.levels, name=mark)
        return pd.Categorical.from_codes(value.values.copy(), levels, value.ordered)
    if isinstance(value, Text):
        return strings_of(value)
    if isinstance(value, Logical):
        flags = pd.array(value.values, dtype="boolean")
        return flags if flags.isna().any() else flags.to_numpy(bool)
    if isinstance(value, Dates):
        return value.on_the_clock().to_numpy()
    if isinstance(value, Matrix) and value.names is not None:
        return pd.DataFrame(value.values, columns=list(value.names), copy=True)
    return np.array(array_of(value))


def as_setting(thing: Any, name: str) -> Any:
    """A vector of one element as a bool, int, float or str; NA is NaN."""
    value = as_value(thing, name)
    if array_of(value).size != 1:
        raise FormulaError(f"{name} must be one value, not {array_of(value).size}.")
    if isinstance(value, Coded):
        return value.levels[value.values[0]] if value.values[0] >= 0 else np.nan
    number = float(array_of(value).item())
    if not number.is_integer():
        return number
    return bool(number) if isinstance(value, Logical) else int(number)


def to_argument(thing: Any, is_constant: bool) -> Any:
    """What the caller's own function receives: doubles, and a scalar for a single constant."""
    if isinstance(thing, Mapping | pd.DataFrame) or not is_vector(thing):
        return thing
    value = as_value(thing)
    plain = to_python(as_numbers(value) if isinstance(value, np.ndarray) else value)
    if not is_constant or plain.shape != (1,):
        return plain
    # R's 2 is a double, but a Python function may use it as a count.
    single = plain.tolist()[0]
    return int(single) if isinstance(single, float) and single.is_integer() else single


def is_vector(thing: object) -> bool:
    """Whether `thing` is data, as opposed to a model, a function or some other object."""
    return (
        isinstance(thing, (*_VALUES, list, tuple, range))
        or hasattr(thing, "__array__")
        or (thing is not None and bool(pd.api.types.is_scalar(thing)))
    )
