"""``for``, ``while`` and ``repeat``."""

import ast
import math
from typing import TYPE_CHECKING

from regress.language.constructs import Block, For, While
from regress.language.syntax import Argument, Call, Chain, Group, Node
from regress.porting import assignment, operators, python, statements, subscripts
from regress.porting.kinds import UNKNOWN, Element, Kind, Shape, either, scalar
from regress.porting.python import Code, UnportableError
from regress.porting.variables import Snapshot, assigned_in, merged

if TYPE_CHECKING:
    from regress.porting.translator import Translator

# Python allows 20 blocks within each other.
MAX_LOOPS = 12


def loop(t: "Translator", node: For | While) -> None:
    """Translate the body until what is known at its start holds for every round."""
    if t.loops >= MAX_LOOPS:
        raise UnportableError(f"loops are nested more than {MAX_LOOPS} deep")
    scope, names = t.scopes[-1], assigned_in(node)
    values, each = _values(t, node.values) if isinstance(node, For) else (None, UNKNOWN)
    block = node.body if isinstance(node.body, Block) else Block((node.body,))
    start = scope.snapshot(names)
    is_deep = t.loops > 2  # Each level would multiply the rounds, so nothing is assumed.
    if is_deep:
        start = {name: (kind and either(kind, UNKNOWN), False) for name, (kind, _) in start.items()}
    while True:
        scope.restore(start)
        jumps: list[Snapshot] = []
        with t.nested() as body, t.setting(loops=t.loops + 1, jumps=jumps, loop_names=names):
            test = _enter(t, node, each, body)
            statements.statement(t, block, statements.discard)
        end = start
        for state in (scope.snapshot(names), *jumps):
            end = merged(end, state)
        if end == start or is_deep:
            break
        start = end
    scope.restore(end)
    if isinstance(node, For) and values is not None:
        t.emit(ast.For(python.variable(node.name), values, python.suite(body), [], lineno=0))
    else:
        t.emit(ast.While(test, python.suite(body), []))


def _enter(t: "Translator", node: For | While, each: Kind, body: list[ast.stmt]) -> ast.expr:
    """Begin a round, and give the test of a ``while``."""
    if isinstance(node, For):
        t.scopes[-1].kinds[node.name] = each
        t.scopes[-1].owned.discard(node.name)
    elif node.test is not None:
        test = operators.condition(t, node.test)
        if not body:
            return test
        t.emit(ast.If(ast.UnaryOp(ast.Not(), test), [ast.Break()], []))
    return python.constant(True)


def _values(t: "Translator", node: Node) -> tuple[ast.expr, Kind]:
    """What a loop runs over, and the kind of each value."""
    one = Code(python.constant(1), scalar(Element.INTEGER, True, 1))
    match node:
        case Group(inner):
            return _values(t, inner)
        case Call("seq_along", given):
            return _range(one, t.value(Call("length", given, "base")))
        case Call("seq_len", (Argument(Node() as count),)):
            return _range(one, t.value(count))
        case Chain(ends, (":",)):
            first, last = (subscripts.as_number(t.value(each)) for each in ends)
            start, stop = python.literal(first.tree), python.literal(last.tree)
            if type(start) is int and type(stop) is int and start > stop:
                return python.builtin("range", start, stop - 1, -1), one.kind.but(least=stop)
            # R's 1:0 counts down. No loop over 1:n means that, but one over 1:(i - 1) may meet it.
            is_count = start in (0, 1) and not isinstance(last.tree, ast.BinOp)
            is_rising = type(start) is int and start <= (last.kind.least or -math.inf)
            if type(start) is int and (is_count or is_rising):
                return _range(first, last)
            code = operators.binary(t, ":", first, last)
        case _:
            code = t.value(node)
    assignment.release(t, node)
    return _elements(code)


def _range(first: Code, last: Code) -> tuple[ast.expr, Kind]:
    end = last.tree if last.kind.is_integer else python.builtin("int", last.tree)
    return python.builtin("range", first.tree, python.shifted(end, 1)), first.kind


def _elements(code: Code) -> tuple[ast.expr, Kind]:
    kind, listed = code.kind, operators.as_list(code.tree)
    if isinstance(listed, ast.List) and kind.shape is Shape.ARRAY:
        items = list(map(python.literal, listed.elts))
        is_whole = all(type(item) is int for item in items)
        return listed, scalar(Element.INTEGER if is_whole else kind.element, True, kind.least)
    if kind.shape in (Shape.ARRAY, Shape.COLUMN) and kind.is_number:
        return code.tree, scalar(kind.element, kind.is_complete, kind.least)
    return python.ruled(code.tree), Kind(Shape.SCALAR) if kind.is_vector else UNKNOWN
