"""Arrays and tables of any dimension as R prints them, under the names of their dimensions."""

import math
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from regress.printing.containers import (
    format_column,
    label_texts,
    mode_of,
    omitted_text,
    series_text,
)
from regress.printing.layout import column_positions, matrix_text, named_vector_text, row_positions
from regress.printing.text import justify, pad, text_width
from regress.settings import settings

Labels = Sequence[object] | None
_TYPES = {"numeric": "double"}


def array_text(
    values: NDArray[Any], dimnames: Sequence[Labels], titles: Sequence[str] | None, is_table: bool
) -> str:
    """R's text for an array. A table has one format for all cells, and blanks for NA."""
    if is_table and values.size == 0:
        return f"< table of extent {' x '.join(map(str, values.shape))} >"
    flat = pd.Series(values.ravel(order="F"))
    right = mode_of(flat) != "character"
    if is_table:
        cells = np.where(flat.isna(), "", np.array(justify(format_column(flat), right), object))
        return layers_text(cells.reshape(values.shape, order="F"), dimnames, titles, list, right)
    if values.ndim == 1 and (dimnames[0] is None or values.size == 0):
        return series_text(flat, named=False)
    if 0 in values.shape[2:]:
        kind = _TYPES.get(mode_of(flat), mode_of(flat))
        labels = _row_labels(dimnames[0], len(values)), _column_labels(dimnames[1], values.shape[1])
        lines = [" " * max(map(text_width, labels[0]), default=0), *labels[0]]
        lines[0] = " ".join([lines[0], *labels[1]])
        return "\n".join([f"<{' x '.join(map(str, values.shape))} array of {kind}>", *lines, ""])
    return layers_text(values, dimnames, titles, _quoted_cells, right)


def _quoted_cells(column: NDArray[Any]) -> list[str]:
    return format_column(pd.Series(column), quote=True)


def layers_text(
    values: NDArray[Any],
    dimnames: Sequence[Labels],
    titles: Sequence[str] | None,
    cells_of: Callable[[NDArray[Any]], list[str]] = list,
    right: bool = True,
) -> str:
    """A matrix for each place in the later dimensions; `cells_of` formats one column."""
    if values.ndim == 1:
        shown = values[: settings.max_print]
        text = named_vector_text(label_texts(dimnames[0] or ())[: len(shown)], cells_of(shown))
        heading = "" if titles is None else f"{titles[0]}\n"
        return heading + text + omitted_text(len(values) - len(shown), "entries")
    height, width = values.shape[:2]
    rows, columns = _row_labels(dimnames[0], height), _column_labels(dimnames[1], width)

    def layer(cells: NDArray[Any], down: int, across: int) -> str:
        formatted = [cells_of(column[:down]) for column in cells.T[:across]]
        return titled_matrix_text(titles, rows[:down], columns[:across], formatted, right)

    room, down, across = settings.max_print, height, width
    if values.ndim == 2:
        down = min(height, room // max(1, width))
        return layer(values, down, width) + omitted_text(height - down, "rows")
    texts = []
    for place in product(*map(range, values.shape[:1:-1])):
        if room <= 0:
            break
        down, across = min(height, max(1, room // max(1, width))), min(width, room)
        title = _layer_title(place[::-1], dimnames, titles)
        texts.append(f", , {title}\n\n{layer(values.T[place].T, down, across)}\n")
        room -= max(1, height * width)
    slices = math.prod(values.shape[2:]) - len(texts)
    left = {"slice": slices} if slices else {"row": height - down, "column": width - across}
    words = " ".join(f"{n} {unit}{'s' * (n > 1)}" for unit, n in left.items() if n)
    note = f"\n [ reached 'max' / getOption(\"max.print\") -- omitted {words} ] " if words else ""
    return "\n".join(texts) + note


def _row_labels(labels: Labels, count: int) -> list[str]:
    return row_positions(count) if labels is None else label_texts(labels)


def _column_labels(labels: Labels, count: int) -> list[str]:
    return column_positions(count) if labels is None else label_texts(labels)


def _layer_title(
    place: Sequence[int], dimnames: Sequence[Labels], titles: Sequence[str] | None
) -> str:
    parts = []
    for axis, position in enumerate(place, 2):
        labels = dimnames[axis]
        if labels is None:
            parts.append(str(position + 1))
        else:
            label = label_texts([labels[position]])[0].replace("<NA>", "NA")
            parts.append(label if titles is None else f"{titles[axis]} = {label}")
    return ", ".join(parts)


def titled_matrix_text(
    titles: Sequence[str] | None,
    rows: Sequence[str],
    columns: Sequence[str],
    cells: Sequence[Sequence[str]],
    right: bool = True,
) -> str:
    """A matrix of text with the name of its rows in the corner and that of its columns above."""
    if titles is None:
        return matrix_text(rows, columns, cells, right)
    widest = max(map(text_width, rows), default=0)
    indent = max(2, text_width(titles[0]) - widest)
    margin = indent + widest
    # The corner is laid out as a first row, so that it counts in the width even with no others.
    labels = [pad(titles[0], margin), *(" " * indent + row for row in rows)]
    headed = [[label, *column] for label, column in zip(columns, cells, strict=True)]
    lines = matrix_text(labels, columns, headed, right).split("\n")
    lines[:: len(rows) + 2] = [" " * margin + titles[1]] * (len(lines) // (len(rows) + 2))
    return "\n".join(lines)
