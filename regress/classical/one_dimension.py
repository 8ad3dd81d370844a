"""``optimize``."""

from collections.abc import Callable
from typing import Any

from regress.arguments import checked_amount, finite_numbers, flag, one_number
from regress.classical.uniroot import TOLERANCE
from regress.errors import ArgumentError
from regress.results.display import NamedList


def optimize(
    f: Callable[..., Any],
    interval: Any = None,
    *args: Any,
    lower: float | None = None,
    upper: float | None = None,
    maximum: bool = False,
    tol: float = TOLERANCE,
    **options: Any,
) -> NamedList:
    """The least value of a function of one number, by Brent's method (R's ``optimize``).

    Parameters
    ----------
    f : callable
    interval, lower, upper
        Where to search: both ends, or each by name.
    *args, **options
        Passed on to `f`.
    maximum : bool
    tol : float

    Returns
    -------
    NamedList
        The place, as ``minimum`` or ``maximum``, and the ``objective`` there.

    Examples
    --------
    >>> show(optimize(lambda x: (x - 2) ** 2, [0, 5])["minimum"])
    [1] 2
    """
    from scipy.optimize import fminbound

    ends = [] if interval is None else finite_numbers("interval", interval).tolist()
    low = one_number("lower", min(ends, default=None) if lower is None else lower)
    high = one_number("upper", max(ends, default=None) if upper is None else upper)
    if not (callable(f) and low < high):
        raise ArgumentError("optimize() takes a function, and an interval with two different ends.")
    sign = -1 if flag("maximum", maximum) else 1

    def height(x: float) -> float:
        return sign * one_number("the value of f", f(float(x), *args, **options))

    best = float(fminbound(height, low, high, xtol=checked_amount("tol", tol, zero_ok=False)))
    return NamedList(
        {"maximum" if maximum else "minimum": best, "objective": f(best, *args, **options)}
    )
