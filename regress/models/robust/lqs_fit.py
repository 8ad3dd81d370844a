"""``lqs``, ``ltsreg`` and ``lmsreg``: fits to the better half of the rows."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from regress.arguments import checked_count, flag
from regress.base.values import Floats
from regress.design.recipe import Recipe
from regress.dispatch import refuse_unknown_keywords
from regress.errors import ArgumentError, choose
from regress.fitting.call import ModelCall
from regress.fitting.least_squares import full_rank_solution
from regress.fitting.model import Model
from regress.fitting.observations import Observations
from regress.inference.parts import Makers
from regress.language.deparser import deparse_lines
from regress.models.robust.elemental import Criterion, Found, search
from regress.printing.numbers import format_numbers, summary_digits
from regress.results.labelled import NamedVector
from regress.tables.tidy import numbered

# About ten minutes' work.
_MAX_RESIDUALS = 2e10


@dataclass(frozen=True, eq=False, repr=False)
class ResistantModel(Model):
    """A fit of high breakdown point, as `lqs` returns it (MASS's class ``lqs``).

    It has no standard errors; the bootstrap can give them.

    Examples
    --------
    >>> show(ltsreg("light ~ temp", data("star"))["bestone"])
    [1] 13 35
    """

    found: Found
    criterion: Criterion

    @classmethod
    def from_rows(cls, call: ModelCall, source: Observations, recipe: Recipe) -> Self:
        """Search the samples that the call asks for."""
        full_rank_solution(call, source, source.triangle())
        n, p, given = source.row_count, source.design.width, call.arguments.get
        method = choose("method", given("method", "lts"), ("lts", "lqs", "lms"))
        criterion = Criterion.usual(method, n, p)
        if "quantile" in call.arguments and method == "lms":
            raise ArgumentError('"lms" takes the median; for another quantile use method="lqs".')
        quantile = checked_count("quantile", given("quantile", criterion.quantile), 1, n - 1)
        criterion = replace(criterion, quantile=quantile)
        size = checked_count("psamp", given("psamp", p), p, n)
        adjusts = flag("adjust", given("adjust", True)) and source.design.terms.intercept
        count = _sample_count(given("nsamp", "best"), n, size)
        x, y = source.design_rows.matrix(), source.target()[:, 0]
        return cls(call, source, recipe, search(x, y, criterion, size, count, adjusts), criterion)

    def coef(self) -> NamedVector:
        """The estimates."""
        return self.by_coefficient(self.found.coefficients)  # type: ignore[no-any-return]

    def tidy(self) -> pd.DataFrame:
        """The estimates, under broom's names."""
        columns = {"term": self.design.names, "estimate": self.found.coefficients}
        return numbered(pd.DataFrame(columns))

    @property
    def scale(self) -> Floats:
        """The scale from the criterion, and that of the residuals within 2.5 times it."""
        first = self.criterion.scale(self.found.value, self.source.row_count)
        residuals = self.without_gaps(self.residuals()).to_numpy()
        near = residuals[np.abs(residuals) <= 2.5 * first]
        df = len(near) - self.rank
        return np.array([first, math.sqrt(near @ near / df) if df > 0 else math.nan])

    def part_makers(self) -> Makers:
        """R's parts."""
        shared, found = Model.part_makers(self), self.found
        note = f"{found.singular} singular samples of size {len(found.rows)} out of {found.tried}"
        return {
            "crit": lambda: found.value,
            "sing": lambda: note,
            "coefficients": self.coef,
            "bestone": lambda: found.rows + 1,
            **{name: shared[name] for name in ("fitted.values", "residuals")},
            "scale": lambda: self.scale,
            **{name: shared[name] for name in ("terms", "call", "xlevels", "model")},
        }

    def __repr__(self) -> str:
        call = "\n".join(deparse_lines(replace(self.call.node, function="lqs.formula")))
        scales = " ".join(format_numbers(self.scale, summary_digits()))
        body = f"Coefficients:\n{self.coefficients_text()}"
        return f"Call:\n{call}\n\n{body}\n\nScale estimates {scales} \n"


def _sample_count(nsamp: Any, n: int, size: int) -> int | None:
    """How many samples to draw; None for every one in turn."""
    possible, count = math.comb(n, size), None
    if not isinstance(nsamp, str):
        count = checked_count("nsamp", nsamp, 1)
        count = None if count > possible else count
    elif (kind := choose("nsamp", nsamp, ("best", "exact", "sample"))) != "exact":
        count = None if kind == "best" and possible < 5000 else min(500 * size, 3000)
    if (count or possible) > max(_MAX_RESIDUALS / n, 5000):
        raise ArgumentError(
            f"nsamp asks for more than {_MAX_RESIDUALS / n:,.0f} samples, the limit for {n} rows. "
            "Give a smaller number."
        )
    return count


def lqs(
    formula: Any,
    data: Any = None,
    *,
    quantile: int | None = None,
    psamp: int | None = None,
    nsamp: int | str | None = None,
    adjust: bool | None = None,
    method: str | None = None,
    subset: Any = None,
    na_action: str | None = None,
    contrasts: Mapping[str, Any] | None = None,
    env: Mapping[str, Any] | None = None,
) -> ResistantModel:
    """Fit a linear model to the rows that it suits best (MASS's ``lqs``).

    Random samples come from R's stream, so after `set_seed` the fit is R's.

    Parameters
    ----------
    formula, data, subset, na_action, contrasts, env
        As in `lm`.
    quantile : int, optional
        How many of the smallest squared residuals count; by default just over half.
    psamp : int, optional
        The rows in each sample; by default, as many as there are coefficients.
    nsamp : int or {"best", "exact", "sample"}, default "best"
        How many samples to try. "exact" tries all, "sample" draws 500 for each row of a sample
        (3,000 at most), and "best" tries all if there are fewer than 5,000.
    adjust : bool, default True
        Whether the intercept is optimised for each sample.
    method : {"lts", "lqs", "lms"}, default "lts"
        Minimise the sum of those squares, the largest of them, or the median of all.

    Returns
    -------
    ResistantModel

    Examples
    --------
    >>> coef(lqs("light ~ temp", data("star")))
    (Intercept)        temp
      -14.05455     4.32000
    """
    return ResistantModel.fit_call(ModelCall.record(lqs, locals()))


def ltsreg(formula: Any, data: Any = None, **options: Any) -> ResistantModel:
    """Least trimmed squares (MASS's ``ltsreg``).

    Parameters
    ----------
    formula, data, **options
        As in `lqs`, which this calls with ``method="lts"``.

    Returns
    -------
    ResistantModel

    Examples
    --------
    >>> coef(ltsreg("light ~ temp", data("star"), nsamp="exact"))
    (Intercept)        temp
      -14.05455     4.32000
    """
    return _by_method(ltsreg, "lts", {"formula": formula, "data": data, **options})


def lmsreg(formula: Any, data: Any = None, **options: Any) -> ResistantModel:
    """Least median of squares (MASS's ``lmsreg``).

    Parameters
    ----------
    formula, data, **options
        As in `lqs`, which this calls with ``method="lms"``.

    Returns
    -------
    ResistantModel

    Examples
    --------
    >>> coef(lmsreg("light ~ temp", data("star")))
    (Intercept)        temp
         -12.76        4.00
    """
    return _by_method(lmsreg, "lms", {"formula": formula, "data": data, **options})


def _by_method(called: Any, method: str, given: dict[str, Any]) -> ResistantModel:
    refuse_unknown_keywords(lqs, given, f"{called.__name__}()")
    if given.get("method", method) != method:
        raise ArgumentError(f'{called.__name__}() has method="{method}"; for others call lqs().')
    return ResistantModel.fit_call(ModelCall.record(lqs, {**given, "method": method}, called))
