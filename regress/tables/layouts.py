"""Formatted cells laid out as a table in each of kable's formats."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from regress.printing.text import pad, text_width
from regress.tables.markup import html_text, latex_text, markdown_text, plain_text

_SIDES = {"l": "left", "c": "center", "r": "right"}


@dataclass(frozen=True)
class Grid:
    """The text of a table. Each column starts with its header, and is aligned l, c or r."""

    columns: list[list[str]]
    align: list[str]
    caption: str | None
    is_markup: bool

    def escaped(self, escape: Callable[[str], str]) -> "Grid":
        """The grid with all of its text passed through `escape`, unless it is meant as markup."""
        if self.is_markup:
            return self
        columns = [list(map(escape, column)) for column in self.columns]
        return replace(self, columns=columns, caption=self.caption and escape(self.caption))


def pipe_table(grid: Grid) -> str:
    """A Markdown table, padded as knitr pads it."""
    grid = grid.escaped(markdown_text)
    columns = map(_pipe_column, grid.columns, grid.align)
    lines = ("|" + "|".join(cells) + "|" for cells in zip(*columns, strict=True))
    return _titled("\n".join(lines), grid.caption)


def _pipe_column(texts: list[str], align: str) -> list[str]:
    texts = [text.replace("|", "&#124;") for text in texts]
    width = max(3, max(map(text_width, texts)) + 1 + (align == "c"))
    if align == "c":
        texts = [" " * ((width - text_width(text)) // 2) + text for text in texts]
    header, *cells = (pad(text, width, right=align == "r") for text in texts)
    rule = ("-" if align == "r" else ":") + "-" * (width - 2) + ("-" if align == "l" else ":")
    return [header, rule, *cells]


def _titled(table: str, caption: str | None) -> str:
    """The empty lines part a table from the text before it, as Markdown needs."""
    return "\n\n" + ("" if caption is None else f"Table: {caption}\n\n") + table


def _tabulated(grid: Grid, style: str) -> str:
    from tabulate import tabulate

    headers, *rows = zip(*grid.columns, strict=True)
    sides = [_SIDES[align] for align in grid.align] if rows else None
    return str(tabulate(rows, headers, style, disable_numparse=True, colalign=sides))


def simple_table(grid: Grid) -> str:
    """Plain text, with a rule under the headers."""
    grid = grid.escaped(plain_text)
    return _titled(_tabulated(grid, "simple"), grid.caption)


def html_table(grid: Grid) -> str:
    """An HTML table."""
    grid = grid.escaped(html_text)
    table = _tabulated(grid, "unsafehtml")
    if grid.caption is None:
        return table
    return table.replace("<table>", f"<table>\n<caption>{grid.caption}</caption>", 1)


def latex_table(grid: Grid) -> str:
    """A LaTeX ``tabular``, inside a ``table`` if it has a caption."""
    grid = grid.escaped(latex_text)
    table = _tabulated(grid, "latex_raw")
    if grid.caption is None:
        return table
    return f"\\begin{{table}}\n\\caption{{{grid.caption}}}\n\\centering\n{table}\n\\end{{table}}"


LAYOUTS = {
    "pipe": pipe_table,
    "markdown": pipe_table,
    "simple": simple_table,
    "html": html_table,
    "latex": latex_table,
}
