"""Fit random mixed models of the bundled data here and in lme4: ``python -m tools.compare_mixed``.

It fails if a criterion is worse than lme4's, or if the criteria agree and the estimates do not.
"""

import argparse
import json
import random
import subprocess
import sys
import warnings
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from regress import RegressError, data, lmer

TOLERANCE = 1e-4
# With more, lme4 takes many seconds over some of these models.
MOST_ROWS = 600
# Package, data set, responses, covariates, factors and groupings.
SETS = """
lme4     | sleepstudy  | Reaction log(Reaction) | Days I(Days^2)  |          | Subject
lme4     | cake        | angle log(angle) | temp | recipe | replicate recipe:replicate temperature
lme4     | Penicillin  | diameter         |      |        | plate sample
lme4     | Pastes      | strength         |      | cask   | batch batch/cask sample
lme4     | grouseticks | log(TICKS+1)     | cHEIGHT | YEAR | BROOD LOCATION LOCATION/BROOD YEAR
datasets | ChickWeight | weight log(weight) | Time I(Time^2) | Diet | Chick Diet/Chick
datasets | Orange      | circumference    | age log(age) |      | Tree
datasets | CO2         | uptake           | conc log(conc) | Type Treatment | Plant
datasets | Loblolly    | height           | age sqrt(age) |      | Seed
datasets | Theoph      | conc             | Time sqrt(Time) Wt | | Subject
datasets | airquality  | Ozone Temp       | Wind Solar.R |      | Month Day
datasets | mtcars      | mpg qsec         | wt hp   | am   | cyl gear carb
MASS     | oats        | Y sqrt(Y)        |         | N V  | B B/V B:N
MASS     | petrol      | Y                | EP SG   |      | No
MASS     | Sitka       | size             | Time log(Time) | treat | tree
MASS     | nlschools   | lang             | IQ SES  | COMB | class
faraway  | psid        | log(income)      | year age educ | sex | person year
faraway  | jsp         | math english     | raven year | gender | school school/class id
faraway  | eggs        | Fat              |         | Sample | Lab Lab/Technician/Sample
faraway  | abrasion    | wear             |         | material | run position
faraway  | vision      | acuity           |         | power eye | subject subject/eye
faraway  | ratdrink    | wt               | weeks I(weeks^2) | treat | subject
ISLR2    | Auto        | mpg log(mpg)     | weight horsepower | | year origin cylinders
carData  | Blackmore   | exercise         | age     | group | subject
"""

R_SCRIPT = """\
source("fixtures/harness.R")
invisible(loadNamespace("lme4"))
cases <- jsonlite::fromJSON(file("stdin"), simplifyDataFrame = FALSE)
usual <- lme4::lmerControl(calc.derivs = FALSE)
tight <- lme4::lmerControl("bobyqa", calc.derivs = FALSE,
                           optCtrl = list(rhoend = 1e-10, maxfun = 20000))
results <- lapply(cases, function(case) tryCatch({
  d <- load_data(case$name, case$package)[case$rows, ]
  d$w <- case$weights
  setTimeLimit(cpu = 3, transient = TRUE)  # A few searches would go on for minutes.
  m <- suppressMessages(suppressWarnings(
    lme4::lmer(as.formula(case$formula), d, weights = w, control = get(commandArgs(TRUE)))
  ))
  list(criterion = lme4::REMLcrit(m), numbers = c(coef(summary(m))[, 1:2]))
}, error = function(e) list(error = conditionMessage(e)),
   finally = setTimeLimit()))
cat(jsonlite::toJSON(results, digits = I(17), auto_unbox = TRUE))
"""


class Case(NamedTuple):
    """One model. `rows` count from 1."""

    package: str
    name: str
    formula: str
    rows: list[int]
    weights: list[float]


def random_case(rng: random.Random) -> Case:
    """A model with one to three random terms, on all rows of a data set or on most."""
    line = rng.choice(SETS.strip().splitlines())
    (package,), (name,), responses, covariates, factors, groups = map(str.split, line.split("|"))
    fixed = rng.sample(covariates + factors, rng.randint(0, min(3, len(covariates + factors))))
    terms, used = [" * ".join(fixed[:2])] if len(fixed) > 1 and rng.random() < 0.3 else [], set()
    for group in rng.sample(groups, rng.randint(1, min(3, len(groups)))):
        if used.isdisjoint(parts := group.split("/")):
            slopes = rng.sample(covariates, min(len(covariates), rng.choice([0, 0, 1, 1, 2])))
            bar = "||" if slopes and rng.random() < 0.3 else "|"
            terms.append(f"({' + '.join(slopes) or 1} {bar} {group})")
            used.update(parts)
    count = min(len(data(name, package=package)), MOST_ROWS)
    rows = sorted(rng.sample(range(1, count + 1), round(count * rng.choice([1, 1, 0.8]))))
    is_weighted = rng.random() < 0.2
    weights = [round(rng.uniform(0.3, 3), 2) if is_weighted else 1.0 for _ in rows]
    return Case(
        package, name, f"{rng.choice(responses)} ~ {' + '.join(fixed + terms)}", rows, weights
    )


def in_lme4(cases: list[Case], control: str) -> Any:
    """lme4's criterion, estimates and standard errors for each model, or its error."""
    run = subprocess.run(
        ["Rscript", "-e", R_SCRIPT, control],
        input=json.dumps([case._asdict() for case in cases]),
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[1],
        text=True,
        check=True,
    )
    return json.loads(run.stdout)


def verdict(case: Case, theirs: dict[str, Any]) -> tuple[str, str]:
    """How our fit compares with lme4's, and the figures behind that."""
    frame = data(case.name, package=case.package).iloc[np.array(case.rows) - 1]
    try:
        ours = lmer(case.formula, frame.assign(w=case.weights), weights="w")
    except RegressError as error:
        return "both refuse" if "error" in theirs else "FAILED: only we refuse", str(error)
    if "error" in theirs:
        return "lme4 refuses or runs out of time", theirs["error"]
    if not ours.has_converged:
        return "FAILED: not converged", ""
    gap = ours.REMLcrit() - theirs["criterion"]
    if abs(gap) > TOLERANCE:
        return "FAILED: worse criterion" if gap > 0 else "better criterion", f"by {abs(gap):.2g}"
    estimates, errors, _ = ours.summary().coefficients.to_numpy().T
    # An estimate near zero has no four digits of its own, so its standard error is the measure.
    sizes = np.concatenate([np.maximum(np.abs(estimates), errors), errors])

    def difference(fit: dict[str, Any]) -> float:
        return float(np.max(np.abs(np.append(estimates, errors) - fit["numbers"]) / sizes))

    if (usual := difference(theirs)) <= TOLERANCE:
        return "same criterion and estimates", ""
    if ours.confounded:
        return "same criterion, but a variance is not identified, as we warn", ""
    tight = difference(in_lme4([case], "tight")[0])
    detail = f"differences {usual:.1e}, and {tight:.1e} at a tight tolerance; criterion {gap:.1e}"
    if tight <= TOLERANCE:
        return "same criterion, and the same estimates once lme4 has a tight tolerance", detail
    return "FAILED: same criterion, other estimates", detail


def main() -> int:
    """Print the count of each outcome, and each failure."""
    parser = argparse.ArgumentParser("python -m tools.compare_mixed", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=200, help="models that lme4 can fit")
    parser.add_argument("--verbose", action="store_true", help="show every difference")
    options = parser.parse_args()
    rng, counts, fitted = random.Random(options.seed), Counter[str](), 0
    warnings.simplefilter("ignore")
    while fitted < options.count:
        cases = [random_case(rng) for _ in range(options.count - fitted)]
        for case, theirs in zip(cases, in_lme4(cases, "usual"), strict=True):
            outcome, detail = verdict(case, theirs)
            counts[outcome] += 1
            fitted += "error" not in theirs
            is_plain = outcome in ("same criterion and estimates", "both refuse")
            if outcome.startswith("FAILED") or (options.verbose and not is_plain):
                print(f"{case.name}: {case.formula}\n    {outcome}: {detail}")
    for outcome, count in counts.most_common():
        print(f"{count:5}  {outcome}")
    return any(outcome.startswith("FAILED") for outcome in counts)


if __name__ == "__main__":
    sys.exit(main())
