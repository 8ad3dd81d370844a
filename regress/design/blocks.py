"""The model matrix, a block of rows at a time, so that it is never held whole."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regress.design.frame import ModelFrame
from regress.design.spec import Design, Piece
from regress.errors import DataError
from regress.language.functions.factors import refuse_new_levels
from regress.language.values import Coded, Floats, Matrix, Positions, Value, array_of, as_text

# A block of this many rows and a few dozen columns stays in the processor's cache.
BLOCK_ROWS = 1024


class DesignRows:
    """A design applied to the rows of a frame."""

    def __init__(self, design: Design, frame: ModelFrame) -> None:
        self.design = design
        self.frame = frame
        self._arrays = encode(design, frame.variables, frame.rows.used)

    def blocks(self, extra: int = 0) -> Iterator[tuple[slice, Floats]]:
        """Each stretch of the used rows and its X, with `extra` empty columns at the right.

        The memory is reused, so a block must be consumed before the next is asked for.
        """
        count, width = self.frame.rows.count, self.design.width + extra
        block = np.empty((min(count, BLOCK_ROWS), width), order="F")
        for start in range(0, count, BLOCK_ROWS):
            stretch = slice(start, min(start + BLOCK_ROWS, count))
            if stretch.stop - start < len(block):
                block = np.empty((stretch.stop - start, width), order="F")
            fill(self.design, self._arrays, self.frame.rows.part(stretch), block)
            yield stretch, block

    def matrix(self) -> Floats:
        """All of X, for the verbs whose result is that large anyway."""
        matrix = np.empty((self.frame.rows.count, self.design.width), order="F")
        fill(self.design, self._arrays, self.frame.rows.part(), matrix)
        return matrix


def encode(
    design: Design, variables: Mapping[int, Value], used: Positions | None = None
) -> dict[int, NDArray[Any]]:
    """Each predictor as numbers, or as codes for the design's levels."""
    arrays = {}
    for i in design.terms.predictors:
        value = variables[i]
        if i not in design.levels:
            if isinstance(value, Coded):
                raise DataError(
                    f"{design.terms.variable_labels[i]} was numeric at the fit, but is not here."
                )
            arrays[i] = array_of(value)
            continue
        text = as_text(value)
        arrays[i] = text.codes_in(design.levels[i])
        if used is None and not set(text.levels) <= set(design.levels[i]):
            refuse_new_levels(
                text, Coded(arrays[i], design.levels[i]), design.terms.variable_labels[i]
            )
    _check_widths(design, variables)
    return arrays


def _check_widths(design: Design, variables: Mapping[int, Value]) -> None:
    if not any(isinstance(value, Matrix) for value in variables.values()):
        return
    for label, pieces, span in zip(design.terms.labels, design.pieces, design.spans, strict=True):
        widths = [
            math.prod(array_of(variables[i]).shape[1:]) if coding is None else len(coding)
            for i, coding in pieces
        ]
        if math.prod(widths) != span.stop - span.start:
            raise DataError(
                f"{label} had {span.stop - span.start} columns at the fit, but not here."
            )


def fill(
    design: Design, arrays: Mapping[int, NDArray[Any]], rows: Positions | slice, block: Floats
) -> None:
    """Write X for these rows into the first columns of `block`, which is in Fortran order."""
    columns = block.T
    if design.terms.intercept:
        columns[0] = 1
    for pieces, span in zip(design.pieces, design.spans, strict=True):
        term = _columns_of(pieces[0], arrays, rows)
        for piece in pieces[1:]:
            later = np.atleast_2d(_columns_of(piece, arrays, rows))
            with np.errstate(invalid="ignore", over="ignore"):
                term = np.multiply(later[:, None], term, dtype=float)
            term = term.reshape(len(later) * term.shape[1], len(block))
        columns[span] = term


def _columns_of(
    piece: Piece, arrays: Mapping[int, NDArray[Any]], rows: Positions | slice
) -> NDArray[Any]:
    """A variable's columns, transposed."""
    values = arrays[piece.variable][rows]
    return values.T if piece.coding is None else piece.coding.take(values, axis=1)
