"""Sets of splits: ``vfold_cv`` and ``bootstraps``."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from regress.arguments import checked_count
from regress.errors import ArgumentError, DataError
from regress.resampling.strata import members
from regress.resampling.tidymodels.splits import Split, drawn, own_copy
from regress.resampling.tidymodels.stratifying import strata_of
from regress.results.records import Record
from regress.settings import settings

# The most rows that the splits of one set may list between them.
MAX_POSITIONS = 200_000_000
MAX_SPLITS = 100_000


@dataclass(frozen=True, eq=False, repr=False)
class Resamples(Record):
    """Splits of the same data, and their labels (rsample's ``rset``). Repeats have an `id2`."""

    splits: list[Split]
    id: list[str]
    id2: list[str] | None
    _title: str

    def __len__(self) -> int:
        return len(self.splits)

    @property
    def labels(self) -> dict[str, list[str]]:
        """The columns that name each split."""
        return {"id": self.id, "id2": self.id2} if self.id2 else {"id": self.id}

    def text(self, more: Mapping[str, Sequence[str]]) -> str:
        """The tibble that R prints, with `more` columns of lists where they fit."""
        count = len(self) if len(self) <= 20 else 10
        splits = [f"<split [{each.sizes()}]>" for each in self.splits[:count]]
        columns = [["", "", *(str(i + 1).rjust(len(str(count))) for i in range(count))]]
        columns.append(["splits", "<list>", *splits])
        columns += [[name, "<chr>", *cells[:count]] for name, cells in self.labels.items()]
        whole = [[name, "<list>", *cells[:count]] for name, cells in more.items()]
        columns += [[cell.replace(" [", "> [").split(" [")[0] for cell in each] for each in whole]
        for j, column in enumerate(whole, len(columns) - len(whole)):
            wider = [*columns[:j], column, *columns[j + 1 :]]
            columns = wider if len(_lines(wider)[0]) <= settings.width else columns
        heading = f"# {self._title} \n# A tibble: {len(self)} \N{MULTIPLICATION SIGN} "
        rest = [f"# \N{INFORMATION SOURCE} {len(self) - count} more rows"] * (count < len(self))
        return "\n".join([f"{heading}{len(columns) - 1}", *_lines(columns), *rest])

    def __repr__(self) -> str:
        return self.text({})


def _lines(columns: list[list[str]]) -> list[str]:
    padded = [[cell.ljust(max(map(len, column))) for cell in column] for column in columns]
    return [" ".join(row) for row in zip(*padded, strict=True)]


def _numbered(stem: str, count: int) -> list[str]:
    return [f"{stem}{i + 1:0{len(str(count))}}" for i in range(count)]


def _check_size(splits: int, positions: int) -> None:
    if splits > MAX_SPLITS or positions > MAX_POSITIONS:
        raise ArgumentError(
            f"{splits:,} splits would list {positions:,} rows; the limits are {MAX_SPLITS:,} and "
            f"{MAX_POSITIONS:,}. Ask for fewer."
        )


def vfold_cv(
    data: Any,
    v: int = 10,
    repeats: int = 1,
    strata: str | None = None,
    breaks: int = 4,
    pool: float = 0.1,
) -> Resamples:
    """Deal the rows at random into folds for cross-validation (rsample's ``vfold_cv``).

    Parameters
    ----------
    data : data frame
    v : int
        The number of folds.
    repeats : int
        How many times to deal.
    strata, breaks, pool
        As in `initial_split`.

    Returns
    -------
    Resamples
        For `fit_resamples`.

    Examples
    --------
    >>> vfold_cv(data("cars"), v=2)
    #  2-fold cross-validation
    # A tibble: 2 × 2
      splits          id
      <list>          <chr>
    1 <split [25/25]> Fold1
    2 <split [25/25]> Fold2
    """
    frame, count = own_copy(data), checked_count("v", v, 2)
    times = checked_count("repeats", repeats, 1)
    if count >= len(frame):
        raise ArgumentError(
            f"v must be less than the {len(frame)} rows. To leave out one at a time use cv_glm()."
        )
    _check_size(count * times, len(frame) * times)
    splits = []
    for _ in range(times):
        folds = np.empty(len(frame), np.intp)
        for rows in strata_of(frame, strata, breaks, pool):
            folds[rows] = drawn(len(rows), len(rows)) % count
        if folds.max() < count - 1:
            raise DataError(f"no stratum has a row for each of {count} folds; lower v.")
        splits += [Split(frame, None, rows) for rows in members(folds)]
    title = f" {count}-fold cross-validation" + f" repeated {times} times" * (times > 1)
    title += " using stratification" * (strata is not None)
    if times == 1:
        return Resamples(splits, _numbered("Fold", count), None, title)
    rounds = [label for label in _numbered("Repeat", times) for _ in range(count)]
    return Resamples(splits, rounds, _numbered("Fold", count) * times, title)


def bootstraps(
    data: Any, times: int = 25, strata: str | None = None, breaks: int = 4, pool: float = 0.1
) -> Resamples:
    """Resamples with replacement, each judged by the rows it lacks (rsample's ``bootstraps``).

    Parameters
    ----------
    data : data frame
    times : int
    strata, breaks, pool
        As in `initial_split`.

    Returns
    -------
    Resamples
        For `fit_resamples`.

    Examples
    --------
    >>> bootstraps(data("cars"), times=2)["id"]
    ['Bootstrap1', 'Bootstrap2']
    """
    frame, count = own_copy(data), checked_count("times", times, 1)
    _check_size(count, len(frame) * count)
    groups = strata_of(frame, strata, breaks, pool)
    picks = [g[drawn(len(g), len(g) * count, replace=True)].reshape(count, -1) for g in groups]
    chosen = picks[0] if strata is None else np.hstack([np.sort(each) for each in picks])
    title = "Bootstrap sampling" + " using stratification" * (strata is not None)
    splits = [Split(frame, rows) for rows in chosen]
    return Resamples(splits, _numbered("Bootstrap", count), None, title)
