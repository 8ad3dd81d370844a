"""Splitting a vector or frame into groups, and calling a function on each."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import DTypeLike, NDArray

from regress.arguments import check_in_memory, flag
from regress.base.arrays.callbacks import callback
from regress.base.arrays.shapes import from_polars, read_array
from regress.base.arrays.simplification import as_list, elements, is_list, joined, stacked
from regress.base.labels import names_of
from regress.base.values import Positions
from regress.design.formulas import as_formula, is_formula
from regress.errors import ArgumentError, DataError
from regress.grouping.groups import Groups, formula_variables, read_factors
from regress.language.scope import ArgumentText
from regress.results.arrays import NamedArray
from regress.results.display import NamedList, console_text
from regress.settings import settings

MAX_PARTS = 1_000_000


def picker(x: Any, name: str) -> tuple[Any, Callable[[Positions], Any]]:
    """`x` as something with a length, and a function that copies some of its rows or elements."""
    check_in_memory("grouping", x)
    x = from_polars(x)
    if isinstance(x, pd.DataFrame) or names_of(x) is not None:
        return x, x.take
    if isinstance(getattr(x, "dtype", None), pd.CategoricalDtype):
        return x, pd.Categorical(x).take
    if is_list(x):
        items, names = elements(x, name)
        return items, lambda rows: as_list(
            [items[i] for i in rows], names and tuple(names[i] for i in rows)
        )
    values = read_array(x, name).values.ravel(order="F")
    return (x if isinstance(x, pd.Series) else values), values.take


def _groups(given: Any, name: str, rows: Any) -> Groups:
    if is_formula(given) and "~" in str(given) and isinstance(rows, pd.DataFrame):
        variables, names = formula_variables(as_formula(given), rows, None, False, None)
        return Groups.of(variables, tuple(names))
    return Groups.of(*read_factors(given, name, rows))


def _answers(groups: Groups, function: Callable[[Positions], Any]) -> dict[int, Any]:
    """The answer for each cell that has rows."""
    cells = groups.cells()
    return {int(cells[rows[0]]): function(rows) for rows in groups.members()}


def _listed(
    groups: Groups, parts: Mapping[int, Any], empty: Callable[[], Any] | None, sep: str
) -> NamedList:
    """The parts under the names of their cells, with `empty` ones between them if that is given."""
    count = math.prod(groups.shape)
    if empty and count > MAX_PARTS:
        raise DataError(f"there would be {count:,} groups; the limit is {MAX_PARTS:,}.")
    named = {}
    for cell in range(count) if empty else parts:
        place = np.unravel_index(cell, groups.shape, order="F")
        name = sep.join(str(own[i]) for own, i in zip(groups.levels, place, strict=True))
        if name in named:
            raise DataError(
                f"two groups would be named {name!r}; join the levels with another sep."
            )
        named[name] = empty() if empty and cell not in parts else parts[cell]
    return NamedList(named)


def split(x: Any, f: Any, drop: bool = False, sep: str = ".") -> NamedList:
    """The elements of a vector, or rows of a frame, by group (R's ``split``).

    Parameters
    ----------
    x : vector, list or data frame
    f : vector, list of vectors, or formula
        Rows where it is missing are left out. One that is shorter than `x` is repeated, if it
        fits a whole number of times.
    drop : bool
        Whether to leave out empty groups.
    sep : str
        What joins the levels of several factors in a name.

    Returns
    -------
    NamedList

    Examples
    --------
    >>> show(split([5, 6, 7], ["a", "b", "a"])["a"])
    [1] 5 7
    """
    if isinstance(x, pd.DataFrame) and not is_list(x):
        x = read_array(x).values
    rows, pick = picker(x, "x")
    is_bare = isinstance(f, list | tuple | range | np.ndarray) and not is_list(f)
    if is_bare and 1 < len(f) < len(rows) and len(rows) % len(f) == 0:
        f = [*f] * (len(rows) // len(f))
    groups = _groups(f, "f", rows)
    empty = None if flag("drop", drop) else lambda: pick(np.empty(0, np.intp))
    return _listed(groups, _answers(groups, pick), empty, sep)


def _as_cells(groups: Groups, answers: Mapping[int, Any], default: Any) -> NamedArray | None:
    """Single answers as an array, with `default` in the empty cells."""
    columns = stacked([*answers.values()]) if answers else (np.empty((1, 0)), [])
    if columns is None or len(columns[0]) != 1:
        return None
    values, count = columns[0][0], math.prod(groups.shape)
    if len(answers) < count:
        is_logical = values.dtype == bool and pd.isna(default)
        filler = np.array([None], object) if is_logical else read_array(default, "default").values
        values = joined([NamedArray.of(values), NamedArray(filler, (None,))])
    sources = np.full(count, len(values) - 1)
    sources[[*answers]] = np.arange(len(answers))
    return groups.array(values[sources])


def tapply(
    X: Any,
    INDEX: Any,
    FUN: Any = None,
    *args: Any,
    default: Any = math.nan,
    simplify: bool = True,
    **options: Any,
) -> Any:
    """Call a function on each group of a vector (R's ``tapply``).

    Parameters
    ----------
    X : vector or data frame
    INDEX : vector, or a list, dict or data frame of vectors
    FUN, *args, **options
        As in `lapply`. With no `FUN`, the result is the cell of each element, from 1.
    default : optional
        The value of an empty cell.
    simplify : bool
        False gives a list.

    Returns
    -------
    NamedVector, NamedMatrix, NamedArray or NamedList
        A dimension for each factor, or a list if the answers are not single values.

    Examples
    --------
    >>> w = data("warpbreaks")
    >>> tapply(w["breaks"], w[["wool", "tension"]], median)
        tension
    wool  L  M  H
       A 51 21 24
       B 29 28 17
    """
    rows, pick = picker(X, "X")
    groups = _groups(INDEX, "INDEX", rows)
    if FUN is None:
        if args or options:
            raise ArgumentError("further arguments are passed on to FUN, but there is none.")
        cells = groups.cells()
        return np.where(cells < 0, np.nan, cells + 1) if (cells < 0).any() else cells + 1
    function = callback(FUN, args, options)
    answers = _answers(groups, lambda chosen: function(pick(chosen)))
    array = _as_cells(groups, answers, default) if flag("simplify", simplify) else None
    return _listed(groups, answers, lambda: None, ".") if array is None else array.result()


@dataclass(frozen=True, eq=False, repr=False)
class GroupAnswers(Mapping[str, Any]):
    """What `by` found, by the name of each group: ``x["A"]``, or ``x["A.L"]`` for two factors."""

    _parts: NamedList
    _headings: list[str]

    def __getitem__(self, name: str) -> Any:
        return self._parts[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._parts)

    def __len__(self) -> int:
        return len(self._parts)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array([*self.values()], dtype)

    def __repr__(self) -> str:
        rule = f"\n{'-' * int(0.75 * settings.width)} \n"
        pairs = zip(self._headings, self.values(), strict=True)
        return rule.join(f"{heading}\n{console_text(answer)}" for heading, answer in pairs)


def by(
    data: Any, INDICES: Any, FUN: Any, *args: Any, simplify: bool = True, **options: Any
) -> GroupAnswers:
    """Call a function on each group of a frame's rows (R's ``by``).

    Parameters
    ----------
    data : data frame or vector
    INDICES : vector, or a list, dict or data frame of vectors
    FUN, *args, **options
        As in `lapply`.
    simplify : bool
        Whether answers that are all single values lose their names, with NA for empty groups.

    Returns
    -------
    GroupAnswers
        A mapping from the name of each group to its answer.

    Examples
    --------
    >>> w = data("warpbreaks")
    >>> by(w["breaks"], w["wool"], range)
    w$wool: A
    [1] 10 70
    ------------------------------------------------------------
    w$wool: B
    [1] 13 44
    """
    rows, pick = picker(data, "data")
    groups, function = _groups(INDICES, "INDICES", rows), callback(FUN, args, options)
    titles = groups.titles or ("",) * len(groups.shape)
    if groups.titles is None and not is_list(INDICES):
        titles = (str(ArgumentText(by, "INDICES", INDICES)),)
    answers = _answers(groups, lambda chosen: function(pick(chosen)))
    cells = _as_cells(groups, answers, math.nan) if flag("simplify", simplify) else None
    if cells is not None:
        answers = dict(enumerate(cells.values.ravel(order="F").tolist()))
    parts = _listed(groups, answers, lambda: None, ".")
    headings = [
        "\n".join(f"{title}: {level}" for title, level in zip(titles, each[::-1], strict=True))
        for each in product(*groups.levels[::-1])
    ]
    return GroupAnswers(parts, headings)
