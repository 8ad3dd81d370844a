"""dplyr's functions of vectors. Each gives an array with no labels."""

from typing import Any

import numpy as np
import pandas as pd

from regress.base.conversion import as_value, to_python
from regress.base.operators import apply_binary
from regress.base.values import Coded, as_numbers
from regress.tidyverse.frames import (
    column_of,
    combined,
    flags_of,
    row_codes,
    sort_key,
    taken,
    vector_of,
)


def _common_size(*values: Any) -> int:
    return next((len(each) for each in map(vector_of, values) if len(each) != 1), 1)


def case_when(*cases: tuple[Any, Any], default: Any = None) -> Any:
    """The value of the first ``(condition, value)`` that holds (dplyr's ``case_when``).

    A condition that is NA does not hold. Where none does, the result is `default` or NA.
    """
    pairs = [*cases, (True, np.nan if default is None else default)]
    count = _common_size(*(each for pair in pairs for each in pair))
    holds = [flags_of(test, count, "a condition") == 1 for test, _ in pairs]
    values = combined([column_of(value, count) for _, value in pairs])
    return values[np.argmax(holds, axis=0) * count + np.arange(count)]


def if_else(condition: Any, true: Any, false: Any, missing: Any = None) -> Any:
    """One of two values of one type, or `missing` where it is NA (dplyr's ``if_else``)."""
    flags = flags_of(condition, len(vector_of(condition)), "the condition")
    return case_when((flags == 1, true), (flags == 0, false), default=missing)


def coalesce(*values: Any) -> Any:
    """The first value at each place that is not NA (dplyr's ``coalesce``)."""
    return case_when(*((~pd.isna(vector_of(each)), each) for each in values))


def replace_na(data: Any, replace: Any) -> Any:
    """A vector with `replace` for NA, or a frame, given a dict (tidyr's ``replace_na``)."""
    if isinstance(data, pd.DataFrame):
        return data.assign(**{n: replace_na(data[n], v) for n, v in replace.items() if n in data})
    vector = vector_of(data)
    if isinstance(vector, pd.Categorical):
        return vector.fillna(replace)
    return coalesce(vector, replace)


def _compared(symbol: str, x: Any, y: Any) -> Any:
    return apply_binary(symbol, as_value(x), as_value(y))


def na_if(x: Any, y: Any) -> Any:
    """`x` with NA where it equals `y` (dplyr's ``na_if``)."""
    is_equal = _compared("==", x, y).values == 1
    return taken(x, np.where(is_equal, -1, np.arange(len(is_equal))))


def between(x: Any, left: Any, right: Any) -> Any:
    """Whether `x` lies from `left` to `right`, both included (dplyr's ``between``)."""
    return to_python(apply_binary("&", _compared(">=", x, left), _compared("<=", x, right)))


def recode(x: Any, /, _default: Any = None, _missing: Any = None, **new: Any) -> Any:
    """Replace values, given as ``old=new``. A factor keeps its order (dplyr's ``recode``)."""
    vector = vector_of(x)
    if isinstance(vector, pd.Categorical):
        labels = recode(np.asarray(vector.categories, dtype=object), _default, **new)
        values = taken(labels, vector.codes)
        is_text = isinstance(as_value(labels), Coded)
        return pd.Categorical(values, pd.Series(labels).dropna().unique()) if is_text else values
    is_text = isinstance(as_value(vector), Coded)
    if _default is None and all(isinstance(each, str) == is_text for each in new.values()):
        _default = vector
    cases = [(_compared("==", vector, old if is_text else float(old)), v) for old, v in new.items()]
    absent = (pd.isna(vector), np.nan if _missing is None else _missing)
    return case_when(absent, *((to_python(test), v) for test, v in cases), default=_default)


def _shifted(x: Any, step: int, default: Any) -> Any:
    count = len(vector_of(x))
    places = np.arange(count) + step
    is_inside = (places >= 0) & (places < count)
    return case_when((is_inside, taken(x, np.where(is_inside, places, -1))), default=default)


def lag(x: Any, n: int = 1, default: Any = None) -> Any:
    """The value `n` places before each (dplyr's ``lag``)."""
    return _shifted(x, -int(n), default)


def lead(x: Any, n: int = 1, default: Any = None) -> Any:
    """The value `n` places after each (dplyr's ``lead``)."""
    return _shifted(x, int(n), default)


def nth(x: Any, n: int, *, na_rm: bool = False) -> Any:
    """The value at a position from 1, or from the end if negative (dplyr's ``nth``)."""
    vector = vector_of(x)
    vector = vector[~pd.isna(vector)] if na_rm else vector
    place = int(n) - 1 if n > 0 else len(vector) + int(n)
    one = taken(vector, np.array([place if 0 <= place < len(vector) else -1]))
    return one[0] if isinstance(one, np.ndarray) and one[0] is not None else one


def first(x: Any, *, na_rm: bool = False) -> Any:
    """The first value (dplyr's ``first``)."""
    return nth(x, 1, na_rm=na_rm)


def last(x: Any, *, na_rm: bool = False) -> Any:
    """The last value (dplyr's ``last``)."""
    return nth(x, -1, na_rm=na_rm)


def n_distinct(*values: Any, na_rm: bool = False) -> int:
    """The number of distinct values, or combinations of them (dplyr's ``n_distinct``)."""
    columns = [
        vector_of(column)
        for each in values
        for column in ([each[n] for n in each] if isinstance(each, pd.DataFrame) else [each])
    ]
    codes = row_codes(columns, len(columns[0]))
    is_missing = np.any([pd.isna(each) for each in columns], axis=0)
    return len(np.unique(codes[~is_missing] if na_rm else codes))


def _ranks(x: Any, ties: str) -> Any:
    ranks = pd.Series(sort_key(x)).rank(method=ties)
    return ranks.to_numpy(float if ranks.hasnans else int)


def row_number(x: Any) -> Any:
    """Ranks with ties in order, or the numbers of a frame's rows (dplyr's ``row_number``)."""
    return np.arange(len(x)) + 1 if hasattr(x, "attrs") and np.ndim(x) != 1 else _ranks(x, "first")


def min_rank(x: Any) -> Any:
    """Ranks where ties share the lowest (dplyr's ``min_rank``)."""
    return _ranks(x, "min")


def dense_rank(x: Any) -> Any:
    """Ranks where ties leave no gaps (dplyr's ``dense_rank``)."""
    return _ranks(x, "dense")


def percent_rank(x: Any) -> Any:
    """The share of the other values that are smaller (dplyr's ``percent_rank``)."""
    ranks = pd.Series(min_rank(x))
    return ((ranks - 1) / (ranks.count() - 1)).to_numpy()


def ntile(x: Any, n: int) -> Any:
    """Which of `n` groups of equal size each falls in, the larger first (dplyr's ``ntile``)."""
    ranks = pd.Series(_ranks(x, "first"))
    size, larger = divmod(int(ranks.count()), int(n))
    tiles = np.repeat(np.arange(1, int(n) + 1), [size + 1] * larger + [size] * (int(n) - larger))
    return taken(tiles, ranks.fillna(0).to_numpy(np.intp) - 1)


def cummean(x: Any) -> Any:
    """The mean of the values so far (dplyr's ``cummean``)."""
    totals = np.cumsum(as_numbers(as_value(x)))
    return totals / np.arange(1, len(totals) + 1)
