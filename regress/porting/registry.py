"""Where the translation of particular functions is entered.

A function of regress needs no entry: `library` reads its signature.
"""

import ast
from collections import defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

from regress.language.syntax import Argument, Call, Node
from regress.porting.python import Code, UnportableError

if TYPE_CHECKING:
    from regress.porting.translator import Translator

# A rule returns None to leave the call to the next rule, and at last to the library.
Rule: TypeAlias = Callable[["Translator", Call], Code | None]
RULES: defaultdict[str, list[Rule]] = defaultdict(list)
# For a Python class, the rule for calling a variable that holds such a value.
CALLERS: dict[object, Callable[["Translator", Call], Code]] = {}
# For a Python class or a Shape, the expression that prints such a value.
DISPLAYS: dict[object, Callable[[Code], ast.expr]] = {}


def translates(*names: str) -> Callable[[Rule], Rule]:
    """Enter a rule for calls of these R functions. The rule entered last is asked first."""

    def register(rule: Rule) -> Rule:
        for name in names:
            RULES[name].insert(0, rule)
        return rule

    return register


def formals(call: Call, *names: str) -> tuple[dict[str, Node], list[Argument]]:
    """The arguments for R's parameters `names`, matched as R does, and those left for ``...``."""
    places = match_names(list(names), [each.name for each in call.arguments])
    found, dots = {}, []
    for argument, place in zip(call.arguments, places, strict=True):
        if place is None and "..." not in names:
            what = repr(argument.name) if argument.name else "that many arguments"
            raise UnportableError(f"{call.function}() does not take {what} here")
        if place is None:
            dots.append(argument)
        elif argument.value is not None:
            found[place] = argument.value
    return found, dots


def required(call: Call, found: dict[str, Node], name: str) -> Node:
    """An argument that must be given."""
    if name not in found:
        raise UnportableError(f"{call.function}() needs its argument {name!r}")
    return found[name]


def match_names(parameters: list[str], given: list[str | None]) -> list[str | None]:
    """Each argument's parameter: by name, by a unique prefix, then by position up to ``...``."""
    leading = parameters[: parameters.index("...")] if "..." in parameters else parameters
    places = [name if name in parameters and name != "..." else None for name in given]
    for i, name in enumerate(given):
        if name and places[i] is None:
            starting = [each for each in leading if each.startswith(name) and each not in places]
            places[i] = starting[0] if len(starting) == 1 else None
    matched = [each for each in places if each]
    if len(set(matched)) < len(matched):
        raise UnportableError(f"the argument {max(matched, key=matched.count)!r} is given twice")
    free = (each for each in leading if each not in matched)
    return [place if name else next(free, None) for name, place in zip(given, places, strict=True)]
