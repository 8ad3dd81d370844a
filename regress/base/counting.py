"""Factorials, combinations and counts."""

import itertools
import math
from typing import Any

import numpy as np
from scipy import special

from regress.arguments import checked_count, flag
from regress.base.arrays.loops import sapply
from regress.base.elements import elements, matrix_shape, numbers_of
from regress.base.labels import as_result, like, shaped
from regress.base.limits import check_size
from regress.base.maths import warning_of_nan
from regress.base.operators import recycle
from regress.base.registry import Reach
from regress.base.sharing import for_python, shared
from regress.base.values import Factor, Vector, length, take
from regress.results.display import PlainList
from regress.results.labelled import NamedMatrix


@shared("choose", reach=Reach.ROW)
def choose(n: Vector, k: Vector) -> Any:
    """The number of ways to choose `k` things from `n` (R's ``choose``).

    Examples
    --------
    >>> choose(5, 2)
    10.0
    """
    top, count = recycle(numbers_of(n, "n"), np.round(numbers_of(k, "k")))
    # scipy leaves a negative n undefined, where the falling product is not.
    sign, mirrored = np.where(top < 0, (-1.0) ** count, 1), np.where(top < 0, count - top - 1, top)
    ways = np.where(count < 0, 0, sign * special.binom(mirrored, count))
    ways = np.where(top == np.round(top), np.round(ways), ways)
    return like(n, ways) if len(ways) == length(elements(n)) else ways


@shared("factorial", reach=Reach.ROW)
def factorial(x: Vector) -> Any:
    """The product of the numbers from 1 to `x`, as a double (R's ``factorial``).

    Examples
    --------
    >>> factorial(5)
    120.0
    """
    return like(x, warning_of_nan("factorial", special.gamma, numbers_of(x) + 1))


@shared("gamma", reach=Reach.ROW)
def gamma(x: Vector) -> Any:
    """The gamma function (R's ``gamma``). The family of models is `Gamma`.

    Examples
    --------
    >>> gamma(5)
    24.0
    """
    return like(x, warning_of_nan("gamma", special.gamma, numbers_of(x)))


@shared("lgamma", reach=Reach.ROW)
def lgamma(x: Vector) -> Any:
    """The logarithm of the size of the gamma function (R's ``lgamma``).

    Examples
    --------
    >>> show(lgamma(200))
    [1] 857.9337
    """
    return like(x, special.gammaln(numbers_of(x)))


@for_python
def combn(x: Vector, m: int, FUN: Any = None, simplify: bool = True) -> Any:
    """A column for each way to choose `m` elements; a number stands for 1 to it (R's ``combn``).

    `FUN` is called on each choice, and ``simplify=False`` gives a list.

    Examples
    --------
    >>> combn(3, 2)
         [,1] [,2] [,3]
    [1,]    1    1    2
    [2,]    2    3    3
    """
    value = elements(x)
    if isinstance(value, np.ndarray) and len(value) == 1:
        check_size(count := checked_count("x", value))
        value = np.arange(1, count + 1)
    size = checked_count("m", m, 0, length(value))
    check_size(size * special.binom(length(value), size))
    chosen = itertools.chain.from_iterable(itertools.combinations(range(length(value)), size))
    cells = take(value, np.fromiter(chosen, np.intp))
    count = math.comb(length(value), size)
    if FUN is None and flag("simplify", simplify):
        return shaped(cells, (size, count))
    choices = [as_result(take(cells, slice(j * size, (j + 1) * size))) for j in range(count)]
    return sapply(
        PlainList(choices), (lambda each: each) if FUN is None else FUN, simplify=simplify
    )


@for_python
def tabulate(bin: Vector, nbins: int | None = None) -> np.ndarray:
    """How often each whole number from 1 to `nbins`, or each level, occurs (R's ``tabulate``).

    Examples
    --------
    >>> show(tabulate([1, 3, 3]))
    [1] 1 0 2
    """
    value = elements(bin, "bin")
    codes = value.values + 1.0 if isinstance(value, Factor) else np.trunc(numbers_of(value, "bin"))
    count = np.nanmax(codes, initial=1) if nbins is None else checked_count("nbins", nbins)
    check_size(count)
    return np.bincount(codes[(codes >= 1) & (codes <= count)].astype(int) - 1, minlength=int(count))


@for_python
def embed(x: Vector, dimension: int = 1) -> NamedMatrix:
    """A vector beside its own lags, in `dimension` columns (R's ``embed``).

    Examples
    --------
    >>> embed([1, 2, 3], 2)
         [,1] [,2]
    [1,]    2    1
    [2,]    3    2
    """
    height, width = matrix_shape(x) or (length(elements(x)), 1)
    lags = checked_count("dimension", dimension, 1, height)
    check_size((height - lags + 1) * lags * width)
    starts = (np.arange(lags)[::-1, None] + height * np.arange(width)).ravel()
    cells = take(elements(x), (starts[:, None] + np.arange(height - lags + 1)).ravel())
    return shaped(cells, (height - lags + 1, lags * width))  # type: ignore[no-any-return]
