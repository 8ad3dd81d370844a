"""The Kolmogorov-Smirnov tests."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from scipy import special

from regress import distributions
from regress.arguments import flag, numbers
from regress.base.values import Floats
from regress.classical.alternatives import checked_alternative
from regress.classical.samples import Inputs, Samples
from regress.design.formulas import is_formula
from regress.dispatch import spell_checked
from regress.errors import ArgumentError, choose, warn
from regress.results.htest import HTest

MAX_EXACT = 10_000
_CONTINUOUS = (
    *("pnorm", "pt", "pchisq", "pf", "punif", "pexp", "pgamma", "pbeta", "plogis", "plnorm"),
    *("pcauchy", "ptukey"),
)
_STATISTICS = {"two.sided": "D", "greater": "D^+", "less": "D^-"}


def ks_test(
    x: Any = None,
    y: Any = None,
    *parameters: Any,
    alternative: str = "two.sided",
    exact: bool | None = None,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    na_action: str | None = None,
    env: Mapping[str, Any] | None = None,
    **named: Any,
) -> HTest:
    """Compare a sample with a continuous distribution, or with another (R's ``ks.test``).

    Parameters
    ----------
    x : array-like or str
        A sample, or a formula: ``"y ~ group"`` or ``"y ~ 1"``.
    y : array-like, str, function or data frame
        The second sample, or a distribution function such as `pnorm` or ``"pnorm"``, or after
        ``"y ~ group"`` the data.
    *parameters, **named
        The distribution's parameters. The test is not valid if they were estimated from `x`.
    alternative : {"two.sided", "less", "greater"}
        About the distribution function of `x`, so "greater" means smaller values.
    exact : bool, optional
        Whether to use the exact distribution. By default it is used for one sample below 100
        without ties, and for two whose sizes multiply to less than 10,000. On request, for up to
        10,000 values.
    formula, data, subset, na_action, env
        As in `t_test`.

    Returns
    -------
    HTest

    Examples
    --------
    >>> show(ks_test([0.1, 0.2, 0.7], "punif")["statistic"]["D"])
    [1] 0.4666667
    """
    alternative, cdf = checked_alternative(alternative), _distribution_function(y)
    inputs = Inputs(ks_test, x, None if cdf else y, formula, data, subset, na_action, env)
    samples = inputs.one_or_two()
    samples.require(1)
    if len(samples.values) != (1 if cdf else 2):
        raise ArgumentError(
            'give two samples, or one and a distribution, as in ks_test(x, "pnorm").'
        )
    wanted = None if exact is None else flag("exact", exact)
    if wanted and samples.sizes.sum() > MAX_EXACT:
        raise ArgumentError(f"the exact test takes at most {MAX_EXACT:,} values; use exact=False.")
    if cdf:
        ordered = np.sort(samples.values[0])
        chances = numbers("y's result", cdf(ordered, *parameters, **named))
        gap, p_value, is_exact = _one_sample(ordered, chances, alternative, wanted)
    elif parameters or named:
        raise ArgumentError(
            f"ks_test() of two samples takes no {next(iter(named), 'third argument')}: further "
            "arguments are a distribution's parameters."
        )
    else:
        gap, p_value, is_exact = _two_samples(samples, alternative, wanted)
    first, second = [*samples.labels, ""][:2]
    hypothesis = f"the CDF of {first} lies {'below' if alternative == 'less' else 'above'} " + (
        "the null hypothesis" if cdf else f"that of {second}"
    )
    return HTest.build(
        f"{'Exact' if is_exact else 'Asymptotic'} {'one' if cdf else 'two'}-sample "
        "Kolmogorov-Smirnov test",
        samples.name,
        {_STATISTICS[alternative]: gap},
        min(p_value, 1),
        alternative="two-sided" if alternative == "two.sided" else hypothesis,
        extras={"exact": is_exact},
    )


def _distribution_function(y: Any) -> Callable[..., Any] | None:
    if isinstance(y, str) and "~" not in y:
        return spell_checked(getattr(distributions, choose("y", y, _CONTINUOUS)))
    return y if callable(y) and not is_formula(y) else None


def _directed(above: Any, below: Any, alternative: str) -> Any:
    """The gaps that count, given how far the first function is above and below the second."""
    return {"greater": above, "less": below}.get(alternative, np.maximum(above, below))


def _one_sample(
    ordered: Floats, chances: Floats, alternative: str, exact: bool | None
) -> tuple[float, float, bool]:
    n = len(ordered)
    if len(chances) != n or not ((chances >= 0) & (chances <= 1)).all():
        raise ArgumentError("y must give a probability for each value; check its parameters.")
    below = chances - np.arange(n) / n
    gap = float(_directed(1 / n - below, below, alternative).max())
    if has_ties := not np.diff(ordered).all():
        warn("ties should not be present for the one-sample Kolmogorov-Smirnov test.")
    if not (n < 100 and not has_ties if exact is None else exact):
        return gap, _limiting_tail(gap * math.sqrt(n), alternative), False
    if alternative != "two.sided":
        return gap, float(special.smirnov(n, gap)), True
    from scipy.stats import kstwo

    return gap, float(kstwo.sf(gap, n)), True


def _two_samples(
    samples: Samples, alternative: str, exact: bool | None
) -> tuple[float, float, bool]:
    m, n = map(len, samples.values)
    pooled = np.concatenate(samples.values)
    order = np.argsort(pooled)
    # The two functions are compared only once all of a tied value has been counted.
    is_compared = np.append(np.diff(pooled[order]) != 0, True)
    # In units of 1 / (m n), so that equal gaps are equal.
    lead = np.cumsum(np.where(order < m, n, -m))[is_compared]
    gap = int(_directed(lead, -lead, alternative).max())
    if not (m * n < 10_000 if exact is None else exact):
        if not is_compared.all():
            warn("p-value will be approximate in the presence of ties.")
        return gap / (m * n), _limiting_tail(gap / math.sqrt(m * n * (m + n)), alternative), False
    # Deal the pooled values to the samples at random, and collect the deals that reach the gap.
    taken, chances, reached = np.arange(m + 1), np.append(1.0, np.zeros(m)), 0.0
    for dealt, compare in enumerate(is_compared, 1):
        left = m + n - dealt + 1
        to_first = chances * (m - taken) / left
        chances = chances * (left - m + taken) / left + np.roll(to_first, 1)
        if compare:
            lead = taken * (m + n) - dealt * m
            is_beyond = _directed(lead, -lead, alternative) >= gap
            reached += chances[is_beyond].sum()
            chances[is_beyond] = 0
    return gap / (m * n), reached, True


def _limiting_tail(z: float, alternative: str) -> float:
    """Smirnov's limit for one side, and Kolmogorov's for two."""
    if alternative != "two.sided":
        return math.exp(-2 * z * z)
    if 0 < z < 1:
        # R's recorded values are the first term alone of the series for small z. The rest adds at
        # most 4e-5, which can show in the last printed digit.
        return 1 - math.sqrt(2 * math.pi) / z * math.exp(-((math.pi / z) ** 2) / 8)
    return float(special.kolmogorov(z))
