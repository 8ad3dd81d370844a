"""Ranks, and the null distributions of rank statistics for data without ties."""

import math
from itertools import combinations

import numpy as np
import pandas as pd

from regress.base.values import Floats
from regress.distributions import pnorm


def ranks_of(x: Floats) -> Floats:
    """Ranks from 1; ties share their average."""
    return pd.Series(x).rank().to_numpy()  # type: ignore[no-any-return]


def tie_sizes(x: Floats) -> Floats:
    """How often each distinct value occurs."""
    return np.unique(x, return_counts=True)[1].astype(float)


def spearman_tail(s: int, n: int) -> float:
    """The chance that the squared differences of n ranks sum to `s` or more.

    Best and Roberts (1975), algorithm AS 89: a count up to n = 9, then an Edgeworth series.
    """
    if s <= 0:
        return 1.0
    if n <= 9:
        return float(_spearman_counts(n)[s:].sum() / math.factorial(n))
    b = 1 / n
    x = (6 * (s - 1) / (n**3 - n) - 1) * math.sqrt(n - 1)
    y = x * x
    inner = 0.0879 + 0.0151 * b - y * (0.0072 - 0.0831 * b + y * b * (0.0131 - 0.00046 * y))
    series = 0.2274 + b * (0.2531 + 0.1745 * b)
    series += y * (-0.0758 + b * (0.1033 + 0.3932 * b) - y * b * inner)
    return float(min(max(pnorm(-x) + x * b * series * math.exp(-y / 2), 0), 1))


def _spearman_counts(n: int) -> Floats:
    """How many permutations give each sum, built up over the sets of ranks placed so far."""
    start = np.zeros((n**3 - n) // 3 + 1)
    start[0] = 1
    counts: dict[frozenset[int], Floats] = {frozenset(): start}
    for place in range(n):
        for used in map(frozenset, combinations(range(n), place + 1)):
            ways = [np.roll(counts[used - {rank}], (rank - place) ** 2) for rank in used]
            counts[used] = np.sum(ways, axis=0)
    return counts[frozenset(range(n))]


def signed_rank_distribution(n: int) -> Floats:
    """The chance of at most 0, 1, 2 ... for the sum of the positive ranks among n."""
    counts = np.zeros(n * (n + 1) // 2 + 1)
    counts[0] = 1
    for rank in range(1, n + 1):
        counts += np.roll(counts, rank)
    # 2**-n is exact, but would print a tie such as 0.0078125 rounded the other way from R's.
    return np.minimum(np.cumsum(counts * math.exp(-n * math.log(2))), 1)


def rank_sum_distribution(m: int, n: int) -> Floats:
    """The chance of at most 0, 1, 2 ... for Mann and Whitney's count, from samples of m and n."""
    m, n = sorted((m, n))
    # The coefficients of the Gaussian binomial; in whole numbers, since its terms cancel.
    counts = np.zeros(m * n + 1, dtype=object)
    counts[0] = 1
    for i in range(1, m + 1):
        counts[n + i :] = counts[n + i :] - counts[: -(n + i)]
        for start in range(i):
            counts[start::i] = np.cumsum(counts[start::i])
    return np.asarray(np.cumsum(counts) / math.comb(m + n, m), dtype=float)
