"""The contents of a path or an open file, and the libraries that read them."""

import io
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from regress.errors import ArgumentError, DataError, RegressError, did_you_mean

File = str | os.PathLike[str] | IO[Any]
# The files that are not text, by their extension.
READERS = {
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), "read_excel"),
    **dict.fromkeys((".sav", ".zsav"), "read_sav"),
    **dict.fromkeys((".rdata", ".rda"), "read_rdata"),
    ".dta": "read_dta",
    ".rds": "read_rds",
}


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


def binary_contents(file: File) -> io.BytesIO:
    """All that a file holds which is not text."""
    held = contents(file)
    if isinstance(held, str):
        raise ArgumentError('this kind of file is binary: pass the path, or open it with "rb".')
    return io.BytesIO(held)


def text_lines(file: File | None, text: Any, encoding: str) -> list[str]:
    """The lines of a file, or of `text`, each with a plain line end."""
    if (file is None) == (text is None):
        raise ArgumentError("give either a file or text=.")
    if file is not None:
        held = contents(file)
    else:
        lines = list(text) if isinstance(text, Iterable) and not isinstance(text, str) else [text]
        if not all(isinstance(line, str) for line in lines):
            raise ArgumentError("text must be a string, or a list of lines.")
        held = "\n".join(lines)
    check_encoding(encoding)
    try:
        decoded = held if isinstance(held, str) else held.decode(encoding)
    except UnicodeError as error:
        raise _not_text(file, encoding, error) from None
    if "\0" in decoded:
        raise _not_text(file, encoding, "it holds zero bytes")
    return io.StringIO(decoded.removeprefix("\ufeff") + "\n", newline=None).readlines()


def check_encoding(encoding: str) -> None:
    """Refuse a name that Python does not know as a text encoding."""
    try:
        "a".encode(encoding)
    except (LookupError, TypeError):
        raise ArgumentError(f"encoding {encoding!r} is not the name of a text encoding.") from None


def _suffix(file: object) -> str:
    return Path(str(getattr(file, "name", file))).suffix.lower()


def _not_text(file: object, encoding: str, reason: object) -> DataError:
    if reader := READERS.get(_suffix(file)):
        return DataError(f"a {_suffix(file)} file is not text: read it with {reader}().")
    if _suffix(file) in (".parquet", ".feather", ".sas7bdat"):
        return DataError(f"a {_suffix(file)} file is not text: read it with pandas.")
    if _suffix(file) in (".gz", ".bz2", ".xz", ".zip"):
        return DataError(f"a {_suffix(file)} file is compressed: unpack it first.")
    return DataError(
        f"the file is not {encoding} text ({reason}). Pass encoding=: Excel on Windows writes"
        ' "cp1252", or "utf-16" for Unicode Text. read_excel() reads a workbook.'
    )


@contextmanager
def opening(file: object, reader: str, kind: str) -> Iterator[None]:
    """Give our error for a file that a library cannot make sense of."""
    try:
        yield
    except RegressError:
        raise
    except Exception as error:  # The libraries raise whatever the damage leads to.
        suited = READERS.get(_suffix(file), "read_csv")
        advice = f"{suited}() reads {_suffix(file) or 'text'} files"
        raise DataError(
            f"the file is damaged or not {kind}."
            f" {'read_csv() reads text files' if suited == reader else advice}."
        ) from error
