"""The summaries of quantile regressions."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.arguments import checked_count, checked_level, flag
from regress.dispatch import Area
from regress.errors import ArgumentError, choose
from regress.fitting.call import ModelCall
from regress.inference.coeftest import wald_table
from regress.inference.confint import t_multiplier
from regress.models.robust.rq_errors import bootstrap_estimates, rank_intervals, sandwich_of
from regress.models.robust.rq_fit import QuantileModel, QuantileModels
from regress.models.robust.shared import even_table_text
from regress.printing.numbers import asked_digits, format_number, round_decimals
from regress.results.display import PlainList
from regress.results.labelled import NamedMatrix, NamedVector
from regress.results.records import Record
from regress.settings import settings
from regress.tables.tidy import coefficient_frame

if TYPE_CHECKING:
    from regress.plots import quantile_fits as plots
else:
    plots = Area("regress.plots.quantile_fits")

_METHODS = ("rank", "nid", "ker", "boot")
_MOST_FOR_RANKS = 1000


@dataclass(frozen=True, eq=False, repr=False)
class QuantileSummary(Record):
    """R's ``summary.rq``. `cov` is None unless it was asked for."""

    call: ModelCall
    coefficients: NamedMatrix
    residuals: NamedVector
    rdf: int
    tau: float
    cov: Any

    def coef(self) -> NamedMatrix:
        """The table of coefficients (R's ``coef`` of a summary)."""
        return self.coefficients

    def __repr__(self) -> str:
        decimals = asked_digits.get() or max(5, settings.digits - 2)
        tau = format_number(float(round_decimals(self.tau, decimals)))
        table = even_table_text(self.coefficients, decimals)
        return f"\nCall: {self.call!r}\n\ntau: [1] {tau}\n\nCoefficients:\n{table}"


class QuantileSummaries(PlainList):
    """A summary for each of several quantiles, as a list."""

    model: QuantileModels

    plot = plots.plot_summaries

    def __repr__(self) -> str:
        return "\n".join(map(repr, self))


def summary(
    object: QuantileModel,
    se: str | None = None,
    covariance: bool = False,
    hs: bool | None = None,
    *,
    alpha: float | None = None,
    R: int | None = None,
) -> QuantileSummary:
    """Intervals or tests for the coefficients (R's ``summary.rq``).

    `se` is "rank" (the default up to 1,000 rows), for intervals that miss with probability `alpha`
    (0.1); "nid" (the default beyond) or "ker", where ``hs=False`` takes Bofinger's bandwidth; or
    "boot", with `R` (200) resamples.
    """
    wants_matrix, best = flag("covariance", covariance), object.vertex
    is_small = len(best.y) <= _MOST_FOR_RANKS and not wants_matrix
    method = choose("se", ("rank" if is_small else "nid") if se is None else se, _METHODS)
    for name, given, users in (
        ("covariance", covariance or None, _METHODS[1:]),
        ("hs", hs, ("nid", "ker")),
        ("alpha", alpha, ("rank",)),
        ("R", R, ("boot",)),
    ):
        if given is not None and method not in users:
            raise ArgumentError(f'{name} goes with se="{users[0]}", not with se="{method}".')
    names, matrix = object.design.names, None
    if method == "rank":
        ends = rank_intervals(best, checked_level("alpha", 0.1 if alpha is None else alpha))
        columns = ["coefficients", "lower bd", "upper bd"]
        table = NamedMatrix(np.column_stack([best.coefficients, ends]), list(names), columns)
    else:
        if method == "boot":
            draws = bootstrap_estimates(best, checked_count("R", 200 if R is None else R, 2))
            matrix = np.atleast_2d(np.cov(draws.T))
        else:
            matrix = sandwich_of(best, method, hs is None or flag("hs", hs)).covariance(best.tau)
        table = wald_table(best.coefficients, np.sqrt(matrix.diagonal()), object.test_df, names)
        table = table.rename(columns={"Estimate": "Value"})
    residuals = object.without_gaps(object.residuals())
    shown = matrix if wants_matrix else None
    return QuantileSummary(object.call, table, residuals, object.test_df, object.tau, shown)


def summary_of_each(object: QuantileModels, *args: Any, **options: Any) -> QuantileSummaries:
    """The summary of each quantile (R's ``summary.rqs``)."""
    each = (replace(summary(fit, *args, **options), call=object.call) for fit in object.fits)
    summaries = QuantileSummaries(each)
    summaries.model = object
    return summaries


def vcov(object: QuantileModel) -> NamedMatrix:
    """The covariance of the coefficients, by the "nid" method."""
    matrix = sandwich_of(object.vertex, "nid").covariance(object.vertex.tau)
    return object.by_coefficient(matrix)  # type: ignore[no-any-return]


def tidy(
    x: QuantileModel, se_type: str | None = None, conf_int: bool = False, conf_level: float = 0.95
) -> pd.DataFrame:
    """The table of the summary, under broom's names."""
    level = checked_level("conf_level", conf_level)
    is_small = x.source.row_count <= _MOST_FOR_RANKS
    if choose("se_type", se_type or ("rank" if is_small else "nid"), _METHODS) == "rank":
        table = summary(x, "rank", alpha=1 - level).coefficients
        frame = coefficient_frame(table.iloc[:, :1], table.iloc[:, 1:], False)
    else:
        table = summary(x, se_type).coefficients
        estimates, errors = table.to_numpy().T[:2, :, None]
        ends = estimates + t_multiplier(level, x.test_df) * errors * [-1, 1]
        frame = coefficient_frame(table, ends if flag("conf_int", conf_int) else None, False)
    return frame.assign(tau=x.tau)
