"""The ``regress`` command: a model's summary from a formula and a data set or file."""

import argparse
import inspect
import io
import re
import sys
import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib import metadata
from pathlib import Path
from typing import Any

import pandas as pd

from regress.errors import ArgumentError, DataError, RegressError, choose, listing
from regress.fitting.call import ModelCall
from regress.language.deparser import deparse
from regress.language.parser import parse
from regress.language.scope import ArgumentText
from regress.language.syntax import Call, Constant, Node, Symbol
from regress.loading.bundled import data
from regress.loading.by_extension import EXCEL_NAMES, read_frame, unused_options
from regress.loading.catalogue import loaded_by
from regress.models.generalized import families
from regress.models.generalized.glm import glm
from regress.models.generalized.model import GeneralizedModel
from regress.models.linear.lm import LinearModel, lm

_REPORTS = {
    "summary": "R's summary (the default)",
    "sumary": "Faraway's short summary",
    "anova": "the analysis of variance table",
    "confint": "confidence intervals for the coefficients",
}
_FAMILIES = (
    *("gaussian", "binomial", "poisson", "Gamma", "inverse.gaussian", "negative.binomial"),
    *("quasi", "quasibinomial", "quasipoisson"),
)
# How a file spells its values, which holds for the file of --predict too, and where its table is.
_MARKS = ("sep", "dec", "thousands", "quote", "comment_char", "na_strings")
_SPELLING = (*_MARKS, "encoding", "check_names", "fill")
_FILE_OPTIONS = (*_SPELLING, "header", "skip", "nrows", "row_names", "sheet", "range")


class _Version(argparse.Action):
    """Looks the version up only when it is asked for."""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any) -> None:
        try:
            print("regress", metadata.version("regress-stats"))
        except metadata.PackageNotFoundError:
            parser.error("regress is run from a clone that is not installed, so has no version")
        parser.exit()


def _logical(text: str) -> bool:
    if text.upper() not in ("TRUE", "T", "FALSE", "F"):
        raise argparse.ArgumentTypeError(f"must be TRUE or FALSE, not {text!r}")
    return text[0] in "Tt"


def _name_or_position(text: str) -> int | str:
    return int(text) if text.isdecimal() else text


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "regress",
        description="Fit a model and print it as R does. To translate an R script to Python"
        " instead, run: regress port lab.R",
        epilog='example: regress "Species ~ Area + Elevation" gala --anova',
    )
    parser.add_argument("formula", metavar="FORMULA", help="an R formula, in quotes")
    parser.add_argument(
        "data", metavar="DATA", help="a bundled data set, or a text, Excel, Stata, SPSS or R file"
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version and stop")
    for name, description in _REPORTS.items():
        parser.add_argument(
            f"--{name}", dest="reports", action="append_const", const=name, help=description
        )
    parser.add_argument(
        "--predict", metavar="FILE", help="print predictions for the rows of a file"
    )
    parser.add_argument(
        "--interval", choices=["confidence", "prediction"], help="add limits to the predictions"
    )
    parser.add_argument(
        "--type", choices=["link", "response"], help="the scale of predictions under --family"
    )
    parser.add_argument(
        "--family", help='fit a glm of this family, such as poisson or "binomial(link=probit)"'
    )
    parser.add_argument(
        "--plot", metavar="FILE", help="save the diagnostic plots (.png, .pdf, .svg)"
    )
    parser.add_argument(
        "--subset", metavar="EXPR", help="the rows to use, in R; write --subset=-1 to drop one"
    )
    parser.add_argument("--weights", metavar="EXPR", help="the weights, as an R expression")
    parser.add_argument("--package", help="the R package of a bundled set that has namesakes")
    _add_file_options(parser.add_argument_group("reading a file, as the readers' arguments"))
    return parser


def _add_file_options(files: Any) -> None:
    logical = {"nargs": "?", "const": True, "type": _logical, "metavar": "TRUE|FALSE"}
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
        type=_name_or_position,
        help="the column that labels the rows",
    )
    files.add_argument(
        "--na-strings",
        metavar="TEXT",
        action="append",
        help="a mark of missing values, besides NA and empty cells",
    )
    files.add_argument("--nrows", type=int, help="how many rows to read")
    files.add_argument("--fill", action="store_true", default=None, help="pad short rows with NA")
    files.add_argument("--header", **logical, help="whether the first row holds names")
    files.add_argument("--check-names", **logical, help="whether to make the names syntactic")
    files.add_argument("--quote", help="the characters that quote a cell")
    files.add_argument("--comment-char", metavar="CHAR", help="what starts a comment")
    files.add_argument("--sheet", type=_name_or_position, help="a workbook's sheet")
    files.add_argument("--range", help="a workbook's cells, such as B3:D87")


def _file_options(arguments: argparse.Namespace, names: Sequence[str]) -> dict[str, Any]:
    options = {name: given for name in names if (given := getattr(arguments, name)) is not None}
    if "na_strings" in options:
        options["na_strings"] = ["NA", "", *options["na_strings"]]
    return options


def _load(arguments: argparse.Namespace) -> tuple[str, pd.DataFrame]:
    """The frame, and its name for the Call line."""
    path, options = Path(arguments.data), _file_options(arguments, _FILE_OPTIONS)
    is_file = path.exists() and not path.is_dir()
    if is_file or len(path.parts) > 1 or (path.suffix and not loaded_by(arguments.data)):
        if arguments.package:
            raise DataError("--package is for a bundled data set, and DATA is a file.")
        return path.stem, read_frame(path, options)
    if unused := [name for name in options if not (arguments.predict and name in _SPELLING)]:
        raise DataError(f"there is no file {arguments.data!r}, which {unused[0]}= is for.")
    found = data(arguments.data, arguments.package)
    if not isinstance(found, pd.DataFrame):
        parts = f" Its parts are {listing(found, 10)}." if isinstance(found, dict) else ""
        raise DataError(f"the bundled set {arguments.data!r} is not a data frame.{parts}")
    return arguments.data, found


def _new_rows(arguments: argparse.Namespace) -> pd.DataFrame:
    path, options = Path(arguments.predict), _file_options(arguments, _SPELLING)
    unused = unused_options(path, options)
    try:
        return read_frame(path, {name: options[name] for name in options if name not in unused})
    except DataError as error:
        is_of_layout = re.search(r"\b(skip|nrows|row_names)=", str(error))
        note = " That flag is for DATA alone, so change this file." if is_of_layout else ""
        raise DataError(f"in the file of --predict, {error}{note}") from None


def _family(text: str) -> families.Family:
    """The family that R text names, as in ``binomial`` or ``binomial(link = "probit")``."""
    node = parse(text)
    call = node if isinstance(node, Call) else Call(str(_word(node)), ())
    name = choose("--family", call.function.replace("_", "."), _FAMILIES)
    function: Callable[..., families.Family] = getattr(families, name.replace(".", "_"))
    by_position = [_word(each.value) for each in call.arguments if each.name is None]
    by_name = {each.name: _word(each.value) for each in call.arguments if each.name is not None}
    try:
        inspect.signature(function).bind(*by_position, **by_name)
    except TypeError as error:
        raise ArgumentError(f"--family {text}: {error}.") from None
    return function(*by_position, **by_name)


def _word(node: Node | None) -> object:
    """A constant's value, or other R text as it stands: a link needs no quotes."""
    return node.value if isinstance(node, Constant) else node and deparse(node)


def _fit(arguments: argparse.Namespace, name: str, frame: pd.DataFrame) -> Any:
    given = {"formula": arguments.formula, "data": frame, "env": {}}
    given |= {"subset": arguments.subset, "weights": arguments.weights}
    written = {"data": ArgumentText.of(Symbol(name))}
    if arguments.family is None:
        return LinearModel.fit_call(replace(ModelCall.record(lm, given), written=written))
    given["family"] = _family(arguments.family)
    written["family"] = ArgumentText.of(parse(arguments.family))
    return GeneralizedModel.fit_call(replace(ModelCall.record(glm, given), written=written))


def _run(arguments: argparse.Namespace) -> None:
    if "~" in arguments.data and "~" not in arguments.formula:
        raise DataError("the formula comes first: regress FORMULA DATA.")
    if arguments.interval and (not arguments.predict or arguments.family):
        raise ArgumentError("--interval is for --predict FILE with a linear model.")
    if arguments.type and not (arguments.predict and arguments.family):
        raise ArgumentError("--type is for --predict FILE with --family.")
    name, frame = _load(arguments)
    new_rows = _new_rows(arguments) if arguments.predict else None
    model = _fit(arguments, name, frame)
    for report in arguments.reports or ["summary"] * (new_rows is None):
        print(getattr(model, report)())
    if new_rows is not None:
        scale = {"interval": arguments.interval, "type": arguments.type}
        print(model.predict(new_rows, **{key: value for key, value in scale.items() if value}))
    if arguments.plot:
        figure: Any = model.plot()
        known = figure.canvas.get_supported_filetypes()
        if Path(arguments.plot).suffix[1:].lower() not in known:
            raise DataError(f"--plot takes a file name that ends in one of: {', '.join(known)}.")
        figure.savefig(arguments.plot)


def _with_flags(message: str) -> str:
    """The readers' advice, with ``--skip 1`` where Python would write ``skip=1``."""
    flags = {name: name for name in (*_FILE_OPTIONS, "subset", "package")}
    flags |= {excel: name for name, excel in EXCEL_NAMES.items()}

    def flag(found: re.Match[str]) -> str:
        name = f"--{flags[found[1]].replace('_', '-')}"
        if found[2]:
            marks = [mark for mark in re.findall("'(.*?)'", found[2]) if mark not in ("NA", "")]
            return " ".join(f'{name} "{mark}"' for mark in marks)
        return f"{name} {found[3]}" if found[3] else name

    return re.sub(rf'\b({"|".join(flags)})=(?:True|(\[.*?\])|([\w"]))?', flag, message)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    argv = sys.argv[1:] if argv is None else argv
    if argv[:1] in (["port"], ("port",)):
        from regress.porting.command import main as port

        return port(argv[1:])
    parser = _parser()
    arguments, extra = parser.parse_known_args(argv)
    if extra:
        advice = "" if extra[0].startswith("--") else '. A formula goes in quotes, as in "y ~ x".'
        parser.error(f"unrecognized arguments: {' '.join(extra)}{advice}")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # For a level that the locale lacks.
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_: print(
            f"regress: warning: {_with_flags(str(message))}", file=sys.stderr
        )
        try:
            _run(arguments)
        except (RegressError, OSError) as error:
            print(f"regress: error: {_with_flags(str(error))}", file=sys.stderr)
            return 1
    return 0
