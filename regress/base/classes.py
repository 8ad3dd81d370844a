"""``class``, and the tests of what kind a value is."""

from typing import Any

import numpy as np
import pandas as pd

from regress.base.conversion import is_vector
from regress.base.elements import elements, is_frame, is_list, is_whole, shape_of
from regress.base.sharing import for_python
from regress.base.values import SECONDS_A_DAY, Dates, Factor, Logical, Text
from regress.dispatch import Fitted
from regress.results.arrays import ArrayVector, NamedArray
from regress.results.labelled import AnovaTable
from regress.results.records import Record
from regress.results.time_series import TimeSeries

# Those that R works out from what a value holds, and does not store with it.
IMPLICIT_CLASSES = frozenset(
    {"numeric", "integer", "character", "logical", "matrix", "array", "list", "function", "NULL"}
)
_OF_MODELS = {
    **{name: (name, "lm") for name in ("aov", "glm", "rlm")},
    "glm_nb": ("negbin", "glm", "lm"),
    "lmer": ("lmerMod",),
}


def element_class(x: Any) -> tuple[str, ...]:
    """R's class for the elements of a vector or matrix."""
    value = elements(x)
    if isinstance(value, Factor):
        return ("ordered", "factor") if value.ordered else ("factor",)
    if isinstance(value, Dates):
        return ("Date",) if value.unit == SECONDS_A_DAY else ("POSIXct", "POSIXt")
    if isinstance(value, Text | Logical):
        return ("character",) if isinstance(value, Text) else ("logical",)
    is_integer = is_whole(value) or pd.api.types.is_integer_dtype(getattr(x, "dtype", float))
    # A number typed in R is a double.
    return ("integer",) if is_integer and type(x) is not int else ("numeric",)


def classes_of(x: Any) -> tuple[str, ...]:
    """R's classes for any value. A model's go by the function that fitted it."""
    if isinstance(x, Fitted):
        return _OF_MODELS.get(x._origin, (x._origin,))
    if isinstance(x, Record) and (own := getattr(type(x), "_r_class", None)):
        return (own,)
    if hasattr(type(x), "words"):
        return ("formula",)
    if isinstance(x, TimeSeries):
        return ("ts",)
    if isinstance(x, AnovaTable):
        return ("anova", "data.frame")
    if isinstance(x, NamedArray | pd.Series | pd.DataFrame) and hasattr(type(x), "as_data_frame"):
        array = NamedArray.of(x)
        if array.is_table:
            return ("table",) if array.call is None else ("xtabs", "table")
    if is_frame(x):
        return ("data.frame",)
    if (shape := shape_of(x)) or isinstance(x, ArrayVector):
        own = getattr(type(x), "attributes", None) is not None and x.attributes.get("class")
        return tuple(own) if own else ("matrix", "array") if len(shape or ()) == 2 else ("array",)
    if x is None or is_list(x):
        return ("NULL",) if x is None else ("list",)
    if is_vector(x):
        return element_class(x)
    return ("function",) if callable(x) else (type(x).__name__,)


@for_python
def class_(x: Any) -> np.ndarray | str:
    """The class that a value has in R: one string, or an array of several (R's ``class``).

    Examples
    --------
    >>> class_(data("iris")["Species"])
    'factor'
    """
    classes = classes_of(x)
    return classes[0] if len(classes) == 1 else np.array(classes, object)


def _holds(x: Any, *classes: str) -> bool:
    return is_vector(x) and not is_frame(x) and not is_list(x) and element_class(x)[-1] in classes


@for_python
def is_numeric(x: Any) -> bool:
    """Whether a vector or matrix holds numbers (R's ``is.numeric``).

    Examples
    --------
    >>> is_numeric(data("iris")["Species"])
    False
    """
    return _holds(x, "numeric", "integer")


@for_python
def is_character(x: Any) -> bool:
    """Whether a vector or matrix holds text (R's ``is.character``).

    Examples
    --------
    >>> is_character(["a", None])
    True
    """
    return _holds(x, "character")


@for_python
def is_logical(x: Any) -> bool:
    """Whether a vector or matrix holds True and False (R's ``is.logical``).

    Examples
    --------
    >>> is_logical([True, None])
    True
    """
    return _holds(x, "logical")


@for_python
def is_factor(x: Any) -> bool:
    """Whether a vector is a factor (R's ``is.factor``).

    Examples
    --------
    >>> is_factor(data("iris")["Species"])
    True
    """
    return _holds(x, "factor")


@for_python
def is_matrix(x: Any) -> bool:
    """Whether `x` has two dimensions and is no data frame (R's ``is.matrix``).

    Examples
    --------
    >>> is_matrix(data("cars"))
    False
    """
    return len(shape_of(x) or ()) == 2 and not is_frame(x)


@for_python
def is_data_frame(x: Any) -> bool:
    """Whether `x` is a data frame, and not a matrix that pandas holds (R's ``is.data.frame``).

    Examples
    --------
    >>> is_data_frame(cor(data("cars")))
    False
    """
    return is_frame(x)
