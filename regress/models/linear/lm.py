"""``lm`` and the model that it returns."""

import math
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from numbers import Real
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np

from regress.base.values import Floats, Value
from regress.design.recipe import Recipe
from regress.dispatch import Area
from regress.errors import ArgumentError, DataError, UnknownKeyError, choose
from regress.fitting.call import ModelCall
from regress.fitting.least_squares import LeastSquaresFit, check_singular_ok, check_solvable
from regress.fitting.observations import ResponseReader, numeric_response
from regress.inference.loglik_aic import LogLikelihood
from regress.inference.term_effects import partial_residuals
from regress.numerics.refinement import needs_refinement, refine
from regress.numerics.triangle import DEFAULT_TOLERANCE, solve
from regress.printing.containers import label_texts
from regress.printing.layout import column_positions, matrix_text
from regress.printing.numbers import (
    NOT_A_NUMBER,
    format_numbers,
    settle_ties,
    summary_digits,
    undefined,
)
from regress.results.labelled import NamedMatrix, NamedVector, label_index
from regress.rng import rnorm

if TYPE_CHECKING:
    import regress as verbs
    from regress.models.linear import anova as anova_lm
    from regress.models.linear import broom, car_anova, search
    from regress.models.linear import sumary as sumary_lm
    from regress.models.linear import summary as summary_lm
else:
    verbs = Area("regress")
    anova_lm, broom, car_anova, search, sumary_lm, summary_lm = (
        Area(f"regress.models.linear.{name}")
        for name in ("anova", "broom", "car_anova", "search", "sumary", "summary")
    )

_OF_THE_SUMMARY = ("r.squared", "adj.r.squared", "sigma", "fstatistic", "cov.unscaled")
# The verbs that a fit of several responses takes.
_FOR_SEVERAL = frozenset(
    [
        "anova",
        "coefci",
        "coeftest",
        "confint",
        "df_residual",
        "hatvalues",
        "nobs",
        "terms_object",
        "predict",
        "summary",
        "summary_lm",
        "tidy",
        "update",
        "weights",
    ]
)


class LinearModel(LeastSquaresFit):
    """A fitted linear model, as `lm` returns it (R's class ``lm``).

    Every verb is a method too: ``m.confint()`` is ``confint(m)``. R's ``m$name`` is ``m["name"]``.

    Examples
    --------
    >>> m = lm("dist ~ speed", data("cars"))
    >>> m["df.residual"], m.df_residual()
    (48, 48)
    """

    takes_dask = True

    Anova = car_anova.Anova  # type: ignore[assignment]
    anova = anova_lm.anova
    augment = broom.augment  # type: ignore[assignment]
    drop1 = search.drop1  # type: ignore[assignment]
    glance = broom.glance
    linearHypothesis = anova_lm.linear_hypothesis  # type: ignore[assignment]
    sumary = sumary_lm.sumary
    summary = summary_lm.summary
    tidy = broom.tidy
    _report = broom.report
    _search = search.from_triangle

    TukeyHSD = verbs.TukeyHSD
    bgtest = verbs.bgtest
    boxcox = verbs.boxcox
    bptest = verbs.bptest
    durbinWatsonTest = verbs.durbinWatsonTest
    dwtest = verbs.dwtest
    family = verbs.family
    leveneTest = verbs.leveneTest
    model_tables = verbs.model_tables
    ncvTest = verbs.ncvTest
    leveragePlots = verbs.leveragePlots
    logtrans = verbs.logtrans
    plot_fit = verbs.plot_fit
    resettest = verbs.resettest

    coefficient_matrix = LeastSquaresFit.coefficient_matrix
    covariance = LeastSquaresFit.covariance

    _slips: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("params", "coef_", "intercept_"), "m.coef() or coef(m)"),
        "rsquared": "summary(m).r_squared",
        "r_squared": "summary(m).r_squared",
        "rsquared_adj": "summary(m).adj_r_squared",
        "bse": 'summary(m).coefficients["Std. Error"]',
        "tvalues": 'summary(m).coefficients["t value"]',
        "pvalues": 'summary(m).coefficients["Pr(>|t|)"]',
        "fvalue": "summary(m).fstatistic",
        "f_pvalue": "summary(m).f_p_value",
        "resid": "m.residuals() or residuals(m)",
        **dict.fromkeys(("fittedvalues", "fitted_values"), "m.fitted() or fitted(m)"),
        "conf_int": "m.confint() or confint(m)",
        "cov_params": "m.vcov() or vcov(m)",
        "df_resid": "m.df_residual() or df_residual(m)",
        "ssr": "m.deviance() or deviance(m)",
        "llf": "m.logLik() or logLik(m)",
        "get_prediction": 'predict(m, newdata, interval="confidence")',
        "get_influence": "influence_measures(m)",
        "fit": "m alone: lm() has already fitted it",
    }

    @classmethod
    def response_reader(cls, call: ModelCall, response: Value, label: str) -> ResponseReader:  # noqa: ARG003
        """Numbers, in one column or several."""
        return numeric_response(response, label, several=True)

    @classmethod
    def from_rows(cls, call: ModelCall, source: Any, recipe: Recipe) -> Self:
        """Reduce the rows to a triangle, solve it, and refine the solution if it needs that."""
        triangle, design = source.triangle(), source.design
        check_solvable(triangle)
        solution = solve(triangle, design.width, source.count, _tolerance(call))
        check_singular_ok(call, design.names, solution)
        if needs_refinement(solution):
            misfit = partial(source.misfit, solution)
            solution = refine(solution, misfit, solution.rank == source.count)
        return cls(call, source, recipe, triangle, solution)

    @classmethod
    def on_behalf_of(cls, function: Callable[..., Any], formula: Any, **arguments: Any) -> Self:
        """A fit for a test or search that takes a formula and data in place of a model."""
        return cls.fit_call(ModelCall.record(lm, {"formula": formula, **arguments}, function))

    @property
    def tolerance(self) -> float:
        """How nearly dependent on earlier columns a column must be to count as aliased."""
        return _tolerance(self.call)

    @property
    def test_df(self) -> float:
        """The residual degrees of freedom."""
        return self.residual_df

    @property
    def has_several_responses(self) -> bool:
        """Whether the response is a matrix, as from ``cbind``."""
        return self.source.response_count > 1

    @property
    def response_labels(self) -> list[str]:
        """The column labels of a result with one column for each response."""
        return list(self.source.response_names or column_positions(self.source.response_count))

    @property
    def coefficients(self) -> Any:
        """The estimates, with NA for the aliased; a matrix if there are several responses."""
        values = self.with_aliased(self.solution.coefficients)
        if self.has_several_responses:
            return NamedMatrix(values, list(self.design.names), self.response_labels, copy=False)
        return NamedVector(values[:, 0], label_index(self.design.names), copy=False)

    def coef(self, complete: bool = True) -> Any:
        """The estimates; aliased ones are included, as NA, if `complete`."""
        return self.coefficients if complete else self.coefficients.iloc[self.kept]

    def estimates(self) -> Any:
        """The coefficients as one vector, response by response."""
        if not self.has_several_responses:
            return self.coef()
        return NamedVector(self.coefficient_matrix.ravel("F"), self._crossed(self.design.names))

    def _crossed(self, names: Iterable[str]) -> list[str]:
        responses = self.source.response_names or [""] * self.source.response_count
        return [f"{response}:{name}" for response in responses for name in names]

    def vcov(self, complete: bool = True) -> NamedMatrix:
        """The covariance matrix of the estimates; aliased ones are included if `complete`."""
        if not self.has_several_responses:
            return super().vcov(complete)
        unscaled, errors = self.scaled_covariance(1, complete), self._error_covariance()
        is_aliased = np.isnan(np.kron(np.ones(errors.shape), unscaled))
        values = np.where(is_aliased, np.nan, undefined(np.kron(errors, unscaled)))
        return NamedMatrix(values, self._crossed(unscaled.index), self._crossed(unscaled.index))

    def _error_covariance(self) -> Floats:
        products = self.solution.residual_products
        return products / self.residual_df if self.residual_df else products + NOT_A_NUMBER

    def _per_response(self, values: Floats) -> Any:
        if not self.has_several_responses:
            return float(values[0])
        names = self.source.response_names
        return NamedVector(values, list(names), copy=True) if names else np.array(values)

    def _by_response(self, values: Floats) -> Any:
        if self.has_several_responses:
            return self.by_row(values, self.response_labels)
        return self.by_row(values[:, 0])

    def sigma(self) -> Any:
        """The residual standard error of each response."""
        return self._per_response(undefined(np.sqrt(self._error_covariance().diagonal())))

    def deviance(self) -> Any:
        """The weighted residual sum of squares of each response."""
        return self._per_response(self.solution.residual_products.diagonal())

    def fitted(self) -> Any:
        """The model's value for each row, offset included."""
        if self.is_partitioned:
            return self.lazily(LinearModel.fitted)
        return self._by_response(self.observations("fitted").response() - self.residual_matrix)

    def residuals(self, type: str = "working") -> Any:
        """The response less the fitted value; "pearson" and "deviance" ones are weighted."""
        kind = choose("type", type, ("working", "response", "deviance", "pearson", "partial"))
        if kind == "partial":
            self._admit("residuals")
            return partial_residuals(self)
        if self.is_partitioned:
            return self.lazily(LinearModel.residuals, type=kind)
        if kind in ("deviance", "pearson"):
            return self._by_response(self.observations("residuals").weighted(self.residual_matrix))
        return self._by_response(self.residual_matrix)

    def logLik(self, REML: bool = False) -> LogLikelihood:
        """The maximised log-likelihood under normal errors, or the restricted one."""
        self._admit("logLik")
        n = self.residual_df if REML else self.source.count
        variance = self.residual_ss / n if n else math.nan
        with np.errstate(divide="ignore"):
            value = (self.source.log_weights - n * (np.log(2 * math.pi * variance) + 1)) / 2
            if REML:
                value -= np.log(np.abs(self.solution.factor.diagonal())).sum()
        return LogLikelihood(value, self.rank + 1, self.source.count)

    def draw_responses(self, count: int) -> Iterable[Any]:
        """The fitted values plus normal errors."""
        rows = self.observations("simulate")
        if not self.residual_df or rows.count < rows.row_count:
            raise DataError(
                "simulate() needs a variance for every row, so residual degrees of freedom "
                "and no weight of zero."
            )
        spreads = np.sqrt(self.dispersion / (1 if rows.weights is None else rows.weights))
        noise = rnorm(rows.row_count * count, 0, spreads).reshape(count, rows.row_count)
        return np.asarray((rows.response() - self.residual_matrix).T + noise)

    def coefficients_text(self) -> str:
        """The estimates as R prints them beneath the call."""
        if not self.has_several_responses:
            return super().coefficients_text()
        cells = format_numbers(settle_ties(self.coefficient_matrix).ravel("F"), summary_digits())
        columns = np.reshape(cells, (-1, self.design.width)).tolist()
        return matrix_text(
            label_texts(self.design.names), self.response_labels, columns, False, gap=2
        )

    def part_makers(self) -> dict[str, Callable[[], Any] | None]:
        """R's parts, in an order that depends on whether there are weights."""
        from regress.inference.parts import least_squares_parts

        is_weighted = "weights" in self.call.arguments
        makers = least_squares_parts(self) | {
            "weights": (lambda: np.array(self.working_weights)) if is_weighted else None,
            "y": self._response_part if self.call.arguments.get("y") else None,
        }
        middle = (
            "fitted.values effects weights rank"
            if is_weighted
            else "effects rank fitted.values weights"
        )
        last = "assign qr df.residual na.action offset contrasts xlevels call terms model x y"
        return {name: makers[name] for name in f"coefficients residuals {middle} {last}".split()}

    def _response_part(self) -> Any:
        return self.without_gaps(self._by_response(self.observations("y").response()))

    def _admit(self, verb: str) -> None:
        if self.has_several_responses and verb not in _FOR_SEVERAL:
            raise ArgumentError(
                f"{verb}() needs one response, and this model has several; fit each alone."
            )

    def __getstate__(self) -> dict[str, Any]:
        # A copy has no Dask data, so what its summary prints of the rows is found now.
        for response in range(self.source.response_count if self.is_partitioned else 0):
            self.source.residual_quartiles(self.solution, response)
        return super().__getstate__()

    def __getitem__(self, name: str) -> Any:
        if name in _OF_THE_SUMMARY:
            raise UnknownKeyError(f'{name!r} is a part of the summary: summary(m)["{name}"].')
        return super().__getitem__(name)


def _tolerance(call: ModelCall) -> float:
    tolerance = call.arguments.get("tol", DEFAULT_TOLERANCE)
    if not isinstance(tolerance, Real) or not 0 <= float(tolerance) < 1:
        raise ArgumentError(f"tol must be a small number such as 1e-7, not {tolerance!r}.")
    return float(tolerance)


def lm(
    formula: Any,
    data: Any = None,
    subset: Any = None,
    weights: Any = None,
    na_action: str | None = None,
    *,
    x: bool | None = None,
    y: bool | None = None,
    singular_ok: bool | None = None,
    contrasts: Mapping[str, Any] | None = None,
    offset: Any = None,
    tol: float | None = None,
    env: Mapping[str, Any] | None = None,
) -> LinearModel:
    """Fit a linear model by least squares (R's ``lm``).

    Parameters
    ----------
    formula : str
        An R formula, such as ``"y ~ x + log(z) * group"``.
    data : data frame or dict, optional
        From pandas, Polars or Dask. Names that it lacks are the caller's variables.
    subset : str or boolean mask, optional
        The rows to use. A string is an R expression, such as ``"x > 0"`` or ``"-c(1, 5)"``.
    weights : str or array-like, optional
        Inversely proportional to each row's variance.
    na_action : {"na.omit", "na.exclude", "na.fail"}, default "na.omit"
        Rows with missing values are dropped; or dropped but given NA in residuals and fitted
        values; or refused.
    x, y : bool, default False
        Whether the model has the parts ``["x"]`` and ``["y"]``, its model matrix and response.
    singular_ok : bool, default True
        Whether a column that depends on earlier ones gets NA, or is refused.
    contrasts : dict, optional
        For each factor named, a coding such as ``"contr.sum"``, or a matrix.
    offset : str or array-like, optional
        A term whose coefficient is known to be 1.
    tol : float, default 1e-7
        How nearly dependent a column must be to count as aliased.
    env : dict, optional
        Variables and functions for the formula, in place of the caller's. Pass ``{}`` for a
        formula from someone you do not trust.

    Returns
    -------
    LinearModel

    Examples
    --------
    >>> cars = data("cars")
    >>> lm("dist ~ speed", cars)
    <BLANKLINE>
    Call:
    lm(formula = dist ~ speed, data = cars)
    <BLANKLINE>
    Coefficients:
    (Intercept)        speed
        -17.579        3.932
    <BLANKLINE>
    """
    return LinearModel.fit_call(ModelCall.record(lm, locals()))
