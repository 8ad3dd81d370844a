"""Choosing columns: tidyselect's helpers, and the verbs that only choose, rename or move."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from regress.errors import DataError
from regress.tidyverse.frames import check_columns, frame_of, grouped, groups_of, partition


@dataclass(frozen=True)
class Selection:
    """A choice of columns. ``-s`` removes them, ``~s`` is all the others; ``&`` and ``|`` join."""

    choose: Callable[[Any], list[str]]
    is_removed: bool = False

    def __neg__(self) -> "Selection":
        return Selection(lambda data: chosen(data, self), True)

    def __invert__(self) -> "Selection":
        return columns(-self)

    def __or__(self, other: Any) -> "Selection":
        return columns(columns(self), columns(other))

    def __and__(self, other: Any) -> "Selection":
        return columns(self, -~columns(other))


def chosen(data: Any, *choices: Any) -> list[str]:
    """The names that the choices pick, in turn. If the first removes, it starts from all."""
    names: dict[str, None] = {}
    for i, choice in enumerate(choices):
        if isinstance(choice, Selection):
            own, is_removed = choice.choose(data), choice.is_removed
        else:
            own, is_removed = _listed(data, choice)
        if is_removed:
            names = {name: None for name in (names if i else data) if name not in own}
        else:
            names.update(dict.fromkeys(own))
    return list(names)


def _listed(data: Any, choice: Any) -> tuple[list[str], bool]:
    items = [] if choice is None else np.ravel(np.asarray(choice)).tolist()
    if all(isinstance(each, str) for each in items):
        check_columns(data, items)
        return items, False
    names, places = list(data), [int(each) for each in items if each]
    is_mixed = len({place < 0 for place in places}) > 1
    if isinstance(items[0], bool) or is_mixed or any(abs(each) > len(names) for each in places):
        raise DataError(f"columns are chosen by name, or by positions from 1 to {len(names)}.")
    return [names[abs(place) - 1] for place in places], any(place < 0 for place in places)


def columns(*choices: Any) -> Selection:
    """Names, positions from 1 and other selections, as one (``c`` in a selection)."""
    return Selection(lambda data: chosen(data, *choices))


def column_range(first: Any, last: Any) -> Selection:
    """The columns from one to another (``first:last`` in a selection)."""

    def choose(data: Any) -> list[str]:
        names = list(data)
        start, end = (names.index(chosen(data, each)[0]) for each in (first, last))
        return names[start : end + 1] if start <= end else names[end : start + 1][::-1]

    return Selection(choose)


def column_or(name: str, variable: Any) -> Selection:
    """The column of this name if there is one, and else those that the variable holds."""
    return Selection(lambda data: [name] if name in data else chosen(data, variable))


def everything() -> Selection:
    """All the columns (tidyselect's ``everything``)."""
    return Selection(list)


def last_col(offset: int = 0) -> Selection:
    """The last column, or one before it (tidyselect's ``last_col``)."""
    return Selection(lambda data: [list(data)[-1 - offset]])


def where(fn: Callable[[Any], Any]) -> Selection:
    """The columns for which `fn` is true (tidyselect's ``where``)."""
    return Selection(lambda data: [name for name in data if fn(data[name])])


def any_of(x: Any) -> Selection:
    """Those of these names that are columns (tidyselect's ``any_of``)."""
    return Selection(lambda data: [name for name in np.ravel(x).tolist() if name in data])


def matches(match: Any, ignore_case: bool = True) -> Selection:
    """The columns whose names match a regular expression (tidyselect's ``matches``)."""
    patterns = [re.compile(each, re.IGNORECASE * ignore_case) for each in np.ravel(match)]
    return Selection(lambda data: [n for each in patterns for n in data if each.search(n)])


def contains(match: Any, ignore_case: bool = True) -> Selection:
    """The columns whose names hold this text (tidyselect's ``contains``)."""
    return matches([re.escape(each) for each in np.ravel(match)], ignore_case)


def starts_with(match: Any, ignore_case: bool = True) -> Selection:
    """The columns whose names begin so (tidyselect's ``starts_with``)."""
    return matches(["^" + re.escape(each) for each in np.ravel(match)], ignore_case)


def ends_with(match: Any, ignore_case: bool = True) -> Selection:
    """The columns whose names end so (tidyselect's ``ends_with``)."""
    return matches([re.escape(each) + "$" for each in np.ravel(match)], ignore_case)


def _renamed(data: pd.DataFrame, names: Mapping[str, str]) -> pd.DataFrame:
    result = data.rename(columns=names)
    if result.columns.has_duplicates:
        twice = result.columns[result.columns.duplicated()][0]
        raise DataError(f"two columns would be named {twice!r}.")
    return grouped(result, [names.get(name, name) for name in groups_of(data)])


def _new_names(data: pd.DataFrame, named: Mapping[str, Any]) -> dict[str, str]:
    olds = {new: chosen(data, old) for new, old in named.items()}
    return {
        old: f"{new}{i}" if len(own) > 1 else new
        for new, own in olds.items()
        for i, old in enumerate(own, 1)
    }


def select(data: pd.DataFrame, /, *choices: Any, **named: Any) -> pd.DataFrame:
    """These columns, and those of the groups (dplyr's ``select``). A dict renames, new to old."""
    data, flat, new = frame_of(data), list[Any](), dict[str, str]()
    for choice in (*choices, named):
        flat += choice.values() if isinstance(choice, dict) else [choice]
        new.update(_new_names(data, choice) if isinstance(choice, dict) else {})
    names = chosen(data, *flat)
    return _renamed(data[[each for each in groups_of(data) if each not in names] + names], new)


def rename(data: pd.DataFrame, /, **named: Any) -> pd.DataFrame:
    """Give columns other names, as in ``new="old"`` (dplyr's ``rename``)."""
    data = frame_of(data)
    return _renamed(data, _new_names(data, named))


def rename_with(data: pd.DataFrame, fn: Callable[[Any], Any], cols: Any = None) -> pd.DataFrame:
    """Name columns by a function of their names (dplyr's ``rename_with``)."""
    data = frame_of(data)
    olds = list(data) if cols is None else chosen(data, cols)
    return _renamed(data, dict(zip(olds, np.ravel(fn(np.array(olds, object))), strict=True)))


def relocate(
    data: pd.DataFrame, /, *choices: Any, before: Any = None, after: Any = None
) -> pd.DataFrame:
    """Move columns, by default to the front (dplyr's ``relocate``)."""
    data = frame_of(data)
    names, moved, place = list(data), chosen(data, *choices), 0
    if before is not None:
        place = min(map(names.index, chosen(data, before)))
    elif after is not None:
        place = max(map(names.index, chosen(data, after))) + 1
    left, right = ([n for n in side if n not in moved] for side in (names[:place], names[place:]))
    return data[left + moved + right].copy()


def pull(data: pd.DataFrame, var: Any = -1) -> Any:
    """One column, by its name or position; -1 is the last (dplyr's ``pull``)."""
    data = frame_of(data)
    is_from_end = isinstance(var, int | float) and var < 0
    column = data[chosen(data, last_col(-int(var) - 1) if is_from_end else var)[0]]
    return column.array.copy() if column.dtype == "category" else column.to_numpy(copy=True)


def split(data: pd.DataFrame, by: Any = None) -> tuple[list[str], list[Any]]:
    """The groups that a verb works in, and their rows. Those of `by` are not sorted."""
    groups = groups_of(data)
    if groups and by is not None:
        raise DataError("a frame that is grouped already cannot take _by.")
    names = groups or chosen(data, by)
    return names, partition(data, names, is_sorted=bool(groups))
