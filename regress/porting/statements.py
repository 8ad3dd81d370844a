"""Statements: braces and conditions, with the comments and empty lines between them."""

import ast
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias

from regress.language.constructs import Assign, Block, For, If, Jump, While
from regress.language.syntax import Call, Group, Node, Span, walk
from regress.porting import assignment, calls, loops, operators, python
from regress.porting.kinds import UNKNOWN, Shape, either
from regress.porting.python import NOTHING, Code, UnportableError
from regress.porting.registry import DISPLAYS
from regress.porting.variables import assigned_in, merged, own_nodes

if TYPE_CHECKING:
    from regress.porting.translator import Translator

# What becomes of a statement's value.
Finish: TypeAlias = Callable[["Translator", Code], None]


def discard(t: "Translator", code: Code) -> None:
    """Work the value out, for what else that does."""
    if not isinstance(code.tree, ast.Name | ast.Constant):
        t.emit(ast.Expr(code.tree))


def display(t: "Translator", code: Code) -> None:
    """Print the value, as R does at top level."""
    if code.is_visible and code.hides_null:
        value = python.variable("value\0")
        is_there = ast.Compare(ast.NamedExpr(value, code.tree), [ast.IsNot()], [NOTHING.tree])
        t.emit(ast.If(is_there, [ast.Expr(printing(Code(value, code.kind)))], []))
    elif code.is_visible:
        t.emit(ast.Expr(printing(code)))
    else:
        discard(t, code)


def printing(code: Code) -> ast.expr:
    """The call that prints a value as R does."""
    special = DISPLAYS.get(code.kind.cls) or DISPLAYS.get(code.kind.shape)
    if special:
        return special(code)
    if code.kind.shape is Shape.RESULT:
        return python.builtin("print", code.tree)
    is_text = code.kind.shape is Shape.FORMULA and isinstance(code.tree, ast.Constant)
    return python.call("show", python.call("formula", code.tree) if is_text else code.tree)


def statement(t: "Translator", node: Node, finish: Finish) -> None:
    """Emit the statements for `node`."""
    match node:
        case Block(body):
            _block(t, node, body, finish)
        case If():
            _if(t, node, finish)
        case For() | While():
            loops.loop(t, node)
            finish(t, NOTHING)
        case Jump(word):
            if not t.loops:
                raise UnportableError(f"{word} stands outside a loop")
            t.jumps.append(t.scopes[-1].snapshot(t.loop_names))
            t.emit(ast.Break() if word == "break" else ast.Continue())
        case Call(name) if name in STATEMENT_RULES and t.kind_of(name) is None:
            STATEMENT_RULES[name](t, node, finish)
        case Group(Assign() as inner):
            finish(t, replace(assignment.assign(t, inner), is_visible=True))
        case _:
            with t.setting(unused=node if finish in (discard, display) else None):
                code = assignment.assign(t, node) if isinstance(node, Assign) else t.value(node)
            if finish not in (discard, display):
                assignment.release(t, node)
            finish(t, code)


# Calls that are statements in Python, such as ``switch`` and ``return``.
STATEMENT_RULES: dict[str, Callable[["Translator", Call, Finish], None]] = {}


def as_value(t: "Translator", node: Node) -> Code:
    """A statement where R uses its value, as in ``x <- if (a) 1 else 2``."""
    if isinstance(node, Assign):
        return assignment.assign(t, node)
    results: list[Code] = []
    name = t.temporary("value", node)

    def keep(t: "Translator", code: Code) -> None:
        results.append(code)
        t.emit(python.assign(name, code.tree))

    block: list[ast.stmt] = []
    with t.setting(block=block):
        statement(t, node, keep)
    kind = results[0].kind if results else UNKNOWN
    for each in results:
        kind = either(kind, each.kind)
    tree = _folded(block, name)
    t.emit(*block)
    return Code(tree or name, kind, any(each.is_visible for each in results))


def _folded(block: list[ast.stmt], name: ast.Name) -> ast.expr | None:
    """Take the last statement out of `block`, if an expression can stand for it."""

    def expression(statement: ast.stmt) -> ast.expr | None:
        match statement:
            case ast.Assign([target], value) if target is name:
                return value
            case ast.If(test, [yes], [no]) if (a := expression(yes)) and (b := expression(no)):
                return ast.IfExp(test, a, b)
        return None

    tree = expression(block[-1]) if block else None
    if tree is not None:
        block.pop()
    return tree


def _block(t: "Translator", node: Node, body: Sequence[Node], finish: Finish) -> None:
    span = node.span
    # A loop's body without braces has nothing before it.
    position = span.start + 1 if span else body[0].span.start if body and body[0].span else 0
    for each in body:
        if span and each.span:
            t.emit(*gap(t.script.source[position : each.span.start], each is not body[0]))
            t.emit(*inner_comments(t, each))
            position = each.span.end
        if each is body[-1] and finish is not discard:
            statement(t, each, finish)
        else:
            _statement_or_comment(t, each)
    if span:
        t.emit(*gap(t.script.source[position : span.end - 1].rstrip(), bool(body)))
    if not body:
        finish(t, replace(NOTHING, is_visible=True))


def _statement_or_comment(t: "Translator", node: Node) -> None:
    """A call that only draws or prints may stay as a comment while the rest of a body runs."""
    block: list[ast.stmt] = []
    try:
        with t.setting(block=block):
            statement(t, node, discard)
    except UnportableError as error:
        if node.span is None or not calls.only_shows(t, node):
            raise
        block = t.refuse(node.span, str(error))
    t.emit(*block)


def gap(text: str, follows_code: bool) -> list[ast.stmt]:
    """The comments and empty lines in the text between two statements."""
    first, *others = (line.lstrip(" \t;") for line in text.split("\n"))
    lines = list(others[:-1] + [each for each in others[-1:] if each.strip()])
    made = [python.comment(first, is_trailing=follows_code)] if first.strip() else []
    return made + [python.comment(line.strip()) for line in lines]


def inner_comments(t: "Translator", node: Node) -> list[ast.stmt]:
    """Comments in the middle of an expression, which go above it."""
    span, comments = node.span, t.script.comments
    assert span is not None
    first, last = (
        bisect_left(comments, at, key=lambda each: each.start) for at in (span.start, span.end)
    )
    if first == last:
        return []
    blocks = [each.span for each in walk(node) if isinstance(each, Block) and each.span]
    outside = (c for c in comments[first:last] if not any(_holds(block, c) for block in blocks))
    return [python.comment(each.source[each.start : each.end]) for each in outside]


def _holds(outer: Span, inner: Span) -> bool:
    return outer.start <= inner.start < outer.end


def branches(
    t: "Translator", paths: Sequence[Callable[[], None]], *nodes: Node
) -> list[list[ast.stmt]]:
    """The statements of several paths, of which one runs. `nodes` hold their assignments."""
    scope = t.scopes[-1]
    before = scope.snapshot(assigned_in(*nodes))
    blocks, after = [], None
    for path in paths:
        scope.restore(before)
        with t.nested() as block:
            path()
        blocks.append(block)
        state = scope.snapshot(before)
        after = state if after is None else merged(after, state)
    scope.restore(after or before)
    return blocks


def _if(t: "Translator", node: If, finish: Finish) -> None:
    test = operators.condition(t, node.test)
    if isinstance(test, ast.UnaryOp) and python.literal(test.operand) is True and node.no is None:
        return  # Such as ``if (!require(MASS)) install.packages("MASS")``.
    if python.literal(test) is True:
        statement(t, node.yes, finish)
        return
    yes, no = branches(
        t,
        [
            lambda: statement(t, node.yes, finish),
            lambda: statement(t, node.no, finish) if node.no else finish(t, NOTHING),
        ],
        node,
    )
    t.emit(ast.If(test, python.suite(yes), no and python.suite(no)))


def has_jump(node: Node) -> bool:
    """Whether running `node` may leave the function or the round of a loop."""
    return any(
        isinstance(each, Jump) or (isinstance(each, Call) and each.function in ("return", "stop"))
        for each in own_nodes(node)
    )
