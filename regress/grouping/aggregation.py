"""A data frame of statistics by group."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import flag
from regress.base.arrays.callbacks import callback
from regress.base.arrays.shapes import read_array
from regress.base.arrays.simplification import is_list, names_within, stacked
from regress.base.conversion import to_python
from regress.base.labels import counted_rows
from regress.base.values import Factor, Matrix, Positions, Value, take, with_array
from regress.design.formulas import Formula, as_formula, is_formula
from regress.design.table import as_frame
from regress.errors import ArgumentError, DataError
from regress.grouping.counting import omits_missing
from regress.grouping.groups import Groups, formula_variables, read_factors
from regress.grouping.splitting import picker
from regress.language.syntax import Argument, Call, Symbol, symbols

# A name and values. An element of longer answers has the variable's name and its own.
Columns = list[tuple[Any, Any]]


def aggregate(
    x: Any,
    by: Any = None,
    FUN: Any = None,
    *args: Any,
    data: Any = None,
    subset: Any = None,
    na_action: str | None = None,
    drop: bool = True,
    env: Mapping[str, Any] | None = None,
    **options: Any,
) -> pd.DataFrame:
    """A statistic of each variable in each group (R's ``aggregate``).

    Parameters
    ----------
    x : formula, data frame, matrix or vector
        In a formula the groups stand on the right, and on the left a variable, ``cbind(...)``
        or ``.`` for all the others.
    by : list, dict or data frame of vectors
        The groups. After a formula, this place takes the data.
    FUN, *args, **options
        As in `lapply`. Longer answers get a column for each element, under the variable's name
        as the upper of two labels.
    data, subset, env
        With a formula, as in `lm`.
    na_action : {"na.omit", "na.pass"}, optional
        With a formula, a row with any missing value is left out, unless this is "na.pass".
    drop : bool
        Whether to leave out combinations of levels that have no rows.

    Returns
    -------
    DataFrame
        The first factor varies fastest.

    Examples
    --------
    >>> show(aggregate("cbind(mpg, hp) ~ am", data("mtcars"), median))
      am  mpg  hp
    1  0 17.3 175
    2  1 22.8 109
    """
    if is_formula(by) and "~" in str(by):
        x, by = by, x
    if is_formula(x):
        if data is not None and by is not None and FUN is not None:
            raise ArgumentError("the data is given twice.")
        FUN, data = (FUN or by, data) if data is not None else (FUN, by)
        columns, keys = _from_formula(as_formula(x), data, subset, na_action or "na.omit", env)
    elif any(each is not None for each in (data, subset, na_action, env)):
        raise ArgumentError("data, subset, na_action and env go with a formula.")
    else:
        columns, keys = _from_lists(x, by)
    function = callback(FUN, args, options)
    if not columns:
        raise DataError("there are no variables to aggregate.")
    count = len(columns[0][1])
    groups = Groups.of([key for _, key in keys] or [np.zeros(count)])
    members = groups.members()
    if not members:
        raise DataError("there are no rows to aggregate: all are left out or have missing values.")
    firsts = np.array([rows[0] for rows in members])
    answers = [
        each for name, column in columns for each in _answers(name, column, members, function)
    ]
    if flag("drop", drop) or not keys:
        labels = [(name, to_python(take(key, firsts))) for name, key in keys]
    else:
        labels, answers = _completed(groups, keys, answers, firsts)
    return _as_frame(labels + answers)


def _as_frame(columns: Columns) -> pd.DataFrame:
    frame = pd.DataFrame(dict(enumerate(values for _, values in columns)))
    names = [name for name, _ in columns]
    if any(isinstance(name, tuple) for name in names):
        names = pd.MultiIndex.from_tuples([n if isinstance(n, tuple) else (n, "") for n in names])
    return frame.set_axis(names, axis=1).set_axis(counted_rows(len(frame)))


def _from_formula(
    formula: Formula, data: Any, subset: Any, na_action: str, env: Mapping[str, Any] | None
) -> tuple[Columns, list[tuple[str, Value]]]:
    if formula.response is None:
        raise ArgumentError('the formula needs both sides, as in "y ~ group".')
    if hasattr(type(data), "as_data_frame"):
        data = data.as_data_frame()
    if isinstance(formula.response, Symbol) and formula.response.name == ".":
        used = set(symbols(formula.right))
        others = [Argument(Symbol(str(name))) for name in as_frame(data) if name not in used]
        formula = Formula(Call("cbind", tuple(others)), formula.right)
    (response, *variables), (name, *names) = formula_variables(
        formula, data, subset, omits_missing(na_action), env
    )
    keys = list(zip(names, variables, strict=True))
    if not isinstance(response, Matrix):
        return [(name, to_python(response))], keys
    return _matrix_columns(response.values, response.names), keys


def _matrix_columns(values: Any, labels: Sequence[str | None] | None) -> Columns:
    names = labels or [""] * values.shape[1]
    return [(name or f"V{j + 1}", values[:, j]) for j, name in enumerate(names)]


def _from_lists(x: Any, by: Any) -> tuple[Columns, list[tuple[str, Value]]]:
    if not is_list(by):
        raise ArgumentError('by must be a list or dict of vectors, as in by={"group": d["group"]}.')
    if is_list(x):
        x = as_frame(x, "x")
        columns = [(str(name), column) for name, column in x.items()]
    elif np.ndim(x) == 2:
        matrix = read_array(x)
        columns = _matrix_columns(matrix.values, matrix.dimnames[1])
    else:
        x = picker(x, "x")[0]
        columns = [("x", x)]
    variables, names = read_factors(by, "by", x)
    titles = [name or f"Group.{i}" for i, name in enumerate(names or [""] * len(variables), 1)]
    return columns, list(zip(titles, variables, strict=True))


def _answers(
    name: str, column: Any, members: list[Positions], function: Callable[..., Any]
) -> Columns:
    """The column of answers for one variable, or a column for each element of longer answers."""
    pick = picker(column, name)[1]
    try:
        answers = [function(pick(rows)) for rows in members]
    except DataError as error:
        raise DataError(f"in column {name!r}: {error}") from None
    found = stacked(answers)
    if found is None:
        return [(name, pd.Series(answers, dtype=object))]
    values, parts = found
    if len(values) == 1:
        return [(name, values[0])]
    suffixes = names_within(parts[0]) or range(1, len(values) + 1)
    return [((name, str(suffix)), row) for suffix, row in zip(suffixes, values, strict=True)]


def _completed(
    groups: Groups, keys: list[tuple[str, Value]], answers: Columns, firsts: Positions
) -> tuple[Columns, Columns]:
    """The keys and answers with a row for every combination of levels."""
    cells, count = groups.cells()[firsts], math.prod(groups.shape)
    places = np.unravel_index(np.arange(count), groups.shape, order="F")
    labels = []
    for (name, key), codes, place in zip(keys, groups.codes, places, strict=True):
        levels, examples = np.unique(codes, return_index=True)
        is_factor = isinstance(key, Factor)  # Only a factor has levels that no row shows.
        column = with_array(key, place) if is_factor else take(key, examples[levels >= 0][place])
        labels.append((name, to_python(column)))
    filled = [
        (name, pd.Series(np.asarray(values), cells).reindex(range(count)))
        for name, values in answers
    ]
    return labels, filled
