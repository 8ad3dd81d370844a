"""R's arguments matched to the signature of a function of regress.tidyverse."""

import ast
import inspect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from inspect import Parameter

from regress import tidyverse
from regress.language.syntax import Argument, Call, Node, Symbol
from regress.porting import python
from regress.porting.python import UnportableError
from regress.porting.registry import match_names
from regress.porting.signatures import python_name

# R's names that differ in more than a leading dot.
_FIRST = (".data", ".tbl", "tbl", "x", ".x", "data", ".f")


@dataclass(frozen=True)
class Matched:
    """The arguments that have a parameter, by its Python name, and the others in order."""

    name: str
    parameters: Mapping[str, Parameter]
    found: dict[str, Node]
    dots: list[tuple[str | None, Node]]
    unnamed: set[str]  # The leading parameters that the script fills by position.

    def call_parts(
        self, found: Mapping[str, ast.expr], dots: Sequence[tuple[str | None, ast.expr]]
    ) -> tuple[list[ast.expr], list[ast.keyword]]:
        """Positional and keyword arguments for these translations, in the order of `dots`."""
        positional, named = [], dict(found)
        leading = [p for p in self.parameters.values() if p.kind <= Parameter.POSITIONAL_OR_KEYWORD]
        has_rest = any(p.kind is Parameter.VAR_POSITIONAL for p in self.parameters.values())
        takes_named = any(p.kind is Parameter.VAR_KEYWORD for p in self.parameters.values())
        for parameter in leading:
            if (
                parameter.default is Parameter.empty
                or (has_rest and dots)
                or parameter.name in self.unnamed
            ):
                if parameter.name in named:
                    positional.append(named.pop(parameter.name))
                elif parameter.default is not Parameter.empty:
                    positional.append(python.constant(parameter.default))
        # The last of the named ones can be keywords, and those before go in dicts.
        start, seen = len(dots), set(self.parameters) - {leading[0].name if leading else ""}
        while start and takes_named and (name := dots[start - 1][0]) and name not in seen:
            seen.add(name)
            start -= 1
        if start and not has_rest:
            raise UnportableError(f"{self.name}() needs a name of its own for each argument here")
        for name, tree in dots[:start]:
            positional.append(python.constant({name: tree}) if name else tree)
        pairs = (*dots[start:], *named.items())
        return positional, python.named_arguments((str(name), tree) for name, tree in pairs)


def matched(call: Call, name: str, implicit: int = 0) -> Matched:
    """Match the call to the function `name`, whose first `implicit` parameters R does not have."""
    own = list(inspect.signature(getattr(tidyverse, name)).parameters.values())[implicit:]
    parameters = {each.name: each for each in own}
    rest = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
    takes_dots = any(each.kind in rest for each in own)
    names = [each.name for each in own if each.kind <= Parameter.POSITIONAL_OR_KEYWORD]
    names += ["...", *(each.name for each in own if each.kind is Parameter.KEYWORD_ONLY)]
    given = [each for each in call.arguments if each.value is not None]
    spelt = [_spelling(call, each, names, takes_dots, i == 0) for i, each in enumerate(given)]
    found, dots = {}, []
    for argument, place in zip(given, match_names(names, spelt), strict=True):
        assert argument.value is not None
        if argument.value == Symbol("..."):
            raise UnportableError(f"passing ... to {call.function}() is not ported")
        if place:
            found[place] = argument.value
        elif takes_dots:
            dots.append((argument.name, argument.value))
        else:
            what = f"the argument {argument.name!r}" if argument.name else "that many arguments"
            raise UnportableError(f"{call.function}() is not ported with {what}")
    for each in own:
        if each.default is each.empty and each.kind not in rest and each.name not in found:
            raise UnportableError(f"{call.function}() needs its argument {each.name!r}")
    count = next((i for i, each in enumerate(given) if each.name), len(given))
    return Matched(
        call.function, parameters, found, dots, set(list(found)[:count]) & set(names[:count])
    )


def _spelling(
    call: Call, argument: Argument, names: list[str], takes_dots: bool, is_first: bool
) -> str | None:
    """The parameter that an argument's name stands for, or "..." if it names a column."""
    name = argument.name
    if name is None or (is_first and name in _FIRST and names[0] in ("data", "x", "f")):
        return None
    if not takes_dots:
        return python_name(name)
    is_dotted = name[0] == "."
    if is_dotted and "_" + name[1:] in names:
        return "_" + name[1:]
    if name in _OPTIONS and python_name(name) not in names:
        raise UnportableError(f"{call.function}() is not ported with the argument {name!r}")
    is_option = python_name(name) in names[names[0] != "..." :]
    return python_name(name) if is_option else "..."


# Options of R's functions, which must not be taken for the names of columns.
_OPTIONS = frozenset(
    """.drop .keep .preserve .by .by_group .locale .groups .add .before .after .name_repair .rows
    .id .default .missing .ptype .size .keep_all .vary .na_rm .desc other_level""".split()  # noqa: SIM905
)
