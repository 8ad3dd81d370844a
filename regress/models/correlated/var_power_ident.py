"""``varPower``, ``varIdent`` and the other ways to ask for a variance function."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import one_number
from regress.errors import ArgumentError
from regress.models.correlated.forms import Form
from regress.models.correlated.variances import (
    ByGroup,
    ConstantPlusPower,
    Exponential,
    Given,
    Power,
    Proportional,
    Variance,
)


def _made(
    kind: type[Variance], form: Any, starts: tuple[Any, ...], fixed: tuple[Any, ...]
) -> Variance:
    parsed = Form.of(form)
    if kind is ByGroup:
        parsed = replace(parsed, covariate=None)
        if not parsed.factors:
            raise ArgumentError('varIdent() needs groups: form="~ 1 | group".')
    elif parsed.covariate is None:
        raise ArgumentError(f'{kind.r_class}() needs a covariate, as in form="~ x".')
    starts, fixed = (tuple(map(_given, each, kind.is_logged)) for each in (starts, fixed))
    return kind(parsed, starts, fixed)


def _given(value: Any, is_positive: bool) -> Given:
    if isinstance(value, str):
        raise ArgumentError(f'the first argument is a starting value; write form="{value}".')
    least = 0 if is_positive else -np.inf
    if isinstance(value, Mapping | pd.Series):
        return {str(label): one_number("value", each, least) for label, each in value.items()}
    return None if value is None else one_number("value", value, least)


def varPower(value: Any = None, form: Any = "~ fitted(.)", fixed: Any = None) -> Variance:
    """A standard deviation that is a power of a covariate (nlme's ``varPower``).

    Parameters
    ----------
    value : float or dict, optional
        Where the estimate starts; a dict has one for each group that it names.
    form : str
        ``"~ x"``, or ``"~ x | group"`` for a parameter in each group. The default covariate is the
        fitted value.
    fixed : float or dict, optional
        Values that are known, and not to be estimated.

    Returns
    -------
    Variance
        For the `weights` of `gls`.

    Examples
    --------
    >>> round(AIC(gls("dist ~ speed", data("cars"), weights=varPower(form="~ speed"))), 2)
    410.88
    """
    return _made(Power, form, (value,), (fixed,))


def varExp(value: Any = None, form: Any = "~ fitted(.)", fixed: Any = None) -> Variance:
    """A standard deviation whose log is a multiple of a covariate (nlme's ``varExp``).

    Parameters
    ----------
    value, form, fixed
        As in `varPower`.

    Returns
    -------
    Variance

    Examples
    --------
    >>> round(AIC(gls("dist ~ speed", data("cars"), weights=varExp(form="~ speed"))), 2)
    411.35
    """
    return _made(Exponential, form, (value,), (fixed,))


def varConstPower(
    const: Any = None, power: Any = None, form: Any = "~ fitted(.)", fixed: Any = None
) -> Variance:
    """A standard deviation that is a constant plus a power (nlme's ``varConstPower``).

    Parameters
    ----------
    const, power : float or dict, optional
        Where the estimates start.
    form : str
        As in `varPower`.
    fixed : dict, optional
        The known values of "const" or "power".

    Returns
    -------
    Variance

    Examples
    --------
    >>> round(AIC(gls("dist ~ speed", data("cars"), weights=varConstPower(form="~ speed"))), 2)
    412.84
    """
    known = {} if fixed is None else fixed
    if not isinstance(known, Mapping) or not set(known) <= {"const", "power"}:
        raise ArgumentError('fixed takes a dict of "const" or "power", such as {"power": 1}.')
    return _made(ConstantPlusPower, form, (const, power), (known.get("const"), known.get("power")))


def varIdent(value: Any = None, form: Any = "~ 1", fixed: Any = None) -> Variance:
    """A standard deviation for each group, relative to the first (nlme's ``varIdent``).

    Parameters
    ----------
    value, form, fixed
        As in `varPower`; `form` is ``"~ 1 | group"``, or ``"~ 1 | a * b"`` for crossed groups.

    Returns
    -------
    Variance

    Examples
    --------
    >>> m = gls("breaks ~ wool", data("warpbreaks"), weights=varIdent(form="~ 1 | wool"))
    >>> round(coef(m["modelStruct"]["varStruct"], unconstrained=False), 3)
        B
    0.587
    """
    return _made(ByGroup, form, (value,), (fixed,))


def varFixed(value: Any) -> Variance:
    """A variance in proportion to a covariate (nlme's ``varFixed``).

    Parameters
    ----------
    value : str
        The covariate, as ``"~ x"``. `gls` also takes this text itself.

    Returns
    -------
    Variance

    Examples
    --------
    >>> show(sigma(gls("dist ~ speed", data("cars"), weights=varFixed("~ speed"))))
    [1] 3.812985
    """
    if Form.of(value).factors:
        raise ArgumentError("varFixed() has no parameters, and so takes no groups.")
    return _made(Proportional, value, (), ())
