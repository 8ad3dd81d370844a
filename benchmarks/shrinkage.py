"""`cv_glmnet` beside R at its default threshold, which stops earlier than regress does."""

import tempfile
import time
import timeit
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.measuring import HAS_R, Row, faster, from_r
from regress import cv_glmnet, data, model_matrix, set_seed

R_SCRIPT = """
suppressMessages(library(glmnet))
rows <- matrix(readBin("{path}", "double", {size}), {rows}, byrow = TRUE)
x <- rows[, -1]
y <- rows[, 1]
work <- function() {{ set.seed(1); cv.glmnet(x, y, {options}) }}
found <- work()
runs <- replicate(3, system.time(for (i in 1:{loops}) work())) / {loops}
cpu <- runs["user.self", ] + runs["sys.self", ]
cat(sprintf("%.17g", c(min(runs["elapsed", ]), min(cpu), found$lambda[1], min(found$cvm))))
"""


def _rows(
    work: str, x: np.ndarray, y: np.ndarray, loops: int, target: str, **options
) -> Iterator[Row]:
    def validate():
        set_seed(1)
        return cv_glmnet(x, y, **options)

    found, repeat = validate(), partial(timeit.repeat, validate, number=loops, repeat=3)
    wall, cpu = (min(repeat(timer=each)) / loops for each in (time.perf_counter, time.process_time))
    if not HAS_R:
        yield work, "", f"{wall:.3g} s", ""
        return
    with tempfile.TemporaryDirectory() as folder:
        (table := np.column_stack([y, x])).tofile(path := Path(folder, "rows"))
        given = ", ".join(f"{name} = {value!r}" for name, value in options.items())
        script = R_SCRIPT.format(
            path=path.as_posix(), size=table.size, rows=len(y), options=given, loops=loops
        )
        r_wall, r_cpu, *answer = from_r(script)
    np.testing.assert_allclose([found["lambda"][0], found["cvm"].min()], answer, rtol=1e-2)
    yield work, "R", faster(wall, r_wall), target
    yield f"{work}, CPU time", "R", faster(cpu, r_cpu), ""


def measure() -> Iterator[Row]:
    """All the rows of this benchmark."""
    hitters = data("Hitters").dropna()
    x, y = model_matrix("Salary ~ .", hitters).to_numpy()[:, 1:], hitters["Salary"].to_numpy()
    yield from _rows("cv_glmnet on Hitters", x, y, 5, "no slower")
    yield from _rows("cv_glmnet on Hitters, ridge", x, y, 5, "", alpha=0)
    yield from _rows("cv_glmnet on Hitters, alpha 0.5", x, y, 5, "", alpha=0.5)
    yield from _rows("cv_glmnet on Hitters, binomial", x, y > 425, 1, "", family="binomial")
    random = np.random.default_rng(1)
    # Every pair of columns has correlation 0.2, and 20 of them matter.
    x = random.normal(size=(10_000, 200)) + random.normal(size=(10_000, 1)) / 2
    y = x[:, :20] @ random.normal(size=20) + 3 * random.normal(size=10_000)
    yield from _rows("cv_glmnet on 10,000 x 200", x, y, 1, "no slower")
