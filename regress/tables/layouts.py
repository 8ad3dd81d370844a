"""Formatted cells laid out as a table in each format of text."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from regress.printing.text import pad, text_width
from regress.tables.boxes import boxed_table
from regress.tables.grid import Grid
from regress.tables.markup import (
    html_text,
    latex_minus,
    latex_text,
    markdown_box,
    markdown_paragraph,
    markdown_row,
    markdown_text,
    plain_text,
)

_SIDES = {"l": "left", "c": "center", "r": "right"}
_RULED = {
    "<table>": '<table cellpadding="5" style="border-collapse: collapse;">',
    "<thead>": '<thead style="border-top: 2px solid; border-bottom: 1px solid;">',
    "<tbody>": '<tbody style="border-bottom: 2px solid;">',
}


def pipe_table(grid: Grid) -> str:
    """A Markdown table, padded as knitr pads it."""
    grid = grid.without_spans().escaped(markdown_text)
    if not grid.is_markup:
        grid = replace(grid, notes=tuple(map(markdown_paragraph, grid.notes)))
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
    grid = grid.without_spans().escaped(plain_text)
    lines = _tabulated(grid, "simple")
    for place in _rule_places(grid, lines, after=0):
        lines.insert(place, lines[1])
    return _titled(lines, grid)


def html_table(grid: Grid) -> str:
    """An HTML table; with `booktabs`, ruled as LaTeX's would be."""
    grid = grid.escaped(html_text)
    lines = _tabulated(grid, "unsafehtml")
    for place in _rule_places(grid, lines, after=2):
        lines[place] = lines[place].replace("<tr>", '<tr style="border-top: 1px solid;">', 1)
    if grid.spans:
        cells = (f'<th colspan="{n}" style="text-align: center;">{t}</th>' for t, n in grid.spans)
        lines.insert(2, f"<tr>{''.join(cells)}</tr>")
    if grid.notes:
        # Without a width of its own, a long note folds and leaves the columns as they are.
        look = "text-align: left; font-size: smaller; max-width: 0;"
        cell = f'<td colspan="{len(grid.columns)}" style="{look}">'
        lines[-1:-1] = ["<tfoot>", *(f"<tr>{cell}{n}</td></tr>" for n in grid.notes), "</tfoot>"]
    if grid.caption is not None:
        lines.insert(1, f"<caption>{grid.caption}</caption>")
    if grid.booktabs:
        lines = [_RULED.get(line, line) for line in lines]
    if grid.label is not None:
        lines[0] = lines[0].replace("<table", f'<table id="tab:{grid.label}"')
    return "\n".join(lines)


def latex_table(grid: Grid) -> str:
    """A LaTeX ``tabular`` and its notes, inside a ``table`` if it has a caption."""
    grid = grid.escaped(latex_text)
    if grid.has_minus_signs and not grid.is_markup:
        signed = [[head, *map(latex_minus, cells)] for head, *cells in grid.columns[1:]]
        grid = replace(grid, columns=[grid.columns[0], *signed])
    lines = _tabulated(grid, "latex_raw")
    middle = r"\midrule" if grid.booktabs else r"\hline"
    if grid.booktabs:
        lines[1], lines[-2] = r"\toprule", r"\bottomrule"
        lines = [middle if line == r"\hline" else line for line in lines]
    for place in _rule_places(grid, lines, after=2):
        lines.insert(place, middle)
    if grid.spans:
        cells = (rf"\multicolumn{{{count}}}{{c}}{{{text}}}" for text, count in grid.spans)
        lines.insert(2, " & ".join(cells) + r" \\")
    # As paragraphs, long notes fold and leave the columns as they are.
    lines += [rf"\par\smallskip{{\footnotesize {note}\par}}" for note in grid.notes]
    if grid.caption is not None:
        label = "" if grid.label is None else rf"\label{{tab:{grid.label}}}"
        opening = [r"\begin{table}", rf"\caption{{{label}{grid.caption}}}", r"\centering"]
        lines = [*opening, *lines, r"\end{table}"]
    return "\n".join(lines)


LAYOUTS: dict[str, Callable[[Grid], str]] = {
    "pipe": pipe_table,
    "markdown": pipe_table,
    "simple": simple_table,
    "html": html_table,
    "latex": latex_table,
    "boxes": partial(boxed_table, escape=plain_text),
    "grid": partial(boxed_table, escape=markdown_box),
}
