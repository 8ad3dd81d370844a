"""The variance functions of `gls` (Pinheiro and Bates 2000, section 5.2)."""

from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from regress.arguments import flag
from regress.base.values import Floats, Positions
from regress.errors import ArgumentError, DataError, listing
from regress.models.correlated.forms import Form
from regress.results.labelled import NamedMatrix, NamedVector

# One number for every group, or numbers for some by their labels.
Given = float | dict[str, float] | None


@dataclass(frozen=True, eq=False, repr=False)
class Variance:
    """A function that gives each row's standard deviation, relative to sigma.

    Once it has met the groups, `table` has a row for each of its `names` and a column for each
    group. Positive parameters are held as their logs.
    """

    form: Form
    starts: tuple[Given, ...] = ()
    fixed: tuple[Given, ...] = ()
    labels: tuple[str, ...] = ()
    table: Floats = field(default_factory=lambda: np.empty((0, 0)))
    is_free: NDArray[np.bool_] = field(default_factory=lambda: np.empty((0, 0), bool))

    r_class: ClassVar[str]
    title: ClassVar[str]
    names: ClassVar[tuple[str, ...]] = ()
    is_logged: ClassVar[tuple[bool, ...]] = ()

    def for_groups(self, labels: list[str]) -> Self:
        """The function at its starting values, for groups with these labels."""
        shape = len(self.names), len(labels)
        table, is_free = np.zeros(shape), np.full(shape, True)
        for i, is_logged in enumerate(self.is_logged):
            for given, is_known in ((self.starts[i], False), (self.fixed[i], True)):
                for place, value in self._placed(given, labels):
                    table[i, place] = np.log(value) if is_logged else value
                    is_free[i, place] = not is_known
        return replace(self, labels=tuple(labels), table=table, is_free=is_free)

    def _placed(self, given: Given, labels: list[str]) -> list[tuple[int | slice, float]]:
        if not isinstance(given, dict):
            return [] if given is None else [(slice(None), given)]
        if unknown := sorted(set(given) - set(labels)):
            raise ArgumentError(f"{listing(unknown)} is not a group of {self.form.formula}.")
        return [(labels.index(label), value) for label, value in given.items()]

    @property
    def free(self) -> Floats:
        """The parameters that are estimated, on an unbounded scale."""
        return self.table[self.is_free]

    def at(self, free: Floats) -> Self:
        """The function with these `free` parameters."""
        table = self.table.copy()
        table[self.is_free] = free
        return replace(self, table=table)

    def units(self, covariate: Floats) -> float:  # noqa: ARG002
        """A change in a free parameter that makes a moderate difference."""
        return 1.0

    def log_spreads(self, covariate: Floats, codes: Positions) -> Floats:
        """The log of each row's standard deviation."""
        raise NotImplementedError

    def check(self, covariate: Floats) -> None:
        """Refuse a covariate that would give a row no variance."""

    def _natural(self) -> Floats:
        rows = zip(self.table, self.is_logged, strict=True)
        return np.array([np.exp(row) if is_logged else row for row, is_logged in rows])

    def coef(self, unconstrained: bool = True, allCoef: bool = False) -> NamedVector:
        """The estimated parameters, or all; as the optimiser sees them, or on their own scale."""
        table = self.table if flag("unconstrained", unconstrained) else self._natural()
        is_shown = (self.is_free | flag("allCoef", allCoef)).ravel()
        shown = self.names if len(self.names) > 1 or not self.form.factors else ("",)
        labels = [".".join(filter(None, (name, label))) for name in shown for label in self.labels]
        return NamedVector(
            table.ravel()[is_shown], np.array(labels, object)[: len(is_shown)][is_shown]
        )

    def _values_text(self) -> str:
        if len(self.names) > 1 and self.form.factors:
            return repr(NamedMatrix(self._natural(), self.names, self.labels))
        return repr(self.coef(False, True))

    def summary_text(self) -> str:
        """What the printed model says of it."""
        strata = ", different strata" * bool(self.form.factors and self.form.covariate)
        text = (
            f"Variance function:\n Structure: {self.title}{strata}\n Formula: {self.form.formula} "
        )
        return f"{text}\n Parameter estimates:\n{self._values_text()}" if self.names else text

    def as_written(self) -> str:
        """A call that stands for it."""
        return f"{self.r_class}(form = {self.form.formula.text})"

    def __repr__(self) -> str:
        lead = f"Variance function structure of class {self.r_class}"
        if not self.table.size:
            return f"{lead} with no parameters, or uninitialized"
        return f"{lead} representing\n{self._values_text()}"


class Proportional(Variance):
    """The variance is the covariate."""

    r_class, title = "varFixed", "fixed weights"

    def log_spreads(self, covariate: Floats, codes: Positions) -> Floats:  # noqa: ARG002
        """Half the log of the covariate."""
        return np.asarray(np.log(np.abs(covariate)) / 2)

    def check(self, covariate: Floats) -> None:
        """Refuse a covariate of zero."""
        if not covariate.all():
            raise DataError(
                f"the covariate of {self.form.formula} is zero in some rows, which would then have "
                "no variance. Use varConstPower() or varExp()."
            )


class Power(Proportional):
    """The standard deviation is a power of the covariate."""

    r_class, title = "varPower", "Power of variance covariate"
    names, is_logged = ("power",), (False,)

    def log_spreads(self, covariate: Floats, codes: Positions) -> Floats:
        """The power times the log of the covariate."""
        return np.asarray(self.table[0, codes] * np.log(np.abs(covariate)))


class Exponential(Variance):
    """The log of the standard deviation is a multiple of the covariate."""

    r_class, title = "varExp", "Exponential of variance covariate"
    names, is_logged = ("expon",), (False,)

    def units(self, covariate: Floats) -> float:
        """One over the spread of the covariate."""
        return float(1 / (covariate.std() or 1))

    def log_spreads(self, covariate: Floats, codes: Positions) -> Floats:
        """The exponent times the covariate."""
        return np.asarray(self.table[0, codes] * covariate)


class ConstantPlusPower(Variance):
    """The standard deviation is a constant plus a power of the covariate."""

    r_class, title = "varConstPower", "Constant plus power of variance covariate"
    names, is_logged = ("const", "power"), (True, False)

    def log_spreads(self, covariate: Floats, codes: Positions) -> Floats:
        """The log of the sum."""
        constants, powers = self.table[:, codes]
        return np.asarray(np.log(np.exp(constants) + np.abs(covariate) ** powers))


class ByGroup(Variance):
    """Each group has a standard deviation of its own."""

    r_class, title = "varIdent", "Different standard deviations per stratum"
    names, is_logged = ("",), (True,)

    def for_groups(self, labels: list[str]) -> Self:
        """The first group that has no value of its own is the reference."""
        named = {
            label
            for each in (*self.starts, *self.fixed)
            if isinstance(each, dict)
            for label in each
        }
        started, others = super().for_groups(labels), [each for each in labels if each not in named]
        if not others:
            raise ArgumentError("varIdent() needs one group with no value, as the reference.")
        reference = labels.index(others[0])
        started.table[0, reference], started.is_free[0, reference] = 0, False
        return started

    def log_spreads(self, covariate: Floats, codes: Positions) -> Floats:  # noqa: ARG002
        """That of each row's group."""
        return np.asarray(self.table[0, codes])

    def _values_text(self) -> str:
        """The reference comes first, and the known values last."""
        known = self.fixed[0] if isinstance(self.fixed[0], dict) else {}
        ranks = self.is_free[0] + 2 * np.isin(self.labels, list(known))
        return repr(self.coef(False, True).iloc[np.argsort(ranks, kind="stable")])
