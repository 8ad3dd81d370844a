"""``rq``: linear models of a quantile."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.arguments import finite_numbers
from regress.base.values import Floats
from regress.design.recipe import Recipe
from regress.dispatch import Area, not_applicable
from regress.errors import ArgumentError, choose, warn
from regress.fitting.call import ModelCall
from regress.fitting.least_squares import full_rank_solution
from regress.fitting.model import Model
from regress.fitting.observations import Observations
from regress.fitting.reading import Reading
from regress.inference.loglik_aic import LogLikelihood
from regress.inference.parts import Makers
from regress.models.robust.simplex import Vertex, best_vertex
from regress.printing.numbers import format_numbers, round_decimals
from regress.results.labelled import NamedMatrix, NamedVector
from regress.tables.augment import with_fit
from regress.tables.glance import likelihood_columns, one_row
from regress.tables.modelsummary.report import Report, explained_share, shared_report
from regress.tables.tidy import numbered

if TYPE_CHECKING:
    from regress.models.robust import rq_anova as tests
    from regress.models.robust import rq_summary as summaries
    from regress.plots import quantile_fits as plots
else:
    summaries = Area("regress.models.robust.rq_summary")
    tests = Area("regress.models.robust.rq_anova")
    plots = Area("regress.plots.quantile_fits")

# At 0 and 1 every plane beyond all the rows would do, so the fit is just inside them.
_EDGE = 1e-9
_FOR_SEVERAL = frozenset({"update", "formula", "nobs", "model_frame", "model_matrix", "weights"})


class _QuantileFamily(Model):
    """One call gives one model or several, and `update` may turn either into the other."""

    anova = tests.anova

    @classmethod
    def reading(cls, call: ModelCall) -> Reading:
        _checked_taus(call.argument("tau"))  # Data in its place must be named before it is missed.
        return super().reading(call)

    @classmethod
    def from_rows(cls, call: ModelCall, source: Observations, recipe: Recipe) -> Any:
        choose("method", call.argument("method"), ("br",))
        taus = _checked_taus(call.argument("tau"))
        full_rank_solution(call, source, source.triangle())
        x, y = source.design_rows.matrix(), source.target()[:, 0]
        if source.weights is not None:
            x, y = x * source.weights[:, None], y * source.weights
        vertices = (best_vertex(x, y, min(max(tau, _EDGE), 1 - _EDGE)) for tau in taus)
        fits = [
            QuantileModel(call, source, recipe, *each) for each in zip(taus, vertices, strict=True)
        ]
        if not all(fit.vertex.is_unique for fit in fits):
            warn("the solution may be nonunique: other coefficients can fit just as well.")
        if len(fits) == 1:
            return fits[0]
        return QuantileModels(call, source, recipe, tuple(taus), tuple(f.vertex for f in fits))

    def __repr__(self) -> str:
        return (
            f"Call:\n{self.call!r}\n\nCoefficients:\n{self.coef()!r}\n\n"
            f"Degrees of freedom: {self.source.row_count} total; {self.test_df} residual"
        )

    @property
    def rank(self) -> int:
        """The number of coefficients, of which none is aliased."""
        return self.design.width

    @property
    def test_df(self) -> int:
        """The rows less the coefficients."""
        return self.source.row_count - self.design.width

    def part_makers(self) -> Makers:
        """The parts that one fit and several have alike."""
        shared = Model.part_makers(self)
        return {
            "coefficients": self.coef,
            "x": self.model_matrix,
            "y": lambda: self.by_used_row(self.observations("y").response()[:, 0]),
            **{name: shared[name] for name in ("residuals", "fitted.values")},
            "formula": self.formula,
            **{name: shared[name] for name in ("terms", "xlevels", "call", "model")},
        }


def _checked_taus(given: Any) -> list[float]:
    if hasattr(given, "columns") or isinstance(given, dict):
        raise ArgumentError('the second argument is tau; write rq("y ~ x", data=...).')
    taus = np.unique(finite_numbers("tau", given))
    if not len(taus) or taus[0] < 0 or taus[-1] > 1:
        raise ArgumentError(f"tau must lie from 0 to 1, such as 0.5 for the median, not {given!r}.")
    return [float(tau) for tau in taus]


@dataclass(frozen=True, eq=False, repr=False)
class QuantileModel(_QuantileFamily):
    """A fitted quantile regression, as `rq` returns it (quantreg's class ``rq``).

    Examples
    --------
    >>> show(rq("stack.loss ~ .", data=data("stackloss"))["rho"])
    [1] 21.04058
    """

    tau: float
    vertex: Vertex

    summary = summaries.summary
    tidy = summaries.tidy  # type: ignore[assignment]
    vcov = summaries.vcov

    def coef(self) -> NamedVector:
        """The estimates."""
        return self.by_coefficient(self.vertex.coefficients)  # type: ignore[no-any-return]

    @cached_property
    def rho(self) -> float:
        """The loss that the fit minimises; as in R, without any weights."""
        residuals = self.without_gaps(self.residuals()).to_numpy()
        return float(residuals @ (self.tau - (residuals < 0)))

    def residuals(self, type: str = "response") -> Any:
        """Each response less its fitted quantile; exactly zero for the rows on the plane."""
        is_on_plane = (self.vertex.residuals == 0) & self.vertex.x.any(axis=1)
        values = self.without_gaps(Model.residuals(self, type)).to_numpy()
        return self.by_row(np.where(is_on_plane, 0.0, values))

    def logLik(self) -> LogLikelihood:
        """The likelihood of the asymmetric Laplace distribution."""
        n = self.source.row_count
        with np.errstate(divide="ignore", invalid="ignore"):
            value = n * (np.log(np.divide(self.tau * (1 - self.tau) * n, self.rho)) - 1)
        return LogLikelihood(value, self.rank, n)

    def predict(self, newdata: Any = None, *, interval: str = "none", level: float = 0.95) -> Any:
        """The fitted quantiles, with confidence intervals from the "nid" errors if asked."""
        kind = choose("interval", interval, ("none", "confidence"))
        result = Model.predict(self, newdata, interval=kind, level=level)
        return result if kind == "none" else result.set_axis(["fit", "lower", "higher"], axis=1)

    def glance(self) -> pd.DataFrame:
        """The quantile and the likelihood."""
        row = {"tau": self.tau, **likelihood_columns(self), "df.residual": self.test_df}
        return one_row(row)

    def _report(self) -> Report:
        shared = shared_report(self)
        del shared.measures["logLik"]
        shared.measures["r.squared"] = lambda: explained_share(self)
        return shared

    def augment(self, data: Any = None, newdata: Any = None) -> pd.DataFrame:
        """The rows with their residuals and fitted quantiles."""
        if newdata is None:
            frame = with_fit(self, data, {".resid": self.residuals(), ".fitted": self.fitted()})
        else:
            frame = Model.augment(self, data, newdata).drop(columns=".resid", errors="ignore")
        return frame.assign(**{".tau": self.tau})

    def part_makers(self) -> Makers:
        """R's parts."""
        own = {"dual": lambda: self.vertex.dual, "tau": lambda: self.tau, "rho": lambda: self.rho}
        return super().part_makers() | own


@dataclass(frozen=True, eq=False, repr=False)
class QuantileModels(_QuantileFamily):
    """The regressions of several quantiles (quantreg's class ``rqs``); `fits` has each alone.

    Examples
    --------
    >>> [fit.tau for fit in rq("dist ~ speed", [0.9, 0.1], data("cars")).fits]
    [0.1, 0.9]
    """

    taus: tuple[float, ...]
    vertices: tuple[Vertex, ...]

    plot = plots.plot_fits
    summary = summaries.summary_of_each

    @cached_property
    def fits(self) -> list[QuantileModel]:
        """The model of each quantile."""
        calls = (replace(self.call, arguments={**self.call.arguments, "tau": t}) for t in self.taus)
        each = zip(calls, self.taus, self.vertices, strict=True)
        return [QuantileModel(call, self.source, self.recipe, t, v) for call, t, v in each]

    def _admit(self, verb: str) -> None:
        if verb not in _FOR_SEVERAL and not any(
            verb in vars(c) for c in (type(self), _QuantileFamily)
        ):
            raise not_applicable(verb, self, " with several tau; take one of its .fits")

    @property
    def coefficients(self) -> Any:
        """What `coef` gives."""
        return self.coef()

    def _side_by_side(self, columns: list[pd.Series]) -> NamedMatrix:
        labels = [f"tau= {text}" for text in format_numbers(round_decimals(self.taus, 3))]
        return NamedMatrix(np.column_stack(columns), columns[0].index, labels)

    def coef(self) -> NamedMatrix:
        """The estimates, a column for each quantile."""
        return self._side_by_side([fit.coef() for fit in self.fits])

    def fitted(self) -> NamedMatrix:
        """The fitted values, a column for each quantile."""
        return self.predict()

    def residuals(self) -> NamedMatrix:
        """The residuals, a column for each quantile."""
        return self._side_by_side([fit.residuals() for fit in self.fits])

    def predict(self, newdata: Any = None) -> NamedMatrix:
        """The predictions, a column for each quantile."""
        return self._side_by_side([fit.predict(newdata) for fit in self.fits])

    def AIC(self, *, k: float = 2) -> Floats:
        """The criterion of each quantile."""
        return np.array([fit.AIC(k=k) for fit in self.fits])

    def tidy(self, *args: Any, **options: Any) -> pd.DataFrame:
        """The tables of the quantiles, one below the other."""
        stacked = pd.concat([fit.tidy(*args, **options) for fit in self.fits])
        return numbered(stacked)

    def part_makers(self) -> Makers:
        """R's parts."""
        own = {
            "tau": lambda: np.array(self.taus),
            "rho": lambda: np.array([f.rho for f in self.fits]),
        }
        return super().part_makers() | own


def rq(
    formula: Any,
    tau: Any = 0.5,
    data: Any = None,
    subset: Any = None,
    weights: Any = None,
    na_action: str | None = None,
    method: str = "br",
    *,
    contrasts: Mapping[str, Any] | None = None,
    env: Mapping[str, Any] | None = None,
) -> QuantileModel | QuantileModels:
    """Fit a linear model of the median, or of other quantiles (quantreg's ``rq``).

    Parameters
    ----------
    formula, data, subset, na_action, contrasts, env
        As in `lm`.
    tau : float or array-like
        The quantile, or several.
    weights : str or array-like, optional
        What each row's loss is multiplied by.
    method : {"br"}
        The simplex method of Barrodale and Roberts.

    Returns
    -------
    QuantileModel or QuantileModels
        `summary` gives intervals by ranks, or standard errors with ``se="nid"``.

    Examples
    --------
    >>> coef(rq("dist ~ speed", data=data("cars")))
    (Intercept)       speed
          -11.6         3.4
    """
    return QuantileModel.fit_call(ModelCall.record(rq, locals()))
