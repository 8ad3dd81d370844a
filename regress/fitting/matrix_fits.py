"""Fits that take matrices and vectors in place of a formula, and their input."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from regress.arguments import check_in_memory, number_array, numeric_column
from regress.base.values import Floats
from regress.dispatch import Fitted
from regress.errors import ArgumentError, DataError, listing
from regress.fitting.call import r_name
from regress.fitting.written_call import WrittenCall
from regress.printing.containers import label_texts
from regress.printing.layout import are_positions, column_positions, row_positions
from regress.results.labelled import NamedMatrix, NamedVector
from regress.results.matching import check_order
from regress.results.records import Record


@dataclass(frozen=True, eq=False, repr=False)
class MatrixFit(Record, Fitted):
    """What a function marked `keeps_call` returns."""

    call: WrittenCall = field(default=WrittenCall(), kw_only=True)

    @property
    def _origin(self) -> str:
        return self.call.function

    def _parts_in_order(self, names: str) -> dict[str, str]:
        """Those of the parts with these names in R that this fit has."""
        known = {r_name(name): name for name in (*vars(self), *dir(type(self))) if name[0] != "_"}
        return {n: known[n] for n in names.split() if getattr(self, known[n]) is not None}


class Columns(NamedTuple):
    """A matrix of numbers, with the labels of its rows and columns if it has any."""

    values: Floats
    rows: pd.Index | None
    names: tuple[str, ...] | None

    @classmethod
    def of(cls, name: str, given: Any) -> "Columns":
        """From any container. A vector is one column."""
        check_in_memory(name, given)
        given = given.toarray() if hasattr(given, "toarray") else given
        if isinstance(given, Mapping):
            given = pd.DataFrame(dict(given))
        if isinstance(given, pd.DataFrame) and (
            others := [c for c, t in given.dtypes.items() if t.kind not in "biuf"]
        ):
            raise DataError(
                f"{name} must be numeric, unlike {listing(others)}. For dummy variables use "
                'model_matrix("y ~ .", data).'
            )
        values = number_array(name, given)
        if values.ndim not in (1, 2) or not values.size:
            raise DataError(f"{name} must be a matrix with some rows and columns.")
        rows = given.index if isinstance(given, pd.Series | pd.DataFrame) else None
        names = getattr(given, "columns", None)
        return cls(
            values.reshape(len(values), -1),
            None if rows is None or are_positions(rows) else rows,
            None if names is None or are_positions(names) else tuple(label_texts(names)),
        )

    def complete(self, name: str) -> "Columns":
        """The same, if every value is finite."""
        if not (is_finite := np.isfinite(self.values).all(axis=0)).all():
            raise DataError(
                f"{name} has missing or infinite values in column {self.listed(~is_finite)}. "
                "Drop those rows first, as with na_omit(data)."
            )
        return self

    def listed(self, chosen: Any) -> str:
        """The chosen columns for a message."""
        return listing(self.names[j] if self.names else j + 1 for j in np.flatnonzero(chosen))

    def check_beside(self, name: str, given: Any) -> None:
        """Refuse a variable that does not pair with the rows."""
        if np.ndim(given) == 0 or len(given) != len(self.values):
            raise DataError(
                f"{name} has {len(np.atleast_1d(given))} values, but x has {len(self.values)} "
                "rows. If x lost rows with gaps, drop them from the data before taking either."
            )
        if isinstance(given, pd.Series | pd.DataFrame):
            check_order(given.index, self.rows, name)

    def beside(self, name: str, given: Any) -> Floats:
        """A finite number for each row."""
        values = numeric_column(name, given)
        self.check_beside(name, given)
        if not np.isfinite(values).all():
            raise DataError(f"{name} has missing or infinite values. Drop those rows first.")
        return values

    def weights(self, name: str, given: Any) -> Floats:
        """A weight for each row, by default 1."""
        weights = np.ones(len(self.values)) if given is None else self.beside(name, given)
        if weights.min() < 0 or not weights.any():
            raise DataError(f"{name} must not be negative, nor all zero.")
        return weights


def new_columns(name: str, given: Any, width: int, names: Sequence[str] | None) -> Columns:
    """Rows to predict, with the columns of the fit. A vector that fits them is one row."""
    if given is None:
        raise ArgumentError(f"{name} is needed: a fit to a matrix does not keep its rows.")
    new = Columns.of(name, given)
    if np.ndim(given) == 1 and width > 1:
        new = Columns(new.values.T, None, None if new.rows is None else tuple(new.rows))
    if new.values.shape[1] != width:
        raise DataError(f"{name} has {new.values.shape[1]} columns, but the fit has {width}.")
    if names and new.names and new.names != tuple(names) and set(new.names) == set(names):
        raise DataError(f"{name} has the columns of the fit in another order: {listing(names)}.")
    return new


def column_means(x: Floats) -> Floats:
    """Summed as R sums them, which decides how a tie such as 20.090625 is printed."""
    return np.asarray(x.mean(axis=0, dtype=np.longdouble), float)


def labelled_matrix(values: Any, rows: Any, columns: Any) -> NamedMatrix:
    """A matrix whose rows or columns may have no names."""
    return NamedMatrix(
        values,
        row_positions(len(values)) if rows is None else pd.Index(rows),
        column_positions(values.shape[1]) if columns is None else pd.Index(columns),
        copy=True,
    )


def labelled_vector(values: Any, names: Any) -> Any:
    """A vector that may have no names."""
    return np.array(values) if names is None else NamedVector(values, pd.Index(names), copy=True)
