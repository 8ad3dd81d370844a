"""R's functions for the console and the session: printing, messages, errors and options."""

import ast
from dataclasses import replace
from typing import TYPE_CHECKING

from regress.language.syntax import Argument, Call, Constant, Symbol
from regress.porting import arguments, python, signatures, statements
from regress.porting.evaluation import held, of_library
from regress.porting.kinds import NULL, Element, Kind, Shape, scalar
from regress.porting.python import NOTHING, Code, UnportableError
from regress.porting.registry import formals, required, translates

if TYPE_CHECKING:
    from regress.porting.translator import Translator

# Options that change no result and nothing on standard output.
_IDLE_OPTIONS = (
    "warn",
    "repos",
    "keep.source",
    "knitr.",
    "tibble.",
    "pillar.",
    "dplyr.",
    "readr.",
    "repr.",
)


@translates("print", "print.default", "print.data.frame", "show")
def _print(t: "Translator", call: Call) -> Code:
    found, dots = formals(call, "x", "digits", "...")
    code = t.value(required(call, found, "x"))
    if code.kind.is_tibble:  # A frame prints all of its rows and columns in any case.
        dots = [each for each in dots if each.name not in ("n", "width")]
    if t.unused is not call:
        code = t.stored(code, "value", call)
    options = [*dots, *(Argument(found[name], name) for name in found if name != "x")]
    if options:
        shown = Call("print", (Argument(held(t, code, call)), *options))
        tree = arguments.library_call(t, of_library("show"), shown).tree
    else:
        tree = statements.printing(code)
    t.emit(ast.Expr(tree))
    return NOTHING if t.unused is call else replace(code, is_visible=False)


def _message(t: "Translator", call: Call) -> ast.expr:
    parts = tuple(each for each in formals(call, "...", "call.", "appendLF")[1])
    if len(parts) == 1 and isinstance(parts[0].value, Constant):
        return t.value(parts[0].value).tree
    return t.value(Call("paste0", (*parts, Argument(Constant("", '""'), "collapse")), "base")).tree


@translates("message", "warning")
def _to_stderr(t: "Translator", call: Call) -> Code:
    if call.function == "warning":
        return Code(
            python.method(python.module("warnings"), "warn", _message(t, call)), NULL, False
        )
    stream = ast.Attribute(python.module("sys"), "stderr")
    return Code(python.builtin("print", _message(t, call), file=stream), NULL, False)


@translates("stop")
def _stop(t: "Translator", call: Call) -> Code:
    t.emit(ast.Raise(python.builtin("RuntimeError", _message(t, call))))
    return NOTHING


@translates("stopifnot")
def _stopifnot(t: "Translator", call: Call) -> Code:
    for argument in call.arguments:
        test = t.value(Call("all", (Argument(argument.value),), "base"))
        t.emit(ast.Assert(test.tree, python.constant(argument.name) if argument.name else None))
    return NOTHING


@translates("writeLines")
def _write_lines(t: "Translator", call: Call) -> Code:
    text = Argument(required(call, formals(call, "text")[0], "text"))
    lines = t.value(Call("paste", (text, Argument(Constant("\n", ""), "collapse")), "base"))
    return Code(python.builtin("print", lines.tree), NULL, False)


@translates("setwd", "getwd")
def _directory(t: "Translator", call: Call) -> Code:
    if call.function == "getwd":
        return Code(python.method(python.module("os"), "getcwd"), scalar(Element.TEXT, True))
    path = t.value(required(call, formals(call, "dir")[0], "dir")).tree
    if str(python.literal(path)).startswith("~"):
        path = python.method(ast.Attribute(python.module("os"), "path"), "expanduser", path)
    return Code(python.method(python.module("os"), "chdir", path), NULL, False)


@translates("options")
def _options(t: "Translator", call: Call) -> Code | None:
    """R gives the old options back, for ``options(old)`` to restore."""
    given = tuple(
        each for each in call.arguments if not (each.name or "").startswith(_IDLE_OPTIONS)
    )
    match given:
        case () if call.arguments:
            return _r_only(t, call)
        case ():
            raise UnportableError("regress has only some of R's options; see options()")
        case (Argument(Symbol() as saved, None),):
            restore = ast.Call(
                python.imported("options"), [], [ast.keyword(None, t.value(saved).tree)]
            )
            return Code(restore, NULL, False)
    known = signatures.Signature(of_library("options")).names
    lacking = [a for a in given if a.name and signatures.python_name(a.name) not in known]
    if call.span and 0 < len(lacking) < len(given):  # The others still decide what is printed.
        t.emit(*t.refuse(call.span, f"regress has no option {lacking[0].name!r}"))
        given = tuple(each for each in given if each not in lacking)
    old = NOTHING
    if t.unused is not call:
        old = t.stored(Code(python.call("options"), Kind(Shape.LIST), False), "saved", call)
    t.emit(
        ast.Expr(
            arguments.library_call(t, of_library("options"), replace(call, arguments=given)).tree
        )
    )
    return old


@translates("getOption")
def _option(_t: "Translator", call: Call) -> Code:
    name = getattr(required(call, formals(call, "x")[0], "x"), "value", None)
    spelt = signatures.python_name(str(name))
    if spelt not in signatures.Signature(of_library("options")).names:
        raise UnportableError(f"regress has no option {name!r}")
    return Code(python.subscript(python.call("options"), spelt))


@translates("?", "help", "View", "view", "vignette", "sessionInfo", "opts_chunk$set")
@translates("dev.new", "x11", "X11", "windows", "quartz")
def _r_only(t: "Translator", call: Call) -> Code:
    """These serve R's own session, and leave nothing to do."""
    if span := call.span:
        t.emit(
            *map(
                python.comment,
                f"# R only: {span.source[span.start : span.end]}".replace("\n", "\n# ").split("\n"),
            )
        )
    return NOTHING
