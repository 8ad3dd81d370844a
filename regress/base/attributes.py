"""``attr``, and the other questions about what a value is."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import one_text
from regress.base.arrays.shapes import dimnames
from regress.base.classes import IMPLICIT_CLASSES, classes_of, element_class
from regress.base.coercion import as_integer
from regress.base.conversion import is_vector as is_data
from regress.base.elements import elements, is_frame, shape_of
from regress.base.elements import is_list as holds_parts
from regress.base.labels import names_of
from regress.base.looking import dim
from regress.base.missing import omitted_rows
from regress.base.sharing import for_python
from regress.base.values import Factor, Logical, Vector, strings_of
from regress.errors import ArgumentError
from regress.printing.containers import label_text
from regress.results.arrays import ArrayVector
from regress.results.display import NamedList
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
    found = attributes(x) or {}
    if name in list(found):
        return found[name]
    return x[name] if isinstance(x, Record) and name in list(x) else None


@for_python
def attributes(x: Any) -> NamedList | None:
    """The names, dimensions, levels, class and whatever else a value carries (R's ``attributes``).

    Examples
    --------
    >>> list(attributes(scale(data("cars"))))
    ['dim', 'dimnames', 'scaled:center', 'scaled:scale']
    """
    found: dict[str, Any] = {}
    if is_data(x) and not is_frame(x) and (shape_of(x) or isinstance(x, ArrayVector)):
        found = {"dim": dim(x), "dimnames": dimnames(x)}
    elif (labels := names(x)) is not None:
        found["names"] = _texts(labels)
    if isinstance(getattr(x, "dtype", None), pd.CategoricalDtype):
        found["levels"] = _texts(x.dtype.categories)
    if classes_of(x)[0] not in IMPLICIT_CLASSES:
        found["class"] = _texts(classes_of(x))
    if is_frame(x):
        found |= {"row.names": np.array(x.index), "na.action": omitted_rows(x)}
    own = getattr(x, "attributes", None) if hasattr(type(x), "attributes") else None
    found |= own if isinstance(own, Mapping) else {}
    return NamedList({name: each for name, each in found.items() if each is not None}) or None


@for_python
def set_attributes(x: Any, value: None) -> Any:
    """The bare elements of `x`, given None (R's ``attributes<-``).

    Examples
    --------
    >>> show(set_attributes(c(a=1.5), None))
    [1] 1.5
    """
    if value is not None or not is_data(x) or is_frame(x):
        raise ArgumentError("attributes can only be taken off a vector or matrix, with None.")
    cells = elements(x)
    return as_integer(cells) if isinstance(cells, Factor) else cells


@for_python
def names(x: object) -> list[str] | None:
    """The names of a vector's elements, a frame's columns or a result's parts (R's ``names``).

    As in R, a matrix, a frame's column and any other value without names give None.

    Examples
    --------
    >>> names(coef(lm("dist ~ speed", data("cars"))))
    ['(Intercept)', 'speed']
    """
    labels = list(x) if is_frame(x) or isinstance(x, Mapping | Record) else names_of(x)
    return None if labels is None else [*map(label_text, labels)]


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
    if is_frame(x) or holds_parts(x) or not is_data(x):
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


@for_python
def mode(x: Any) -> str:
    """As `typeof`, with "numeric" for integers and doubles alike (R's ``mode``).

    Examples
    --------
    >>> mode(data("iris")["Species"])
    'numeric'
    """
    kind = str(typeof(x))
    return {"integer": "numeric", "double": "numeric", "closure": "function"}.get(kind, kind)


@for_python
def is_vector(x: Any) -> bool:
    """Whether `x` is a vector or list with at most names (R's ``is.vector``).

    Examples
    --------
    >>> is_vector([1, 2]), is_vector(factor(["a"]))
    (True, False)
    """
    return mode(x) not in ("NULL", "function") and set(attributes(x) or ()) <= {"names"}


@for_python
def is_integer(x: Any) -> bool:
    """Whether a vector or matrix is held as integers (R's ``is.integer``).

    Examples
    --------
    >>> is_integer(seq(1, 3)), is_integer(3.0)
    (True, False)
    """
    return bool(typeof(x) == "integer" and not inherits(x, "factor"))


@for_python
def is_double(x: Any) -> bool:
    """Whether a vector or matrix is held as doubles (R's ``is.double``).

    Examples
    --------
    >>> is_double([1.5])
    True
    """
    return bool(typeof(x) == "double")


@for_python
def is_function(x: Any) -> bool:
    """Whether `x` can be called (R's ``is.function``).

    Examples
    --------
    >>> is_function(mean)
    True
    """
    return callable(x)
