"""What the user asked for: the arguments of a fit, and how the Call line writes them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from numbers import Real
from typing import Any

from regress.design.formulas import Formula, as_formula
from regress.design.frame import Extras
from regress.design.rows import na_action_name
from regress.design.spec import variable_name
from regress.design.terms import Terms
from regress.errors import ArgumentError
from regress.language.deparser import deparse_lines
from regress.language.parser import parse
from regress.language.scope import ArgumentText
from regress.language.syntax import Argument, Call, Constant, Node, Symbol
from regress.language.tokens import number_constant, string_constant
from regress.numerics.triangle import DEFAULT_TOLERANCE
from regress.settings import contrast_name

# In the order in which R's Call line lists them.
ARGUMENTS = ("data", "subset", "weights", "na_action", "singular_ok", "contrasts", "offset", "tol")


@dataclass(frozen=True, eq=False, repr=False)
class ModelCall:
    """A call of ``lm`` or ``aov``. It prints as R's does, and ``update`` repeats it.

    `arguments` has those that were given, and `written` the source text of any that are Python
    objects. `variables` is where the formula's other names are looked up.
    """

    function: str
    formula: Formula
    arguments: Mapping[str, Any] = field(default_factory=dict)
    written: Mapping[str, ArgumentText] = field(default_factory=dict)
    variables: Mapping[str, Any] = field(default_factory=dict)
    # Whether env= was given, which keeps later callers' variables out too.
    is_sealed: bool = False
    # Factors of an earlier model, which contrasts= may still name after they have left it.
    former_factors: frozenset[str] = frozenset()

    @classmethod
    def record(
        cls,
        function: Callable[..., Any],
        formula: Any,
        variables: Mapping[str, Any],
        is_sealed: bool = False,
        **arguments: Any,
    ) -> "ModelCall":
        """The call of `function` that is now running."""
        call = cls(function.__name__, as_formula(formula), {}, {}, variables, is_sealed)
        return call.with_arguments(function, {k: v for k, v in arguments.items() if v is not None})

    def with_arguments(self, function: Callable[..., Any], changes: dict[str, Any]) -> "ModelCall":
        """The call with these arguments, just passed to `function`; None takes one away."""
        arguments, written = {**self.arguments, **changes}, dict(self.written)
        for name, value in changes.items():
            if value is None:
                del arguments[name]
            elif not isinstance(value, str | bool | float):
                written[name] = ArgumentText(function, name, value)
        if isinstance(changes.get("contrasts"), Mapping):
            arguments["contrasts"] = dict(changes["contrasts"])
        return replace(self, arguments=arguments, written=written)

    @property
    def extras(self) -> Extras:
        """The arguments that go by row."""
        get = self.arguments.get
        return Extras(
            get("subset"), get("weights"), get("offset"), na_action_name(get("na_action"))
        )

    @property
    def tolerance(self) -> float:
        """How nearly dependent on earlier columns a column must be to count as aliased."""
        tolerance = self.arguments.get("tol", DEFAULT_TOLERANCE)
        if not isinstance(tolerance, Real) or not 0 <= float(tolerance) < 1:
            raise ArgumentError(f"tol must be a small number such as 1e-7, not {tolerance!r}.")
        return float(tolerance)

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
        given = [
            Argument(self._argument_node(name), name.replace("_", "."))
            for name in ARGUMENTS
            if name in self.arguments
        ]
        return Call(self.function, (Argument(self.formula.node, "formula"), *given))

    def _argument_node(self, name: str) -> Node:
        value = self.arguments[name]
        if name == "na_action":
            return Symbol(na_action_name(value))
        if name == "singular_ok":
            return Constant(bool(value), str(bool(value)).upper())
        if name == "tol":
            return number_constant(self.tolerance)
        if isinstance(value, str):
            return parse(value)
        if name == "contrasts" and all(isinstance(each, str) for each in value.values()):
            codings = (Argument(string_constant(contrast_name(v)), k) for k, v in value.items())
            return Call("list", tuple(codings))
        return self.written[name].node

    def __repr__(self) -> str:
        return "\n".join(deparse_lines(self.node))
