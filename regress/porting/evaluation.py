"""R's functions that decide how or whether their arguments are worked out."""

from dataclasses import replace
from typing import TYPE_CHECKING

from regress.language.constructs import Assign, Block, Function, Invoke
from regress.language.deparser import deparse
from regress.language.syntax import (
    Argument,
    Call,
    Constant,
    Construct,
    Index,
    Member,
    Node,
    Symbol,
    walk,
)
from regress.porting import arguments, calls, functions, library, python, quoting, statements
from regress.porting.kinds import FORMULA, UNKNOWN, Element, Kind, Shape, frame
from regress.porting.python import Code, UnportableError
from regress.porting.registry import formals, required, translates
from regress.porting.variables import assigned_in

if TYPE_CHECKING:
    from regress.porting.translator import Translator


def held(t: "Translator", code: Code, node: Node) -> Symbol:
    """A name that stands for a translated value, in R syntax that a rule builds."""
    name = f"value\0{id(code)}"
    t.ready[name] = code
    return Symbol(name, span=node.span)


def of_library(name: str) -> library.Function:
    """A function of regress that a rule ends in."""
    function = library.find(name)
    if function is None:
        raise UnportableError(f"regress has no {name}()")
    return function


@translates("with")
def _with(t: "Translator", call: Call) -> Code:
    found, _ = formals(call, "data", "expr")
    data = t.stored(t.value(required(call, found, "data")), "rows", call)
    inner = required(call, found, "expr")
    try:
        with (
            t.masked(data),
            t.setting(unused=inner if t.unused is call else None, is_literal=False),
        ):
            return t.operand(inner)
    except UnportableError:
        # A formula's columns cannot be made variables if the script has others of their names.
        first = inner.arguments[0].value if isinstance(inner, Call) and inner.arguments else None
        if not (isinstance(inner, Call) and first and quoting.is_formula(first)):
            raise
        given = (*inner.arguments, Argument(held(t, data, call), "data"))
        return t.operand(replace(inner, arguments=given))


@translates("%>%")
def _with_dot(t: "Translator", call: Call) -> Code:
    """A step of a pipe that names the dot. R prints it so too, as in ``data = .``."""
    value, step = (each.value for each in call.arguments)
    assert value is not None
    assert step is not None
    t.define(".", t.value(value), is_fresh=False)
    code = t.value(step)
    # Another pipe in the same statement may bind the dot again.
    return code if t.unused is call else t.stored(code, "piped", call)


@translates("subset")
def _subset(t: "Translator", call: Call) -> Code:
    found, _ = formals(call, "x", "subset", "select", "drop")
    x = t.value(required(call, found, "x"))
    if x.kind.is_vector:
        return arguments.library_call(t, of_library("subset"), call)
    rows = [quoting.r_text(t, found["subset"], x.kind)] if "subset" in found else []
    options = {"drop": t.value(found["drop"]).tree} if "drop" in found else {}
    if "select" in found:
        options["select"] = quoting.r_text(t, found["select"], x.kind)
    kind = UNKNOWN
    if x.kind.shape is Shape.FRAME and "drop" not in found:
        is_numbered = bool(x.kind.rows and x.kind.rows.are_numbers)
        kind = frame(
            None if "select" in found else x.kind.parts, is_numbered, is_tibble=x.kind.is_tibble
        )
    return Code(python.call("subset", x.tree, *rows, **options), kind)


@translates("transform")
def _transform(t: "Translator", call: Call) -> Code:
    found, dots = formals(call, "_data", "...")
    data = t.value(required(call, found, "_data"))
    if any(each.name is None or each.value is None for each in dots):
        raise UnportableError("transform() needs a name for each column")
    columns = {
        str(each.name): quoting.r_text(t, each.value, data.kind) for each in dots if each.value
    }
    parts = data.kind.parts and {**data.kind.parts, **dict.fromkeys(columns, UNKNOWN)}
    return Code(python.call("transform", data.tree, **columns), frame(parts))


@translates("within")
def _within(t: "Translator", call: Call) -> Code:
    """The assignments are made on a copy. As in R, new columns come last, the latest first."""
    found, _ = formals(call, "data", "expr")
    data, body = t.value(required(call, found, "data")), required(call, found, "expr")
    name = t.temporary("changed", call).id[1:]
    t.define(name, Code(python.method(data.tree, "copy"), data.kind))
    for each in body.body if isinstance(body, Block) else (body,):
        if not isinstance(each, Assign) or each.is_outer:
            raise UnportableError("within() is ported only if it holds nothing but assignments")
        with t.masked(t.value(Symbol(name))):
            value = held(t, t.operand(each.value), each)
            target = _in_data(t, each.target, Symbol(name))
        statements.statement(t, Assign(target, value), statements.discard)
    added = list(dict.fromkeys(assigned_in(body)))
    new = [each for each in added if data.kind.parts is None or each not in data.kind.parts]
    if len(new) < 2:
        return t.value(Symbol(name))
    if data.kind.parts is None:
        raise UnportableError("the order of the columns that within() adds cannot be told")
    return Code(
        python.subscript(python.variable(name), [*data.kind.parts, *reversed(new)]), frame()
    )


def _in_data(t: "Translator", target: Node, data: Symbol) -> Node:
    """The target of an assignment, with its variable taken as a column."""
    match target:
        case Symbol(name):
            return Member(data, name)
        case Index(Symbol(name), (Argument(Node() as index, None),), False):
            return Index(Member(data, name), (Argument(held(t, t.operand(index), index)),), False)
        case Call(_, (Argument(Symbol(name), None),)):
            return replace(target, arguments=(Argument(Member(data, name)),))
    raise UnportableError("this kind of assignment is not ported inside within()")


@translates("local")
def _local(t: "Translator", call: Call) -> Code:
    body = required(call, formals(call, "expr")[0], "expr")
    return t.value(Invoke(Function((), body, span=call.span), ()))


@translates("Map")
def _map(t: "Translator", call: Call) -> Code:
    as_list = Argument(Constant(False, "FALSE"), "SIMPLIFY")
    given = tuple(replace(a, name="FUN") if a.name == "f" else a for a in call.arguments)
    return t.value(Call("mapply", (*given, as_list), "base"))


@translates("replicate")
def _replicate(t: "Translator", call: Call) -> Code:
    found, _ = formals(call, "n", "expr", "simplify")
    body = required(call, found, "expr")
    rest = [Argument(found["simplify"], "simplify")] if "simplify" in found else []
    given = (
        Argument(required(call, found, "n")),
        Argument(Function((), body, span=call.span)),
        *rest,
    )
    return arguments.library_call(t, of_library("replicate"), replace(call, arguments=given))


@translates("curve")
def _curve(t: "Translator", call: Call) -> Code:
    expr = required(call, formals(call, "expr", "...")[0], "expr")
    if isinstance(expr, Symbol):
        body: Node = Call(expr.name, (Argument(Symbol("x")),))
    else:
        body = expr
    x = Kind(Shape.ARRAY, Element.DOUBLE, True)
    function = held(
        t, functions.anonymous(t, Function((Argument(None, "x"),), body, span=call.span), x), call
    )
    given = [
        replace(each, value=function) if each.value is expr else each for each in call.arguments
    ]
    if not {"ylab", "add"} & {each.name for each in given}:
        given.append(Argument(Constant(deparse(body), ""), "ylab"))
    return arguments.library_call(t, of_library("curve"), replace(call, arguments=tuple(given)))


@translates("expression", "bquote")
def _maths_label(t: "Translator", call: Call) -> Code:
    of_library(call.function)
    labels = [each.value for each in call.arguments if each.value]
    for node in (each for label in labels for each in walk(label)):
        if isinstance(node, Construct):
            raise UnportableError("a label with braces is not ported")
        if isinstance(node, Call) and node.function == "." and node.arguments[0].value:
            quoting.r_text(t, node.arguments[0].value, None)
    return Code(python.call(call.function, *map(deparse, labels)))


@translates("as.formula", "formula")
def _as_formula(t: "Translator", call: Call) -> Code:
    inner = required(call, formals(call, "object")[0], "object")
    code = t.value(inner)
    if code.kind.shape is Shape.FORMULA:
        return code
    # The text may name any variable.
    t.quotes_all = t.quotes_all or code.kind.shape is not Shape.RESULT
    if t.is_literal:
        t.quoted[python.imported("formula").id] = call.function
    return Code(python.call("formula", code.tree), FORMULA)


@translates("do.call")
def _do_call(t: "Translator", call: Call) -> Code:
    found, _ = formals(call, "what", "args")
    what, given = required(call, found, "what"), required(call, found, "args")
    name = what.name if isinstance(what, Symbol) else getattr(what, "value", None)
    if isinstance(name, str) and isinstance(given, Call) and given.function == "list":
        return t.value(Call(name, given.arguments))
    function = calls.function_value(t, what).tree
    return Code(python.call("do_call", function, t.value(given).tree))
