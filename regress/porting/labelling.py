"""R's functions that label a column or row by the text of its argument."""

import ast
from dataclasses import replace
from typing import TYPE_CHECKING

from regress.language.deparser import deparse
from regress.language.syntax import Argument, Call, Construct, Symbol, walk
from regress.porting import arguments, python, signatures
from regress.porting.evaluation import held, of_library
from regress.porting.kinds import Shape
from regress.porting.python import Code
from regress.porting.registry import translates

if TYPE_CHECKING:
    from regress.porting.translator import Translator


@translates("data.frame", "cbind", "rbind", "cbind.data.frame")
def _labelled(t: "Translator", call: Call) -> Code | None:
    """Name each vector as R would. A matrix or frame keeps its own names."""
    if t.is_literal or any(each.value in (None, signatures.DOTS) for each in call.arguments):
        return None
    codes = [t.value(each.value) for each in call.arguments if each.value]
    has_frame = any(each.kind.shape is Shape.FRAME for each in codes)
    makes_frame = call.function.endswith("data.frame") or (has_frame and call.function == "cbind")
    # Rows that are added to a frame are numbered, whatever their variables are called.
    is_numbered = call.function == "rbind" and not all(each.kind.is_vector for each in codes)
    given = []
    for argument, code in zip(call.arguments, codes, strict=True):
        node, name = argument.value, argument.name
        assert node is not None
        label = node.name if isinstance(node, Symbol) else deparse(node)
        is_labelled = isinstance(node, Symbol) or makes_frame
        if any(isinstance(each, Construct) for each in walk(node)) or "\0" in label:
            is_labelled = False
        if name is None and is_labelled and not is_numbered:
            if code.kind.is_vector:
                name = label
            elif code.kind.shape is Shape.UNKNOWN and makes_frame:
                code = Code(
                    python.call(python.imported("column", "regress.rules"), label, code.tree)
                )
        if isinstance(node, Symbol) and name is None and isinstance(code.tree, ast.Name):
            t.quoted[code.tree.id] = label
        given.append(Argument(held(t, code, node), name))
    function = of_library(call.function)
    return arguments.library_call(t, function, replace(call, arguments=tuple(given)))
