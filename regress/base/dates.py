"""Functions of dates and times."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

import numpy as np
import pandas as pd

from regress.base.operators import elementwise, parse_dates
from regress.base.registry import Reach, r_function
from regress.base.values import (
    SECONDS_A_DAY,
    Coded,
    Dates,
    Value,
    as_vector,
    labelled,
    one_string,
)
from regress.errors import FormulaError, choose

_SECONDS_IN = {"secs": 1, "mins": 60, "hours": 3600, "days": SECONDS_A_DAY, "weeks": 604_800}


def _times(x: Value, format: Value | None = None) -> Dates:
    if isinstance(x, Coded):
        return parse_dates(x, None if format is None else one_string(format, "format"))
    if format is not None:
        raise FormulaError("format is for reading text, and this is not text.")
    if not isinstance(x, Dates):
        raise FormulaError("dates are needed here; convert with as.Date().")
    return x


@r_function("as.Date", reach=Reach.FIRST)
def _as_date(x: Value, format: Value | None = None, *, origin: Value | None = None) -> Dates:
    if isinstance(x, Coded | Dates) or format is not None:
        days: Value = _times(x, format).in_unit(SECONDS_A_DAY)
    else:
        days = x if origin is None else elementwise(np.add, x, _as_date(origin))
    return Dates(np.floor(as_vector(days)), SECONDS_A_DAY)


@r_function("difftime", reach=Reach.ROW)
def _difftime(time1: Value, time2: Value, *, units: Value) -> Value:
    seconds = elementwise(np.subtract, _times(time1).in_unit(1), _times(time2).in_unit(1))
    return (
        as_vector(seconds)
        / _SECONDS_IN[choose("units", one_string(units, "units"), [*_SECONDS_IN])]
    )


def _written(x: Value, write: Callable[[pd.Timestamp], str]) -> Value:
    times = _times(x)
    codes, distinct = pd.factorize(times.values)
    return labelled(codes, [write(each) for each in replace(times, values=distinct).on_the_clock()])


@r_function("format", reach=Reach.FIRST)
def _format(x: Value, format: Value) -> Value:
    layout = one_string(format, "format")
    if not isinstance(x, Dates) or not layout.isprintable():
        raise FormulaError('format() here takes dates and a layout, as in format(x, "%Y").')
    return _written(x, lambda time: datetime.strftime(time, layout))


r_function("months", reach=Reach.ROW)(lambda x: _written(x, pd.Timestamp.month_name))
r_function("weekdays", reach=Reach.ROW)(lambda x: _written(x, pd.Timestamp.day_name))
r_function("quarters", reach=Reach.ROW)(lambda x: _written(x, lambda time: f"Q{time.quarter}"))
