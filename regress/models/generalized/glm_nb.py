"""``glm_nb``: a negative binomial model whose theta is estimated too (Lawless 1987)."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.special import digamma, polygamma

from regress.base.values import Floats
from regress.design.recipe import Recipe
from regress.distributions import pchisq
from regress.errors import ArgumentError, warn
from regress.fitting.call import ModelCall
from regress.fitting.observations import Observations
from regress.inference.anova import comparable, response_heading
from regress.inference.loglik_aic import LogLikelihood
from regress.language.deparser import deparse
from regress.language.scope import ArgumentText
from regress.language.syntax import Symbol
from regress.models.generalized.anova import anova
from regress.models.generalized.control import control_of
from regress.models.generalized.families import Family, negative_binomial, poisson
from regress.models.generalized.model import GeneralizedModel
from regress.models.generalized.passes import Passes, Point
from regress.models.generalized.scoring import Scoring
from regress.models.generalized.starting import starting_point
from regress.printing.containers import data_frame_text
from regress.printing.numbers import format_number, format_numbers, round_decimals, signif
from regress.results.labelled import AnovaTable

# The step in theta at which MASS's manual says that theta.ml stops.
_SMALL_STEP = sys.float_info.epsilon**0.25


@dataclass(frozen=True, eq=False, repr=False)
class NegativeBinomialModel(GeneralizedModel):
    """A fit from `glm_nb` (R's class ``negbin``). Tests of its terms take `theta` as known."""

    theta: float
    theta_error: float

    @classmethod
    def family_of(cls, call: ModelCall) -> Family:
        """The family from which the fit starts."""
        link, theta = call.arguments.get("link", "log"), call.arguments.get("init_theta")
        return poisson(link) if theta is None else negative_binomial(theta, link)

    @classmethod
    def from_rows(cls, call: ModelCall, source: Any, recipe: Recipe) -> Self:
        """Fit the coefficients and theta in turn, until neither moves."""
        family, control = cls.family_of(call), control_of(call)
        link = family.link_function
        scoring = Scoring.of(source, family, control)
        scored = scoring.run(starting_point(call, source, link))
        theta, error, has_limit = _best_theta(scoring, scored.point)
        for number in range(control.maxit):
            family, earlier = negative_binomial(theta, link), scored.point
            scoring = Scoring.of(source, family, control)
            scored, former = scoring.run(earlier), theta
            # R's trace shows each theta twice, so it lags a round; the tenth digit depends on that.
            theta, error, has_limit = _best_theta(scoring, earlier)
            is_settled = number > 0 and abs(theta - former) <= control.epsilon
            if is_settled or (number and not has_limit):
                break
        if not has_limit:
            warn(
                "theta grows without limit: the counts vary no more than Poisson ones. Use poisson."
            )
        elif not is_settled:
            warn(f"theta did not settle in {control.maxit} rounds; raise maxit=.")
        # R's Call line shows the estimate, from which update() then starts.
        arguments = {**call.arguments, "init_theta": signif(theta, 10), "link": link}
        written = {**call.written, "link": ArgumentText.of(Symbol(link.name))}
        call = replace(call, arguments=arguments, written=written)
        return cls.from_scoring(
            call, recipe, family, scoring, scored, theta=theta, theta_error=error
        )

    @property
    def dispersion(self) -> float:
        """Theta has taken up the spread."""
        return 1.0

    @property
    def test_df(self) -> float:
        """The tests are z tests."""
        return np.inf

    def logLik(self) -> LogLikelihood:
        """The maximised log-likelihood, with theta among the parameters."""
        return LogLikelihood(self.log_likelihood, self.rank + 1, self.source.count)

    def own_parts(self) -> dict[str, Callable[[], Any]]:
        """Theta and its standard error, and twice the log-likelihood."""
        return {
            "theta": lambda: self.theta,
            "SE.theta": lambda: self.theta_error,
            "twologlik": lambda: 2 * self.log_likelihood,
        }

    def summary_footer(self) -> str:
        """Theta, to three digits of its standard error."""
        decimals = max(2 - int(np.floor(np.log10(self.theta_error))), 0)
        theta, error = (
            format_number(float(round_decimals(each, decimals)), nsmall=decimals)
            for each in (self.theta, self.theta_error)
        )
        twice = format_number(float(round_decimals(2 * self.log_likelihood, 3)), nsmall=decimals)
        rows = f"{'Theta':>19}:  {theta} \n{'Std. Err.':>19}:  {error} "
        return f"\n\n{rows}\n\n 2 x log-likelihood:  {twice} "

    def anova(self, *others: Any, test: Any = "Chisq") -> AnovaTable:
        """Tests of the terms at a fixed theta, or likelihood-ratio tests between models."""
        if not others:
            warn("the terms are tested without estimating theta again.")
            return anova(self, test=test)
        if test != "Chisq":
            raise ArgumentError("negative binomial models are compared by their likelihoods alone.")
        models = comparable((self, *others), "anova", NegativeBinomialModel)
        models.sort(key=lambda model: -model.residual_df)
        residual_df = np.array([model.residual_df for model in models])
        twice = np.array([2 * model.log_likelihood for model in models])
        df, statistics = -np.diff(residual_df, prepend=np.nan), np.diff(twice, prepend=np.nan)
        columns = {
            "Model": [deparse(model.terms.formula.right) for model in models],
            "theta": [model.theta for model in models],
            "Resid. df": residual_df,
            "   2 x log-lik.": twice,
            "Test": ["", *(f"{i} vs {i + 1}" for i in range(1, len(models)))],
            "   df": df,
            "LR stat.": statistics,
            "Pr(Chi)": pchisq(statistics, df, lower_tail=False),
        }
        heading = f"Likelihood ratio tests of Negative Binomial Models\n\n{response_heading(self)}"
        return _Comparison.build(columns, range(1, len(models) + 1), heading)


class _Comparison(AnovaTable):
    def __repr__(self) -> str:
        table = pd.DataFrame(self)
        for name in ("   df", "LR stat.", "Pr(Chi)"):
            table[name] = ["", *format_numbers(table[name].iloc[1:])]
        return f"{self.heading}\n{data_frame_text(table)}"


def _best_theta(scoring: Scoring, point: Point) -> tuple[float, float, bool]:
    """Theta for these means, its standard error, and whether Newton's method settled."""

    def sums(theta: float | None) -> Floats:
        return scoring.total(_theta_sums, scoring.passes, point, theta)  # type: ignore[no-any-return]

    count, spread = sums(None)
    theta, step, information = count / spread, np.inf, np.nan
    for _ in range(scoring.control.maxit - 1):
        score, information = sums(theta := abs(theta))
        theta += (step := score / information)
        if abs(step) <= _SMALL_STEP:
            break
    return abs(float(theta)), float(abs(information) ** -0.5), bool(abs(step) <= _SMALL_STEP)


def _theta_sums(
    passes: Passes, point: Point, theta: float | None, rows: Observations, stripe: slice
) -> Floats:
    """The score and the information for theta; with none, the sums of the moment estimate."""
    y, mu = rows.column(stripe), passes.link.linkinv(passes.eta(point, rows, stripe))
    weights = np.ones(len(y)) if rows.weights is None else rows.weights[stripe]
    if theta is None:
        return np.array([weights.sum(), weights @ (y / mu - 1) ** 2])
    total = mu + theta
    score = digamma(y + theta) - digamma(theta) - np.log1p(mu / theta) + (mu - y) / total
    bend = (
        polygamma(1, theta) - polygamma(1, y + theta) - mu / (theta * total) + (mu - y) / total**2
    )
    return np.array([weights @ score, weights @ bend])


def glm_nb(
    formula: Any,
    data: Any = None,
    weights: Any = None,
    subset: Any = None,
    na_action: str | None = None,
    start: Any = None,
    etastart: Any = None,
    mustart: Any = None,
    control: Any = None,
    *,
    x: bool | None = None,
    contrasts: Mapping[str, Any] | None = None,
    epsilon: float | None = None,
    maxit: int | None = None,
    init_theta: float | None = None,
    link: Any = None,
    env: Mapping[str, Any] | None = None,
) -> NegativeBinomialModel:
    """Fit a negative binomial model, and estimate its theta (MASS's ``glm.nb``).

    Parameters
    ----------
    formula, data, weights, subset, na_action, start, etastart, mustart, control
    x, contrasts, epsilon, maxit, env
        As in `glm`. An offset goes in the formula.
    init_theta : float, optional
        Where theta starts; by default the first fit is Poisson.
    link : {"log", "sqrt", "identity"}, default "log"

    Returns
    -------
    GeneralizedModel
        With the further parts ``["theta"]``, ``["SE.theta"]`` and ``["twologlik"]``.

    Examples
    --------
    >>> round(glm_nb("breaks ~ wool + tension", data("warpbreaks"))["theta"], 3)
    9.944
    """
    return NegativeBinomialModel.fit_call(ModelCall.record(glm_nb, locals()))
