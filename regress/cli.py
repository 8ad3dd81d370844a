"""The ``regress`` command: a model's summary from a formula and a data set or file."""

import argparse
import io
import re
import sys
import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from regress.errors import DataError, RegressError
from regress.fitting.call import ModelCall
from regress.fitting.fitter import fit_call
from regress.language.scope import ArgumentText
from regress.language.syntax import Symbol
from regress.loading import data, read_csv
from regress.models import LinearModel, lm

_REPORTS = {
    "summary": "R's summary (the default)",
    "sumary": "Faraway's short summary",
    "anova": "the analysis of variance table",
    "confint": "confidence intervals for the coefficients",
}
_FILE_OPTIONS = (
    "sep",
    "dec",
    "thousands",
    "skip",
    "encoding",
    "row_names",
    "na_strings",
    "nrows",
    "fill",
)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "regress",
        description="Fit a linear model and print it as R does.",
        epilog='example: regress "Species ~ Area + Elevation" gala --anova',
    )
    parser.add_argument("formula", metavar="FORMULA", help="an R formula, in quotes")
    parser.add_argument("data", metavar="DATA", help="a bundled data set, or a CSV file")
    for name, description in _REPORTS.items():
        parser.add_argument(
            f"--{name}", dest="reports", action="append_const", const=name, help=description
        )
    parser.add_argument(
        "--plot", metavar="FILE", help="save the diagnostic plots (.png, .pdf, .svg)"
    )
    parser.add_argument(
        "--subset", metavar="EXPR", help="the rows to use, in R; write --subset=-1 to drop one"
    )
    parser.add_argument("--weights", metavar="EXPR", help="the weights, as an R expression")
    parser.add_argument("--package", help="the R package of a bundled set that has namesakes")
    files = parser.add_argument_group("reading a file, as read_csv's arguments")
    files.add_argument(
        "--sep",
        type=lambda text: text.replace("\\t", "\t"),
        help="the separator, if it is not found by itself",
    )
    files.add_argument("--dec", help="the decimal mark")
    files.add_argument("--thousands", help="the mark between groups of digits")
    files.add_argument("--skip", type=int, help="how many lines stand above the header")
    files.add_argument("--encoding", help="the encoding, if it is not UTF-8")
    files.add_argument(
        "--row-names",
        metavar="COLUMN",
        type=lambda text: int(text) if text.isdecimal() else text,
        help="the column that labels the rows",
    )
    files.add_argument(
        "--na-strings", metavar="TEXT", action="append", help="a mark of missing values"
    )
    files.add_argument("--nrows", type=int, help="how many rows to read")
    files.add_argument("--fill", action="store_true", default=None, help="pad short rows with NA")
    return parser


def _load(arguments: argparse.Namespace) -> tuple[str, pd.DataFrame]:
    """The frame, and its name for the Call line."""
    path = Path(arguments.data)
    options: dict[str, Any] = {name: getattr(arguments, name) for name in _FILE_OPTIONS}
    options = {name: value for name, value in options.items() if value is not None}
    is_file = path.exists() and not path.is_dir()
    if path.suffix.lower() in (
        ".parquet",
        ".gz",
        ".zip",
        ".xls",
        ".xlsx",
        ".rds",
        ".rda",
        ".rdata",
    ):
        raise DataError(f"the command reads delimited text; save {path.name} as a CSV file.")
    if is_file or path.suffix.lower() in (".csv", ".tsv", ".txt") or len(path.parts) > 1:
        if arguments.package:
            raise DataError("--package is for a bundled data set, and DATA is a file.")
        return path.stem, read_csv(path, **options)
    if options:
        raise DataError(f"there is no file {arguments.data!r}, which {next(iter(options))} is for.")
    return arguments.data, data(arguments.data, arguments.package)


def _run(arguments: argparse.Namespace) -> None:
    if "~" in arguments.data and "~" not in arguments.formula:
        raise DataError("the formula comes first: regress FORMULA DATA.")
    name, frame = _load(arguments)
    given = {"data": frame, "subset": arguments.subset, "weights": arguments.weights}
    call = ModelCall.record(lm, arguments.formula, {}, is_sealed=True, **given)
    model = fit_call(replace(call, written={"data": ArgumentText.of(Symbol(name))}), LinearModel)
    for report in arguments.reports or ["summary"]:
        print(getattr(model, report)())
    if arguments.plot:
        figure = model.plot()
        known = figure.canvas.get_supported_filetypes()
        if Path(arguments.plot).suffix[1:].lower() not in known:
            raise DataError(f"--plot takes a file name that ends in one of: {', '.join(known)}.")
        figure.savefig(arguments.plot)


def _with_flags(message: str) -> str:
    """The readers' advice, with ``--skip 1`` where Python would write ``skip=1``."""
    names = "|".join((*_FILE_OPTIONS, "subset", "package"))

    def flag(found: re.Match[str]) -> str:
        return f"--{found[1].replace('_', '-')}" + (f" {found[2]}" if found[2] else "")

    return re.sub(rf'\b({names})=(?:True|([\w"]))?', flag, message)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    arguments = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # For a level that the locale lacks.
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_: print(
            f"regress: warning: {message}", file=sys.stderr
        )
        try:
            _run(arguments)
        except (RegressError, OSError) as error:
            print(f"regress: error: {_with_flags(str(error))}", file=sys.stderr)
            return 1
    return 0
