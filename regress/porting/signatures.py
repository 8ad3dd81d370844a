"""R's matching of arguments to a Python signature, and the call that Python needs for the same."""

import ast
import keyword
from dataclasses import dataclass
from inspect import Parameter

from regress.language.syntax import Call, Symbol
from regress.porting import functions, python, quoting
from regress.porting.library import Function
from regress.porting.python import UnportableError
from regress.porting.registry import match_names

DOTS = Symbol("...")
# These take the names of their arguments as labels, in R's spelling.
LABELLING = frozenset({"c", "cbind", "rbind", "data_frame", "expand_grid", "table"})


def python_name(name: str) -> str:
    """R's name of an argument in Python: ``na.rm`` is ``na_rm``, and ``lambda`` is ``lambda_``."""
    spelt = name.replace(".", "_").strip("_") or name
    return spelt + "_" * keyword.iskeyword(spelt)


class Signature:
    """A function's parameters, as R's matching sees them."""

    def __init__(self, function: Function) -> None:
        self.function = function
        listed = [each for each in function.parameters if each.kind is not Parameter.VAR_KEYWORD]
        self.takes_any_name = len(listed) < len(function.parameters)
        self.names = ["..." if p.kind is Parameter.VAR_POSITIONAL else p.name for p in listed]
        self.positional = [p.name for p in listed if p.kind is Parameter.POSITIONAL_OR_KEYWORD]
        self.required = [p.name for p in listed if p.default is p.empty and p.name in self.names]

    def places(self, call: Call) -> list[str | None]:
        """Each argument's parameter, or None for one that goes to ``*args`` or ``**options``."""
        given = [each.name and python_name(each.name) for each in call.arguments]
        names, what = self.names, f"{call.function}()"
        if self.function.name in LABELLING:
            given = [name if name is None or name in names else "..." for name in given]
        if "data" in given and (second := self.data_place(call)) not in given:
            names = [name for name in names if name != second]
        if self.function.area == "plots" and self.takes_any_name:
            given = ["..." if name in _GRAPHICAL and name not in names else name for name in given]
        places = match_names(names, given)
        for argument, place in zip(call.arguments, places, strict=True):
            if argument.name and place is None and not self.takes_any_name:
                raise UnportableError(f"{what} has no argument {argument.name!r} in regress")
            is_surplus = place not in self.positional and "..." not in names
            if is_surplus and not argument.name and argument.value not in (None, DOTS):
                raise UnportableError(f"{what} takes fewer unnamed arguments in regress")
        absent = [name for name in self.required if name not in places]
        if absent and all(each.value != DOTS for each in call.arguments):
            raise UnportableError(f"{what} needs its argument {absent[0]!r}")
        return places

    def data_place(self, call: Call) -> str | None:
        """The parameter that takes the data where R would use a method for formulas."""
        first = next((each.value for each in call.arguments if each.name is None), None)
        is_method = first is not None and quoting.is_formula(first) and len(self.positional) > 1
        return self.positional[1] if is_method and self.positional[1] in _SECONDS else None


# R's plots take these whole, though cex is also the start of cex.id.
_GRAPHICAL = ("cex", "col", "pch", "lty", "lwd", "bg", "font", "las", "main", "sub", "type", "log")
_SECONDS = ("y", "by", "g", "group")


def best_method(methods: list[Function], call: Call) -> tuple[Signature, list[str | None]]:
    """Of the methods that a call might reach, the one that has most of its arguments."""
    errors, fitting = [], []
    for signature in map(Signature, methods):
        try:
            fitting.append((signature, signature.places(call)))
        except UnportableError as error:
            errors.append(error)
    if not fitting:
        raise errors[0]
    written = {python_name(each.name) for each in call.arguments if each.name}
    # A name that one method has in full is not the start of another's.
    signature, places = min(
        fitting, key=lambda each: (-len(written & {*each[1]}), each[1].count(None))
    )
    if len(methods) > 1:
        signature.function = methods[0]
        # Another method may order its parameters otherwise, so what had no name gets none.
        unnamed = (
            place for each, place in zip(call.arguments, places, strict=True) if not each.name
        )
        signature.positional = list(filter(None, unnamed))
    return signature, places


@dataclass(frozen=True, eq=False)
class Placed:
    """A translated argument, or the caller's own ``...`` if it has no tree."""

    tree: ast.expr | None
    keyword: str | None = None
    position: int | None = None
    is_named: bool = False


def arranged(function: ast.expr, placed: list[Placed]) -> ast.Call:
    """The call, with its arguments in the script's order as far as Python allows."""
    extra = [each for each in placed if each.keyword is None]
    front = [each for each in placed if each.position is not None]
    if any(each.tree for each in extra):
        front.sort(key=lambda each: each.position or 0)
    else:
        front = [each for each in front if not each.is_named]
        del front[next((i for i, each in enumerate(front) if each.position != i), len(front)) :]
    positional = [each.tree or ast.Starred(ast.Name(functions.DOTS.id)) for each in front + extra]
    named = []
    for each in placed:
        if each.tree is None:
            named.append(ast.keyword(None, ast.Name(functions.NAMED_DOTS.id)))
        elif each.keyword is not None and each not in front:
            named.append(python.named_argument(each.keyword, each.tree))
    names = [each.arg for each in named if each.arg]
    if len(set(names)) < len(names):
        raise UnportableError("an argument is given twice")
    return ast.Call(function, positional, named)
