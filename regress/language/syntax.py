"""The syntax tree of R expressions."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, SupportsIndex

from regress.errors import FormulaError

# How tightly each binary operator binds, from R's manual page on syntax.
PRECEDENCE = {
    "~": 1,
    **dict.fromkeys(("|", "||"), 2),
    **dict.fromkeys(("&", "&&"), 3),
    **dict.fromkeys(("==", "!=", "<", ">", "<=", ">="), 5),
    **dict.fromkeys(("+", "-"), 6),
    **dict.fromkeys(("*", "/"), 7),
    "%": 8,
    "|>": 8,
    ":": 9,
    "^": 11,
}
UNARY_PRECEDENCE = {"~": 1, "!": 4, "-": 10, "+": 10}

CONSTANT_WORDS = (
    *("TRUE", "FALSE", "NULL", "Inf", "NaN"),
    *("NA", "NA_integer_", "NA_real_", "NA_character_"),
)
KEYWORDS = ("if", "else", "for", "in", "while", "repeat", "function", "next", "break")
NAME_PATTERN = r"(?:[^\W\d_]|\.(?!\d))[\w.\u0300-\u036f]*"


def precedence(operator: str) -> int:
    """How tightly a binary operator binds; every ``%op%`` binds alike."""
    return PRECEDENCE["%" if operator[0] == "%" else operator]


def is_syntactic(name: str) -> bool:
    """Whether `name` can be written without backticks."""
    return re.fullmatch(NAME_PATTERN, name) is not None and name not in CONSTANT_WORDS + KEYWORDS


@dataclass(frozen=True, slots=True)
class Span:
    """Where something stands in the text that the user wrote."""

    source: str
    start: int
    end: int

    def picture(self) -> str:
        """The text around this place, with carets beneath it."""
        start = 0 if self.start < 70 else self.start - 40
        line = re.sub(r"\s", " ", self.source[start : start + 110])
        lead, tail = "..." * (start > 0), "..." * (start + 110 < len(self.source))
        carets = "^" * max(1, min(self.end, start + 110) - self.start)
        return f"\n    {lead}{line}{tail}\n    {' ' * (len(lead) + self.start - start)}{carets}"


@dataclass(frozen=True, slots=True)
class Node:
    """Any R expression."""

    span: Span | None = field(default=None, compare=False, repr=False, kw_only=True)

    def error(self, message: str) -> FormulaError:
        """An error that points at this expression."""
        return FormulaError(message + (self.span.picture() if self.span else ""))

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        # pickle recurses, and would run out of stack well before the limit on nesting.
        if not any(map(children, children(self))):
            return object.__reduce_ex__(self, protocol)
        hollow = [with_children(each, [DOT] * len(children(each))) for each in walk(self)]
        return _rebuilt, (hollow, with_children)


@dataclass(frozen=True, slots=True)
class Symbol(Node):
    """A name."""

    name: str


@dataclass(frozen=True, slots=True)
class Constant(Node):
    """A number, a string or a word such as ``TRUE``, with the text that R writes for it."""

    value: float | int | str | None = field(compare=False)
    text: str


@dataclass(frozen=True, slots=True)
class Group(Node):
    """An expression in parentheses."""

    inner: Node


@dataclass(frozen=True, slots=True)
class Unary(Node):
    """A prefix operator and its operand."""

    operator: str
    operand: Node


@dataclass(frozen=True, slots=True)
class Chain(Node):
    """Operands joined, left to right, by operators of one precedence.

    Being flat, a sum of thousands of terms needs no deep recursion.
    """

    operands: tuple[Node, ...]
    operators: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Argument:
    """One argument; its value is None when left empty, as in ``x[, 1]``."""

    value: Node | None
    name: str | None = None


@dataclass(frozen=True, slots=True)
class Call(Node):
    """A call of a function, by name."""

    function: str
    arguments: tuple[Argument, ...]
    package: str | None = None


@dataclass(frozen=True, slots=True)
class Index(Node):
    """``target[...]``, or ``target[[...]]`` if `double`."""

    target: Node
    arguments: tuple[Argument, ...]
    double: bool


@dataclass(frozen=True, slots=True)
class Member(Node):
    """``target$name``."""

    target: Node
    name: str


@dataclass(frozen=True, slots=True)
class Construct(Node):
    """What only scripts have, such as assignments, braces and loops."""

    def parts(self) -> tuple[Node | None, ...]:
        """The expressions directly inside, with None for one that is left out."""
        raise NotImplementedError


DOT = Symbol(".")


def children(node: Node) -> tuple[Node, ...]:
    """The expressions directly inside `node`."""
    match node:
        case Group(inner) | Unary(_, inner) | Member(inner):
            return (inner,)
        case Chain(operands):
            return operands
        case Call(_, arguments):
            return tuple(each.value for each in arguments if each.value)
        case Index(target, arguments):
            return (target, *(each.value for each in arguments if each.value))
        case Construct():
            return tuple(filter(None, node.parts()))
    return ()


def with_children(node: Node, inner: list[Node]) -> Node:
    """`node` with other expressions directly inside it."""
    rest = iter(inner)

    def refilled(arguments: tuple[Argument, ...]) -> tuple[Argument, ...]:
        return tuple(replace(each, value=each.value and next(rest)) for each in arguments)

    match node:
        case Group():
            return replace(node, inner=next(rest))
        case Unary():
            return replace(node, operand=next(rest))
        case Member():
            return replace(node, target=next(rest))
        case Chain():
            return replace(node, operands=tuple(rest))
        case Call(_, arguments):
            return replace(node, arguments=refilled(arguments))
        case Index(_, arguments):
            return replace(node, target=next(rest), arguments=refilled(arguments))
    return node


def _rebuilt(nodes: list[Node], build: Callable[[Node, list[Node]], Node]) -> Node:
    """A tree from its nodes in the order of `walk`, built from the leaves up with no recursion."""
    built: list[Node] = []
    for node in reversed(nodes):
        built.append(build(node, [built.pop() for _ in children(node)]))
    return built[0]


def walk(node: Node) -> Iterator[Node]:
    """`node` and all inside it, from left to right."""
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        pending.extend(reversed(children(node)))


def symbols(node: Node) -> list[str]:
    """The names of the variables in an expression (R's ``all.vars``)."""
    return list(dict.fromkeys(each.name for each in walk(node) if isinstance(each, Symbol)))


def join(operands: list[Node], operator: str) -> Node:
    """The operands joined by one operator, in parentheses where they need them."""
    if len(operands) == 1:
        return operands[0]
    enclosed = (enclose(each, precedence(operator), i == 0) for i, each in enumerate(operands))
    return Chain(tuple(enclosed), (operator,) * (len(operands) - 1))


def enclose(node: Node, level: int, is_first: bool) -> Node:
    """`node`, in parentheses if it would not hold together beside an operator of this level."""
    if isinstance(node, Chain):
        own = precedence(node.operators[0])
        return Group(node) if own < level or (own == level and not is_first) else node
    if isinstance(node, Unary) and UNARY_PRECEDENCE[node.operator] < level:
        return Group(node)
    return node


def replace_dot(node: Node, replacement: Node) -> Node:
    """`node` with `replacement` wherever ``.`` stands."""

    def placed(parent: Node, position: int) -> Node:
        match parent:
            case Unary(operator):
                return enclose(replacement, UNARY_PRECEDENCE[operator], False)
            case Chain(_, (operator, *_)):
                is_first = position == 0 and operator in "+*"
                return enclose(replacement, precedence(operator), is_first)
        return replacement

    def build(parent: Node, inner: list[Node]) -> Node:
        swapped = [placed(parent, i) if each == DOT else each for i, each in enumerate(inner)]
        return with_children(parent, swapped)

    return replacement if node == DOT else _rebuilt(list(walk(node)), build)
