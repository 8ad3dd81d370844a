"""The table of functions that an R expression may call, and R's matching of arguments."""

import inspect
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any, TypeVar

from regress.errors import FormulaError, did_you_mean
from regress.language.syntax import Argument, Symbol
from regress.language.values import Text, text_from

Implementation = TypeVar("Implementation", bound=Callable[..., Any])


class Reach(Enum):
    """Which rows a function's result depends on. Prediction and partitioned fits go by this."""

    ROW = auto()  # Each row of the result comes from the same row of the arguments.
    FIRST = auto()  # Likewise for the first argument; the others are settings.
    LEARNED = auto()  # As FIRST, once a state has been learned from the whole column.
    SUMMARY = auto()  # A few numbers that describe the whole column.
    COLUMN = auto()  # Anything else.


@dataclass(frozen=True)
class Function:
    """An R function. Its Python parameters are R's, with underscores for dots.

    Parameters that begin with an underscore are supplied by the evaluator: `_check_size` refuses
    a result that is too long; `_dots` are the arguments of ``...`` as written, which may then
    have any names; `_state` is what a LEARNED
    function returned beside its value at the fit, or None.
    """

    implementation: Callable[..., Any]
    reach: Reach
    # Whether it takes data frames and models as they are, and not as vectors.
    takes_objects: bool = False
    is_random: bool = False
    # Bare names that stand for themselves in a parameter, as `sum` does in ``C(x, sum)``.
    words: Mapping[str, Collection[str]] = field(default_factory=dict)

    @cached_property
    def signature(self) -> inspect.Signature:
        """The Python signature."""
        return inspect.signature(self.implementation)

    @cached_property
    def _parameters(self) -> dict[str, inspect.Parameter]:
        return {
            name.rstrip("_").replace("_", "."): parameter
            for name, parameter in self.signature.parameters.items()
            if not name.startswith("_") and parameter.kind is not parameter.VAR_POSITIONAL
        }

    @cached_property
    def has_dots(self) -> bool:
        """Whether it takes any number of arguments, as R's ``...`` does."""
        return any(each.kind is each.VAR_POSITIONAL for each in self.signature.parameters.values())

    @cached_property
    def required(self) -> list[str]:
        """The parameters that have no default."""
        return [each.name for each in self._parameters.values() if each.default is each.empty]

    def word(self, argument: Argument, named: dict[str, Argument]) -> Text | None:
        """The argument as a string, if it is one of the bare `words` of its parameter."""
        if isinstance(argument.value, Symbol):
            for parameter, words in self.words.items():
                if named.get(parameter) is argument and argument.value.name in words:
                    return text_from([argument.value.name])
        return None

    def match(
        self, name: str, arguments: tuple[Argument, ...]
    ) -> tuple[list[Argument], dict[str, Argument]]:
        """The arguments for ``...`` and for each parameter: by name, prefix, then position."""
        parameters = self._parameters
        named: dict[str, Argument] = {}
        rest = []
        for argument in arguments:
            parameter = self._parameter_for(name, argument.name) if argument.name else None
            if parameter in named:
                raise FormulaError(f"{name}() is given {argument.name!r} twice.")
            if parameter:
                named[parameter] = argument
            else:
                rest.append(argument)
        for parameter, details in parameters.items():
            if rest and parameter not in named and details.kind is not details.KEYWORD_ONLY:
                named[parameter] = rest.pop(0)
        if rest and not self.has_dots:
            raise FormulaError(f"{name}() is given too many arguments.")
        if any(each.value is None for each in rest) or (self.has_dots and not rest):
            raise FormulaError(f"{name}() is missing an argument.")
        named = {parameter: each for parameter, each in named.items() if each.value is not None}
        for parameter, details in parameters.items():
            if details.default is details.empty and parameter not in named:
                raise FormulaError(f"{name}() needs its argument {parameter!r}.")
        return rest, {parameters[parameter].name: each for parameter, each in named.items()}

    def _parameter_for(self, function: str, given: str) -> str | None:
        given = given.replace("_", ".")
        if given in self._parameters:
            return given
        # As in R, a parameter that follows ... is named in full.
        matches = [name for name in self._parameters if name.startswith(given)]
        if len(matches) == 1 and not self.has_dots:
            return matches[0]
        if self.has_dots and "_dots" in self.signature.parameters:
            return None
        advice = did_you_mean(given, self._parameters)
        raise FormulaError(f"{function}() has no argument {given!r} here.{advice}")


FUNCTIONS: dict[str, Function] = {}


def r_function(
    *names: str, reach: Reach, **details: Any
) -> Callable[[Implementation], Implementation]:
    """Enter a function in the table under these names; `details` are fields of `Function`."""

    def register(implementation: Implementation) -> Implementation:
        FUNCTIONS.update(dict.fromkeys(names, Function(implementation, reach, **details)))
        return implementation

    return register
