"""Running samplers that take a varying number of uniform numbers for each draw."""

from collections.abc import Callable
from functools import lru_cache
from statistics import NormalDist
from typing import Protocol, runtime_checkable

import numpy as np
from scipy.special import ndtri

from regress.progress import with_progress
from regress.rng.arguments import Floats, Integers
from regress.rng.stream import Stream, as_uniforms

_BLOCK = 2**13
# Below this many draws the array work of a shortcut costs more than it saves.
FEW = 64
# No shortcut looks further ahead.
_LOOK_AHEAD = 20

_normal_quantile = NormalDist().inv_cdf


def as_normals(first: Floats, second: Floats) -> Floats:
    """Normal numbers by inversion. One uniform is too coarse for the tails, so R joins two."""
    z: Floats = ndtri((np.floor(first * 2**27) + second) / 2**27)
    return z


class Reader:
    """The uniform numbers that lie ahead in a stream, one at a time. The stream does not move."""

    def __init__(self, stream: Stream, count: int) -> None:
        self._stream = stream
        self._ahead = as_uniforms(stream.peek(count)).data
        self.place = 0

    def uniform(self) -> float:
        """The next uniform number."""
        place = self.place
        self.place = place + 1
        try:
            return self._ahead[place]
        except IndexError:
            self._ahead = as_uniforms(self._stream.peek(2 * self.place)).data
            return self._ahead[place]

    def normal(self) -> float:
        """The next normal number, as `as_normals` would give it."""
        return _normal_quantile((int(self.uniform() * 2**27) + self.uniform()) / 2**27)


class Sampler(Protocol):
    """A method of drawing from one distribution."""

    def draw(self, reader: Reader) -> float:
        """One draw, by the whole algorithm."""


@runtime_checkable
class QuickSampler(Sampler, Protocol):
    """A sampler whose common case can be worked out in arrays."""

    def shortcut(self, u: Floats, starts: int) -> tuple[Floats, Integers]:
        """The common case, for a draw that starts at each of the first `starts` places of `u`.

        Gives its value and how many uniform numbers it takes, which is 0 if `draw` must decide.
        """


def draws(
    method: Callable[..., Sampler], stream: Stream, count: int, *parameters: Floats
) -> Floats:
    """`count` draws; each parameter has one value, or one for each draw."""
    if count >= FEW and all((each == each[0]).all() for each in parameters):
        only = method(*(float(each[0]) for each in parameters))
        if isinstance(only, QuickSampler):
            return _with_shortcuts(stream, count, only)
    sampler = lru_cache(maxsize=256)(method)
    return one_by_one(lambda reader, *row: sampler(*row).draw(reader), stream, count, *parameters)


def one_by_one(
    draw: Callable[..., float], stream: Stream, count: int, *parameters: Floats
) -> Floats:
    """``draw(reader, *parameters)``, `count` times, with that draw's value of each parameter."""
    values = np.empty(count)
    starts = range(0, count, _BLOCK)
    for start in with_progress(starts, "draws", len(starts)):
        block = values[start : start + _BLOCK]
        reader = Reader(stream, 4 * len(block))
        columns = [
            each.tolist() * len(block) if len(each) == 1 else each[start : start + _BLOCK].tolist()
            for each in parameters
        ]
        block[:] = list(map(draw, [reader] * len(block), *columns))
        stream.skip(reader.place)
    return values


def _with_shortcuts(stream: Stream, count: int, sampler: QuickSampler) -> Floats:
    """Work out a draw from every place at once, then step from each draw to the next."""
    drawn, done = np.empty(count), 0
    while done < count:
        starts = min(3 * (count - done), _BLOCK)
        values, used = sampler.shortcut(as_uniforms(stream.peek(starts + _LOOK_AHEAD)), starts)
        reader, steps = Reader(stream, starts + _LOOK_AHEAD), used.tolist()
        places, place = [], 0
        for _ in range(count - done):
            places.append(place)
            if step := steps[place]:
                place += step
            else:
                reader.place = place
                values[place] = sampler.draw(reader)
                place = reader.place
            if place >= starts:
                break
        stream.skip(place)
        drawn[done : done + len(places)] = values[places]
        done += len(places)
    return drawn


def polynomial(x: float, *coefficients: float) -> float:
    """Horner's rule; the constant term comes first."""
    total = 0.0
    for coefficient in reversed(coefficients):
        total = total * x + coefficient
    return total
