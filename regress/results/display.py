"""Any value as R's console shows it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from numbers import Number
from typing import Any

import numpy as np
import pandas as pd

from regress.errors import ArgumentError
from regress.printing.containers import (
    data_frame_text,
    label_text,
    matrix_frame_text,
    series_text,
)
from regress.printing.layout import column_positions, row_positions
from regress.results.records import Record, match_part
from regress.settings import options

_SCALARS = (Number, str, np.generic, date, type(None), type(pd.NA))


def show(x: object, digits: int | None = None) -> None:
    """Print a value as R's console would (R's ``print``).

    Parameters
    ----------
    x : object
        A number, text, list, array, Series, DataFrame, dict or any result of regress.
    digits : int, optional
        Significant digits, in place of those in `options`.

    Examples
    --------
    >>> show(1 / 3)
    [1] 0.3333333
    >>> show([1.5, 20, None])
    [1]  1.5 20.0   NA
    """
    saved = options() or {}
    try:
        options(digits=digits)
        print(console_text(x))
    finally:
        options(**saved)


def console_text(x: object, path: str = "") -> str:
    """R's text for `x`; `path` leads the labels of the parts of a list within a list."""
    if x is None:
        return "NULL"
    if type(x) is pd.DataFrame:
        return data_frame_text(x)
    if type(x) is pd.Series:
        return series_text(x, named=_is_named(x))
    if isinstance(x, np.ndarray) and x.ndim == 2:
        rows, columns = row_positions(len(x)), column_positions(x.shape[1])
        return matrix_frame_text(pd.DataFrame(x, rows, columns))
    if isinstance(x, np.ndarray) and x.ndim > 2:
        raise ArgumentError(f"show() prints vectors and matrices, not {x.ndim} dimensions.")
    if type(x).__module__.startswith("regress.") and type(x) is not NamedList:
        return repr(x)
    if isinstance(x, Mapping):
        return _list_text({f"{path}${_tag(key)}": part for key, part in x.items()})
    if isinstance(x, list | tuple) and not all(isinstance(each, _SCALARS) for each in x):
        return _list_text({f"{path}[[{i}]]": part for i, part in enumerate(x, 1)})
    if isinstance(x, (*_SCALARS, np.ndarray)):
        return series_text(pd.Series(np.atleast_1d(np.array(x))), named=False)
    if isinstance(x, list | tuple | range | pd.Index | pd.api.extensions.ExtensionArray):
        return series_text(pd.Series(x), named=False)
    return repr(x)


def _is_named(series: pd.Series) -> bool:
    """A column of a data frame has no names in R; a Series of counts or group means has."""
    is_labelled = series.name is None and series.index.inferred_type != "integer"
    return bool(is_labelled or any(series.index.names))


def _tag(key: object) -> str:
    name = label_text(key)
    return name if re.fullmatch(r"(?!\d|_|\.\d)[\w.]+", name) else f"`{name}`"


def _list_text(parts: Mapping[str, object]) -> str:
    sections = [f"{label}\n{console_text(part, label)}\n" for label, part in parts.items()]
    return "\n".join(sections) or "list()"


@dataclass(frozen=True, eq=False, repr=False)
class NamedList(Mapping[str, Any]):
    """R's plain named list: ``x["name"]`` or ``x.name``, printed part by part."""

    _items: dict[str, Any]

    def __getitem__(self, name: str) -> Any:
        return self._items[match_part(name, list(self._items))]

    def __getattr__(self, name: str) -> Any:
        parts = {key.replace(".", "_"): key for key in vars(self).get("_items", ())}
        if name not in parts:
            raise AttributeError(f"there is no part named {name!r}; there are {list(parts)}.")
        return self._items[parts[name]]

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __repr__(self) -> str:
        return console_text(self._items)


def names(x: object) -> list[str]:
    """The names of a vector's elements, a frame's columns or a result's parts (R's ``names``).

    Parameters
    ----------
    x : Series, DataFrame, dict or result

    Returns
    -------
    list of str

    Examples
    --------
    >>> names(coef(lm("dist ~ speed", data("cars"))))
    ['(Intercept)', 'speed']
    """
    if not isinstance(x, pd.Series | pd.DataFrame | Mapping | Record):
        raise ArgumentError(f"a value of type {type(x).__name__} has no names.")
    return [label_text(name) for name in (x.index if isinstance(x, pd.Series) else x)]
