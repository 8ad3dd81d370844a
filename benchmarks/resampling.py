"""infer's bootstrap and permutation beside R's, and the memory of a large bootstrap."""

import time
from collections.abc import Iterator

import numpy as np

import regress
from benchmarks.measuring import HAS_R, Row, faster, from_python, from_r, seconds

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


def _against_infer(name: str) -> Row:
    pipeline, steps, target = PIPELINES[name]
    theirs, *expected = from_r(R_SCRIPT.format(formula=FORMULA, steps=steps, seed=SEED, reps=REPS))
    penguins = regress.data("penguins").dropna()

    def ours():
        regress.set_seed(SEED)
        return pipeline(regress.specify(penguins, FORMULA))

    np.testing.assert_allclose(ours()["estimate"], expected, rtol=1e-8, atol=1e-8)
    work = f"{REPS:,} {name} fits of the penguin model"
    return work, "infer", faster(seconds(ours), theirs), f"{target}x"


def measure() -> Iterator[Row]:
    """All the rows of this benchmark."""
    if HAS_R:
        yield from map(_against_infer, PIPELINES)
    began = time.perf_counter()
    # Through a small process in between, since a child's peak starts at its parent's size.
    [peak] = from_python(
        f"import subprocess as s, sys; s.run([sys.executable, '-c', {MEMORY_SCRIPT!r}])"
    )
    result = f"{peak:.0f} MB at the peak, in {time.perf_counter() - began:.0f} s"
    yield "10,000 bootstrap fits of 100,000 rows", "", result, "under 500 MB"
