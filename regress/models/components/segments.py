"""Cross-validation of the number of components."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from regress.arguments import checked_count, finite_numbers
from regress.base.values import Floats, Positions
from regress.errors import ArgumentError, DataError, choose, warn
from regress.fitting.call import ModelCall
from regress.models.components.directions import Method
from regress.progress import with_progress
from regress.rng.sampling import sample_int


class Segments(NamedTuple):
    """The rows that are left out in turn, from 0, and R's word for how they were chosen."""

    rows: list[Positions]
    kind: str

    def __str__(self) -> str:
        return f"Cross-validated using {len(self.rows)} {self.kind} segments."


def segments_of(call: ModelCall, count: int) -> Segments | None:
    """The segments that a call asks for among `count` rows, if any."""
    kind = choose("validation", call.argument("validation") or "none", ("none", "CV", "LOO"))
    given, order, length = map(call.argument, ("segments", "segment_type", "length_seg"))
    if kind != "CV":
        if not (given is None and order is None and length is None):
            raise ArgumentError('segments, segment_type and length_seg go with validation="CV".')
        return Segments(list(np.arange(count)[:, None]), "leave-one-out") if kind == "LOO" else None
    if isinstance(given, Mapping | list | tuple):
        return Segments(_given_rows(given, count), "user supplied")
    if length is None:
        number = checked_count("segments", 10 if given is None else given, 2)
    else:
        number = -(-count // checked_count("length_seg", length, 1, count - 1))
    if number > count:
        raise ArgumentError(f"there are more segments ({number}) than rows ({count}).")
    order = choose("segment_type", order or "random", ("random", "consecutive", "interleaved"))
    rows = sample_int(count) - 1 if order == "random" else np.arange(count)
    if order == "consecutive":
        return Segments(np.array_split(rows, number), order)
    kind = "leave-one-out" if number == count else order
    return Segments([rows[k::number] for k in range(number)], kind)


def _given_rows(given: Any, count: int) -> list[Positions]:
    listed = given.values() if isinstance(given, Mapping) else given
    parts = [finite_numbers("segments", each) for each in listed]
    if len(parts) < 2 or not np.array_equal(np.sort(np.concatenate(parts)), np.arange(count) + 1):
        raise ArgumentError(f"segments must share out the rows 1 to {count}, each row once.")
    return [each.astype(np.intp) - 1 for each in parts]


class Validation(NamedTuple):
    """Each row's predictions from the fit without it, and Mevik and Cederkvist's adjustment."""

    segments: Segments
    predictions: Floats
    adjustment: Floats


def validate(method: Method, x: Floats, y: Floats, count: int, segments: Segments) -> Validation:
    """Leave out each segment in turn."""
    predictions, adjustment = np.empty((*y.shape, count)), np.zeros((y.shape[1], count))
    fewest = count
    for number, rows in enumerate(with_progress(segments.rows, "segments"), 1):
        try:
            fit = method.fit(np.delete(x, rows, 0), np.delete(y, rows, 0), count)
        except DataError as error:
            raise DataError(f"without segment {number}, {error}") from None
        fewest = min(fewest, fit.count)
        values = fit.predictions(x)[:, :, np.minimum(np.arange(count), fit.count - 1)]
        predictions[rows] = values[rows]
        adjustment += len(rows) / len(y) * np.mean((values - y[:, :, None]) ** 2, axis=0)
    if fewest < count:
        warn(
            f"without one of the segments the predictors have rank {fewest}, as when it holds "
            "all of a level. Later components add nothing to its predictions."
        )
    return Validation(segments, predictions, adjustment)
