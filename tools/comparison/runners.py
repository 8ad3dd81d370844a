"""Runs cases in regress and in R."""

import ast
import contextlib
import io
import json
import linecache
import subprocess
import tempfile
import warnings
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import regress
from tools.comparison.cases import Case

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Outcome:
    """What a case printed, the first warning, and the error that stopped it."""

    text: str
    warning: str
    error: str


def run_in_python(data_set: str, lines: Sequence[str]) -> Outcome:
    """Run the lines as at a console that shows each value; `d` is the data set."""
    names = {name: getattr(regress, name) for name in regress.__all__}
    names["d"] = regress.data(data_set)
    saved, printed, error = regress.options(), io.StringIO(), ""
    with contextlib.redirect_stdout(printed), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            for line in lines:
                is_shown = isinstance(ast.parse(line).body[0], ast.Expr) and "options(" not in line
                source, file = f"show({line})" if is_shown else line, f"<{line}>"
                # A Call line shows the source text of its arguments.
                linecache.cache[file] = (len(source), None, [source], file)
                exec(compile(source, file, "exec"), names)
        except regress.RegressError as refusal:
            error = str(refusal)
        finally:
            regress.options(**saved)
    return Outcome(printed.getvalue(), str(caught[0].message) if caught else "", error)


def run_in_r(cases: Sequence[Case], nudge: int = 0) -> list[Outcome]:
    """Run the cases in one R process. A `nudge` seeds changes to the data's last digits."""
    with tempfile.TemporaryDirectory() as folder:
        given, got = Path(folder, "cases.json"), Path(folder, "outcomes.json")
        given.write_text(json.dumps([asdict(case) for case in cases]))
        command = ["Rscript", str(HERE / "run.R"), str(given), str(got), str(nudge)]
        subprocess.run(command, check=True, cwd=HERE.parents[1])
        return [Outcome(**each) for each in json.loads(got.read_text("utf-8"))]
