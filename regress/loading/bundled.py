"""The data sets that come with regress, as tools/export_data.R writes them."""

import json
from functools import cache
from pathlib import Path

import pandas as pd

from regress.errors import ArgumentError, DataError, did_you_mean, listing
from regress.loading.vectors import as_column, numbered_rows

_SETS = Path(__file__).parent / "sets"


def data(name: str, package: str | None = None) -> pd.DataFrame:
    """A bundled data set, with R's factor levels and row names (R's ``data``).

    Parameters
    ----------
    name : str
        The name of the set in R. `datasets` lists them.
    package : str, optional
        The R package that it comes from. By default the first that has it, of palmerpenguins,
        datasets, faraway, MASS, ISLR2, carData and infer.

    Returns
    -------
    DataFrame
        A new frame on each call. Its rows count from 1, or carry R's row names.

    Examples
    --------
    >>> int(data("gala").loc["Baltra", "Species"])
    58
    >>> data("Boston", package="ISLR2").shape
    (506, 13)
    """
    stored = json.loads((_SETS / _home_of(name, package) / f"{name}.json").read_bytes())
    columns = {
        column["name"]: as_column(column["type"], column["values"], column.get("levels", ()))
        for column in stored["columns"]
    }
    rows = stored["rows"] or numbered_rows(len(stored["columns"][0]["values"]))
    return pd.DataFrame(columns, index=rows)


def datasets() -> pd.DataFrame:
    """The list of bundled data sets (R's ``data()`` with no arguments).

    Returns
    -------
    DataFrame
        The ``name``, ``title``, source ``package`` and ``licence`` of each set, in the order
        that `data` searches.

    Examples
    --------
    >>> datasets().query("name == 'Boston'")["package"].tolist()
    ['MASS', 'ISLR2']
    """
    entries = _catalogue()
    return pd.DataFrame(
        entries, columns=["name", "title", "package", "licence"], index=numbered_rows(len(entries))
    )


@cache
def _catalogue() -> list[list[str]]:
    return list(json.loads((_SETS / "catalogue.json").read_bytes()))


def _home_of(name: str, package: str | None) -> str:
    """The package to take a set from."""
    if not isinstance(name, str):
        raise ArgumentError(f'name must be text, as in data("gala"), not a {type(name).__name__}.')
    sets = [(known, home) for known, _, home, _ in _catalogue()]
    packages = list(dict.fromkeys(home for _, home in sets))
    if package is not None and not (isinstance(package, str) and package in packages):
        raise DataError(
            f"there is no bundled package {package!r}.{did_you_mean(str(package), packages)}"
            f" The packages are {listing(packages, len(packages))}."
        )
    homes = [home for known, home in sets if known == name]
    if homes and package in (None, *homes):
        return package or homes[0]
    if homes:
        raise DataError(f"data set {name!r} is not in {package!r}. It is in {listing(homes)}.")
    nearest = did_you_mean(name, (known for known, home in sets if package in (None, home)))
    raise DataError(
        f"data set {name!r} not found.{nearest}"
        " datasets() lists the bundled sets, and read_csv() reads a file."
    )
