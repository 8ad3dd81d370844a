"""Which columns of a linear model can be written in terms of the others."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from regress.design.formulas import Formula
from regress.dispatch import verb
from regress.fitting.least_squares import LeastSquaresFit
from regress.numerics.triangle import column_norms, null_space
from regress.printing.containers import label_texts
from regress.printing.layout import matrix_text
from regress.printing.text import justify
from regress.results.labelled import NamedMatrix
from regress.results.records import Record


class Multiples(NamedMatrix):
    """A matrix that prints as fractions. Its slices are ordinary."""

    def __repr__(self) -> str:
        texts = [
            str(Fraction(each).limit_denominator(10**6)) for each in self.to_numpy().ravel("F")
        ]
        columns = np.reshape(justify(texts, right=True), self.shape[::-1]).tolist()
        return matrix_text(label_texts(self.index), label_texts(self.columns), columns, right=False)


@dataclass(frozen=True, eq=False, repr=False)
class Aliases(Record):
    """`Complete` has a row for each aliased column, or is None."""

    Model: Formula
    Complete: Multiples | None

    def __repr__(self) -> str:
        parts = ((name, self[name]) for name in self)
        return "\n".join(f"{name} :\n{part!r}\n" for name, part in parts if part is not None)


@verb
def alias(object: LeastSquaresFit) -> Aliases:
    """Each aliased column as a combination of the others (R's ``alias``).

    Parameters
    ----------
    object : model

    Returns
    -------
    Aliases
        With the parts ``["Model"]`` and ``["Complete"]``.

    Examples
    --------
    >>> alias(lm("mpg ~ wt + I(wt / 2 + 1)", data("mtcars")))["Complete"]
                (Intercept) wt
    I(wt/2 + 1)   1         1/2
    """
    width, kept = object.design.width, object.kept
    if not object.aliased_names:
        return Aliases(object.formula(), None)
    multiples = -null_space(object.triangle, width, object.solution)[kept].T
    norms = column_norms(object.triangle[:, :width])
    # A multiple that adds less than this to the aliased column is rounding error.
    multiples[np.abs(multiples) * norms[kept] < 1e-9 * np.delete(norms, kept)[:, None]] = 0
    return Aliases(
        object.formula(), Multiples(multiples, object.aliased_names, list(object.kept_names))
    )
