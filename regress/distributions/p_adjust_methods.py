"""P-values adjusted for multiple comparisons."""

from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from regress.arguments import number_array
from regress.distributions.elementwise import shaped_like
from regress.errors import ArgumentError, choose, listing
from regress.numerics.triangle import Floats

# Hommel's method takes time in the square of the number of comparisons.
_HOMMEL_LIMIT = 50_000


def p_adjust(p: ArrayLike, method: str = "holm", n: int | None = None) -> Any:
    """Adjust p-values for multiple comparisons (R's ``p.adjust``).

    Parameters
    ----------
    p : array_like
        The p-values. Missing ones stay in place and do not count as comparisons.
    method : {"holm", "hochberg", "hommel", "bonferroni", "BH", "BY", "fdr", "none"}
        The first four control the family-wise error rate; "BH" (or "fdr") and "BY" control
        the false discovery rate. "hommel" takes at most 50,000 comparisons.
    n : int, optional
        The number of comparisons, if there were more than `p` holds.

    Returns
    -------
    float, ndarray, Series or DataFrame
        Shaped and labelled as `p` is.

    Examples
    --------
    >>> p_adjust([0.01, 0.04, 0.03])
    array([0.03, 0.06, 0.06])
    """
    adjust = _METHODS[choose("method", method, ADJUSTMENT_METHODS)]
    values = np.array(number_array("p", p))
    present = ~np.isnan(values)
    known = values[present]
    if (impossible := known[(known < 0) | (known > 1)]).size:
        raise ArgumentError(f"p-values must be from 0 to 1, but p holds {listing(impossible)}.")
    count = len(known) if n is None else n
    if not isinstance(count, Real) or count % 1 != 0 or float(count) < len(known):
        raise ArgumentError(
            f"n must be a whole number, at least the {len(known)} p-values given, not {n!r}."
        )
    order = np.argsort(known)
    known[order] = np.minimum(adjust(known[order], int(float(count))), 1)
    values[present] = known
    return shaped_like(p, values)


def _holm(p: Floats, n: int) -> Floats:
    return np.maximum.accumulate((n - np.arange(len(p))) * p)


def _hochberg(p: Floats, n: int) -> Floats:
    return _step_up((n - np.arange(len(p))) * p)


def _benjamini_hochberg(p: Floats, n: int) -> Floats:
    return _step_up(n / np.arange(1, len(p) + 1) * p)


def _benjamini_yekutieli(p: Floats, n: int) -> Floats:
    harmonic_sum = float(special.digamma(n + 1) + np.euler_gamma)
    return harmonic_sum * _benjamini_hochberg(p, n)


def _hommel(p: Floats, n: int) -> Floats:
    """The largest Simes p-value of any set of hypotheses that holds each one (Wright, 1992)."""
    if n > _HOMMEL_LIMIT:
        raise ArgumentError(
            f"Hommel's method takes at most {_HOMMEL_LIMIT:,} comparisons, not {n:,}. "
            'Use method="hochberg", which is almost as powerful.'
        )
    padded, ranks = np.append(p, np.ones(n - len(p))), np.arange(1.0, n + 1)
    adjusted = p.copy()
    for size in range(2, n + 1):
        simes = (size * padded[-size:] / ranks[:size]).min()
        np.maximum(adjusted, np.minimum(size * p, simes), out=adjusted)
    return adjusted


def _step_up(bounds: Floats) -> Floats:
    return np.minimum.accumulate(bounds[::-1])[::-1]


# Each takes the p-values in increasing order.
_METHODS: dict[str, Callable[[Floats, int], Floats]] = {
    "holm": _holm,
    "hochberg": _hochberg,
    "hommel": _hommel,
    "bonferroni": lambda p, n: n * p,
    "BH": _benjamini_hochberg,
    "BY": _benjamini_yekutieli,
    "fdr": _benjamini_hochberg,
    "none": lambda p, _: p,
}
ADJUSTMENT_METHODS = tuple(_METHODS)
