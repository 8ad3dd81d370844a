"""How the alternative hypothesis picks a p-value and an interval."""

import math

from regress.errors import choose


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
