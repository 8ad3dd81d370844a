"""Tests of association between paired samples: Pearson's, Kendall's and Spearman's."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from regress.arguments import checked_level, flag
from regress.base.correlations import cor
from regress.classical.alternatives import (
    checked_alternative,
    interval,
    outside_share,
    tail_p_value,
)
from regress.classical.rank_distributions import ranks_of, spearman_tail, tie_sizes
from regress.classical.samples import Inputs, Samples, constant_error, numbers_of
from regress.classical.t_oneway import t_p_value
from regress.design.formulas import is_formula
from regress.distributions import pnorm, qnorm
from regress.errors import ArgumentError, FormulaError, choose, warn
from regress.results.htest import HTest

MAX_EXACT_KENDALL = 500
# R's manual gives this as the size from which Spearman's p-value comes from the t distribution.
_SPEARMAN_T_FROM = 1290


def cor_test(
    x: Any = None,
    y: Any = None,
    alternative: str = "two.sided",
    method: str = "pearson",
    exact: bool | None = None,
    conf_level: float = 0.95,
    continuity: bool = False,
    *,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    na_action: str | None = None,
    env: Mapping[str, Any] | None = None,
) -> HTest:
    """Test that two variables are uncorrelated (R's ``cor.test``).

    Parameters
    ----------
    x : array-like or str
        One variable, or a formula ``"~ x + y"``.
    y : array-like or data frame
        The other variable or, after a formula, the data.
    alternative : {"two.sided", "less", "greater"}
    method : {"pearson", "kendall", "spearman"}
    exact : bool, optional
        For the rank methods, whether to use the distribution over all permutations, which needs
        data without ties. By default Kendall's does below 50 pairs (on request, up to 500).
        Spearman's does below 10, and approximates it by a series below 1290.
    conf_level : float
        For Pearson's method, with at least 4 pairs.
    continuity : bool
        For the rank methods, whether to correct a p-value that is not exact.
    formula : str, optional
        The formula by name, in place of the first argument.
    data, subset, na_action, env
        With a formula, as in `lm`.

    Returns
    -------
    HTest

    Examples
    --------
    >>> cor_test("~ speed + dist", data("cars"))["estimate"]
          cor
    0.8068949
    """
    alternative, level = checked_alternative(alternative), checked_level("conf_level", conf_level)
    method = choose("method", method, ("pearson", "kendall", "spearman"))
    exact = None if exact is None else flag("exact", exact)
    continuity = flag("continuity", continuity)
    pairs = _pairs(Inputs(cor_test, x, y, formula, data, subset, na_action, env))
    pairs.require(3 if method == "pearson" else 2)
    if constant := pairs.constant():
        raise constant_error(constant)
    if method == "pearson":
        return _pearson(pairs, alternative, level)
    if exact is None:
        exact = method == "spearman" or pairs.sizes[0] < 50
    if exact and any(tie_sizes(sample).max() > 1 for sample in pairs.values):
        warn("cannot compute exact p-value with ties; exact=False asks for the approximation.")
        exact = False
    return (_kendall if method == "kendall" else _spearman)(pairs, alternative, exact, continuity)


def _pairs(inputs: Inputs) -> Samples:
    if not is_formula(inputs.first):
        return inputs.vectors(is_paired=True)
    frame = inputs.frame()
    labels = frame.terms.variable_labels
    if frame.terms.formula.response is not None or len(labels) != 2:
        names = " + ".join(labels) if len(labels) == 2 else "x + y"
        raise FormulaError(
            f'cor_test() takes a formula of two variables and no response: "~ {names}".'
        )
    values = [numbers_of(frame.variable(i), label) for i, label in enumerate(labels)]
    return Samples(values, labels, " and ".join(labels), is_paired=True)


def _t_statistic(r: float, df: int) -> float:
    return r * math.sqrt(df / (1 - r**2)) if abs(r) < 1 else r * math.inf


def _pearson(pairs: Samples, alternative: str, level: float) -> HTest:
    x, y = pairs.values
    r, df, limits = cor(x, y), len(x) - 2, None
    if len(x) > 3:
        fisher_z = math.atanh(r) if abs(r) < 1 else r * math.inf
        margin = -qnorm(outside_share(alternative, level)) / math.sqrt(len(x) - 3)
        low, high = math.tanh(fisher_z - margin), math.tanh(fisher_z + margin)
        limits = interval(alternative, low, high, (-1, 1))
    t = _t_statistic(r, df)
    return HTest.build(
        "Pearson's product-moment correlation",
        pairs.name,
        {"t": t},
        t_p_value(t, df, alternative),
        parameter={"df": df},
        alternative=alternative,
        null_value={"correlation": 0},
        estimate={"cor": r},
        conf_int=limits,
        conf_level=level,
    )


def _kendall(pairs: Samples, alternative: str, exact: bool, continuity: bool) -> HTest:
    from scipy.stats import kendalltau

    x, y = pairs.values
    n = len(x)
    if exact and n > MAX_EXACT_KENDALL:
        raise ArgumentError(
            f"Kendall's exact test takes at most {MAX_EXACT_KENDALL} pairs, not {n}; "
            "use exact=False."
        )
    tau = cor(x, y, method="kendall")
    if exact:
        statistic = {"T": round((tau + 1) * n * (n - 1) / 4)}
        side = alternative.replace(".", "-")
        p_value = kendalltau(x, y, method="exact", alternative=side).pvalue
    else:
        z = _kendall_z(pairs, tau, continuity)
        statistic, p_value = {"z": z}, tail_p_value(alternative, pnorm(z), pnorm(-z))
    return HTest.build(
        "Kendall's rank correlation tau",
        pairs.name,
        statistic,
        p_value,
        alternative=alternative,
        null_value={"tau": 0},
        estimate={"tau": tau},
    )


def _kendall_z(pairs: Samples, tau: float, continuity: bool) -> Any:
    """Concordant less discordant pairs, over its standard deviation given the ties."""
    n = pairs.sizes[0]
    ties = [tie_sizes(sample) for sample in pairs.values]
    twos = [np.sum(t * (t - 1)) for t in ties]
    threes = [np.sum(t * (t - 1) * (t - 2)) for t in ties]
    all_twos = n * (n - 1)
    score = round(tau * math.sqrt((all_twos - twos[0]) * (all_twos - twos[1])) / 2)
    variance = (
        (all_twos * (2 * n + 5) - sum(np.sum(t * (t - 1) * (2 * t + 5)) for t in ties)) / 18
        + twos[0] * twos[1] / (2 * all_twos)
        + threes[0] * threes[1] / (9 * all_twos * max(n - 2, 1))
    )
    return (score - continuity * np.sign(score)) / math.sqrt(variance)


def _spearman(pairs: Samples, alternative: str, exact: bool, continuity: bool) -> HTest:
    x, y = map(ranks_of, pairs.values)
    n, rho = len(x), cor(x, y)
    middle = (n**3 - n) / 6
    s = middle * (1 - rho)
    if exact and n < _SPEARMAN_T_FROM:
        s = round(s)
        # S is symmetric about its middle, and large where the correlation is negative.
        lower, upper = spearman_tail(s, n), spearman_tail(round(2 * middle) - s, n)
        p_value = tail_p_value(alternative, lower, upper)
    else:
        pairs.require(3)
        p_value = t_p_value(_t_statistic(1 - s / (middle + continuity), n - 2), n - 2, alternative)
    return HTest.build(
        "Spearman's rank correlation rho",
        pairs.name,
        {"S": s},
        p_value,
        alternative=alternative,
        null_value={"rho": 0},
        estimate={"rho": rho},
    )
