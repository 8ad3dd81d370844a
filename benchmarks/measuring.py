"""What the benchmarks share: timing, and running R and fresh Python processes."""

import shutil
import subprocess
import sys
import timeit
from collections.abc import Callable

import numpy as np

# The work, the peer, the result and the target.
Row = tuple[str, str, str, str]

HAS_R = shutil.which("Rscript") is not None


def seconds(work: Callable[[], object], repeats: int = 5, loops: int = 1) -> float:
    """The quickest of several runs, for one call."""
    return min(timeit.repeat(work, number=loops, repeat=repeats)) / loops


def _numbers(command: list[str], script: str) -> np.ndarray:
    run = subprocess.run(command, input=script, stdout=subprocess.PIPE, text=True, check=True)
    return np.array(run.stdout.split(), dtype=float)


def from_python(script: str) -> np.ndarray:
    """The numbers that a script prints in a new process."""
    return _numbers([sys.executable, "-"], script)


def from_r(script: str) -> np.ndarray:
    """The numbers that an R script prints."""
    return _numbers(["Rscript", "-"], script)


def r_seconds(script: str, ours: object, repeats: int = 5, loops: int = 1) -> float:
    """R's time for ``work()``, once ``answer(work())`` is seen to equal ours."""
    timer = f"""
    result <- answer(work())
    runs <- replicate({repeats}, system.time(for (i in 1:{loops}) work())[["elapsed"]])
    cat(sprintf("%.17g", c(min(runs) / {loops}, result)))
    """
    elapsed, *theirs = from_r(script + timer)
    np.testing.assert_allclose(np.ravel(ours), theirs, rtol=1e-6)
    return float(elapsed)


def faster(ours: float, theirs: float) -> str:
    """A ratio of times, with both."""

    def time(value: float) -> str:
        return f"{value * 1000:.3g} ms" if value < 0.1 else f"{value:.3g} s"

    ratio = f"{theirs / ours:.1f}x faster" if ours <= theirs else f"{ours / theirs:.1f}x slower"
    return f"{ratio} ({time(ours)}, {time(theirs)})"
