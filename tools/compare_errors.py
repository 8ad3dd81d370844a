"""Random robust fits, gls fits, strata and sandwiches of the bundled data, in R and here.

Run it as ``python -m tools.compare_errors --seed 1 --count 100``.

Each case is one line of R, which `regress port` translates, so that is put to the test too.
"""

import argparse
import contextlib
import io
import random
import re
import subprocess
import tempfile
import warnings
from collections import Counter
from collections.abc import Iterator
from difflib import unified_diff
from pathlib import Path

import numpy as np

from regress import RegressError
from regress.porting.script import port

# Each data set: its package, its response, and its predictors.
REGRESSIONS = {
    "gala": ("faraway", "Species", "Area Elevation Nearest Scruz Adjacent"),
    "savings": ("faraway", "sr", "pop15 pop75 dpi ddpi"),
    "teengamb": ("faraway", "gamble", "sex status income verbal"),
    "prostate": ("faraway", "lpsa", "lcavol lweight age lbph svi gleason"),
    "mtcars": ("datasets", "mpg", "wt hp qsec drat factor(cyl) am"),
    "swiss": ("datasets", "Fertility", "Agriculture Examination Education Catholic"),
    "stackloss": ("datasets", "stack.loss", "Air.Flow Water.Temp Acid.Conc."),
    "warpbreaks": ("datasets", "breaks", "wool tension"),
    "Boston": ("MASS", "medv", "crim rm lstat chas nox ptratio"),
}
# And for grouped data, the time, the group, a stratum of the variance and a positive covariate.
PANELS = {
    "airquality": ("datasets", "Temp", "Wind Day factor(Month)", "Day Month Month Wind"),
    "ChickWeight": ("datasets", "log(weight)", "Time Diet I(Time^2)", "1 Chick Diet I(Time+1)"),
    "CO2": ("datasets", "uptake", "log(conc) Type Treatment", "1 Plant Type conc"),
    "oats": ("MASS", "Y", "N V", "1 B V as.numeric(N)"),
    "longley": ("datasets", "Employed", "GNP Unemployed Population", "Year 1 1 GNP"),
}
DESIGNS = {
    "oats": ("MASS", "Y", "N V N:V", "B B/V B/N B/(V*N)"),
    "npk": ("datasets", "yield", "N P K N:P N:P:K", "block block/N"),
    "CO2": ("datasets", "uptake", "Type Treatment factor(conc) Type:Treatment", "Plant"),
}
PACKAGES = "MASS quantreg nlme sandwich lmtest"
NUMBER = re.compile(r"-?\d+\.?\d*(?:e[-+]\d+)?")


def cases(rng: random.Random) -> Iterator[tuple[str, str]]:
    """One case of each kind: its name, and its R code."""

    def drawn(table: dict[str, tuple[str, ...]]) -> tuple[str, str, list[str]]:
        name, (package, response, names, *rest) = rng.choice(list(table.items()))
        terms = rng.sample(names.split(), rng.randint(1, len(names.split())))
        left_out = rng.sample(range(1, 17), rng.choice([0, 0, 1, 2]))
        rows = f"-c({', '.join(map(str, left_out))})" if left_out else ""
        code = f'data({name}, package = "{package}"); d <- data.frame({name})[{rows}, ]; '
        seed = f"set.seed({rng.randrange(999)}); "
        return code + seed, f"{response} ~ {' + '.join(terms)}", " ".join(rest).split()

    start, formula, _ = drawn(REGRESSIONS)
    psi = rng.choice(["psi.huber", "psi.huber", "psi.bisquare", "psi.hampel"])
    yield "rlm", f"{start}m <- rlm({formula}, d, psi = {psi}); m; summary(m)"
    yield "lqs", f"{start}{rng.choice(['ltsreg', 'ltsreg', 'lmsreg'])}({formula}, d)"
    fit = f"rq({formula}, {rng.choice([0.5, 0.5, 0.1, 0.25, 0.75, 0.9])}, d)"
    yield "rq", start + fit
    yield "rq rank", f"{start}summary({fit})"
    yield "rq nid", f'{start}summary({fit}, se = "nid")'
    matrix = rng.choice(["NeweyWest", "vcovHAC", "NeweyWest(m, lag = 3, prewhite = FALSE)"])
    tests = f"coeftest(m, {matrix}); waldtest(m, vcov = {matrix})"
    yield "HAC", f"{start}m <- lm({formula}, d); {tests}"

    start, formula, (time, group, stratum, size) = drawn(PANELS)
    form = f"form = ~ {time}" + f" | {group}" * (group != "1")
    correlations = ["corAR1({})", "corAR1({})", "corARMA({}, p = 2)", "corARMA({}, p = 1, q = 1)"]
    variances = ["NULL", "NULL", f"varPower(form = ~ {size})"]
    if group != "1":
        correlations += ["corCompSymm({})"] * 2
        variances += [f"varIdent(form = ~ 1 | {stratum})"]
        matrix = f'vcovCL(m, ~ {group}, type = "HC{rng.randrange(4)}")'
        yield "CL", f"{start}m <- lm({formula}, d); coeftest(m, {matrix})"
    structures = f"{rng.choice(correlations).format(form)}, {rng.choice(variances)}"
    fit = f'm <- gls({formula}, d, {structures}, method = "{rng.choice(["REML", "ML"])}"); '
    yield "gls likelihood", f"{start}{fit}print(as.numeric(logLik(m)), digits = 14)"
    yield "gls", f"{start}{fit}summary(m); anova(m)"

    start, formula, errors = drawn(DESIGNS)
    yield "aov", f"{start}m <- aov({formula} + Error({rng.choice(errors)}), d); m; summary(m)"


def in_r(lines: list[str]) -> list[str]:
    """What R prints for each line; "error" if it fails."""
    script = [
        "options(useFancyQuotes = FALSE, warn = -1)",
        *(f"suppressMessages(library({name}))" for name in PACKAGES.split()),
        "run <- function(code) writeLines(c(tryCatch(",
        "  capture.output(source(exprs = parse(text = code), print.eval = TRUE, echo = FALSE)),",
        '  error = function(e) "error"), "@@"))',
        *(f'run(r"[{line}]")' for line in lines),
    ]
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "cases.R")).write_text("\n".join(script))
        done = subprocess.run(["Rscript", path], capture_output=True, text=True, check=True)
    return done.stdout.split("@@\n")[:-1]


def in_python(line: str) -> str:
    """What the port of a line prints."""
    libraries = "".join(f"library({name})\n" for name in PACKAGES.split())
    ported = port(libraries + line.replace("; ", "\n"))
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.redirect_stdout(io.StringIO()) as output,
        warnings.catch_warnings(action="ignore"),
    ):
        (path := Path(folder, "case.py")).write_text(ported.text)
        try:
            exec(compile(ported.text, path, "exec"), {})
        except RegressError as error:
            return f"error: {error}"
    return output.getvalue()


def verdict(kind: str, theirs: str, ours: str) -> str:
    """How two outputs compare."""
    failures = theirs.startswith("error"), ours.startswith("error")
    if any(failures):
        return "both refuse" if all(failures) else "R fails" if failures[0] else "we refuse"
    if kind == "gls likelihood":
        gain = float(ours.split()[1]) - float(theirs.split()[1])
        return "worse" if gain < -1e-6 else "better" if gain > 1e-6 else "same"
    if theirs.split() == ours.split():
        return "same"
    a, b = (np.array(NUMBER.findall(text), float) for text in (theirs, ours))
    has_same_words = NUMBER.sub("", theirs).split() == NUMBER.sub("", ours).split()
    is_close = has_same_words and np.allclose(a, b, rtol=1e-3, atol=1.1e-4)
    return "three digits" if is_close else "different"


def main() -> None:
    """Print the counts, and for one kind the differences."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument(
        "--show", default="", help="a pattern for the kinds whose differences to show"
    )
    given = parser.parse_args()
    rng, counts = random.Random(given.seed), dict[str, Counter[str]]()
    drawn = [case for _ in range(given.count) for case in cases(rng)]
    for (kind, line), theirs in zip(drawn, in_r([line for _, line in drawn]), strict=True):
        ours = in_python(line)
        outcome = verdict(kind, theirs, ours)
        counts.setdefault(kind, Counter())[outcome] += 1
        if outcome not in ("same", "three digits") and re.fullmatch(given.show, kind):
            changes = list(unified_diff(theirs.splitlines(), ours.splitlines(), n=0))[2:]
            print(f"## {kind}, {outcome}: {line}", *changes, sep="\n")
    for kind, outcomes in counts.items():
        print(f"{kind:15}", ", ".join(f"{n} {outcome}" for outcome, n in outcomes.most_common()))


if __name__ == "__main__":
    main()
