"""The power of a planned experiment, or the size that a given power calls for."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from regress.arguments import checked_level, flag, one_number
from regress.classical.uniroot import TOLERANCE, find_root
from regress.distributions import pf, pt, qf, qt
from regress.errors import ArgumentError, choose, listing
from regress.printing.numbers import format_number
from regress.results.records import Record

_LEVELS = (1e-10, 1 - 1e-10)
_T_DESIGNS = {
    "two.sample": ("Two-sample", "n is number in *each* group"),
    "one.sample": ("One-sample", None),
    "paired": ("Paired", "n is number of *pairs*, sd is std.dev. of *differences* within pairs"),
}


@dataclass(frozen=True, eq=False, repr=False)
class PowerCalculation(Record):
    """R's ``power.htest``: each quantity is a part, as ``x["sig.level"]`` or ``x.sig_level``."""

    _quantities: dict[str, Any]
    note: str | None
    method: str

    def __post_init__(self) -> None:
        vars(self).update(self._quantities)

    def _parts(self) -> dict[str, str]:
        return {name.replace("_", "."): name for name in self._quantities} | super()._parts()

    def tidy(self) -> pd.DataFrame:
        """The calculation as one row, with the columns of broom's ``tidy``."""
        columns = ("n", "delta", "sd", "sig.level", "power")
        row = {name: self[name] for name in columns if name in self._parts()}
        return pd.DataFrame(row, index=pd.RangeIndex(1, 2))

    def __repr__(self) -> str:
        lines = [
            f"{name.replace('_', '.'):>15} = {x if isinstance(x, str) else format_number(x)}"
            for name, x in self._quantities.items()
        ]
        note = ["", f"NOTE: {self.note}"] if self.note else []
        return "\n".join(["", f"     {self.method} ", "", *lines, *note, ""])


def power_anova_test(
    groups: float | None = None,
    n: float | None = None,
    between_var: float | None = None,
    within_var: float | None = None,
    sig_level: float | None = 0.05,
    power: float | None = None,
) -> PowerCalculation:
    """The power of a balanced one-way analysis of variance (R's ``power.anova.test``).

    Exactly one argument is None, and is solved for.

    Parameters
    ----------
    groups : int
    n : int
        The number of observations in each group.
    between_var : float
        The variance of the group means.
    within_var : float
        The variance within a group.
    sig_level, power : float

    Returns
    -------
    PowerCalculation

    Examples
    --------
    >>> show(power_anova_test(groups=4, between_var=1, within_var=3, power=0.8)["n"])
    [1] 11.92613
    """
    given = {"groups": groups, "n": n, "between_var": between_var, "within_var": within_var}
    known = _known(given | {"sig_level": sig_level, "power": power})
    scale = known.get("within_var") or known["between_var"]
    variances = (1e-7 * scale, 1e7 * scale)
    brackets = {
        "groups": (2, 100),
        "n": (2, 1e5),
        "between_var": variances,
        "within_var": variances,
    }
    return PowerCalculation(
        _solved(_anova_power, known, brackets, TOLERANCE),
        "n is number in each group",
        "Balanced one-way analysis of variance power calculation",
    )


def _anova_power(
    groups: float, n: float, between_var: float, within_var: float, sig_level: float
) -> float:
    df1, df2 = groups - 1, (n - 1) * groups
    critical = qf(sig_level, df1, df2, lower_tail=False)
    return float(pf(critical, df1, df2, df1 * n * between_var / within_var, lower_tail=False))


def power_t_test(
    n: float | None = None,
    delta: float | None = None,
    sd: float | None = 1,
    sig_level: float | None = 0.05,
    power: float | None = None,
    type: str = "two.sample",
    alternative: str = "two.sided",
    strict: bool = False,
    tol: float = TOLERANCE,
) -> PowerCalculation:
    """The power of a t test (R's ``power.t.test``).

    Exactly one of the first five arguments is None, and is solved for.

    Parameters
    ----------
    n : int
        The number of observations in each group, or of pairs.
    delta : float
        The true difference in means.
    sd, sig_level, power : float
    type : {"two.sample", "one.sample", "paired"}
    alternative : {"two.sided", "one.sided"}
    strict : bool
        Whether a two-sided test's rejections in the wrong direction count towards its power.
    tol : float
        How closely to solve.

    Returns
    -------
    PowerCalculation

    Examples
    --------
    >>> show(power_t_test(n=20, delta=1)["power"])
    [1] 0.8689528
    """
    design, strict = choose("type", type, list(_T_DESIGNS)), flag("strict", strict)
    alternative = choose("alternative", alternative, ("two.sided", "one.sided"))
    samples, sides = 1 + (design == "two.sample"), 1 + (alternative == "two.sided")
    known = _known({"n": n, "delta": delta, "sd": sd, "sig_level": sig_level, "power": power})
    if sides == 2 and "delta" in known:
        known["delta"] = abs(known["delta"])

    def t_power(n: float, delta: float, sd: float, sig_level: float) -> float:
        df, shift = (n - 1) * samples, math.sqrt(n / samples) * delta / sd
        critical = -qt(sig_level / sides, df)
        wrong_side = pt(-critical, df, shift) if strict and sides == 2 else 0
        return float(pt(critical, df, shift, lower_tail=False) + wrong_side)

    scale = known.get("sd") or abs(known["delta"]) or 1
    sizes = (1e-7 * scale, 1e7 * scale)
    brackets = {"n": (2, 1e7), "delta": sizes, "sd": sizes}
    solved = _solved(t_power, known, brackets, one_number("tol", tol, above=0))
    title, note = _T_DESIGNS[design]
    method = f"{title} t test power calculation"
    return PowerCalculation(solved | {"alternative": alternative}, note, method)


def _known(given: Mapping[str, Any]) -> dict[str, float]:
    """The quantities that are given, which must be all but one."""
    unknown = [name for name, value in given.items() if value is None]
    if len(unknown) != 1:
        raise ArgumentError(
            f"exactly one of {', '.join(given)} must be None, to be solved for, but "
            + (f"{listing(unknown, 6)} are." if unknown else "all are given.")
        )
    bounds = {"groups": 1, "n": 1, "delta": -math.inf}
    return {
        name: checked_level(name, value)
        if name in ("sig_level", "power")
        else one_number(name, value, bounds.get(name, 0))
        for name, value in given.items()
        if value is not None
    }


def _solved(
    power_of: Callable[..., float],
    known: Mapping[str, float],
    brackets: Mapping[str, tuple[float, float]],
    tol: float,
) -> dict[str, Any]:
    """All the quantities in R's order, the missing one sought within its bracket."""
    if "power" not in known:
        return {**known, "power": power_of(**known)}
    brackets = {**brackets, "sig_level": _LEVELS}
    (unknown,) = brackets.keys() - known.keys()
    fixed = {name: value for name, value in known.items() if name != "power"}

    def shortfall(value: float) -> float:
        return power_of(**fixed, **{unknown: value}) - known["power"]

    low, high = brackets[unknown]
    ends = shortfall(low), shortfall(high)
    if not ends[0] * ends[1] <= 0:
        raise ArgumentError(
            f"no {unknown} from {low:g} to {high:g} gives a power of {known['power']:g}: the power "
            f"runs from {ends[0] + known['power']:.4g} to {ends[1] + known['power']:.4g}."
        )
    root, accurate = find_root(shortfall, low, high, tol), find_root(shortfall, low, high, 0)
    # R's tolerance is absolute, so on a small scale its answer can have no correct digit.
    values = {**known, unknown: root if math.isclose(root, accurate, rel_tol=0.01) else accurate}
    return {name: values[name] for name in (*brackets, "power")}
