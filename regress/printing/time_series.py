"""Time series as R prints them: a calendar if monthly or quarterly, else under a heading."""

import math

import pandas as pd

from regress.printing.containers import format_column, matrix_frame_text, series_text
from regress.printing.layout import matrix_text
from regress.printing.numbers import format_number, format_numbers

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def time_series_text(x: pd.Series | pd.DataFrame, start: float, frequency: float) -> str:
    """Observations that follow one another from the time `start`, `frequency` to a unit of time."""
    times = [start + step / frequency for step in range(len(x))]
    dates = [_date(time, frequency) for time in times]
    calendar = [date for date in dates if date and frequency in (4, 12)]
    if isinstance(x, pd.Series):
        if calendar:
            return _calendar(format_column(x), calendar, int(frequency))
        body = series_text(x, named=False)
    elif calendar:
        labels = [f"{y} Q{p}" if frequency == 4 else f"{_MONTHS[p - 1]} {y}" for y, p in calendar]
        return matrix_frame_text(pd.DataFrame(x).set_axis(labels))
    else:
        body = matrix_frame_text(pd.DataFrame(x).set_axis(format_numbers(times)))
    first, last = (f"c{dates[i]}" if dates[i] else format_number(times[i]) for i in (0, -1))
    heading = f"Start = {first} \nEnd = {last} \nFrequency = {format_number(frequency)} "
    return f"Time Series:\n{heading}\n{body}"


def _date(time: float, frequency: float) -> tuple[int, int] | None:
    """The year and its period from 1, if the year has periods and the time starts one."""
    count = round(time * frequency)
    if frequency <= 1 or frequency % 1 or not math.isclose(time * frequency, count, abs_tol=1e-4):
        return None
    year, period = divmod(count, int(frequency))
    return year, period + 1


def _calendar(cells: list[str], dates: list[tuple[int, int]], frequency: int) -> str:
    years = range(dates[0][0], dates[-1][0] + 1)
    periods = range(1, frequency + 1) if len(years) > 1 else range(dates[0][1], dates[-1][1] + 1)
    held = dict(zip(dates, cells, strict=True))
    labels = [f"Qtr{period}" if frequency == 4 else _MONTHS[period - 1] for period in periods]
    columns = [[held.get((year, period), "") for year in years] for period in periods]
    return matrix_text([str(year) for year in years], labels, columns)
