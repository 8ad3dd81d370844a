"""Tables for a report, as knitr's ``kable`` writes them."""

import re
from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from numbers import Real
from typing import Any, Self

import numpy as np

from regress.arguments import flag
from regress.errors import ArgumentError, DataError, choose
from regress.printing.containers import label_text
from regress.settings import settings
from regress.tables.grid import Grid
from regress.tables.kable_cells import NumberStyle, cell_texts, has_row_labels, is_numeric, table_of
from regress.tables.layouts import LAYOUTS, html_table, latex_table

MAX_CELLS = 1_000_000
_FORMATS = ("pipe", "markdown", "simple", "html", "latex")


class Kable(str):
    """The text of a table, which a notebook draws as a table."""

    grid: Grid
    is_latex: bool

    @classmethod
    def of(cls, grid: Grid, format: str) -> Self:
        """`grid` written in one of the `LAYOUTS`."""
        table = cls(LAYOUTS[format](grid))
        table.grid, table.is_latex = grid, format == "latex"
        return table

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str | None:
        if self.is_latex:
            return None
        # Notebooks would read the text between two dollar signs as mathematics.
        classes = "" if self.grid.is_markup else ' class="tex2jax_ignore mathjax_ignore"'
        return f"<div{classes}>\n{html_table(self.grid)}\n</div>"

    def _repr_latex_(self) -> str | None:
        # For a notebook that is exported to PDF. On screen, the HTML is preferred.
        return None if self.is_latex else latex_table(self.grid)


def kable(
    x: Any,
    format: str = "pipe",
    digits: int | Sequence[int] | None = None,
    row_names: bool | None = None,
    col_names: Sequence[str] | bool | None = None,
    align: str | Sequence[str] | None = None,
    caption: str | None = None,
    label: str | None = None,
    *,
    format_args: Mapping[str, Any] | None = None,
    escape: bool = True,
    booktabs: bool = False,
) -> Kable:
    """A table for a report, in Markdown, HTML, LaTeX or plain text (knitr's ``kable``).

    Parameters
    ----------
    x : data frame, matrix, vector or result
        A result that is not a table, such as a model, is passed through `tidy`.
    format : {"pipe", "simple", "html", "latex"}
    digits : int or list of int, optional
        The decimals to round to, for all columns or for each.
    row_names : bool, optional
        Whether to show the row labels; by default, unless they are integers.
    col_names : list of str or False, optional
        The headers, with or without one for the row labels; False for none.
    align : str or list of str, optional
        "l", "c" or "r", for all columns or for each, as in ``"lrr"``. By default numbers are set
        to the right and the rest to the left.
    caption : str, optional
    label : str, optional
        A name to refer to a table with a caption by: ``tab:name`` in LaTeX and HTML.
    format_args : dict, optional
        For numbers: `big_mark`, `decimal_mark`, `digits`, `nsmall` and `scientific`, as in R's
        ``format``.
    escape : bool
        False lets markup in the cells, headers and caption through.
    booktabs : bool
        Whether LaTeX and HTML have the rules of the booktabs package.

    Returns
    -------
    str
        It prints without quotes, and a notebook draws it as a table.

    Examples
    --------
    >>> kable(tidy(lm("dist ~ speed", data("cars"))), digits=3)
    |term        | estimate| std.error| statistic| p.value|
    |:-----------|--------:|---------:|---------:|-------:|
    |(Intercept) |  -17.579|     6.758|    -2.601|   0.012|
    |speed       |    3.932|     0.416|     9.464|   0.000|
    """
    format = choose("format", format, _FORMATS)
    if not isinstance(row_names, bool | np.bool_ | None):
        raise ArgumentError("row_names is True or False. For other labels, set the frame's index.")
    is_markup, booktabs = not flag("escape", escape), flag("booktabs", booktabs)
    label = checked_label(label, caption)
    table, style = table_of(x), NumberStyle.read(format_args)
    if table.shape[1] == 0:
        raise DataError("kable() needs a table with at least one column.")
    if table.size > MAX_CELLS:
        raise DataError(
            f"kable() lays out at most {MAX_CELLS:,} cells, not {table.size:,}. "
            "Show x.head(), or write the table with x.to_csv()."
        )
    columns = [column for _, column in table.items()]
    decimals = _decimals(digits, len(columns))
    cells = [cell_texts(*each, style) for each in zip(columns, decimals, strict=True)]
    sides = sides_of(align, ["r" if is_numeric(column) else "l" for column in columns])
    headers = list(map(label_text, table.columns))
    if has_row_labels(table.index) if row_names is None else row_names:
        cells.insert(0, [label_text(row).strip(" ") for row in table.index])
        sides.insert(0, "l")
    headers = _headers(col_names, headers, len(cells))
    texts = [[header, *column] for header, column in zip(headers, cells, strict=True)]
    caption = None if caption is None else str(caption)
    return Kable.of(Grid(texts, sides, caption, is_markup, label, booktabs), format)


def checked_label(label: object, caption: object) -> str | None:
    """A table's label. It cannot be escaped, since the document must refer to it as it is."""
    if label is None:
        return None
    if not isinstance(label, str) or not re.fullmatch(r"[\w:./-]+", label):
        raise ArgumentError(f"label takes letters, digits and _ : . / -, not {label!r:.80}.")
    if caption is None:
        raise ArgumentError("label needs a caption, since only a table with one is numbered.")
    return label


def _decimals(digits: Any, count: int) -> list[int]:
    given = np.ravel(np.array(settings.digits if digits is None else digits, dtype=object))
    if not given.size or not all(
        isinstance(each, Real) and abs(float(each)) <= 300 for each in given
    ):
        raise ArgumentError(
            f"digits must be a number of decimals, or a list of one for each column, "
            f"not {digits!r}."
        )
    return [round(each) for each in islice(cycle(given), count)]


def sides_of(align: Any, usual: list[str]) -> list[str]:
    """Which way each column is set."""
    if align is None:
        return usual
    given = list(align) if np.iterable(align) else []
    if not given or any(side not in ("l", "c", "r") for side in given):
        raise ArgumentError(
            f'align takes "l", "c" or "r", for all columns or for each, as in "lrr", not {align!r}.'
        )
    return list(islice(cycle(given), len(usual)))


def _headers(given: Any, own: list[str], count: int) -> list[str]:
    """One header for each of `count` columns, of which the first may hold the row labels."""
    if isinstance(given, bool | None):
        headers = [""] * len(own) if given is False else own
    else:
        headers = list(map(label_text, np.ravel(np.array(given, dtype=object))))
    if len(headers) not in (len(own), count):
        raise ArgumentError(
            f"col_names must be a list of {len(own)} names, one for each column, "
            f"not of {len(headers)}."
        )
    return [""] * (count - len(headers)) + headers
