"""The cells of a term as R prints an array, with their counts if the design is unbalanced."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from regress.models.linear.cells import Cells
from regress.printing.containers import label_texts
from regress.printing.layout import matrix_text, named_vector_text
from regress.printing.numbers import format_numbers, zap_small
from regress.printing.text import pad, text_width


def cells_text(cells: Cells, is_balanced: bool, digits: int) -> str:
    """One line of values for one factor; else a matrix for each level of the later factors."""
    names = label_texts(cells.levels)
    rows, *later = map(label_texts, cells.levels.values())
    pairs = np.column_stack([cells.values, cells.counts])
    values = zap_small(cells.values if is_balanced else pairs, digits)
    if not later:
        if is_balanced:
            return f"{names[0]}\n{named_vector_text(rows, format_numbers(values))}"
        return matrix_text(["", "rep"], rows, [format_numbers(pair, digits) for pair in pairs])

    if not is_balanced:
        rows = [label for level in rows for label in (level, "rep")]
    texts = np.where(np.isnan(values.ravel()), "", format_numbers(values.ravel()))
    layers = texts.reshape(-1, len(later[0]), len(rows)).tolist()
    matrices = [_titled_matrix(names[:2], rows, later[0], layer) for layer in layers]
    if len(later) == 1:
        return matrices[0]
    titles = (
        ", ".join(f"{name} = {level}" for name, level in zip(names[2:], each[::-1], strict=True))
        for each in product(*later[:0:-1])
    )
    return "\n".join(
        f", , {title}\n\n{text}\n" for title, text in zip(titles, matrices, strict=True)
    )


def _titled_matrix(
    titles: Sequence[str], rows: list[str], columns: list[str], cells: list[list[str]]
) -> str:
    """A matrix of text with the name of its rows in the corner and that of its columns above."""
    widest = max(map(text_width, rows))
    indent = max(2, text_width(titles[0]) - widest)
    margin = indent + widest
    lines = matrix_text([" " * indent + row for row in rows], columns, cells, False).split("\n")
    for i in range(0, len(lines), len(rows) + 1):
        lines[i] = f"{' ' * margin}{titles[1]}\n{pad(titles[0], margin)}{lines[i][margin:]}"
    return "\n".join(lines)
