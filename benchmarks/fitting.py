"""Small fits in a loop, a million rows, memory, growth and start-up."""

import compileall
import subprocess
import sys
import tempfile
import tracemalloc
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd

import regress
from benchmarks.measuring import HAS_R, Row, faster, from_r, r_seconds, seconds
from regress import data, lm, summary

GALA = "Species ~ Area + Elevation + Nearest + Scruz + Adjacent"
ROWS = 1_000_000


def large_table(rows: int, columns: int = 20, seed: int = 1) -> pd.DataFrame:
    """A response, `columns` numbers and a factor of 10 levels."""
    random = np.random.default_rng(seed)
    table = pd.DataFrame({f"x{j + 1}": random.normal(size=rows) for j in range(columns)})
    groups = random.integers(10, size=rows)
    table["y"] = table.to_numpy() @ np.linspace(-1, 1, columns) + groups + random.normal(size=rows)
    return table.assign(g=pd.Categorical.from_codes(groups, list("abcdefghij")))


def formula_for(table: pd.DataFrame) -> str:
    """The response on all other columns, written out for the peers' sake."""
    return "y ~ " + " + ".join(table.columns.drop("y"))


def small_fits() -> Iterator[Row]:
    """The coefficient table of gala, as in a permutation loop."""
    gala, work = data("gala"), "coefficient table of gala, in a loop"
    table = summary(lm(GALA, gala)).coefficients
    ours = seconds(lambda: summary(lm(GALA, gala)).coefficients, loops=1000)
    if HAS_R:
        script = f"""gala <- faraway::gala; answer <- function(x) c(t(x))
        work <- function() summary(lm({GALA}, gala))$coefficients"""
        yield work, "R", faster(ours, r_seconds(script, table, loops=1000)), "2x"
    if find_spec("statsmodels"):
        from statsmodels.formula.api import ols

        def theirs() -> np.ndarray:
            fit = ols(GALA, gala).fit()
            return np.column_stack([fit.params, fit.bse, fit.tvalues, fit.pvalues])

        np.testing.assert_allclose(table, theirs(), rtol=1e-6)
        yield work, "statsmodels", faster(ours, seconds(theirs, loops=50)), ""


def _printed_fit(table: pd.DataFrame) -> str:
    return repr(summary(lm(formula_for(table), table)))


def large_fit(table: pd.DataFrame) -> Iterator[Row]:
    """A fit and its printed summary."""
    formula, work = formula_for(table), "fit and printed summary, 1,000,000 rows x 30 columns"
    estimates = np.sort(lm(formula, table).coef())
    ours = seconds(lambda: _printed_fit(table))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.bin")
        table.assign(g=table["g"].cat.codes).to_numpy(float).T.tofile(path)
        script = """d <- as.data.frame(matrix(readBin("{}", "double", {}), {}))
        names(d) <- c(paste0("x", 1:20), "y", "g"); d$g <- factor(letters[d$g + 1])
        answer <- function(fit) sort(coef(fit))
        work <- function() {{ fit <- {}({}, d); capture.output(summary(fit)); fit }}"""
        peers = {"R": ("lm", "5x")} if HAS_R else {}
        if HAS_R and from_r('cat(+requireNamespace("fixest", quietly = TRUE))')[0]:
            peers["fixest"] = "fixest::feols", ""
        for peer, (function, target) in peers.items():
            filled = script.format(path.as_posix(), table.size, len(table), function, formula)
            yield work, peer, faster(ours, r_seconds(filled, estimates, repeats=3)), target
    if find_spec("pyfixest"):
        from pyfixest import feols

        np.testing.assert_allclose(np.sort(feols(formula, table).coef()), estimates, rtol=1e-6)
        theirs = seconds(lambda: str(feols(formula, table).tidy()), repeats=3)
        yield work, "pyfixest", faster(ours, theirs), "3x"
    if find_spec("statsmodels"):
        from statsmodels.formula.api import ols

        np.testing.assert_allclose(np.sort(ols(formula, table).fit().params), estimates, rtol=1e-6)
        theirs = seconds(lambda: str(ols(formula, table).fit().summary()), repeats=2)
        yield work, "statsmodels", faster(ours, theirs), ""


def memory(table: pd.DataFrame) -> Iterator[Row]:
    """The most that numpy and Python hold beyond the table itself."""
    tracemalloc.start()
    _printed_fit(table)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    yield "extra peak memory of that fit", "", f"{peak / 1e6:.0f} MB", "under 80 MB on pandas 3"


def growth(table: pd.DataFrame) -> Iterator[Row]:
    """How the time grows with rows and with columns."""

    def time(each: pd.DataFrame) -> float:
        return seconds(lambda: _printed_fit(each), repeats=3)

    ratio = time(large_table(10 * ROWS)) / time(table)
    yield "ten times the rows", "", f"{ratio:.1f}x the time", "at most 12x"
    ratio = time(large_table(ROWS // 10, 290)) / time(large_table(ROWS // 10))
    yield "ten times the columns (100,000 rows)", "", f"{ratio:.1f}x the time", ""


def start_up() -> Iterator[Row]:
    """A new process, up to the printed summary of gala."""
    if not find_spec("statsmodels"):
        return

    def time(script: str) -> float:
        command = [sys.executable, "-c", script]
        return seconds(lambda: subprocess.run(command, check=True, capture_output=True), 1)

    # As pip leaves an installed package.
    compileall.compile_dir(Path(regress.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        data("gala").to_csv(path := Path(folder, "gala.csv"))
        scripts = (
            f"from regress import data, lm; print(lm('{GALA}', data('gala')).summary())",
            "import pandas; from statsmodels.formula.api import ols; "
            f"print(ols('{GALA}', pandas.read_csv({str(path)!r})).fit().summary())",
        )
        # In turns, so that a slow spell of the machine falls on both.
        ours, theirs = np.min([[time(script) for script in scripts] for _ in range(9)], axis=0)
    result = f"{ours / theirs:.2f}x the time ({ours:.2f} s, {theirs:.2f} s)"
    yield "a new process, to the printed summary", "statsmodels", result, "at most 0.6x"


def measure() -> Iterator[Row]:
    """All the rows of this benchmark."""
    yield from small_fits()
    table = large_table(ROWS)
    for part in (large_fit, memory, growth):
        yield from part(table)
    yield from start_up()
