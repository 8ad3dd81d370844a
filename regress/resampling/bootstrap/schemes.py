"""Which rows each replicate takes, drawn in boot's order."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regress.base.values import Floats, Positions
from regress.errors import ArgumentError
from regress.resampling.strata import members
from regress.rng.indices import permutations, with_replacement
from regress.rng.stream import Stream

# boot draws row by row across all replicates, so every index must be held at once.
MAX_INDICES = 500_000_000
_BLOCK = 2**20


@dataclass(frozen=True, eq=False)
class Scheme:
    """A way to resample. `strata` numbers each row's stratum from 0, and skips no number."""

    sim: str
    stype: str
    strata: Positions
    is_simple: bool

    @cached_property
    def groups(self) -> list[Positions]:
        """The rows of each stratum."""
        return members(self.strata)

    @cached_property
    def sizes(self) -> Positions:
        """For each row, the size of its stratum."""
        return np.bincount(self.strata)[self.strata]

    def samples(self, stream: Stream, count: int) -> Iterator[NDArray[Any]]:
        """The rows of each replicate, from 0."""
        if self.is_simple:
            return (self._drawn(stream, 1)[0] for _ in range(count))
        if count * len(self.strata) > MAX_INDICES:
            raise ArgumentError(
                f"{count:,} replicates of {len(self.strata):,} rows are over {MAX_INDICES:,} "
                "indices. Lower R, or pass simple=True to draw one replicate at a time."
            )
        return iter(self._drawn(stream, count))

    def _drawn(self, stream: Stream, count: int) -> NDArray[Any]:
        n = len(self.strata)
        drawn = np.empty((count, n), np.min_scalar_type(n))
        for rows in self.groups:
            size = len(rows)
            if size == 1:
                drawn[:, rows] = rows
            elif self.sim == "permutation":
                drawn[:, rows] = rows[permutations(stream, size, count)]
            elif self.sim == "balanced":
                shuffled = permutations(stream, size * count, 1) % size
                drawn[:, rows] = rows[shuffled.reshape(count, size)]
            else:
                step = max(_BLOCK // count, 1)
                for part in np.split(rows, range(step, size, step)):
                    picks = with_replacement(stream, size, count * len(part))
                    drawn[:, part] = rows[picks.reshape(len(part), count).T]
        return drawn

    def counts(self, rows: NDArray[Any]) -> Positions:
        """How often a sample has each row."""
        return np.bincount(rows, minlength=len(self.strata))

    def argument(self, rows: NDArray[Any]) -> NDArray[Any]:
        """What the statistic is given for a sample: indices from 1, frequencies or weights."""
        if self.stype == "i":
            return rows.astype(np.int64) + 1
        counts = self.counts(rows)
        if self.stype == "f":
            return counts
        return np.asarray(counts / np.bincount(self.strata, counts)[self.strata])

    def centred(self, values: Floats) -> Floats:
        """One value for each row, less the mean of its stratum."""
        return np.asarray(values - np.bincount(self.strata, values)[self.strata] / self.sizes)
