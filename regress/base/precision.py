"""Numbers of single precision, as the decimals that they show."""

from typing import Any

import numpy as np


def is_short(thing: object) -> bool:
    """Whether `thing` is an array of less than double precision."""
    return isinstance(thing, np.ndarray) and thing.dtype.kind == "f" and thing.itemsize < 8


def as_typed(arguments: list[Any]) -> list[Any]:
    """Arguments of which one is in single precision, with its numbers as the decimals they show.

    The same numbers among the other arguments, as in ``cut(x, quantile(x))``, move with them.
    """
    short = next((each.dtype for each in arguments if is_short(each)), None)
    if short is None:
        return arguments

    def typed(numbers: Any) -> Any:
        distinct, places = np.unique(numbers, return_inverse=True)
        rounded = distinct.astype(short)
        return np.where(rounded == distinct, rounded.astype(str).astype(float), distinct)[places]

    return [
        typed(each) if isinstance(each, np.ndarray) and each.dtype.kind == "f" else each
        for each in arguments
    ]
