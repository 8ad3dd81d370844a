"""A syntax tree to the text that R writes for it, with R's line breaks."""

from regress.language.constructs import Function, Qualified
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
    is_syntactic,
)
from regress.printing.text import escape

_UNSPACED = frozenset({"/", "^", ":", "%%", "%/%"})
CALL_CUTOFF = 60


def deparse(node: Node) -> str:
    """The expression on one line, as in the label of a term."""
    if type(node) is Symbol:
        return quote_name(node.name)
    return "".join(deparse_lines(node, cutoff=None))


def deparse_lines(node: Node, cutoff: int | None = CALL_CUTOFF) -> list[str]:
    """R's ``deparse``: a line ends at the first comma or spaced operator past `cutoff`."""
    writer = _Writer(cutoff)
    writer.expression(node)
    return ["".join(line) for line in writer.lines]


def quote_name(name: str) -> str:
    """`name`, in backticks if it needs them."""
    return name if is_syntactic(name) else escape(name, "`")


class _Writer:
    def __init__(self, cutoff: int | None) -> None:
        self.cutoff = cutoff
        self.lines: list[list[str]] = [[]]
        self.length = 0
        self.indent = 0

    def write(self, text: str) -> None:
        self.lines[-1].append(text)
        # R counts bytes, so accented names break a line earlier.
        self.length += len(text.encode(errors="replace"))

    def break_if_long(self, is_indented: bool) -> bool:
        """Start a new line if this one is full. One construct indents once, however it breaks."""
        if self.cutoff is None or self.length <= self.cutoff:
            return is_indented
        self.indent += not is_indented
        self.lines.append([])
        self.length = 0
        self.write("    " * min(self.indent, 4) + "  " * max(self.indent - 4, 0))
        return True

    def expression(self, node: Node) -> None:
        match node:
            case Symbol(name):
                self.write(quote_name(name))
            case Constant(_, text):
                self.write(text)
            case Group(inner):
                self.write("(")
                self.expression(inner)
                self.write(")")
            case Unary(operator, operand):
                self.write(operator)
                self.expression(operand)
            case Chain(operands, operators):
                self.expression(operands[0])
                for operator, operand in zip(operators, operands[1:], strict=True):
                    is_spaced = operator not in _UNSPACED
                    self.write(f" {operator} " if is_spaced else operator)
                    is_indented = is_spaced and self.break_if_long(False)
                    self.expression(operand)
                    self.indent -= is_indented
            case Call(function, arguments, package):
                self.write((f"{quote_name(package)}::" if package else "") + quote_name(function))
                self.arguments("(", arguments, ")")
            case Index(target, arguments, double):
                self.expression(target)
                self.arguments("[" * (1 + double), arguments, "]" * (1 + double))
            case Qualified(package, name):
                self.write(f"{quote_name(package)}::{quote_name(name)}")
            case Function(parameters, body):
                self.write(f"function({', '.join(quote_name(str(p.name)) for p in parameters)}) ")
                self.expression(body)
            case Member(target, name):
                self.expression(target)
                self.write("$" + quote_name(name))

    def arguments(self, opening: str, arguments: tuple[Argument, ...], closing: str) -> None:
        self.write(opening)
        is_indented = False
        for position, argument in enumerate(arguments):
            if position:
                self.write(", ")
                is_indented = self.break_if_long(is_indented)
            if argument.name is not None:
                self.write(quote_name(argument.name) + " = ")
            if argument.value is not None:
                self.expression(argument.value)
        self.indent -= is_indented
        self.write(closing)
