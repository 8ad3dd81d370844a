"""R's functions that read files, with the arguments that make regress read as they do."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from regress.language.syntax import Argument, Call, Constant, Unary, walk
from regress.porting import arguments, python, search_path, signatures
from regress.porting.evaluation import held, of_library
from regress.porting.kinds import Kind, Shape, frame
from regress.porting.python import NOTHING, Code, UnportableError
from regress.porting.registry import formals, required, translates

if TYPE_CHECKING:
    from regress.porting.translator import Translator

_AS_BASE_R = {"fill": True, "na.strings": "NA", "strip.white": False}
_AS_READR = {"fill": True, "readr": True}
_DEFAULTS: dict[str, dict[str, Any]] = {
    "read.table": {},
    "read.csv": {"sep": ",", **_AS_BASE_R},
    "read.csv2": {"sep": ";", "dec": ",", **_AS_BASE_R},
    "read.delim": {"sep": "\t", "dec": ".", **_AS_BASE_R},
    "read.delim2": {"sep": "\t", "dec": ",", **_AS_BASE_R},
    "read_csv": {"sep": ",", **_AS_READR},
    "read_tsv": {"sep": "\t", "dec": ".", **_AS_READR},
}
_RENAMED = {
    "fileEncoding": "encoding",
    "na": "na.strings",
    "n_max": "nrows",
    "comment": "comment.char",
    "trim_ws": "strip.white",
}
_OTHERS = {"readRDS": "read_rds", "read_xlsx": "read_excel", "read_xls": "read_excel"}
_FALSE = Constant(False, "FALSE")


def _refuse_downloads(call: Call) -> None:
    texts = (each.value for each in walk(call) if isinstance(each, Constant))
    if any(isinstance(each, str) and re.match(r"(https?|ftp)://", each) for each in texts):
        raise UnportableError("it downloads, which is never ported; save the file and name it here")


@translates(*_DEFAULTS)
def _delimited(t: "Translator", call: Call) -> Code:
    _refuse_downloads(call)
    is_readr = "_" in call.function
    given = [new for each in call.arguments for new in _respelt(each)]
    names = {signatures.python_name(each.name) for each in given if each.name}
    defaults = dict(_DEFAULTS[call.function])
    if "sep" in names and call.function == "read.csv":
        defaults["dec"] = "."
    if sum(each.name is None for each in given) > 2:
        defaults.pop("sep", None)
    for name, value in defaults.items():
        if not any(signatures.python_name(name).startswith(each) for each in names):
            given.append(Argument(held(t, Code(python.constant(value)), call), name))
    function = of_library("read.csv" if defaults else "read.table")
    code = arguments.library_call(t, function, replace(call, arguments=tuple(given)))
    return Code(code.tree, frame(None, is_readr, is_tibble=is_readr))


def _respelt(argument: Argument) -> list[Argument]:
    name, value = argument.name, argument.value
    is_flag = isinstance(value, Constant) and isinstance(value.value, bool)
    if name in ("show_col_types", "progress"):
        return []
    if name == "as.is" and value:
        return [Argument(Unary("!", value), "stringsAsFactors")]
    if name == "col_names":
        return [Argument(value, "header")] if is_flag else [Argument(_FALSE, "header"), argument]
    if name == "row.names" and isinstance(value, Constant) and value.value is None:
        return [Argument(_FALSE, name)]
    return [Argument(value, _RENAMED.get(name or "", name))]


@translates(*_OTHERS, "read_excel", "read_dta", "read_sav", "read_rds")
def _other_file(t: "Translator", call: Call) -> Code:
    _refuse_downloads(call)
    code = arguments.library_call(t, of_library(_OTHERS.get(call.function, call.function)), call)
    return Code(code.tree, code.kind.but(is_tibble=code.kind.shape is Shape.FRAME))


@translates("load")
def _load(t: "Translator", call: Call) -> Code:
    _refuse_downloads(call)
    file = t.value(required(call, formals(call, "file")[0], "file"))
    loaded = Code(python.call("read_rdata", file.tree), Kind(Shape.LIST))
    search_path.attach(t, "", t.stored(loaded, "saved", call))
    return NOTHING
