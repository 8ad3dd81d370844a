"""Tables of the effects or the means of each term of a design."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import flag
from regress.dispatch import verb
from regress.errors import choose, warn
from regress.models.linear.cell_text import cells_text
from regress.models.linear.cells import (
    Cells,
    cell_effects,
    cell_means,
    factor_terms,
    term_name,
    unweighted_fit,
)
from regress.models.linear.lm import LinearModel
from regress.printing.containers import label_texts
from regress.printing.layout import matrix_text, named_vector_text
from regress.printing.numbers import format_number, format_numbers, summary_digits
from regress.results.display import NamedList
from regress.results.labelled import NamedMatrix, NamedVector
from regress.results.records import Record

_GRAND_MEAN = "Grand mean"


@dataclass(frozen=True, eq=False, repr=False)
class ModelTables(Record):
    """The `tables` of each term, their replications `n`, and standard errors `se` if asked for."""

    tables: NamedList
    n: NamedVector | NamedList
    se: NamedVector | None
    _type: str
    _cells: dict[str, Cells]

    def tidy(self) -> pd.DataFrame:
        """A row for each cell: its term, level, estimate, count, and the term's `se` if any."""
        parts = [
            pd.DataFrame({"term": term, "level": c.labels, "estimate": c.values, "n": c.counts})
            for term, c in self._cells.items()
        ]
        table = pd.concat(parts)
        table.index = pd.RangeIndex(1, len(table) + 1)
        if self.se is not None:
            # For means, R gives the standard error of a difference between two.
            name = "std.error" if self._type == "effects" else "std.error.diff"
            table[name] = table["term"].map(self.se.to_dict())
        return table

    def __repr__(self) -> str:
        digits, lines = summary_digits(), [f"Tables of {self._type}"]
        if _GRAND_MEAN in list(self.tables):
            mean = format_number(self.tables[_GRAND_MEAN])
            lines += [_GRAND_MEAN, named_vector_text([""], [mean])]
        for label, cells in self._cells.items():
            lines += [f"\n {label} ", cells_text(cells, isinstance(self.n, NamedVector), digits)]
        if self.se is not None:
            title = "of effects" if self._type == "effects" else "for differences of means"
            columns = list(zip(format_numbers(self.se, digits), map(str, self.n), strict=True))
            table = matrix_text(["", "replic."], label_texts(self._cells), columns)
            lines += [f"\nStandard errors {title}", table]
        return "\n".join(lines)


@verb
def model_tables(
    x: LinearModel, type: str = "effects", se: bool = False, cterms: Any = None
) -> ModelTables:
    """Each term's effects or means, taken after the terms before it (R's ``model.tables``).

    Parameters
    ----------
    x : model
        From `aov` or `lm`, without weights.
    type : {"effects", "means"}
    se : bool
        Whether to add standard errors, which need a balanced design.
    cterms : str or list, optional
        The terms; by default all that are made of factors.

    Returns
    -------
    ModelTables
        ``result["tables"]["a:b"]`` is a matrix for two factors, and otherwise a named vector.

    Examples
    --------
    >>> model_tables(aov("weight ~ group", data("PlantGrowth")), "means")["tables"]["group"]
     ctrl  trt1  trt2
    5.032 4.661 5.526
    """
    model, rows = unweighted_fit(x, "model_tables")
    kind, se = choose("type", type, ("effects", "means")), flag("se", se)
    average = cell_means if kind == "means" else cell_effects
    terms = sorted(factor_terms(model, rows, cterms, "cterms"))
    cells = {term_name(model, term): average(model, rows, term) for term in terms}
    tables = {label: _labelled(each, each.values) for label, each in cells.items()}
    if kind == "means" and model.terms.intercept:
        tables = {_GRAND_MEAN: math.fsum(rows.target().flat) / rows.count, **tables}

    if all(each.is_balanced for each in cells.values()):
        n = NamedVector({label: each.counts[0] for label, each in cells.items()})
        spread = math.sqrt(model.dispersion * (2 if kind == "means" else 1))
        return ModelTables(NamedList(tables), n, spread / np.sqrt(n) if se else None, kind, cells)
    if se:
        warn("the design is unbalanced, so there are no standard errors; emmeans() gives them.")
    counts = {
        label: int(each.counts[0]) if each.is_balanced else _labelled(each, each.counts)
        for label, each in cells.items()
    }
    return ModelTables(NamedList(tables), NamedList(counts), None, kind, cells)


def _labelled(cells: Cells, values: Any) -> Any:
    if len(cells.levels) != 2:
        return NamedVector(values, cells.labels, copy=True)
    rows, columns = map(list, cells.levels.values())
    return NamedMatrix(values.reshape(-1, len(rows)).T, rows, columns, copy=True)
