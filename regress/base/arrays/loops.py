"""R's loops over the elements of vectors and lists."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import checked_count, flag
from regress.base.arrays.callbacks import callback
from regress.base.arrays.shapes import named_or_bare, read_array
from regress.base.arrays.simplification import (
    as_atomic,
    as_list,
    elements,
    is_list,
    joined,
    joined_names,
    simplified,
)
from regress.base.limits import MAX_CELLS
from regress.errors import ArgumentError, DataError
from regress.progress import with_progress
from regress.results.arrays import NamedArray
from regress.results.display import NamedList, PlainList

MAX_DEPTH = 100


def lapply(X: Any, FUN: Any, *args: Any, **options: Any) -> NamedList | PlainList:
    """Call a function on each element, and list the answers (R's ``lapply``).

    Parameters
    ----------
    X : vector, list, dict or data frame
        A frame's elements are its columns.
    FUN : callable or str
        Text names an R function or operator. Python's `sum`, `min`, `max`, `range`, `all` and
        `any` stand for R's.
    *args, **options
        Passed on to `FUN`.

    Returns
    -------
    NamedList or list

    Examples
    --------
    >>> show(lapply(data("cars"), range)["speed"])
    [1]  4 25
    """
    function, (items, names) = callback(FUN, args, options), elements(X, "X")
    return as_list([function(item) for item in items], names)


def sapply(
    X: Any,
    FUN: Any,
    *args: Any,
    simplify: bool | str = True,
    USE_NAMES: bool = True,
    **options: Any,
) -> Any:
    """Call a function on each element, and join the answers if they fit (R's ``sapply``).

    Parameters
    ----------
    X, FUN, *args, **options
        As in `lapply`.
    simplify : bool or "array"
        "array" stacks matrices along a further dimension.
    USE_NAMES : bool
        Whether text with no names is its own names.

    Returns
    -------
    vector, NamedMatrix or list
        A vector of single answers, a matrix with a column for each of equal length, else a list.

    Examples
    --------
    >>> sapply(data("cars"), quantile, [0.25, 0.75])
        speed dist
    25%    12   26
    75%    19   56
    """
    function = callback(FUN, args, options)
    items, names = elements(X, "X", flag("USE_NAMES", USE_NAMES))
    return simplified([function(item) for item in items], names, simplify)


def vapply(
    X: Any, FUN: Any, FUN_VALUE: Any, *args: Any, USE_NAMES: bool = True, **options: Any
) -> Any:
    """`sapply` for answers of a known length and kind (R's ``vapply``).

    Parameters
    ----------
    X, FUN, *args, **options
        As in `lapply`.
    FUN_VALUE : array-like
        An example of an answer. If it has names, the rows take them.
    USE_NAMES : bool
        Whether the result has names.

    Returns
    -------
    vector or NamedMatrix

    Examples
    --------
    >>> vapply(data("cars"), median, 0.0)
    speed  dist
       15    36
    """
    function, model = callback(FUN, args, options), read_array(FUN_VALUE, "FUN_VALUE")
    items, names = elements(X, "X", use_text=True)
    parts = []
    for number, item in enumerate(items, 1):
        part = as_atomic(function(item))
        is_text = model.values.dtype == object
        if part is None or part.size != model.size or (part.values.dtype == object) != is_text:
            raise DataError(f"answer {number} differs from FUN_VALUE in its length or kind.")
        parts.append(part)
    values = joined(parts) if parts else model.values.ravel()[:0]
    labels = model.dimnames if any(model.dimnames) or not parts else parts[0].dimnames
    labels = (*labels[: model.ndim], *[None] * (model.ndim - len(labels)), names)
    labels = labels if flag("USE_NAMES", USE_NAMES) else (None,) * len(labels)
    if model.size == 1:
        return named_or_bare(values, labels[-1])
    return NamedArray(values.reshape((*model.shape, len(parts)), order="F"), labels).result()


def mapply(
    FUN: Any,
    *args: Any,
    MoreArgs: Mapping[str, Any] | None = None,
    SIMPLIFY: bool | str = True,
    USE_NAMES: bool = True,
    **named: Any,
) -> Any:
    """Call a function on the first elements of several vectors, then the second (R's ``mapply``).

    Parameters
    ----------
    FUN : callable or str
    *args, **named
        Vectors or lists. A shorter one is repeated, if it fits a whole number of times.
    MoreArgs : dict, optional
        Keywords that are the same in every call.
    SIMPLIFY, USE_NAMES
        As in `sapply`; the names are those of the first vector.

    Returns
    -------
    vector, NamedMatrix or list

    Examples
    --------
    >>> show(mapply(lambda n, p: n * p, [10, 20], p=[0.5, 0.1]))
    [1] 5 2
    """
    read = [elements(each, "each argument", True) for each in (*args, *named.values())]
    lengths = [len(items) for items, _ in read]
    count = max(lengths) if lengths and all(lengths) else 0
    if count and any(count % length for length in lengths):
        raise DataError(f"the arguments have lengths {lengths}, which do not fit.")
    answers = []
    for i in range(count):
        given = [items[i % len(items)] for items, _ in read]
        keywords = dict(zip(named, given[len(args) :], strict=True), **(MoreArgs or {}))
        answers.append(callback(FUN, (), keywords)(*given[: len(args)]))
    has_names = flag("USE_NAMES", USE_NAMES) and count and lengths[0] == count
    return simplified(answers, read[0][1] if has_names else None, SIMPLIFY)


def replicate(n: int, expr: Callable[[], Any], simplify: bool | str = "array") -> Any:
    """Call a function `n` times, as in a simulation (R's ``replicate``).

    Parameters
    ----------
    n : int
    expr : callable
        A function of no arguments, such as ``lambda: mean(rnorm(10))``.
    simplify : bool or "array"
        As in `sapply`.

    Returns
    -------
    vector, NamedMatrix, NamedArray or list

    Examples
    --------
    >>> set_seed(1)
    >>> show(replicate(3, lambda: mean(rnorm(10))))
    [1]  0.1322028  0.2488450 -0.1336732
    """
    count = checked_count("n", n, 0, MAX_CELLS)
    if not callable(expr):
        raise ArgumentError(
            "expr must be a function, or Python works it out only once: "
            "write replicate(n, lambda: ...)."
        )
    answers = [expr() for _ in with_progress(range(count), "replicate", count)]
    return simplified(answers, None, simplify)


def unlist(x: Any, recursive: bool = True, use_names: bool = True) -> Any:
    """All the values in a list, as one vector (R's ``unlist``).

    Parameters
    ----------
    x : list, dict or data frame
        Lists within it, at most 100 deep, are opened too. Anything else is returned as it is.
    recursive : bool
        If false, the parts of lists within it are joined into one list.
    use_names : bool

    Returns
    -------
    NamedVector, ndarray, Categorical or None
        A factor if all parts are, and None if there are no values.

    Examples
    --------
    >>> unlist({"a": 1, "b": [2, 3]})
     a b1 b2
     1  2  3
    """
    if not is_list(x):
        return read_array(x).values if isinstance(x, list | tuple) else x
    items, tags = elements(x, "x")
    if not flag("recursive", recursive) and any(map(is_list, items)):
        inner = [elements(item, "a part of x") for item in items]
        shapes = [NamedArray(np.empty(len(parts)), (names,)) for parts, names in inner]
        labels = joined_names(tags, shapes) if flag("use_names", use_names) else None
        return as_list([part for parts, _ in inner for part in parts], labels)
    flat = _flattened(x, MAX_DEPTH)
    if flat is None:
        return None
    values: Any = flat.values
    if all(isinstance(getattr(each, "dtype", None), pd.CategoricalDtype) for each in items):
        levels = np.concatenate([read_array(each.dtype.categories).values for each in items])
        values = pd.Categorical(values, pd.unique(levels.astype(str)))
    return named_or_bare(values, flat.dimnames[0] if flag("use_names", use_names) else None)


def _flattened(x: Any, depth: int) -> NamedArray | None:
    if not is_list(x):
        return None if x is None else read_array(x, "a part of x")
    if not depth:
        raise DataError(f"x has lists nested more than {MAX_DEPTH} deep.")
    items, names = elements(x, "x")
    found = [
        (i, part)
        for i, item in enumerate(items)
        if (part := _flattened(item, depth - 1)) is not None
    ]
    if not found:
        return None
    parts = [part for _, part in found]
    tags = names and tuple(names[i] for i, _ in found)
    return NamedArray(joined(parts), (joined_names(tags, parts),))
