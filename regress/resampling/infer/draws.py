"""The random positions behind a set of replicates, read a batch at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from regress.progress import Progress
from regress.rng.arguments import Floats, Integers
from regress.rng.indices import permutations, resamples
from regress.rng.stream import Stream, drawing, live_stream
from regress.rng.weighted import weighted_indices

# From a stream, a number of rows and a number of replicates, to an array that has a row of
# positions for each replicate and each column that is drawn on its own.
Sampler = Callable[[Stream, int, int], Integers]

# Positions in a batch: enough to pay for Python's overhead, and few enough for the cache.
BATCH_CELLS = 2**16
# Up to this many positions (32 MB) are kept; more are drawn again each time they are read.
_MOST_KEPT = 2**22


def bootstrap(stream: Stream, rows: int, reps: int) -> Integers:
    """Rows drawn with replacement."""
    return resamples(stream, rows, reps)[:, None]


def shuffle(columns: int, stream: Stream, rows: int, reps: int) -> Integers:
    """A permutation for each of several columns."""
    return permutations(stream, rows, reps * columns).reshape(reps, columns, rows)


def choose_levels(p: Floats, stream: Stream, rows: int, reps: int) -> Integers:
    """Levels drawn with probabilities `p`."""
    return weighted_indices(stream, p, reps * rows, replace=True).reshape(reps, 1, rows)


def flip_signs(stream: Stream, rows: int, reps: int) -> Integers:
    """Positions in a pool that holds the values, then their negatives."""
    keeps_sign = choose_levels(np.array([0.5, 0.5]), stream, rows, reps)
    return np.arange(rows) + rows * (1 - keeps_sign)


@dataclass(frozen=True, eq=False)
class Batch:
    """Some replicates. `slots` says which positions each changed column takes."""

    positions: Integers
    slots: dict[str, int]

    @classmethod
    def unchanged(cls, rows: int) -> "Batch":
        """The data itself, as one replicate."""
        return cls(np.empty((1, 0, rows), np.int64), {})

    @property
    def count(self) -> int:
        """The number of replicates."""
        return len(self.positions)

    @property
    def rows(self) -> int:
        """The number of rows in each."""
        return int(self.positions.shape[2])

    def rows_of(self, column: str) -> Integers:
        """Where in the pool this column's values are, for one replicate after another."""
        if column in self.slots:
            return self.positions[:, self.slots[column]].ravel()
        return np.tile(np.arange(self.rows), self.count)

    def split(self, size: int) -> Iterator["Batch"]:
        """The same replicates, `size` at a time."""
        for start in range(0, self.count, size):
            yield Batch(self.positions[start : start + size], self.slots)


class Draws:
    """`reps` replicates' worth of the live stream, which is left after them as R leaves it."""

    def __init__(self, sampler: Sampler, slots: dict[str, int], rows: int, reps: int) -> None:
        self.sampler, self.slots, self.rows, self.reps = sampler, slots, rows, reps
        self._cells = rows * len(set(slots.values()))
        self._kept: Integers | None = None
        with drawing:
            self._start = live_stream().copy()
            if reps * self._cells <= _MOST_KEPT:
                self._kept = sampler(live_stream(), rows, reps)
            else:
                for part in self._parts(BATCH_CELLS, "generate"):
                    sampler(live_stream(), rows, len(part))

    def first(self, count: int) -> Batch:
        """The first `count` replicates."""
        return self._read(self._start.copy(), range(count))

    def batches(self, cells: int = BATCH_CELLS) -> Iterator[Batch]:
        """All the replicates, about `cells` positions at a time but at least one replicate."""
        stream = self._start.copy()
        for part in self._parts(cells, "replicates"):
            yield self._read(stream, part)

    def _read(self, stream: Stream, part: range) -> Batch:
        if self._kept is None:
            return Batch(self.sampler(stream, self.rows, len(part)), self.slots)
        return Batch(self._kept[part.start : part.stop], self.slots)

    def _parts(self, cells: int, label: str) -> Iterator[range]:
        """Stretches of the replicates, with a progress bar once the work has become long."""
        size = max(cells // self._cells, 1)
        with Progress(label, self.reps) as progress:
            for start in range(0, self.reps, size):
                part = range(start, min(start + size, self.reps))
                yield part
                progress.advance(len(part))
