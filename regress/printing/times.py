"""Dates, times and their differences as R writes them."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

_SECONDS = {"days": 86400, "hours": 3600, "mins": 60, "secs": 1}


def date_texts(column: pd.Series, zone: bool = False) -> list[str]:
    """Dates, with the clock unless all are midnight, and with any time `zone` if asked."""
    times = pd.DatetimeIndex(column)
    known = times.dropna().tz_localize(None)
    has_clock = (known != known.normalize()).any()
    code = "%Y-%m-%d" + " %H:%M:%S" * int(has_clock) + " %Z" * (zone and times.tz is not None)
    return [str(text) for text in times.strftime(code)]


def durations(column: pd.Series) -> tuple[NDArray[np.float64], str]:
    """Lengths of time as numbers, and their unit: the largest that the shortest one reaches."""
    seconds = pd.TimedeltaIndex(column).total_seconds().to_numpy(float)
    known = np.abs(seconds[~np.isnan(seconds)])
    # Differences of dates are in days, even where one is zero.
    shortest = known.min() if (known % _SECONDS["days"]).any() else np.inf
    unit = next((name for name, size in _SECONDS.items() if shortest >= size), "secs")
    return seconds / _SECONDS[unit], unit
