"""R's functions that join values, and label them by the text of their arguments."""

import ast
from dataclasses import replace
from typing import TYPE_CHECKING

from regress.language.syntax import Argument, Call, Constant, Symbol
from regress.porting import arguments, python, signatures
from regress.porting.evaluation import held, of_library
from regress.porting.kinds import NULL, Kind, Shape
from regress.porting.python import Code, UnportableError
from regress.porting.registry import translates

if TYPE_CHECKING:
    from regress.porting.translator import Translator

# R's options, which regress would take for labels.
_OPTIONS = ("deparse.level", "make.row.names", "recursive", "use.names", "fix.empty.names")


def _without_options(call: Call) -> Call:
    kept = []
    for each in call.arguments:
        is_usual = isinstance(each.value, Constant | Symbol) and each.value in _FALSE
        is_foreign = each.name == "stringsAsFactors" and not call.function.endswith("frame")
        if each.name in _OPTIONS or (is_foreign and not is_usual):
            raise UnportableError(f"{call.function}() has no argument {each.name!r} in regress")
        kept += [each] * (not is_foreign)
    return replace(call, arguments=tuple(kept))


_FALSE = (Constant(False, "FALSE"), Symbol("F"))


@translates("data.frame", "cbind", "rbind", "cbind.data.frame")
def _bound(t: "Translator", call: Call) -> Code:
    """A label is read from the Python text, which therefore must read back as the R."""
    call, given = _without_options(call), []
    for argument in call.arguments:
        node = argument.value
        if node is not None and node != signatures.DOTS and argument.name is None:
            is_read = isinstance(node, Symbol) or call.function.endswith("frame")
            with t.setting(is_literal=t.is_literal or is_read):
                code = t.value(node)
            # Inside with(), a column is no variable that could be read.
            is_column = isinstance(node, Symbol) and isinstance(code.tree, ast.Subscript)
            if isinstance(node, Symbol) and is_column and node.name not in t.ready:
                argument = Argument(held(t, code, node), node.name)
            elif not (isinstance(code.tree, ast.Name) and isinstance(node, Symbol)) or t.masks:
                argument = Argument(held(t, code, node))
        given.append(argument)
    return arguments.library_call(
        t, of_library(call.function), replace(call, arguments=tuple(given))
    )


@translates("c")
def _joined(t: "Translator", call: Call) -> Code | None:
    match call.arguments:
        case ():
            return Code(python.constant(None), NULL)
        case (Argument(Constant() as only, None),) if not t.is_literal:
            return t.value(only)
    given, has_list = [], False
    for argument in _without_options(call).arguments:
        if argument.value is not None and argument.value != signatures.DOTS:
            code = t.value(argument.value)
            # To c(), a dict is so many named arguments, and a Python list is a vector.
            if code.kind.shape is Shape.LIST and (
                code.kind.parts or isinstance(code.tree, ast.List)
            ):
                cls = python.imported(
                    "NamedList" if code.kind.parts else "PlainList", "regress.rules"
                )
                code, has_list = Code(python.call(cls, code.tree)), True
            argument = replace(argument, value=held(t, code, argument.value))
        given.append(argument)
    code = arguments.library_call(t, of_library("c"), replace(call, arguments=tuple(given)))
    return Code(code.tree, Kind(Shape.LIST)) if has_list else code
