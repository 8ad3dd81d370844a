"""The Mersenne Twister as R seeds and reads it.

Every draw comes from `live_stream()`. To repeat draws later, keep ``saved = live_stream().copy()``
and draw from ``saved.copy()``, as often as needed; neither moves the live stream.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from threading import RLock, current_thread, local, main_thread

import numpy as np
from numpy.typing import NDArray

from regress.arguments import one_number
from regress.errors import ArgumentError

Words = NDArray[np.uint32]

_STATE_WORDS = 624
_READ_AHEAD = 4096
_LARGEST_SEED = 2**31 - 1
# R's uniforms are never 0: the word 0 gives half of this step.
_SMALLEST_UNIFORM = 0.5 * 2.328306437080797e-10


class Stream:
    """A position in a sequence of 32-bit words.

    A rejection sampler cannot know how many words it needs, so it may `peek` at plenty and then
    `skip` those that it used.
    """

    def __init__(self, seed: int | None = None) -> None:
        twister = np.random.MT19937()
        if seed is not None:
            state = {"key": _scrambled(seed), "pos": _STATE_WORDS}
            twister.state = {"bit_generator": "MT19937", "state": state}  # type: ignore[typeddict-item]
        self._source = np.random.Generator(twister)
        # Never written to, so copies can share it.
        self._ahead: Words = np.empty(0, np.uint32)

    def copy(self) -> "Stream":
        """An independent stream at the same position."""
        twin = copy(self)
        twin._source = np.random.Generator(copy(self._source.bit_generator))
        return twin

    def peek(self, count: int) -> Words:
        """The next `count` words, without moving on. The caller must not change them."""
        missing = count - len(self._ahead)
        if missing > 0:
            fresh = self._source.integers(2**32, size=max(missing, _READ_AHEAD), dtype=np.uint32)
            self._ahead = np.concatenate([self._ahead, fresh]) if len(self._ahead) else fresh
        return self._ahead[:count]

    def skip(self, count: int) -> None:
        """Move past `count` words that have been peeked at."""
        self._ahead = self._ahead[count:]

    def uniforms(self, count: int) -> NDArray[np.float64]:
        """Draw `count` numbers strictly between 0 and 1, a word each."""
        words = self.peek(count)
        self.skip(count)
        return as_uniforms(words)


def as_uniforms(words: Words) -> NDArray[np.float64]:
    """The uniform numbers that R makes of these words."""
    uniforms = words.astype(np.float64)
    uniforms *= 2.0**-32
    return np.maximum(uniforms, _SMALLEST_UNIFORM, out=uniforms)


def _scrambled(seed: int) -> Words:
    """The twister's state: Marsaglia's congruential generator 69069 x + 1, from its 52nd value."""
    powers = np.cumprod(np.full(51 + _STATE_WORDS, 69069, np.uint32), dtype=np.uint32)
    increments = np.cumsum(powers, dtype=np.uint32) - powers + np.uint32(1)
    values: Words = powers * np.uint32(seed % 2**32) + increments
    return values[-_STATE_WORDS:]


class _ThreadState(local):
    """The stream of a thread that has seeded one for itself."""

    stream: Stream | None = None


_shared, _own = Stream(), _ThreadState()
# Held while drawing: between a peek and its skip, another thread would get the same words.
drawing = RLock()


def _start_afresh() -> None:
    """A forked child would otherwise repeat the draws of its parent and its siblings."""
    global _shared
    _shared, _own.stream = Stream(), None
    drawing.release()


if hasattr(os, "register_at_fork"):
    # Forking waits for the lock, since a thread that held it would not exist to release it.
    os.register_at_fork(
        before=drawing.acquire, after_in_parent=drawing.release, after_in_child=_start_afresh
    )


def live_stream() -> Stream:
    """The stream that the next draw will come from. `set_seed` replaces it, so do not keep it."""
    return _own.stream or _shared


def set_seed(seed: float | None) -> None:
    """Start the random stream at a known place (R's ``set.seed``).

    In a worker thread it starts a stream for that thread alone. NumPy's and Python's own
    generators are not affected.

    Parameters
    ----------
    seed : int or None
        Any of R's integers; a fraction is dropped. None starts at an unpredictable place.

    Returns
    -------
    None

    Examples
    --------
    >>> set_seed(123)
    >>> runif(3)
    array([0.28757752, 0.78830514, 0.40897692])
    """
    global _shared
    if current_thread() is main_thread():
        _shared = _stream_of(seed)
    else:
        _own.stream = _stream_of(seed)


def _stream_of(seed: float | None) -> Stream:
    start = None if seed is None else int(one_number("seed", seed))
    if start is not None and abs(start) > _LARGEST_SEED:
        raise ArgumentError(
            f"seed must be between -{_LARGEST_SEED} and {_LARGEST_SEED}, as in R, not {seed}."
        )
    return Stream(start)


@contextmanager
def seeded(seed: float | None) -> Iterator[None]:
    """Draw from a stream of this seed for a while, then go back. None keeps the live stream."""
    previous = _own.stream
    if seed is not None:
        _own.stream = _stream_of(seed)
    try:
        yield
    finally:
        _own.stream = previous
