"""The rows to fit and the rows to judge by (rsample)."""

import math
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from regress.arguments import checked_level
from regress.base.labels import TEXT_ROWS
from regress.base.values import Positions
from regress.design.table import as_frame
from regress.errors import ArgumentError, DataError
from regress.resampling.tidymodels.stratifying import strata_of
from regress.results.records import Record
from regress.rng.sampling import sample_int
from regress.tables.tidy import numbered


@dataclass(frozen=True, eq=False, repr=False)
class Split(Record):
    """Two parts of `data` (rsample's ``rsplit``). `in_id` has the rows to fit, from 1."""

    data: pd.DataFrame
    # The rows to fit, from 0. A fold keeps just those that it leaves out.
    _fitted: Positions | None
    _held: Positions | None = None
    _roles: str = "Analysis/Assess"

    _computed: ClassVar[tuple[str, ...]] = ("in_id",)

    @property
    def in_id(self) -> Positions:
        """The positions of the rows to fit, from 1."""
        return (self._others(self._held) if self._fitted is None else self._fitted) + 1

    @property
    def held_out(self) -> Positions:
        """The positions of the other rows, from 0."""
        return self._others(self._fitted) if self._held is None else self._held

    def _others(self, rows: Any) -> Positions:
        return np.delete(np.arange(len(self.data)), rows)

    def _parts(self) -> dict[str, str]:
        return {"data": "data", "in_id": "in_id"}

    def rows(self, positions: Positions) -> pd.DataFrame:
        """These rows. As in rsample, they are numbered afresh unless they have names."""
        frame = self.data.take(positions)
        is_counted = frame.index.dtype.kind in "iu" and not frame.attrs.get(TEXT_ROWS)
        return numbered(frame) if is_counted else frame

    def sizes(self) -> str:
        """How many rows each part has."""
        return f"{len(self.in_id)}/{len(self.held_out)}"

    def __repr__(self) -> str:
        return f"<{self._roles}/Total>\n<{self.sizes()}/{len(self.data)}>"


def initial_split(
    data: Any, prop: float = 0.75, strata: str | None = None, breaks: int = 4, pool: float = 0.1
) -> Split:
    """Split the rows at random into a training and a test set (rsample's ``initial_split``).

    Parameters
    ----------
    data : data frame
    prop : float
        The share for training, rounded down.
    strata : str, optional
        A column whose groups are each split in that proportion.
    breaks : int
        Into how many quantile groups a numeric `strata` is cut.
    pool : float
        The rows of a group with a smaller share than this join the other groups at random.

    Returns
    -------
    Split
        For `training`, `testing` and `last_fit`.

    Examples
    --------
    >>> initial_split(data("cars"), prop=0.8)
    <Training/Testing/Total>
    <40/10/50>
    """
    frame, share = own_copy(data), checked_level("prop", prop)
    groups = strata_of(frame, strata, breaks, pool)
    picks = [rows[drawn(len(rows), math.floor(len(rows) * share))] for rows in groups]
    chosen = picks[0] if strata is None else np.concatenate([np.sort(each) for each in picks])
    if not len(chosen):
        raise DataError(f"prop={share:g} of {len(frame)} rows leaves none for training.")
    return Split(frame, chosen, None, "Training/Testing")


def drawn(n: int, size: int, replace: bool = False) -> Positions:
    """R's ``sample.int``, from 0."""
    return np.atleast_1d(sample_int(n, size, replace)).astype(np.intp) - 1


def own_copy(data: Any) -> pd.DataFrame:
    """The data as it is now, which later changes to the user's frame do not reach."""
    frame = as_frame(data)
    if not len(frame):
        raise DataError("data has no rows to split.")
    return frame.copy()


def checked_split(x: Any, verb: str) -> Split:
    """`x`, if it is one split."""
    if not isinstance(x, Split):
        raise ArgumentError(
            f'{verb}() takes the result of initial_split(), or one of folds["splits"], not a '
            f"{type(x).__name__}."
        )
    return x


def training(x: Split) -> pd.DataFrame:
    """The rows to fit (rsample's ``training``).

    Parameters
    ----------
    x : result of `initial_split`

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> len(training(initial_split(data("cars"))))
    37
    """
    return checked_split(x, "training").rows(x.in_id - 1)


def testing(x: Split) -> pd.DataFrame:
    """The rows that are held back (rsample's ``testing``).

    Parameters
    ----------
    x : result of `initial_split`

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> len(testing(initial_split(data("cars"))))
    13
    """
    return checked_split(x, "testing").rows(x.held_out)


# pytest would take it for a test in any test module that imports it.
testing.__test__ = False  # type: ignore[attr-defined]


def analysis(x: Split) -> pd.DataFrame:
    """The rows that a resample fits (rsample's ``analysis``).

    Parameters
    ----------
    x : one of the ``["splits"]`` of `vfold_cv` or `bootstraps`

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> len(analysis(vfold_cv(data("cars"))["splits"][0]))
    45
    """
    return training(checked_split(x, "analysis"))


def assessment(x: Split) -> pd.DataFrame:
    """The rows that a resample leaves out (rsample's ``assessment``).

    Parameters
    ----------
    x : one of the ``["splits"]`` of `vfold_cv` or `bootstraps`

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> len(assessment(vfold_cv(data("cars"))["splits"][0]))
    5
    """
    return testing(checked_split(x, "assessment"))
