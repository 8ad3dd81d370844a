"""The coefficients in terms of the factors' own levels, whatever their contrasts."""

from itertools import product
from typing import Any

import numpy as np

from regress.arguments import flag
from regress.design.spec import INTERCEPT
from regress.dispatch import verb
from regress.fitting.model import Model
from regress.printing.containers import label_texts
from regress.printing.layout import matrix_text
from regress.printing.numbers import format_numbers
from regress.results.display import NamedList
from regress.results.labelled import NamedVector


class FullCoefficients(NamedList):
    """A vector for each term, printed as one table."""

    def __repr__(self) -> str:
        labels, rows = list[str](), list[list[str]]()
        for name, values in self.items():
            labels.append(f"{name}:   ")
            if len(values) > 1:
                rows.append(label_texts(values.index))
                labels.append("")
            rows.append(format_numbers(values.to_numpy()))
        width = max(map(len, rows), default=0)
        columns = [[row[j] if j < len(row) else "" for row in rows] for j in range(width)]
        return "Full coefficients are \n" + matrix_text(labels, [""] * width, columns)


@verb
def dummy_coef(object: Model, use_na: bool = False) -> NamedList:
    """A coefficient for every level of each factor (R's ``dummy.coef``).

    Parameters
    ----------
    object : model
    use_na : bool
        Whether a level that rests on an aliased coefficient is NA; by default that counts as 0.

    Returns
    -------
    NamedList
        A named vector for each term; as in R, just the coefficients if there is no factor.

    Examples
    --------
    >>> dummy_coef(lm("weight ~ group", data("PlantGrowth")))["group"]
      ctrl   trt1   trt2
     0.000 -0.371  0.494
    """
    design, estimates = object.design, object.coefficient_matrix[:, 0]
    keeps_gaps = flag("use_na", use_na)
    if not design.levels:
        return NamedList(dict(zip(design.names, estimates.tolist(), strict=True)))
    parts: dict[str, Any] = {}
    if design.terms.intercept:
        parts[INTERCEPT] = NamedVector(estimates[:1], [INTERCEPT], copy=True)
    for label, pieces, span in zip(design.terms.labels, design.pieces, design.spans, strict=True):
        factors = [
            (design.levels[i], coding[:, :-1].T) for i, coding in pieces if coding is not None
        ]
        coding: Any = np.ones((1, 1))
        for _, each in factors:  # The first factor varies fastest.
            coding = np.kron(each, coding)
        if coding.shape[1] < span.stop - span.start:  # A matrix, whose columns have no levels.
            parts[label] = NamedVector(estimates[span], list(design.names[span]), copy=True)
            continue
        crossed = product(*(levels for levels, _ in reversed(factors)))
        values = coding @ np.nan_to_num(estimates[span])
        values[keeps_gaps & coding[:, np.isnan(estimates[span])].any(axis=1)] = np.nan
        parts[label] = NamedVector(values, [":".join(each[::-1]) or label for each in crossed])
    return FullCoefficients(parts)
