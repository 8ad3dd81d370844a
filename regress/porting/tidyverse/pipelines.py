"""The steps of infer and tidymodels, which name columns without quotes and chain as methods."""

import ast
from dataclasses import replace
from typing import TYPE_CHECKING

from regress.language.syntax import Argument, Call, Constant, Node, Symbol
from regress.porting import arguments
from regress.porting.evaluation import held, of_library
from regress.porting.kinds import Shape, frame
from regress.porting.python import Code
from regress.porting.registry import match_names, translates
from regress.porting.signatures import python_name

if TYPE_CHECKING:
    from regress.porting.translator import Translator

_COLUMNS = frozenset({"response", "explanatory", "variables", "truth", "estimate", "strata"})
_INFER = """specify observe hypothesize hypothesise generate calculate assume fit get_p_value
    get_pvalue get_ci get_confidence_interval""".split()  # noqa: SIM905
_TABLES = ("tidy", "glance", "augment")


def _quoted(node: Node | None) -> Node | None:
    match node:
        case Symbol(name):
            return Constant(name, "", span=node.span)
        case Call("c", given):
            return replace(node, arguments=tuple(replace(e, value=_quoted(e.value)) for e in given))
    return node


@translates(*_INFER)
def _step(t: "Translator", call: Call) -> Code:
    function = of_library(call.function)
    names = [each.name for each in function.parameters]
    spelt = [each.name and python_name(each.name) for each in call.arguments]
    given = [
        replace(each, value=_quoted(each.value)) if place in _COLUMNS else each
        for each, place in zip(call.arguments, match_names(names, spelt), strict=True)
    ]
    if not given or given[0].name or given[0].value is None:
        return arguments.library_call(t, function, replace(call, arguments=tuple(given)))
    first = t.value(given[0].value)
    given[0] = Argument(held(t, first, call))
    code = arguments.library_call(t, function, replace(call, arguments=tuple(given)))
    assert isinstance(code.tree, ast.Call)
    rest, named = code.tree.args[1:], code.tree.keywords
    kind = code.kind.but(is_tibble=code.kind.shape is Shape.FRAME)
    if first.kind.cls and hasattr(first.kind.cls, function.name):
        return Code(ast.Call(ast.Attribute(first.tree, function.name), rest, named), kind)
    if first.kind.shape is Shape.FRAME and isinstance(first.tree, ast.Call):
        piped = [code.tree.func, *rest]
        return Code(ast.Call(ast.Attribute(first.tree, "pipe"), piped, named), kind)
    return Code(code.tree, kind)


@translates(*_TABLES)
def _broom(t: "Translator", call: Call) -> Code:
    """Broom gives tibbles."""
    code = arguments.library_call(t, of_library(call.function), call)
    return Code(code.tree, frame(is_tibble=True, groups=()))
