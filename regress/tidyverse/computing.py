"""The verbs that compute columns, and the groups that they compute in.

An argument is a function of the group's rows, or a value. Each sees the columns made before it.
An argument with no name is a dict of such, or a function that gives several columns.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from regress.base.conversion import as_value, to_python
from regress.base.labels import GROUPS
from regress.base.operators import apply_binary
from regress.base.summaries import sum_
from regress.errors import DataError, choose
from regress.tidyverse.frames import (
    check_columns,
    column_of,
    combined,
    computed,
    frame_of,
    from_columns,
    grouped,
    groups_of,
    rows_at,
    set_rowwise,
    sort_key,
    vector_of,
)
from regress.tidyverse.selecting import chosen, relocate, split
from regress.tidyverse.tibbles import as_tibble, tibble


def _steps(parts: tuple[Any, ...], named: Mapping[str, Any]) -> Iterator[Callable[[Any], Any]]:
    """Each argument as a function from rows to named values."""
    for part in (*parts, named):
        if callable(part):
            yield part
            continue
        for name, each in ({part: _column(part)} if isinstance(part, str) else part).items():
            yield lambda rows, name=name, each=each: {name: computed(each, rows)}  # type: ignore[misc]


def _column(name: str) -> Callable[[Any], Any]:
    def read(rows: Any) -> Any:
        check_columns(rows, [name])
        return rows[name]

    return read


def _mutated(
    data: pd.DataFrame, parts: tuple[Any, ...], named: Mapping[str, Any], by: Any = None
) -> tuple[pd.DataFrame, list[str]]:
    """The frame with its new columns, and the names of those."""
    data, made = frame_of(data), dict[str, None]()
    groups, places = split(data, by)
    is_split = len(places) > 1
    result, back = grouped(data, groups), np.argsort(np.concatenate(places))
    for step in _steps(parts, named):
        values = [step(result.iloc[each] if is_split else result.copy(False)) for each in places]
        for name in values[0]:
            if values[0][name] is None:
                result = result.drop(columns=name, errors="ignore")
                made.pop(name, None)
                continue
            pieces = [column_of(v[name], len(p), name) for v, p in zip(values, places, strict=True)]
            result[name] = (
                combined(pieces, f"the values of {name}")[back] if is_split else pieces[0]
            )
            made[name] = None
    return grouped(result, groups_of(data)), list(made)


def mutate(
    data: pd.DataFrame,
    /,
    *parts: Any,
    _by: Any = None,
    _before: Any = None,
    _after: Any = None,
    **named: Any,
) -> pd.DataFrame:
    """Add or replace columns, group by group; None removes one (dplyr's ``mutate``)."""
    result, made = _mutated(data, parts, named, _by)
    if _before is None and _after is None:
        return result
    return relocate(result, [n for n in made if n not in data], before=_before, after=_after)


def transmute(data: pd.DataFrame, /, *parts: Any, **named: Any) -> pd.DataFrame:
    """As `mutate`, keeping only the groups and the new columns (dplyr's ``transmute``)."""
    result, made = _mutated(data, parts, named)
    return result[[name for name in groups_of(result) if name not in made] + made]


def group_by(data: pd.DataFrame, /, *parts: Any, _add: bool = False, **named: Any) -> pd.DataFrame:
    """Make later verbs work within the groups of these columns (dplyr's ``group_by``).

    The groups are noted in the frame's ``attrs``, and its rows are counted anew.
    """
    result, made = _mutated(ungroup(data), parts, named)
    return grouped(as_tibble(result), dict.fromkeys([*groups_of(frame_of(data)) * _add, *made]))


def ungroup(data: pd.DataFrame, /, *choices: Any) -> pd.DataFrame:
    """Forget the groups, or only these (dplyr's ``ungroup``)."""
    data = frame_of(data)
    dropped = chosen(data, *choices) if choices else list(data)
    return set_rowwise(grouped(data, [n for n in groups_of(data) if n not in dropped]), False)


def rowwise(data: pd.DataFrame) -> pd.DataFrame:
    """Make later verbs work on each row alone (dplyr's ``rowwise``)."""
    return set_rowwise(grouped(as_tibble(data), groups_of(frame_of(data))), True)


def group_modify(data: pd.DataFrame, f: Callable[[pd.DataFrame], Any]) -> pd.DataFrame:
    """The frames that `f` makes of each group's other columns (dplyr's ``group_modify``)."""
    groups = groups_of(frame_of(data))
    result = reframe(data, lambda rows: f(as_tibble(rows.drop(columns=groups))))
    return grouped(result, groups)


@dataclass
class _Summarised:
    """A group's rows, behind the summaries made so far."""

    rows: pd.DataFrame
    made: dict[str, Any] = field(default_factory=dict)

    @property
    def attrs(self) -> Any:
        return self.rows.attrs

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys([*self.rows, *self.made]))

    def __getitem__(self, name: str) -> Any:
        return self.made[name] if name in self.made else self.rows[name]

    def get(self, name: str, default: Any = None) -> Any:
        return self.made.get(name, self.rows.get(name, default))


def _summaries(
    data: pd.DataFrame, parts: tuple[Any, ...], named: Mapping[str, Any], by: Any
) -> tuple[pd.DataFrame, bool]:
    """The summaries of all groups, and whether each gave one row."""
    groups, places = split(data, by)
    data, made, sizes = grouped(data, groups), [], []
    for each in places:
        seen = _Summarised(data.iloc[each])
        for step in _steps(parts, named):
            for name, value in step(seen if seen.made else seen.rows).items():
                # numpy's numbers divide by zero as R's do.
                seen.made[name] = np.array(value)[()] if type(value) in (int, float) else value
        vectors = {name: vector_of(value, name) for name, value in seen.made.items()}
        size = next((len(v) for v in vectors.values() if len(v) != 1), 1)
        made.append({name: column_of(vector, size, name) for name, vector in vectors.items()})
        sizes.append(size)
    if groups and not len(data):
        return from_columns({name: np.empty(0) for name in (*groups, *made[0])}, 0), True
    firsts: Any = np.repeat([each[0] for each in places], sizes) if groups else []
    columns = {name: data[name].iloc[firsts] for name in groups}
    for name in made[0]:
        columns[name] = combined([each[name] for each in made], f"the values of {name}")
    return from_columns(columns, sum(sizes)), set(sizes) == {1}


def summarise(
    data: pd.DataFrame, /, *parts: Any, _by: Any = None, _groups: str | None = None, **named: Any
) -> pd.DataFrame:
    """One row for each group, still grouped by all but the last (dplyr's ``summarise``)."""
    data = frame_of(data)
    result, is_single = _summaries(data, parts, named, _by)
    if not is_single:
        raise DataError("summarise() needs one value for each group; use reframe() for more.")
    kept = {"drop_last": groups_of(data)[:-1], "drop": [], "keep": groups_of(data)}
    return grouped(result, kept[choose("_groups", _groups or "drop_last", tuple(kept))])


def reframe(data: pd.DataFrame, /, *parts: Any, _by: Any = None, **named: Any) -> pd.DataFrame:
    """Any number of rows for each group (dplyr's ``reframe``)."""
    return _summaries(frame_of(data), parts, named, _by)[0]


def _counter(data: pd.DataFrame, wt: Any, name: str | None) -> dict[str, Any]:
    if name is None:
        name = "n"
        while name in groups_of(data):
            name += "n"
    return {name: len if wt is None else lambda rows: sum_(computed(wt, rows), na_rm=True)}


def _largest_first(data: pd.DataFrame, name: str) -> pd.DataFrame:
    return rows_at(data, np.argsort(-sort_key(data[name]), kind="stable"))


def tally(
    data: pd.DataFrame, wt: Any = None, sort: bool = False, name: str | None = None
) -> pd.DataFrame:
    """The number of rows in each group, or the sum of `wt` (dplyr's ``tally``)."""
    counter = _counter(frame_of(data), wt, name)
    result = summarise(data, counter)
    return _largest_first(result, *counter) if sort else result


def count(
    data: pd.DataFrame, /, *parts: Any, wt: Any = None, sort: bool = False, name: str | None = None
) -> pd.DataFrame:
    """The number of rows with each combination of values that occurs (dplyr's ``count``)."""
    result = tally(group_by(data, *parts, _add=True), wt, sort, name)
    return grouped(result, groups_of(frame_of(data)))


def add_count(
    data: pd.DataFrame, /, *parts: Any, wt: Any = None, sort: bool = False, name: str | None = None
) -> pd.DataFrame:
    """Add the size of each row's group as a column (dplyr's ``add_count``)."""
    within = group_by(data, *parts, _add=True)
    counter = _counter(within, wt, name)
    result = grouped(mutate(within, counter), groups_of(frame_of(data)))
    return _largest_first(result, *counter) if sort else result


def across(
    rows: Any, cols: Any, fns: Any = None, names: str | None = None, by_function: bool = False
) -> pd.DataFrame:
    """A function, or a dict of them, of each of some columns (dplyr's ``across``).

    `names` may hold ``{.col}`` and ``{.fn}``. The columns of the groups are left out.
    `by_function` gives the order and names of the older verbs, such as ``summarise_at``.
    """
    own = {name: rows[name] for name in rows if name not in rows.attrs.get(GROUPS, ())}
    if isinstance(fns, list):
        fns = {str(i): each for i, each in enumerate(fns, 1)}
    pattern = names or ("{.col}_{.fn}" if isinstance(fns, dict) else "{.col}")
    pattern = pattern.replace("{col}", "{.col}").replace("{fn}", "{.fn}")
    picked, functions = chosen(own, cols), fns if isinstance(fns, dict) else {"1": fns}
    pairs = [(name, label) for name in picked for label in functions]
    if by_function:
        pairs.sort(key=lambda pair: list(functions).index(pair[1]))
        pattern = "{.fn}" if len(picked) == 1 else pattern
    return tibble(
        {
            pattern.replace("{.fn}", label).replace("{.col}", name): (
                functions[label](own[name]) if functions[label] else own[name]
            )
            for name, label in pairs
        }
    )


def _joined(symbol: str, rows: Any, cols: Any, fns: Any) -> Any:
    flags = (as_value(column) for _, column in across(rows, cols, fns).items())
    start = as_value(np.full(len(rows), symbol == "&"))
    return to_python(reduce(lambda a, b: apply_binary(symbol, a, b), flags, start))


def if_any(rows: Any, cols: Any, fns: Any = None) -> Any:
    """For each row, whether a function is true of any of some columns (dplyr's ``if_any``)."""
    return _joined("|", rows, cols, fns)


def if_all(rows: Any, cols: Any, fns: Any = None) -> Any:
    """For each row, whether a function is true of all of some columns (dplyr's ``if_all``)."""
    return _joined("&", rows, cols, fns)
