"""The variance functions of `gls` (Pinheiro and Bates 2000, section 5.2)."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from regress.arguments import flag, one_number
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


class _Fixed(Variance):
    r_class, title = "varFixed", "fixed weights"

    def log_spreads(self, covariate: Floats, codes: Positions) -> Floats:  # noqa: ARG002
        return np.asarray(np.log(np.abs(covariate)) / 2)

    def check(self, covariate: Floats) -> None:
        if not covariate.all():
            raise DataError(
                f"the covariate of {self.form.formula} is zero in some rows, which would then have "
                "no variance. Use varConstPower() or varExp()."
            )


class _Power(_Fixed):
    r_class, title = "varPower", "Power of variance covariate"
    names, is_logged = ("power",), (False,)

    def log_spreads(self, covariate: Floats, codes: Positions) -> Floats:
        return np.asarray(self.table[0, codes] * np.log(np.abs(covariate)))


class _Exponential(Variance):
    r_class, title = "varExp", "Exponential of variance covariate"
    names, is_logged = ("expon",), (False,)

    def units(self, covariate: Floats) -> float:
        return float(1 / (covariate.std() or 1))

    def log_spreads(self, covariate: Floats, codes: Positions) -> Floats:
        return np.asarray(self.table[0, codes] * covariate)


class _ConstantPlusPower(Variance):
    r_class, title = "varConstPower", "Constant plus power of variance covariate"
    names, is_logged = ("const", "power"), (True, False)

    def log_spreads(self, covariate: Floats, codes: Positions) -> Floats:
        constants, powers = self.table[:, codes]
        return np.asarray(np.log(np.exp(constants) + np.abs(covariate) ** powers))


class _ByGroup(Variance):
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
        return np.asarray(self.table[0, codes])

    def _values_text(self) -> str:
        """The reference comes first, and the known values last."""
        known = self.fixed[0] if isinstance(self.fixed[0], dict) else {}
        ranks = self.is_free[0] + 2 * np.isin(self.labels, list(known))
        return repr(self.coef(False, True).iloc[np.argsort(ranks, kind="stable")])


def _made(
    kind: type[Variance], form: Any, starts: tuple[Any, ...], fixed: tuple[Any, ...]
) -> Variance:
    parsed = Form.of(form)
    if kind is _ByGroup:
        parsed = replace(parsed, covariate=None)
        if not parsed.factors:
            raise ArgumentError('varIdent() needs groups: form="~ 1 | group".')
    elif parsed.covariate is None:
        raise ArgumentError(f'{kind.r_class}() needs a covariate, as in form="~ x".')
    checked = (tuple(map(_given, each, kind.is_logged)) for each in (starts, fixed))
    return kind(parsed, *checked)


def _given(value: Any, is_positive: bool) -> Given:
    if isinstance(value, str):
        raise ArgumentError(f'the first argument is a starting value; write form="{value}".')
    least = 0 if is_positive else -np.inf
    if isinstance(value, Mapping | pd.Series):
        return {str(label): one_number("value", each, least) for label, each in value.items()}
    return None if value is None else one_number("value", value, least)


def varPower(value: Any = None, form: Any = "~ fitted(.)", fixed: Any = None) -> Variance:
    """A standard deviation that is a power of a covariate (nlme's ``varPower``).

    Parameters
    ----------
    value : float or dict, optional
        Where the estimate starts; a dict has one for each group that it names.
    form : str
        ``"~ x"``, or ``"~ x | group"`` for a parameter in each group. The default covariate is the
        fitted value.
    fixed : float or dict, optional
        Values that are known, and not to be estimated.

    Returns
    -------
    Variance
        For the `weights` of `gls`.

    Examples
    --------
    >>> round(AIC(gls("dist ~ speed", data("cars"), weights=varPower(form="~ speed"))), 2)
    410.88
    """
    return _made(_Power, form, (value,), (fixed,))


def varExp(value: Any = None, form: Any = "~ fitted(.)", fixed: Any = None) -> Variance:
    """A standard deviation whose log is a multiple of a covariate (nlme's ``varExp``).

    Parameters
    ----------
    value, form, fixed
        As in `varPower`.

    Returns
    -------
    Variance

    Examples
    --------
    >>> round(AIC(gls("dist ~ speed", data("cars"), weights=varExp(form="~ speed"))), 2)
    411.35
    """
    return _made(_Exponential, form, (value,), (fixed,))


def varConstPower(
    const: Any = None, power: Any = None, form: Any = "~ fitted(.)", fixed: Any = None
) -> Variance:
    """A standard deviation that is a constant plus a power (nlme's ``varConstPower``).

    Parameters
    ----------
    const, power : float or dict, optional
        Where the estimates start.
    form : str
        As in `varPower`.
    fixed : dict, optional
        The known values of "const" or "power".

    Returns
    -------
    Variance

    Examples
    --------
    >>> round(AIC(gls("dist ~ speed", data("cars"), weights=varConstPower(form="~ speed"))), 2)
    412.84
    """
    known = {} if fixed is None else fixed
    if not isinstance(known, Mapping) or not set(known) <= {"const", "power"}:
        raise ArgumentError('fixed takes a dict of "const" or "power", such as {"power": 1}.')
    return _made(_ConstantPlusPower, form, (const, power), (known.get("const"), known.get("power")))


def varIdent(value: Any = None, form: Any = "~ 1", fixed: Any = None) -> Variance:
    """A standard deviation for each group, relative to the first (nlme's ``varIdent``).

    Parameters
    ----------
    value, form, fixed
        As in `varPower`; `form` is ``"~ 1 | group"``, or ``"~ 1 | a * b"`` for crossed groups.

    Returns
    -------
    Variance

    Examples
    --------
    >>> m = gls("breaks ~ wool", data("warpbreaks"), weights=varIdent(form="~ 1 | wool"))
    >>> round(coef(m["modelStruct"]["varStruct"], unconstrained=False), 3)
        B
    0.587
    """
    return _made(_ByGroup, form, (value,), (fixed,))


def varFixed(value: Any) -> Variance:
    """A variance in proportion to a covariate (nlme's ``varFixed``).

    Parameters
    ----------
    value : str
        The covariate, as ``"~ x"``. `gls` also takes this text itself.

    Returns
    -------
    Variance

    Examples
    --------
    >>> show(sigma(gls("dist ~ speed", data("cars"), weights=varFixed("~ speed"))))
    [1] 3.812985
    """
    if Form.of(value).factors:
        raise ArgumentError("varFixed() has no parameters, and so takes no groups.")
    return _made(_Fixed, value, (), ())
