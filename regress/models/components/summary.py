"""The summary of a regression on components."""

from dataclasses import dataclass

import numpy as np

from regress.arguments import checked_count
from regress.errors import choose
from regress.models.components.model import ComponentModel
from regress.models.components.msep_rmsep_r2 import R2, RMSEP, PredictionErrors
from regress.printing.layout import matrix_text
from regress.printing.numbers import asked_digits, format_numbers
from regress.results.labelled import NamedMatrix
from regress.results.records import Record


@dataclass(frozen=True, eq=False, repr=False)
class ComponentModelSummary(Record):
    """The errors of cross-validation, and the percentages of variance explained in `training`."""

    validation: PredictionErrors | None
    training: NamedMatrix | None
    _heading: str
    _segments: str
    _digits: int
    _left_out: int

    def __repr__(self) -> str:
        sections, digits = [self._heading], self._digits
        if self.validation is not None:
            token = asked_digits.set(digits)
            sections.append(f"\nVALIDATION: RMSEP\n{self._segments}\n{self.validation!r}\n")
            asked_digits.reset(token)
        if (table := self.training) is not None:
            cells = [format_numbers(column, digits) for column in table.to_numpy().T]
            text = matrix_text(list(table.index), list(table.columns), cells, gap=2)
            sections.append(f"TRAINING: % variance explained\n{text}")
        note = f"\n({self._left_out} observations deleted due to missingness)"
        return "\n".join(sections).rstrip("\n") + note * bool(self._left_out)


def summarise(object: ComponentModel, what: str = "all", digits: int = 4) -> ComponentModelSummary:
    """The "validation" and "training" results, or "all" that the fit has."""
    model, what = object, choose("what", what, ("all", "validation", "training"))
    (rows, width), responses = model._x.shape, model._responses
    heading = (
        f"Data: \tX dimension: {rows} {width} \n\tY dimension: {rows} {len(responses)}\n"
        f"Fit method: {model.method.name}\nNumber of components considered: {model.ncomp}"
    )
    errors = training = None
    if what == "validation" or (what == "all" and model.validation):
        errors = RMSEP(model, ["CV", "adjCV"])
    if what != "validation":
        explained = R2(model, "train", intercept=False).val
        table = np.vstack([model.explvar().cumsum(), 100 * explained.values[0]])
        training = NamedMatrix(table, ["X", *responses], list(explained.dimnames[2] or ()))
    segments = str(model.validation.segments) if model.validation else ""
    digits = checked_count("digits", digits, 1, 22)
    return ComponentModelSummary(errors, training, heading, segments, digits, model.left_out)
