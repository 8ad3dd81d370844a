"""Logistic regression: small fits in a loop, and a million rows."""

import tempfile
import tracemalloc
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.fitting import ROWS, formula_for, large_table
from benchmarks.measuring import HAS_R, Row, faster, r_seconds, seconds
from regress import binomial, data, glm, summary

BIRTHS = "low ~ age + lwt + smoke + ht + ui"


def small_fits() -> Iterator[Row]:
    """The coefficient table of birthwt, as in a bootstrap loop."""
    births = data("birthwt")
    table = summary(glm(BIRTHS, binomial, births)).coefficients
    ours = seconds(lambda: summary(glm(BIRTHS, binomial, births)).coefficients, loops=500)
    script = f"""d <- MASS::birthwt; answer <- function(x) c(t(x))
    work <- function() summary(glm({BIRTHS}, binomial, d))$coefficients"""
    theirs = r_seconds(script, table, loops=500)
    yield (
        "coefficient table of a logistic fit of birthwt, in a loop",
        "R",
        faster(ours, theirs),
        "2x",
    )


def large_fit(table: pd.DataFrame) -> Iterator[Row]:
    """A fit and its printed summary, and the memory that they take."""
    formula, work = formula_for(table), "logistic fit and summary, 1,000,000 rows x 30 columns"

    def printed() -> str:
        return repr(summary(glm(formula, binomial, table)))

    estimates, ours = np.sort(glm(formula, binomial, table).coef()), seconds(printed, repeats=3)
    if HAS_R:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "table.bin")
            table.assign(g=table["g"].cat.codes).to_numpy(float).T.tofile(path)
            script = f"""
            d <- as.data.frame(matrix(readBin("{path.as_posix()}", "double", {table.size}), {ROWS}))
            names(d) <- c(paste0("x", 1:20), "y", "g"); d$g <- factor(letters[d$g + 1])
            answer <- function(fit) sort(coef(fit))
            work <- function() {{
                m <- glm({formula}, binomial, d); capture.output(summary(m)); m }}"""
            yield work, "R", faster(ours, r_seconds(script, estimates, repeats=2)), "8x"
    if find_spec("glum"):
        from glum import GeneralizedLinearRegressor

        def theirs() -> pd.DataFrame:
            fit = GeneralizedLinearRegressor(
                family="binomial", alpha=0, drop_first=True, robust=False
            )
            x = table.drop(columns="y")
            return fit.fit(x, table["y"]).coef_table(x, table["y"], dispersion=1)

        np.testing.assert_allclose(np.sort(theirs()["coef"]), estimates, atol=1e-3)
        yield work, "glum, with its standard errors", faster(ours, seconds(theirs, 3)), "1x"
    tracemalloc.start()
    printed()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    yield "extra peak memory of that fit", "", f"{peak / 1e6:.0f} MB", "under 100 MB on pandas 3"


def measure() -> Iterator[Row]:
    """All the rows of this benchmark."""
    if HAS_R:
        yield from small_fits()
    table = large_table(ROWS)
    chances = 1 / (1 + np.exp(-(table["y"] - table["y"].mean()) / 4))
    yield from large_fit(table.assign(y=1.0 * (np.random.default_rng(2).random(ROWS) < chances)))
