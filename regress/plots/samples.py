"""Samples to set side by side: from a formula's groups, from columns, or one by one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import numbers
from regress.base.factors import as_factor
from regress.base.values import Coded, Floats
from regress.design.formulas import is_formula
from regress.errors import ArgumentError, DataError
from regress.plots.canvas import labels_of
from regress.plots.variables import Variable, variables_to_plot
from regress.printing.containers import label_text
from regress.results.array_labels import labels_of as names_along
from regress.results.labelled import NamedVector, PlainVector

MAX_LEVELS = 500


@dataclass(frozen=True, eq=False)
class Samples:
    """The `values` of each group, its name, and the labels of the two axes."""

    values: list[Floats]
    names: list[Any]
    by: str | None = None
    of: str | None = None
    # The names of each sample's elements, where a named vector gave them.
    elements: Sequence[pd.Index | None] = ()

    def renamed(self, argument: str, names: Any) -> list[Any]:
        """The caller's `names` for the groups, or else their own."""
        chosen = self.names if names is None else labels_of(names)
        if len(chosen) != len(self.values):
            raise ArgumentError(
                f"{argument} has {len(chosen)} labels for {len(self.values)} groups."
            )
        return chosen


def samples_of(x: Any, more: Sequence[Any], options: dict[str, Any]) -> Samples:
    """The samples in the arguments of `boxplot`. A formula's own are taken out of `options`."""
    if is_formula(x):
        if len(more) > 1:
            raise ArgumentError("a formula is followed by its data; name the other arguments.")
        variables, rows, has_response = variables_to_plot(x, more[0] if more else None, options)
        if not has_response or len(variables) < 2:
            raise ArgumentError('the formula must have both sides, such as "y ~ group".')
        return split_by(variables[0], variables[1:], rows)
    if more or (isinstance(x, list | tuple) and x and all(np.ndim(each) for each in x)):
        parts = list(enumerate((x, *more) if more else x, 1))
    elif isinstance(x, Mapping | pd.DataFrame):
        parts = list(x.items())
    elif hasattr(x, "columns"):
        parts = [(name, x[name]) for name in x.columns]
    else:
        parts = list(enumerate(np.transpose(x) if np.ndim(x) == 2 else [x], 1))
    _check_count(len(parts))
    return Samples(
        [_sample(f"sample {name}", part) for name, part in parts],
        [label_text(name) for name, _ in parts],
        elements=[_element_names(part) for _, part in parts],
    )


def _sample(name: str, part: Any) -> Floats:
    is_factor = isinstance(getattr(part, "dtype", None), pd.CategoricalDtype)
    return Variable.of(name, part).numbers if is_factor else numbers(name, part)


def _element_names(part: Any) -> pd.Index | None:
    is_named = isinstance(part, NamedVector) and not isinstance(part, PlainVector)
    return part.index if is_named and names_along(part.index) else None


def split_by(y: Variable, groups: Sequence[Variable], rows: Any) -> Samples:
    """`y` in each combination of the groups' levels, the first varying fastest."""
    if isinstance(y.value, Coded):
        raise DataError(f'{y.label} is not numeric; the groups go on the right, as in "y ~ group".')
    factors = [as_factor(each.value)[0] for each in groups]
    _check_count(count := prod(len(each.levels) for each in factors))
    codes = np.array([each.values[rows] for each in factors])
    is_known = np.all(codes >= 0, axis=0)
    shape = [len(each.levels) for each in factors]
    cells = np.ravel_multi_index(tuple(codes[:, is_known]), shape, order="F")
    ordered = y.numbers[rows][is_known][np.argsort(cells, kind="stable")]
    values = np.split(ordered, np.bincount(cells, minlength=count).cumsum()[:-1])
    names = [".".join(each[::-1]) for each in product(*(f.levels for f in factors[::-1]))]
    return Samples(values, names, " : ".join(each.label for each in groups), y.label)


def _check_count(count: int) -> None:
    if not count:
        raise DataError("there are no groups to plot.")
    if count > MAX_LEVELS:
        raise DataError(
            f"there are {count} groups, and more than {MAX_LEVELS} levels cannot be drawn."
        )
