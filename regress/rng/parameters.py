"""R's rules for the parameters of a distribution: recycled, degenerate or invalid."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from regress.arguments import numbers
from regress.errors import ArgumentError, warn
from regress.rng.arguments import Floats
from regress.rng.stream import drawing, live_stream


def recycled(name: str, value: object, count: int) -> Floats:
    """A parameter repeated or cut to `count` values. A single value stays single, to broadcast."""
    array = numbers(name, value)
    if len(array) == 0 and count:
        raise ArgumentError(f"{name} is empty. Give at least one value.")
    if len(array) == 1:
        return array
    return np.tile(array, -(-count // max(len(array), 1)))[:count]


def draw_where(
    random: NDArray[np.bool_], count: int, draw: Callable[..., Floats], *parameters: Floats
) -> Floats:
    """``draw(stream, count, *parameters)`` where `random` holds, and 0 elsewhere.

    Degenerate and invalid parameters take nothing from the stream.
    """
    with drawing:
        if count and random.all():
            return draw(live_stream(), count, *parameters)
        values = np.zeros(count)
        if count and random.any():
            kept = (each if len(each) == 1 else each[random] for each in parameters)
            values[random] = draw(live_stream(), int(random.sum()), *kept)
        return values


def nan_unless(valid: NDArray[np.bool_], values: Floats, rule: str) -> Floats:
    """`values`, with NaN and a warning that states the `rule` where a parameter is not valid."""
    if len(values) == 0 or valid.all():
        return values
    warn(f"NAs produced: {rule}.")
    return np.where(valid, values, np.nan)
