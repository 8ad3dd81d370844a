"""The user's side of a call: the variables in reach, and the text of the arguments."""

import ast
import inspect
import linecache
import sys
import traceback
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice, pairwise
from keyword import iskeyword
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

from regress.errors import ArgumentError, calling_frame
from regress.language.deparser import deparse
from regress.language.python_source import spelt, translate
from regress.language.syntax import Constant, Node

# These run at once, inside the function that they are written in. A generator does not.
_COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>")
# A ported script's global of this name maps its Python names to those that its formulas use.
_R_NAMES = "R_NAMES"
# Where a module sets this, a model with no data labels its rows as R does, not by a column's index.
R_ROWS = "R_ROWS"


@dataclass(frozen=True)
class OutOfReach:
    """Stands for a variable whose value is not certain, so that no namesake is taken for it."""

    reason: str


_ENCLOSED = OutOfReach("belongs to an enclosing function, which Python does not pass to a string")
_UNKNOWN = OutOfReach("may belong to a function whose variables cannot be seen from here")


class Locals(dict[str, Any]):
    """The variables of one running function, and which function that is."""

    def __init__(self, owner: CodeType | None, variables: Mapping[str, Any]) -> None:
        super().__init__(variables)
        self.owner = owner


class _Unseen(dict[str, Any]):
    """A scope that could hold any Python name."""

    def __contains__(self, name: object) -> bool:
        return str(name).isidentifier() and not iskeyword(str(name))

    def __missing__(self, name: str) -> OutOfReach:
        if name not in self:
            raise KeyError(name)
        return _UNKNOWN


class _ByRName(Mapping[str, Any]):
    """The globals of a ported script that had other names in R, under those names."""

    def __init__(self, module: Mapping[str, Any], python_names: dict[str, str]) -> None:
        self.module, self.python_names = module, python_names

    def __getitem__(self, name: str) -> Any:
        return self.module[self.python_names[name]]

    def __iter__(self) -> Iterator[str]:
        return (r for r, name in self.python_names.items() if name in self.module)

    def __len__(self) -> int:
        return sum(1 for _ in self)


def caller_variables(env: Mapping[str, Any] | None = None) -> Mapping[str, Any]:
    """`env` if it is given, else the calling function's own variables and then its module's.

    The variables of an enclosing function are never read. They only bar globals of their names.
    """
    if env is not None:
        if not isinstance(env, Mapping):
            raise ArgumentError(f"env must be a dict of variables, not {type(env).__name__}.")
        return env
    frame = calling_frame()[0]
    if _only_relays(frame):
        return _Unseen()
    scopes: list[Any] = []
    module = frame.f_globals
    while True:
        code, own = frame.f_code, frame.f_locals
        if own is not frame.f_globals:
            scopes.append(Locals(code if code.co_flags & inspect.CO_OPTIMIZED else None, own))
        if code.co_name not in _COMPREHENSIONS or not frame.f_back:
            break
        frame = frame.f_back
    if code.co_flags & inspect.CO_NESTED:
        scopes.append(_enclosing_names(frame))
    if renamed := module.get(_R_NAMES):
        for scope in scopes:
            scope.update({r: scope[name] for name, r in renamed.items() if name in scope})
        scopes.append(_ByRName(module, {r: name for name, r in renamed.items()}))
    return ChainMap(*scopes, module)


def _only_relays(frame: FrameType) -> bool:
    """Whether this is a library that was handed our function, as in ``pool.submit(lm, ...)``."""
    code, module = frame.f_code, frame.f_globals
    package = str(module.get("__name__")).partition(".")[0]
    if package not in sys.stdlib_module_names and "-packages" not in code.co_filename:
        return False
    imported = (
        each.__name__ if type(each) is ModuleType else each.__module__
        for each in tuple(module.values())
        if type(each) in (ModuleType, FunctionType)
    )
    return all(str(name).partition(".")[0] != "regress" for name in (*code.co_names, *imported))


def _enclosing_names(frame: FrameType) -> dict[str, Any]:
    """The variables of the functions around this one, or any name if their code is not found."""
    for outer in _codes_in_reach(frame):
        path = _path_to(frame.f_code, outer)
        if path and not outer.co_flags & inspect.CO_NESTED:
            around = (code for code, inner in pairwise(path) if inner.co_flags & inspect.CO_NESTED)
            names = (name for code in around for name in (*code.co_varnames, *code.co_cellvars))
            return dict.fromkeys(names, _ENCLOSED)
    return _Unseen()


def _codes_in_reach(frame: FrameType) -> Iterator[CodeType]:
    """The code of the module's running functions, then of the one that this is named after."""
    for each, _ in traceback.walk_stack(frame):
        if each.f_globals is frame.f_globals:
            yield each.f_code
    first, *attributes = frame.f_code.co_qualname.partition(".<locals>.")[0].split(".")
    named: Any = frame.f_globals.get(first)
    for name in attributes:
        named = getattr(named, name, None)
    if isinstance(code := getattr(inspect.unwrap(named), "__code__", None), CodeType):
        yield code


def _path_to(inner: CodeType, outer: CodeType) -> list[CodeType]:
    """The codes from `outer` down to `inner`, or none if it is not written in there."""
    if outer is inner:
        return [inner]
    paths = (_path_to(inner, each) for each in outer.co_consts if isinstance(each, CodeType))
    return next(([outer, *path] for path in paths if path), [])


class ArgumentText:
    """How the user wrote one argument of the call now running, worked out when first asked for.

    ``str(ArgumentText(t_test, "x", x))`` is R's ``deparse(substitute(x))``. With no source text,
    as at the plain prompt, it is the name of a variable that holds the value, or else the name of
    the parameter. An int for `parameter` is a position, for arguments passed through ``*``.
    """

    def __init__(self, function: Callable[..., Any], parameter: str | int, value: object) -> None:
        frame = calling_frame()[0]
        code, own, module = frame.f_code, frame.f_locals, frame.f_globals
        # Only a name that the calling code mentions can have been the argument.
        names = (*code.co_varnames, *code.co_cellvars, *code.co_freevars, *code.co_names)
        held_by = (
            name
            for name in names
            if own.get(name, module.get(name, self)) is value and not name.startswith(("_", "."))
        )
        name = next(held_by, "")
        self._is_found = bool(name)
        name = name or (parameter if isinstance(parameter, str) else f"..{parameter + 1}")
        self._node: Node = spelt(module.get(_R_NAMES, {}).get(name, name))
        self._site: tuple[Any, ...] | None = (function, parameter, code, frame.f_lasti, module)

    @classmethod
    def of(cls, node: Node) -> "ArgumentText":
        """An argument that no Python source gave, written as `node`."""
        text = cls.__new__(cls)
        text._node, text._site, text._is_found = node, None, True
        return text

    @property
    def node(self) -> Node:
        """The argument as an R expression."""
        if self._site is not None:
            if written := _written_argument(*self._site):
                self._node, self._is_found = written, True
            self._site = None
        return self._node

    @property
    def is_found(self) -> bool:
        """Whether `node` is the user's own text or name, and not the placeholder."""
        return bool(self.node) and self._is_found

    def __str__(self) -> str:
        return deparse(self.node)

    def __getstate__(self) -> dict[str, object]:
        return {"_node": self.node, "_site": None, "_is_found": self._is_found}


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
    return translate(written[parameter], module.get(_R_NAMES, {})) or Constant(None, verbatim)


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
