"""What the robust families have in common."""

import numpy as np

from regress.base.values import Floats
from regress.printing.containers import label_texts
from regress.printing.layout import matrix_text
from regress.printing.numbers import format_numbers, round_decimals
from regress.results.labelled import NamedMatrix


def without_noise(coefficients: Floats, x: Floats, y: Floats) -> Floats:
    """The coefficients of a plane through these rows, with zero where only rounding is left."""
    parts = np.abs(x).max(axis=0) * np.abs(coefficients)
    return np.where(parts < 1e-14 * max(np.abs(y).max(), parts.max()), 0.0, coefficients)


def even_table_text(table: NamedMatrix, decimals: int) -> str:
    """A table that is rounded and formatted as a whole, under labels that are set left."""
    cells = format_numbers(round_decimals(table, decimals).ravel())
    columns = [cells[j :: table.shape[1]] for j in range(table.shape[1])]
    return matrix_text(label_texts(table.index), list(table.columns), columns, right=False)
