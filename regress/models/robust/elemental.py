"""The search of planes through a few rows each (Rousseeuw and Hubert 1997), many at a time."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, combinations, islice

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

from regress.base.values import Floats, Positions
from regress.errors import DataError
from regress.models.robust.shared import without_noise
from regress.numerics.triangle import DEFAULT_TOLERANCE
from regress.progress import with_progress
from regress.rng.stream import drawing, live_stream

# So many numbers in a batch keep it in the processor's cache.
_BATCH_CELLS = 60_000
# Of the planes whose criteria differ by rounding alone, the first wins.
_TIE = 1 + 1e-10


@dataclass(frozen=True)
class Criterion:
    """The sum of the `quantile` smallest squared residuals if `trims`, or else the last of them."""

    trims: bool
    quantile: int

    @classmethod
    def usual(cls, method: str, n: int, p: int) -> "Criterion":
        """The default of each of R's methods."""
        counts = {"lts": n // 2 + (p + 1) // 2, "lqs": (n + p + 1) // 2, "lms": (n + 1) // 2}
        return cls(method == "lts", counts[method])

    def of(self, residuals: Floats) -> Floats:
        """Its value for each row of residuals."""
        smallest = np.partition(residuals**2, self.quantile - 1)[:, : self.quantile]
        return np.asarray(smallest.sum(axis=1) if self.trims else smallest[:, -1])

    def best_shifts(self, residuals: Floats) -> Floats:
        """For each row of residuals, the change of intercept that minimises it."""
        ordered, count = np.sort(residuals), self.quantile
        if self.trims:
            middle = ordered[:, [ordered.shape[1] // 2]]
            sums = _window_sums(ordered - middle, count)
            centres = middle + sums / count
            spreads = _window_sums((ordered - middle) ** 2, count) - sums**2 / count
        else:
            low, high = ordered[:, : ordered.shape[1] - count + 1], ordered[:, count - 1 :]
            centres, spreads = (low + high) / 2, high - low
        return np.asarray(centres[np.arange(len(centres)), _first_least(spreads)])

    def scale(self, value: float, n: int) -> float:
        """The standard deviation of normal errors that would give this value."""
        edge = float(ndtri((n + self.quantile) / (2 * n)))
        if not self.trims:
            return math.sqrt(value) / edge
        lost = n / self.quantile * edge * math.sqrt(2 / math.pi) * math.exp(-(edge**2) / 2)
        return math.sqrt(value / self.quantile / (1 - lost))


def _window_sums(values: Floats, count: int) -> Floats:
    """The sums of `count` neighbours in each row."""
    n = values.shape[1]
    if 2 * count <= n:
        return np.asarray(np.lib.stride_tricks.sliding_window_view(values, count, 1).sum(axis=2))
    # Every window holds the middle. Sums outward from there keep far outliers out of the others.
    left = np.cumsum(values[:, n - count :: -1], axis=1)[:, ::-1]
    right = np.cumsum(values[:, n - count :], axis=1)[:, 2 * count - n - 1 :]
    return np.asarray(left + right - values[:, [n - count]])


def _first_least(values: Floats) -> Positions:
    least = values.min(axis=-1, keepdims=True)
    return np.asarray(np.argmax(values <= np.maximum(least, least * _TIE), axis=-1))


@dataclass(frozen=True, eq=False)
class Found:
    """The best plane, its criterion and its rows; and how many samples were tried and singular."""

    coefficients: Floats
    value: float
    rows: Positions
    tried: int
    singular: int


def search(
    x: Floats, y: Floats, criterion: Criterion, size: int, count: int | None, adjusts: bool
) -> Found:
    """Try `count` random samples of `size` rows, or all; `adjusts` optimises column 0."""
    best: tuple[Floats, float, Positions] | None = None
    tried = singular = 0
    columns = np.vstack([x.T, y])
    batch = max(1, _BATCH_CELLS // max(len(y), size * size))
    batches = -(-(count or math.comb(len(y), size)) // batch)
    for samples in with_progress(_samples(len(y), size, count, batch), "Samples", batches):
        planes, is_regular = _planes(columns[:, samples.T])
        tried, singular = tried + len(samples), singular + int(np.sum(~is_regular))
        if not is_regular.any():
            continue
        planes, samples = planes[is_regular], samples[is_regular]
        residuals = y - planes @ x.T
        if adjusts:
            shifts = criterion.best_shifts(residuals)
            planes[:, 0] += shifts
            residuals -= shifts[:, None]
        values = criterion.of(residuals)
        first = int(_first_least(values))
        if best is None or values[first] * _TIE < best[1]:
            best = planes[first], float(values[first]), samples[first]
    if best is None:
        raise DataError(
            f"all {tried} samples of {size} rows were singular, as happens with factors of many "
            "levels. Raise nsamp or psamp, or use rlm() or rq()."
        )
    plane, value, rows = best
    return Found(without_noise(plane, x[rows], y[rows]), value, np.sort(rows), tried, singular)


def _samples(n: int, size: int, count: int | None, batch: int) -> Iterator[Positions]:
    if count is None:
        places = chain.from_iterable(combinations(range(n), size))
        while len(flat := np.fromiter(islice(places, batch * size), np.intp)):
            yield flat.reshape(-1, size)
        return
    for start in range(0, count, batch):
        yield _drawn(n, size, min(batch, count - start))


def _drawn(n: int, size: int, count: int) -> Positions:
    """Durstenfeld's shuffle. Unlike ``sample``, MASS spends one uniform number on each pick."""
    with drawing:
        uniforms = live_stream().uniforms(count * size).reshape(count, size)
    picks = (uniforms * (n - np.arange(size))).astype(np.intp)
    # Each pick's gap is filled by the last row left, so trace later picks back through the gaps.
    for j in reversed(range(size - 1)):
        later = picks[:, j + 1 :]
        later[later == picks[:, [j]]] = n - 1 - j
    return picks


def _planes(columns: Floats) -> tuple[Floats, NDArray[np.bool_]]:
    """Least squares for each sample, by Gram and Schmidt, and whether it has full rank.

    The axes are the columns of ``[X | y]``, the rows of a sample, and the samples. LAPACK's
    batched solver would stop at the first singular one.
    """
    columns, width, count = np.ascontiguousarray(columns), len(columns) - 1, columns.shape[2]
    lengths = np.einsum("jis,jis->js", columns, columns)
    factor, is_regular = np.empty((width, width + 1, count)), np.full(count, True)
    for j in range(width):
        products = np.einsum("is,kis->ks", columns[j], columns[j:])
        is_regular &= products[0] > DEFAULT_TOLERANCE**2 * lengths[j]
        factor[j, j:] = products / np.where(is_regular, products[0], np.inf)
        columns[j + 1 :] -= factor[j, j + 1 :, None] * columns[j]
    planes = factor[:, width].copy()
    for j in reversed(range(width)):
        planes[:j] -= factor[:j, j] * planes[j]
    return planes.T, is_regular
