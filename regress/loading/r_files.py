"""Readers for the files that R's ``saveRDS`` and ``save`` write."""

import warnings
from typing import Any

from regress.errors import DataError, optional_library, warn
from regress.loading.files import File, binary_contents, check_encoding, opening
from regress.loading.r_objects import Converter


def read_rds(file: File, *, encoding: str | None = None) -> Any:
    """The object in an ``.rds`` file (R's ``readRDS``). Needs the ``rdata`` extra.

    Parameters
    ----------
    file : path or binary file
        A file written by R's ``saveRDS``.
    encoding : str, optional
        That of its text. By default the one that the file names, or else UTF-8.

    Returns
    -------
    object
        A frame, vector, matrix, table or time series as `data` gives them, or a dict or list for
        a list.

    Examples
    --------
    >>> levels(read_rds("kinds.rds")["ordered"])
    ['low', 'high']
    """
    node, converter = _parse(file, ".rds", encoding)
    if node.info.type.name == "LIST":
        raise DataError("the file was written by save(): read it with read_rdata().")
    with opening(file, "read_rds", "one of R's"):
        return converter.value(node)


def read_rdata(file: File, *, encoding: str | None = None) -> dict[str, Any]:
    """The objects in an ``.RData`` or ``.rda`` file (R's ``load``). Needs the ``rdata`` extra.

    Parameters
    ----------
    file : path or binary file
        A file written by R's ``save``.
    encoding : str, optional
        That of its text. By default the one that the file names, or else UTF-8.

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
    node, converter = _parse(file, ".rda", encoding)
    if node.info.type.name not in ("LIST", "NILVALUE"):
        raise DataError("the file holds one unnamed object: read it with read_rds().")
    objects = {}
    for name, held in converter.pairs(node):
        try:
            with opening(file, "read_rdata", "one of R's"):
                objects[name] = converter.value(held)
        except DataError as error:
            warn(f"{name!r} is left out: {error}")
    return objects


def _parse(file: File, extension: str, encoding: str | None) -> tuple[Any, Converter]:
    """The tree of R objects in a file, and what converts them."""
    parser = optional_library("rdata", extra="rdata").parser
    stored = binary_contents(file)
    check_encoding(encoding or "utf-8")
    reader = "read_rds" if extension == ".rds" else "read_rdata"
    kind = "one of R's, or it holds a raw vector, which cannot be read"
    # rdata warns when the file is of the other of the two kinds.
    with opening(file, reader, kind), warnings.catch_warnings(action="ignore"):
        parsed = parser.parse_file(stored, extension=extension, expand_altrep=False)
    return parsed.object, Converter(encoding or parsed.extra.encoding or "utf-8")
