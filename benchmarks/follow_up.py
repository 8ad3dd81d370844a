"""What follows a fit: consecutive contrasts beside R, and the diagnostic plots of a large one."""

import io
from collections.abc import Iterator

import numpy as np
import pandas as pd

from benchmarks.fitting import ROWS, large_table
from benchmarks.measuring import HAS_R, Row, faster, from_r, seconds
from regress import contrast, emmeans, factor, lm, plot, summary

R_CONSECUTIVE = """
i <- seq_len(5 * {levels}); g <- (i - 1) %% {levels} + 1
d <- data.frame(g = factor(g), x = cos(i^3), y = sin(i^2) + cos(g^2))
e <- emmeans::emmeans(lm({formula}, d), "g")
time <- system.time(s <- summary(emmeans::contrast(e, "consec")))[["elapsed"]]
cat(sprintf("%.17g", c(time, s$p.value)))
"""


def _consecutive(levels: int, formula: str) -> Row:
    i = np.arange(1.0, 5 * levels + 1)
    g = (i - 1) % levels + 1
    table = pd.DataFrame({"g": factor(g), "x": np.cos(i**3), "y": np.sin(i**2) + np.cos(g**2)})
    means = emmeans(lm(formula, table), "g")

    def p_values():
        return summary(contrast(means, "consec"))["p.value"]

    work, ours = f"consecutive contrasts of {levels} levels, {formula}", seconds(p_values, 3)
    if not HAS_R:
        return work, "", f"{ours:.2f} s", ""
    theirs, *expected = from_r(R_CONSECUTIVE.format(levels=levels, formula=formula))
    np.testing.assert_allclose(p_values(), expected, atol=3e-3)  # R's are sampled.
    return work, "emmeans", faster(ours, theirs), "no slower"


def _diagnostic_plots() -> Row:
    from matplotlib import pyplot

    pyplot.switch_backend("agg")
    table = large_table(ROWS, 5)

    def draw():
        plot(lm("y ~ .", table)).savefig(io.BytesIO(), format="png")
        pyplot.close("all")

    return f"fit and plot(m) to PNG, {ROWS:,} rows", "", f"{seconds(draw, 2):.1f} s", ""


def measure() -> Iterator[Row]:
    """All the rows of this benchmark."""
    yield _consecutive(20, "y ~ g")
    yield _consecutive(40, "y ~ g")
    yield _consecutive(40, "y ~ g + x")
    yield _diagnostic_plots()
