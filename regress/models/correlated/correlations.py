"""The correlation structures of `gls` (Pinheiro and Bates 2000, section 5.3)."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np
from scipy.special import expit, logit

from regress.arguments import checked_count, finite_numbers, flag, one_number
from regress.base.values import Floats, Positions
from regress.errors import ArgumentError, DataError
from regress.fitting.observations import Observations
from regress.language.deparser import deparse
from regress.models.correlated import whitening
from regress.models.correlated.forms import Form
from regress.models.correlated.whitening import Layout
from regress.results.labelled import NamedVector

_MAX_ORDER = 24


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


class _FirstOrder(Correlation):
    r_class, title = "corAR1", "AR(1)"

    def _for_layout(self, layout: Layout) -> Correlation:
        # R gives the same model another name when times are missing.
        return self if layout.is_regular else _Arma(self.form, self.values, self.is_fixed)


class _Continuous(Correlation):
    r_class, title, needs_whole_times = "corCAR1", "Continuous AR(1)", False


class _Exchangeable(Correlation):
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
        return whitening.exchangeable(rows, layout, self.values[0])


@dataclass(frozen=True, eq=False, repr=False)
class _Arma(Correlation):
    """It is stationary and invertible while its partial autocorrelations are within 1."""

    p: int = 1

    r_class = "corARMA"

    @property
    def title(self) -> str:  # type: ignore[override]
        return f"ARMA({self.p},{len(self.values) - self.p})"

    @property
    def names(self) -> tuple[str, ...]:  # type: ignore[override]
        counts = {"Phi": self.p, "Theta": len(self.values) - self.p}
        return tuple(f"{name}{i + 1}" for name, count in counts.items() for i in range(count))

    def _for_layout(self, layout: Layout) -> Correlation:
        is_plain = self.names == ("Phi1",) and layout.is_regular
        return _FirstOrder(self.form, self.values, self.is_fixed) if is_plain else self

    def _bounded(self) -> Floats:
        return np.append(_partials(self.values[: self.p]), -_partials(-self.values[self.p :]))

    def _natural(self, bounded: Floats) -> Floats:
        return np.append(_slopes(bounded[: self.p]), -_slopes(-bounded[self.p :]))

    def whiten(self, rows: Floats, layout: Layout) -> tuple[Floats, float]:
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


def _single(
    kind: type[Correlation], value: Any, form: Any, fixed: Any, floor: float
) -> Correlation:
    if isinstance(value, str):
        raise ArgumentError(f'the first argument is a starting value; write form="{value}".')
    if not floor < (start := one_number("value", value)) < 1:
        raise ArgumentError(f"value must lie between {floor} and 1, not {start:g}.")
    return kind(_form(form), np.array([start]), flag("fixed", fixed), floor)


def _form(given: Any) -> Form:
    if (form := Form.of(given)).follows_fit:
        raise ArgumentError("the time of a correlation structure must come from the data.")
    return form


def corAR1(value: float = 0, form: Any = "~ 1", fixed: bool = False) -> Correlation:
    """Errors whose correlation is Phi to the power of the steps between (nlme's ``corAR1``).

    Parameters
    ----------
    value : float
        Where the estimate starts.
    form : str
        ``"~ time"``, or ``"~ time | group"`` for independent series. With 1 for the time, the
        rows are in order.
    fixed : bool
        Whether `value` is known, and not to be estimated.

    Returns
    -------
    Correlation
        For the `correlation` of `gls`.

    Examples
    --------
    >>> corAR1(0.3, "~ year")
    Correlation structure of class corAR1 representing
    Phi
    0.3
    """
    return _single(_FirstOrder, value, form, fixed, -1)


def corCAR1(value: float = 0.2, form: Any = "~ 1", fixed: bool = False) -> Correlation:
    """The same with a positive Phi, for times that need not be whole (nlme's ``corCAR1``).

    Parameters
    ----------
    value, form, fixed
        As in `corAR1`.

    Returns
    -------
    Correlation

    Examples
    --------
    >>> show(coef(corCAR1(0.5)))
    [1] 0
    """
    return _single(_Continuous, value, form, fixed, 0)


def corCompSymm(value: float = 0, form: Any = "~ 1", fixed: bool = False) -> Correlation:
    """Errors with one correlation between all the rows of a group (nlme's ``corCompSymm``).

    Parameters
    ----------
    value, form, fixed
        As in `corAR1`; `form` is ``"~ 1 | group"``.

    Returns
    -------
    Correlation

    Examples
    --------
    >>> m = gls("yield ~ variety", data("oatvar"), corCompSymm(form="~ 1 | block"))
    >>> coef(m["modelStruct"]["corStruct"], unconstrained=False)
          Rho
    0.3959955
    """
    return _single(_Exchangeable, value, form, fixed, -1)


def corARMA(
    value: Any = None, form: Any = "~ 1", p: int = 0, q: int = 0, fixed: bool = False
) -> Correlation:
    """Errors from an autoregression with a moving average (nlme's ``corARMA``).

    Parameters
    ----------
    value : array-like, optional
        Where the `p` and then the `q` coefficients start; by default at zero.
    form, fixed
        As in `corAR1`.
    p, q : int
        The orders of the autoregression and of the moving average.

    Returns
    -------
    Correlation

    Examples
    --------
    >>> names(coef(corARMA(p=2, q=1), unconstrained=False))
    ['Phi1', 'Phi2', 'Theta1']
    """
    p, q = checked_count("p", p, 0, _MAX_ORDER), checked_count("q", q, 0, _MAX_ORDER)
    if not p + q:
        raise ArgumentError("corARMA() needs an order: p or q must be 1 or more.")
    values = np.zeros(p + q) if value is None else finite_numbers("value", value).copy()
    if len(values) != p + q:
        raise ArgumentError(f"value must have p + q = {p + q} numbers, not {len(values)}.")
    structure = _Arma(_form(form), values, flag("fixed", fixed), p=p)
    structure._bounded()
    return structure
