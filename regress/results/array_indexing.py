"""Taking and setting the cells of an array, by name or by position."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from regress.errors import DataError, UnknownKeyError, did_you_mean, listing
from regress.results.array_labels import Labels

if TYPE_CHECKING:
    from regress.results.arrays import NamedArray


def positions_of(key: Any, dimnames: Sequence[Labels]) -> Any:
    """An index with positions from 0 in place of its names."""
    if not isinstance(key, tuple) or len(key) != len(dimnames):
        return key
    return tuple(_position(part, dimnames[axis] or (), axis) for axis, part in enumerate(key))


def _position(part: Any, labels: Sequence[str | None], axis: int) -> Any:
    if isinstance(part, slice) and part == slice(None):
        return part
    if pd.api.types.is_list_like(part):
        is_mask = np.asarray(part).dtype == bool
        return part if is_mask else [_position(each, labels, axis) for each in part]
    if not isinstance(part, str):
        raise UnknownKeyError(
            "positions could count from 1, as in R, or from 0, as in Python. Use names, "
            "or .iloc[...] to count from 0."
        )
    if part not in labels:
        advice = did_you_mean(part, labels) or f" It has {listing(labels) or 'none'}."
        raise UnknownKeyError(f"dimension {axis + 1} has no label {part!r}.{advice}")
    return labels.index(part)


@dataclass(frozen=True)
class Cells:
    """The cells of an array, by their positions from 0. As in R, a dimension of one is dropped."""

    array: "NamedArray"

    def _places(self, key: Any) -> list[NDArray[np.intp]]:
        shape = self.array.shape
        if not isinstance(key, tuple) or len(key) != len(shape):
            raise UnknownKeyError(
                f"give an index for each of the {len(shape)} dimensions; : is all."
            )
        try:
            return [np.atleast_1d(np.arange(n)[part]) for n, part in zip(shape, key, strict=True)]
        except IndexError as error:
            raise UnknownKeyError(f"subscript out of bounds: {error}.") from None

    def _is_mask(self, key: Any) -> bool:
        return getattr(key, "shape", None) == self.array.shape and np.asarray(key).dtype == bool

    def __getitem__(self, key: Any) -> Any:
        array = self.array
        if self._is_mask(key):
            return array.values.T[np.asarray(key).T]
        places = self._places(key)
        dimnames = tuple(
            labels and tuple(labels[i] for i in chosen)
            for labels, chosen in zip(array.dimnames, places, strict=True)
        )
        values = array.values[np.ix_(*places)]
        kept = [axis for axis, count in enumerate(values.shape) if count != 1]
        if not kept:
            return values.item()
        part = replace(array, dimnames=dimnames).along(kept, values.squeeze())
        return (part if len(kept) > 1 else replace(part, titles=None, is_table=False)).result()

    def __setitem__(self, key: Any, value: Any) -> None:
        cells, given = self.array.values, np.asarray(value)
        values = cells.astype(np.result_type(cells, given))
        if self._is_mask(key):
            values.T[np.asarray(key).T] = given
        else:
            places = self._places(key)
            shape = tuple(map(len, places))
            if given.size not in (1, np.prod(shape)):
                raise DataError(f"{given.size} values cannot fill {np.prod(shape)} cells.")
            values[np.ix_(*places)] = given.reshape(shape if given.size > 1 else (), order="F")
        object.__setattr__(self.array, "values", values)
