"""A table with every cell in a box: pandoc's grid table, as modelsummary prints it."""

import textwrap
from collections.abc import Callable, Iterable, Sequence

from regress.printing.text import pad, text_width
from regress.tables.grid import Grid

# Between the text of two cells.
_GAP = len(" | ")


def boxed_table(grid: Grid, escape: Callable[[str], str]) -> str:
    """The table, then its notes and its caption. As in R, every cell is set to the left."""
    grid = grid.escaped(escape)
    widths = [max(1, *map(text_width, column)) for column in grid.columns]
    span_widths, end = [], 0
    for text, count in grid.spans:
        end += count
        widths[end - 1] += max(text_width(text) - _across(widths[end - count : end]), 0)
        span_widths.append(_across(widths[end - count : end]))
    light, heavy = ("+" + "+".join(mark * (width + 2) for width in widths) + "+" for mark in "-=")
    header, *rows = (_line(texts, widths) for texts in zip(*grid.columns, strict=True))
    above = [light, _line((text for text, _ in grid.spans), span_widths)] if grid.spans else [""]
    lines = [
        *above,
        light,
        header,
        heavy,
        f"\n{light}\n".join(rows),
        heavy if grid.notes else light,
    ]
    whole = _across(widths)
    for note in grid.notes:
        # A character of some scripts takes two places.
        room = (whole - 1) // (2 if text_width(note) > len(note) else 1)
        fits = text_width(note) <= whole
        parts = [note] if fits else textwrap.wrap(note, room, break_on_hyphens=False)
        lines += [*(_line([part], [whole]) for part in parts), heavy]
    if grid.caption is not None:
        lines += [""] * (not grid.notes) + [f"Table: {grid.caption}"]
    return "\n".join(lines) + " "


def _across(widths: Sequence[int]) -> int:
    return sum(widths) + _GAP * (len(widths) - 1)


def _line(texts: Iterable[str], widths: Sequence[int]) -> str:
    return "| " + " | ".join(map(pad, texts, widths)) + " |"
