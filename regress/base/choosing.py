"""``ifelse``, ``pmin`` and ``pmax``, which choose element by element."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

import numpy as np

from regress.arguments import flag
from regress.base.elements import as_double, as_whole, elements, is_whole, joined, numbers_of
from regress.base.indexing import pick
from regress.base.labels import check_pairing, like
from regress.base.limits import in_formula
from regress.base.operators import apply_binary, apply_unary, recycle
from regress.base.registry import Reach
from regress.base.sharing import shared
from regress.base.values import Dates, Factor, Vector, as_vector, length, with_array
from regress.errors import ArgumentError


@shared("ifelse", reach=Reach.ROW)
def ifelse(test: Vector, yes: Vector, no: Vector) -> Any:
    """For each element of `test`, that of `yes` or of `no`; NA where it is NA (R's ``ifelse``).

    The result has the names and shape of `test`. numpy and pandas make ``x > 0`` False where `x`
    is missing; ``transform(d, z="ifelse(x > 0, 1, 2)")`` keeps it NA.

    Examples
    --------
    >>> show(ifelse([True, False, None], "yes", "no"))
    [1] "yes" "no"  NA
    """
    condition, branches = numbers_of(test, "test"), [elements(as_double(x)) for x in (yes, no)]
    if any(isinstance(each, Factor) for each in branches):
        raise ArgumentError(
            "ifelse() would turn the factor into its codes; wrap it in as.character(), "
            "or in as.numeric() if the codes are meant."
        )
    check_pairing(test, yes, "yes")
    check_pairing(test, no, "no")
    first, second = (as_vector(each) if isinstance(each, Dates) else each for each in branches)
    if len(condition) and not (length(first) and length(second)):
        raise ArgumentError("ifelse() needs a value for both yes and no.")
    if not len(condition) and not in_formula():
        return like(test, elements(None))
    rows = np.arange(len(condition))
    places = np.where(condition != 0, rows % length(first), length(first) + rows % length(second))
    return like(test, pick(joined([first, second]), np.where(np.isnan(condition), -1, places)))


def _parallel(given: Sequence[Any], choose: np.ufunc) -> Any:
    if not given:
        raise ArgumentError("give at least one vector.")
    for other in given[1:]:
        check_pairing(given[0], other, "a later vector")
    values = [elements(as_double(each)) for each in given]
    result: Any = reduce(choose, recycle(*map(numbers_of, values)))
    if isinstance(values[0], Dates):
        result = with_array(values[0], result)
    elif all(map(is_whole, values)):
        result = as_whole(result)
    return like(given[0], result) if length(result) == length(values[0]) else result


@shared("pmin", reach=Reach.ROW)
def pmin(*values: Vector, na_rm: bool = False) -> Any:
    """The smallest at each position, under the names of the first vector (R's ``pmin``).

    Examples
    --------
    >>> show(pmin([1, 5, 9], 4))
    [1] 1 4 4
    """
    return _parallel(values, np.fmin if flag("na_rm", na_rm) else np.minimum)


@shared("pmax", reach=Reach.ROW)
def pmax(*values: Vector, na_rm: bool = False) -> Any:
    """The largest at each position, under the names of the first vector (R's ``pmax``).

    Examples
    --------
    >>> show(pmax([1, 5, 9], 4))
    [1] 4 5 9
    """
    return _parallel(values, np.fmax if flag("na_rm", na_rm) else np.maximum)


@shared("xor", reach=Reach.ROW)
def xor(x: Vector, y: Vector) -> Any:
    """Whether just one of two conditions is true (R's ``xor``).

    Examples
    --------
    >>> show(xor([True, False, None], True))
    [1] FALSE  TRUE    NA
    """
    result = apply_binary("!=", *(apply_unary("!", elements(each)) for each in (x, y)))
    return like(x, result) if length(result) == length(elements(x)) else result
