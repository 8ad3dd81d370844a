"""`lmer` beside lme4 and statsmodels, and how it grows with the number of groups."""

import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.measuring import HAS_R, Row, faster, from_r
from regress import REMLcrit, data, lmer, read_csv

CROSSED = "y ~ service + (1 | s) + (1 | d)"
NESTED = "y ~ x + (1 | school/pupil)"
# lme4's quickest time by the clock and by the processor, and its criterion.
R_TIMER = """
d <- lme4::{name}
write.csv(d, "{path}", row.names = FALSE)
runs <- sapply(1:{repeats}, function(i) system.time(m <<- lme4::lmer({formula}, d)))
cat(min(runs["elapsed", ]), min(colSums(runs[1:2, ])), sprintf("%.17g", lme4::REMLcrit(m)))
"""


def times(work: Callable[[], object], repeats: int = 3) -> np.ndarray:
    """The least time by the clock, and by the processor on all threads."""
    runs = []
    for _ in range(repeats):
        before = time.perf_counter(), time.process_time()
        work()
        runs.append(np.subtract((time.perf_counter(), time.process_time()), before))
    return np.min(runs, axis=0)


def both(ours: np.ndarray, theirs: np.ndarray) -> str:
    """The two ratios."""
    return f"{faster(ours[0], theirs[0])}; CPU time {faster(ours[1], theirs[1])}"


def label(formula: str) -> str:
    """The work's name, in which a bar must not end the table's cell."""
    return "lmer, " + formula.replace("|", r"\|")


def beside_lme4(name: str, formula: str, repeats: int, target: str) -> Row:
    """One of lme4's data sets, read from R."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rows.csv").as_posix()
        theirs = from_r(R_TIMER.format(name=name, formula=formula, path=path, repeats=repeats))
        rows = read_csv(path)
    assert -1e-2 < REMLcrit(lmer(formula, rows)) - theirs[2] < 1e-4
    ours = times(lambda: lmer(formula, rows), repeats)
    return f"{label(formula)} on {name} ({len(rows):,} rows)", "lme4", both(ours, theirs), target


def beside_statsmodels() -> Row:
    """A model with one grouping factor, which is what MixedLM is made for."""
    from statsmodels.formula.api import mixedlm

    rows, formula = data("nlschools"), "lang ~ IQ + SES + (1 | class)"

    def theirs():
        return mixedlm("lang ~ IQ + SES", rows, groups=rows["class"]).fit()

    assert -1e-2 < REMLcrit(lmer(formula, rows)) + 2 * theirs().llf < 1e-4
    result = both(times(lambda: lmer(formula, rows)), times(theirs))
    return f"{label(formula)} on nlschools", "statsmodels", result, ""


def nested_rows(schools: int) -> pd.DataFrame:
    """Ten pupils in each school, each measured four times."""
    rng, pupils = np.random.default_rng(1), np.arange(40 * schools) // 4
    x, noise = rng.normal(size=(2, len(pupils)))
    effects = rng.normal(size=schools)[pupils // 10] + rng.normal(size=10 * schools)[pupils]
    return pd.DataFrame(
        {"y": x + effects + noise, "x": x, "school": pupils // 10, "pupil": pupils % 10}
    )


def cost(rows: pd.DataFrame) -> np.ndarray:
    """The two times and the peak memory of the nested model."""
    tracemalloc.start()
    lmer(NESTED, rows)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return np.append(times(lambda: lmer(NESTED, rows)), peak)


def measure() -> Iterator[Row]:
    """All the rows of this benchmark."""
    if HAS_R:
        yield beside_lme4("InstEval", CROSSED, 2, "no slower")
        yield beside_lme4("sleepstudy", "Reaction ~ Days + (Days | Subject)", 10, "")
    if find_spec("statsmodels"):
        yield beside_statsmodels()
    small, large = cost(nested_rows(2_000)), cost(nested_rows(20_000))
    clock, processor, memory = large / small
    result = (
        f"{clock:.1f}x the time ({large[0]:.2g} s), {processor:.1f}x the CPU time, "
        f"{memory:.1f}x the memory ({large[2] / 1e6:.0f} MB)"
    )
    yield f"{label(NESTED)} with 20,000 schools", "2,000 schools", result, "about 10x"
