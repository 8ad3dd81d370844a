"""A tibble has no row names, so R counts its rows anew whenever some are taken."""

from typing import TYPE_CHECKING

from regress.language.syntax import Call, Index, Node
from regress.porting import python
from regress.porting.kinds import Rows, Shape
from regress.porting.python import Code

if TYPE_CHECKING:
    from regress.porting.translator import Translator

_TAKING_ROWS = ("na.omit", "tail", "subset", "unique", "rbind")


def recounted(t: "Translator", node: Node, code: Code) -> Code:
    """`code`, with its rows counted from 1 if `node` takes some of a tibble's."""
    match node:
        case Index(_, (rows, _), False):
            is_taken = rows.value is not None
        case Call(name):
            is_taken = name in _TAKING_ROWS
        case _:
            is_taken = False
    if not (is_taken and code.kind.is_tibble and code.kind.shape is Shape.FRAME):
        return code
    function = python.imported("remove_rownames", "regress.tidyverse")
    counted = Code(python.method(code.tree, "pipe", function), code.kind.but(rows=Rows(True)))
    return t.under_text(counted, node) if t.is_literal else counted
