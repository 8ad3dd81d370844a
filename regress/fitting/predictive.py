"""Models that predict, but have neither a covariance nor a likelihood to test with."""

from dataclasses import dataclass
from typing import Any, NoReturn

from regress.dispatch import not_applicable
from regress.fitting.model import Model


@dataclass(frozen=True, eq=False, repr=False)
class PredictiveModel(Model):
    """It refuses the verbs that would otherwise start work before they miss those."""

    def estimates(self) -> NoReturn:
        """Refused."""
        raise not_applicable("vcov", self)

    def emmeans(self, *_: Any, **__: Any) -> NoReturn:
        """Refused."""
        raise not_applicable("emmeans", self, ", which has no vcov()")

    def lrtest(self, *_: Any, **__: Any) -> NoReturn:
        """Refused."""
        raise not_applicable("lrtest", self, ", which has no logLik()")
