"""Equally likely indices, counted from 0, with and without replacement.

R draws an index below m by rejection: it joins the top halves of one or more words, keeps as many
low bits as m - 1 has, and tries again if the result is m or more.
"""

from functools import lru_cache
from operator import length_hint

import numpy as np
import pandas as pd
from scipy.linalg.lapack import dlaswp

from regress.rng.arguments import MAX_DRAWS, Floats, Integers
from regress.rng.stream import Stream, Words, as_uniforms

# Candidates or indices handled at a time: few enough to stay in the processor's cache.
_BLOCK = 2**15
# Up to this bound a plain loop beats the array method.
_LOOP_BOUND = 2**10


def resamples(stream: Stream, n: int, reps: int) -> Integers:
    """`reps` successive ``sample.int(n, n, replace = TRUE) - 1``, a row each."""
    return with_replacement(stream, n, reps * n).reshape(reps, n)


def permutations(stream: Stream, n: int, reps: int) -> Integers:
    """`reps` successive ``sample.int(n) - 1``, a row each."""
    return without_replacement(stream, n, n, reps)


def with_replacement(stream: Stream, n: int, size: int) -> Integers:
    """Draw `size` indices below `n`."""
    drawn = np.empty(size, np.int64)
    bits, done = (n - 1).bit_length(), 0
    while done < size:
        # A candidate gives at most one index, so this never draws too many.
        count = min(size - done, _BLOCK)
        candidates = _peek_candidates(stream, bits, count)
        stream.skip(count * _words_each(bits))
        accepted = candidates.compress(candidates < n)
        drawn[done : done + len(accepted)] = accepted
        done += len(accepted)
    return drawn


def without_replacement(stream: Stream, n: int, size: int, reps: int = 1) -> Integers:
    """Draw `reps` rows of `size` distinct indices below `n`, by Durstenfeld's shuffle.

    Each step takes one of the items that are left, and moves the last of them into the gap.
    """
    drawn = np.empty((reps, size), np.int64)
    if size == 0:
        return drawn
    rows, lay_out = max(_BLOCK // n, 1), n <= min(50 * size, 2 * MAX_DRAWS)
    for start in range(0, reps, rows):
        block = drawn[start : start + rows]
        if n <= _LOOP_BOUND:
            block[:] = _picks_by_loop(stream, n, size, len(block))
        else:
            for row in block:
                _fill_picks(stream, n, row)
        block[:] = _shuffle(n, block) if lay_out else [_follow(n, row) for row in block]
    return drawn


def skipping_repeats(stream: Stream, n: int, size: int) -> Integers:
    """Draw with replacement until there are `size` distinct indices (R's ``useHash``)."""
    drawn = with_replacement(stream, n, size)
    distinct: Integers = pd.unique(drawn)
    seen, parts, missing = np.sort(distinct), [distinct], size - len(distinct)
    while missing:
        drawn = pd.unique(with_replacement(stream, n, missing))
        fresh = drawn[seen.take(seen.searchsorted(drawn), mode="clip") != drawn]
        ordered = np.sort(fresh)
        seen = np.insert(seen, seen.searchsorted(ordered), ordered)
        parts.append(fresh)
        missing -= len(fresh)
    return np.concatenate(parts)


def each_with_uniform(stream: Stream, n: int, size: int) -> tuple[Integers, Floats]:
    """Draw an index below `n` and then a uniform number, `size` times."""
    indices, uniforms = np.empty(size, np.int64), np.empty(size)
    bits, done = (n - 1).bit_length(), 0
    width = _words_each(bits)
    while done < size:
        # No draw takes fewer words, so this never draws too many.
        starts = min((size - done - 1) * (width + 1) + 1, _BLOCK)
        words = stream.peek(starts + width)
        candidates = _joined(np.column_stack([words[k : k + starts] for k in range(width)]), bits)
        accepted, places, place = (candidates < n).tolist(), [], 0
        while place < starts:
            if accepted[place]:
                places.append(place)
                place += 1
            place += width
        stream.skip(place)
        found = np.array(places, np.int64)
        indices[done : done + len(found)] = candidates[found]
        uniforms[done : done + len(found)] = as_uniforms(words[found + width])
        done += len(found)
    return indices, uniforms


def _words_each(bits: int) -> int:
    return bits // 16 + 1


def _peek_candidates(stream: Stream, bits: int, count: int) -> Integers:
    """The next `count` numbers of `bits` bits."""
    width = _words_each(bits)
    return _joined(stream.peek(count * width).reshape(count, width), bits)


def _joined(words: Words, bits: int) -> Integers:
    """For each row of words, the low `bits` bits of their top halves written side by side."""
    count, width = words.shape
    padded = 4 if width == 3 else width
    halves = np.zeros((count, padded), ">u2")
    halves[:, -width:] = words >> 16
    joined: Integers = halves.view(f">u{2 * padded}").ravel() & (2**bits - 1)
    return joined


@lru_cache(maxsize=16)
def _bounds_and_masks(n: int, size: int) -> list[tuple[int, int]]:
    return [(bound, 2 ** (bound - 1).bit_length() - 1) for bound in range(n, n - size, -1)]


def _picks_by_loop(stream: Stream, n: int, size: int, reps: int) -> Integers:
    """`reps` rows of one index below each of n, n - 1, ..., for n up to the loop's bound."""
    steps = _bounds_and_masks(n, size) * reps
    picks: list[int] = []
    while len(picks) < len(steps):
        count = (len(steps) - len(picks)) * 3 // 2 + 8
        halves = iter((stream.peek(count) >> 16 & _LOOP_BOUND - 1).tolist())
        for bound, mask in steps[len(picks) :]:
            for half in halves:
                if half & mask < bound:
                    picks.append(half & mask)
                    break
        stream.skip(count - length_hint(halves))
    return np.fromiter(picks, np.int64, len(picks)).reshape(reps, size)


def _fill_picks(stream: Stream, n: int, picks: Integers) -> None:
    """Fill `picks` with one index below each of n, n - 1, ..."""
    done = 0
    while done < len(picks):
        bound, wanted = n - done, len(picks) - done
        if bound <= _LOOP_BOUND:
            picks[done:] = _picks_by_loop(stream, bound, wanted, 1)[0]
            return
        bits = (bound - 1).bit_length()
        wanted = min(wanted, bound - 2 ** (bits - 1))
        candidates = _peek_candidates(stream, bits, min(2 * wanted + 8, _BLOCK // 2))
        places = _accepted(candidates.astype(np.int64), bound)[:wanted]
        used = int(places[-1]) + 1 if len(places) == wanted else len(candidates)
        stream.skip(used * _words_each(bits))
        picks[done : done + len(places)] = candidates[places]
        done += len(places)


def _accepted(candidates: Integers, bound: int) -> Integers:
    """The places of the candidates that are below a bound which falls by 1 at each acceptance."""
    room = bound - candidates
    # A candidate is accepted if fewer than `room` were accepted before it. Most are beyond doubt.
    accepted = room > np.arange(len(room))
    doubtful = np.flatnonzero((room > 0) & ~accepted)
    room = room[doubtful] - np.cumsum(accepted)[doubtful]
    # Each pass settles at least one more of the rest, and in practice a handful settle all.
    guess = room > 0
    while ((better := room > guess.cumsum() - guess) != guess).any():
        guess = better
    accepted[doubtful] = guess
    return np.flatnonzero(accepted)


def _shuffle(n: int, picks: Integers) -> Integers:
    """The items that each row of picks takes.

    With the items in reverse order, step i swaps item i with a later one. That is a sequence of
    row interchanges, which LAPACK applies at the speed of C.
    """
    reps, size = picks.shape
    items = np.empty((reps, n))
    items[:] = np.arange(n - 1, -1, -1)
    partners = np.arange(reps * n, dtype=np.int32).reshape(reps, n)
    partners[:, :size] = partners[:, -1:] - picks
    swapped = dlaswp(items.reshape(-1, 1), partners.ravel(), overwrite_a=True)
    taken: Integers = swapped.reshape(reps, n)[:, :size].astype(np.int64)
    return taken


def _follow(n: int, picks: Integers) -> list[int]:
    """The items that a few picks take out of many, noting only those that have moved."""
    moved: dict[int, int] = {}
    taken = []
    for last, pick in zip(range(n - 1, -1, -1), picks.tolist(), strict=False):
        taken.append(moved.get(pick, pick))
        moved[pick] = moved.get(last, last)
    return taken
