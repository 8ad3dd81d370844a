"""What the user asked for: the arguments of a fit, and how the Call line writes them."""

import inspect
from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cache
from typing import Any

from regress.design.formulas import Formula, as_formula
from regress.design.frame import Extras
from regress.design.rows import na_action_name
from regress.design.spec import variable_name
from regress.design.storing import can_pickle
from regress.design.terms import Terms
from regress.errors import ArgumentError
from regress.language.deparser import deparse_lines
from regress.language.parser import parse
from regress.language.scope import ArgumentText, caller_variables
from regress.language.syntax import Argument, Call, Constant, Node, Symbol
from regress.language.tokens import number_constant, string_constant
from regress.settings import contrast_name

# Arguments whose text is an R expression, and not a string.
BY_ROW = ("subset", "weights", "offset", "etastart", "mustart")


class _Absent(Enum):
    LEFT_OUT = "left out"


# Stands for data that a pickle or a copy does not keep.
LEFT_OUT = _Absent.LEFT_OUT


def holds_rows(argument: object) -> bool:
    """Whether an argument that goes by row has the values, and not just a rule for them."""
    return not isinstance(argument, str) and not hasattr(type(argument), "as_written")


def r_name(name: str) -> str:
    """R's spelling of a Python name."""
    return name.rstrip("_").replace("_", ".")


@cache
def _defaults(function: Callable[..., Any]) -> dict[str, Any]:
    """The default of each parameter, in the order in which a Call line lists them."""
    parameters = inspect.signature(function).parameters.values()
    return {each.name: each.default for each in parameters if each.name != "env"}


@dataclass(frozen=True, eq=False, repr=False)
class ModelCall:
    """A call of a fitting function, whose first parameter is the formula. ``update`` repeats it.

    `arguments` has those that were given, and `written` the source text of any that are Python
    objects. `variables` is where the formula's other names are looked up.
    """

    function: Callable[..., Any]
    formula: Formula
    arguments: Mapping[str, Any] = field(default_factory=dict)
    written: Mapping[str, ArgumentText] = field(default_factory=dict)
    variables: Mapping[str, Any] = field(default_factory=dict)
    # Whether env= was given, which keeps later callers' variables out too.
    is_sealed: bool = False
    # Factors of an earlier model, which contrasts= may still name after they have left it.
    former_factors: frozenset[str] = frozenset()
    # Whether the data is a copied model's own, and whether that is just the rows of the subset.
    is_copy: bool = False
    lacks_rows: bool = False
    # A formula that was passed as an object, and how; R's Call line shows that, as in lm(form).
    passed_formula: tuple[Formula, ArgumentText] | None = None

    @classmethod
    def record(
        cls,
        function: Callable[..., Any],
        given: Mapping[str, Any],
        through: Callable[..., Any] | None = None,
    ) -> "ModelCall":
        """The call of `function` that is now running; `given` is its ``locals()``.

        `through` is the function that the user called, if that fits on `function`'s behalf.
        """
        (first, _), *rest = _defaults(function).items()
        env = given.get("env")
        formula, variables = as_formula(given[first]), caller_variables(env)
        is_object = formula is given[first]
        text = (formula, ArgumentText(through or function, first, formula)) if is_object else None
        call = cls(function, formula, {}, {}, variables, env is not None, passed_formula=text)
        passed = {name: given[name] for name, usual in rest if given.get(name, usual) is not usual}
        return call.with_arguments(through or function, passed)

    def with_arguments(self, function: Callable[..., Any], changes: dict[str, Any]) -> "ModelCall":
        """The call with these arguments, just passed to `function`; None takes one away."""
        arguments, written = {**self.arguments, **changes}, dict(self.written)
        for name, value in changes.items():
            if value is None:
                arguments.pop(name)
            elif not isinstance(value, str | int | float):
                written[name] = ArgumentText(function, name, value)
        if isinstance(changes.get("contrasts"), Mapping):
            arguments["contrasts"] = dict(changes["contrasts"])
        return replace(self, arguments=arguments, written=written)

    def argument(self, name: str) -> Any:
        """The value of an argument, or its default."""
        return self.arguments.get(name, _defaults(self.function)[name])

    @property
    def name(self) -> str:
        """R's name for the function."""
        return r_name(self.function.__name__)

    @property
    def extras(self) -> Extras:
        """The arguments that go by row."""
        get = self.arguments.get
        return Extras(
            None if self.lacks_rows else get("subset"),
            get("weights"),
            get("offset"),
            na_action_name(get("na_action")),
        )

    def contrasts_for(self, terms: Terms) -> Any:
        """The contrasts argument, less the factors that an update has taken out of the model."""
        contrasts = self.arguments.get("contrasts")
        if not self.former_factors or not isinstance(contrasts, Mapping):
            return contrasts
        absent = self.former_factors - {variable_name(terms, i) for i in terms.predictors}
        return {name: coding for name, coding in contrasts.items() if name not in absent}

    @property
    def node(self) -> Call:
        """The call as an R expression."""
        first, *rest = _defaults(self.function)
        given = (Argument(self.argument_node(n), r_name(n)) for n in rest if n in self.arguments)
        return Call(self.name, (Argument(self._formula_node(), r_name(first)), *given))

    def _formula_node(self) -> Node:
        passed, text = self.passed_formula or (None, None)
        if passed is not self.formula or text is None:
            return self.formula.node
        # Neither the placeholder nor Python's own text says as much as the formula does.
        is_known = text.is_found and not isinstance(text.node, Constant)
        return text.node if is_known else self.formula.node

    def argument_node(self, name: str) -> Node:
        """One of the arguments that were given, as an R expression."""
        value = self.arguments[name]
        if name == "na_action":
            return Symbol(na_action_name(value))
        if isinstance(value, bool):
            return Constant(value, str(value).upper())
        if isinstance(value, int | float):
            return number_constant(value)
        if isinstance(value, str):
            return parse(value) if name in BY_ROW else string_constant(value)
        if name == "contrasts" and all(isinstance(each, str) for each in value.values()):
            codings = (Argument(string_constant(contrast_name(v)), k) for k, v in value.items())
            return Call("list", tuple(codings))
        node = self.written[name].node
        if hasattr(type(value), "as_written") and isinstance(node, Symbol) and node.name == name:
            return parse(value.as_written())
        # One of our own functions, such as inverse_gaussian, has R's spelling.
        if str(getattr(value, "__module__", "")).startswith("regress") and name != "data":
            if isinstance(node, Call):
                return replace(node, function=r_name(node.function))
            if isinstance(node, Symbol) and node.name == getattr(value, "__name__", None):
                return Symbol(r_name(node.name))
        return node

    def check_complete(self) -> None:
        """Refuse to evaluate a copy's call without what the copy left out."""
        lacking = [name for name, value in self.arguments.items() if value is LEFT_OUT]
        if lacking or self.lacks_rows:
            names = dict.fromkeys(["data"] * self.lacks_rows + lacking)
            raise ArgumentError(
                "a pickled or copied model keeps neither Dask data nor the rows outside its "
                f"subset. To fit it again, give update() {' and '.join(f'{n}=' for n in names)}."
            )

    def without_data(self) -> "ModelCall":
        """A call that prints the same, and holds none of the user's values."""
        arguments = {
            name: LEFT_OUT if name in ("data", *BY_ROW) and holds_rows(value) else value
            for name, value in self.arguments.items()
        }
        return replace(self, arguments=arguments, variables={})

    def _stored(self) -> "ModelCall":
        """Only the model knows what it needs, and it leaves that in a plain dict."""
        return self if self.is_copy and type(self.variables) is dict else self.without_data()

    def __getstate__(self) -> dict[str, Any]:
        call = self._stored()
        variables = {name: held for name, held in call.variables.items() if can_pickle(held)}
        return {**vars(call), "variables": variables}

    def __deepcopy__(self, memo: dict[int, Any]) -> "ModelCall":
        # Unlike a pickle, it can keep a lambda.
        call = self._stored()
        return replace(call, **deepcopy(vars(call), memo))

    def __repr__(self) -> str:
        return "\n".join(deparse_lines(self.node))
