"""Which statistic suits which variables, and the form in which it takes them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regress.base.factors import as_factor
from regress.base.values import (
    Coded,
    Floats,
    Logical,
    Matrix,
    Value,
    as_text,
    as_vector,
    is_missing,
)
from regress.errors import ArgumentError, DataError, did_you_mean, listing
from regress.resampling.infer import statistics as s
from regress.resampling.infer.steps import Specification
from regress.resampling.infer.variables import observed_variables

NUMERIC, BINARY, SEVERAL, ABSENT = "numeric", "two-level", "many-level", "absent"

# By the kinds of the response and of the explanatory variable.
STATISTICS: dict[tuple[str, str], dict[str, Callable[..., Floats]]] = {
    (NUMERIC, ABSENT): {
        "mean": s.trimmed,
        "median": s.middle,
        "sum": s.total,
        "sd": s.deviation,
        "t": s.one_sample_t,
    },
    (BINARY, ABSENT): {"prop": s.average, "count": s.total, "z": s.one_sample_z},
    (SEVERAL, ABSENT): {"Chisq": s.goodness_of_fit},
    (NUMERIC, NUMERIC): {"slope": s.slope, "correlation": s.correlation},
    (NUMERIC, BINARY): {
        "diff in means": s.mean_difference,
        "diff in medians": s.median_difference,
        "ratio of means": s.mean_ratio,
        "t": s.two_sample_t,
    },
    (NUMERIC, SEVERAL): {"F": s.one_way_f},
    (BINARY, BINARY): {
        "diff in props": s.mean_difference,
        "ratio of props": s.mean_ratio,
        "odds ratio": s.odds_ratio,
        "z": s.two_sample_z,
        "Chisq": s.association,
    },
    (BINARY, SEVERAL): {"Chisq": s.association},
    (SEVERAL, BINARY): {"Chisq": s.association},
    (SEVERAL, SEVERAL): {"Chisq": s.association},
}
_NAMES = {name.lower(): name for suited in STATISTICS.values() for name in suited}


@dataclass(frozen=True)
class Variable:
    """The response or the explanatory variable. `number` is its place in the formula."""

    label: str
    number: int
    levels: tuple[str, ...] | None

    @property
    def kind(self) -> str:
        """Numeric, two-level or many-level."""
        return NUMERIC if self.levels is None else SEVERAL if len(self.levels) > 2 else BINARY

    def array(self, value: Value, count: int, level: str | None = None) -> NDArray[Any]:
        """For `count` replicates, rows of numbers, of codes, or of whether it is `level`."""
        if self.levels is None:
            return as_vector(value).reshape(count, -1)
        codes = as_text(value).codes_in(self.levels).reshape(count, -1)
        if codes.min() < 0:
            raise DataError(
                f"{self.label} has other levels in a replicate than in the data. Add it to the "
                "data as a column before specify()."
            )
        return codes if level is None else np.asarray(codes == self.levels.index(level))


@dataclass(frozen=True, eq=False)
class Pair:
    """A response, at most one explanatory variable, and their `values` in the data."""

    y: Variable
    x: Variable | None
    values: dict[int, Value]

    @property
    def kinds(self) -> tuple[str, str]:
        """The key to `STATISTICS`."""
        return self.y.kind, self.x.kind if self.x else ABSENT

    def __str__(self) -> str:
        explanatory = "no explanatory variable"
        if self.x:
            explanatory = f"a {self.x.kind} explanatory variable ({self.x.label})"
        return f"a {self.y.kind} response ({self.y.label}) and {explanatory}"


def pair_of(specification: Specification, verb: str) -> Pair:
    """The one or two variables that a statistic or a theoretical distribution is about."""
    terms, values = specification.terms, observed_variables(specification)
    is_wide = any(isinstance(v, Matrix) and v.values.shape[1] > 1 for v in values.values())
    if len(terms.predictors) > 1 or terms.offsets or is_wide or not terms.intercept:
        raise ArgumentError(
            f"{verb}() takes at most one explanatory variable, as in y ~ x. For "
            f"{terms.formula.text} use fit(), or change the formula in specify()."
        )
    y, *x = (_variable(terms.variable_labels[i], i, values[i]) for i in (0, *terms.predictors))
    return Pair(y, x[0] if x else None, values)


def _variable(label: str, number: int, value: Value) -> Variable:
    if is_missing(value).any():
        raise DataError(f"{label} has missing values. Remove those rows before specify().")
    if not isinstance(value, Coded | Logical):
        return Variable(label, number, None)
    levels = ("TRUE", "FALSE") if isinstance(value, Logical) else as_factor(value)[1]
    if number and len(as_text(value).used_levels()) < 2:
        raise DataError(f"{label} has only one level in the data, so there is nothing to compare.")
    return Variable(label, number, levels)


def statistic_name(stat: object) -> str:
    """The name of a statistic as infer spells it, given in any case."""
    if isinstance(stat, str) and stat.lower() in _NAMES:
        return _NAMES[stat.lower()]
    raise ArgumentError(
        f"stat in calculate() must be a function or one of {listing(_NAMES.values(), 20)}, "
        f"not {stat!r}.{did_you_mean(str(stat), _NAMES.values())}"
    )


def suited_statistic(name: str, pair: Pair) -> Callable[..., Floats]:
    """The function that computes this statistic for these variables."""
    suited = STATISTICS.get(pair.kinds, {})
    if name not in suited:
        choices = f"Choose from {listing(suited)} in calculate(), or change" if suited else "Swap"
        raise ArgumentError(
            f'stat="{name}" is not defined for {pair}. {choices} the variables in specify().'
        )
    return suited[name]
