"""The Call line of a result that is no `Model`, and so is printed but never repeated."""

import ast
import inspect
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from regress.errors import FormulaError
from regress.fitting.call import r_name
from regress.language.deparser import deparse_lines
from regress.language.parser import parse
from regress.language.python_source import translate
from regress.language.scope import ArgumentText
from regress.language.syntax import Argument, Call, Node, Symbol

Function = TypeVar("Function", bound=Callable[..., Any])
_LONGEST_LITERAL = 5


class WrittenArgument(NamedTuple):
    """An argument under its `label` in R. A short value is kept, in case there is no source."""

    label: str | None
    text: ArgumentText
    literal: Node | None = None
    is_null: bool = False

    @classmethod
    def of(
        cls, function: Callable[..., Any], name: str, value: object, label: str | None
    ) -> "WrittenArgument":
        """One argument of the call of `function` that is now running."""
        text = ArgumentText(function, name, value)
        is_formula = isinstance(value, str) and "~" in value
        if is_formula and not (text.is_found and isinstance(text.node, Symbol)):
            with suppress(FormulaError):
                text = ArgumentText.of(parse(str(value)))
        return cls(label, text, _literal(value), value is None)

    @property
    def argument(self) -> Argument:
        """As part of an R expression."""
        is_written = self.text.is_found or self.literal is None
        return Argument(self.text.node if is_written else self.literal, self.label)


def _literal(value: object) -> Node | None:
    items = value if isinstance(value, list) and len(value) <= _LONGEST_LITERAL else [value]
    plain = [each.item() if isinstance(each, np.floating) else each for each in items]
    if not all(each is None or type(each) in (str, int, float, bool) for each in plain):
        return None
    return translate(ast.parse(repr(plain if items is value else plain[0]), mode="eval").body)


@dataclass(frozen=True, eq=False, repr=False)
class WrittenCall:
    """A call as its source has it, with none of the user's data. The keys are Python's names."""

    function: str = ""
    arguments: Mapping[str, WrittenArgument] = field(default_factory=dict)

    def has(self, name: str) -> bool:
        """Whether this argument was given, and was not None."""
        return name in self.arguments and not self.arguments[name].is_null

    @property
    def lines(self) -> list[str]:
        """R's ``deparse`` of it."""
        given = tuple(each.argument for each in self.arguments.values())
        return deparse_lines(Call(r_name(self.function), given))

    def __repr__(self) -> str:
        return "\n".join(self.lines)


def keeps_call(options_for: Callable[..., Any] | None = None) -> Callable[[Function], Function]:
    """Set the `call` of a function's result to R's ``match.call``, with all that was given.

    Further keywords keep the user's spelling, unless they are parameters of `options_for`.
    """

    def decorate(function: Function) -> Function:
        parameters = inspect.signature(function).parameters
        ours = [*parameters, *(inspect.signature(options_for).parameters if options_for else ())]

        @wraps(function)
        def recording(*args: Any, **kwargs: Any) -> Any:
            result = function(*args, **kwargs)
            given = dict(zip(parameters, args, strict=False)) | kwargs
            matched = {name: given[name] for name in parameters if name in given} | given
            arguments = {
                name: WrittenArgument.of(
                    recording, name, value, r_name(name) if name in ours else name
                )
                for name, value in matched.items()
            }
            return replace(result, call=WrittenCall(function.__name__, arguments))

        return cast(Function, recording)

    return decorate
