"""``cv_glm`` and ``boot`` beside R's boot package."""

from collections.abc import Iterator

import regress
from benchmarks.measuring import HAS_R, Row, faster, r_seconds, seconds

SETUP = "library(boot); Auto <- ISLR2::Auto\n"
LEAVE_ONE_OUT = """
m <- glm(mpg ~ poly(horsepower, 2), data = Auto)
work <- function() cv.glm(Auto, m)
answer <- function(result) result$delta
"""
BOOTSTRAP = """
line <- function(d, rows) coef(lm(mpg ~ horsepower, d, subset = rows))
work <- function() { set.seed(1); boot(Auto, line, R = 1000) }
answer <- function(result) t(result$t)
"""


def measure() -> Iterator[Row]:
    """All the rows of this benchmark."""
    if not HAS_R:
        return
    auto = regress.data("Auto", package="ISLR2")
    model = regress.glm("mpg ~ poly(horsepower, 2)", data=auto)

    def leave_one_out():
        return regress.cv_glm(auto, model).delta

    def line(d, rows):  # noqa: ARG001  The subset names it.
        return regress.coef(regress.lm("mpg ~ horsepower", d, subset="rows"))

    def bootstrap():
        regress.set_seed(1)
        return regress.boot(auto, line, R=1000).t

    for work, ours, script, target in (
        ("leave-one-out `cv_glm` on Auto", leave_one_out, LEAVE_ONE_OUT, "100x"),
        ("`boot` of an `lm` on Auto, 1,000 replicates", bootstrap, BOOTSTRAP, "2x"),
    ):
        theirs = r_seconds(SETUP + script, ours())
        yield work, "R", faster(seconds(ours), theirs), target
