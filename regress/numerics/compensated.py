"""Sums and products that carry their own rounding error, for about twice a double's digits.

These are the error-free transformations of Knuth and Dekker. Each returns a pair whose exact sum
is the exact result, and needs nothing but doubles.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
_SPLITTER = 2.0**27 + 1


def two_sum(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    """``a + b`` and what rounding took from it."""
    total = a + b
    from_b = total - a
    return total, (a - (total - from_b)) + (b - from_b)


def _halves(a: Floats) -> tuple[Floats, Floats]:
    scaled = _SPLITTER * a
    high = scaled - (scaled - a)
    return high, a - high


def two_product(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    """``a * b`` and what rounding took from it."""
    product = a * b
    (a_high, a_low), (b_high, b_low) = _halves(a), _halves(b)
    return product, a_low * b_low - (
        ((product - a_high * b_high) - a_low * b_high) - a_high * b_low
    )


def sum_rows(values: Floats) -> tuple[Floats, Floats]:
    """The sum over the first axis and its error, by adding the two halves until one row is left."""
    error = np.zeros(values.shape[1:])
    while len(values) > 1:
        half = len(values) // 2
        total, lost = two_sum(values[:half], values[half : 2 * half])
        error = error + lost.sum(axis=0)
        values = np.concatenate([total, values[-1:]]) if len(values) % 2 else total
    return values.sum(axis=0), error


def transposed_product(
    matrix: Floats, high: Floats, low: Floats | None = None
) -> tuple[Floats, Floats]:
    """``matrix.T @ (high + low)`` for a vector, and its error."""
    products, lost = two_product(matrix, high[:, None])
    total, error = sum_rows(products)
    error = error + lost.sum(axis=0)
    return two_sum(total, error if low is None else error + low @ matrix)
