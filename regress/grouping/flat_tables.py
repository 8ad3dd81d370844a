"""Tables of many factors, laid flat."""

import math
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import DTypeLike, NDArray

from regress.base.arrays.shapes import axes_of, other_axes
from regress.design.formulas import as_formula, is_formula
from regress.errors import ArgumentError
from regress.grouping.counting import as_table, table, xtabs
from regress.language.syntax import Chain, Node, Symbol
from regress.printing.containers import format_column, label_texts
from regress.printing.text import justify
from regress.results.arrays import NamedArray
from regress.results.labelled import NamedMatrix


@dataclass(frozen=True, eq=False, repr=False)
class FlatTable:
    """A `table` whose first `depth` dimensions go down the page, and the others across."""

    table: NamedArray
    depth: int

    @property
    def row_vars(self) -> tuple[str, ...]:
        """The names of the factors that go down."""
        return self._titles[: self.depth]

    @property
    def col_vars(self) -> tuple[str, ...]:
        """The names of the factors that go across."""
        return self._titles[self.depth :]

    @property
    def _titles(self) -> tuple[str, ...]:
        return self.table.titles or ("",) * self.table.ndim

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        shape = self.table.shape
        grid = self.table.values.reshape(
            math.prod(shape[: self.depth]), math.prod(shape[self.depth :])
        )
        return grid.astype(dtype or grid.dtype, copy=bool(copy))

    def round(self, decimals: int = 0, out: None = None) -> Self:
        """The values rounded as R rounds them."""
        return replace(self, table=self.table.round(decimals, out))

    __round__ = round

    def __mul__(self, number: float) -> Self:
        return replace(self, table=self.table * float(number))

    __rmul__ = __mul__

    def __truediv__(self, number: float) -> Self:
        return replace(self, table=self.table / float(number))

    def as_data_frame(self, responseName: str = "Freq") -> pd.DataFrame:
        """A row for each cell (R's ``as.data.frame``)."""
        return self.table.as_data_frame(responseName)

    def __repr__(self) -> str:
        if not self.table.size:
            return repr(self.table)
        levels = [
            [label.replace("<NA>", "NA") for label in label_texts(labels or ())]
            for labels in self.table.dimnames
        ]
        down, across = _outline(levels[: self.depth]), _outline(levels[self.depth :])
        grid = np.asarray(self)
        cells = np.reshape(justify(format_column(pd.Series(grid.ravel())), True), grid.shape)
        above, beside = [""] * len(self.col_vars), [""] * (len(grid) + 1)
        stubs = [
            justify([*above, title, *(labels[i] for labels in down)])
            for i, title in enumerate(self.row_vars)
        ]
        body = [
            justify([*labels, "", *column], right=True)
            for labels, column in zip(across, cells.T.tolist(), strict=True)
        ]
        columns = [*stubs, justify([*self.col_vars, *beside]), *body]
        return "\n".join(map(" ".join, zip(*columns, strict=True)))


def _outline(levels: list[list[str]]) -> list[list[str]]:
    """Each combination of levels, with a level written only where it begins."""
    return [
        [own[place[i]] if not any(place[i + 1 :]) else "" for i, own in enumerate(levels)]
        for place in product(*(range(len(own)) for own in levels))
    ]


def ftable(
    *x: Any, data: Any = None, row_vars: Any = None, col_vars: Any = None, **named: Any
) -> FlatTable:
    """A table of several factors in one flat layout (R's ``ftable``).

    Parameters
    ----------
    *x, **named
        A table; or what `table` takes; or a formula, ``"across ~ down"``, and its data.
    data : data frame or table, optional
    row_vars, col_vars : int, str or list, optional
        The dimensions that go down and across, by name or from 1. By default the last goes
        across. Those in neither are summed over.

    Returns
    -------
    FlatTable
        It rounds and scales, and ``np.asarray`` gives its cells as they are laid out.

    Examples
    --------
    >>> ftable("gear ~ am + vs", data("mtcars"))
          gear  3  4  5
    am vs
    0  0       12  0  0
       1        3  4  0
    1  0        0  2  4
       1        0  6  1
    """
    if x and is_formula(x[0]):
        if len(x) + (data is not None) > 2 or named or (row_vars, col_vars) != (None, None):
            raise ArgumentError("with a formula, ftable() takes only the data.")
        counts, row_vars, col_vars = _from_formula(x[0], x[1] if len(x) == 2 else data)
    elif data is not None:
        raise ArgumentError("data goes with a formula.")
    elif len(x) == 1 and not named and _is_tabulated(x[0]):
        counts = NamedArray.of(as_table(x[0]))
    else:
        counts = NamedArray.of(table(*x, **named))
    down = None if row_vars is None else axes_of(counts, row_vars, "row_vars")
    across = None if col_vars is None else axes_of(counts, col_vars, "col_vars")
    if across is None:
        across = [counts.ndim - 1] if down is None else other_axes(counts, down)
    down = other_axes(counts, across) if down is None else down
    if shared := set(down) & set(across):
        raise ArgumentError(f"dimension {min(shared) + 1} cannot go both down and across.")
    rest = other_axes(counts, down + across)
    values = counts.values.transpose(*rest, *down, *across).sum(tuple(range(len(rest))))
    return FlatTable(counts.along(down + across, values), len(down))


def _is_tabulated(x: Any) -> bool:
    kinds = NamedArray | NamedMatrix | FlatTable
    is_array = isinstance(x, np.ndarray) and x.ndim > 1
    return isinstance(x, kinds) or is_array or hasattr(type(x), "as_data_frame")


def _from_formula(formula: Any, data: Any) -> tuple[NamedArray, Any, Any]:
    parsed = as_formula(formula)
    if parsed.response is None:
        raise ArgumentError('the formula needs both sides, as in "across ~ down".')
    down, across = _names(parsed.right), _names(parsed.response)
    if _is_tabulated(data):
        return NamedArray.of(as_table(data)), down, across
    if down is None or across is None:
        raise ArgumentError("'.' stands for the other dimensions of a table; name the factors.")
    factors = Chain((parsed.right, parsed.response), ("+",))
    return NamedArray.of(xtabs(replace(parsed, response=None, right=factors), data)), down, across


def _names(side: Node) -> list[str] | None:
    """The factors on one side, or None for ``.``."""
    parts = side.operands if isinstance(side, Chain) and set(side.operators) == {"+"} else (side,)
    names = [part.name for part in parts if isinstance(part, Symbol)]
    if len(names) < len(parts):
        raise side.error("each side lists the names of factors, joined by +.")
    return None if names == ["."] else names
