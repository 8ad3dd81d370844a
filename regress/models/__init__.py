"""``lm`` and its kin, with every verb bound as a method, and the verbs that serve many types."""

from regress.models.generics import coef, coefficients, confint, summary, vcov
from regress.models.linear import LinearModel, lm
from regress.models.tidymodels import linear_reg
from regress.models.variance_analysis import AovModel, aov, summary_lm

__all__ = [
    "AovModel",
    "LinearModel",
    "aov",
    "coef",
    "coefficients",
    "confint",
    "linear_reg",
    "lm",
    "summary",
    "summary_lm",
    "vcov",
]
