"""The Call lines of boot's functions."""

import ast
import inspect
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from regress.errors import FormulaError
from regress.fitting.call import r_name
from regress.language.deparser import deparse_lines
from regress.language.parser import parse
from regress.language.python_source import translate
from regress.language.scope import ArgumentText
from regress.language.syntax import Argument, Call, Symbol


@dataclass(frozen=True, eq=False, repr=False)
class MatchedCall:
    """The arguments that were given, named and in the order of the function's parameters."""

    name: str
    arguments: Mapping[str, ArgumentText]

    @classmethod
    def record(cls, function: Callable[..., Any], given: Mapping[str, Any]) -> "MatchedCall":
        """The call of `function` that is now running; `given` is its ``locals()``."""
        arguments: dict[str, ArgumentText] = {}
        for name, parameter in inspect.signature(function).parameters.items():
            if parameter.kind is parameter.VAR_KEYWORD:
                arguments |= {k: _written(function, k, v) for k, v in given[name].items()}
            elif given[name] is not parameter.default:
                arguments[r_name(name)] = _written(function, name, given[name])
        return cls(r_name(function.__name__), arguments)

    def __repr__(self) -> str:
        arguments = tuple(Argument(text.node, name) for name, text in self.arguments.items())
        return "\n".join(deparse_lines(Call(self.name, arguments)))


def _written(function: Callable[..., Any], name: str, value: object) -> ArgumentText:
    """The user's text, or with no source, as at the plain prompt, a short value itself."""
    text = ArgumentText(function, name, value)
    if isinstance(value, str) and "~" in value and not isinstance(text.node, Symbol):
        with suppress(FormulaError):
            return ArgumentText.of(parse(value))
    items = value if isinstance(value, list) and len(value) <= 5 else [value]
    if not all(type(each) in (str, int, float, bool) for each in items) or text.is_found:
        return text
    node = translate(ast.parse(repr(value), mode="eval").body)
    return ArgumentText.of(node) if node else text
