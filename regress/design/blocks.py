"""The model matrix, a block of rows at a time, so that it is never held whole."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regress.base.factors import refuse_new_levels
from regress.base.values import Coded, Floats, Matrix, Positions, Value, array_of, as_text
from regress.design.frame import ModelFrame
from regress.design.spec import Design, Piece
from regress.errors import DataError

# A block of this many rows and a few dozen columns stays in the processor's cache, and is just too
# small for OpenBLAS to wake its threads, which gain a tenth on an idle machine but can double the
# time on a busy one.
BLOCK_ROWS = 1144
_PRODUCT_CELLS = 2**18


class DesignRows:
    """A design applied to the rows of a frame."""

    def __init__(self, design: Design, frame: ModelFrame) -> None:
        self.design = design
        self.frame = frame
        self._arrays = encode(design, frame.variables, frame.rows.used)

    def blocks(
        self, extra: int = 0, within: slice = slice(None), size: int = BLOCK_ROWS
    ) -> Iterator[tuple[slice, Floats]]:
        """Each stretch of the used rows and its X, with `extra` empty columns at the right.

        The memory is reused, so a block must be consumed before the next is asked for.
        """
        first, end, _ = within.indices(self.frame.rows.count)
        width = self.design.width + extra
        block = np.empty((min(end - first, size), width), order="F")
        for start in range(first, end, size):
            stretch = slice(start, min(start + size, end))
            if stretch.stop - start < len(block):
                block = np.empty((stretch.stop - start, width), order="F")
            fill(self.design, self._arrays, self.frame.rows.part(stretch), block)
            yield stretch, block

    def times(self, coefficients: Floats, within: slice = slice(None)) -> Floats:
        """``X @ coefficients``, added up term by term, which spares copying X into blocks."""
        design, rows = self.design, self.frame.rows
        widest = max((span.stop - span.start for span in design.spans), default=1)
        step = max(BLOCK_ROWS, _PRODUCT_CELLS // max(8, widest))
        first, end, _ = within.indices(rows.count)
        product = np.zeros((coefficients.shape[1], end - first))
        product += coefficients[0, :, None] if design.terms.intercept else 0
        # A factor alone needs no dummies: each level simply has its value.
        parts = [
            ((pieces[0]._replace(coding=coefficients[span].T @ pieces[0].coding),), None)
            if len(pieces) == 1 and pieces[0].coding is not None
            else (pieces, coefficients[span].T)
            for pieces, span in zip(design.pieces, design.spans, strict=True)
        ]
        with np.errstate(invalid="ignore", over="ignore"):
            for start in range(first, end, step):
                stretch = slice(start, min(start + step, end))
                for pieces, weights in parts:
                    term = _term_columns(pieces, self._arrays, rows.part(stretch))
                    if weights is not None:
                        term = weights * term if term.ndim == 1 else weights @ term
                    product[:, start - first : stretch.stop - first] += term
        return product.T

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
        if len(pieces) == 1 and pieces[0].coding is None:  # Most terms, and worth the shortcut.
            columns[span] = arrays[pieces[0].variable][rows].T
        else:
            columns[span] = _term_columns(pieces, arrays, rows)


def _term_columns(
    pieces: tuple[Piece, ...], arrays: Mapping[int, NDArray[Any]], rows: Positions | slice
) -> NDArray[Any]:
    """A term's columns, transposed: every product of one column from each of its variables."""
    term = _columns_of(pieces[0], arrays, rows)
    for piece in pieces[1:]:
        later = np.atleast_2d(_columns_of(piece, arrays, rows))
        with np.errstate(invalid="ignore", over="ignore"):
            term = np.multiply(later[:, None], term, dtype=float)
        term = term.reshape(len(later) * term.shape[1], later.shape[1])
    return term


def _columns_of(
    piece: Piece, arrays: Mapping[int, NDArray[Any]], rows: Positions | slice
) -> NDArray[Any]:
    """A variable's columns, transposed."""
    values = arrays[piece.variable][rows]
    return values.T if piece.coding is None else piece.coding.take(values, axis=1)
