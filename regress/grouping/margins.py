"""The totals and shares of a table."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import flag
from regress.base.arrays.callbacks import callback
from regress.base.arrays.margins import marked
from regress.base.arrays.shapes import axes_of, other_axes, read_array, read_numbers
from regress.errors import ArgumentError, DataError
from regress.grouping.counting import AnyTable
from regress.grouping.flat_tables import FlatTable
from regress.results.arrays import NamedArray


def _counts(x: Any, name: str = "x") -> NamedArray:
    """Numbers, of which whole ones stay whole."""
    array = read_array(x, name)
    return array if array.values.dtype.kind in "iu" else read_numbers(x, name)


def proportions(x: Any, margin: Any = None) -> AnyTable:
    """Each cell as a share of the total (R's ``proportions``).

    Parameters
    ----------
    x : table, matrix or vector
    margin : int, str or list, optional
        1 makes each row sum to 1, and 2 each column. Dimensions may be given by name.

    Returns
    -------
    table
        Of the same kind as `x`.

    Examples
    --------
    >>> proportions(xtabs("~ am + vs", data("mtcars")), "am")
       vs
    am          0         1
      0 0.6315789 0.3684211
      1 0.4615385 0.5384615
    """
    if isinstance(x, FlatTable):
        grid = x.table.values.reshape(np.shape(x))
        shares = np.asarray(proportions(grid, margin)).reshape(x.table.shape)
        return replace(x, table=x.table.holding(shares))  # type: ignore[return-value]
    array = read_numbers(x)
    axes = [] if margin is None else axes_of(array, margin, "margin")
    totals = array.values.sum(tuple(other_axes(array, axes)), keepdims=True)
    with np.errstate(all="ignore"):
        shares = marked(array.values / totals, np.isnan(totals))
    if type(x) is pd.DataFrame and array.titles is None:
        return pd.DataFrame(shares, x.index, x.columns)  # type: ignore[no-any-return]
    return array.holding(shares).result() if array.size or array.ndim > 1 else shares  # type: ignore[no-any-return]


def prop_table(x: Any, margin: Any = None) -> AnyTable:
    """The older name of `proportions` (R's ``prop.table``).

    Examples
    --------
    >>> show(prop_table([1, 3]))
    [1] 0.25 0.75
    """
    return proportions(x, margin)


def marginSums(x: Any, margin: Any = None) -> AnyTable | float:
    """A table summed over all but some dimensions (R's ``marginSums``).

    Parameters
    ----------
    x : table, matrix or array
    margin : int, str or list, optional
        The dimensions to keep, by name or from 1. With none, the result is the grand total.

    Returns
    -------
    table or number

    Examples
    --------
    >>> marginSums(xtabs("~ am + vs", data("mtcars")), 1)
    am
     0  1
    19 13
    """
    array = _counts(x)
    axes = [] if margin is None else axes_of(array, margin, "margin")
    totals = array.values.sum(tuple(other_axes(array, axes)))
    if not axes:
        return totals.item()  # type: ignore[no-any-return]
    return array.along(axes, totals.transpose(np.argsort(np.argsort(axes)))).result()  # type: ignore[no-any-return]


def margin_table(x: Any, margin: Any = None) -> AnyTable | float:
    """The older name of `marginSums` (R's ``margin.table``).

    Examples
    --------
    >>> margin_table(table([1, 1, 2]))
    3
    """
    return marginSums(x, margin)


def addmargins(A: Any, margin: Any = None, FUN: Any = None, quiet: bool = False) -> AnyTable:
    """A table with its totals, or other margins (R's ``addmargins``).

    Parameters
    ----------
    A : table, matrix or array
    margin : int, str or list, optional
        The dimensions that gain a level, in this order: 1 adds a row. By default all.
    FUN : callable, dict or list, optional
        In place of the sum. A dict gives the label, and a list one entry for each margin, where
        a dict adds several levels.
    quiet : bool
        As in R, the order of several margins is printed if `FUN` is given, unless this is True.

    Returns
    -------
    table

    Examples
    --------
    >>> addmargins(xtabs("~ am + vs", data("mtcars")))
         vs
    am     0  1 Sum
      0   12  7  19
      1    6  7  13
      Sum 18 14  32
    """
    array = replace(read_numbers(A, "A"), call=None)
    if array.ndim == 1 and not array.is_table and array.dimnames[0] is None:
        raise DataError("A must be a table or matrix; count a vector with table() first.")
    axes = [*range(array.ndim)] if margin is None else axes_of(array, margin, "margin")
    functions = _margin_functions({"Sum": np.sum} if FUN is None else FUN, len(axes))
    if not flag("quiet", quiet) and FUN is not None and len(axes) > 1:
        titles = array.titles or ("",) * array.ndim
        order = (f"{number}: {titles[axis]}" for number, axis in enumerate(axes, 1))
        print("Margins computed over dimensions", "in the following order:", *order, sep="\n")
    for axis, added in zip(axes, functions, strict=True):
        array = _extended(array, axis, added)
    return array.result()  # type: ignore[no-any-return]


def _margin_functions(given: Any, count: int) -> list[dict[str, Any]]:
    """For each margin, the function for each of its new levels."""
    if isinstance(given, Mapping):
        given = [f if isinstance(f, Mapping | list) else {label: f} for label, f in given.items()]
    entries = [*given] if isinstance(given, list | tuple) else [given]
    if count == 1 and len(entries) > 1:
        return [{label: f for entry in entries for label, f in _labelled(entry).items()}]
    if len(entries) not in (1, count):
        raise ArgumentError(f"FUN has {len(entries)} entries, for {count} margins.")
    return [_labelled(entry) for entry in entries] * (count // len(entries))


def _labelled(entry: Any) -> dict[str, Any]:
    if isinstance(entry, Mapping):
        return dict(entry)
    functions = entry if isinstance(entry, list | tuple) else [entry]
    return {str(getattr(each, "__name__", each)): each for each in functions}


def _extended(array: NamedArray, axis: int, functions: Mapping[str, Any]) -> NamedArray:
    lines = np.moveaxis(array.values, axis, -1)
    parts = [lines]
    for function in (callback(each, (), {}) for each in functions.values()):
        answers = [
            np.ravel(function(lines[place].copy())) for place in np.ndindex(lines.shape[:-1])
        ]
        if any(len(answer) != 1 for answer in answers):
            raise DataError("FUN must give one number for each row or column.")
        parts.append(np.array(answers, float).reshape((*lines.shape[:-1], 1)))
    dimnames = [*array.dimnames]
    dimnames[axis] = (*(dimnames[axis] or [""] * array.shape[axis]), *functions)
    values = np.moveaxis(np.concatenate(parts, axis=-1), -1, axis)
    return replace(array, values=values, dimnames=tuple(dimnames))
