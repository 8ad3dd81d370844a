"""``attr``, and the other questions about what a value is."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from regress.arguments import one_text
from regress.base.classes import classes_of, element_class
from regress.base.conversion import is_vector
from regress.base.elements import elements, is_frame
from regress.base.elements import is_list as holds_parts
from regress.base.labels import dimnames_of, names_of
from regress.base.looking import dim
from regress.base.sharing import for_python
from regress.base.values import Factor, Logical, Vector, strings_of
from regress.printing.containers import label_text
from regress.results.records import Record

_TYPES = {"numeric": "double", "factor": "integer", "Date": "double", "POSIXt": "double"}


def _texts(labels: Any) -> Any:
    return None if labels is None else np.array([*map(label_text, labels)], object)


@for_python
def attr(x: Any, which: str) -> Any:
    """One attribute of a value, such as a basis's ``"knots"``; else None (R's ``attr``).

    Examples
    --------
    >>> attr(scale(data("cars")), "scaled:center")
    speed  dist
    15.40 42.98
    """
    name = one_text("which", which)
    own = getattr(x, "attributes", None) if hasattr(type(x), "attributes") else None
    if isinstance(own, Mapping) and name in own:
        return own[name]
    if isinstance(x, Record):
        return x[name] if name in list(x) else None
    if name == "names":
        return _texts(list(x) if is_frame(x) or isinstance(x, Mapping) else names_of(x))
    if is_frame(x):
        return np.array(x.index) if name == "row.names" else None
    if name == "dimnames" and any(each is not None for each in dimnames_of(x)):
        return [*map(_texts, dimnames_of(x))]
    if name == "levels" and is_vector(x) and isinstance(value := elements(x), Factor):
        return _texts(value.levels)
    return dim(x) if name == "dim" else None


@for_python
def inherits(x: Any, what: Vector) -> bool:
    """Whether one of the classes that `class_` gives is among `what` (R's ``inherits``).

    Examples
    --------
    >>> inherits(aov("weight ~ group", data("PlantGrowth")), "lm")
    True
    """
    return not set(classes_of(x)).isdisjoint(strings_of(elements(what, "what")))


@for_python
def typeof(x: Any) -> str:
    """How R would store a value: "double", "integer", "list" and so on (R's ``typeof``).

    Examples
    --------
    >>> typeof(data("iris")["Species"])
    'integer'
    """
    if x is None or callable(x):
        return "NULL" if x is None else "closure"
    if is_frame(x) or holds_parts(x) or not is_vector(x):
        return "list"
    kind = element_class(x)[-1]
    return _TYPES.get(kind, kind)


@for_python
def is_list(x: Any) -> bool:
    """Whether `x` has parts: a data frame, dict, result or list of vectors (R's ``is.list``).

    Examples
    --------
    >>> is_list({"a": 1}), is_list([1, 2])
    (True, False)
    """
    return bool(typeof(x) == "list")


@for_python
def isTRUE(x: Any) -> bool:
    """Whether `x` is one True, and not NA, text or a longer vector (R's ``isTRUE``).

    Examples
    --------
    >>> isTRUE(all_equal(1, 2))
    False
    """
    value = elements(x) if typeof(x) == "logical" else None
    return isinstance(value, Logical) and value.values.tolist() == [1]
