"""``hypothesize``: the null hypothesis."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from regress.arguments import one_number
from regress.errors import ArgumentError, choose, listing, warn
from regress.resampling.infer.specification import level_name, levels_of
from regress.resampling.infer.steps import Null, Specification, specification_of

_NULLS = ("independence", "point", "paired independence")
_SUM_TOLERANCE = 1.5e-8


def hypothesize(
    x: Any,
    null: str | None = None,
    p: float | Mapping[Any, float] | None = None,
    mu: float | None = None,
    med: float | None = None,
    sigma: float | None = None,
) -> Specification:
    """Declare a null hypothesis (infer's ``hypothesize``, also spelled ``hypothesise``).

    Parameters
    ----------
    x : Specification
        The result of `specify`.
    null : {"independence", "point", "paired independence"}
        The first needs an explanatory variable; the others take a response alone, which for
        paired data holds the differences.
    p : float or dict, optional
        For a point null, the probability of success, or that of each level.
    mu, med, sigma : float, optional
        For a point null, the mean, the median or the standard deviation.

    Returns
    -------
    Specification

    Examples
    --------
    >>> specify(data("cars"), response="dist").hypothesize(null="point", mu=40).calculate("t")
           stat
    1  0.817706
    """
    specification = specification_of(x, "hypothesize")
    kind = choose("null", null.lower() if isinstance(null, str) else null, _NULLS)
    if kind == "independence" and not specification.explanatory:
        raise ArgumentError(
            'null="independence" needs an explanatory variable. Add one in specify(), or use '
            'null="point" or "paired independence".'
        )
    if kind != "independence" and specification.explanatory:
        raise ArgumentError(
            f'null="{kind}" is about a response alone. Take {listing(specification.explanatory)} '
            'out of specify(), or use null="independence".'
        )
    parameters = {"p": p, "mu": mu, "med": med, "sigma": sigma}
    given = {name: value for name, value in parameters.items() if value is not None}
    if kind == "point":
        return replace(specification, null=_point_null(specification, given))
    if kind == "paired independence" and levels_of(specification.frame[specification.response]):
        raise ArgumentError(
            f'null="{kind}" needs the differences as a numeric response, but '
            f"{specification.response} is categorical. Change the response in specify()."
        )
    if given:
        warn(f'{listing(given)} has no part in null="{kind}"; leave it out of hypothesize().')
    return replace(specification, null=Null(kind))


hypothesise = hypothesize


def _point_null(specification: Specification, given: dict[str, Any]) -> Null:
    if len(given) != 1:
        raise ArgumentError('null="point" needs exactly one of p, mu, med and sigma.')
    [(parameter, value)] = given.items()
    response = specification.response
    levels = levels_of(specification.frame[response])
    if (parameter == "p") != bool(levels):
        kind, wanted = ("categorical", "p") if levels else ("numeric", "mu, med or sigma")
        raise ArgumentError(
            f"{response} is {kind}, so hypothesize() needs {wanted}, not {parameter}."
        )
    if parameter == "p":
        return Null("point", "p", _probabilities(value, levels, specification.success))
    above = 0 if parameter == "sigma" else -math.inf
    return Null("point", parameter, one_number(parameter, value, above))


def _probabilities(p: Any, levels: list[str], success: str | None) -> dict[str, float]:
    """The probability of each level."""
    if isinstance(p, Mapping | pd.Series):
        shares = {level_name(level): one_number("p", share) for level, share in p.items()}
    elif success is not None and len(levels) == 2:
        share = one_number("p", p)
        shares = {level: share if level == success else 1 - share for level in levels}
    elif len(levels) == 1:
        raise ArgumentError(
            f"The response has only the level {levels[0]!r}. Before specify(), give it both "
            "levels with factor(x, levels=[...])."
        )
    else:
        shares = {}
    if set(shares) != set(levels):
        raise ArgumentError(
            f"p must be a dict with a probability for each level ({listing(levels, 10)})."
        )
    if not all(0 <= share <= 1 for share in shares.values()):
        raise ArgumentError(f"p must lie between 0 and 1, not {p!r}.")
    if abs(sum(shares.values()) - 1) > _SUM_TOLERANCE:
        raise ArgumentError(f"p must sum to 1, not to {sum(shares.values()):.10g}.")
    return shares
