"""Formatted cells laid out as R's vectors and matrices, wrapped at the line width."""

import re
from collections.abc import Iterable, Sequence

from regress.printing.text import justify, pad, text_width
from regress.settings import settings

_POSITION = re.compile(r" *\[(\d+,|,\d+)\]")


def vector_text(cells: Sequence[str], right: bool = True) -> str:
    """An unnamed vector, each line led by the position of its first cell."""
    cells = justify(cells, right)
    margin = len(f"[{len(cells)}]")
    per_line = max(1, (settings.width - margin) // (text_width(cells[0]) + 1))
    return "\n".join(
        " ".join([f"[{start + 1}]".rjust(margin), *cells[start : start + per_line]])
        for start in range(0, len(cells), per_line)
    )


def named_vector_text(names: Sequence[str], cells: Sequence[str], gap: int = 1) -> str:
    """A named vector: lines of names above lines of cells."""
    width = max(map(text_width, [*names, *cells]))
    per_line = max(1, settings.width // (width + gap))
    return "\n".join(
        "".join(pad(text, width, right=True) + " " * gap for text in row[start : start + per_line])
        for start in range(0, len(cells), per_line)
        for row in (names, cells)
    )


def matrix_text(
    row_labels: Sequence[str],
    column_labels: Sequence[str],
    columns: Sequence[Sequence[str]],
    right: bool = True,
    gap: int = 1,
) -> str:
    """A matrix of formatted cells, given by column, in as many panels as the width needs."""
    margin = justify(["" if row_labels else " " * len("[1,]"), *row_labels])
    panels = [[margin]]
    used = text_width(margin[0])
    for label, cells in zip(column_labels, columns, strict=True):
        column = justify([label, *cells], right)
        width = text_width(column[0]) + gap
        if len(panels[-1]) > 1 and used + width >= settings.width:
            panels.append([margin])
            used = text_width(margin[0])
        panels[-1].append(column)
        used += width
    lines = (line for panel in panels for line in zip(*panel, strict=True))
    return "\n".join((" " * gap).join(line) for line in lines)


def row_positions(count: int) -> list[str]:
    """The labels of rows that have no names: ``[1,]``, ``[2,]``."""
    width = len(f"[{count + 1},]")  # R leaves room for one more row.
    return [f"[{i + 1},]".rjust(width) for i in range(count)]


def column_positions(count: int) -> list[str]:
    """The labels of columns that have no names: ``[,1]``, ``[,2]``."""
    return [f"[,{i + 1}]" for i in range(count)]


class KeptPosition(str):
    """A label such as ``[49,]`` that is a name, and so is not counted afresh in a slice."""


def are_positions(labels: Iterable[object]) -> bool:
    """Whether there are labels, and they only stand for the lack of names."""
    found = False
    for label in labels:
        is_count = isinstance(label, str) and not isinstance(label, KeptPosition)
        if not (is_count and _POSITION.fullmatch(str(label))):
            return False
        found = True
    return found
