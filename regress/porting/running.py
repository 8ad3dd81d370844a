"""Run a script or its port in a process of its own, and collect what each statement prints."""

import os
import re
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from tqdm import tqdm

from regress.porting.calls import _NEVER
from regress.porting.script import Port

MAX_OUTPUT = 50_000_000
HARMFUL = [
    name
    for deed in ("installs", "downloads", "deletes", "runs a shell")
    for name in _NEVER[deed].split()
]

# Each program prints "MARK number" before a statement, "MARK! message" on an error, "MARK" last.
_PYTHON = """
import ast, sys, warnings
from pathlib import Path
import regress
path, mark = sys.argv[1:]
sys.argv[:] = [path]
regress.set_seed(1)
warnings.simplefilter("ignore")
names = {"__name__": "__main__", "__file__": path}
for node in ast.parse(Path(path).read_text("utf-8")).body:
    print(f"\\n{mark} {node.lineno}", flush=True)
    try:
        exec(compile(ast.Module([node], []), path, "exec"), names)
    except Exception as error:
        print(f"\\n{mark}! {type(error).__name__}: {error}")
print(f"\\n{mark}")
"""
_R = """
local({
  given <- commandArgs(TRUE)
  options(useFancyQuotes = FALSE, width = 80, device = function(...) pdf(NULL))
  if (capabilities("ICU")) icuSetCollate(locale = "en_US")
  statements <- parse(given[1], keep.source = FALSE, encoding = "UTF-8")
  as_frame <- function(x, ..., n, width) { print(as.data.frame(x), ...); invisible(x) }
  # For calls that the port did not see, as in sapply(files, unlink) or a branch that it dropped.
  refusal <- function(name) function(...) stop(name, "() is not run in a check", call. = FALSE)
  attach(Map(refusal, strsplit("HARMFUL", " ")[[1]]), name = "check", warn.conflicts = FALSE)
  set.seed(1)
  for (i in setdiff(seq_along(statements), as.integer(given[-(1:2)]))) {
    registerS3method("print", "tbl_df", as_frame)
    cat("\\n", given[2], " ", i, "\\n", sep = "")
    flush(stdout())
    tryCatch({
      result <- withVisible(eval(statements[[i]], globalenv()))
      if (result$visible) print(result$value)
    }, error = function(e) cat("\\n", given[2], "! ", conditionMessage(e), "\\n", sep = ""))
  }
  cat("\\n", given[2], "\\n", sep = "")
})
""".replace("HARMFUL", " ".join(HARMFUL))


@dataclass
class Run:
    """What was printed, and the errors, by the statement's index; -1 is for a port's imports.

    If the run did not end, `stopped` says why, and `last` is the statement that it had reached.
    """

    printed: dict[int, str] = field(default_factory=dict)
    errors: dict[int, str] = field(default_factory=dict)
    stopped: str | None = None
    last: int = -1


def run_port(ported: Port, folder: Path, seconds: float) -> Run:
    """Run the Python, with its plots drawn off screen."""
    owners = {line: i for i, each in enumerate(ported.statements) for line in each.python_lines}
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "port.py")
        path.write_text(ported.text, "utf-8")
        command = [sys.executable, "-P", "-c", _PYTHON, str(path)]
        return _run("Python", command, [], owners, folder, seconds)


def run_script(
    rscript: str, text: str, count: int, skipped: Collection[int], folder: Path, seconds: float
) -> Run:
    """Run the `count` statements of the R code, but for those `skipped`."""
    with tempfile.TemporaryDirectory() as scratch:
        program, path = Path(scratch, "check.R"), Path(scratch, "script.R")
        program.write_text(_R, "utf-8")
        path.write_text(text.removeprefix("\ufeff") + "\n", "utf-8")
        command = [rscript, "--no-init-file", str(program), str(path)]
        owners = {i + 1: i for i in range(count)}
        return _run("R", command, [str(i + 1) for i in skipped], owners, folder, seconds)


def _run(
    name: str,
    command: list[str],
    rest: list[str],
    owners: dict[int, int],
    folder: Path,
    seconds: float,
) -> Run:
    mark, stopped = secrets.token_hex(8), None
    environment = {**os.environ, "MPLBACKEND": "Agg", "PYTHONUTF8": "1"}
    with tempfile.TemporaryDirectory() as scratch:
        output, messages = Path(scratch, "out"), Path(scratch, "err")
        with output.open("wb") as out, messages.open("wb") as err, output.open("rb") as so_far:
            process = subprocess.Popen(
                [*command, mark, *rest],
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
            )
            total, end = max(owners.values(), default=0) + 1, time.monotonic() + seconds
            try:
                with tqdm(
                    desc=name, total=total, unit="statement", leave=False, disable=None
                ) as bar:
                    while process.poll() is None and not stopped:
                        with suppress(subprocess.TimeoutExpired):
                            process.wait(0.1)
                        for number in re.findall(rf"{mark} (\d+)".encode(), so_far.read())[-1:]:
                            bar.update(max(0, owners.get(int(number), 0) - bar.n))
                        if time.monotonic() > end and process.poll() is None:
                            stopped = f"the time limit of {seconds:g} seconds passed"
                        elif so_far.tell() + messages.stat().st_size > MAX_OUTPUT:
                            stopped = f"it printed more than {MAX_OUTPUT:,} bytes"
            finally:
                process.kill()
                process.wait()
        text, said = (each.read_text("utf-8", "replace") for each in (output, messages))
    last_words = said.strip().split("\n")[-3:]
    return _read(
        text, mark, owners, stopped or f"the process ended early. {' '.join(last_words)}".strip()
    )


def _read(text: str, mark: str, owners: dict[int, int], why: str) -> Run:
    run = Run(stopped=why)
    for section in text.split(f"\n{mark}")[1:]:
        head, _, body = section.partition("\n")
        if head.startswith("!"):
            run.errors.setdefault(run.last, f"{head[2:]}\n{body}".strip())
        elif head.strip().isdigit():
            run.last = owners.get(int(head), -1)
            run.printed[run.last] = run.printed.get(run.last, "") + body
        elif not head:
            run.stopped = None
    return run
