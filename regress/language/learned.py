"""What evaluation at the fit found out."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from regress.base.values import Value
from regress.language.deparser import deparse
from regress.language.syntax import Constant, Node, Symbol, walk


@dataclass
class Learned:
    """What evaluation at the fit found out, for prediction to replay. Keys are deparsed calls."""

    states: dict[str, Any] = field(default_factory=dict)
    summaries: dict[str, Value] = field(default_factory=dict)
    # For each variable that might depend on other rows, some rows of the fit to test it on.
    witnesses: dict[str, Any] = field(default_factory=dict)

    def copy(self) -> "Learned":
        """A copy for an evaluation on other rows to write in."""
        return Learned(dict(self.states), dict(self.summaries), dict(self.witnesses))

    def about(self, nodes: Iterable[Node]) -> "Learned":
        """Just what concerns these expressions."""
        memories = self.states, self.summaries, self.witnesses
        inner = (each for node in nodes for each in walk(node) if any(memories))
        keys = {deparse(each) for each in inner if not isinstance(each, Symbol | Constant)}
        states, summaries, witnesses = ({k: m[k] for k in m if k in keys} for m in memories)
        return Learned(states, summaries, witnesses)
