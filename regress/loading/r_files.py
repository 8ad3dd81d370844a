"""Readers for the files that R's ``saveRDS`` and ``save`` write."""

import io
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from regress.errors import ArgumentError, DataError, RegressError, listing, warn
from regress.loading.files import File, contents
from regress.loading.vectors import as_column, as_index, numbered_rows

_KINDS = {"b": "logical", "i": "integer", "f": "double", "U": "character", "O": "character"}
Attributes = Mapping[str, Any]


def read_rds(file: File) -> Any:
    """The object in an ``.rds`` file (R's ``readRDS``). Needs the ``rdata`` extra.

    Parameters
    ----------
    file : path or binary file
        A file written by R's ``saveRDS``.

    Returns
    -------
    object
        A DataFrame like those of `data` for a data frame or tibble. Otherwise an array, a Series
        for a named vector, a DataFrame for a matrix with names, or a dict or list for a list.

    Examples
    --------
    >>> levels(read_rds("kinds.rds")["ordered"])
    ['low', 'high']
    """
    parsed = _parse(file, ".rds")
    if parsed.object.info.type.name == "LIST":
        raise DataError("the file was written by save(): read it with read_rdata().")
    return _convert(parsed)


def read_rdata(file: File) -> dict[str, Any]:
    """The objects in an ``.RData`` or ``.rda`` file (R's ``load``). Needs the ``rdata`` extra.

    Parameters
    ----------
    file : path or binary file
        A file written by R's ``save``.

    Returns
    -------
    dict
        Each object under its name, converted as by `read_rds`. One that cannot be converted,
        such as a function, is left out with a warning.

    Examples
    --------
    >>> read_rdata("course.RData")["mtcars"].shape
    (32, 11)
    """
    parsed = _parse(file, ".rda")
    node, objects = parsed.object, {}
    if node.info.type.name not in ("LIST", "NILVALUE"):
        raise DataError("the file holds one unnamed object: read it with read_rds().")
    # save() writes a linked list, each node tagged with the name of its object.
    while node.info.type.name == "LIST":
        name = str(_convert(replace(parsed, object=node.tag)))
        held, node = node.value
        try:
            objects[name] = _convert(replace(parsed, object=held))
        except DataError as error:
            warn(f"{name!r} is left out: {error}")
    return objects


def _parse(file: File, extension: str) -> Any:
    """The tree of R objects in a file, as rdata gives it."""
    try:
        import rdata
    except ImportError:
        raise RegressError(
            "reading R's files needs the rdata library. Install the extra regress-stats[rdata]:"
            ' in the checkout, run pip install ".[rdata]".'
        ) from None
    stored = contents(file)
    if isinstance(stored, str):
        raise ArgumentError('R\'s files are binary: pass the path, or open the file with "rb".')
    with _failing_as("the file is damaged or not one of R's. read_csv() reads text files"):
        return rdata.parser.parse_file(io.BytesIO(stored), extension=extension)


def _convert(parsed: Any) -> Any:
    import rdata

    classes = {
        "data.frame": _frame,
        "factor": _factor,
        "Date": lambda days, _: as_column("Date", _filled(days)),
        "POSIXct": _times,
        "integer64": _long_integers,
    }
    with _failing_as("this kind of R object cannot be converted"):
        return _plain(rdata.conversion.convert(parsed, classes))


@contextmanager
def _failing_as(message: str) -> Iterator[None]:
    try:
        # rdata warns of each class that it passes over, such as a tibble's.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            yield
    except RegressError:
        raise
    except Exception as error:  # rdata has no error class of its own
        raise DataError(f"{message}.") from error


def _plain(value: Any) -> Any:
    """What rdata gave, with no masked arrays, xarray objects or numpy strings left in it."""
    if isinstance(value, dict):
        return {str(name): _plain(each) for name, each in value.items()}
    if isinstance(value, list):
        return [_plain(each) for each in value]
    if hasattr(value, "coords"):
        if value.ndim > 2:
            return _plain(value.values)
        labelled = value.astype(np.int64) if value.dtype.kind == "i" else value
        return labelled.to_pandas().rename_axis(index=None)
    if isinstance(value, np.ndarray) and value.dtype.kind in _KINDS:
        kind = _KINDS[value.dtype.kind]
        if kind == "character":
            return np.array([each and str(each) for each in value.tolist()], dtype=object)
        return as_column(
            "double" if value.ndim > 1 and np.ma.is_masked(value) else kind, _filled(value)
        )
    return value


def _filled(numbers: Any) -> Any:
    # R's NA is a signalling NaN, which would make numpy warn at each later step.
    floats = np.ma.filled(np.ma.asarray(numbers).astype(float), np.nan)
    return np.where(np.isnan(floats), np.nan, floats)


def _factor(codes: Any, attributes: Attributes) -> Any:
    # A Categorical cannot have NA as a level, so it takes the label that R prints.
    levels = ["<NA>" if level is None else str(level) for level in attributes["levels"]]
    kind = "ordered" if "ordered" in attributes["class"] else "factor"
    return as_column(kind, _filled(codes), levels)


def _times(seconds: Any, attributes: Attributes) -> Any:
    zone = str(attributes.get("tzone", [""])[0]) or "UTC"
    return pd.to_datetime(_filled(seconds), unit="s", utc=True).tz_convert(zone).array


def _long_integers(bits: Any, _: Attributes) -> Any:
    """The package bit64 keeps 64-bit integers in the bits of doubles, with the least as NA."""
    numbers = np.asarray(bits, dtype=float).view(np.int64)
    missing = numbers == np.iinfo(np.int64).min
    return np.where(missing, np.nan, numbers) if missing.any() else numbers


def _frame(columns: Any, attributes: Attributes) -> pd.DataFrame:
    names = pd.Index(attributes["names"].tolist())
    if names.has_duplicates:
        raise DataError(
            f"a data frame repeats the column name {listing(names[names.duplicated()])}."
            " Rename it in R, with make.unique(names(x))."
        )
    labels = attributes["row.names"]
    # R stores automatic row names as NA and the number of rows.
    if np.ma.is_masked(labels):
        index = numbered_rows(abs(int(labels[1])))
    else:
        index = as_index([str(label) for label in labels])
    flat = {}
    for name in names:
        for label, column in _spread(name, _plain(columns[name])):
            if label != name and label in names:
                raise DataError(f"matrix column {name!r} clashes with {label!r}. Rename one in R.")
            flat[label] = column
    return pd.DataFrame(flat, index=index)


def _spread(name: str, column: Any) -> list[tuple[str, Any]]:
    """A matrix column as one column each, named as R prints them."""
    if isinstance(column, dict):
        column = list(column.values())
    if isinstance(column, list):
        return [(name, pd.Series(column, dtype=object).to_numpy())]
    if column.ndim == 1:
        return [(name, column.to_numpy() if isinstance(column, pd.Series) else column)]
    parts = pd.DataFrame(column)
    if parts.shape[1] == 1:
        return [(name, parts.iloc[:, 0].values)]
    return [
        (f"{name}.{label if isinstance(label, str) else label + 1}", part.values)
        for label, part in parts.items()
    ]
