"""What the parameters of the script's functions hold, learnt from their calls.

A function comes before its calls, so the script is translated again with what one pass observed.
The result stands only if that pass observes nothing that it had not assumed.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from regress.language.constructs import Function
from regress.language.syntax import Constant, Node, Symbol
from regress.porting.kinds import UNKNOWN, Element, Kind, Shape, either, frame
from regress.porting.variables import Scope

# By the identity of a function's definition and the name of a parameter.
Kinds = dict[tuple[int, str], Kind]


@dataclass
class Parameters:
    """`followed` are the functions all of whose calls can be seen."""

    followed: frozenset[int]
    assumed: Kinds = field(default_factory=dict)
    observed: Kinds = field(default_factory=dict)

    @classmethod
    def of(cls, nodes: Iterable[Node], scope: Scope) -> "Parameters":
        """Follow the functions that are defined once, and never passed on as values."""
        uses = Counter[str]()
        for node in nodes:
            if isinstance(node, Symbol | Constant):
                uses[node.name if isinstance(node, Symbol) else str(node.value)] += 1
        only = (d for name, d in scope.definitions.items() if uses[name] == scope.counts[name] == 1)
        return cls(frozenset(map(id, only)))

    def kind_of(self, definition: Function, name: str) -> Kind:
        """What a parameter may be taken to hold."""
        kind = self.assumed.get((id(definition), name), UNKNOWN)
        return frame(is_tibble=kind.is_tibble) if kind.shape is Shape.FRAME else kind

    def observe(self, definition: Function, given: Mapping[str | None, Kind] | None) -> None:
        """Note one call, by the kind of each parameter's argument, or None if they are unknown."""
        if id(definition) not in self.followed:
            return
        for parameter in definition.parameters:
            key = (id(definition), str(parameter.name))
            usual = _of_default(parameter.value)
            kind = UNKNOWN if given is None else _general(given.get(parameter.name, usual))
            self.observed[key] = either(self.observed.get(key, kind), kind)

    def next_pass(self) -> "Parameters | None":
        """What another pass should assume, or None if this one's result stands."""
        if not self.assumed:
            known = {key: kind for key, kind in self.observed.items() if kind != UNKNOWN}
            return Parameters(self.followed, known) if known else None
        wider = {
            key: either(kind, self.observed.get(key, kind)) for key, kind in self.assumed.items()
        }
        return None if wider == self.assumed else Parameters(self.followed, wider)


def _of_default(node: Node | None) -> Kind:
    value = node.value if isinstance(node, Constant) else None
    if not isinstance(value, float | int | str):
        return UNKNOWN
    element = {str: Element.TEXT, bool: Element.LOGICAL}.get(type(value), Element.NUMBER)
    return Kind(Shape.SCALAR, element, value == value, 1)


def _general(kind: Kind) -> Kind:
    """Without what only these data have, so that the function serves others of the same sort."""
    is_one = kind.shape is Shape.SCALAR
    length = kind.length if is_one or kind.shape is Shape.RESULT else None
    return Kind(
        kind.shape,
        kind.element,
        is_one and kind.is_complete,
        length,
        may_be_zero=kind.may_be_zero,
        is_tibble=kind.is_tibble,
        cls=kind.cls,
    )
