"""Formatted cells laid out as a table in each of kable's formats."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from regress.printing.text import pad, text_width
from regress.tables.markup import html_text, latex_text, markdown_row, markdown_text, plain_text

_SIDES = {"l": "left", "c": "center", "r": "right"}


@dataclass(frozen=True)
class Grid:
    """The text of a table, from which each format is written.

    Each column starts with its header, and is aligned l, c or r. `rules` counts the rows above
    each line across the table, in the formats that can draw one. The `notes` go underneath.
    """

    columns: list[list[str]]
    align: list[str]
    caption: str | None = None
    is_markup: bool = False
    label: str | None = None
    booktabs: bool = False
    rules: tuple[int, ...] = ()
    notes: tuple[str, ...] = ()

    def escaped(self, escape: Callable[[str], str]) -> "Grid":
        """The grid with all of its text passed through `escape`, unless it is meant as markup."""
        if self.is_markup:
            return self
        return replace(
            self,
            columns=[list(map(escape, column)) for column in self.columns],
            caption=self.caption and escape(self.caption),
            notes=tuple(map(escape, self.notes)),
        )


def pipe_table(grid: Grid) -> str:
    """A Markdown table, padded as knitr pads it."""
    grid = grid.escaped(markdown_text)
    rows = zip(*grid.columns, strict=True)
    texts = zip(*(rows if grid.is_markup else map(markdown_row, rows)), strict=True)
    columns = map(_pipe_column, texts, grid.align)
    return _titled(["|" + "|".join(cells) + "|" for cells in zip(*columns, strict=True)], grid)


def _pipe_column(texts: Sequence[str], align: str) -> list[str]:
    texts = [text.replace("|", "&#124;") for text in texts]
    width = max(3, max(map(text_width, texts)) + 1 + (align == "c"))
    if align == "c":
        texts = [" " * ((width - text_width(text)) // 2) + text for text in texts]
    header, *cells = (pad(text, width, right=align == "r") for text in texts)
    rule = ("-" if align == "r" else ":") + "-" * (width - 2) + ("-" if align == "l" else ":")
    return [header, rule, *cells]


def _titled(lines: list[str], grid: Grid) -> str:
    """The empty lines part a table from the text around it, as Markdown needs."""
    title = [] if grid.caption is None else [f"Table: {grid.caption}"]
    return "\n\n".join(["", *title, "\n".join(lines), *grid.notes])


def _tabulated(grid: Grid, style: str) -> list[str]:
    from tabulate import tabulate

    headers, *rows = zip(*grid.columns, strict=True)
    sides = [_SIDES[align] for align in grid.align] if rows else None
    return str(tabulate(rows, headers, style, disable_numparse=True, colalign=sides)).split("\n")


def _rule_places(grid: Grid, lines: list[str], after: int) -> list[int]:
    """The lines that the rules go above, last first; `after` lines follow the last row."""
    first_row = len(lines) - after - (len(grid.columns[0]) - 1)
    return [first_row + count for count in sorted(grid.rules, reverse=True)]


def simple_table(grid: Grid) -> str:
    """Plain text, with a rule under the headers."""
    grid = grid.escaped(plain_text)
    lines = _tabulated(grid, "simple")
    for place in _rule_places(grid, lines, after=0):
        lines.insert(place, lines[1])
    return _titled(lines, grid)


def html_table(grid: Grid) -> str:
    """An HTML table."""
    grid = grid.escaped(html_text)
    lines = _tabulated(grid, "unsafehtml")
    for place in _rule_places(grid, lines, after=2):
        lines[place] = lines[place].replace("<tr>", '<tr style="border-top: 1px solid;">', 1)
    if grid.notes:
        cell = f'<td colspan="{len(grid.columns)}" style="text-align: left;">'
        lines[-1:-1] = ["<tfoot>", *(f"<tr>{cell}{n}</td></tr>" for n in grid.notes), "</tfoot>"]
    if grid.caption is not None:
        lines.insert(1, f"<caption>{grid.caption}</caption>")
    if grid.label is not None:
        lines[0] = f'<table id="tab:{grid.label}">'
    return "\n".join(lines)


def latex_table(grid: Grid) -> str:
    """A LaTeX ``tabular``, inside a ``table`` if it has a caption."""
    grid = grid.escaped(latex_text)
    lines = _tabulated(grid, "latex_raw")
    middle = r"\midrule" if grid.booktabs else r"\hline"
    if grid.booktabs:
        lines[1], lines[-2] = r"\toprule", r"\bottomrule"
        lines = [middle if line == r"\hline" else line for line in lines]
    for place in _rule_places(grid, lines, after=2):
        lines.insert(place, middle)
    lines[-1:-1] = [rf"\multicolumn{{{len(grid.columns)}}}{{l}}{{{n}}} \\" for n in grid.notes]
    if grid.caption is not None:
        label = "" if grid.label is None else rf"\label{{tab:{grid.label}}}"
        opening = [r"\begin{table}", rf"\caption{{{label}{grid.caption}}}", r"\centering"]
        lines = [*opening, *lines, r"\end{table}"]
    return "\n".join(lines)


LAYOUTS = {
    "pipe": pipe_table,
    "markdown": pipe_table,
    "simple": simple_table,
    "html": html_table,
    "latex": latex_table,
}
