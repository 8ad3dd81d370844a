"""The user's data, in whatever container, as named R vectors that later edits cannot reach."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from regress.base.conversion import as_value, is_polars, series_from_polars
from regress.base.values import Coded, LongIntegers, Value, array_of, with_array
from regress.errors import DataError
from regress.results.matching import as_own_labels, check_order, row_numbers

# pandas 3 copies a column before any write while we hold it, so a large one need not be copied.
_COPIES_ON_WRITE = int(pd.__version__.partition(".")[0]) >= 3
_WORTH_SHARING = 50_000
_WORTH_READING_WHOLE = 10_000
_DOUBLE, _INTEGER = np.dtype(float), np.dtype(np.int64)
_latest_keys: tuple[pd.Index | None, dict[str, Any]] = None, {}


def as_frame(data: Any, argument: str = "data") -> pd.DataFrame:
    """A pandas frame for a pandas or Polars frame, a dict of columns, or one row as a Series."""
    if isinstance(data, pd.DataFrame):
        return data
    if isinstance(data, Mapping):
        return _from_columns(data)
    if is_polars(data) and hasattr(data, "get_columns"):
        return _from_columns({column.name: column for column in data.get_columns()})
    if isinstance(data, pd.Series) and data.index.inferred_type == "string":
        return _from_columns(data.to_dict())
    if isinstance(data, np.ndarray) and data.dtype.names:
        return _from_columns({name: data[name] for name in data.dtype.names})
    advice = ""
    if isinstance(data, str):
        advice = (
            " The formula comes first."
            if "~" in data
            else f' Load it first: data("{data}") for a bundled set, read_csv("{data}") for a file.'
        )
    elif callable(data) and hasattr(data, "__name__"):
        advice = (
            f" `from regress import *` makes {data.__name__} a function: "
            "assign your frame to that name after the import, or give it another."
        )
    elif step := next((name for name in ("compute", "collect") if hasattr(data, name)), None):
        raise DataError(f"{argument} is lazy, and its rows are needed here; call .{step}() first.")
    raise DataError(
        f"{argument} must be a data frame or a dict of columns, "
        f"not of type {type(data).__name__}.{advice}"
    )


def _from_columns(columns: Mapping[Any, Any]) -> pd.DataFrame:
    """Columns are matched by position, and single values are repeated."""
    series = {name: _as_series(name, column) for name, column in columns.items()}
    count = max(map(len, series.values()), default=0)
    for name, column in series.items():
        if len(column) not in (1, count):
            raise DataError(f"column {name!r} has {len(column)} values, but another has {count}.")
    labelled = [(str(name), c.index) for name, c in columns.items() if isinstance(c, pd.Series)]
    index = next((labels for _, labels in labelled if len(labels) == count), None)
    for name, labels in labelled:
        check_order(labels, index, name)
    arrays = {
        name: column.array if len(column) == count else column.array.repeat(count)
        for name, column in series.items()
    }
    index = as_own_labels(row_numbers(count)) if index is None else index
    return pd.DataFrame(arrays, index, copy=False)


def _as_series(name: object, column: Any) -> pd.Series:
    if is_polars(column):
        return series_from_polars(column)
    if getattr(column, "ndim", 1) > 1 or isinstance(column, Mapping | set):
        raise DataError(f"column {name!r} must be a list, a one-dimensional array or a Series.")
    return pd.Series(column if pd.api.types.is_list_like(column) else [column], copy=False)


def _has_labels(data: Any, count: int) -> bool:
    if isinstance(data, Mapping):
        return any(isinstance(each, pd.Series) and len(each) == count for each in data.values())
    return isinstance(data, pd.DataFrame)


def own(value: Value) -> Value:
    """`value` with an array of its own."""
    if isinstance(value, LongIntegers):  # Made afresh, and a copy would lose the labels.
        return value
    return with_array(value, array_of(value).copy(order="K"))


def _keys_of(columns: pd.Index) -> Mapping[str, Any]:
    """Each column's label under its text. A loop of fits asks again and again for the same."""
    global _latest_keys
    latest, keys = _latest_keys
    if latest is not columns:  # An Index cannot be changed.
        keys = {str(key): key for key in columns.tolist()}
        _latest_keys = columns, keys
    return keys


class Table(Mapping[str, Value]):
    """The columns of the data, each converted when it is first asked for."""

    def __init__(self, data: Any, argument: str = "data") -> None:
        self.used: dict[str, Value] = {}
        # The Series whose memory we share; pandas protects it only while they live.
        self.shared: list[pd.Series] = []
        self._matrices: dict[str, Any] = {}
        if isinstance(data, Mapping):
            self._matrices = {str(k): v for k, v in data.items() if getattr(v, "ndim", 1) == 2}
            data = {k: v for k, v in data.items() if str(k) not in self._matrices}
        self._may_share = _COPIES_ON_WRITE and isinstance(data, pd.DataFrame)
        self.frame = as_frame(data, argument)
        self.index = self.frame.index
        if self._matrices and not data:
            self.index = row_numbers(max(map(len, self._matrices.values())))
        elif not _has_labels(data, len(self.index)):
            self.index = row_numbers(len(self.index))
        self._keys = _keys_of(self.frame.columns)

    def __contains__(self, name: object) -> bool:
        return name in self._keys or name in self._matrices

    def __iter__(self) -> Iterator[str]:
        return iter([*self._keys, *self._matrices])

    def __len__(self) -> int:
        return len(self._keys) + len(self._matrices)

    def __getitem__(self, name: str) -> Value:
        if name not in self.used:
            self.used[name] = self._convert(name)
        return self.used[name]

    def read_ahead(self, names: Collection[str]) -> None:
        """Convert these columns of a small numeric frame at once: pandas is slow to make Series."""
        frame = self.frame
        is_small = len(self.index) * len(self._keys) <= _WORTH_READING_WHOLE
        if len(names) < 3 or not is_small or len(self._keys) < len(frame.columns):
            return
        kinds = frame.dtypes.to_numpy().tolist()
        if not all(kind is _DOUBLE or kind is _INTEGER for kind in kinds):
            return
        whole = frame.to_numpy(float)
        if _INTEGER in kinds and not np.fmax.reduce(np.abs(whole), None, initial=0) < 2**53:
            return
        places = {name: j for j, name in enumerate(self._keys)}
        for name in names:
            if name in places and name not in self.used:
                self.used[name] = whole[:, places[name]].astype(kinds[places[name]])

    def _convert(self, name: str) -> Value:
        if name in self._matrices:
            return own(as_value(self._matrices[name], name))
        if len(self._keys) < len(self.frame.columns):
            refuse_repeated(name, self.frame.columns)
        column = self.frame[self._keys[name]]
        value = as_value(column, f"column {name!r}")
        if not self._may_share or len(self.index) < _WORTH_SHARING or isinstance(value, Coded):
            return own(value)
        self.shared.append(column)
        return value


def refuse_repeated(name: str, columns: Iterable[object]) -> None:
    """Refuse a name that several columns have."""
    count = sum(str(key) == name for key in columns)
    if count > 1:
        raise DataError(
            f"the data has {count} columns named {name!r}, and the formula could mean either; "
            "rename or drop the repeated one."
        )
