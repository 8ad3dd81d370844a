"""Any vector, matrix or array as R sees it: elements in a line, with a shape and labels."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from regress.base.conversion import as_value, to_python
from regress.base.labels import dimnames_of, names_of
from regress.base.values import Coded, Dates, Logical, Value, array_of, length
from regress.results.array_labels import Labels, index_of, labels_of
from regress.results.arrays import ArrayMatrix, ArrayVector, NamedArray
from regress.results.display import PlainList
from regress.results.labelled import NamedVector
from regress.results.records import Record

_NO_CELLS = np.empty(0)
_UNLABELLED = NamedArray(_NO_CELLS, (None,))


def is_list(x: object) -> bool:
    """Whether `x` has parts that need not be single values."""
    if isinstance(x, list | tuple):
        is_vector = all(each is not None and pd.api.types.is_scalar(each) for each in x)
        return isinstance(x, PlainList) or not is_vector
    return isinstance(x, Mapping | Record) and not hasattr(x, "__array__")


@dataclass(frozen=True)
class Cells:
    """Elements column by column. `layout` has the labels, and `shape` is None for a scalar."""

    value: Value
    shape: tuple[int, ...] | None
    layout: NamedArray

    @classmethod
    def of(cls, x: Any) -> Self:
        """The cells of anything but a list."""
        if x is None:
            return cls.vector(Logical(_NO_CELLS))
        if type(x) in (int, float, np.float64):  # Loops come here often.
            return cls(np.array([x], None if abs(x) < 2**31 else float), None, _UNLABELLED)
        if isinstance(x, NamedArray | ArrayVector | ArrayMatrix):
            layout = NamedArray.of(x)
        elif isinstance(x, pd.DataFrame):
            rows, columns = (None if a is None else labels_of(a) for a in dimnames_of(x))
            layout = NamedArray(NamedArray.of(x).values, (rows, columns))
        elif isinstance(x, np.ndarray) and x.ndim > 1:
            layout = NamedArray.of(x)
        else:
            names = names_of(x)
            cells = cls.vector(as_value(x), None if names is None else labels_of(names))
            return replace(cells, shape=None) if np.ndim(x) == 0 else cells
        return cls(as_value(layout.values.ravel(order="F")), layout.shape, layout)

    @classmethod
    def vector(cls, value: Value, names: Labels = None) -> Self:
        """A vector of these elements."""
        return cls(value, (length(value),), NamedArray(_NO_CELLS, (names,)))

    @property
    def size(self) -> int:
        """The number of elements."""
        return length(self.value)

    @property
    def ndim(self) -> int:
        """The number of dimensions."""
        return len(self.shape or ())

    @property
    def names(self) -> Labels:
        """The names of a vector's elements."""
        return self.layout.dimnames[0] if self.ndim < 2 else None

    def result(self) -> Any:
        """The Python value: a scalar, an array, or a labelled vector, matrix or table."""
        plain = to_python(self.value)
        if self.shape is None and not isinstance(self.value, Coded | Dates):
            number = array_of(self.value).tolist()[0]
            return number if np.isnan(number) else plain.tolist()[0]
        if self.shape is None and isinstance(plain, np.ndarray) and plain.dtype == object:
            return plain if plain[0] is None else plain[0]
        if self.ndim < 2 and self.layout.titles is None:
            return plain if self.names is None else NamedVector(plain, index_of(self.names))
        if not isinstance(plain, np.ndarray):
            plain = plain.to_numpy(object, na_value=None)
        return self.layout.holding(plain.reshape(self.shape or 1, order="F")).result()
