"""The ``~ covariate | groups`` of a correlation structure or a variance function."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from regress.base.collation import sort_text
from regress.base.values import Floats, Positions, Text, array_of, as_text
from regress.design.formulas import Formula, as_formula
from regress.design.frame import one_column
from regress.errors import DataError, listing
from regress.fitting.observations import Observations
from regress.language.deparser import deparse
from regress.language.syntax import Chain, Constant, Node, symbols


@dataclass(frozen=True, eq=False)
class Groups:
    """The number of each row's group, and the labels of the groups."""

    codes: Positions
    labels: list[str]

    def by_appearance(self, order: Positions) -> "Groups":
        """The same groups, numbered as they are met in this order of the rows."""
        met = np.argsort(np.unique(self.codes[order], return_index=True)[1])
        return Groups(np.argsort(met)[self.codes], [self.labels[i] for i in met])


@dataclass(frozen=True)
class Form:
    """A one-sided formula, taken apart."""

    formula: Formula
    covariate: Node | None
    factors: tuple[Node, ...]

    @classmethod
    def of(cls, given: Any) -> Self:
        """The form that this formula or text gives."""
        formula = as_formula(given)
        if formula.response is not None:
            raise formula.response.error('form has nothing before its ~, as in "~ time | id".')
        left, factors = formula.right, tuple[Node, ...]()
        if isinstance(left, Chain) and left.operators == ("|",):
            left, right = left.operands
            is_several = isinstance(right, Chain) and set(right.operators) <= {"*", "/"}
            factors = right.operands if isinstance(right, Chain) and is_several else (right,)
        form = cls(formula, None if isinstance(left, Constant) else left, factors)
        if "." in symbols(formula.right) and not form.follows_fit:
            raise formula.right.error("of the fit itself, form can name fitted(.) alone.")
        return form

    @property
    def follows_fit(self) -> bool:
        """Whether the covariate is the fitted value."""
        return self.covariate is not None and deparse(self.covariate) == "fitted(.)"

    @property
    def variables(self) -> tuple[Node, ...]:
        """Those that come from the data."""
        has_own = self.covariate is not None and not self.follows_fit
        return (self.covariate, *self.factors) if self.covariate and has_own else self.factors

    def values(self, rows: Observations) -> Floats | None:
        """The covariate on the rows used, if it comes from the data."""
        if self.covariate is None or self.follows_fit:
            return None
        values = one_column(rows.variable(self.covariate), deparse(self.covariate))
        if not np.isfinite(values).all():
            raise DataError(f"{deparse(self.covariate)} has infinite values.")
        return values

    def groups(self, rows: Observations) -> Groups:
        """The crossed factors, in the order of their levels; one group if there are none."""
        if not self.factors:
            return Groups(np.zeros(rows.row_count, np.intp), [""])
        keys, texts = [], []
        for node in self.factors:
            value = rows.variable(node)
            if array_of(value).ndim > 1:
                raise DataError(f"the grouping factor {deparse(node)} must be one column.")
            is_text = isinstance(value, Text)
            texts.append(as_text(value))
            keys.append(
                texts[-1].codes_in(sort_text(texts[-1].levels)) if is_text else array_of(value)
            )
        ranks = np.column_stack([np.unique(key, return_inverse=True)[1] for key in keys])
        _, first, codes = np.unique(ranks, axis=0, return_index=True, return_inverse=True)
        labels = ["*".join(text.levels[text.values[i]] for text in texts) for i in first]
        name = " * ".join(map(deparse, self.factors))
        if len(labels) == 1:
            raise DataError(
                f"the grouping factor {name} has only one level ({listing(labels)}) in the rows "
                "used. Leave it out of form."
            )
        if len(labels) == rows.row_count:
            raise DataError(
                f"the grouping factor {name} has a level for every row, so no group has two rows "
                "to compare."
            )
        return Groups(codes.ravel(), labels)
