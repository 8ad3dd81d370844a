"""From the reference grid to marginal means: which points each mean takes, and their weights."""

from itertools import permutations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from regress.base.conversion import as_value
from regress.base.values import Floats, Positions
from regress.errors import ArgumentError, DataError, choose
from regress.language.syntax import symbols
from regress.marginal.grid import Grid

# The most numbers that a table's linear functions may hold.
MAX_ENTRIES = 25_000_000


class Averages(NamedTuple):
    """Each mean's labels, its combination of the coefficients and its offset."""

    labels: pd.DataFrame
    linear: Floats
    offset: Floats
    by: tuple[str, ...]
    averaged_over: tuple[str, ...]


def average(grid: Grid, names: list[str], by: list[str], weights: Any) -> Averages:
    """The means for each combination of `names` and `by`, over the other variables."""
    nests = _nests(grid)
    # A nested factor has no meaning without the factors that it lies within.
    by = list(dict.fromkeys([p for name in by for p in nests.get(name, []) if p not in by] + by))
    parents = {parent for name in names for parent in nests.get(name, [])}
    inner = (name for name in names if name in nests and name not in parents)
    listed = (each for name in inner for each in (name, *nests[name]))
    kept = [name for name in dict.fromkeys([*listed, *names]) if name not in by] + by
    others = [name for name in grid.axes if name not in kept and grid.size([name]) > 1]
    count, width = grid.size(kept), grid.model.design.width
    check_size(count, width)

    cells, shares = grid.cells(kept), _weights(grid, others, weights)
    exists = np.ones(grid.size(), dtype=bool)
    for name, groups in nests.items():
        is_seen = grid.frequencies([name, *groups]) > 0
        if name in kept:
            exists &= is_seen
        elif _scheme(weights) == "equal":
            # Each group counts alike, however many levels it holds.
            seen = np.bincount(grid.cells(groups), is_seen)[grid.cells(groups)]
            shares = shares * is_seen / np.maximum(seen, 1)
        elif _scheme(weights) != "cells":
            raise ArgumentError(
                f"{name} is nested in {', '.join(groups)}, and averages over a nested factor "
                'take weights="equal" or "cells" only.'
            )
    totals = np.bincount(cells, shares)
    shares = shares / np.where(totals > 0, totals, 1)[cells]

    rows, grid_offset = grid.design_rows()
    linear = np.zeros((count, width))
    for stretch, block in rows.blocks():
        np.add.at(linear, cells[stretch], block * shares[stretch, None])
    # A mean of no points has no value; an offset of NaN marks it as not estimable.
    offset = np.where(totals > 0, np.bincount(cells, shares * grid_offset), np.nan)

    shown = np.unique(cells[exists])
    labels = grid.labels({name: places[shown] for name, places in grid.crossed(kept).items()})
    if not kept:
        labels = pd.DataFrame({"1": pd.Categorical(["overall"])})
    others.sort(key=lambda name: -len(nests.get(name, [])))
    return Averages(labels, linear[shown], offset[shown], tuple(by), tuple(others))


def check_size(rows: int, width: int) -> None:
    """Refuse a table whose linear functions would not fit in memory."""
    if rows * width > MAX_ENTRIES:
        raise DataError(
            f"the table would have {rows:,} rows, and the limit for this model is "
            f"{MAX_ENTRIES // width:,}. Choose fewer levels with at=, or split them with by=."
        )


def _scheme(weights: Any) -> str | None:
    schemes = ("equal", "proportional", "outer", "cells", "flat")
    return choose("weights", weights, schemes) if isinstance(weights, str) else None


def _weights(grid: Grid, others: list[str], weights: Any) -> Floats:
    """The weight of each point within its mean, up to a constant."""
    scheme = _scheme(weights)
    if scheme is None:
        given, count = as_value(weights, "weights"), grid.size(others)
        numbers = given.astype(float) if isinstance(given, np.ndarray) else np.zeros(0)
        if len(numbers) != count or not (numbers.min() >= 0 and 0 < numbers.max() < np.inf):
            raise ArgumentError(
                f"weights must be a name, or {count} numbers that are not negative: one for each "
                "combination of the levels averaged over."
            )
        return numbers[grid.cells(others)]
    if scheme == "equal" or not others:
        return np.ones(grid.size())
    if scheme == "proportional":
        return grid.frequencies(others)
    if scheme == "outer":
        return np.asarray(np.prod([grid.frequencies([name]) for name in others], axis=0))
    counts = grid.frequencies(list(grid.axes))
    return counts if scheme == "cells" else (counts > 0).astype(float)


def _nests(grid: Grid) -> dict[str, list[str]]:
    """The factors within which each nested factor lies, by the formula or by the data."""
    terms = grid.model.terms
    in_terms = [{n for i in term for n in symbols(terms.variables[i])} for term in terms.terms]
    factors = {
        name: axis.observed
        for name, axis in grid.axes.items()
        if axis.observed is not None
        and grid.size([name]) > 1
        and any(name in term for term in in_terms)
    }
    within = [
        (inner, outer)
        for inner, outer in permutations(factors, 2)
        if all(outer in term for term in in_terms if inner in term)
        or _determines(factors[inner], factors[outer])
    ]
    nests: dict[str, list[str]] = {}
    for inner, outer in within:
        if (outer, inner) not in within:
            nests.setdefault(inner, []).append(outer)
    return nests


def _determines(inner: Positions, outer: Positions) -> bool:
    """Whether each level of `inner` occurs with one level of `outer` only."""
    partner = np.zeros(inner.max() + 2, np.intp)
    partner[inner] = outer
    return bool((partner[inner] == outer).all())
