"""``rle``, and ``ts`` with its ``time``: values in their order."""

from typing import Any

import numpy as np

from regress.arguments import checked_amount, finite_numbers
from regress.base.elements import elements, numbers_of, shape_of
from regress.base.labels import as_result, dimnames_of, names_of, picked, with_dimnames, with_names
from regress.base.limits import check_size
from regress.base.sharing import for_python
from regress.base.strings.structure import outline
from regress.base.values import Vector, array_of, is_missing, length
from regress.errors import ArgumentError, DataError
from regress.results.display import NamedList
from regress.results.time_series import TimeSeries, TimeSeriesMatrix, time_series


class Runs(NamedList):
    """The ``lengths`` and ``values`` of runs."""

    def __repr__(self) -> str:
        parts = (f"  {name:7}:{outline(part)}" for name, part in self.items())
        return "\n".join(["Run Length Encoding", *parts])


@for_python
def rle(x: Vector) -> Runs:
    """The runs of equal values; each NA is a run of its own (R's ``rle``).

    Examples
    --------
    >>> show(rle([1, 1, -1])["lengths"])
    [1] 2 1
    """
    value, names = elements(x), names_of(x)
    cells = array_of(value)
    is_last = np.append((cells[1:] != cells[:-1]) | is_missing(value)[1:], True)
    ends = np.flatnonzero(is_last[: length(value)])
    # R names each length after the element that follows the run.
    following = None if names is None else np.append(names, "")[ends + 1].tolist()
    lengths = with_names(np.diff(ends, prepend=-1), following)
    return Runs({"lengths": lengths, "values": as_result(picked(x, value, ends))})


@for_python
def ts(
    data: Vector, start: Vector = None, end: Vector = None, frequency: float = 1
) -> TimeSeries | TimeSeriesMatrix:
    """A time series of a vector, or of each column of a matrix (R's ``ts``).

    Parameters
    ----------
    data : array-like
    start, end : float or pair, optional
        A time, or a year and a period within it. Given both, `data` is cut or repeated to fit.
    frequency : float
        The number of observations in a unit of time.

    Examples
    --------
    >>> ts([5, 6, 7], start=[2000, 2], frequency=4)
         Qtr2 Qtr3 Qtr4
    2000    5    6    7
    """
    rate, shape = checked_amount("frequency", frequency, zero_ok=False), shape_of(data)
    cells = numbers_of(data, "data").reshape(shape or -1, order="F").copy()
    if not len(cells):
        raise DataError("a time series needs at least one observation.")
    first = 1.0 if start is None else _moment("start", start, rate)
    if end is not None and start is None:
        first = _moment("end", end, rate) - (len(cells) - 1) / rate
    elif end is not None:
        count = np.floor((_moment("end", end, rate) - first) * rate + 1.01)
        if count < 1:
            raise ArgumentError("start is after end.")
        check_size(count * cells[0].size)
        cells = cells[np.arange(int(count)) % len(cells)]
    if shape is None:
        return time_series(cells, first, rate)
    names = dimnames_of(data)[1]
    labels = [f"Series {j + 1}" for j in range(shape[1])] if names is None else names
    return time_series(with_dimnames(cells, None, labels), first, rate)


def _moment(name: str, given: Any, rate: float) -> float:
    parts = finite_numbers(name, given)
    if len(parts) not in (1, 2):
        raise ArgumentError(f"{name} must be a time, or a year and a period such as [2000, 2].")
    return float(parts[0] + np.sum(parts[1:] - 1) / rate)


def time(x: Vector) -> TimeSeries:
    """The time of each observation of a series (R's ``time``).

    Examples
    --------
    >>> float(time(data("Nile")).iloc[0])
    1871.0
    """
    return (x if isinstance(x, TimeSeries | TimeSeriesMatrix) else ts(x)).time()
