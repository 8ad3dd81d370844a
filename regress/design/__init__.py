"""Terms, contrasts, bases, the model frame, and the frozen spec that turns rows into X."""

from regress.design.contrasts import (
    contr_helmert,
    contr_poly,
    contr_SAS,
    contr_sum,
    contr_treatment,
)

__all__ = [
    "contr_SAS",
    "contr_helmert",
    "contr_poly",
    "contr_sum",
    "contr_treatment",
]
