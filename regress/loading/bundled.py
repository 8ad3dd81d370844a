"""The data sets that come with regress, as tools/export_data.R writes them."""

import gzip
import json
from typing import Any

import pandas as pd

from regress.base.labels import TEXT_ROWS
from regress.errors import ArgumentError, DataError, did_you_mean, listing
from regress.loading.catalogue import Entry, entries, loaded_by
from regress.loading.vectors import as_column, as_frame, as_value, numbered_rows
from regress.results.display import NamedList


def data(name: str, package: str | None = None) -> pd.DataFrame | Any:
    """A bundled data set, with R's factor levels and row names (R's ``data``).

    Parameters
    ----------
    name : str
        The name of the set in R. `datasets` lists them.
    package : str, optional
        The R package that it comes from. By default the first that has it, of palmerpenguins,
        datasets, faraway, MASS, ISLR2, carData, infer and the others in `datasets`.

    Returns
    -------
    DataFrame, or R's vector, matrix, table, time series or list
        A new value on each call. A frame's rows count from 1, or carry R's row names. A name
        that stands for several objects, such as ``"state"``, gives a dict of them.

    Examples
    --------
    >>> int(data("gala").loc["Baltra", "Species"])
    58
    >>> data("Boston", package="ISLR2").shape
    (506, 13)
    >>> data("state")["state.abb"][:3].tolist()
    ['AL', 'AK', 'AZ']
    """
    found = {entry.name: entry for entry in _entries_for(name, package)}
    if name in found:
        return _read(found[name])
    return {each: _read(entry) for each, entry in found.items()}


def datasets() -> pd.DataFrame:
    """The list of bundled data sets (R's ``data()`` with no arguments).

    Returns
    -------
    DataFrame
        The ``name``, ``title``, source ``package``, ``licence`` and ``kind`` of each set, in the
        order that `data` searches.

    Examples
    --------
    >>> datasets().query("name == 'Boston'")["package"].tolist()
    ['MASS', 'ISLR2']
    """
    return pd.DataFrame(entries(), index=numbered_rows(len(entries()))).drop(columns="group")


def _read(entry: Entry) -> Any:
    value = _value(json.loads(gzip.decompress(entry.path.read_bytes())))
    if entry.has_text_rows:
        value.attrs[TEXT_ROWS] = True
    return value


def _vector(stored: dict[str, Any]) -> Any:
    return as_column(stored["type"], stored["values"], stored.get("levels", ()))


def _value(stored: dict[str, Any]) -> Any:
    kind = stored["kind"]
    if kind == "frame":
        columns = [(column["name"], _vector(column)) for column in stored["columns"]]
        rows = stored["rows"] or numbered_rows(len(stored["columns"][0]["values"]))
        if "omitted" not in stored:
            return as_frame(columns, rows)
        from regress.base.missing import note_omitted

        return note_omitted(as_frame(columns, rows), *stored["omitted"])
    if kind == "list":
        return NamedList({name: _value(part) for name, part in stored["parts"].items()})
    return as_value(_vector(stored), stored, is_table=kind == "table")


def _entries_for(name: str, package: str | None) -> list[Entry]:
    """What the name stands for, in the package to take it from."""
    if not isinstance(name, str):
        raise ArgumentError(f'name must be text, as in data("gala"), not a {type(name).__name__}.')
    packages = list(dict.fromkeys(entry.package for entry in entries()))
    if package is not None and not (isinstance(package, str) and package in packages):
        raise DataError(
            f"there is no bundled package {package!r}.{did_you_mean(str(package), packages)}"
            f" The packages are {listing(packages, len(packages))}."
        )
    found = loaded_by(name)
    homes = list(dict.fromkeys(entry.package for entry in found))
    if homes and package in (None, *homes):
        return [entry for entry in found if entry.package == (package or homes[0])]
    if homes:
        raise DataError(f"data set {name!r} is not in {package!r}. It is in {listing(homes)}.")
    known = (entry.name for entry in entries() if package in (None, entry.package))
    raise DataError(
        f"data set {name!r} not found.{did_you_mean(name, known)}"
        " datasets() lists the bundled sets, and read_csv() reads a file."
    )
