"""The Call lines of boot's functions."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from regress.fitting.call import r_name
from regress.language.deparser import deparse_lines
from regress.language.scope import ArgumentText
from regress.language.syntax import Argument, Call
from regress.language.tokens import number_constant, string_constant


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
    text = ArgumentText(function, name, value)
    if isinstance(value, str | int | float) and not text.is_found:
        is_text = isinstance(value, str)
        return ArgumentText.of(string_constant(value) if is_text else number_constant(value))  # type: ignore[arg-type]
    return text
