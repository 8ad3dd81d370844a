"""``--check``: what the port prints beside what R prints, statement by statement."""

import difflib
import re
import shutil
from collections import Counter
from decimal import Decimal
from pathlib import Path
from typing import TextIO

from regress.porting.documents import PROSE
from regress.porting.running import HARMFUL, Run, run_port, run_script
from regress.porting.script import Port, Statement

SAME, ROUNDED, DIFFERENT = "same", "same but for rounding", "different"
MAX_DIFF = 40
_NUMBER = re.compile(r"(?<![\w.])(-?\d+\.?\d*(?:e[-+]\d{1,3})?)(?![\w.])")
_ANY = "|".join(map(re.escape, HARMFUL))
_HARMFUL = re.compile(rf"(?<![\w.$])({_ANY})\s*\(|::({_ANY})\b|[\"'](https?|ftp)://")
# Below this, a number that should be 0 is whatever the order of additions left.
_NOISE = Decimal("1e-12")


def check(ported: Port, text: str, folder: Path, seconds: float, out: TextIO) -> bool:
    """Run the port of the R code `text`, and that too if there is R. Say whether all is well."""
    ours, theirs = run_port(ported, folder, seconds), None
    if rscript := shutil.which("Rscript"):
        skipped = [i for i, each in enumerate(ported.statements) if _is_skipped(each)]
        theirs = run_script(rscript, text, len(ported.statements), skipped, folder, seconds)
    counts = Counter[str]()
    if -1 in ours.errors:
        counts["failed"] += 1
        _say(out, f"the port's imports failed: {ours.errors[-1]}")
    for i, statement in enumerate(ported.statements):
        verdict, details = _verdict(i, statement, ours, theirs)
        if verdict:
            counts[verdict] += 1
            first = statement.source.partition("\n")[0][:70]
            _say(out, f"line {statement.lines[0]}: {verdict}: {first}", *details)
    runs = {"The port": ours, "R": theirs or Run()}
    for name, run in runs.items():
        if run.stopped:
            where = f" on line {ported.statements[run.last].lines[0]}" if run.last >= 0 else ""
            _say(out, f"{name} stopped{where}: {run.stopped}")
    is_well = set(counts) <= {SAME, ROUNDED} and not any(run.stopped for run in runs.values())
    if theirs is None:
        ending = "ran to its end" if is_well else "did not run cleanly"
        _say(out, f"Rscript is not on the path, so nothing was compared with R. The port {ending}.")
    else:
        _say(
            out,
            ", ".join(f"{n} {verdict}" for verdict, n in counts.items()) or "Nothing to compare",
        )
    return is_well


def _say(out: TextIO, line: str, *details: str) -> None:
    """Text from a script must not steer the terminal."""
    for each in (*line.split("\n"), *(f"    {detail}" for detail in details)):
        print("".join(c if c.isprintable() else " " for c in each), file=out)


def _is_skipped(statement: Statement) -> bool:
    """R does not install, download or delete for the sake of a check."""
    if statement.source.startswith(PROSE):
        return True
    # A statement has only its first reason, which may hide such a call further on.
    reason = statement.reason
    return bool(reason and ("never ported" in reason or _HARMFUL.search(statement.source)))


def _verdict(i: int, statement: Statement, ours: Run, theirs: Run | None) -> tuple[str, list[str]]:
    if i in ours.errors:
        if theirs and i in theirs.errors:
            return "failed in both", [*ours.errors[i].split("\n"), *theirs.errors[i].split("\n")]
        return "failed", ours.errors[i].split("\n")
    if (
        theirs is None
        or _is_skipped(statement)
        or any(r.stopped and i >= r.last for r in (ours, theirs))
    ):
        return "", []
    if i in theirs.errors:
        return "failed in R", theirs.errors[i].split("\n")
    wanted, got = _lines(theirs.printed.get(i, "")), _lines(ours.printed.get(i, ""))
    if not wanted and not got:
        return "", []
    if statement.reason:
        return "not ported", []
    if (verdict := compared(wanted, got)) != DIFFERENT:
        return verdict, []
    # difflib's time grows with the square of the length, so it starts at the first difference.
    pairs = enumerate(zip(wanted, got, strict=False))
    start = max(0, next((n for n, (a, b) in pairs if a != b), min(len(wanted), len(got))) - 1)
    left, right = (each[start : start + 1000] for each in (wanted, got))
    changes = difflib.unified_diff(left, right, "R", "Python", n=1, lineterm="")
    diff = [line for line in changes if not line.startswith("@@")]
    return verdict, diff[:MAX_DIFF] + ["..."] * (len(diff) > MAX_DIFF)


def _lines(text: str) -> list[str]:
    """Trailing blanks and empty lines do not count."""
    return [line.rstrip() for line in text.split("\n") if line.strip()]


def compared(wanted: list[str], got: list[str]) -> str:
    """Whether two outputs are the same, or differ only in numbers' last digits and in spacing."""
    if wanted == got:
        return SAME
    first, second = (_NUMBER.split(" ".join(each)) for each in (wanted, got))
    is_worded_alike = [each.split() for each in first[::2]] == [
        each.split() for each in second[::2]
    ]
    if not is_worded_alike or first[1::2] == second[1::2]:
        return DIFFERENT
    return ROUNDED if all(map(_is_close, first[1::2], second[1::2])) else DIFFERENT


def _is_close(first: str, second: str) -> bool:
    """Equal, both noise, or apart by one in the last of at least four digits."""
    a, b = Decimal(first), Decimal(second)
    gap, size = abs(a - b), max(abs(a), abs(b))
    if gap == 0 or size < _NOISE:
        return True
    if first.lstrip("-").isdigit() and second.lstrip("-").isdigit():
        return False
    last_place = Decimal(1).scaleb(max(int(each.as_tuple().exponent) for each in (a, b)))
    return gap <= min(last_place, size / 1000) or gap <= size / 10**9
