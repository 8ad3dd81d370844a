"""One stratum of an ``aov`` with ``Error()``."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from regress.base.values import Floats, Positions
from regress.design.recipe import Recipe
from regress.dispatch import not_applicable
from regress.fitting.call import ModelCall
from regress.fitting.observations import Observations
from regress.inference.parts import Makers
from regress.models.linear.aov import AovModel
from regress.models.linear.aov_text import sums_text
from regress.numerics.triangle import absorb, empty_triangle, solve
from regress.results.labelled import NamedVector

_VERBS = frozenset({"summary", "df_residual", "sigma", "deviance", "confint", "nobs"})


@dataclass(frozen=True, eq=False, repr=False)
class Stratum(AovModel):
    """A fit to some rows of the rotated ``[X | y]``, which are not rows of the data."""

    rotated: Floats
    places: Positions

    @classmethod
    def of(
        cls, call: ModelCall, rows: Observations, recipe: Recipe, rotated: Floats, places: Positions
    ) -> Self:
        """The fit to these rotated rows; columns that lie in other strata are zero in them."""
        source, design = rows.emptied(), rows.design
        source.count = len(rotated)
        # The intercept has a stratum to itself.
        source.design = replace(design, terms=replace(design.terms, intercept=False))
        triangle = absorb(empty_triangle(rotated.shape[1]), np.array(rotated, order="F"))
        solution = solve(triangle, design.width, len(rotated))
        return cls(call.without_data(), source, recipe, triangle, solution, rotated, places)

    def _admit(self, verb: str) -> None:
        if verb not in _VERBS:
            raise not_applicable(verb, self, " that is one stratum")

    def _by_place(self, values: Floats) -> Any:
        return NamedVector(values, self.places + 1)

    def fitted(self) -> Any:
        """The fitted values of the rotated rows."""
        return self._by_place(self.rotated[:, self.kept] @ self.solution.coefficients[:, 0])

    def residuals(self) -> Any:
        """The residuals of the rotated rows."""
        return self._by_place(self.rotated[:, -1] - self.fitted().to_numpy())

    def part_makers(self) -> Makers:
        """R's parts."""
        return {
            "coefficients": self.coef,
            "residuals": self.residuals,
            "rank": lambda: self.rank,
            "fitted.values": self.fitted,
            "df.residual": self.df_residual,
        }

    def __repr__(self) -> str:
        return sums_text(self, int(self.rotated[:, :-1].any(axis=0).sum()))

    def __getstate__(self) -> dict[str, Any]:
        return vars(self)
