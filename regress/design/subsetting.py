"""``subset`` and ``transform``, which read R expressions among a data frame's columns."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import flag
from regress.base.elements import elements, in_pandas, is_frame, shape_of
from regress.base.indexing import positions
from regress.base.labels import as_result, check_pairing, dimnames_of, picked, with_dimnames
from regress.base.tabular.frames import frame_of
from regress.base.values import Logical, Positions, Value, kind_of, length
from regress.design.table import Table, as_frame
from regress.errors import ArgumentError, DataError
from regress.language.evaluator import Evaluator, Learned
from regress.language.parser import parse
from regress.language.scope import caller_variables
from regress.printing.containers import label_text
from regress.results.matching import check_order


def _evaluated(text: str, columns: Mapping[str, Any], index: pd.Index, env: Any) -> Value:
    evaluator = Evaluator(columns, len(index), caller_variables(env), Learned())
    value = evaluator.value(parse(text))
    for _, labels in evaluator.labels:
        check_order(labels, index, f"a variable of {text!r}")
    return value


def _rows(x: Any, condition: Any, count: int, env: Any) -> Positions:
    if condition is None:
        return np.arange(count)
    if not isinstance(condition, str):
        check_pairing(x, condition, "subset")
        value = elements(condition, "subset")
    elif is_frame(x):
        value = _evaluated(condition, Table(x), x.index, env)
    else:
        value = _evaluated(condition, {}, pd.RangeIndex(count), env)
    if not isinstance(value, Logical):
        raise ArgumentError(f'subset must be a condition, such as "x > 0", not {kind_of(value)}.')
    if length(value) not in (1, count):
        raise DataError(f"subset has {length(value)} values for {count} rows.")
    return np.flatnonzero(np.broadcast_to(value.values, count) == 1)


def _columns(names: list[str], count: int, select: Any, env: Any) -> Positions:
    if select is None:
        return np.arange(count)
    if isinstance(select, str) and select not in names:
        places = {name: np.array([j]) for j, name in enumerate(names, 1)}
        select = _evaluated(select, places, pd.RangeIndex(0), env)
    chosen = positions(elements(select, "select"), count, names)
    if np.any(chosen < 0):
        raise ArgumentError(f"select must pick among the {count} columns.")
    return chosen


def subset(
    x: Any,
    subset: Any = None,
    select: Any = None,
    drop: bool = False,
    *,
    env: Mapping[str, Any] | None = None,
) -> Any:
    """The rows where a condition is true, and some of the columns (R's ``subset``).

    Parameters
    ----------
    x : data frame, matrix or array-like
    subset : str or array-like of bool, optional
        An R condition among the columns, or a mask. A row where it is NA is left out.
    select : str or array-like, optional
        Names or positions from 1, or an R expression such as ``"c(a, b)"``, ``"-a"`` or ``"a:c"``.
    drop : bool
        Whether a single column becomes a vector.
    env : dict, optional
        The variables to use in place of the caller's.

    Returns
    -------
    DataFrame, NamedMatrix or vector
        A copy. Its rows keep their labels.

    Examples
    --------
    >>> show(subset(data("mtcars"), "mpg > 32 & am == 1", select="c(mpg, wt)"))
                    mpg    wt
    Fiat 128       32.4 2.200
    Toyota Corolla 33.9 1.835
    """
    x = as_frame(x) if isinstance(x, Mapping) else in_pandas(x)
    shape = shape_of(x)
    if shape is None or len(shape) > 2:
        if select is not None:
            raise ArgumentError("select picks columns, and x is a vector.")
        value = elements(x)
        return as_result(picked(x, value, _rows(x, subset, length(value), env)))
    row_names, names = dimnames_of(x)
    rows = _rows(x, subset, shape[0], env)
    columns = _columns([] if names is None else [*map(label_text, names)], shape[1], select, env)
    if is_frame(x):
        part = x.iloc[rows, columns].copy()
    else:
        labels = (None if e is None else e[k] for e, k in ((row_names, rows), (names, columns)))
        part = with_dimnames(np.asarray(x)[np.ix_(rows, columns)], *labels)
    return part.iloc[:, 0] if flag("drop", drop) and len(columns) == 1 else part


def transform(
    _data: Any, /, *, env: Mapping[str, Any] | None = None, **columns: Any
) -> pd.DataFrame:
    """A copy of a data frame with new or changed columns (R's ``transform``).

    Parameters
    ----------
    _data : data frame
    env : dict, optional
        The variables to use in place of the caller's.
    **columns : str, array-like or None
        An R expression among the columns as they were, or values to pair by position. None
        removes a column.

    Examples
    --------
    >>> show(head(transform(data("cars"), metres="dist * 0.3048"), 2))
      speed dist metres
    1     4    2 0.6096
    2     4   10 3.0480
    """
    frame = as_frame(_data)
    table, result = Table(frame), pd.DataFrame(frame, copy=True)
    for name, given in columns.items():
        if given is None or (isinstance(given, str) and given == "NULL"):
            result = result.drop(columns=name, errors="ignore")
            continue
        check_pairing(frame, given, name)
        made = _evaluated(given, table, frame.index, env) if isinstance(given, str) else given
        for label, column in frame_of([(name, made)]).items():
            if len(column) not in (1, len(frame)):
                raise DataError(f"{name} has {len(column)} values for {len(frame)} rows.")
            rows = np.arange(len(frame)) % max(len(column), 1)
            result[name if shape_of(made) in (None, (len(column), 1)) else label] = (
                column.array.take(rows)
            )
    return result
