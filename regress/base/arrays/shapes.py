"""Making and turning arrays, and reading any argument as one."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import check_in_memory, checked_count, number_array
from regress.base.conversion import as_value, is_polars, is_vector, series_from_polars, to_python
from regress.base.labels import counted_rows, dimnames_of, names_of
from regress.base.limits import check_size
from regress.base.values import Coded, Matrix, strings_of
from regress.errors import ArgumentError, DataError, did_you_mean, listing
from regress.printing.containers import format_column, mode_of
from regress.results.array_labels import Labels, index_of, labels_of
from regress.results.arrays import NamedArray
from regress.results.display import NamedList, PlainList
from regress.results.labelled import NamedMatrix, NamedVector

MAX_DIMENSIONS = 32


def read_array(x: Any, name: str = "x") -> NamedArray:
    """`x` with the labels that R's ``as.array`` or ``as.matrix`` would give it."""
    if isinstance(x, Matrix):
        return NamedArray(x.values, (None, x.names))
    x = from_polars(x)
    if isinstance(x, pd.DataFrame):
        return _from_frame(x)
    if isinstance(x, pd.Series) and names_of(x) is None:
        x = x.array
    elif isinstance(x, NamedArray | pd.Series | np.ndarray | list | tuple | range):
        return NamedArray.of(x, name)
    check_in_memory("this function", x)
    value = as_value(x, name)
    return NamedArray.of(strings_of(value) if isinstance(value, Coded) else to_python(value))


def from_polars(x: Any) -> Any:
    """A Polars frame in pandas, and anything else as it is."""
    if not (is_polars(x) and hasattr(x, "get_columns")):
        return x
    columns = {each.name: series_from_polars(each).array for each in x.get_columns()}
    return pd.DataFrame(columns, counted_rows(len(x)))


def _from_frame(frame: pd.DataFrame) -> NamedArray:
    columns = [] if isinstance(frame, NamedMatrix) else [each for _, each in frame.items()]
    if any(map(_is_text, columns)):
        texts = [np.where(each.isna(), None, _as_texts(each)) for each in columns]
        array = NamedArray(np.column_stack(texts), (None, None))
    else:
        array = NamedArray.of(frame)
    dimnames = tuple(None if axis is None else labels_of(axis) for axis in dimnames_of(frame))
    # The name of a data frame's index is no name of a dimension, but those of a crosstab are.
    has_titles = isinstance(frame, NamedMatrix) or all(axis.name for axis in frame.axes)
    return replace(array, dimnames=dimnames, titles=array.titles if has_titles else None)


def _is_text(column: pd.Series) -> bool:
    return mode_of(column) in ("character", "factor", "Date")


def _as_texts(column: pd.Series) -> Any:
    return strings_of(as_value(column)) if _is_text(column) else format_column(column)


def read_numbers(x: Any, name: str = "x") -> NamedArray:
    """The same, with doubles for values."""
    x = from_polars(x)
    if isinstance(x, pd.DataFrame) and not isinstance(x, NamedMatrix):
        text = [label for label, column in x.items() if _is_text(column)]
        if text:
            raise DataError(f"{name} must be numeric; leave out the column {listing(text)}.")
    if isinstance(getattr(x, "dtype", None), pd.CategoricalDtype):
        raise DataError(f"{name} must be numeric, not a factor.")
    array = read_array(x, name)
    return replace(array, values=number_array(name, array.values))


def read_matrix(x: Any, name: str = "x") -> NamedArray:
    """A matrix of doubles; a vector is one column."""
    array = read_numbers(x, name)
    if array.ndim > 2:
        raise DataError(f"{name} has {array.ndim} dimensions; a matrix has 2.")
    if array.ndim == 1:
        return NamedArray(array.values[:, None], (array.dimnames[0], None))
    return replace(array, is_table=False, call=None)


def size_text(array: NamedArray) -> str:
    """``3 x 2``."""
    return " x ".join(map(str, array.shape))


def axes_of(array: NamedArray, margin: Any, name: str) -> list[int]:
    """The axes, from 0, of dimensions that are given by name or counted from 1."""
    axes = []
    for each in margin if pd.api.types.is_list_like(margin) else [margin]:
        titles = array.titles or ()
        if isinstance(each, str) and each not in titles:
            advice = did_you_mean(each, titles)
            raise ArgumentError(f"{name} has {each!r}, but no dimension has that name.{advice}")
        if not isinstance(each, str) and each == 0:
            raise ArgumentError(f"{name} counts from 1, as in R: 1 is rows and 2 is columns.")
        is_name = isinstance(each, str)
        axes.append(titles.index(each) if is_name else checked_count(name, each, 1, array.ndim) - 1)
    if len(set(axes)) < len(axes):
        raise ArgumentError(f"{name} has a dimension twice.")
    return axes


def other_axes(array: NamedArray, axes: list[int]) -> list[int]:
    """The axes that are not among these."""
    return [axis for axis in range(array.ndim) if axis not in axes]


def array(data: Any = math.nan, dim: Any = None, dimnames: Any = None) -> Any:
    """An array filled with `data`, the first dimension varying fastest (R's ``array``).

    Parameters
    ----------
    data : array-like
        Repeated as often as it takes.
    dim : int or list of int, optional
    dimnames : list or dict, optional
        Labels, or None, for each dimension. A dict's keys name the dimensions.

    Returns
    -------
    NamedArray
        A NamedMatrix for two dimensions, and a vector for one.

    Examples
    --------
    >>> array([1, 2, 3, 4], [2, 2], {"dose": ["low", "high"], "sex": ["F", "M"]})
          sex
    dose   F M
      low  1 3
      high 2 4
    """
    values = read_array(math.nan if data is None else data, "data").values.ravel(order="F")
    sizes = [len(values)] if dim is None else np.ravel(dim).tolist()
    shape = tuple(checked_count("dim", each) for each in sizes)
    checked_count("the length of dim", len(shape), 1, MAX_DIMENSIONS)
    check_size(math.prod(shape))
    cells = np.resize(values if len(values) else math.nan, math.prod(shape))
    titles = tuple(map(str, dimnames)) if isinstance(dimnames, Mapping) else None
    given = [*(dimnames.values() if titles else dimnames or ())]
    if len(given) > len(shape):
        raise ArgumentError(f"dimnames has {len(given)} parts, for {len(shape)} dimensions.")
    given += [None] * (len(shape) - len(given))
    labels = tuple(map(_checked_labels, given, shape))
    titles = titles and titles + ("",) * (len(shape) - len(titles))
    return NamedArray(cells.reshape(shape, order="F"), labels, titles or None).result()


def _checked_labels(given: Any, count: int) -> Labels:
    labels = None if given is None else tuple(strings_of(as_value(given, "dimnames")))
    if labels and len(labels) != count:
        raise ArgumentError(f"dimnames has {len(labels)} labels for a dimension of {count}.")
    return labels or None


def dimnames(x: Any) -> NamedList | PlainList | None:
    """The labels along each dimension (R's ``dimnames``).

    Parameters
    ----------
    x : matrix, table, array or data frame

    Returns
    -------
    NamedList, list or None
        Named if all dimensions have names, and None if none has labels.

    Examples
    --------
    >>> show(dimnames(xtabs("~ wool + tension", data("warpbreaks")))["tension"])
    [1] "L" "M" "H"
    """
    if type(x) is pd.DataFrame:
        return PlainList(strings_of(as_value(axis)) for axis in x.axes)
    if not is_vector(x):
        raise ArgumentError(f"a value of type {type(x).__name__} has no dimnames.")
    given = read_array(x)
    if not any(given.dimnames) or (given.ndim == 1 and given.titles is None):
        return None
    parts = [None if labels is None else np.array(labels, object) for labels in given.dimnames]
    titles = given.titles or ()
    is_named = len(set(titles) - {""}) == len(parts)
    return NamedList(dict(zip(titles, parts, strict=True))) if is_named else PlainList(parts)


def aperm(a: Any, perm: Any = None) -> Any:
    """An array with its dimensions in another order (R's ``aperm``).

    Parameters
    ----------
    a : matrix, table or array
    perm : list of int or str, optional
        The old dimensions, by name or from 1, in their new order; by default reversed.

    Returns
    -------
    NamedArray or NamedMatrix

    Examples
    --------
    >>> aperm(array(0, [2, 3, 4]), [3, 1, 2]).shape
    (4, 2, 3)
    """
    given = read_array(a, "a")
    axes = [*range(given.ndim)][::-1] if perm is None else axes_of(given, perm, "perm")
    if len(axes) != given.ndim:
        raise ArgumentError(f"perm must list each of the {given.ndim} dimensions.")
    return given.along(axes, given.values.transpose(axes).copy()).result()


def t(x: Any) -> NamedMatrix:
    """The transpose (R's ``t``). Unlike ``.T``, it makes a vector a matrix of one row.

    Parameters
    ----------
    x : vector, matrix or data frame

    Returns
    -------
    NamedMatrix

    Examples
    --------
    >>> t(colMeans(data("cars")))
         speed  dist
    [1,]  15.4 42.98
    """
    given = read_array(x)
    if given.ndim > 2:
        raise DataError(f"x has {given.ndim} dimensions; reorder them with aperm().")
    if given.ndim == 1:
        titles = given.titles and (*given.titles, "")
        given = NamedArray(given.values[:, None], (*given.dimnames, None), titles, given.is_table)
    return given.along([1, 0], given.values.T.copy()).result()  # type: ignore[no-any-return]


def named_or_bare(values: Any, labels: Labels) -> NamedVector | np.ndarray[Any, Any]:
    """A vector as users get it."""
    return values if labels is None else NamedVector(values, index_of(labels))
