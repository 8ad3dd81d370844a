"""Time `step` and `regsubsets` beside R. Run it as ``python benchmarks/selection.py``."""

import shutil
import subprocess
import timeit
from collections.abc import Callable

import numpy as np

from regress import data, extractAIC, lm, regsubsets, step, summary
from regress.design.terms import _expand

REPEATS = 5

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
R_TIMER = f"""
result <- answer(work())
seconds <- min(replicate({REPEATS}, system.time(work())[["elapsed"]]))
cat(sprintf("%.17g", c(seconds, result)))
"""


def seconds(work: Callable[[], object]) -> float:
    """The quickest of several runs, none of which gains from formulas expanded by the last."""
    return min(timeit.repeat(work, _expand.cache_clear, number=1, repeat=REPEATS))


def r_seconds(script: str, ours: list[float]) -> float | None:
    """R's time for the same work, once its answer is seen to be ours; None without R."""
    if shutil.which("Rscript") is None:
        return None
    command = ["Rscript", "-"]
    run = subprocess.run(
        command, input=script + R_TIMER, capture_output=True, text=True, check=True
    )
    elapsed, *theirs = map(float, run.stdout.split())
    np.testing.assert_allclose(ours, theirs, rtol=1e-6)
    return elapsed


def measure() -> list[tuple[str, str, str, str]]:
    """Rows of the work, the peer, the ratio or figure, and the target."""
    model = lm("fat ~ .", data("meatspec").head(172))
    best = step(model, trace=0)
    theirs = r_seconds(R_STEP, [*extractAIC(best), *best["anova"]["AIC"]])
    ours = seconds(lambda: step(model, trace=0))
    work = "step, 100 predictors of meatspec"
    if theirs is None:
        rows = [(work, "none", f"{ours:.3f} s", "5 times faster than R")]
    else:
        ratio = f"{theirs / ours:.1f} times faster ({ours:.3f} s, {theirs:.2f} s)"
        rows = [(work, "R", ratio, "5 times faster")]

    hitters = data("Hitters")

    def search():
        return summary(regsubsets("Salary ~ .", hitters, nvmax=19))

    found = search()
    theirs = r_seconds(R_SUBSETS, [*found.rss, *found.which.to_numpy().ravel()])
    peer = "none" if theirs is None else f"leaps ({theirs:.3f} s)"
    work = "regsubsets, all subsets of 19 predictors of Hitters"
    return [*rows, (work, peer, f"{seconds(search):.3f} s", "under 1 s")]


if __name__ == "__main__":
    for row in measure():
        print(" | ".join(row))
