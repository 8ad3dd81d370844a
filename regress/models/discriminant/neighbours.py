"""``knn``. Its use of random numbers is read off R's, in fixtures/models/discriminant.R."""

from typing import Any

import numpy as np
import pandas as pd

from regress import rng
from regress.arguments import checked_count
from regress.base.arrays.shapes import read_matrix
from regress.base.conversion import as_value
from regress.base.factors import as_factor
from regress.errors import DataError

# For more than one neighbour, squared distances within this share of each other are tied.
_FUZZ = 1e-4


def knn(train: Any, test: Any, cl: Any, k: int = 1) -> pd.Categorical:
    """The commonest class among each test row's nearest neighbours (R's ``knn``, from class).

    Parameters
    ----------
    train, test : matrix or data frame
        Distances are Euclidean, so scale the columns first. A vector `test` is one row.
    cl : vector
        The class of each row of `train`.
    k : int
        All rows as near as the k-th vote. R's random stream decides a tied vote.

    Examples
    --------
    >>> show(knn(cbind([1, 2, 9]), cbind([3, 8]), ["a", "a", "b"]))
    [1] a b
    Levels: a b
    """
    known, asked = read_matrix(train, "train").values, read_matrix(test, "test").values
    asked = asked.T if np.ndim(test) < 2 else asked
    classes, count = as_factor(as_value(cl, "cl"))[0], checked_count("k", k, 1, len(known))
    if len(classes.values) != len(known):
        raise DataError(f"train has {len(known)} rows, but cl has {len(classes.values)} values.")
    if asked.shape[1] != known.shape[1]:
        raise DataError(f"train has {known.shape[1]} columns, but test has {asked.shape[1]}.")
    if not (np.isfinite(known).all() and np.isfinite(asked).all() and classes.values.min() >= 0):
        raise DataError("knn() takes no missing or infinite values.")
    winners = []
    for row in asked:
        # Added in order, as the last bit decides whether two distances tie.
        squares = np.cumsum((known - row) ** 2, axis=1)[:, -1]
        is_near = squares <= np.partition(squares, count - 1)[count - 1] * (1 + _FUZZ * (count > 1))
        winners.append(_winner(np.bincount(classes.values[is_near], minlength=len(classes.levels))))
    return pd.Categorical.from_codes(winners, list(classes.levels))


def _winner(votes: Any) -> int:
    """Each class that equals the lead so far takes it with an equal chance."""
    winner, most, ties = 0, 0, 1
    for number, count in enumerate(votes.tolist()):
        if count > most:
            winner, most, ties = number, count, 1
        elif count == most:
            ties += 1
            winner = number if np.ravel(rng.runif(1))[0] < 1 / ties else winner
    return winner
