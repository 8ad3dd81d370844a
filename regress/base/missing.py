"""Finding missing values, and leaving them out."""

import json
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from regress.base.elements import elements, is_frame, shape_of
from regress.base.labels import annotated, dimnames_of, like, names_of, shaped
from regress.base.registry import Reach
from regress.base.sharing import for_python, shared
from regress.base.values import (
    Coded,
    Factor,
    Logical,
    Vector,
    as_logical,
    as_vector,
    is_missing,
    take,
)
from regress.errors import DataError, listing
from regress.printing.containers import label_texts
from regress.results.labelled import AnnotatedMatrix


def _gaps(x: Any) -> NDArray[np.bool_]:
    if isinstance(x, pd.DataFrame):
        return x.isna().to_numpy(bool).ravel(order="F")  # type: ignore[no-any-return]
    return is_missing(elements(x))


@shared("is.na", reach=Reach.ROW)
def is_na(x: Vector) -> Any:
    """Whether each element is missing; a matrix for a data frame (R's ``is.na``).

    Examples
    --------
    >>> show(is_na([1, None]))
    [1] FALSE  TRUE
    """
    return like(x, as_logical(_gaps(x)))


@shared("anyNA", reach=Reach.SUMMARY)
def anyNA(x: Vector) -> bool:
    """Whether any element is missing (R's ``anyNA``).

    Examples
    --------
    >>> anyNA(data("airquality"))
    True
    """
    return bool(_gaps(x).any())


@shared("is.finite", reach=Reach.ROW)
def is_finite(x: Vector) -> Any:
    """Whether each element is a number that is neither missing nor infinite (R's ``is.finite``).

    Examples
    --------
    >>> show(is_finite([1, None, np.inf]))
    [1]  TRUE FALSE FALSE
    """
    value = elements(x)
    if isinstance(value, Coded):
        return like(x, as_logical((value.values >= 0) & isinstance(value, Factor)))
    return like(x, as_logical(np.isfinite(as_vector(value))))


def _incomplete(x: Any) -> NDArray[np.bool_]:
    shape, gaps = shape_of(x), _gaps(x)
    if shape is None:
        return gaps
    return np.asarray(gaps.reshape(shape, order="F").any(tuple(range(1, len(shape)))))


@shared("complete.cases", reach=Reach.ROW, takes_objects=True)
def complete_cases(*values: Vector) -> Logical:
    """Whether each row of these vectors, matrices or frames has no gap (R's ``complete.cases``).

    Examples
    --------
    >>> sum_(complete_cases(data("airquality")))
    111
    """
    gaps = [*map(_incomplete, values)]
    if len(set(map(len, gaps))) != 1:
        sizes = listing(map(len, gaps)) or "none"
        raise DataError(f"complete.cases() needs one number of rows, but is given {sizes}.")
    return as_logical(~np.any(gaps, axis=0))


@for_python
def na_omit(object: Vector) -> Any:
    """The rows, or elements, that have no missing value (R's ``na.omit``).

    Returns
    -------
    DataFrame, NamedMatrix, NamedVector or ndarray
        As in R, a vector or matrix that lost some prints their positions beneath it.

    Examples
    --------
    >>> show(dim(na_omit(data("airquality"))))
    [1] 111   6
    """
    gaps, shape = _incomplete(object), shape_of(object)
    kept, lost = np.flatnonzero(~gaps), np.flatnonzero(gaps)
    if is_frame(object):
        return note_omitted(object.iloc[kept], lost + 1, object.index[lost])
    value = elements(object)
    if not len(lost) or len(shape or ()) > 2:
        return like(object, value)
    names, columns = dimnames_of(object) if shape else (names_of(object), None)
    own = None if names is None else names[kept]
    if shape:
        cells = (kept[:, None] + shape[0] * np.arange(shape[1])).ravel(order="F")
        result = AnnotatedMatrix(shaped(take(value, cells), (len(kept), shape[1]), own, columns))
    else:
        result = annotated(take(value, kept), own)
    action = annotated(lost + 1, None if names is None else names[lost])
    action.attributes = {"class": "omit"}
    result.attributes = {"na.action": action}
    return result


def note_omitted(frame: pd.DataFrame, places: Any, labels: Any) -> pd.DataFrame:
    """Record in `frame` the rows that it lost, if any. One string is cheap for pandas to copy."""
    if len(places):
        note = [np.asarray(places).tolist(), label_texts(labels), label_texts(frame.columns)]
        frame.attrs = {**frame.attrs, "na_action": json.dumps(note)}
    return frame


def omitted_rows(frame: pd.DataFrame) -> Any:
    """R's attribute ``na.action`` of a frame, which is lost when columns are chosen."""
    places, labels, columns = json.loads(frame.attrs.get("na_action", "[[], [], []]"))
    if not places or label_texts(frame.columns[: len(columns)]) != columns:
        return None
    action = annotated(np.array(places), pd.Index(labels))
    action.attributes = {"class": "omit"}
    return action


@shared("is.infinite", reach=Reach.ROW)
def is_infinite(x: Vector) -> Any:
    """Whether each element is infinite (R's ``is.infinite``).

    Examples
    --------
    >>> show(is_infinite([1, None, np.inf]))
    [1] FALSE FALSE  TRUE
    """
    value = elements(x)
    return like(
        x, as_logical(np.isinf(value.values if isinstance(value, Coded) else as_vector(value)))
    )
