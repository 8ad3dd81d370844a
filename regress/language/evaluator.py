"""The value of an R expression, given data and the caller's variables."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

import numpy as np
import pandas as pd

from regress.errors import DataError, FormulaError, RegressError, did_you_mean
from regress.language.conversion import as_value, is_vector, to_argument
from regress.language.deparser import deparse
from regress.language.functions.factors import cross
from regress.language.functions.registry import FUNCTIONS, Function, Reach
from regress.language.functions.vectors import colon
from regress.language.indexing import member, subscript
from regress.language.operators import apply_binary, apply_unary
from regress.language.syntax import (
    Argument,
    Call,
    Chain,
    Constant,
    Group,
    Index,
    Member,
    Node,
    Symbol,
    Unary,
    symbols,
)
from regress.language.values import Factor, Logical, Text, Value, array_of, text_from
from regress.settings import CONTRAST_NAMES

# A vector built in a formula may have this many elements, or ten times as many as the data.
MIN_ROOM = 1_000_000

_CONSTANTS: dict[str, Any] = {
    **dict.fromkeys(("pi", "np.pi", "math.pi"), math.pi),
    "T": True,
    "F": False,
    "True": True,
    "False": False,
    "None": None,
    "np.nan": math.nan,
    "np.inf": math.inf,
    **{spelling: name for name in CONTRAST_NAMES for spelling in (name, name.replace(".", "_"))},
}
# numpy's names that mean just what an R function does. np.std and np.var divide by n, and do not.
_NUMPY = {
    **{name: name for name in ("log", "log2", "log10", "log1p", "exp", "expm1", "sqrt", "abs")},
    **{name: name for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh", "sign", "floor")},
    **{name: name for name in ("mean", "median", "sum", "cumsum")},
    **{f"arc{name}": f"a{name}" for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    "ceil": "ceiling",
    "where": "ifelse",
    "minimum": "pmin",
    "maximum": "pmax",
    "power": "np.power",
    "square": "np.square",
    "isnan": "is.na",
}
_ADVICE = {
    **dict.fromkeys(
        ("np.std", "np.var"), " numpy divides by n and R by n - 1; write sd() or var()."
    ),
    "Q": " A name with blanks or symbols goes in `backticks`.",
    "Error": " Error() strata are not supported.",
}


def find_function(name: str) -> Function | None:
    """The entry of the table for a called name, in R's spelling or a Python one."""
    library, _, rest = name.partition(".")
    if library in ("np", "numpy", "math") and rest in _NUMPY:
        return FUNCTIONS[_NUMPY[rest]]
    return FUNCTIONS.get(name) or FUNCTIONS.get(name.replace("_", "."))


@dataclass
class Learned:
    """What evaluation at the fit found out, for prediction to replay. Keys are deparsed calls."""

    states: dict[str, Any] = field(default_factory=dict)
    summaries: dict[str, Value] = field(default_factory=dict)

    def copy(self) -> "Learned":
        """A copy for one evaluation to write in."""
        return Learned(dict(self.states), dict(self.summaries))


class Evaluator:
    """Evaluates expressions. A name is a column, else the caller's variable, else a constant."""

    def __init__(
        self, columns: Mapping[str, Any], rows: int, caller: Mapping[str, Any], learned: Learned
    ) -> None:
        self.columns = columns
        self.caller = caller
        self.learned = learned
        self.longest = rows
        # The caller's variables and functions that were used, and the row labels that they had.
        self.borrowed: dict[str, Any] = {}
        self.labels: list[tuple[Node, pd.Index]] = []

    def value(self, node: Node) -> Value:
        """The vector or matrix that `node` stands for."""
        if isinstance(node, Symbol) and node.name in self.columns:
            return self.columns[node.name]  # type: ignore[no-any-return]
        with np.errstate(all="ignore"):
            return self._as_value(self._evaluate(node), node)

    def _as_value(self, thing: Any, node: Node) -> Value:
        if isinstance(thing, pd.Series | pd.DataFrame):
            self.labels.append((node, thing.index))
        if thing is None:
            raise node.error(f"{deparse(node)} is NULL, where a value is needed.")
        if type(thing) is np.ndarray and thing.ndim == 1 and thing.dtype.kind == "f":
            return thing
        return as_value(thing, deparse(node) if isinstance(node, Symbol | Member) else "the value")

    def _evaluate(self, node: Node) -> Any:
        """Data frames, Series and models stay as they are, for ``$`` and ``[`` to work on."""
        try:
            match node:
                case Symbol():
                    return self.look_up(node)
                case Constant():
                    return _constant(node)
                case Group(inner):
                    return self._evaluate(inner)
                case Unary(operator, operand):
                    return apply_unary(operator, self._as_value(self._evaluate(operand), operand))
                case Chain(operands, operators):
                    result = self._as_value(self._evaluate(operands[0]), operands[0])
                    for operator, operand in zip(operators, operands[1:], strict=True):
                        right = self._as_value(self._evaluate(operand), operand)
                        result = self._binary(operator, result, right)
                    return result
                case Call():
                    return self._call(node)
                case Member(target, name):
                    return member(self._evaluate(target), name)
                case Index():
                    return self._index(node)
        except RegressError as error:
            if node.span and "\n    " not in str(error):
                error.args = (str(error) + node.span.picture(),)
            raise

    def look_up(self, node: Symbol) -> Any:
        """What a name stands for."""
        name = node.name
        if name in self.columns:
            return self.columns[name]
        if name in self.caller and is_variable(self.caller[name]):
            thing = self.borrowed[name] = self.caller[name]
            if is_vector(thing) and not pd.api.types.is_scalar(thing):
                self.longest = max(self.longest, _rows_of(thing))
            return thing
        if name in _CONSTANTS:
            return _CONSTANTS[name]
        frame, _, column = name.partition(".")
        if column and isinstance(self.caller.get(frame), pd.DataFrame):
            advice = f" R writes a column as {frame}${column}."
        else:
            variables = (key for key, held in self.caller.items() if is_vector(held))
            advice = did_you_mean(name, self.columns) or did_you_mean(name, variables)
        raise node.error(f"object {name!r} not found.{advice}")

    def _binary(self, operator: str, left: Value, right: Value) -> Value:
        if operator != ":":
            return apply_binary(operator, left, right)
        if isinstance(left, Factor) and isinstance(right, Factor):
            return cross([left, right], ":", True, self._check_size)
        return colon(left, right, self._check_size)

    def _check_size(self, size: float) -> None:
        room = max(MIN_ROOM, 10 * self.longest)
        if not size <= room:
            raise FormulaError(
                f"this would build a vector far longer than the data; the limit is {room:,} values."
            )

    def _index(self, node: Index) -> Any:
        target = self._evaluate(node.target)
        named = {each.name: each.value for each in node.arguments if each.name}
        if set(named) - {"drop"}:
            raise node.error("the only named argument of [ is drop.")
        indices = [self._argument(each) for each in node.arguments if not each.name]
        drop = self._argument(Argument(named.get("drop")))
        return subscript(target, indices, drop, node.double, self._check_size)

    def _argument(self, argument: Argument, as_object: bool = False) -> Any:
        """An argument's value, or None if it is empty or NULL."""
        thing = None if argument.value is None else self._evaluate(argument.value)
        if thing is None or as_object or argument.value is None:
            return thing
        return self._as_value(thing, argument.value)

    def _call(self, node: Call) -> Any:
        function = find_function(node.function)
        if function is None:
            return self._call_the_callers(node)
        key = deparse(node) if function.reach in (Reach.LEARNED, Reach.SUMMARY) else ""
        if key in self.learned.summaries:
            return self.learned.summaries[key]
        dots, named = function.match(node.function, node.arguments)
        order = {id(argument): i for i, argument in enumerate(node.arguments)}
        values = {}
        # In the order written, which matters to random draws.
        for argument in sorted([*dots, *named.values()], key=lambda each: order[id(each)]):
            word = function.word(argument, named)
            values[id(argument)] = word or self._argument(argument, function.takes_objects)
        for argument in [*dots, *(named[name] for name in function.required)]:
            if values[id(argument)] is None:
                raise node.error(f"{node.function}() is given NULL, where a value is needed.")
        supplied = {
            "_check_size": self._check_size,
            "_names": _labels(dots),
            "_state": self.learned.states.get(key),
        }
        result = function.implementation(
            *(values[id(each)] for each in dots),
            **{name: values[id(each)] for name, each in named.items()},
            **{
                name: each
                for name, each in supplied.items()
                if name in function.signature.parameters
            },
        )
        if function.reach is Reach.SUMMARY:
            self.learned.summaries[key] = result
        if function.reach is Reach.LEARNED:
            result, self.learned.states[key] = result
        return result

    def _call_the_callers(self, node: Call) -> Any:
        name = node.function
        function = None if node.package else self.caller.get(name)
        if not callable(function):
            advice = _ADVICE.get(name) or did_you_mean(name, FUNCTIONS)
            raise node.error(f"could not find function {name!r}.{advice}")
        self.borrowed[name] = function
        positional, named = [], {}
        for argument in node.arguments:
            value = to_argument(self._argument(argument, as_object=True), self._is_single(argument))
            if argument.name:
                named[argument.name.replace(".", "_")] = value
            else:
                positional.append(value)
        try:
            return function(*positional, **named)
        except RegressError:
            raise
        except Exception as error:
            raise DataError(f"{name}() failed with {type(error).__name__}: {error}") from error

    def _is_single(self, argument: Argument) -> bool:
        """Whether one value would be a constant here, and not a column of a single row."""
        return argument.value is None or not any(
            name in self.columns for name in symbols(argument.value)
        )


def _constant(node: Constant) -> Value | None:
    if node.value is None:
        return None
    if isinstance(node.value, str):
        return Text(np.zeros(1, np.int8), (node.value,))
    if node.text == "NA_character_":
        return text_from([None])
    if node.text in ("TRUE", "FALSE", "NA"):
        return Logical(np.array([float(node.value)]))
    return np.array([node.value])


def is_variable(thing: object) -> bool:
    """After ``from regress import *``, a missing column `sigma` must not find the function."""
    return not callable(thing) and not isinstance(thing, ModuleType)


def _rows_of(thing: Any) -> int:
    shape = getattr(thing, "shape", None) or np.shape(array_of(as_value(thing)))
    return int(shape[0])


def _labels(arguments: Iterable[Argument]) -> list[str]:
    return [
        each.name or (each.value.name if isinstance(each.value, Symbol) else "")
        for each in arguments
    ]
