"""Some of the fit's rows, kept to test that a variable can be computed for other rows."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

import numpy as np

from regress.base.conversion import is_vector
from regress.base.operators import ROW_BY_ROW
from regress.base.registry import Reach
from regress.base.values import Coded, Positions, Value, array_of, as_text, compact, take
from regress.errors import DataError, RegressError, listing
from regress.language.deparser import deparse
from regress.language.syntax import Call, Chain, Index, Member, Node, Symbol, walk
from regress.language.vocabulary import find_function

_KEPT_ROWS = 1000
_OVER_ROWS = ("rank", "order", "ave", "duplicated", "cumsum", "cumprod", "cummin", "cummax")


def is_doubtful(node: Node, constants: Mapping[str, object]) -> bool:
    """Whether anything in `node` might read other rows, or might change after the fit."""
    for each in walk(node):
        match each:
            case Call(name):
                function = find_function(name)
                if function is None or function.reach in (Reach.COLUMN, Reach.FIRST):
                    return True
            case Chain(_, operators) if not ROW_BY_ROW.issuperset(operators):
                return True
            case Index() | Member():
                return True
            case Symbol(name) if name in constants:
                if is_vector(constants[name]) and not np.isscalar(constants[name]):
                    return True
    return False


def reads_other_rows(node: Node, goes_by_row: Callable[[Node], bool]) -> bool:
    """Whether `node` plainly does, or is random, even if the fit's rows happen not to show it."""
    match node:
        case Call(name) if function := find_function(name):
            return function.is_random or (name in _OVER_ROWS and goes_by_row(node))
        case Chain((_, table), ("%in%",)):
            return goes_by_row(table)
    return False


@dataclass(frozen=True, eq=False)
class Witness:
    """The columns that a variable reads and its value, on some of the rows used."""

    columns: dict[str, Value]
    value: Value

    @classmethod
    def of(cls, columns: Mapping[str, Value], value: Value, used: Positions | None) -> "Witness":
        """Evenly spaced rows, and those where a column is smallest and largest."""
        rows = np.arange(len(array_of(value))) if used is None else used
        if len(rows) > _KEPT_ROWS:
            ends = _ends([take(column, rows) for column in columns.values()])
            rows = rows[np.union1d(np.linspace(0, len(rows) - 1, _KEPT_ROWS, dtype=np.intp), ends)]
        kept = {name: compact(take(column, rows)) for name, column in columns.items()}
        return cls(kept, compact(take(value, rows)))

    def check(self, node: Node, evaluate: Callable[[dict[str, Value], int], Value]) -> None:
        """Refuse `node` unless these rows get the fit's values in other orders and company."""
        count = len(array_of(self.value))
        # A row stands twice, since R drops the dimensions of a matrix of one row.
        ends = {0, count - 1, *_ends([self.value, *self.columns.values()])}
        alone = (np.array([row, row]) for row in ends)
        for rows in (np.arange(count)[::-1], *alone):
            columns = {name: take(column, rows) for name, column in self.columns.items()}
            try:
                found = evaluate(columns, len(rows))
            except RegressError as error:
                raise other_rows_error(node) from error
            if not self._agrees(found, take(self.value, rows)):
                raise other_rows_error(node)

    def _agrees(self, found: Value, expected: Value) -> bool:
        if array_of(found).shape != array_of(expected).shape:
            return False
        if isinstance(found, Coded) or isinstance(expected, Coded):
            text = as_text(expected)
            return np.array_equal(as_text(found).codes_in(text.levels), text.values)
        # Vectorised arithmetic may round a row differently in another place.
        noise = 1e-9 * np.ptp(np.nan_to_num(array_of(self.value).astype(float), False, 0, 0, 0))
        return np.allclose(array_of(found), array_of(expected), 1e-12, noise, equal_nan=True)


def _ends(columns: Collection[Value]) -> list[int]:
    arrays = (np.nan_to_num(array_of(each)) for each in columns)
    firsts = [each[:, 0] if each.ndim == 2 else each for each in arrays]
    return [int(find(each)) for each in firsts for find in (np.argmin, np.argmax)]


def other_rows_error(node: Node) -> DataError:
    """The refusal of new data for a variable that a row's own values do not settle."""
    calls = (each.function for each in walk(node) if isinstance(each, Call))
    own = dict.fromkeys(name for name in calls if find_function(name) is None)
    changed = f", or {listing(own)} no longer gives the values that it gave at the fit"
    return DataError(
        f"{deparse(node)} cannot be computed for new rows: it depends on the other rows or on "
        f"chance{changed * bool(own)}. Make it a column of the data, fit again, and give that "
        "column in the new data."
    )
