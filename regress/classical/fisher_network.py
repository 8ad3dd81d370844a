"""The exact p-value of a table larger than 2 by 2, after Mehta and Patel (1983), JASA 78, 427-434.

Given the margins, a table is the less probable the larger its weight, the sum of the log
factorials of its cells. Tables are built a column at a time. Partial tables that leave the same
row totals at the same weight are merged, and one is settled as soon as even its lightest
completion would be as heavy as the observed table.
"""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import gammaln

from regress.base.values import Floats
from regress.errors import DataError

Counts = NDArray[np.int64]

# How many columns and partial tables may be listed in all, and how many at once.
MAX_STEPS = 20_000_000
_MAX_HELD = 2_000_000
_BATCH = 2**13
_TIE = 1e-7


class _Partial(NamedTuple):
    """Partial tables: the row totals left, the weight still lacking, and the probability."""

    left: Counts
    lacking: Floats
    chance: Floats


def exact_p_value(table: Counts) -> float:
    """The chance of a table no more probable than this one, which has no empty row or column."""
    table = table if len(table) <= table.shape[1] else table.T
    columns, rows = np.sort(table.sum(axis=0)), np.sort(table.sum(axis=1))
    _check_held(rows.sum())
    search = _Search(gammaln(np.arange(1.0, rows.sum() + 2)))
    weight = search.log_factorial[table].sum()
    tables = _Partial(rows[None], np.array([weight - _TIE]), np.ones(1))
    for done, total in enumerate(columns[:-1], 1):
        starts = _starts(tables.left)
        # A sample of the work tells at once if it is hopeless.
        sample = tables.left[starts[:: len(starts) // 16 + 1]]
        search.foresee(len(_next_columns(sample, total)[0]) * len(starts) / len(sample))
        most_columns = math.comb(total + len(rows) - 1, len(rows) - 1)
        cuts = [*starts[:: max(_BATCH // most_columns, 1)], len(tables.left)]
        grown: list[_Partial] = []
        for start, stop in pairwise(cuts):
            batch = _Partial(*(part[start:stop] for part in tables))  # type: ignore[arg-type]
            grown.append(search.extend(batch, total, columns[done:]))
            if sum(len(each.left) for each in grown) > _MAX_HELD:
                grown = [_merged(grown)]
                _check_held(2 * len(grown[0].left))
        tables = _merged(grown)
        if len(tables.left) == 0:
            break
    return min(search.settled, 1)


@dataclass
class _Search:
    log_factorial: Floats
    settled: float = 0
    steps: int = 0

    def foresee(self, steps: float) -> None:
        """Refuse the table if this many more steps would be too many."""
        _check_held(math.inf if self.steps + steps > MAX_STEPS else 0)

    def extend(self, tables: _Partial, total: int, later: Counts) -> _Partial:
        """Add a column of this total in every way, and keep the tables that are not settled."""
        logs, starts = self.log_factorial, _starts(tables.left)
        left, stops = tables.left[starts], np.append(starts[1:], len(tables.left))
        node, cells = _next_columns(left, total)
        rest, weight = left[node] - cells, logs[cells].sum(axis=1)
        last_weight = logs[rest].sum(axis=1)
        margins = logs[total] + logs[later.sum()] - logs[total + later.sum()]
        chance = np.exp(logs[left].sum(axis=1)[node] + margins - weight - last_weight)
        reach = weight + (last_weight if len(later) == 1 else _least_weight(rest, later))
        # Complex numbers sort by their real parts first, so one search serves every node.
        owner = np.repeat(np.arange(len(starts)), stops - starts)
        first_open = np.searchsorted(owner + 1j * tables.lacking, node + 1j * reach, side="right")
        running = pd.Series(tables.chance).groupby(owner).cumsum().to_numpy()
        self.settled += float(chance @ (running[first_open - 1] * (first_open > starts[node])))
        counts = (stops[node] - first_open) * (len(later) > 1)
        self.steps += len(node) + counts.sum()
        self.foresee(0)
        _check_held(counts.sum())
        old, new = _runs(first_open, counts), np.repeat(np.arange(len(node)), counts)
        lacking = tables.lacking[old] - weight[new]
        return _Partial(np.sort(rest[new]), lacking, tables.chance[old] * chance[new])


def _runs(firsts: Counts, lengths: Counts) -> Counts:
    """Runs of consecutive numbers, end to end."""
    return np.arange(lengths.sum()) + np.repeat(firsts - np.cumsum(lengths) + lengths, lengths)


def _next_columns(left: Counts, total: int) -> tuple[Counts, Counts]:
    """Every column with this total that fits within a row of `left`, and which row that is."""
    parent, wanted = np.arange(len(left)), np.full(len(left), total)
    cells: list[Counts] = []
    for row in range(left.shape[1] - 1):
        fewest = np.maximum(wanted - left[:, row + 1 :].sum(axis=1)[parent], 0)
        choices = np.minimum(wanted, left[parent, row]) - fewest + 1
        _check_held(choices.sum())
        cell = _runs(fewest, choices)
        cells = [*(np.repeat(each, choices) for each in cells), cell]
        parent, wanted = np.repeat(parent, choices), np.repeat(wanted, choices) - cell
    return parent, np.array([*cells, wanted]).T


def _merged(parts: list[_Partial]) -> _Partial:
    """The distinct partial tables, in order of their row totals and then of what they lack."""
    left, lacking, chance = map(np.concatenate, zip(*parts, strict=True))
    if len(left) == 0:
        return parts[0]
    keys = np.column_stack([np.rint(lacking * (100 / _TIE)).astype(np.int64), left[:, 1:]])
    order = np.lexsort(keys.T)
    starts = _starts(keys[order])
    return _Partial(
        left[order[starts]], lacking[order[starts]], np.add.reduceat(chance[order], starts)
    )


def _starts(rows: Counts) -> Counts:
    """Where each run of equal rows starts."""
    return np.flatnonzero(np.append(True, (rows[1:] != rows[:-1]).any(axis=1)))


def _least_weight(left: Counts, columns: Counts) -> Floats:
    """A lower bound on the weight of a table with these margins.

    The sum of ``cell * log(expected)`` is the same for all such tables, and ``log(cell!)`` less
    that term is least at the whole part of the expected count.
    """
    bound = np.zeros(len(left))
    for total in columns:
        expected = np.maximum(left * (total / columns.sum()), 1e-300)
        mode = np.floor(expected)
        bound += (gammaln(mode + 1) + (expected - mode) * np.log(expected)).sum(axis=1)
    return bound


def _check_held(count: float) -> None:
    if count > _MAX_HELD:
        raise DataError(
            "the table is too large for the exact test, which would have to list more than "
            f"{MAX_STEPS:,} partial tables, or {_MAX_HELD:,} at once. "
            "Pass simulate_p_value=True, or use chisq_test()."
        )
