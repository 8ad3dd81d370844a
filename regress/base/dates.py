"""Functions of dates and times."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from regress.base.elements import elements
from regress.base.operators import elementwise, parse_dates
from regress.base.registry import Reach, r_function
from regress.base.sharing import shared
from regress.base.values import (
    SECONDS_A_DAY,
    Coded,
    Dates,
    Text,
    Value,
    Vector,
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


@r_function("difftime", reach=Reach.ROW)
def _difftime(time1: Value, time2: Value, *, units: Value) -> Value:
    seconds = elementwise(np.subtract, _times(time1).in_unit(1), _times(time2).in_unit(1))
    return (
        as_vector(seconds)
        / _SECONDS_IN[choose("units", one_string(units, "units"), [*_SECONDS_IN])]
    )


def written(x: Value, write: Callable[[pd.Timestamp], str]) -> Text:
    """Each date or time as `write` gives it."""
    times = _times(x)
    codes, distinct = pd.factorize(times.values)
    return labelled(codes, [write(each) for each in replace(times, values=distinct).on_the_clock()])


r_function("months", reach=Reach.ROW)(lambda x: written(x, pd.Timestamp.month_name))
r_function("weekdays", reach=Reach.ROW)(lambda x: written(x, pd.Timestamp.day_name))
r_function("quarters", reach=Reach.ROW)(lambda x: written(x, lambda time: f"Q{time.quarter}"))


@shared("as.Date", reach=Reach.FIRST)
def as_Date(x: Vector, format: str | None = None, *, origin: Vector = None) -> Any:
    """Dates from text, from times, or from days since `origin` or 1970 (R's ``as.Date``).

    Text is read as ``2020-01-31``, unless `format` gives its layout.

    Examples
    --------
    >>> show(as_Date("31/01/2020", "%d/%m/%Y"))
    [1] "2020-01-31"
    """
    days = elements(x)
    if isinstance(days, Coded | Dates) or format is not None:
        days = _times(days, None if format is None else elements(format)).in_unit(SECONDS_A_DAY)
    elif origin is not None:
        days = elementwise(np.add, days, _times(elements(origin, "origin")).in_unit(SECONDS_A_DAY))
    return Dates(np.floor(as_vector(days)), SECONDS_A_DAY)
