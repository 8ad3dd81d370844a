"""The table of functions that an R expression may call, and R's matching of arguments."""

import inspect
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from importlib import import_module
from typing import Any, Protocol, TypeVar, get_args

from regress.base.conversion import as_setting, as_value
from regress.errors import ArgumentError, FormulaError, did_you_mean

# Importing one enters its functions. They are tried in order, so the commonest come first.
_MODULES = (
    *("maths", "categories", "bases", "vectors", "splines", "scaling", "intervals", "coercion"),
    *("descriptive", "summaries", "choosing", "missing", "sequences", "tabular.binding"),
    *("crossing", "rounding", "looking", "ordering", "finding", "running", "correlations"),
    *(
        "strings.editing",
        "strings.pasting",
        "strings.formatting",
        "strings.templates",
        "dates",
        "counting",
    ),
    *("tabular.naming", "draws", "model_values", "within_groups", "arrays.margins"),
)
# R's settings of c, cbind and their kin, which must not be taken for the names of values.
_UNSUPPORTED = frozenset(
    {"use_names", "recursive", "deparse_level", "make_row_names", "check_rows", "KEEP_OUT_ATTRS"}
    | {"stringsAsFactors", "check_names", "fix_empty_names"}
)
_SETTINGS = {bool, int, float, str, type(None)}


class Written(Protocol):
    """An argument as it stands in an expression; an empty one has no value."""

    @property
    def name(self) -> str | None: ...  # noqa: D102

    @property
    def value(self) -> object: ...  # noqa: D102


Argument = TypeVar("Argument", bound=Written)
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

    A parameter annotated bool, int, float or str is a setting, and gets a Python scalar. With
    ``**named``, the arguments of ``...`` may have names, which `tagged` reads. A LEARNED function
    returns a state beside its value, and gets that back as `_state` at prediction.
    """

    implementation: Callable[..., Any]
    reach: Reach
    # Whether it takes data frames and models as they are, and not as vectors.
    takes_objects: bool = False
    is_random: bool = False
    # Whether a bare variable in ``...`` is tagged with its own name, as in ``cbind(x, y)``.
    tags_symbols: bool = False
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
            if not name.startswith("_")
            and parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        }

    @cached_property
    def has_dots(self) -> bool:
        """Whether it takes any number of arguments, as R's ``...`` does."""
        return any(each.kind is each.VAR_POSITIONAL for each in self.signature.parameters.values())

    @cached_property
    def required(self) -> list[str]:
        """The parameters that have no default."""
        return [each.name for each in self._parameters.values() if each.default is each.empty]

    @cached_property
    def takes_tags(self) -> bool:
        """Whether the arguments of ``...`` may have names of the caller's choosing."""
        return any(each.kind is each.VAR_KEYWORD for each in self.signature.parameters.values())

    @cached_property
    def _settings(self) -> frozenset[str]:
        return frozenset(
            each.name
            for each in self._parameters.values()
            if set(get_args(each.annotation) or [each.annotation]) <= _SETTINGS
        )

    def call(self, dots: Sequence[tuple[str, Any]], named: Mapping[str, Any], state: Any) -> Any:
        """The result for a formula, given the tags and values of ``...`` and the other values."""
        given = {
            name: as_setting(each, name) if name in self._settings and each is not None else each
            for name, each in named.items()
        }
        if self.reach is Reach.LEARNED:
            given["_state"] = state
        parts = [{tag: each} if tag and self.takes_tags else each for tag, each in dots]
        leading = [
            given.pop(each.name, each.default)
            for each in self._parameters.values()
            if parts and each.kind is not each.KEYWORD_ONLY
        ]
        try:
            result = self.implementation(*leading, *parts, **given)
        except ArgumentError as error:
            raise FormulaError(*error.args) from None
        return as_value(result) if self.reach is Reach.SUMMARY else result

    def match(
        self, name: str, arguments: Sequence[Argument]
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
        if any(each.value is None for each in rest) or (
            self.has_dots and not rest and not self.required
        ):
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
        if self.takes_tags:
            return None
        advice = did_you_mean(given, self._parameters)
        raise FormulaError(f"{function}() has no argument {given!r} here.{advice}")


class _Table(Mapping[str, Function]):
    """Loads modules only until a name is found, so that a fit pays for what it calls."""

    def __init__(self) -> None:
        self.entered: dict[str, Function] = {}

    def __getitem__(self, name: str) -> Function:
        for module in _MODULES:
            if name in self.entered:
                break
            import_module(f"regress.base.{module}")
        return self.entered[name]

    def __iter__(self) -> Iterator[str]:
        self.get("")
        return iter(self.entered)

    def __len__(self) -> int:
        return len(list(iter(self)))


FUNCTIONS = _Table()


def r_function(
    *names: str, reach: Reach, **details: Any
) -> Callable[[Implementation], Implementation]:
    """Enter a function in the table under these names; `details` are fields of `Function`."""

    def register(implementation: Implementation) -> Implementation:
        FUNCTIONS.entered.update(dict.fromkeys(names, Function(implementation, reach, **details)))
        return implementation

    return register


class WrittenAs(str):
    """The text of an argument that has no tag, which labels it only where R's would."""

    is_symbol: bool


def tagged(parts: Sequence[Any], named: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """R's ``...`` as pairs of a tag, or "", and a value. NULL is left out.

    Python puts keywords last, so a dict among `parts` stands for tagged arguments in its place.
    """
    if settings := _UNSUPPORTED.intersection(named):
        raise ArgumentError(f"R's argument {min(settings)} is not supported here.")
    groups = (each if isinstance(each, Mapping) else {"": each} for each in (*parts, named))
    return [
        (tag if isinstance(tag, str) else str(tag), each)
        for group in groups
        for tag, each in group.items()
        if each is not None
    ]
