"""How the alternative hypothesis picks a p-value and an interval."""

import math

from regress.base.values import Floats
from regress.errors import choose

# Two probabilities within this ratio count as equal.
ROUNDING = 1 + 1e-7


def checked_alternative(alternative: object) -> str:
    """R's name for the alternative; Python's spellings of "two.sided" are taken too."""
    if isinstance(alternative, str):
        alternative = alternative.replace("_", ".").replace("-", ".")
    return choose("alternative", alternative, ("two.sided", "less", "greater"))


def tail_p_value(alternative: str, lower: float, upper: float) -> float:
    """The p-value, given the chances of a statistic as small and as large as the one seen."""
    return {"less": lower, "greater": upper}.get(alternative, min(2 * min(lower, upper), 1))


def outside_share(alternative: str, level: float) -> float:
    """The probability that an interval leaves beyond each finite limit."""
    return (1 - level) / (2 if alternative == "two.sided" else 1)


def interval(
    alternative: str, low: float, high: float, ends: tuple[float, float] = (-math.inf, math.inf)
) -> tuple[float, float]:
    """The limits that `alternative` calls for; a one-sided interval runs to one of the `ends`."""
    return (
        ends[0] if alternative == "less" else low,
        ends[1] if alternative == "greater" else high,
    )


def exact_two_sided(chances: Floats, observed: float) -> float:
    """The total chance of the outcomes no more probable than the observed one, but for rounding."""
    return min(float(chances[chances <= observed * ROUNDING].sum()), 1.0)
