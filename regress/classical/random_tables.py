"""P-values from random tables with the observed totals, drawn as R draws them."""

from collections.abc import Callable, Iterator
from itertools import islice, zip_longest
from math import exp, lgamma

import numpy as np

from regress.arguments import checked_count
from regress.base.values import Floats
from regress.classical.counts import whole_counts
from regress.errors import DataError
from regress.printing.numbers import format_number
from regress.rng import sample_int
from regress.rng.stream import drawing, live_stream

MAX_REPLICATES = 10_000_000
MAX_TOTAL = 10_000_000


def simulated_p_value(
    statistic: Callable[[Floats], float], observed: Floats, tables: Iterator[Floats], B: int
) -> tuple[float, str]:
    """The share of tables, the observed one included, as extreme as it, and R's words for that."""
    count = checked_count("B", B, 1, MAX_REPLICATES)
    if whole_counts(observed, "x").sum() > MAX_TOTAL:
        raise DataError(f"a table of more than {MAX_TOTAL:,} cases is too large to simulate.")
    # A tie must not be lost to rounding.
    least = statistic(observed) * (1 - 1e-13)
    extreme = sum(statistic(table) >= least for table in islice(tables, count))
    words = f" with simulated p-value\n\t (based on {format_number(float(count))} replicates)"
    return (extreme + 1) / (count + 1), words


def random_counts(observed: Floats, shares: Floats) -> Iterator[Floats]:
    """Endless multinomial counts with the observed total."""
    while True:
        drawn = sample_int(len(shares), round(observed.sum()), True, shares)
        yield np.bincount(drawn - 1, minlength=len(shares)).astype(float)


def random_tables(observed: Floats) -> Iterator[Floats]:
    """Endless tables with the observed margins, by Patefield (1981), Applied Statistics 30, 91-97.

    Row by row, each cell is hypergeometric given those before it.
    """
    rows, columns = (np.rint(observed.sum(axis)).astype(int).tolist() for axis in (1, 0))
    while True:
        table, left = [], columns
        for wanted in rows[:-1]:
            row, pool = [], sum(left)
            for available in left[:-1]:
                row.append(_hypergeometric(wanted, available, pool) if pool else 0)
                wanted, pool = wanted - row[-1], pool - available
            table.append([*row, wanted])
            left = [total - taken for total, taken in zip(left, table[-1], strict=True)]
        yield np.array([*table, left], float)


def _hypergeometric(drawn: int, marked: int, pool: int) -> int:
    """By inversion, adding the counts from the mean outwards: one up, one down, and so on."""
    with drawing:
        u = live_stream().uniforms(1)[0]
    start, others = int(drawn * (marked / pool) + 0.5), pool - marked
    ups = range(start + 1, min(drawn, marked) + 1)
    downs = range(start, max(0, drawn - others) - 1, -1)
    total = _log_choose(pool, drawn)
    for pair in zip_longest(downs, ups):
        for count in pair:
            if count is not None:
                u -= exp(_log_choose(marked, count) + _log_choose(others, drawn - count) - total)
                if u <= 0:
                    return count
    return start


def _log_choose(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)
