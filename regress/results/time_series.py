"""R's time series, as a Series or DataFrame whose observations count from 1."""

from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from regress.errors import DataError
from regress.printing.containers import matrix_frame_text, series_text
from regress.printing.layout import row_positions
from regress.printing.time_series import time_series_text
from regress.results.labelled import NamedMatrix, NamedVector


class _Timed:
    """`origin` is the time of observation 1, and a unit of time holds `frequency` of them."""

    origin: float | None = None
    frequency: float = 1
    index: pd.Index

    def time(self) -> "TimeSeries":
        """The time of each observation (R's ``time``)."""
        if self.origin is None or self.index.inferred_type != "integer":
            raise DataError("the observations have lost their numbers, and with them their times.")
        times = TimeSeries(self.origin + (self.index.to_numpy() - 1) / self.frequency, self.index)
        times.origin, times.frequency = self.origin, self.frequency
        return times

    def __finalize__(self, other: Any, *args: Any, **kwargs: Any) -> Self:
        super().__finalize__(other, *args, **kwargs)  # type: ignore[misc]
        # Rows that pandas has numbered afresh, from 0, no longer say when they were observed.
        if self.index.inferred_type == "integer" and 0 in self.index:
            self.origin = None
        return self

    def _run_text(self) -> str | None:
        """R's text, unless observations were picked out or reordered, which leaves no series."""
        if self.origin is None or self.index.inferred_type != "integer" or not len(self.index):
            return None
        if (np.diff(self.index) != 1).any():
            return None
        return time_series_text(self, float(self.time().iloc[0]), self.frequency)


class TimeSeries(_Timed, NamedVector):
    """One series, which prints as R's does, also after arithmetic and slicing."""

    _metadata: ClassVar[list[str]] = [*pd.Series._metadata, "origin", "frequency"]

    @property
    def _constructor(self) -> type["TimeSeries"]:
        return TimeSeries

    def __repr__(self) -> str:
        return self._run_text() or series_text(self, named=self.index.inferred_type == "string")


class TimeSeriesMatrix(_Timed, NamedMatrix):
    """Several series over the same times, one a column."""

    _metadata: ClassVar[list[str]] = [*pd.DataFrame._metadata, "origin", "frequency"]

    @property
    def _constructor(self) -> type["TimeSeriesMatrix"]:
        return TimeSeriesMatrix

    @property
    def _constructor_sliced(self) -> type[TimeSeries]:
        return TimeSeries

    def __repr__(self) -> str:
        rows = self.index if self.index.inferred_type == "string" else row_positions(len(self))
        return self._run_text() or matrix_frame_text(self.set_axis(rows))


def time_series(values: Any, origin: float, frequency: float) -> TimeSeries | TimeSeriesMatrix:
    """A vector or matrix of observations, the first at the time `origin`."""
    series = TimeSeries(values) if values.ndim == 1 else TimeSeriesMatrix(values)
    series.index = pd.RangeIndex(1, len(series) + 1)
    series.origin, series.frequency = origin, frequency
    return series
