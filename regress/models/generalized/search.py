"""The neighbours of a generalised linear model, for ``drop1``, ``add1`` and ``step``."""

from collections.abc import Sequence

import numpy as np

from regress.base.values import Floats
from regress.distributions import pchisq
from regress.errors import warn
from regress.inference.anova import f_test
from regress.models.generalized.model import GeneralizedModel
from regress.models.generalized.scoring import Scored
from regress.progress import with_progress
from regress.selection.scope import ScopeTerm, changed, columns_by_term
from regress.selection.search import Request, Score, Search


class ScoringSearch(Search):
    """Scores each neighbour on the columns that it has, at the dispersion of the present model."""

    tests = ("none", "Rao", "LRT", "Chisq", "F")
    takes_scale = True

    def score(self, candidate: GeneralizedModel) -> Score:
        """AIC, with the penalty changed to `k` for the coefficients alone."""
        edf = candidate.source.row_count - candidate.residual_df
        likelihood = candidate.logLik()
        # R counts a dispersion as a parameter here, but not the theta of glm.nb.
        extra = 0 if "theta" in candidate.own_parts() else 2 * (likelihood.df - candidate.rank)
        value = -2 * likelihood + extra + 2 * candidate.rank + (self.k - 2) * edf
        return Score(edf, value, candidate.deviance())

    def table(
        self, current: GeneralizedModel, leaving: Sequence[ScopeTerm], joining: Sequence[ScopeTerm]
    ) -> dict[str, Floats]:
        """The deviance, the criterion and the test of each change."""
        changes = [*self._deletions(current, leaving), *self._additions(current, joining)]
        fits = [current.scored, *(fit for fit, _ in changes)]
        deviances = np.array([fit.deviance for fit in fits])
        gained = np.array([fit.solution.rank for fit in fits]) - current.rank
        dispersion = self.scale or current.dispersion
        misfits = deviances / dispersion
        if current.error_family.family == "gaussian" and not self.scale:
            misfits = current.source.row_count * np.log(deviances)
        df = np.append(np.nan, np.abs(gained[1:]))
        columns = {"Df": df, "Deviance": deviances}
        if not current.error_family.is_quasi:
            columns["AIC"] = self.score(current).value + misfits - misfits[0] + self.k * gained
        tested = np.where(df > 0, df, np.nan)
        signs = np.repeat([np.nan, 1, -1], [1, len(leaving), len(joining)])
        if self.test == "F":
            if current.has_known_dispersion:
                warn(f"the F test assumes the quasi{current.error_family.family} family.")
            larger_df = current.residual_df - np.maximum(gained, 0)
            variances = np.where(gained > 0, deviances, deviances[0]) / larger_df
            falls = np.maximum(signs * (deviances - deviances[0]), 0)
            tests = f_test(falls, tested, variances, larger_df)
            columns["F value"], columns["Pr(>F)"] = np.where(df > 0, tests, np.nan)
        elif self.test != "none":
            if self.test == "Rao":
                name = "Rao score" if dispersion == 1 else "scaled Rao sc."
                statistics = np.array([np.nan, *(score for _, score in changes)]) / dispersion
            else:
                name = "LRT" if dispersion == 1 else "scaled dev."
                statistics = signs * (misfits - misfits[0])
            columns[name] = np.maximum(statistics, 0)
            columns["Pr(>Chi)"] = np.asarray(pchisq(columns[name], tested, lower_tail=False))
        return columns

    def _deletions(
        self, current: GeneralizedModel, terms: Sequence[ScopeTerm]
    ) -> list[tuple[Scored, float]]:
        """The fit without each term, and Rao's statistic if it is wanted."""
        scoring, columns = current.scoring(), columns_by_term(current.design)
        every = np.arange(current.design.width)
        fits = [
            scoring.restricted(np.delete(every, columns[term.variables])).run()
            for term in with_progress(terms, "deletions", len(terms))
        ]
        return [(fit, scoring.rao(fit) if self.test == "Rao" else np.nan) for fit in fits]

    def _additions(
        self, current: GeneralizedModel, terms: Sequence[ScopeTerm]
    ) -> list[tuple[Scored, float]]:
        """The same with each term, coded as in the model that has them all."""
        if not terms:
            return []
        design = self.design(changed(current.terms, "+", terms))
        scoring, columns = current.scoring(self.rows(design)), columns_by_term(design)
        base = [
            *range(design.terms.intercept),
            *(j for key in columns_by_term(current.design) for j in columns[key]),
        ]
        scorings = [scoring.restricted(sorted([*base, *columns[term.variables]])) for term in terms]
        counted = with_progress(scorings, "additions", len(terms))
        if self.test != "Rao":
            return [(each.run(), np.nan) for each in counted]
        smaller = scoring.restricted(sorted(base)).run()
        return [(each.run(), each.rao(smaller)) for each in counted]


def by_scoring(model: GeneralizedModel, request: Request) -> Search:
    """The search among generalised linear models."""
    return ScoringSearch(model, request)
