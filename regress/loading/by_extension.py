"""A file's frame, from the reader that its extension calls for."""

import inspect
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from regress.base.names import make_names
from regress.errors import ArgumentError, DataError, listing
from regress.loading.files import READERS
from regress.loading.labelled_files import read_dta, read_sav
from regress.loading.r_files import read_rdata, read_rds
from regress.loading.read_csv import read_csv
from regress.loading.read_excel import read_excel

# What read_excel calls the arguments that it shares with read_csv.
EXCEL_NAMES = {"header": "col_names", "na_strings": "na", "nrows": "n_max"}


def unused_options(path: Path, options: Mapping[str, Any]) -> list[str]:
    """Those of the options that mean nothing for this kind of file."""
    taken = {"check_names", *inspect.signature(_reader(path)).parameters}
    return [name for name in options if not {name, EXCEL_NAMES.get(name)} & taken]


def read_frame(path: Path, options: Mapping[str, Any]) -> pd.DataFrame:
    """The one frame in a file. Options that `read_csv` has go by its names."""
    reader = _reader(path)
    if unused := unused_options(path, options):
        raise ArgumentError(f"{unused[0]}= does not apply to a file such as {path.name}.")
    if reader is read_csv:
        return read_csv(path, **options)
    arguments = {EXCEL_NAMES.get(name, name): value for name, value in options.items()}
    check_names = arguments.pop("check_names", False)
    held = reader(path, **arguments)
    objects = held if reader is read_rdata else {path.stem: held}
    frames = [name for name, each in objects.items() if isinstance(each, pd.DataFrame)]
    if len(frames) != 1:
        found = f"several data frames ({listing(frames)})" if frames else "no data frame"
        raise DataError(f"{path.name} holds {found}. In R, save just one with saveRDS().")
    frame = objects[frames[0]]
    return frame.set_axis(make_names(list(frame)), axis="columns") if check_names else frame


def _reader(path: Path) -> Any:
    readers = {
        each.__name__: each for each in (read_excel, read_dta, read_sav, read_rds, read_rdata)
    }
    return readers.get(READERS.get(path.suffix.lower(), ""), read_csv)
