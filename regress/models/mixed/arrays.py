"""From the rows and the random terms to the arrays of the criterion, and back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from regress.base.values import Floats
from regress.errors import DataError
from regress.fitting.observations import Observations
from regress.models.mixed.criterion import Block, Layout, Problem
from regress.models.mixed.random_terms import RandomTerm
from regress.numerics.triangle import Solution, solve


@dataclass(frozen=True, eq=False)
class Setup:
    """A model's rows and terms. The search sees them in bases that are orthonormal."""

    rows: Observations
    terms: tuple[RandomTerm, ...]

    @cached_property
    def triangle(self) -> Floats:
        """That of the weighted ``[X | y]``."""
        return self.rows.triangle()

    @cached_property
    def plain(self) -> Solution:
        """The fit without random effects, which decides the rank of X."""
        return solve(self.triangle, self.rows.design.width, self.rows.count)

    @cached_property
    def groups(self) -> dict[str, list[int]]:
        """The numbers of each grouping factor's terms."""
        groups: dict[str, list[int]] = {}
        for number, term in enumerate(self.terms):
            groups.setdefault(term.name, []).append(number)
        return groups

    @property
    def _order(self) -> list[int]:
        return [number for numbers in self.groups.values() for number in numbers]

    def joined(self, parts: Sequence[sparse.csr_array]) -> sparse.csr_array:
        """Each term's columns side by side, with those of one grouping factor together."""
        return sparse.csr_array(sparse.hstack([parts[number] for number in self._order], "csr"))

    @cached_property
    def z(self) -> sparse.csr_array:
        """Z without the weights."""
        return self.joined([t.columns(t.values @ t.basis, t.codes) for t in self.terms])

    @cached_property
    def x(self) -> Floats:
        """X without the weights or the aliased columns."""
        return self.rows.design_rows.matrix()[:, self.plain.kept]

    @cached_property
    def layout(self) -> Layout:
        """The weighted Z."""
        sizes, order = [term.count * term.width for term in self.terms], self._order
        ends = dict(zip(order, np.cumsum([sizes[t] for t in order]).tolist(), strict=True))
        blocks = (
            Block(slice(ends[t] - sizes[t], ends[t]), e.width) for t, e in enumerate(self.terms)
        )
        stages = (sum(sizes[t] for t in numbers) for numbers in self.groups.values())
        z, weights = self.z, self.rows.weights
        if weights is not None:
            z = sparse.csr_array(z.multiply(np.sqrt(weights)[:, None]))
        return Layout(z, tuple(blocks), tuple(stages))

    def problem(self, is_reml: bool) -> Problem:
        """The criterion for these rows."""
        rows, plain = self.rows, self.plain
        residuals = rows.target() - self.x @ plain.coefficients
        if plain.residual_products[0, 0] <= 1e-28 * np.sum(self.triangle[:, -1] ** 2):
            raise DataError("the fixed effects fit the response exactly, which leaves no variance.")
        columns = rows.weighted(np.hstack([self.x @ plain.inverse, residuals]))
        log_scale = 2 * float(np.log(np.abs(plain.factor.diagonal())).sum())
        return Problem(self.layout, columns, rows.count, rows.log_weights, log_scale, is_reml)

    def with_response(self, response: Floats) -> "Setup":
        """The same for another response, on the rows used."""
        frame = self.rows.frame
        whole = np.full(len(frame.rows.index), np.nan)
        whole[frame.rows.part()] = response
        frame = replace(frame, variables={**frame.variables, 0: whole})
        other = Setup(Observations(self.rows.design, frame), self.terms)
        vars(other).update(z=self.z, layout=self.layout)
        return other
