"""Fit the constants of ``qtukey``'s starting value to R's answers. Needs Rscript.

    python -m tools.fit_tukey_start

R's secant stops early, so each answer has a small error that depends on where it started. The
start does not depend on ``nranges``, so four values of that give four errors, which together
single it out. The formula is then fitted to the starts by least squares.
"""

import io
import subprocess

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.interpolate import CubicSpline
from scipy.optimize import least_squares

from regress.distributions.tukey import ptukey, starting_value

Floats = NDArray[np.float64]

SWEEP = """
g <- expand.grid(nranges = c(1, 2, 3, 5), nmeans = c(2, 3, 8), df = c(5, 10, 119, 120),
                 p = c(0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.975, 0.99, 0.995, 0.999, 0.9995))
g$q <- suppressWarnings(qtukey(g$p, g$nmeans, g$df, g$nranges))
write.csv(na.omit(g), row.names = FALSE)
"""


def secant_ends(curve: CubicSpline, p: float, starts: Floats) -> Floats:
    """Where the secant stops, from each of these starts."""
    old, old_excess = starts, curve(starts) - p
    new = np.where((old_excess > 0) & (old > 1), old - 1, old + 1)
    ends = np.full(len(starts), np.inf)
    for _ in range(20):
        excess = curve(new) - p
        step = excess * (new - old) / (excess - old_excess)
        old, old_excess, new = new, excess, np.maximum(new - step, 0)
        ends = np.where(np.isinf(ends) & (abs(new - old) < 1e-4), new, ends)
    return ends


def recovered_starts(answers: pd.DataFrame) -> pd.DataFrame:
    """The start behind each set of answers, where one reproduces them all."""
    grid, found = np.linspace(0, 24, 3001), []
    for (nmeans, df), cases in answers.groupby(["nmeans", "df"]):
        curves = {r: CubicSpline(grid, ptukey(grid, nmeans, df, r)) for r in set(cases["nranges"])}
        for p, rows in cases.groupby("p"):
            starts = rows["q"].min() + np.linspace(-2, 2, 40_001)
            misses = np.sum(
                [
                    abs(secant_ends(curves[r], p, starts) - q)
                    for r, q in rows[["nranges", "q"]].values
                ],
                axis=0,
            )
            if len(rows) == 4 and misses.min() < 1e-9:
                found.append((p, nmeans, df, starts[misses.argmin()]))
    return pd.DataFrame(found, columns=["p", "nmeans", "df", "start"])


def main() -> None:
    """Print the constants, and how far the formula is from the starts."""
    text = subprocess.run(
        ["Rscript", "-e", SWEEP], capture_output=True, text=True, check=True
    ).stdout
    with np.errstate(all="ignore"):
        starts = recovered_starts(pd.read_csv(io.StringIO(text)))

    def errors(constants: Floats) -> list[float]:
        return [starting_value(p, k, df, tuple(constants)) - x for p, k, df, x in starts.values]

    fit = least_squares(errors, [0] * 6 + [1, 0, 0, 0], loss="soft_l1", f_scale=1e-4)
    print(fit.x.round(6).tolist())
    print(f"{len(starts)} starts; the largest error is {abs(fit.fun).max():.5f}")


if __name__ == "__main__":
    main()
