"""``write_csv``: a frame in the text that R's ``write.csv`` gives it."""

import os
import sys
from pathlib import Path
from typing import Any

import pandas as pd

from regress.arguments import check_in_memory, flag
from regress.errors import ArgumentError, DataError
from regress.loading.files import File
from regress.printing.containers import format_column, label_text, mode_of
from regress.results.array_labels import labels_of
from regress.results.arrays import NamedArray


def write_csv(
    x: Any, file: File = "", *, quote: bool = True, na: str = "NA", row_names: bool = True
) -> None:
    """Write a table as comma-separated UTF-8 text (R's ``write.csv``).

    Parameters
    ----------
    x : DataFrame, matrix or vector
        Numbers are written with up to 15 significant digits, as in R.
    file : path or open file
        Where to write. By default the text is printed.
    quote : bool
        Whether to quote all names and text. If not, only a cell that needs it is quoted.
    na : str
        The text of a missing value.
    row_names : bool
        Whether the first column holds the row names.

    Examples
    --------
    >>> write_csv(data("sleep").head(2))
    "","extra","group","ID"
    "1",0.7,"1","1"
    "2",-1.6,"1","2"
    """
    quote, row_names = flag("quote", quote), flag("row_names", row_names)
    if not isinstance(na, str):
        raise ArgumentError(f"na must be text, not {na!r}.")
    frame = _frame(x)

    def quoted(text: str) -> str:
        is_quoted = quote or any(mark in text for mark in ',"\r\n')
        return '"' + text.replace('"', '""') + '"' if is_quoted else text

    def cells(column: pd.Series) -> list[str]:
        mode = mode_of(column)
        texts = format_column(column) if mode == "Date" else map(label_text, column)
        texts = map(quoted, texts) if mode in ("character", "factor") else texts
        return [na if missing else text for text, missing in zip(texts, column.isna(), strict=True)]

    columns = [[quoted(label_text(name)), *cells(column)] for name, column in frame.items()]
    if row_names:
        columns.insert(0, [quoted(label_text(label)) for label in ["", *frame.index]])
    _write("".join(",".join(row) + "\n" for row in zip(*columns, strict=True)), file)


def _frame(x: Any) -> pd.DataFrame:
    check_in_memory("write_csv", x)
    if type(x) is pd.DataFrame:
        return x
    if not pd.api.types.is_list_like(x) or isinstance(x, dict) or NamedArray.of(x).ndim > 2:
        raise ArgumentError(f"x must be a data frame, matrix or vector, not a {type(x).__name__}.")
    frame = pd.DataFrame(x)
    numbered = [f"V{number}" for number in range(1, frame.shape[1] + 1)]
    names = ["x"] if NamedArray.of(x).ndim == 1 else labels_of(frame.columns) or numbered
    rows = labels_of(frame.index) or range(1, len(frame) + 1)
    return frame.set_axis(list(names), axis="columns").set_axis(list(rows))


def _write(text: str, file: Any) -> None:
    try:
        if isinstance(file, str | os.PathLike) and file != "":
            Path(file).expanduser().write_text(text, "utf-8")
        else:
            (sys.stdout if file == "" else file).write(text)
    except (AttributeError, TypeError):
        raise ArgumentError("file must be a path, or a file that is open for text.") from None
    except (OSError, ValueError) as error:
        raise DataError(f"cannot write the file: {error}.") from None
