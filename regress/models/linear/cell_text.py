"""The cells of a term as R prints an array, with their counts if the design is unbalanced."""

import numpy as np

from regress.models.linear.cells import Cells
from regress.printing.arrays import layers_text
from regress.printing.containers import label_texts
from regress.printing.layout import matrix_text, named_vector_text
from regress.printing.numbers import format_numbers, zap_small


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
    labels = [rows, *later]
    grid = texts.reshape([len(each) for each in labels], order="F")
    return layers_text(grid, labels, names, right=False)
