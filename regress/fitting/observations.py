"""The rows of a fit that are in memory, and the passes that can be made over them."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property, partial, reduce
from operator import add
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from regress.base.values import (
    Coded,
    Floats,
    Matrix,
    Positions,
    Text,
    Value,
    array_of,
    kind_of,
    without_rows,
)
from regress.design.blocks import BLOCK_ROWS, DesignRows
from regress.design.frame import ModelFrame
from regress.design.rows import Rows
from regress.design.spec import Design
from regress.errors import DataError, listing
from regress.language.deparser import deparse
from regress.language.syntax import Node
from regress.numerics.descriptive import quantiles
from regress.numerics.refinement import Misfit, exact_residuals, misfit_of
from regress.numerics.triangle import Solution, absorb, empty_triangle, merge, triangle_of_blocks
from regress.progress import with_progress

_STRIPE_BLOCKS = 48
# Narrower blocks are too quick to share out, and for wider ones BLAS has threads of its own.
_THREADED_WIDTHS = range(16, 65)
_MAX_THREADS = 4


# The response as numbers, and the weights that go with it, on all rows of a frame.
ResponseReader = Callable[[ModelFrame], tuple[NDArray[Any], Floats | None]]
Result = TypeVar("Result")


def as_given(frame: ModelFrame) -> tuple[NDArray[Any], Floats | None]:
    """The reader of a response that is already numbers."""
    return array_of(frame.variables[0]), frame.weights


def numeric_response(response: Value, label: str, several: bool) -> ResponseReader:
    """The reader of a response that must be numbers, in one column unless `several`."""
    if isinstance(response, Matrix) and response.values.shape[1] > 1 and not several:
        raise DataError(f"the response must be one column, but {label} has several.")
    if not isinstance(response, Coded):
        return as_given
    advice = f'To model one level write I({label} == "{(response.levels or ("",))[0]}")'
    advice += ", or use glm(..., family=binomial)."
    if isinstance(response, Text):
        words = [level for level in response.levels[:10_000] if not _is_number(level)]
        if 2 * len(words) < len(response.levels[:10_000]):
            cause = f"Mend {listing(words)} and convert" if words else "Convert"
            advice = f"{cause} it with pd.to_numeric()."
    raise DataError(
        f"the response must be numeric, but {label} is {kind_of(response)} "
        f"({listing(response.levels, 3)}). {advice}"
    )


def _is_number(text: str) -> bool:
    return text.strip().lstrip("+-$").replace(".", "").replace(",", "").isdigit()


class Observations:
    """A model frame under its design. Per-row arrays have one column for each response."""

    def __init__(
        self, design: Design, frame: ModelFrame, reader: ResponseReader = as_given
    ) -> None:
        self.design, self.frame, self.reader = design, frame, reader
        self.design_rows = DesignRows(design, frame)
        numbers, weights = reader(frame)
        given = frame.variables[0]
        self.response_names = (
            given.names if isinstance(given, Matrix) and numbers.ndim > 1 else None
        )
        self._response = numbers if numbers.ndim > 1 else numbers[:, None]
        self.response_count: int = self._response.shape[1]
        self.weights = frame.used(weights)
        self.row_count = frame.rows.count
        self.dropped = frame.rows.dropped
        # Rows of weight zero get residuals, but do not count as observations.
        self.count = self.row_count if self.weights is None else int(np.count_nonzero(self.weights))

    def emptied(self) -> "Observations":
        """The same design with no rows."""
        variables = {i: without_rows(value) for i, value in self.frame.variables.items()}
        rows = Rows(self.frame.rows.index.take([]))
        return Observations(self.design, ModelFrame(self.frame.terms, variables, rows), self.reader)

    def response(self, stretch: slice = slice(None)) -> Floats:
        """The response on this stretch of the used rows."""
        return self._response[self.frame.rows.part(stretch)].astype(float, copy=False)

    def target(self, stretch: slice = slice(None)) -> Floats:
        """The response less the offset, which is what X explains."""
        offset = self.frame.offset
        if offset is None:
            return self.response(stretch)
        return self.response(stretch) - offset[self.frame.rows.part(stretch), None]

    def column(self, stretch: slice) -> Floats:
        """The one response on this stretch."""
        return self._column[stretch]

    @cached_property
    def _column(self) -> Floats:
        return self.response()[:, 0]

    def offset(self, stretch: slice = slice(None)) -> Floats | float:
        """The offset on this stretch of the used rows, or 0."""
        offset = self.frame.offset
        return 0.0 if offset is None else offset[self.frame.rows.part(stretch)]

    @cached_property
    def _small_matrix(self) -> Floats | None:
        """X, if it is one block and so one stripe, so that an iterative fit fills it once."""
        return self.design_rows.matrix() if self.row_count <= BLOCK_ROWS else None

    def product(self, coefficients: Floats, stripe: slice = slice(None)) -> Floats:
        """X times a vector of coefficients."""
        if self._small_matrix is not None:
            return self._small_matrix @ coefficients
        return self.design_rows.times(coefficients[:, None], stripe)[:, 0]

    def scaled_triangle(
        self, scales: Floats, target: Floats, stripe: slice, columns: Positions | None = None
    ) -> Floats:
        """The triangle of ``[scales * X | target]`` on a stripe, for these columns of X or all."""
        width = self.design.width if columns is None else len(columns)

        def scaled(x: Floats, part: slice, block: Floats | None = None) -> Floats:
            block = np.empty((len(x), width + 1), order="F") if block is None else block
            chosen = x[:, :width] if columns is None else x[:, columns]
            np.multiply(chosen, scales[part, None], out=block[:, :width])
            block[:, width] = target[part]
            return block

        def blocks(may_be_long: bool) -> Iterator[Floats]:
            # Fewer, longer blocks leave our threads less time waiting for Python's lock.
            size = BLOCK_ROWS * (6 if may_be_long and width in _THREADED_WIDTHS else 1)
            first = stripe.start or 0
            for stretch, x in self.design_rows.blocks(1, stripe, size):
                part = slice(stretch.start - first, stretch.stop - first)
                yield scaled(x, part, x if columns is None else None)

        if self._small_matrix is not None:
            return absorb(empty_triangle(width + 1), scaled(self._small_matrix, slice(None)))
        return triangle_of_blocks(blocks, width + 1)

    def variable(self, node: Node) -> Value:
        """A variable of the formula, or one that the family claimed, on the rows used."""
        return self.frame.variable(self.frame.terms.variable_labels.index(deparse(node)))

    def total(
        self,
        measure: Callable[["Observations", slice], Result],
        combine: Callable[[Result, Result], Result],
        purpose: str = "rows",
    ) -> Result:
        """One pass: `measure` of each stripe of the used rows, combined in order."""
        size = _STRIPE_BLOCKS * BLOCK_ROWS
        if self.row_count <= size:
            return measure(self, slice(0, self.row_count))
        # The stripes are fixed, so the result does not depend on the number of threads.
        stripes = [slice(start, start + size) for start in range(0, self.row_count, size)]
        counted = partial(with_progress, label=purpose, total=len(stripes))
        if self.design.width in _THREADED_WIDTHS:
            # Where no thread can start, as in a browser or at exit, this one does the work.
            with (
                suppress(RuntimeError),
                ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_THREADS)) as pool,
            ):
                return reduce(combine, counted(pool.map(partial(measure, self), stripes)))
        return reduce(combine, (measure(self, stripe) for stripe in counted(stripes)))

    def triangle(self) -> Floats:
        """The triangle of the weighted ``[X | target]``."""
        return self.total(Observations._triangle_of, merge)

    def _triangle_of(self, stripe: slice) -> Floats:
        width = self.design.width
        triangle = empty_triangle(width + self.response_count)
        for stretch, block in self.design_rows.blocks(self.response_count, stripe):
            block[:, width:] = self.target(stretch)
            if self.weights is not None:
                block *= np.sqrt(self.weights[stretch, None])
            triangle = absorb(triangle, block)
        return triangle

    def blocks(self, solution: Solution) -> Iterator[tuple[slice, Floats]]:
        """Each stretch of the used rows, and its unweighted X without the aliased columns."""
        for stretch, block in self.design_rows.blocks():
            yield stretch, block if solution.rank == self.design.width else block[:, solution.kept]

    def misfit(self, solution: Solution, coefficients: Floats) -> Misfit:
        """What refinement needs to know of the residuals under these coefficients."""
        nothing = np.zeros(coefficients.shape)
        parts = (
            misfit_of(
                x,
                self.target(rows),
                None if self.weights is None else self.weights[rows],
                coefficients,
            )
            for rows, x in self.blocks(solution)
        )
        return reduce(add, parts, Misfit(nothing, nothing, nothing.T @ nothing))

    def residuals(self, solution: Solution, is_saturated: bool = False) -> Floats:
        """The unweighted residuals; a saturated fit leaves none where it has weight."""
        if solution.is_refined:
            residuals = np.empty((self.row_count, self.response_count), order="F")
            for rows, x in self.blocks(solution):
                residuals[rows] = exact_residuals(x, self.target(rows), solution.coefficients)[0]
        else:
            residuals = self.design_rows.times(solution.all_coefficients(self.design.width))
            np.subtract(self.target(), residuals, out=residuals)
        if is_saturated:
            residuals[slice(None) if self.weights is None else self.weights > 0] = 0
        return residuals

    def residual_quartiles(self, solution: Solution, response: int) -> Floats:
        """The quartiles and range of the weighted residuals."""
        weighted = self.weighted(self.residuals(solution)[:, response])
        return quantiles(weighted, np.linspace(0, 1, 5))

    def weighted(self, per_row: Floats) -> Floats:
        """Each row of a vector or matrix times the root of its weight."""
        return per_row if self.weights is None else (per_row.T * np.sqrt(self.weights)).T

    @cached_property
    def weights_vary(self) -> bool:
        """Whether there are weights and they are not all equal."""
        return self.weights is not None and bool(np.ptp(self.weights))

    @cached_property
    def log_weights(self) -> float:
        """The sum of the logs of the positive weights."""
        return 0.0 if self.weights is None else float(np.log(self.weights[self.weights > 0]).sum())

    @cached_property
    def response_sums(self) -> Floats:
        """The sums of the response and of its squares, which tell sets of rows apart."""
        response = self.response()
        return np.array([response.sum(), np.vdot(response, response)])
