"""The value of an R expression, given data and the caller's variables."""

from collections.abc import Mapping
from types import ModuleType
from typing import Any

import numpy as np
import pandas as pd

from regress.base.conversion import as_value, is_vector, to_argument
from regress.base.factors import cross
from regress.base.indexing import member, subscript
from regress.base.limits import room_for
from regress.base.names import make_names
from regress.base.operators import apply_binary, apply_unary, colon, natural_unit
from regress.base.precision import as_typed
from regress.base.registry import FUNCTIONS, Function, Reach
from regress.base.values import (
    Dates,
    Factor,
    Logical,
    Text,
    Value,
    array_of,
    as_vector,
    strings_of,
    text_from,
)
from regress.errors import DataError, RegressError, did_you_mean
from regress.language.deparser import deparse
from regress.language.learned import Learned
from regress.language.precision import COMPARING, SEPARATING, in_one_precision
from regress.language.scope import OutOfReach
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
from regress.language.vocabulary import ADVICE, CONSTANTS, find_function
from regress.results.labelled import NamedVector

__all__ = ["Evaluator", "Learned", "find_function", "is_variable"]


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
        self.names: list[tuple[Node, pd.Index]] = []  # Those labels that are names to R too.

    def value(self, node: Node) -> Value:
        """The vector or matrix that `node` stands for."""
        if isinstance(node, Symbol) and node.name in self.columns:
            return self.columns[node.name]  # type: ignore[no-any-return]
        with np.errstate(all="ignore"):
            return self._as_value(self._evaluate(node), node)

    def _as_value(self, thing: Any, node: Node) -> Value:
        if isinstance(thing, pd.Series | pd.DataFrame):
            self.labels.append((node, thing.index))
        if isinstance(thing, NamedVector):
            self.names.append((node, thing.index))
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
                        result = self._binary(operator, result, right, node)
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
            thing = self._borrow(name, node)
            if is_vector(thing) and not pd.api.types.is_scalar(thing):
                self.longest = max(self.longest, _rows_of(thing))
            return thing
        if name in CONSTANTS:
            return CONSTANTS[name]
        frame, _, column = name.partition(".")
        if name in getattr(getattr(self.columns, "index", None), "names", ()):
            advice = " It is the data's index; make it a column with .reset_index()."
        elif (renamed := make_names([name])[0]) in self.columns:
            advice = f" Reading a file renames it {renamed}; write that, or pass check_names=False."
        elif column and isinstance(self.caller.get(frame), pd.DataFrame):
            advice = f" R writes a column as {frame}${column}."
        else:
            variables = (key for key, held in self.caller.items() if is_vector(held))
            advice = did_you_mean(name, self.columns) or did_you_mean(name, variables)
            advice = advice or " No data is given." * (not self.columns)
        raise node.error(f"object {name!r} not found.{advice}")

    def _borrow(self, name: str, node: Node) -> Any:
        thing = self.borrowed[name] = self.caller[name]
        if isinstance(thing, OutOfReach):
            raise node.error(
                f'{name!r} {thing.reason}. Write env={{"{name}": {name}}}.'
                + did_you_mean(name, self.columns)
            )
        return thing

    def _binary(self, operator: str, left: Value, right: Value, node: Node) -> Value:
        if operator in COMPARING:
            left, right = in_one_precision(left, right)
        if operator == "-" and isinstance(left, Dates) and isinstance(right, Dates):
            return self._elapsed(left, right, node)
        if operator != ":":
            return apply_binary(operator, left, right)
        with room_for(self.longest):
            if isinstance(left, Factor) and isinstance(right, Factor):
                return cross([left, right], ":", True)
            return colon(left, right)

    def _elapsed(self, end: Dates, start: Dates, node: Node) -> Value:
        """R picks the unit of a difference of times from its values; prediction keeps the fit's."""
        difference = as_vector(apply_binary("-", end, start))
        if end.unit == start.unit != 1:
            return difference
        unit = self.learned.states.setdefault(deparse(node), natural_unit(difference))
        return difference / int(unit)

    def _index(self, node: Index) -> Any:
        if (key := deparse(node)) in self.learned.summaries:
            return self.learned.summaries[key]
        target = self._evaluate(node.target)
        named = {each.name: each.value for each in node.arguments if each.name}
        if set(named) - {"drop"}:
            raise node.error("the only named argument of [ is drop.")
        indices = [self._argument(each) for each in node.arguments if not each.name]
        drop = self._argument(Argument(named.get("drop")))
        with room_for(self.longest):
            result = subscript(target, indices, drop, node.double)
        if self.longest > 1 and _is_one_element(result):
            # One element, as in x - x[1], describes the fit's column just as its mean does.
            self.learned.summaries[key] = as_value(result)
        return result

    def _argument(self, argument: Argument, as_object: bool = False) -> Any:
        """An argument's value, or None if it is empty or NULL."""
        thing = None if argument.value is None else self._evaluate(argument.value)
        if thing is None or as_object or argument.value is None:
            return thing
        return self._as_value(thing, argument.value)

    def _call(self, node: Call) -> Any:
        function = find_function(node.function)
        if node.function == "get" and "get" not in self.caller:
            return self._get(node)
        if function is None:
            return self._call_the_callers(node)
        key = deparse(node) if function.reach in (Reach.LEARNED, Reach.SUMMARY) else ""
        if key in self.learned.summaries:
            return self.learned.summaries[key]
        dots, named = function.match(node.function, node.arguments)
        values = {}
        # In the order written, which matters to random draws.
        for argument in node.arguments:
            word = _word(function, argument, named)
            values[id(argument)] = word or self._argument(argument, function.takes_objects)
        if node.function in SEPARATING:
            values = dict(zip(values, as_typed(list(values.values())), strict=True))
        dots = [each for each in dots if values[id(each)] is not None]
        lacks_value = any(values[id(named[name])] is None for name in function.required)
        if lacks_value or (function.has_dots and not dots and not function.required):
            raise node.error(f"{node.function}() is given NULL, where a value is needed.")
        with room_for(self.longest):
            result = function.call(
                [(_tag(function, each), values[id(each)]) for each in dots],
                {name: values[id(each)] for name, each in named.items()},
                self.learned.states.get(key),
            )
        if function.reach is Reach.SUMMARY:
            self.learned.summaries[key] = result
        if function.reach is Reach.LEARNED:
            result, self.learned.states[key] = result
        return result

    def _get(self, node: Call) -> Any:
        """The variable that a string names, as loops over predictors write ``y ~ get(name)``."""
        given = [self._argument(each) for each in node.arguments]
        if len(given) != 1 or not isinstance(given[0], Text) or len(strings_of(given[0])) != 1:
            raise node.error("get() takes one name, as a string.")
        return self.look_up(Symbol(str(strings_of(given[0])[0]), span=node.span))

    def _call_the_callers(self, node: Call) -> Any:
        name = node.function
        function = None if node.package or name not in self.caller else self._borrow(name, node)
        if not callable(function):
            advice = ADVICE.get(name) or did_you_mean(name, FUNCTIONS)
            raise node.error(f"could not find function {name!r}.{advice}")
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


def _word(function: Function, argument: Argument, named: dict[str, Argument]) -> Text | None:
    """The argument as a string, if it is one of the bare words of its parameter."""
    if isinstance(argument.value, Symbol):
        for parameter, words in function.words.items():
            if named.get(parameter) is argument and argument.value.name in words:
                return text_from([argument.value.name])
    return None


def _tag(function: Function, argument: Argument) -> str:
    if not argument.name and function.tags_symbols and isinstance(argument.value, Symbol):
        return argument.value.name
    return argument.name or ""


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
    return len(thing) if isinstance(thing, list | tuple | range) else _shape(thing)[0]


def _is_one_element(thing: Any) -> bool:
    return is_vector(thing) and _shape(thing) == (1,)


def _shape(thing: Any) -> tuple[int, ...]:
    return getattr(thing, "shape", None) or array_of(as_value(thing)).shape
