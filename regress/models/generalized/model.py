"""A fitted generalised linear model, and the verbs in which it differs from others."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from regress.arguments import checked_amount
from regress.base.values import Floats, Value
from regress.design.recipe import Recipe
from regress.dispatch import Area
from regress.errors import ArgumentError, choose
from regress.fitting.call import ModelCall
from regress.fitting.least_squares import LeastSquaresFit, check_singular_ok
from regress.fitting.links import Link
from regress.fitting.model import Model
from regress.fitting.observations import Observations, ResponseReader
from regress.fitting.reading import Reading
from regress.inference.loglik_aic import LogLikelihood
from regress.inference.term_effects import partial_residuals
from regress.models.generalized.control import Control, control_of
from regress.models.generalized.distributions import NegativeBinomial
from regress.models.generalized.families import Family, family_from, gaussian
from regress.models.generalized.finishing import log_likelihood, null_deviance, warn_of_trouble
from regress.models.generalized.passes import Passes
from regress.models.generalized.response import response_reader
from regress.models.generalized.scoring import Scored, Scoring
from regress.models.generalized.starting import starting_point, starting_variables
from regress.printing.numbers import NOT_A_NUMBER
from regress.results.display import NamedList
from regress.results.labelled import NamedMatrix

if TYPE_CHECKING:
    from regress.models.generalized import anova as anova_glm
    from regress.models.generalized import broom, car_anova, parts, profile, search, text
    from regress.models.generalized import simulate as simulate_glm
    from regress.models.generalized import summary as summary_glm
else:
    anova_glm, broom, car_anova, parts, profile, search, simulate_glm, summary_glm, text = (
        Area(f"regress.models.generalized.{name}")
        for name in "anova broom car_anova parts profile search simulate summary text".split()  # noqa: SIM905
    )

_ALL = slice(None)


@dataclass(frozen=True, eq=False, repr=False)
class GeneralizedModel(LeastSquaresFit):
    """A fitted generalised linear model, as `glm` returns it (R's class ``glm``).

    Examples
    --------
    >>> m = glm("am ~ wt", binomial, data("mtcars"))
    >>> m["iter"], m["converged"]
    (6, True)
    """

    error_family: Family
    control: Control
    scored: Scored
    null_deviance: float
    # NaN for a quasi-likelihood.
    log_likelihood: float
    # Pearson's statistic, if the dispersion is estimated.
    pearson: float | None

    takes_dask = True

    Anova = car_anova.Anova  # type: ignore[assignment]
    anova = anova_glm.anova
    augment = broom.augment  # type: ignore[assignment]
    confint = profile.confint
    glance = broom.glance
    part_makers = parts.part_makers
    simulate = simulate_glm.simulate
    sumary = summary_glm.sumary
    summary = summary_glm.summary
    _report = broom.report
    _search = search.by_scoring
    __repr__ = text.fit_text

    covariance = LeastSquaresFit.covariance

    @classmethod
    def family_of(cls, call: ModelCall) -> Family:
        """The family that a call asks for."""
        return family_from(call.arguments.get("family", gaussian))

    @classmethod
    def reading(cls, call: ModelCall) -> Reading:
        """The formula, and any starting values that go by row."""
        cls.family_of(call)  # The data in the family's place must be named before it is missed.
        return Reading(call.formula, call.extras, starting_variables(call))

    @classmethod
    def response_reader(cls, call: ModelCall, response: Value, label: str) -> ResponseReader:
        """As the family reads it."""
        return response_reader(cls.family_of(call), response, label)

    @classmethod
    def from_rows(cls, call: ModelCall, source: Any, recipe: Recipe) -> Self:
        """Score from the given start, or from the family's."""
        family = cls.family_of(call)
        scoring = Scoring.of(source, family, control_of(call))
        scored = scoring.run(starting_point(call, source, scoring.passes.link))
        return cls.from_scoring(call, recipe, family, scoring, scored)

    @classmethod
    def from_scoring(
        cls,
        call: ModelCall,
        recipe: Recipe,
        family: Family,
        scoring: Scoring,
        scored: Scored,
        **own: Any,
    ) -> Self:
        """The model at the end of a scoring, with the sums that its summary needs."""
        check_singular_ok(call, scoring.source.design.names, scored.solution)
        warn_of_trouble(family, scoring, scored)
        return cls(
            *(call, scoring.source, recipe, scored.triangle, scored.solution),
            error_family=family,
            control=scoring.control,
            scored=scored,
            null_deviance=null_deviance(scoring, call),
            log_likelihood=math.nan if family.is_quasi else log_likelihood(scoring, scored),
            pearson=None if family.has_known_dispersion else scoring.pearson(scored),
            **own,
        )

    @cached_property
    def passes(self) -> Passes:
        """What can be worked out from the rows."""
        return Passes(self.error_family.distribution, self.error_family.link_function)

    def scoring(self, source: Any = None) -> Scoring:
        """The scoring of this model, or of its family on other columns."""
        return Scoring.of(
            self.source if source is None else source, self.error_family, self.control
        )

    @property
    def has_known_dispersion(self) -> bool:
        """Whether the dispersion is 1 by assumption."""
        return self.error_family.has_known_dispersion

    @property
    def dispersion(self) -> float:
        """1, or Pearson's statistic over the residual degrees of freedom."""
        if self.has_known_dispersion:
            return 1.0
        return (self.pearson or 0.0) / self.residual_df if self.residual_df else NOT_A_NUMBER

    def chosen_dispersion(self, given: float | None) -> float:
        """The dispersion that the user gives, or else the model's."""
        return self.dispersion if given is None else checked_amount("dispersion", given, False)

    @property
    def test_df(self) -> float:
        """Infinite if the dispersion is known."""
        return math.inf if self.has_known_dispersion else self.residual_df

    @property
    def marginal_df(self) -> float:
        """Emmeans takes t only for the normal and gamma families."""
        return self.residual_df if self.error_family.family in ("gaussian", "Gamma") else math.inf

    @property
    def null_df(self) -> int:
        """The degrees of freedom of the null deviance."""
        return int(self.source.count - self.terms.intercept)

    @property
    def link(self) -> Link:
        """The family's link."""
        return self.passes.link

    @property
    def residual_ss(self) -> float:
        """The deviance."""
        return self.scored.deviance

    @cached_property
    def linear_predictor(self) -> Floats:
        """For each row used."""
        return self.passes.eta(self.scored.point, self._rows, _ALL)

    @cached_property
    def means(self) -> Floats:
        """The fitted mean of each row used."""
        return self.link.linkinv(self.linear_predictor)

    @property
    def _rows(self) -> Observations:
        return self.observations("residuals")

    @property
    def prior_weights(self) -> Floats:
        """The weights that were given, times any numbers of trials."""
        return np.ones(self._rows.row_count) if self._rows.weights is None else self._rows.weights

    @cached_property
    def working_weights(self) -> Floats:
        """The weights of the last step."""
        return self.passes.root_weights(self.scored.before, self._rows, _ALL) ** 2

    @cached_property
    def residual_matrix(self) -> Floats:
        """The working residuals, as one column."""
        return self.passes.working_residuals(self.scored.point, self._rows, _ALL)[:, None]

    @property
    def response_residuals(self) -> Floats:
        """Each response less its fitted mean."""
        return self._rows.response()[:, 0] - self.means

    @property
    def pearson_residuals(self) -> Floats:
        """Each residual over its standard deviation, at a dispersion of 1."""
        return self.response_residuals * self.passes.scales(self.means, self._rows, _ALL)

    @property
    def deviance_residuals(self) -> Floats:
        """The signed root of each row's share of the deviance."""
        shares = self.passes.distribution.unit_deviance(self._rows.response()[:, 0], self.means)
        sizes = np.sqrt(np.maximum(shares * self.prior_weights, 0)) * (self.residual_df > 0)
        return np.where(self.response_residuals > 0, sizes, -sizes)

    @property
    def working_response(self) -> Floats:
        """What the last step fitted to X."""
        before, rows = self.scored.before, self._rows
        start = self.passes.eta(before, rows, _ALL) - rows.offset()
        return start + self.passes.working_residuals(before, rows, _ALL)

    @property
    def tolerance(self) -> float:
        """How nearly dependent on earlier columns a column must be to count as aliased."""
        return self.control.tolerance

    def own_parts(self) -> dict[str, Callable[[], Any]]:
        """The further parts of a subclass."""
        return {}

    def summary_footer(self) -> str:
        """What a subclass prints beneath the summary."""
        return ""

    def rstandard(self, *, type: str = "deviance") -> Any:
        """Each deviance or Pearson residual over its standard error."""
        from regress.diagnostics.deletion import Deletions

        each = Deletions.of(self, "rstandard", df_needed=1)
        return each.vector(each.standardized_by(choose("type", type, ("deviance", "pearson"))))

    def influence(self, do_coef: bool = True) -> NamedList:
        """As for least squares, with the residuals of both kinds."""
        parts = dict(self.lm_influence(do_coef))
        return NamedList(
            {"dev.res" if k == "wt.res" else k: v for k, v in parts.items()}
            | {"pear.res": self.residuals("pearson")}
        )

    def family(self) -> Family:
        """The distribution and the link."""
        return self.error_family

    def deviance(self) -> float:
        """The residual deviance."""
        return self.scored.deviance

    def sigma(self) -> float:
        """The root of the dispersion."""
        return float(np.sqrt(self.dispersion))

    def vcov(self, complete: bool = True, dispersion: float | None = None) -> NamedMatrix:
        """The covariance matrix of the estimates, at the model's dispersion or a given one."""
        return self.scaled_covariance(self.chosen_dispersion(dispersion), complete)

    def logLik(self) -> LogLikelihood:
        """The maximised log-likelihood; NA for a quasi-likelihood."""
        family = self.error_family
        has_scale = not (
            family.has_known_dispersion or isinstance(family.distribution, NegativeBinomial)
        )
        return LogLikelihood(self.log_likelihood, self.rank + has_scale, self.source.count)

    def residuals(self, type: str = "deviance") -> Any:
        """Residuals of any of the five kinds."""
        kind = choose("type", type, ("deviance", "pearson", "working", "response", "partial"))
        if kind == "partial":
            return partial_residuals(self)
        if self.is_partitioned:
            return self.lazily(GeneralizedModel.residuals, type=kind)
        if kind == "working":
            return self.by_row(self.residual_matrix[:, 0])
        return self.by_row(getattr(self, f"{kind}_residuals"))

    def weights(self, type: str = "prior") -> Any:
        """The weights that were given, or those of the last step."""
        is_prior = choose("type", type, ("prior", "working")) == "prior"
        return self.by_row(self.prior_weights if is_prior else self.working_weights)

    def predict(
        self,
        newdata: Any = None,
        type: str = "link",
        se_fit: bool = False,
        dispersion: float | None = None,
        terms: Any = None,
    ) -> Any:
        """The linear predictor, the mean response or each term's part, with standard errors."""
        kind = choose("type", type, ("link", "response", "terms"))
        if dispersion is not None and not se_fit:
            raise ArgumentError("dispersion is for the standard errors; pass se_fit=True too.")
        scale = None if dispersion is None else math.sqrt(self.chosen_dispersion(dispersion))
        result = Model.predict(self, newdata, se_fit, scale, type=kind, terms=terms)
        return NamedList({k: v for k, v in result.items() if k != "df"}) if se_fit else result

    def coeftest(self, vcov: Any = None, df: float | None = math.inf, **options: Any) -> Any:
        """As in lmtest, z tests unless `df` is given, whatever the family."""
        return Model.coeftest(self, vcov, math.inf if df is None else df, **options)
