"""Which variable a name stands for, and what it holds at this point of the script."""

import ast
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from regress.language.constructs import Assign, For, Function
from regress.language.syntax import Call, Index, Member, Node, Symbol, children
from regress.porting.kinds import FUNCTION, UNKNOWN, Kind, Shape, UserFunction, either
from regress.porting.python import Code, UnportableError


def own_nodes(node: Node) -> Iterator[Node]:
    """`node` and all inside it, but for the insides of functions."""
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        if not isinstance(node, Function):
            pending.extend(reversed(children(node)))


def root_of(target: Node) -> str | None:
    """The variable that an assignment to `target` changes: x for ``names(x$a)[2]``."""
    while True:
        match target:
            case Symbol(name):
                return name
            case Index(inner) | Member(inner):
                target = inner
            case Call(_, (first, *_)) if first.value is not None:
                target = first.value
            case _:
                return None


def assigned_in(*nodes: Node) -> list[str]:
    """The names that running these expressions may assign, once for each place."""
    names: list[str | None] = []
    for node in (each for whole in nodes for each in own_nodes(whole)):
        if isinstance(node, Assign):
            names.append(root_of(node.target))
        elif isinstance(node, For):
            names += [node.name] * 2
    return list(filter(None, names))


@dataclass
class Scope:
    """The variables of the script, or of one function."""

    counts: Counter[str]
    # Those that have a part replaced somewhere, and so must not share it with another.
    changed: set[str]
    definitions: dict[str, Function]
    kinds: dict[str, Kind] = field(default_factory=dict)
    # Those that nothing else refers to now, which may be changed in place.
    owned: set[str] = field(default_factory=set)
    # Names from outside a function: read, read before being assigned, and to be declared.
    needs: set[str] = field(default_factory=set)
    inherited: dict[str, None] = field(default_factory=dict)
    declared: dict[str, type[ast.Global | ast.Nonlocal]] = field(default_factory=dict)

    @classmethod
    def of(cls, *body: Node) -> "Scope":
        """The scope in which these expressions run."""
        found = [n for each in body for n in own_nodes(each) if isinstance(n, Assign)]
        counts = Counter(assigned_in(*body))
        definitions = {
            each.target.name: each.value
            for each in found
            if isinstance(each.target, Symbol) and isinstance(each.value, Function)
        }
        changed = {str(root_of(n.target)) for n in found if not isinstance(n.target, Symbol)}
        return cls(counts, changed, definitions)

    def has(self, name: str) -> bool:
        """Whether the name is one of this scope's, now or later."""
        return name in self.kinds or (name in self.counts and name not in self.declared)

    def seen_from_function(self, name: str) -> Kind:
        """What an inner function may assume, as it could run at any later time."""
        kind = self.kinds.get(name, UNKNOWN)
        if kind.shape is Shape.UNPORTED or (self.counts[name] <= 1 and name in self.kinds):
            return kind
        if name not in self.definitions:
            return UNKNOWN
        is_only = self.counts[name] == 1
        return FUNCTION.but(function=UserFunction(self.definitions[name]) if is_only else None)

    def snapshot(self, names: Iterable[str]) -> "Snapshot":
        """The state of these names."""
        return {name: (self.kinds.get(name), name in self.owned) for name in names}

    def restore(self, snapshot: "Snapshot") -> None:
        """Go back to an earlier state."""
        for name, (kind, is_owned) in snapshot.items():
            if kind is None:
                self.kinds.pop(name, None)
            else:
                self.kinds[name] = kind
            (self.owned.add if is_owned else self.owned.discard)(name)


Snapshot = dict[str, tuple[Kind | None, bool]]


def merged(first: Snapshot, second: Snapshot) -> Snapshot:
    """The state after one of two paths."""
    result: Snapshot = {}
    for name, (kind, is_owned) in first.items():
        other, is_other_owned = second[name]
        if kind is None or other is None:
            result[name] = (kind or other, is_owned or is_other_owned)
        else:
            result[name] = (either(kind, other), is_owned and is_other_owned)
    return result


@dataclass(frozen=True)
class Mask:
    """A frame or list whose parts hide variables, as inside ``with``.

    `depth` is the number of scopes that it hides.
    """

    data: Code
    depth: int


def usable(name: str, kind: Kind) -> Kind:
    """`kind`, unless the variable was to be made by a statement that stayed as a comment."""
    if kind.shape is Shape.UNPORTED:
        raise UnportableError(f"it needs {name}, from line {kind.line}")
    return kind
