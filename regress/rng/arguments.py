"""How many values a random function is asked for."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from regress.arguments import one_number
from regress.errors import ArgumentError

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

MAX_DRAWS = 100_000_000


def draw_count(name: str, value: object) -> int:
    """A number of draws; a fraction is dropped, as in R."""
    count = one_number(name, value)
    if count < 0:
        raise ArgumentError(f"{name} must be 0 or more, not {count:g}.")
    if count > MAX_DRAWS:
        raise ArgumentError(
            f"Cannot draw {count:,.15g} values: the limit for one call is {MAX_DRAWS:,}. "
            f"Give a smaller {name}."
        )
    return int(count)


def length_wanted(n: object) -> int:
    """The `n` of ``rnorm(n)``: a count, or a vector that stands for its length."""
    if isinstance(n, pd.DataFrame):
        raise ArgumentError("n must be a number or a vector, not a data frame. Use len(df).")
    length = len(n) if isinstance(n, list | tuple | range) else np.size(np.asarray(n))
    return draw_count("n", n if length == 1 else length)
