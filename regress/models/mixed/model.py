"""A fitted linear mixed model, and the verbs in which it differs from others."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from regress.arguments import finite_numbers, flag
from regress.base.values import Floats
from regress.design.formulas import Formula
from regress.design.recipe import Recipe
from regress.design.terms import Terms
from regress.dispatch import Area
from regress.errors import ArgumentError, choose, listing, warn
from regress.fitting.call import ModelCall
from regress.fitting.model import Covariance, Model
from regress.fitting.reading import Reading
from regress.inference.loglik_aic import LogLikelihood
from regress.models.mixed import bars
from regress.models.mixed.arrays import Setup
from regress.models.mixed.control import control_of
from regress.models.mixed.criterion import Point
from regress.models.mixed.newton import lower_factor, minimum
from regress.models.mixed.random_terms import RandomTerm, check_identified, random_terms
from regress.numerics.triangle import is_estimable
from regress.results.labelled import NamedMatrix

if TYPE_CHECKING:
    from regress.models.mixed import anova as anova_mer
    from regress.models.mixed import (
        broom,
        degrees,
        effects,
        hypothesis,
        intervals,
        parts,
        rows,
        text,
    )
    from regress.models.mixed import lmer as verbs
    from regress.models.mixed import report as reports
    from regress.models.mixed import summary as summary_mer
    from regress.models.mixed import variances as varcorr
    from regress.plots import mixed_models as plots
else:
    anova_mer = Area("regress.models.mixed.anova")
    broom = Area("regress.models.mixed.broom")
    degrees = Area("regress.models.mixed.degrees")
    effects = Area("regress.models.mixed.effects")
    hypothesis = Area("regress.models.mixed.hypothesis")
    intervals = Area("regress.models.mixed.intervals")
    parts = Area("regress.models.mixed.parts")
    reports = Area("regress.models.mixed.report")
    rows = Area("regress.models.mixed.rows")
    summary_mer = Area("regress.models.mixed.summary")
    text = Area("regress.models.mixed.text")
    varcorr = Area("regress.models.mixed.variances")
    verbs = Area("regress.models.mixed.lmer")
    plots = Area("regress.plots.mixed_models")

SINGULAR = 1e-4


class CovarianceMatrix(NamedMatrix):
    """A matrix that prints under the line that R's Matrix package gives it. Slices have none."""

    def __repr__(self) -> str:
        return f'{len(self)} x {len(self)} Matrix of class "dpoMatrix"\n{super().__repr__()}'


@dataclass(frozen=True, eq=False, repr=False)
class MixedModel(Model):
    """A fitted linear mixed model, as `lmer` returns it (lme4's class ``lmerMod``).

    Examples
    --------
    >>> m = lmer("bright ~ (1 | operator)", data("pulp"))
    >>> round(m.sigma(), 4), m.isSingular()
    (0.326, False)
    """

    random: tuple[RandomTerm, ...]
    # Evaluates the variables of the random terms on new data.
    random_recipe: Recipe
    # For each term, a root of its covariance in units of σ², in the term's orthonormal basis.
    factors: tuple[Floats, ...]
    is_reml: bool
    has_converged: bool

    Anova = anova_mer.Anova  # type: ignore[assignment]
    REMLcrit = verbs.REMLcrit
    VarCorr = varcorr.VarCorr
    anova = anova_mer.anova
    augment = broom.augment
    coef = effects.coef
    confint = intervals.confint
    cooks_distance = rows.cooks_distance
    drop1 = anova_mer.drop1
    fixef = verbs.fixef
    getME = parts.getME
    glance = broom.glance
    hatvalues = rows.hatvalues
    isSingular = verbs.isSingular
    linearHypothesis = hypothesis.linearHypothesis
    lrtest = anova_mer.lrtest
    marginal_inference = degrees.marginal_inference
    ngrps = verbs.ngrps
    plot = plots.plot_residuals
    predict = rows.predict
    ranef = effects.ranef
    refit = verbs.refit
    refitML = verbs.refitML
    rstudent = rows.rstudent
    simulate = rows.simulate
    sumary = summary_mer.sumary
    summary = summary_mer.summary
    tidy = broom.tidy  # type: ignore[assignment]
    _report = reports.report
    _search = anova_mer.by_likelihood
    __repr__ = text.fit_text

    @classmethod
    def fit_call(cls, call: ModelCall) -> Self:
        """Fit, and say what a user should know. The refits of a search or a test stay quiet."""
        model = super().fit_call(replace(call, formula=bars.with_single_bars(call.formula)))
        if model.aliased_names:
            warn(f"the fixed effects are rank deficient: dropping {listing(model.aliased_names)}.")
        if model.confounded:
            warn(
                f"the fixed effects already tell the groups of {listing(model.confounded)} apart, "
                "so their variance cannot be estimated and the standard errors are arbitrary. "
                "Keep either the fixed or the random term."
            )
        if model.reports_singular:
            spreads = zip(model.random, model.spreads, strict=True)
            names = listing(dict.fromkeys(term.name for term, s in spreads if s < SINGULAR))
            warn(
                f"boundary (singular) fit: among the random effects of {names}, a variance is "
                "zero or a correlation is perfect. The data may support only a simpler term."
            )
        return model

    @classmethod
    def reading(cls, call: ModelCall) -> Reading:
        """The fixed part, and the variables of the random terms."""
        fixed, _, found = bars.parts_of(call.formula)
        claimed = (node for bar in found for node in (*bar.effects.variables, *bar.groups))
        return Reading(fixed, call.extras, tuple(claimed))

    @classmethod
    def from_rows(cls, call: ModelCall, source: Any, recipe: Recipe) -> Self:
        """Check the random terms, and minimise the criterion."""
        is_reml = flag("REML", call.arguments.get("REML", True))
        setup = Setup(source, random_terms(bars.parts_of(call.formula).bars, source))
        for term in setup.terms:
            check_identified(term, source, control_of(call).checks)
        claimed = tuple(dict.fromkeys(cls.reading(call).claimed))
        terms = Terms(Formula(None, claimed[0]), claimed, (tuple(range(len(claimed))),), (), False)
        own = replace(recipe, terms=terms, offset=None, has_offset_values=False)
        # As in lme4, there is nothing to restrict without fixed effects.
        unfitted = cls(
            call, source, recipe, setup.terms, own, (), is_reml and setup.plain.rank > 0, False
        )
        return unfitted._solved(setup, _start(call.arguments.get("start"), setup))

    def _solved(self, setup: Setup, start: list[Floats] | None = None) -> Self:
        steps = control_of(self.call).steps
        point, has_converged = minimum(setup.problem(self.is_reml), steps, start)
        if not has_converged:
            warn(
                "the search for the variances failed to converge, so the estimates are not "
                "reliable. Simplify the random terms, or check that the response varies within "
                "their groups."
            )
        factors = tuple(point.factors)
        model = replace(self, source=setup.rows, factors=factors, has_converged=has_converged)
        vars(model).update(setup=setup, point=point)
        return model

    @cached_property
    def by_likelihood(self) -> Self:
        """The fit by maximum likelihood."""
        return self.with_criterion(is_reml=False)

    def with_criterion(self, is_reml: bool) -> Self:
        """The fit by REML, or by maximum likelihood."""
        if is_reml == self.is_reml:
            return self
        call = replace(self.call, arguments={**self.call.arguments, "REML": is_reml})
        return replace(self, call=call, is_reml=is_reml)._solved(self.setup)

    def with_response(self, response: Floats) -> Self:
        """The fit to another response."""
        return self._solved(self.setup.with_response(response))

    def changed_formula(self, change: Formula) -> Formula:
        """Random terms come and go as others do."""
        return bars.updated(self.formula(), change)

    def with_terms(self, terms: Terms) -> Formula:
        """These fixed terms, and the model's random ones."""
        return bars.with_fixed(self.call.formula, terms.formula)

    def formula(self, fixed_only: bool = False) -> Formula:
        """The whole formula, or its fixed part."""
        if flag("fixed_only", fixed_only):
            return self.terms.formula
        return self.with_terms(self.terms) if self.call.formula.has_dot else self.call.formula

    @cached_property
    def setup(self) -> Setup:
        """X and Z."""
        return Setup(self.observations("lmer"), self.random)

    @cached_property
    def point(self) -> Point:
        """The solution at the estimated variances."""
        return Point(self.setup.problem(self.is_reml), self.factors)

    @cached_property
    def lowers(self) -> list[Floats]:
        """Each term's lower-triangular factor in the units of its variables, as in lme4."""
        return [lower_factor(t.basis @ f) for t, f in zip(self.random, self.factors, strict=True)]

    @property
    def spreads(self) -> list[float]:
        """For each term, the least standard deviation in any direction, in units of σ."""
        return [float(np.linalg.svd(each, compute_uv=False)[-1]) for each in self.factors]

    @property
    def confounded(self) -> list[str]:
        """The grouping factors with a term whose columns of Z are all combinations of X's."""
        sums, layout = self.point.problem.sums[:, :-1], self.setup.layout
        parts = zip(self.random, layout.blocks, layout.totals, strict=True)
        names = (t.name for t, b, zz in parts if np.sum(sums[b.span] ** 2) > 0.999999 * zz.trace())
        return list(dict.fromkeys(names))

    @property
    def reports_singular(self) -> bool:
        """Whether the fit is singular, and that is to be said."""
        return min(self.spreads) < SINGULAR and "singular" in control_of(self.call).checks

    @cached_property
    def coefficient_matrix(self) -> Floats:
        """The fixed effects."""
        plain = self.setup.plain
        matrix = np.full((self.design.width, 1), np.nan)
        matrix[plain.kept] = plain.coefficients + plain.inverse @ self.point.beta[:, None]
        return matrix

    @cached_property
    def covariance(self) -> Covariance:
        """That of the fixed effects."""
        return Covariance(self.setup.plain.inverse @ self.point.inverse, self.point.variance)

    @property
    def parameter_count(self) -> int:
        """The number of fixed effects, variances and correlations."""
        return self.rank + len(self.setup.layout.entries) + 1

    @property
    def residual_df(self) -> int:
        """The rows less all the parameters."""
        return int(self.source.count) - self.parameter_count

    def is_estimable(self, x: Floats) -> NDArray[np.bool_]:
        """Which rows of `x` have one prediction, whichever aliased columns the fit left out."""
        return is_estimable(x, self.setup.triangle, self.setup.plain)

    def estimates(self) -> Any:
        """The fixed effects."""
        return self.fixef()

    def vcov(self) -> NamedMatrix:
        """The covariance of the fixed effects."""
        names = list(self.kept_names)
        return CovarianceMatrix(self.covariance.matrix, names, names)

    def sigma(self) -> float:
        """The residual standard deviation."""
        return math.sqrt(self.point.variance)

    def criterion(self, is_reml: bool | None = None) -> float:
        """The REML criterion or the deviance, at the estimated ratios of the variances."""
        if is_reml is None or flag("REML", is_reml) == self.is_reml:
            return self.point.value
        return Point(replace(self.point.problem, is_reml=not self.is_reml), self.factors).value

    def deviance(self, REML: bool | None = None) -> float:
        """Minus twice the log-likelihood."""
        if self.is_reml and REML is None:
            warn(
                "this is the REML criterion, which REMLcrit(m) names. For the deviance write "
                "deviance(refitML(m))."
            )
        return self.criterion(REML)

    def logLik(self, REML: bool | None = None) -> LogLikelihood:
        """The log-likelihood, which for a REML fit is the restricted one."""
        return LogLikelihood(-self.criterion(REML) / 2, self.parameter_count, self.nobs())

    @cached_property
    def means(self) -> Floats:
        """The fitted value of each row used."""
        setup, point = self.setup, self.point
        fixed = setup.x @ self.coefficient_matrix[self.kept, 0] + setup.rows.offset()
        return np.asarray(fixed + setup.z @ (point.scaling @ point.spherical))

    @property
    def pearson_residuals(self) -> Floats:
        """The residuals times the roots of the weights."""
        return self.setup.rows.weighted(self.setup.rows.response()[:, 0] - self.means)

    def fitted(self) -> Any:
        """The fixed and the random effects of each row, and its offset."""
        return self.by_row(self.means)

    def residuals(self, type: str = "response", scaled: bool = False) -> Any:
        """The response less the fitted values; Pearson and deviance residuals are weighted."""
        kind = choose("type", type, ("response", "working", "pearson", "deviance"))
        plain = self.setup.rows.response()[:, 0] - self.means
        values = self.pearson_residuals if kind in ("pearson", "deviance") else plain
        return self.by_row(values / self.sigma() if flag("scaled", scaled) else values)

    def weights(self) -> Floats:
        """The weights, which are 1 if none were given."""
        given = self.setup.rows.weights
        return np.array(self.by_row(np.ones(self.source.row_count) if given is None else given))

    def part_makers(self) -> dict[str, Callable[[], Any] | None]:
        """The slots of R's object: ``m@theta`` is ``m["theta"]``."""
        return {
            "call": lambda: self.call,
            "frame": self.model_frame,
            "theta": lambda: np.array(self.getME("theta")),
            "beta": lambda: self.getME("beta"),
            "u": lambda: self.getME("u"),
        }


def _start(given: Any, setup: Setup) -> list[Floats] | None:
    if given is None:
        return None
    theta = finite_numbers("start", given.get("theta") if isinstance(given, dict) else given)
    if len(theta) != (count := len(setup.layout.entries)):
        raise ArgumentError(f"start has {len(theta)} values, but the random terms need {count}.")
    lowers = zip(setup.terms, setup.layout.unpacked(theta), strict=True)
    return [np.linalg.solve(term.basis, lower).astype(float) for term, lower in lowers]
