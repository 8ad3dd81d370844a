"""``regress port``: the command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from regress.errors import RegressError
from regress.porting import Port, port


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "regress port",
        description="Translate an R script to Python. The script is not run. The exit status is 0 "
        "if nothing is left to do by hand, 1 if something is, and 2 on an error.",
        epilog="example: regress port lab.R -o lab.py",
    )
    parser.add_argument("script", metavar="SCRIPT", type=Path, help="the R script")
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        type=Path,
        help="where to write; standard output by default",
    )
    parser.add_argument("--force", action="store_true", help="overwrite FILE if it exists")
    parser.add_argument("--encoding", default="utf-8", help="that of SCRIPT, if it is not UTF-8")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    arguments = _parser().parse_args(argv)
    try:
        _check_output(arguments)
        ported = port(_read(arguments.script, arguments.encoding))
        _write(ported.text, arguments)
    except (RegressError, OSError) as error:
        print(f"regress port: error: {arguments.script}: {error}", file=sys.stderr)
        return 2
    _report(ported, arguments.script)
    return 1 if ported.problems else 0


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
