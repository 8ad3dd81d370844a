"""What the robust families have in common."""

import numpy as np

from regress.base.values import Floats
from regress.errors import DataError, FormulaError, listing
from regress.fitting.call import ModelCall
from regress.fitting.least_squares import check_solvable
from regress.fitting.observations import Observations
from regress.numerics.triangle import Solution, solve
from regress.printing.containers import label_texts
from regress.printing.layout import matrix_text
from regress.printing.numbers import format_numbers, round_decimals
from regress.results.labelled import NamedMatrix


def full_rank_solution(call: ModelCall, rows: Observations, triangle: Floats) -> Solution:
    """The least-squares fit of a family that cannot leave aliased columns out."""
    verb, names = call.function.__name__, rows.design.names
    if not names:
        raise FormulaError(f"{verb}() needs a coefficient to estimate, and the formula has none.")
    if rows.count <= len(names):
        raise DataError(
            f"{verb}() needs more rows than coefficients, and has {rows.count} for {len(names)}."
        )
    check_solvable(triangle)
    solution = solve(triangle, len(names), rows.count)
    if solution.rank < len(names):
        aliased = (name for j, name in enumerate(names) if j not in solution.kept)
        raise DataError(
            f"singular fit: {listing(aliased)} can be written in terms of earlier columns, which "
            f"{verb}() does not allow. Leave it out of the formula."
        )
    return solution


def without_noise(coefficients: Floats, x: Floats, y: Floats) -> Floats:
    """The coefficients of a plane through these rows, with zero where only rounding is left."""
    parts = np.abs(x).max(axis=0) * np.abs(coefficients)
    return np.where(parts < 1e-14 * max(np.abs(y).max(), parts.max()), 0.0, coefficients)


def even_table_text(table: NamedMatrix, decimals: int) -> str:
    """A table that is rounded and formatted as a whole, under labels that are set left."""
    cells = format_numbers(round_decimals(table, decimals).ravel())
    columns = [cells[j :: table.shape[1]] for j in range(table.shape[1])]
    return matrix_text(label_texts(table.index), list(table.columns), columns, right=False)
