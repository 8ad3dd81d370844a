"""R's functions that are Python's or numpy's own, or need no call at all."""

import ast
import math
from dataclasses import replace
from typing import TYPE_CHECKING

from regress.inference.loglik_aic import LogLikelihood
from regress.language.syntax import Argument, Call, Constant, Member, Symbol
from regress.language.tokens import string_constant
from regress.porting import (
    assignment,
    calls,
    indexing,
    library,
    operators,
    python,
    signatures,
)
from regress.porting.kinds import Element, Kind, Shape, scalar
from regress.porting.python import NOTHING, Code, UnportableError
from regress.porting.registry import formals, required, translates

if TYPE_CHECKING:
    from regress.porting.translator import Translator

_MAYBE_SINGLE = (Shape.SCALAR, Shape.VECTOR, Shape.UNKNOWN)
_FLAG = scalar(Element.LOGICAL, True)


@translates(*library.MATHS)
def _maths(t: "Translator", call: Call) -> Code:
    name = call.function
    found, _ = formals(call, "x", *["base"] * (name == "log"))
    x = t.operand(required(call, found, "x"))
    if x.kind.element is Element.LOGICAL:
        x = operators.binary(t, "*", x, Code(python.constant(1.0), scalar(Element.DOUBLE, True)))
    base = t.value(found["base"]) if "base" in found else None
    if base and python.literal(base.tree) in (2, 10):
        name, base = f"log{python.literal(base.tree)}", None
    is_total = name in ("exp", "abs", "sin", "cos", "tanh", "floor", "ceiling", "trunc", "sign")
    is_whole = name in ("abs", "floor", "ceiling", "trunc", "sign")
    kind = Kind(
        Shape.UNKNOWN if x.kind.shape is Shape.LIST else x.kind.shape,
        Element.NUMBER if is_whole and x.kind.element is not Element.DOUBLE else Element.DOUBLE,
        x.kind.is_complete and (is_total or (x.kind.least or 0) > 0),
        x.kind.length,
        rows=x.kind.rows,
    )
    function = python.numpy(library.MATHS[name])
    code = Code(python.call(function, x.tree), kind)
    is_likelihood = x.kind.cls is LogLikelihood
    if not t.is_literal and (is_likelihood or (not is_total and (x.kind.least or 0) < 0)):
        tree = python.method(python.ruled(x.tree), "apply", function)
        code = Code(tree, x.kind if is_likelihood else kind)
    if base is None:
        return code
    return operators.binary(
        t,
        "/",
        code,
        Code(
            python.call(python.numpy("log"), base.tree),
            base.kind.but(element=Element.DOUBLE, least=None),
        ),
    )


@translates("length", "nrow")
def _size(t: "Translator", call: Call) -> Code | None:
    x = t.operand(required(call, formals(call, "x")[0], "x"))
    sized = (
        (Shape.ARRAY, Shape.COLUMN, Shape.SERIES, Shape.NAMED)
        if call.function == "length"
        else (Shape.FRAME, Shape.MATRIX, Shape.LABELLED)
    )
    is_plain = x.kind.shape in sized and not t.is_literal
    tree = python.builtin("len", x.tree) if is_plain else python.call(call.function, x.tree)
    return Code(
        tree, scalar(Element.INTEGER, True, x.kind.length if is_plain and x.kind.length else 0)
    )


@translates("numeric", "double", "rep")
def _blank(t: "Translator", call: Call) -> Code | None:
    """A vector of zeros or NA, which a loop will fill."""
    values = [each.value for each in call.arguments]
    filler, *counts = values if call.function == "rep" else [_BLANKS["numeric"], *values]
    is_plain = all(each.name in (None, "length", "times") for each in call.arguments)
    text = filler.text if isinstance(filler, Constant) else ""
    if t.is_literal or not is_plain or len(counts) != 1 or text not in ("0", "NA", "NA_real_"):
        return None
    if not isinstance(counts[0], Symbol | Constant | Call) or calls.may_draw(t, counts[0]):
        return None
    with t.nested() as block:
        size = t.value(counts[0])
    if block or not size.kind.is_integer:
        return None
    length = python.literal(size.tree)
    kind = Kind(Shape.ARRAY, Element.DOUBLE, text == "0", length, has_room=length not in (0, 1))
    if text == "0":
        return Code(python.call(python.numpy("zeros"), size.tree), kind)
    return Code(python.call(python.numpy("full"), size.tree, math.nan), kind)


@translates("list")
def _list(t: "Translator", call: Call) -> Code:
    given = [each for each in call.arguments if each.value is not None]
    if [each.value for each in given] == [signatures.DOTS]:
        raise UnportableError("list(...) is not ported")
    codes = [t.value(each.value) for each in given if each.value]
    assignment.release(t, call)
    names = [each.name for each in given if each.name]
    if not names:
        parts: ast.expr = ast.List([each.tree for each in codes])
        # regress reads a Python list of single values as a vector.
        if codes and all(each.kind.shape in _MAYBE_SINGLE for each in codes):
            parts = python.call(python.imported("PlainList", "regress.rules"), parts)
        return Code(parts, Kind(Shape.LIST))
    if len(set(names)) < len(given):
        raise UnportableError("a list must have no names, or a different one for each part")
    tree = python.constant({name: code.tree for name, code in zip(names, codes, strict=True)})
    return Code(
        tree, Kind(Shape.LIST, parts={n: c.kind for n, c in zip(names, codes, strict=True)})
    )


@translates("vector")
def _vector(t: "Translator", call: Call) -> Code | None:
    found, _ = formals(call, "mode", "length")
    mode = getattr(found.get("mode"), "value", "logical" if "mode" not in found else None)
    count = found.get("length", Constant(0.0, "0"))
    if mode == "list":
        size = t.value(count)
        times = size.tree if size.kind.is_integer else python.builtin("int", size.tree)
        return Code(ast.BinOp(python.constant([None]), ast.Mult(), times), Kind(Shape.LIST))
    if mode not in _BLANKS:
        raise UnportableError("vector() is ported only with a plain mode in quotes")
    return t.value(Call("rep", (Argument(_BLANKS[mode]), Argument(count)), "base"))


_BLANKS = {
    **dict.fromkeys(("numeric", "double", "integer"), Constant(0.0, "0")),
    "logical": Constant(False, "FALSE"),
    "character": Constant("", '""'),
}


@translates("integer", "logical", "character")
def _typed_vector(t: "Translator", call: Call) -> Code | None:
    return _vector(
        t, replace(call, arguments=(Argument(Constant(call.function, "")), *call.arguments))
    )


@translates("is.null", "missing")
def _is_null(t: "Translator", call: Call) -> Code:
    x = required(call, formals(call, "x")[0], "x")
    code = (
        indexing.member(t, t.value(x.target), x.name, True) if isinstance(x, Member) else t.value(x)
    )
    return Code(ast.Compare(code.tree, [ast.Is()], [python.constant(None)]), _FLAG)


@translates(
    "identity",
    "force",
    "suppressWarnings",
    "suppressMessages",
    "suppressPackageStartupMessages",
    "I",
)
def _transparent(t: "Translator", call: Call) -> Code:
    inner = required(call, formals(call, "x")[0], "x")
    with t.setting(unused=inner if t.unused is call else None):
        return t.value(inner)


@translates("invisible")
def _invisible(t: "Translator", call: Call) -> Code:
    found, _ = formals(call, "x")
    return replace(t.value(found["x"]), is_visible=False) if found else NOTHING


@translates("file.path")
def _file_path(t: "Translator", call: Call) -> Code:
    return t.value(Call("paste", (*call.arguments, Argument(string_constant("/"), "sep")), "base"))
