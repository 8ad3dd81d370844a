"""Time generate() and fit() against R's infer, and measure the memory of a large bootstrap.

Run it as ``python benchmarks/resampling.py``. Without Rscript on the PATH it measures only memory.
"""

import shutil
import subprocess
import sys
import time

import numpy as np

import regress

FORMULA = "body_mass_g ~ flipper_length_mm + bill_length_mm + sex + species"
SEED, REPS = 12345, 1000

# Each pipeline in Python and in R, and how many times faster than R it should be.
PIPELINES = {
    "bootstrap": (
        lambda model: model.generate(REPS, "bootstrap").fit(),
        'generate(reps, "bootstrap")',
        200,
    ),
    "permutation": (
        lambda model: (
            model.hypothesize("independence").generate(REPS, "permute", "flipper_length_mm").fit()
        ),
        'hypothesize("independence") |> generate(reps, "permute", flipper_length_mm)',
        40,
    ),
}

# Prints the seconds and then the estimates. The first run loads what infer needs.
R_SCRIPT = """
library(infer)
penguins <- na.omit(palmerpenguins::penguins)
run <- function(reps) specify(penguins, {formula}) |> {steps} |> fit()
invisible(run(5))
set.seed({seed})
seconds <- system.time(fits <- run({reps}))[["elapsed"]]
cat(sprintf("%.17g", c(seconds, fits$estimate)))
"""

MEMORY_SCRIPT = """
import resource, sys
from regress import rnorm, set_seed, specify
set_seed(1)
columns = {name: rnorm(100_000) for name in ("y", "a", "b", "c", "d", "e")}
fits = specify(columns, "y ~ .").generate(10_000, "bootstrap").fit()
assert len(fits) == 60_000 and fits["estimate"].notna().all()
unit = 1 if sys.platform == "darwin" else 1024
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6)
"""


def _numbers_from(*command: str) -> np.ndarray:
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return np.array(printed.split(), dtype=float)


def _against_infer(name: str) -> tuple[str, str, str, str]:
    pipeline, steps, target = PIPELINES[name]
    script = R_SCRIPT.format(formula=FORMULA, steps=steps, seed=SEED, reps=REPS)
    theirs, *expected = _numbers_from("Rscript", "-e", script)
    penguins, seconds = regress.data("penguins").dropna(), []
    for _ in range(7):
        regress.set_seed(SEED)
        began = time.perf_counter()
        fits = pipeline(regress.specify(penguins, FORMULA))
        seconds.append(time.perf_counter() - began)
        np.testing.assert_allclose(fits["estimate"], expected, rtol=1e-8, atol=1e-8)
    ours = float(np.median(seconds))
    return (
        f"{REPS:,} {name} fits of the penguin model: {1000 * ours:.0f} ms",
        f"infer: {theirs:.1f} s",
        f"{theirs / ours:.0f} times faster",
        f"at least {target} times",
    )


def measure() -> list[tuple[str, str, str, str]]:
    """Rows of work, peer, ratio or figure, and target."""
    rows = [_against_infer(name) for name in PIPELINES] if shutil.which("Rscript") else []
    began = time.perf_counter()
    [peak] = _numbers_from(sys.executable, "-c", MEMORY_SCRIPT)
    work = f"10,000 bootstrap fits of 100,000 rows: {time.perf_counter() - began:.0f} s"
    return [*rows, (work, "none", f"{peak:.0f} MB at the peak", "under 500 MB")]


if __name__ == "__main__":
    for row in measure():
        print(" | ".join(row))
