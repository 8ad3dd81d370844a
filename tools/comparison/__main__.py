"""Compare regress with real R on random models: ``python -m tools.comparison --seed 1``."""

import argparse
import difflib
import json
from collections import Counter
from pathlib import Path

from tools.comparison.cases import Case, random_case
from tools.comparison.glm_cases import random_glm_case
from tools.comparison.runners import Outcome, run_in_python, run_in_r

SAMPLE = Path(__file__).parents[2] / "fixtures" / "comparison" / "sample.R"
SEPARATED = "equal, and regress names a separation that R passes over"
_NUDGES = range(1, 5)
_RAN = ("equal", "text differs", "only one warns", SEPARATED)


def verdict(ours: Outcome, theirs: Outcome) -> str:
    """How the two outcomes of a case stand to each other."""
    if ours.error and theirs.error:
        return "both refuse"
    if ours.error or theirs.error:
        return "only regress refuses" if ours.error else "only R fails"
    if ours.text.rstrip("\n") != theirs.text.rstrip("\n"):
        return "text differs"
    if ours.warning.startswith("separation by") and not theirs.warning:
        return SEPARATED
    return "equal" if bool(ours.warning) == bool(theirs.warning) else "only one warns"


def report(case: Case, kind: str, ours: Outcome, theirs: Outcome) -> None:
    """Print a case that does not match."""
    print(f"=== {case.name}: {kind}", f'd = data("{case.data_set}")', *case.python, sep="\n")
    for side, outcome in (("R", theirs), ("regress", ours)):
        if outcome.error or outcome.warning:
            print(f"{side} says: {outcome.error or outcome.warning}")
    if kind == "text differs":
        lines = theirs.text.splitlines(), ours.text.splitlines()
        print(*list(difflib.unified_diff(*lines, "R", "regress", lineterm="", n=1))[2:22], sep="\n")


def save_sample(cases: list[Case]) -> None:
    """Write the R script that records these cases as fixtures."""
    script = ["# Written by `python -m tools.comparison --save`.", "library(splines)"]
    script += ["sumary <- faraway::sumary", "defaults <- options()"]
    script += ["echo <- function(x) if (withVisible(x)$visible) print(x)"]
    for case in cases:
        python = ", ".join(map(json.dumps, (case.data_set, *case.python)))
        script += [
            *("", "options(defaults)", f'value("{case.name}", c({python}))'),
            *(f'd <- load_data("{case.data_set}")', f'printed("{case.name}", invisible({{'),
            *(f"  echo({line})" for line in case.r),
            "}))",
        ]
    SAMPLE.write_text("\n".join(script) + "\n")


def main() -> None:
    """Run the comparison and print the share of cases that match."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--cases", type=int, default=2000)
    parser.add_argument("--core", action="store_true", help="leave out diagnostics and selection")
    parser.add_argument("--glm", action="store_true", help="fit generalised linear models")
    parser.add_argument(
        "--save", type=int, metavar="N", help="keep the first N that print no noise"
    )
    args = parser.parse_args()

    names = [f"{args.seed}-{i}" for i in range(args.cases)]
    cases = [random_glm_case(n) if args.glm else random_case(n, not args.core) for n in names]
    theirs = dict(zip(cases, run_in_r(cases), strict=True))
    if args.glm:  # Where R's scoring is in trouble, ours takes another path on purpose.
        cases = [case for case in cases if not (theirs[case].warning or theirs[case].error)]
        print(f"R completes {len(cases)} of {len(names)} without a warning")
    ours = {case: run_in_python(case.data_set, case.python) for case in cases}
    kinds = {case: verdict(ours[case], theirs[case]) for case in cases}
    # A case prints rounding noise if R's own text changes with the data's last digits.
    for nudge in _NUDGES:
        ran = [case for case in cases if kinds[case] in _RAN]
        for case, again in zip(ran, run_in_r(ran, nudge), strict=True):
            if again != theirs[case]:
                kinds[case] = "rounding noise"

    for case, kind in kinds.items():
        if kind not in ("equal", "both refuse", "rounding noise", SEPARATED):
            report(case, kind, ours[case], theirs[case])
    counts = Counter(kinds.values())
    judged = len(cases) - counts["rounding noise"] - counts["only R fails"]
    matched = counts["equal"] + counts["both refuse"] + counts[SEPARATED]
    print(*(f"{count:6} {kind}" for kind, count in counts.most_common()), sep="\n")
    print(
        f"{matched} of {judged} match ({matched / judged:.2%}), leaving out noise and R's failures"
    )
    if args.save:
        clean = [case for case in cases if kinds[case] == "equal" and not theirs[case].warning]
        save_sample(clean[: args.save])


if __name__ == "__main__":
    main()
