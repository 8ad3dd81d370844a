"""``assume``: a theoretical distribution in place of a simulated one."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from regress.arguments import numbers
from regress.distributions import (
    dchisq,
    df,
    dnorm,
    dt,
    pchisq,
    pf,
    pnorm,
    pt,
    qchisq,
    qf,
    qnorm,
    qt,
)
from regress.errors import ArgumentError, DataError, choose, listing
from regress.resampling.infer.catalogue import STATISTICS, Pair, pair_of
from regress.resampling.infer.statistics import Flags, squares, total, variance_of_mean
from regress.resampling.infer.steps import Step, specification_of


class _Functions(NamedTuple):
    title: str
    density: Callable[..., Any]
    probability: Callable[..., Any]
    quantile: Callable[..., Any]


_FAMILIES = {
    "t": _Functions("A T", dt, pt, qt),
    "z": _Functions("A Z", dnorm, pnorm, qnorm),
    "F": _Functions("An F", df, pf, qf),
    "Chisq": _Functions("A Chi-squared", dchisq, pchisq, qchisq),
}


@dataclass(frozen=True, repr=False)
class Theoretical(Step):
    """A named distribution. For t and z, `estimate` names the statistic that has this error."""

    name: str
    df: tuple[float, ...]
    has_null: bool = True
    estimate: str | None = None
    standard_error: float = math.nan

    def density(self, x: ArrayLike) -> Any:
        """The density."""
        return _FAMILIES[self.name].density(x, *self.df)

    def probability(self, q: ArrayLike, lower_tail: bool = True) -> Any:
        """The probability of a tail."""
        return _FAMILIES[self.name].probability(q, *self.df, lower_tail=lower_tail)

    def quantile(self, p: ArrayLike) -> Any:
        """The quantile function."""
        return _FAMILIES[self.name].quantile(p, *self.df)

    def __repr__(self) -> str:
        df = " and ".join(f"{each:.0f}" for each in self.df)
        detail = f" with {df} degree{'s' * (df != '1')} of freedom" if df else ""
        return f"{_FAMILIES[self.name].title} distribution{detail}."


def assume(x: Any, distribution: str | None = None, df: ArrayLike | None = None) -> Theoretical:
    """Take the distribution of a statistic from theory (infer's ``assume``).

    Parameters
    ----------
    x : Specification
        The result of `specify` or `hypothesize`.
    distribution : {"t", "z", "F", "Chisq"}
    df : float or pair of floats, optional
        The degrees of freedom; by default those of the usual test, and Welch's for two means.

    Returns
    -------
    Theoretical
        For `get_p_value`, `get_confidence_interval` and `visualize`.

    Examples
    --------
    >>> specify(data("iris"), "Sepal.Width ~ Species").assume("F")
    An F distribution with 2 and 147 degrees of freedom.
    """
    specification = specification_of(x, "assume")
    spelled = {name.lower(): name for name in _FAMILIES}.get(str(distribution).lower())
    name = choose("distribution", spelled or distribution, tuple(_FAMILIES))
    pair = pair_of(specification, "assume")
    if name not in (suited := suited_distributions(pair)):
        remedy = f"Use {listing(suited)} in assume()" if suited else "Use summary(lm(...))"
        raise ArgumentError(
            f'distribution="{name}" is not defined for {pair}. {remedy}, or change the '
            "variables in specify()."
        )
    freedom = degrees_of_freedom(name, pair)
    if df is not None:
        given = tuple(numbers("df", df).tolist())
        if len(given) != len(freedom) or not all(each > 0 for each in given):
            wanted = ("no df", "one df, above 0", "two df, above 0")[len(freedom)]
            raise ArgumentError(f'distribution="{name}" takes {wanted}, not {df!r}.')
        freedom = given
    if not all(each > 0 for each in freedom):
        raise DataError(f"There are too few rows, or too little spread, in {pair}.")
    has_null = specification.null is not None
    if name in ("F", "Chisq"):
        return Theoretical(name, freedom, has_null)
    estimate = "mean" if name == "t" else "prop"
    estimate = f"diff in {estimate}s" if pair.x else estimate
    return Theoretical(name, freedom, has_null, estimate, math.sqrt(sum(_variances(pair))))


def suited_distributions(pair: Pair) -> list[str]:
    """The distributions that theory offers for these variables."""
    return [name for name in _FAMILIES if name in STATISTICS.get(pair.kinds, {})]


def degrees_of_freedom(name: str, pair: Pair, var_equal: bool = False) -> tuple[float, ...]:
    """The degrees of freedom of the usual test with this statistic."""
    if name == "z":
        return ()
    free = [len(each.levels) - 1 for each in (pair.y, pair.x) if each and each.levels]
    if name == "Chisq":
        return (math.prod(free),)
    rows = pair.y.array(pair.values[0], 1).size
    if name == "F":
        return free[0], rows - free[0] - 1
    if pair.x is None or var_equal:
        return (rows - 1 - len(free),)
    variances, sizes = _variances(pair), np.concatenate([total(each) for each in _groups(pair)])
    with np.errstate(all="ignore"):
        return (float(variances.sum() ** 2 / (variances**2 / (sizes - 1)).sum()),)


def _groups(pair: Pair) -> list[Flags]:
    """Which rows are in each sample."""
    if pair.x is None:
        return [np.ones_like(pair.y.array(pair.values[0], 1), dtype=bool)]
    codes = pair.x.array(pair.values[pair.x.number], 1)
    return [codes == 0, codes == 1]


def _variances(pair: Pair) -> Any:
    """The squared standard error of the mean or proportion in each sample."""
    y = pair.y.array(pair.values[0], 1)
    with np.errstate(all="ignore"):
        if pair.y.levels is None:
            return np.concatenate([variance_of_mean(y, group) for group in _groups(pair)])
        return np.concatenate([squares(y, group) / total(group) ** 2 for group in _groups(pair)])
