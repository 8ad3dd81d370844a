"""Reading and setting names. R's ``names(x) <- value`` is ``x = setNames(x, value)``."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import checked_count, flag, one_text
from regress.base.elements import elements, is_frame, is_list, numbers_of, shape_of
from regress.base.labels import (
    as_result,
    checked_names,
    counted_rows,
    dimnames_of,
    shaped,
    with_names,
)
from regress.base.limits import in_formula
from regress.base.registry import Reach
from regress.base.sharing import for_python, shared
from regress.base.tabular.binding import named_matrix
from regress.base.tabular.frames import distinct_rows
from regress.base.values import Text, Vector, length, strings_of, text_from
from regress.errors import ArgumentError
from regress.printing.containers import label_text
from regress.results.arrays import ArrayMatrix, ArrayVector, NamedArray
from regress.results.display import NamedList, PlainList
from regress.results.matching import note_row_names


def _axis_names(x: Any, axis: int) -> Text | None:
    if is_frame(x) or (isinstance(x, pd.Series) and in_formula()):
        labels = x.axes[axis]
    elif isinstance(x, NamedArray | ArrayVector):
        labels = (*NamedArray.of(x).dimnames, None)[axis]
    else:
        labels = dimnames_of(x)[axis]
    return None if labels is None else text_from([*map(label_text, labels)])


@shared("rownames", "row.names", reach=Reach.COLUMN, takes_objects=True)
def rownames(x: Any) -> np.ndarray | None:
    """The row names of a matrix or data frame, as text; None if it has none (R's ``rownames``).

    Examples
    --------
    >>> show(head(rownames(data("gala")), 2))
    [1] "Baltra"    "Bartolome"
    """
    names: Any = _axis_names(x, 0)
    if names is None and in_formula():
        raise ArgumentError("only a pandas data frame or Series has row names.")
    return names  # type: ignore[no-any-return]


@for_python
def colnames(x: Any, do_NULL: bool = True, prefix: str = "col") -> Text | None:
    """The column names of a matrix or data frame; None if it has none (R's ``colnames``).

    With ``do_NULL=False``, columns without names are numbered after `prefix`.

    Examples
    --------
    >>> show(colnames(data("cars")))
    [1] "speed" "dist"
    """
    names = _axis_names(x, 1)
    if flag("do_NULL", do_NULL) or names is not None:
        return names
    count = (shape_of(x) or (0, 1))[1]
    return text_from([f"{one_text('prefix', prefix)}{j + 1}" for j in range(count)])


def _renamed(x: Any, axis: int, value: Vector) -> Any:
    if is_frame(x):
        if axis == 0:
            index = counted_rows(len(x)) if value is None else distinct_rows(value, len(x))
            return note_row_names(x.set_axis(index).copy())
        return x.set_axis(
            checked_names(value, x.shape[1], "columns") or [""] * x.shape[1], axis=1
        ).copy()
    dimnames: list[Any] = list(dimnames_of(x))
    dimnames[axis] = value
    result = named_matrix(x, dimnames)
    if isinstance(x, ArrayMatrix):
        return x.set_axis(result.axes[axis].rename(x.axes[axis].name), axis=axis).copy()
    return result


@for_python
def set_rownames(x: Any, value: Vector) -> Any:
    """A copy of a matrix or data frame with other row names, or none (R's ``rownames<-``).

    Examples
    --------
    >>> set_rownames(cbind(a=[1, 2]), ["one", "two"])
        a
    one 1
    two 2
    """
    return _renamed(x, 0, value)


@for_python
def set_colnames(x: Any, value: Vector) -> Any:
    """A copy of a matrix or data frame with other column names (R's ``colnames<-``).

    Examples
    --------
    >>> set_colnames(matrix([1, 2], 1), ["a", "b"])
         a b
    [1,] 1 2
    """
    return _renamed(x, 1, value)


@for_python
def set_dimnames(x: Any, value: Any) -> Any:
    """A copy of `x` with the `dimnames` that `matrix` takes, or none (R's ``dimnames<-``).

    Examples
    --------
    >>> set_dimnames(matrix([1, 2], 1), ["r", ["a", "b"]])
      a b
    r 1 2
    """
    value = [None, None] if value is None else value
    if not is_frame(x):
        result = named_matrix(x, value)
        return type(x)(result) if isinstance(x, ArrayMatrix) else result
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ArgumentError("value must be a pair: the names of the rows, then of the columns.")
    return _renamed(_renamed(x, 0, value[0]), 1, value[1])


@for_python
def setNames(object: Any, nm: Vector) -> Any:
    """A copy of a vector, list or data frame with these names (R's ``setNames``, ``names<-``).

    Examples
    --------
    >>> setNames([1, 2], ["a", "b"])
    a b
    1 2
    """
    if is_frame(object):
        return _renamed(object, 1, nm)
    if shape_of(object):
        raise ArgumentError("a matrix has row and column names; use set_colnames().")
    if is_list(object):
        parts = [*object.values()] if isinstance(object, Mapping) else [*object]
        names = checked_names(nm, len(parts), "parts")
        if names is not None and len(set(names)) < len(names):
            raise ArgumentError("the names of a list must not repeat.")
        return (
            PlainList(parts) if names is None else NamedList(dict(zip(names, parts, strict=True)))
        )
    value = elements(object, "object")
    # As in R, elements beyond the names given are named NA.
    given = [] if nm is None else strings_of(elements(nm, "nm")).tolist()
    given += [None] * (length(value) - len(given))
    names = None if nm is None else checked_names(given, length(value), "elements")
    if isinstance(object, ArrayVector) and names is not None:
        return object.set_axis(pd.Index(names, name=object.index.name)).copy()
    return with_names(value, names)


@for_python
def unname(obj: Any) -> Any:
    """A vector, matrix or list without its names (R's ``unname``).

    Examples
    --------
    >>> show(unname(coef(lm("dist ~ speed", data("cars")))))
    [1] -17.579095   3.932409
    """
    if obj is None or is_frame(obj) or is_list(obj):
        return obj if obj is None else setNames(obj, None)
    shape = shape_of(obj)
    if shape is None:
        return elements(obj, "obj")
    return shaped(elements(obj, "obj"), shape) if len(shape) == 2 else np.array(obj)


@for_python
def set_dim(x: Vector, value: Vector) -> Any:
    """The elements of `x`, without names, in these dimensions or as a vector (R's ``dim<-``).

    Examples
    --------
    >>> set_dim([1, 2], [1, 2])
         [,1] [,2]
    [1,]    1    2
    """
    cells = elements(x)
    shape = tuple(checked_count("value", each) for each in numbers_of(value, "value"))
    if shape and math.prod(shape) != length(cells):
        raise ArgumentError(f"{length(cells)} values do not fill {' x '.join(map(str, shape))}.")
    if len(shape) > 2:
        return NamedArray.of(np.reshape(as_result(cells), shape, order="F"))
    return shaped(cells, shape) if len(shape) == 2 else cells
