"""Any value as R's console shows it."""

import re
from collections.abc import Iterable, Iterator, KeysView, Mapping, Sequence, ValuesView
from dataclasses import dataclass
from datetime import date, timedelta
from numbers import Number
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import checked_count, flag
from regress.dispatch import Area
from regress.errors import ArgumentError
from regress.printing.arrays import array_text
from regress.printing.containers import (
    USUAL,
    Style,
    data_frame_text,
    label_text,
    matrix_frame_text,
    mode_of,
    series_text,
)
from regress.printing.layout import column_positions, row_positions
from regress.printing.numbers import asked_digits
from regress.printing.text import escape
from regress.results.matching import has_names
from regress.results.records import Record, match_part
from regress.settings import options

_MISSING = (type(None), type(pd.NA), type(pd.NaT))
_SCALARS = (Number, str, np.generic, date, timedelta, *_MISSING)
_DEEPEST = 100


def show(
    x: object,
    digits: int | None = None,
    quote: bool | None = None,
    na_print: str | None = None,
    *,
    right: bool | None = None,
    row_names: bool = True,
    max: int | None = None,
    signif_stars: bool | None = None,
    correlation: bool | None = None,
    comp: str | Sequence[str] | None = None,
) -> None:
    """Print a value as R's console would (R's ``print``).

    Parameters
    ----------
    x : object
        A number, text, array, Series, DataFrame or any result of regress. A list of values of one
        kind is a vector. Any other list is R's list, as is a dict, where a key that is the part's
        position stands for no name.
    digits : int, optional
        Significant digits, in place of those in `options` or a summary's own default.
    quote : bool, optional
        Whether text is in quotes; by default it is, except in factors and data frames.
    na_print : str, optional
        What stands for NA.
    right : bool, optional
        Whether text is set to the right; by default only in data frames.
    row_names : bool
        Whether a data frame shows its row labels.
    max : int, optional
        The most entries to print, in place of `max_print` in `options`.
    signif_stars : bool, optional
        Whether tables mark small p-values, in place of `show_signif_stars` in `options`.
    correlation : bool, optional
        Whether the summary of a mixed model shows the correlations of its fixed effects.
    comp : str or list of str, optional
        Whether `VarCorr` shows "Variance", "Std.Dev." or both.

    Examples
    --------
    >>> show(1 / 3)
    [1] 0.3333333
    >>> show([1.5, 20, None])
    [1]  1.5 20.0   NA
    >>> show(["a", "b"], quote=False)
    [1] a b
    """
    if type(x).__module__.startswith("plotnine.") and hasattr(x, "show"):
        Area("regress.plots.ggplots").draw.function(x)
        return
    for name, value in {"correlation": correlation, "comp": comp}.items():
        if value is not None:
            if not hasattr(type(x), f"_with_{name}"):
                raise ArgumentError(f"a value of type {type(x).__name__} prints with no {name}=.")
            x = getattr(x, f"_with_{name}")(value)
    if not isinstance(na_print, str | None):
        raise ArgumentError(f"na_print must be text, not {na_print!r:.80}.")
    style = Style(
        None if quote is None else flag("quote", quote),
        None if right is None else flag("right", right),
        na_print,
        flag("row_names", row_names),
    )
    digits = None if digits is None else checked_count("digits", digits, 1, 22)
    saved, token = options() or {}, asked_digits.set(digits)
    try:
        options(digits=digits, max_print=max, show_signif_stars=signif_stars)
        print(console_text(x, style=style))
    finally:
        options(**saved)
        asked_digits.reset(token)


def console_text(x: Any, path: str = "", style: Style = USUAL) -> str:
    """R's text for `x`; `path` leads the labels of the parts of a list within a list."""
    if x is None:
        return "NULL"
    if type(x).__module__.startswith("regress.") and type(x) not in (NamedList, PlainList):
        return _result_text(x, style)
    if type(x).__module__.startswith("polars.") and hasattr(x, "to_numpy"):
        x = _from_polars(x)
    if isinstance(x, pd.DataFrame):
        return data_frame_text(x, style=style)
    if isinstance(x, pd.Series):
        return series_text(x, has_names(x), style=style)
    if isinstance(x, np.ndarray) and x.ndim == 2:
        rows, columns = row_positions(len(x)), column_positions(x.shape[1])
        return matrix_frame_text(pd.DataFrame(x, rows, columns), style=style)
    if isinstance(x, np.ndarray) and x.ndim > 2:
        return _unstyled(array_text(x, [None] * x.ndim, None, is_table=False), x, style)
    if isinstance(x, Mapping):
        is_named = isinstance(x, NamedList) and not x
        return "named " * is_named + _list_text(x.items(), path, style)
    if isinstance(x, KeysView | ValuesView):
        x = list(x)
    if isinstance(x, PlainList) or (isinstance(x, list | tuple) and not _is_vector(x)):
        return _list_text(enumerate(x), path, style)
    if isinstance(x, np.ndarray):
        x = pd.array(x.ravel(), "string") if x.dtype.kind == "U" else x.ravel()
    elif isinstance(x, _SCALARS):
        x = [x]
    if isinstance(
        x, list | tuple | range | np.ndarray | pd.Index | pd.api.extensions.ExtensionArray
    ):
        return series_text(_vector(x), named=False, style=style)
    return repr(x)


def _from_polars(x: Any) -> Any:
    if not hasattr(x, "get_columns"):
        return x.to_list()
    return pd.DataFrame(x.to_dict(as_series=False), pd.RangeIndex(1, len(x) + 1))


def _vector(values: Any) -> pd.Series:
    """As objects, whole numbers stay whole beside a None."""
    has_none = isinstance(values, list | tuple) and any(each is None for each in values)
    return pd.Series(values, dtype=object if has_none else None)


def _is_vector(values: list[Any] | tuple[Any, ...]) -> bool:
    if not values or not all(isinstance(each, _SCALARS) for each in values):
        return False
    known = [each for each in values if not pd.isna(each)]
    is_text = all(isinstance(each, str) for each in known)
    return is_text or mode_of(pd.Series(known)) != "character"


def _result_text(x: Any, style: Style) -> str:
    """A result's repr, unless it is a vector or matrix that has no printer of its own."""
    printer = next(kind for kind in type(x).__mro__ if "__repr__" in vars(kind))
    if "styled_text" in vars(printer):
        return str(x.styled_text(style))
    return _unstyled(repr(x), x, style)


def _unstyled(text: str, x: object, style: Style) -> str:
    """`text`, unless `style` asks for something that it lacks."""
    if style not in (USUAL, Style(quote='"' in text)):
        raise ArgumentError(
            f"a {type(x).__name__} has a layout of its own; quote, na_print, right and row_names "
            "are for vectors, matrices, lists and data frames."
        )
    return text


def _tag(key: object, position: int) -> str:
    if key == "" or (type(key) is int and key in (position - 1, position)):
        return f"[[{position}]]"
    name = label_text(key)
    is_plain = re.fullmatch(r"(?!\d|_|\.\d)[\w.]+", name) and name not in _RESERVED
    return f"${name}" if is_plain else f"${escape(name, '`')}"


_RESERVED = frozenset(
    {"if", "else", "repeat", "while", "function", "for", "next", "break", "in"}
    | {"TRUE", "FALSE", "NULL", "Inf", "NaN", "NA"}
)


def _list_text(parts: Iterable[tuple[object, object]], path: str, style: Style) -> str:
    if path.count("$") + path.count("[[") > _DEEPEST:
        raise ArgumentError(f"show() prints lists that are nested at most {_DEEPEST} deep.")
    labelled = [(path + _tag(key, i), part) for i, (key, part) in enumerate(parts, 1)]
    sections = [f"{label}\n{console_text(part, label, style)}\n" for label, part in labelled]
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
        return console_text(NamedList(self._items))  # A subclass would come back here.


class PlainList(list[Any]):
    """A list that prints part by part, as R's does, even when each part is one number."""

    def __repr__(self) -> str:
        return console_text(self)


class ListRecord(Record):
    """A result that R prints as the plain list of its parts."""

    def __repr__(self) -> str:
        return console_text({name: self[name] for name in self})
