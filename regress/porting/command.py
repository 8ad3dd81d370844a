"""``regress port``: the command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from regress.arguments import one_number
from regress.errors import RegressError
from regress.porting import Port, port
from regress.porting.checking import check
from regress.porting.documents import port_document
from regress.porting.notebooks import cells_of, notebook_text, script_text


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "regress port",
        description="Translate an R script, or an .Rmd or .qmd document, to Python. Without "
        "--check nothing is run. The exit status is 0 if nothing is left to do by hand, 1 if "
        "something is or the check finds a difference, and 2 on an error.",
        epilog="example: regress port lab.R -o lab.py",
    )
    parser.add_argument("script", metavar="SCRIPT", type=Path, help="the R script or document")
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        type=Path,
        help="where to write, as a notebook if it ends in .ipynb; standard output by default",
    )
    parser.add_argument("--force", action="store_true", help="overwrite FILE if it exists")
    parser.add_argument("--encoding", default="utf-8", help="that of SCRIPT, if it is not UTF-8")
    parser.add_argument(
        "--check",
        action="store_true",
        help="run both the port and, if Rscript is on the path, the original, in the folder of "
        "SCRIPT, and compare what they print. Use it only on a script that you trust",
    )
    parser.add_argument(
        "--timeout",
        metavar="SECONDS",
        type=float,
        default=300,
        help="the time limit for each run of --check (default: %(default)s)",
    )
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    arguments = _parser().parse_args(argv)
    try:
        _check_output(arguments)
        one_number("--timeout", arguments.timeout, above=0)
        ported, code, text = _translated(arguments)
        _write(text, arguments)
        _report(ported, arguments.script)
        # The report keeps clear of a port that is being piped.
        out, folder = sys.stdout if arguments.output else sys.stderr, arguments.script.parent
        is_well = not arguments.check or check(ported, code, folder, arguments.timeout, out)
    except (RegressError, OSError) as error:
        print(f"regress port: error: {arguments.script}: {error}", file=sys.stderr)
        return 2
    return 0 if is_well and not ported.problems else 1


def _translated(arguments: argparse.Namespace) -> tuple[Port, str, str]:
    """The port, the R code that it is of, and the text to write."""
    source = _read(arguments.script, arguments.encoding)
    is_notebook = arguments.output is not None and arguments.output.suffix.lower() == ".ipynb"
    if arguments.script.suffix.lower() not in (".rmd", ".qmd", ".rmarkdown"):
        ported = port(source)
        return ported, source, notebook_text(cells_of(ported)) if is_notebook else ported.text
    document = port_document(source)
    text = notebook_text(document.cells) if is_notebook else script_text(document)
    return document.port, document.script, text


def _check_output(arguments: argparse.Namespace) -> None:
    output = arguments.output
    if output and output.exists():
        if output.samefile(arguments.script):
            raise RegressError("the output would overwrite the script itself.")
        if not arguments.force:
            raise RegressError(f"{output} exists; add --force to overwrite it.")


def _read(script: Path, encoding: str) -> str:
    try:
        return script.read_text(encoding)
    except (UnicodeError, LookupError) as error:
        raise RegressError(f"{error}. Name the file's encoding, as in --encoding cp1252.") from None


def _write(text: str, arguments: argparse.Namespace) -> None:
    if arguments.output:
        with arguments.output.open("w" if arguments.force else "x", encoding="utf-8") as file:
            file.write(text)
    else:
        # Python reads source as UTF-8, whatever the terminal's encoding.
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode())


def _report(ported: Port, script: Path) -> None:
    for problem in ported.problems:
        first = "".join(each for each in problem.source.partition("\n")[0] if each.isprintable())
        print(f"{script}:{problem.line}: {problem.reason}\n    {first[:100]}", file=sys.stderr)
    if ported.problems:
        count, total = len(ported.problems), len(ported.statements)
        print(f"{count} of {total} statements left to port by hand.", file=sys.stderr)
