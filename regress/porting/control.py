"""R's functions that are statements in Python: ``return``, ``switch`` and ``try``."""

import ast
from functools import partial
from typing import TYPE_CHECKING

from regress.language.constructs import Assign, Function
from regress.language.syntax import (
    Argument,
    Call,
    Constant,
    Node,
    Symbol,
    walk,
)
from regress.porting import functions, python, statements
from regress.porting.kinds import Element
from regress.porting.python import NOTHING, Code, UnportableError
from regress.porting.registry import formals, required
from regress.porting.statements import STATEMENT_RULES, Finish
from regress.porting.variables import assigned_in

if TYPE_CHECKING:
    from regress.porting.translator import Translator


def _return(t: "Translator", call: Call, _finish: Finish) -> None:
    if len(t.scopes) == 1:
        raise UnportableError("return() stands outside a function")
    value = formals(call, "value")[0].get("value", Constant(None, "NULL"))
    statements.statement(t, value, functions.returning)


def _switch(t: "Translator", call: Call, finish: Finish) -> None:
    first, *cases = call.arguments or (Argument(None),)
    if first.value is None or not cases:
        raise UnportableError("switch() needs a value and its cases")
    choice = t.value(first.value)
    if choice.kind.element is Element.FACTOR:
        raise UnportableError("switch() takes a factor by its codes; wrap it in as.character()")
    subject = t.stored(choice, "choice", call).tree
    is_numbered = all(each.name is None for each in cases)
    tests, bodies, keys, default = [], [], list[object](), None
    for number, case in enumerate(cases, 1):
        keys.append(number if is_numbered else case.name)
        if keys[-1] is None:
            default = case.value
        elif case.value is not None:
            operator, other = (ast.Eq(), keys[0]) if len(keys) == 1 else (ast.In(), keys)
            tests.append(ast.Compare(subject, [operator], [python.constant(other)]))
            bodies.append(case.value)
            keys = []

    def path(body: Node | None) -> None:
        statements.statement(t, body, finish) if body else finish(t, NOTHING)

    *blocks, made = statements.branches(
        t, [partial(path, body) for body in (*bodies, default)], call
    )
    for test, block in zip(reversed(tests), reversed(blocks), strict=True):
        made = [ast.If(test, python.suite(block), made)]
    t.emit(*made)


def _try(t: "Translator", call: Call, finish: Finish) -> None:
    is_catch = call.function == "tryCatch"
    found, _ = formals(call, "expr", *(("error", "finally") if is_catch else ("silent",)))
    body, error = required(call, found, "expr"), t.temporary("error", call)
    if not is_catch and finish not in (statements.discard, statements.display):
        raise UnportableError("the value of try() is not ported; use try and except")

    def recover() -> None:
        if "error" in found:
            handler = found["error"]
            if not isinstance(handler, Function) or len(handler.parameters) != 1:
                raise UnportableError("the handler of tryCatch() must be written in place")
            if any(isinstance(each, Assign) for each in walk(handler)) or statements.has_jump(
                handler.body
            ):
                finish(t, Code(python.call(t.value(handler).tree, error)))
            elif Symbol(str(handler.parameters[0].name)) in walk(handler.body):
                raise UnportableError("the text of an error is not R's")
            else:
                statements.statement(t, handler.body, finish)
        elif getattr(found.get("silent"), "value", None) is not True:
            t.emit(
                ast.Expr(
                    python.builtin(
                        "print", "Error:", error, file=ast.Attribute(python.module("sys"), "stderr")
                    )
                )
            )

    tried, recovery = statements.branches(
        t, [lambda: statements.statement(t, body, finish), recover], call
    )
    for name in assigned_in(body):
        t.scopes[-1].owned.discard(name)
    with t.nested() as last:
        if "finally" in found:
            statements.statement(t, found["finally"], statements.discard)
    is_used = any(each is error for statement in recovery for each in ast.walk(statement))
    handler = ast.ExceptHandler(
        python.imported("Exception", "builtins"),
        error.id if is_used else None,
        python.suite(recovery),
    )
    handlers = [handler] if "error" in found or not is_catch else []
    t.emit(ast.Try(python.suite(tried), handlers, [], last if handlers else python.suite(last)))


def _timed(t: "Translator", call: Call, finish: Finish) -> None:
    """What is timed runs as ever. R's times mean nothing here."""
    if finish not in (statements.discard, statements.display):
        raise UnportableError("R's timings are not ported; use time.process_time()")
    statements.statement(t, required(call, formals(call, "expr")[0], "expr"), statements.discard)


STATEMENT_RULES.update(
    {"system.time": _timed, "return": _return, "switch": _switch, "try": _try, "tryCatch": _try}
)
