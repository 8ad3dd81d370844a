"""R's arrays and tables, whose dimensions may have names as well as labels.

One and two dimensions are a Series and a DataFrame, with the names on their axes. `NamedArray`
holds any number: `NamedArray.of` reads every kind, and `NamedArray.result` gives the kind due.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import ArrayLike, DTypeLike, NDArray

from regress.errors import ArgumentError, DataError
from regress.printing.arrays import array_text
from regress.printing.layout import column_positions, row_positions
from regress.printing.numbers import round_decimals
from regress.results.array_indexing import Cells, positions_of
from regress.results.array_labels import Labels, default_labels, index_of, labels_of
from regress.results.independence import TableSummary
from regress.results.labelled import NamedMatrix, NamedVector
from regress.results.matching import check_order, has_title


@dataclass(frozen=True, eq=False, repr=False)
class NamedArray(NDArrayOperatorsMixin):
    """An array that prints as R's does: ``x["Black", :, "Male"]`` by name, ``x.iloc`` from 0.

    `titles` are the names of the dimensions, and `call` is that of `xtabs`, if it made the table.
    """

    values: NDArray[Any]
    dimnames: tuple[Labels, ...]
    titles: tuple[str, ...] | None = None
    is_table: bool = False
    call: object = None

    __pandas_priority__ = 5000

    @classmethod
    def table(cls, values: ArrayLike, dimnames: Mapping[str, Sequence[str]]) -> Any:
        """A table of values given in R's order, with the first dimension varying fastest."""
        labels = tuple(map(tuple, dimnames.values()))
        cells = np.array(values).reshape(tuple(map(len, labels)), order="F")
        return cls(cells, labels, tuple(dimnames), is_table=True).result()

    @classmethod
    def of(cls, x: Any, name: str = "x") -> "NamedArray":
        """Any vector, matrix, frame, table or array with its labels. It may share memory."""
        if isinstance(x, NamedArray):
            return x
        if isinstance(x, pd.Series | pd.DataFrame):
            titles = tuple("" if axis.name is None else str(axis.name) for axis in x.axes)
            has_titles = any(map(has_title, x.axes))
            dimnames = tuple(map(labels_of, x.axes))
            is_table = isinstance(x, _Tabulated)
            call = x.call if isinstance(x, _Tabulated) else None
            return cls(_cells(x), dimnames, titles if has_titles else None, is_table, call)
        try:
            values = np.atleast_1d(np.asarray(x))
        except ValueError:
            raise ArgumentError(f"the rows of {name} differ in length.") from None
        if values.dtype.kind in "OU":
            values = _cells(pd.Series(values.ravel().tolist())).reshape(values.shape)
        return cls(values, (None,) * values.ndim)

    def result(self) -> Any:
        """The array as users get it: a Series or DataFrame if it fits one, or a bare vector."""
        if self.ndim > 2:
            return self
        if self.dimnames == (None,) and not self.is_table:
            return self.values
        axes = [self._axis(number) for number in range(self.ndim)]
        plain = (NamedVector, NamedMatrix) if self.titles is None else (ArrayVector, ArrayMatrix)
        kind = ((TableVector, TableMatrix) if self.is_table else plain)[self.ndim - 1]
        result = kind(self.values, *axes)
        if isinstance(result, ArrayVector):
            result.extent = len(result)
        if self.call is not None:
            result.call = self.call
        return result

    def _axis(self, number: int) -> pd.Index:
        positions = column_positions if number else row_positions
        labels = self.dimnames[number] or tuple(positions(self.shape[number]))
        return index_of(labels, self.titles[number] if self.titles else None)

    def holding(self, values: NDArray[Any]) -> Self:
        """Other values under the same labels. As in R, a table of comparisons is no table."""
        return replace(self, values=values, is_table=self.is_table and values.dtype != bool)

    def along(self, axes: Sequence[int], values: NDArray[Any]) -> Self:
        """Values under the labels of just these dimensions, in this order."""
        titles = self.titles and tuple(self.titles[axis] for axis in axes)
        dimnames = tuple(self.dimnames[axis] for axis in axes)
        return type(self)(values, dimnames, titles or None, self.is_table)

    @property
    def shape(self) -> tuple[int, ...]:
        """The size of each dimension."""
        return self.values.shape

    @property
    def ndim(self) -> int:
        """The number of dimensions."""
        return self.values.ndim

    @property
    def size(self) -> int:
        """The number of cells."""
        return self.values.size

    @property
    def iloc(self) -> Cells:
        """Cells by their positions from 0, as in ``x.iloc[:, :, 0]``."""
        return Cells(self)

    def __len__(self) -> int:
        return len(self.values)

    def __iter__(self) -> Iterator[Any]:
        yield from self.values.ravel(order="F").tolist()

    def __getitem__(self, key: Any) -> Any:
        return self.iloc[positions_of(key, self.dimnames)]

    def __setitem__(self, key: Any, value: Any) -> None:
        self.iloc[positions_of(key, self.dimnames)] = value

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self.values.astype(dtype or self.values.dtype, copy=bool(copy))

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        options.pop("out", None)  # x += 1 makes a new array, as in R.
        if method != "__call__" or ufunc.signature:
            return getattr(ufunc, method)(*map(np.asarray, inputs), **options)
        with np.errstate(all="ignore"):
            return self.holding(ufunc(*map(self._operand, inputs), **options))

    def _operand(self, other: Any) -> NDArray[Any]:
        given = NamedArray.of(other)
        if given.size == 1:
            return given.values.reshape(())
        if given.shape in (self.shape, self.shape[:1]):
            for theirs, ours in zip(given.dimnames, self.dimnames, strict=False):
                if theirs and ours:
                    check_order(pd.Index(theirs), pd.Index(ours), "the other operand")
            return given.values.reshape(given.shape + (1,) * (self.ndim - given.ndim))
        if given.shape == (self.size,):
            return given.values.reshape(self.shape, order="F")
        sizes = (" x ".join(map(str, each.shape)) for each in (self, given))
        raise DataError(f"sizes {' and '.join(sizes)} do not fit; sweep() works along a margin.")

    def __bool__(self) -> bool:
        return bool(self.values)

    def round(self, decimals: int = 0, out: None = None) -> Self:
        """The values rounded as R rounds them."""
        if out is not None:  # numpy.round passes it.
            raise ArgumentError("round() returns a new array, and takes no out=.")
        is_whole = self.values.dtype.kind in "iub" and decimals >= 0
        return self.copy() if is_whole else self.holding(round_decimals(self.values, decimals))

    __round__ = round

    def sum(self, *args: Any, **options: Any) -> Any:
        """The sum of all cells; `margin_table` sums by margin."""
        return self.values.sum(*args, **options)

    def copy(self) -> Self:
        """An array with cells of its own."""
        return self.holding(self.values.copy())

    def as_data_frame(
        self, responseName: str = "Freq", stringsAsFactors: bool = True
    ) -> pd.DataFrame:
        """A row for each cell, with a factor for each dimension (R's ``as.data.frame.table``)."""
        places = np.unravel_index(np.arange(self.size), self.shape, order="F") if self.size else ()
        columns = []
        for axis, labels in enumerate(self.dimnames):
            texts = np.array(labels or default_labels(self.shape[axis]), dtype=object)
            column = texts[places[axis]] if self.size else texts[:0]
            levels = pd.Series(texts).dropna().unique().tolist()
            columns.append(pd.Categorical(column, levels) if stringsAsFactors else column)
        columns.append(self.values.flatten(order="F"))
        names = [title or f"Var{i}" for i, title in enumerate(self.titles or [""] * self.ndim, 1)]
        frame = pd.DataFrame(dict(enumerate(columns)), pd.RangeIndex(1, self.size + 1))
        return frame.set_axis([*names, responseName], axis=1)

    def summary(self) -> TableSummary:
        """The number of cases, and a test that all factors are independent (R's ``summary``)."""
        return TableSummary.of(self.values, self.call)

    def __repr__(self) -> str:
        return array_text(self.values, self.dimnames, self.titles, self.is_table)


def _cells(x: pd.Series | pd.DataFrame) -> NDArray[Any]:
    """The values in one numpy type, with NaN for missing numbers and None for missing text."""
    values: NDArray[Any] = x.to_numpy()
    if values.dtype != object:
        return values
    missing = pd.isna(values)
    kind = pd.api.types.infer_dtype(values[~missing])
    if kind in ("boolean", "integer") and not missing.any():
        return values.astype(bool if kind == "boolean" else np.int64)
    is_mixed = kind == "mixed" or kind == "mixed-integer"
    is_real = is_mixed and all(isinstance(each, int | float) for each in values[~missing])
    if is_real or kind in ("integer", "floating", "mixed-integer-float", "decimal"):
        return np.where(missing, np.nan, values).astype(float)
    return np.where(missing, np.array(None), values)


class _Tabulated:
    """What tables of one and two dimensions share."""

    call: object = None

    def as_data_frame(
        self, responseName: str = "Freq", stringsAsFactors: bool = True
    ) -> pd.DataFrame:
        """A row for each cell, with a factor for each dimension (R's ``as.data.frame``)."""
        return NamedArray.of(self).as_data_frame(responseName, stringsAsFactors)

    def summary(self) -> TableSummary:
        """The number of cases, and a test that the factors are independent (R's ``summary``)."""
        return NamedArray.of(self).summary()


def _text(x: pd.Series | pd.DataFrame) -> str:
    array = NamedArray.of(x)
    return repr(array.holding(array.values))


class ArrayVector(NamedVector):
    """An array of one dimension, which prints under the name of its index."""

    _metadata: ClassVar[list[str]] = [*pd.Series._metadata, "extent"]
    # Its length when it was made. As in R, one element taken from more is a plain named number.
    extent = 0

    @property
    def _constructor(self) -> type[Self]:
        return type(self)

    def __repr__(self) -> str:
        return super().__repr__() if len(self) == 1 < self.extent else _text(self)


class ArrayMatrix(NamedMatrix):
    """A matrix that prints under the names of its two dimensions."""

    @property
    def _constructor(self) -> type[Self]:
        return type(self)

    def __repr__(self) -> str:
        return _text(self)


class TableVector(_Tabulated, ArrayVector):
    """R's table of one factor, as a Series."""

    _metadata: ClassVar[list[str]] = [*ArrayVector._metadata, "call"]


class TableMatrix(_Tabulated, ArrayMatrix):
    """R's table of two factors, as a DataFrame."""

    _metadata: ClassVar[list[str]] = [*pd.DataFrame._metadata, "call"]
