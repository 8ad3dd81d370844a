"""t tests between all pairs of groups."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import flag
from regress.base.values import Floats
from regress.classical.alternatives import checked_alternative
from regress.classical.samples import Inputs, Samples, frame_groups
from regress.classical.t_oneway import group_means, mean_difference, pooled_variance
from regress.design.formulas import is_formula
from regress.distributions import pt
from regress.distributions.p_adjust_methods import ADJUSTMENT_METHODS, p_adjust
from regress.errors import ArgumentError, DataError, choose
from regress.printing.containers import label_texts
from regress.printing.layout import matrix_text
from regress.printing.numbers import format_p_values
from regress.results.labelled import NamedMatrix
from regress.results.records import Record
from regress.settings import settings

MAX_GROUPS = 300


@dataclass(frozen=True, eq=False, repr=False)
class PairwiseTests(Record):
    """R's ``pairwise.htest``. `p_value` is the lower triangle of the adjusted p-values."""

    method: str
    p_value: NamedMatrix
    p_adjust_method: str
    _data_name: object

    _computed = ("data_name",)

    @property
    def data_name(self) -> str:
        """What the ``data:`` line shows."""
        return str(self._data_name)

    def tidy(self) -> pd.DataFrame:
        """A row for each pair, with the columns of broom's ``tidy``."""
        table = self.p_value
        rows, columns = np.tril_indices(len(table))
        pairs = {"group1": table.index[rows], "group2": table.columns[columns]}
        p_values = {"p.value": table.to_numpy()[rows, columns]}
        return pd.DataFrame(pairs | p_values, index=pd.RangeIndex(1, len(rows) + 1))

    def __repr__(self) -> str:
        table, size = self.p_value, len(self.p_value)
        texts = format_p_values(table.to_numpy().ravel("F"), max(1, settings.digits - 5))
        cells = ["-" if text == "NA" else text for text in texts]
        columns = [cells[start : start + size] for start in range(0, len(cells), size)]
        body = matrix_text(label_texts(table.index), label_texts(table.columns), columns, False)
        return (
            f"\n\tPairwise comparisons using {self.method} \n\ndata:  {self.data_name} \n\n"
            f"{body}\n\nP value adjustment method: {self.p_adjust_method} "
        )


def pairwise_t_test(
    x: Any = None,
    g: Any = None,
    p_adjust_method: str = "holm",
    pool_sd: bool | None = None,
    paired: bool = False,
    alternative: str = "two.sided",
    *,
    var_equal: bool = False,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    na_action: str | None = None,
    env: Mapping[str, Any] | None = None,
) -> PairwiseTests:
    """Compare each pair of group means, with adjusted p-values (R's ``pairwise.t.test``).

    Parameters
    ----------
    x : array-like or str
        The values, or a formula ``"y ~ group"``.
    g : array-like or data frame
        The group of each value, of at most 300 groups, or, after a formula, the data.
    p_adjust_method : str
        A method of `p_adjust`.
    pool_sd : bool, optional
        Whether all groups share one standard deviation; they do unless `paired`.
    paired : bool
        Whether the groups' values are matched by their order.
    alternative : {"two.sided", "less", "greater"}
        About the mean of the row's group against that of the column's.
    var_equal : bool
        Without `pool_sd`, whether each pair pools its own two variances.
    formula : str, optional
        The formula by name, in place of the first argument.
    data, subset, na_action, env
        With a formula, as in `lm`.

    Returns
    -------
    PairwiseTests

    Examples
    --------
    >>> pairwise_t_test("weight ~ group", data("PlantGrowth"))["p.value"]
              ctrl      trt1
    trt1 0.1943879        NA
    trt2 0.1753634 0.01337771
    """
    adjustment = choose("p_adjust_method", p_adjust_method, ADJUSTMENT_METHODS)
    alternative, paired = checked_alternative(alternative), flag("paired", paired)
    is_pooled = not paired if pool_sd is None else flag("pool_sd", pool_sd)
    if paired and is_pooled:
        raise ArgumentError("paired tests cannot pool the SD; leave out pool_sd.")
    samples = _groups(Inputs(pairwise_t_test, x, g, formula, data, subset, na_action, env), paired)
    t, df = _statistics(samples, is_pooled, flag("var_equal", var_equal))
    tails = {"less": t, "greater": -t, "two.sided": -np.abs(t)}
    p_values = pt(tails[alternative], df) * (2 if alternative == "two.sided" else 1)
    size = len(samples.values) - 1
    table = np.full((size, size), math.nan)
    table[np.tril_indices(size)] = p_adjust(p_values, adjustment)
    method = "paired t tests" if paired else f"t tests with {'non-' * (not is_pooled)}pooled SD"
    labelled = NamedMatrix(table, list(samples.labels[1:]), list(samples.labels[:-1]))
    return PairwiseTests(method, labelled, adjustment, samples.name)


def _groups(inputs: Inputs, is_paired: bool) -> Samples:
    if is_formula(inputs.first):
        frame = inputs.frame()
        if is_paired and frame.rows.dropped:
            raise DataError(
                "dropping the rows with missing values would shift the pairs. Pass the values "
                "and their groups as vectors, which drops whole pairs."
            )
        samples = replace(frame_groups(frame), name=" and ".join(frame.terms.variable_labels))
    else:
        samples = inputs.split_vector("x", "g")
    if len(samples.values) > MAX_GROUPS:
        raise DataError(
            f"there are {len(samples.values)} groups, and at most {MAX_GROUPS} can be compared "
            "in pairs. The values come first and their groups second."
        )
    return replace(samples, is_paired=True) if is_paired else samples.complete()


def _statistics(samples: Samples, is_pooled: bool, var_equal: bool) -> tuple[Floats, Any]:
    """The t statistics and their degrees of freedom, row by row of the lower triangle."""
    rows, columns = np.tril_indices(len(samples.values), -1)
    if is_pooled:
        (variance, df), means, sizes = pooled_variance(samples), group_means(samples), samples.sizes
        errors = np.sqrt(variance * (1 / sizes[rows] + 1 / sizes[columns]))
        return (means[rows] - means[columns]) / errors, df
    values, labels = samples.values, samples.labels
    pairs = (
        replace(samples, values=[values[i], values[j]], labels=[labels[i], labels[j]]).complete()
        for i, j in zip(rows.tolist(), columns.tolist(), strict=True)
    )
    differences, errors, dfs = np.transpose([mean_difference(pair, var_equal) for pair in pairs])
    return differences / errors, dfs
