"""Random samples and permutations."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from regress.arguments import check_in_memory, flag, numbers, one_number
from regress.errors import ArgumentError
from regress.rng.arguments import Floats, Integers, draw_count
from regress.rng.indices import skipping_repeats, with_replacement, without_replacement
from regress.rng.stream import drawing, live_stream
from regress.rng.weighted import weighted_indices

_LARGEST_POPULATION = 4.5e15
_HASH_ABOVE = 10**7


def sample(
    x: object, size: float | None = None, replace: bool = False, prob: ArrayLike | None = None
) -> Any:
    """Draw from the elements of `x`, or shuffle them (R's ``sample``).

    Parameters
    ----------
    x : vector or number
        The values to draw from. One number of at least 1 stands for 1, 2, ..., x, even when it
        is the only element of a vector, as in R.
    size : int, optional
        How many to draw; by default as many as there are.
    replace : bool
        Whether a value can be drawn more than once.
    prob : vector, optional
        A weight for each value. The weights need not sum to 1.

    Returns
    -------
    ndarray or Categorical
        The values drawn, without labels, so that pandas cannot put them back in order.
        Categorical values keep their levels.

    Examples
    --------
    >>> set_seed(12345)
    >>> sample(10)
    array([ 3,  8,  2,  5, 10,  9,  7,  6,  4,  1])
    >>> set_seed(1)
    >>> sample(["heads", "tails"], 4, replace=True, prob=[0.3, 0.7]).tolist()
    ['tails', 'tails', 'tails', 'heads']
    """
    check_in_memory("sample", x)
    if isinstance(x, range) and x[1:]:
        if max(abs(x[0]), abs(x[-1])) > _LARGEST_POPULATION:
            raise ArgumentError(f"A range to draw from must lie within 4.5e15 of 0, not {x}.")
        return x.start + x.step * _indices(len(x), size, replace, prob)
    values = _population(x)
    if len(values) == 1 and values.dtype.kind in "iuf" and 1 <= values[0] < np.inf:
        return sample_int(values[0], size, replace, prob)
    return values[_indices(len(values), size, replace, prob)]


def sample_int(
    n: float,
    size: float | None = None,
    replace: bool = False,
    prob: ArrayLike | None = None,
    useHash: bool | None = None,
) -> Integers:
    """Draw from 1, 2, ..., n (R's ``sample.int``).

    Parameters
    ----------
    n : int
        The number of items, at most 4.5e15.
    size : int, optional
        How many to draw; by default `n`.
    replace : bool
        Whether an item can be drawn more than once.
    prob : vector, optional
        A weight for each item. The weights need not sum to 1.
    useHash : bool, optional
        Whether to avoid repeats by drawing again, which gives other draws than shuffling does.
        By default, when at most half of more than 10 million equally likely items are drawn.

    Returns
    -------
    ndarray
        Integers that count from 1. Subtract 1 to use them with ``iloc``.

    Examples
    --------
    >>> set_seed(1)
    >>> sample_int(392, 4)
    array([324, 167, 129, 299])
    """
    items = one_number("n", n)
    if not 0 <= items <= _LARGEST_POPULATION:
        raise ArgumentError(f"The number of items must be from 0 to 4.5e15, not {items:g}.")
    drawn = _indices(int(items), size, replace, prob, useHash)
    drawn += 1
    return drawn


def _population(x: object) -> Any:
    """`x` as a flat ndarray or Categorical."""
    if hasattr(type(x), "columns"):
        raise ArgumentError(
            "sample() takes a vector, not a data frame. To draw rows, use "
            "df.iloc[sample(len(df), size) - 1]; to draw values, use sample(df['column'])."
        )
    if isinstance(getattr(x, "dtype", None), pd.CategoricalDtype):
        return pd.Categorical(x)
    if isinstance(x, Sequence) and not isinstance(x, str):
        # NumPy would turn numbers beside text into text, and nested lists into a matrix.
        kinds = set(map(type, x))
        text = {issubclass(kind, str) for kind in kinds}
        if len(text) > 1 or any(issubclass(kind, list | tuple | np.ndarray) for kind in kinds):
            return np.fromiter(x, object, len(x))
    values = np.asarray(x)
    if isinstance(x, Mapping) or (values.ndim == 0 and values.dtype == object):
        raise ArgumentError(
            f"x must be a vector or a number of items up to 4.5e15, not this {type(x).__name__}. "
            "Give a list, an array or a Series."
        )
    return values.ravel(order="F")


def _indices(
    n: int, size: float | None, replace: bool, prob: ArrayLike | None, use_hash: bool | None = None
) -> Integers:
    """Positions, counted from 0, of a sample from `n` items."""
    count = draw_count("size", n if size is None else size)
    replace = flag("replace", replace)
    if n == 0 and count:
        raise ArgumentError(f"Cannot take a sample of {count} when there is nothing to draw from.")
    if count > n and not replace:
        raise ArgumentError(
            f"Cannot take a sample of {count}, larger than the population of {n}, without "
            "replacement. Use replace=True or a smaller size."
        )
    can_hash = not replace and prob is None and count <= n / 2
    use_hash = (can_hash and n > _HASH_ABOVE) if use_hash is None else flag("useHash", use_hash)
    if use_hash and not can_hash:
        raise ArgumentError("useHash=True needs replace=False, no prob and size <= n / 2.")
    with drawing:
        if prob is not None:
            p = _probabilities(prob, n, 1 if replace else max(count, 1))
            return weighted_indices(live_stream(), p, count, replace)
        if replace:
            return with_replacement(live_stream(), n, count)
        if use_hash:
            return skipping_repeats(live_stream(), n, count)
        return without_replacement(live_stream(), n, count).ravel()


def _probabilities(prob: ArrayLike, n: int, positive_needed: int) -> Floats:
    """The weights, checked and scaled to sum to 1."""
    weights = numbers("prob", prob)
    if len(weights) != n:
        raise ArgumentError(f"prob has {len(weights)} values for {n} items. Give one for each.")
    usable = np.isfinite(weights) & (weights >= 0)
    if not usable.all():
        raise ArgumentError(f"prob must be finite and 0 or more, but has {weights[~usable][0]:g}.")
    if np.count_nonzero(weights) < positive_needed:
        raise ArgumentError(
            f"Too few positive probabilities: prob has {np.count_nonzero(weights)} and this "
            f"sample needs {positive_needed}. Give more items a weight above 0."
        )
    # Summed in order, as R does: the last bit decides which side of the alias table an item is on.
    with np.errstate(over="ignore"):
        total = np.cumsum(weights)[-1]
    if total == np.inf:
        raise ArgumentError("The sum of prob overflows. Divide the weights by the largest.")
    scaled: Floats = weights / total
    return scaled
