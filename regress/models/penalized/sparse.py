"""Coefficients that print as the sparse matrices of R's Matrix package."""

import numpy as np

from regress.printing.containers import USUAL, Style, label_texts
from regress.printing.layout import matrix_text
from regress.printing.numbers import format_numbers
from regress.results.labelled import NamedMatrix

_MOST_NAMED_COLUMNS = 10


class SparseMatrix(NamedMatrix):
    """A matrix that prints a dot for each zero. `as_matrix` gives an ordinary one."""

    is_sparse = True

    @property
    def _constructor(self) -> type["SparseMatrix"]:
        return SparseMatrix

    def styled_text(self, style: Style = USUAL) -> str:
        """R's text, under the arguments of `show`."""
        values = self.to_numpy()
        if style != USUAL or values.dtype.kind not in "bf" or not values.size:
            return super().styled_text(style)
        if values.dtype == bool:
            kind, cells = "lgCMatrix", np.where(values, "|", ".").T.tolist()
        else:
            kind, cells = "dgCMatrix", [_dotted(column) for column in values.T]
        height, width = values.shape
        names = label_texts(self.columns) if width <= _MOST_NAMED_COLUMNS else [""] * width
        heading = f'{height} x {width} sparse Matrix of class "{kind}"'
        return f"{heading}\n{matrix_text(label_texts(self.index), names, cells)}"


def _dotted(column: np.ndarray) -> list[str]:
    """A zero is a dot where its first digit would be."""
    cells = format_numbers(column)
    for i in np.flatnonzero(column == 0):
        cells[i] = (" " * cells[i].index("0") + ".").ljust(len(cells[i]))
    return cells
