"""``corAR1``, ``corARMA`` and the other ways to ask for a correlation structure."""

from typing import Any

import numpy as np

from regress.arguments import checked_count, finite_numbers, flag, one_number
from regress.errors import ArgumentError
from regress.models.correlated.correlations import (
    Arma,
    Continuous,
    Correlation,
    Exchangeable,
    FirstOrder,
)
from regress.models.correlated.forms import Form

_MAX_ORDER = 24


def _single(
    kind: type[Correlation], value: Any, form: Any, fixed: Any, floor: float
) -> Correlation:
    if isinstance(value, str):
        raise ArgumentError(f'the first argument is a starting value; write form="{value}".')
    if not floor < (start := one_number("value", value)) < 1:
        raise ArgumentError(f"value must lie between {floor} and 1, not {start:g}.")
    return kind(_form(form), np.array([start]), flag("fixed", fixed), floor)


def _form(given: Any) -> Form:
    if (form := Form.of(given)).follows_fit:
        raise ArgumentError("the time of a correlation structure must come from the data.")
    return form


def corAR1(value: float = 0, form: Any = "~ 1", fixed: bool = False) -> Correlation:
    """Errors whose correlation is Phi to the power of the steps between (nlme's ``corAR1``).

    Parameters
    ----------
    value : float
        Where the estimate starts.
    form : str
        ``"~ time"``, or ``"~ time | group"`` for independent series. With 1 for the time, the
        rows are in order.
    fixed : bool
        Whether `value` is known, and not to be estimated.

    Returns
    -------
    Correlation
        For the `correlation` of `gls`.

    Examples
    --------
    >>> corAR1(0.3, "~ year")
    Correlation structure of class corAR1 representing
    Phi
    0.3
    """
    return _single(FirstOrder, value, form, fixed, -1)


def corCAR1(value: float = 0.2, form: Any = "~ 1", fixed: bool = False) -> Correlation:
    """The same with a positive Phi, for times that need not be whole (nlme's ``corCAR1``).

    Parameters
    ----------
    value, form, fixed
        As in `corAR1`.

    Returns
    -------
    Correlation

    Examples
    --------
    >>> show(coef(corCAR1(0.5)))
    [1] 0
    """
    return _single(Continuous, value, form, fixed, 0)


def corCompSymm(value: float = 0, form: Any = "~ 1", fixed: bool = False) -> Correlation:
    """Errors with one correlation between all the rows of a group (nlme's ``corCompSymm``).

    Parameters
    ----------
    value, form, fixed
        As in `corAR1`; `form` is ``"~ 1 | group"``.

    Returns
    -------
    Correlation

    Examples
    --------
    >>> m = gls("yield ~ variety", data("oatvar"), corCompSymm(form="~ 1 | block"))
    >>> coef(m["modelStruct"]["corStruct"], unconstrained=False)
          Rho
    0.3959955
    """
    return _single(Exchangeable, value, form, fixed, -1)


def corARMA(
    value: Any = None, form: Any = "~ 1", p: int = 0, q: int = 0, fixed: bool = False
) -> Correlation:
    """Errors from an autoregression with a moving average (nlme's ``corARMA``).

    Parameters
    ----------
    value : array-like, optional
        Where the `p` and then the `q` coefficients start; by default at zero.
    form, fixed
        As in `corAR1`.
    p, q : int
        The orders of the autoregression and of the moving average.

    Returns
    -------
    Correlation

    Examples
    --------
    >>> names(coef(corARMA(p=2, q=1), unconstrained=False))
    ['Phi1', 'Phi2', 'Theta1']
    """
    p, q = checked_count("p", p, 0, _MAX_ORDER), checked_count("q", q, 0, _MAX_ORDER)
    if not p + q:
        raise ArgumentError("corARMA() needs an order: p or q must be 1 or more.")
    values = np.zeros(p + q) if value is None else finite_numbers("value", value).copy()
    if len(values) != p + q:
        raise ArgumentError(f"value must have p + q = {p + q} numbers, not {len(values)}.")
    structure = Arma(_form(form), values, flag("fixed", fixed), p=p)
    structure.free  # noqa: B018  It refuses a process that is not stationary.
    return structure
