"""``seq`` and its kin."""

import numpy as np

from regress.arguments import checked_count, one_number
from regress.base.elements import count_of, elements
from regress.base.limits import check_size
from regress.base.operators import colon, steps
from regress.base.registry import Reach
from regress.base.sharing import shared
from regress.base.values import Vector
from regress.errors import ArgumentError


@shared("seq", reach=Reach.COLUMN)
def seq(
    from_: Vector = None,
    to: float | None = None,
    by: float | None = None,
    length_out: float | None = None,
    along_with: Vector = None,
) -> np.ndarray:
    """Evenly spaced numbers, with both ends included (R's ``seq``).

    Parameters
    ----------
    from_, to : float, default 1
        Given alone, `from_` is the end, or a vector to count along.
    by : float, optional
        The step.
    length_out : int, optional
        How many numbers to make.
    along_with : array-like, optional
        A vector whose length is `length_out`.

    Examples
    --------
    >>> show(seq(0, 1, length_out=5))
    [1] 0.00 0.25 0.50 0.75 1.00
    """
    counts = [] if length_out is None else [length_out]
    counts += [] if along_with is None else [count_of(along_with)]
    if len(counts) > 1 or (counts and all(each is not None for each in (from_, to, by))):
        raise ArgumentError("seq() takes at most three of from, to, by and length.out.")
    if from_ is not None and to is None and by is None and not counts:
        size = count_of(from_)
        return np.asarray(colon(np.ones(1), elements(from_))) if size == 1 else _up_to(size)
    start = 1.0 if from_ is None else one_number("from", elements(from_, "from"))
    end = 1.0 if to is None else one_number("to", to)
    step = None if by is None else one_number("by", by)
    if not counts:
        if step is None:
            return np.asarray(steps(start, end, 1 if end >= start else -1))
        # Rounding must not carry the last step past the end.
        return np.asarray(steps(start, end, step), float).clip(min(start, end), max(start, end))
    check_size(count := checked_count("length_out", np.ceil(one_number("length_out", counts[0]))))
    if from_ is not None and to is not None:
        return np.linspace(start, end, count)
    if from_ is None and to is None and step is None:
        return _up_to(count)
    offsets = (1.0 if step is None else step) * np.arange(count)
    return start + offsets if to is None else end - offsets[::-1]


def _up_to(count: int) -> np.ndarray:
    check_size(count)
    return np.arange(1, count + 1)


@shared("seq_along", reach=Reach.COLUMN, takes_objects=True)
def seq_along(along_with: Vector) -> np.ndarray:
    """The positions of a vector's elements, from 1 (R's ``seq_along``).

    Examples
    --------
    >>> show(seq_along(["a", "b"]))
    [1] 1 2
    """
    return _up_to(count_of(along_with))


@shared("seq_len", reach=Reach.COLUMN)
def seq_len(length_out: int) -> np.ndarray:
    """The numbers from 1 to `length_out`, and none for 0 (R's ``seq_len``).

    Examples
    --------
    >>> show(seq_len(3))
    [1] 1 2 3
    """
    return _up_to(checked_count("length_out", length_out))
