"""``%>%`` and the script's own ``%op%``, as the calls that they stand for."""

from dataclasses import replace
from typing import TYPE_CHECKING

from regress.language.constructs import Block, Function, Invoke, Qualified
from regress.language.syntax import DOT, Argument, Call, Chain, Group, Node, Symbol
from regress.porting import quoting
from regress.porting.python import UnportableError
from regress.porting.variables import own_nodes

if TYPE_CHECKING:
    from regress.porting.translator import Translator


def is_known(symbol: str) -> bool:
    """Whether the operator has a translation of its own."""
    return symbol[0] != "%" or symbol in ("%%", "%/%", "%in%", "%*%")


def as_calls(t: "Translator", node: Chain, last: int) -> Node:
    """The chain with its pipes and other ``%op%`` as calls, up to the operator at `last`."""
    left = node.operands[0]
    for symbol, right in zip(node.operators[: last + 1], node.operands[1:], strict=False):
        if symbol in ("%>%", "%$%"):
            left = (
                piped(left, right)
                if symbol == "%>%"
                else Call("with", (Argument(left), Argument(right)))
            )
        elif is_known(symbol):
            left = Chain((left, right), (symbol,))
        else:
            left = Call("outer" if symbol == "%o%" else symbol, (Argument(left), Argument(right)))
    if last + 1 < len(node.operators):
        return Chain((left, *node.operands[last + 2 :]), node.operators[last + 1 :])
    if t.unused is node:
        t.unused = left
    return left


def piped(value: Node, step: Node) -> Node:
    """``value %>% step`` as a call. Where the dot is written, ``%>%`` binds it first."""
    match step:
        case Symbol(name):
            return Call(name, (Argument(value),), span=step.span)
        case Qualified(package, name):
            return Call(name, (Argument(value),), package, span=step.span)
        case Group(Function() as function):
            return Invoke(function, (Argument(value),), span=step.span)
        case Call(_, arguments):
            inner = list(own_nodes(step))
            quoted = {id(e) for f in filter(quoting.is_formula, inner) for e in own_nodes(f)}
            uses_dot = any(each == DOT and id(each) not in quoted for each in inner)
            is_placed = any(each.value == DOT for each in arguments)
            first = () if is_placed else (Argument(DOT if uses_dot else value),)
            step = replace(step, arguments=(*first, *arguments))
            if not uses_dot:
                return step
        case Block():
            pass
        case _ if DOT not in own_nodes(step):
            raise UnportableError("the right side of %>% is not a call")
    return Call("%>%", (Argument(value), Argument(step)), span=step.span)
