"""`step` and `regsubsets` beside R."""

from collections.abc import Iterator

from benchmarks.measuring import HAS_R, Row, faster, r_seconds, seconds
from regress import data, extractAIC, lm, regsubsets, step, summary
from regress.design.terms import _expand

# Each script defines work(), which is timed, and answer(), the numbers that must agree.
R_STEP = """
model <- lm(fat ~ ., faraway::meatspec[1:172, ])
work <- function() step(model, trace = 0)
answer <- function(best) c(extractAIC(best), best$anova$AIC)
"""
R_SUBSETS = """
work <- function() summary(leaps::regsubsets(Salary ~ ., ISLR2::Hitters, nvmax = 19))
answer <- function(s) c(s$rss, t(s$which))
"""


def measure() -> Iterator[Row]:
    """All the rows of this benchmark."""
    model, hitters = lm("fat ~ .", data("meatspec").head(172)), data("Hitters")

    def stepwise():
        _expand.cache_clear()  # No run gains from the formulas that the last expanded.
        return step(model, trace=0)

    def subsets():
        return summary(regsubsets("Salary ~ .", hitters, nvmax=19))

    best, found = stepwise(), subsets()
    work, ours = "best subsets of Hitters' 19 predictors", seconds(subsets)
    yield work, "", f"{ours:.3f} s", "under 1 s"
    if HAS_R:
        theirs = r_seconds(R_SUBSETS, [*found.rss, *found.which.to_numpy().ravel()])
        yield work, "leaps", faster(ours, theirs), ""
        theirs = r_seconds(R_STEP, [*extractAIC(best), *best["anova"]["AIC"]])
        yield "step on meatspec's 100 predictors", "R", faster(seconds(stepwise), theirs), "5x"
