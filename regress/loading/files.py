"""The contents of a path or an open file."""

import os
from pathlib import Path
from typing import IO, Any

from regress.errors import ArgumentError, DataError, did_you_mean

File = str | os.PathLike[str] | IO[Any]


def contents(file: File) -> bytes | str:
    """All that `file` holds: text if it was opened as text, else bytes."""
    if not isinstance(file, str | os.PathLike) and not hasattr(file, "read"):
        raise ArgumentError(f"file must be a path or an open file, not a {type(file).__name__}.")
    if isinstance(file, str) and "://" in file:
        raise DataError(f"cannot open {file!r}: download the file first, and pass its path.")
    try:
        if isinstance(file, str | os.PathLike):
            path = Path(os.path.expanduser(file))
            return path.read_bytes()
        held: bytes | str = file.read()
        return held
    except FileNotFoundError:
        nearest = did_you_mean(path.name, (each.name for each in path.parent.glob("*")))
        raise DataError(
            f"there is no file {path.name!r} in {path.parent.absolute()}.{nearest}"
        ) from None
    except UnicodeError as error:
        raise DataError(f"cannot read the file ({error}). Open it with its encoding=.") from None
    except (OSError, ValueError) as error:
        raise DataError(f"cannot read the file: {error}.") from None
