"""The script's own functions: ``def`` and ``lambda``."""

import ast
from dataclasses import replace
from functools import reduce
from typing import TYPE_CHECKING

from regress.language.constructs import Assign, Block, Function
from regress.language.syntax import Argument, Call, Node, Symbol
from regress.porting import names, python, statements
from regress.porting.kinds import FUNCTION, NULL, UNKNOWN, Kind, UserFunction, either
from regress.porting.python import Code, UnportableError
from regress.porting.registry import formals, required
from regress.porting.variables import Scope, assigned_in, own_nodes, root_of

if TYPE_CHECKING:
    from regress.porting.translator import Translator

DOTS, NAMED_DOTS = python.variable("args\0"), python.variable("kwargs\0")


def define(t: "Translator", name: str, node: Function) -> Code:
    """``name <- function(...)``."""
    scope = t.scopes[-1]
    if name in t.sound:
        t.sound.clear()
    scope.kinds[name] = FUNCTION.but(function=UserFunction(node))
    definition, scope.kinds[name] = _definition(t, python.variable(name), node)
    t.emit(definition)
    return Code(python.variable(name), scope.kinds[name], is_visible=False)


def anonymous(t: "Translator", node: Function, given: Kind = UNKNOWN) -> Code:
    """A function as a value. `given` is what its parameters will hold."""
    name = t.temporary("function", node)
    definition, kind = _definition(t, name, node, given)
    match definition.body:
        case [ast.Return(value)]:
            return Code(ast.Lambda(definition.args, value or python.constant(None)), kind)
    t.emit(definition)
    return Code(name, kind)


def returning(t: "Translator", code: Code) -> None:
    """Make a value the function's result."""
    t.results.append(code)
    t.emit(ast.Return(None if code is python.NOTHING else code.tree))


def _definition(
    t: "Translator", name: ast.Name, node: Function, given: Kind = UNKNOWN
) -> tuple[ast.FunctionDef, Kind]:
    scope = Scope.of(node.body)
    scope.counts.update(str(each.name) for each in node.parameters)
    for parameter in (str(each.name) for each in node.parameters):
        scope.kinds[parameter] = (
            t.parameters.kind_of(node, parameter) if given is UNKNOWN else given
        )
    for each in own_nodes(node.body):
        if isinstance(each, Assign) and each.is_outer:
            scope.declared[str(root_of(each.target))] = ast.Global
    results: list[Code] = []
    is_literal = t.is_literal and not isinstance(node.body, Block)
    state = {"scopes": [*t.scopes, scope], "loops": 0, "results": results, "is_literal": is_literal}
    with t.nested() as body, t.setting(**state):
        parameters = _parameters(t, node)
        statements.statement(t, _with_exits(node.body), returning)
    _drop_last_return(body)
    body[:0] = _preamble(scope)
    t.scopes[-1].needs |= scope.needs
    result = reduce(either, (each.kind for each in results)) if results else UNKNOWN
    is_visible = any(each.is_visible for each in results)
    # Each call makes rows of its own.
    result = result.but(rows=None, function=None)
    hides_null = any(e.hides_null or (not e.is_visible and e.kind == NULL) for e in results)
    details = UserFunction(node, result, is_visible, hides_null, frozenset(scope.needs))
    definition = ast.FunctionDef(name.id, parameters, python.suite(body), [], lineno=0)
    return definition, FUNCTION.but(function=details)


def _with_exits(body: Node) -> Node:
    """What follows ``on.exit(last)`` as ``tryCatch(..., finally = last)``."""
    if not (isinstance(body, Block) and body.span):
        return body
    exits = [i for i, n in enumerate(body.body) if isinstance(n, Call) and n.function == "on.exit"]
    if len(exits) != 1:
        return body
    before, (call, *after) = body.body[: exits[0]], body.body[exits[0] :]
    assert isinstance(call, Call)
    assert call.span is not None
    last = required(call, formals(call, "expr", "add")[0], "expr")
    rest = Block(tuple(after), span=replace(body.span, start=call.span.end - 1))
    whole = replace(call.span, end=body.span.end - 1)
    guarded = Call("tryCatch", (Argument(rest), Argument(last, "finally")), span=whole)
    return replace(body, body=(*before, guarded))


def _preamble(scope: Scope) -> list[ast.stmt]:
    made: list[ast.stmt] = []
    for declaration in (ast.Global, ast.Nonlocal):
        marks = [python.variable(n).id for n, kind in scope.declared.items() if kind is declaration]
        made += [declaration(marks)] if marks else []
    # R reads the global until the function assigns its own; Python would find neither.
    for name in map(python.variable, scope.inherited):
        made.append(
            python.assign(
                name, python.subscript(python.builtin("globals"), names.name_as_text(name))
            )
        )
    return made


def _drop_last_return(body: list[ast.stmt]) -> None:
    last = next((each for each in reversed(body) if not python.is_comment(each)), None)
    if isinstance(last, ast.Return) and last.value is None and len(body) > 1:
        body.remove(last)
    elif isinstance(last, ast.If) and [ast.dump(each) for each in last.orelse] == ["Return()"]:
        last.orelse = []


def _parameters(t: "Translator", node: Function) -> ast.arguments:
    """The parameters. A default that is not a constant is worked out in the body, as in R."""
    made = python.parameters()
    is_optional = optional_parameters(node)
    for parameter in node.parameters:
        name = str(parameter.name)
        if name == "...":
            made.vararg, made.kwarg = ast.arg(DOTS.id), ast.arg(NAMED_DOTS.id)
            continue
        default = _default(t, node, parameter)
        if default is None and (made.defaults or name in is_optional):
            default = python.constant(None)
        if made.vararg:
            made.kwonlyargs.append(ast.arg(python.variable(name).id))
            made.kw_defaults.append(default)
        else:
            made.args.append(ast.arg(python.variable(name).id))
            made.defaults += [default] if default else []
    return made


def optional_parameters(node: Function) -> set[str]:
    """Those that the body tests with ``missing``."""
    tests = (
        each
        for each in own_nodes(node.body)
        if isinstance(each, Call) and each.function == "missing"
    )
    return {a.value.name for each in tests for a in each.arguments if isinstance(a.value, Symbol)}


def _default(t: "Translator", node: Function, parameter: Argument) -> ast.expr | None:
    if parameter.value is None:
        return None
    with t.nested() as block:
        code = t.value(parameter.value)
    if isinstance(code.tree, ast.Constant) or python.literal(code.tree) is not None:
        return code.tree
    # R works a default out when it is first used, by which time these may have changed.
    read = {each.name for each in own_nodes(parameter.value) if isinstance(each, Symbol)}
    changed = read & set(assigned_in(node.body))
    if changed:
        raise UnportableError(
            f"the default of {parameter.name} uses {min(changed)}, which the function changes"
        )
    name = python.variable(str(parameter.name))
    is_absent = ast.Compare(name, [ast.Is()], [python.constant(None)])
    t.emit(ast.If(is_absent, [*block, python.assign(name, code.tree)], []))
    return python.constant(None)
