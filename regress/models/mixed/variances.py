"""``VarCorr``: the variances and correlations of the random effects."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from regress.base.names import make_names
from regress.base.values import Floats
from regress.dispatch import verb
from regress.errors import choose
from regress.models.mixed.model import MixedModel
from regress.printing.containers import label_texts
from regress.printing.layout import matrix_text
from regress.printing.numbers import format_numbers, round_decimals, summary_digits, undefined
from regress.results.display import NamedList
from regress.results.labelled import AnnotatedMatrix, NamedMatrix, NamedVector
from regress.tables.tidy import numbered

BOTH = ("Variance", "Std.Dev.")


class Component(NamedTuple):
    """A variance, or with two `effects` a covariance. The residual variance has none."""

    group: str
    effects: tuple[str, ...]
    vcov: float
    sdcor: float


def standardised(covariance: Floats) -> tuple[Floats, Floats]:
    """The standard deviations and the correlations."""
    spreads = np.sqrt(covariance.diagonal())
    with np.errstate(invalid="ignore"):
        correlations = undefined(np.clip(covariance / np.outer(spreads, spreads), -1, 1))
    np.fill_diagonal(correlations, 1)
    return spreads, correlations


@dataclass(frozen=True, eq=False, repr=False)
class VarianceComponents(NamedList):
    """Each random term's covariance matrix, and `sc`, the residual standard deviation."""

    sc: float
    _columns: tuple[str, ...] = ("Std.Dev.",)

    @property
    def attributes(self) -> dict[str, Any]:
        """What R's ``attr`` reads."""
        return {"sc": self.sc, "useSc": True}

    def components(self) -> Iterator[Component]:
        """Term by term the variances and then the covariances, and last the residual variance."""
        for group, matrix in self.items():
            names, values = list(matrix.index), matrix.to_numpy()
            spreads, correlations = standardised(values)
            for i, name in enumerate(names):
                yield Component(group, (name,), values[i, i], spreads[i])
            for i, j in combinations(range(len(names)), 2):
                yield Component(group, (names[i], names[j]), values[i, j], correlations[i, j])
        yield Component("Residual", (), self.sc**2, self.sc)

    def as_data_frame(self) -> pd.DataFrame:
        """A row for each variance and covariance (R's ``as.data.frame``)."""
        rows = [(g, *(*e, None, None)[:2], v, s) for g, e, v, s in self.components()]
        return numbered(pd.DataFrame(rows, columns=["grp", "var1", "var2", "vcov", "sdcor"]))

    def _with_comp(self, comp: str | Sequence[str]) -> "VarianceComponents":
        wanted = [choose("comp", each, BOTH) for each in np.atleast_1d(comp).tolist()]
        return replace(self, _columns=tuple(each for each in BOTH if each in wanted))

    def text(self, columns: Sequence[str], digits: int, is_fixed: bool = False) -> str:
        """The table with these measures of spread, to so many digits, or decimals if `is_fixed`."""
        widths = [len(matrix) for matrix in self.values()]
        parts = [standardised(matrix.to_numpy()) for matrix in self.values()]
        spreads = np.concatenate([*(own for own, _ in parts), [self.sc]])
        groups = [
            text for name, k in zip(self, widths, strict=True) for text in (name, *[""] * (k - 1))
        ]
        names = [name for matrix in self.values() for name in matrix.index]
        cells = [label_texts([*groups, "Residual"]), label_texts([*names, ""])]
        for values in (spreads**2 if each == "Variance" else spreads for each in columns):
            rounded = format_numbers(round_decimals(values, digits), nsmall=digits)
            cells.append(rounded if is_fixed else format_numbers(values, digits))
        labels = ["Groups", "Name", *columns]
        if max(widths) > 1:
            rows = [row[:i] for _, matrix in parts for i, row in enumerate(matrix)] + [[]]
            decimals = max(2, digits - 2)
            texts = iter(
                format_numbers(round_decimals(np.concatenate(rows), decimals), None, decimals)
            )
            padded = [[next(texts) for _ in row] + [""] * (max(widths) - len(row)) for row in rows]
            cells += map(list, zip(*padded, strict=True))
            labels += ["Corr", *[""] * (max(widths) - 1)]
        return matrix_text([""] * len(spreads), labels, cells, right=False)

    def __repr__(self) -> str:
        return self.text(self._columns, summary_digits(2))


@verb
def VarCorr(x: MixedModel) -> VarianceComponents:
    """The standard deviations and correlations of the random effects (lme4's ``VarCorr``).

    ``VarCorr(m)["g"]`` is a term's covariance matrix, and `as_data_frame` gives all as a table.

    Examples
    --------
    >>> VarCorr(lmer("bright ~ (1 | operator)", data("pulp")))
     Groups   Name        Std.Dev.
     operator (Intercept) 0.26093
     Residual             0.32596
    """
    groups = [term.name for term in x.random]
    groups = groups if len(set(groups)) == len(groups) else make_names(groups)
    matrices = {}
    for group, term, lower in zip(groups, x.random, x.lowers, strict=True):
        names, covariance = list(term.design.names), x.point.variance * lower @ lower.T
        spreads, correlations = standardised(covariance)
        matrices[group] = matrix = AnnotatedMatrix(covariance, names, names)
        matrix.attributes = {
            "class": ["vcmat_us", "matrix", "array"],
            "stddev": NamedVector(spreads, names),
            "correlation": NamedMatrix(correlations, names, names),
        }
    return VarianceComponents(matrices, x.sigma())
