"""The older interface to the best subsets, which *Linear Models with R* first used."""

from string import ascii_uppercase
from typing import Any

import numpy as np

from regress.arguments import checked_count, flag
from regress.errors import ArgumentError, DataError, choose
from regress.models.subsets.regsubsets import is_matrix, regsubsets
from regress.printing.numbers import round_decimals
from regress.results.display import NamedList
from regress.results.labelled import NamedMatrix, NamedVector

_MEASURES = {"Cp": "cp", "adjr2": "adjr2", "r2": "rsq"}
_SYMBOLS = "123456789" + ascii_uppercase[:22]


def leaps(
    x: Any,
    y: Any,
    wt: Any = None,
    int: bool = True,
    method: str = "Cp",
    nbest: float = 10,
    names: Any = None,
) -> NamedList:
    """The best subsets of each size, with one measure of each (leaps' ``leaps``).

    Parameters
    ----------
    x : matrix or data frame of numbers
        At most 31 independent columns; `regsubsets` takes more.
    y, wt : vector
        The response, and any weights.
    int : bool
        Whether there is an intercept.
    method : {"Cp", "adjr2", "r2"}
    nbest : int
        How many subsets of each size to keep.
    names : list of str, optional
        For the columns, which are otherwise 1 to 9 and then A to V.

    Returns
    -------
    NamedList
        With the parts `which`, `label`, `size` and the measure.

    Examples
    --------
    >>> swiss = data("swiss")
    >>> show(leaps(swiss.iloc[:, 1:], swiss["Fertility"], nbest=1)["Cp"])
    [1] 35.204895 18.486158  8.178162  5.032800  6.000000
    """
    method, intercept = choose("method", method, list(_MEASURES)), flag("int", int)
    if not is_matrix(x) or np.ndim(x) != 2 or np.shape(x)[1] > len(_SYMBOLS):
        raise ArgumentError("leaps() takes a matrix of at most 31 columns; use regsubsets().")
    width = np.shape(x)[1]
    labels = list(_SYMBOLS[:width]) if names is None else [str(name) for name in names]
    if len(labels) != width:
        raise ArgumentError(f"names needs one for each of the {width} columns of x.")
    count = checked_count("nbest", nbest, 1)
    subsets = regsubsets(x, y, weights=wt, nbest=count, nvmax=None, intercept=intercept)
    if subsets._dependent:
        raise DataError("leaps() needs independent columns; use regsubsets().")
    summary = subsets.summary()
    is_in = summary.which.to_numpy()
    parts = {
        "which": NamedMatrix(is_in[:, intercept:], summary.which.index, labels),
        "label": np.array(["(Intercept)"] * intercept + labels),
        "size": is_in.sum(axis=1),
        method: summary[_MEASURES[method]],
    }
    return NamedList(parts)


def labelled_measure(subsets: Any, method: str, verb: str) -> tuple[list[list[str]], Any]:
    """For a result of `leaps`, the numbers of each subset's columns, and its measure."""
    if not (isinstance(subsets, NamedList) and {"which", "size", method} <= {*subsets}):
        raise ArgumentError(f'{verb}() takes the result of leaps(x, y, method="{method}").')
    rows = subsets["which"].to_numpy()
    return [[str(j + 1) for j in np.flatnonzero(row)] for row in rows], subsets[method]


def maxadjr(l: NamedList, best: int = 3) -> NamedVector:  # noqa: E741
    """The largest adjusted R-squared, named by the columns' numbers (faraway's ``maxadjr``).

    Parameters
    ----------
    l : result of ``leaps(x, y, method="adjr2")``
    best : int
        How many subsets.

    Returns
    -------
    NamedVector

    Examples
    --------
    >>> swiss = data("swiss")
    >>> maxadjr(leaps(swiss.iloc[:, 1:], swiss["Fertility"], method="adjr2"))
    1,2,3,4,5   1,3,4,5     3,4,5
        0.671     0.671     0.639
    """
    columns, values = labelled_measure(l, "adjr2", "maxadjr")
    order = np.argsort(-values, kind="stable")[: checked_count("best", best, 1)]
    return NamedVector(round_decimals(values[order], 3), [",".join(columns[i]) for i in order])
