"""The user's side of a call: the variables in reach, and the text of the arguments."""

import ast
import inspect
import linecache
from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from types import CodeType, FrameType, ModuleType
from typing import Any

from regress.errors import ArgumentError, calling_frame
from regress.language.deparser import deparse
from regress.language.python_source import translate
from regress.language.syntax import Constant, Node, Symbol

_COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")


def caller_variables(env: Mapping[str, Any] | None = None) -> Mapping[str, Any]:
    """`env` if it is given, else the variables where the user called regress."""
    if env is not None:
        if not isinstance(env, Mapping):
            raise ArgumentError(f"env must be a dict of variables, not {type(env).__name__}.")
        return env
    frame = calling_frame()[0]
    outer = (each.f_locals for each in _enclosing(frame))
    return ChainMap(frame.f_locals, *outer, _outer_names(frame), frame.f_globals)


class OutOfReach:
    """Stands for a variable of an enclosing function that is not running in this thread."""


def _outer_names(frame: FrameType) -> dict[str, OutOfReach]:
    """The enclosing functions' own names, which a global of the same name must not stand in for."""
    path = frame.f_code.co_qualname.split(".<locals>.")
    if len(path) == 1:
        return {}
    first, *attributes = path[0].split(".")
    function: Any = frame.f_globals.get(first)
    for name in attributes:
        function = getattr(function, name, None)
    code, names = getattr(inspect.unwrap(function), "__code__", None), list[str]()
    for inner in path[1:]:
        if code is None:
            break
        names += [*code.co_varnames, *code.co_cellvars]
        code = next((c for c in code.co_consts if getattr(c, "co_name", None) == inner), None)
    return dict.fromkeys(names, OutOfReach())


def _enclosing(frame: FrameType) -> Iterator[FrameType]:
    """The running functions in whose text this one is written, innermost first.

    Python hands an inner function only the variables that its code names, and a formula is text.
    """
    while frame.f_code.co_name in _COMPREHENSIONS and frame.f_back:
        frame = frame.f_back
        yield frame
    outer = frame.f_code.co_qualname.rpartition(".<locals>.")[0]
    caller = frame.f_back
    while outer and caller:
        if caller.f_code.co_qualname == outer and caller.f_globals is frame.f_globals:
            yield caller
            outer = outer.rpartition(".<locals>.")[0]
        caller = caller.f_back


def kept_variables(variables: Mapping[str, Any], used: Iterable[str]) -> Mapping[str, Any]:
    """What a later refit may see: the module's variables as they then are, and the locals used."""
    module = variables
    while isinstance(module, ChainMap):
        module = module.maps[-1]
    own = {name: variables[name] for name in used if module.get(name) is not variables[name]}
    return ChainMap(own, module)  # type: ignore[arg-type]


class ArgumentText:
    """How the user wrote one argument of the call now running, worked out when first asked for.

    ``str(ArgumentText(t_test, "x", x))`` is R's ``deparse(substitute(x))``. With no source text,
    as at the plain prompt, it is the name of a variable that holds the value, or else the name of
    the parameter. An int for `parameter` is a position, for arguments passed through ``*``.
    """

    def __init__(self, function: Callable[..., Any], parameter: str | int, value: object) -> None:
        frame = calling_frame()[0]
        held_by = (
            name
            for scope in (frame.f_locals, frame.f_globals)
            for name, held in tuple(scope.items())
            if held is value and not name.startswith(("_", "."))
        )
        self._node: Node = Symbol(
            next(held_by, parameter if isinstance(parameter, str) else f"..{parameter + 1}")
        )
        self._site: tuple[Any, ...] | None = (
            *(function, parameter),
            *(frame.f_code, frame.f_lasti, frame.f_globals),
        )

    @classmethod
    def of(cls, node: Node) -> "ArgumentText":
        """An argument that no Python source gave, written as `node`."""
        text = cls.__new__(cls)
        text._node, text._site = node, None
        return text

    @property
    def node(self) -> Node:
        """The argument as an R expression."""
        if self._site is not None:
            self._node = _written_argument(*self._site) or self._node
            self._site = None
        return self._node

    def __str__(self) -> str:
        return deparse(self.node)

    def __getstate__(self) -> dict[str, object]:
        return {"_node": self.node, "_site": None}


def _written_argument(
    function: Callable[..., Any],
    parameter: str | int,
    code: CodeType,
    instruction: int,
    module: dict[str, Any],
) -> Node | None:
    source = _instruction_source(code, instruction, module)
    try:
        call = ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError):
        return None
    if not isinstance(call, ast.Call) or any(isinstance(a, ast.Starred) for a in call.args):
        return None
    arguments = list(call.args)
    match call.func:
        case ast.Name(name) if name == function.__name__ or _is_alias(module.get(name), function):
            pass
        case ast.Attribute(owner, function.__name__):
            if not (isinstance(owner, ast.Name) and _is_module(owner.id, module)):
                arguments.insert(0, owner)
        case _:
            return None
    parameters = inspect.signature(function).parameters
    written: dict[str | int, ast.expr] = dict(enumerate(arguments))
    written.update(zip(parameters, arguments, strict=False))
    written.update({keyword.arg: keyword.value for keyword in call.keywords if keyword.arg})
    if parameter not in written:
        return None
    verbatim = " ".join(str(ast.get_source_segment(source, written[parameter])).split())
    return translate(written[parameter]) or Constant(None, verbatim)


def _is_alias(thing: object, function: Callable[..., Any]) -> bool:
    return function in (thing, getattr(thing, "__wrapped__", None)) if callable(thing) else False


def _is_module(name: str, module: dict[str, Any]) -> bool:
    return name == "regress" or isinstance(module.get(name), ModuleType)


def _instruction_source(code: CodeType, instruction: int, module: dict[str, Any]) -> str:
    """The source of the expression that this bytecode instruction completes, in parentheses."""
    first, last, start, end = next(islice(code.co_positions(), instruction // 2, None))
    if first is None or last is None:
        return ""
    lines = [
        line.encode() for line in linecache.getlines(code.co_filename, module)[first - 1 : last]
    ]
    if not lines:
        return ""
    lines[-1] = lines[-1][:end]
    lines[0] = lines[0][start:]
    text = b"".join(lines).decode(errors="replace")
    return f"({text})"
