"""``Reduce``, ``Filter`` and ``do.call``."""

import itertools
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np

from regress.arguments import flag
from regress.base import elements as vectors
from regress.base.arrays.callbacks import callback
from regress.base.arrays.loops import mapply
from regress.base.arrays.simplification import as_list, elements, is_list, simplified
from regress.base.labels import as_result, picked
from regress.errors import ArgumentError, DataError
from regress.results.display import PlainList


def Reduce(f: Any, x: Any, init: Any = None, right: bool = False, accumulate: bool = False) -> Any:
    """Combine the elements of `x` two at a time, starting from `init` (R's ``Reduce``).

    `right` works from the last, and `accumulate` gives the result of every step.

    Examples
    --------
    >>> show(Reduce("+", [1, 2, 3], accumulate=True))
    [1] 1 3 6
    """
    function, items = callback(f, (), {}), elements(x, "x")[0]
    if flag("right", right):
        steps = [*itertools.accumulate(items[::-1], lambda a, b: function(b, a), initial=init)]
    else:
        steps = [*itertools.accumulate(items, function, initial=init)]
    if not flag("accumulate", accumulate):
        return steps[-1] if steps else None
    steps = steps[::-1] if right else steps
    return simplified(steps, None, all(map(np.isscalar, steps)))


def Filter(f: Any, x: Any) -> Any:
    """The elements, parts or columns of `x` for which `f` is true (R's ``Filter``).

    Examples
    --------
    >>> names(Filter(is_factor, data("iris")))
    ['Species']
    """
    function, (items, names) = callback(f, (), {}), elements(x, "x")
    answers = [vectors.numbers_of(function(item), "the answer of f") for item in items]
    if any(len(each) != 1 for each in answers):
        raise DataError("f must give one True or False for each element.")
    kept = np.flatnonzero(np.abs(answers) > 0)
    if vectors.is_frame(x):
        return x.iloc[:, kept].copy()
    if is_list(x):
        return as_list([items[i] for i in kept], names and tuple(names[i] for i in kept))
    return None if x is None else as_result(picked(x, vectors.elements(x), kept))


def do_call(what: Any, args: Any) -> Any:
    """Call a function with the parts of a list as its arguments (R's ``do.call``).

    Examples
    --------
    >>> do_call(rbind, lapply(data("cars"), range))
          [,1] [,2]
    speed    4   25
    dist     2  120
    """
    if not (is_list(args) or isinstance(args, list | tuple | PlainList)):
        raise ArgumentError(f"args must be a list or dict, not a {type(args).__name__}.")
    items, names = elements(args, "args")
    function = callback(what, (), {})
    if names is None:
        return function(*items)
    parts: Mapping[str, Any] = dict(zip(map(str, names), items, strict=True))
    # To these, names are labels; to any other function they are those of its parameters.
    if getattr(function, "__name__", "") in ("c", "cbind", "rbind", "data_frame"):
        return function(parts)
    return function(**{name.replace(".", "_"): part for name, part in parts.items()})


def Vectorize(FUN: Any) -> Callable[..., Any]:
    """A function of single values as one that takes vectors, by `mapply` (R's ``Vectorize``).

    Examples
    --------
    >>> show(Vectorize(max)([1, 5], [4, 2]))
    [1] 4 5
    """
    return partial(mapply, FUN)
