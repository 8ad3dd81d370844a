"""The correlation structures of `gls` (Pinheiro and Bates 2000, section 5.3)."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np
from scipy.special import expit, logit

from regress.arguments import flag
from regress.base.values import Floats, Positions
from regress.errors import ArgumentError, DataError
from regress.fitting.observations import Observations
from regress.language.deparser import deparse
from regress.models.correlated import whitening
from regress.models.correlated.forms import Form
from regress.models.correlated.whitening import Layout
from regress.results.labelled import NamedVector


@dataclass(frozen=True, eq=False, repr=False)
class Correlation:
    """A structure and its `values`. The optimiser sees them as `free` numbers of any size."""

    form: Form
    values: Floats
    is_fixed: bool
    # The least that a correlation can be.
    floor: float = -1.0

    r_class: ClassVar[str]
    title: ClassVar[str]
    names: ClassVar[tuple[str, ...]] = ("Phi",)
    needs_whole_times: ClassVar[bool] = True

    @property
    def free(self) -> Floats:
        """The parameters that are estimated, on an unbounded scale."""
        shares = (self._bounded() - self.floor) / (1 - self.floor)
        return np.asarray(logit(shares))[: 0 if self.is_fixed else None]

    def at(self, free: Floats) -> Self:
        """The structure with these `free` parameters."""
        if self.is_fixed:
            return self
        return replace(self, values=self._natural(self.floor + (1 - self.floor) * expit(free)))

    def _bounded(self) -> Floats:
        return self.values

    def _natural(self, bounded: Floats) -> Floats:
        return bounded

    def laid_out(self, rows: Observations) -> tuple["Correlation", Positions, Layout]:
        """The structure for these rows, their order by group and time, and their layout."""
        groups, times = self.form.groups(rows), self._times(rows)
        order = np.lexsort((groups.codes,) if times is None else (times, groups.codes))
        codes = groups.codes[order]
        places = np.arange(len(codes)) - np.searchsorted(codes, codes)
        gaps = np.ones(len(codes))
        if times is not None and self.form.covariate is not None:
            gaps = np.where(places > 0, np.diff(times[order], prepend=0), 1)
            name = deparse(self.form.covariate)
            if not gaps.all():
                first = int(np.argmin(gaps))
                place = f"in the group {groups.labels[codes[first]]!r}"
                advice = f'. If there are groups, name them: form="~ {name} | group"'
                raise DataError(
                    f"{self.r_class}() needs each time once, but {name} = {times[order[first]]:g} "
                    f"is repeated{f' {place}' if self.form.factors else advice}."
                )
            if self.needs_whole_times and np.any(gaps % 1):
                raise DataError(
                    f"{self.r_class}() needs times in whole steps, and {name} has fractions. "
                    "For continuous time use corCAR1()."
                )
        layout = Layout(codes, places, gaps)
        return self._for_layout(layout), order, layout

    def _times(self, rows: Observations) -> Floats | None:
        return self.form.values(rows)

    def _for_layout(self, layout: Layout) -> "Correlation":  # noqa: ARG002
        return self

    def whiten(self, rows: Floats, layout: Layout) -> tuple[Floats, float]:
        """The sorted rows made independent, and the log determinant of what they were times."""
        return whitening.first_order(rows, layout, self.values[0])

    def coef(self, unconstrained: bool = True) -> Any:
        """The parameters as the optimiser sees them, or else on their own scale."""
        return (
            self.free
            if flag("unconstrained", unconstrained)
            else NamedVector(self.values, self.names)
        )

    def summary_text(self) -> str:
        """What the printed model says of it."""
        heading = f"Correlation Structure: {self.title}\n Formula: {self.form.formula} "
        return f"{heading}\n Parameter estimate(s):\n{self.coef(False)!r}"

    def as_written(self) -> str:
        """A call that stands for it."""
        return f"{self.r_class}(form = {self.form.formula.text})"

    def __repr__(self) -> str:
        return f"Correlation structure of class {self.r_class} representing\n{self.coef(False)!r}"


class FirstOrder(Correlation):
    """An autoregression of order 1."""

    r_class, title = "corAR1", "AR(1)"

    def _for_layout(self, layout: Layout) -> Correlation:
        # R gives the same model another name when times are missing.
        return self if layout.is_regular else Arma(self.form, self.values, self.is_fixed)


class Continuous(Correlation):
    """The same in continuous time."""

    r_class, title, needs_whole_times = "corCAR1", "Continuous AR(1)", False


class Exchangeable(Correlation):
    """One correlation for all the rows of a group."""

    r_class, title, names = "corCompSymm", "Compound symmetry", ("Rho",)

    def _times(self, rows: Observations) -> None:  # noqa: ARG002  The order plays no part.
        return None

    def _for_layout(self, layout: Layout) -> Correlation:
        if not self.form.factors and not self.is_fixed:
            raise DataError('corCompSymm() needs groups to estimate from: form="~ 1 | block".')
        floor = -1 / max(int(layout.sizes.max()) - 1, 1)
        if self.values[0] <= floor:
            raise ArgumentError(f"in groups of this size, value must be more than {floor:.4g}.")
        return replace(self, floor=floor)

    def whiten(self, rows: Floats, layout: Layout) -> tuple[Floats, float]:
        """By the group's mean and contrasts."""
        return whitening.exchangeable(rows, layout, self.values[0])


@dataclass(frozen=True, eq=False, repr=False)
class Arma(Correlation):
    """It is stationary and invertible while its partial autocorrelations are within 1."""

    p: int = 1

    r_class = "corARMA"

    @property
    def title(self) -> str:
        """With the two orders."""
        return f"ARMA({self.p},{len(self.values) - self.p})"

    @property
    def names(self) -> tuple[str, ...]:
        """Those of the autoregression, then of the moving average."""
        counts = {"Phi": self.p, "Theta": len(self.values) - self.p}
        return tuple(f"{name}{i + 1}" for name, count in counts.items() for i in range(count))

    def _for_layout(self, layout: Layout) -> Correlation:
        is_plain = self.names == ("Phi1",) and layout.is_regular
        return FirstOrder(self.form, self.values, self.is_fixed) if is_plain else self

    def _bounded(self) -> Floats:
        return np.append(_partials(self.values[: self.p]), -_partials(-self.values[self.p :]))

    def _natural(self, bounded: Floats) -> Floats:
        return np.append(_slopes(bounded[: self.p]), -_slopes(-bounded[self.p :]))

    def whiten(self, rows: Floats, layout: Layout) -> tuple[Floats, float]:
        """By a banded factor, or a filter where times are missing."""
        if self.names == ("Phi1",):
            return super().whiten(rows, layout)
        return whitening.arma(rows, layout, self.values[: self.p], self.values[self.p :])


def _slopes(partials: Floats) -> Floats:
    """The autoregression that has these partial autocorrelations (Durbin and Levinson)."""
    slopes = np.empty(0)
    for partial in partials:
        slopes = np.append(slopes - partial * slopes[::-1], partial)
    return slopes


def _partials(slopes: Floats) -> Floats:
    partials = slopes.copy()
    for k in reversed(range(len(slopes))):
        if abs(partials[k]) >= 1:
            raise ArgumentError("value must describe a stationary and invertible process.")
        partials[:k] = (partials[:k] + partials[k] * partials[:k][::-1]) / (1 - partials[k] ** 2)
    return partials
