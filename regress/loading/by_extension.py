"""A file's frame, from the reader that its extension calls for."""

import inspect
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from regress import loading
from regress.errors import ArgumentError, DataError, listing
from regress.language.names import make_names
from regress.loading.files import READERS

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
    if reader is loading.read_csv:
        return loading.read_csv(path, **options)
    arguments = {EXCEL_NAMES.get(name, name): value for name, value in options.items()}
    check_names = arguments.pop("check_names", False)
    held = reader(path, **arguments)
    objects = held if reader is loading.read_rdata else {path.stem: held}
    frames = [name for name, each in objects.items() if isinstance(each, pd.DataFrame)]
    if len(frames) != 1:
        found = f"several data frames ({listing(frames)})" if frames else "no data frame"
        raise DataError(f"{path.name} holds {found}. In R, save just one with saveRDS().")
    frame = objects[frames[0]]
    return frame.set_axis(make_names(list(frame)), axis="columns") if check_names else frame


def _reader(path: Path) -> Any:
    return getattr(loading, READERS.get(path.suffix.lower(), "read_csv"))
