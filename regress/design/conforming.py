"""Columns of other rows, read in the kind, levels and unit that they had at the fit."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

import numpy as np

from regress.base.factors import refuse_new_levels, respelled
from regress.base.operators import parse_dates
from regress.base.values import (
    MAX_LABELLED,
    Coded,
    Dates,
    Factor,
    Matrix,
    Text,
    Value,
    as_text,
    is_missing,
    kind_of,
    length,
    with_array,
)
from regress.design.table import Table
from regress.errors import DataError, did_you_mean


class ConformedColumns(Mapping[str, Value]):
    """The columns of `table` as the fit's `inputs`. Only `open_factors` may gain levels."""

    def __init__(
        self, table: Table, inputs: Mapping[str, Value], open_factors: Collection[str] = ()
    ) -> None:
        self.table = table
        self.inputs = inputs
        self.open_factors = open_factors

    def __contains__(self, name: object) -> bool:
        return name in self.inputs

    def __iter__(self) -> Iterator[str]:
        return iter(self.inputs)

    def __len__(self) -> int:
        return len(self.inputs)

    def __getitem__(self, name: str) -> Value:
        if name not in self.table:
            unused = (column for column in self.table if column not in self.inputs)
            nearest = did_you_mean(name, unused).removeprefix(" Did you mean ").rstrip("?")
            hint = f" Its column {nearest} may be a misspelling." if nearest else ""
            raise DataError(f"newdata has no column {name!r}, which the model needs.{hint}")
        value, model = self.table[name], self.inputs[name]
        if isinstance(model, Coded):
            return _as_coded(value, model, name, name in self.open_factors)
        if isinstance(model, Dates) and isinstance(value, Coded | Dates):
            return _as_dates(value, model, name)
        return _as_numbers(value, model, name)


def _as_coded(value: Value, model: Text | Factor, name: str, is_open: bool) -> Value:
    text = as_text(value) if isinstance(value, Coded) else respelled(as_text(value), model.levels)
    if isinstance(model, Text):
        return text
    levels = tuple(dict.fromkeys([*model.levels, *text.used_levels()]))
    if len(levels) > len(model.levels) and not is_open:
        refuse_new_levels(text, Coded(text.codes_in(model.levels), model.levels), name)
    return replace(model, values=text.codes_in(levels), levels=levels)


def _as_dates(value: Coded | Dates, model: Dates, name: str) -> Value:
    """A time with no zone is read on the fit's clock, whether it comes as text or not."""
    if isinstance(value, Coded):
        value = parse_dates(value, None, model.zone)
    elif value.zone is None and model.zone is not None:
        clock = value.on_the_clock()
        value = Dates.of(clock.tz_localize(model.zone, ambiguous="NaT", nonexistent="NaT"))
    elif value.zone is not None and model.zone is None:
        raise DataError(
            f"{name} had no time zone at the fit, but has one here. "
            "Put it on the fit's clock with .dt.tz_convert(...).dt.tz_localize(None)."
        )
    return replace(model, values=value.in_unit(model.unit).values)


def _as_numbers(value: Value, model: Value, name: str) -> Value:
    if kind_of(value) != kind_of(model):
        if isinstance(model, Matrix) or not is_missing(value).all():
            raise DataError(
                f"{name} was {kind_of(model)} at the fit, but is {kind_of(value)} here."
            )
        return with_array(model, np.full(length(value), np.nan))
    if not isinstance(model, np.ndarray) or not isinstance(value, np.ndarray):
        return value
    if (value.dtype.kind == "f") == (model.dtype.kind == "f"):
        return value
    # Whole numbers keep the spelling that they had as levels: 100000 or 1e+05.
    if np.all(np.abs(value) < MAX_LABELLED) and np.all(value % 1 == 0):
        return value.astype(float if model.dtype.kind == "f" else np.int64)
    return value
