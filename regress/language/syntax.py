"""The syntax tree of R expressions."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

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
    return ()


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

    def swap(inner: Node, wrap: Callable[[Node], Node] = lambda each: each) -> Node:
        return wrap(replacement) if inner == Symbol(".") else replace_dot(inner, replacement)

    match node:
        case Symbol("."):
            return replacement
        case Group(inner):
            return replace(node, inner=swap(inner))
        case Unary(operator, operand):
            level = UNARY_PRECEDENCE[operator]
            return replace(node, operand=swap(operand, lambda new: enclose(new, level, False)))
        case Chain(operands, operators):
            level = precedence(operators[0])
            first = swap(operands[0], lambda new: enclose(new, level, operators[0] in "+*"))
            rest = (swap(each, lambda new: enclose(new, level, False)) for each in operands[1:])
            return replace(node, operands=(first, *rest))
        case Call(_, arguments):
            swapped = (replace(each, value=each.value and swap(each.value)) for each in arguments)
            return replace(node, arguments=tuple(swapped))
    return node
