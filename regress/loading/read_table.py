"""``read_table``: the reader of delimited text with every default of R's ``read.table``."""

from collections.abc import Sequence

import pandas as pd

from regress.loading.files import File
from regress.loading.read_csv import Classes, read_csv


def read_table(
    file: File | None = None,
    header: bool | None = None,
    sep: str = "",
    quote: str = "\"'",
    dec: str = ".",
    *,
    row_names: int | str | Sequence[str] | None = None,
    col_names: Sequence[str] | None = None,
    na_strings: str | Sequence[str] = "NA",
    colClasses: Classes = None,
    nrows: int = -1,
    skip: int = 0,
    check_names: bool = True,
    fill: bool = False,
    strip_white: bool = False,
    comment_char: str = "#",
    stringsAsFactors: bool = False,
    encoding: str = "utf-8",
    text: str | Sequence[str] | None = None,
) -> pd.DataFrame:
    r"""Read columns that are separated by blanks (R's ``read.table``).

    The arguments are those of `read_csv`, with R's defaults. The first row is a header if
    `header` says so, or if it is one cell shorter than the rows below.

    Returns
    -------
    DataFrame
        Its rows count from 1, or carry the row names.

    Examples
    --------
    >>> read_table(text="town  y  # people\n'New York' 8.3\nBoston 0.7", header=True)
           town    y
    1  New York  8.3
    2    Boston  0.7
    """
    return read_csv(**locals())
