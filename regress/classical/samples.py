"""The samples that a test compares, from vectors or from a formula and data."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import check_in_memory
from regress.base.conversion import as_value
from regress.base.factors import make_factor
from regress.base.values import (
    Coded,
    Floats,
    Matrix,
    Value,
    array_of,
    as_vector,
    kind_of,
    length,
)
from regress.design.formulas import Formula, as_formula, is_formula
from regress.design.frame import Extras, ModelFrame
from regress.design.rows import na_action_name
from regress.errors import ArgumentError, DataError, FormulaError, listing
from regress.inference.model_matrix import frame_from
from regress.language.deparser import deparse
from regress.language.scope import ArgumentText
from regress.language.syntax import Call
from regress.printing.containers import label_text
from regress.results.matching import check_order

MAX_LEVELS = 10_000


@dataclass(frozen=True)
class Written:
    """The arguments as the user wrote them, for the ``data:`` line."""

    arguments: tuple[ArgumentText, ...]
    is_list: bool = False

    def __str__(self) -> str:
        node = self.arguments[0].node
        if self.is_list and isinstance(node, Call) and node.function == "c":
            return deparse(replace(node, function="list"))
        return " and ".join(map(str, self.arguments))


@dataclass(frozen=True, eq=False)
class Samples:
    """Samples of numbers. Their `labels` are a factor's levels if `is_grouped`."""

    values: list[Floats]
    labels: Sequence[str]
    name: object
    is_grouped: bool = False
    is_paired: bool = False

    @property
    def sizes(self) -> Floats:
        """The number of values in each sample."""
        return np.array([len(sample) for sample in self.values], dtype=float)

    def title(self, number: int) -> str:
        """What a message calls one sample."""
        return f"group {self.labels[number]!r}" if self.is_grouped else self.labels[number]

    def complete(self) -> "Samples":
        """Without the missing values; a pair goes if either half is missing."""
        missing = [np.isnan(sample) for sample in self.values]
        if self.is_paired:
            first, second = map(len, self.values)
            if first != second:
                raise DataError(
                    f"paired samples must have the same length, but {self.title(0)} has {first} "
                    f"values and {self.title(1)} has {second}."
                )
            missing = [missing[0] | missing[1]] * 2
        return replace(
            self, values=[x[~gaps] for x, gaps in zip(self.values, missing, strict=True)]
        )

    def require(self, count: int) -> None:
        """Refuse a sample of fewer than `count` values."""
        for number, sample in enumerate(self.values):
            if len(sample) < count:
                raise DataError(
                    f"not enough observations: {self.title(number)} has {len(sample)} usable "
                    f"value{'s' * (len(sample) != 1)}, and this test needs at least {count}."
                )

    def constant(self) -> list[str]:
        """The titles of the samples that do not vary, beyond rounding."""
        return [
            self.title(number)
            for number, sample in enumerate(self.values)
            if np.ptp(sample) <= 4 * np.finfo(float).eps * np.abs(sample).max()
        ]

    def require_variation(self) -> None:
        """Refuse samples that are all constant."""
        if len(constant := self.constant()) == len(self.values):
            raise constant_error(constant)


def constant_text(titles: Sequence[str]) -> str:
    """The start of a message about samples that do not vary."""
    shown = " and ".join(titles[:3]) + " and others" * (len(titles) > 3)
    return f"data are essentially constant: there is no variation in {shown}"


def constant_error(titles: Sequence[str]) -> DataError:
    """The error for a statistic that constant samples leave undefined."""
    return DataError(f"{constant_text(titles)}, so the test is undefined.")


def numbers_of(thing: Any, name: str) -> Floats:
    """One sample as doubles, with NaN where a value is missing."""
    value = as_value(thing, name)
    if isinstance(value, Coded):
        raise DataError(
            f"{name} must be numeric, but it is {kind_of(value)} ({listing(value.levels, 3)}). "
            'To compare groups, write a formula such as "y ~ group".'
        )
    if isinstance(value, Matrix) and min(value.values.shape) > 1:
        raise DataError(f"{name} has {value.values.shape[1]} columns; pick one.")
    numbers = as_vector(value)
    if np.isinf(numbers).any():
        raise DataError(f"{name} has infinite values; remove them or set them to NaN.")
    largest = np.nanmax(np.abs(numbers), initial=0)
    if largest and not 1e-130 < largest < 1e130:
        raise DataError(f"{name} is too large or too small to square ({largest:g}); rescale it.")
    return numbers


def check_aligned(x: Any, y: Any, name: str) -> None:
    """Refuse two Series, to be matched by position, that hold the same rows in other orders."""
    if isinstance(x, pd.Series) and isinstance(y, pd.Series):
        check_order(y.index, x.index, name)


class Inputs:
    """The arguments that give a test its data. After a formula, `second` may be the data."""

    def __init__(
        self,
        function: Callable[..., Any],
        first: Any,
        second: Any,
        formula: Any = None,
        data: Any = None,
        subset: Any = None,
        na_action: str | None = None,
        env: Mapping[str, Any] | None = None,
    ) -> None:
        verb = function.__name__
        check_in_memory(verb, first, second, data)
        if (first is None) == (formula is None):
            raise ArgumentError(
                f'{verb}() takes either the values or a formula, as in {verb}("y ~ group", data).'
            )
        # Every test drops missing values itself, so passing them on comes to the same.
        action = na_action_name(None if na_action in ("na.pass", "na_pass") else na_action)
        self.function, self.extras, self.env = function, Extras(subset, na_action=action), env
        self.first = first if formula is None else as_formula(formula)
        self.second, self.data = second, second if data is None else data
        if is_formula(self.first):
            if second is not None and data is not None:
                raise ArgumentError("with a formula, give the data once: second, or as data=.")
        elif any(each is not None for each in (data, subset, na_action, env)):
            raise ArgumentError(
                "data, subset, na_action and env go with a formula, which comes first: "
                f'{verb}("y ~ group", data).'
            )
        elif is_formula(second):
            raise ArgumentError(f'the formula comes first, as in {verb}("y ~ group", data).')

    def written(self, *parameters: str) -> Written:
        """The source text of the first arguments, whose parameters these are."""
        given = zip(parameters, (self.first, self.second), strict=False)
        return Written(tuple(ArgumentText(self.function, *each) for each in given))

    def frame(self, formula: Formula | None = None) -> ModelFrame:
        """The formula's variables, on the complete rows of the subset."""
        return frame_from(formula or self.first, self.data, self.extras, self.env)

    def vectors(self, is_paired: bool) -> Samples:
        """The samples x and, if it is given, y."""
        if self.second is None and is_paired:
            raise ArgumentError("y is missing: this test needs two samples of the same length.")
        if is_paired:
            check_aligned(self.first, self.second, "y")
        given = {"x": self.first} | ({} if self.second is None else {"y": self.second})
        values = [numbers_of(sample, name) for name, sample in given.items()]
        return Samples(values, list(given), self.written(*given), is_paired=is_paired).complete()

    def one_or_two(self, is_paired: bool = False) -> Samples:
        """From x and y, ``y ~ 1``, ``Pair(x, y) ~ 1``, or ``y ~ group`` with two levels."""
        if not is_formula(self.first):
            return self.vectors(is_paired)
        formula = as_formula(self.first)
        response = formula.response
        if isinstance(response, Call) and response.function == "Pair":
            return self._pairs(formula, response)
        if is_paired:
            raise ArgumentError(
                "cannot use paired with a grouping formula, which does not say which rows belong "
                'together. Pass the two vectors, or write "Pair(after, before) ~ 1".'
            )
        frame = self.frame()
        labels = frame.terms.variable_labels
        if response is not None and len(labels) == 1:
            return Samples([numbers_of(frame.variable(0), labels[0])], labels, labels[0])
        samples = frame_groups(frame)
        if len(samples.values) != 2:
            raise DataError(
                f"the grouping factor must have exactly 2 levels, but {labels[1]} has "
                f"{len(samples.values)} ({listing(samples.labels)}). Pick two with subset=, or "
                "use a test for several groups, such as oneway_test."
            )
        return samples

    def _pairs(self, formula: Formula, pair: Call) -> Samples:
        frame = self.frame(Formula(replace(pair, function="cbind"), formula.right))
        both = frame.variable(0)
        if len(frame.variables) > 1 or not isinstance(both, Matrix) or both.values.shape[1] != 2:
            raise FormulaError('paired samples are written "Pair(after, before) ~ 1".')
        return Samples(list(both.values.T), ("x", "y"), deparse(pair), is_paired=True)

    def groups(self, x: str = "x", g: str = "g") -> Samples:
        """Two or more samples, from ``y ~ group``, from x and g, or from a list of samples."""
        if is_formula(self.first):
            return frame_groups(self.frame())
        if self.second is not None:
            return self.split_vector(x, g).complete()
        given = self.first
        if isinstance(given, list | tuple) and not any(map(pd.api.types.is_scalar, given)):
            given = dict(enumerate(given, 1))
        if not isinstance(given, Mapping | pd.DataFrame):
            raise ArgumentError("the groups are missing: give them second, or a list of samples.")
        labels = [label_text(label) for label, _ in given.items()]
        if len(labels) < 2:
            raise DataError(f"at least 2 samples are needed, not {len(labels)}.")
        values = [numbers_of(sample, f"sample {label!r}") for label, sample in given.items()]
        name = replace(self.written(x), is_list=True)
        return Samples(values, labels, name, is_grouped=True).complete()

    def split_vector(self, x: str, g: str) -> Samples:
        """The first argument split by the second, missing values still in their places."""
        if self.second is None:
            raise ArgumentError(f"{g} is missing: give the group of each value.")
        check_aligned(self.first, self.second, g)
        numbers, group = numbers_of(self.first, x), as_value(self.second, g)
        if len(numbers) != length(group):
            raise DataError(
                f"{x} and {g} must have the same length, not {len(numbers)} and {length(group)}."
            )
        return _split(numbers, {g: group}, self.written(x, g))


def frame_groups(frame: ModelFrame, is_crossed: bool = False) -> Samples:
    """The response split by one factor or, if `is_crossed`, by the cells of several."""
    terms, labels = frame.terms, frame.terms.variable_labels
    if terms.formula.response is None or terms.offsets or not terms.predictors:
        raise FormulaError(f'the formula must be "response ~ group", not "{terms.formula.text}".')
    factors = {labels[i]: frame.variable(i) for i in terms.predictors}
    if len(factors) > 1 and not is_crossed:
        raise FormulaError(
            "this test takes one grouping factor. For the cells of several, write "
            f'"{labels[0]} ~ interaction({", ".join(factors)})".'
        )
    name = f"{labels[0]} by {', '.join(factors)}"
    return _split(numbers_of(frame.variable(0), labels[0]), factors, name)


def _split(numbers: Floats, groups: Mapping[str, Value], name: object) -> Samples:
    """A sample for each combination of levels that has a value."""
    for label, group in groups.items():
        if isinstance(group, Matrix):
            raise DataError(f"{label} must be one column of group labels, not a matrix.")
        if (count := len(pd.unique(array_of(group)))) > MAX_LEVELS:
            raise DataError(
                f"{label} has {count:,} distinct values, and a grouping factor may have at most "
                f"{MAX_LEVELS:,}. The values come first and their groups second."
            )
    factors = [make_factor(group)[0] for group in groups.values()]
    codes = np.array([factor.values for factor in factors])
    order = np.lexsort(codes)
    starts = np.flatnonzero(np.diff(codes[:, order], prepend=-2).any(axis=0))
    values, labels = [], []
    for rows in np.split(order, starts)[1:]:
        cell, sample = codes[:, rows[0]].tolist(), numbers[rows]
        if min(cell) >= 0 and not np.isnan(sample).all():
            values.append(sample)
            labels.append(".".join(f.levels[code] for f, code in zip(factors, cell, strict=True)))
    if len(values) < 2:
        raise DataError(
            f"the grouping factor must have at least 2 levels, but {':'.join(groups)} has "
            f"{len(values)} in the usable rows ({listing(labels)})."
        )
    return Samples(values, labels, name, is_grouped=True)
