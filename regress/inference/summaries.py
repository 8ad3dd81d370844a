"""What the summaries of several families share: the table of coefficients, and its text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from regress.fitting.least_squares import LeastSquaresFit
from regress.fitting.model import Model
from regress.printing.coefficients import coefficient_table_text
from regress.printing.containers import label_texts
from regress.printing.layout import matrix_text
from regress.printing.numbers import (
    NOT_A_NUMBER,
    format_number,
    format_numbers,
    round_decimals,
    summary_digits,
)
from regress.results.labelled import NamedMatrix, NamedVector
from regress.results.records import Record
from regress.settings import settings


def dropped_rows_text(count: int) -> str:
    """R's note on the rows that had missing values."""
    return f"{count} observation{'s' * (count != 1)} deleted due to missingness"


def dropped_rows_lines(model: Model) -> list[str]:
    """The same as a line of a model's text, if any rows were dropped."""
    return [f"  ({dropped_rows_text(model.source.dropped)})"] if model.source.dropped else []


def lower_cells(matrix: Any, decimals: int) -> list[str]:
    """The cells for `lower_triangle_text`, in a format that only the shown values decide."""
    lower, cells = np.tril_indices(len(matrix), -1), np.full(matrix.shape, "", object)
    cells[lower] = format_numbers(round_decimals(matrix, decimals)[lower])
    return list(cells.ravel())


def lower_triangle_text(cells: Sequence[str], rows: Sequence[str], columns: Sequence[str]) -> str:
    """What lies below the diagonal of a square matrix, whose `cells` are given row by row."""
    size = len(rows)
    below = [
        [cells[i * size + j] if i > j else "" for i in range(1, size)] for j in range(size - 1)
    ]
    return matrix_text(rows[1:], columns[:-1], below, right=False)


def fixed_text(value: float) -> str:
    """A number with the decimals of Faraway's short summaries."""
    decimals = max(0, settings.digits - 2)
    return format_number(float(round_decimals(value, decimals)), nsmall=decimals)


@dataclass(frozen=True, eq=False, repr=False)
class CoefficientSummary(Record):
    """A summary whose `coefficients` has a test of each estimate that is not aliased."""

    _model: LeastSquaresFit
    coefficients: NamedMatrix

    @property
    def aliased(self) -> NamedVector:
        """Which coefficients could not be estimated."""
        names = self._model.design.names
        return NamedVector(~np.isin(range(len(names)), self._model.kept), list(names))

    @property
    def df(self) -> Any:
        """The rank, the residual degrees of freedom and the number of coefficients."""
        return np.array([self._model.rank, self._model.residual_df, self._model.design.width])

    @property
    def cov_unscaled(self) -> NamedMatrix:
        """The inverse of X'WX."""
        return self._model.scaled_covariance(1, complete=False)

    @property
    def correlation(self) -> NamedMatrix:
        """The correlations of the estimates."""
        covariance = self.cov_unscaled
        spreads = np.sqrt(np.diagonal(covariance))
        values = covariance.to_numpy() / np.outer(spreads, spreads)
        has_errors = self.coefficients.iloc[:, 1].gt(0).all()
        values = values if has_errors else np.full(values.shape, NOT_A_NUMBER)
        return NamedMatrix(values, covariance.index, covariance.columns)

    def coef(self) -> NamedMatrix:
        """The table of coefficients (R's ``coef`` of a summary)."""
        return self.coefficients

    def _title(self) -> str:
        aliased = self._model.design.width - self._model.rank
        return "Coefficients:" + f" ({aliased} not defined because of singularities)" * (
            aliased > 0
        )

    def coefficients_text(self, digits: int) -> str:
        """The table under its title, with NA for the aliased coefficients."""
        model, table = self._model, self.coefficients
        if not model.design.width:
            return "No Coefficients"
        values = model.with_aliased(table.to_numpy())
        text = coefficient_table_text(label_texts(model.design.names), list(table), values, digits)
        return f"{self._title()}\n{text}"

    def short_table_lines(self) -> list[str]:
        """The table as Faraway's short summaries have it."""
        model, table, digits = self._model, self.coefficients, summary_digits(2)
        labels = label_texts(table.index), list(table)
        return [coefficient_table_text(*labels, table, digits, stars=False)] if model.rank else []

    def correlations_text(self, digits: int) -> str:
        """The lower triangle of the correlations, under its title."""
        names = label_texts(self.correlation.index)
        cells = format_numbers(round_decimals(self.correlation, 2).ravel(), digits, nsmall=2)
        return f"Correlation of Coefficients:\n{lower_triangle_text(cells, names, names)}"
